"""The turns of a file's review: in a dialog for a script, or within the form without one."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.service import packed
from elocalc.service.player.plain import without
from elocalc.service.season.fields import FILED, SOURCE
from elocalc.web.form import Form, FormEvent
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.keeper import as_data, posted
from elocalc.web.pages.calculator.bringing import Brought, Held, bring
from elocalc.web.pages.calculator.memory import MEMORY
from elocalc.web.pages.calculator.views import View
from elocalc.web.pages.calculator.visit import READING, Visit

_APPLY, _TO_HISTORY = "apply", "history"  # as an `action`


def for_script(view: View, request: Request) -> Response:
    """The review, or the games in hand as they are once it is accepted."""
    try:
        held = _posted_games(request)
    except InputError as error:
        return steps.refused(error)
    brought = bring(view, held, Intake.of(request, READING))
    action = brought.given.typed.get("action")
    if action == _TO_HISTORY:
        return as_data({"history": True})
    is_accepted = action == _APPLY or not (brought.review or brought.export)
    if not (brought.form and is_accepted):
        return steps.dialog(request, "calculator/review.html", **brought.for_review)
    return as_data(
        {
            "query": urlencode([*brought.form.params()]),
            "apart": brought.apart,
            "notes": [note.text for note in brought.notes],
            "said": brought.said,
        }
    )


def _posted_games(request: Request) -> Held:
    sent = posted(request)
    try:
        form = Form.from_params(parse_qsl(sent["query"], keep_blank_values=True))
        return Held(form, [str(name) for name in sent["typed"]], str(sent["day"]))
    except (LookupError, TypeError, AttributeError):
        cause = Message("Your games did not arrive whole.")
        raise InputError(cause, advice=Message("Reload the page.")) from None


def within_form(view: View, request: Request, visit: Visit) -> tuple[Brought, list[str]]:
    """What was brought, and its files packed for the next turn, if the review must be shown.

    Games that need no review, or whose review was accepted, go into the visit's form.
    """
    given = Intake.of(request, READING)
    try:
        if request.refusal:
            raise request.refusal
        sources = given.sources or packed.unpack(visit.sent["kept"])
    except InputError as error:
        return Brought(given, error=error), []
    # Without a script nothing is remembered, so all that the form holds was typed.
    brought = bring(view, Held(visit.form, visit.form.fields), replace(given, sources=sources))
    has_question = brought.export or brought.whose or (brought.review and brought.review.held)
    if not brought.form or (has_question and _APPLY not in visit.sent["action"]):
        return brought, [packed.pack(each) for each in sources]
    visit.form = _for_an_address(brought.form)
    visit.form.edit(())
    return Brought(given, brought.form, notes=brought.notes), []


def _for_an_address(form: Form) -> Form:
    """Without what the events remember of their files, which would make it too long."""
    events = [
        FormEvent(without(e.fields, [MEMORY, SOURCE]), [without(row, [FILED]) for row in e.rows])
        for e in form.events
    ]
    return Form(form.fields, events)

"""The calculator's page, under any of its views."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar
from urllib.parse import urlencode

from elocalc.model import limits, values
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.score import Score
from elocalc.report.document import Link
from elocalc.service.faults import Fault, waiting_for
from elocalc.systems.fide.entries import CAREER
from elocalc.systems.registry import SYSTEMS
from elocalc.web import site
from elocalc.web.download import attachment, report_file
from elocalc.web.form import Form
from elocalc.web.http import Request, Response, status_of
from elocalc.web.pages.calculator import controls, player, saving
from elocalc.web.pages.calculator.answer import (
    NORM_EVENT,
    Answer,
    answer,
    has_games_and_totals,
    norm_event,
    slot_of,
)
from elocalc.web.pages.calculator.layout import layout_of, read_numbers
from elocalc.web.pages.calculator.links import address
from elocalc.web.pages.calculator.questions import k_choices, which_k
from elocalc.web.pages.calculator.views import CHANGE, NORM, PERFORMANCE, PLAN, VIEWS, View
from elocalc.web.pages.calculator.visit import Visit

_SAVED = "games"  # as an `export`
_RATING_FIELD = re.compile(r"rating|(e\d+\.)?o\d+")
_NAME = re.compile(r"(?:[^\W\d_]|[ ,.'’-])+")
_NAME_OR_ID = re.compile(r"[^\W\d_]{2}|^\d{5,}$")


@dataclass(frozen=True, kw_only=True)
class ViewPage(site.Page):
    methods: ClassVar[tuple[str, ...]] = ("GET", "POST")
    script: ClassVar[str] = "calculator/page.js"

    view: View

    @classmethod
    def of(cls, view: View) -> "ViewPage":
        return cls(path=view.path, title=view.title, lead=view.lead, view=view)

    @property
    def section(self) -> str:
        return ""

    def respond(self, request: Request) -> Response:
        """With `part`, a script asks: it gets the answer without the form."""
        visit, brought = Visit.of(request), None
        read_numbers(visit.form, self.view)
        kept: list[str] = []
        if _has_files(request, visit):
            from elocalc.web.pages.calculator import steps  # the readers load only for a file

            if visit.last("step"):
                return steps.for_script(self.view, request)
            brought, kept = steps.within_form(self.view, request, visit)
        if visit.last("export") == _SAVED:
            return attachment(
                saving.saved(_dated(visit.form)), "application/json", "elocalc-games", "json"
            )
        given = Answer() if visit.fresh else answer(self.view, visit.form)
        if given.document and visit.last("export"):
            try:
                return report_file(self.view.report, given.found, visit.last("export"))
            except InputError as error:
                given.faults.append(
                    Fault("export", Message("The download"), error.page_message, "wrong")
                )

        refusal = brought and brought.error
        status = status_of(refusal) if refusal else 422 if given.refused else 200
        if request.look_ups and player.system_of(visit.form).list_column:
            given.faults = [_unless_a_name(fault, visit.form) for fault in given.faults]
        shown = self._answer_values(request, visit, given)
        if visit.last("part"):
            return site.render(request, "calculator/part.html", status, **shown)
        shown |= self._form_values(request, visit, given) | {"brought": brought, "kept": kept}
        return site.render(request, "calculator/page.html", status, **shown)

    def _answer_values(self, request: Request, visit: Visit, given: Answer) -> dict[str, Any]:
        form, root = visit.form, request.root
        query = form.query()

        def changing(**fields: object) -> str:
            """This page with other values. A script makes the same change in place."""
            return f"{root}{self.path}?{query}&{urlencode({'action': f'set:{urlencode(fields)}'})}"

        def href(link: Link) -> str:
            if link.command != self.view.command:
                return root + address(link.command, link.request)
            own = Form.from_request(link.request).fields
            return changing(**{n: text for n, text in own.items() if text != given.request.get(n)})

        marks: dict[str, list[Fault]] = defaultdict(list)
        for fault in given.faults:
            marks[slot_of(fault.field)].append(fault)
        # With a K of its own, the example would pay no heed to a birth year typed into it.
        example = {n: v for n, v in self.view.report.command.example.items() if n != "k"}
        chosen, events = norm_event(form)
        return {
            "page": self,
            "view": self.view,
            "visit": visit,
            "given": given,
            "document": given.document,
            "system": player.system_of(form),
            "marks": dict(marks),
            "names_typed": _names_typed(form),
            "waiting": waiting_for(given.faults),
            "which_k": which_k(form),
            "k_choices": k_choices(form) if self.view in (CHANGE, PLAN) else [],
            "other_rating": player.other_rating(form),
            "unrated": values.is_unrated(form.fields.get("rating")),
            "norm_events": [
                (name, number == chosen, changing(**{NORM_EVENT: number}))
                for number, name in events.items()
                if self.view is NORM and len(events) > 1
            ],
            "has_both": self.view is PERFORMANCE and has_games_and_totals(form),
            "example": root + address(self.view.command, example),
            "history": f"{root}history?{query}",
            "href": href,
            "changing": changing,
        }

    def _form_values(self, request: Request, visit: Visit, given: Answer) -> dict[str, Any]:
        form = visit.form
        wrong = [fault.field for fault in given.faults if fault.kind == "wrong"]
        layout = layout_of(self.view, player.system_of(form).name)
        shown = controls.controls_of(form, layout, controls.Marks(wrong, visit.focus))
        drawn = {each.name: each.value for each in controls.drawn(shown)}
        carried = {n: text for n, text in form.params() if n not in {*drawn, "system", player.NAME}}
        canonical = {name: drawn.get(name, text) for name, text in form.params()}
        linkable = form.game_count <= limits.MAX_LINK_GAMES
        query = form.query() if linkable else ""
        return {
            "views": VIEWS.values(),
            "systems": SYSTEMS.values(),
            "controls": shown,
            "blank": controls.blank_controls(),
            "carried": carried,
            "canonical": urlencode(canonical),
            "slots": {slot_of(name) for name in (*drawn, "system", player.NAME)},
            "player": player,
            "k_facts": CAREER,
            "scores": list(Score),
            "linkable": linkable,
            "most_in_link": limits.MAX_LINK_GAMES,
            "address": f"{request.root}{self.path}{query and '?'}{query}",
            "link": f"{request.root}{self.path}?{_dated(form).query()}",
            "has_list": site.has_list(request),
        }


def _names_typed(form: Form) -> set[str]:
    """The rating fields that hold a name or a FIDE ID, which a look-up could turn into a rating."""
    return {
        name
        for name, text in form.params()
        if _RATING_FIELD.fullmatch(name)
        and _NAME_OR_ID.search(text)
        and not values.is_unrated(text)
    }


def _unless_a_name(fault: Fault, form: Form) -> Fault:
    """A name in place of a rating is no mistake, as it can be looked up. `18oo` still is one."""
    text = dict(form.params()).get(fault.field, "")
    if fault.field not in _names_typed(form) or not _NAME.fullmatch(text):
        return fault
    hint = Message("You can type a name or a FIDE ID in place of a rating.")
    return fault._replace(message=hint, kind="missing")


def _has_files(request: Request, visit: Visit) -> bool:
    sent = (visit.last(name).strip() for name in ("step", "kept", "paste"))
    is_asked = {"load", "apply"}.intersection(visit.sent["action"])
    return bool(request.refusal or request.files() or any(sent) or is_asked)


def _dated(form: Form) -> Form:
    """With today's date for games that have none, so that it gives the same answer next year."""
    undated = any(
        event.filled and not any("date" in each for each in (event.fields, *event.rows))
        for event in form.events
    )
    today = {"date": str(date.today())} if undated and "date" not in form.fields else {}
    return Form(form.fields | today, form.events)

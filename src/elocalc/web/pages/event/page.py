"""The page itself. Its script posts the document; without one, the page carries it in a field."""

import json
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import parse_qsl

from elocalc.model.errors import InputError
from elocalc.service.tournament import fields
from elocalc.service.tournament.document import HeldSource, TournamentDocument, damaged
from elocalc.web.http import Request, Response, status_of
from elocalc.web.kit import steps as answers
from elocalc.web.kit.faults import page_text
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.keeper import DocumentPage, posted
from elocalc.web.pages.event import downloads, steps
from elocalc.web.pages.event.view import View


@dataclass(frozen=True, kw_only=True)
class EventPage(DocumentPage):
    script = "event/page.js"

    def respond(self, request: Request) -> Response:
        typed = dict(request.fields)
        if not any(each.field == "document" for each in request.uploads):
            return self._without_scripts(request, typed)
        try:
            document = TournamentDocument.from_data(posted(request))
            if "step" not in typed:
                return self._shown(request, View(document, typed))
            outcome = steps.take(document, request)
        except InputError as error:
            if "step" in typed:
                return answers.refused(error)
            return self._shown(request, View(TournamentDocument(), {}), error)
        if isinstance(outcome, steps.Asking):
            return answers.dialog(request, "event/review_step.html", **outcome.values)
        return answers.changed(document.to_data(), outcome)

    def _without_scripts(self, request: Request, typed: dict[str, str]) -> Response:
        document, refusal = TournamentDocument(), request.refusal
        try:
            if typed.get("carried"):
                document = TournamentDocument.from_data(_unpacked(typed["carried"]))
            _take_typing(document, typed)
            if asking := _act(document, typed, request):
                status = status_of(error) if (error := asking.values.get("error")) else 200
                source = asking.values["source"]
                hidden = {"carried": document.to_data(), "incoming": asdict(source)}
                values = asking.values | {"hidden": hidden, "typed": typed}
                return self.render(request, "event/review.html", status, **values)
        except InputError as error:
            refusal = error
        carried = document.to_data() if document.events else None
        return self._shown(request, View(document, typed), refusal, carried)

    def _shown(
        self, request: Request, view: View, refusal: InputError | None = None, carried: Any = None
    ) -> Response:
        if view.typed.get("export") and view.answer and not (view.error or refusal):
            try:
                return downloads.respond(view)
            except InputError as error:
                refusal = error
        fault = refusal or view.error
        return self.render(
            request,
            "event/page.html",
            status_of(fault) if fault else 200,
            view=view,
            refusal=page_text(refusal) if refusal else "",
            carried=carried,
            href=lambda link: view.href(link, request.root),
        )


def _unpacked(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise damaged() from None


def _take_typing(document: TournamentDocument, typed: dict[str, str]) -> None:
    """What `page.js` does in the browser. The form's fields belong to the event `of`."""
    verb, _, detail = typed.get("action", "").partition(":")
    if verb in ("set", "answer"):
        typed |= parse_qsl(detail, keep_blank_values=True)
    if event := document.find(typed.get("of", "")):
        changed = event.fields | {name: v for name, v in typed.items() if fields.is_field(name)}
        event.fields = {
            name: value
            for name, value in changed.items()
            if value.strip() and not (verb == "clear" and name.startswith(detail))
        }
        if typed.get("event", event.uid) != event.uid:
            _forget_view(typed)


def _forget_view(typed: dict[str, str]) -> None:
    for name in ("player", "editing", "find", "team", "sheets"):
        typed.pop(name, None)


def _act(
    document: TournamentDocument, typed: dict[str, str], request: Request
) -> steps.Asking | None:
    """Takes the step that the form's files or its button stand for."""
    action, event = typed.get("action", ""), document.find(typed.get("of", ""))
    if action == "cancel":
        typed.pop("paste", None)
        return None
    if event and action in ("remove", "remove-table"):
        steps.remove(document, event, action)
        _forget_view(typed)
        return None
    tables = request.files().get("players")
    if event and tables:
        steps.give_table(document, event, tables)
    sources = Intake.of(request).sources
    if not sources and typed.get("incoming"):
        sources = HeldSource.from_data(_unpacked(typed["incoming"])).unpacked()
    if event and action == "reread":
        typed["rereading"] = event.parts[0].source
    if not (sources or typed.get("rereading")):
        return None
    # The settings on an event's own form are not for the next file.
    outcome = steps.bring(
        document, sources, {"rereading": typed.get("rereading", "")} if event else typed
    )
    if isinstance(outcome, steps.Asking):
        return outcome
    typed["event"] = document.shown
    typed.pop("paste", None)
    if event:
        _forget_view(typed)
    elif tables and (new := document.find(document.shown)):
        steps.give_table(document, new, tables)
    return None

"""The page's frame, its answers, and the work that its buttons ask for."""

import json
from dataclasses import dataclass
from typing import Any, ClassVar

from elocalc.analysis.season.ratings import LIST_EARLY
from elocalc.analysis.season.titles import TitleProgress
from elocalc.model.errors import InputError
from elocalc.model.numbers import Number, fixed, signed
from elocalc.model.score import PLAYED
from elocalc.report.commands import history, season
from elocalc.report.document import Checklist, Link, tone_of
from elocalc.service.season import SEASON, Season
from elocalc.service.season.document import Data, checked
from elocalc.systems.registry import SYSTEMS
from elocalc.web import site
from elocalc.web.http import Request, Response, status_of
from elocalc.web.kit.keeper import DocumentPage, as_data, posted, today_of
from elocalc.web.pages.calculator.links import address
from elocalc.web.pages.season import forms
from elocalc.web.pages.season.faults import fault_in
from elocalc.web.pages.season.figures import event_rows
from elocalc.web.pages.season.words import month_name

_VIEWS = {
    "games": "Games",
    "ratings": "Ratings",
    "goals": "Goals",
    "history": "History",
    "backup": "Backup",
}
_EXPORTS = ("csv", "xlsx")


@dataclass(frozen=True, kw_only=True)
class SeasonPage(DocumentPage):
    script: ClassVar[str] = "season/page.js"

    def respond(self, request: Request) -> Response:
        if request.method != "POST":
            frame: dict[str, Any] = {
                "views": _VIEWS,
                "exports": _EXPORTS,
                "systems": SYSTEMS.values(),
            }
            return self.render(request, "season/page.html", forms=forms, played=PLAYED, **frame)
        sent = dict(request.fields)
        action = sent.get("action", "")
        try:
            document = checked(posted(request))
            if action == "worth":
                return as_data(_worth(request, document, sent.get("game", "")))
            if action or "export" in sent:
                from elocalc.web.pages.season import transfers

                return transfers.respond(request, document, _EXPORTS)
        except InputError as error:
            if action:
                return as_data({"detail": error.message, "field": error.field or "file"})
            if "export" in sent:
                return site.failed(request, status_of(error), str(error))
            return self._answer(request, sent, {}, error)
        return self._answer(request, sent, document)

    def _answer(
        self,
        request: Request,
        sent: dict[str, str],
        document: Data,
        error: InputError | None = None,
    ) -> Response:
        """The standing, or with `view` one of the panels that are worked out on demand."""
        player, view = (document.get("players") or [{}])[0], sent.get("view")
        answer, shown = None, {}
        try:
            if not error:
                answer = _ask(request, document)
                if view == "history":
                    shown = _history(request, document, answer, sent.get("system", ""))
                elif view == "goals":
                    shown = {"titles": _titles(answer)}
                else:
                    shown = {"rows": list(event_rows(player, answer))}
        except InputError as refusal:
            answer, error = None, refusal

        def href(link: Link) -> str:
            return request.root + address(link.command, link.request)

        return self.render(
            request,
            "season/panel.html" if view in ("goals", "history") else "season/standing.html",
            status_of(error) if error else 200,
            view=view,
            season=answer,
            fault=error and fault_in(player, error),
            href=href,
            played=PLAYED,
            list_early=LIST_EARLY,
            listed=[name for name, each in SYSTEMS.items() if not each.game_by_game],
            month_name=month_name,
            fixed=fixed,
            signed=signed,
            tone_of=tone_of,
            entry=_entry,
            Checklist=Checklist,
            **shown,
        )


def _ask(request: Request, document: Data, **options: str) -> Season:
    return SEASON.ask({"season": document, "date": today_of(request), **options})


def _entry(system: str, month: str, rating: Number | None = None, k: int | None = None) -> str:
    """A published entry, for a button to add."""
    entry = {
        "system": system,
        "list": month,
        "rating": rating and json.loads(fixed(rating)),
        "k": k,
    }
    return json.dumps({name: value for name, value in entry.items() if value is not None})


def _titles(answer: Season) -> list[TitleProgress]:
    """Those in sight, nearest first. Of those that the rating alone has earned, the highest."""
    near = sorted((each for each in answer.titles if each.in_sight), key=lambda each: each.rating)
    earned = [each for each in near if each.rating_reached and not each.needed_games]
    return [each for each in near if each not in earned[:-1]]


def _history(request: Request, document: Data, answer: Season, wanted: str) -> dict[str, Any]:
    rated = {
        each.system: each.label
        for each in answer.ratings
        if any(own.rated_games and own.change is not None for own in each.events)
    }
    system = wanted if wanted in rated else next(iter(rated), "")
    found = _ask(request, document, history=system) if system else None
    report = found and history.document(season.history_answer(found))
    return {"rated": rated, "system": system, "document": report}


def _worth(request: Request, document: Data, uid: str) -> dict[str, Any]:
    """What each result of one game still to play would add."""
    answer = _ask(request, document)
    for event in event_rows(document["players"][0], answer):
        for game in event.games:
            if game.uid == uid:
                worth = {
                    score.value: [(each.text, each.system) for each in changes]
                    for score, changes in game.worth.items()
                }
                idle = "" if any(worth.values()) else "No result of this game changes a rating yet."
                return {"worth": worth, "detail": game.detail or idle or " ".join(event.details)}
    return {}

"""What each view shows of one player's record, and the files that it gives."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from elocalc.analysis.season.ratings import LIST_EARLY
from elocalc.analysis.season.titles import TitleProgress
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed, signed
from elocalc.model.values import parse_choice
from elocalc.report import group
from elocalc.report.commands import history, season
from elocalc.report.commands.norm import VERDICTS
from elocalc.report.document import Cell, Checklist, tone_of
from elocalc.report.export import MEDIA_TYPES, export
from elocalc.service.history import HistoryAnswer
from elocalc.service.season import SEASON, Season
from elocalc.service.season.document import Data, each_of, systems_of
from elocalc.service.season.repeats import read_record
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.web.download import attachment
from elocalc.web.http import Request, Response
from elocalc.web.kit.keeper import today_of
from elocalc.web.locales import kept
from elocalc.web.pages.calculator.links import address
from elocalc.web.pages.season import forms
from elocalc.web.pages.season.figures import can_open, event_rows
from elocalc.web.pages.season.records import alone, title_of
from elocalc.web.pages.season.words import month_name

SEASON_FORMATS = ("csv", "xlsx")
HISTORY_FORMATS = ("csv", "xlsx", "svg")


class GroupRows(NamedTuple):
    """One player's part of the table of everyone."""

    uid: str
    title: str
    rows: list[list[Cell]]
    fault: str = ""
    is_usual: bool = False  # their only rating is the default one, so its name can go unsaid


def for_view(request: Request, document: Data, view: str) -> dict[str, Any]:
    """The values of its template."""
    if view == "history":
        return _history_view(request, document)
    if view == "group":
        return {"group": [_group_rows(request, each) for each in document.get("players") or ()]}
    answer = _ask(request, document)
    if view == "goals":
        return {"season": answer, "titles": _titles(answer)}
    return {"season": answer, "rows": list(event_rows(document["players"][0], answer))}


def _group_rows(request: Request, player: Data) -> GroupRows:
    """A mistake in one player's games does not hide the others."""
    uid, title = str(player.get("uid", "")), title_of(player)
    try:
        answer = _ask(request, alone(player))
    except InputError as error:
        return GroupRows(uid, title, [], error.page_message)
    is_usual = all(each.system == DEFAULT.name for each in answer.ratings)
    return GroupRows(uid, title, list(group.rows_of(answer)), is_usual=is_usual)


def link(request: Request, document: Data, uid: str, view: str) -> dict[str, Any]:
    """The address of the calculator's Norm or Plan, with the games of one event."""
    from elocalc.web.pages.season import links

    answer, player = _ask(request, document), document["players"][0]
    record, _ = read_record(player)
    for rating in answer.ratings:
        for event in rating.events:
            if player["events"][event.index].get("uid") != uid or not can_open(view, rating, event):
                continue
            played = next(e for e in record.events[rating.system] if e.place == event.index)
            if view == "norm":
                asked = links.norm_request(record, played, event, answer.date)
                return {"address": address("norm", asked)}
            return {"address": address("plan", links.plan_request(rating, played, event))}
    return {}


def worth(request: Request, document: Data, uid: str) -> dict[str, Any]:
    """What each result of one game still to play would add."""
    answer = _ask(request, document)
    for event in event_rows(document["players"][0], answer):
        for game in (each for each in event.games if each.uid == uid):
            figures = {
                score.value: [(each.text, each.system) for each in changes]
                for score, changes in game.worth.items()
            }
            detail = event.detail
            if not any(figures.values()):
                detail = Message("No result of this game changes a rating yet.")
            return {"worth": figures, "detail": game.detail or detail}
    return {}


def exported(request: Request, document: Data) -> Response:
    sent = dict(request.fields)
    if sent.get("view") == "history":
        extension = parse_choice(sent["export"], "export", HISTORY_FORMATS)
        found = _history(request, document, _chosen_system(request, _systems_played(document)))
        content = export(history.REPORT, found, extension)
        stem = f"{found.history.player} history"  # as is
    else:
        extension = parse_choice(sent["export"], "export", SEASON_FORMATS)
        answer = _ask(request, document, **({"all": "yes"} if sent.get("view") == "group" else {}))
        content = export(season.REPORT, answer, extension)
        stem = f"{answer.player} season {answer.date}"  # as is
    return attachment(content, MEDIA_TYPES[extension], stem.strip(), extension)


def _ask(request: Request, document: Data, **options: str) -> Season:
    return SEASON.ask({"season": document, "date": today_of(request), **options})


def _systems_played(document: Data) -> dict[str, str]:
    """The labels of those that rate the player's events, the most played first."""
    player = (document.get("players") or [{}])[0]
    games: Counter[str] = Counter()
    for systems, event in each_of(player, "events", lambda event: (systems_of(event), event)):
        games.update({each.name: len(event.get("games") or ()) for each in systems})
    return {name: SYSTEMS[name].label for name, count in games.most_common() if count}


def _chosen_system(request: Request, played: dict[str, str]) -> str:
    wanted = dict(request.fields).get("system", "")
    return wanted if wanted in played else next(iter(played), DEFAULT.name)


def _history_view(request: Request, document: Data) -> dict[str, Any]:
    played = _systems_played(document)
    system = _chosen_system(request, played)
    try:
        report = history.document(_history(request, document, system))
    except InputError as error:
        if error.field != "history":
            raise
        report = None  # no game is rated yet
    return {"rated": played, "system": system, "document": report}


def _history(request: Request, document: Data, system: str) -> HistoryAnswer:
    sent = dict(request.fields)
    options = {each.name: sent[each.name] for each in forms.OF_A_HISTORY if each.name in sent}
    answer = season.history_answer(_ask(request, document, history=system, **options))
    notes = dict.fromkeys([*_reading_notes(sent.get("notes", "")), *answer.history.notes])
    return answer._replace(history=replace(answer.history, notes=tuple(notes)))


def _reading_notes(sent: str) -> list[Note]:
    """What was found when an opened record's file was read, as the step left it in its origin."""
    try:
        notes = ((code, kept.from_data(words)) for code, words in json.loads(sent))
        return [Note(str(code), words) for code, words in notes if isinstance(words, str)]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []


def _titles(answer: Season) -> list[TitleProgress]:
    """Those in sight, nearest first. Of those that the rating alone has earned, the highest."""
    near = sorted((each for each in answer.titles if each.in_sight), key=lambda each: each.rating)
    earned = [each for each in near if each.rating_reached and not each.needed_games]
    return [each for each in near if each not in earned[:-1]]


def _entry(
    system: str, month: str, rating: Number | None = None, k: int | None = None, **days: str
) -> str:
    """A published entry, for a button to add."""
    entry = {
        "system": system,
        "list": month,
        "rating": rating and json.loads(fixed(rating)),
        "k": k,
    }
    return json.dumps({name: value for name, value in (entry | days).items() if value is not None})


# What the templates call on.
HELPERS: dict[str, Any] = {
    "list_early": LIST_EARLY,
    "listed": [name for name, each in SYSTEMS.items() if each.has_lists],
    "on_fides_list": [name for name, each in SYSTEMS.items() if each.list_column],
    "month_name": month_name,
    "fixed": fixed,
    "signed": signed,
    "tone_of": tone_of,
    "entry": _entry,
    "Checklist": Checklist,  # as is
    "group_columns": group.COLUMNS,
    "norm_verdicts": VERDICTS,
}

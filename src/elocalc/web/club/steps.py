"""The steps that change a club. Each gives a dialog to show, or the new club and what was done.

A step without an `action` opens its dialog, and the dialog's buttons each name one.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from elocalc.lists import plan
from elocalc.model.errors import InputError
from elocalc.model.identity import LookAlikes
from elocalc.model.numbers import plural
from elocalc.service.club import backups, compare, games, intake, members, names, rating
from elocalc.service.club.document import CORE, SIDES, Club
from elocalc.service.club.dropped import Dropped, read_dropped
from elocalc.service.files import parse_sources
from elocalc.service.rate_list import READING
from elocalc.systems.registry import SYSTEMS
from elocalc.web import site
from elocalc.web.club import words
from elocalc.web.http import Request
from elocalc.web.kit import pickers as preview
from elocalc.web.kit.keeper import posted, today_of

Typed = Mapping[str, str]
Answer = dict[str, Any]


def take(club: Club, typed: Typed, request: Request) -> Answer:
    if typed["step"] not in _STEPS:
        raise InputError("This page is out of date. Reload it.")
    return _STEPS[typed["step"]](club, typed, request)


def _changed(club: Club, said: str) -> Answer:
    return {"document": club.to_data(), "said": said}


def _dialog(request: Request, template: str, **values: Any) -> Answer:
    drawn = site.render(request, template, words=words, typed=dict(request.fields), **values)
    return {"dialog": drawn.body.decode()}


def _file(club: Club, typed: Typed, request: Request) -> Answer:
    source, *_ = parse_sources(request.files().get("file"), "file")
    picks = {name: role for name, role in typed.items() if role}
    reading = {"columns": preview.columns_option(picks), "encoding": typed.get("encoding", "")}
    shown = {"name": source.name, "preview": preview, "encoding": READING[-1]}
    try:
        dropped = read_dropped(club, source, reading)
    except InputError as error:
        tables = [table] if (table := preview.table_of(error)) else []
        return _dialog(
            request, "club_review.html", review=None, error=error, tables=tables, **shown
        )
    return _reviewed(club, dropped, typed, request, tables=dropped.tables, **shown)


def _evening(club: Club, typed: Typed, request: Request) -> Answer:
    columns = {name: [v for n, v in request.fields if n == name] for name in (*SIDES, "result")}
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=False)]
    day, event = typed.get("date", ""), typed.get("event", "")
    dropped = Dropped(games=games.typed_games(club, day, event, rows, today_of(request)))
    return _reviewed(club, dropped, typed, request, name="")


def _reviewed(club: Club, dropped: Dropped, typed: Typed, request: Request, **shown: Any) -> Answer:
    """Typed results that raise no question go in at once."""
    review = intake.review(club, dropped, typed, today_of(request))
    if typed.get("action") == "apply" or (not dropped.name and review.is_plain):
        return _changed(club, words.done(intake.apply(review)))
    values = {"compare": compare, "intake": intake, "answer": names.ANSWER, "error": None}
    return _dialog(
        request, "club_review.html", review=review, today=today_of(request), **values, **shown
    )


def _game(club: Club, typed: Typed, request: Request) -> Answer:
    uid, known = typed.get("uid", ""), club.spellings()
    game = club.game(uid)
    match typed.get("action"):
        case "save":
            games.correct(club, uid, typed, today_of(request))
            return _changed(club, f"Corrected to {words.game(game)}.")
        case "remove":
            games.remove(club, uid)
            return _changed(club, f"Removed {words.game(game)}.")
        case "restore":
            games.restore(club, uid)
            return _changed(club, f"Brought back {words.game(game)}.")
    cells = {name: game[name] for name in CORE} | {s: known.get(game[s], game[s]) for s in SIDES}
    file = next((each["name"] for each in club.files if each["uid"] == game.get("file")), "")
    return _dialog(request, "club_game.html", game=game, cells=cells, file=file)


def _member(club: Club, typed: Typed, request: Request) -> Answer:
    uid, action = typed.get("uid", ""), typed.get("action")
    member = club.member(uid) if uid else {"name": ""}
    if action == "save":
        return _changed(club, f"Saved {members.save(club, uid, typed)['name']}.")
    if action == "merge":
        kept = members.merge(club, uid, typed.get("into", ""))
        return _changed(club, f"{member['name']} is now a spelling of {kept['name']}.")
    if action == "split":
        chosen = [value for name, value in request.fields if name == "game"]
        name = typed.get("namesake", "")
        count = members.split_games(club, uid, name, chosen, typed.get("from", ""))
        return _changed(club, f"{name.strip()} is a new member, with {plural(count, 'game')}.")
    if action == "remove":
        return _changed(club, f"Removed {members.remove(club, uid)['name']}.")
    if alias := typed.get("alias"):
        members.split_alias(club, uid, alias)
        return _changed(club, f"{alias} is a member of their own again.")
    return _dialog(
        request,
        "club_member.html",
        member=member,
        inputs=members.inputs(club),
        games=members.games_of(club, member)[::-1],
        alike=LookAlikes(each["name"] for each in club.members).of(member["name"])[:3],
    )


def _settings(club: Club, typed: Typed, request: Request) -> Answer:
    if typed.get("action"):
        rating.change_settings(club, typed)
        return _changed(club, "Saved the settings.")
    return _dialog(
        request,
        "club_settings.html",
        club=club,
        rating=rating,
        inactive=replace(plan.INACTIVE, label="Inactive after, in days", default="never"),
        systems={name: rating.system_inputs(each) for name, each in SYSTEMS.items()},
    )


def _since(club: Club, typed: Typed, request: Request) -> Answer:
    if action := typed.get("action"):
        rating.change_settings(club, {"since": typed.get("since", "") if action == "save" else ""})
        since = plan.RunOptions.of(rating.options(club)).since
        when = "the last evening" if since in (plan.LAST, None) else words.day(since or "")
        return _changed(club, f"The list shows the change since {when}.")
    return _dialog(request, "club_since.html", since=club.settings.get("since", ""))


def _backup(club: Club, typed: Typed, request: Request) -> Answer:
    backups.merge(club, Club.of(posted(request, "loaded")))
    return _changed(club, "")


_STEPS: dict[str, Callable[[Club, Typed, Request], Answer]] = {
    "file": _file,
    "evening": _evening,
    "game": _game,
    "member": _member,
    "settings": _settings,
    "since": _since,
    "backup": _backup,
}

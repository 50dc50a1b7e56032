"""The steps that change a club. Each gives a dialog to show, or the new club and what was done.

A step without an `action` opens its dialog, and the dialog's buttons each name one.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from elocalc.lists import notes, plan
from elocalc.model.errors import InputError
from elocalc.model.identity import LookAlikes
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.report.charts import to_svg
from elocalc.report.lists import comparison
from elocalc.service.club import games, members, rating
from elocalc.service.club.document import CORE, SIDES, Club
from elocalc.systems.registry import SYSTEMS
from elocalc.web.http import Request, Response
from elocalc.web.kit.keeper import today_of
from elocalc.web.kit.steps import changed, dialog
from elocalc.web.pages.club import arrivals, words

Typed = Mapping[str, str]


def take(club: Club, typed: Typed, request: Request) -> Response:
    if typed["step"] not in _STEPS:
        raise InputError(Message("This page is out of date."), advice=Message("Reload it."))
    return _STEPS[typed["step"]](club, typed, request)


def _game(club: Club, typed: Typed, request: Request) -> Response:
    uid, known = typed.get("uid", ""), club.spellings()
    game = club.game(uid)
    match typed.get("action"):
        case "save":
            games.correct(club, uid, typed, today_of(request))
            said = Message("The game is now {game}.", game=words.game(game))
        case "remove":
            games.remove(club, uid)
            said = Message("{game} was removed.", game=words.game(game))
        case "restore":
            games.restore(club, uid)
            said = Message("{game} counts again.", game=words.game(game))
        case _:
            cells = {name: game[name] for name in CORE}
            cells |= {side: known.get(game[side], game[side]) for side in SIDES}
            file = next((e["name"] for e in club.files if e["uid"] == game.get("file")), "")
            return dialog(request, "club/game.html", words=words, game=game, cells=cells, file=file)
    return changed(club.to_data(), said)


def _member(club: Club, typed: Typed, request: Request) -> Response:
    uid, action = typed.get("uid", ""), typed.get("action")
    member = club.member(uid) if uid else {"name": ""}
    if action == "save":
        said = Message("{name} was saved.", name=members.save(club, uid, typed)["name"])
    elif action == "merge":
        kept = members.merge(club, uid, typed.get("into", ""))
        said = Message("{old} is now a spelling of {name}.", old=member["name"], name=kept["name"])
    elif action == "split":
        chosen = [value for name, value in request.fields if name == "game"]
        name = typed.get("namesake", "").strip()
        said = Message(
            "{name} is a new member, with {count} game.",
            "{name} is a new member, with {count} games.",
            name=name,
            count=members.split_games(club, uid, name, chosen, typed.get("from", "")),
        )
    elif action == "remove":
        said = Message("{name} was removed.", name=members.remove(club, uid)["name"])
    elif alias := typed.get("alias"):
        members.split_alias(club, uid, alias)
        said = Message("{name} is a member of their own again.", name=alias)
    else:
        return dialog(
            request,
            "club/member.html",
            words=words,
            member=member,
            name=members.NAME,
            details=members.DETAILS,
            more=members.system_inputs(club),
            games=members.games_of(club, member)[::-1],
            alike=LookAlikes(each["name"] for each in club.members).of(member["name"])[:1],
        )
    return changed(club.to_data(), said)


def _settings(club: Club, typed: Typed, request: Request) -> Response:
    if typed.get("action"):
        rating.change_settings(club, typed)
        return changed(club.to_data(), Message("The settings were saved."))
    return dialog(
        request,
        "club/settings.html",
        club=club,
        rating=rating,
        steps=[each.name for each in plan.K_STEPS],
        inactive=replace(plan.INACTIVE, default=Message("never")),
        systems={name: rating.system_inputs(each) for name, each in SYSTEMS.items()},
    )


def _compare(club: Club, typed: Typed, request: Request) -> Response:
    if choice := typed.get("adopt"):
        options = dict(parse_qsl(choice))
        rating.adopt(club, options.get("system", ""), options)
        return changed(club.to_data(), Message("Your club now uses the system that you chose."))
    if not club.counted:
        raise InputError(Message("There is no result yet."), advice=Message("Add some first."))
    rated = rating.rate(club, request.progress, compare=True)
    trials = rated.comparison or ()
    chart = comparison.chart(trials) if trials else None
    return dialog(
        request,
        "club/compare.html",
        trials=trials,
        choices=[urlencode({"system": each.system, **each.options}) for each in trials],
        too_few=next((note for note in rated.notes if note.code == notes.TOO_FEW), None),
        comparison=comparison,
        chart=chart,
        svg=chart and to_svg(chart),
        fixed=fixed,
    )


def _since(club: Club, typed: Typed, request: Request) -> Response:
    if not (action := typed.get("action")):
        return dialog(request, "club/since.html", since=club.settings.get("since", ""))
    rating.change_settings(club, {"since": typed.get("since", "") if action == "save" else ""})
    since = plan.RunOptions.of(rating.options(club)).since
    if since and since != plan.LAST:
        said = Message("The list shows the change from {day} on.", day=words.day(since))
    else:
        said = Message("The list shows the change on the last evening.")
    return changed(club.to_data(), said)


_STEPS: dict[str, Callable[[Club, Typed, Request], Response]] = {
    "file": arrivals.file,
    "evening": arrivals.evening,
    "backup": arrivals.backup,
    "game": _game,
    "member": _member,
    "settings": _settings,
    "compare": _compare,
    "since": _since,
}

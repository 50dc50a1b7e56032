"""A club as the tables and options of `rate`, and its list."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from elocalc.lists import notes, plan, standings
from elocalc.lists.result import ROUNDED, ListResult, Progress, named_rows
from elocalc.lists.run import VISITOR
from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.inputs import ALL, REPEATS, Input, choice
from elocalc.model.message import Message
from elocalc.service.club.document import CORE, DETAILS, LEFT, SIDES, Club, Record, put
from elocalc.service.rate_list import rate_list
from elocalc.systems.provisional import FIRST_GAMES
from elocalc.systems.registry import SYSTEMS, find_system
from elocalc.systems.system import System

NAME = Input(
    "name",
    Message("Club's name"),
    Message("It stands at the top of the published list."),
    "text",
    values.parse_text,
)
SYSTEM = choice(
    "system",
    Message("Rating system"),
    Message("Most clubs use Elo. It needs no ratings to start from."),
    {name: each.label for name, each in SYSTEMS.items()},
    default="elo",
)
# The columns of a players table that a member keeps. A telephone number is not one.
FACTS = tuple(
    dict.fromkeys(
        ["rating", "id", "section", LEFT, VISITOR, "as_of", "last_played", FIRST_GAMES.name]
        + [name for each in SYSTEMS.values() for name in standings.own_columns(each)]
        + [f"exact_{name}" for name in ROUNDED]
    )
)
AT_FIRST_GAME = "at_first_game"  # a member's flag: their rating did not come from a list alone
NEWCOMER = "newcomer"  # a member's flag: they are new, though a start rating was typed for them

_PERIODS = {
    "game": Message("After each game"),
    "event": Message("After each event"),
    "day": Message("Once a day"),
    "week": Message("Once a week"),
    "month": Message("Once a month"),
}
# A start rating stands in its member's first game alone, and every date has been reviewed.
_SETTLED = ("ratings_vary", notes.FAR_DATES)
_PLAYED = ("1-0", "1/2-1/2", "0-1")
_ROW = re.compile(r"(games|players)\[(\d+)\]\.?(.*)")
# A reader fills an empty cell of these from the row above, so `?` stands for none.
_FILLED_DOWN = ("event", "round", "time_control")


def system_of(club: Club) -> System:
    return find_system(club.settings.get("system") or SYSTEM.default)


def system_inputs(system: System) -> list[Input]:
    """The settings that belong to one system."""
    periods = system.lists.periods
    labels = {each: _PERIODS[each] for each in periods}
    period = choice("period", Message("Ratings change"), "", labels, periods[0])
    usual_k = str(system.lists.usual_values.get("k", "")) or Message("by the rules")
    own = [
        replace(each, default=usual_k) if each.name == "k" else each
        for each in plan.OPTIONS[system.name]
    ]
    return own + [period] * (len(periods) > 1)


def options(club: Club) -> dict[str, Any]:
    """The options of `rate` that give the club's list."""
    system, settings = system_of(club), club.settings
    own = settings.get("options", {}).get(system.name, {})
    chosen = {"system": system.name} | {e.name: own.get(e.name) for e in system_inputs(system)}
    chosen |= {"inactive": settings.get("inactive"), "since": settings.get("since") or plan.LAST}
    if any(each.get(VISITOR) for each in club.members):
        chosen[plan.MEMBERS_ONLY.name] = True
    chosen[REPEATS.name] = ALL  # the reviews have settled which games are the same
    return {name: value for name, value in chosen.items() if not values.is_blank(value)}


def change_settings(club: Club, typed: Mapping[str, str]) -> None:
    """Those that `typed` holds. A system's own are called such as `elo.k`, and stay its own."""
    if NAME.name in typed:
        club.name = NAME.parse(typed[NAME.name], NAME.name)
    for name in typed.keys() & {SYSTEM.name, plan.SINCE.name, plan.INACTIVE.name}:
        put(club.settings, name, typed[name].strip())
    system, kept = system_of(club), club.settings.get("options", {})
    own = dict(kept.get(system.name, {}))
    for each in system_inputs(system):
        # The form, which has the system, does not send an empty tick box.
        unsent = "" if each.kind == "flag" and SYSTEM.name in typed else None
        if (text := typed.get(f"{system.name}.{each.name}", unsent)) is not None:
            put(own, each.name, text.strip())
    if own or system.name in kept:
        club.settings["options"] = kept | {system.name: own}
    check(club)


def adopt(club: Club, system: str, chosen: Mapping[str, str]) -> None:
    """Rate the club under this system, with these options and no others."""
    inputs = system_inputs(find_system(system))
    typed = {f"{system}.{each.name}": chosen.get(each.name, "") for each in inputs}
    change_settings(club, {SYSTEM.name: system, **typed})


def check(club: Club) -> None:
    """Raise what `rate` would say of the settings and the members."""
    plan.RunOptions.of(options(club))
    if club.members:
        rate(replace(club, games=[]))


def tables(club: Club) -> tuple[list[Record], list[Record]]:
    """The games, with each player under their member's name, and the starting list.

    A rating that was typed, or came in a file of games, goes with its member's first game.
    On the list it would date from the club's first day, and be aged or compressed since.
    """
    known, joining = club.spellings(), {}
    played = {known.get(g[side]) for g in club.counted if g["result"] in _PLAYED for side in SIDES}
    for each in (each for each in club.members if each["name"] in played):
        if each.get(AT_FIRST_GAME) and each.get("rating") and not each.get("as_of"):
            index = system_of(club).takes("index") and each.get("index")
            joining[each["name"]] = f"{each['rating']}-{index}" if index else each["rating"]
    games, placed = [], set()
    for game in club.counted:
        row = game | {side: known.get(game[side], game[side]) for side in SIDES}
        for side in SIDES:
            if row[side] in joining and row[side] not in placed:
                row[f"{side}_rating"] = joining[row[side]]
                placed.add(row[side])
        games.append(row)
    given = {name for game in games for name in game}
    blank = {name: "?" * (name in _FILLED_DOWN) for name in (*CORE, *DETAILS) if name in given}
    # The club has settled who is who, and a list takes each ID once.
    owners = {each.get("id"): each for each in reversed(club.members)}
    has_steps = "new_games" in options(club)
    players = [
        {"player": each["name"], "rating": "", "page": each["uid"]}
        | ({"games_played": "0"} if has_steps and each.get(NEWCOMER) else {})
        | {name: each[name] for name in FACTS if name in each}
        | ({"id": ""} if "id" in each and owners[each["id"]] is not each else {})
        | ({"rating": ""} if each["name"] in placed else {})
        for each in club.members
    ]
    return [{name: row.get(name) or none for name, none in blank.items()} for row in games], players


def rate(club: Club, progress: Progress | None = None, *, compare: bool = False) -> ListResult:
    """A fault names its game or member."""
    games, players = tables(club)
    request = options(club) | {"games": games, "players": players, "compare": compare}
    try:
        result = rate_list(request, site=not compare, progress=progress)
    except InputError as error:
        if not (row := _ROW.fullmatch(error.field)):
            raise
        if row[1] == "players":
            place = club.members[int(row[2])]["name"]
        else:
            game = club.counted[int(row[2])]
            place = Message("{white} against {black}, {date}", **{e: game[e] for e in CORE[:3]})
        raise InputError(error.cause, row[3], source=place, advice=error.page_advice) from None
    return replace(result, notes=tuple(n for n in result.notes if n.code not in _SETTLED))


def ratings(club: Club) -> dict[str, float]:
    """Today's rating of each member who has one."""
    rows = named_rows(rate(club).players) if club.members else ()
    return {row["player"]: row["rating"] for row in rows if row["rating"] is not None}


def command_options(club: Club) -> list[str]:
    """The club's `options` as the command line takes them."""
    inputs = {each.name: each for each in (plan.SINCE, plan.INACTIVE, plan.MEMBERS_ONLY)}
    inputs |= {SYSTEM.name: SYSTEM, REPEATS.name: REPEATS}
    inputs |= {each.name: each for each in system_inputs(system_of(club))}
    parsed = {name: inputs[name].parse(value, name) for name, value in options(club).items()}
    return [
        f"--{name.replace('_', '-')}" + f" {value}" * (value is not True)
        for name, value in parsed.items()
        if value is not False
    ]

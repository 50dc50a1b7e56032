"""The three views of a club. Only the list is rated, so the others come at once."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from elocalc.lists.result import Progress
from elocalc.lists.run import VISITOR
from elocalc.model.columns import READING
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.report.lists import ranking
from elocalc.service.club import rating
from elocalc.service.club.document import SIDES, Club, Record
from elocalc.web.pages.club import words

GAMES_ON_A_PAGE = 60
_MOST_SECTIONS = 12


def drawn(club: Club, typed: Mapping[str, str], progress: Progress | None) -> dict[str, Any]:
    """The values of `club/views.html`."""
    view, find = typed.get("view", ""), typed.get("find", "").strip()
    if view == "results":
        number = typed.get("page", "")[:6]
        return {"view": view, **_results(club, find, int(number) if number.isdecimal() else 0)}
    if view == "members":
        return {"view": view, **_members(club, find)}
    return {"view": "list", **_list(club, progress)} if club.members else {"view": "nothing"}


def _list(club: Club, progress: Progress | None) -> dict[str, Any]:
    rated = rating.rate(club, progress)
    assert rated.record
    everyone = list(ranking.members(rated))
    sections: dict[str, tuple[str, list[ranking.Member]]] = {}
    for member in everyone:
        for key, name in {name.casefold(): name for name in member.sections}.items():
            sections.setdefault(key, (name, []))[1].append(member)
    largest = sorted(sections.values(), key=lambda each: -len(each[1]))[:_MOST_SECTIONS]
    return {
        "ranking": ranking,
        "tables": [
            (Message("Everyone"), everyone),
            *sorted(largest, key=lambda each: fold(each[0])),
        ],
        "system": rating.system_of(club).label,
        "games": rated.games_rated,
        "since": rated.record.since,
        "last_day": max((game.day for game in rated.record.games), default=None),
        "notes": [note for note in rated.notes if note.code != READING],
    }


def _results(club: Club, find: str, page: int) -> dict[str, Any]:
    known = club.spellings()
    found = _found(club.games, known, find) if find else club.games
    last = max(0, (len(found) - 1) // GAMES_ON_A_PAGE)
    page = min(page, last)
    latest = sorted(found, key=lambda game: game["date"], reverse=True)
    shown = [
        game | {side: known.get(game[side], game[side]) for side in SIDES}
        for game in latest[page * GAMES_ON_A_PAGE :][:GAMES_ON_A_PAGE]
    ]
    evenings = groupby(shown, lambda game: (game["date"], game.get("event", "")))
    return {
        "evenings": [(heading, list(games)) for heading, games in evenings],
        "found": sum(not game.get("removed") for game in found),
        "find": find,
        "number": page,
        "last": last,
    }


def _found(games: list[Record], known: Mapping[str, str], find: str) -> list[Record]:
    """A member's games; or those in which each word stands, in a name, the event or the day."""
    if member := known.get(find):
        return [g for g in games if member in (known.get(g["white"]), known.get(g["black"]))]
    texts = {name: fold(f"{name} {member}") for name, member in known.items()}
    texts |= {day: fold(f"{day} {words.day(day)}") for day in {game["date"] for game in games}}
    texts |= {name: fold(name) for name in {game.get("event", "") for game in games} - {*texts}}
    for word in find.split()[:8]:
        holding = {cell for cell, text in texts.items() if fold(word) in text}
        games = [
            game
            for game in games
            if not holding.isdisjoint(
                (game["white"], game["black"], game["date"], game.get("event"))
            )
        ]
    return games


def _members(club: Club, find: str) -> dict[str, Any]:
    wanted = fold(find).split()

    def is_wanted(member: Record) -> bool:
        text = fold(
            " ".join([member["name"], member.get("section", ""), *member.get("aliases", ())])
        )
        return all(word in text for word in wanted)

    members = sorted(
        filter(is_wanted, club.members), key=lambda each: (VISITOR in each, fold(each["name"]))
    )
    return {"members": members, "played": club.games_played(), "find": find}

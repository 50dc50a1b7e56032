"""A list as the public sees it: places and whole figures, with no birth year or ID."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from elocalc.lists.result import ListResult, Rows, named_rows
from elocalc.model.languages import meaning
from elocalc.model.message import Message
from elocalc.model.numbers import signed
from elocalc.report.text import safe
from elocalc.systems.provisional import FIRST_GAMES

UNNAMED = Message("Unnamed player")


class Member(NamedTuple):
    name: str
    rating: float | None
    change: float | None  # None for one who has not moved and has not played
    games: int  # rated in this run
    deviation: float | None
    provisional: bool
    inactive: bool
    first_rating: bool
    last_played: date | None
    sections: tuple[str, ...]
    page: str


def members(rated: ListResult) -> Iterator[Member]:
    """In the order of the list."""
    since = rated.record and rated.record.since
    for row in named_rows(rated.players):
        deviation, last = row.get("deviation"), row.get("last_played")
        sections = (each.strip() for each in re.split("[,;]", row.get("section") or ""))
        yield Member(
            safe(row["player"]) if row["player"] else UNNAMED,
            row["rating"],
            row["change"] if row["change"] or (row["rated_games"] and not since) else None,
            row["rated_games"],
            deviation if isinstance(deviation, float) else None,
            bool(row.get(FIRST_GAMES.name)),
            any(meaning("answers", row.get(mark) or "") == "yes" for mark in ("inactive", "left")),
            row["rating"] is not None and row["previous_rating"] is None,
            last if isinstance(last, date) else None,
            tuple(dict.fromkeys(map(safe, filter(None, sections)))),
            row.get("page") or "",
        )


def ranked(listed: Iterable[Member]) -> Iterator[tuple[int | None, Member]]:
    """The active with their places, which equal ratings share."""
    place, above = 0, None
    for number, member in enumerate((each for each in listed if not each.inactive), 1):
        if member.rating != above:
            place, above = number, member.rating
        yield None if member.rating is None else place, member


def whole(rating: float | None) -> str:
    return Message("unrated") if rating is None else str(math.floor(rating + 0.5))


def moved(change: float | None, places: int = 0) -> str:
    return "" if change is None else signed(change, places)


def tone(shown: str) -> str:
    return "gain" if shown[:1] == "+" else "loss" if shown[:1] == "-" else ""


def for_people(rated: ListResult) -> Rows:
    """The list to hand out as CSV or XLSX."""
    listed = list(members(rated))
    places = [*ranked(listed), *((None, each) for each in listed if each.inactive)]
    kinds = {"rank": int, "player": str, "rating": int, "change": int, "games": int}
    kinds |= {"last_played": date, "section": str, "status": str}
    rows = [
        (
            place,
            each.name,
            None if each.rating is None else int(whole(each.rating)),
            None if each.change is None else int(moved(each.change)),
            each.games,
            each.last_played,
            ", ".join(each.sections) or None,
            "inactive" if each.inactive else "provisional" if each.provisional else None,
        )
        for place, each in places
    ]
    return Rows(kinds, rows)

"""Lichess's copy of FIDE's list: its players, and the past ratings of one of them."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from elocalc.model import limits
from elocalc.model.periods import MONTH, next_first_day
from elocalc.readers.formats.fide_list.player import (
    POOLS,
    ListedPlayer,
    listed_player,
    listed_rating,
)

_YEARS = range(1970, 2100)


def player_of(reply: Mapping[str, Any]) -> ListedPlayer:
    def text(name: str) -> str:
        return str(reply.get(name) or "")

    flag = "i" if reply.get("inactive") else ""
    ratings = {pool: listed_rating(pool, text(pool), "", "", flag) for pool in POOLS}
    fide_id, name, federation, sex = map(text, ("id", "name", "federation", "gender"))
    return listed_player(fide_id, name, federation, sex, text("title"), "", text("year"), ratings)


def ratings_of(reply: Mapping[str, Any], pool: str) -> dict[date, int]:
    """By list, oldest first. Lichess gives only the first and last of a run of equal months.

    >>> list(ratings_of({"rapid": [2026011850, 2026031850, 2026041862]}, "rapid").values())
    [1850, 1850, 1850, 1862]
    """
    ratings: dict[date, int] = {}
    for number in sorted(reply.get(pool) or ()):
        year_and_month, rating = divmod(number, 10_000)
        month = date(year_and_month // 100, year_and_month % 100, 1)
        if month.year not in _YEARS or not isinstance(rating, int) or rating > limits.MAX_RATING:
            raise ValueError(number)
        last = next(reversed(ratings), None)
        while last and ratings[last] == rating and (last := next_first_day(last, MONTH)) < month:
            ratings[last] = rating
        ratings[month] = rating
    return {month: rating for month, rating in ratings.items() if rating}

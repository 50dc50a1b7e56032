"""Where an unrated player starts (section 2)."""

import math
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.game import Typed
from elocalc.model.message import Message

ADULT, UNKNOWN_AGE = 1300, 750
_MOST_GAMES = 10
_YEAR = 365.25


class StartingEstimate(NamedTuple):
    rating: float
    games_played: int
    weights: tuple[float, ...] = ()  # one for each other rating


def age_rating(birth: date | None, day: date) -> float:
    age = 0 if birth is None else (day - birth).days / _YEAR
    return UNKNOWN_AGE if age < 3 else min(ADULT, 50 * age)


def initial_rating(
    others: Iterable[tuple[Typed, date | str, int]] = (),
    *,
    on: date | str,
    birth_date: date | str | None = None,
) -> StartingEstimate:
    """The `rating` and `games_played` of a player who is new to a pool, for an event ending `on`.

    Each of `others` is a rating in another US Chess pool, the day it last changed, and its game
    factor: 10 for a Regular rating or the same speed over the board, else 5, and never more than
    the games behind it. Without any, the rating comes from age.
    """
    day = values.parse_date(on)
    birth = None if birth_date is None else values.parse_date(birth_date, "birth_date")
    ratings, weights = [], []
    for typed, changed, game_factor in others:
        rating, then = float(values.parse_rating(typed)), values.parse_date(changed)
        if then > day:
            raise InputError(
                Message("{day} is after the event.", day=then),
                "date",
                advice=Message("Give a rating from before it."),
            )
        lead = min(6, (rating - age_rating(birth, then)) / 350)
        staleness = math.exp(0.06 * (lead - 6) * (day - then).days / _YEAR)
        ratings.append(rating)
        weights.append(values.parse_whole(game_factor, "game_factor", 1, _MOST_GAMES) * staleness)
    if not ratings:
        return StartingEstimate(age_rating(birth, day), 0)
    total = math.fsum(weights)
    # The text rounds this, but the one official result that tests it needs the decimals.
    blend = math.fsum(w * r for w, r in zip(weights, ratings, strict=True)) / total
    return StartingEstimate(blend, math.ceil(min(_MOST_GAMES, total)), tuple(weights))

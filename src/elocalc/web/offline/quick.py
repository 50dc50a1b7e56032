"""The tables from which a script gives the plain case's headline before the engine has arrived."""

from collections.abc import Callable
from datetime import date
from itertools import groupby
from typing import Any

from elocalc.model import limits
from elocalc.model.game import Game
from elocalc.model.score import PLAYED, Score
from elocalc.systems import elo, fide
from elocalc.systems.fide.editions import EDITIONS, SYSTEM_NAMES, edition_on
from elocalc.systems.fide.tables import pd
from elocalc.systems.registry import DEFAULT

_RATINGS = range(limits.MIN_RATING, limits.MAX_RATING + 1)
_DIFFERENCES = range(-limits.MAX_RATING, limits.MAX_RATING + 1)


def tables(today: date) -> dict[str, Any]:
    systems = {name: _fide(pool, today) for pool, name in SYSTEM_NAMES.items()}
    systems[elo.SYSTEM.name] = {
        "k": [[limits.MIN_RATING, elo.DEFAULT_K]],
        "oddsPerPoint": 1 / elo.expected_score(-1) - 1,
    }
    return {
        "ratings": [limits.MIN_RATING, limits.MAX_RATING],
        "ks": [limits.MIN_K, limits.MAX_K],
        "mostGames": limits.MAX_GAMES,
        "points": {score.value: float(score.points or 0) for score in PLAYED},
        "pending": Score.PENDING.value,
        "system": DEFAULT.name,
        "systems": systems,
    }


def _fide(pool: str, today: date) -> dict[str, Any]:
    """Only the rules named here are looked up. The tests hold the script to the whole engine."""
    edition = edition_on(today, pool)
    later = [each.first_day for each in EDITIONS[pool] if each.first_day > today]

    def capped(difference: int) -> int:
        own = edition.floor
        opponent = own - max(-edition.cap - 1, min(difference, edition.cap + 1))
        change = fide.rate(own, [Game(opponent, Score.DRAW)], k=1, pool=pool, on=today)
        return int(100 * change.expected)

    return {
        "from": edition.first_day.isoformat(),
        "until": later[0].isoformat() if later else None,
        "k": _steps(_RATINGS, lambda rating: fide.k_factor(rating, pool=pool, on=today).k),
        "capped": _steps(_DIFFERENCES, capped),
        "uncapped": _steps(_DIFFERENCES, pd),
        "uncappedFrom": edition.uncapped_from,
        "unratedGap": edition.unrated_gap,
        "unratedGapAbove": edition.unrated_gap_above,
        "kGamesLimit": edition.k_games_limit,
        "floor": edition.floor,
        # What the hundredths beyond a whole number add to it, by their sign.
        "rounding": _steps(range(-99, 100), edition.rounded),
    }


def _steps(span: range, rule: Callable[[int], int]) -> list[list[int]]:
    """A rule as the places where its value changes, each with the value from there on."""
    return [[next(run), value] for value, run in groupby(span, rule)]

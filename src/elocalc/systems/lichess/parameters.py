"""Lichess's constants, from its open source code. Those that have changed are dated."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from elocalc.model.message import Message

TAU = 0.75
PERIODS_A_DAY = 0.21436
MIN_RATING, MAX_RATING = 400, 4000
MIN_DEVIATION, MAX_DEVIATION = 45, 500
NEW_VOLATILITY, MAX_VOLATILITY = 0.09, 0.1
MAX_CHANGE = 700
PROVISIONAL_FROM = 110  # deviation

_SPEEDS = ("ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence")
CATEGORIES = {
    "ultrabullet": Message("Ultrabullet"),
    "bullet": Message("Bullet"),
    "blitz": Message("Blitz"),
    "rapid": Message("Rapid"),
    "classical": Message("Classical"),
    "correspondence": Message("Correspondence"),
    "crazyhouse": Message("Crazyhouse"),
    "atomic": Message("Atomic"),
    "antichess": Message("Antichess"),
    "variant": Message("Another variant"),
}
DEFAULT_CATEGORY = "blitz"


class LichessEdition(NamedTuple):
    first_day: date | None
    gain_factors: Mapping[str, float]  # 1 for a category that is not listed
    colour_advantages: Mapping[str, float]  # 0 for a category that is not listed


_FACTORS = {
    "ultrabullet": 1.013,
    "bullet": 1.015,
    "blitz": 1.005,
    "rapid": 1.015,
    "classical": 1.015,
    "atomic": 1.02,
    "antichess": 1.02,
}
_ADVANTAGES = dict.fromkeys(_SPEEDS, 11.782457) | {"crazyhouse": 20.30966}

EDITIONS = (
    LichessEdition(None, _FACTORS, {}),
    LichessEdition(
        date(2025, 11, 17), _FACTORS, _ADVANTAGES
    ),  # the earliest day that it can have begun
    # The day on which these factors were first seen; they may be older.
    LichessEdition(date(2026, 9, 26), _FACTORS | {"bullet": 1.01, "classical": 1.01}, _ADVANTAGES),
)


def edition_on(day: date) -> LichessEdition:
    return next(each for each in reversed(EDITIONS) if (each.first_day or day) <= day)

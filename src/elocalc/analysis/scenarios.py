"""What a game is worth. Every figure comes from the system's own `rate`."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from elocalc.engine.period import Period
from elocalc.model import limits
from elocalc.model.change import RatingChange
from elocalc.model.numbers import Number
from elocalc.model.score import PLAYED

_CURVE_REACH = 500
_CURVE_POINTS = 40


class Scenarios(NamedTuple):
    """The whole period after each result of one game."""

    win: RatingChange
    draw: RatingChange
    loss: RatingChange


class Gain(NamedTuple):
    difference: int  # own minus opponent's rating
    opponent: int
    expected: Decimal | None  # None where such a game is not rated
    scenarios: Scenarios


def scenarios(period: Period, index: int) -> Scenarios:
    game = period.games[index]
    return Scenarios(
        *(period.with_game(index, replace(game, result=result)).rate() for result in PLAYED)
    )


def gains(period: Period, rating: int, differences: range) -> list[Gain]:
    """What the period's one game is worth, with its opponent at each difference from `rating`."""
    rows = []
    for difference in differences:
        opponent = rating - difference
        if limits.MIN_RATING <= opponent <= limits.MAX_RATING:
            worth = scenarios(_against(period, opponent), 0)
            rows.append(Gain(difference, opponent, worth.draw.games[0].expected, worth))
    return rows


def expected_curve(period: Period, index: int) -> list[tuple[Number, Decimal]]:
    """The expected score against each opponent's rating, through the game at `index`."""
    alone = period.only(index)
    change = alone.rate()
    start: Number = change.events[0].rating if change.events else change.rating
    own, opponent = int(start), change.games[0].opponent or 0
    reach = max(_CURVE_REACH, abs(own - int(opponent)) + 100)
    low, high = max(limits.MIN_RATING, own - reach), min(limits.MAX_RATING, own + reach)
    ratings = {*range(low, high + 1, 2 * reach // _CURVE_POINTS), opponent}
    points = [(each, _against(alone, each).rate().games[0].expected) for each in sorted(ratings)]
    return [(rating, expected) for rating, expected in points if expected is not None]


def _against(period: Period, opponent: Number) -> Period:
    return period.with_game(0, replace(period.games[0], opponent=opponent))

"""How likely each total score is, from each game's expected score.

The draw model: with expected score E, a draw has the probability d × 2 × min(E, 1 − E), where d is
the draw rate between equals. A win has E less half of that, so the game still expects E.
"""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message, Numeral
from elocalc.model.numbers import fixed

USUAL_DRAW_RATE = 0.3


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float


def draw_room(expected: float) -> float:
    """The most likely that a draw can be in a game with this expected score."""
    return 2 * min(expected, 1 - expected)


def chances(expected: float, draw_rate: float) -> Chances:
    draw = draw_rate * draw_room(expected)
    return Chances(expected - draw / 2, draw, 1 - expected - draw / 2)


def distribution(expected: Iterable[float], draw_rate: float) -> list[float]:
    """The probability of 0, 1, 2, … half points from independent games: their convolution."""
    totals = [1.0]
    for each in expected:
        win, draw, loss = chances(each, draw_rate)
        padded = [0.0, 0.0, *totals, 0.0, 0.0]
        totals = [
            win * two_fewer + draw * one_fewer + loss * same
            for two_fewer, one_fewer, same in zip(padded, padded[1:], padded[2:], strict=False)
        ]
    return totals


def parse_draw_rate(value: object, field: str = "draw_rate") -> float:
    """`30`, `30%` and `0.3` are the same: without a sign, a figure up to 1 is a fraction."""
    in_percent = isinstance(value, str) and value.rstrip().endswith("%")
    try:
        figure = values.parse_number(
            str(value).rstrip("% ") if in_percent else value, field, 0, 100
        )
    except InputError:
        raise InputError(
            Message("{value} is not a draw rate.", value=quote(value)),
            field,
            advice=Message("Type a percentage from 0 to 100, such as 30%."),
        ) from None
    return float(Decimal(figure) / 100 if in_percent or figure > 1 else figure)


def percent(probability: float) -> str:
    """Never 0% or 100% for something that may or may not happen."""
    if 0 < probability < 0.001:
        return "<0.1%"
    if 0.999 < probability < 1:
        return ">99.9%"
    return Numeral(f"{fixed(100 * probability, 1).removesuffix('.0')}%")

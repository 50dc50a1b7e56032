"""Exact figures: building, rounding and writing them."""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from elocalc.model.message import Numeral

Number = int | Decimal

_AWAY_FROM_ZERO = Context(prec=60, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=4096)
def hundredths(count: int) -> Decimal:
    """280 as Decimal("2.80"), whatever the caller's decimal context."""
    return Decimal(f"{count}e-2")


def exact(value: float) -> Decimal:
    """A float as the Decimal that prints the same, for systems that work in floats."""
    return Decimal(repr(value + 0.0))  # adding zero turns -0.0 into 0.0


def round_half_up(numerator: int, denominator: int = 100) -> int:
    """The nearest integer to a fraction; halves go towards +infinity."""
    return (2 * numerator + denominator) // (2 * denominator)


def round_half_away(numerator: int, denominator: int = 100) -> int:
    """The nearest integer to a fraction; halves go away from zero."""
    nearest = round_half_up(abs(numerator), denominator)
    return nearest if numerator >= 0 else -nearest


def fixed(value: Number | float, places: int | None = None) -> str:
    """A figure for people: `places` decimals, or by default up to two without trailing zeros."""
    if isinstance(value, int) and not places:
        return str(value)
    figure = exact(value) if isinstance(value, float) else Decimal(value)
    rounded = _AWAY_FROM_ZERO.quantize(figure, Decimal(f"1e-{2 if places is None else places}"))
    text = f"{rounded or rounded.copy_abs():f}"
    return Numeral(text.rstrip("0").rstrip(".") if places is None else text)


def signed(value: Number | float, places: int | None = None) -> str:
    """As `fixed`, with a plus on a gain."""
    if type(value) is int and not places:
        return f"{value:+}" if value else "0"
    text = fixed(value, places)
    return Numeral(f"+{text}") if value > 0 and text.strip("0.") else text

"""Months and scores as people write them."""

from datetime import date

from elocalc.model.message import Month, ShortMonth
from elocalc.model.numbers import Number


def month_name(month: str, short: bool = False) -> str:
    """
    >>> month_name("2026-09"), month_name("2026-09", short=True)
    ('September 2026', 'Sep 2026')
    """
    return (ShortMonth if short else Month)(date.fromisoformat(f"{month}-01"))


def half_points(score: Number) -> str:
    """
    >>> from decimal import Decimal
    >>> [half_points(Decimal(each)) for each in ("0", "0.5", "2.5")]
    ['0', '½', '2½']
    """
    return f"{int(score) or ''}½" if score % 1 else str(int(score))

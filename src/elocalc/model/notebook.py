"""Results as a notebook needs them: plain rows, and a repr of one line."""

from collections.abc import Callable, Sized
from datetime import date
from decimal import Decimal
from typing import Any

PlainRow = dict[str, str | int | float | bool | None]


def row_of(item: object, *attributes: str, **more: object) -> PlainRow:
    """The item's attributes and `more`, with decimals as floats and dates as `2026-01-10`."""
    cells = {name: getattr(item, name) for name in attributes} | more
    return {name: _plain(value) for name, value in cells.items()}


def _plain(value: Any) -> str | int | float | bool | None:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str):
        return str.__str__(value)  # not a Message or a Score
    plain: int | float | bool | None = value
    return plain


def short_repr(*attributes: str) -> Callable[..., str]:
    """A `__repr__` that shows these attributes, and only the length of any that is a table."""

    def show(result: object) -> str:
        shown = (f"{name}={_short(getattr(result, name))}" for name in attributes)
        return f"{type(result).__name__}({', '.join(shown)})"

    return show


def _short(value: object) -> str:
    if isinstance(value, Sized) and not isinstance(value, str):
        return f"<{len(value)}>"
    return repr(_plain(value))

"""Values as people type them. Each parser takes the value and the name of its field."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from decimal import Decimal

from elocalc.model import limits
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message
from elocalc.model.numbers import Number

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.\d+)?")
_PLAIN = re.compile(r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\.\d{3}")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})")
_INDEXED = re.compile(r"\s*(\d{3,4})\s*[-–−]\s*(\d{1,3})\s*")
_UNRATED = frozenset({"unrated", "unr", "unr.", "u", "ur", "nr"})
_YES = frozenset({"1", "yes", "y", "true", "on"})
_NO = frozenset({"0", "no", "n", "false", "off"})
_COLOURS = {"w": "white", "white": "white", "b": "black", "black": "black"}
FIRST_YEAR, LAST_YEAR = 1800, 2100


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def is_unrated(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() in _UNRATED


def has_no_fide_rating(value: object) -> bool:
    """FIDE's lists write 0 for a player with no rating."""
    return is_unrated(value) or _as_number(value) == 0


def _as_number(value: object) -> Decimal | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, int | Decimal):
        figure = Decimal(value)
    elif isinstance(value, float):
        figure = Decimal(str(value))
    else:
        text = " ".join(str(value).split()).replace("−", "-").replace("½", ".5")
        grouped = _GROUPED.fullmatch(text)
        text = re.sub(r"[, '’]", "", text) if grouped else text.replace(",", ".")
        return Decimal(text) if _PLAIN.fullmatch(text) else None
    return figure if figure.is_finite() else None


def parse_number(value: object, field: str, low: Number, high: Number) -> Number:
    """A number from `low` to `high`: an int where it is whole, else a Decimal."""
    if type(value) is int and low <= value <= high:
        return value
    if type(value) is Decimal and value.is_finite() and low <= value <= high:
        return int(value) if value == value.to_integral_value() else value
    figure = _as_number(value)
    if figure is not None and low <= figure <= high:
        return int(figure) if figure == int(figure) else figure
    if is_blank(value):
        cause = Message("This is empty.")
    elif figure is None:
        cause = Message("{value} is not a number.", value=quote(value))
    elif figure < low:
        cause = Message("{value} is too low.", value=quote(value))
    else:
        cause = Message("{value} is too high.", value=quote(value))
    raise InputError(
        cause, field, advice=Message("Type a number from {low} to {high}.", low=low, high=high)
    )


def parse_whole(value: object, field: str, low: int, high: int) -> int:
    figure = parse_number(value, field, low, high)
    if not isinstance(figure, int):
        raise InputError(
            Message("{value} is not a whole number.", value=quote(value)),
            field,
            advice=Message("Leave out the decimals."),
        )
    return figure


def number_between(low: Number, high: Number) -> Callable[[object, str], Number]:
    return lambda value, field: parse_number(value, field, low, high)


def whole_between(low: int, high: int) -> Callable[[object, str], int]:
    return lambda value, field: parse_whole(value, field, low, high)


def parse_rating(value: object, field: str = "rating") -> Number:
    if type(value) is int and limits.MIN_RATING <= value <= limits.MAX_RATING:
        return value
    if isinstance(value, str) and _DOTTED_THOUSANDS.fullmatch(text := value.strip()):
        raise InputError(
            Message("{value} could be thousands or decimals.", value=quote(text)),
            field,
            advice=Message("Type {number}.", number=text.replace(".", "")),
        )
    return parse_number(value, field, limits.MIN_RATING, limits.MAX_RATING)


def parse_whole_rating(value: object, field: str = "rating") -> int:
    return parse_whole(parse_rating(value, field), field, limits.MIN_RATING, limits.MAX_RATING)


def parse_deviation(value: object, field: str = "deviation") -> Number:
    return parse_number(value, field, 0, limits.MAX_DEVIATION)


def split_deviation(value: object) -> tuple[object, str | None]:
    """`1500/200` as its rating and its Glicko deviation, both still as typed."""
    if isinstance(value, str) and "/" in value:
        rating, _, deviation = value.partition("/")
        if _as_number(rating) is not None:
            return rating, deviation
    return value, None


def split_index(value: object) -> tuple[object, str | None]:
    """`1887-44` as its rating and its index, both still as typed."""
    found = _INDEXED.fullmatch(value) if isinstance(value, str) else None
    return (found[1], found[2]) if found else (value, None)


def parse_rating_alone(value: object, field: str) -> Number:
    """Without any deviation or index that is typed with it."""
    return parse_rating(split_index(split_deviation(value)[0])[0], field)


parse_k = number_between(limits.MIN_K, limits.MAX_K)
parse_whole_k = whole_between(limits.MIN_K, limits.MAX_K)
parse_count = whole_between(0, 1_000_000)


def parse_year(value: object, field: str) -> int:
    if isinstance(value, str) and re.fullmatch(r"\d\d", value):
        raise InputError(
            Message("{value} is too short.", value=quote(value)),
            field,
            advice=Message("Type all four digits of the year."),
        )
    return parse_whole(value, field, FIRST_YEAR, LAST_YEAR)


def parse_date(value: object, field: str = "date") -> date:
    """A date with its year first, the one order that cannot be misread."""
    if isinstance(value, date):
        day = value.date() if isinstance(value, datetime) else value
    else:
        fix = Message("Type year, month and day, such as 2026-01-10.")
        parts = _YEAR_FIRST.fullmatch(value.strip()) if isinstance(value, str) else None
        if parts is None:
            raise InputError(
                Message("{value} is not a date.", value=quote(value)), field, advice=fix
            )
        try:
            day = date(*map(int, parts.groups()))
        except ValueError:
            raise InputError(
                Message("{value} is not in the calendar.", value=quote(value)), field, advice=fix
            ) from None
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise InputError(
            Message("{day} is too early or too late.", day=day),
            field,
            advice=Message("Type a date from {first} to {last}.", first=FIRST_YEAR, last=LAST_YEAR),
        )
    return day


def parse_flag(value: object, field: str) -> bool:
    """Yes or no. The field's own name means yes, as in `1600:1:partial`."""
    text = str(value).strip().lower()
    if text in _YES or text == field:
        return True
    if text in _NO:
        return False
    raise InputError(
        Message("{value} is neither yes nor no.", value=quote(value)),
        field,
        advice=Message("Type yes or no."),
    )


def parse_text(value: object, field: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(
            Message("{value} is not text.", value=quote(value)),
            field,
            advice=Message("Give it as a string."),
            page_advice=Message("Type it again."),
        )
    text = " ".join(str(value).split())
    if len(text) > 200:
        raise InputError(
            Message("This is too long."), field, advice=Message("Shorten it to 200 characters.")
        )
    # JSON can carry half a surrogate pair, which no output encoding can write.
    return text.encode("utf-8", "replace").decode()


def parse_choice(value: object, field: str, choices: Iterable[str]) -> str:
    """One of `choices`, in any letter case."""
    known = {choice.lower(): choice for choice in choices}
    choice = known.get(str(value).strip().lower())
    if choice is None:
        raise InputError(
            Message("{value} is not known.", value=quote(value)),
            field,
            advice=Message("Choose from {choices}.", choices=", ".join(known.values())),
        )
    return choice


def one_of(choices: Iterable[str]) -> Callable[[object, str], str]:
    known = tuple(choices)
    return lambda value, field: parse_choice(value, field, known)


def parse_colour(value: object, field: str = "colour") -> str:
    if value in ("white", "black"):
        return str(value)
    known = _COLOURS.get(str(value).strip().lower())
    return known or parse_choice(value, field, ("white", "black"))

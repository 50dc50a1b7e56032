"""Dates as files write them, where the order of day, month and year has to be worked out."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import pairwise

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import LANGUAGES, key, meanings
from elocalc.model.languages.english import ENGLISH
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.values import FIRST_YEAR, LAST_YEAR

ORDERS = ("dmy", "ymd", "mdy")
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ISO = re.compile(r"[0-9]{4}[-./][0-9]{2}[-./][0-9]{2}(?:[ T][0-9]{2}:[0-9:]{2,5})?")
_TIME = re.compile(r"(?:^|t|\s+)(\d\d?)[:h](\d\d)(?::(\d\d))?(?:\.\d+)? ?([ap]m)?.*")
_SECOND_DAY = re.compile(r"^(\d\d?)\.? ?[-–] ?\d\d?(?=[./]\d\d?[./]|\.? [^\W\d])")
_SPAN = re.compile(r"(\d[-/.\d]{7,9}) ?(?: -|–| [^\W\d]{1,3}) ?\d[-/.\d]{7,9}")
_LAST_SHORT_YEAR = 69  # as in POSIX: 69 is 1969, and 68 is 2068
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_YEAR = timedelta(366)
_FAR = 300  # days: a slip in the year, less the length of a short event


def readings(text: str, orders: Iterable[str] = ORDERS) -> dict[str, date]:
    """The date that the text gives under each order that fits it. Of `3-5 May`, the first."""
    text = _SECOND_DAY.sub(r"\1", _TIME.sub("", text[:60].strip().lower()))
    parts = re.findall(r"[0-9]+", text)
    words = re.findall(r"[^\W\d]+", fold(text))
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    # In `mar. 3 mars`, the weekday comes first.
    month = next((word for word in reversed(words) if word in _months()), "")
    if len(parts) == 2 and month:
        words.remove(month)
        day, year = reversed(parts) if len(parts[0]) == 4 else parts
        parts = [year, str(_months()[month]), day]
    elif len(parts) != 3:
        return {}
    else:
        month = ""
    if not all(len(word) <= 2 or word in _padding() for word in words):
        return {}
    if month or len(parts[0]) == 4:
        plain = _date(*parts)
        return dict.fromkeys(orders, plain) if plain else {}
    found = {order: _date(*(parts[order.index(unit)] for unit in "ymd")) for order in orders}
    if "." in text and found.get("dmy"):  # those who write dots put the day before the month
        found.pop("mdy", None)
    return {order: day for order, day in found.items() if day}


def is_date(text: str) -> bool:
    """Whether a line of text is a day or a month, and nothing else."""
    return not text.isdigit() and bool(read_date(text))


def time_of_day(text: str) -> str:
    """`19:30:00` from `2026-01-10 7:30 pm` or `19h30`, or nothing."""
    found = _TIME.search(text[:60].lower())
    if found is None:
        return ""
    hour = int(found[1]) % 12 + 12 * (found[4] == "pm") if found[4] else int(found[1])
    return f"{hour:02}:{found[2]}:{found[3] or '00'}"


@lru_cache(maxsize=65_536)
def read_date(text: str) -> Mapping[str, date]:
    """A cell's date under each order that fits it. A month is its first day. Empty if no date."""
    if _ISO.fullmatch(text) and (day := _date(text[:4], text[5:7], text[8:10])):
        return dict.fromkeys(ORDERS, day)
    return readings(_in_full(_TIME.sub("", text.lower())))


def is_blank(text: str) -> bool:
    return not text.strip("?.-/ 0")


def possible_days(
    lines: Mapping[str, int],
    field: str = "date",
    faults: dict[str, InputError] | None = None,
    orders: Sequence[str] = ORDERS,
) -> dict[str, dict[str, date]]:
    """For each order that fits them all, the date of each text, which `lines` maps to its line.

    Given `faults`, a text that is no date goes there and raises nothing.
    """
    found: dict[str, Mapping[str, date]] = {}
    for text, line in lines.items():
        if is_blank(text):
            continue
        options = read_date(text)
        if fitting := [order for order in orders if order in options]:
            found[text], orders = options, fitting
            continue
        cause = Message("{text} is not a date.", text=quote(text))
        if options:
            cause = Message("{text} is in another order than the other dates.", text=quote(text))
        advice = Message("Write year, month and day, such as 2026-01-10.")
        error = InputError(cause, field, line=line, advice=advice)
        if faults is None:
            raise error
        faults[text] = error
    return {order: {text: each[order] for text, each in found.items()} for order in orders}


def likeliest(possible: Mapping[str, Mapping[str, date]], *, day_first: bool = False) -> list[str]:
    """The orders, the likeliest first. `day_first` is the custom of the file's language."""

    def unlikeliness(order: str) -> tuple[bool, bool, bool, timedelta]:
        days = list(possible[order].values())
        span = max(days) - min(days) if days else timedelta()
        return day_first and order != "dmy", not are_in_turn(days), order == "ymd", span

    return sorted(possible, key=unlikeliness)


def are_in_turn(days: list[date]) -> bool:
    return days in (sorted(days), sorted(days, reverse=True))


def order_notes(
    possible: Mapping[str, Mapping[str, date]], taken: str, lines: Mapping[str, int]
) -> list[Note]:
    """The note that another order would give another date, if one would."""
    for text, day in possible[taken].items():
        for other in (days[text] for days in possible.values() if days[text] != day):
            return [assumed_order_note(text, day, other, lines[text])]
    return []


def read_days(lines: Mapping[str, int], field: str = "date") -> tuple[dict[str, date], list[Note]]:
    """The date of each text under the likeliest order, with a note if another fits too."""
    possible = possible_days(lines, field)
    best = likeliest(possible)[0]
    return possible[best], order_notes(possible, best, lines)


def check_played(day: date | None) -> None:
    """Raises `InputError` for the day of a result, if it lies over a year ahead."""
    if day and day.year > _this_year() and day - date.today() > _YEAR:
        raise InputError(
            Message("This game has a result, but its date {day} is over a year away.", day=day),
            "date",
            advice=Message("Correct the year."),
        )


@cache
def _this_year() -> int:
    """Asked once, as a short cut: a day that passes is still compared with today."""
    return date.today().year


def stray_days(games: Sequence[tuple[str, date]]) -> dict[int, InputError]:
    """Of games with their events and days in the file's order, those with a slip in the year.

    Such a day is far from all the others, and yet its game stands between two of its event's.
    """
    far = set(far_days(Counter(day for _, day in games)))
    near = [at for at, (_, day) in enumerate(games) if day not in far] if far else []
    if not are_in_turn([games[at][1] for at in near]):
        return {}
    return {
        at: InputError(
            Message("The date {day} is far from those of the games around it.", day=games[at][1]),
            "date",
            advice=Message("Correct the year, or move the game to its place in the order."),
        )
        for before, after in pairwise(near)
        for at in range(before + 1, after)
        if games[before][0] == games[at][0] == games[after][0]
    }


def far_days(counts: Mapping[date, int]) -> list[date]:
    """Of days and their numbers of games, the few that lie far from all the others."""
    days = sorted(counts)
    if len(days) < 2:
        return []
    gap, cut = max(((b - a).days, at) for at, (a, b) in enumerate(pairwise(days), 1))
    few, many = sorted(
        (days[cut:], days[:cut]), key=lambda part: sum(map(counts.__getitem__, part))
    )
    stray = sum(map(counts.__getitem__, few)) <= max(1, sum(counts.values()) // 5)
    lone = len(few) == 1 and len(many) > 2
    usual = max(((b - a).days for a, b in pairwise(many)), default=0)
    return few if (stray or lone) and gap > max(_FAR, 3 * usual) else []


def month_name(text: str) -> str:
    """`march` for `3`, `Mar` or `März`, and nothing for any other text."""
    figure = int(text) if text.isdecimal() and len(text) < 3 else 0
    number = figure or _months().get(key(text[:20]), 0)
    return ENGLISH.months.split(", ")[number - 1] if 1 <= number <= len(ROMAN) else ""


def _in_full(text: str) -> str:
    """A month stands for its first day, and five digits are a spreadsheet's count of days."""
    if month := re.fullmatch(r"(\d{4})[-/.](\d\d)(?:\.\?\?)?", text):
        return f"{month[1]}-{month[2]}-01"
    if month := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        return f"{month[2]}-{month[1]}-01"
    if span := _SPAN.fullmatch(text):
        return span[1]
    if re.fullmatch(r"[^\W\d]{3,}\.?[- ]\d{4}", text):
        return f"1 {text}"
    if serial := re.fullmatch(r"([2-5]\d{4})(?:[.,]\d+)?", text):
        return str(_SPREADSHEET_DAY_ZERO + timedelta(int(serial[1])))
    return text


@cache
def _months() -> dict[str, int]:
    """Every start of a month's name that no other month shares, and the Roman numerals."""
    found: dict[str, set[int]] = {numeral: {at} for at, numeral in enumerate(ROMAN, 1)}
    for language in LANGUAGES:
        for number, forms in enumerate(language.months.split(","), 1):
            for start in _starts(map(key, forms.split("/"))):
                found.setdefault(start, set()).add(number)
    return {start: min(numbers) for start, numbers in found.items() if len(numbers) == 1}


@cache
def _padding() -> frozenset[str]:
    """The words that a date can do without."""
    return frozenset([*_starts(meanings("weekdays")), *meanings("fillers"), *meanings("weekdays")])


def _starts(words: Iterable[str]) -> list[str]:
    return [word[:size] for word in words for size in range(3, len(word) + 1)]


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2 or not year.isdigit():
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < _LAST_SHORT_YEAR else 1900
    try:
        return date(number, int(month), int(day)) if FIRST_YEAR <= number <= LAST_YEAR else None
    except ValueError:
        return None


def assumed_order_note(text: str, taken: date, other: date, line: int | None) -> Note:
    said = Message(
        "The date {text} on line {line} is read as {taken}, but could be {other}. "
        "If that is wrong, write the file's dates with the year first, such as 2026-01-10.",
        text=quote(text),
        line=line,
        taken=taken,
        other=other,
    )
    return Note("ambiguous_date", said, {"text": text, "line": line, "date": taken, "other": other})

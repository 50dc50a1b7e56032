"""Rating periods, and the calendar arithmetic that goes with them."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from elocalc.model.errors import InputError
from elocalc.model.message import IsoMonth, Message
from elocalc.model.values import parse_date

GAME, DAY, WEEK, MONTH = "game", "day", "week", "month"
EVENT = "event"  # each tournament is a period of its own, as a game is under GAME

LONGEST_WHOLE = 30  # days of an event that is rated as one, the first and the last included
LONGEST_SEASON, SEASON_BREAK = 365, 56  # days of a league, and between two years of it
LONGEST_PAUSE = 4  # days between two rounds of one tournament


@lru_cache(maxsize=1024)  # a large field shares a few days
def month_of(day: date) -> date:
    return day.replace(day=1)


def month_number(day: date) -> int:
    return 12 * day.year + day.month - 1


def month_text(day: date) -> str:
    return IsoMonth(day)


def parse_month(value: object, field: str) -> str:
    """`2025-03`, which may be typed `2025-3` or as any day in that month."""
    year, _, rest = str(value).strip().replace(".", "-").replace("/", "-").partition("-")
    try:
        return str(month_text(date(int(year), int(rest.partition("-")[0]), 1)))
    except (ValueError, OverflowError):
        raise InputError(
            Message("This is not a month."), field, advice=Message("Type one such as 2025-03.")
        ) from None


def parse_list(value: object, field: str) -> date:
    """The first day of the month in which a list is in force."""
    return parse_date(f"{parse_month(value, field)}-01", field)


def check_list(listed: date | None, start: date | None) -> None:
    """Refuse a list that is out before its event begins."""
    if listed and start and listed <= start:
        raise InputError(
            Message(
                "The list of {list} is out before the event's first day, {day}.",
                list=month_text(listed),
                day=start,
            ),
            "list",
            advice=Message("Choose a later list, or leave this empty."),
        )


def month_rated_by(listed: date) -> date:
    """The first day of the month whose events go on that list."""
    return month_of(listed - timedelta(1))


def first_day(day: date, period: str) -> date:
    """Of the period that holds `day`. A week begins on Monday."""
    if period == MONTH:
        return month_of(day)
    return day - timedelta(day.weekday()) if period == WEEK else day


@lru_cache(maxsize=1024)
def next_first_day(day: date, period: str) -> date:
    """Of the period after the one that holds `day`."""
    if period == MONTH:
        return date(day.year + day.month // 12, day.month % 12 + 1, 1)
    return first_day(day, period) + timedelta(7 if period == WEEK else 1)


def periods_between(earlier: date, later: date, period: str) -> int:
    """How many periods begin after `earlier`, up to `later`: none where time plays no part."""
    if period == MONTH:
        return month_number(later) - month_number(earlier)
    if period == WEEK:
        return (first_day(later, WEEK) - first_day(earlier, WEEK)).days // 7
    return (later - earlier).days if period == DAY else 0


def season_starts(days: Iterable[date]) -> dict[date, date]:
    """For each day of an event, the first of its season. Only over a year can there be several."""
    ordered = sorted(set(days))
    starts = dict.fromkeys(ordered, min(ordered, default=date.min))
    if ordered and (ordered[-1] - ordered[0]).days > LONGEST_SEASON:
        for earlier, later in pairwise(ordered):
            starts[later] = later if (later - earlier).days > SEASON_BREAK else starts[earlier]
    return starts


def is_one_event(first: date, last: date) -> bool:
    """Whether a tournament with these first and last days is short enough to be rated as one."""
    return (last - first).days < LONGEST_WHOLE

"""A history's months, each rated from the player's own rating where that is known."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from elocalc.engine.calendar import Calendar
from elocalc.engine.career import Career
from elocalc.engine.player import PlayerMonth, rate_month
from elocalc.model.numbers import Number
from elocalc.model.periods import month_of
from elocalc.model.standing import KHolds, Standing
from elocalc.systems.system import System


class HistoryMonth(NamedTuple):
    rated: PlayerMonth
    source: str  # of the starting rating: "given", "file" or "computed"


def rate_months(
    calendar: Calendar, system: System, rating: Number | None, keywords: Mapping[str, Any]
) -> list[HistoryMonth]:
    """`rating` is that before the first game. Without it, months are skipped until one is known."""
    listed = _listed(calendar)
    since, source = month_of(next(iter(calendar.values()))[0].start), "given"
    if rating is None:
        if not listed:
            return []
        since, source = min(listed), "file"
        rating = listed[since]
    start = Standing.of(
        rating,
        keywords,
        as_of=since if system.lists.whole_events else None,
        k_holds=KHolds.ALWAYS if "k" in keywords else KHolds.ON_ITS_LIST,
    )
    published = [Standing(own, month) for month, own in listed.items() if month > since]
    career = Career(system, start, {}, published=published)
    months = []
    for month, parts in calendar.items():
        if month >= since:
            source = "file" if any(since < each <= month for each in listed) else source
            months.append(HistoryMonth(rate_month(career, month, parts), source))
            since, source = month, "computed"
    return months


def _listed(calendar: Calendar) -> dict[date, Number]:
    """The first of the player's own ratings in each month. An event shows that at its start."""
    parts = sorted((part for parts in calendar.values() for part in parts), key=lambda p: p.start)
    listed: dict[date, Number] = {}
    for part in parts:
        if (rating := part.rating) is not None:
            listed.setdefault(month_of(part.start), rating)
    return listed

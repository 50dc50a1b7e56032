"""Which list each event of a period goes on, and the period rated list by list if they differ."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from elocalc.engine.period import Period
from elocalc.model.errors import InputError
from elocalc.model.game import Event
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.model.periods import (
    LONGEST_WHOLE,
    MONTH,
    check_list,
    month_of,
    month_rated_by,
    next_first_day,
)

if TYPE_CHECKING:
    from elocalc.engine.several_lists import SeveralLists


def by_list(period: Period) -> "SeveralLists | None":
    """The period as several lists, or None if its events can all go on one."""
    system, day = period.system, period.keywords.get(DATE.keyword)
    if not system.has_lists or (len(period.events) == 1 and period.events[0].list is None):
        return None
    events = [replace(each, on=each.on or day) for each in period.events]
    for index, event in enumerate(events):
        try:
            check_list(event.list, event.on)
        except InputError as error:
            raise error.within(f"events[{index}]") from None
    lists = lists_of(events, by_dates=system.lists.whole_events)
    takes_ratings = any(each.name == "rating" for each in system.event_inputs)
    stated = any(each.rating is not None for each in events)
    if len(set(lists.values())) < 2 and not _states_later_rating(events):
        if takes_ratings or not stated:
            return None
        if not lists:
            raise InputError(
                Message("Under {system}, a rating holds for a whole list.", system=system.label),
                "events",
                advice=Message("Give each event's list too, or leave its rating out."),
            )
    from elocalc.engine.several_lists import SeveralLists

    last = max(lists.values())
    for index, event in enumerate(events):
        listed = lists.get(index, last)
        events[index] = replace(event, on=event.on or month_rated_by(listed), list=listed)
    return SeveralLists(system, period.rating, tuple(events), period.keywords)


def lists_of(events: Sequence[Event], *, by_dates: bool = True) -> dict[int, date]:
    """The list of each event that has games and names a list or a first day, by its place.

    A first day alone does not tell when an event ends, so it shares a list with any that it could.
    An event that states its own rating there is a late report: it goes on the next list in use.
    """
    played = {place: each for place, each in enumerate(events) if each.games}
    lists = {place: each.list for place, each in played.items() if each.list}
    if not (by_dates or lists):
        return {}
    days = {place: each.on for place, each in played.items() if each.on and not each.list}
    in_order = sorted(days, key=days.__getitem__)
    usual = [place for place in in_order if played[place].rating is None]
    named = sorted(lists.values())
    for place in usual:
        earliest, latest = _possible_lists(days[place])
        if shared := [each for each in named if earliest <= each <= latest]:
            lists[place] = shared[0]
    while waiting := [place for place in usual if place not in lists]:
        _, latest = _possible_lists(days[waiting[0]])
        earliest_of = {place: _possible_lists(days[place])[0] for place in waiting}
        together = [place for place in waiting if earliest_of[place] <= latest]
        lists |= dict.fromkeys(together, earliest_of[together[-1]])

    for place in reversed(in_order):  # the latest first, so that earlier ones find its list
        if place not in lists:
            _place_late_report(place, days, lists)
    return lists


def _place_late_report(place: int, days: dict[int, date], lists: dict[int, date]) -> None:
    """Give it the next list in use. With none, the events of the last may be able to wait."""
    earliest, _ = _possible_lists(days[place])
    if later := [each for each in lists.values() if each >= earliest]:
        lists[place] = min(later)
        return
    last = max(lists.values(), default=None)
    on_last = [each for each, listed in lists.items() if listed == last]
    if all(each in days and _possible_lists(days[each])[1] >= earliest for each in on_last):
        lists |= dict.fromkeys(on_last, earliest)
    lists[place] = earliest


def _possible_lists(start: date) -> tuple[date, date]:
    """The first and the last list that an event with this first day can go on."""
    latest_end = start + timedelta(LONGEST_WHOLE - 1)
    return next_first_day(start, MONTH), next_first_day(latest_end, MONTH)


def _states_later_rating(events: Sequence[Event]) -> bool:
    """Whether an event that names its list began under a later list than the period's rating."""
    days = [each.on for each in events if each.games and each.rating is None]
    if not days or not all(days):
        return False
    first = month_of(min(filter(None, days)))
    stating = (each for each in events if each.games and each.list and each.rating is not None)
    return any(each.on and month_of(each.on) > first for each in stating)

"""What the dates of two games say: a stated day is not always the day of play."""

from datetime import date
from enum import Enum, auto

from elocalc.model.sameness.seen import SeenEvent, Sitting, differ

TYPED_LATE = 14  # days; a typed game may bear the day on which it was typed
LONG_EVENT = 200  # days; a club's championship may run so long under one date

Span = tuple[date, date]


class Days(Enum):
    EQUAL = auto()  # both state the same day
    MEET = auto()  # one falls within the days of the other's event
    COULD_MEET = auto()  # one was typed later, or its event has one date for all of its rounds
    UNKNOWN = auto()
    NEAR = auto()  # two stated days, of which one may have been typed late
    APART = auto()

    @property
    def differ(self) -> bool:
        return self in (Days.NEAR, Days.APART)


def gap(one: Span | None, other: Span | None) -> int:
    """The days between two spans: 0 if they meet, or if either is not known."""
    if not (one and other):
        return 0
    return max(0, (one[0] - other[1]).days, (other[0] - one[1]).days)


def span_of(event: SeenEvent, sitting: Sitting) -> Span | None:
    day = sitting[0]
    return (day, day) if day else event.span


def relate(held: SeenEvent, old: Sitting, incoming: SeenEvent, new: Sitting) -> Days:
    ours, theirs = span_of(held, old), span_of(incoming, new)
    if not (ours and theirs):
        return Days.UNKNOWN
    if not (days := gap(ours, theirs)):
        return Days.EQUAL if old[0] and new[0] else Days.MEET
    later = held if ours > theirs else incoming
    if not later.source and days <= TYPED_LATE:
        return Days.COULD_MEET
    is_loose = _is_loose(held, old, incoming) or _is_loose(incoming, new, held)
    if is_loose and days <= LONG_EVENT and gap(held.span, incoming.span) <= TYPED_LATE:
        return Days.COULD_MEET
    earlier = incoming if later is held else held
    if not later.source and earlier.has_one_date and days <= TYPED_LATE * len(earlier.rounds):
        return Days.COULD_MEET  # a later round was typed on its own day
    if days <= LONG_EVENT and old[1] == new[1] and _goes_on(earlier, later):
        return Days.COULD_MEET
    return Days.NEAR if days <= TYPED_LATE else Days.APART


def _is_loose(event: SeenEvent, sitting: Sitting, other: SeenEvent) -> bool:
    """Whether a game has only one date of its event, while the other's games have their own."""
    has_no_day = not (sitting[0] or differ(event.start, event.end))
    return bool(has_no_day and other.days) or (event.has_one_date and len(other.days) > 1)


def _goes_on(earlier: SeenEvent, later: SeenEvent) -> bool:
    """Whether `later` may be the last rounds of an event that has one date for all of them."""
    return earlier.has_one_date and min(later.rounds, default=1) > 1


def is_within(day: date | None, event: SeenEvent) -> bool:
    """Whether a game falls in an event's days, as far as either is known."""
    return not (day and gap((day, day), event.span))

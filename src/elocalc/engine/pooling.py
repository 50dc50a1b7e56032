"""Which of an unrated player's events are pooled, and what they give (7.1.4, 8.2)."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from elocalc.engine.first_rating_rules import InitialRules, rules_on
from elocalc.engine.results import Results
from elocalc.model.message import Message
from elocalc.systems.fide.editions import edition_on

# Why an event is left out. Each key is also the code of its note.
EVENT_REASONS = {
    "zero_first_event": Message("too low a score in a first event"),
    "event_too_old": Message("too long before the last event"),
    "event_too_short": Message("too few rated opponents"),
}


class PooledEvent(NamedTuple):
    """One event's games against rated opponents, of which there is at least one."""

    day: date  # its first
    results: Results


def first_rating(events: Sequence[PooledEvent], pool: str) -> int | None:
    """What FIDE publishes after the last of `events`, which are in order; None for not yet."""
    day = events[-1].day
    floor, rules = edition_on(day, pool).floor, rules_on(day)
    results = pooled(events, reasons_left_out(events, rules))
    if results.games < rules.games:
        return None
    rating = rules.rating(results)
    return rating if rating >= floor else None


def worth_keeping(events: Sequence[PooledEvent]) -> list[PooledEvent]:
    """Those of `events` that can bear on a later first rating.

    The first with a score stays however old it is, as the zeros after it count.
    """
    scored = next((at for at, each in enumerate(events) if each.results.half_points), len(events))
    recent = [each for each in events[scored + 1 :] if not _too_old(each, events[-1])]
    return [*events[scored : scored + 1], *recent]


def reasons_left_out(events: Sequence[PooledEvent], rules: InitialRules) -> list[str]:
    """For each event, a key of EVENT_REASONS, or nothing if it counts."""
    reasons, scored = [], False
    for event in events:
        if event.results.games < rules.event_games:
            reasons.append("event_too_short")
        elif not (scored := scored or event.results.half_points >= rules.first_half_points):
            reasons.append("zero_first_event")
        else:
            reasons.append("event_too_old" if _too_old(event, events[-1]) else "")
    return reasons


def pooled(events: Iterable[PooledEvent], reasons: Iterable[str]) -> Results:
    """The sum of the events that count, each at its rounded average opponent."""
    total = Results()
    for (_, results), reason in zip(events, reasons, strict=True):
        if not reason:
            total = total.plus(results._replace(ratings=results.games * results.ra))
    return total


def _too_old(event: PooledEvent, last: PooledEvent) -> bool:
    months = 12 * (last.day.year - event.day.year) + last.day.month - event.day.month
    return months >= rules_on(last.day).months

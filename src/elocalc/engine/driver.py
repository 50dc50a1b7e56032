"""The one driver: a player's record taken through one system's lists, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any

from elocalc.engine.calendar import Calendar, EventPart, by_month, guessed_day_notes, parts_in_order
from elocalc.engine.career import Career
from elocalc.engine.placing import Further, placed
from elocalc.engine.player import PlayerMonth, rate_month
from elocalc.model.change import Note, published_rating
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed
from elocalc.model.periods import MONTH, month_of, month_text, next_first_day
from elocalc.model.record import PlayedEvent, Record
from elocalc.model.standing import KHolds, Standing
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.lists import Settings
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

STANDARD = SYSTEM_NAMES["standard"]  # the system of titles


@dataclass(frozen=True, slots=True)
class ListFigure:
    """One list that has the player's games or their published rating."""

    day: date
    computed: Number | None  # None where the player is unrated
    given: Standing | None  # as published
    month: PlayerMonth | None  # the games that go on it

    @property
    def published(self) -> Number | None:
        return self.given.rating if self.given else None

    @property
    def agrees(self) -> bool | None:
        """To the decimals that were published. None until a figure is."""
        computed, published = self.computed, self.published
        if self.given is None:
            return None
        if computed is None or published is None:
            return computed == published
        places = max(0, -int(Decimal(published).as_tuple().exponent))
        return Decimal(fixed(computed, places)) == published


@dataclass(frozen=True, slots=True)
class RatedRecord:
    career: Career
    start: Standing
    figures: Sequence[ListFigure]  # after the first list
    notes: Sequence[Note]
    doubtful: EventPart | None  # which the latest published rating may already include

    @property
    def months(self) -> list[PlayerMonth]:
        return [each.month for each in self.figures if each.month]

    def shown_on(self, day: date) -> Number | None:
        """The rating on the list in force on `day`, as its federation shows it."""
        if self.career.system.lists.whole_events:
            return self.career.on(day).rating
        latest = next((each for each in reversed(self.figures) if each.day <= day), None)
        known = self.start
        if latest:
            known = latest.given or Standing(latest.computed, latest.day)
        lists = self.career.system.lists
        return (lists.rest(known, day, 1) if lists.by_last_day else known).rating


def record_of(
    events: Sequence[PlayedEvent],
    system: System,
    facts: Mapping[str, Any],
    given: Mapping[date, Number | None],
) -> Record:
    """The record of events whose own ratings are published ones, as a file's are.

    `given` has more ratings, by the month of their list, and they win. `facts` are keywords of
    the system that describe the player at the start. Until a rating is known, they have none.
    """
    by_last_day = system.lists.by_last_day
    if by_last_day and given:  # a month does not tell on which day a rating held
        events, given = _starting_from(events, given[min(given)]), {}
    parts = parts_in_order(events, by_last_day=by_last_day)
    lists: dict[date, Standing] = {}
    # Where each event moves the rating on, only a month's first can tell that month's.
    firsts = [next(some) for _, some in groupby(parts, key=lambda each: month_of(each.start))]
    for part in firsts if by_last_day else parts:
        month = month_of(part.start)
        if month not in lists and part.rating is not None:
            holds = KHolds.UNTIL_PLAYED if part.k else KHolds.ON_ITS_LIST
            lists[month] = Standing(part.rating, month, k=part.k, k_holds=holds)
    for month, rating in given.items():
        lists[month] = replace(lists.get(month, Standing(as_of=month)), rating=rating)
    if parts:
        opening = min(month_of(part.start) for part in parts)
        first = lists.get(opening, Standing())
        known = {**facts, **first.facts}
        lists[opening] = Standing.of(first.rating, known, as_of=opening, k_holds=first.k_holds)
    published = [lists[month] for month in sorted(lists)]
    return Record(published={system.name: published}, events={system.name: events})


def _starting_from(events: Sequence[PlayedEvent], rating: Number | None) -> list[PlayedEvent]:
    """With this as the own rating of the event that begins first."""
    dated = (each for each in events if each.days and each.event.games)
    first = min(dated, key=lambda each: each.days[0], default=None)
    return [
        replace(each, event=replace(each.event, rating=rating)) if each is first else each
        for each in events
    ]


def rate_record(record: Record, system: System, settings: Settings | None = None) -> RatedRecord:
    """Each published rating rules from its list on. A K among `settings` holds throughout."""
    events = record.events.get(system.name, ())
    by_last_day = system.lists.by_last_day
    calendar = by_month(events, by_last_day=by_last_day)
    notes = [] if by_last_day else guessed_day_notes(events)
    published = {each.as_of: each for each in record.published.get(system.name, ()) if each.as_of}
    further: dict[date, list[Further]] = {}
    doubtful = None
    if by_last_day:
        calendar, published, further, doubtful = placed(record, system, calendar)
    start = _start(record, system, calendar, published.get(min(published, default=date.min)), notes)
    since = month_of(start.as_of or date.min)
    if early := sum(len(part.games) for m in calendar if m < since for part in calendar[m]):
        text = Message(
            "{count} game is already in the first published rating, that of {list}. "
            "To check it, add the rating of an earlier list.",
            "{count} games are already in the first published rating, that of {list}. "
            "To check them, add the rating of an earlier list.",
            count=early,
            list=month_text(since),
        )
        notes.append(Note("before_first_list", text, {"games": early, "list": since}))
    rated = {next_first_day(month, MONTH): month for month in calendar if month >= since}
    notes += _early_start_notes([calendar[month] for month in rated.values()], since, system)

    # Days count in such a system, and a month does not tell on which one a deviation was read.
    fresh = system.game_by_game and since in calendar
    career = Career(system, replace(start, as_of=None) if fresh else start, settings or {})
    figures = _further_figures(career, since, further.get(since, ()))
    shown, standard = start.rating, _standard_ratings(record, system)
    for day in sorted(rated.keys() | {each for each in published if each > since}):
        if day in rated and career.standing.rating is None:
            notes += _seed(career, rated[day], calendar[rated[day]][0], standard)
        month = rate_month(career, rated[day], calendar[rated[day]]) if day in rated else None
        stated = month.stated_rating if month else None
        if stated is not None:
            career.amend(rating=stated)
        given = published.get(day)
        listed = career.on((given and given.as_of) or day).rating
        if stated is not None:
            shown = stated
        elif isinstance(listed, int | None):
            shown = listed
        elif month and month.changes:
            shown = published_rating(month.changes[-1])
        figures.append(ListFigure(day, shown, given, month))
        if given:
            career.publish(given)
            shown = given.rating
        figures += _further_figures(career, day, further.get(day, ()))
    return RatedRecord(career, start, figures, notes, doubtful)


def _further_figures(career: Career, day: date, further: Sequence[Further]) -> list[ListFigure]:
    """Move `career` on through the ratings that follow the first of the month of `day`."""
    figures = []
    for parts, given in further:
        month = rate_month(career, parts[-1].month, parts) if parts else None
        figures.append(ListFigure(day, career.on(given.as_of or day).rating, given, month))
        career.publish(given)
    return figures


def _start(
    record: Record, system: System, calendar: Calendar, first: Standing | None, notes: list[Note]
) -> Standing:
    """The first published standing, unless earlier events can be rated too."""
    opening = min(
        (p for parts in calendar.values() for p in parts), key=lambda p: p.start, default=None
    )
    month = opening and min(opening.month, month_of(opening.start))
    unrated = Standing(born=record.born, as_of=month)
    if first and (opening is None or min(calendar) >= month_of(first.as_of or date.min)):
        return replace(first, born=first.born or record.born)
    if opening and opening.rating is not None:
        notes.append(_rating_from_event(opening))
        start = replace(unrated, rating=opening.rating)
        return replace(start, k=opening.k, k_holds=KHolds.UNTIL_PLAYED) if opening.k else start
    if first:
        # An unrated player's earlier games are on no list, and still count towards a first rating.
        pooled = system.lists.saves_up and (
            first.rating is None or _earns(first, Career(system, unrated, {}), calendar)
        )
        return unrated if pooled else replace(first, born=first.born or record.born)
    new = system.lists.newcomer
    text = Message("No published rating is given, so the player starts as unrated.")
    if new:
        start_at = fixed(new.rating or 0)
        text = Message(
            "No published rating is given, so the player starts at {rating}.", rating=start_at
        )
    notes.append(Note("no_published_rating", text, {"rating": new and new.rating}))
    return replace(new, born=record.born, as_of=unrated.as_of) if new else unrated


def _standard_ratings(record: Record, system: System) -> Career | None:
    """The ratings that stand in for the system's own, while a player has had none of those."""
    if system.lists.seeded_from not in record.systems:
        return None
    return rate_record(record, SYSTEMS[system.lists.seeded_from]).career


def _seed(career: Career, month: date, first: EventPart, standard: Career | None) -> list[Note]:
    """Rate an unrated player from an event's own rating, or from their standard one (7.2.1)."""
    if first.rating is not None:
        career.publish(Standing(first.rating, month))
        return [_rating_from_event(first)]
    never_rated = career.standing.peak is None
    rating = standard.on(first.start).rating if standard and never_rated else None
    if rating is None:
        return []
    career.publish(Standing(rating, month, games_played=0))
    text = Message(
        "With no rating of this kind, the player starts from their standard one, {rating}.",
        rating=rating,
    )
    return [Note("standard_seed", text, {"pool": career.system.speed, "rating": rating})]


def _rating_from_event(event: EventPart) -> Note:
    text = Message(
        "The rating of {rating} in the event of {day} is taken as the published one.",
        rating=fixed(event.rating or 0),
        day=event.start,
    )
    return Note("rating_from_event", text, {"rating": event.rating})


def _earns(first: Standing, career: Career, calendar: Calendar) -> bool:
    """Whether the games before it give just this figure as a first rating, on just this list."""
    assert first.as_of
    for month, parts in calendar.items():
        if month < month_of(first.as_of) and rate_month(career, month, parts).changes:
            return False
    return career.on(first.as_of).rating == first.rating


def _early_start_notes(
    months: Sequence[Sequence[EventPart]], since: date, system: System
) -> list[Note]:
    early = [p for parts in months for p in parts if p.start < since and p.rating is None]
    if not (early and system.lists.whole_events):
        return []
    text = Message(
        "The event of {day} began before the list of {list}, whose rating is taken for it. "
        "If yours was another then, give the event its own.",
        day=early[0].start,
        list=month_text(since),
    )
    return [Note("event_rating_assumed", text, {"event": early[0].name, "list": since})]

"""A period whose events go on several lists: the driver rates it, and the lists are added up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial

from elocalc.engine.career import event_inputs
from elocalc.engine.driver import RatedRecord, rate_record, record_of
from elocalc.engine.first_ratings import floor_notes
from elocalc.engine.notes import system_notes
from elocalc.engine.period import Period
from elocalc.engine.player import PlayerMonth
from elocalc.model import values
from elocalc.model.change import GameChange, ListChange, Note, RatingChange, Step
from elocalc.model.errors import InputError
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.model.periods import MONTH, month_of, month_text, next_first_day
from elocalc.model.record import PlayedEvent


class SeveralLists(Period):
    """Each event has a first day and a list. `rating` is that of the first that states none."""

    __slots__ = ()

    def rate(self) -> RatingChange:
        """The last list's new rating, and the change since the first."""
        rated = self._rated()
        months = [each for each in rated.months if each.changes]
        changes = [change for month in months for change in month.changes]
        first, last = changes[0], changes[-1]
        rows = dict(pair for month in rated.months for pair in _rows(month))
        parts = {
            place: part
            for month in months
            for place, part in zip(
                dict.fromkeys(each.place[0] for each in month.played),
                (part for change in month.changes for part in change.events),
                strict=False,  # not every system tells events apart
            )
        }
        return replace(
            last,
            rating=first.rating,
            rated_games=sum(each.rated_games for each in changes),
            score=Decimal(sum(each.score for each in changes)),
            expected=Decimal(sum(each.expected for each in changes)),
            raw_change=Decimal(sum(each.raw_change for each in changes)),
            change=last.new_rating - first.rating,
            games=tuple(rows[place] for place in sorted(rows)),
            events=tuple(parts[place] for place in sorted(parts)),
            working=partial(_working, months),
            notes=tuple(dict.fromkeys(self._notes(rated, months))),
            lists=tuple(ListChange(_list(month), c) for month in months for c in month.changes),
        )

    def last(self) -> tuple[Period, list[int]]:
        month = [each for each in self._rated().months if each.changes][-1]
        own = month.periods[-1]
        played = month.played[-len(own.games) :]
        return own.period, [self._index(*each.place) for each in played]

    def only(self, index: int) -> Period:
        for month in self._rated().months:
            periods = [(own, place) for own in month.periods for place in range(len(own.games))]
            for game, (own, place) in zip(month.played, periods, strict=True):
                if self._index(*game.place) == index:
                    return own.period.only(place)
        raise IndexError(index)

    def _index(self, event: int, game: int) -> int:
        return sum(len(each.games) for each in self.events[:event]) + game

    def _rated(self) -> RatedRecord:
        system, events = self.system, self.events
        facts = {
            name: each.parse(self.keywords[name], each.name)
            for each in system.inputs
            if (name := each.keyword or each.name) in self.keywords and name != DATE.keyword
        }
        if "k" in facts and "k" in event_inputs(system):  # for each event that has none of its own
            events = tuple(replace(each, k=each.k or facts["k"]) for each in events)
        rating = None if values.is_unrated(self.rating) else values.parse_rating(self.rating)
        days = [each.on for each in events if each.on and each.games and each.rating is None]
        given = {month_of(min(days)): rating} if days else {}
        record = record_of([PlayedEvent(each) for each in events], system, facts, given)
        rated = rate_record(record, system)
        if not any(month.changes for month in rated.months):
            raise InputError(
                Message("An unrated player has no rating to change."),
                "rating",
                advice=Message("Work out a first rating instead."),
            )
        return rated

    def _notes(self, rated: RatedRecord, months: Sequence[PlayerMonth]) -> Iterator[Note]:
        last = months[-1].changes[-1]
        if months[1:]:
            text = Message(
                "These games go on {count} lists, and are rated list by list. "
                "The list of {list} gives {rating}.",
                count=len(months),
                list=month_text(_list(months[-1])),
                rating=fixed(last.new_rating, None if isinstance(last.new_rating, int) else 1),
            )
            yield Note("month_by_month", text, {"new_rating": last.new_rating})
        stated = [each.rating for each in self.events if each.games]
        if None not in stated and not values.is_unrated(self.rating):
            given = values.parse_rating(self.rating)
            if given not in stated:
                text = Message(
                    "Every event has its own rating, so {rating} is not used.", rating=given
                )
                yield Note("rating_unused", text)
        yield from system_notes(months)
        yield from (note for note in last.notes if note.code == "k_boundary")
        yield from floor_notes(row for month in rated.months for _, row in month.rows)
        if count := sum(len(each.played) for each in rated.months if not each.changes):
            text = Message(
                "{count} game was played with no rating, so it changes none.",
                "{count} games were played with no rating, so they change none.",
                count=count,
            )
            yield Note("while_unrated", text, {"games": count})


def _list(month: PlayerMonth) -> date:
    return next_first_day(month.first_day, MONTH)


def _rows(month: PlayerMonth) -> Iterator[tuple[tuple[int, int], GameChange]]:
    for game, row in month.rows:
        unrated = row.rated and not month.changes
        yield game.place, replace(row, reason="while_unrated") if unrated else row


def _working(months: Sequence[PlayerMonth]) -> Iterator[Step]:
    for month in months:
        rating = month.changes[0].rating
        text = Message(
            "The list of {list}, from a rating of {rating}",
            list=month_text(_list(month)),
            rating=fixed(rating, None if isinstance(rating, int) else 2),
        )
        yield Step(text, data={"list": _list(month), "rating": rating})
        for change in month.changes:
            yield from change.working

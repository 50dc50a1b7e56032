"""One player rated month after month against opponents whose ratings are stated."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

from elocalc.engine.calendar import EventPart, PlayedGame
from elocalc.engine.career import Career, PlayerPeriod, event_inputs
from elocalc.model import limits
from elocalc.model.change import GameChange, RatingChange
from elocalc.model.errors import InputError
from elocalc.model.game import Event
from elocalc.model.message import Message, Month
from elocalc.model.numbers import Number
from elocalc.model.periods import MONTH, next_first_day


@dataclass(frozen=True, slots=True)
class PlayerMonth:
    first_day: date
    periods: Sequence[PlayerPeriod]  # one, unless the system cannot rate the month in one go
    played: Sequence[PlayedGame]  # in the order of the periods' rows
    overfull: bool  # it has more games than one period holds

    @property
    def changes(self) -> list[RatingChange]:
        """None for a player who is unrated in this month."""
        return [each.change for each in self.periods if each.change]

    @property
    def rows(self) -> list[tuple[PlayedGame, GameChange]]:
        """In the order of play, also where events overlap."""
        rows = (row for each in self.periods for row in each.games)
        return sorted(zip(self.played, rows, strict=True), key=lambda pair: pair[0].day)

    @property
    def stated_rating(self) -> Number | None:
        """The rating after its last game that counts, where a site's export tells it."""
        if not any(each.own.after for each in self.played):
            return None
        return next((game.own.after for game, row in reversed(self.rows) if row.rated), None)


class _Game(NamedTuple):
    played: PlayedGame
    part: EventPart


def rate_month(career: Career, month: date, parts: Sequence[EventPart]) -> PlayerMonth:
    """Move `career` on by one month of a calendar. Months are given in order."""
    system, by_last_day = career.system, career.system.lists.by_last_day
    games = [_Game(played, part) for part in parts for played in part.games]
    if system.game_by_game:
        games = [*_going_on(sorted(games, key=lambda each: each.played.day))]
    runs, most = list(_runs(career, games)), limits.MAX_GAMES
    periods: list[PlayerPeriod] = []
    for run in runs:
        for start in range(0, len(run), most):
            some = run[start : start + most]
            days = [each.played.day for each in some]
            if system.game_by_game:
                begin, end = max(month, days[0]), max(month, days[-1])
            elif by_last_day:
                begin = end = max(month, some[0].part.end)
                days = [some[0].part.end]
            else:
                begin, end = month, next_first_day(month, MONTH) if some[-1] is games[-1] else month
            career.on(begin)
            own = some[0].played.rating
            if (periods or by_last_day) and not start and own is not None:
                career.amend(rating=own)
            period = career.period(list(_events(career, some)), max(days))
            try:
                rated = career.standing.rating is not None or system.lists.rates_unrated
                change = period.rate() if rated else None
            except InputError as error:
                field = error.field if error.field in {*period.keywords, "rating"} else ""
                cause = Message("In {month}: {cause}", month=Month(month), cause=error.cause)
                raise InputError(
                    cause, field, advice=error.advice, page_advice=error.page_advice
                ) from None
            periods.append(career.close(period, change, max(days), end))
    overfull = not system.game_by_game and any(len(run) > most for run in runs)
    return PlayerMonth(month, periods, [each.played for each in games], overfull)


def _going_on(games: Sequence[_Game]) -> Iterator[_Game]:
    """A game that was typed after a site's own starts from the rating that the site gave."""
    after = None
    for played, part in games:
        own = played.own._replace(rating=after) if played.rating is None else played.own
        yield _Game(played._replace(own=own), part)
        after = own.after


def _runs(career: Career, games: list[_Game]) -> Iterator[list[_Game]]:
    """A new run begins wherever the source's rating must take over from the computed one."""
    if career.system.lists.by_last_day:
        yield from (list(some) for _, some in groupby(games, key=lambda each: id(each.part)))
        return
    by_game, own = career.system.game_by_game, event_inputs(career.system)
    # Such a system moves on within a month, and has no place for the ratings on the way.
    restarts = by_game or (bool(own) and "rating" not in own)
    start = 0
    for index in range(1, len(games) if restarts else 0):
        this, before = games[index], games[index - 1]
        moved = not this.part.whole and this.played.rating != before.played.rating
        if (moved or by_game or this.part is not before.part) and this.played.rating is not None:
            yield games[start:index]
            start = index
    yield games[start:]


def _events(career: Career, games: Sequence[_Game]) -> Iterator[Event]:
    system = career.system
    for _, group in groupby(games, key=lambda each: id(each.part)):
        theirs = list(group)
        part, played = theirs[0].part, [each.played for each in theirs]
        rating = part.rating
        # Where events are rated whole, the rating at the start holds. Elsewhere it may move.
        moving = "rating" in event_inputs(system) and not system.lists.whole_events
        for own, some in groupby(played, key=lambda each: each.rating if moving else None):
            rating = rating if own is None else own
            event = Event(
                [each.game for each in some],
                on=part.start,
                rating=rating,
                k=part.k,
                name=part.name,
                list=next_first_day(part.month, MONTH),
            )
            yield career.event(event, part.start)

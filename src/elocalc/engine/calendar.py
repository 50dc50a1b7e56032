"""Which month each of one player's games is rated in, and which games are rated together."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.game import Game
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.periods import is_one_event, month_of, month_rated_by, season_starts
from elocalc.model.record import OwnRating, PlayedEvent


class PlayedGame(NamedTuple):
    game: Game
    day: date
    own: OwnRating
    place: tuple[int, int]  # its event's among all, and its own in that event

    @property
    def rating(self) -> Number | None:
        """The player's own, where the source has it."""
        return self.own.rating


class EventPart(NamedTuple):
    """An event, or one month of a long one: what is rated together."""

    name: str
    start: date
    end: date
    month: date  # in which it is rated, for the next month's list
    games: Sequence[PlayedGame]
    whole: bool

    @property
    def rating(self) -> Number | None:
        return _first(each.own.rating for each in self.games)

    @property
    def k(self) -> Number | None:
        return _first(each.own.k for each in self.games)

    def stating(self, rating: Number | None) -> "EventPart":
        """With this as the player's own rating throughout."""
        return self._replace(games=[game._replace(own=OwnRating(rating)) for game in self.games])


Calendar = dict[date, list[EventPart]]  # by the first day of the month, in order


def by_month(events: Sequence[PlayedEvent], *, by_last_day: bool = False) -> Calendar:
    """The months with games. An event that nothing dates is in none."""
    return as_calendar(parts_in_order(events, by_last_day=by_last_day))


def as_calendar(parts: Iterable[EventPart]) -> Calendar:
    months: Calendar = defaultdict(list)
    for part in parts:
        months[part.month].append(part)
    return dict(sorted(months.items()))


def parts_in_order(events: Sequence[PlayedEvent], *, by_last_day: bool) -> list[EventPart]:
    """With `by_last_day`, no league is split, and each event counts as played on its last day."""
    split = _seasons_of if by_last_day else parts_of
    parts = [part for number, each in enumerate(events) for part in split(each, number)]
    if not by_last_day:
        return sorted(parts, key=lambda each: each.start)
    parts.sort(key=lambda each: (each.end, each.start))
    return [
        part._replace(start=part.end).stating(rating)
        for part, rating in zip(parts, _ratings_at_the_end(parts), strict=True)
    ]


def _ratings_at_the_end(parts: Sequence[EventPart]) -> list[Number | None]:
    """A stated rating holds until an event ends, even if another event states it."""
    ends = [each.end for each in parts]
    ratings: list[Number | None] = [None] * len(parts)
    for place, part in enumerate(parts):
        stated = [each for each in part.games if each.rating is not None]
        if not stated:
            continue
        since = next(each.day for each in stated if each.rating == stated[-1].rating)
        following = place if since == part.end else bisect_left(ends, since)
        if ratings[following] is None:
            ratings[following] = stated[-1].rating
    return ratings


def _seasons_of(played: PlayedEvent, number: int) -> list[EventPart]:
    """The whole event, or each year of it. A mere list of games goes month by month."""
    parts = parts_of(played, number)
    if not (played.whole and parts):
        return parts
    games = [game for part in parts for game in part.games]
    starts = season_starts(each.day for each in games)
    seasons = [list(some) for _, some in groupby(games, key=lambda each: starts[each.day])]
    ends = [*(some[-1].day for some in seasons[:-1]), played.days[-1]]
    listed = played.event.list and month_rated_by(played.event.list)
    return [
        EventPart(played.event.name, some[0].day, end, listed or month_of(end), some, True)
        for some, end in zip(seasons, ends, strict=True)
    ]


def parts_of(played: PlayedEvent, number: int = 0) -> list[EventPart]:
    """The whole event, or each month of a long one. `number` is its place among the events."""
    event, days = played.event, played.days
    if not (days and event.games):
        return []
    start, end = days[0], days[-1]
    games = _in_order(played, number, start)
    if event.list:
        return [EventPart(event.name, start, end, month_rated_by(event.list), games, played.whole)]
    if not any(game.on for game in event.games) or (played.whole and is_one_event(start, end)):
        return [EventPart(event.name, start, end, month_of(end), games, played.whole)]
    parts = []
    for month, group in groupby(games, key=lambda each: month_of(each.day)):
        some = list(group)
        parts.append(EventPart(event.name, some[0].day, some[-1].day, month, some, played.whole))
    return parts


def guessed_day_notes(events: Iterable[PlayedEvent]) -> list[Note]:
    """Say so where a game's month is only that of the game before it."""
    gaps = (each for each in events if not all(game.on for game in each.event.games))
    guessed = sum(not game.on for each in gaps if parts_of(each)[1:] for game in each.event.games)
    text = Message(
        "{count} game has no date, so it is taken as played on the day of the game before.",
        "{count} games have no date, so each is taken as played on the day of the game before.",
        count=guessed,
    )
    return [Note("date_assumed", text, {"games": guessed})] if guessed else []


def _in_order(played: PlayedEvent, number: int, start: date) -> list[PlayedGame]:
    """The games by day. The event's own rating and K are those at its first game."""
    event, games, day = played.event, [], start
    for place, (game, own) in enumerate(zip(event.games, played.own_ratings, strict=True)):
        day = game.on or day
        games.append(PlayedGame(game, day, own, (number, place)))
    if games[0].day > games[-1].day:  # newest first, so within a day as well
        games.reverse()
    games.sort(key=lambda each: each.day)
    rating, k, after = games[0].own
    own = OwnRating(_first([rating, event.rating]), k or event.k, after)
    return [games[0]._replace(own=own), *games[1:]]


def _first(figures: Iterable[Number | None]) -> Number | None:
    return next((each for each in figures if each is not None), None)

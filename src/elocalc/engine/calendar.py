"""Which month each of one player's games is rated in, and which games are rated together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.game import Game
from elocalc.model.numbers import Number, plural
from elocalc.model.periods import is_one_event, month_of, month_text
from elocalc.model.record import PlayedEvent


class PlayedGame(NamedTuple):
    game: Game
    day: date
    rating: Number | None  # the player's own, where the source has it
    place: tuple[int, int]  # its event's among all, and its own in that event


class EventPart(NamedTuple):
    """An event, or one month of a long one: what is rated together."""

    name: str
    start: date
    end: date
    k: Number | None
    games: Sequence[PlayedGame]
    whole: bool

    @property
    def rating(self) -> Number | None:
        return next((each.rating for each in self.games if each.rating is not None), None)


Calendar = dict[date, list[EventPart]]  # by the first day of the month, in order


def by_month(events: Sequence[PlayedEvent], on: date | None) -> tuple[Calendar, list[Note]]:
    """The months with games. `on` is the day of games that have no date at all."""
    played = {number: each for number, each in enumerate(events) if each.event.games}
    notes = []
    undated = sum(len(each.event.games) for each in played.values() if not _first_day(each))
    if undated and on is None:
        if any(map(_first_day, played.values())):
            text = f"{plural(undated, 'game')} left out for want of a date."
            fix = "Add the dates, or give one for all of these."
            notes.append(Note("undated", f"{text} {fix}", {"games": undated}))
        else:
            on = date.today()
            text = f"No game has a date, so all are taken as one period, {month_text(on)}."
            fix = "Add dates to see them month by month."
            notes.append(Note("date_assumed", f"{text} {fix}", {"date": on}))

    months: Calendar = defaultdict(list)
    guessed = 0
    for number, each in played.items():
        if start := _first_day(each) or on:
            parts = list(_parts(each, number, start))
            if parts[1:]:
                guessed += sum(not game.on for game in each.event.games)
            for part in parts:
                months[month_of(each.rated_in or part.end)].append(part)
    if guessed:
        text = f"In {plural(guessed, 'game')} without a date, that of the game before is taken."
        notes.append(Note("date_assumed", text, {"games": guessed}))
    for parts in months.values():
        parts.sort(key=lambda each: each.start)
    return dict(sorted(months.items())), notes


def _first_day(played: PlayedEvent) -> date | None:
    days = (played.event.on, *(game.on for game in played.event.games))
    return min(filter(None, days), default=None)


def _parts(played: PlayedEvent, number: int, start: date) -> Iterator[EventPart]:
    event, games, day = played.event, [], start
    ratings = played.ratings or [None] * len(event.games)
    for place, (game, rating) in enumerate(zip(event.games, ratings, strict=True)):
        day = game.on or day
        games.append(PlayedGame(game, day, rating, (number, place)))
    if games[0].day > games[-1].day:  # newest first, so within a day as well
        games.reverse()
    games.sort(key=lambda each: each.day)
    if games[0].rating is None:
        games[0] = games[0]._replace(rating=event.rating)

    end = max(games[-1].day, played.end or start)
    undated = not any(game.on for game in event.games)
    if undated or played.rated_in or (played.whole and is_one_event(start, end)):
        yield EventPart(event.name, start, end, event.k, games, played.whole)
        return
    k = event.k  # a stated K is that at the start
    for _, group in groupby(games, key=lambda each: month_of(each.day)):
        theirs = list(group)
        yield EventPart(event.name, theirs[0].day, theirs[-1].day, k, theirs, played.whole)
        k = None

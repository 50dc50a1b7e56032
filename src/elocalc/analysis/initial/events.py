"""An unrated player's games as the events in which FIDE would get them, each with its day."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from elocalc.engine.results import Results, rows_of
from elocalc.model.change import Note
from elocalc.model.game import Event, Game
from elocalc.model.message import Joined, Message
from elocalc.model.periods import LONGEST_PAUSE, LONGEST_WHOLE
from elocalc.systems.fide.k import assumed_date_note


class DatedEvent(NamedTuple):
    name: str
    day: date
    places: Sequence[int]  # of its games, counted through all that were given


def dated_events(events: Sequence[Event], on: date | None) -> tuple[list[DatedEvent], list[Note]]:
    """In order of date. One without a date is played `on` (or today), but keeps its place."""
    found: list[tuple[str, date | None, list[int]]] = []
    notes, start = [], 0
    for number, event in enumerate(events, 1):
        groups = split_by_date(event.games, named=bool(event.name))
        for day, places in groups:
            if len(groups) > 1:
                name: str = (
                    Message("{event} from {day}", event=event.name, day=day)
                    if event.name
                    else Message("Games from {day}", day=day)
                )
            else:
                name = event.name or Message("Event {number}", number=number)
                day = event.on or (on if len(events) == 1 else None) or day
            found.append((name, day, [start + place for place in places]))
        if len(groups) > 1:
            notes.append(_split_note(event, [day for day, _ in groups]))
        start += len(event.games)

    usual = on or date.today()
    dated: list[DatedEvent] = []
    moved, at_usual = [], False
    for at, (name, day, places) in enumerate(found):
        if day is None:
            following = next((later for _, later, _ in found[at:] if later), usual)
            day = max(min(usual, following), dated[-1].day if dated else date.min)
            at_usual |= day == usual
            moved += [name] * (day != usual)
        dated.append(DatedEvent(name, day, places))
    if at_usual and on is None:
        notes.append(assumed_date_note(usual))
    if moved:
        text = Message(
            "No date is given for {events}. The events are taken in the order given, "
            "and assumed to be recent enough to count. Give each one's first day to "
            "check that.",
            events=Joined("; ", moved),
        )
        notes.append(Note("date_assumed", text, {"events": moved}))
    # As in `after_pooling`: of events that state one day, the lowest score is first.
    assumed = {each.day for each, (_, day, _) in zip(dated, found, strict=True) if day is None}
    rows = [row for event in events for row in rows_of(event)]

    def order(event: DatedEvent) -> tuple[date, int]:
        score = Results.of(rows[place] for place in event.places).half_points
        return event.day, 0 if event.day in assumed else score

    return sorted(dated, key=order), notes


def split_by_date(games: Sequence[Game], *, named: bool) -> list[tuple[date | None, list[int]]]:
    """The events in a list of games: each one's first day, and the places of its games.

    A named event of up to 30 days is one, and a longer one is reported by the month. In a bare
    list, games on close days are a tournament, and a month's single games are one event.
    """
    day = next((game.on for game in games if game.on), None)
    if day is None:
        return [(None, list(range(len(games))))] if games else []
    played = sorted((day := game.on or day, place) for place, game in enumerate(games))
    groups: dict[object, list[tuple[date, int]]] = {}
    for run in [played] if named else _runs(played):
        whole = len(run) > 1 and (run[-1][0] - run[0][0]).days < LONGEST_WHOLE
        for each in run:
            groups.setdefault(run[0] if whole else each[0].replace(day=1), []).append(each)
    return [(group[0][0], [place for _, place in group]) for group in groups.values()]


def _runs(played: Sequence[tuple[date, int]]) -> Iterator[list[tuple[date, int]]]:
    run = [played[0]]
    for each in played[1:]:
        if (each[0] - run[-1][0]).days > LONGEST_PAUSE:
            yield run
            run = []
        run.append(each)
    yield run


def _split_note(event: Event, days: Sequence[date | None]) -> Note:
    count = len(days)
    text: str
    if event.name:
        text = Message(
            "{event} lasts over {days} days, so its months count as {count} event.",
            "{event} lasts over {days} days, so its months count as {count} events.",
            event=event.name,
            days=LONGEST_WHOLE,
            count=count,
        )
    else:
        text = Joined(
            " ",
            [
                Message(
                    "Going by their dates, these games count as {count} event.",
                    "Going by their dates, these games count as {count} events.",
                    count=count,
                ),
                Message("If that is wrong, name the events."),
            ],
        )
    return Note("events_split", text, {"event": event.name, "days": days})

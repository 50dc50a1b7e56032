"""A list of games, from PGN or a table, gathered into tournaments and their players."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from elocalc.model.change import Note
from elocalc.model.errors import on_line
from elocalc.model.languages import is_bye, is_unknown, meaning
from elocalc.model.languages.phrases import NOTHING, Said, read_title
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers import time_control, years
from elocalc.readers.results import Outcome, as_bye
from elocalc.systems.fide.time_controls import STANDARD_FROM

_ROUND = re.compile(r"\s*(?:[Rr][A-Za-z]*\.? ?)?(\d{1,4})(?:[.,].*|\s*)")
_DAYS_BETWEEN_EDITIONS = 200


@dataclass(frozen=True, slots=True)
class Heading:
    """What a game says of its event."""

    name: str = ""
    time_control: str = ""
    site_ratings: str = ""
    start: date | None = None
    rounds: int | None = None
    federation: str = ""
    round_robin: bool | None = None
    variant: str = ""
    speed: str = ""  # as in `Said`, where it is told apart from the clock
    unequal_clocks: bool = False  # where words tell it
    friendly: bool = False
    rough_day: date | None = None  # where only the year is known
    mark: str = ""  # as in `Pairing`

    def __hash__(self) -> int:
        return hash(self.name)  # each game's is hashed, and few headings share a name

    @property
    def minutes(self) -> Number | None:
        return time_control.minutes(self.time_control, in_seconds=bool(self.site_ratings))

    @property
    def pace(self) -> Number | str | None:
        """What sets one time control apart from another: its minutes, else its speed in words."""
        return self.minutes or self.speed or meaning("speeds", self.time_control) or None

    @property
    def is_unequal(self) -> bool:
        return self.unequal_clocks or time_control.is_unequal(self.time_control)

    def told(self, said: Said) -> "Heading":
        """With what some words add. They do not overrule a clock, or a speed that it has."""
        return replace(
            self,
            speed=self.speed or time_control.speed(self.time_control) or said.speed,
            variant=self.variant or said.variant,
            unequal_clocks=self.unequal_clocks or said.unequal_clocks,
            friendly=self.friendly or said.verdict in ("friendly", "not_rated"),
        )

    def tournament(self, **facts: Any) -> Tournament:
        """The event, with all that its name says of it. `facts` are its other fields."""
        said = NOTHING if self.site_ratings else read_title(self.name)
        told = self.told(said._replace(unequal_clocks=said.unequal_clocks and not self.minutes))
        minutes = self.minutes
        if not (minutes or self.speed or self.site_ratings):
            minutes = time_control.minutes(time_control.clock_in(self.name))
        event = Tournament(
            self.name,
            (),
            (),
            start=self.start,
            time_control=self.time_control,
            minutes=minutes,
            rounds=self.rounds,
            federation=self.federation,
            round_robin=self.round_robin,
            site_ratings=self.site_ratings,
            variant=told.variant,
            speed=told.speed,
            unequal_clocks=told.is_unequal,
            friendly=told.friendly,
        )
        event = replace(event, **facts)
        year = None if event.start else self.rough_day or years.past_year_in(self.name)
        if year is None:
            return event
        return replace(event, rough_day=year, notes=(*event.notes, years.year_note(year)))


@dataclass(slots=True)
class GameRecord:
    """One game as a file lists it."""

    line: int
    heading: Heading
    white: Player
    black: Player
    outcome: Outcome
    round: str = ""  # as written: 3, or 3.1 with the board
    on: date | None = None
    time: str = ""
    coloured: bool = True
    source: str = ""  # the sheet, until `Content.placed` adds the file
    changes: tuple[int | None, int | None] = (None, None)  # of White's and Black's ratings
    link: str = ""  # its own address on a site


_Count = Callable[[list[GameRecord]], int]


def gather(records: Iterable[GameRecord], count: _Count = len) -> tuple[Tournament, ...]:
    """A tournament for each event and time control, in the order of the file.

    `count` tells the games in some records, where one stands for many.
    """
    events: dict[tuple[str | bool, ...], dict[Number | str | None, list[GameRecord]]] = {}
    homes: dict[Heading, list[GameRecord]] = {}
    for heading, run in groupby(records, attrgetter("heading")):
        if heading not in homes:
            event = heading.site_ratings, heading.name.casefold(), heading.variant
            paces = events.setdefault((*event, heading.is_unequal, heading.friendly), {})
            homes[heading] = paces.setdefault(heading.pace, [])
        homes[heading] += run
    for (site, *_), controls in events.items():
        if len(controls) == 2 and None in controls and not site:  # only some games state it
            (timed,), untimed = (v for pace, v in controls.items() if pace), controls[None]
            # A few quick games among many are marked because they are the exception.
            usual = count(timed) > count(untimed) or next(iter(controls))
            if _is_slow(timed) or (usual and timed[0].heading.time_control):
                timed[:] = sorted(timed + controls.pop(None), key=lambda record: record.line)
    return tuple(
        _tournament(edition)
        for controls in events.values()
        for games in _main_first(list(controls.values()), count)
        for edition in _editions(games)
    )


def _main_first(controls: list[list[GameRecord]], count: _Count) -> list[list[GameRecord]]:
    """Quick games before an event's standard ones do not put those in second place."""
    if not all(games[0].heading.time_control for games in controls):
        return sorted(controls, key=lambda games: not _is_slow(games))
    main = max(controls, key=count)
    return sorted(controls, key=lambda games: games is not main) if _is_slow(main) else controls


def _is_slow(games: list[GameRecord]) -> bool:
    pace = games[0].heading.pace or "standard"
    return pace == "standard" if isinstance(pace, str) else pace >= STANDARD_FROM


@lru_cache(maxsize=1024)
def round_number(text: str) -> int | None:
    """3 for `3`, `3.1` (with the board) or `Round 3`."""
    found = _ROUND.fullmatch(text)
    return int(found[1]) or None if found else None


def _editions(games: list[GameRecord]) -> Iterator[list[GameRecord]]:
    """A named event that comes round again, such as each year's club championship."""
    days = sorted({game.on for game in games if game.on})
    edition_of, number = {}, 0
    for earlier, day in zip(days[:1] + days, days, strict=False):
        number += (day - earlier).days > _DAYS_BETWEEN_EDITIONS
        edition_of[day] = number
    if not number or not games[0].heading.name or games[0].heading.site_ratings:
        yield games
        return
    editions = defaultdict(list)
    for game in games:
        number = edition_of[game.on] if game.on else number
        editions[number].append(game)
    yield from editions.values()


class _Entrants:
    """One event's players, a new one for each spelling and ID. `identify` joins them later."""

    def __init__(self) -> None:
        self.players: list[Player] = []
        self._indexes: dict[tuple[str, str], int] = {}
        self.is_bye = cache(is_bye)  # its own cache is too small for a large field

    def index(self, side: Player, line: int) -> int:
        """Each detail is that of the first game to give it."""
        key = side.name, side.id
        if (index := self._indexes.get(key)) is None:
            index = len(self.players)
            if not side.id and is_unknown(side.name):
                self.players.append(replace(side, name=f"Unknown (line {line})", unknown=True))
            else:
                self.players.append(side if side.name else replace(side, name=side.id))
                self._indexes[key] = index
        elif (known := self.players[index]) is not side and known != side:
            self.players[index] = known.completed(side)
        return index


def _tournament(games: list[GameRecord]) -> Tournament:
    days = [game.on for game in games if game.on]
    if len(days) == len(games):
        games = sorted(games, key=attrgetter("on", "time"))
    field = _Entrants()
    pairings, impossible = [], []
    for game in games:
        if pairing := _pairing(game, field):
            pairings.append(pairing)
        else:
            impossible.append(on_line(game.line))
    headings: list[Heading] = [heading for heading, _ in groupby(games, attrgetter("heading"))]
    heading = next((each for each in headings if each.minutes), headings[0])
    starts = days + [each.start for each in headings if each.start]
    notes = Note.listing(
        "impossible_games",
        Message(
            "These games are left out, because they do not have two different players: {items}."
        ),
        impossible,
    )
    return heading.tournament(
        players=tuple(field.players),
        pairings=tuple(pairings),
        start=min(starts, default=None),
        end=max(days, default=None),
        teams=any(player.team for player in field.players),
        notes=tuple(notes),
        starting_list=False,
    )


def _pairing(game: GameRecord, field: _Entrants) -> Pairing | None:
    result, black_result = game.outcome
    number, line = round_number(game.round), game.line
    sides = [game.white, game.black]
    if field.is_bye(game.white.name) or field.is_bye(game.black.name):
        sides = [side for side in sides if not field.is_bye(side.name)]
    if len(sides) == 2 and result is Score.BYE:
        sides = [side for side in sides if not is_unknown(side.name)]
    if len(sides) == 1:
        own = result if sides[0] is game.white else black_result or result.opposite
        index, bye = field.index(sides[0], line), as_bye(own)
        place = line, game.source, game.time
        return Pairing(index, None, bye, number, game.on, None, True, sides[0].rating, None, *place)
    if not sides:
        return None
    white, black = field.index(game.white, line), field.index(game.black, line)
    if white == black:
        return None
    return Pairing(
        white,
        black,
        result,
        number,
        game.on,
        black_result,
        game.coloured,
        game.white.rating,
        game.black.rating,
        line,
        game.source,
        game.time,
        game.changes[0],
        game.changes[1],
        game.heading.mark,
    )


def with_rating_note(tournament: Tournament) -> Tournament:
    """Names those whose rating differs from game to game, as it does by design on a site."""
    if tournament.site_ratings or tournament.starting_list:
        return tournament
    varying = {
        tournament.players[index].name: None
        for each in tournament.pairings
        for index, rating in ((each.white, each.white_rating), (each.black, each.black_rating))
        if index is not None and rating != tournament.players[index].rating
    }
    return replace(tournament, notes=(*tournament.notes, *rating_notes(varying)))


def rating_notes(names: Iterable[str]) -> list[Note]:
    text = Message("These players do not have the same rating in every game of the file: {items}.")
    return Note.listing("ratings_vary", text, [*names])

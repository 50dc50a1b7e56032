"""Games grouped into a few slots, on which the exact rules for events and dates are run."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, Mask, distinct, numbers, take
from elocalc.bulk.games import NOBODY, STRANGER, Games, Occasion
from elocalc.lists.result import HandOver
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.games import GameRecord, gather

_SEATS = 4_000_000  # to a frame
_STAND_INS = {NOBODY: Player("bye"), STRANGER: Player("?")}


def numbered(person: int) -> Player:
    """Somebody for the exact path, where only who is who matters."""
    return _STAND_INS.get(person) or Player(f"Player {person}", person=person)


class Slots:
    """The games of one file, event and day that ended alike (played, forfeited, a bye) are a slot.

    `tournaments` has one pairing for each, with the line of its first game. They stand in the order
    of the files, or of the numbers that each game's tournament had `before` others were dropped.
    """

    def __init__(self, games: Games, before: Codes | None = None) -> None:
        self.games, kinds = games, games.names.values["kind"].to_numpy()
        codes, alike = numbers(map(_alike, games.occasions))
        keys = [(take(codes, games.occasion), len(alike))]
        keys += [(take(-kinds, side), 3) for side in games.names.sides if kinds.any()]
        self.codes, firsts = distinct(*keys)
        self.counts = np.bincount(self.codes, minlength=len(firsts))

        white, black = (
            [numbered(kind or side) for kind in games.names.of("kind", side, firsts).tolist()]
            for side in (0, 1)
        )
        found = games.records(firsts, white, black)
        records = [replace(e, outcome=_ended(e.outcome), round="", time="") for e in found]
        if len({each.on is None for each in records}) > 1:
            raise HandOver("only some games have a date")
        self._slots = {(each.source, each.line): slot for slot, each in enumerate(records)}
        self.tournaments = gather(records, self.count)
        if before is not None:
            by_slot = before[firsts]
            self.tournaments = tuple(
                sorted(
                    self.tournaments,
                    key=lambda each: by_slot[self.of(each.pairings)].min(initial=len(before)),
                )
            )
        self.tournament = np.full(len(records), -1, np.int32)
        for number, each in enumerate(self.tournaments):
            self.tournament[self.of(each.pairings)] = number
        for slot in np.flatnonzero(self.tournament < 0):
            raise HandOver(f"the game on line {records[slot].line} has nobody on either side")
        self.file = numbers(each.source for each in records)[0]
        self.stated_day = np.array([each.on.toordinal() if each.on else 0 for each in records])
        # The exact reader puts games in order of tournament, day and time.
        days = self.tournament * np.int64(2**20) + self.stated_day
        self._order = np.unique(days, return_inverse=True)[1].astype(np.int32)
        self.times = games.moments.values["time"].rank("dense").to_numpy().astype(np.int64) - 1
        self.games_by_day: dict[str, Counter[date]] = defaultdict(Counter)  # for each file
        for record, count in zip(records, self.counts.tolist(), strict=True):
            if record.on:
                self.games_by_day[record.source][record.on] += count

    def of(self, games: Sequence[Pairing] | Sequence[GameRecord]) -> list[int]:
        return [self._slots[each.source, each.line or 0] for each in games]

    def count(self, games: Sequence[Pairing] | Sequence[GameRecord]) -> int:
        """How many games they stand for."""
        return int(self.counts[self.of(games)].sum())

    def paired(self, tournament: Tournament) -> int:
        return self.count([each for each in tournament.pairings if each.black is not None])

    def places(self, rows: Any = slice(None)) -> NDArray[Any]:
        """What the exact reader orders games by, before their rows."""
        places = take(self._order, self.codes[rows])
        if self.times.any() and self.games_by_day:
            times = self.times[self.games.moments.sides[0][rows]]
            places = places * np.int64(len(self.times)) + times
        return places


def _alike(occasion: Occasion) -> Occasion:
    return occasion._replace(outcome=_ended(occasion.outcome), coloured=True)


def _ended(outcome: tuple[Score, Score | None]) -> tuple[Score, Score | None]:
    return outcome if outcome[0].points is None else (Score.DRAW, None)


@dataclass(frozen=True)
class Seats:
    """Who sat on each side of each game: a number under `count`, `STRANGER` or `NOBODY`."""

    slots: Slots
    sides: Sequence[Codes]
    count: int

    def records(self, rows: NDArray[Any]) -> list[GameRecord]:
        """These games, with each player known by their number."""
        games = self.slots.games
        white, black = (
            [
                replace(numbered(person), rating=player.rating)
                for person, player in zip(
                    own[rows].tolist(), games.players(rows, side), strict=True
                )
            ]
            for side, own in enumerate(self.sides)
        )
        return games.records(rows, white, black)

    def having(self, detail: str) -> Mask:
        """Those of whom some game tells this."""
        details, told = self.slots.games.details, np.zeros(self.count + 2, np.bool_)
        given = details.values[detail].is_not_null().to_numpy()
        for own, codes in zip(self.sides, details.sides, strict=True) if given.any() else ():
            told[own[given[codes]]] = True
        return told[:-2]

    def frames(self, chosen: Mask) -> Iterator[pl.DataFrame]:
        """The seats of those chosen, in the exact reader's order. Each player is in one frame."""
        members = np.flatnonzero(chosen)
        parts = 1 + 2 * len(self.slots.games) * len(members) // (_SEATS * max(self.count, 1))
        for some in np.array_split(members, parts) if len(members) else ():
            wanted = np.zeros(self.count + 2, np.bool_)
            wanted[some] = True
            both = [self._frame(np.flatnonzero(wanted[self.sides[s]]), s) for s in (0, 1)]
            yield pl.concat(both).sort("place", "seat")

    def _frame(self, rows: NDArray[Any], side: int) -> pl.DataFrame:
        games, slots = self.slots.games, self.slots.codes[rows]
        columns = {
            "person": self.sides[side][rows],
            "other": self.sides[1 - side][rows],
            "entry": games.names.sides[side][rows],
            "seat": 2 * rows + side,
            "slot": slots,
            "tournament": self.slots.tournament[slots],
            "place": self.slots.places(rows),
        }
        return pl.DataFrame(columns).hstack(games.details.values[games.details.sides[side][rows]])


def first_told(name: str) -> pl.Expr:
    """A player's detail in a tournament is that of their first game to give it."""
    return pl.col(name).first(ignore_nulls=True).over("person", "tournament")

"""Games grouped into a few slots, on which the exact rules for events and dates are run."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codebook import Codes, distinct
from elocalc.bulk.games import DETAILS, Games
from elocalc.lists.result import HandOver
from elocalc.model.identity import is_bye, is_unknown
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.games import GameRecord, gather
from elocalc.readers.results import Outcome

STRANGER, NOBODY = -1, -2  # in place of a person
_SEATS = 4_000_000  # to a frame


class Slots:
    """The games of one file, event and day that ended alike (played, forfeited, a bye) are a slot.

    `tournaments` has one pairing for each, with the line of its first game.
    """

    def __init__(self, games: Games) -> None:
        self.games = games
        names = games.names.with_row_index().filter(~pl.col("plain"))
        self.kinds = np.zeros(games.names.height, np.int8)  # of each name; 0 for a person's
        for at, name, key, _ in names.iter_rows():
            self.kinds[at] = NOBODY if is_bye(name) else STRANGER * (is_unknown(name) and not key)
        occasion = games.occasion
        heading, on = occasion["heading"], occasion["on"]
        outcome = occasion["outcome"].mapped(_alike)
        keys = [(each.codes, len(each.values)) for each in (games.source, heading, on, outcome)]
        if self.kinds.any():
            keys += [(-self.kinds[side], 3) for side in games.sides]
        self.codes, firsts = distinct(*keys)
        self.counts = np.bincount(self.codes, minlength=len(firsts))

        def player(row: int, side: int) -> Player:
            person = 2 * int(games.source.codes[row]) + side
            kind = self.kinds[games.sides[side][row]]
            return Player({NOBODY: "bye", STRANGER: "?"}.get(kind, f"Side {person}"), person=person)

        records = [
            GameRecord(
                *(int(games.lines[row]), heading.value(row), player(row, 0), player(row, 1)),
                outcome.value(row),
                on=on.value(row),
                source=games.source.value(row),
            )
            for row in firsts.tolist()
        ]
        if len({each.on is None for each in records}) > 1:
            raise HandOver("only some games have a date")
        self._slots = {(each.source, each.line): slot for slot, each in enumerate(records)}
        self.tournaments = gather(records, self.count)
        self.tournament = np.full(len(records), -1, np.int32)
        for number, each in enumerate(self.tournaments):
            self.tournament[self.of(each.pairings)] = number
        for slot in np.flatnonzero(self.tournament < 0):
            raise HandOver(f"the game on line {records[slot].line} has nobody on either side")
        if len(self._slots) < len(records):
            raise HandOver("two files have the same name")
        days = np.array([each.on.toordinal() if each.on else 0 for each in records])
        self.order = np.unique(self.tournament * np.int64(2**20) + days, return_inverse=True)[1]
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

    @cached_property
    def times(self) -> NDArray[np.int64]:
        """For each code of a time of day, its place among them."""
        times = np.array(self.games.occasion["time"].values, object)
        return np.unique(times, return_inverse=True)[1]

    def places(self, rows: Any = slice(None)) -> NDArray[np.int64]:
        """What the exact reader orders games by, before their rows: tournament, day and time."""
        places: NDArray[np.int64] = self.order[self.codes[rows]]
        if len(self.times) > 1 and self.games_by_day:
            places = places * len(self.times) + self.times[self.games.occasion["time"].codes[rows]]
        return places


def _alike(outcome: Outcome) -> Outcome:
    return outcome if outcome[0].points is None else (Score.DRAW, None)


@dataclass(frozen=True)
class Seats:
    """Who sat on each side of each game: a number under `count`, `STRANGER` or `NOBODY`."""

    slots: Slots
    sides: tuple[Codes, Codes]
    count: int

    def renumbered(self, new: Codes, count: int) -> "Seats":
        return replace(self, sides=(new[self.sides[0]], new[self.sides[1]]), count=count)

    def frames(self, chosen: NDArray[np.bool_]) -> Iterator[pl.DataFrame]:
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
        told = [name for name in DETAILS if games.tells(name)]
        columns = {
            "person": self.sides[side][rows],
            "other": self.sides[1 - side][rows],
            "entry": games.sides[side][rows],
            "seat": 2 * rows + side,
            "slot": slots,
            "tournament": self.slots.tournament[slots],
            "place": self.slots.places(rows),
            **{name: games.details[name][side].figures(rows) for name in told},
        }
        untold = (pl.lit(None, pl.Float64).alias(name) for name in DETAILS if name not in told)
        return pl.DataFrame(columns, nan_to_null=True).with_columns(untold)


def first_told(name: str) -> pl.Expr:
    """A player's detail in a tournament is that of their first game to give it."""
    return pl.col(name).first(ignore_nulls=True).over("person", "tournament")

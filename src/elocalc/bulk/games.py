"""Games as columns of small numbers, each of which stands for a value that a reader gave."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import Coded, Codes, zeros
from elocalc.model.change import Note
from elocalc.model.numbers import exact
from elocalc.model.tournament import Player
from elocalc.readers.games import GameRecord, Heading
from elocalc.readers.results import Outcome

STRANGER, NOBODY = -1, -2  # in place of a person

# `kind` is one of those two, or 0 for a person's name.
NAMES = pl.Schema({"name": pl.String, "id": pl.String, "kind": pl.Int8})
DETAILS = pl.Schema(dict.fromkeys(("rating", "games", "k", "born"), pl.Float64) | {"title": str})
MOMENTS = pl.Schema({"round": pl.String, "time": pl.String})
NAME_OR_ID = pl.col("name").replace("", None).fill_null(pl.col("id"))


class Occasion(NamedTuple):
    """What many games have in common."""

    source: str
    heading: Heading
    on: date | None
    outcome: Outcome
    coloured: bool

    @classmethod
    def of(cls, game: GameRecord) -> "Occasion":
        return cls(game.source, game.heading, game.on, game.outcome, game.coloured)


@dataclass(frozen=True)
class Games:
    """In the order of the files. `names` and `details` have two sides, White's first."""

    names: Coded
    details: Coded
    moments: Coded
    occasion: Codes  # in `occasions`
    occasions: Sequence[Occasion]
    lines: Codes
    notes: Sequence[Note]

    def __len__(self) -> int:
        return len(self.lines)

    def records(self, rows: NDArray[Any], white: Any = None, black: Any = None) -> list[GameRecord]:
        """These games as the exact path has them, or with other players on their sides."""
        sides = zip(white or self.players(rows, 0), black or self.players(rows, 1), strict=True)
        occasions = (self.occasions[code] for code in self.occasion[rows].tolist())
        moments = self.moments.values[self.moments.sides[0][rows]].iter_rows()
        columns = zip(self.lines[rows].tolist(), occasions, sides, moments, strict=True)
        return [
            GameRecord(line, heading, *players, outcome, number, on, time, coloured, source)
            for line, (source, heading, on, outcome, coloured), players, (number, time) in columns
        ]

    def players(self, rows: NDArray[Any], side: int) -> list[Player]:
        names = self.names.values[self.names.sides[side][rows]]
        ratings = self.details.values["rating"][self.details.sides[side][rows]]
        return [
            Player(name, rating and exact(rating), id)
            for name, id, rating in zip(names["name"], names["id"], ratings, strict=True)
        ]

    def rows_by_place(self, rows: NDArray[Any]) -> dict[tuple[str, int | None], int]:
        """These rows by their file and line, which is how the exact path tells of a game."""
        sources = (self.occasions[code].source for code in self.occasion[rows].tolist())
        places = zip(sources, self.lines[rows].tolist(), strict=True)
        return dict(zip(places, rows.tolist(), strict=True))

    def without(self, rows: Any) -> "Games":
        if not len(rows):
            return self
        kept = np.ones(len(self), np.bool_)
        kept[rows] = False
        names, details, moments = (
            Coded([side[kept] for side in each.sides], each.values)
            for each in (self.names, self.details, self.moments)
        )
        occasion, lines = self.occasion[kept], self.lines[kept]
        return Games(names, details, moments, occasion, self.occasions, lines, self.notes)


def joined(files: Sequence[Games]) -> Games:
    if len(files) == 1:
        return files[0]
    starts = np.cumsum([0, *(len(each.occasions) for each in files)]).tolist()
    return Games(
        _joined([each.names for each in files]),
        _joined([each.details for each in files]),
        _joined([each.moments for each in files]),
        np.concatenate([each.occasion + start for each, start in zip(files, starts, strict=False)]),
        [occasion for each in files for occasion in each.occasions],
        np.concatenate([each.lines for each in files]),
        [note for each in files for note in each.notes],
    )


def _joined(columns: Sequence[Coded]) -> Coded:
    values = pl.concat(each.values for each in columns)
    if values.n_unique() == 1:
        length = sum(len(each.sides[0]) for each in columns)
        return Coded([zeros(length) for _ in columns[0].sides], values[:1])
    starts = np.cumsum([0, *(each.values.height for each in columns)]).tolist()
    moved = (
        [side + start for side in each.sides] for each, start in zip(columns, starts, strict=False)
    )
    return Coded([np.concatenate(parts) for parts in zip(*moved, strict=True)], values).compact()

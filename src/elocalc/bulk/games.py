"""Games as columns of small numbers, each of which stands for a value that a reader gave."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codebook import Codes
from elocalc.model.change import Note

OCCASION = ("heading", "outcome", "on", "time", "round")  # of a `Record`
DETAILS = ("rating", "games", "k", "born")  # of a `Player`
NAMES = {"name": pl.String, "id": pl.String, "plain": pl.Boolean}
NAME_OR_ID = pl.col("name").replace("", None).fill_null(pl.col("id"))


class Coded(NamedTuple):
    codes: NDArray[Any]
    values: list[Any]

    def mapped(self, convert: Callable[[Any], Hashable]) -> "Coded":
        """With each value converted, and equal ones under one code."""
        known: dict[Hashable, int] = {}
        new = [known.setdefault(convert(each), len(known)) for each in self.values]
        if len(known) == len(new):
            return Coded(self.codes, list(known))
        if len(known) == 1:
            return Coded(constant(len(self.codes)), list(known))
        return Coded(np.array(new, np.min_scalar_type(len(known)))[self.codes], list(known))

    def figures(self, rows: Any = slice(None)) -> NDArray[np.float64]:
        """With NaN for None."""
        return np.asarray(np.array(self.values, np.float64)[self.codes[rows]])

    def value(self, row: int) -> Any:
        return self.values[self.codes[row]]


def constant(length: int) -> NDArray[Any]:
    """Code 0 throughout, in no memory."""
    return np.broadcast_to(np.uint8(0), length)


@dataclass
class Games:
    """In the order of the files. What is told of both players is a pair, White's first."""

    names: pl.DataFrame  # `NAMES`; a `plain` one is as it was written, and is a person's
    sides: tuple[Codes, Codes]  # rows of `names`
    details: dict[str, tuple[Coded, Coded]]
    occasion: dict[str, Coded]
    source: Coded
    lines: NDArray[Any]
    notes: list[Note]

    def __len__(self) -> int:
        return len(self.lines)

    def tells(self, detail: str) -> bool:
        return any(value is not None for side in self.details[detail] for value in side.values)


def joined(files: Sequence[Games]) -> Games:
    """With each name and ID once."""
    first, *others = files
    if not others and first.names["plain"].all():
        return first
    names = pl.concat(each.names for each in files).with_row_index()
    same = pl.col("index").min().over("name", "id")
    kept = names.with_columns(pl.col("plain").all().over("name", "id")).filter(index=same)
    new = names.select(same.rank("dense") - 1).to_series().to_numpy().astype(np.int32)
    starts = np.cumsum([0, *(each.names.height for each in files)])
    white, black = (
        np.concatenate(
            [new[at:][each.sides[side]] for each, at in zip(files, starts, strict=False)]
        )
        for side in (0, 1)
    )
    return Games(
        kept.drop("index"),
        (white, black),
        {
            name: (
                _joined([each.details[name][0] for each in files]),
                _joined([each.details[name][1] for each in files]),
            )
            for name in DETAILS
        },
        {name: _joined([each.occasion[name] for each in files]) for name in OCCASION},
        _joined([each.source for each in files]),
        np.concatenate([each.lines for each in files]),
        [note for each in files for note in each.notes],
    )


def _joined(columns: Sequence[Coded]) -> Coded:
    if len(columns) == 1:
        return columns[0]
    known: dict[Hashable, int] = {}
    new = [[known.setdefault(value, len(known)) for value in each.values] for each in columns]
    if len(known) == 1:
        return Coded(constant(sum(len(each.codes) for each in columns)), list(known))
    kind = np.min_scalar_type(len(known))
    parts = (np.array(codes, kind)[each.codes] for codes, each in zip(new, columns, strict=True))
    return Coded(np.concatenate(list(parts)), list(known))

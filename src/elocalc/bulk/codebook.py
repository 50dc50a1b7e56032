"""Long columns as small numbers, so that each distinct value is read and checked only once."""

import zlib
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.compiling import AHEAD, compiled, prefetch

Codes = NDArray[np.int32]
_Words = NDArray[np.int64]

_CODE = 0xFFFF_FFFF  # the part of a slot's second word that holds its code, plus one
_DENSE = 2**24  # keys for which a plain table will do


class Codebook:
    """Numbers the distinct rows of frames, in the order in which they are met.

    Rows are told apart by 96 bits of hash and their text is never compared, which is over twice
    as fast as Polars' categoricals. Among a million names, two collide once in 10¹⁷ runs.
    Where the values are `few`, as dates are, 64 bits do as well.
    """

    def __init__(self, *, few: bool) -> None:
        self._seeds = (1,) if few else (1, 2)
        self._slots = np.zeros((1024, 2), np.int64)
        self._count = 0

    def encode(self, frame: pl.DataFrame) -> tuple[Codes, Codes]:
        """Each row's code, and the first row of each code that is new."""
        first, second = _hashes(frame, self._seeds)
        codes = np.empty(frame.height, np.int32)
        news = np.empty(frame.height, np.int32)
        known, done = self._count, 0
        while done < frame.height:
            if 2 * self._count >= len(self._slots):
                self._grow()
            room = news[self._count - known :]
            done, self._count = _look_up(self._slots, self._count, first, second, done, codes, room)
        return codes, news[: self._count - known]

    def _grow(self) -> None:
        used = self._slots[self._slots[:, 1] != 0]
        first, second = np.empty((2, len(used)), np.int64)
        codes = (used[:, 1] & _CODE) - 1
        first[codes], second[codes] = used.T
        first.flags.writeable = second.flags.writeable = False  # as Polars' are: one compilation
        self._slots = np.zeros((4 * len(self._slots), 2), np.int64)
        unused = np.empty(len(used), np.int32)
        _look_up(self._slots, 0, first, second, 0, unused, unused)


def distinct(*columns: tuple[NDArray[Any], int]) -> tuple[Codes, Codes]:
    """Each row's code and each code's first row, from columns of numbers under their bounds."""
    keys, size = np.broadcast_to(np.int32(0), len(columns[0][0])), 1
    for column, bound in (each for each in columns if each[1] > 1):
        kind = np.int32 if size * bound < 2**31 else np.int64
        keys = np.multiply(keys, bound, dtype=kind) if size > 1 else np.zeros(len(keys), kind)
        keys += column
        size *= bound
    if size > _DENSE:
        return Codebook(few=False).encode(pl.DataFrame({"key": keys}))
    codes = np.array(keys, np.int32, copy=size == 1)
    return codes, _renumber(codes, size)


@compiled()
def _renumber(keys: Codes, size: int) -> Codes:
    codes, firsts, count = np.zeros(size, np.int32), np.empty(size, np.int32), 0
    for row in range(len(keys)):
        if not codes[keys[row]]:
            firsts[count] = row
            count += 1
            codes[keys[row]] = count
        keys[row] = codes[keys[row]] - 1
    return firsts[:count]


def _hashes(frame: pl.DataFrame, seeds: tuple[int, ...]) -> tuple[_Words, _Words]:
    def hashed(seed: int) -> pl.Expr:
        total = None
        for name, dtype in frame.schema.items():
            column = pl.col(name)
            if isinstance(dtype, pl.Categorical | pl.Enum | pl.Null):
                column = column.cast(pl.String)
            # The same bits must not pass for the same value in another column or type.
            part = column.hash(zlib.crc32(f"{seed} {name} {dtype}".encode()))
            total = part if total is None else total ^ part
        assert total is not None
        return total.alias(str(seed))

    words = [each.to_numpy().view(np.int64) for each in frame.select(map(hashed, seeds))]
    return words[0], words[-1]


@compiled()
def _look_up(
    slots: _Words, count: int, first: _Words, second: _Words, start: int, codes: Codes, news: Codes
) -> tuple[int, int]:
    """Code rows until the table is half full. `news` gets the rows that were new to it."""
    mask, known = len(slots) - 1, count
    for row in range(start, len(first)):
        prefetch(slots, 2 * ((first[min(row + AHEAD, len(first) - 1)] >> 20) & mask))
        word, check = first[row], second[row] & ~_CODE
        at = (word >> 20) & mask
        while slots[at, 1] != 0 and (slots[at, 0] != word or slots[at, 1] & ~_CODE != check):
            at = (at + 1) & mask
        if slots[at, 1] == 0:
            if 2 * count >= len(slots):
                return row, count
            news[count - known] = row
            count += 1
            slots[at, 0], slots[at, 1] = word, check | count
        codes[row] = (slots[at, 1] & _CODE) - 1
    return len(first), count

"""Long columns as small numbers, so that each distinct value is read only once."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.compiling import compiled

Codes = NDArray[np.int32]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Hashes = NDArray[np.int64]
Value = TypeVar("Value", bound=Hashable)

_BATCH = 2**17  # rows that are looked up at once
_CACHE_LINE = 64  # bytes
_DENSE = 2**24  # keys for which a plain table will do


class Coded(NamedTuple):
    """Columns that share their distinct values, as White's and Black's names do."""

    sides: Sequence[Codes]  # rows of `values`
    values: pl.DataFrame

    def of(self, name: str, side: int = 0, rows: Any = slice(None)) -> NDArray[Any]:
        """One of the values for each of these rows."""
        found: NDArray[Any] = self.values[name].to_numpy()[self.sides[side][rows]]
        return found

    def has(self, name: str) -> bool:
        return self.values[name].count() > 0

    def compact(self) -> "Coded":
        """With equal values under one code."""
        codes, firsts = encoded(self.values)
        if len(firsts) == len(codes):
            return self
        sides = [take(codes, each) if len(firsts) > 1 else zeros(len(each)) for each in self.sides]
        return Coded(sides, self.values[firsts])


def zeros(length: int) -> Codes:
    """Code 0 throughout, in no memory."""
    return np.broadcast_to(np.int32(0), length)


def records(count: int, kind: np.dtype[Any]) -> NDArray[Any]:
    """Zeroed records, none of which lies across two lines of the processor's cache."""
    memory = np.zeros(count * kind.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + count * kind.itemsize].view(kind)


def numbers(values: Iterable[Value]) -> tuple[Codes, list[Value]]:
    """For a few values in Python: each one's code, and the distinct ones."""
    known: dict[Value, int] = {}
    return np.array([known.setdefault(each, len(known)) for each in values], np.int32), [*known]


@compiled()
def take(table: NDArray[Any], codes: Codes) -> NDArray[Any]:
    """`table[codes]` for a long column. NumPy would first widen each code, at thrice the time."""
    found = np.empty(len(codes), table.dtype)
    for row in range(len(codes)):
        found[row] = table[codes[row]]
    return found


def hashed(frame: pl.DataFrame) -> Hashes:
    """Rows are told apart by a hash of 64 bits, which is ten times as fast as Polars' categoricals.

    Among a million names, two share one in about one run of 40 million.
    """
    hashes = frame.to_series().hash() if frame.width == 1 else frame.hash_rows()
    return hashes.to_numpy().view(np.int64)


def encoded(frame: pl.DataFrame) -> tuple[Codes, Codes]:
    """Each row's code, and the first row of each code."""
    return Codebook().encode(hashed(frame))


class Codebook:
    """Numbers distinct rows in the order in which they are met."""

    def __init__(self) -> None:
        self._count = 0
        self._table = np.zeros((0, 2), np.int64)  # a hash, and its code plus one

    def encode(self, hashes: Hashes) -> tuple[Codes, Codes]:
        """Each row's code, and the first row of each code that is new."""
        codes, firsts = np.empty(len(hashes), np.int32), [np.empty(0, np.int32)]
        for start in range(0, len(hashes), _BATCH):
            rows = slice(start, start + _BATCH)
            self._make_room(self._count + len(hashes[rows]))
            firsts.append(start + _look_up(self._table, self._count, hashes[rows], codes[rows]))
            self._count += len(firsts[-1])
        return codes, np.concatenate(firsts)

    def _make_room(self, count: int) -> None:
        """The table is NumPy's, which asks for large pages and so halves the time of a search."""
        if 2 * count > len(self._table):
            known, old = np.empty(self._count + 1, np.int64), self._table
            known[old[:, 1]] = old[:, 0]
            self._table = np.zeros((2 << count.bit_length(), 2), np.int64)
            known.flags.writeable = False  # as Polars' hashes are, so that one compiled loop serves
            _look_up(self._table, 0, known[1:], np.empty(self._count, np.int32))


@compiled()
def _look_up(table: NDArray[np.int64], known: int, hashes: Hashes, codes: Codes) -> Codes:
    firsts, count, last = np.empty(len(hashes), np.int32), 0, len(table) - 1
    for row, word in enumerate(hashes):
        at = word & last
        while table[at, 1] and table[at, 0] != word:
            at = (at + 1) & last
        if not table[at, 1]:
            firsts[count] = row
            count += 1
            table[at, 0], table[at, 1] = word, known + count
        codes[row] = table[at, 1] - 1
    return firsts[:count]


def distinct(*columns: tuple[NDArray[Any], int]) -> tuple[Codes, Codes]:
    """Each row's code and each code's first row, from columns of numbers under their bounds."""
    (first, size), *others = columns
    keys = first.astype(np.int32)
    for column, bound in others:
        if bound > 1:
            size *= bound
            keys = np.multiply(keys, bound, dtype=np.int32 if size < 2**31 else np.int64)
            keys += column
    if size > _DENSE:
        return encoded(pl.DataFrame({"key": keys}))
    return keys, _renumber(keys, size)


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


def colliding(columns: dict[str, Any]) -> NDArray[Any]:
    """The rows that are equal to another in all these columns."""
    hashes = pl.DataFrame(columns).hash_rows()
    ordered = np.sort(hashes.to_numpy())
    twice = pl.Series(ordered[1:][ordered[1:] == ordered[:-1]])
    return np.flatnonzero(hashes.is_in(twice.implode()).to_numpy())

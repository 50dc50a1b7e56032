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
Value = TypeVar("Value", bound=Hashable)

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
        codes, firsts = Codebook().encode(self.values)
        if len(firsts) == len(codes):
            return self
        sides = [codes[each] if len(firsts) > 1 else zeros(len(each)) for each in self.sides]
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


class Codebook:
    """Numbers the distinct rows of frames, in the order in which they are met.

    Rows are told apart by a hash of 64 bits, which is ten times as fast as Polars' categoricals.
    Among a million names, two share one in about one run of 40 million.
    """

    def __init__(self) -> None:
        self.count = 0
        self._slots = np.zeros((1024, 2), np.int64)  # a hash, and its code plus one

    def encode(self, frame: pl.DataFrame) -> tuple[Codes, Codes]:
        """Each row's code, and the first row of each code that is new."""
        hashes = frame.to_series().hash() if frame.width == 1 else frame.hash_rows()
        codes, firsts = np.empty((2, frame.height), np.int32)
        words, known = hashes.to_numpy().view(np.int64), self.count
        self._slots, self.count = _look_up(self._slots, known, words, codes, firsts)
        return codes, firsts[: self.count - known]


def _slot_of(slots: NDArray[np.int64], word: int) -> int:
    at = (word >> 20) & (len(slots) - 1)
    while slots[at, 1] and slots[at, 0] != word:
        at = (at + 1) & (len(slots) - 1)
    return at


@compiled(_slot_of)
def _look_up(
    slots: NDArray[np.int64], known: int, words: NDArray[np.int64], codes: Codes, firsts: Codes
) -> tuple[NDArray[np.int64], int]:
    count = row = 0
    while row < len(words):
        if 2 * (known + count) >= len(slots):
            old, slots = slots, np.zeros((4 * len(slots), 2), np.int64)
            for word, code in old:
                if code:
                    at = _slot_of(slots, word)
                    slots[at, 0], slots[at, 1] = word, code
        while row < len(words) and 2 * (known + count) < len(slots):
            at = _slot_of(slots, words[row])
            if not slots[at, 1]:
                firsts[count] = row
                count += 1
                slots[at, 0], slots[at, 1] = words[row], known + count
            codes[row] = slots[at, 1] - 1
            row += 1
    return slots, known + count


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
        return Codebook().encode(pl.DataFrame({"key": keys}))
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

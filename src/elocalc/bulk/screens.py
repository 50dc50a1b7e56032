"""Quick tests that a text is so ordinary that the exact readers would leave it as it is.

They decide nothing: whatever fails one is given to those readers.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.compiling import compiled
from elocalc.model.languages import meanings

FIGURES = r"^[1-9][0-9]{0,14}$"
TEXT = r"^[0-9A-Za-z][!-~]{0,200}(?: [!-~]{1,200}){0,8}$"
CAPITALS = r"^[A-Z.]{2,8} | [A-Z]{2,3}$"  # as a title is written
_NAME = r"^[0-9A-Za-z][0-9A-Za-z,.'_-]{0,60}(?: [0-9A-Za-z,.'_-]{1,60}){0,8}$"
_ZERO, _NINE, _A, _Z, _LF, _APOSTROPHE, _ACCENT = b"09az\n'`"


def plain_names(names: pl.Series) -> NDArray[np.bool_]:
    """With no title, bracket or odd sign, and none of the letters of a word such as `bye`."""
    shaped = names.str.contains(_NAME) & ~names.str.contains(CAPITALS)
    words = np.isin(letter_sums(names, figures=False), _word_sums())
    return np.asarray(shaped.fill_null(value=False).to_numpy() & ~words)


def plain_ids(ids: pl.Series) -> NDArray[np.bool_]:
    return ids.str.contains(FIGURES).fill_null(value=True).to_numpy()


def letter_sums(texts: pl.Series, *, figures: bool = True) -> NDArray[np.int64]:
    """One number for all the texts with the same letters and figures, in any order or case."""
    data = texts.fill_null("").str.join("\n").cast(pl.Binary).item() + b"\n"
    if data.count(b"\n") > max(len(texts), 1):
        return letter_sums(texts.str.replace_all("\n", " "), figures=figures)
    return _sums(np.frombuffer(data, np.uint8), figures, len(texts))


@cache
def _word_sums() -> NDArray[np.int64]:
    parts = ("byes", "unknown", "totals", "owners", "headings")
    words: Iterable[str] = (word for part in parts for word in meanings(part))
    return np.unique(letter_sums(pl.Series([*words]), figures=False))


def _mixed(number: int) -> int:
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(bits ^ (bits >> np.uint64(29)))  # type: ignore[return-value]  # for Numba


@compiled(_mixed)
def _sums(data: NDArray[np.uint8], figures: bool, count: int) -> NDArray[np.int64]:
    sums, row, total, run = np.zeros(count + 1, np.int64), 0, 0, 0
    for byte in data:
        if _ZERO <= byte <= _NINE:
            run = run * 257 + byte + 256
        elif byte not in (_APOSTROPHE, _ACCENT):
            if run and figures:
                total += _mixed(run)
            run = 0
            if byte > 127 or _A <= byte | 32 <= _Z:
                total += _mixed(byte | 32)
            elif byte == _LF:
                sums[row], row, total = total, row + 1, 0
    return sums[:count]

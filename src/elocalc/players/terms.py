"""What the index holds for a name, and what a search asks of it.

`Ivanov` is held as its beginnings (`_i`, `_iv` … `_ivanov`), as a whole (`_ivanov_`) and as its
runs of four letters (`ivan`, `vano`, `anov`); a longer word also as its runs of eight. Every search
is then for a few exact terms, which SQLite streams in order and stops at the limit. Its own prefix
search gathers every match first.
"""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from elocalc.model.names import fold

_RUNS = (8, 4)
_MOST_WORDS = 8
# FIDE writes Hübner as Huebner about as often as it writes Hubner.
SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def terms_of(name: str) -> str:
    return " ".join(map(_terms_of_word, fold(name).split()))


@lru_cache(100_000)
def _terms_of_word(word: str) -> str:
    marked = f"_{word}_"
    terms = [marked[:end] for end in range(2, len(marked) + 1)]
    terms += [word[at : at + size] for size in _RUNS for at in range(len(word) - size + 1)]
    return " ".join(terms)


def _cover(word: str) -> list[str]:
    """The fewest runs that hold every letter: each further term slows a search for common names."""
    for size in _RUNS:
        if (last := len(word) - size) >= 0:
            return [word[at : at + size] for at in (*range(0, last, size), last)]
    return [f"_{word}"]


class Search:
    """Typed text as three ever wider queries: for whole words, their beginnings, and any part."""

    def __init__(self, text: str) -> None:
        spelt_out = unicodedata.normalize("NFC", text).lower().translate(SPELT_OUT)
        spellings = dict.fromkeys([fold(text), fold(spelt_out)])
        self._spellings = [each.split()[:_MOST_WORDS] for each in spellings if each]
        self.whole = self._query(lambda word: [f"_{word}_"])
        self.beginning = self._query(lambda word: [f"_{word}"])
        self.inside = self._query(_cover)

    def is_whole(self, name: str) -> bool:
        words = set(fold(name).split())
        return any(map(words.issuperset, self._spellings))

    def is_inside(self, name: str) -> bool:
        """The index cannot tell whether the runs that it found follow each other."""
        folded = fold(name)
        return any(all(word in folded for word in words) for words in self._spellings)

    def _query(self, terms: Callable[[str], list[str]]) -> str:
        return " OR ".join(
            " AND ".join(f'"{term}"' for word in words for term in terms(word))
            for words in self._spellings
        )

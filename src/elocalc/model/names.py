"""Players' names: matching them as people would, and spotting one name spelt two ways."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys([*range(0x300, 0x370), "'", "’", "`"])
)
_WORD = re.compile(r"[^\W_]+")
_SHORTEST_TYPO = 10  # shorter names that differ by a letter are mostly different people


def fold(name: str) -> str:
    """Lower-case words without accents or punctuation: `Gähler,Jörg` gives `gahler jorg`."""
    if name.isascii():
        plain = name.lower().replace("'", "").replace("`", "")
    else:
        plain = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    return " ".join(_WORD.findall(plain))


def near_duplicates(names: Iterable[str]) -> list[tuple[str, str]]:
    """Sorted pairs of different names that may be one person's.

    They differ in case, accents, punctuation or word order; or one shortens the other to an
    initial or drops its last word; or they differ by one letter. Only neighbours in sorted order
    are compared, so the time is near linear and a crowded list can hide a pair.
    """
    pairs = set()
    by_words: dict[str, str] = {}
    by_fold: dict[str, str] = {}
    for name in dict.fromkeys(names):
        if folded := fold(name):
            first = by_words.setdefault("".join(sorted(folded.split())), name)
            if first == name:
                by_fold[folded] = name
            elif _digits(first) == _digits(name):
                pairs.add((first, name))
    pairs.update((by_fold[one], by_fold[other]) for one, other in _close(sorted(by_fold)))
    return sorted({(min(pair), max(pair)) for pair in pairs})


def _close(folded: list[str]) -> Iterator[tuple[str, str]]:
    for one, other in pairwise(folded):
        if _shortens(one, other) or _one_typo(one, other):
            yield one, other
    for one, other in pairwise(sorted(name[::-1] for name in folded)):
        if _one_typo(one, other):
            yield one[::-1], other[::-1]


def _shortens(short: str, full: str) -> bool:
    return (
        full.startswith(short)
        and " " in short
        and (short[-2] == " " or full[len(short)] == " ")
        and _digits(short) == _digits(full)
    )


def _one_typo(one: str, other: str) -> bool:
    return min(len(one), len(other)) >= _SHORTEST_TYPO and one_typo(one, other)


def one_typo(one: str, other: str) -> bool:
    """One letter added, dropped, changed or swapped with the next."""
    if len(one) > len(other):
        one, other = other, one
    if len(other) - len(one) > 1:
        return False
    at = 0
    while at < len(one) and one[at] == other[at]:
        at += 1
    if len(one) < len(other):
        typo = one[at:] == other[at + 1 :]
    else:
        swapped = one[at : at + 2] == other[at : at + 2][::-1]
        typo = one[at + 1 + swapped :] == other[at + 1 + swapped :]
    return typo and _digits(one) == _digits(other)


def _digits(name: str) -> list[str]:
    """`Player 1` and `Player 2` are numbered to be told apart."""
    return sorted(re.findall(r"\d+", name))

"""Names that may be one person's, to point out and never to merge."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from elocalc.model.identity.spelling import untitled
from elocalc.model.names import fold, one_typo

# Letters that transliterations and spellings by ear exchange: Jussupow, Yusupov, Iousoupov.
_SOUNDS = {"sch": "s", "sh": "s", "sz": "s", "tch": "c", "ch": "c", "cz": "c", "kh": "h", "ph": "f"}
_SOUNDS |= {"th": "t", "ck": "c", "ks": "x", "k": "c", "w": "v", "ff": "v", "y": "i", "j": "i"}
_SOUNDS |= {"ae": "a", "oe": "o", "ue": "u", "ou": "u", "z": "s"}
_SOUND = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(\D)(?=\1)")
_NUMBER = re.compile(r"\d+")
_CROWD = 40  # a word that so many names share, such as a common first name, tells nothing
_MOST_WORDS = 5
_SHORTEST_TYPO = 7  # shorter names that differ by a letter are mostly different people

Words = tuple[str, ...]


class _Name(NamedTuple):
    """What is compared of a name."""

    text: str
    words: Words
    letters: str  # in alphabetical order
    numbers: list[str]


def _words(name: str) -> Words:
    sounded = _SOUND.sub(lambda found: _SOUNDS[found[0]], fold(untitled(name[:200])))
    return tuple(_DOUBLED.sub("", sounded).split())


def may_be(one: str, other: str) -> bool:
    """Whether one ID can stand beside both names: not if, in one script, nothing is alike."""
    if one == other:
        return True
    ours, theirs = ([w for w in _words(n) if len(w) > 1 and w.isalpha()] for n in (one, other))
    if not ours or not theirs or _scripts(ours).isdisjoint(_scripts(theirs)):
        return True
    return any(len(word) > 3 and word in "".join(theirs) for word in ours) or any(
        a[:4] == b[:4] or (len(b) > 3 and b in a) or SequenceMatcher(None, a, b).ratio() >= 0.8
        for a in ours
        for b in theirs
    )


def _scripts(words: Iterable[str]) -> set[str]:
    return {unicodedata.name(word[0], "?").split()[0] for word in words}


class LookAlikes:
    """Known names, searched for those that a new name may stand for.

    >>> LookAlikes(["Dov, Ada", "Ben Eck", "Ada Lind"]).of("A. Dov")
    ['Dov, Ada']
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._holding: dict[str, list[_Name]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        ours, terms = _with_terms(name)
        for term in terms:
            if len(held := self._holding[term]) <= _CROWD:
                held.append(ours)

    def of(self, name: str) -> list[str]:
        """Likeliest first: another order or spelling, initials, a part, one letter's slip."""
        ours, terms = _with_terms(name)
        near: dict[str, _Name] = {}
        for shelf in filter(None, map(self._holding.get, terms)):
            if len(shelf) <= _CROWD:
                for theirs in shelf:
                    # `Player 1` and `Player 2` are numbered to be told apart.
                    if theirs.numbers == ours.numbers and theirs.text != name:
                        near[theirs.text] = theirs
        ranked = [(far, text) for text, each in near.items() if (far := _distance(ours, each))]
        return [text for _, text in sorted(ranked)]


@lru_cache(maxsize=1)  # a name is searched for, and then added
def _with_terms(name: str) -> tuple[_Name, set[str]]:
    """With what a look-alike shares: its letters, a word, or an end of its only word."""
    words = _words(name)
    letters = "".join(sorted("".join(words)))
    terms, first = {letters}, words[:_MOST_WORDS]
    for word in first:
        if len(word) > 1 and not word.isdecimal():
            for other in first:
                terms.add(f" {word}" if other == word else f"{word} {other[0]}")
    if len(words) == 1:
        terms.update((f"{words[0][:4]}-", f"-{words[0][-4:]}"))
    numbers = [] if letters.isalpha() else _NUMBER.findall(" ".join(words))
    return _Name(name, words, letters, numbers), terms


def _distance(one: _Name, other: _Name) -> int:
    """From 1 for the closest to 4, or 0 where the two are not alike."""
    short, full = one.words, other.words
    if len(short) > len(full):
        short, full = full, short
    if not short:
        return 0
    if one.letters == other.letters and (
        sorted(short) == sorted(full) or "".join(short) in ("".join(full), "".join(full[::-1]))
    ):
        return 1
    if len(full) > _MOST_WORDS:
        return 0
    ours, theirs = [w for w in short if w not in full], [w for w in full if w not in short]
    if _are_shortened(ours, theirs) and any(len(word) > 1 and word in full for word in short):
        return 2 if len(short) == len(full) else 3
    slip = len(ours) == len(theirs) == 1 and one_typo(ours[0], theirs[0])
    if not slip or min(len(ours[0]), len(theirs[0])) == 1:
        return 0
    return 4 if max(len(" ".join(short)), len(" ".join(full))) >= _SHORTEST_TYPO else 0


def _are_shortened(ours: list[str], theirs: list[str]) -> bool:
    """Whether each of our words starts another of theirs, or the other way round."""
    for others in permutations(theirs, len(ours)):
        for a, b in zip(ours, others, strict=True):
            if not (a.startswith(b) or b.startswith(a)):
                break
        else:
            return True
    return False

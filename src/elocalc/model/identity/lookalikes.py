"""Names that may be one person's, to point out and never to merge."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations

from elocalc.model.identity.spelling import untitled
from elocalc.model.names import fold, one_typo

# Letters that transliterations and spellings by ear exchange: Jussupow, Yusupov, Iousoupov.
_SOUNDS = {"sch": "s", "sh": "s", "sz": "s", "tch": "c", "ch": "c", "cz": "c", "kh": "h", "ph": "f"}
_SOUNDS |= {"th": "t", "ck": "c", "ks": "x", "k": "c", "w": "v", "ff": "v", "y": "i", "j": "i"}
_SOUNDS |= {"ae": "a", "oe": "o", "ue": "u", "ou": "u", "z": "s"}
_SOUND = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(\D)\1+")
_CROWD = 40  # a word that so many names share, such as a common first name, tells nothing
_MOST_WORDS = 5
_SHORTEST_TYPO = 7  # shorter names that differ by a letter are mostly different people

Words = tuple[str, ...]


@lru_cache(maxsize=1)  # a name is searched for, and then added
def _words(name: str) -> Words:
    sounded = _SOUND.sub(lambda found: _SOUNDS[found[0]], fold(untitled(name[:200])))
    return tuple(_DOUBLED.sub(r"\1", sounded).split())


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
        self._holding: dict[str, list[tuple[str, Words]]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        words = _words(name)
        for term in _terms(words):
            if len(held := self._holding[term]) <= _CROWD:
                held.append((name, words))

    def of(self, name: str) -> list[str]:
        """Likeliest first: another order or spelling, initials, a part, one letter's slip."""
        words = _words(name)
        shelves = (self._holding.get(term, ()) for term in _terms(words))
        near = dict(each for shelf in shelves if len(shelf) <= _CROWD for each in shelf)
        ranked = [(_distance(words, theirs), each) for each, theirs in near.items() if each != name]
        return [each for _, each in sorted(pair for pair in ranked if pair[0])]


def _terms(words: Words) -> Iterator[str]:
    """What a look-alike shares with a name: a word, its letters, or an end of its only word."""
    yield "".join(sorted("".join(words)))
    for word in dict.fromkeys(words[:_MOST_WORDS]):
        if len(word) > 1 and not word.isdecimal():
            yield f" {word}"
            yield from {f"{word} {other[0]}" for other in words[:_MOST_WORDS] if other != word}
    if len(words) == 1:
        yield from (f"{words[0][:4]}-", f"-{words[0][-4:]}")


@lru_cache(maxsize=65_536)  # a list compares its names when they are read, and again when rated
def _distance(one: Words, other: Words) -> int:
    """From 1 for the closest to 4, or 0 where the two are not alike."""
    short, full = sorted((one, other), key=len)
    found = _likeness(short, full) if short else 0
    # `Player 1` and `Player 2` are numbered to be told apart.
    return found if found and _numbers(one) == _numbers(other) else 0


def _numbers(words: Words) -> list[str]:
    return re.findall(r"\d+", " ".join(words))


def _likeness(short: Words, full: Words) -> int:
    if sorted(short) == sorted(full) or "".join(short) in ("".join(full), "".join(full[::-1])):
        return 1
    ours, theirs = [w for w in short if w not in full], [w for w in full if w not in short]
    if len(full) > _MOST_WORDS:
        return 0
    if any(len(word) > 1 and word in full for word in short):
        for others in permutations(theirs, len(ours)):
            if all(a.startswith(b) or b.startswith(a) for a, b in zip(ours, others, strict=True)):
                return 2 if len(short) == len(full) else 3
    long = max(len(" ".join(short)), len(" ".join(full))) >= _SHORTEST_TYPO
    slip = len(ours) == len(theirs) == 1 and min(len(ours[0]), len(theirs[0])) > 1
    return 4 if long and slip and one_typo(ours[0], theirs[0]) else 0

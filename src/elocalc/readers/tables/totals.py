"""Rows that sum up the others, which are no games."""

from collections.abc import Sequence
from functools import cache, lru_cache

from elocalc.model.languages import meaning, meanings
from elocalc.model.names import fold
from elocalc.readers.headings import SCORES, label
from elocalc.readers.tables.scores import halves

_LONGEST = 50


@lru_cache(maxsize=4096)
def is_totals(text: str) -> bool:
    """`Total`, `Elo moyen` or `Average opponent rating`, but not the player `Media, Juan`."""
    if len(text) > _LONGEST or not speaks_of_totals(text):
        return False
    words = [word for word in fold(text).split() if not word.isdigit()]
    rest = " ".join(word for word in words if not meaning("totals", word))
    return bool(meaning("totals", text)) or not (rest and label(rest).loose)


def speaks_of_totals(text: str) -> bool:
    return any(meaning("totals", word) for word in [text, *fold(text).split()[:6]])


def is_prose(text: str) -> bool:
    """Several words that are no name, which would end in a capital or have none."""
    words = text.split()
    ends_small = len(words) > 1 and words[-1].isalpha() and words[-1].islower()
    return ends_small and (len(words) > 2 or not text.islower())


def is_summary(text: str) -> bool:
    """A label that is nobody's name: `League total`, `Gegnerdurchschnitt`, `Best win`."""
    plain = fold(text[:_LONGEST])
    if is_prose(text) and any(map(_is_of_the_card, plain.split())):
        return True
    return "," not in text and any(
        word in plain.split() or (word[7:] and word in plain) for word in _plain_words()
    )


def _is_of_the_card(word: str) -> bool:
    said = label(word)
    known = said.what == "rating" or said.owner == "opponent" or meaning("totals", word)
    return len(word) > 2 and bool(known or meaning("results", word) in ("win", "wins", "loss"))


@cache
def _plain_words() -> list[str]:
    return [word for word in meanings("totals") if len(word) > 6 or word.startswith("tota")]


def sums_up(figure: str, above: Sequence[str]) -> bool:
    """Whether this is the sum of the figures above it, or their mean."""
    own = halves(figure)
    known = [each for each in map(halves, above) if each is not None]
    if own is None or len(known) < 2:
        return False
    return own == sum(known) or abs(own - sum(known) / len(known)) <= (2 if own > 200 else 0.5)


def is_statistic(text: str) -> bool:
    """A label below a card, before its one figure: `Wins`, `New rating`."""
    if len(text) < 3:
        return False
    said = label(text.strip("0123456789 :"))
    figure = said.what in (*SCORES, "rating", "games", "k") and not said.loose
    return figure or meaning("results", text) in ("wins", "win", "draw", "loss")

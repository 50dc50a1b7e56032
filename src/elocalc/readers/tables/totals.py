"""Rows that sum up the others, which are no games."""

from collections.abc import Sequence
from functools import cache, lru_cache

from elocalc.model.languages import meaning, meanings
from elocalc.model.names import fold
from elocalc.readers.headings import SCORES, label
from elocalc.readers.tables.roles.choice import halves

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


def has_plain_word(text: str) -> bool:
    """A word for totals that is nobody's name: `League total`, `Gegnerdurchschnitt`."""
    plain = fold(text[:_LONGEST])
    return "," not in text and any(
        word in plain.split() or (word[7:] and word in plain) for word in _plain_words()
    )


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

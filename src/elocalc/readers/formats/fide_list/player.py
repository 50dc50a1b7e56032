"""A player on FIDE's list, and the rows that could not be read."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from elocalc.model import limits
from elocalc.model.errors import quote
from elocalc.model.message import Message
from elocalc.readers import fields
from elocalc.systems.fide.editions import SYSTEM_NAMES

POOLS = tuple(SYSTEM_NAMES)
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class ListedRating:
    pool: str
    rating: int
    k: int | None = None  # before the limit of 700; None where the list has 0 or nothing
    games: int = 0  # in the list's month, not in the career
    active: bool = True


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    id: str
    name: str
    federation: str = ""
    sex: str = ""  # "M" or "F"
    title: str = ""
    women_title: str = ""
    born: int | None = None
    standard: ListedRating | None = None
    rapid: ListedRating | None = None
    blitz: ListedRating | None = None

    def rating_in(self, pool: str) -> ListedRating | None:
        """The rating that counts in `pool`. With no rapid or blitz rating it is the standard one
        (7.2.1), whose `pool` then says so, and whose K does not carry over."""
        own: ListedRating | None = getattr(self, pool)
        if own or not self.standard:
            return own
        return ListedRating("standard", self.standard.rating, active=self.standard.active)


class BadLine(NamedTuple):
    line: int
    cause: str


class RowError(ValueError):
    """One row cannot be read; the others may be sound."""


def listed_player(
    fide_id: str,
    name: str,
    federation: str,
    sex: str,
    title: str,
    women_title: str,
    born: str,
    ratings: dict[str, ListedRating | None],
) -> ListedPlayer:
    """A player from the fields as either format writes them."""
    fide_id = fide_id.strip()
    if not (fide_id.isascii() and fide_id.isdigit() and len(fide_id) <= 15):
        raise RowError(Message("{value} is not a FIDE ID.", value=quote(fide_id)))
    if len(name) > _LONGEST_NAME:
        raise RowError(Message("The name is over {most} characters long.", most=_LONGEST_NAME))
    return ListedPlayer(
        str(int(fide_id)),
        fields.clean(name).replace(" ,", ",").strip(", "),
        fields.federation(federation),
        _SEXES.get(sex.strip().upper(), ""),
        fields.title(title) or fields.title(women_title),
        fields.title(women_title),
        _birth_year(born[:20]),
        **ratings,
    )


_SEXES = {"M": "M", "F": "F", "W": "F"}
_birth_year = lru_cache(1024)(fields.birth_year)


@lru_cache(65_536)
def listed_rating(pool: str, rating: str, games: str, k: str, flag: str) -> ListedRating | None:
    """None for an unrated player."""
    if not (points := _number(rating, Message("{value} is not a rating."), limits.MAX_RATING)):
        return None
    return ListedRating(
        pool,
        points,
        _number(k, Message("{value} is not a K."), limits.MAX_K) or None,
        _number(games, Message("{value} is not a number of games."), 9999),
        "i" not in flag.lower(),
    )


def _number(text: str, fault: Message, most: int) -> int:
    digits = text.strip() or "0"
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= most):
        raise RowError(fault.filled(value=quote(text)))
    return int(digits)

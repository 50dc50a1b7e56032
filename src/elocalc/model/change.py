"""A rating change that explains itself."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from elocalc.model.game import Game
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.numbers import Number, fixed, plural

PUBLISHED = "published_rating"  # a Figure's name


@dataclass(frozen=True, slots=True)
class Note:
    """Something assumed, capped or left out. Programs match on `code`, so codes never change.

    `data` holds the figures and names that `text` speaks of.
    """

    code: str
    text: str
    data: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    # The end of `text`, where it is advice for the calculator that is no use with a file.
    how_to_type: str = field(default="", compare=False, repr=False)
    # The statement with `{games}` for its count, where notes of several periods can be added up.
    template: str = field(default="", compare=False, repr=False)

    @classmethod
    def counting(
        cls, code: str, template: str, games: int, how_to_type: str = "", **data: Any
    ) -> "Note":
        text = f"{template.format(games=plural(games, 'game'), **data)} {how_to_type}".strip()
        return cls(code, text, {**data, "games": games}, how_to_type, template)

    @property
    def statement(self) -> str:
        return self.text.removesuffix(self.how_to_type).strip()


@dataclass(frozen=True, slots=True)
class Step:
    """One line of working, with the article of the regulations that it follows, and its figures."""

    text: str
    article: str = ""
    data: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)


class _Working:
    """A field that takes steps, or a function that writes them when they are first read."""

    def __get__(self, change: Any, owner: type | None = None) -> tuple[Step, ...]:
        # On the class this raises AttributeError, which tells `dataclass` that it has no default.
        if callable(change._working):
            self.__set__(change, tuple(change._working()))
        steps: tuple[Step, ...] = change._working
        return steps

    def __set__(self, change: Any, steps: tuple[Step, ...] | Callable[[], Iterable[Step]]) -> None:
        object.__setattr__(change, "_working", steps)


def new_rating_step(rating: Number, change: Number, places: int | None = None) -> Step:
    """The last line of a working."""
    sign = "−" if change < 0 else "+"
    return Step(
        f"New rating: {fixed(rating)} {sign} {fixed(-change if change < 0 else change, places)} "
        f"= {fixed(rating + change, places)}",
        data={"rating": rating, "change": change, "new_rating": rating + change},
    )


@dataclass(frozen=True, slots=True)
class Check:
    """One requirement. `met` is None where the input cannot tell."""

    code: str
    text: str
    met: bool | None
    needed: str = ""
    reached: str = ""
    article: str = ""


@dataclass(frozen=True, slots=True)
class Figure:
    """A result that only some systems have, such as a new deviation or bonus points."""

    name: str
    label: str
    value: Number
    places: int = 2
    feeds: str = ""  # the input that this figure becomes in the next period


@dataclass(frozen=True, slots=True)
class GameChange:
    """What one game did. One that is not rated has a `reason`, a key of `exclusions.REASONS`."""

    game: Game
    difference: Number | None = None  # own minus opponent's rating, after any cap
    expected: Decimal | None = None
    change: Decimal | None = None
    reason: str = ""

    @property
    def rated(self) -> bool:
        return not self.reason

    @property
    def opponent(self) -> Number | None:
        return self.game.opponent

    @property
    def score(self) -> Decimal | None:
        return self.game.result.points

    def to_row(self) -> PlainRow:
        return self.game.to_row() | row_of(self, "expected", "change", "rated", "reason")


@dataclass(frozen=True, slots=True)
class EventChange:
    """One event's part of a period."""

    date: datetime.date | None
    rules: datetime.date | None
    rating: Number
    k: Number | None
    effective_k: Number | None
    raw_change: Decimal


@dataclass(frozen=True, slots=True)
class ListChange:
    """One list's part of a change that spans several."""

    list: datetime.date  # its first day
    change: "RatingChange"


@dataclass(frozen=True, kw_only=True)
class RatingChange:
    """One player's period. `rules`, `k` and `effective_k` are the last event's.

    `change` and `new_rating` are as the system publishes them: ints where it rounds.
    """

    system: str
    rating: Number
    rated_games: int
    score: Decimal
    expected: Decimal
    raw_change: Decimal
    change: Number
    new_rating: Number
    games: tuple[GameChange, ...]
    working: _Working = _Working()  # in a whole list, most are never read
    notes: tuple[Note, ...]
    rules: datetime.date | None = None
    k: Number | None = None
    effective_k: Number | None = None
    below_floor: bool = False
    estimate: bool = False  # the official figure needs more than one player's games
    events: tuple[EventChange, ...] = ()
    figures: tuple[Figure, ...] = ()
    lists: tuple[ListChange, ...] = ()  # only where it is rated list by list

    @property
    def unrounded(self) -> Decimal:
        return self.rating + self.raw_change

    __repr__ = short_repr("system", "rating", "change", "new_rating", "games", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each game."""
        return [each.to_row() for each in self.games]


def published_rating(change: RatingChange) -> Number:
    """The new rating, also where the system keeps decimals but shows a whole number."""
    shown = (each.value for each in change.figures if each.name == PUBLISHED)
    return next(shown, change.new_rating)

"""A rating change that explains itself."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from elocalc.model.game import Game
from elocalc.model.message import Joined, Message, listed
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.numbers import Number, fixed
from elocalc.model.unchanging import made_at_once

# Names of a Figure that mean the same in every system that gives it.
PUBLISHED = "published_rating"
PERFORMANCE = "performance"
FIRST_RATING = "first_rating"  # the player had none, so the change starts from this one
CONVERSION = "conversion"  # the points that came from a reform, and not from games


@dataclass(frozen=True, slots=True)
class Note:
    """Something assumed, capped or left out. Programs match on `code`, so codes never change.

    `data` holds the figures and names that `text` speaks of.
    """

    code: str
    text: str
    data: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    # The last part of `text`, where it is advice for the calculator that is no use with a file.
    how_to_type: str = field(default="", compare=False, repr=False)
    adds_up: bool = field(default=False, compare=False, repr=False)  # over several periods

    @classmethod
    def advising(
        cls, code: str, statement: str, data: Mapping[str, Any], how_to_type: str
    ) -> "Note":
        """A note that ends by saying what to type in the calculator."""
        return cls(code, Joined(" ", [statement, how_to_type]), data, how_to_type)

    @classmethod
    def counting(
        cls, code: str, words: Message, games: int, how_to_type: str = "", **data: Any
    ) -> "Note":
        """A note on some games. `words` has blanks for their `count` and for `data`."""
        text: str = words.filled(count=games, **data)
        text = Joined(" ", [text, how_to_type]) if how_to_type else text
        return cls(code, text, {**data, "games": games}, how_to_type, adds_up=True)

    @classmethod
    def listing(
        cls, code: str, words: Message, items: Sequence[object], **arguments: Any
    ) -> list["Note"]:
        """A note whose blank `{items}` names the first few, or no note if there are none."""
        if not items:
            return []
        named = listed(items, "; ")
        text = words.filled(items=named, count=len(items), **arguments)
        return [cls(code, text, {"items": tuple(items)})]

    @property
    def statement(self) -> str:
        """The text without `how_to_type`."""
        first = self.text.parts[0] if self.how_to_type and isinstance(self.text, Joined) else None
        return first if isinstance(first, str) else self.text


@dataclass(frozen=True, slots=True)
class Step:
    """One line of working, with the article of the regulations that it follows, and its figures."""

    text: str
    article: str = ""
    data: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)


class _Working:
    """A field that takes steps, or a function that writes them when they are first read."""

    def __get__(self, change: Any, owner: type | None = None) -> tuple[Step, ...]:
        if change is None:
            raise AttributeError  # which tells `dataclass` that the field has no default
        held = vars(change)
        if callable(held["working"]):
            held["working"] = tuple(held["working"]())
        steps: tuple[Step, ...] = held["working"]
        return steps

    def __set__(self, change: Any, steps: tuple[Step, ...] | Callable[[], Iterable[Step]]) -> None:
        vars(change)["working"] = steps


def new_rating_step(rating: Number, change: Number, places: int | None = None) -> Step:
    """The last line of a working."""
    sign = "−" if change < 0 else "+"
    return Step(
        Message(
            "New rating: {rating} {sign} {change} = {new}",
            rating=fixed(rating),
            sign=sign,
            change=fixed(-change if change < 0 else change, places),
            new=fixed(rating + change, places),
        ),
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


@made_at_once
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


def figure_of(change: RatingChange, name: str) -> Number | None:
    return next((each.value for each in change.figures if each.name == name), None)


def published_rating(change: RatingChange) -> Number:
    """The new rating, also where the system keeps decimals but shows a whole number."""
    shown = (each.value for each in change.figures if each.name == PUBLISHED)
    return next(shown, change.new_rating)

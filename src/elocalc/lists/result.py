"""What a run over a whole list gives, whichever engine made it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple, Protocol

from elocalc.model.change import Note

MOVERS = 5  # how many gains and losses a summary shows
MOVER_COLUMNS = ("player", "id", "previous_rating", "rating", "change", "rated_games")
RESULTS = ("previous_rating", "rated_games", "change")  # a list's last columns: this run's
# A CSV for people rounds these figures, and keeps every digit in a column such as `exact_rating`.
ROUNDED = {"rating": 2, "deviation": 2, "volatility": 6}

Progress = Callable[[str, int, int], None]  # told the stage, how much of it is done, and of what


class HandOver(Exception):  # noqa: N818  # no fault: the exact engine takes the input
    """The accelerator cannot be sure of giving the exact engine's answer. The text says why."""


class Tabular(Protocol):
    """Rows under named columns: `Rows`, or a Polars frame."""

    @property
    def columns(self) -> list[str]: ...

    @property
    def height(self) -> int: ...

    def iter_rows(self) -> Iterator[tuple[Any, ...]]: ...


@dataclass(frozen=True, slots=True)
class Rows:
    """A table in plain Python. A cell is None or of its column's kind: str, int, float or date."""

    kinds: Mapping[str, type]
    rows: Sequence[tuple[Any, ...]] = ()

    @property
    def columns(self) -> list[str]:
        return list(self.kinds)

    @property
    def height(self) -> int:
        return len(self.rows)

    def iter_rows(self) -> Iterator[tuple[Any, ...]]:
        return iter(self.rows)


def named_rows(table: Tabular) -> Iterator[dict[str, Any]]:
    """Each row as a mapping from column to cell."""
    columns = table.columns
    return (dict(zip(columns, row, strict=True)) for row in table.iter_rows())


class Prediction(NamedTuple):
    """How well the ratings before each game foretold White's score."""

    games: int
    error: float  # the mean of (score − expected)²
    blind_error: float  # the same, if every game were expected to be even
    favourite_won: float | None  # the share of the decisive games that had a favourite

    @classmethod
    def of(
        cls, games: float, error: float, blind: float, right: float, called: float
    ) -> "Prediction | None":
        """From sums over the games."""
        won = right / called if called else None
        return cls(int(games), error / games, blind / games, won) if games else None


def predict(sums: Any, score: float, expected: float) -> None:
    """Adds one game to the five sums of `Prediction.of`. The accelerator compiles it."""
    lean = (score - 0.5) * (expected - 0.5)
    sums[0] += 1
    sums[1] += (score - expected) ** 2
    sums[2] += (score - 0.5) ** 2
    sums[3] += lean > 0
    sums[4] += lean != 0


@dataclass(slots=True)
class GameErrors:
    """(score − expected)² for each game, so that two systems can be compared game by game."""

    games: int = 0
    by_game: dict[Hashable, float] = field(default_factory=dict)


class Trial(NamedTuple):
    """One system in a comparison, and how well it predicted the games."""

    system: str
    options: Mapping[str, Any]  # those of `rate`
    error: float  # as in `Prediction`
    is_current: bool = False  # the run itself was rated this way
    is_worse: bool = False  # than the best, by more than luck explains

    def to_data(self) -> dict[str, Any]:
        return {"system": self.system, "options": dict(self.options), "error": self.error}


class Side(NamedTuple):
    """One player in one game."""

    person: int | None  # None for a stranger, and for the missing opponent of a bye
    rating: float | None  # on which the game was rated
    score: float | None  # None unless the game was played
    change: float | None  # None unless it counted for this player


class ListGame(NamedTuple):
    day: date
    report: int  # its tournament's place in `Record.events`
    place: str  # the file, with its sheet
    line: int | None
    result: str  # as in `1-0`
    coloured: bool  # False where the file does not say who had White
    white: Side
    black: Side
    reason: str  # why it is left out; nothing if it is rated


class RunDetails(NamedTuple):
    """Every game and every move of a rating, which only the exact engine keeps."""

    people: Sequence[int]  # the person in each row of the list
    events: Sequence[str]
    games: Sequence[ListGame]  # in the order rated
    ratings: Mapping[int, Sequence[tuple[date, float]]]  # each person's, from their start
    dated: bool
    since: date | None


@dataclass(frozen=True, kw_only=True)
class ListResult:
    """A new list, and all that is known of the run that made it."""

    system: str
    period: str
    engine: str  # "exact" or "bulk"
    as_of: date | None
    players: Tabular  # by rating, then name, then ID
    history: Tabular | None
    bad_rows: Tabular  # file, line, cause and the row's cells
    newcomers: Tabular  # the `player` and `id` of those whom the given list lacks
    gains: Tabular  # `MOVER_COLUMNS` of those who played, largest first, then by name
    losses: Tabular
    games_read: int
    games_rated: int
    left_out: Mapping[str, int]  # by reason
    near_duplicates: Sequence[tuple[str, str]]  # a newcomer's name, and one like it
    prediction: Prediction | None
    notes: tuple[Note, ...]
    others: Sequence[str] = ()  # the list's columns of no use here, such as a telephone number
    record: RunDetails | None = None
    audit: Tabular | None = None
    errors: GameErrors | None = None  # only where systems are to be compared
    comparison: Sequence[Trial] | None = None  # the best first

"""What a run over a whole list gives, whichever engine made it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, Protocol

from elocalc.model.change import Note

MOVERS = 5  # how many gains and losses a summary shows
MOVER_COLUMNS = ("player", "id", "previous_rating", "rating", "change", "rated_games")


class HandOver(Exception):  # noqa: N818  # no fault: the exact engine takes the input
    """The accelerator cannot be sure of giving the exact engine's answer. The text says why."""


class Table(Protocol):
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


def named_rows(table: Table) -> Iterator[dict[str, Any]]:
    """Each row as a mapping from column to cell."""
    columns = table.columns
    return (dict(zip(columns, row, strict=True)) for row in table.iter_rows())


class Prediction(NamedTuple):
    """How well the ratings before each game foretold White's score."""

    games: int
    error: float  # the mean of (score − expected)²
    blind_error: float  # the same, if every game were expected to be even
    favourite_won: float | None  # the share of the decisive games that had a favourite


@dataclass(frozen=True, kw_only=True)
class ListResult:
    """A new list, and all that is known of the run that made it."""

    system: str
    period: str
    engine: str  # "exact" or "bulk"
    as_of: date | None
    players: Table  # by rating, then name, then ID
    history: Table | None
    bad_rows: Table  # file, line, cause and the row's cells
    newcomers: Table  # the `player` and `id` of those whom the given list lacks
    gains: Table  # `MOVER_COLUMNS` of those who played, largest first, then by name
    losses: Table
    games_read: int
    games_rated: int
    left_out: Mapping[str, int]  # by reason
    near_duplicates: Sequence[tuple[str, str]]  # a newcomer's name, and one like it
    prediction: Prediction | None
    notes: tuple[Note, ...]

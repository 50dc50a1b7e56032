"""How a table was read: the role of each column, for the answer and for a preview."""

from dataclasses import dataclass
from typing import Self

from elocalc.model.errors import InputError

IGNORE = "ignore"  # in the `columns` option, for a column that is not to be read

_DETAILS = {
    "rating": "rating",
    "id": "ID",
    "title": "title",
    "federation": "federation",
    "born": "birth year",
    "k": "K",
    "team": "team",
    "sex": "sex",
}
_OWNERS = {
    "white": "White",
    "black": "Black",
    "opponent": "Opponent",
    "winner": "Winner",
    "loser": "Loser",
}
DETAILS = tuple(_DETAILS)

# Each role that a column can have, with the label that people see.
ROLES = {
    **_OWNERS,
    "player": "Player",
    "given_name": "Given name",
    "result": "Result",
    "black_score": "Black's score",
    "points": "Points so far",
    "colour": "Colour",
    "own_rating": "Own rating",
    "deviation": "Deviation",
    "date": "Date",
    "time": "Time of day",
    "event": "Event",
    "round": "Round",
    "time_control": "Time control",
    "variant": "Variant",
    "rated": "Rated or not",
    "remark": "Remark",
    "number": "Start number",
    "rank": "Rank",
    **{detail: label[0].upper() + label[1:] for detail, label in _DETAILS.items()},
    **{
        f"{owner}_{detail}": f"{whose}'s {label}"
        for owner, whose in _OWNERS.items()
        for detail, label in _DETAILS.items()
    },
    "peak": "Peak rating",
    "games_played": "Games played",
    "as_of": "Date of the rating",
}


@dataclass(frozen=True, slots=True)
class Column:
    """A column that was used."""

    role: str
    heading: str


@dataclass(frozen=True, slots=True)
class TableLayout:
    """One table's headings, the role of each (empty if unused), and its first rows."""

    headings: tuple[str, ...]
    roles: tuple[str, ...]
    samples: tuple[tuple[str, ...], ...] = ()
    sheet: str = ""
    line: int | None = None  # of the headings

    @property
    def columns(self) -> tuple[Column, ...]:
        """A column without a heading goes by its position, as `#3`."""
        return tuple(
            Column(role, heading or f"#{place}")
            for place, (role, heading) in enumerate(zip(self.roles, self.headings, strict=True), 1)
            if role
        )


class ColumnsError(InputError):
    """A table that cannot be read until the `columns` option says which column is which."""

    table: TableLayout | None = None

    def about(self, table: TableLayout | None) -> Self:
        self.table = table
        return self

    def within(self, parent: str) -> Self:
        return super().within(parent).about(self.table)

    def at(self, source: str, line: int | None = None) -> Self:
        return super().at(source, line).about(self.table)


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that was passed over on request: its fault, and its cells as typed, by role."""

    error: InputError
    cells: dict[str, str]

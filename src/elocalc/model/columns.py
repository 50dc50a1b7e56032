"""How a table was read: the role of each column, for the answer and for a preview."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.names import fold

IGNORE = "ignore"  # in the `columns` option, for a column that is not to be read
READING = "columns_read"  # the code of the note that says how a table was read
_LONGEST_OPTION = 4000

_DETAILS = {
    "rating": "rating",
    "id": "ID",
    "title": "title",
    "federation": "federation",
    "born": "birth year",
    "k": "K",
    "team": "team",
    "sex": "sex",
    "given_name": "given name",
}
_OWNERS = {
    "white": "White",
    "black": "Black",
    "opponent": "Opponent",
    "winner": "Winner",
    "loser": "Loser",
}
DETAILS = tuple(_DETAILS)

# Roles that settle how a column is written, each with the role that it then has.
READ_AS = {
    "day_first": "date",
    "month_first": "date",
    "white_result": "result",
    "own_result": "result",
}

# Each role that a column can have, with the label that people see.
ROLES = {
    **_OWNERS,
    "player": "Player",
    "result": "Result",
    "second_result": "Second game's result",
    "white_result": "Result, White's first",
    "own_result": "Result, your own first",
    "black_score": "Black's score",
    "points": "Points",
    "colour": "Colour",
    "own_rating": "Own rating",
    "deviation": "Deviation",
    "date": "Date",
    "day_first": "Date, day first",
    "month_first": "Date, month first",
    "year": "Year",
    "month": "Month",
    "day": "Day of the month",
    "time": "Time of day",
    "event": "Event",
    "round": "Round",
    "time_control": "Time control",
    "variant": "Variant",
    "rated": "Rated or not",
    "draw": "Drawn or not",
    "forfeit": "Forfeited or not",
    "kind": "Kind of game",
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
class UsedColumn:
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
    def columns(self) -> tuple[UsedColumn, ...]:
        """A column without a heading goes by its position, as `#3`."""
        return tuple(
            UsedColumn(role, heading or f"#{place}")
            for place, (role, heading) in enumerate(zip(self.roles, self.headings, strict=True), 1)
            if role
        )


def reading_notes(tables: Iterable[TableLayout], subject: str = "Columns") -> list[Note]:
    """The note that says how tables were read, if there are any."""
    columns = tuple(dict.fromkeys(column for table in tables for column in table.columns))
    parts = (_said(role, [*run]) for role, run in groupby(columns, lambda each: each.role))
    note = Note(READING, f"{subject} read: {', '.join(parts)}.", {"columns": columns})
    return [note] if columns else []


def _said(role: str, run: list[UsedColumn]) -> str:
    """`Gegner as opponent`, `1.Rd to 9.Rd as games`, or a heading that speaks for itself."""
    headings = [each.heading for each in run]
    named = " to ".join(headings[:: len(run) - 1]) if run[2:] else " and ".join(headings)
    label = ROLES.get(role, role)
    if label not in ("K", "ID") and not label.startswith(("White", "Black")):
        label = label[0].lower() + label[1:]
    return named if fold(named) == fold(role) else f"{named} as {label}"


def columns_read(notes: Iterable[Note]) -> tuple[UsedColumn, ...]:
    """An answer's `reading`, from its notes: each column that was used, once."""
    found = (note.data["columns"] for note in notes if note.code == READING)
    return tuple(dict.fromkeys(column for columns in found for column in columns))


def parse_columns(value: object, field: str) -> dict[str, str]:
    """`opponent=Gegner,result=#4,ignore=#2,ignore=#3`. Those to ignore are joined by commas."""
    named: dict[str, str] = {}
    for pair in str(value)[:_LONGEST_OPTION].split(","):
        role, _, heading = (" ".join(part.split()) for part in pair.partition("="))
        if not (isinstance(value, str) and role and heading):
            fix = "Type such as opponent=Gegner,result=#4."
            raise InputError(f"{quote(value)} does not name columns. {fix}", field)
        role = role.lower()
        if role in named and role != IGNORE:
            raise InputError(f"{quote(role)} is given to two columns. Keep one.", field)
        named[role] = f"{named[role]},{heading}" if role in named else heading
    return named


class ColumnsError(InputError):
    """A fault in a table. It carries how the table was read, since that may be the cause."""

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

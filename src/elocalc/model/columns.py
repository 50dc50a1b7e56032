"""How a table was read: the role of each column, for the answer and for a preview."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Joined, Message, listed
from elocalc.model.names import fold

IGNORE = "ignore"  # in the `columns` option, for a column that is not to be read
BAD_ROW = ("file", "line", "cause")  # the first headings of a file of bad rows
READING = "columns_read"  # the code of the note that says how a table was read
_LONGEST_OPTION = 4000

_DETAILS = {
    "rating": Message("Rating"),
    "id": Message("ID"),
    "title": Message("Title"),
    "federation": Message("Federation"),
    "born": Message("Birth year"),
    "k": Message("K"),
    "team": Message("Team"),
    "sex": Message("Sex"),
    "given_name": Message("First name"),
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
    "white": Message("White"),
    "black": Message("Black"),
    "opponent": Message("Opponent"),
    "winner": Message("Winner"),
    "loser": Message("Loser"),
    "player": Message("Player"),
    "result": Message("Result"),
    "second_result": Message("Second game's result"),
    "white_result": Message("Result, White's first"),
    "own_result": Message("Result, your own first"),
    "black_score": Message("Black's score"),
    "points": Message("Points"),
    "colour": Message("Colour"),
    "own_rating": Message("Own rating"),
    "deviation": Message("Deviation"),
    "date": Message("Date"),
    "day_first": Message("Date, day first"),
    "month_first": Message("Date, month first"),
    "year": Message("Year"),
    "month": Message("Month"),
    "day": Message("Day of the month"),
    "time": Message("Time of day"),
    "event": Message("Event"),
    "round": Message("Round"),
    "time_control": Message("Time control"),
    "variant": Message("Variant"),
    "rated": Message("Rated or not"),
    "draw": Message("Drawn or not"),
    "forfeit": Message("Forfeited or not"),
    "kind": Message("Kind of game"),
    "remark": Message("Remark"),
    "number": Message("Start number"),
    "rank": Message("Rank"),
    **_DETAILS,
    "white_rating": Message("White's rating"),
    "white_id": Message("White's ID"),
    "white_title": Message("White's title"),
    "white_federation": Message("White's federation"),
    "white_born": Message("White's birth year"),
    "white_k": Message("White's K"),
    "white_team": Message("White's team"),
    "white_sex": Message("White's sex"),
    "white_given_name": Message("White's first name"),
    "black_rating": Message("Black's rating"),
    "black_id": Message("Black's ID"),
    "black_title": Message("Black's title"),
    "black_federation": Message("Black's federation"),
    "black_born": Message("Black's birth year"),
    "black_k": Message("Black's K"),
    "black_team": Message("Black's team"),
    "black_sex": Message("Black's sex"),
    "black_given_name": Message("Black's first name"),
    "opponent_rating": Message("Opponent's rating"),
    "opponent_id": Message("Opponent's ID"),
    "opponent_title": Message("Opponent's title"),
    "opponent_federation": Message("Opponent's federation"),
    "opponent_born": Message("Opponent's birth year"),
    "opponent_k": Message("Opponent's K"),
    "opponent_team": Message("Opponent's team"),
    "opponent_sex": Message("Opponent's sex"),
    "opponent_given_name": Message("Opponent's first name"),
    "winner_rating": Message("Winner's rating"),
    "winner_id": Message("Winner's ID"),
    "winner_title": Message("Winner's title"),
    "winner_federation": Message("Winner's federation"),
    "winner_born": Message("Winner's birth year"),
    "winner_k": Message("Winner's K"),
    "winner_team": Message("Winner's team"),
    "winner_sex": Message("Winner's sex"),
    "winner_given_name": Message("Winner's first name"),
    "loser_rating": Message("Loser's rating"),
    "loser_id": Message("Loser's ID"),
    "loser_title": Message("Loser's title"),
    "loser_federation": Message("Loser's federation"),
    "loser_born": Message("Loser's birth year"),
    "loser_k": Message("Loser's K"),
    "loser_team": Message("Loser's team"),
    "loser_sex": Message("Loser's sex"),
    "loser_given_name": Message("Loser's first name"),
    "peak": Message("Highest rating"),
    "games_played": Message("Games played"),
    "as_of": Message("Date of the rating"),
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


def reading_notes(tables: Iterable[TableLayout], *, of_players: bool = False) -> list[Note]:
    """The note that says how tables were read, if there are any."""
    columns = tuple(dict.fromkeys(column for table in tables for column in table.columns))
    parts = (_said(role, [*run]) for role, run in groupby(columns, lambda each: each.role))
    named = Joined(", ", parts)
    if of_players:
        text = Message("Columns read in the table of players: {columns}.", columns=named)
    else:
        text = Message("Columns read: {columns}.", columns=named)
    return [Note(READING, text, {"columns": columns})] if columns else []


def _said(role: str, run: list[UsedColumn]) -> str:
    """`Gegner (Opponent)`, `1.Rd to 9.Rd (Games)`, or a heading that speaks for itself."""
    headings = [each.heading for each in run]
    named = (
        Message("{first} to {last}", first=headings[0], last=headings[-1])
        if run[2:]
        else listed(headings)
    )
    if fold(named) == fold(role):
        return named
    label = Message("Games") if role == "games" else ROLES.get(role, role)
    return Message("{heading} ({meaning})", heading=named, meaning=label)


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
            raise InputError(
                Message("{value} does not name any columns.", value=quote(value)),
                field,
                advice=Message("Type it like this: opponent=Gegner,result=#4."),
                page_advice=Message("Choose the columns again."),
            )
        role = role.lower()
        if role in named and role != IGNORE:
            raise InputError(
                Message("Two columns are marked as {role}.", role=ROLES.get(role, quote(role))),
                field,
                advice=Message("Keep one."),
            )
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

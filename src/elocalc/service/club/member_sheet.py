"""A file's sheets of members, and the column that holds the ratings which they start from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.columns import IGNORE, TableLayout
from elocalc.model.errors import InputError
from elocalc.model.languages import meaning
from elocalc.model.names import fold
from elocalc.model.tournament import PlayerRow
from elocalc.readers.detect import format_of
from elocalc.readers.formats.sheets import read_sheets
from elocalc.readers.formats.unpack import unpack
from elocalc.readers.headings import label
from elocalc.readers.player_table import PlayerTable, players_in, read_player_table
from elocalc.readers.source import Source
from elocalc.readers.tables.grid import Sheet

NO_COLUMN = "none"  # the answer that no column holds start ratings

Cells = Sequence[str]


class Stage(IntEnum):
    """Which ratings a heading or a sheet's name speaks of, the most useful first."""

    START = 0
    UNSAID = 1
    TODAY = 2


class RatingColumn(NamedTuple):
    sheet: str
    heading: str
    stage: Stage
    table: int
    place: int

    @property
    def key(self) -> str:
        return f"{self.sheet}: {self.heading}" if self.sheet else self.heading


class Found(NamedTuple):
    """A table of members, in its sheet."""

    sheet: Sheet
    table: PlayerTable

    @property
    def layout(self) -> TableLayout:
        return self.table.tables[0]


class MemberSheets(NamedTuple):
    rows: Sequence[PlayerRow] = ()  # a member may be on several sheets, with a rating on one
    tables: Sequence[TableLayout] = ()
    notes: Sequence[Note] = ()
    columns: Sequence[RatingColumn] = ()  # every column of ratings
    chosen: RatingColumn | None = None
    is_chosen_by_user: bool = False


def find_tables(
    source: Source, system: str, encoding: str | None, picks: Mapping[str, str]
) -> tuple[list[Found], list[InputError]]:
    """Each sheet's table of members, and the faults in them. `picks` are the user's own roles."""
    found: list[Found] = []
    faults: list[InputError] = []
    for member in unpack(source):
        kind = format_of(member, encoding)
        sheets = [] if kind in ("trf", "pgn", "json") else read_sheets(member, kind, encoding, {})
        for sheet in sorted(sheets, key=lambda sheet: sheet.hidden):
            if sheet.hidden and found:  # it may be last year's
                break
            try:
                table = players_in(member.name, sheet, system, partial(_roles, picks))
            except InputError as error:
                faults += [error] * bool(error.line)
            else:
                found.append(Found(sheet, table))
    return found, faults


def read_json_list(source: Source, system: str, encoding: str | None) -> MemberSheets:
    """A list that has no sheet, such as the JSON that `rate` writes."""
    try:
        return MemberSheets(read_player_table(source, encoding=encoding, system=system).rows)
    except InputError:
        return MemberSheets()


def _roles(picks: Mapping[str, str], headings: Cells, rows: Sequence[Cells]) -> dict[str, str]:
    """The picks that name these headings, and start ratings rather than any others."""
    roles = {
        role: ",".join(ours)
        for role, named in picks.items()
        if (ours := [each for each in named.split(",") if each in headings or each[0] == "#"])
    }
    starts = [
        heading
        for place, heading in enumerate(headings)
        if _stage(heading) is Stage.START and _holds_ratings(heading, rows, place)
        if heading not in roles.get(IGNORE, "").split(",")
    ]
    # On a list that `rate` wrote, the previous rating is one that the list has left behind.
    return {"rating": starts[0]} | roles if starts and "as_of" not in headings else roles


def _stage(text: str) -> Stage:
    qualifiers = label(text).qualifiers
    if "before" in qualifiers:
        return Stage.START
    is_todays = "after" in qualifiers or any(meaning("present", e) for e in fold(text).split())
    return Stage.TODAY if is_todays else Stage.UNSAID


def _holds_ratings(heading: str, rows: Sequence[Cells], place: int) -> bool:
    said = label(heading)
    if "derived" in said.qualifiers or said.what not in ("", "rating") or "exact_" in heading:
        return False
    cells = [row[place].partition(".")[0] for row in rows if place < len(row) and row[place]]
    looks_so = any(cell.isdecimal() and len(cell) in (3, 4) for cell in cells)
    return looks_so and bool(said.what or _stage(heading) is not Stage.UNSAID)


def _columns(tables: Sequence[Found]) -> Iterator[RatingColumn]:
    for number, each in enumerate(tables):
        layout = each.layout
        for place, (heading, role) in enumerate(zip(layout.headings, layout.roles, strict=True)):
            if role == "rating" or _holds_ratings(heading, layout.samples, place):
                said = _stage(heading)
                stage = _stage(layout.sheet) if said is Stage.UNSAID else said
                yield RatingColumn(layout.sheet, heading, stage, number, place)


def read_members(
    tables: Sequence[Found], system: str, picks: Mapping[str, str], answer: str, *, has_games: bool
) -> MemberSheets:
    """`answer` is the key of the column to start from, if the user has chosen one.

    Today's ratings already hold the file's games, and so are no start for them.
    """
    tables, ignored = list(tables), picks.get(IGNORE, "").split(",")
    columns = [each for each in _columns(tables) if each.heading not in ignored]
    read = [each for each in columns if tables[each.table].layout.roles[each.place] == "rating"]
    chosen = next((each for each in columns if each.heading == picks.get("rating")), None)
    chosen = chosen or next((each for each in columns if each.key == answer), None)
    is_chosen_by_user = bool(chosen) or answer == NO_COLUMN
    if not is_chosen_by_user:
        usable = [each for each in read if not (has_games and each.stage is Stage.TODAY)]
        chosen = min(usable, key=lambda each: each.stage, default=None)
    if chosen and chosen not in read:
        sheet, roles = tables[chosen.table].sheet, {**picks, "rating": f"#{chosen.place + 1}"}
        tables[chosen.table] = Found(sheet, players_in("", sheet, system, partial(_roles, roles)))
    rated = _rated_tables(tables, read, chosen) if chosen else set()
    rows: list[PlayerRow] = []
    layouts = []
    for number, (_, table) in enumerate(tables):
        layout = table.tables[0]
        if number in rated:
            rows += table.rows
        else:
            rows += (replace(row, rating=None, as_of=None) for row in table.rows)
            layout = replace(layout, roles=tuple(e * (e != "rating") for e in layout.roles))
        layouts.append(layout)
    notes = [note for each in tables for note in each.table.notes]
    return MemberSheets(rows, layouts, notes, columns, chosen, is_chosen_by_user)


def _rated_tables(
    tables: Sequence[Found], read: Sequence[RatingColumn], chosen: RatingColumn
) -> set[int]:
    """The chosen column's table, and any like it with other members, as the juniors' may be."""
    names = {row.name for row in tables[chosen.table].table.rows}
    return {chosen.table} | {
        each.table
        for each in read
        if each.stage is chosen.stage
        and names.isdisjoint(row.name for row in tables[each.table].table.rows)
    }

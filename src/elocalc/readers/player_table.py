"""A `--players` table: a row for each player, with their rating and what decides their K."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.columns import ROLES, TableLayout, reading_notes
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import key, meaning
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.tournament import PlayerRow
from elocalc.readers import fields
from elocalc.readers.dates import read_days
from elocalc.readers.detect import format_of
from elocalc.readers.formats.sheets import read_sheets
from elocalc.readers.formats.text import open_text, read_text
from elocalc.readers.formats.unpack import check_count, unpack
from elocalc.readers.source import Source
from elocalc.readers.tables import broken_cells, details
from elocalc.readers.tables.cells import tidy_cells
from elocalc.readers.tables.grid import Row, Sheet, cell, rows_sheet
from elocalc.readers.tables.player_section import Naming, player_section
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.totals import is_totals
from elocalc.systems.registry import find_system

_Entry = tuple[int | None, dict[str, str]]  # the line, and the filled cells by column

_EMPTY = ("", "na", "nan", "null")  # as programs write a missing value
_UNKNOWN_IF_ZERO = ("k", "born", "peak")


class PlayerTable(NamedTuple):
    rows: tuple[PlayerRow, ...]
    notes: tuple[Note, ...] = ()
    tables: tuple[TableLayout, ...] = ()


def read_players(
    source: Source, *, encoding: str | None = None, system: str = ""
) -> tuple[PlayerRow, ...]:
    return read_player_table(source, encoding=encoding, system=system).rows


def read_player_table(
    source: Source, *, encoding: str | None = None, system: str = ""
) -> PlayerTable:
    """From a table in any format, or from JSON: an object whose `players` is a list of objects.

    Of several ratings, each player gets the one that `system` uses.
    """
    found = PlayerTable(())
    for member in unpack(source):
        try:
            rows, notes, tables = _read(member, encoding, system)
        except InputError as error:
            raise error.at(member.name) from None
        found = PlayerTable(found.rows + rows, found.notes + notes, found.tables + tables)
        check_count(source, len(found.rows), Message("It holds more than {limit:,} players."))
    return found


def players_from_rows(
    name: str,
    headings: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    lines: Iterable[int] | None = None,
    system: str = "",
) -> PlayerTable:
    """A table in memory. Its rows count from line 2, unless `lines` numbers them."""
    return players_in(name, rows_sheet(headings, rows, lines), system)


def players_in(name: str, sheet: Sheet, system: str, naming: Naming | None = None) -> PlayerTable:
    try:
        return _from_sheets([sheet], system, naming)
    except InputError as error:
        raise error.at(name) from None


def _read(source: Source, encoding: str | None, system: str) -> PlayerTable:
    kind = format_of(source, encoding)
    if kind == "text":
        with open_text(source, encoding) as stream:
            is_json = re.match(r'\s*(?:\[\s*)?\{\s*"', stream.read(4096))
        if is_json:
            table = Section([], Row(0, []), {}, system=system)
            rows = tuple(_players(table, list(_json_entries(read_text(source, encoding), system))))
            return PlayerTable(rows, tuple(table.findings.notes()))
    sheets = [] if kind in ("trf", "pgn", "json") else read_sheets(source, kind, encoding, {})
    return _from_sheets(sheets, system)


def _from_sheets(sheets: list[Sheet], system: str, naming: Naming | None = None) -> PlayerTable:
    for sheet in sorted(sheets, key=lambda sheet: sheet.hidden):
        broken_cells.set_aside(sheet)
        if table := player_section(sheet, system, naming=naming):
            layout = table.layout
            others, takes = other_columns(table), find_system(system or None).takes
            table.columns |= {name: at for name, at in others.items() if takes(name)}
            read = reading_notes([table.layout], of_players=True)
            table.columns |= others
            rows = tuple(_players(table, list(_table_entries(table))))
            notes = [*table.findings.notes(), *read]
            return PlayerTable(rows, tuple(notes), (layout,))
    raise InputError(
        Message("There is no table of players in it."),
        "file",
        advice=Message("Give the table the headings player and rating."),
    )


def other_columns(table: Section) -> dict[str, int]:
    """They keep their own headings, as a system's inputs are found by name."""
    others: dict[str, int] = {}
    used = set(table.columns.values())
    for index, heading in enumerate(table.heading.cells):
        name = fold(heading).replace(" ", "_")
        if name and index not in used and name not in (*table.columns, "rating"):
            others.setdefault(name, index)
    return others


def _table_entries(table: Section) -> Iterator[_Entry]:
    table.check_widths()
    broken_cells.check(
        replace(table, columns={r: at for r, at in table.columns.items() if r in ROLES})
    )
    table.rows = [row for row in table.rows if not row.is_all_errors]
    tidy_cells(table)
    table.columns.pop("given_name", None)
    # A list that `rate` wrote has no totals, and may have a player of any name.
    while table.rows and not table.has("previous_rating") and is_totals(table.rows[-1].filled[0]):
        table.rows.pop()
    columns = table.columns.items()
    for row in table.rows:
        width = len(row.cells)
        cells = {name: row.cells[at] for name, at in columns if at < width and row.cells[at]}
        if cells and ("player" in cells or "id" in cells or not table.is_remark(row)):
            yield row.line, cells


def _json_entries(text: str, system: str) -> Iterator[_Entry]:
    try:
        found = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        message = Message("The JSON is broken or cut short. Write the list again.")
        raise InputError(message, "file", line=getattr(error, "lineno", None)) from None
    items = found.get("players") if isinstance(found, dict) else found
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(
            Message("The JSON has no list of objects called `players`."),
            "file",
            advice=Message("Add it."),
        )
    layouts: dict[tuple[str, ...], dict[str, int]] = {}
    for item in items:
        keys, cells = tuple(item), list(item.values())
        if keys not in layouts:
            table = player_section(rows_sheet(keys, []), system, needs_rating=False)
            layouts[keys] = table.columns | other_columns(table) if table else {}
        columns = layouts[keys]
        yield (
            None,
            {
                name: text
                for name, index in columns.items()
                if isinstance(cells[index], str | bool) and (text := cell(str(cells[index])))
            },
        )


def _players(table: Section, entries: list[_Entry]) -> Iterator[PlayerRow]:
    days, doubts = read_days(
        {cells["as_of"]: line or 1 for line, cells in reversed(entries) if "as_of" in cells},
        "as_of",
    )
    if doubts:
        raise InputError(doubts[0].text, "as_of")
    lines: dict[tuple[str, str], int | None] = {}
    for place, (line, cells) in enumerate(entries):
        try:
            player = _player(table, cells, days.get(cells.pop("as_of", "")), line)
            key = (player.id, "" if player.id else player.name)
            if key in lines:
                who = quote(player.id or player.name)
                raise InputError(
                    Message(
                        "{name} is listed twice, first on line {line}.", name=who, line=lines[key]
                    )
                    if line
                    else Message("{name} is listed twice.", name=who),
                    "player",
                    advice=Message("Keep one row, or give each player a different ID."),
                )
        except InputError as error:
            raise (error.at("", line) if line else error.within(f"players[{place}]")) from None
        lines[key] = line
        yield player


def _player(
    table: Section, cells: dict[str, str], as_of: date | None, line: int | None
) -> PlayerRow:
    identity = fields.player_id(cells.pop("id", ""))
    name = cells.pop("player", identity)
    if not name:
        raise InputError(
            Message("This row has no player."), "player", advice=Message("Fill in the name.")
        )
    rating, deviation = values.split_deviation(cells.pop("rating", ""))
    if deviation:
        cells["deviation"] = deviation
    if len(cells.get("born", "")) > 4 and (year := fields.birth_year(cells["born"])):
        cells["born"] = str(year)  # a whole date of birth
    for detail in _UNKNOWN_IF_ZERO:
        if detail in cells and not cells[detail].strip("0-–—?., "):
            del cells[detail]
    if typed := cells.get("title"):  # a national `m` must not pass for FIDE's later
        cells["title"] = details.title(table, typed) or ("" if fields.title(typed) else typed)
    found = details.system_rating(table, str(rating), name, "rating")
    for detail, count in (("games_played", found.games), ("index", found.index)):
        if count is not None:
            cells.setdefault(detail, str(count))
    own = found.rating
    if own is None and "rated_games" in cells and rating in ("0", "0.0", "0.00", "0,00"):
        own = 0  # on a list that `rate` wrote, no rating is an empty cell
    unknown = meaning("unknown", str(rating)) or key(str(rating).strip("-–—?*. ")) in _EMPTY
    return PlayerRow(name, own, identity, as_of, cells, line, unrated=own is None and not unknown)

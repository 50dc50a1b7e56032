"""A large list of games: which of its columns belong together, and how its reader is asked."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from elocalc.bulk import reading
from elocalc.bulk.chunks import read_ahead
from elocalc.bulk.columns import LargeTable, rows_of
from elocalc.bulk.games import Games
from elocalc.bulk.reading import Cells
from elocalc.lists.result import HandOver
from elocalc.model.columns import BadRow, reading_notes
from elocalc.model.errors import InputError
from elocalc.model.tournament import Player
from elocalc.readers import dates, fields
from elocalc.readers.content import Content
from elocalc.readers.headings import SIDES
from elocalc.readers.options import Options
from elocalc.readers.ratings import is_bare_name
from elocalc.readers.tables import details
from elocalc.readers.tables.broken_cells import is_error
from elocalc.readers.tables.game_list import is_game_list
from elocalc.readers.tables.game_rows import lean_on_rows_above
from elocalc.readers.tables.grid import Row, Sheet, cell, read_cell
from elocalc.readers.tables.notes import Findings
from elocalc.readers.tables.roles.terms import LADDER
from elocalc.readers.tables.sections import sections
from elocalc.readers.tables.table import read_grid
from elocalc.readers.tables.whose_results import may_name_the_winner, says_draw

_CLOCK = r"[ T]\d\d?:\d\d.*$"  # after a date, where it would make each game a kind of its own
_BLANK = "blank"  # a column for what only one side has


def read_games(table: LargeTable, options: Options) -> Games:
    return reading.read_games(_Table(table, options), options.bad_rows)


def read_sheet(name: str, sheet: Sheet, options: Options) -> Content:
    """What the exact reader makes of these rows, as if they were a file."""
    try:
        content = read_grid(name, [sheet], options)
    except InputError as error:
        raise error.at(name) from None
    content.notes += reading_notes(content.tables)
    return content.placed(name)


class _Table(reading.Layout):
    def __init__(self, table: LargeTable, options: Options) -> None:
        self.name, self._table, self._options = table.name, table, options
        found = sections(table.sheet(table.head.rows), options.columns, options.system)
        if len(found) != 1 or found[0].doubt or not is_game_list(found[0]):
            raise self._not_plain()
        self._section = section = found[0]
        if section.heading not in table.head.rows:  # the reader has joined or added columns
            raise self._not_plain()
        self.raw_lines = self._raw = {
            row.line: row for row in table.head.rows if row.line > section.heading.line
        }
        self._sides = LADDER if section.has("winner", "winner_id") else SIDES
        self._timed = any(":" in section.get(row, "date") for row in section.rows)
        self._columns = columns = {role: str(at) for role, at in section.columns.items()}
        if columns.keys() & {*self._sides} not in ({*self._sides}, set()):
            raise self._not_plain()
        names = self._of_sides(name="", id="_id")
        moments: Cells = {role: columns[role] for role in ("round", "time") if role in columns}
        of_sides = {at for role, at in columns.items() if role.startswith(self._sides)}
        of_sides -= {columns.get("black_score", "")}
        self.groups = {
            "names": names,
            "details": self._of_sides(rating="_rating", title="_title", k="_k", born="_born"),
            "moments": [moments | {"clock": "clock"} if self._timed else moments],
            "occasions": [{at: at for at in self._telling() - of_sides - {*moments.values()}}],
        }

    def _not_plain(self) -> HandOver:
        return HandOver(f"{self.name} is not one plain list of games")

    def _of_sides(self, **endings: str) -> list[dict[str, str]]:
        columns, sides = self._columns, self._sides
        told = {key: end for key, end in endings.items() if any(s + end in columns for s in sides)}
        return [{key: columns.get(s + end, _BLANK) for key, end in told.items()} for s in sides]

    def _telling(self) -> set[str]:
        """The columns that bear on a game. One without a role does not, if it numbers the rows."""
        section = self._section
        roles = {at for role, at in section.columns.items() if role not in ("number", "rank")}
        others = section.remark_columns + section.other_columns * (self._sides == LADDER)
        for at in others:
            texts = ["".join(row.cells[at : at + 1]) for row in section.rows]
            roles |= set() if all(any(map(str.isdigit, text)) for text in texts) else {at}
        return set(map(str, roles))

    def frames(self) -> Iterator[pl.DataFrame]:
        names = [at for side in self.groups["names"] for at in side.values() if at != _BLANK]
        for frame, rows in read_ahead(self._table.blocks(self._section.heading)):
            # A line without two players may be a title, in a column that is not kept.
            if any(frame[at].has_nulls() for at in names):
                lone = frame.filter(pl.sum_horizontal(pl.col(names).is_not_null()) == 0)
                rows = [*rows_of(lone, self._section.width), *rows]
            self._raw |= {row.line: row for row in rows}
            frame = frame.with_columns(pl.lit(None, pl.String).alias(_BLANK))
            if self._timed:
                day = pl.col(self._columns["date"]).cast(pl.String)
                frame = frame.with_columns(
                    day.str.replace(_CLOCK, ""), clock=day.str.extract(_CLOCK, 0)
                )
            yield frame

    def read_names(self, texts: pl.DataFrame) -> tuple[list[str], list[str], list[bool]]:
        names = [*map(read_cell, texts.to_series().to_list())]
        ids, bare = [""] * len(names), [*map(is_bare_name, names)]
        for at, text in enumerate(texts["id"].to_list() if "id" in texts else ()):
            ids[at] = fields.player_id(read_cell(text))
            bare[at] &= ids[at] == text or not is_error(text)
        if self._sides == LADDER:
            bare = [plain and not says_draw(name) for plain, name in zip(bare, names, strict=True)]
        return names, ids, bare

    def read_details(self, cells: Cells) -> Player | None:
        columns = {role: at for at, role in enumerate(cells)}
        section = replace(self._section, columns=columns, findings=Findings())
        player = details.player(section, Row(0, [*map(cell, cells.values())]), "", "")
        return None if section.findings.notes() or any(map(is_error, cells.values())) else player

    def read_moment(self, cells: Cells) -> tuple[str, str]:
        clock = cell(cells.get("time", "")) or cells.get("clock", "")
        return cell(cells.get("round", "")), dates.time_of_day(clock)

    def stands_alone(self, cells: Cells) -> bool:
        return not may_name_the_winner(cell(cells.get(self._columns.get("result", ""), "")))

    def read(self, rows: pl.DataFrame, bad_rows: list[BadRow] | None) -> Content:
        section, table = self._section, self._table
        lacking = (str(at) for at in range(section.width) if str(at) not in rows)
        rows = rows.with_columns(pl.lit("").alias(at) for at in lacking)
        if self._timed:
            rows = rows.with_columns(pl.col(self._columns["date"]) + pl.col("clock"))
        by_line = {row.line: row for row in (*table.head.rows, *rows_of(rows, section.width))}
        by_line |= self._raw
        sheet = table.sheet([by_line[line] for line in sorted(by_line)])
        content = read_sheet(self.name, sheet, replace(self._options, bad_rows=bad_rows))
        games = [by_line[each.line] for each in content.records]
        if {each.roles for each in content.tables} != {section.layout.roles}:
            raise self._not_plain()
        if lean_on_rows_above(section, games):
            raise HandOver(f"a cell of {self.name} stands for the one above")
        self._check_other_lines(by_line, games, bad_rows or [])
        if self._timed and any(note.code == "ambiguous_date" for note in content.notes):
            raise HandOver(f"the dates of {self.name} can be read in two ways")
        return content

    def _check_other_lines(self, rows: dict[int, Row], games: list[Row], bad: list[BadRow]) -> None:
        """Hand over for a line that may head the games below it, and for a day out of place."""
        known = {row.line for row in games} | {each.error.line for each in bad}
        for line, row in rows.items():
            among = games and games[0].line < line < games[-1].line
            if among and line not in known and row.cells != self._section.heading.cells:
                raise HandOver(f"line {line} may be a heading for the games under it")
        for each in bad:
            if each.error.field == "date" and dates.read_date(each.cells.get("date", "")):
                raise HandOver(f"the date on line {each.error.line} does not fit the others")

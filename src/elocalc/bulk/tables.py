"""A large list of games: which of its cells belong together, and how the exact reader is asked."""

import re
from collections.abc import Iterable
from dataclasses import replace

import polars as pl

from elocalc.bulk.blocks import LargeTable, read_ahead
from elocalc.bulk.games import Games
from elocalc.bulk.sieve import BLANK, CellGroup, Names, Read, Sieve
from elocalc.lists.result import HandOver
from elocalc.model.columns import reading_notes
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning, meanings
from elocalc.model.names import fold
from elocalc.model.tournament import Player
from elocalc.readers import dates
from elocalc.readers.content import Content
from elocalc.readers.games import GameRecord, Heading
from elocalc.readers.headings import SIDES
from elocalc.readers.options import Options
from elocalc.readers.tables import captions
from elocalc.readers.tables.cells import are_marks
from elocalc.readers.tables.game_list import is_game_list, read_game_list
from elocalc.readers.tables.game_rows import is_ditto
from elocalc.readers.tables.grid import Row, Sheet, cell
from elocalc.readers.tables.notes import Findings
from elocalc.readers.tables.roles.terms import LADDER
from elocalc.readers.tables.row_context import OF_THE_EVENT
from elocalc.readers.tables.sections import Section, sections
from elocalc.readers.tables.table import read_grid

_CLOCK = r"[ T]\d\d?:\d\d.*$"


def read_games(table: LargeTable, options: Options) -> Games:
    found = sections(table.head, options.columns, options.system)
    if len(found) != 1 or found[0].doubt or not is_game_list(found[0]):
        raise HandOver(f"{table.name} is not one plain list of games")
    (section,) = found
    reader = _Cells(section)
    sieve, separator = Sieve(*reader.groups()), table.head.separator
    rows, head_end = list(table.head.rows), table.head.rows[-1].line
    block = None
    for block in read_ahead(table.blocks(section.heading)):
        shown = sieve.add(block.frame, block.lines, block.misshapen())
        shown[-1] = True
        rows += block.some(shown & (block.lines > head_end), separator)
    if block is None:
        raise HandOver(f"{table.name} has no games")
    reader.check(rows)

    content = read_sheet(table.name, Sheet(rows, separator=separator), options)
    if [each.roles for each in content.tables] != [section.layout.roles] or not content.records:
        raise HandOver(f"{table.name} is not one plain list of games")
    unsure = {*["ambiguous_date"] * reader.timed}
    for note in (each for each in content.notes if each.code in unsure):
        raise HandOver(f"{table.name} can be read in two ways ({note.code})")
    if options.bad_rows is not None:
        options.bad_rows.extend(content.take_impossible())
    return sieve.games(table.name, content)


def read_sheet(name: str, sheet: Sheet, options: Options) -> Content:
    """What the exact reader makes of these rows, as if they were a file."""
    try:
        content = read_grid(name, [sheet], options)
    except InputError as error:
        raise error.at(name) from None
    content.notes += reading_notes(content.tables)
    return content.placed(name)


class _Cells:
    """Reads a group of cells, by putting it in an ordinary row."""

    def __init__(self, section: Section) -> None:
        self._section = section
        self._ladder = section.has("winner", "winner_id")
        self._sides = LADDER if self._ladder else SIDES
        self._blank: set[str] = set()  # the roles that have an empty cell
        self.timed = any(":" in section.get(row, "date") for row in section.rows)
        if any(role.endswith("given_name") for role in section.columns):
            raise HandOver("given names have a column of their own")

    def groups(self) -> tuple[Names, list[CellGroup]]:
        columns = self._section.columns
        told = ("result", "black_score", "draw", "rated", "forfeit", "kind", "remark")
        if any(
            any(row.cells[at : at + 1] != [""] for row in self._section.rows)
            for at in self._section.side_remarks
        ):
            raise HandOver("remarks stand under an unknown heading")
        outcome, day, clock = self._at(told), self._at(["date"]), self._at(["time"])
        if self.timed:
            written = day["date"].cast(pl.String)
            day = {"date": written.str.replace(_CLOCK, "")}
            clock |= {"date": written.str.extract(_CLOCK, 0)}
        drawn = None
        if self._ladder:  # where a word for a draw is looked for in every cell
            words = [word for word, senses in meanings("results").items() if "draw" in senses]
            words = [word for word in words if word[2:]]
            drawn = (
                pl.first()
                .str.replace_all("'", "")
                .str.contains_any(words, ascii_case_insensitive=True)
            )
            known = {at for role, at in columns.items() if not role.endswith(("team", "event"))}
            rest = set(range(self._section.width)) - known
            outcome |= {f"#{at}": pl.col(str(at)) for at in sorted(rest)}
        names = Names(self._of_sides("", "id"), self._name, drawn)
        return names, [
            CellGroup(("rating", "games"), self._ratings(), self._details),
            CellGroup(("k", "born"), self._of_sides("title", "k", "born"), self._details),
            CellGroup(("outcome",), [outcome], self._outcome),
            CellGroup(("heading",), [self._at([*OF_THE_EVENT, "remark"])], self._heading),
            CellGroup(("on",), [day], self._day),
            CellGroup(("time",), [clock], self._time),
            CellGroup(("round",), [self._at(["round"])], self._round),
        ]

    def check(self, rows: list[Row]) -> None:
        """Hand over where one row has a say in the rows below it."""
        section = self._section
        for role in self._blank:
            texts = [section.get(row, role) for row in section.rows]
            if not any(text and text == texts[at] for at, text in enumerate(texts[1:])):
                raise HandOver(f"an empty cell under {role} may stand for the one above")
        for row in (each for each in rows if each.line > section.heading.line):
            dated = section.get(row, "date") or not section.has("date")
            if not (dated or section.is_remark(row)):
                raise HandOver(f"line {row.line} has no date")
            if len(row.filled) < 3 and (captions.round_heading(row) or dates.is_date(row.text)):
                raise HandOver(f"line {row.line} is a heading for the games under it")

    def _at(self, roles: Iterable[str]) -> dict[str, pl.Expr]:
        columns = self._section.columns
        return {role: pl.col(str(columns[role])) for role in roles if role in columns}

    def _of_sides(self, *details: str) -> list[dict[str, pl.Expr]]:
        sides = [
            {
                d or "name": each
                for d in details
                for each in self._at([f"{side}_{d}".rstrip("_")]).values()
            }
            for side in self._sides
        ]
        if "name" in {*sides[0]} ^ {*sides[1]}:
            raise HandOver("only one side has a column of names")
        first = next(iter([*sides[0].values(), *sides[1].values()]), pl.lit(None))
        none = pl.when(first.is_null()).then(pl.lit(None, pl.String))  # of the frame's length
        names = [d or "name" for d in details if any((d or "name") in side for side in sides)]
        return [{name: side.get(name, none) for name in names} for side in sides]

    def _ratings(self) -> list[dict[str, pl.Expr]]:
        section = self._section
        taken = {at for role, at in section.columns.items() if role != "kind"}
        for at in (at + 1 for role, at in section.columns.items() if role.endswith("rating")):
            marks = {row.cells[at] for row in section.rows if len(row.cells) > at} - {""}
            if at < section.width and at not in taken and marks and are_marks(marks):
                raise HandOver(f"column {at + 1} may say which ratings are FIDE's")
        return self._of_sides("rating")

    def _record(self, cells: dict[str, str]) -> GameRecord | Read:
        """Whatever draws a note is read in every row, since the note names the lines."""
        first, second = self._sides
        named = "" if self._section.has(first) else "_id"
        row = {first + named: "11", second + named: "22", "result": "1-0"} | cells
        section = replace(
            self._section,
            captions=[],
            heading=Row(1, list(row)),
            columns={role: at for at, role in enumerate(row)},
            rows=[Row(2, [*map(cell, row.values())])],
            skipped=[],
            findings=Findings(),
        )
        records = read_game_list(section, Heading(), None).records
        return records[0] if records and not section.findings.notes() else Read.ALL

    def _details(self, cells: dict[str, str]) -> Player | Read:
        side = self._sides[0]
        found = self._record(
            {f"{side}_{name}".removesuffix("_name"): t for name, t in cells.items()}
        )
        return found if isinstance(found, Read) else found.white

    def _name(self, cells: dict[str, str]) -> Player | Read:
        name = cell(next(iter(cells.values())))
        bracketed = re.search(r"[(\[].*", name) if not is_bye(name) else None
        if bracketed and re.search(r"\b\d\d?(?!\d)|½", bracketed[0]):
            raise HandOver(f"{quote(name)} may hold a score")
        # Such a name's meaning depends on the rest of its row.
        return Read.ALL if bracketed or not any(map(str.isalnum, name)) else self._details(cells)

    def _outcome(self, cells: dict[str, str]) -> GameRecord | Read:
        text = cell(cells.get("result", ""))
        known = is_bye(text) or meaning("results", text) or meaning("owners", text)
        if text[:1].isalpha() and fold(text) and not (known or self._ladder):
            return Read.ALL  # it may be the winner's name
        return self._record(cells)

    def _heading(self, cells: dict[str, str]) -> Read:
        self._check_filled(cells)
        return Read.FIRST

    def _round(self, cells: dict[str, str]) -> GameRecord | Read:
        self._check_filled(cells)
        return self._record(cells) if cell(cells.get("round", "")) else Read.FIRST

    def _day(self, cells: dict[str, str]) -> Read:
        if "date" not in cells:
            return Read.FIRST
        self._check_filled(cells)
        text = cell(cells["date"])
        untimed = self.timed or not dates.time_of_day(text)
        return Read.FIRST if untimed and dates.read_days({text: 1})[0] else Read.ALL

    def _time(self, cells: dict[str, str]) -> GameRecord:
        clock = cell(cells.get("time", "")) or cells.get("date", "").replace("T", " ")
        return replace(BLANK, time=dates.time_of_day(clock))

    def _check_filled(self, cells: dict[str, str]) -> None:
        for role, text in cells.items():
            if is_ditto(cell(text)):
                raise HandOver(f"a cell under {role} stands for the one above")
            if not cell(text) and role in ("event", "round", "time_control"):
                self._blank.add(role)

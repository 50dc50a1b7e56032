"""Cells that hold a spreadsheet's error, such as `#N/A`, where a formula failed."""

import re
from collections.abc import Iterator

from elocalc.model.errors import InputError
from elocalc.model.languages import is_bye
from elocalc.model.message import Message, listed
from elocalc.readers.tables.grid import Row, Sheet
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.totals import is_totals

# As a spreadsheet in any language exports them: `#REF!`, `#¿NOMBRE?`, `#DIV/0!`, `#NV`, `#Н/Д`.
_ERROR = re.compile(r"#(?:[¡¿]?[^\W\d][\w/. ]{1,12}[!?]|N[/.]?[ABDV]\.?|Н/Д)|Err:\d{3}")
_NAMES = ("white", "black", "winner", "loser", "opponent", "player")
_HARMLESS = ("team", "rank", "points", "remark")
_LETTERS = 26


def is_error(text: str) -> bool:
    return text[:1] in "#E" and bool(_ERROR.fullmatch(text))


def set_aside(sheet: Sheet) -> None:
    """Moves each error from its cell to `Row.errors`, so that it has no say in a column's role."""
    for row in sheet.rows:
        joined = "".join(row.cells)
        if "#" not in joined and "Err:" not in joined:
            continue
        found = {at: text for at, text in enumerate(row.cells) if is_error(text)}
        row.errors = tuple(
            (at, f"{_column_letters(sheet.first_column + at)}{row.line} ({text})")
            for at, text in found.items()
        )
        for at in found if not row.is_all_errors else ():  # a row is never empty
            row.cells[at] = ""


def faults(section: Section) -> Iterator[tuple[Row, InputError]]:
    """Each row with an error in a cell that is read."""
    for row in section.rows:
        if row.errors and (cells := _needed(section, row)):
            yield row, _error(cells, row.line)


def check(section: Section) -> None:
    """Raises one `InputError` that names all such cells."""
    if rows := [row for row, _ in faults(section)]:
        raise _error([cell for row in rows for cell in _needed(section, row)], rows[0].line)


def _needed(section: Section, row: Row) -> list[str]:
    """Formulas also fail in a row of totals, beside a bye, and in rows that wait for a game."""
    errors, columns = dict(row.errors), section.columns
    places = [columns[role] for role in (*_NAMES, "result") if role in columns]
    begun = any(at in errors or "".join(row.cells[at : at + 1]) for at in places)
    lone = len(row.filled) == 1  # which would pass for a line of text
    if not begun or (section.is_remark(row) and (not lone or is_totals(row.filled[0]))):
        return []
    if any(is_bye(section.get(row, role)) for role in _NAMES):
        return []
    read = {at for role, at in columns.items() if not role.endswith(_HARMLESS)} | section.games
    return [cell for at, cell in errors.items() if at in read]


def _error(cells: list[str], line: int) -> InputError:
    cause = Message(
        "A formula has failed in this cell: {cells}.",
        "Formulas have failed in {count:,} cells: {cells}.",
        count=len(cells),
        cells=listed(cells),
    )
    advice = Message("Type the value there. For a player with no rating, leave the cell empty.")
    return InputError(cause, "file", line=line, advice=advice)


def _column_letters(index: int) -> str:
    higher, last = divmod(index, _LETTERS)
    return (_column_letters(higher - 1) if higher else "") + chr(ord("A") + last)

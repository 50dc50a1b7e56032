"""A long table searched and sorted. `table.js` does the same in place, between answers."""

import json
import unicodedata
from collections.abc import Sequence

from elocalc.model.names import fold
from elocalc.players.terms import SPELT_OUT, Search
from elocalc.report.document import Cell, Table

_LATIN = map(chr, range(0xDF, 0x180))
# For the script: the letters that are more than a plain one with an accent, and those that FIDE
# also spells out. Each is one way to spell what is typed.
SPELLINGS = json.dumps(
    [
        {c: fold(c) for c in _LATIN if c.islower() and not unicodedata.decomposition(c)},
        {chr(code): text for code, text in SPELT_OUT.items()},
    ],
    ensure_ascii=False,
)


def arranged(table: Table, sort: str) -> list[int]:
    """The rows' places, sorted by a column's number: downwards with a minus, and blanks last."""
    places = list(range(len(table.rows)))
    if sort.removeprefix("-") in map(str, range(len(table.columns))):
        column, downwards = abs(int(sort)), sort.startswith("-")
        cells = [row[column] for row in table.rows]
        if table.columns[column].numeric:
            places.sort(key=lambda place: cells[place].value or 0, reverse=downwards)
            places.sort(key=lambda place: cells[place].value is None)
        else:
            places.sort(key=lambda place: fold(cells[place].text), reverse=downwards)
    return places


def row_text(row: Sequence[Cell]) -> str:
    """What a search looks through: the row's words, without case or accents."""
    return fold(" ".join(cell.text for cell in row if cell.value is None))


def found(table: Table, typed: str) -> list[bool]:
    """Whether each row holds every word typed, in any order, case or accent."""
    search = Search(typed)
    return [not search.beginning or search.is_inside(row_text(row)) for row in table.rows]

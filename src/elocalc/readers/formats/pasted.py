"""Rows that a browser's copy has broken over several lines.

Where a cell holds a flag or a colour's square, the browser starts a new line after that cell's
tab, and drops the empty cells that would begin the next line.
"""

import re
from collections.abc import Iterator, Mapping

from elocalc.readers.sites.team_matches import is_match_heading
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import is_heading

_RESULT = re.compile(r"[01½+-]|[01][KF]")
_MAX_LINES = _MAX_DROPPED_CELLS = 8


def whole_rows(rows: list[Row], named: Mapping[str, str]) -> Iterator[Row]:
    headings: list[str] = []
    place = 0
    while place < len(rows):
        row = rows[place]
        place += 1
        if is_match_heading(row) or is_heading(row, named):
            headings = row.cells
        elif not row.cells[-1] and len(row.cells) <= len(headings):
            cells, taken = _joined(row.cells, rows[place : place + _MAX_LINES], headings)
            row, place = Row(row.line, cells), place + taken
        yield row


def _joined(first: list[str], below: list[Row], headings: list[str]) -> tuple[list[str], int]:
    """The row's cells, and how many of the lines below belong to it."""
    cells, breaks, taken = list(first), [], 0
    lines = [row.filled if row.cells == ["", *row.filled[:1]] else row.cells for row in below]
    after_value = False
    for line, following in zip(lines, [*lines[1:], []], strict=False):
        room = len(headings) - len(cells)
        if len(line) == 1:
            if cells[-1] or not (_RESULT.fullmatch(line[0]) or 1 < len(following) <= room):
                break
            cells[-1] = line[0]
        elif len(line) <= room and (after_value or (not cells[-1] and len(line) != len(first))):
            breaks.append(len(cells))
            cells += line
        else:
            break
        after_value, taken = len(line) == 1, taken + 1
    dropped = len(headings) - len(cells) if breaks else 0
    if dropped > _MAX_DROPPED_CELLS:
        return first, 0
    for _ in range(dropped):
        at = next((each for each in breaks if not headings[each]), breaks[-1])
        cells.insert(at, "")
        breaks = [each + (each >= at) for each in breaks]
    return cells, taken

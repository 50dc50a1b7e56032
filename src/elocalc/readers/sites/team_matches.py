"""A team event's board pairings, as Swiss-Manager and Chess-Results print them.

Each match has a line such as `Bo. | 9 | Rooks | Rtg | - | 1 | Knights | Rtg | 2 : 2` in place of
headings. A board's result has the first team's score first, whichever colour it had.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from elocalc.readers.headings import column_name
from elocalc.readers.results import both_sides
from elocalc.readers.tables.grid import Row

_MATCH_SCORE = re.compile(r"[\d½,. ]*:[\d½,. ]*")


def is_match_heading(row: Row) -> bool:
    cells = row.cells
    if len(cells) < 7 or not cells[0][:1].isalpha() or cells.count("-") != 1:
        return False
    dash = cells.index("-")
    return (
        2 < dash < len(cells) - 3
        and cells[1].isdecimal()
        and cells[dash + 1].isdecimal()
        and bool(_MATCH_SCORE.fullmatch(row.filled[-1]))
        and not any(map(both_sides, row.filled[:-1]))  # a game that ends with its time of day
    )


def as_game_list(rows: Iterable[Row]) -> Iterator[Row]:
    """The boards under one line of usual headings, each with its two teams."""
    heading, teams = None, []
    for row in rows:
        if is_match_heading(row):
            dash = row.cells.index("-")
            teams = [row.cells[2], row.cells[dash + 2]]
            cells = _headings(row, dash)
            if heading is None or (heading.cells, heading.table) != (cells, row.table):
                yield (heading := replace(row, cells=cells))
        elif heading and row.table == heading.table and len(row.filled) > 1:
            yield replace(row, cells=teams + row.cells)
        else:
            yield row


def _headings(row: Row, dash: int) -> list[str]:
    cells = [text if column_name(text) == "rating" else "other" for text in row.cells]
    cells[1:3] = "", "Player 1"
    cells[dash + 1 : dash + 3] = "", "Player 2"
    cells[row.cells.index(row.filled[-1])] = "Result"
    return ["Player 1 team", "Player 2 team", *cells]

"""Rare layouts, which are not read. Each gets a message that names it and says what to export."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from elocalc.model.message import Message
from elocalc.readers.content import NoGamesError
from elocalc.readers.headings import column_name, label
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import is_heading

_TOP = 60  # rows, within which a layout shows
_DIGITS = re.compile(r"\d+")
_PAIRED = re.compile(r"[wbsn] ?\d{1,4}|\d{1,4} ?[wbsn]", re.IGNORECASE)
_TOTAL = re.compile(r"[xfhbu]? ?(?:\d\d?(?:[.,][05]0?|½)?|½)", re.IGNORECASE)
_PAIRED_AND_TOTAL = re.compile(r"[wb] ?\d{1,4} (?:[xf] ?)?\d\d?[.,][05]", re.IGNORECASE)
_NUMBERS = re.compile(r"1 ?2 ?3[\d ]*")
_NUMBERED_NAME = re.compile(r"\d{1,3}\.? \D{3}.*")
_CHESSBASE_ROW = re.compile(r"\d{1,3}\.? \D{3}.* \d\d?[.,][05] ?/ ?\d\d?(?: [\d.,]+)?")
_EXPORT = Message("Export the tournament as TRF or PGN, or use its list of pairings.")


def wall_chart(rows: Sequence[Row]) -> NoGamesError | None:
    """Each round has a colour and an opponent, with the score so far under or beside them."""
    for row, below in pairwise(rows[:_TOP]):
        places = [at for at, cell in enumerate(row.cells) if _PAIRED.fullmatch(cell)]
        under = [cell for at in places for cell in below.cells[at : at + 1]]
        stacked = under and all(map(_TOTAL.fullmatch, under)) and not below.cells[0].isdecimal()
        beside = [cell for cell in row.cells if _PAIRED_AND_TOTAL.fullmatch(cell)]
        adds_up = any(float(cell[-3:].replace(",", ".")) > 1 for cell in beside)
        if (stacked and row.cells[0].rstrip(".").isdecimal() and _is_by_colour(rows)) or adds_up:
            cause = Message("This is a wall chart, which has running totals and no results.")
            return NoGamesError(cause, "file", line=row.line, advice=_EXPORT)
    return None


def _is_by_colour(rows: Sequence[Row]) -> bool:
    """`W 3` is a win where others are `L 3`, and White where others are `B 3`."""
    cells = (cell for row in rows[:_TOP] for cell in row.cells if _PAIRED.fullmatch(cell))
    return len({cell.strip("0123456789 ").lower() for cell in cells}) > 1


def separate_columns(rows: Sequence[Row]) -> NoGamesError | None:
    """`Opp 1, Res 1, Opp 2, Res 2`."""
    for row in rows[:_TOP]:
        said = [(_without_round(cell), _DIGITS.findall(cell)) for cell in row.filled]
        opponents = [numbers for role, numbers in said if role == "opponent"]
        results = [numbers for role, numbers in said if role in ("result", "points")]
        if opponents and opponents == results and (opponents[0] or opponents[1:]):
            cause = Message(
                "This crosstable has separate columns for each round's opponent and result."
            )
            advice = Message("Write each round in one cell, such as 12w1, or export a TRF file.")
            return NoGamesError(cause, "file", line=row.line, advice=advice)
    return None


def _without_round(heading: str) -> str:
    words = _DIGITS.sub(" ", heading[:60]).replace("_", " ").split()
    return column_name(" ".join(word for word in words if label(word).what != "round"))


def transposed(rows: Sequence[Row]) -> NoGamesError | None:
    """The headings stand down the first column."""
    wide = [row for row in rows[:_TOP] if len(row.filled) > 1]
    roles = Counter(column_name(row.cells[0]) for row in wide)
    headed = 2 * roles.pop("", 0) < len(wide) and set(roles.values()) == {1}
    of_games = "result" in roles and roles.keys() & {
        "opponent",
        "opponent_rating",
        "rating",
        "white",
    }
    if not (headed and of_games) or is_heading(wide[0], {}):
        return None
    cause = Message("This table is transposed: it has a column for each game.")
    advice = Message("Give each game a row. In a spreadsheet, use Paste Special and Transpose.")
    return NoGamesError(cause, "file", line=wide[0].line, advice=advice)


def chessbase(rows: Sequence[Row]) -> NoGamesError | None:
    """Only the results have headings: `1 2 3`. ChessBase ends each line in such as `2.5/3`."""
    top = rows[:_TOP]
    numbered = any(_NUMBERS.fullmatch(row.text) for row in top)
    line = _NUMBERED_NAME if numbered else _CHESSBASE_ROW
    found = [row for row in top if line.fullmatch(row.text[:300])]
    if len(found) < 2 or any(is_heading(row, {}) for row in top):
        return None
    cause = Message("This is a crosstable as ChessBase or TWIC prints it, which is not read.")
    advice = Message("Use the games as PGN.")
    return NoGamesError(cause, "file", line=found[0].line, advice=advice)

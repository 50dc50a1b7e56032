"""Rows of text, whichever format they came from."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from elocalc.model.message import Message
from elocalc.readers import fields
from elocalc.readers.formats.unpack import check_count
from elocalc.readers.source import Source

MAX_UPLOADED_CELLS = 2_000_000
MAX_COLUMNS = 500
_MAX_CELL = 2000
_MAX_TEXT = 1000


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    table: int = 0  # which table of a web page; text between its tables has -1
    colour: str = ""  # the player's own, where a page shows it as a picture
    prominent: bool = False  # a page's heading
    remark: str = ""  # that stood beside its result or a name
    errors: tuple[tuple[int, str], ...] = ()  # failed formulas: the index, and such as `C3 (#N/A)`

    @property
    def is_all_errors(self) -> bool:
        return bool(self.errors) and {at for at, _ in self.errors} == {
            at for at, cell in enumerate(self.cells) if cell
        }

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)[:_MAX_TEXT]


@dataclass(slots=True)
class Sheet:
    rows: list[Row]  # none is empty
    name: str = ""  # in a workbook of several
    separator: str = ""  # in text
    title: str = ""  # its name, also where it is a workbook's only one
    hidden: bool = False
    first_column: int = 0  # the empty ones before it are left off


def cell(text: str) -> str:
    """A cell without what was put there to keep a spreadsheet from reading it as a formula."""
    return _shared_cell(text[:_MAX_CELL])


def read_cell(text: str) -> str:
    """As `cell`, for texts that do not come again."""
    text = fields.clean(text[:_MAX_CELL])
    if text[:1] not in "'*=":
        return text
    if text.startswith(("'=", "'+", "'-", "'@")):
        return text[1:]
    if len(text) > 4 and text[:2] == text[-2:] == "**" and "*" not in text[2:-2]:
        return text[2:-2]  # Markdown's bold
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


_shared_cell = lru_cache(maxsize=65_536)(read_cell)  # equal cells then share their memory too


def rows_sheet(
    headings: Sequence[str], rows: Iterable[Sequence[str]], lines: Iterable[int] | None = None
) -> Sheet:
    """A table in memory. Its rows count from line 2, unless `lines` numbers them."""
    numbered = zip(itertools.count(2) if lines is None else lines, rows, strict=False)
    found = [Row(line, [*map(cell, cells)]) for line, cells in [(1, headings), *numbered]]
    return Sheet([row for row in found if any(row.cells)])


def check_cells(source: Source, count: int) -> None:
    check_count(source, count, Message("It holds more than {limit:,} cells."), MAX_UPLOADED_CELLS)

"""Tables of any size. Polars reads the blocks of a CSV that are regular, the readers the rest."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import BinaryIO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.columns import Columns, renamed
from elocalc.bulk.compiling import compiled
from elocalc.bulk.ledger import Batch
from elocalc.model.errors import InputError, quote
from elocalc.model.numbers import plural
from elocalc.readers.source import Source
from elocalc.readers.tables import captions
from elocalc.readers.tables.delimited import text_sheet
from elocalc.readers.tables.grid import Row, Sheet
from elocalc.readers.tables.sections import Section, sections
from elocalc.readers.tables.totals import is_totals
from elocalc.readers.text import encoding_of, open_text, read_text
from elocalc.readers.unpack import first_bytes

FIRST_BLOCK = 64 * 1024  # it holds the headings, and is all of a small file
_BLOCK = 8 * 1024 * 1024
_SMALLEST_BLOCK = 16 * 1024
_LINES_IN_A_CELL = 200
_FOOT = 10  # the rows at a table's end among which its totals may stand


@dataclass
class Tables:
    """The tables of one kind in one file."""

    source: Source
    find: Callable[[Sequence[str]], Columns]  # raises for the headings of another kind
    key: str  # the column that every row of this kind reaches
    named: Mapping[str, str] = field(default_factory=dict)
    needs_reader: Callable[[Section], bool] = lambda section: False  # it says more than its cells
    skipped: list[str] = field(default_factory=list)  # remarks and totals

    def of(self, sheet: Sheet) -> list[tuple[Section, Columns]]:
        found = []
        for section in sections(sheet, self.named):
            try:
                found.append((section, self.find(section.heading.cells)))
            except InputError:
                self.skipped.append(f"line {section.heading.line} and the table under it")
        return found

    def workbook(self, sheets: Sequence[Sheet]) -> list[Batch] | None:
        """None if the sheets hold no such table."""
        if any(self.needs_reader(each) for sheet in sheets for each in sections(sheet, self.named)):
            return None
        return [batch for sheet in sheets for batch in self.batches(sheet)] or None

    def batches(self, sheet: Sheet, offset: int = 0) -> Iterator[Batch]:
        """`offset` is the number of the file's lines before the sheet's first."""
        name = f"{self.source.name}, sheet {sheet.name}" if sheet.name else self.source.name
        for section, columns in self.of(sheet):
            rows = self._without_remarks(section, offset)
            width = len(section.heading.cells)
            padded = [(row.cells + [""] * width)[:width] for row in rows]
            cells = pl.DataFrame(padded, {str(at): pl.String for at in range(width)}, orient="row")
            faults = [_fault(row, width, columns[self.key], section.separator) for row in rows]
            frame = renamed(
                cells.select(pl.all().replace("", None)), columns, section.heading.cells
            )
            if any(faults):
                frame = frame.with_columns(fault=pl.Series(faults))
            yield Batch(frame, name, pl.Series([row.line + offset for row in rows], dtype=pl.Int64))

    def _without_remarks(self, section: Section, offset: int) -> list[Row]:
        """A lone cell is a remark under the table. Inside it, it is more likely a broken row."""
        last = max((row.line for row in section.rows if not section.is_remark(row)), default=0)
        rows = []
        for row in section.rows:
            plain = len(row.filled) == 1 and not row.text.startswith("#")
            if not section.is_remark(row) or (
                plain and row.line < last and not captions.round_heading(row)
            ):
                rows.append(row)
            else:
                self.skipped.append(f"line {row.line + offset}, {quote(row.text)}")
        return rows

    def stream(self, encoding: str | None) -> Iterator[Batch] | None:
        """A text file's batches, or None if it does not start with such a table."""
        blocks = _blocks(self.source, encoding)
        head = next(blocks, b"")
        sheet = self._sheet(head, 0)
        found, self.skipped = self.of(sheet), []
        if not found or any(self.needs_reader(section) for section, _ in found):
            return None
        section, columns = found[-1]
        heading = head.split(b"\n")[section.heading.line - 1] + b"\n"
        # Polars knows neither aligned columns nor a space before a quotation mark.
        regular = sheet.separator != " " and f'{sheet.separator} "'.encode() not in head

        def read(block: bytes, before: int) -> Iterator[Batch]:
            frame = _regular(block, section, columns, self.key) if regular else None
            if frame is not None:
                yield _without_empty_rows(Batch(frame, self.source.name, before + 1))
            elif regular and len(block) > _SMALLEST_BLOCK and (cut := _middle(block)) < len(block):
                yield from read(block[:cut], before)
                yield from read(block[cut:], before + _count(block[:cut], b"\n"))
            else:
                yield from self.batches(self._sheet(heading + block, before - 1), before - 1)

        def rest() -> Iterator[Batch]:
            before = _count(head, b"\n")
            for block in blocks:
                yield from read(block, before)
                before += _count(block, b"\n")

        return chain(self.batches(sheet), rest())

    def _sheet(self, block: bytes, offset: int) -> Sheet:
        try:
            return text_sheet(self.source, _decoded(block), self.named)
        except InputError as error:
            line = error.line and error.line + offset
            raise InputError(error.message, error.field, line=line) from None


def _fault(row: Row, width: int, key: int, separator: str) -> str | None:
    if separator and any(row.cells[width:]):
        fix = "Put quotation marks round a name or number that holds the separator."
    elif separator.strip(" \t") and len(row.cells) <= key:
        fix = "Complete it, or take it out."
    else:
        return None
    return f"This row has {plural(len(row.cells), 'cell')} under {width} headings. {fix}"


def _regular(block: bytes, section: Section, columns: Columns, key: str) -> pl.DataFrame | None:
    """The block's rows, if each of its lines is one whole row or empty."""
    headings, separator = section.heading.cells, section.separator
    schema = {str(at): pl.String for at in range(len(headings))}
    read = partial(pl.read_csv, has_header=False, separator=separator, schema=schema)
    try:
        try:
            cells = read(block)
        except pl.exceptions.ComputeError as error:
            if "utf-8" not in str(error).lower():
                raise
            cells = read(_decoded(block).encode())
    except pl.exceptions.PolarsError:
        return None
    keys = cells.to_series(columns[key])
    if cells.height != _count(block, b"\n") or (keys == headings[columns[key]]).any():
        return None
    last_rows = cells.tail(_FOOT).select(pl.coalesce(pl.all())).to_series().drop_nulls()
    if any(is_totals(each.strip()) for each in last_rows):
        return None
    if keys.has_nulls():
        lines, mark = block.split(b"\n"), separator.encode()
        short = (lines[row] for row in keys.is_null().arg_true())
        if any(line.strip() and line.count(mark) < len(headings) - 1 for line in short):
            return None
    frame = renamed(cells, columns, headings)
    lone = pl.sum_horizontal(pl.all().is_not_null()) == 1
    return None if keys.has_nulls() and frame.select(lone.any()).item() else frame


def _without_empty_rows(batch: Batch) -> Batch:
    if not all(column.has_nulls() for column in batch.frame):
        return batch
    filled = batch.frame.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    return Batch(batch.frame.filter(filled), batch.source, filled.arg_true() + batch.lines)


def _blocks(source: Source, encoding: str | None) -> Iterator[bytes]:
    """Whole rows, as UTF-8 or Windows-1252, each block ending in a line feed."""
    head = first_bytes(source, 4096)
    found = encoding or encoding_of(Source.from_bytes("", head))
    as_it_is = not encoding and not found.startswith(("utf-16", "utf-32")) and b"\n" in head
    with source.open() if as_it_is else open_text(source, encoding) as stream:

        def taken(part: str | bytes) -> bytes:
            return part if isinstance(part, bytes) else part.encode()

        size = FIRST_BLOCK
        while block := taken(stream.read(size)):
            block += _rest_of_row(block, lambda: taken(stream.readline()))
            yield block if block.endswith(b"\n") else block + b"\n"
            size = _BLOCK


def _rest_of_row(start: bytes, next_line: Callable[[], bytes]) -> bytes:
    """A line end inside quotation marks does not end a row."""
    lines = [next_line()]
    marks = _count(start, b'"') + lines[0].count(b'"')
    while marks % 2 and lines[-1] and len(lines) < _LINES_IN_A_CELL:
        lines.append(next_line())
        marks += lines[-1].count(b'"')
    return b"".join(lines)


def _middle(block: bytes) -> int:
    stream: BinaryIO = io.BytesIO(block)
    _rest_of_row(stream.read(len(block) // 2), stream.readline)
    return stream.tell()


def _count(block: bytes, byte: bytes) -> int:
    """Many times as fast as `bytes.count`, and other threads run meanwhile."""
    return _occurrences(np.frombuffer(block, np.uint8), np.uint8(ord(byte)))


@compiled()
def _occurrences(data: NDArray[np.uint8], byte: np.uint8) -> int:
    count = np.uint32(0)
    for at in range(len(data)):
        count = np.uint32(count + (data[at] == byte))  # a narrow sum takes more bytes at once
    return int(count)


def _decoded(block: bytes) -> str:
    return read_text(Source.from_bytes("", block), None)

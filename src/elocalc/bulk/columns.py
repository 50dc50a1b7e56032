"""A large table as frames: from text with a separator, from Parquet or from memory."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.chunks import chunks, read_ahead
from elocalc.bulk.compiling import compiled
from elocalc.lists.parquet import as_typed, is_parquet, is_plain, parquet_errors
from elocalc.lists.result import HandOver
from elocalc.model.errors import InputError
from elocalc.readers.formats.delimited import delimited_rows, is_rule, text_sheet
from elocalc.readers.source import Source
from elocalc.readers.tables.grid import Row, Sheet, cell, rows_sheet
from elocalc.readers.tables.roles import SAMPLE_ROWS

_HEAD = 2 * SAMPLE_ROWS + 50  # lines, among which are the headings and all that settles them
_BLOCK = 8 * 1024 * 1024
_ROWS = 500_000  # to a frame, where there is no text to cut
_LINES_IN_A_CELL = 200


class Block(NamedTuple):
    frame: pl.DataFrame  # its columns are `line`, and `0`, `1` and so on
    rows: Sequence[Row] = ()  # those that the exact reader must see just as they stand


class LargeTable(NamedTuple):
    name: str
    head: Sheet  # its first rows
    rest: Callable[[int], Iterator[Block]]  # the others, in so many columns

    def blocks(self, heading: Row) -> Iterator[Block]:
        """All that follows these headings."""
        rows = [row for row in self.head.rows if row.line > heading.line]
        yield Block(_frame_of(rows, len(heading.cells)), rows)
        yield from self.rest(len(heading.cells))

    def sheet(self, rows: Sequence[Row]) -> Sheet:
        """Copies of these rows, since the reader mends cells in place."""
        copies = [replace(row, cells=list(row.cells)) for row in rows]
        return Sheet(copies, separator=self.head.separator)


def rows_of(frame: pl.DataFrame, width: int) -> list[Row]:
    """A block's rows as the exact reader has them: without the empty ones and the ruled lines."""
    texts = as_typed(frame.select(map(str, range(width)))).fill_null("").iter_rows()
    rows = (Row(line, [*map(cell, own)]) for line, own in zip(frame["line"], texts, strict=True))
    return [row for row in rows if any(row.cells) and not is_rule(",".join(row.filled))]


def _frame_of(rows: Sequence[Row], width: int) -> pl.DataFrame:
    padded = [(*(row.cells + [""] * width)[:width], row.line) for row in rows]
    schema = {str(at): pl.String for at in range(width)} | {"line": pl.Int32}
    frame = pl.DataFrame(padded, schema, orient="row")
    return frame.with_columns(pl.exclude("line").replace("", None))


def _with_lines(frame: pl.DataFrame, first: int) -> pl.DataFrame:
    return frame.with_columns(line=np.arange(first, first + frame.height, dtype=np.int32))


def frame_table(name: str, frame: pl.DataFrame | pl.LazyFrame, separator: str = "") -> LargeTable:
    """Its rows count from line 2."""
    schema = frame.collect_schema()
    headings = [heading for heading, kind in schema.items() if is_plain(kind)]
    placed = frame.lazy().select(
        pl.nth(schema.names().index(heading)).alias(str(at)) for at, heading in enumerate(headings)
    )
    placed = placed.cast({pl.selectors.categorical() | pl.selectors.enum(): pl.String})
    head = rows_sheet(headings, as_typed(placed.head(_HEAD).collect()).fill_null("").iter_rows())

    def rest(_: int) -> Iterator[Block]:
        with parquet_errors(name):
            for start in range(_HEAD, placed.select(pl.len()).collect().item(), _ROWS):
                yield Block(_with_lines(placed.slice(start, _ROWS).collect(), start + 2))

    return LargeTable(name, Sheet(head.rows, separator=separator), rest)


def file_table(source: Source, encoding: str | None, named: Mapping[str, str]) -> LargeTable:
    """A Parquet file, or text with a separator."""
    if is_parquet(source):
        with parquet_errors(source.name), source.open() as stream:
            data = source.path.resolve() if source.path else io.BytesIO(stream.read())
            return frame_table(source.name, pl.scan_parquet(data, glob=False), ",")
    parts = read_ahead(chunks(source, encoding, _BLOCK, _end_of_a_row))
    first, is_last = next(parts)
    stream = io.BytesIO(first)
    lines = b"".join(stream.readline() for _ in range(_HEAD))
    # A short file's last row has a say in the roles too, though no line break ends it.
    end = len(first) if is_last and lines == first else _end_of_a_row(lines) or len(first)
    text = _as_text(first[:end])
    head = text_sheet(source, text, named)
    if head.separator == " ":
        raise HandOver(f"the columns of {source.name} are aligned with spaces")

    def rest(width: int) -> Iterator[Block]:
        before = text.count("\n")
        for data, last in chain([(first[end:], is_last)], parts):
            if last:  # whose last row may be cut short, which Polars would not tell
                data = data.rstrip(b"\0\x1a\r\n")
            cut = _end_of_a_row(data) if last else len(data)
            for part in filter(None, (data[:cut], data[cut:])):
                block, lines = _read(part, before, head.separator, width)
                before += lines
                yield block

    return LargeTable(source.name, head, rest)


def _read(data: bytes, before: int, separator: str, width: int) -> tuple[Block, int]:
    """Some rows, and their number of lines. What Polars may misread goes to the exact reader."""
    lines = _count(data, b"\n")
    if data.endswith(b"\n") and not (separator == "\t" and b'"' in data):
        schema = {str(at): pl.String for at in range(width)}
        try:
            frame = pl.read_csv(data, has_header=False, separator=separator, schema=schema)
        except pl.exceptions.PolarsError:
            frame = pl.DataFrame(schema=schema)
        padded = pl.any_horizontal(pl.all().str.starts_with(" ").any())
        if frame.height == lines and not (_count(data, b' "') and frame.select(padded).item()):
            return Block(_with_lines(frame, before + 1)), lines
    text = _as_text(data)
    try:
        rows = [Row(row.line + before, row.cells) for row in delimited_rows(text, separator)]
    except InputError as error:
        error.line = (error.line or 1) + before
        raise
    misshapen = [row for row in rows if len(row.cells) != width]
    return Block(_frame_of(rows, width), misshapen), text.count("\n")


def _end_of_a_row(data: bytes) -> int:
    """After the last line end that is not inside quotation marks."""
    last = end = data.rfind(b"\n") + 1
    marks = _count(data, b'"') - data.count(b'"', end)
    for _ in range(_LINES_IN_A_CELL):
        if marks % 2 == 0:
            return end
        start = data.rfind(b"\n", 0, max(end - 1, 0)) + 1
        marks, end = marks - data.count(b'"', start, end), start
    return last


def _count(data: bytes, text: bytes) -> int:
    """As `data.count` for one or two bytes, at ten times the speed and beside other threads."""
    first, last = np.uint8(text[0]), np.uint8(text[-1])
    return _pairs(np.frombuffer(data, np.uint8), first, last, len(text) - 1)


@compiled()
def _pairs(data: NDArray[np.uint8], first: np.uint8, last: np.uint8, apart: int) -> int:
    later, count = data[apart:], np.int32(0)  # a narrow sum takes more bytes at once
    for at in range(len(later)):
        count = np.int32(count + ((data[at] == first) & (later[at] == last)))
    return int(count)


def _as_text(data: bytes) -> str:
    return io.StringIO(data.decode(errors="replace"), newline=None).read()

"""A table of any size as frames: Polars reads the regular lines, and the exact reader the rest."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.compiling import compiled
from elocalc.lists.parquet import as_typed, is_parquet, is_plain, parquet_errors
from elocalc.lists.result import HandOver
from elocalc.model.errors import InputError
from elocalc.readers.formats.delimited import delimited_rows, is_rule, text_sheet
from elocalc.readers.formats.text import encoding_of, open_text
from elocalc.readers.formats.unpack import first_bytes
from elocalc.readers.source import Source
from elocalc.readers.tables.grid import Row, Sheet, cell, rows_sheet
from elocalc.readers.tables.roles import SAMPLE_ROWS

_HEAD = 2 * SAMPLE_ROWS + 50  # lines, among which are the headings and all that settles them
_BLOCK = 8 * 1024 * 1024
_SMALLEST = 16 * 1024
_ROWS = 250_000  # to a frame, where there is no text to cut
_LINES_IN_A_CELL = 200
_LF, _CR, _SPACE, _QUOTE = b'\n\r "'

Part = TypeVar("Part")


class Block(NamedTuple):
    """Its columns are named by their places: `0`, `1` and so on."""

    frame: pl.DataFrame
    lines: NDArray[Any]
    rows: Sequence[Row] = ()  # where the exact reader has made them
    text: bytes = b""  # where Polars has: a line for each row

    def some(self, chosen: NDArray[np.bool_], separator: str) -> list[Row]:
        """These rows, as the exact reader would have them."""
        places = np.flatnonzero(chosen).tolist()
        if self.rows:
            return [self.rows[at] for at in places]
        frame, lines = as_typed(self.frame[places]), self.lines[places].tolist()
        if self.text and frame.to_series(-1).has_nulls():  # Polars fills up a short line
            texts = self.text.splitlines()
            picked = b"\n".join(texts[at] for at in places).decode(errors="replace")
            return [Row(lines[r.line - 1], r.cells) for r in delimited_rows(picked, separator)]
        rows = zip(lines, frame.fill_null("").iter_rows(), strict=True)
        found = (Row(n, [*map(cell, own)]) for n, own in rows if not is_rule(separator.join(own)))
        return [row for row in found if any(row.cells)]

    def misshapen(self) -> NDArray[np.bool_]:
        """Which rows have more or fewer cells than there are headings."""
        if not self.rows:
            return np.zeros(self.frame.height, np.bool_)
        return np.array([len(row.cells) != self.frame.width for row in self.rows])


class LargeTable(NamedTuple):
    name: str
    head: Sheet  # its first rows
    blocks: Callable[[Row], Iterator[Block]]  # all that follows these headings


def read_ahead(parts: Iterator[Part]) -> Iterator[Part]:
    """Each part is made on another core while the one before it is used."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, parts, None)
        while (part := coming.result()) is not None:
            coming = reader.submit(next, parts, None)
            yield part


def frame_table(name: str, frame: pl.DataFrame | pl.LazyFrame, separator: str = "") -> LargeTable:
    """Its rows count from line 2."""
    schema = frame.collect_schema()
    headings = [heading for heading, kind in schema.items() if is_plain(kind)]
    placed = frame.lazy().select(
        pl.nth(schema.names().index(h)).alias(str(at)) for at, h in enumerate(headings)
    )
    head = rows_sheet(headings, as_typed(placed.head(_HEAD).collect()).fill_null("").iter_rows())

    def blocks(heading: Row) -> Iterator[Block]:
        with parquet_errors(name):
            for start in range(heading.line - 1, placed.select(pl.len()).collect().item(), _ROWS):
                part = placed.slice(start, _ROWS).collect()
                yield Block(part, np.arange(part.height, dtype=np.int32) + (start + 2))

    return LargeTable(name, Sheet(head.rows, separator=separator), blocks)


def file_table(source: Source, encoding: str | None, named: Mapping[str, str]) -> LargeTable:
    """A Parquet file, or text with a separator."""
    if is_parquet(source):
        with parquet_errors(source.name), source.open() as stream:
            data = source.path.resolve() if source.path else io.BytesIO(stream.read())
            return frame_table(source.name, pl.scan_parquet(data, glob=False), ",")
    chunks = _chunks(source, encoding)
    text = next(chunks).decode(errors="replace").removeprefix("\ufeff")
    head = text_sheet(source, _with_line_feeds(text), named)
    if head.separator == " ":
        raise HandOver(f"the columns of {source.name} are aligned with spaces")

    def blocks(heading: Row) -> Iterator[Block]:
        width, before = len(heading.cells), _with_line_feeds(text).count("\n")
        yield from _of_rows([row for row in head.rows if row.line > heading.line], width)
        for chunk in chunks:
            before = yield from _read(chunk, before, head.separator, width)

    return LargeTable(source.name, head, blocks)


def _read(chunk: bytes, before: int, separator: str, width: int) -> Any:
    """Yields blocks, and returns the number of lines so far."""
    count, quotes, odd = _survey(np.frombuffer(chunk, np.uint8), ord(separator))
    if count > 1 and not (odd or (quotes and separator == "\t")):
        schema = {str(at): pl.String for at in range(width)}
        try:
            frame = pl.read_csv(chunk, has_header=False, separator=separator, schema=schema)
        except pl.exceptions.PolarsError:
            frame = pl.DataFrame()
        if frame.height == count:
            lines = np.arange(before + 1, before + count + 1, dtype=np.int32)
            yield Block(frame, lines, text=chunk)
            return before + count
    stream = io.BytesIO(chunk)
    if (
        len(chunk) > _SMALLEST
        and (half := _whole_rows(stream.read(len(chunk) // 2), stream.readline)) != chunk
    ):
        before = yield from _read(half, before, separator, width)
        return (yield from _read(stream.read(), before, separator, width))
    text = _with_line_feeds(chunk.decode(errors="replace"))
    try:
        rows = [Row(row.line + before, row.cells) for row in delimited_rows(text, separator)]
    except InputError as error:
        raise InputError(error.message, error.field, line=(error.line or 1) + before) from None
    yield from _of_rows(rows, width)
    return before + text.count("\n")


def _of_rows(rows: list[Row], width: int) -> Iterator[Block]:
    if rows:
        padded = [(row.cells + [""] * width)[:width] for row in rows]
        frame = pl.DataFrame(padded, {str(at): pl.String for at in range(width)}, orient="row")
        lines = np.array([row.line for row in rows], np.int32)
        yield Block(frame.select(pl.all().replace("", None)), lines, rows)


def _with_line_feeds(text: str) -> str:
    return io.StringIO(text, newline=None).read()


def _chunks(source: Source, encoding: str | None) -> Iterator[bytes]:
    """Whole rows as UTF-8. The head is one chunk, and the last line, which may be cut, another."""
    with _lines(source, encoding) as (read, readline):
        yield _whole_rows(b"".join([readline() for _ in range(_HEAD)]), readline)
        chunk = _whole_rows(read(_BLOCK), readline)
        while following := _whole_rows(read(_BLOCK), readline):
            yield chunk
            chunk = following
    chunk = chunk.rstrip(b"\0\x1a\r\n")
    cut = chunk.rfind(b"\n") + 1
    cut = 0 if chunk.count(b'"', cut) % 2 else cut
    yield from filter(None, (chunk[:cut], chunk[cut:]))


@contextmanager
def _lines(source: Source, encoding: str | None) -> Iterator[tuple[Any, Any]]:
    """`read` and `readline`, which give UTF-8 whatever the file is in."""
    head = first_bytes(source, _SMALLEST)
    if encoding or b"\0" in head or b"\n" not in head:
        with open_text(source, encoding) as text:
            yield lambda size: text.read(size).encode(), lambda: text.readline().encode()
        return
    recoded = Recoder(source)
    with source.open() as stream:
        yield lambda size: recoded(stream.read(size)), lambda: recoded(stream.readline())


class Recoder:
    """Parts of a file as UTF-8. Its encoding is looked for only once it matters."""

    def __init__(self, source: Source) -> None:
        self._source, self._encoding = source, ""

    def __call__(self, data: bytes) -> bytes:
        if self._encoding.startswith("utf-8") or data.isascii():
            return data
        self._encoding = self._encoding or encoding_of(self._source)
        if self._encoding.startswith("utf-8"):
            return data
        return data.decode(self._encoding, "replace").encode()


def _whole_rows(start: bytes, readline: Callable[[], bytes]) -> bytes:
    """A line end inside quotation marks does not end a row."""
    lines = [start, readline()]
    marks = np.count_nonzero(np.frombuffer(start, np.uint8) == _QUOTE) + lines[1].count(b'"')
    while marks % 2 and lines[-1] and len(lines) < _LINES_IN_A_CELL:
        lines.append(readline())
        marks += lines[-1].count(b'"')
    return b"".join(lines)


@compiled()
def _survey(data: NDArray[np.uint8], separator: int) -> tuple[int, int, int]:
    """Line feeds, quotation marks, and what Polars takes otherwise than the exact reader."""
    feeds = quotes = odd = np.uint32(0)  # narrow sums take more bytes at once
    mark = np.uint8(separator)
    for at in range(min(2, len(data))):
        feeds = np.uint32(feeds + (data[at] == _LF))
        quotes = np.uint32(quotes + (data[at] == _QUOTE))
    for at in range(len(data) - 2):
        first, second, byte = data[at], data[at + 1], data[at + 2]
        feeds = np.uint32(feeds + (byte == _LF))
        quotes = np.uint32(quotes + (byte == _QUOTE))
        spaced = (second == _SPACE) & ((first == mark) | (first == _SPACE) | (first == _LF))
        odd |= np.uint32((spaced & (byte == _QUOTE)) | ((second == _CR) & (byte != _LF)))
    return int(feeds), int(quotes), int(odd)

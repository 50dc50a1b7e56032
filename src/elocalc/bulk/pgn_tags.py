"""The tags of a PGN file as frames: by the compiled pass as far as it goes, then by the reader."""

import codecs
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.blocks import Recoder
from elocalc.bulk.pgn_scan import DECIDED, SEPARATOR, Bytes, Scanned, Scanner
from elocalc.model.errors import InputError
from elocalc.readers.formats.pgn import TAGS
from elocalc.readers.formats.pgn_tags import ending, plies, read_tags
from elocalc.readers.formats.text import encoding_of
from elocalc.readers.source import Source

_BLOCK = 1024 * 1024  # it stays in the processor's cache
_GAMES = 25_000  # to a frame
_SCHEMA = dict.fromkeys(TAGS, pl.String)


def tag_frames(source: Source, encoding: str | None) -> Iterator[pl.DataFrame]:
    """`TAGS`, then the `line`, and the `moves` unless they plainly lead to the tag's result."""
    before, result = 0, TAGS.index("Result")
    if not encoding:
        source, encoding, before = yield from _scanned(source)

    def unless_plain(moves: str, told: str) -> str | None:
        return None if told in DECIDED and ending(moves) == told and plies(moves) > 1 else moves

    games = read_tags(source, TAGS, encoding=encoding, lines=True)
    schema = _SCHEMA | {"line": pl.Int64, "moves": pl.String}
    try:
        while rows := [
            (*values, before + line, unless_plain(moves, values[result]))
            for values, moves, line in islice(games, _GAMES)
        ]:
            frame = pl.DataFrame(dict(zip(schema, zip(*rows, strict=True), strict=True)), schema)
            yield frame.with_columns(pl.col(TAGS).replace("", None))
    except InputError as error:
        line = error.line and before + error.line
        raise type(error)(error.message, error.field, source=error.source, line=line) from None


def _scanned(source: Source) -> Generator[pl.DataFrame, None, tuple[Source, str | None, int]]:
    """Returns the rest of the file, its encoding, and the number of lines before it."""
    scanner, games = Scanner(TAGS, _BLOCK), _Games(Recoder(source))
    with source.open() as stream:
        head = stream.read(_BLOCK)
        offset = done = len(head) - len(head.removeprefix(codecs.BOM_UTF8).lstrip())
        line, size, more = head.count(b"\n", 0, offset), len(head), True
        data = np.frombuffer(bytearray(head.ljust(_BLOCK)), np.uint8)
        while more:
            data[: size - done] = data[done:size]
            size -= done
            size += stream.readinto(data[size:])  # type: ignore[attr-defined]
            found = scanner.scan(data[:size])
            games.add(found, data, line)
            done, lines, *_ = found.places[-1].item()
            offset, line, more = offset + done, line + lines, done and not found.odd
            if games.count >= (_GAMES if more else 1):
                yield games.frame()
                games = _Games(games.recoded)
    if not line:  # with its byte-order mark, if it has one
        return source, None, 0
    if size < _BLOCK:
        rest = games.recoded(data[done:size].tobytes()).decode(errors="replace")
        return Source.from_bytes(source.name, rest.encode()), "utf-8", line

    def open_rest() -> BinaryIO:
        rest = source.open()
        rest.seek(offset)
        return rest

    return replace(source, open=open_rest), encoding_of(source), line


class _Games:
    """What several scans have found."""

    def __init__(self, recoded: Recoder) -> None:
        self.count, self.recoded = 0, recoded
        self._rows: list[bytes] = []
        self._lines: list[NDArray[Any]] = []
        self._moves: dict[int, str] = {}

    def add(self, found: Scanned, data: Bytes, before: int) -> None:
        places = found.places
        for at in np.flatnonzero(places["plain"][:-1] == 0).tolist():
            moves = self.recoded(data[places[at]["moves"] : places[at + 1]["start"]].tobytes())
            self._moves[self.count + at] = moves.decode(errors="replace").replace("\r\n", "\n")
        self._rows.append(found.rows)
        self._lines.append(places["line"][:-1] + before + 1)
        self.count += len(places) - 1

    def frame(self) -> pl.DataFrame:
        rows = self.recoded(b"".join(self._rows))
        frame = pl.read_csv(
            rows,
            has_header=False,
            separator=SEPARATOR,
            quote_char=None,
            schema=_SCHEMA,
            encoding="utf8-lossy",
        )
        if b"\\" in rows:
            frame = frame.select(pl.all().str.replace_all(r'\\(["\\])', "$1"))
        moves = pl.repeat(None, self.count, dtype=pl.String, eager=True)
        if self._moves:
            moves = moves.scatter([*self._moves], [*self._moves.values()])
        return frame.with_columns(line=np.concatenate(self._lines), moves=moves)

"""The tags of a PGN file as frames: by the compiled pass where it can, else by the reader."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from elocalc.bulk.chunks import chunks, read_ahead
from elocalc.bulk.pgn_scan import SEPARATOR, Scanner
from elocalc.lists.result import HandOver
from elocalc.model.errors import InputError
from elocalc.readers.formats.pgn import TAGS
from elocalc.readers.formats.pgn_tags import TWO_MOVES, ending, plies, read_tags
from elocalc.readers.source import Source

_BLOCK = 8 * 1024 * 1024
_GAMES = 25_000  # to a frame
_DECIDED = ["1-0", "0-1", "1/2-1/2"]
_TAGS = dict.fromkeys(TAGS, pl.String)


def tag_frames(source: Source, encoding: str | None) -> Iterator[pl.DataFrame]:
    """`TAGS`, the `line`, and the `moves` unless they plainly lead to the tag's result."""
    held = [pl.DataFrame(schema=_TAGS)]  # for the tags that the file lacks
    for frame in _frames(source, encoding):
        if sum(map(len, held)) >= _GAMES:
            yield pl.concat(held, how="diagonal", rechunk=True)
            del held[1:]
        held.append(frame)
    yield pl.concat(held, how="diagonal", rechunk=True)


def _frames(source: Source, encoding: str | None) -> Iterator[pl.DataFrame]:
    before, scanner = 0, Scanner(TAGS)
    for data, is_last in read_ahead(chunks(source, encoding, _BLOCK, _start_of_a_game)):
        # The reader takes the last two games, beside which it can tell a file that is cut short.
        end = _start_of_a_game(data[: _start_of_a_game(data)]) if is_last else len(data)
        for part, is_end in ((data[:end], False), (data[end:], True)):
            if not part:
                continue
            try:
                frame, lines = (not is_end and _scanned(part, scanner)) or _read(part, source.name)
            except InputError as error:
                if not is_last:
                    raise HandOver(f"{source.name} cannot be read in parts") from None
                error.line = error.line and error.line + before
                raise
            yield frame.with_columns(pl.col("line").cast(pl.Int32) + before)
            before += lines


def _start_of_a_game(data: bytes) -> int:
    """Of the last one that does not start inside a comment."""
    end = len(data)
    while (end := data.rfind(b"\n[Event ", 0, end)) > 0:
        closed = data.rfind(b"}", 0, end)
        after_a_tag = data.endswith((b'"]', b'"]\r'), 0, end)
        if data.find(b"{", closed + 1, end) < 0 and not after_a_tag:
            return end + 1
    return 0


def _scanned(data: bytes, scanner: Scanner) -> tuple[pl.DataFrame, int] | None:
    if not (found := scanner.scan(data)) or "Result" not in found[1]:
        return None
    rows, tags, places = found
    frame = pl.read_csv(
        rows,
        has_header=False,
        separator=SEPARATOR,
        quote_char=None,
        schema=dict.fromkeys(("opening", "closing", *tags), pl.String),
        encoding="utf8-lossy",
    )
    if b"\\" in rows:
        frame = frame.with_columns(pl.col(tags).str.replace_all(r'\\(["\\])', "$1"))
    decided = pl.col("Result").is_in(_DECIDED) & (pl.col("closing") == pl.col("Result"))
    plain = frame.select(decided & pl.col("opening").str.contains(f"^{TWO_MOVES.pattern}"))
    moves = pl.repeat(None, frame.height, dtype=pl.String, eager=True)
    if odd := np.flatnonzero(~plain.to_series().fill_null(value=False).to_numpy()).tolist():
        texts = (data[places[at]["moves"] : places[at + 1]["start"]] for at in odd)
        whole = (text.decode(errors="replace").replace("\r\n", "\n") for text in texts)
        moves = moves.scatter(odd, [*map(_unless_plain, whole, frame["Result"][odd])])
    frame = frame.select(tags).with_columns(line=places["line"][:-1] + 1, moves=moves)
    return frame, int(places["line"][-1])


def _read(data: bytes, name: str) -> tuple[pl.DataFrame, int]:
    part, result = (
        Source.from_bytes(name, data.decode(errors="replace").encode()),
        TAGS.index("Result"),
    )
    games = read_tags(part, TAGS, encoding="utf-8", lines=True)
    rows = [(*tags, line, _unless_plain(moves, tags[result])) for tags, moves, line in games]
    frame = pl.DataFrame(rows, _TAGS | {"line": pl.Int64, "moves": pl.String}, orient="row")
    return frame.with_columns(pl.col(TAGS).replace("", None)), data.count(b"\n")


def _unless_plain(moves: str, result: str | None) -> str | None:
    is_plain = result in _DECIDED and ending(moves) == result and plies(moves) > 1
    return None if is_plain else moves or " "

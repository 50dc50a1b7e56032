"""PGN's tags against python-chess, and the memory that streaming them takes."""

import sys
import tempfile
from pathlib import Path

import chess.pgn

from benchmarks.measure import Finding, best_times, time_and_memory
from elocalc.readers.detect import read
from elocalc.readers.formats.pgn_tags import read_tags
from elocalc.readers.source import Source
from tests import invented

TAGS = ("Event", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo")
STREAM = (
    "import sys; from elocalc.readers import source; from elocalc.readers.formats import pgn_tags;"
    f"sum(1 for _ in pgn_tags.read_tags(source.Source.from_path(sys.argv[1]), {TAGS}))"
)


def run():
    event = invented.event(1000, 11)
    plain = invented.as_pgn(event, moves=40)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        for shape, data in {
            "moves on one line": plain,
            "clock comments": invented.as_pgn(event, moves=40, annotated=True),
        }.items():
            path.write_bytes(data)
            yield from _race(shape, path)

        peaks = []
        for copies in (2, 40):
            path.write_bytes(plain * copies)
            peaks.append(time_and_memory(sys.executable, "-c", STREAM, path)[1])
        detail = f"{peaks[1]:.0f} MB for a file of {path.stat().st_size / 1e6:.0f} MB"
        what = "memory for PGN tags, with 20 times the games"
        yield Finding(what, peaks[1] / peaks[0], "×", 1.25, detail=detail)


def _race(shape, path):
    source = Source.from_path(path)
    games = [values for values, _, _ in read_tags(source, TAGS)]
    if games != [tuple(headers.get(tag, "") for tag in TAGS) for headers in _headers(path)]:
        sys.exit(f"python-chess reads other tags ({shape}).")
    theirs, ours, whole = best_times(
        lambda: sum(1 for _ in _headers(path)),
        lambda: sum(1 for _ in read_tags(source, TAGS)),
        lambda: read(source),
        repeat=9,
    )
    detail = f"{len(games) / ours:,.0f} against {len(games) / theirs:,.0f} games a second"
    what = f"PGN tags ({shape}), of python-chess's speed"
    yield Finding(what, theirs / ours, "×", at_least=5, detail=detail)
    yield Finding("  with players, dates and forfeits worked out", theirs / whole, "×")


def _headers(path):
    with path.open(encoding="utf-8") as stream:
        yield from iter(lambda: chess.pgn.read_headers(stream), None)

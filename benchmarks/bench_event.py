"""A whole event: against the calculator's start, and against one a tenth of its size."""

import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import ELOCALC, Finding, best_times, command
from benchmarks.names import respelled
from tests import invented

ROUNDS = 11


def run():
    with tempfile.TemporaryDirectory() as folder:

        def event(players, extension):
            path = Path(folder, f"{players}.{extension}")
            played = invented.event(players, ROUNDS, born=True)
            field = (replace(p, name=respelled(p.name, at)) for at, p in enumerate(played.players))
            path.write_bytes(invented.WRITERS[extension](replace(played, players=tuple(field))))
            return command(ELOCALC, "event", path, "--json", "--data-dir", folder)

        formats = ("trf", "pgn", "csv")
        game, *times = best_times(
            command(ELOCALC, "game", "1500", "1600", "draw"),
            *(event(1000, each) for each in formats),
            repeat=7,
        )
        for extension, seconds in zip(formats, times, strict=True):
            yield Finding(
                f"1,000 players, {ROUNDS} rounds, as {extension.upper()}, of elocalc game",
                seconds / game,
                "×",
                8,
                detail=f"{1000 * seconds:.0f} ms against {1000 * game:.0f} ms",
            )
        small, large = best_times(event(1000, "trf"), event(10_000, "trf"), repeat=2)
        detail = f"{large:.1f} s against {small:.2f} s"
        yield Finding("10,000 players, of 1,000", large / small, "×", 12, detail=detail)

"""`rate` on the exact engine: against `event`, a list a tenth of its size, and an earlier self."""

import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
from datetime import date, timedelta
from pathlib import Path

from benchmarks.measure import ELOCALC, Finding, best_times, command
from benchmarks.names import mixed_name

ROOT = Path(__file__).parents[1]
REPORT = ROOT / "examples" / "open.trf"
EARLIER = "9598734"  # the commit whose time the exact engine is to halve
GAMES_EACH = 50  # games for each member: 10,000 games among 200


def write_club(path, games):
    """Two years of weekly evenings."""
    rng, members = random.Random(1), games // GAMES_EACH
    ratings = [rng.randint(1450, 2200) for _ in range(members)]
    with path.open("w", encoding="utf-8") as file:
        file.write("date,white,white_rating,black,black_rating,result\n")
        for number in range(games):
            white, black = rng.sample(range(members), 2)
            won = rng.random() < 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / 400))
            day = date(2024, 4, 2) + timedelta(7 * (104 * number // games))
            sides = ",".join(f'"{mixed_name(each)}",{ratings[each]}' for each in (white, black))
            file.write(f"{day},{sides},{'1-0' if won else '0-1'}\n")
    return path


def run():
    with tempfile.TemporaryDirectory() as folder:
        out = ("--out", Path(folder, "list.csv"))
        event, rate = best_times(
            command(ELOCALC, "event", REPORT, "--data-dir", folder),
            command(ELOCALC, "rate", REPORT, *out),
            repeat=9,
        )
        detail = f"{1000 * rate:.0f} ms against {1000 * event:.0f} ms"
        yield Finding("rate on open.trf, of event", rate / event, "×", 1.5, detail=detail)

        clubs = [write_club(Path(folder, f"{games}.csv"), games) for games in (10_000, 100_000)]
        runs = {
            "FIDE": ("--system", "fide", "--engine", "exact", *out),
            "Elo with the site": ("--system", "elo", "--site", Path(folder, "www")),
        }
        for what, words in runs.items():
            small, large = best_times(
                *(command(ELOCALC, "rate", c, *words) for c in clubs), repeat=2
            )
            detail = f"{large:.1f} s against {small:.2f} s"
            yield Finding(
                f"{what}, 100,000 games, of 10,000", large / small, "×", 12, detail=detail
            )
        yield from against_earlier(Path(folder), clubs[-1])


def against_earlier(folder, games):
    """Both versions run under this Python, and must give the same ratings."""
    archive = subprocess.run(
        ["git", "archive", EARLIER, "src"], cwd=ROOT, check=True, capture_output=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / EARLIER, filter="data")
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / EARLIER], check=True)

    def rate(source, system, out):
        words = ["rate", games, "--system", system, "--engine", "exact", "--out", out]
        return command(
            sys.executable, "-m", "elocalc", *words, env=os.environ | {"PYTHONPATH": str(source)}
        )

    lists = folder / "now.json", folder / "earlier.json"
    for system in ("fide", "elo"):
        now, earlier = best_times(
            rate(ROOT / "src", system, lists[0]),
            rate(folder / EARLIER / "src", system, lists[1]),
            repeat=2,
        )
        assert figures(lists[0]) == figures(lists[1])
        detail = f"{now:.1f} s against {earlier:.1f} s"
        yield Finding(
            f"{system}, 100,000 games, of {EARLIER}", now / earlier, "×", 0.5, detail=detail
        )


def figures(path):
    players = json.loads(path.read_text("utf-8"))["players"]
    return {
        row["player"]: (row["rating"] and round(row["rating"], 6), row["rated_games"])
        for row in players
    }

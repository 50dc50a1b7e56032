"""`rate` on the exact engine: against `event`, and against a list a tenth of its size."""

import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

from benchmarks.measure import ELOCALC, Finding, best_times, command
from tests import invented

REPORT = Path(__file__).parents[1] / "examples" / "open.trf"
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
            sides = ",".join(f'"{invented.name(each)}",{ratings[each]}' for each in (white, black))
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

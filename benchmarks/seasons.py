"""Seeded lists of invented players, and their games as a frame or as annotated PGN."""

from datetime import date

import numpy as np
import polars as pl

from benchmarks.names import MIXED, respelled

FIRST_DAY = date(2026, 1, 1)

_SYLLABLES = [first + second for first in "bdfghklmnprstvz" for second in "aeiou"]
_MOVES = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O", "Be7", "Re1", "b5"]


def players(count, kind=MIXED):
    rng = np.random.default_rng(1)
    parts = pl.Series(_SYLLABLES)
    number = rng.choice(len(parts) ** 6, count, replace=False)
    s = [parts[number // len(parts) ** place % len(parts)] for place in range(6)]
    names = (s[0] + s[1] + s[2] + s[3] + "v, " + s[4] + s[5] + "n").str.to_titlecase()
    return pl.DataFrame(
        {
            "player": [respelled(name, at, kind) for at, name in enumerate(names)],
            "rating": rng.normal(1850, 220, count).clip(1400, 2830).astype(int),
            "born": rng.integers(1950, 2018, count),
            "games_played": rng.integers(5, 600, count),
        }
    )


def games(listed, count, days=31):
    """In date order. Opponents are drawn from the whole list, the worst case for a cache."""
    rng = np.random.default_rng(2)
    white = rng.integers(0, len(listed), count)
    black = (white + rng.integers(1, len(listed), count)) % len(listed)
    ratings = listed["rating"].to_numpy()
    expected = 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / 400))
    half_draws, luck = np.minimum(expected, 1 - expected) / 3, rng.random(count)
    half_points = (luck < expected - half_draws).astype(int) + (luck < expected + half_draws)
    day = (FIRST_DAY - date(1970, 1, 1)).days + np.arange(count) * days // count
    return pl.DataFrame(
        {
            "white": listed["player"][white],
            "black": listed["player"][black],
            "result": pl.Series(["0-1", "1/2-1/2", "1-0"])[half_points],
            "date": pl.Series(day).cast(pl.Date),
        }
    )


def write_pgn(path, listed, played, plies=80):
    """Each move has an evaluation and a clock, as in a broadcast, in lines of 80 characters."""
    words = []
    for ply in range(plies):
        words += [f"{ply // 2 + 1}{'...' if ply % 2 else '.'}", _MOVES[ply % len(_MOVES)]]
        words += ["{", f"[%eval 0.{ply + 10}]", f"[%clk 1:{59 - ply % 60:02}:30]", "}"]
    lines = [""]
    for word in words:
        if len(lines[-1]) + len(word) >= 80:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    moves = "\n".join(lines)
    ratings = dict(listed.select("player", "rating").rows())
    with path.open("w", encoding="utf-8") as file:
        for number, (white, black, result, day) in enumerate(played.iter_rows()):
            file.write(
                f'[Event "Open {number // 500}"]\n[Site "Town"]\n[Date "{day:%Y.%m.%d}"]\n'
                f'[Round "{number % 9 + 1}"]\n[White "{white}"]\n[Black "{black}"]\n'
                f'[Result "{result}"]\n[WhiteElo "{ratings[white]}"]\n'
                f'[BlackElo "{ratings[black]}"]\n[ECO "C95"]\n[TimeControl "5400+30"]\n\n'
                f"{moves} {result}\n\n"
            )

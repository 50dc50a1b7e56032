"""Whole lists against their peers. Each pair's answers are compared before it is timed."""

import sys
import tempfile
from pathlib import Path

import chess.pgn
import evalica
import numpy as np
import polars as pl
from riix.models.glicko2 import Glicko2

from benchmarks import seasons
from benchmarks.measure import ELOCALC, Finding, best_times, command, time_and_memory
from benchmarks.names import KINDS
from elocalc import Game, fide
from elocalc.bulk import rate
from elocalc.systems.glicko2.core import SCALE

SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def run():
    with tempfile.TemporaryDirectory() as folder:
        yield from kinds_of_name(Path(folder))
        yield from fide_period(Path(folder))
    yield elo()
    yield glicko2()
    with tempfile.TemporaryDirectory() as folder:
        yield from pgn(Path(folder))


def kinds_of_name(folder):
    """The same month with its players spelled in each way."""
    runs = []
    for kind in KINDS:
        games_file, list_file = folder / f"{kind}.csv", folder / f"{kind}-list.csv"
        listed = seasons.players(100_000, kind)
        listed.write_csv(list_file)
        seasons.games(listed, 2_000_000).write_csv(games_file)
        out = ("--out", folder / f"{kind}-new.csv")
        runs.append(command(ELOCALC, "rate", games_file, "--players", list_file, *out))
    plain, *others = best_times(*runs, repeat=4)
    ratings = [pl.read_csv(folder / f"{kind}-new.csv")["rating"] for kind in KINDS]
    assert all(each.equals(ratings[0]) for each in ratings)
    for kind, seconds in zip(KINDS[1:], others, strict=True):
        what, detail = (
            f"2 million games with {kind} names",
            f"{seconds:.1f} s against {plain:.1f} s",
        )
        yield Finding(f"{what}, against plain ones", seconds / plain, "×", 1.3, detail=detail)


def fide_period(folder):
    games_file, list_file, out = (folder / f"{name}.csv" for name in ("games", "list", "new"))
    ours = (ELOCALC, "rate", games_file, "--players", list_file, "--out", out)
    reading = (sys.executable, "-c", "import polars, sys; polars.read_csv(sys.argv[1])", games_file)
    figures = []
    for count in (1_000_000, 10_000_000):
        listed = seasons.players(count // 20)
        games = seasons.games(listed, count)
        listed.write_csv(list_file)
        games.write_csv(games_file)
        _, megabytes = time_and_memory(*ours)
        check_fide(listed, games, pl.read_csv(out))
        del games
        figures.append((*best_times(command(*ours), command(*reading), repeat=3), megabytes))
    (small, _, small_memory), (seconds, read, memory) = figures
    what = "FIDE period of 10 million games"
    detail = f"{seconds:.1f} s against {read:.1f} s"
    yield Finding(f"{what}, against reading the CSV", seconds / read, "×", 4, detail=detail)
    yield Finding(f"{what}, memory", memory, "MB", at_most=1500)
    yield Finding("Its time, against a tenth of the size", seconds / small, "×", at_most=12)
    yield Finding("Its memory, against a tenth of the size", memory / small_memory, "×", at_most=12)


def check_fide(listed, games, new, sample=300):
    """Some players' periods, through the engine."""
    chosen = listed.head(sample)
    ratings = dict(listed.select("player", "rating").rows())
    cards = {name: [] for name in chosen["player"]}
    theirs = games.filter(pl.any_horizontal(pl.col("white", "black").is_in(list(cards))))
    for white, black, result, _ in theirs.iter_rows():
        cards.get(white, []).append(Game(ratings[black], SCORES[result]))
        cards.get(black, []).append(Game(ratings[white], 1 - SCORES[result]))
    changes = dict(new.select("player", "change").rows())
    for facts in chosen.iter_rows(named=True):
        name = facts.pop("player")
        wanted = fide.rate(games=cards[name], on=seasons.FIRST_DAY, **facts)
        assert changes[name] == wanted.change, name
    assert new["rated_games"].sum() == 2 * games.height


def elo():
    games = seasons.games(seasons.players(50_000), 5_000_000, days=365)
    winners = {"1-0": evalica.Winner.X, "1/2-1/2": evalica.Winner.Draw, "0-1": evalica.Winner.Y}
    lists = games["white"].to_list(), games["black"].to_list(), [*map(winners.get, games["result"])]

    def ours():
        return rate(games, system="elo", k=20)

    def theirs():
        return evalica.elo(*lists, initial=1500, k=20).scores

    new = ours()
    assert np.allclose(new["rating"], theirs()[new["player"].to_list()], rtol=0, atol=1e-6)
    return race("Elo of 5 million games, against evalica", ours, theirs, at_least=8)


def glicko2():
    """riix is given its players already numbered; we start from names."""
    listed = seasons.players(10_000)
    names, games = listed["player"].to_list(), seasons.games(listed, 1_000_000, days=365)
    pairs = games.select(pl.col("white", "black").cast(pl.Enum(names)).to_physical())
    pairs, scores = pairs.to_numpy().astype(int), games["result"].replace_strict(SCORES).to_numpy()

    def ours(count=None):
        return rate(games[:count], system="glicko2", period="game")

    def theirs():
        Glicko2(names).update(pairs, scores, 0)

    # riix's timed mode leaves out the paper's step 6 between games. Its slower mode by periods
    # has the step, so the answers are compared there: a period for each game, and nobody idle.
    peer = Glicko2(names, update_method="batched")
    for game in range(30_000):
        peer.has_played[:] = False
        peer.update(pairs[game : game + 1], scores[game : game + 1], game)
    new = ours(30_000)
    rows = new["player"].cast(pl.Enum(names)).to_physical().to_numpy()
    wanted = np.column_stack([1500 + SCALE * peer.mus, SCALE * peer.phis, peer.sigmas])[rows]
    assert np.allclose(new["rating", "deviation", "volatility"], wanted, rtol=1e-6, atol=0)
    return race("Glicko-2 of 1 million games, against riix", ours, theirs, at_least=40)


def pgn(folder):
    path, out = folder / "games.pgn", folder / "new.csv"
    ours = (ELOCALC, "rate", path, "--out", out)
    listed = seasons.players(20_000)
    games = seasons.games(listed, 200_000)
    seasons.write_pgn(path, listed, games, plies=2)
    _, short_memory = time_and_memory(*ours)
    short_size = path.stat().st_size
    seasons.write_pgn(path, listed, games)
    _, memory = time_and_memory(*ours)

    def theirs():
        with path.open(encoding="utf-8") as file:
            headers = iter(lambda: chess.pgn.read_headers(file), None)
            return [(each["White"], each["Black"], each["Result"]) for each in headers]

    assert theirs() == games.drop("date").rows()
    check_fide(listed.select("player", "rating"), games, pl.read_csv(out))
    what = "PGN of 200,000 games to a list, against python-chess's headers"
    yield race(what, command(*ours), theirs, at_least=8)
    detail = f"{memory:.0f} MB for a file {path.stat().st_size / short_size:.0f} times the size"
    what = "Its memory, against the same games with two moves"
    yield Finding(what, memory / short_memory, "×", at_most=1.2, detail=detail)


def race(what, ours, theirs, at_least):
    """A peer takes so long that one run evens out the noise. Ours runs on both sides of it."""
    before, peer, *after = best_times(ours, theirs, ours, ours, repeat=1)
    seconds = min(before, *after)
    detail = f"{seconds:.2f} s against {peer:.1f} s"
    return Finding(what, peer / seconds, "× as fast", at_least=at_least, detail=detail)

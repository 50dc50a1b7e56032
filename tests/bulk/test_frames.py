"""`elocalc.bulk.rate`: small frames go to the exact engine, and large ones get the same answer."""

import doctest
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from elocalc import InputError, bulk
from elocalc.bulk import frames
from tests.bulk.invented import SEPTEMBER, Season, as_csv

GAME = {"white": ["Al"], "black": ["Bo"], "result": ["1-0"]}


@pytest.fixture(params=["exact", "bulk"])
def engine(request, monkeypatch):
    if request.param == "bulk":
        monkeypatch.setattr(frames, "LARGE", 0)
    return request.param


def test_the_example():
    assert doctest.testmod(bulk) == (0, 3)


def test_a_large_frame_is_accelerated():
    games = pl.DataFrame({name: cells * frames.LARGE for name, cells in GAME.items()})
    assert bulk.rate_in_full(games, system="elo").engine == "bulk"
    assert bulk.rate_in_full(games[:10], system="elo").engine == "exact"


@pytest.mark.parametrize("system", ["fide", "elo", "glicko2"])
def test_both_engines_give_the_same_frames_and_take_them_back(system, monkeypatch):
    season = Season(f"frames {system}")
    texts = [as_csv(season.games(date(2025, month, 1), 30, 3)) for month in (9, 10)]
    *months, listed = (
        pl.read_csv(each.encode(), try_parse_dates=True)
        for each in (*texts, season.players(SEPTEMBER))
    )
    for games in months:
        runs = []
        for large in (10**6, 0):
            monkeypatch.setattr(frames, "LARGE", large)
            runs.append(bulk.rate_in_full(games, listed, system=system, history=True))
        exact, fast = runs
        assert (exact.engine, fast.engine, fast.notes) == ("exact", "bulk", exact.notes)
        for name in ("players", "history", "newcomers", "bad_rows"):
            assert_frame_equal(getattr(fast, name), getattr(exact, name))
        listed = fast.players


def test_the_figures_of_the_manual(engine):
    players = pl.DataFrame({"player": ["Al", "Bo"], "rating": [1500, 1600]})
    run = bulk.rate_in_full(pl.DataFrame(GAME), players, k=20, on="2026-01-10")
    assert run.players.select("player", "rating").rows() == [("Bo", 1587), ("Al", 1513)]
    assert (run.engine, run.as_of) == (engine, date(2026, 2, 1))


@pytest.mark.parametrize("shape", [pl.DataFrame.lazy, pl.DataFrame.to_dicts])
def test_other_kinds_of_frame_and_column(shape, engine):
    games = pl.DataFrame({"White": ["1", "2"], "Black": [2, 3], "Score": [1.0, 0.0]})
    games = shape(games.cast({"White": pl.Categorical}))
    run = bulk.rate_in_full(games, system="elo", period="day")
    assert run.engine == engine
    assert dict(run.players.select("player", "change").rows()) == {"1": 10, "2": -20, "3": 10}


def test_newcomers_are_reported_with_the_names_that_they_resemble(engine):
    players = {"player": ["Müller, Jörg", "Rossi, Ada"], "rating": [1800, 1700]}
    run = bulk.rate_in_full(GAME | {"white": ["Rosi, Ada"]}, players)
    assert run.newcomers["player"].to_list() == ["Rosi, Ada", "Bo"]
    assert (run.engine, run.near_duplicates) == (engine, [("Rosi, Ada", "Rossi, Ada")])


def test_a_row_that_comes_twice_counts_once_unless_asked(engine):
    games = {name: cells * 2 for name, cells in (GAME | {"round": [1]}).items()}
    runs = [bulk.rate_in_full(games, system="elo", repeats=each) for each in (None, "all")]
    assert [(run.engine, run.games_rated) for run in runs] == [(engine, 1), (engine, 2)]


def test_a_bad_row_is_named_or_skipped_by_its_place(engine):
    games = {"white": ["Al"] * 3, "black": ["Bo"] * 3, "result": ["1-0", "0-1", "2-0"]}
    with pytest.raises(InputError) as caught:
        bulk.rate(games)
    assert caught.value.field == "games[2].result"
    run = bulk.rate_in_full(games, system="elo", skip_bad=True)
    assert (run.engine, run.games_rated, run.bad_rows["line"].to_list()) == (engine, 2, [2])


@pytest.mark.parametrize(
    ("games", "players", "options", "message"),
    [
        (5, None, {}, "not a data frame"),
        ({"white": ["Al"], "black": ["Bo"]}, None, {}, "result"),
        (GAME, {"player": ["Al", "Al"], "rating": [1500, 1600]}, {}, "twice"),
        (GAME, {"player": ["Al"], "rating": [4001]}, {}, "4001"),
        (GAME, {"player": ["Al"], "rating": [1500.5]}, {}, "1500.5"),
        (GAME, {"player": ["Al"], "rating": [1500], "k": [201]}, {}, "201"),
        (GAME, None, {"tau": 0.5}, "does not"),
        (GAME, None, {"colour": "white"}, "no option"),
        (GAME, None, {"period": "week"}, "period"),
    ],
)
def test_bad_input_is_named(games, players, options, message, engine):
    with pytest.raises(InputError, match=message):
        bulk.rate(games, players, **options)

"""The accelerator gives the exact engine's list, history and notes under each system it takes."""

from datetime import date

import pytest

from elocalc.lists.result import named_rows
from tests.bulk.invented import SEPTEMBER, Season, as_csv, as_pgn, written
from tests.bulk.support import codes, column, fast, rated

pytestmark = pytest.mark.usefixtures("small_blocks")

RUNS = {
    "fide": {},
    "fide, one K": {"k": 20},
    "rapid": {"system": "fide-rapid"},
    "blitz": {"system": "fide-blitz"},
    "elo": {"system": "elo"},
    "elo by day": {"system": "elo", "period": "day", "k": 24, "start_rating": 1200},
    "elo by week": {"system": "elo", "period": "week", "stand_in": 1500},
    "elo by month": {"system": "elo", "period": "month", "scale": True, "cap": 400, "floor": 1400},
    "glicko2": {"system": "glicko2"},
    "glicko2 by game": {"system": "glicko2", "period": "game"},
    "glicko2 by week": {"system": "glicko2", "period": "week", "tau": 0.3},
}
FAST_CLOCKS = {"rapid": "15+10", "blitz": "3+2"}


def season_for(run, seed):
    season = Season(f"{run} {seed}", clock=FAST_CLOCKS.get(run, "90+30"))
    season.has["born"] &= not run.startswith(("elo", "glicko2"))  # which is handed over
    return season


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("run", RUNS)
def test_a_season_from_a_list(run, seed):
    season = season_for(run, seed)
    games = (as_csv if seed else as_pgn)(season.games(SEPTEMBER, 100))
    assert fast(games, players=season.players(SEPTEMBER), **RUNS[run]).games_rated


@pytest.mark.parametrize("run", RUNS)
def test_a_season_from_the_ratings_beside_the_games(run):
    season = season_for(run, "no list")
    season.has |= {"rating": True, "born": True}
    assert fast(as_csv(season.games(SEPTEMBER, 100)), **RUNS[run]).games_rated


@pytest.mark.parametrize("run", ["elo", "glicko2", "glicko2 by game"])
def test_the_games_of_a_site(run):
    season = season_for(run, "site")
    season.has["rating"] = True
    result = fast(as_pgn(season.games(SEPTEMBER, 40), site=True), **RUNS[run])
    assert result.games_rated
    assert result.left_out["not_rated"]  # the casual ones


@pytest.mark.parametrize("run", ["fide", "elo", "glicko2"])
def test_several_files_in_any_order(run):
    season = season_for(run, "files")
    september, november = (season.games(date(2025, month, 1), 30, 3) for month in (9, 11))
    fast(as_csv(november), as_pgn(september), players=season.players(SEPTEMBER), **RUNS[run])


@pytest.mark.parametrize(
    ("run", "form"),
    [("fide", "csv"), ("rapid", "parquet"), ("elo", "parquet"), ("glicko2", "csv")],
)
def test_chained_lists_are_one_long_run(run, form):
    season = season_for(run, "chain")
    season.has |= {"rating": False, "born": False, "as_of": True}
    months = [season.games(date(2025, month, 1), 30, 4) for month in (9, 10, 12)]
    listed = first = season.players(SEPTEMBER)
    for games in months:
        result = fast(as_csv(games), players=listed, **RUNS[run])
        listed = written(result, form)
    whole = rated("exact", *map(as_csv, months), players=first, **RUNS[run])
    assert column(result, "rating") == pytest.approx(column(whole, "rating"))


def test_a_first_rating_is_pooled_over_lists_and_then_counts():
    def draws(day, opponents):
        return "white,black,result,date\n" + "".join(f"Una,{o},1/2-1/2,{day}\n" for o in opponents)

    listed = "player,rating\nAl,1600\nBo,1600\nCy,1600\nUna,\n"
    first = fast(draws("2025-09-06", ["Al", "Bo", "Cy"]), players=listed)
    assert (column(first, "rating")["Una"], "first_ratings" in codes(first)) == (None, False)
    second = fast(draws("2025-11-08", ["Al", "Bo"]), players=written(first))
    # With two draws against 1800: (5 × 1600 + 2 × 1800) / 7, at 50%.
    assert (column(second, "rating")["Una"], column(second, "rating")["Al"]) == (1657, 1600)
    third = fast(draws("2025-12-06", ["Al"]), players=written(second))
    # A difference of 57 expects 0.58: 40 × −0.08 and 20 × 0.08.
    assert (column(third, "change")["Una"], column(third, "change")["Al"]) == (-3, 2)


@pytest.mark.parametrize(
    ("facts", "changes"),
    [
        ("2395,1990,100", [10, 5]),  # reaches 2400: K 20, then 10
        ("2290,2012,100", [20, 10]),  # a junior reaches 2300: K 40, then 20
        ("1800,1990,29", [20, 10]),  # the thirtieth game: K 40, then 20
        ("1800,2007,100", [20, 10]),  # the year of the 18th birthday ends: K 40, then 20
    ],
)
def test_k_changes_from_one_month_to_the_next(facts, changes):
    rating = int(facts[:4])
    listed = f"player,rating,born,games_played\nAl,{facts}\nBo,{rating},,\n"
    listed += f"Cy,{rating + changes[0]},,\n"
    games = "white,black,result,date\nAl,Bo,1-0,2025-12-10\nAl,Cy,1-0,2026-01-10\n"
    history = named_rows(fast(games, players=listed).history)
    assert [row["change"] for row in history if row["player"] == "Al"] == changes


@pytest.mark.parametrize(("rounds", "change"), [((1, 2), 40), ((1, 1), 38), ((2, 3), 38)])
def test_an_event_with_a_pause_is_one_event_if_its_rounds_count_on(rounds, change):
    games = "event,round,white,black,result,date\nOpen,{},Al,Bo,1-0,2026-01-25\n"
    games += "Open,{},Al,Bo,1-0,2026-02-01\n"
    listed = "player,rating\nAl,1800\nBo,1800\n"
    # 40 × 0.5 twice; or once, and then 40 × 0.44 at a difference of 40.
    assert column(fast(games.format(*rounds), players=listed, k=40), "change")["Al"] == change


def test_k_times_games_is_at_most_700_and_the_floor_ends_a_rating():
    games = "white,black,result,date\n" + "Al,Bo,1-0,2025-09-10\n" * 20
    result = fast(games, players="player,rating,k\nAl,1500,40\nBo,1500,20\n")
    assert column(result, "rating") == {"Al": 1850, "Bo": None}  # 35 × 10, and 1500 − 20 × 10
    assert {"k_reduced", "below_floor"} <= codes(result)


@pytest.mark.parametrize("rated_games", [0, 5])
def test_an_opponent_under_the_floor_is_not_pooled(rated_games):
    """Five draws with 1800 give 1800, and the win against 1200 adds nothing."""
    players = "player,rating\nNew,\nLow,1200\nAda,1800\n"
    rows = ["date,white,black,result", "2025-09-01,New,Low,1-0"]
    rows += [f"2025-09-0{2 + day},New,Ada,1/2-1/2" for day in range(rated_games)]
    result = fast("\n".join(rows) + "\n", players=players)
    assert column(result, "rating")["New"] == (1800 if rated_games else None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("run", ["fide", "fide, one K", "rapid"])
def test_a_season_whose_games_state_k(run, seed):
    season = season_for(run, f"K {seed}")
    players = season.players(SEPTEMBER) if seed else None
    season.has |= {"stated_k": True, "rating": True, "event": True, "round": True}
    for person in season.people:
        person["k"] = season.rng.choice(["", 10, 20, 40, 35])
    assert fast(as_csv(season.games(SEPTEMBER, 60)), players=players, **RUNS[run]).games_rated


@pytest.mark.parametrize(
    ("stated", "listed", "changes"),
    [
        (40, "", [20, 20]),  # it is carried on
        (30, "", [15, 10]),  # it was chosen, so the usual 20 follows
        (40, 10, [5, 5]),  # the list's K wins, and K 10 is for life
    ],
)
def test_a_k_beside_the_games_rules_their_event(stated, listed, changes):
    players = f"player,rating,k\nAl,1800,{listed}\nBo,1800,\nCy,{1800 + changes[0]},\n"
    games = "event,white,white_k,black,result,date\n"
    games += f"Open,Al,{stated},Bo,1-0,2025-12-10\nCup,Al,,Cy,1-0,2026-01-10\n"
    history = named_rows(fast(games, players=players).history)
    assert [row["change"] for row in history if row["player"] == "Al"] == changes

"""Who is who, and what a caller's frames may hold."""

import doctest

import polars as pl
import pytest

from elocalc import InputError, bulk
from elocalc.bulk import newcomers, rate, rate_in_full
from tests.bulk.support import by_player, day, games_of, listing

WITH_IDS = "white black result white_id black_id"


def test_the_example():
    assert doctest.testmod(bulk) == (0, 3)


def test_an_id_decides_over_a_name():
    players = listing(Al=1500, Bo=1500).with_columns(id=pl.Series([1, 2]))
    games = games_of(("Al Married", "Al", "1-0", "001", "3"), columns=WITH_IDS)
    new = rate(games, players, system="elo")
    assert new.select("player", "id", "rating").rows() == [
        ("Al", "1", 1510),
        ("Bo", "2", 1500),
        ("Al", "3", 1490),
    ]


def test_a_listed_player_without_an_id_gains_the_one_in_the_games():
    games = games_of(("Al", "Bo", "1-0", 7, None), columns=WITH_IDS)
    new = rate(games, listing(Al=1600, Bo=1600), system="elo")
    assert new.select("id", "rating").rows() == [("7", 1610), (None, 1590)]


def test_a_name_that_two_players_share_needs_an_id():
    players = pl.DataFrame({"player": ["Al", "Al"], "id": [1, 2], "rating": [1500, 1900]})
    with pytest.raises(InputError, match="game 1, white: Several players are named 'Al'"):
        rate(games_of(("Al", "Bo", "1-0")), players)


@pytest.mark.parametrize("compared", [30_000, 4])
def test_newcomers_are_reported_with_the_names_that_they_resemble(compared, monkeypatch):
    monkeypatch.setattr(newcomers, "_ALL_COMPARED", compared)
    players = listing(**{"Müller, Jörg": 1800, "Rossi, Ada": 1700, "Okoro, Ben": 1600})
    run = rate_in_full(games_of(("Jorg Muller", "Tanaka, Yui", "1-0")), players)
    assert run.newcomers["player"].to_list() == ["Jorg Muller", "Tanaka, Yui"]
    assert run.near_duplicates == [("Jorg Muller", "Müller, Jörg")]


def test_byes_forfeits_and_unknown_opponents_are_counted_and_left_out():
    rows = [("A", "bye", "1-0"), ("A", "B", "+/-"), ("A", "B", "*"), ("A", "NN", "1-0")]
    run = rate_in_full(games_of(*rows), system="elo")
    assert by_player(run.players) == {"A": 1500, "B": 1500}
    assert run.left_out == {"bye": 1, "forfeit": 1, "pending": 1, "unrated_opponent": 1}


def test_a_game_on_the_day_of_as_of_counts_and_one_the_day_before_is_refused():
    players = listing(A=1500, B=1500).with_columns(as_of=day("2026-01-10"))
    assert rate(games_of(("A", "B", "1-0", "2026-01-10")), players)["rating"][0] == 1510
    with pytest.raises(InputError, match="2026-01-09 is before the list's as_of"):
        rate(games_of(("A", "B", "1-0", "2026-01-09")), players)


@pytest.mark.parametrize("shape", [lambda frame: frame.lazy(), lambda frame: frame.to_dicts()])
def test_other_kinds_of_frame_and_column(shape):
    games = pl.DataFrame({"White": [1, 2], "Black": [2, 3], "Score": [1.0, 0.5]})
    new = rate(shape(games.cast({"White": pl.String}).cast({"White": pl.Categorical})), k=20)
    assert sorted(new["player"]) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("games", "players", "options", "message"),
    [
        (5, None, {}, "not a data frame"),
        ({"white": ["A"], "black": ["B"]}, None, {}, "no column for result"),
        (None, {"player": ["A", "A"], "rating": [1500, 1600]}, {}, "player 2.*listed twice"),
        (None, {"player": ["A"], "rating": [4001]}, {}, "player 1, rating"),
        (None, {"player": ["A"], "rating": [1500.5]}, {}, "player 1, rating"),
        (None, {"player": ["A"], "rating": [1500], "k": [201]}, {}, "player 1, k"),
        (None, None, {"system": "ecf"}, "cannot be rated by"),
        (None, None, {"tau": 0.5}, "does not belong"),
        (None, None, {"period": "week"}, "period"),
    ],
)
def test_bad_input_is_named(games, players, options, message):
    with pytest.raises(InputError, match=message):
        rate(games or games_of(("A", "B", "1-0")), players, **options)


def test_each_side_may_have_a_score_of_its_own():
    columns = "white black white_score black_score"
    games = games_of(
        ("A", "B", 0.0, 0.0), ("C", "D", 0.5, 0.5), ("E", "F", 0.0, None), columns=columns
    )
    changes = by_player(rate(games, system="elo"), "change")
    assert changes == {"A": 0, "B": 0, "C": 0, "D": 0, "E": -10, "F": 10}

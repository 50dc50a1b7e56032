"""What must hold for each of the national and online systems, however extreme the input."""

import inspect
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import Game
from elocalc.systems.registry import SYSTEMS
from tests.systems.support import figures

DEVIATIONS = st.integers(0, 1000)
VOLATILITIES = st.sampled_from([0.0001, 0.06, 0.1, 10])
KEYWORDS = {
    "uschess": {
        "games_played": st.sampled_from([None, 0, 1, 8, 9, 26]),
        "career_score": st.sampled_from([None, 0]),
        "dual_rated": st.booleans(),
    },
    "chesscom": {"deviation": DEVIATIONS},
    "ecf": {"junior": st.booleans()},
    "dwz": {"index": st.sampled_from([None, 1, 6]), "born": st.sampled_from([None, 2015])},
    "glicko": {"deviation": DEVIATIONS, "idle_periods": st.sampled_from([0, 1, 10_000])},
    "glicko2": {
        "deviation": DEVIATIONS,
        "volatility": VOLATILITIES,
        "tau": st.sampled_from([0.01, 0.5, 5]),
        "idle_periods": st.sampled_from([0, 1, 10_000]),
    },
    "lichess": {"deviation": DEVIATIONS, "volatility": VOLATILITIES},
}
each_system = pytest.mark.parametrize("name", KEYWORDS)


def games(highest=4000):
    game = st.builds(
        Game,
        st.integers(0, highest),
        st.sampled_from([0, 0.5, 1]),
        deviation=DEVIATIONS,
        partial=st.booleans(),
        colour=st.sampled_from(["", "white", "black"]),
    )
    return st.lists(game, min_size=1, max_size=8)


@each_system
@given(rating=st.integers(1, 4000), played=games(), data=st.data())
def test_a_better_result_never_gives_a_lower_rating(name, rating, played, data):
    keywords = data.draw(st.fixed_dictionaries(KEYWORDS[name]))
    changes = [
        SYSTEMS[name].rate(rating, [*played[:-1], replace(played[-1], result=score)], **keywords)
        for score in (0, 0.5, 1)
    ]
    for change in changes:
        values = [change.raw_change, change.expected, *(each.value for each in change.figures)]
        assert all(abs(float(value)) < 1e30 for value in values)  # false for NaN too
    loss, draw, win = (float(change.new_rating) for change in changes)
    assert loss <= draw + 1e-6
    assert draw <= win + 1e-6


@each_system
@pytest.mark.parametrize(("rating", "opponent", "result"), [(0, 4000, 1), (4000, 0, 0)])
def test_the_longest_run_of_the_widest_upsets(name, rating, opponent, result):
    change = SYSTEMS[name].rate(rating, [Game(opponent, result, deviation=0)] * 700)
    assert change.rated_games == 700
    assert change.raw_change.is_finite()
    assert (change.change > 0) is (result == 1)


@pytest.mark.parametrize("name", ["glicko", "glicko2"])
@given(rating=st.integers(0, 3000), played=games(highest=3000), data=st.data())
def test_adding_1000_to_every_rating_changes_nothing_else(name, rating, played, data):
    keywords = data.draw(st.fixed_dictionaries(KEYWORDS[name]))
    low = SYSTEMS[name].rate(rating, played, **keywords)
    shifted = [replace(game, opponent=game.opponent + 1000) for game in played]
    high = SYSTEMS[name].rate(rating + 1000, shifted, **keywords)
    assert (high.raw_change, high.expected) == (low.raw_change, low.expected)
    for figure in ("new_deviation", "new_volatility"):
        assert figures(high).get(figure) == figures(low).get(figure)


@each_system
def test_games_that_do_not_count_are_listed_and_change_nothing(name):
    rate = SYSTEMS[name].rate
    others = [Game(1600), Game(1600, "+"), Game("bye"), Game("unrated", "win")]
    change = rate(1500, others)
    assert [row.reason for row in change.games] == ["pending", "forfeit", "bye", "unrated_opponent"]
    assert 0.3 < change.games[0].expected < 0.5
    assert change.new_rating == rate(1500, []).new_rating == 1500
    win = Game(1700, "win")
    assert rate(1500, [*others, win]).new_rating == rate(1500, [win]).new_rating > 1500


@each_system
def test_the_entry_describes_the_function(name):
    system = SYSTEMS[name]
    keywords = set(inspect.signature(system.rate).parameters) - {"rating", "games"}
    assert {each.keyword or each.name for each in system.inputs} == keywords
    assert {each.name for each in system.row_inputs} <= set(inspect.signature(Game).parameters)
    change = system.rate(1500, [Game(1600, "win")])
    assert change.system == name
    assert {figure.feeds for figure in change.figures} <= {"", "rating", *keywords}


@pytest.mark.parametrize(
    ("name", "other", "decides"),
    [
        ("uschess", Game(1700, name="Bo"), True),
        ("ecf", Game(1700), True),
        ("ecf", Game(1700, partial=True), False),
        ("glicko2", Game("1700/60"), True),
        ("glicko2", Game("1700/300"), False),
        ("lichess", Game("1700/60"), False),
    ],
)
def test_whether_the_total_score_decides(name, other, decides):
    system, first = SYSTEMS[name], Game("1400/60")
    one, two = (
        system.rate(1500, [replace(first, result=score), replace(other, result=1 - score)])
        for score in (0, 1)
    )
    assert system.score_decides([first, other]) is decides
    assert (abs(one.raw_change - two.raw_change) < 1e-9) is decides

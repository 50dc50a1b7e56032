"""Continuous Elo. At a difference of 400 the odds are ten to one, which keeps the sums exact."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import Event, Game, elo
from elocalc.systems.elo import SYSTEM

RATINGS = st.integers(0, 4000)


def change(rating, games, **keywords):
    return float(elo.rate(rating, games, **keywords).change)


def test_decimals_are_kept():
    assert float(elo.rate(1500, [Game(1700, 1)], k=20).new_rating) == pytest.approx(
        1515.1949, abs=1e-4
    )
    assert change("1500.5", [Game("1900.5", 1)], k="16.5") == pytest.approx(15)


def test_house_rules_are_off_by_default():
    games = [Game(2300, 1)] * 30 + [Game(None, 0)]
    assert change(1500, games, k=101) == pytest.approx(30 * 100)


@pytest.mark.parametrize(
    ("games", "rule", "expected"),
    [
        ([Game(2300, 1)], {"cap": 400}, 20),
        ([Game(1100, 0)], {"floor": 1490}, -10),
        ([Game(1100, 0)], {"floor": 1600}, 0),
        ([Game(None, 1)], {"stand_in": 1900}, 20),
        ([Game(1500, 1)] * 14, {"scale": True}, 14 * 11),
        ([Game(1500, 1)] * 30, {"scale": True}, 30 * 11 * 2),
    ],
)
def test_each_house_rule_works_and_says_that_it_is_not_fide_s(games, rule, expected):
    rated = elo.rate(1500, games, k=22, **rule)
    assert float(rated.change) == pytest.approx(expected)
    assert any("not FIDE's" in note.text for note in rated.notes)


@given(RATINGS, RATINGS, st.sampled_from([0, 0.5, 1]))
def test_one_side_gains_what_the_other_loses(one, other, score):
    gained = change(one, [Game(other, score)])
    assert gained == pytest.approx(-change(other, [Game(one, 1 - score)]), abs=1e-9)
    assert score < 1 or gained >= 0


@given(RATINGS, st.lists(st.builds(Game, RATINGS, st.sampled_from([0, 0.5, 1])), max_size=20))
def test_order_does_not_move_the_last_digit(rating, games):
    assert change(rating, games) == change(rating, games[::-1])


@pytest.mark.parametrize("rules", [{}, {"k": 32, "cap": 100, "floor": 1495, "stand_in": 1400}])
def test_a_whole_list_loses_only_the_events_parts(rules):
    events = [Event([Game(1700, 0), Game(None, 1)]), Event([Game(1450, 0)], rating=1520, k=10)]
    full = elo.rate(1500, events, **rules)
    assert len(full.events) == 2
    assert SYSTEM.rate_in_list(1500, events, **rules) == replace(full, events=())

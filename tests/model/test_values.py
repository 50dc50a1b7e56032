"""Values as people type them."""

from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import Game, InputError, Score
from elocalc.model import values
from elocalc.model.numbers import fixed, signed
from elocalc.model.score import parse_score


@pytest.mark.parametrize("typed", [1500, 1500.0, " 1500 ", "1,500", "1 500", "1500.0", "1500,0"])
def test_a_rating_however_it_is_typed(typed):
    rating = values.parse_rating(typed)
    assert (rating, type(rating)) == (1500, int)


@pytest.mark.parametrize(
    "typed",
    ["", None, "abc", "NaN", float("inf"), "1e9", 1e9, -1, 4001, True, [1500], "1.500", 10**5000],
    ids=lambda typed: type(typed).__name__,
)
def test_what_is_not_a_rating_is_refused_with_a_fix(typed):
    with pytest.raises(InputError, match=r"^rating: .*Type "):
        values.parse_rating(typed)


@pytest.mark.parametrize(
    ("spellings", "score"),
    [
        (["1", 1, 1.0, "win", "W", " Win "], Score.WIN),
        (["0.5", 0.5, Decimal("0.5"), "draw", "D", "½", "1/2", ".5", "0,5", "="], Score.DRAW),
        (["0", 0, "loss", "L"], Score.LOSS),
        (["?", "", None], Score.PENDING),
        (["+"], Score.FORFEIT_WIN),
        (["-", "−"], Score.FORFEIT_LOSS),
    ],
)
def test_a_result_however_it_is_typed(spellings, score):
    assert {parse_score(each) for each in spellings} == {score}


@pytest.mark.parametrize(
    ("typed", "cause"), [("1-0", "who won"), ("2", "not a result"), (True, "not a result")]
)
def test_what_is_not_a_result(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_score(typed)


@pytest.mark.parametrize("typed", ["10/01/2026", "2026-02-30", "tomorrow", 20260110, "0001-01-01"])
def test_a_date_that_could_be_misread_is_refused(typed):
    with pytest.raises(InputError, match=r"^date: "):
        values.parse_date(typed)


def test_an_opponent_may_carry_a_deviation_or_have_no_rating():
    game = Game("1,400/30", "win")
    assert (game.opponent, game.deviation) == (1400, 30)
    assert Game("Unrated", 1).opponent is None


@given(st.text() | st.floats() | st.decimals(), st.text(max_size=5) | st.floats())
def test_any_typing_gives_a_game_in_range_or_an_input_error(opponent, result):
    with suppress(InputError):
        assert 0 <= (Game(opponent, result).opponent or 0) <= 4000


def test_figures_round_halves_away_and_never_show_a_minus_zero():
    assert [fixed(2.675, 2), signed(Decimal("-0.001"), 2), signed(3)] == ["2.68", "0.00", "+3"]

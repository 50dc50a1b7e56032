"""What holds for any games, under every edition."""

from decimal import ROUND_HALF_UP, Decimal, localcontext

from hypothesis import given
from hypothesis import strategies as st

from elocalc import Game, fide
from elocalc.systems.fide.editions import EDITIONS

RATINGS = st.integers(1, 4000) | st.integers(1900, 2800)
KS = st.integers(1, 200)
GAMES = st.lists(
    st.builds(Game, RATINGS, st.sampled_from(["1", "0.5", "0", "+", "?"])), max_size=40
)
RULES = st.sampled_from(
    [{"pool": pool, "on": each.first_day} for pool, series in EDITIONS.items() for each in series]
)


@given(st.integers(1, 2649), st.integers(1, 2649), st.sampled_from(["2020-01-01", "2026-01-01"]))
def test_both_sides_expected_scores_add_to_one_under_one_cap(one, other, on):
    sides = [fide.rate(a, [Game(b, 1)], on=on).expected for a, b in ((one, other), (other, one))]
    assert sum(sides) == 1


@given(RATINGS, RATINGS, KS, RULES)
def test_a_win_never_loses_points_and_a_loss_never_gains(rating, opponent, k, rules):
    win, draw, loss = (fide.rate(rating, [Game(opponent, s)], k=k, **rules) for s in (1, 0.5, 0))
    assert win.change >= 0 >= loss.change
    assert win.raw_change >= draw.raw_change >= loss.raw_change


@given(RATINGS, GAMES, KS, RULES, st.data())
def test_order_does_not_matter(rating, games, k, rules, data):
    one = fide.rate(rating, games, k=k, **rules)
    other = fide.rate(rating, data.draw(st.permutations(games)), k=k, **rules)
    assert (one.raw_change, one.new_rating) == (other.raw_change, other.new_rating)


@given(RATINGS, GAMES, KS)
def test_the_rows_add_up_to_a_total_that_is_rounded_once(rating, games, k):
    change = fide.rate(rating, games, k=k, on="2026-01-10")
    assert change.raw_change == sum(row.change for row in change.games if row.rated)
    assert change.raw_change == change.effective_k * (change.score - change.expected)
    assert change.change == change.raw_change.quantize(Decimal(1), ROUND_HALF_UP)
    assert change.effective_k * change.rated_games <= 700


@given(RATINGS, GAMES, KS)
def test_the_caller_s_decimal_precision_changes_nothing(rating, games, k):
    usual = fide.rate(rating, games, k=k)
    with localcontext(prec=2):
        assert fide.rate(rating, games, k=k).raw_change == usual.raw_change

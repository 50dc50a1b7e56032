"""The DWZ's arithmetic: published figures, the rules that none of them tests, and properties."""

from dataclasses import replace
from datetime import date
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import Event, Game, InputError, dwz
from elocalc.systems.dwz.curve import Result, performance
from tests.systems.support import codes, figures

OLD, NEW = "2026-06-07", "2026-06-08"


def scoring(score, opponents):
    """Wins first, then a draw if the score needs one."""
    return [Game(each, min(1, max(0, score - at))) for at, each in enumerate(opponents)]


def expecting(rating, expected, count):
    """Opponents who give this expected score, where only that was published."""
    opponents = []
    for left in range(count, 0, -1):
        difference = round(NormalDist(0, 200 * 2**0.5).inv_cdf(expected / left))
        opponents.append(rating - difference)
        expected -= NormalDist(0, 200 * 2**0.5).cdf(difference)
    return opponents


@pytest.mark.parametrize(
    ("difference", "share"),
    [
        (-100, 0.362),
        (220, 0.782),
        (270, 0.83),
        (520, 0.967),
        (259, 0.82),
        (-120, 0.336),
        (300, 0.856),
        (921, 0.999),
        (-229, 0.209),
        (569, 0.977875),
        (86, 0.619457),
        (333, 0.880469),
    ],
)
def test_published_expected_scores(difference, share):
    places = max(3, len(str(share)) - 2)
    assert round(dwz.expected_score(difference), places) == share
    assert round(float(dwz.rate(2000, [Game(2000 - difference, 1)]).expected), places) == share


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (1200, 1528),
        (2000, 2040),
        (1366, 1634),
        (2841, 2841),
        (1000, 1400),
        (800, 1200),
        (1001, 1401),
        (2109, 2110),
        (2111, 2111),
    ],
)
def test_the_conversion_raises_low_ratings_and_every_index(old, new):
    change = dwz.rate(f"{old}-21", [], convert=True, on=NEW)
    assert dwz.convert(old) == change.new_rating == new
    assert figures(change)["new_index"] == 22


def test_a_real_evaluation_after_the_reform():
    games = scoring(3.5, [1318, 1973, 1942, 1964, 1987, 1905, 1554])
    change = dwz.rate("1887 - 44", games, born=1986, on=NEW)
    assert (change.new_rating, change.k, figures(change)["new_index"]) == (1876, 28, 45)
    assert round(float(change.expected), 5) == 3.89098
    assert not change.estimate


def test_a_real_junior_who_starts_from_a_fide_rating():
    change = dwz.rate(1554, scoring(2.5, expecting(1554, 1.87934, 5)), index=6, born=2010, on=NEW)
    assert (change.new_rating, float(change.k), figures(change)["new_index"]) == (1589, 56.9, 7)


@pytest.mark.parametrize(
    ("rating", "index", "age", "score", "opponents", "e", "new"),
    [
        (2044, 7, 40, 4, expecting(2044, 3.134, 6), 30, 2063),
        (2082, 9, 40, 1.5, expecting(2082, 2.027, 4), 30, 2070),
        (2070, 10, 40, 6, expecting(2070, 5.688, 9), 30, 2076),
        (2067, 12, 40, 0.5, [2105], 30, 2068),
        (2068, 13, 40, 5.5, expecting(2068, 5.628, 7), 30, 2065),
        (2042, 6, 40, 4, expecting(2042, 3.918, 5), 30, 2044),
        (1011, 3, 12, 6.5, expecting(1011, 5.146, 7), None, 1101),
        (1896, 21, 26, 3, [1432, 1806, 1808, 1877, 1772], None, 1886),
        (1033, 6, 16, 0.5, [1421, 1285, 1042], None, 1018),
        (1854, 38, 16, 3, [1532, 2031, 2115, 2017], None, 1910),
        (1808, 12, 24, 3.5, [1833, 1966, 1761, 1676, 1476], None, 1827),
    ],
)
def test_published_evaluations_before_the_reform(rating, index, age, score, opponents, e, new):
    change = dwz.rate(rating, scoring(score, opponents), index=index, born=2026 - age, on=OLD)
    assert (change.new_rating, figures(change)["new_index"]) == (new, index + 1)
    assert e in (None, figures(change)["e"])


def test_a_real_first_dwz_of_2014_is_missed_by_one_point():
    change = dwz.rate(None, scoring(2, [1177, 894, 1087, 905, 1255]), on="2014-09-01")
    assert (change.new_rating + 1, figures(change)["new_index"]) == (983, 1)
    assert change.estimate


@pytest.mark.parametrize(
    ("rating", "index", "age", "result", "k"),
    [
        (1700, 1, 40, 0, 60),
        (1700, 3, 25, 0, 48),
        (1700, 3, 26, 0, 44),
        (1999, 11, 26, 0, 28),
        (2000, 11, 26, 0, 25),
        (2199, 10, 25, 0, 34),
        (2200, 10, 25, 0, 27),
        (1599, 20, 21, 0.5, 36),  # 32 + 4, as the score is just the expected one
        (1600, 20, 21, 1, 32),
        (1700, 20, 20, 0.5, 42),  # 32 + 300 / 30
        (1200, 1, 10, 1, 80),  # 60 + 26.7 is over the limit
        (1200, 20, 10, 0, 26.7),  # 32 × 2000 / 2400
    ],
)
def test_k_after_the_reform(rating, index, age, result, k):
    change = dwz.rate(rating, [Game(rating, result)], index=index, born=2026 - age, on=NEW)
    assert float(change.k) == k


@pytest.mark.parametrize(
    ("rating", "index", "age", "result", "e"),
    [
        (2000, 2, 40, 1, 10),  # five times the index
        (1000, 9, 10, 1, 5),  # 6 × 0.5 is under the least
        (1000, 1, 40, 0, 22),  # 16 + e² − 1, whatever the index
        (400, 1, 40, 0, 150),
    ],
)
def test_the_limits_of_e(rating, index, age, result, e):
    change = dwz.rate(rating, [Game(rating, result)], index=index, born=2026 - age, on=OLD)
    assert figures(change)["e"] == e


def test_the_floor_came_with_the_reform():
    old, new = (dwz.rate("1102-20", [Game(1102, 0)], on=day) for day in (OLD, NEW))
    assert (old.new_rating, new.new_rating, new.below_floor) == (1082, 1100, True)  # E 19, K 40


@pytest.mark.parametrize(
    ("level", "day", "first"),
    [
        (2100, NEW, 2100),
        (1500, NEW, 1540),
        (1100, NEW, 1172),
        (550, NEW, 1136),
        (900, OLD, 900),
        (400, OLD, 750),
    ],
)
def test_a_low_first_dwz_is_raised(level, day, first):
    assert dwz.rate("unrated", [Game(level, 0.5)] * 5, on=day).new_rating == first


@pytest.mark.parametrize(("result", "count", "day"), [(0.5, 4, NEW), (0, 5, NEW), (1, 5, OLD)])
def test_what_earns_no_first_dwz(result, count, day):
    with pytest.raises(InputError, match="first DWZ needs"):
        dwz.rate(None, [Game(1500, result)] * count, on=day)


def test_stored_games_last_two_years_and_are_converted():
    games = [Game(1528, 0.5)] * 4
    assert dwz.rate(None, games, stored="1200:0.5:2024-09-01", on="2026-09-01").new_rating == 1566
    with pytest.raises(InputError, match="1 more game"):
        dwz.rate(None, games, stored="1200:0.5:2024-08-31", on="2026-09-01")


def test_the_last_known_day_chooses_the_rules():
    games = [Game(1800, 1, on=date(2026, 6, 6)), Game(1800, 1, on=date(2026, 6, 8))]
    assert dwz.rate(1800, [Event(games, on="2026-06-06")]).rules == date(2026, 6, 8)
    assert dwz.rate(1800, games[:1]).rules == date(2016, 8, 1)
    with pytest.raises(InputError, match="other formulas"):
        dwz.rate(1800, [Game(1800, 1)], on="2013-12-31")


def test_events_are_rated_in_order_with_the_conversion_between():
    later, earlier = Event([Game(1634, 1)], on=NEW), Event([Game(1366, 0.5)], on=OLD)
    change = dwz.rate("1366-20", [later, earlier], born=1980)
    assert (change.new_rating, figures(change)["new_index"]) == (1634 + 14, 23)
    assert [each.rating for each in change.events] == [1634, 1366]


def test_only_what_is_missing_is_assumed():
    games = [Game(1800, 1)]
    assert "k_assumed" not in codes(dwz.rate("1800-9", games, born=1980))
    assert "k_assumed" in codes(dwz.rate("1800-9", games)) & codes(dwz.rate(1800, games, born=1980))
    assert "new_index" not in figures(dwz.rate(1800, games))
    assert dwz.rate("1800-9", [*games, Game("unrated", 1)], born=1980).estimate


RATINGS = st.integers(0, 3000)
GAMES = st.lists(st.builds(Game, RATINGS, st.sampled_from([0, 0.5, 1])), min_size=1, max_size=9)
PLAYERS = st.fixed_dictionaries(
    {
        "index": st.integers(1, 15),
        "born": st.integers(1996, 2018),
        "on": st.sampled_from([OLD, NEW]),
    }
)


@given(RATINGS, GAMES, PLAYERS)
def test_a_better_result_never_gives_less_and_order_is_nothing(rating, games, player):
    loss, draw, win = (
        dwz.rate(rating, [*games[1:], replace(games[0], result=score)], **player).new_rating
        for score in (0, 0.5, 1)
    )
    assert 0 <= loss <= draw <= win
    new = dwz.rate(rating, games, **player).new_rating
    assert dwz.rate(rating, games[::-1], **player).new_rating == new


@given(st.integers(1100, 2900), GAMES, GAMES, st.integers(1, 15))
def test_two_events_give_what_two_calculations_give(rating, first, second, index):
    between = dwz.rate(rating, first, index=index, on="2026-07-01").new_rating
    apart = dwz.rate(between, second, index=index + 1, on="2026-08-01")
    both = [Event(first, on="2026-07-01"), Event(second, on="2026-08-01")]
    assert dwz.rate(rating, both, index=index).new_rating == apart.new_rating


@given(st.lists(st.tuples(st.integers(1400, 2000), st.integers(0, 2)), min_size=5, max_size=12))
def test_a_performance_expects_the_score(card):
    score, found = sum(points for _, points in card) / 2, performance([Result(*e) for e in card])
    if 0 < score < len(card):
        expected = sum(dwz.expected_score(found - opponent) for opponent, _ in card)
        assert abs(expected - score) <= 0.001 * len(card)
    assert (found is None) is (score == 0)


@given(RATINGS)
def test_the_conversion_keeps_the_order_and_lowers_nobody(rating):
    assert rating <= dwz.convert(rating) <= dwz.convert(rating + 1)

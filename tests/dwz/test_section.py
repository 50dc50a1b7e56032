"""What must hold for any whole event under the DWZ."""

from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from elocalc import Game, dwz
from elocalc.systems.dwz.section import rate_section
from elocalc.systems.system import Entrant, StillUnrated

DAYS = st.sampled_from([date(2026, 6, 7), date(2026, 6, 8)])
RATINGS = st.lists(st.none() | st.integers(800, 2600), min_size=8, max_size=8)
PAIRS = st.tuples(st.integers(0, 7), st.integers(0, 7), st.sampled_from([0, 0.5, 1]))
GAMES = st.lists(PAIRS.filter(lambda game: game[0] != game[1]), min_size=15, max_size=35)


def section(ratings, games, day):
    cards = [[] for _ in ratings]
    for one, other, score in games:
        cards[one].append((other, Game(ratings[other], score)))
        cards[other].append((one, Game(ratings[one], 1 - score)))
    return rate_section([Entrant(*each, {"on": day}) for each in zip(ratings, cards, strict=True)])


def new_ratings(results):
    return [None if isinstance(each, StillUnrated) else each.new_rating for each in results]


@given(RATINGS, GAMES, DAYS)
def test_the_order_of_players_and_games_changes_nothing(ratings, games, day):
    turned = [(7 - one, 7 - other, score) for one, other, score in reversed(games)]
    found = new_ratings(section(ratings[::-1], turned, day))
    assert found[::-1] == new_ratings(section(ratings, games, day))


@given(RATINGS, GAMES, DAYS)
def test_one_player_gets_the_same_from_opponents_as_they_count(ratings, games, day):
    for rating, result in zip(ratings, section(ratings, games, day), strict=True):
        if rating is not None:
            alone = dwz.rate(rating, [row.game for row in result.games], on=day)
            assert alone.new_rating == result.new_rating


def test_there_is_no_third_stage_and_only_the_first_is_stored():
    games = [(1, 0, 0.5)] * 5  # player 1 is of stage 1
    games += [(2, 0, 0.5)] * 4 + [(2, 1, 0.5)]  # player 2 needs that one
    games += [(3, 0, 0.5)] * 3 + [(3, 1, 0.5), (3, 2, 0.5)]  # and player 3 would need player 2
    results = section([1500, None, None, None], games, date(2026, 9, 1))
    assert new_ratings(results)[1:] == [1540, 1540, None]
    assert [game.opponent for game in results[3].games] == [1500, 1500, 1500, 1540, None]

"""Whole sections against US Chess's official results, from its ratings API."""

import pytest

from elocalc import Game
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import Entrant, StillUnrated
from tests.systems.support import codes

rate_section = SYSTEMS["uschess"].rate_section

# Players as (rating, earlier games, floor, official result); then the games, by place in the list.
# Event 202603290543, section 7: one game each, with the special formula.
EXTRA_GAMES = (
    [
        (2009.2, None, None, 2013.35),
        (1754.15, None, None, 1754.18),
        (1468.8, None, None, 1470.23),
        (512.61, 15, None, 530.13),
        (726.5, 3, None, 678.59),
        (1720.75, None, None, 1714.91),
        (870.69, None, None, 868.59),
        (553.95, 13, None, 553.87),
    ],
    "1>6 2>8 3>7 4=5",
)
# Section 2 of the same event: bonuses, and a floor, which is deduced from the result.
WITH_A_FLOOR = (
    [
        (1549.37, 10, None, 1705.33),
        (1652.91, None, None, 1670.74),
        (1600, None, None, 1624.42),
        (1580.43, None, None, 1617.28),
        (1791.23, None, None, 1762.38),
        (1465.03, None, None, 1468.8),
        (1504.15, None, 1500, 1500),
        (1325.42, None, None, 1348.44),
        (1465.18, None, None, 1427.31),
        (1394.93, None, None, 1348.66),
    ],
    "1>8 1>6 1>5 1=2 2>9 2=4 2>7 3>10 3<5 3>4 3>8 4>7 4>5 5>6 6>9 7=8 7>10 8>10 9=10",
)
# Event 202608010253, section 6. The newcomer's start, 406, is fitted; the floor of 101 is not.
WITH_A_NEWCOMER = (
    [
        (437.54, None, None, 710.53),
        (564.63, None, None, 590.96),
        (405.74, None, None, 475.68),
        (327.18, 16, None, 545.57),
        (667.16, None, None, 630.7),
        (207.83, 21, None, 348.71),
        (399.14, 20, None, 399.4),
        (553.7, 19, None, 537.18),
        (335.27, 6, None, 289.11),
        (610.66, None, None, 556.95),
        (427.48, None, None, 378.17),
        (312.62, None, None, 256.84),
        (406, 0, None, 101),
        (442.66, None, None, 396.94),
    ],
    "1>8 1>11 1>2 1>4 2>12 2>13 2>10 3>10 3<6 3>13 3>7 4>7 4>5 4>6 5>14 5>8 5=6 7>12 7>11 8>9 "
    "8>11 9<11 9>13 10>14 10>12",
)


def entrants(players, games, **shared):
    cards = [[] for _ in players]
    for game in games.split():
        sign = next(each for each in game if not each.isdigit())
        first, second = (int(place) - 1 for place in game.split(sign))
        score = {">": 1, "=": 0.5, "<": 0}[sign]
        cards[first].append((second, Game(players[second][0], score)))
        cards[second].append((first, Game(players[first][0], 1 - score)))
    return [
        Entrant(rating, card, {"games_played": count, "floor": floor, "on": "2026-03-28", **shared})
        for (rating, count, floor, *_), card in zip(players, cards, strict=True)
    ]


@pytest.mark.parametrize(("players", "games"), [EXTRA_GAMES, WITH_A_FLOOR, WITH_A_NEWCOMER])
def test_the_official_figures(players, games):
    changes = rate_section(entrants(players, games))
    official = [player[3] for player in players]
    assert [float(change.new_rating) for change in changes] == pytest.approx(official, abs=0.015)
    assert not any(change.estimate or "whole_ratings" in codes(change) for change in changes)


def test_an_unrated_entrant_starts_from_their_age_and_counts_for_the_opponent():
    # An adult at 1300 draws with 1500. As an opponent they are first 1400 (one draw against each),
    # then 1500. The 1500, with N′ = 10, first falls to 1500 + 800/11 × (0.5 − 0.64006) = 1489.81.
    rated, new = rate_section(entrants([(1500, 10, None), (None, None, None)], "1=2", born=1980))
    assert (new.rating, float(new.new_rating)) == (1300, pytest.approx(1489.81, abs=0.005))
    assert (rated.rated_games, float(rated.new_rating)) == (1, pytest.approx(1500))
    assert new.estimate
    assert "initial_rating_assumed" in codes(new)
    assert "whole_ratings" in codes(rated)


def test_entrants_without_a_rated_game_stay_as_they_were():
    rated, unrated = rate_section(
        [
            Entrant(1450, [(1, Game(None, "+")), (None, Game("bye"))], {"floor": 1500}),
            Entrant(None, [(0, Game(1450, "-")), (0, Game(1450, "?"))], {}),
        ]
    )
    assert (rated.new_rating, type(unrated)) == (1450, StillUnrated)
    assert [row.reason for row in rated.games] == ["forfeit", "bye"]
    assert "date_assumed" in codes(rated)


def test_a_third_meeting_rules_out_the_bonus():
    players = [(1500, None, None)] * 3
    twice = rate_section(entrants(players, "1>2 1>2 1>3 1>3"))[0]
    thrice = rate_section(entrants(players, "1>2 1>2 1>2 1>3"))[0]
    assert twice.raw_change > sum(row.change for row in twice.games) + 30
    assert thrice.raw_change == pytest.approx(sum(row.change for row in thrice.games))

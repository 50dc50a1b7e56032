"""A norm's chance, against every way in which the event can end; and the norm that leads."""

from dataclasses import replace
from itertools import product
from math import prod
from random import Random

import pytest

from elocalc import Game, Score, fide
from elocalc.analysis.norms import title_norms
from elocalc.analysis.norms.leading import in_short, leading_norm
from elocalc.service.norm import NORM
from tests.analysis.norms.support import OWN, games_of


def odds(level, opponent, draw_rate):
    expected = float(fide.rate(level, [Game(opponent, "loss")], k=10).games[0].expected)
    draw = draw_rate * 2 * min(expected, 1 - expected)
    return {Score.WIN: expected - draw / 2, Score.DRAW: draw, Score.LOSS: 1 - expected - draw / 2}


def enumerated(games, level, draw_rate, **setting):
    open_ = {
        at: odds(level, g.opponent, draw_rate)
        for at, g in enumerate(games)
        if g.result is Score.PENDING
    }
    total = dict.fromkeys(("GM", "IM", "WGM", "WIM"), 0.0)
    for results in product(*open_.values()):
        ended = dict(zip(open_, results, strict=True))
        played = [replace(game, result=ended.get(at, game.result)) for at, game in enumerate(games)]
        for title, norm in title_norms(played, **setting).norms.items():
            total[title] += prod(open_[at][r] for at, r in ended.items()) * norm.achieved
    return total


def random_event(seed):
    rng = Random(seed)
    rounds, centre = rng.choice([9, 9, 10, 11, 12]), rng.randint(2200, 2500)
    games = [
        Game(
            centre + rng.choice([-450, -90, -30, 0, 0, 60, 120]),
            rng.choices(["1", "0.5", "0", "+"], [10, 7, 3, 1])[0],
            federation=rng.choice([OWN, "IND", "GER", "USA"]),
            title=rng.choice(["GM", "GM", "GM", "IM", "FM", ""]),
        )
        for _ in range(rounds)
    ]
    count = rng.randint(1, 4)
    for at in rng.sample(range(rounds), count) if seed % 3 == 0 else range(-count, 0):
        games[at] = replace(games[at], result=Score.PENDING)
    kind = rng.choice(["swiss", "swiss", "round-robin"])
    return games, centre + 80, {"federation": OWN, "sex": "f", "kind": kind, "rounds": rounds}


@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 300), marks=pytest.mark.long)])
def test_the_chance_equals_a_full_enumeration(seeds):
    undecided = 0
    for seed in seeds:
        games, level, setting = random_event(seed)
        norms = title_norms(games, rating=level, draw_rate=0.4, **setting).norms
        chances = {title: norm.chance for title, norm in norms.items()}
        assert chances == pytest.approx(enumerated(games, level, 0.4, **setting), abs=1e-9), seed
        undecided += any(0.01 < each < 0.99 for each in chances.values())
    assert undecided > len(seeds) / 3


def test_rounds_not_yet_paired_are_against_opponents_like_those_so_far():
    games = games_of([2400] * 11, ["1", "0.5"] * 3 + ["1"] + ["?"] * 4)
    setting = {"federation": OWN, "rounds": 11}
    found = title_norms(games[:7], rating=2000, strength=2450, **setting).norms["GM"]
    assert found.chance == pytest.approx(enumerated(games, 2450, 0.3, **setting)["GM"])


@pytest.mark.parametrize("rating", [None, "unrated"])
def test_there_is_no_chance_without_a_rating(rating):
    sheet = NORM.ask({**NORM.example, "rating": rating})
    assert {norm.chance for norm in sheet.check.norms.values()} == {None}


@pytest.mark.parametrize("rating", [None, 2250])
def test_a_norm_that_needs_every_game_won_does_not_lead(rating):
    games = games_of([2380] * 4, ["0.5"] * 4)
    check = title_norms(games, federation=OWN, rounds=9, rating=rating)
    assert check.norms["GM"].still_needed == 5
    assert leading_norm(check).title == "IM"
    assert "3.5 out of 5" in in_short(leading_norm(check))
    assert leading_norm(check, held="IM").title == "GM"

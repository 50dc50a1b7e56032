"""A plan against rating every possible set of results, one by one."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from itertools import product
from math import fsum, prod

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from elocalc import Game, InputError
from elocalc.analysis.chances import distribution, parse_draw_rate, percent
from elocalc.analysis.plan import plan_period
from elocalc.model.change import published_rating
from elocalc.model.game import Event
from elocalc.systems.registry import SYSTEMS

DAY = date(2026, 1, 10)
RATINGS = st.integers(1400, 2850)
PLAYED = st.lists(st.builds(Game, RATINGS, st.sampled_from(["1", "0.5", "0", "+"])), max_size=4)
# Halves rounded up, one upgrade an event, the cap for all, and the exemption from 2650.
DAYS = st.sampled_from([date(2016, 5, 1), date(2023, 5, 1), date(2024, 6, 1), DAY])
PLANNED = [name for name, system in SYSTEMS.items() if not system.game_by_game]


def enumerated(system, rating, played, ahead, draw_rate, **keywords):
    """For each score, the results that the system gives and the chance of them together."""
    changes, odds = defaultdict(list), defaultdict(float)
    for results in product((0, 0.5, 1), repeat=len(ahead)):
        change = SYSTEMS[system].rate(rating, [*played, *map(Game, ahead, results)], **keywords)
        each = []
        for row, result in zip(change.games[len(played) :], results, strict=True):
            expected = float(row.expected)
            draw = draw_rate * (1 - abs(2 * expected - 1))
            each.append({1: expected - draw / 2, 0.5: draw, 0: 1 - expected - draw / 2}[result])
        changes[sum(results)].append(change)
        odds[sum(results)] += prod(each)
    return changes, odds


@settings(max_examples=25)
@given(
    rating=RATINGS,
    played=PLAYED,
    ahead=st.lists(RATINGS, min_size=1, max_size=5),
    k=st.sampled_from([10, 20, 40, 150]),
    on=DAYS,
    gain=st.integers(-30, 60),
)
@example(2000, [Game(1500, 1)], [1450, 1580, 1990, 2000, 2105, 2420, 2700], 20, date(2023, 5, 1), 9)
@example(2660, [], [2100, 2250, 2500, 2610, 2655, 2720, 2830], 10, DAY, 5)
@example(1410, [Game(1400, 0)] * 11, [1400, 1450, 1500, 1555, 1620, 1700, 1900], 40, DAY, -90)
def test_fide_agrees_with_every_set_of_results(rating, played, ahead, k, on, gain):
    plan = plan_period(rating, [*played, *map(Game, ahead)], target=rating + gain, k=k, on=on)
    changes, odds = enumerated("fide", rating, played, ahead, 0.3, k=k, on=on)

    assert [each.score for each in plan.outcomes] == sorted(changes)
    for each in plan.outcomes:
        assert {
            (c.raw_change, c.change, c.new_rating, c.below_floor) for c in changes[each.score]
        } == {(each.raw_change, each.change, each.new_rating, each.below_floor)}
        assert each.probability == pytest.approx(odds[each.score], abs=1e-12)
    for target in (plan.target, plan.keep, *plan.milestones):
        enough = [score for score in changes if changes[score][0].new_rating >= target.rating]
        assert target.score == min(enough, default=None)
        assert target.probability == pytest.approx(fsum(odds[score] for score in enough))
    assert (plan.target.rating, plan.keep.rating) == (rating + gain, rating)


@pytest.mark.parametrize("system", PLANNED)
def test_every_system_agrees_with_every_set_of_results(system):
    played, ahead = [Game(1750, 1)], [1600, 1790, 1905, 2240]
    plan = plan_period(1800, [*played, *map(Game, ahead)], system=system, draw_rate="45%")
    changes, odds = enumerated(system, 1800, played, ahead, 0.45)
    assert len(plan.outcomes) == 9
    for each in plan.outcomes:
        for change in changes[each.score]:
            assert float(each.new_rating) == pytest.approx(float(change.new_rating), abs=1e-6)
        assert each.probability == pytest.approx(odds[each.score])


@given(
    rating=RATINGS,
    ahead=st.lists(RATINGS, min_size=1, max_size=40),
    draw_rate=st.integers(0, 100),
    strength=st.none() | RATINGS,
)
def test_the_chances_add_to_one_and_keep_the_expected_score(rating, ahead, draw_rate, strength):
    games = [Game(opponent) for opponent in ahead]
    plan = plan_period(rating, games, draw_rate=f"{draw_rate}%", strength=strength, on=DAY)
    drawn = [Game(opponent, 0.5) for opponent in ahead]
    expected = SYSTEMS["fide"].rate(strength or rating, drawn, on=DAY).expected
    assert plan.expected == expected
    assert min(each.probability for each in plan.outcomes) >= 0
    assert fsum(each.probability for each in plan.outcomes) == pytest.approx(1)
    mean = fsum(float(each.score) * each.probability for each in plan.outcomes)
    assert mean == pytest.approx(float(expected))


def test_two_even_games_by_hand():
    # Each is won, drawn and lost 0.35, 0.3 and 0.35 of the time.
    assert distribution([0.5, 0.5], 0.3) == pytest.approx([0.1225, 0.21, 0.335, 0.21, 0.1225])


@pytest.mark.parametrize("system", PLANNED)
def test_strength_moves_the_chances_and_nothing_else(system):
    games = [Game(1750, 1), Game(1900), Game(2000)]
    usual, strong = (plan_period(1800, games, system=system, strength=s) for s in (None, 1950))
    assert [each.new_rating for each in strong.outcomes] == [e.new_rating for e in usual.outcomes]
    assert float(strong.expected) == pytest.approx(1)  # 50 above one opponent, 50 below the other
    assert usual.expected < 0.8


def test_the_700_limit_counts_the_games_to_come():
    plan = plan_period(1800, [Game(1800, 1)] * 10 + [Game(1800)] * 10, k=40, on=DAY)
    assert plan.outcomes[-1].change == 350  # K 700 / 20 = 35, and 20 points against 10


def test_a_gap_too_wide_to_rate_is_not_a_game_to_come():
    plan = plan_period(2700, [Game(2000), Game(2700)], system="fide-blitz", k=10, on=DAY)
    assert [each.change for each in plan.outcomes] == [-5, 0, 5]


def test_a_title_is_a_target():
    plan = plan_period(2290, [Game(2290)] * 3, target="fm", k=20, on=DAY)
    assert (plan.target.rating, plan.target.score) == (2300, 2)
    assert [(each.rating, each.score) for each in plan.milestones] == [
        (2300, 2),
        (2400, None),
        (2500, None),
    ]


def test_us_chess_reaches_a_class_by_the_rating_that_it_publishes():
    # A draw with someone 20 points up is worth 0.029 × K, and K is about 27 here.
    plan = plan_period(1999, [Game(2019)], system="uschess", target="Expert", on=DAY)
    assert 1999.5 < plan.outcomes[1].new_rating < 2000
    assert plan.target.score == Decimal("0.5")


def test_an_average_is_marked_as_an_estimate():
    plan = plan_period(1800, [Game(1800, 1)], remaining=4, average="1899.6", k=20, on=DAY)
    assert plan.estimate
    assert "average_estimate" in {note.code for note in plan.notes}
    assert plan.outcomes[0].raw_change == Decimal("-18.80")  # 20 × (0.5 − 4 × 0.36)


def test_a_floor_is_said():
    under = plan_period(1405, [Game(1405)], k=20, on=DAY)
    assert [each.below_floor for each in under.outcomes] == [True, False, False]
    assert [each.data for each in under.notes if each.code == "below_floor"] == [
        {"score": 0, "held": False}
    ]
    held = plan_period(1409.8, [Game(1409.8)], system="elo", floor=1400)
    assert [note.data["held"] for note in held.notes if note.code == "below_floor"] == [True]


def test_games_to_come_in_a_later_event_use_its_own_k():
    events = [Event([Game(2000, 1)], k=40), Event([Game(2000)], k=20)]
    assert [each.change for each in plan_period(2000, events, on=DAY).outcomes] == [10, 20, 30]


@pytest.mark.parametrize(
    ("games", "keywords", "field", "said"),
    [
        ([], {}, "games", "no rated game"),
        ([Game(1800, 1), Game("unrated")], {}, "remaining", "no rated game"),
        ([], {"remaining": 5}, "average", "give both"),
        ([], {"remaining": 701, "average": 1800}, "remaining", "700"),
        ([Game(1800)], {"target": "XM"}, "target", "Choose from WCM"),
        ([Game(1800)], {"draw_rate": "140"}, "draw_rate", "0 to 100"),
        ([Game(1800)], {"strength": "high"}, "strength", "high"),
        ([Game(1800)], {"system": "lichess"}, "system", "not work for Lichess"),
        ([Game("1800/50"), Game("1800/300")], {"system": "glicko"}, "games", "Deviation"),
        ([Game(1800), Game(1800, partial=True)], {"system": "ecf"}, "games", "Partial"),
        ([Event([Game(1800)], k=40), Event([Game(1800)], k=20)], {}, "events", "one event at"),
        ([Game(1800)] * 101, {"system": "uschess"}, "games", "100 at most"),
    ],
)
def test_what_cannot_be_planned_is_said(games, keywords, field, said):
    with pytest.raises(InputError, match=said) as raised:
        plan_period(1800, games, **keywords)
    assert raised.value.field == field


@pytest.mark.parametrize("typed", [30, "30", "30%", "30 %", 0.3, "0,3"])
def test_a_draw_rate_as_people_type_it(typed):
    assert parse_draw_rate(typed) == 0.3


def test_a_chance_is_never_rounded_to_a_certainty():
    shown = [percent(each) for each in (0, 1e-9, 0.25, 1 - 1e-9, 1)]
    assert shown == ["0%", "<0.1%", "25%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("system", "keywords"),
    [
        ("glicko", {"idle_periods": 3, "c": 40}),
        ("glicko2", {"idle_periods": 3, "volatility": 0.09, "tau": 1.1}),
    ],
)
def test_glickos_short_cut_gives_what_rating_each_score_does(system, keywords):
    played = [Game("1400/30", 1), Game("1900/300", 0.5), Game("bye")]
    ahead = ["2300/50", "2400/50", "2350/50"]  # wins here are upsets, which move the volatility
    plan = plan_period("1500/80", [*played, *map(Game, ahead)], system=system, **keywords)
    scores = ["0 0 0", "0 0 .5", "0 1 0", ".5 0 1", "1 .5 .5", "1 1 .5", "1 1 1"]
    for outcome, results in zip(plan.outcomes, scores, strict=True):
        games = [*played, *map(Game, ahead, results.split())]
        rated = SYSTEMS[system].rate("1500/80", games, **keywords)
        assert float(outcome.new_rating) == pytest.approx(float(rated.new_rating), abs=1e-7)


@settings(max_examples=25)
@pytest.mark.parametrize(
    ("system", "keywords"),
    [
        ("elo", {"k": 32, "floor": 1480, "cap": 300}),
        ("elo", {"stand_in": 1400, "scale": True}),
        ("ecf", {"junior": True}),
        ("ecf", {}),
        ("uschess", {"floor": 1400, "on": "2026-03-07"}),
        ("uschess", {"games_played": 4, "career_score": 2, "on": "2026-03-07"}),
    ],
)
@given(data=st.data())
def test_a_short_cut_gives_what_rating_every_score_gives(system, keywords, data):
    opponents = st.integers(1100, 1900)
    played = st.builds(Game, opponents | st.none(), st.sampled_from([0, 0.5, 1]))
    earlier = data.draw(st.lists(played, max_size=20))
    ahead = data.draw(st.lists(opponents, min_size=1, max_size=5))
    plan = plan_period(1500, [Event(earlier), Event(map(Game, ahead))], system=system, **keywords)
    for halves, outcome in enumerate(plan.outcomes):
        games = [Game(r, min(1, max(0, halves / 2 - at))) for at, r in enumerate(ahead)]
        rated = SYSTEMS[system].rate(1500, [Event(earlier), Event(games)], **keywords)
        assert outcome.raw_change == pytest.approx(rated.raw_change)
        assert outcome[2:6] == (
            rated.change,
            rated.new_rating,
            rated.below_floor,
            published_rating(rated),
        )

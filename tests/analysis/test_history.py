"""A history's periods and its test of chance. PD is 0.50 between equals and 0.64 at +100."""

import random
from datetime import date, timedelta
from decimal import Decimal
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import Game, InputError
from elocalc.analysis.season.luck import Trial, own_draw_rate, run_tests
from elocalc.model.game import Event
from elocalc.service.history import rating_history
from elocalc.systems.registry import SYSTEMS


def game(opponent, result, day, **details):
    return Game(opponent, result, on=date.fromisoformat(day), **details)


def months(history, *names):
    return [tuple(getattr(each, name) for name in ("month", *names)) for each in history.periods]


def codes(history):
    return {note.code for note in history.notes}


def test_each_month_starts_where_the_last_ended():
    games = [
        game(1810, 0, "2025-05-02"),
        game(1800, 1, "2025-03-08"),
        game(1800, 0.5, "2025-03-30"),
    ]
    history = rating_history(games, rating=1800, k=20)
    assert months(history, "rating", "rating_source", "new_rating", "actual_change") == [
        ("2025-03", 1800, "given", 1810, None),
        ("2025-05", 1810, "computed", 1800, None),
    ]
    assert (history.results.score, history.results.expected) == (1.5, 1.5)


def test_the_players_own_ratings_are_the_truth():
    events = [
        Event([Game(1800, 1)], on="2025-03-08", rating=1800),
        Event([Game(1750, 1)], on="2025-05-02", rating=1850),
        Event([Game(1857, 0)], on="2025-06-02"),
    ]
    history = rating_history(events, k=20)
    assert months(history, "rating", "change", "actual_change") == [
        ("2025-03", 1800, 10, 50),
        ("2025-05", 1850, 7, None),
        ("2025-06", 1857, -10, None),
    ]
    assert {"actual_differs", "ratings_computed"} <= codes(history)


def test_an_event_counts_when_it_ends_from_the_list_at_its_start():
    events = [
        Event([Game(1800, 1)] * 10, on="2025-03-08"),
        Event([game(1800, 1, "2025-03-30"), game(1800, 1, "2025-04-02")], name="Easter"),
        Event([Game(1800, 1)], on="2025-04-20"),
    ]
    history = rating_history(events, rating=1800, k=20)
    # Easter is rated from 1800 (+20), the last event from 1900 (+7.20).
    assert months(history, "rating", "raw_change", "new_rating") == [
        ("2025-03", 1800, 100, 1900),
        ("2025-04", 1900, Decimal("27.20"), 1927),
    ]


def test_a_long_event_is_rated_month_by_month():
    games = [game(1800, 1, "2025-01-10"), Game(1800, 1), game(1820, 1, "2025-03-10")]
    history = rating_history([Event(games, name="League", rating=1800)], k=20)
    assert months(history, "rating", "change") == [("2025-01", 1800, 20), ("2025-03", 1820, 10)]
    assert "date_assumed" in codes(history)


def test_k_follows_the_career():
    days = ("2024-12-05", "2025-01-05")
    junior = rating_history([game(1800, 0.5, day) for day in days], rating=1800, born=2006)
    assert [each.k for each in junior.periods] == [40, 20]
    new = rating_history([game(1800, 0.5, day) for day in days], rating=1800, games_played=29)
    assert [each.k for each in new.periods] == [40, 20]
    games = [game(2395, 1, "2025-01-05"), game(2405, 0, "2025-02-05"), game(2400, 0, "2025-03-05")]
    top = rating_history([*games, game(2395, 0, "2025-04-05")], rating=2395)
    assert [(each.rating, each.k) for each in top.periods] == [
        (2395, 20),
        (2405, 10),
        (2400, 10),
        (2395, 10),
    ]


def test_the_list_of_march_2024_raises_a_computed_rating():
    games = [game(1500, 0.5, "2024-02-10"), game(1700, 0.5, "2024-03-10")]
    history = rating_history(games, rating=1500)
    assert months(history, "rating", "change") == [("2024-02", 1500, 0), ("2024-03", 1700, 0)]
    assert "compression" in codes(history)


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_month_is_the_systems_own_period(system):
    games = [game(1600 + 90 * n, (1, 0.5, 0)[n % 3], f"2025-03-0{n + 1}") for n in range(7)]
    dated = {"on": "2025-03-07"} if any(i.name == "date" for i in SYSTEMS[system].inputs) else {}
    change = SYSTEMS[system].rate(1800, games, **dated)
    history = rating_history(games, rating=1800, system=system)
    assert history.new_rating == change.new_rating
    assert float(history.results.expected) == pytest.approx(float(change.expected))


TWO_MONTHS = [game(1700, 1, "2025-01-20"), game(1900, 0, "2025-01-21"), game(1850, 1, "2025-04-02")]


@pytest.mark.parametrize("system", ["glicko", "glicko2"])
def test_a_deviation_is_carried_and_grows_in_idle_months(system):
    rate = SYSTEMS[system].rate
    first = rate(1800, TWO_MONTHS[:2], deviation=90)
    figures = {each.name: each.value for each in first.figures}
    if system == "glicko":
        carried = {"deviation": figures["next_deviation"]}
    else:
        carried = {"deviation": figures["new_deviation"], "volatility": figures["new_volatility"]}
    second = rate(first.new_rating, TWO_MONTHS[2:], idle_periods=2, **carried)
    history = rating_history(TWO_MONTHS, rating="1800/90", system=system)
    assert history.new_rating == second.new_rating
    assert "3 games do not give" in " ".join(note.text for note in history.notes)


def test_lichess_is_the_same_in_months_as_in_one_run():
    whole = SYSTEMS["lichess"].rate(1800, TWO_MONTHS, deviation=200)
    history = rating_history(TWO_MONTHS, rating=1800, deviation=200, system="lichess")
    assert history.new_rating == whole.new_rating
    assert float(history.results.expected) == pytest.approx(float(whole.expected))


def test_us_chess_is_the_same_in_months_as_event_after_event():
    events = [Event(TWO_MONTHS[:2], on="2025-01-20"), Event(TWO_MONTHS[2:], on="2025-04-02")]
    keywords = {"games_played": 7, "career_score": 3}
    whole = SYSTEMS["uschess"].rate(1800, events, **keywords)
    history = rating_history(events, rating=1800, system="uschess", **keywords)
    assert history.new_rating == whole.new_rating


def test_a_month_may_hold_more_games_than_a_period():
    history = rating_history([game(1800, 0.5, "2025-03-08")] * 1500, rating=1800, k=20)
    assert (history.results.rated_games, history.new_rating) == (1500, 1800)
    assert "period_split" in codes(history)


def test_games_without_a_date_or_a_rating_are_never_dropped_in_silence():
    events = [
        Event([Game(1800, 1)], on="2025-01-08"),
        Event([Game(1800, 1)], on="2025-03-08", rating=1800),
        Event([Game(1800, 1)]),
    ]
    history = rating_history(events)
    assert history.results.rated_games == 1
    assert {"undated", "before_first_rating"} <= codes(history)
    assert rating_history(events, rating=1790, on="2025-06-01").results.rated_games == 3


def test_the_splits():
    leads = {200: 1, 199: 0.5, 50: 0, 49: 1, -49: 1, -50: 0, -200: 0.5}
    games = [
        game(1800 - lead, result, "2025-03-08", colour="white" if lead > 0 else "black")
        for lead, result in leads.items()
    ]
    history = rating_history([*games, game(1800, "+", "2025-03-09")], rating=1800)
    assert {band: each.score for band, each in history.opponents.items()} == {
        "much_stronger": 0.5,
        "stronger": 0,
        "equal": 2,
        "weaker": 0.5,
        "much_weaker": 1,
    }
    white = history.colours["white"]
    assert (white.wins, white.draws, white.losses) == (2, 1, 1)
    assert white.expected == Decimal("2.66")  # 0.76 + 0.76 + 0.57 + 0.57
    assert white.performance == 1676 + 95  # 63% against an average of 1675.5
    assert "forfeit" in codes(history)


def test_form_is_the_performance_over_the_latest_run():
    games = [game(1800, result, f"2025-0{n}-08") for n, result in enumerate((1, 0, 0), 1)]
    assert [each.form for each in rating_history(games, rating=1800, run=2).periods] == [
        2600,
        1800,
        1000,
    ]


@given(
    st.lists(
        st.tuples(st.integers(1500, 2300), st.sampled_from("10=+"), st.integers(0, 400)),
        max_size=30,
    )
)
def test_the_order_of_the_games_changes_no_fide_figure_and_the_parts_add_up(rows):
    start = date(2025, 1, 1)
    games = [Game(o, r, on=start + timedelta(day)) for o, r, day in [(1900, "1", 0), *rows]]
    history, backwards = (rating_history(each, rating=1900) for each in (games, games[::-1]))
    assert months(history, "new_rating") == months(backwards, "new_rating")
    assert sum(each.change for each in history.periods) == history.change
    for parts in ([each.results for each in history.periods], history.opponents.values()):
        assert sum(each.score for each in parts) == history.results.score
        assert sum(each.expected for each in parts) == history.results.expected


def coin_tosses(wins, games):
    return [Trial(0.5, 2)] * wins + [Trial(0.5, 0)] * (games - wins)


@pytest.mark.parametrize(
    ("wins", "games", "verdict"),
    [(5, 20, "slump"), (6, 20, "chance"), (15, 20, "surge"), (468, 1000, "slump")],
)
def test_without_draws_it_is_the_binomial_test(wins, games, verdict):
    test = run_tests(coin_tosses(wins, games), games, 0)[0]
    tail = sum(comb(games, n) for n in range(min(wins, games - wins) + 1)) / 2**games
    assert test.p_value == pytest.approx(2 * tail, rel=1e-9 if test.exact else 1e-2)
    assert (test.verdict, test.exact) == (verdict, games <= 300)


def test_the_worst_run_allows_for_being_picked():
    steady = [Trial(0.5, 2), Trial(0.5, 0)] * 20
    _, worst, _ = run_tests([*steady[:-1], *coin_tosses(0, 8), *steady], 8, 0)
    assert (worst.first_game, worst.score, worst.tries) == (40, 0, 80)
    assert worst.probability == 1 / 256
    assert worst.verdict == "chance"


def test_a_steady_player_is_seldom_told_of_a_slump_and_a_weaker_one_mostly():
    rng = random.Random(1)

    def told(shortfall):
        trials = []
        for _ in range(60):
            expected = rng.uniform(0.35, 0.65)
            luck = expected - shortfall - rng.random()
            trials.append(Trial(expected, 1 if abs(luck) < 0.12 else 2 * (luck > 0)))
        return run_tests(trials, 60, own_draw_rate(trials))[0].verdict

    assert 3 <= sum(told(0) != "chance" for _ in range(400)) <= 28
    assert sum(told(0.2) == "slump" for _ in range(100)) >= 85


@pytest.mark.parametrize(
    ("games", "keywords", "field", "said"),
    [
        ([], {"rating": 1800}, "games", "no game yet"),
        ([Game(1800, 1)], {}, "rating", "own rating"),
        ([Game("unrated", 1)], {"rating": 1800}, "games", "None of these games is rated"),
        ([1800], {"rating": 1800}, "games", "not games"),
        (TWO_MONTHS, {"rating": 1800, "run": 0}, "run", "1 to 700"),
        (TWO_MONTHS, {"rating": 1800, "month": "2025-02"}, "month", "2025-04; 2025-01"),
        (TWO_MONTHS, {"rating": 1800, "month": "May"}, "month", "such as 2025-03"),
        (TWO_MONTHS, {"rating": 1800, "tau": 1}, "tau", "does not use 'tau'"),
        (TWO_MONTHS, {"rating": 1800, "born": 2026}, "born", "January 2025"),
        (TWO_MONTHS, {"rating": 1800, "player": "Ana"}, "player", "goes with a file"),
    ],
)
def test_bad_input_is_said(games, keywords, field, said):
    with pytest.raises(InputError, match=said) as raised:
        rating_history(games, **keywords)
    assert raised.value.field == field

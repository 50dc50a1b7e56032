"""Norms, the rating and the conditions on an application."""

from elocalc import rate_season
from tests.season.support import event, listed, season

START = listed("2026-01", 2380, k=20)


def titles(*rows, today="2026-12-01", **player):
    found = rate_season(season(*rows, federation="NOR", **player), on=today).titles
    return {each.title: each for each in found}


def masters(day, results="111111100", federations=("IND", "GER", "USA"), **more):
    """Seven points against 2380 are a GM norm, and two more than an IM norm needs 5.5 for."""
    games = [
        {"opponent": 2380, "result": result, "title": "GM", "federation": federations[n % 3]}
        for n, result in enumerate(results)
    ]
    return event(day, *games, **more)


def met(title):
    return {check.code: check.met for check in title.checks}


def test_norms_add_up_with_those_from_before():
    earlier = [{"title": "GM", "games": 11}, {"title": "IM"}, {"title": "WIM"}]
    found = titles(START, masters("2026-03-01", large_swiss=True), norms=earlier)
    assert (found["GM"].norm_games, found["GM"].needed_games) == (9 + 11, 27)
    # A full point to spare credits one game more.
    assert found["IM"].norm_games == 10 + 11 + 9
    assert all(met(found["IM"]).values())
    assert (found["FM"].needed_games, found["FM"].rating_reached) == (0, True)


def test_a_norm_that_cannot_be_confirmed_or_is_still_open_does_not_count():
    found = titles(
        START,
        masters("2026-03-01", federations=[""] * 3),
        masters("2026-11-28", "11111", end="2026-12-06"),
    )
    assert [each.status for each in found["GM"].norms] == ["unconfirmed", "open"]
    assert found["GM"].norm_games == 0


def test_an_application_needs_one_unexempt_norm_and_takes_one_short_one():
    final = masters("2026-03-01", federations=["NOR"] * 3, exemption="national-final", host="NOR")
    short = [{"title": "GM", "games": 8, "one_short": True, "exempt": True}] * 2
    found = titles(START, final, norms=short)["GM"]
    assert found.norm_games == 18
    assert (met(found)["unexempt_norm"], met(found)["large_swiss"]) == (False, None)


def test_a_peak_in_the_middle_of_an_event_is_enough_unless_the_list_disproves_it():
    touch = event("2026-01-10", "2380:1", "2380:1", "2380:0")
    assert titles(START, touch)["IM"].rating_reached
    assert not titles(START, event("2026-01-10", "2380:0", "2380:1", "2380:1"))["IM"].rating_reached
    assert not titles(START, touch, listed("2026-02", 2385))["IM"].rating_reached
    assert titles(listed("2026-01", 2380, k=10))["IM"].rating_reached


def test_womens_titles_and_those_held():
    assert "WIM" not in titles(START, sex="m")
    found = titles(START, sex="f", title="FM")
    assert [code for code, each in found.items() if each.held] == ["FM", "CM"]

"""Each expected figure is worked by hand from table 8.1.2."""

import csv
import doctest

import pytest

from elocalc import Event, Game, InputError
from elocalc.analysis import official
from elocalc.analysis.official import explain_official
from tests.doors import page, post, run, run_json, text_of
from tests.shared import DATA, needs_shared

DAY = "2026-01-10"


def games(text):
    return [Game(*word.split(":")) for word in text.split()]


def causes(rating, played, figure, **keywords):
    found = explain_official(rating, played, figure, **{"k": 20, "on": DAY, **keywords}).causes
    return [(cause.code, cause.text) for cause in found]


def test_the_docstring_example_holds():
    assert doctest.testmod(official) == (0, 2)


@pytest.mark.parametrize("figure", [18, "+18", "18.00"])
def test_a_figure_that_agrees_needs_no_cause(figure):
    explained = explain_official(1500, games("1600:0.5 1700:1"), figure, k=20)
    assert explained.agrees
    assert explained.causes == ()


@pytest.mark.parametrize(("figure", "agrees"), [(3, True), ("2.8", True), ("2.7", False)])
def test_decimals_are_compared_with_the_unrounded_change(figure, agrees):
    assert explain_official(1500, games("1600:0.5"), figure, k=20).agrees is agrees


@pytest.mark.parametrize(
    ("rating", "played", "figure", "code", "words"),
    [
        (1500, "1600:0.5 1700:1", 9, "other_k", "K is 10"),  # 10 × (0.14 + 0.76)
        (1500, "1500:1 " * 40, 400, "games_limit", "not applied"),  # K 17 gives 340
        (1500, "1600:0.5", "2.38", "games_limit", "39 games"),  # 17 × 0.14
        (2700, "2100:1 2100:1", "3.2", "other_edition", "before 2025-10-01"),  # 2 × 20 × 0.08
        (2000, "1500:1 1450:1", "2.4", "other_edition", "before 2024-03-01"),  # 0.04 + 0.08
        (2700, "2050:0.5 2700:1", 10, "other_list", "rapid or blitz"),  # 650 apart: not rated
        (1500, "2300:1", 20, "other_edition", "before 2024-03-01"),  # no cap for the lower rated
        (2200, "1400:1 1400:0.5", -10, "no_cap", "400-point"),  # 20 × (0 − 0.5)
        (1500, "1600:0.5 1700:+", 18, "forfeit_counted", "against 1700"),
        (1500, "1500:- 1600:0.5 1700:+", 8, "forfeit_counted", "Every"),  # −10 + 2.8 + 15.2
        (1500, "1600:0.5 1700:1", 3, "game_missing", "against 1700"),
        (1500, "1600:0.5 " * 5, 15, "rounded_each_game", "Each game"),  # 5 × 3, not 14
        (1500, "1700:1", "15.19", "logistic", "curve"),  # 20 × (1 − 1 / (1 + √10))
        (1500, "1600:1", "12.2", "other_list", "1517 to 1523"),  # PD 0.39: 77 to 83 below
    ],
)
def test_each_cause_is_named(rating, played, figure, code, words):
    found = causes(rating, games(played), figure)
    assert any(each == code and words in text for each, text in found), found


def test_causes_that_need_several_events():
    events = [Event(games("1500:0.5"), rating=1520, name="Open"), Event(games("1520:0.5") * 6)]
    # −0.6 and 6 × 0.6: +3 in all, or −1 + 4 event by event
    assert ("event_missing", "Open (1 game) is rated in another period.") in causes(
        1500, events, "3.6"
    )
    halves = [Event(games("1520:0.5")), Event(games("1520:0.5"))]
    assert ("rounded_each_event", "Each event is rounded, not the total.") in causes(
        1500, halves, 2
    )


def test_it_says_when_no_cause_fits():
    explained = explain_official(1500, games("1600:0.5 1700:1"), -7, k=20)
    assert (explained.agrees, explained.causes) == (False, ())
    assert "None of the usual causes gives exactly -7" in explained.summary


@pytest.mark.parametrize(("figure", "words"), [("x", "not a number"), (3518, "rating of 1500")])
def test_a_bad_figure_is_refused(figure, words):
    with pytest.raises(InputError, match=words) as refusal:
        explain_official(1500, games("1600:1"), figure)
    assert refusal.value.field == "official"


def test_every_front_door_gives_the_causes():
    rows = [{"opponent": 1600, "result": 0.5}, {"opponent": 1700, "result": 1}]
    answer = post("period", rating=1500, k=20, date=DAY, games=rows, official=36).json()
    assert answer["official"]["causes"] == [
        {"code": "other_k", "text": "K is 40.", "raw_change": 36, "change": 36}
    ]
    words = ["period", 1500, "1600:0.5", "1700:1", "--k", 20, "--date", DAY, "--official"]
    assert run_json(*words, "+36") == answer
    assert "None of the usual causes" in run(*words, "-7").stdout
    assert run_json(*words[:-1])["official"] is None
    shown = page("/?rating=1500&k=20&o1=1600&r1=0.5&o2=1700&r2=1&official=%2B36")
    assert "K is 40." in text_of(shown, "answer")


def test_other_systems_refuse_it_by_name():
    result = run("period", 1500, "1600:1", "--system", "elo", "--official", 3)
    assert result.exit_code == 2
    assert "does not use 'official'" in result.stderr


@needs_shared
def test_real_periods_that_the_rules_alone_do_not_give():
    with (DATA / "official" / "periods.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["check"] == "ok_from_ro"]
        file.seek(0)
        rows += [row for row in csv.DictReader(file) if "rounding each tournament" in row["note"]]
    assert len(rows) == 7
    for row in rows:
        played, events = games(row["games"]), []
        for day, rating, count in (event.split("/") for event in row["events"].split()):
            events.append(Event(played[: int(count)], on=day, rating=rating))
            del played[: int(count)]
        words = "is added to" if row["check"] == "ok_from_ro" else "Each event is rounded"
        found = causes(row["rating"], events, row["official_change"], k=row["k"])
        assert any(words in text for _, text in found), row["player_key"]

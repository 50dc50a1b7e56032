"""Results, ratings, dates and time controls as files write them."""

from datetime import date
from decimal import Decimal

import pytest

from elocalc import InputError
from elocalc.readers import dates, fields
from elocalc.readers.results import parse_game_result
from elocalc.readers.time_control import minutes


@pytest.mark.parametrize(
    ("white", "black", "spellings"),
    [
        ("1", None, ["1-0", "1 - 0", "1:0", "1–0", "1", "1.0", "1,0-0,0", "White"]),
        ("0.5", None, ["1/2-1/2", "½-½", "0.5-0.5", "0,5:0,5", "1/2", "=", "Draw", ".5"]),
        ("0", None, ["0-1", "0:1", "0", "0.0"]),
        ("+", None, ["+/-", "+ - -", "+:-", "+-", "1F-0F", "1-0 ff", "1-0 (forfeit)"]),
        ("-", None, ["-/+", "- - +", "-:+", "0F-1F"]),
        ("-", "-", ["-/-", "- - -", "0F-0F", "0-0"]),
        ("0.5", "0", ["½-0"]),
        ("?", None, ["", "*", "?", "-"]),
    ],
)
def test_game_results(white, black, spellings):
    assert {parse_game_result(text) for text in spellings} == {(white, black)}


@pytest.mark.parametrize("text", ["2-0", "1-1", "10", "wine", "1.5"])
def test_impossible_results(text):
    with pytest.raises(InputError, match="not a game's result"):
        parse_game_result(text)


@pytest.mark.parametrize(
    "text", ["2026-01-02", "02-Jan", "Jan-00", "01.02.2026", "1/2/2026", "01:00:00", "46024"]
)
def test_results_that_became_dates(text):
    with pytest.raises(InputError, match="spreadsheet has converted"):
        parse_game_result(text)


def test_ratings():
    assert {fields.rating(text) for text in ("", "?", "-", "0", "0000", "unrated")} == {None}
    assert {fields.rating(text) for text in ("1850", "1,850", "1850.0", "1850?", "1850 F")} == {
        1850
    }
    with pytest.raises(InputError):
        fields.rating("18S0")


@pytest.mark.parametrize(
    "text",
    ["2026/01/14", "14. 01. 2026", "14/1/2026", "Jan 14, 2026", "14th January 2026", "20260114"],
)
def test_dates_with_one_reading(text):
    assert set(dates.readings(text).values()) == {date(2026, 1, 14)}


def test_dates_with_two_readings_or_none():
    assert dates.readings("01/02/2026") == {"dmy": date(2026, 2, 1), "mdy": date(2026, 1, 2)}
    assert dates.readings("01.02.2026") == {"dmy": date(2026, 2, 1)}
    assert dates.readings("2026-02-30") == dates.readings("2126-02-01") == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5400+30", 120),
        ("40/5400+30:1800+30", 150),
        ("40/6000+30:20/3000+30:900+30", 180),
        ("180+2", 5),
        ("W300-B240", 5),
        ("90+30", 120),
        ("3+2", 5),
        ("15/10", 25),
        ("120", 120),
        ("90'+30''", 120),
        ("3’ + 2”", 5),
        ("G/25;d5", 30),
        ("G/30", 30),
        ("G90+30", 120),
        ("40/2, SD/1", 180),
        ("40/90, SD/30 +30", 150),
        ("2h/40 + 1h", 180),
        ("1h30 + 30s", 120),
        ("1:30 + 10 from move 1", 100),
        ("10 min + 5 sec/move", 15),
        ("90 min/40 moves + 30 min + 30 sec", 150),
        ("25 Minuten + 10 Sekunden pro Zug ab dem 1. Zug", 35),
        ("15 minutes + 10 seconds increment per move, starting from move 1", 25),
        ("90 minutes for 40 moves, then 30 minutes, with 30 seconds a move from the 1st move", 150),
        ("moves/time, increment", None),
        ("-", None),
    ],
)
def test_minutes_for_60_moves(text, expected):
    assert minutes(text) == expected


def test_a_sites_time_control_is_in_seconds():
    assert minutes("30+0", in_seconds=True) == Decimal("0.5")

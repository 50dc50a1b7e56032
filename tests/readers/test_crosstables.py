from datetime import date

import pytest

from tests import invented
from tests.readers.reading import games, reading, refusal, tournament

HEADINGS = "No.;Name;Rtg;1.Rd;2.Rd;Pts.\n"
SWISS = HEADINGS + "1;Ada;1900;2w1;3b½;1,5\n2;Ben;1800;1b0;-1;1\n3;Cyd;0;-0;1w½;0,5\n"
GAMES = ["Ada Ben 1", "Cyd - absent", "Cyd Ada 0.5", "Ben - bye"]


@pytest.mark.parametrize(
    "cells",
    [
        "2w1 3b½ 1b0 -1 -0 1w½",
        "2W1 3S0,5 1S0 -1 0 1W0,5",
        "2b1 3n½ 1n0 -1 -½ 1b½",
        "+W2 =B3 -B1 +BYE -- =W1",
        "+2B =3N -1N EXE - =1B",
        "W2(w) D3(b) L1(b) B--- H--- D1(w)",
        "w2+ b3= b1- bye 0 w1=",
    ],
)
def test_notations(cells):
    rows = "1;Ada;1900;{};{}\n2;Ben;1800;{};{}\n3;Cyd;0;{};{}\n".format(*cells.split())
    assert games(tournament(HEADINGS + rows)) == GAMES


def test_a_notation_without_colours():
    event = tournament("No Name Rtg 1 2\n1 Ada Li 1900 2:W 2:D\n2 Ben 1800 1:L 1:D")
    assert games(event) == ["Ada Li Ben 1", "Ada Li Ben 0.5"]
    assert not event.pairings[0].coloured


@pytest.mark.parametrize(
    "data",
    [
        SWISS.replace(";", "\t"),
        SWISS.replace("1.Rd;2.Rd", "Round 1;Round 2"),
        SWISS.replace("3;Cyd", f"Page 2\n{HEADINGS}3;Cyd"),
        "Rk.;Name;Rtg;2.Rd;1.Rd\n1;Ada;1900;3b½;2w1\n2;Ben;1800;-1;1b0\n;Cyd;0;1w½;-0",
        "Rk.;SNo;Name;Rtg;R1;R2\n1;7;Ada;1900;9w1;8b½\n2;9;Ben;1800;7b0;-1\n3;8;Cyd;0;-0;7w½",
        invented.workbook(
            {
                "Split cells": [
                    ["No.", "Name", "Rtg", "1.Rd", "", "", "2.Rd", "", "", "TB1"],
                    [1, "Ada", 1900, 2, "w", 1, 3, "b", 0.5, 2],
                    [2, "Ben", 1800, 1, "b", 0, "", "-", 1, 1.5],
                    [3, "Cyd", 0, "", "-", 0, 1, "w", 0.5, 1.5],
                ]
            }
        ),
        "Pos NAME         Rtg  T  Fed  Pts |   1     2\n" + "-" * 46 + "\n"
        "  1 Ada         1900 WFM NOR  1.5 | +W2   =B3\n"
        "  2 Ben     (W) 1800      OS  1.0 | -B1   +BYE\n"
        "  3 Cyd            0     ESP  0.5 |  --   =W1\n",
    ],
    ids=lambda data: repr(data[:10]),  # a zip has its time from there on
)
def test_layouts(data):
    event = tournament(data)
    assert games(event) == GAMES
    assert [player.rating for player in event.players] == [1900, 1800, None]


def test_the_text_above_describes_the_event():
    event = tournament(
        "From the Tournament-Database of Chess-Results\nInvented Open\n"
        "Date : 2026/01/10 to 2026/01/11\nTime control (Rapid) : 15 min + 10 sec\n"
        "Last update 30.03.2026 20:10:55\n" + SWISS
    )
    assert (event.name, event.minutes, event.rounds) == ("Invented Open", 25, 2)
    assert (event.start, event.end) == (date(2026, 1, 10), date(2026, 1, 11))


def test_each_section_is_a_tournament():
    events = reading(f"Open\n{SWISS}\nMinor\n{SWISS}").tournaments
    assert [event.name for event in events] == ["Open", "Minor"]


def test_national_ratings_are_not_taken_for_fides():
    text = SWISS.replace("Rtg", "RtgN")
    assert "RtgN" in refusal(text).cause
    assert tournament(text, system="elo").players == tournament(SWISS).players


SQUARE = "No.;Name;Rtg;1;2;3;TB1\n1;Ada;1900;*;{};{};3\n2;Ben;1800;{};*;{};2\n3;Cyd;1700;{};{};*;1"


def test_a_round_robin_in_progress():
    event = tournament(SQUARE.format("1", "-", "0", "", "+", ""))
    assert sorted(games(event)) == ["Ada Ben 1", "Ada Cyd -", "Ben Cyd ?"]
    assert (event.round_robin, event.pairings[0].round) == (True, None)


def test_a_double_round_robin():
    event = tournament(SQUARE.format("1 ½", "11", "½ 0", "0,5", "00", "0,5"))
    assert sorted(games(event)) == [
        *("Ada Ben 0.5", "Ada Ben 1", "Ada Cyd 1", "Ada Cyd 1", "Ben Cyd 0.5", "Ben Cyd ?")
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SWISS.replace("1b0", "1b1"), 2, "disagree"),
        (SWISS.replace("2w1", "2w0"), 2, "disagree"),
        (SWISS.rpartition("3;Cyd")[0], 2, "number 3, who is not in the file"),
        (SWISS.replace("1b0", "1x0"), 3, "'1x0' cannot be read"),
        (SWISS.replace("2.Rd", "3.Rd"), 1, "no column 2"),
        (SQUARE.format(*"110101"), 3, "disagree"),
        (SQUARE.format("02-Jan", *"10100"), 2, "spreadsheet has converted"),
        (SQUARE.format(*"110100").rpartition("\n")[0], 3, "at player 2"),
        ("Rk.;Name;Rtg;Pts.;TB1;TB2\n1;Ada;1900;1;0;1\n2;Ben;1800;0;1;0", 1, "standings"),
    ],
)
def test_faults_name_their_line_and_cause(text, line, cause):
    error = refusal(text)
    assert (error.line, cause in error.message) == (line, True)

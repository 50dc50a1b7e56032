"""The layouts of results sites and pairing programs, with invented players."""

from datetime import date

import pytest

from elocalc.readers.player_table import read_players
from tests.readers.reading import card, codes, games, reading, refusal, tournament, upload


def tabbed(*lines):
    return "\n".join(lines).replace("|", "\t")


def test_a_players_page_in_the_middle_of_an_event():
    text = tabbed(
        *("Name|Ada", "Rating|0", "Rating international|1900", "FIDE rtg +/-|12"),
        "Rd.|SNo||Name|Rtg|RtgI|Pts.|Res.",
        "1|60||Ben|1700|1850|3,5|w 1",
        "2|23||Cyd|1650|0|6|s ½",
        "3|-2||nem párosított|-|-|-|- 0",
        "4|7|IM|Dan|2400|2410|4|w",
    )
    assert card(text) == [(1850, "1"), (None, "0.5"), (None, "absent"), (2410, "?")]
    assert reading(text).card.player.rating == 1900


def test_fides_rating_wins_unless_another_is_named():
    text = "Name,Rating,FIDE Elo,Result\nBen,1700,1850,1"
    assert card(text) == [(1850, "1")]
    assert card(text, columns={"rating": "Rating"}) == [(1700, "1")]


@pytest.mark.parametrize("indent", ["", "|"])
def test_a_pasted_card_whose_results_fall_on_lines_of_their_own(indent):
    short = tabbed("Rd.|Name|Rtg|Res.", "1|Ben|1850|", f"{indent}1", "2|Cyd|1720|", "3|bye|-|- 1")
    assert card(short) == [(1850, "1"), (1720, "?"), (None, "bye")]
    wide = tabbed(
        "Rd.|SNo||Name|Rtg|Res.|we|K|rtg+/-",
        *("1|9||Ben|0|", f"{indent}½", "40|"),
        *("2|4|FM|Cyd|2300|", f"{indent}0", "0,08|40|-3,2"),
        "3|5||Dan|1720|",
    )
    assert card(wide) == [(None, "0.5"), (2300, "0"), (1720, "?")]
    assert (reading(wide).card.events[0].k, codes(reading(wide))) == (40, [])


def test_short_rows_are_not_taken_for_one_broken_row():
    text = tabbed("Opponent|Result|Colour|Date|Event|Round", "1850|1|", "1720|0|", "Good luck")
    assert card(text) == [(1850, "1"), (1720, "0")]


def test_a_whole_pasted_page_with_flags():
    event = tournament(
        tabbed(
            *("Logged on: Gast", "Home", "Online Registration", "FIDE", "Invented Open"),
            "No.|||Name|Rtg|1.Rd",
            *("1|", "WFM|Ada|2100|2w1"),
            *("2|", "Ben|1800|1b0"),
        )
    )
    assert (event.name, games(event)) == ("Invented Open", ["Ada Ben 1"])
    assert [(each.title, each.rating) for each in event.players] == [("WFM", 2100), ("", 1800)]


@pytest.mark.parametrize("nobody", ["not paired", "nicht ausgelost", "( half point bye )"])
def test_nobody_is_no_opponent(nobody):
    assert games(tournament(f"White,Result,Black\nAda,½,{nobody}")) == ["Ada - absent"]


@pytest.mark.parametrize(
    "board", ["1.1||Ada|1496|-|WIM|Ben|2218|1 - 0", "1.1||\nAda\n1496|-|WIM|\nBen\n2218|1 - 0"]
)
def test_a_team_events_boards(board):
    event = tournament(
        tabbed(
            "Round 2 on 2026/01/11 at 08:30",
            "Bo.|9|Rooks|Rtg|-|1|Knights|Rtg|1½: ½",
            board,
            "1.2||Cyd|1624|-||Dan|0|½ - ½",
            "Bo.|2|Pawns|Rtg|-|3|Kings|Rtg|0 : 1",
            "2.1|||0|-||Eva|1877|- - +",
            "2.2||Fay|1500|-||Gus|1600|",
        )
    )
    assert games(event) == ["Ada Ben 1", "Cyd Dan 0.5", "Eva - bye", "Fay Gus ?"]
    assert {(game.round, game.on, game.coloured) for game in event.pairings if game.black} == {
        (2, date(2026, 1, 11), False)
    }
    ben, gus = event.players[1], event.players[-1]
    assert (ben.rating, ben.title, ben.team, gus.team) == (2218, "WIM", "Knights", "Kings")


def test_vegas_crosstable_page():
    def row(number, name, rating, *rounds):
        cells = (f"<div class=res>{r}</div><div class=c{c}>{o} </div>" for r, c, o in rounds)
        return "<td>".join([f"<tr><td><span class=idn> {number} </span>{name}", rating, *cells])

    event = tournament(
        "<table><tr><th>Player<th>Rtg<th>1<th>2"
        + row(3, "FM Ada", "2300", ("1", "b", 1), ("1", "f", 2))
        + row(1, "Ben", "1800", ("0", "w", 3), ("1", "f", "BYE"))
        + row(2, "Cyd(W)", "0", ("½", "f", "BYE"), ("0", "f", 3))
        + "</table>"
    )
    assert games(event) == ["Ben Ada 0", "Cyd - absent", "Ada Cyd +", "Ben - bye"]
    assert event.players[0].title == "FM"


def test_vegas_pairings_page():
    event = tournament(
        "<h1>Invented Open</h1><h5>Pairing of round 8</h5>"
        "<table><tr><th>White Player<th>Pts<th>Result<th>Pts<th>Black Player"
        "<tr><td><span class=idwhite> 1 </span> Ada (2100)<td>6<td>1 - 0<td>4"
        "<td><span class=idblack>5</span> Ben (0)</table>"
    )
    assert (games(event), event.pairings[0].round) == (["Ada Ben 1"], 8)
    assert [player.rating for player in event.players] == [2100, None]


US_CHESS = """
 Pair | Player Name                 |Total|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)   | Pts |  1  |  2  |
-------------------------------------------------------
    1 | Ada                         |1.5  |W   2|D   3|
   NY | 90000001 / R: 1794   ->1817 |N:2  |B    |W    |
-------------------------------------------------------
    2 | Ben                         |1.0  |L   1|B    |
   MI | 90000002 / R:  955P11-> 979 |     |W    |     |
-------------------------------------------------------
    3 | Cyd                         |0.5  |U    |D   1|
      | 90000003 / R: Unrated->1790 |     |     |B    |
"""


@pytest.mark.parametrize("text", [US_CHESS, f"<html><pre>{US_CHESS}</pre></html>"])
def test_us_chesss_crosstable(text):
    event = tournament(text, system="uschess")
    assert games(event) == ["Ben Ada 0", "Cyd - absent", "Ada Cyd 0.5", "Ben - bye"]
    assert [(each.rating, each.id) for each in event.players] == [(1794, ""), (955, ""), (None, "")]
    assert (codes(event), refusal(text).field) == ([], "columns")


def test_a_provisional_rating_with_its_games():
    event = tournament("#,Name,Rating,Rd 1\n1,Ada,1500/12,W2\n2,Ben,unr.,L1")
    assert [player.rating for player in event.players] == [1500, None]


def test_chess_coms_words_for_a_result():
    text = "opponent,result\n1500,win\n1510,checkmated\n1520,Repetition\n1530,timeout"
    assert card(text) == [(1500, "1"), (1510, "0"), (1520, "0.5"), (1530, "0")]


def test_a_column_for_each_sides_score():
    headings = "white,black,white score,black score\n"
    event = tournament(headings + "Ada,Ben,0,1\nAda,Cyd,0.5,0.5\nBen,Cyd,0,0")
    assert [(game.result, game.black_result) for game in event.pairings] == [
        ("0", None),
        ("0.5", None),
        ("-", "-"),
    ]
    assert refusal(headings + "Ada,Ben,1,1").line == 2


def test_a_name_in_two_columns():
    text = "No,First name,Surname,Rating,R1\n1,Ada,Dov,1850,2w1\n2,Ben,Dov,1700,1b0"
    assert games(tournament(text)) == ["Dov, Ada Dov, Ben 1"]
    assert [player.name for player in read_players(upload(text))] == ["Dov, Ada", "Dov, Ben"]


def test_full_width_digits():
    event = tournament("round,white,black,result\n２,Ada,Ben,１－０")
    assert (games(event), event.pairings[0].round) == (["Ada Ben 1"], 2)


@pytest.mark.parametrize("text", ["White Black Score\nAda Ben 1", "White Score Black\nAda 1 Ben"])
def test_a_score_beside_a_side_is_a_heading_of_its_own(text):
    assert games(tournament(text)) == ["Ada Ben 1"]


def test_a_control_character_after_a_line_break_in_a_cell():
    page = "<table><tr><th>White<th>Black<th>Result<tr><td>Dov,<br>\x01Ada<td>Ben<td>1-0</table>"
    assert games(tournament(page))[0].replace("\ufffd", "") == "Dov, Ada Ben 1"

from datetime import date

import pytest

from tests.readers.reading import card, codes, games, reading, refusal, tournament

GAMES = [(1850, "1"), (1720, "0.5"), (2010, "0")]


@pytest.mark.parametrize(
    "text",
    [
        "opponent,result\n1850,1\n1720,0.5\n2010,0",
        'My games\n\nOPPONENT RATING;Score\n\n1850;1,0\n1720;0,5\n"2,010";0\n;\n',
        "Opp. Rtg\tRes.\n1850\twin\n1720\t'=\n2010\tL",
        "sep=;\nRunde;Gegner;Elo;Ergebnis\n1;Ada;1850;1\n2;Ben;1720;½\n3;Cyd;2010;0",
        "Name,Rating,Result\nAda,1850,1\nBen,1720,1/2\nCyd,2010,0",
        "opponent,result\nAda (1850),1\nBen (1720),=\nCyd (2010),0",
        "opponent,colour,result\n1850,b,0-1\n1720,,½-½\n2010,White,0-1",
        "Rd.\tSNo\t\tName\tRtg\tPts.\tRes.\n1\t9\tFM\tAda\t1850\t4\tw 1\n"
        "2\t8\t\tBen\t1720\t3\ts ½\n3\t2\t\tCyd\t2010\t5\tw 0",
        "| Opponent | Result |\n|---|---|\n| 1850 | 1 |\n| 1720 | 0.5 |\n| 2010 | 0 |",
        "Opponent        Opp rating  Result\nDovbar, Ada Li  1850        1\n"
        "Ben             1720        0,5\nCyd             2010        0",
        "opponent rating result\nAda Li Dovbar 1850 1\nBen 1720 0.5\nCyd 2010 0",
        "opponent result\n1850 1\n1720 0,5\n2010 0",
        "1850 1\n1720 0,5\n2010 0",
        "1850:win\n1720:draw\n2010:loss",
        "1850,1\n1720,0.5\n2010,0",
        "1. Dovbar, Ada 1850 W\n2. Ben (1720) D\n3. Cyd 2010 L",
        "Ada\t1850\twhite\t1-0\nBen\t1720\tblack\t½-½\nCyd\t2010\tb\t1-0",
        "<table><tr><th>Opponent<th>Result<tr><td>1850<td>1<tr><td>1720<td>&frac12;"
        "<tr><td>2010<td>0</table>",
    ],
)
def test_a_card_however_it_is_written(text):
    assert card(text) == GAMES
    assert codes(reading(text)) == []


def test_games_that_are_not_rated_stay_on_the_card():
    text = "opponent,result\nunrated,1\n0,1\n1850,+\n1850,0F\nbye,1\n,bye\n1850,\n1850,?"
    assert (
        card(text)
        == [(None, "1")] * 2 + [(1850, "+"), (1850, "-")] + [(None, "bye")] * 2 + [(1850, "?")] * 2
    )


def test_one_nil_needs_a_colour():
    text = "opponent,result\n1720,1/2-1/2\n1850,1-0"
    error = refusal(text)
    assert (error.field, error.line) == ("colour", 3)
    assert card(text, colour="white")[1] == (1850, "1")
    assert card(text, colour="b")[1] == (1850, "0")


def test_b_is_white_beside_n():
    assert card("rival,color,resultado\n1850,B,1-0\n1720,N,1-0") == [(1850, "1"), (1720, "0")]


def test_columns_can_be_named():
    text = "Foe,Strength,Rating,How it went\nAda,1850,1500,1"
    columns = {"opponent_rating": "strength", "result": "How it went"}
    assert card(text, columns=columns) == [(1850, "1")]
    assert "No column is headed 'Might'" in refusal(text, columns={"opponent": "Might"}).message
    assert refusal(text, columns={"enemy": "Foe"}).field == "columns"


def test_a_history_keeps_each_games_date_and_ratings():
    found = reading(
        "date,event,rating,opponent,result\n2021-03-05,Spring,1500,1850,1\n"
        "2021-03-06,Spring,1500,1720,0\n2024-09-01,Autumn,1640,2010/80,0"
    ).card
    assert [(each.name, each.on, each.rating) for each in found.events] == [
        ("Spring", date(2021, 3, 5), 1500),
        ("Autumn", date(2024, 9, 1), 1640),
    ]
    assert found.own_ratings == (1500, 1500, 1640)
    assert found.events[0].games[1].on == date(2021, 3, 6)
    assert found.events[1].games[0].deviation == 80


def test_a_results_sites_player_page():
    found = reading(
        "<h2>Open</h2><table><tr><td>Name<td>Dovbar, Ada<tr><td>Rating international<td>1900"
        "<tr><td>Year of birth<td>2010</table>"
        "<table><tr><th>Rd.<th><th>Name<th>Rtg<th>FED<th>Pts.<th>Res.<th>K<th>rtg+/-"
        "<tr><td>1<td>FM<td>Ben<td>2310<td>NOR<td>6<td>"
        "<table><tr><td><div class=FarbesT></div><td>½</table><td>40<td>16,8"
        "<tr><td>2<td><td>bye<td>-<td>-<td>-<td>- 1<td><td></table>"
    ).card
    assert (found.player.name, found.player.rating, found.player.born) == (
        "Dovbar, Ada",
        1900,
        2010,
    )
    (event,) = found.events
    first, second = event.games
    assert (event.name, event.k, second.result) == ("Open", 40, "bye")
    assert (first.opponent, first.title, first.colour, first.result) == (2310, "FM", "black", "0.5")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("opponent,result\n1850,1\n1720,0,5\n", 3, "3 cells"),
        ("opponent,result\n1850,1\n17", None, None),
        ("opponent,result\n1850,1\n1720", 3, "cut short"),
        ("opponent,result\n1850,1\n1720,02-Jan", 3, "spreadsheet has converted"),
        ("opponent,result\n1850,1\n17Z0,1", 3, "not a number"),
        ("opponent,result\n1850,2", 2, "not a result"),
        ("opponent,result\nAda,1", 1, "opponents' ratings"),
        ("opponent,result\n", 1, "no games"),
        ('opponent,result\n"1850,1\n1720,0\n2010,1', 2, "quotation mark"),
        ("1850 1\n1720 0\n17200 1", 3, "not a game like the other lines"),
        ("name,rating,score\nAda,1850,4.5\nBen,1720,1", 1, "standings"),
    ],
)
def test_faults_name_their_line_and_cause(text, line, cause):
    if cause is None:
        assert "line 3, '17'" in reading(text).notes[0].text
    else:
        error = refusal(text)
        assert (error.line, cause in error.message) == (line, True)


SEVERAL = "round,player,opponent,result\n1,Ada,Ben,1\n1,Ben,Ada,0\n2,Ada,Cyd,0.5\n2,Cyd,Ada,0.5\n"


def test_several_players_cards_are_a_tournament():
    assert games(tournament(SEVERAL)) == ["Ada Ben 1", "Ada Cyd 0.5"]
    assert codes(reading(SEVERAL + "3,Ben,Cyd,1")) == ["one_sided_games"]
    error = refusal(SEVERAL.replace("Ben,Ada,0", "Ben,Ada,1"))
    assert (error.line, "disagree" in error.message) == (3, True)


CALCULATION = """Rapid Ratings March 2026
Total change: 4.60
Invented Open
Nowhere NOR 2026-02-07 2026-02-08
Rc\tRo\t\t\t\tw\tn\tchg\tK\tK*chg
1950\t1800\t\t\t\t1.00\t2\t0.42\t20\t8.40

Dovbar, Ada
f\twg\t2200 *\tNOR\t0.50\t1\t0.42\t20\t8.40
Fenbar, Jun\t\t\t1700\tESP\t0.50\t1\t-0.14\t20\t-2.80
* Rating difference of more than 400.
"""


@pytest.mark.parametrize("gap", ["\t", " "])
def test_fides_calculation_page(gap):
    read = reading(CALCULATION.replace("\t", gap))
    (event,) = read.card.events
    assert (event.name, event.on, event.rating, event.k) == (
        "Invented Open",
        date(2026, 2, 7),
        1800,
        20,
    )
    assert [(game.name, game.title, game.opponent) for game in event.games] == [
        ("Dovbar, Ada", "WGM", 2200),
        ("Fenbar, Jun", "", 1700),
    ]
    assert (read.card.pool, codes(read)) == ("rapid", ["capped_ratings"])


def test_part_of_fides_page():
    assert card(CALCULATION[CALCULATION.index("Dovbar") :]) == [(2200, "0.5"), (1700, "0.5")]
    error = refusal(CALCULATION[: CALCULATION.index("Fenbar")])
    assert (error.line, "cut short" in error.message) == (5, True)


def test_a_cards_time_controls_give_its_pool_or_a_note():
    rapid = "opponent,result,time control\n1850,1,15+10\n1720,0,25+5\n"
    assert (reading(rapid).card.pool, codes(reading(rapid))) == ("rapid", [])
    mixed = reading(rapid + "2010,1,90+30")
    assert (mixed.card.pool, codes(mixed)) == ("standard", ["mixed_time_controls"])

"""Sheets as players and clubs type them. Each has the same three games, among other things."""

from datetime import date

import pytest

from tests.doors import run, run_json
from tests.faults.test_tables import CARD, GAMES, RATINGS, each_of, ratings, table
from tests.readers.reading import card, codes, games, reading, refusal, tournament

PLAIN_CARD = "Opponent=name;Rating=elo;Result=score"
PLAIN_LIST = "White=w;Elo=we;Black=b;Elo=be;Result=result"
SQUARE = "Name;Elo;1;2;3\nAda Dov;1850;X;1;½\nBen Ott;1720;0;X;0\nCyd Lune;2010;½;1;X"


@pytest.mark.parametrize(
    "columns",
    [
        "Przeciwnik=name;Ranking=elo;Kolor=białe;Wynik=1-0",
        "Przeciwnik=name;Ranking=elo;Wynik=zwycięstwo/porażka/remis",
    ],
)
def test_polish_in_its_windows_code_page(columns):
    assert card(table(columns).encode("cp1250")) == card(table(columns))


@pytest.mark.parametrize(
    "name",
    each_of(
        "Bye (half) | BYE [requested] | 1/2 pt bye | Bye 2 | Bye/Freilos | spielfrei (1 Punkt) | "
        "Exempt (1 pt) | Descansa (medio punto) | Pairing-allocated bye | пропуск (0,5)"
    ),
)
def test_a_bye_with_a_remark_is_nobody(name):
    assert ratings(table(PLAIN_LIST, f"Ben Ott;1720;{name};;1-0")) == RATINGS


@pytest.mark.parametrize("name", ["Ola Bye", "Bye, Ola", "Libre, Ana (ESP)"])
def test_bye_is_a_surname_too(name):
    assert ratings(table(PLAIN_LIST, f"Ben Ott;1720;{name};1500;1-0"))[name] == 1500


def test_a_crosstables_line_for_the_bye_is_no_player():
    text = "Name;Elo;1;2;3\nBye;;X;0;0\nAda Dov;1850;1;X;½\nCyd Lune;2010;1;½;X"
    expected = ["Ada Dov - bye", "Ada Dov Cyd Lune 0.5", "Cyd Lune - bye"]
    assert sorted(games(tournament(text))) == expected


@pytest.mark.parametrize(
    "cells",
    each_of("1.720/2.010/1.905 | Elo 1720/Elo 2010/FIDE 1905 | 1720 (-6)/2010 (+5,8)/1905"),
)
def test_a_rating_in_other_forms(cells):
    assert card(table(f"Rival=name;Elo={cells};Resultado=score")) == CARD


@pytest.mark.parametrize("cell", ["DWZ 1700", "n/a", "1.399 E"])
def test_what_is_no_fide_rating(cell):
    assert card(table(PLAIN_CARD, f"Fay Ng;{cell};1")) == [*CARD, (None, "1")]


def test_a_cards_column_may_say_whose_ratings_they_are():
    text = table(f"{PLAIN_CARD};Source=FIDE", "Fay Ng;1700;1;National")
    assert card(text) == [*CARD, (None, "1")]


@pytest.mark.parametrize(
    "row",
    each_of(
        "Im Mittel, gerundet;1878;0,5 | Typical strength faced;1878;0,5 | Avg for day one;1865;1 | "
        "Best win;1720;1 | Hoogste tegenstander;2010; | Gem. rating dit seizoen;1878;50%"
    ),
)
def test_a_summary_under_a_label_of_several_words(row):
    assert card(table(PLAIN_CARD, row)) == CARD


def test_a_name_with_the_others_averages_is_rated_with_a_note():
    text = table(PLAIN_CARD, "Fay Ng;1878;0,5")
    assert (card(text), codes(reading(text))) == ([*CARD, (1878, "0.5")], ["possible_totals"])


@pytest.mark.parametrize(
    "text",
    [
        table(PLAIN_LIST, "Average;1860;Average;1860;"),
        table(PLAIN_LIST, "Moyenne des Blancs;1860;Moyenne des Noirs;1860;1,5 - 1,5"),
        table(PLAIN_LIST, "Match score;;;;1½-1½"),
        f"{SQUARE}\nAverage of the field;1860;;;",
    ],
)
def test_an_events_summary_is_no_player(text):
    assert ratings(text) == RATINGS


def test_a_lone_rating_that_moves_with_the_results_may_be_ones_own():
    rows = zip("ABCDEF", (1850, 1863, 1851, 1860, 1872, 1886), "101110", strict=True)
    text = "Opponent;Rating;Result\n" + "".join(f"{a}nn;{b};{c}\n" for a, b, c in rows)
    assert "player's own" in refusal(text).message
    assert "player's own" in refusal(table("Rival=name;Res=score;Elo=1876/1850/1852")).message
    assert card(table("Opponent=name;Result=score;Rating=elo")) == CARD


def test_the_opponents_scores_are_not_passed_over():
    assert "opponents'" in refusal(table("Opponent=name;Elo=elo;Opponent score=score")).message


@pytest.mark.parametrize(
    "columns",
    [
        "Local=w;Elo=we;Visitante=b;Elo=be;Resultado=result",
        "Local=w;Visitante=b;Elo visitante=be;Elo local=we;Resultado=result",
        "Heim=w;Elo=we;Gast=b;Elo=be;Ergebnis=result",
        "Heim=w;Elo Heim=we;Auswärts=b;Elo Auswärts=be;Ergebnis=result",
        "Casa=w;Elo=we;Fora=b;Elo=be;Resultado=result",
        "Bia³e=w;Ranking=we;Czarne=b;Ranking=be;Wynik=1/0,5/0",
        "Wit=w;Rating=we;Zwart=b;Rating=be;Uitslag=1/½/0;=-;=0/½/1",
        "White=w;Elo=we;Black=b;Elo=be;Result=1-0 (34)/Draw by repetition/0-1 (time)",
        "White=Ada Dov 1850/Cyd Lune 2010/Ben Ott 1720;"
        "Black=Ben Ott 1720/Ada Dov 1850/Cyd Lune 2010;Result=result",
        "Runde=n;Paarung=Ada Dov (1850) - Ben Ott (1720)/Cyd Lune (2010) - Ada Dov (1850)/"
        "Ben Ott (1720) - Cyd Lune (2010);Ergebnis=result",
    ],
)
def test_two_sides(columns):
    found = reading(table(columns))
    assert (games(found.tournaments[0]), ratings(table(columns))) == (GAMES, RATINGS)
    assert "national_ratings" not in codes(found)


def test_numbered_players_have_no_rating_in_their_names():
    text = "White;Black;Result\nPlayer 1001;Player 1002;1-0"
    assert ratings(text) == {"Player 1001": None, "Player 1002": None}


def test_pairings_pasted_under_their_rounds():
    event = tournament(
        "Round 1\nAda Dov (1850) 1-0 Ben Ott (1720)\nRound 2\nCyd Lune (2010) ½-½ Ada Dov (1850)"
    )
    assert (games(event), [game.round for game in event.pairings]) == (GAMES[:2], [1, 2])


def test_a_pages_later_tables_may_lack_the_headings():
    lines = table(f"Title=/FM/;{PLAIN_LIST}").splitlines()
    rows = [f"<tr><td>{line.replace(';', '<td>')}" for line in lines]
    later = "".join(f"<h2>Round {at}</h2><table>{rows[at]}</table>" for at in (2, 3))
    assert games(tournament(f"<table>{rows[0]}{rows[1]}</table>{later}")) == GAMES


def test_a_remark_beside_a_result():
    text = table("Opponent=name;Elo=elo;Result=Won (1-0)/Lost on time/**½**")
    assert (card(text), codes(reading(text))) == (CARD, [])


@pytest.mark.parametrize("result", ["won by opponent", "1 (rapid finish)", "White resigned"])
def test_a_remark_that_could_overturn_it(result):
    assert refusal(table(PLAIN_CARD, f"Fay Ng;1900;{result}")).line == 5


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Info=", "1;forfeit"),
        ("=", "1;kampflos"),
        ("Info=", "1R;"),
        ("Elo-Auswertung=ja", "1;nein"),
        ("FIDE=yes", "1;no"),
    ],
)
def test_a_game_that_is_marked_as_unrated_under_any_heading(column, cells):
    *played, (_, last) = card(table(f"{PLAIN_CARD};{column}", f"Fay Ng;1900;{cells}"))
    assert played == CARD
    assert last not in ("1", "0.5", "0")


@pytest.mark.parametrize(
    "text",
    [
        "Rival;Elo;Res\nOpen (marzo 2023);;\nAl;1600;1\nLiga, 14/11/2026;;\nBo;1650;0",
        "Roma, marzo 2023\nAvv;Elo;Ris\nAl;1600;1\n\nPisa 14/11/2026\nAvv;Elo;Ris\nBo;1650;0",
        "Date;Opp;Elo;Res\n03/2023;Al;1600;1\n2026-11-14 to 2026-11-15;Bo;1650;0",
    ],
)
def test_a_date_in_a_title_or_a_span(text):
    days = [game.on for event in reading(text).card.events for game in event.games]
    assert days == [date(2023, 3, 1), date(2026, 11, 14)]


def pgn(*extras, last="1. e4 e5 1-0"):
    moves = ["1. e4 e5 1-0"] * (len(extras) - 1) + [last]
    tags = '[White "Ada"]\n[Black "Ben"]\n[Result "{}"]\n'
    return "".join(
        f"{tags.format(played.split()[-1])}{extra}\n\n{played}\n\n"
        for extra, played in zip(extras, moves, strict=True)
    )


@pytest.mark.parametrize(
    "text", [pgn("", "", '[TimeControl "180+2"]'), table(f"{PLAIN_LIST};Cadence=//3+2")]
)
def test_one_quick_game_does_not_set_the_others_clock(text):
    found = [(len(each.pairings), each.minutes) for each in reading(text).tournaments]
    assert found == [(2, None), (1, 5)]


def test_pgn_may_end_in_a_double_forfeit():
    assert games(tournament(pgn("", "", last="0-0"))) == ["Ada Ben 1", "Ada Ben -"]


def test_a_game_with_moves_that_is_called_unplayed_is_asked_about():
    assert refusal(pgn("", '[Termination "unplayed"]')).field == "result"
    assert games(tournament(pgn("", '[Termination "Time forfeit"]'))) == ["Ada Ben 1"] * 2


def test_an_events_player_is_found_as_people_type_the_name(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text(table(PLAIN_LIST).replace("Ada Dov", "Gähler, Jörg"), "utf-8")
    for typed in ("JÖRG GÄHLER", "jorg gahler", "FM Jörg Gähler"):
        found = run_json("event", path, "--player", typed)["players"]
        assert [each["name"] for each in found] == ["Gähler, Jörg"]
    assert "Did you mean 'Gähler, Jörg'?" in run("event", path, "--player", "Joerg Gaehler").stderr


@pytest.mark.parametrize(
    "columns",
    [
        f"{PLAIN_CARD};Home=yes/no/yes",
        "Name=name;Rating=elo;Result=score;Home=Leek/Stone/Leek;Opening=Slav/French/Dutch",
        "Heim=Leek/Crewe/Leek;Gast=Stone/Leek/Derby;Gegner=name;Elo=elo;Ergebnis=score",
        f"Match=Leek - Stone/Crewe - Leek/Leek - Derby;{PLAIN_CARD}",
        f"{PLAIN_CARD};FIDE titled=no/yes/no;Provisional rating=no/no/yes",
        "Opponent=name;Current rating=other;Rating at the time=elo;Result=score",
    ],
)
def test_a_cards_other_columns_do_no_harm(columns):
    assert card(table(columns)) == CARD


@pytest.mark.parametrize(
    "players",
    ["Spieler=w;Elo=we;Spieler=b;Elo=be", "Heimspieler=w;Elo=we;Gastspieler=b;Elo=be"],
)
def test_home_and_away_may_be_the_teams(players):
    assert ratings(table(f"Heim=Leek;Gast=Stone;{players};Ergebnis=result")) == RATINGS


@pytest.mark.parametrize(
    "columns", ["Opponent rating=elo", "Opponent=name;Rating=elo", "Mon Elo=1850;Elo adverse=elo"]
)
def test_a_log_with_both_names_and_the_opponents_rating(columns, tmp_path):
    path = tmp_path / "log.csv"
    sides = "White=Ada/Cyd Lune/Ada;Black=Ben Ott/Ada/Eli Marsh;Result=1-0/1-0/½-½"
    path.write_text(table(f"{sides};{columns}"), "utf-8")
    # By FIDE's table: 20 × (0.32 − 0.29 + 0.08).
    assert run_json("period", 1850, "--file", path, "--k", 20)["raw_change"] == 2.2

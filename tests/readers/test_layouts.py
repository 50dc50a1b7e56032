"""Layouts of pairing programs and of people's own sheets: each is read, or named in a message."""

from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc.model.languages import meanings
from elocalc.readers.tables.roles.terms import Holds, Owner
from tests.doors import run_json
from tests.readers.reading import card, games, reading, refusal, tournament

FILES = Path(__file__).with_name("files")


def event(name, *options):
    return {each["name"]: each for each in run_json("event", FILES / name, *options)["players"]}


def rated(folder, name, *options):
    run_json("rate", FILES / name, "--system", "elo", "--out", folder / "o.csv", *options)
    return (folder / "o.csv").read_text("utf-8-sig")


def test_the_rules_know_every_word_of_the_languages():
    headings = {each for found in meanings("headings").values() for each in found}
    assert headings - {"fide_rating", "national_rating", "other_rating"} <= {*Holds}
    assert {each for found in meanings("owners").values() for each in found} <= {*Owner}


def test_code_pages(tmp_path):
    listed = rated(tmp_path, "pl-cp1250.csv", "--players", FILES / "pl-players.csv")
    assert any("Żak" in line and "2003.02" in line for line in listed.splitlines())
    assert any("Núñez" in name for name in event("nunez-cp1252.csv"))


def test_vegas_cards_for_fide():
    assert {*event("vega-fide-cards.html", "--k", 20)} == {"Dov,Ada", "Ott,Ben", "Lune,Cyd"}


@pytest.mark.parametrize(
    "above", ["N = {} {}", "N = {} {} ({}) ENG", "N={} {}, Elo=0", "{}. {}", "Nr. {} {}"]
)
@pytest.mark.parametrize("headings", ["Opponent;Rating;Result", "Avversario;Elo;Risultato"])
def test_a_start_number_above_a_card_is_no_part_of_the_name(above, headings):
    cards = [
        ("Ada Dov", "Ben Ott;1900;1"),
        ("Ben Ott", "Ada Dov;2000;0"),
        ("Cy Lu", "Ada Dov;2000;0"),
    ]
    text = "".join(
        f"{above.format(n, name, 1900 if n == 2 else 2000)}\n{headings}\n{row}\n"
        for n, (name, row) in enumerate(cards, 1)
    )
    assert games(tournament(text)) == ["Ada Dov Ben Ott 1", "Cy Lu Ada Dov 0"]


def test_vegas_pairings_as_text():
    text = (
        "Quay: Pairing of round 2\n====\n  1 = Dov,Ada  ( 1.0) - Ben Ott ( 1.0) =  1 -  2 = 0 - 1\n"
    )
    assert games(tournament(text)) == ["Dov,Ada Ben Ott 0"]


def test_names_win_over_numbers():
    names = {"Ada Dov", "Ben Ott", "Cyd Lune", "Dee Rook"}
    assert {*event("numbers-and-names.csv", "--system", "elo")} == names


@pytest.mark.parametrize(
    "text",
    [
        "p1,p2,result,p1name,p2name\n1,2,1,Ada,Ben",
        "Spieler1;Spieler2;Ergebnis;Spieler1Name;Spieler2Name\n1;2;1-0;Ada;Ben",
        "No,Name\n1,Ada\n2,Ben\n\nWhite,Black,Result\n1,2,1-0",
        "Blancs;Noirs;Résultat\n7;3;1-0\n\nNr;Nom;Elo\n3;Ben;1700\n7;Ada;1800",
    ],
)
def test_numbers_get_their_names(text):
    assert games(tournament(text)) == ["Ada Ben 1"]


def test_swiss_chess_with_its_standings_first():
    # Wins against 1800 and 1900: 20 × (0.24 + 0.36).
    assert event("swisschess-standings-first.html", "--k", 20)["Dov,Ada"]["raw_change"] == 12
    read = tournament((FILES / "swisschess-standings-first.html").read_bytes())
    assert [each.round for each in read.pairings] == [2, 2, 1, 1]


@pytest.mark.parametrize(
    ("standings", "pairings"),
    [
        ("Name;Rating;W;D;L;Score", "White;Black;Result"),
        ("Teilnehmer;Elo;S;R;V;Punkte", "Weiß;Schwarz;Ergebnis"),
        ("Naam;Rating;g;r;v;Score", "Wit;Zwart;Uitslag"),
    ],
)
def test_standings_after_one_round_are_no_card(standings, pairings):
    read = tournament(f"{standings}\nAda;2000;1;0;0;1\nBen;1900;0;0;1;0\n{pairings}\nAda;Ben;1-0")
    assert (games(read), [each.rating for each in read.players]) == (["Ada Ben 1"], [2000, 1900])


@pytest.mark.parametrize(
    ("above", "number"),
    [("Résultats de la ronde 2", 2), ("Results of round 2", 2), ("Stand nach der 2. Runde", None)],
)
def test_a_round_at_the_end_of_a_title(above, number):
    assert tournament(f"{above}\nWhite;Black;Result\nAda;Ben;1-0").pairings[0].round == number


def test_a_ladder_without_headings(tmp_path):
    listed = rated(tmp_path, "ladder-no-headings.txt", "--k", 20)
    assert any(line.startswith("ada,") and "1519.7" in line for line in listed.splitlines())


@pytest.mark.parametrize(
    "row",
    [
        "{w},{b},{s}",
        "{w} {b} {s}",
        "{w};{b};{r};{d}",
        "{d} {w} - {b} {r}",
        "{d} 19:30\t{w}\t{r}\t{b}",
        "{n},{d},{w},{b},{s}",
        "10{n},{w},{b},{r}",
        "{n},{w},1800,{b},1800,{r}",
        "{w},{b},1800,1800,{s}",
    ],
)
def test_games_without_headings(row):
    played = [("ada", "ben", "1", "1-0"), ("ben", "cyd", "0", "0-1")]
    lines = [
        row.format(n=n, d=f"2026-01-0{n}", w=w, b=b, s=s, r=r)
        for n, (w, b, s, r) in enumerate(played, 1)
    ]
    read = tournament("\n".join(lines))
    assert games(read) == ["ada ben 1", "ben cyd 0"]
    assert (read.end is not None) == ("{d}" in row)


@pytest.mark.parametrize(
    "text", ["Dov,Ada,1\nOtt,Ben,0", "2026-01-05 Ada Dov 1\n2026-01-06 Ben Ott 0", "Ada Dov 1-0"]
)
def test_one_name_in_two_parts_is_no_game(text):
    assert refusal(text).field == "file"


@pytest.mark.parametrize("day", ["5 January 2026", "5. Januar 2026", "46027"])
def test_other_dates_without_headings(day):
    assert str(tournament(f"{day};ada;ben;1").start) == "2026-01-05"


@pytest.mark.parametrize("ends", [("win", "draw"), ("Sieg", "remis"), ("1,0", "0.5,0.5")])
def test_other_results_without_headings(ends):
    text = "ada,ben,{}\nben,cyd,{}".format(*ends)
    assert games(tournament(text)) == ["ada ben 1", "ben cyd 0.5"]


def test_an_odd_first_game_is_not_skipped():
    assert refusal("2pac,ben,1-0\nben,cyd,1-0\ncyd,ada,0-1").line == 1


def test_second_games_go_by_their_headings():
    read = tournament("Result 2;Result 1;White;Black\n½-½;1-0;Ada;Ben")
    assert games(read) == ["Ada Ben 1", "Ben Ada 0.5"]


@pytest.mark.parametrize("colour", ["black", "schwarz"])
def test_a_dated_card_without_headings(colour):
    assert card(f"2026-01-05,Ben Ott,1720,{colour},1-0") == [(1720, "0")]


def test_a_second_result():
    # 20 × (0.32 − 0.68)
    assert event("second-result.csv", "--k", 20)["Ada Dov"]["raw_change"] == -7.2


SECOND_GAMES = [
    "White;Black;Game 1;Game 2",
    "White;Black;Result;Return game",
    "Weiß;Schwarz;Hinspiel;Rückspiel",
    "White;Black;Result;Result",
    "White;Black;Result;Result 2",
    "Blancas;Negras;Resultado 1;Resultado 2",
    "Weiß;Schwarz;1. Partie;2. Partie",
]


@pytest.mark.parametrize("headings", SECOND_GAMES)
def test_a_second_game_changes_the_colours(headings):
    read = tournament(
        f"{headings}\nAda;Ben;1-0;1-0\nCyd;Dee;0-1;½-½\nEli;Fay;1-0;-/+\nGus;Hal;0-1;"
    )
    assert games(read) == [
        *("Ada Ben 1", "Ben Ada 0", "Cyd Dee 0", "Dee Cyd 0.5"),
        *("Eli Fay 1", "Fay Eli +", "Gus Hal 0"),
    ]


@pytest.mark.parametrize(
    "headings",
    [
        "Opponent;Rating;Result 1;Result 2",
        "Gegner;Elo;Ergebnis;Ergebnis 2",
        "Rival;Elo;Resultado;Vuelta",
    ],
)
def test_a_second_game_on_a_card(headings):
    assert card(f"{headings}\nBen;1720;1;0\nCyd;1800;½;") == [
        (1720, "1"),
        (1720, "0"),
        (1800, "0.5"),
    ]


@pytest.mark.parametrize("more", ["Tip\nAda;Ben;1-0;0-1", "Result 2;Result 3\nAda;Ben;1-0;0-1;0-1"])
def test_results_that_may_be_more_games_are_asked_about(more):
    error = refusal(text := f"White;Black;Result;{more}")
    assert error.field == "columns"
    assert "--" not in error.page_message
    place = error.message.partition("ignore=")[2].rstrip(".")
    assert games(tournament(text, columns={"ignore": place}))[0] == "Ada Ben 1"


@given(
    st.data(),
    st.sampled_from(["X", "*", ""]),
    st.sampled_from(["Rank;No", "Platz;Nr", "Rank;Club"]),
)
def test_a_round_robin_sorted_by_rank(data, diagonal, headings):
    size = data.draw(st.integers(3, 6))
    rows = data.draw(st.permutations(range(size)))
    columns = data.draw(st.sampled_from([rows, range(size)]))
    halves = {(a, b): data.draw(st.integers(0, 2)) for a in range(size) for b in range(a)}
    halves |= {(b, a): 2 - own for (a, b), own in halves.items()}
    lines = [f"{headings};Name;Elo;{';'.join(str(each + 1) for each in range(size))}"]
    for rank, own in enumerate(rows, 1):
        cells = [diagonal if other == own else "0½1"[halves[own, other]] for other in columns]
        lines.append(
            f"{rank};{'Quay' if 'Club' in headings else own + 1};P{own};1800;{';'.join(cells)}"
        )
    read = tournament("\n".join(lines))
    assert len(read.pairings) == len(halves) / 2
    for each in read.pairings:
        pair = tuple(int(read.players[at].name[1]) for at in (each.white, each.black))
        assert 2 * each.result.points == halves[pair]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ((FILES / "wallchart.csv").read_bytes(), "wall chart"),
        ("Nr;Name;1;2\n1;Ada;w 2;s 2\n;;1;1½\n2;Ben;s 1;w 1\n;;0;½", "wall chart"),
        ("No,Name,Rd 1,Rd 2\n1,Ada,W 2 1.0,B 2 2.0\n2,Ben,B 1 0.0,W 1 0.0", "wall chart"),
        (
            "No  Name     Rd 1  Rd 2\n1   Ada Dov  W 2   B 2\n    1850     1.0   X2.0\n",
            "wall chart",
        ),
        ((FILES / "transposed.csv").read_bytes(), "transposed"),
        ("Gegner;Ben;Cyd\nElo;1720;1800\nErgebnis;1;0", "transposed"),
        ((FILES / "separate-columns.csv").read_bytes(), "separate columns"),
        ("Nr;Name;Gegner 1;Farbe 1;Erg 1\n1;Ada;2;w;1\n2;Ben;1;s;0", "separate columns"),
        ("Name,R1 Opp,R1 Result,R2 Opp,R2 Result\nAda,Ben,1,Cyd,0", "separate columns"),
        ((FILES / "chessbase.txt").read_bytes(), "ChessBase"),
        (
            "Quay\n     1 2 3\n1. Dov, Ada g ENG 2450 * 1 ½ 1.5\n2. Ott, Ben ENG 2420 0 * 1 1.0",
            "TWIC",
        ),
        (
            "Date,2026-01-05,2026-01-06\nOpponent,Ben,Cyd\nColour,white,black\nResult,1,0",
            "transposed",
        ),
        ("No,Name,Opp1,Pts1,Opp2,Pts2\n1,Ada,2,1,2,0", "separate columns"),
        ("Adversaire;Elo;Résultat\nBen;1650/1720;1", "two ratings"),
    ],
)
def test_a_rare_layout_is_named(text, named):
    error = refusal(text)
    assert named in error.cause
    assert error.advice


def test_first_round_pairings_are_no_wall_chart():
    read = tournament("No,Name,Rd 1\n1,Ada,W 2\n2,Ben,B 1\n3,Cyd,1")
    assert games(read) == ["Ada Ben ?", "Cyd - bye"]


def test_two_ratings_in_a_cell():
    data = (FILES / "two-ratings-cell.csv").read_bytes()
    assert card(data) == [(1650, "1"), (1900, "0.5")]
    assert card(data, system="uschess") == [(1720, "1"), (1850, "0.5")]
    german = "Gegner;DWZ / Elo;Ergebnis\nBen;1650/1720;1\nCyd;1500/-;0"
    assert card(german) == [(1720, "1"), (None, "0")]


def test_a_deviation_is_no_second_rating():
    (only,) = (
        reading("opponent,rating,result\nBen,1650/120,1", system="glicko").card.events[0].games
    )
    assert (only.opponent, only.deviation) == (1650, 120)


@pytest.mark.parametrize(
    "headings", ["White;Styrka;Black;Styrka;Result", "Weiß;Kraft;Schwarz;Kraft;Ergebnis"]
)
def test_figures_that_may_be_ratings_are_asked_about(headings):
    error = refusal(text := f"{headings}\nAda;1850;Ben;1720;1-0")
    assert error.message.endswith("--columns ignore=#2,ignore=#4.")
    assert "--" not in error.page_message
    assert tournament(text, columns={"ignore": "#2,#4"}).players[0].rating is None
    named = {"white_rating": "#2", "black_rating": "#4"}
    assert [each.rating for each in tournament(text, columns=named).players] == [1850, 1720]


def test_own_ratings_need_a_player_who_is_in_every_game():
    text = "White;Black;Result;My rating;Opponent rating\nAda;Ben;1-0;1850;1720"
    assert "white_rating" in refusal(text).advice


def test_recent_dates_under_an_unknown_heading_are_the_games():
    day = date.today() - timedelta(40)
    assert tournament(f"Päivä;White;Black;Result\n{day};Ada;Ben;1-0").start == day


@pytest.mark.parametrize("headings", ["opponent,result", "Gegner,Ergebnis"])
def test_an_unrated_opponent_on_a_card_of_two_columns(headings):
    assert card(f"{headings}\n1600,0.5\n,1\n1700,1") == [(1600, "0.5"), (None, "1"), (1700, "1")]

"""PGN, TRF, crosstables, pages, encodings, workbooks and identity: inputs that once went wrong.

Expected changes are worked from FIDE's table: a difference of 100 expects 0.64, one of 130 0.68.
"""

import subprocess
import sys
from pathlib import Path

import pytest

from elocalc.readers import time_control
from tests import invented
from tests.doors import codes, run, run_json, upload
from tests.readers import reading as read

FILES = Path(__file__).with_name("files")


def event(name, *options):
    return run_json("event", FILES / name, *options)


def player(answer, name):
    (found,) = (each for each in answer["players"] if name.lower() in each["name"].lower())
    return found


def game(moves="1. e4 e5", **tags):
    tags = {"White": "Ada", "Black": "Ben", "Result": "1-0", "Date": "2026.03.07"} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} *\n\n"


def ratings(data, **options):
    return [each.rating for each in read.tournament(data, **options).players]


def all_codes(data, **options):
    found = read.reading(data, **options)
    return {code for holder in (found, *found.tournaments) for code in read.codes(holder)}


@pytest.fixture
def saved(tmp_path):
    def save(data, name="games"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


# PGN


def test_a_file_without_moves_says_that_forfeits_cannot_be_seen():
    answer = event("no-moves-no-warning.pgn", "--k", 20)
    assert player(answer, "Ada")["raw_change"] == 10
    assert "forfeits_unseen" in codes(answer)
    assert "forfeits_unseen" not in codes(event("colon-tag.pgn"))


@pytest.mark.parametrize(
    "word",
    [
        "forfeit",
        "default",
        "incomparecencia",
        "forfait",
        "kampflos",
        "a tavolino",
        "falta de comparência",
        "reglementair",
        "walkower",
        "неявка",
        "unplayed",
    ],
)
def test_a_forfeit_is_told_by_a_comment_or_a_tag(word):
    for text in (game(f"{{{word}}}"), game("", Termination=word)):
        assert read.games(read.tournament(text + game("", White="Cy"))) == ["Ada Ben +", "Cy Ben 1"]
        assert "stated_forfeits" in all_codes(text)


def test_a_fallen_flag_is_no_forfeit():
    assert read.games(read.tournament(game("", Termination="Time forfeit"))) == ["Ada Ben 1"]
    assert read.games(read.tournament(game(Termination="forfeit"))) == ["Ada Ben 1"]


def test_moves_typed_on_a_cyrillic_keyboard_are_moves():
    assert read.games(read.tournament(game("1. е4 с5") + game(White="Cy")))[0] == "Ada Ben 1"


def test_a_date_far_from_the_others_is_named():
    days = ["2016.01.04", "2026.01.03", "2026.01.04", "2026.01.05"]
    assert "far_dates" in all_codes("".join(game(Date=day) for day in days))


def test_zero_zero_is_a_double_forfeit():
    (only,) = read.tournament(game(Result="0-0")).pairings
    assert (only.result, only.black_result) == ("-", "-")
    assert "double_forfeits" in all_codes(game(Result="0-0"))


def test_us_chess_tags():
    answer = event("uscf-tags.pgn", "--system", "uschess")
    assert [player(answer, name)["rating"] for name in ("Ada", "Ben")] == [2000, 1900]
    assert "not_fide_ratings" in codes(event("uscf-tags.pgn"))


@pytest.mark.parametrize(
    ("system", "tags", "expected", "note"),
    [
        ("uschess", {"WhiteUSCF": 2000, "WhiteElo": 1900}, 2000, None),
        ("fide", {"WhiteUSCF": 2000, "WhiteElo": 1900}, 1900, None),
        ("ecf", {"WhiteECF": 2000, "WhiteElo": 1900}, 2000, None),
        ("fide-blitz", {"WhiteBlitzElo": 2000, "WhiteElo": 1900}, 2000, None),
        ("fide", {"WhiteFideElo": 2000, "WhiteElo": 1900}, 2000, None),
        ("fide", {"WhiteRating": 2000}, 2000, None),
        ("fide", {"WhiteDWZ": 2000}, None, "not_fide_ratings"),
        ("elo", {"WhiteDWZ": 2000}, 2000, "marked_ratings"),
        ("fide", {"WhiteElo": "1650 N"}, None, "not_fide_ratings"),
        ("fide", {"WhiteElo": "1399E"}, None, "not_fide_ratings"),
        ("fide", {"White": "GM Dov, Ada (2510)"}, 2510, None),
        ("fide", {"WhiteTitle": "Duke"}, None, "unknown_titles"),
        ("fide", {"TimeControl": "until tea"}, None, "unknown_time_controls"),
        ("fide", {"FEN": "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"}, None, "set_positions"),
    ],
)
def test_a_tag_is_used_or_named(system, tags, expected, note):
    assert ratings(game(**tags), system=system)[0] == expected
    assert all_codes(game(**tags), system=system) == {note} - {None}


def test_a_provisional_count_in_a_tag():
    assert read.tournament(game(WhiteUSCF="500P3"), system="uschess").players[0].games == 3


def test_an_odd_tag_is_passed_over():
    answer = event("colon-tag.pgn", "--k", 20)
    assert [player(answer, name)["raw_change"] for name in ("Ada", "Di")] == [7.2, 12.8]


@pytest.mark.parametrize(
    "odd",
    ['[Kind="x"]', '[A.B "x"]', '[Two Words "x"]', '[Note "x" y]', '[Note "x]', "[]", '["x"]'],
)
@pytest.mark.parametrize("place", [0, 2, 5])
def test_odd_tags_anywhere(odd, place):
    lines = game(BlackElo=1900).split("\n")
    text = "\n".join([*lines[:place], odd, *lines[place:]])
    assert ratings(text + text.replace("Ada", "Cy")) == [None, 1900, None]


@pytest.mark.parametrize("tag", ['WhiteElo: "2000"', 'White Elo "2000"', "WhiteElo '2000'"])
def test_a_wanted_tag_in_an_odd_form_is_read(tag):
    assert ratings(game().replace("[Date", f"[{tag}]\n[Date"))[0] == 2000


@pytest.mark.parametrize(
    "tags",
    [
        {"Variant": "Chess960"},
        {"Variant": "Schach960"},
        {"FEN": "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1"},
        {"TimeControl": "W300-B240"},
        {"WhiteTimeControl": "300", "BlackTimeControl": "240"},
    ],
)
def test_a_game_that_fide_does_not_rate_is_left_out(saved, tags):
    both = {"WhiteElo": 2000, "BlackElo": 1900}
    path = saved(game(**both) + game(**both, **tags))
    answer = run_json("period", "--file", path, "--player", "Ada", "--k", 20)
    assert answer["raw_change"] == 7.2
    assert codes(answer) & {"variant", "unequal_clocks"}


@pytest.mark.parametrize("word", ["Standard", "Estándar", "Normalschach", "Классика", "Blitz"])
def test_ordinary_chess_in_any_language_is_no_variant(word):
    assert read.tournament(game(Variant=word)).variant == ""


def test_a_variant_in_the_events_name_is_not_rated(saved):
    path = saved(game(Event="Chess960 Open", WhiteElo=2000, BlackElo=1900))
    answer = run_json("period", "--file", path, "--player", "Ada")
    assert (answer["rated_games"], "variant" in codes(answer)) == (0, True)


def test_bad_games_are_collected_on_request():
    bad_rows = []
    text = game(Result="2-0") + game(Black="Ada") + game(White="Cy")
    assert read.games(read.tournament(text, bad_rows=bad_rows)) == ["Cy Ben 1"]
    assert [(row.error.line, row.cells["white"]) for row in bad_rows] == [(1, "Ada"), (8, "Ada")]


# Time controls


@pytest.mark.parametrize(
    "text",
    [
        "90 minutos + 30 segundos por jugada desde la jugada 1",
        "1h30 + 30s par coup dès le 1er coup",
        "1,5 Std. + 30 Sek. pro Zug ab dem 1. Zug",
        "90 minuti + 30 secondi a mossa dalla 1a mossa",
        "90 minutos mais 30 segundos por lance a partir do lance 1",
        "1½ uur + 30 sec per zet vanaf zet 1",
        "1 godz. 30 minut + 30 sekund na ruch od 1 ruchu",
        "1 час 30 минут + 30 секунд на ход, начиная с 1-го хода",
        "60 мин на 40 ходов + 30 мин + 30 сек",
        "60 minut na 40 posunięć + 30 minut + 30 sekund",
        "P-90 + 30",
    ],
)
def test_two_hours_in_each_language(text):
    assert time_control.minutes(text) == 120
    assert not time_control.is_unequal(text)


# TRF


def trf(*rounds, header=""):
    lines = (
        f"001 {number:4} m    {name:33} 1800 NOR{'':33}{'':2}{cell:>8}"
        for number, (name, cell) in enumerate(zip(("Ada", "Ben"), rounds, strict=True), 1)
    )
    return "\n".join(["012 Open", "042 2026/03/07", header, *lines])


def test_unequal_clocks_are_not_rated():
    answer = event("unequal-clocks.trf")
    assert not any(each.get("raw_change") for each in answer["players"])
    assert "unequal_clocks" in codes(answer)


@pytest.mark.parametrize(
    "control",
    [
        "222 B240-W300",
        "122 White 5 min, Black 4 min",
        "122 Blancas 5' - Negras 4'",
        "122 5 min pour les Blancs, 4 min pour les Noirs",
        "122 Weiß: 5 Min., Schwarz: 4 Min.",
        "122 Bianco 5 minuti, Nero 4 minuti",
        "122 Brancas 5 min, Pretas 4 min",
        "122 Wit 5 min, Zwart 4 min",
        "122 Białe 5 min, Czarne 4 min",
        "122 Белые 5 мин, чёрные 4 мин",
        "122 10 min vs 7 min",
        "122 Armageddon",
    ],
)
def test_unequal_clocks_in_each_language(control):
    assert read.tournament(trf("2 w 1", "1 b 0", header=control)).unequal_clocks
    assert not read.tournament(trf("2 w 1", "1 b 0", header="222 W300-B300")).unequal_clocks


def test_z_with_an_opponent_is_a_forfeit():
    answer = event("z-with-opponent.trf", "--k", 20)
    assert [player(answer, name)["raw_change"] for name in ("Ada", "Ben", "Cy")] == [10, -10, 0]


@pytest.mark.parametrize("other", ["1 b Z", "1 b z", "1 b  ", "0000 - Z", "1 b L", "1 b -"])
@pytest.mark.parametrize("own", ["2 w +", "2 w F"])
def test_a_forfeit_however_the_loser_is_written(own, other):
    assert read.games(read.tournament(trf(own, other))) == ["Ada Ben +"]


@pytest.mark.parametrize("other", ["1 b Z", "1 b -", "0000 - Z"])
def test_a_played_win_needs_a_played_loss(other):
    assert read.refusal(trf("2 w 1", other)).line == 4


def test_the_type_tells_the_speed_and_the_variant():
    def typed(text):
        return read.tournament(trf("2 w 1", "1 b 0", header=f"092 {text}"))

    assert typed("Individual: Swiss-System (Blitz)").speed == "blitz"
    assert typed("Schnellschach, Rundenturnier").speed == "rapid"
    assert typed("Swiss, Chess960").variant
    assert "unknown_time_controls" in all_codes(trf("2 w 1", "1 b 0", header="122 until tea"))


def test_national_records_serve_their_own_system():
    text = trf("2 w 1", "1 b 0") + f"\nUSA    1      {'Ada':33} 1950"
    assert ratings(text, system="uschess") == [1950, 1800]
    assert ratings(text) == [1800, 1800]


# Crosstables and pages


def test_papis_grid_with_a_table_inside_each_name():
    found = read.tournament((FILES / "ffe-grid.html").read_bytes())
    assert (len(found.players), len(found.pairings)) == (4, 6)
    assert player(event("ffe-grid.html", "--k", 20), "Noir")["raw_change"] == 13.2


def test_national_and_estimated_ratings_are_not_fides():
    assert player(event("papi-estimated.csv", "--k", 20), "Noir")["raw_change"] == 7.2


def test_fides_column_wins():
    ada = player(event("rtgf-ignored.csv", "--k", 20), "Ada")
    assert (ada["rating"], ada["raw_change"]) == (1800, 4.4)


@pytest.mark.parametrize("name", ["crosstable-russian.csv", "roundrobin-named-columns.csv"])
def test_the_same_round_robin_in_other_forms(name):
    assert player(event(name, "--k", 20), "Ada")["new_rating"] == 1852


@pytest.mark.parametrize("title", ["", "<h1>Open 2026</h1>"])
def test_several_players_cards_are_told_apart(saved, title):
    page = (FILES / "cards-merged.html").read_text().replace("<body>", f"<body>{title}")
    given = "--file", saved(page), "--player", "Dov", "--k", 20
    answer = run_json("period", 1800, *given)
    assert (answer["raw_change"], len(answer["games"])) == (12, 2)


def test_a_provisional_count_is_kept():
    ada = player(event("msa-provisional.txt", "--system", "uschess"), "Ada")
    assert round(ada["new_rating"]) == 1048


@pytest.mark.parametrize("written", ["500P3", "500 (P3)", "500/3", "500P03"])
def test_a_dual_rated_event_has_a_third_line(written):
    text = (FILES / "msa-provisional.txt").read_text().replace("500P3", written)
    quick = "      |            Q:  700P9 ->0800     |     |     |     |     |\n"
    found = read.tournament(
        text.replace("|\n-", f"|\n{quick}-").replace(quick, "", 1), system="uschess"
    )
    assert [(each.rating, each.games) for each in found.players[:2]] == [(500, 3), (1200, None)]
    assert (len(found.players), len(found.pairings)) == (4, 6)


@pytest.mark.parametrize(
    "columns",
    [
        "Ada,Ben,Cyd",
        "Ada,Benny,Cyd",
        "Dov,Ott,Lune",
        "AD,BO,CL",
        "A,B,C",
        "I,II,III",
        "A. Dov,B. Ott,C. Lune",
    ],
)
@pytest.mark.parametrize("first", ["Name", "Spieler", "Игрок", ""])
def test_a_round_robins_columns_need_no_numbers(first, columns):
    text = f"{first},Elo,{columns}\nAda Dov,1850,X,1,½\nBen Ott,1720,0,X,1F\nCyd Lune,2010,½,0F,X"
    expected = ["Ada Dov Ben Ott 1", "Ada Dov Cyd Lune 0.5", "Ben Ott Cyd Lune +"]
    assert sorted(read.games(read.tournament(text))) == expected
    assert ratings(text) == [1850, 1720, 2010]


def test_named_columns_may_stand_in_another_order():
    text = "Name,Elo,Cyd,Ada,Ben\nAda Dov,1850,½,,1\nBen Ott,1720,1,0,\nCyd Lune,2010,,½,0"
    expected = ["Ada Dov Ben Ott 1", "Ada Dov Cyd Lune 0.5", "Ben Ott Cyd Lune 1"]
    assert sorted(read.games(read.tournament(text))) == expected


@pytest.mark.parametrize(
    "square",
    [
        "x,1-0,½-½ 0-1,x,1-0 ½-½,0-1,x",
        "x,1:0,½:½ 0:1,x,1:0 ½:½,0:1,x",
        "x,w1,s½ s0,x,w1 w½,s0,x",
        "x,1,½ ,x,1 ,,x",
        "x,, 0,x, ½,0,x",
    ],
)
def test_a_squares_cells_in_other_forms(square):
    lines = map(",".join, zip(("Ada,1850", "Ben,1720", "Cy,1600"), square.split(), strict=True))
    found = read.tournament("\n".join(["Name,Elo,1,2,3", *lines]))
    assert sorted(read.games(found)) == ["Ada Ben 1", "Ada Cy 0.5", "Ben Cy 1"]


@pytest.mark.parametrize("gap", ["", " ", "/", "-"])
def test_two_games_in_a_cell(gap):
    found = read.tournament(f"Name,Elo,1,2\nAda,1850,x,1{gap}½\nBen,1720,0{gap}½,x")
    assert read.games(found) == ["Ada Ben 1", "Ada Ben 0.5"]


def test_round_numbers_in_a_row_of_their_own():
    text = "Nr;Name;Elo;Runden;;Pkt\n;;;1;2;\n1;Ada;1850;2w1;2s½;1,5\n2;Ben;1700;1s0;1w½;0,5"
    assert read.games(read.tournament(text)) == ["Ada Ben 1", "Ben Ada 0.5"]


def test_a_crosstables_ratings_are_used_or_asked_about():
    text = "Nr;Nazwisko;{};1;2\n1;Ada;1850{};2b1;2c=\n2;Ben;1700;1c0;1b="
    assert ratings(text.format("Rank.", "")) == [1850, 1700]
    assert ratings(text.format("Elo", " -> 1861")) == [1850, 1700]
    unknown = text.format("Siła gry xyz", "")
    assert "--columns rating=#3" in read.refusal(unknown).message
    assert read.tournament(unknown, columns={"rating": "#3"}).players[0].rating == 1850
    assert read.tournament(unknown, columns={"ignore": "#3"}).players[0].rating is None


def test_zero_against_zero_in_a_square_is_a_double_forfeit():
    text = "Name,Elo,1,2,Pts\nAda,1850,X,0,0\nBen,1720,0,X,0"
    assert read.games(read.tournament(text)) == ["Ada Ben -"]
    assert "double_forfeits" in all_codes(text)


@pytest.mark.parametrize(
    "word", ["libre", "exempt", "spielfrei", "riposo", "folga", "vrij", "pauza", "пропуск"]
)
def test_a_bye_in_each_language(word):
    text = f"No,Name,Elo,1,2\n1,Ada,1850,2w1,3b0\n2,Ben,1720,1b0,{word}\n3,Cy,1900,½ {word},1w1"
    assert {"Ben - bye", "Cy - absent"} <= {*read.games(read.tournament(text))}


def test_a_half_point_bye_is_shown_as_a_bye(saved):
    shown = run("period", "--file", saved(trf("0000 - H", "0000 - U")), "--player", "Ada").stdout
    assert "bye" in shown
    assert "absent" not in shown.lower()


def test_ratings_come_from_the_pages_other_table():
    answer = event("ratings-in-other-table.html", "--k", 20)
    assert (player(answer, "Dov")["rating"], player(answer, "Dov")["raw_change"]) == (1800, 7.2)
    assert "ratings_from_list" in codes(answer)
    assert "lines_skipped" not in codes(answer)


@pytest.mark.parametrize("order", [1, -1])
def test_ratings_come_from_another_sheet(order):
    sheets = {
        "Joueurs": [["Nom", "Elo"], ["DOV Ada", 1800], ["OTT Ben", 1700], ["Cy", 1], ["Cy", "x"]],
        "Parties": [["Blancs", "Noirs", "Résultat"], ["Ada Dov", "Ben Ott", "1-0"]],
    }
    data = invented.workbook(dict([*sheets.items()][::order]))
    assert ratings(data) == [1800, 1700]
    assert "sheets_skipped" not in all_codes(data)


def test_namesakes_in_the_other_table_lend_no_rating():
    text = "Name,Elo\nAda,1800\nAda,1500\nBen,1700\n\nWhite,Black,Result\nAda,Ben,1-0"
    assert ratings(text) == [None, 1700]
    assert "listed_twice" in all_codes(text)


# Encodings, workbooks and other files


def test_windows_1251():
    names = [each["name"] for each in event("names-cp1251.csv")["players"]]
    assert {"Иванов Пётр", "Орлова Анна", "Сидоров Юрий"} <= {*names}


@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("cp1251", "Иванов, Пётр", "Смирнова, Анна"),
        ("cp1251", "Ким Юлия", "Ben Ott"),
        ("cp1252", "Müller, Jörg", "Weiß, Änne"),
        ("cp1252", "Muñoz, José", "Gonçalves, João"),
        ("cp1252", "Lefèvre, Zoë", "Niccolò"),
        ("cp1250", "Żak, Łukasz", "Wójcik, Michał"),
        ("cp1250", "Dvořák, Jiří", "Šťastný, Tomáš"),
        ("utf-16", "Żółć, Łukasz", "Иванов"),
    ],
)
def test_names_survive_each_encoding(encoding, white, black):
    table = f"white;black;result\n{white};{black};1-0\n"
    report = trf("2 w 1", "1 b 0").replace(f"{'Ada':33}", f"{white:33}")
    page = "<table><tr><td>" + table.replace(";", "<td>").replace("\n", "<tr><td>") + "</table>"
    for text in (game(White=white, Black=black), table, report, page):
        assert read.tournament(text.encode(encoding)).players[0].name == white


def test_a_stray_space_far_down_an_uploaded_workbook():
    name = "stray-space-last-row.xlsx"
    sent = upload("/api/v1/event", {name: (FILES / name).read_bytes()}).json()
    assert sent["players"] == event(name)["players"] != []


def test_a_browser_reads_a_workbook_without_a_process(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.delattr(subprocess, "run")
    assert read.tournament((FILES / "stray-space-last-row.xlsx").read_bytes()).pairings


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\r\n%PDF-1.4\n", "a PDF"),
        (b"\xff\xd8\xff\xe1", "a picture"),
        (b"\0\0\0\x18ftypheic", "a picture"),
        (b"RIFF\n\0\0\0WEBPVP8 ", "a picture"),
        (b"GIF89a", "a picture"),
    ],
)
def test_a_pdf_or_a_photo_gets_one_message(saved, start, kind):
    result = run("period", 1800, "--file", saved(start + bytes(range(256))))
    assert result.exit_code
    assert result.stderr.count("\n") == 1
    assert f"This is {kind}, which cannot be read" in result.stderr


# What is given twice, and what is typed

CALCULATION = (
    "Harbour Open\nTown NOR\n2026-03-07 2026-03-08\nRc Ro w n chg K K*chg\n"
    "1700 1800 1.00 1 0.36 20 7.20\nOtt, Ben 1700 NOR 1.00 1 0.36 20 7.20\n"
)
ONE_WIN = {
    "FIDE's page": CALCULATION,
    "card": "opponent,rating,result\nBen,1700,1\n",
    "list": "white,white elo,black,black elo,result\nAda,1800,Ben,1700,1-0\n",
    "crosstable": "No,Name,Elo,1.Rd\n1,Ada,1800,2w1\n2,Ben,1700,1b0\n",
    "pgn": game(WhiteElo=1800, BlackElo=1700),
    "trf": trf("2 w 1", "1 b 0").replace("1800", "1700").replace("1700", "1800", 1) + "\n",
}


@pytest.mark.parametrize("form", ONE_WIN)
def test_the_same_page_twice_counts_once(saved, form):
    text = ONE_WIN[form]
    twice = ["--file", saved(text + "\n" + text, "twice")]
    for files in (twice, ["--file", saved(text, "a"), "--file", saved(text, "b")]):
        answer = run_json("period", 1800, *files, "--player", "Ada", "--k", 20)
        assert answer["raw_change"] == 7.2
        assert "event_repeated" in codes(answer)


CROSSTABLE = [["Nr", "Name", "Elo", "1.Rd", "2.Rd"]]
CROSSTABLE += [[1, "Ada", 1800, "2w1", "2b½"], [2, "Ben", 1700, "1b0", "1w½"]]
SQUARE = [["Name", "Elo", "1", "2"], ["Ben", 1700, "x", "0 ½"], ["Ada", 1800, "1 ½", "x"]]
PAIRINGS = [["White", "Elo", "Black", "Elo", "Result"]]
PAIRINGS += [["Ada", 1800, "Ben", 1700, "1-0"], ["Ben", 1700, "Ada", 1800, "½-½"]]


@pytest.mark.parametrize(
    "views",
    [(CROSSTABLE, PAIRINGS), (PAIRINGS, SQUARE), (CROSSTABLE, SQUARE), (PAIRINGS, PAIRINGS)],
)
def test_one_event_in_two_views_counts_once(saved, views):
    path = saved(invented.workbook(dict(zip("AB", views, strict=True))))
    answer = run_json("period", "--file", path, "--player", "Ada", "--k", 20)
    assert answer["raw_change"] == 4.4
    assert "event_repeated" in codes(answer)


def test_a_return_match_with_other_results_is_no_copy(saved):
    again = [*PAIRINGS[:2], ["Ben", 1700, "Ada", 1800, "0-1"]]
    path = saved(invented.workbook({"A": CROSSTABLE, "B": again}))
    assert run_json("period", "--file", path, "--player", "Ada", "--k", 20)["raw_change"] == 18.8


def test_an_event_on_two_of_fides_pages_counts_once(saved):
    later = CALCULATION + CALCULATION.replace("Harbour", "Hill")
    files = "--file", saved(CALCULATION, "a"), "--file", saved(later, "b")
    assert run_json("period", *files)["raw_change"] == 14.4


def test_typed_games_may_repeat():
    assert read.card("2010:1 1850:0\n2010:1, 1850:0") == [(2010, "1"), (1850, "0")] * 2
    assert read.card("2010 - 1\n1850 - 0\n" * 2) == [(2010, "1"), (1850, "0")] * 2


# One file, one answer


@pytest.mark.parametrize("command", ["event", "period", "history"])
@pytest.mark.parametrize(
    ("name", "expected", "note"),
    [
        ("chess960.pgn", 1852, None),
        ("blitz-in-standard.csv", 1852, None),
        ("name-case.csv", 1852, "names_merged"),
        ("rating-typo.csv", 1852, "ratings_vary"),
        ("duplicate-row.csv", 1852, "event_repeated"),
        ("opponent-nn.csv", 1868, None),
        ("stray-date.csv", 1898, None),
    ],
)
def test_every_command_gives_the_same_figure(command, name, expected, note):
    given = ["--file"] * (command == "period") + [FILES / name]
    answer = run_json(command, *given, *["--player", "Ada"] * (command != "event"))
    assert (player(answer, "Ada") if command == "event" else answer)["new_rating"] == expected
    assert note is None or note in codes(answer)

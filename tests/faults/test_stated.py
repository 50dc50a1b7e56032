"""What a file says of its games is used, and where that is unclear the reader asks.

The figures are worked out by hand from FIDE's table. 1850 expects 0.68 against 1720, so with K 20
a win is +6.4 and a loss is −13.6.
"""

import json
from datetime import date
from pathlib import Path

import pytest

from elocalc import rate_event
from elocalc.lists.faults import game_cells
from elocalc.model.languages.phrases import FAST, NOTHING, Said, read_remark, read_title
from elocalc.readers.results import parse_game_result
from tests import invented
from tests.doors import run, run_json, upload
from tests.readers.reading import card, games, reading, refusal, tournament

FILES = Path(__file__).with_name("stated")
LIST = "date;white;black;result;white_rating;black_rating"
WIN, LOSS = "2026-03-07;Ada Dov;Ben Ott;1-0;1850;1720", "2026-03-08;Ben Ott;Ada Dov;1-0;1720;1850"
CARD = "opponent;opponent_rating;result"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def words(line):
    return [FILES / word if (FILES / word).is_file() else word for word in line.split()]


def change(command, *options):
    """Ada's change before rounding, or from `rate` after it."""
    if command == "rate":
        done = run("rate", *options, "--out", "list.json")
        assert done.exit_code == 0, done.stderr
        players = json.loads(Path("list.json").read_bytes())["players"]
        return next(each["change"] for each in players if "Ada" in each["player"])
    answer = run_json(command, *options)
    if command == "event":
        return next(each["raw_change"] for each in answer["players"] if "Ada" in each["name"])
    if command == "history":
        return round(sum(each["raw_change"] for each in answer["periods"]), 2)
    return answer["raw_change"]


def changes(data, *options):
    """By every command."""
    Path("games").write_bytes(data.encode() if isinstance(data, str) else data)
    own = ("--player", "Ada", "--k", 20, *options)
    return [
        change("event", "games", *own),
        change("period", "--file", "games", *own),
        change("history", "games", *own),
        change("rate", "games", "--k", 20, *options),
    ]


def days(text, **options):
    events = reading(text, **options).card.events
    return [str(game.on or event.on) for event in events for game in event.games]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("event blitz-sheet.xlsx", 6.4),
        ("period 1850 --file blitz-line.csv", 6.4),
        ("period 1850 --file blitz-line.csv --system fide-blitz", -10),
        ("rate rapid-in-event-name.csv", 6),
        ("rate rapid-in-event-name.csv --system fide-blitz", -14),
        ("period --file rapid-in-event-name.csv --player Ada", 6.4),
        ("period --file default-notes-list.csv --player Ada", 6.4),
        ("period 1850 --file rated-no.csv", 6.4),
        ("event armageddon-round.pgn", -2.8),
        ("history armageddon-round.pgn --player Ada", -2.8),
        ("event short-clock.csv", 0),
        ("event short-clock.csv --system fide-blitz", 0),
        ("period 1850 --file national.csv --columns opponent_rating=#2", 6),
        ("event table-says-unrated.pgn --players table-says-unrated.players.csv", 2.8),
        ("rate table-says-unrated.pgn --players table-says-unrated.players.csv", 3),
        ("event hidden-sheet.xlsx --hidden-sheets skip", 6.4),
        ("rate hidden-sheet.xlsx --hidden-sheets read", -7),
        ("period --file card-winner-colour.csv", 10),
        ("event winner-w-b-d.csv", 2),
        ("history own-side-results.csv --columns own_result=result", 30.6),
        ("period 1850 --file year-column.csv", 2.4),
        ("history year-month-columns.csv --rating 1800", 29.2),
        ("history uk-monthly.csv --columns day_first=date", 30),
        ("period 1850 --file no-year-titled.csv", 10.6),
        ("event english-defaults.csv", 7.2),
        ("period --file chesscom-words.csv --player adadov --system elo", 10),
    ],
)
def test_a_files_figure(line, expected):
    assert change(*words(line), "--k", 20) == expected


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("period 1850 --file national.csv", "'ECF rating'"),
        ("event hidden-sheet.xlsx", "'Template'"),
        ("period 1850 --file error-cell.xlsx", "C3 (#N/A) and D4 (#REF!)"),
        ("history own-side-results.csv", "own_result=#5"),
        ("history uk-monthly.csv", "day_first=#1"),
        ("rate far-date.csv --system elo --out list.csv", "line 4"),
        ("rate papi-rapide.csv --out list.csv", "--system fide-rapid"),
    ],
)
def test_a_files_question(line, named):
    done = run(*words(line))
    assert (done.exit_code, named in done.stderr) == (2, True)


def test_papis_rapid_heading():
    answer = run_json(*words("event papi-rapide.csv --k 10"))
    assert (answer["system"], answer["players"][0]["raw_change"]) == ("fide-rapid", 0.8)


def test_papis_mf_is_a_womans_title():
    answer = run_json(*words("norm --file papi-title-mf.trf --player Avel --title WIM"))
    assert answer["norms"]["WIM"]["achieved"]


@pytest.mark.parametrize(
    ("other", "title"), [("gf", "WIM"), ("m", "WIM"), ("MI", "FM"), ("", "FM")]
)
def test_mf_is_read_by_the_titles_beside_it(other, title):
    text = f"Titre;Adversaire;Elo;Résultat\nmf;Berg;2230;1\n{other};Dane;2250;0"
    assert reading(text).card.events[0].games[0].title == title


def test_defaults_and_games_to_come_are_counted_apart():
    found = games(tournament((FILES / "english-defaults.csv").read_bytes()))
    assert [game.split()[-1] for game in found] == ["1", "-", "?", "+"]


@pytest.mark.parametrize(
    ("text", "white", "black"),
    [
        ("1-def", "+", None),
        ("0-1 (d)", "-", None),
        ("def - def", "-", "-"),
        ("w/o-0", "+", None),
        ("kampflos:1", "-", None),
    ],
)
def test_a_word_in_place_of_a_score(text, white, black):
    assert parse_game_result(text) == (white, black)


# Titles and remarks


@pytest.mark.parametrize(
    ("speed", "names"),
    [
        ("blitz", "Classic Blitz|Blitz No. 5|Stadtblitzmeisterschaft|Snelschaakkampioenschap"),
        ("blitz", "Torneo lampo|Torneio Relâmpago|Блицтурнир|Turniej szachów błyskawicznych"),
        ("rapid", "City Rapid|Schnellschach-Open|Torneo Rápido Ciudad de Lugo|Open rapide"),
        ("rapid", "Чемпионат по быстрым шахматам|Mistrzostwa w szachach szybkich|Quick"),
        (FAST, "Rapid & Blitz|Tiebreak 1|Départages"),
        ("standard", "Classical|Turnierschach 2026"),
    ],
)
def test_a_name_that_gives_a_speed(speed, names):
    assert {name: read_title(name) for name in names.split("|")} == dict.fromkeys(
        names.split("|"), Said(speed)
    )


@pytest.mark.parametrize(
    "name",
    [
        *["Rapid City Open", "Cedar Rapids Open", "SK Rapid Open", "Blitzenreute Open"],
        *["Long Beach Open", "Daily Telegraph Open", "Quick Boys v Rooks", "Atomic City Open"],
        *["Friendly Knights Open", "Default", "Blitz games are not included", "ohne Blitz"],
        *["Classical and blitz festival", "Tie-Break 1: Buchholz"],
    ],
)
def test_a_name_that_decides_nothing(name):
    assert read_title(name) == NOTHING


@pytest.mark.parametrize(
    "remark",
    [
        *["Time forfeit", "lost, forfeited on time", "not a forfeit", "French def", "quick win"],
        *["unrated opponent", "30 inc", "Normal", "техническая ошибка", "standard opening"],
    ],
)
def test_a_remark_that_says_nothing(remark):
    assert read_remark(remark) == NOTHING


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Notes", ";Ada didn't turn up"),
        ("Bemerkung", ";kampflos verloren"),
        ("Info", "nice game;no se presentó"),
        ("Remarque", ";partie amicale"),
        ("Opmerking", ";snelschaak"),
        ("Uwagi", ";5+3"),
        ("Примечание", ";без обсчёта"),
        ("Notes", ";not FIDE rated"),
        ("Blitz?", "no;yes"),
        ("Amichevole", ";x"),
        ("Gewertet", "ja;nein"),
        ("Round", "1;1 Armageddon"),
        ("Runde", "1;Stechen"),
        ("Torneo", "Abierto de Lugo;Relámpago de Lugo"),
        ("Event", "Quay Open;Friday 5+3"),
        ("Event", "Quay Open;Friendly v Leeds"),
        ("Event", "Quay Open;Quay Chess960"),
        ("Variant", "Standard;Fog"),
        ("Division", "Premier;Junior Rapidplay"),
        ("Gruppe", "A;Jugendblitz"),
        ("Type", "League;Simul"),
        ("Venue", "OTB;Online"),
        ("FIDE rated", "Y;-"),
        ("Played", "yes;no"),
    ],
)
def test_every_command_leaves_out_what_fide_does_not_rate(column, cells):
    first, second = cells.split(";")
    assert changes(f"{LIST};{column}\n{WIN};{first}\n{LOSS};{second}") == [6.4, 6.4, 6.4, 6]


@pytest.mark.parametrize("title", ["Blitz", "Schnellschach", "Amistosas", "Товарищеские партии"])
@pytest.mark.parametrize("form", ["line", "table", "sheet"])
def test_a_title_above_the_first_games(title, form):
    first, second = ([LIST.split(";"), row.split(";")] for row in (LOSS, WIN))
    data = {
        "line": f"{LIST}\n{title}\n{LOSS}\nQuay Open\n{WIN}",
        "table": f"{title}\n{LIST}\n{LOSS}\n\nQuay Open\n{LIST}\n{WIN}",
        "sheet": invented.workbook({title: first, "Games": second}),
    }
    assert changes(data[form]) == [6.4, 6.4, 6.4, 6]


@pytest.mark.parametrize("mark", ["Blitz", "friendly", "partie amicale"])
def test_a_clubs_own_elo_counts_them(mark):
    plain = changes(f"{LIST}\n{WIN}\n{LOSS}", "--system", "elo")
    assert changes(f"{LIST}\n{WIN}\n{mark}\n{LOSS}", "--system", "elo") == plain
    assert changes(f"{LIST};Notes\n{WIN};\n{LOSS};{mark}", "--system", "elo") == plain


@pytest.mark.parametrize("mark", ["Blitzturnier", "amistosa", "Rapid & Blitz", "Schach960"])
def test_a_game_that_elo_counted_keeps_its_mark_when_it_is_stored(mark):
    event = tournament(f"{LIST}\n{WIN}\n{mark}\n{LOSS}", system="elo")
    rows = [dict(game_cells(event, game)) for game in event.pairings]
    assert rate_event(games=rows, k=20).players[0].change == 6


@pytest.mark.parametrize("system", ["ecf", "uschess"])
def test_other_federations_keep_speeds_apart_too(system):
    Path("card").write_text(f"{CARD}\nBen;1720;1\nBlitz\nCyd;1720;0")
    assert run_json("period", 1850, "--file", "card", "--system", system)["rated_games"] == 1


def test_the_rating_that_is_asked_for_chooses_the_speed():
    options = ("--system", "uschess", "--pool", "blitz")
    Path("card").write_text(f"{CARD}\nBen;1720;1\nBlitz\nCyd;1720;0")
    Path("games").write_text(f"{LIST}\n{WIN}\nBlitz\n{LOSS}")
    assert change("period", 1850, "--file", "card", *options) < 0
    assert change("period", "--file", "games", "--player", "Ada", *options) < 0
    assert change("event", "games", *options) < 0
    assert change("history", "card", "--rating", 1850, "--k", 20, "--speed", "blitz") == -13.6


def test_a_long_event_is_rated_month_by_month_under_ecf_too():
    Path("games").write_text(f"{LIST}\n{WIN}\n{LOSS.replace('03-08', '05-08')}")
    answer = run_json("event", "games", "--system", "ecf", "--k", 20)
    # 1850 gains 6.4, and as 1856 against 1714 expects 0.69: the loss costs 13.8.
    assert (answer["players"][0]["new_rating"], answer["players"][0]["raw_change"]) == (1842, -7.4)


def test_a_later_months_table_does_not_replace_the_events_own_ratings():
    Path("games").write_text(f"{LIST}\n{WIN}")
    Path("players").write_text("player;rating;k;as_of\nAda Dov;1900;40;2026-04-01")
    assert change("event", "games", "--players", "players") == 12.8


def pgn(**tags):
    tags = {"Event": "Quay Open", "Date": "2026.03.07", "Round": 1, "Result": "1-0"} | tags
    tags |= {"White": "Ada Dov", "Black": "Ben Ott", "WhiteElo": 1850, "BlackElo": 1720}
    lines = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{lines}\n1. e4 e5 {tags['Result']}\n\n"


@pytest.mark.parametrize(
    "tags",
    [
        {"Event": "Blitzturnier"},
        {"Event": "Casual game"},
        {"Section": "Blitz"},
        {"Stage": "Départage"},
        {"Round": "TB1"},
        {"EventType": "simul"},
        {"FEN": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"},
        {"EventType": "tourn (corr)"},
    ],
)
def test_a_pgn_marks_a_game_in_many_tags(tags):
    assert changes(pgn() + pgn(**{"Round": 2, "Result": "0-1"} | tags)) == [6.4, 6.4, 6.4, 6]


@pytest.mark.parametrize("command", ["event", "period --file", "history"])
def test_a_rapid_event_takes_the_rapid_ratings(command):
    Path("games").write_text(pgn(Event="Quay Rapid", WhiteRapidElo=1700, BlackRapidElo=1700))
    assert change(*command.split(), "games", "--player", "Ada", "--k", 20) == 10


def test_a_clock_wins_over_a_name():
    rows = f"{LIST};event;time_control\n{WIN};Quay Blitz;90+30\n{LOSS};Quay Open;5+3"
    assert changes(rows) == [6.4, 6.4, 6.4, 6]


def test_a_workbooks_only_sheet_gives_its_speed():
    Path("book").write_bytes(invented.workbook({"Lampo": [LIST.split(";"), WIN.split(";")]}))
    assert run_json("event", "book")["system"] == "fide-blitz"


@pytest.mark.parametrize("command", ["event", "history", "period --file"])
def test_rapid_and_blitz_under_one_name_are_asked_about(command):
    Path("games").write_text(f"{LIST};event\n{WIN};Quay Rapid & Blitz")
    assert "--system fide-rapid" in run(*command.split(), "games", "--player", "Ada").stderr


@pytest.mark.parametrize(
    ("row", "result"),
    [
        ("Fay Ng (no presentado);1900;1", "+"),
        ("Fay Ng;1900;1 (won by default)", "+"),
        ("Fay Ng;1900;0 (amicale)", "not-rated"),
        ("Fay Ng (Rapid);1900;1", "1"),
        ("Fay Ng;1900;1 (dflt)", "+"),
    ],
)
def test_a_remark_in_brackets(row, result):
    assert card(f"{CARD}\nBen Ott;1720;1\n{row}") == [(1720, "1"), (1900, result)]


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [
        ("Notes", "", "won by forfeit?"),
        ("Notes", "", "rapid development"),
        ("Bemerkung", "", "fast kampflos"),
        ("Minutes", "90", "5"),
        ("Partien", "1", "2"),
        ("Rated", "yes", ""),
    ],
)
def test_what_is_unclear_is_asked_about_and_can_be_set_aside(column, first, second):
    text = f"{CARD};{column}\nBen;1720;1;{first}\nCyd;1900;0;{second}"
    assert refusal(text).line
    assert card(text, columns={"ignore": "#4"}) == [(1720, "1"), (1900, "0")]


def test_fide_does_not_care_what_another_federation_rates():
    text = f"{CARD};ECF rated\nBen;1720;1;no\nCyd;1900;0;yes"
    assert [card(text, system=each)[0][1] for each in ("fide", "ecf")] == ["1", "not-rated"]


# Ratings, sheets and cells


@pytest.mark.parametrize("heading", ["Gegner-DWZ", "Elo FEDA", "Opponent's Lichess rating"])
def test_other_ratings_are_not_taken_for_fides(heading):
    text = f"Opponent;{heading};Result\nBen;1720;1"
    assert heading in refusal(text).cause
    assert card(text, system="elo") == [(1720, "1")]


@pytest.mark.parametrize(("cell", "expected"), [("sin elo", 2.8), ("0", 2.8), ("", 10), ("?", 10)])
def test_a_players_table_says_unrated_only_in_so_many_words(cell, expected):
    Path("players").write_text(f"player;rating\nAda Dov;2000\nBen Ott;{cell}")
    options = ("--players", "players", "--k", 20)
    assert change("event", FILES / "table-says-unrated.pgn", *options) == expected


def test_a_hidden_sheet_without_games_raises_no_question():
    sheets = {"Games": [LIST.split(";"), WIN.split(";")], "Lists": [["1-0"], ["0-1"]]}
    assert len(tournament(invented.workbook(sheets, hidden=["Lists"])).pairings) == 1


def test_the_api_asks_about_a_hidden_sheet_and_takes_the_answer():
    files = {"book.xlsx": (FILES / "hidden-sheet.xlsx").read_bytes()}
    assert upload("/api/v1/event", files).json()["field"] == "hidden_sheets"
    answer = upload("/api/v1/event", files, hidden_sheets="skip", k="20").json()
    assert answer["players"][0]["raw_change"] == 6.4


@pytest.mark.parametrize("error", ["#N/A", "#NV", "#¡REF!", "#Н/Д", "#DIV/0!", "Err:502"])
def test_a_failed_formula_in_an_export(error):
    assert f"B3 ({error})" in refusal(f"{CARD}\nBen;1720;1\nCyd;{error};1").cause
    assert "C2" in refusal(f"No.;Name;Rtg;1.Rd\n1;Ada;{error};2w1\n2;Ben;1720;1b0").cause


def test_a_failed_formula_that_nothing_needs():
    rows = ["Ben;1720;1;#DIV/0!", "bye;#N/A;1;", ";#N/A;;#DIV/0!", "Average;#DIV/0!;;"]
    assert card("\n".join([f"{CARD};Performance", *rows])) == [(1720, "1"), (None, "bye")]


def test_a_failed_formula_is_named_as_the_spreadsheet_names_it():
    rows = [[], *(["", "", *row.split(";")] for row in (CARD, "Ben;#N/A;1"))]
    assert "D3 (#N/A)" in refusal(invented.workbook({"Games": rows})).cause


# Whose result


@pytest.mark.parametrize(
    "text",
    [
        "Weiß;Schwarz;Sieger\nAda;Ben;W\nBen;Cyd;S\nCyd;Ada;R",
        "Blancs;Noirs;Vainqueur\nAda;Ben;B\nBen;Cyd;N\nCyd;Ada;nulle",
        "White;Black;Result\nAda;Ben;W\nBen;Cyd;B\nCyd;Ada;D",
        "White;Black;Winner;Status\nAda;Ben;white;mate\nBen;Cyd;black;resign\nCyd;Ada;;draw",
    ],
)
def test_the_winners_colour_in_a_list(text):
    assert games(tournament(text)) == ["Ada Ben 1", "Ben Cyd 0", "Cyd Ada 0.5"]


@pytest.mark.parametrize(
    "text",
    [
        "Rival;Elo;Color;Ganador\nBen;1720;negras;negras\nCyd;1900;negras;blancas",
        "Gegner;Elo;Farbe;Ergebnis\nBen;1720;w;Weiß gewinnt\nCyd;1900;w;Schwarz gewinnt",
        "Opponent;Rating;Winner\nBen Ott;1720;me\nCyd Lune;1900;Lune",
        "Opponent;Rating;Colour;My result\nBen;1720;black;1-0\nCyd;1900;black;0-1",
        "Gegner;Elo;Farbe;Ergebnis;Elo +/-\nBen;1720;schwarz;1-0;+6,4\nCyd;1900;weiß;0-1;-8,6",
    ],
)
def test_whose_win_it_is_on_a_card(text):
    assert card(text) == [(1720, "1"), (1900, "0")]


def test_a_game_without_a_winner_may_be_a_draw():
    assert refusal("White;Black;Winner\nAda;Ben;Ada\nCyd;Ada;-").line == 3


def test_ratings_that_move_as_white_first_says_raise_no_question():
    text = (FILES / "own-side-results.csv").read_text().replace("1871", "1831")
    assert [result for _, result in card(text)] == ["0", "0", "1"]


@pytest.mark.parametrize(("won", "lost"), [("1", "0"), ("gewonnen", "verloren")])
def test_a_list_of_one_players_games_may_give_their_own_scores(won, lost):
    text = f"white;black;result\nAda;Ben;{won}\nCyd;Ada;{won}\nDee;Ada;{lost}"
    assert refusal(text).line == 3
    for role, expected in (("own_result", ["1", "0", "1"]), ("white_result", ["1", "1", "0"])):
        assert [game[-1] for game in games(tournament(text, columns={role: "#3"}))] == expected


# Dates


def dated(heading, *cells, title=""):
    rows = (f"{cell};Player {chr(65 + at)};{1700 + 90 * at};1" for at, cell in enumerate(cells))
    return "\n".join([title, f"{heading};{CARD}", *rows])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (dated("Jahr;Monat;Tag", "2025;März;7", ";Mai;9"), "2025-03-07 2025-05-09"),
        (dated("Año;Fecha", "2024;7 mar", "2025;9/5"), "2024-03-07 2025-05-09"),
        (dated("Saison;Datum", "2024/25;07.11.", "2024/25;09.02."), "2024-11-07 2025-02-09"),
        (dated("Date", "7 nov.", "9 févr.", title="Saison 2024-2025"), "2024-11-07 2025-02-09"),
        (dated("Event;Date", "Open 2023;7 Mar", "Open 2024;9 May"), "2023-03-07 2024-05-09"),
        (dated("Date", "28 Dec 2024", "2 Jan"), "2024-12-28 2025-01-02"),
        (dated("Päivä", "3.1.2025", "7.3.2025"), "2025-01-03 2025-03-07"),
        (dated("Год", "2023", "2024"), "2023-07-01 2024-07-01"),
        (dated("Event", "Open 2023", "Cup 2025"), "2023-07-01 2025-07-01"),
        (f"{CARD}\n2022\nBen;1700;1\n2023\nCyd;1800;1", "2022-07-01 2023-07-01"),
        (dated("Round", "1", title="Frühlingspokal 2023"), "2023-07-01"),
        (dated("Round", "1", title="Quay Open, Under 2010"), "None"),
        (dated("Year", "2011", "2004", "2009"), "None None None"),  # of birth
        (dated("Date", "07/03/2026", "08/03/2026"), "2026-03-07 2026-03-08"),
        (
            dated("Date", "03/04/2026", "03/11/2026", "04/01/2026"),
            "2026-03-04 2026-03-11 2026-04-01",
        ),
    ],
)
def test_a_date_from_its_parts(text, expected):
    assert days(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        dated("Date", "28 Dec", "2 Jan", title="Hastings 2025"),
        dated("Month", "January", "March"),
        dated("Date", "03/04/2026", "03/05/2026"),
        dated("Date;My rating", "04/03/2026;1800", "05/03/2026;1810"),
        dated("Datum", "07.01.2026", "14.01.2016", "21.01.2026", "28.01.2026"),
        dated("Fecha", f"{date.today().year + 3}-01-10"),
    ],
)
def test_a_date_that_is_asked_about(text):
    assert refusal(text).line


def test_a_game_far_ahead_that_has_no_result_is_no_fault():
    assert card(f"date;{CARD}\n{date.today().year + 3}-01-10;Ben;1720;?") == [(1720, "?")]


def test_a_pgn_with_only_a_year_is_rated_by_that_years_rules():
    text = (FILES / "armageddon-round.pgn").read_text().replace("2026-03-07", "2023.??.??")
    Path("games").write_text(text)
    assert run_json("event", "games")["rules"] == "2022-01-01"

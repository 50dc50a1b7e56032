"""The inputs on which `rate` once lost something, or disagreed with the other commands."""

import shutil
from pathlib import Path

import pytest

from tests import invented
from tests.doors import codes, run_json
from tests.lists.support import HEAD, column, note, rate, refusal, write

FILES = Path(__file__).with_name("files")
ADA = "Ada Dov"


@pytest.fixture(autouse=True)
def _in_a_copy_of_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FILES, tmp_path / "files"))


@pytest.mark.parametrize(
    ("file", "change", "code"),
    [
        ("blitz-in-standard.csv", 2, "other_pool"),
        ("chess960.pgn", 2, "variant"),
        ("rating-typo.csv", 2, "ratings_vary"),
        ("stray-date.csv", 48, "event_spans_months"),
        ("opponent-nn.csv", 18, "k_assumed"),
        ("name-case.csv", 2, "names_merged"),
        ("date-once-per-round.csv", 2, "k_assumed"),
        ("duplicate-row.csv", 2, "event_repeated"),
    ],
)
def test_a_file_gives_the_figure_of_every_command(file, change, code):
    answer = rate(file)
    assert [row["change"] for n, row in answer["list"].items() if "dov" in n.lower()] == [change]
    assert code in codes(answer)


@pytest.mark.parametrize("system", ["elo", "glicko2"])
@pytest.mark.parametrize("file", ["blitz-in-standard.csv", "chess960.pgn"])
def test_a_club_counts_what_fide_leaves_out_and_says_so(file, system):
    answer = rate(file, "--system", system)
    assert (answer["left_out"], "counted_anyway" in codes(answer)) == ({}, True)


def test_a_row_typed_twice_is_named_in_a_sheet_without_rounds():
    rows = ["Al,Bo,1-0,2026-01-03", "Bo,Al,1-0,2026-01-03", *["Al,Bo,1-0,2026-01-10"] * 2]
    answer = rate(write("twice.csv", HEAD, *rows), "--system", "elo")
    assert note(answer, "repeated_games").endswith(": line 5.")


def test_a_national_count_of_games_does_not_raise_fides_k():
    # Three wins at the cap of 400, each worth 20 × 0.92.
    assert rate("msa-provisional.txt", "--columns", "rating=#3")["list"]["ADA DOV"]["change"] == 55


def test_unequal_clocks_are_not_rated():
    answer = rate("unequal-clocks.trf", "--system", "fide-blitz")
    assert (answer["games_rated"], list(answer["left_out"])) == (0, ["unequal_clocks"])


@pytest.mark.parametrize("word", ["libre", "spielfrei", "exempt", "riposo", "folga", "пропуск"])
def test_a_bye_is_no_newcomer(word):
    write("bye.csv", Path("bye-libre.csv").read_text().replace("libre", word))
    answer = rate("bye.csv", "--system", "elo")
    assert (answer["listed"], answer["left_out"]) == (4, {"bye": 1})


def test_a_stranger_is_not_listed_and_gets_no_start_rating():
    write("nn.csv", f"{HEAD},black_rating", "Al,NN,1-0,2026-01-03,1500", "Al,?,1-0,2026-01-04,")
    answer = rate("nn.csv", "--system", "elo")
    assert (column(answer), answer["left_out"]) == ({"Al": 1510}, {"unrated_opponent": 1})


def test_a_list_with_surnames_first_is_matched():
    answer = rate("games.csv", "--players", "players-surname-first.csv")
    assert column(answer, "previous_rating") == {
        "Cyd Lune": 2010,
        "Eli Marsh": 1905,
        "Dov, Ada": 1500,
        "OTT, Ben": 1500,
    }


def test_a_k_of_0_is_unknown():
    assert rate("games.csv", "--players", "players-k0.csv")["list"][ADA]["change"] == 2


def test_a_year_far_ahead_is_refused_by_its_row():
    assert "year-typo-2062.csv, line 3, date: " in refusal("year-typo-2062.csv")
    answer = rate("year-typo-2062.csv", "--skip-bad")
    assert (answer["as_of"], answer["bad_rows"]) == ("2026-02-01", 1)


def test_a_year_far_ahead_of_the_list_is_refused():
    write("list.csv", "player,rating,as_of", "Al,1500,2026-01-01")
    write("one.csv", HEAD, "Al,Bo,1-0,2062-01-04")
    assert "one.csv, line 2, date" in refusal("one.csv", "--players", "list.csv")


def test_a_year_far_behind_is_named_in_any_format_and_across_files():
    tags = '[Event "Club"]\n[Date "{}.01.0{}"]\n[White "Al"]\n[Black "Bo"]\n[Result "1-0"]\n\n1-0\n'
    write("a.pgn", *(tags.format(2026, day) for day in (3, 4, 5)))
    write("b.pgn", tags.format(2016, 6))
    assert "b.pgn, line 1, 2016-01-06" in note(rate("a.pgn", "b.pgn"), "far_dates")


def test_a_workbook_with_other_sheets_is_not_replaced():
    assert "other sheets" in refusal("games.csv", "--players", "club.xlsx", "--out", "club.xlsx")
    Path("one.xlsx").write_bytes(invented.workbook({"List": [["player", "rating"], [ADA, 1850]]}))
    assert (
        run_json("rate", "games.csv", "--players", "one.xlsx", "--out", "one.xlsx")["listed"] == 4
    )


@pytest.mark.parametrize(
    "words",
    [
        "games.csv --out games.csv",
        "games.csv --out link.csv",
        "games.csv --late name-case.csv --out name-case.csv",
        "games.csv --aliases players-k0.csv --out players-k0.csv",
        "games.csv --players players-k0.csv --out a.csv --audit players-k0.csv",
    ],
)
def test_no_input_is_replaced(words):
    Path("link.csv").hardlink_to("games.csv")
    assert "in use by this run" in refusal(*words.split())


@pytest.mark.parametrize("sign", ["\u202c", "\u200e", "\u00ad", "\u2060"])
@pytest.mark.parametrize("form", ["csv", "xlsx", "html"])
def test_an_invisible_character_makes_no_second_player(sign, form):
    month = Path("bidi-month1.csv").read_text("utf-8").replace("\u202c", sign)
    listed = []
    for number in (1, 2, 3):
        write("month.csv", month.replace("2026-01", f"2026-0{number}"))
        answer = run_json("rate", "month.csv", "--system", "elo", *listed, "--out", f"l.{form}")
        listed = ["--players", f"l.{form}"]
    # From 1500 each: +10, then 20 × 0.4712 and 20 × 0.4443.
    assert (answer["listed"], answer["gains"][0]["rating"]) == (2, pytest.approx(1528.31, abs=0.01))

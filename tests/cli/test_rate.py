"""`elocalc rate`, from files to files."""

import csv
import json
import os
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from lxml import html
from polars.testing import assert_frame_equal
from python_calamine import CalamineWorkbook

from tests import invented
from tests.doors import codes, run, run_json

FORMS = ["csv", "parquet", "xlsx", "json", "html"]
GAMES = "white,black,result,date\nAna,Ben,1-0,2026-01-10\nBen,Cy,1/2-1/2,2026-01-17\n"
ODD_NAMES = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", '<b>"Zoë"</b> & co', "007", "O'Hara; 李"]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.csv").write_text(GAMES)
    Path("old.csv").write_text("player,rating,k\nAna,1500,40\nBen,1600,20\nCy,1600,20\n")


def rate(*words):
    return run_json("rate", *words)


def files():
    return sorted(path.name for path in Path().iterdir())


def test_the_new_list_and_its_summary():
    printed = run("rate", "games.csv", "--players", "old.csv", "--out", "new.csv").stdout
    # 100 points give PD 0.36: Ana gains 0.64 × 40, and Ben loses 0.64 × 20.
    shown = (
        "player",
        "rating",
        "k",
        "last_played",
        "as_of",
        "previous_rating",
        "rated_games",
        "change",
    )
    assert pl.read_csv("new.csv").select(shown).rows() == [
        ("Cy", 1600, 20, "2026-01-17", "2026-02-01", 1600, 1, 0),
        ("Ben", 1587, 20, "2026-01-17", "2026-02-01", 1600, 2, -13),
        ("Ana", 1526, 40, "2026-01-10", "2026-02-01", 1500, 1, 26),
    ]
    words = " ".join(printed.split())
    for part in ("as of 2026-02-01", "Ana 1500 1526 +26 1", "Ben 1600 1587 -13 2", "error 0.2048"):
        assert part in words


def test_the_summary_as_json_and_the_history():
    answer = rate("games.csv", "--system", "elo", "--out", "new.json", "--history", "past.csv")
    assert (answer["as_of"], answer["games_rated"], answer["listed"]) == ("2026-01-18", 2, 3)
    assert (answer["gains"][0]["player"], answer["gains"][0]["change"]) == ("Ana", 10)
    assert {"newcomers", "k_assumed", "start_rating_assumed"} <= codes(answer)
    assert json.loads(Path("new.json").read_text())["players"][0]["rating"] == 1510
    history = pl.read_csv("past.csv").filter(player="Ben")
    assert history.select("date", "opponent", "previous_rating").rows() == [
        ("2026-01-10", "Ana", 1500),
        ("2026-01-17", "Cy", 1490),
    ]


@pytest.mark.parametrize("system", ["fide", "elo", "glicko2"])
@pytest.mark.parametrize("form", FORMS[:-1])  # a page holds no IDs or birth years
def test_two_runs_give_what_one_long_run_gives(form, system):
    for month, players in ((1, 13), (3, 16)):
        event = invented.event(players, 5, seed=month, start=date(2026, month, 5), born=True)
        Path(f"{month}.trf").write_bytes(invented.as_trf(event))
    rate("1.trf", "--system", system, "--out", f"first.{form}")
    rate("3.trf", "--system", system, "--players", f"first.{form}", "--out", "second.csv")
    rate("1.trf", "3.trf", "--system", system, "--out", "whole.csv")
    second, whole = (pl.read_csv(f"{name}.csv")[:, :-3] for name in ("second", "whole"))
    # A spreadsheet keeps 16 digits.
    assert_frame_equal(second, whole, check_exact=form != "xlsx", rel_tol=1e-12)


@pytest.mark.parametrize("form", FORMS)
def test_a_file_fed_twice_never_counts_twice(form):
    rate("games.csv", "--players", "old.csv", "--out", f"list.{form}")
    before = Path(f"list.{form}").read_bytes()
    again = run("rate", "games.csv", "--players", f"list.{form}", "--out", f"list.{form}")
    assert again.exit_code == 2
    assert "games.csv, line 2, date: 2026-01-10 is before" in again.stderr
    assert Path(f"list.{form}").read_bytes() == before


def write_odd_games(name, day):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        rows = [[each, "Plain", "1-0", day] for each in ODD_NAMES]
        csv.writer(file).writerows([["white", "black", "result", "date"], *rows])


@pytest.mark.parametrize("form", FORMS)
def test_odd_names_round_trip(form):
    write_odd_games("1.csv", "2026-01-10")
    write_odd_games("2.csv", "2026-02-10")
    rate("1.csv", "--system", "elo", "--out", f"first.{form}")
    answer = rate("2.csv", "--system", "elo", "--players", f"first.{form}", "--out", "new.parquet")
    assert answer["newcomers"] == []
    assert set(pl.read_parquet("new.parquet")["player"]) == {*ODD_NAMES, "Plain"}


def test_odd_names_stay_text():
    write_odd_games("1.csv", "2026-01-10")
    for form in ("csv", "xlsx", "html"):
        rate("1.csv", "--system", "elo", "--out", f"new.{form}", "--history", "past.csv")
    for name in ("new.csv", "past.csv"):
        names = pl.read_csv(name)["player"]
        assert {"'=1+1", "'+SUM(A1)", "'-2+3", "'@cmd"} < set(names)
    sheet = CalamineWorkbook.from_path("new.xlsx").get_sheet_by_index(0).to_python()
    assert [row[0] for row in sheet[1:-1]] == ODD_NAMES
    page = html.fromstring(Path("new.html").read_text("utf-8"))
    assert page.xpath("//tbody//th/text()")[:-1] == ODD_NAMES


def test_the_page_ranks_the_players_and_keeps_other_columns_private():
    Path("old.csv").write_text("player,rating,phone\nDee,1700,555-0100\nEd,1700,\nFlo,,\n")
    rate(
        "games.csv",
        "--players",
        "old.csv",
        "--system",
        "elo",
        "--title",
        "A & B",
        "--out",
        "a.html",
    )
    written = Path("a.html").read_text("utf-8")
    page = html.fromstring(written)
    assert [" ".join(row.itertext()) for row in page.xpath("//tbody/tr")] == [
        "1 Dee 1700 0",
        "1 Ed 1700 0",
        "3 Ana 1510 +10 1",
        "4 Cy 1500 0 1",
        "5 Ben 1490 -10 2",
        "Flo unrated 0",
    ]
    assert (page.findtext(".//h1"), "555-0100" in written) == ("A & B", False)


def test_a_bad_row_stops_the_run_or_goes_to_a_side_file_that_can_be_mended():
    Path("games.csv").write_text(f"{GAMES}=Al,Cy,2-0,2026-01-20\n")
    stopped = run("rate", "games.csv", "--out", "new.csv")
    assert (stopped.exit_code, files()) == (2, ["games.csv", "old.csv"])
    assert "games.csv, line 4, result: '2-0' is not a game's result" in stopped.stderr

    answer = rate("games.csv", "--system", "elo", "--out", "new.csv", "--skip-bad")
    assert (answer["bad_rows"], answer["games_rated"], answer["listed"]) == (1, 2, 3)
    side = pl.read_csv("new.bad.csv")
    assert side.drop("cause").rows() == [("games.csv", 4, "'=Al", "Cy", "2-0", "2026-01-20")]
    side.with_columns(result=pl.lit("1-0")).write_csv("mended.csv")
    answer = rate("games.csv", "mended.csv", "--system", "elo", "--out", "new.csv", "--skip-bad")
    assert answer["games_rated"] == 3


def test_standard_input():
    assert run_json("rate", "-", "--system", "elo", "--out", "a.csv", stdin=GAMES)["listed"] == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--out a.csv", "games"),
        ("lost.csv --out a.csv", "lost.csv: It cannot be opened"),
        ("games.csv --out a.txt", "End it with"),
        ("games.csv --out games.csv", "in use by this run"),
        ("games.csv --out a.csv --history a.csv", "in use by this run"),
        ("games.csv --players old.csv --out a.csv --history old.csv", "in use by this run"),
        ("games.csv --out lost/a.csv", "folder that exists"),
        ("games.csv --players games.csv --out a.csv", "no table of players"),
        ("games.csv --out a.csv --floor 1000", "does not"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(words, message):
    result = run("rate", *words.split())
    assert (result.exit_code, files()) == (2, ["games.csv", "old.csv"])
    assert message in result.stderr


def program(setup, *words, **options):
    script = f"{setup}\nfrom elocalc.__main__ import run\nrun()"
    return subprocess.run([sys.executable, "-c", script, "rate", *words], text=True, **options)


WITHOUT_THE_EXTRA = "import sys; sys.modules.update(polars=None, numba=None, numpy=None)"


def test_it_needs_no_extra():
    words = "games.csv --players old.csv --out a.xlsx --history b.json --audit c.txt --site d"
    done = program(WITHOUT_THE_EXTRA, *words.split(), "--json", capture_output=True)
    assert json.loads(done.stdout)["gains"][0]["change"] == 26


@pytest.mark.parametrize("words", ["--out a.parquet", "--out a.csv --engine bulk"])
def test_what_needs_the_extra_says_how_to_get_it(words):
    done = program(WITHOUT_THE_EXTRA, "games.csv", *words.split(), capture_output=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "pip install '.[bulk]'" in done.stderr


def test_ctrl_c_while_writing_leaves_the_old_list_and_nothing_else():
    setup = """
import signal
from elocalc.report.lists import files
signal.signal(signal.SIGINT, signal.default_int_handler)
def write(table, path, form, name, *about, write=files.write_table):
    write(table, path, form, name, *about)
    if name == "history":
        signal.raise_signal(signal.SIGINT)
files.write_table = write"""
    before = Path("old.csv").read_bytes()
    words = "games.csv --players old.csv --out old.csv --history past.csv"
    done = program(setup, *words.split(), capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")
    assert (files(), Path("old.csv").read_bytes()) == (["games.csv", "old.csv"], before)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_progress_is_shown_on_a_terminal_only():
    assert run("rate", "games.csv", "--out", "a.csv").stderr == ""
    screen, terminal = os.openpty()
    options = {"stdout": subprocess.DEVNULL, "env": os.environ | {"TERM": "xterm"}}
    command = [sys.executable, "-m", "elocalc", "rate", "games.csv", "--out", "a.csv"]
    shown = b""
    with subprocess.Popen(command, stderr=terminal, **options) as running:
        os.close(terminal)
        with suppress(OSError):  # as Linux says that the other end is closed
            while block := os.read(screen, 1 << 16):  # a full terminal would stop the program
                shown += block
    os.close(screen)
    assert (running.returncode, "━" in shown.decode(errors="replace")) == (0, True)

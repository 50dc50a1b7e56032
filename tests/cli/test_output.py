"""What the command line writes, and what it refuses to write over."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from python_calamine import CalamineWorkbook

from elocalc.cli import main
from elocalc.report.document import Cell, Column, Document, Table
from elocalc.report.export import same_file
from elocalc.report.sheets import to_xlsx
from tests.doors import client, run

GAMES = "white,white_rating,black,black_rating,result\nŁukasz Żak,1800,Иван Ким,1900,1-0\n"
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's links and limits")


@pytest.fixture(autouse=True)
def _with_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.csv").write_text(GAMES, "utf-8")


def program(*words, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    return subprocess.run([sys.executable, "-m", "elocalc", *words], **settings)


@pytest.mark.parametrize("link", [None, os.link, pytest.param(os.symlink, marks=posix)])
@pytest.mark.parametrize(
    "words",
    [
        "event games.csv",
        "event other.csv --players games.csv",
        "history games.csv --player Żak",
        "period --file other.csv --file ./games.csv --player Żak",
    ],
)
def test_no_command_replaces_its_input(words, link):
    shutil.copy("games.csv", "other.csv")
    if link:
        link("games.csv", "link.csv")
    result = run(*words.split(), "--out", "link.csv" if link else "games.csv")
    assert (result.exit_code, "would be lost" in result.stderr) == (2, True)
    assert Path("games.csv").read_text("utf-8") == GAMES


def test_nor_the_file_on_its_standard_input():
    with Path("games.csv").open("rb") as games:
        assert b"would be lost" in program("event", "-", "--out", "games.csv", stdin=games).stderr


def test_two_new_files_are_one_if_they_differ_only_in_case():
    assert same_file(Path("List.csv"), Path("list.CSV"))
    assert not same_file(Path("list.csv"), Path("games.csv"))


@posix
@pytest.mark.parametrize("extension", ["json", "csv", "xlsx", "txt", "svg"])
def test_a_failed_write_is_one_message_and_keeps_the_old_file(extension):
    from resource import RLIMIT_FSIZE, setrlimit

    out = Path(f"out.{extension}")
    out.write_text("mine")
    words = ("period", "1500", "1600:1", "1700:0", "--out", out)
    done = program(*words, preexec_fn=lambda: setrlimit(RLIMIT_FSIZE, (20, 20)))
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"cannot be written" in done.stderr
    assert (out.read_text(), len(list(Path().iterdir()))) == ("mine", 2)


@posix
def test_so_is_a_failed_write_to_standard_output():
    with Path("/dev/full").open("wb") as full:
        done = program("k", "1500", stdout=full)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_redirected_output_keeps_names_whole_under_an_old_code_page():
    done = program("event", "games.csv", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert {"Łukasz", "Иван"} <= set(done.stdout.decode().split())


@posix
def test_an_old_terminal_gets_plainer_signs():
    ours, theirs = os.openpty()
    old = os.environ | {"PYTHONIOENCODING": "iso8859-5"}
    with subprocess.Popen(
        [sys.executable, "-m", "elocalc", "game", "1500", "1600", "="], stdout=theirs, env=old
    ):
        os.close(theirs)
        with os.fdopen(ours, "rb") as terminal:
            assert any(b"-> PD 0.36 -> 20 x (0.5 - 0.36)" in line for line in terminal)


@pytest.mark.parametrize(("command", "expanded"), [("game", False), ("event", True)])
def test_on_windows_a_star_is_a_result_in_game_and_files_elsewhere(command, expanded, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["elocalc", command, "*"])
    monkeypatch.setattr(click.Group, "main", lambda self, **settings: settings)
    assert main.main()["windows_expand_args"] is expanded


def test_no_sheet_has_the_name_that_excel_reserves():
    document = Document("", [], [Table("History", [Column("Month")], [[Cell("May")]])], [])
    Path("book.xlsx").write_bytes(to_xlsx(document))
    assert CalamineWorkbook.from_path("book.xlsx").sheet_names == ["History 1", "Summary"]


def test_help_and_the_api_reference_give_each_systems_own_default():
    body = client().get("/openapi.json").json()["paths"]["/api/v1/period"]["post"]["requestBody"]
    fields = body["content"]["application/json"]["schema"]["properties"]
    helped = " ".join(run("period", "--help").stdout.split()).partition("--deviation N")[2]
    for text in (fields["deviation"]["description"], helped.partition(" --")[0]):
        glicko, _, lichess = text.partition("[lichess]")
        assert ("Default: 350" in glicko, "Default: 45" in lichess) == (True, True)

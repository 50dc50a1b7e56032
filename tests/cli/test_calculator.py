"""`game`, `period`, `k` and `table`, and what every command shares."""

import csv
import json
import os
import re
import shlex
import socket
import subprocess
import sys

import pytest
from lxml import etree
from python_calamine import CalamineWorkbook

import elocalc
from elocalc.cli import main
from tests.doors import codes, run, run_json


def test_game_prints_the_figure_and_its_working_without_colour_in_a_pipe():
    printed = run("game", 1500, 1600, "draw", "--k", 20).stdout
    for part in ("+2.80", "You gain 3 points: 1503", "1503", "PD 0.36"):
        assert part in printed
    assert "\x1b" not in printed


def test_game_without_a_result_gives_what_each_is_worth():
    worth = run_json("game", 2000, 1800, "--k", 20)["scenarios"]
    assert {name: (each["raw_change"], each["new_rating"]) for name, each in worth.items()} == {
        "win": (4.8, 2005),
        "draw": (-5.2, 1995),
        "loss": (-15.2, 1985),
    }


def test_period_lists_games_that_do_not_count():
    answer = run_json(
        "period", "2,000", "bye", "1900:-", "unrated:1", "2100:½", "2000:?", "--k", 20
    )
    assert [game["rated"] for game in answer["games"]] == [False, False, False, True, False]
    assert answer["new_rating"] == 2003
    assert answer["pending"][0]["game"] == 4
    assert answer["pending"][0]["scenarios"]["win"]["raw_change"] == 12.8


def test_typed_events_have_their_own_date_rating_and_k():
    answer = run_json("period", 2040, "event:2025-10-31:2000:40", "2000:1", "event", "2040:0")
    assert [event["raw_change"] for event in answer["events"]] == [20, -10]
    assert answer["events"][0]["date"] == "2025-10-31"


def test_k_gives_its_reason():
    answer = run_json("k", 2250, "--born", 2008, "--games-played", 100, "--date", "2026-05-01")
    assert answer["k"] == 40
    assert "junior" in answer["reason"]


def test_table_shows_the_cap_and_says_what_it_assumed():
    answer = run_json("table", "--k", 20, "--step", 100)
    rows = {row["difference"]: (row["win"], row["loss"]) for row in answer["rows"]}
    assert [rows[200], rows[-100], rows[600]] == [(4.8, -15.2), (12.8, -7.2), (1.6, -18.4)]
    assert codes(answer) == {"rating_assumed", "date_assumed"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("game abc 1600 1", "rating: 'abc' is not a number"),
        ("game 1500", "opponent: This is empty"),
        ("game 1500 1e9 1", "opponent: '1e9' is not a number"),
        ("game -1500 1600 1", "cannot be negative"),
        ("game 1500 1600 1-0", "who won"),
        ("game 1500 1600 1 --date 2026-13-01", "date: '2026-13-01' is not in the calendar"),
        ("game 1500 1600 1 --system fida", "system: 'fida' is not known"),
        ("game 1500 1600 1 --cap 400", "cap: FIDE Standard"),
        ("game 1500 1600 1 --system glicko --k 20", "k: Glicko does not use"),
        ("game 1500/200 1600 1", "rating: '1500/200' has a deviation"),
        ("game 1500 1600/30 1", "opponent: '1600/30' has a deviation"),
        ("game unrated 1600 1", "first rating"),
        ("period 1500", "no game yet"),
        ("period 1600:1", "rating: This is missing"),
        ("period 1500 1600", "'1600' has no result"),
        ("period 1500 1600:1 1700:x", "game 2, result: 'x' is not a result"),
        ("period 1500 1600:1:GER", "too many parts"),
        ("period 1500 1600:1 event:soon 1700:1", "event 2, date: 'soon'"),
        ("period 1500 1600:1 --player Ana", "player: This goes with a file"),
        ("period 1500 --file missing.csv", "missing.csv: It cannot be opened"),
        ("period 1500" + " 1600:1" * 701, "most is 700"),
        ("k 1500 --system elo", "not work for Continuous Elo"),
        ("game 1500 1600 1 --out figure.doc", "End it with"),
        ("game 1500 1600 1 --out no/such/folder.json", "cannot be written"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_exits_with_2_and_one_line(words, message):
    result = run(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_date_is_harmless_in_a_system_without_editions():
    answer = run_json("game", 1500, 1500, 1, "--system", "elo", "--k", 20, "--date", "2020-01-01")
    assert (answer["new_rating"], codes(answer)) == (1510, {"date_unused"})


def test_typed_escapes_do_not_reach_the_terminal():
    assert "\x1b" not in run("game", "\x1b]0;title\x07", 1600, 1).stderr


def test_out_takes_its_format_from_the_extension(tmp_path):
    for extension in ("json", "csv", "xlsx", "txt", "svg"):
        out = tmp_path / f"period.{extension}"
        assert "1518" in run("period", 1500, "1600:=", "1700:1", "--k", 20, "--out", out).stdout
    assert json.loads((tmp_path / "period.json").read_text())["raw_change"] == 18
    with (tmp_path / "period.csv").open(encoding="utf-8-sig") as file:
        assert [row["Change"] for row in csv.DictReader(file)] == ["2.80", "15.20"]
    sheet = CalamineWorkbook.from_path(tmp_path / "period.xlsx").get_sheet_by_index(0).to_python()
    assert [row[-1] for row in sheet] == ["Change", 2.8, 15.2, 18]
    assert "PD 0.24" in (tmp_path / "period.txt").read_text(encoding="utf-8")
    assert "+18.00" in "".join(etree.parse(tmp_path / "period.svg").getroot().itertext())
    assert len(list(tmp_path.iterdir())) == 5


def test_a_failure_leaves_an_existing_file_as_it_was(tmp_path):
    out = tmp_path / "k.svg"
    out.write_text("mine")
    assert "no chart" in run("k", 1500, "--out", out).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", main.list_commands(None))
def test_help_has_examples_and_those_without_a_file_run(name):
    examples = re.findall(r"^ +elocalc (.+)$", run(name, "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        if name not in ("serve", "players") and not re.search(r"\w\.[a-z]{3}", example):
            assert run(*shlex.split(example)).exit_code == 0, example


def program(*words, **environment):
    command = [sys.executable, "-m", "elocalc", *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_version():
    assert run("--version").stdout == f"elocalc {elocalc.__version__}\n"


def test_the_shell_completes_a_system():
    words = {"COMP_WORDS": "elocalc game --system fide-", "COMP_CWORD": "3"}
    offered = program(_ELOCALC_COMPLETE="bash_complete", **words).stdout
    assert offered.split() == ["plain,fide-rapid", "plain,fide-blitz"]


def test_serve_explains_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "Choose another with --port" in result.stderr

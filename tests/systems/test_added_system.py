"""A new system is its own module and an entry in the registry, and nothing else knows its name."""

import ast
import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import elocalc
from elocalc.systems.registry import SYSTEMS
from tests.club.officer import Officer
from tests.doors import page, post, run, run_json
from tests.season.support import event, listed, rating

SOURCE = Path(elocalc.__file__).parent
GAMES = (
    "date,white,white FIDE,white STZ,black,black FIDE,black STZ,result\n"
    "2026-03-07,Ada,2000,1500,Ben,2100,1600,1-0\n"
    "2026-04-04,Ben,2100,1593,Ada,2000,1507,0-1\n"
)
ONE_DAY = "".join(GAMES.splitlines(keepends=True)[:2])
PGN = '[White "Ada"]\n[Black "Ben"]\n[WhiteElo "2000"]\n[WhiteSTZ "1500"]\n[BlackSTZ "1600"]\n'
PGN += '[Result "1-0"]\n\n1. e4 e5 2. Nf3 1-0\n'


def use_everywhere():
    """What each command and page makes of Ada's wins, in a process that has the system."""
    steps, found = ("--system", "steps"), {}
    found["period"] = run_json("period", 1500, "1600:1", "1700:1", "--stride", 5, *steps)[
        "new_rating"
    ]
    found["api"] = post(
        "period", system="steps", rating=1500, games=[{"opponent": 1600, "result": 1}]
    ).json()["new_rating"]
    plan = run_json("plan", 1500, "1600:?", "1700:?", *steps)
    found["plan"] = [each["new_rating"] for each in plan["outcomes"]]
    found["pgn"] = run_json("period", "--file", "-", "--player", "Ada", *steps, stdin=PGN)["rating"]
    found["history"] = run_json("history", "-", "--player", "Ada", *steps, stdin=GAMES)[
        "new_rating"
    ]
    players = run_json("event", "-", *steps, stdin=ONE_DAY)["players"]
    found["event"] = [each["new_rating"] for each in players]
    played = [event(day, "1600:1", systems=["steps"]) for day in ("2026-03-07", "2026-04-04")]
    found["season"] = rating("2026-04-20", listed("2026-03", 1500, "steps"), *played).new_rating
    with TemporaryDirectory() as folder:
        out = Path(folder, "list.csv")
        run("rate", "-", "--out", out, *steps, stdin=GAMES)
        rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
        found["rate"] = {row["player"]: int(row["rating"]) for row in rows}
    officer = Officer()
    officer.settings(system="steps")
    officer.drop(GAMES.encode())
    found["club"] = officer.ratings
    calculator = page("/?system=steps&rating=1500&o1=1600&r1=1&stride=9")
    found["page"] = (
        "1509" in calculator.text_content(),
        calculator.xpath("//*[@name='stride']/@value")[0],
    )
    found["refused elsewhere"] = (
        "STZ" in run("event", "-", stdin=ONE_DAY.replace("FIDE", "STZ")).stderr
    )
    return found


def test_a_registered_system_works_everywhere():
    command = [sys.executable, "-m", "tests.systems.steps"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "period": 1510,
        "api": 1507,
        "plan": [1486, 1493, 1500, 1507, 1514],
        "pgn": 1500,
        "history": 1514,
        "event": [1593, 1507],
        "season": 1514,
        "rate": {"Ada": 1514, "Ben": 1586},
        "club": {"Ada": "1514", "Ben": "1586"},
        "page": [True, "9"],
        "refused elsewhere": True,
    }


def lines_that_test_names(code):
    """The lines on which a system is compared with a particular one, or looked up in a table."""

    def is_a_system(node):
        text = ast.unparse(node)
        return text.removesuffix(".name").endswith(("system", "chosen", "SYSTEM"))

    def is_particular(node):
        texts = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
        constant = ast.unparse(node).removesuffix(".name").rpartition(".")[2]
        return any(text in SYSTEMS for text in texts) or constant in ("SYSTEM", "STANDARD", "NAME")

    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            if any(is_a_system(a) and is_particular(b) for a in sides for b in sides if a is not b):
                yield node.lineno
        elif isinstance(node, ast.Dict):
            keys = {each.value for each in node.keys if isinstance(each, ast.Constant)}
            if len(keys & SYSTEMS.keys()) > 1:
                yield node.lineno
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "startswith":
            whose = node.func.value
            if is_a_system(whose) and is_particular(node):
                yield node.lineno


def test_the_check_finds_a_test_of_a_name():
    code = (
        "system.name == 'fide'\nplan.system.name in ('elo', 'ecf')\nsystem is elo.SYSTEM\n"
        "{'uschess': 'USA', 'ecf': 'ENG'}\nsystem.name.startswith('fide')\nsystem.name == asked\n"
    )
    assert sorted(lines_that_test_names(code)) == [1, 2, 3, 4, 5]


def test_no_code_outside_the_systems_tests_for_one():
    found = [
        f"{path.relative_to(SOURCE)}:{line}"
        for path in SOURCE.rglob("*.py")
        if path.relative_to(SOURCE).parts[0] != "systems"
        for line in lines_that_test_names(path.read_text("utf-8"))
    ]
    assert found == []
    for path in SOURCE.rglob("*.html"):
        assert not re.search(r"system(\.name)? (==|!=|in) [(\[]?[\"']", path.read_text("utf-8")), (
            path
        )

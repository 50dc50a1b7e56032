"""When the accelerator is chosen, and when it hands over."""

import subprocess
import sys

import pytest

from elocalc.service import rate_list
from tests.bulk.support import both, cause, codes, column, rated

HEAD = "white,black,result,date\n"
GAMES = f"{HEAD}Al,Bo,1-0,2026-01-10\nBo,Cy,0-1,2026-01-11\n"
PLAYERS = "player,rating,born\nAl,1500,\nBo,1500,1990\nCy,1500,\n"
RATED = "white,white_rating,black,black_rating,result,date\n"


def test_auto_takes_the_accelerator_for_a_large_file_only():
    row = "Albertine Amos,Bonifatius Birch,1/2-1/2,2026-01-10\n"
    count = rate_list.LARGE // len(row) + 1
    large, small = (rated("auto", HEAD + row * each, system="elo") for each in (count, 100))
    assert (large.engine, large.games_rated) == ("bulk", count)
    assert (small.engine, cause(small)) == ("exact", "")


def test_a_stray_date_in_one_of_two_files_is_pointed_out():
    months = [f"Al,Cy,1-0,{2026 + n // 12}-{n % 12 + 1:02}-20\n" for n in range(12)]
    stray = GAMES + "Al,Cy,1-0,2026-01-12\nAl,Cy,1-0,2027-01-12\n"
    assert "far_dates" in codes(both(stray, HEAD + "".join(months), players=PLAYERS))


def test_auto_says_when_it_hands_over(monkeypatch):
    monkeypatch.setattr(rate_list, "LARGE", 10)
    assert "glicko" in cause(rated("auto", GAMES, system="glicko"))


@pytest.mark.parametrize(
    ("games", "options", "reason"),
    [
        (GAMES, {"system": "ecf"}, "the system ecf"),
        (GAMES, {"since": "2026-01-11"}, "--since"),
        (GAMES, {"inactive": 30}, "--inactive"),
        (GAMES, {"aliases": {"Al": "Alf"}}, "--aliases"),
        (GAMES, {"system": "elo", "provisional": 5}, "--provisional"),
        (GAMES.replace("2026", "2023"), {}, "FIDE's rules from 2024-03-01"),
        (GAMES + "Al,Cy,1-0,\n", {}, "the one above"),
        (GAMES + 'Al,Cy,1-0,"""" \n', {}, "the one above"),
        (GAMES + "Al,Al,1-0,2026-01-12\n", {}, "both sides"),
        ("white,white_born,black,result\nAl,2010,Bo,1-0\n", {"system": "elo"}, "column born"),
        (GAMES + "Al,Cy,1-0,2026-01-12\nAl,Cy,1-0,2027-01-12\n", {}, "2027-01-12 is far"),
        (f"event,white_k,{HEAD}A,40,Al,Bo,1-0,2026-01-10\nB,20,Al,Cy,1-0,2026-01-20\n", {}, "in K"),
        (GAMES + "Blitz\nAl,Cy,1-0,2026-01-12\n", {}, "may be a heading"),
        (GAMES + "bye,bye,1-0,2026-01-12\n", {}, "nobody on either side"),
        (f"{HEAD}Al,Bo,*,2026-01-10\n", {}, "no game has been played"),
        ("No,Name,Rating,1,2\n1,Al,1500,X,1\n2,Bo,1500,0,X\n", {}, "not one plain list"),
    ],
    ids=lambda each: each if isinstance(each, str) and "\n" not in each else "",
)
def test_it_hands_over_and_says_why(games, options, reason):
    result = both(games, players=PLAYERS, **options)
    assert result.engine == "exact"
    assert reason in cause(result)


@pytest.mark.parametrize(
    ("first", "engine", "start"), [(1580, "exact", 1850), (1843, "bulk", 1843)]
)
def test_a_mistyped_first_rating_is_left_to_the_exact_reader(first, engine, start):
    rows = zip((first, 1850, 1850), ("Bo", "Cy", "Di"), strict=True)
    result = both(RATED + "".join(f"Al,{r},{name},1800,1-0,2026-01-10\n" for r, name in rows))
    assert (result.engine, column(result, "previous_rating")["Al"]) == (engine, start)


@pytest.mark.parametrize("missing", ["polars", "numba"])
def test_without_the_extra_a_large_file_is_rated_exactly(missing, tmp_path):
    (tmp_path / "games.csv").write_text(GAMES)
    script = f"""
import sys
sys.modules["{missing}"] = None
from elocalc.service import rate_list
rate_list.LARGE = 10
try:
    import elocalc.bulk
except ImportError as error:
    print(error)
from elocalc.__main__ import run
run()"""
    words = [sys.executable, "-c", script, "rate", "games.csv", "--system", "elo", "--out", "a.csv"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "pip install '.[bulk]'" in done.stdout
    assert "Al,,1510" in (tmp_path / "a.csv").read_text(encoding="utf-8-sig")


def test_the_last_row_has_a_say_in_the_roles_without_a_line_break():
    rows = "white,black,result,date,Played\nAl,Bo,1-0,2026-01-10,yes\nBo,Al,1-0,2026-01-11,no"
    assert "remarks_used" in codes(both(rows))

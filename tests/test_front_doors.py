"""The library, the command line, the API and the page give one answer."""

import doctest
import importlib
import pkgutil
import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import elocalc
from elocalc import Game
from elocalc.systems.registry import SYSTEMS
from tests.doors import client, page, post, run_json, text_of

RATINGS = st.integers(1000, 2900)
GAMES = st.lists(
    st.tuples(RATINGS, st.sampled_from(["1", "0.5", "0", "+", "-"])), min_size=1, max_size=12
)


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=8)
@given(rating=RATINGS, games=GAMES)
def test_all_four_agree(system, rating, games):
    library = SYSTEMS[system].rate(rating, [Game(*game) for game in games])

    typed = [f"{opponent}:{result}" for opponent, result in games]
    terminal = run_json("period", rating, *typed, "--system", system)
    assert terminal["raw_change"] == float(library.raw_change)
    assert terminal["new_rating"] == float(library.new_rating)

    rows = [{"opponent": opponent, "result": result} for opponent, result in games]
    assert post("period", system=system, rating=rating, games=rows).json() == terminal

    params = {"system": system, "rating": rating}
    for number, (opponent, result) in enumerate(games, 1):
        params |= {f"o{number}": opponent, f"r{number}": result}
    shown = page(client().get("/", params=params))
    assert (
        abs(Decimal(shown.xpath("//*[@id='headline']//dd/text()")[0]) - library.raw_change) <= 0.005
    )
    assert all(step.text in text_of(shown, "answer") for step in library.working)


def test_the_examples_in_docstrings_hold():
    attempted = 0
    for module in pkgutil.walk_packages(elocalc.__path__, "elocalc."):
        if not module.name.endswith(("__main__", "offline.detector")):  # that needs a browser
            results = doctest.testmod(importlib.import_module(module.name))
            assert results.failed == 0, module.name
            attempted += results.attempted
    assert attempted > 0
    assert doctest.testmod(elocalc).failed == 0


def test_every_public_name_exists():
    assert [name for name in elocalc.__all__ if not hasattr(elocalc, name)] == []


def test_one_game_loads_no_heavy_module():
    program = (
        "import sys; from elocalc.cli import main;"
        "main(['game', '1500', '1600', '1'], standalone_mode=False); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    heavy = {b"fastapi", b"jinja2", b"lxml", b"numba", b"polars", b"rich", b"sqlite3"}
    assert heavy.isdisjoint(done.stdout.split())

"""The script that stands in for the engine gives the engine's figures, or declines."""

import json
import random
import shutil
import subprocess
from datetime import date
from pathlib import Path
from urllib.parse import urlencode

import pytest

from elocalc import Game, elo, fide
from elocalc.model.numbers import fixed
from elocalc.web import site
from elocalc.web.offline import quick
from tests.shared import unavailable

TODAY = date.today()
SCRIPT = Path(site.__file__).with_name("static") / "offline/quick.js"
POOLS = {"fide": "standard", "fide-rapid": "rapid", "fide-blitz": "blitz"}
RESULTS = ("1", "0.5", "0")
RUN = """
import { readFileSync } from "node:fs";
const { script, tables, queries, today } = JSON.parse(readFileSync(0, "utf8"));
const { quickFigures } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
const shown = (got) =>
  got && [got.change.toFixed(2), got.published, got.newRating, got.k, got.kAssumed];
console.log(JSON.stringify(queries.map((query) => shown(quickFigures(tables, query, today)))));
"""


@pytest.fixture(scope="module")
def ask():
    node = shutil.which("node") or unavailable("no Node.js, which runs the script")
    given = {
        "script": SCRIPT.read_text("utf-8"),
        "tables": quick.tables(TODAY),
        "today": str(TODAY),
    }

    def asked(queries):
        done = subprocess.run(
            [node, "--input-type=module", "--eval", RUN],
            input=json.dumps(given | {"queries": queries}),
            capture_output=True,
            text=True,
            check=True,
        )
        return json.loads(done.stdout)

    return asked


def link(system, rating, k, games):
    rows = {
        f"{side}{n}": value
        for n, game in enumerate(games, 1)
        for side, value in zip("or", game, strict=True)
    }
    return urlencode({"system": system, "rating": rating, "k": k or "", **rows})


def declined_share(ask, periods):
    """Fails on any figure that is not the engine's."""
    answers = ask([link(*period) for period in periods])
    for period, got in zip(periods, answers, strict=True):
        if got is None:
            continue
        system, rating, k, rows = period
        games = [Game(*row) for row in rows]
        if system == "elo":
            change = elo.rate(rating, games, k=k)
            published, new = None, pytest.approx(float(change.new_rating), abs=1e-8)
        else:
            change = fide.rate(rating, games, k=k, pool=POOLS[system], on=TODAY)
            published, new = change.change, change.new_rating
        shown = float(fixed(change.raw_change, 2))
        assert [float(got[0]), *got[1:]] == [shown, published, new, change.k, k is None], period
    return answers.count(None) / len(answers)


@pytest.mark.parametrize("system", [*POOLS, "elo"])
def test_every_difference_result_and_usual_k(ask, system):
    # Either side of the ratings at which K changes and the 400-point limit ends.
    spans = {2200: range(-800, 801), 2650: range(-400, 801)}
    periods = [
        (system, rating, k, [(rating - difference, result)])
        for rating, differences in spans.items()
        for difference in differences
        for result in RESULTS
        for k in ((10, 20, 40) if rating == 2200 else (None,))
    ]
    assert declined_share(ask, periods) < 0.2


def test_random_periods(ask):
    chance = random.Random(7)

    def period():
        rating = chance.choice([chance.randint(1395, 2900), 1400, 2299, 2399, 2400, 2600, 2649])
        games = [
            (max(1000, rating + chance.randint(-700, 700) // chance.choice([1, 3])), result)
            for result in chance.choices([*RESULTS, "?"], [3, 3, 3, 1], k=chance.randint(1, 22))
        ]
        k = chance.choice([None, None, 10, 20, 40, chance.randint(1, 60)])
        return chance.choice([*POOLS, "elo"]), rating, k, games

    assert declined_share(ask, [period() for _ in range(3000)]) < 0.6


def test_the_regulations_example(ask):
    assert ask(["rating=1500&k=20&o1=1600&r1=0.5"]) == [["2.80", 3, 1503, 20, False]]


def test_anything_else_is_declined(ask):
    plain = "rating=1900&o1=2350&r1=1"
    extras = [
        "born=2011", "peak=2400", "games_played=3", "system=uschess", "system=constructor",
        "date=2019-05-01", "date=2062-01-01", "date=2026-02-31", "date=soon", "e2.o1=1800&e2.r1=1",
        "o2=1800&r2=%2B", "o2=1800&r2=+", "r2=1", "o2=unrated&r2=1", "k=0", "k=20.5", "official=12",
        "system=elo&cap=400", "rating=19e2", "date1=2019-05-01",
    ]  # fmt: skip
    first, *others = ask([plain, *(f"{plain}&{extra}" for extra in extras), "rating=1900"])
    assert first
    assert others == [None] * len(others)

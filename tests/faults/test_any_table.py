"""Whatever the layout and language, each command gives the engine's figure, or refuses clearly."""

import json
import re

import pytest

from elocalc import Game, fide
from tests.doors import run
from tests.faults.sheets import HERO, LANGUAGES, Writer

LAYOUTS = ["game_list", "pairings", "ladder", "crosstable"]
LAYOUTS += ["card", "cards_in_one_table", "cards_under_names"]
SEEDS = range(2)


def expected(writer, command):
    played = [game.of(HERO) for game in writer.own(HERO) if game.black and not game.forfeit]
    games = [Game(writer.ratings[opponent], score) for opponent, score, _ in played]
    rated = fide.rate(writer.ratings[HERO], games, k=20, on="2026-03-13")
    return rated.change if command == "rate" else float(rated.raw_change)


def figures(path, *, named):
    """The hero's change by each command, or its message. A list needs everybody's name."""
    options = ["--k", 20, "--json", *["--player", HERO] * named]
    commands = {
        "event": ([], lambda found: found["players"][0]["raw_change"]),
        "period": (["--file"], lambda found: found["raw_change"]),
        "history": ([], lambda found: sum(each["raw_change"] for each in found["periods"])),
    }
    for command, (flag, figure) in commands.items():
        done = run(command, *flag, path, *options)
        yield command, done.stderr if done.exit_code else figure(json.loads(done.stdout))
    if named:
        out = path.with_name("list.json")
        done = run("rate", path, "--k", 20, "--out", out)
        players = [] if done.exit_code else json.loads(out.read_bytes())["players"]
        changes = (each["change"] for each in players if "Dov" in each["player"])
        yield "rate", next(changes, done.stderr)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_command_gives_the_engines_figure(layout, tmp_path):
    refused = set()
    for seed in [f"{layout} {language} {number}" for language in LANGUAGES for number in SEEDS]:
        writer = Writer(seed, seed.split()[1])
        path = tmp_path / "table"
        path.write_bytes(writer.file(layout))
        for command, found in figures(path, named=layout != "card"):
            if isinstance(found, str):
                assert re.search(r"line \d+", found), (seed, found)
                refused.add(seed)
            else:
                assert found == pytest.approx(expected(writer, command)), (seed, command)
    assert len(refused) <= len(LANGUAGES) * len(SEEDS) // 20, refused

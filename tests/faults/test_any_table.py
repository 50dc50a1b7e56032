"""Whatever the layout and language, each command gives the true figure, or refuses clearly."""

import json
import re

import pytest

from elocalc import Game, fide
from tests.doors import run
from tests.faults.marked_sheets import ROW_BY_ROW, MarkedWriter, SeasonWriter
from tests.faults.sheets import HERO, LANGUAGES, Writer

LAYOUTS = ["game_list", "pairings", "ladder", "crosstable"]
LAYOUTS += ["card", "cards_in_one_table", "cards_under_names"]
ROUNDS = [range(1), pytest.param(range(1, 12), marks=pytest.mark.long)]
each_length = pytest.mark.parametrize("numbers", ROUNDS, ids=["few", "many"])


def writers(kind, layout, numbers):
    for language in LANGUAGES:
        for number in numbers:
            seed = f"{layout} {language} {number}"
            yield seed, kind(seed, language)


def expected(writer, command):
    played = [game.of(HERO) for game in writer.own(HERO) if game.black and not game.forfeit]
    games = [Game(writer.ratings[opponent], score) for opponent, score, _ in played]
    rated = fide.rate(writer.ratings[HERO], games, k=20, on="2026-03-13")
    return rated.change if command == "rate" else float(rated.raw_change)


def answers(path, layout, *options):
    """The hero's part of each command's answer, or its message. A list needs everybody's name."""
    named = layout != "card"
    own = [*options, "--json", *["--player", HERO] * named]
    for command, flag in {"event": [], "period": ["--file"], "history": []}.items():
        done = run(command, *flag, path, *own)
        found = done.stderr if done.exit_code else json.loads(done.stdout)
        yield command, found["players"][0] if command == "event" and not done.exit_code else found
    if named:
        out = path.with_name("list.json")
        done = run("rate", path, *options, "--out", out)
        players = [] if done.exit_code else json.loads(out.read_bytes())["players"]
        yield "rate", next((each for each in players if "Dov" in each["player"]), done.stderr)


def change_in(command, answer):
    if command == "history":
        return sum(each["raw_change"] for each in answer["periods"])
    return answer["change" if command == "rate" else "raw_change"]


def refuses(seed, writer, found):
    """Whether any command does. The others must give the figure, whatever their notes say."""
    found = dict(found)
    for command, answer in found.items():
        if isinstance(answer, str):
            assert re.search(r"line \d+", answer), (seed, answer)
        else:
            owed = expected(writer, command)
            assert change_in(command, answer) == pytest.approx(owed), (seed, command)
    return any(isinstance(answer, str) for answer in found.values())


@each_length
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_command_gives_the_engines_figure(layout, numbers, tmp_path):
    path, refused = tmp_path / "table", []
    for seed, writer in writers(Writer, layout, numbers):
        path.write_bytes(writer.file(layout))
        refused += [seed] * refuses(seed, writer, answers(path, layout, "--k", 20))
    assert len(refused) <= len(LANGUAGES) * len(numbers) // 20, refused


@each_length
@pytest.mark.parametrize("layout", LAYOUTS)
def test_games_that_the_file_marks_are_left_out(layout, numbers, tmp_path):
    path, refused = tmp_path / "table", []
    for seed, writer in writers(MarkedWriter, layout, numbers):
        path.write_bytes(writer.marked_file(layout))
        options = ["--k", 20]
        if writer.way == "hidden":
            assert "--hidden-sheets" in run("event", path).stderr, seed
            options += ["--hidden-sheets", "skip"]
        refused += [seed] * refuses((seed, writer.way), writer, answers(path, layout, *options))
    assert len(refused) <= len(LANGUAGES) * len(numbers) // 20, refused


@each_length
@pytest.mark.parametrize("layout", ROW_BY_ROW)
def test_stated_ks_and_titles_hold_over_several_months(layout, numbers, tmp_path):
    path = tmp_path / "table"
    for seed, writer in writers(SeasonWriter, layout, numbers):
        path.write_bytes(writer.season_file(layout))
        for command, answer in answers(path, layout):
            assert not isinstance(answer, str), (seed, answer)
            last = answer["periods"][-1] if command == "history" else answer
            rating = last["rating" if command == "rate" else "new_rating"]
            assert rating == writer.final[HERO], (seed, command)

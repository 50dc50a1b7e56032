"""Runs of `rate` on small files, and their lists by name."""

import json
from pathlib import Path

from elocalc.lists.result import named_rows
from elocalc.service.rate_list import rate_list
from tests.doors import run, run_json

HEAD = "white,black,result,date"


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", "utf-8")
    return name


def rate(*words):
    """The summary, with the new list's rows by name as `list`."""
    answer = run_json("rate", *words, "--out", "rated.json")
    rows = json.loads(Path("rated.json").read_text("utf-8"))["players"]
    return answer | {"list": {row["player"]: row for row in rows}}


def column(answer, name="rating"):
    return {player: row[name] for player, row in answer["list"].items()}


def note(answer, code):
    return next(each["text"] for each in answer["notes"] if each["code"] == code)


def refusal(*words):
    """The one line of a run that is refused, and that changes no file."""
    before = snapshot()
    result = run("rate", *words, *["--out", "refused.csv"] * ("--out" not in words))
    assert (result.exit_code, result.stderr.count("\n"), snapshot()) == (2, 1, before)
    return result.stderr


def snapshot(folder="."):
    return {str(p): p.is_file() and p.read_bytes() for p in Path(folder).rglob("*")}


def games(*rows):
    return [dict(zip(HEAD.split(","), row, strict=False)) for row in rows]


def in_memory(rows, players=(), **options):
    """An Elo run on rows of data; and its list's rows by name."""
    request = {"system": "elo", "games": rows, "players": list(players), **options}
    rated = rate_list(request, site=True)
    return rated, {row["player"]: row for row in named_rows(rated.players)}

"""What 0.1.0 showed at each public door, as plain data, and what a later release lacks of it."""

import inspect
import json
import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from pathlib import Path

import click
import polars as pl

import elocalc
from elocalc.cli import main
from tests.doors import client, run_json

HERE = Path(__file__).parent
FILES = HERE / "files"
SYSTEMS = ("fide", "elo", "glicko2")
FORMATS = ("csv", "parquet", "xlsx", "json", "html")

_SENTENCES = {"text", "reason", "label", "missing", "opponents", "summary"}  # may be reworded
_ITEMS_KEPT = 3
_D = "--date 2026-01-10"
_THREE = "1750:1 1920:0.5 2010:0"

COMMANDS = (
    f"game 1500 1600 draw --k 20 {_D}",
    f"game 2250 2300 --born 2010 --system fide-rapid {_D}",
    f"period 1800 {_THREE} bye unrated:1 1900:+ 2050:? --official +14 {_D}",
    "period 2040 event:2025-10-31:2000 2000:1 event:2025-11-15 2100:0.5 --k 20",
    "period --file open.trf --player Silva",
    f"period 1800 {_THREE} --system elo --k 24 --cap 100",
    f"period 1800 {_THREE} --system uschess --games-played 40 {_D}",
    f"period 1800 {_THREE} --system ecf --junior {_D}",
    "period 1500/200 1400/30:1 1550/100:0 --system glicko",
    "period 1500/200 1400/30:1 1550/100:0 --system glicko2",
    f"period 1500 1400:1 1550:0 --system lichess {_D}",
    f"k 2250 --born 2008 --games-played 100 {_D}",
    f"table --k 20 --rating 2000 --step 200 {_D}",
    "event open.trf --players players.csv",
    "event open.trf --player Lindqvist",
    "event section.csv --system uschess --players members.csv",
    "performance 1800:1 1900:1 2000:0.5 2102:0",
    "initial event:2025-09-06 1600:0 1650:0.5 event:2026-01-10 1580:1 1700:0 1540:1",
    "norm --file masters.csv --player Hruby",
    f"norm --federation NOR --rounds 9 2531:0.5:GER:GM 2288:1:SWE:FM 2462:?:IND:IM {_D}",
    f"plan 2180 2105:1 2290:0.5 2240 2150 2310 --target CM {_D}",
    "history my-games.csv --k 20",
    "players find brandvold --data-dir store",
    "rate january.csv --system elo --k 24 --out ladder.csv",
)


def plain(value, name=""):
    """Data, or an object's public attributes, without its sentences or the tail of a long list."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str):
        return "<words>" if name in _SENTENCES else value
    if isinstance(value, float):
        return round(value, 6)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Decimal | Fraction):
        return f"{type(value).__name__} {float(value):.6f}"
    if isinstance(value, date):
        return f"date {value}"
    if isinstance(value, Path):
        return "<path>"
    if isinstance(value, pl.DataFrame):
        return {"columns": plain(value.to_dict(as_series=False))}
    if isinstance(value, Mapping):
        return {str(key): plain(each, key) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(plain(each) for each in value)
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        if name == "notes":  # more may be added
            return {each["code"]: each for each in map(plain, value)}
        return [plain(each, name) for each in value[: 1 if name == "working" else _ITEMS_KEPT]]
    if callable(value):
        return "<method>"
    if hasattr(value, "rate_section"):  # a system: the rest of it is internal
        return {"name": value.name}
    return {key: plain(getattr(value, key), key) for key in dir(value) if key[0] != "_"}


def lacking(released, today, path=""):
    """Each place where `today` has lost or changed something. It may have gained anything."""
    if isinstance(released, dict) and isinstance(today, dict):
        for key, value in released.items():
            if key in today:
                yield from lacking(value, today[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(released, list) and isinstance(today, list) and len(today) >= len(released):
        for index, value in enumerate(released):
            yield from lacking(value, today[index], f"{path}[{index}]")
    elif released != today and not (today == "<words>" and isinstance(released, str)):
        yield f"{path} was {released!r}, and is {today!r}"


def signatures():
    """Each public function's parameters: a positional one's place, or that it is a keyword."""
    named = {name: getattr(elocalc, name) for name in [*elocalc.__all__, "bulk"] if name != "Score"}
    for name, module in list(named.items()):
        if inspect.ismodule(module):
            del named[name]
            inside = getattr(module, "__all__", ["rate"])
            named |= {f"{name}.{each}": getattr(module, each) for each in inside}
    return {
        name: {
            "**" if each.kind is each.VAR_KEYWORD else each.name: (
                place if each.kind is each.POSITIONAL_OR_KEYWORD else "keyword"
            )
            for place, each in enumerate(inspect.signature(function).parameters.values())
        }
        if name != "bulk.RatedList"  # a result, which no program makes
        else {}
        for name, function in named.items()
    }


def flags(command=main):
    """Every command's options, each with whether it takes a value."""
    context = click.Context(command)
    found = {
        name: "switch" if option.is_flag else "value"
        for option in command.params
        if isinstance(option, click.Option)
        for name in option.opts
    }
    if isinstance(command, click.Group):
        names = command.list_commands(context)
        found |= {name: flags(command.get_command(context, name)) for name in names}
    return found


def routes():
    """The names of the fields that each route of the API takes and gives."""
    described = client().get("/openapi.json").json()

    def fields(node, prefix=""):
        if isinstance(node, list):
            for each in node:
                yield from fields(each, prefix)
        elif isinstance(node, dict):
            if "$ref" in node:
                node = described["components"]["schemas"][node["$ref"].rpartition("/")[2]]
            for name, inner in node.get("properties", {}).items():
                yield prefix + name
                yield from fields(inner, f"{prefix}{name}.")
            yield from fields([node[key] for key in node if key != "properties"], prefix)

    return {
        f"{method} {path}": {
            "takes": dict.fromkeys(sorted(fields(route.get("requestBody"))), 1),
            "gives": dict.fromkeys(sorted(fields(route["responses"].get("200"))), 1),
        }
        for path, methods in described["paths"].items()
        for method, route in methods.items()
    }


def words_in_source():
    """Every quoted word of the package, among which are the codes of its notes."""
    files = Path(elocalc.__file__).parent.rglob("*.py")
    return {word for file in files for word in re.findall(r'"(\w+)"', file.read_text("utf-8"))}


def next_month(system, listed):
    """The players after February's games, from a list of January's."""
    run_json("rate", "february.csv", "--system", system, "--players", listed, "--out", "next.json")
    rows = json.loads(Path("next.json").read_text("utf-8"))["players"]
    return {row["player"]: plain(row) for row in rows}

"""Games and players given as rows of data, which are read as a table of them would be."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from elocalc.model import values
from elocalc.model.columns import reading_notes
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import is_frame
from elocalc.model.inputs import Input
from elocalc.model.tournament import PlayerRow, Reading
from elocalc.readers.frames import frame_cells
from elocalc.readers.source import Source

Row = dict[str, str]

_EXAMPLES = {
    "games": '{"white": "Ada Dov", "black": "Ben Roy", "result": "1-0"}',
    "players": '{"player": "Ada Dov", "rating": 1850}',
    "corrections": '{"player": "Ada Dov", "k": 40}',
}
_MOST_FIELDS = 60


def parse_rows(value: object, field: str) -> list[Row]:
    """Each value as a table's cell would hold it, so null is an empty cell."""
    if is_frame(value):
        headings, rows = frame_cells(value, field)
        return [dict(zip(headings, row, strict=True)) for row in rows]
    if not isinstance(value, list | tuple):
        raise InputError(f"{quote(value)} is not a list. Give one of {_EXAMPLES[field]}.", field)
    return [dict(_cells(row, field, place)) for place, row in enumerate(value)]


def _cells(row: object, field: str, place: int) -> Iterator[tuple[str, str]]:
    if not isinstance(row, Mapping):
        fix = f"Give one such as {_EXAMPLES[field]}."
        raise InputError(f"{quote(row)} is not an object. {fix}", f"{field}[{place}]")
    for name, value in row.items():
        if not isinstance(value, str | int | float | Decimal | date | None):
            raise InputError(
                f"{quote(value)} is not a single value. Give text or a number.",
                f"{field}[{place}].{quote(name)[1:-1]}",
            )
        yield str(name), "" if value is None else _text(value)


def _text(value: object) -> str:
    """JSON can hold half of a surrogate pair, which no page or file can."""
    return " ".join(str(value).split()).encode(errors="replace").decode()


GAMES = Input(
    "games",
    "Games",
    "In place of a file: white, black, result, and any other column of a list of games.",
    "rows",
    parse_rows,
)
PLAYERS = Input(
    "players",
    "Players",
    "Rows of a players table: player, rating, and id, k, born or any other of its columns.",
    "rows",
    parse_rows,
)
CORRECTIONS = Input(
    "corrections",
    "Corrections",
    "Rows of a players table, which win over every other source for those players.",
    "rows",
    parse_rows,
)


def is_files(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Source)


def _headings(rows: Sequence[Row]) -> list[str]:
    """A column for each field that any game has."""
    if not rows:
        raise InputError(f"There is no game. Give one such as {_EXAMPLES['games']}.", GAMES.name)
    for place, row in enumerate(rows):
        _check_game(row, place)
    headings = list(dict.fromkeys(name for row in rows for name in row))
    if len(headings) > _MOST_FIELDS:
        fix = "Give every game the same few."
        raise InputError(f"The games have over {_MOST_FIELDS} different fields. {fix}", GAMES.name)
    return headings


def _check_game(row: Row, place: int) -> None:
    """A table may hold remarks between its games, which are passed over. Data holds none."""
    for name in ("white", "black", "result"):
        if name not in row and f"{name}_id" not in row:
            fix = f"Give a game such as {_EXAMPLES['games']}."
            raise InputError(f"This is missing. {fix}", f"games[{place}].{name}")
    sides = ("white", "black", "white_id", "black_id")
    if all(values.is_blank(row.get(name)) for name in sides):
        raise InputError("This is empty. Give the player's name.", f"games[{place}].white")


def read_games(
    rows: Sequence[Row], system: str, columns: Mapping[str, str] | None, **options: Any
) -> Reading:
    """The games as a list of games is read. `options` are `read_rows`' others."""
    from elocalc.readers.tables.rows import read_rows

    headings = _headings(rows)
    cells = ([row.get(name, "") for name in headings] for row in rows)
    try:
        reading = read_rows(GAMES.name, headings, cells, columns=columns, system=system, **options)
    except InputError as error:
        if columns and error.field == "columns":
            raise
        line = error.line and error.line - 1
        raise placed(type(error)(error.message, error.field, line=line), GAMES.name) from None
    return replace(reading, notes=(*reading.notes, *reading_notes(reading.tables)))


def player_rows(rows: Sequence[Row], field: str, system: str) -> list[PlayerRow]:
    """Rows of a players table, each with its place as its line."""
    from elocalc.readers.player_table import read_players

    try:
        read = read_players(
            Source.from_bytes("", json.dumps({"players": rows}).encode()), system=system
        )
    except InputError as error:
        raise type(error)(error.message, error.field.replace("players", field)) from None
    return [replace(row, line=line) for line, row in enumerate(read, 1)]


def placed(error: InputError, field: str) -> InputError:
    """A fault in rows of data, with its line turned into the path of that row."""
    if error.field.startswith(field):
        return error
    if error.line:
        field += f"[{error.line - 1}]" + ("" if error.field in ("", "file") else f".{error.field}")
    return type(error)(error.message, field)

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
from elocalc.model.message import Message
from elocalc.model.tournament import PlayerRow, Reading
from elocalc.readers.frames import frame_cells
from elocalc.readers.source import Source

Row = dict[str, str]

_EXAMPLES = {
    "games": '{"white": "Ada Dov", "black": "Ben Roy", "result": "1-0"}',  # as is
    "players": '{"player": "Ada Dov", "rating": 1850}',  # as is
    "corrections": '{"player": "Ada Dov", "k": 40}',  # as is
}
_GIVE_A_GAME = Message("Give a game such as {example}.", example=_EXAMPLES["games"])
_MOST_FIELDS = 60


def parse_rows(value: object, field: str) -> list[Row]:
    """Each value as a table's cell would hold it, so null is an empty cell."""
    if is_frame(value):
        headings, rows = frame_cells(value, field)
        return [dict(zip(headings, row, strict=True)) for row in rows]
    if not isinstance(value, list | tuple):
        raise InputError(
            Message("{value} is not a list.", value=quote(value)),
            field,
            advice=Message("Give a list of rows such as {example}.", example=_EXAMPLES[field]),
        )
    return [dict(_cells(row, field, place)) for place, row in enumerate(value)]


def _cells(row: object, field: str, place: int) -> Iterator[tuple[str, str]]:
    if not isinstance(row, Mapping):
        fix = Message("Give one such as {example}.", example=_EXAMPLES[field])
        raise InputError(
            Message("{value} is not an object.", value=quote(row)), f"{field}[{place}]", advice=fix
        )
    for name, value in row.items():
        if not isinstance(value, str | int | float | Decimal | date | None):
            raise InputError(
                Message("{value} is not a single value.", value=quote(value)),
                f"{field}[{place}].{quote(name)[1:-1]}",
                advice=Message("Give text or a number."),
            )
        yield str(name), "" if value is None else _text(value)


def _text(value: object) -> str:
    """JSON can hold half of a surrogate pair, which no page or file can."""
    return " ".join(str(value).split()).encode(errors="replace").decode()


GAMES = Input(
    "games",
    Message("Games"),
    Message(
        "Rows in place of a file. Each has white, black, result, and any other column of a list "
        "of games."
    ),
    "rows",
    parse_rows,
)
PLAYERS = Input(
    "players",
    Message("Players"),
    Message(
        "Rows of a players table. Each has player and rating, and may have id, k, born and more."
    ),
    "rows",
    parse_rows,
)
CORRECTIONS = Input(
    "corrections",
    Message("Corrections"),
    Message("Rows like those of a players table. They win over every other source."),
    "rows",
    parse_rows,
)


def is_files(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Source)


def _headings(rows: Sequence[Row]) -> list[str]:
    """A column for each field that any game has."""
    if not rows:
        raise InputError(Message("There is no game."), GAMES.name, advice=_GIVE_A_GAME)
    for place, row in enumerate(rows):
        _check_game(row, place)
    headings = list(dict.fromkeys(name for row in rows for name in row))
    if len(headings) > _MOST_FIELDS:
        fix = Message("Give every game the same few fields.")
        raise InputError(
            Message("The games have over {most} different fields.", most=_MOST_FIELDS),
            GAMES.name,
            advice=fix,
        )
    return headings


def _check_game(row: Row, place: int) -> None:
    """A table may hold remarks between its games, which are passed over. Data holds none."""
    for name in ("white", "black", "result"):
        if name not in row and f"{name}_id" not in row:
            raise InputError(
                Message("This is missing."), f"games[{place}].{name}", advice=_GIVE_A_GAME
            )
    sides = ("white", "black", "white_id", "black_id")
    if all(values.is_blank(row.get(name)) for name in sides):
        raise InputError(
            Message("This is empty."),
            f"games[{place}].white",
            advice=Message("Give the player's name."),
        )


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
        raise placed(_moved(error, error.field, line), GAMES.name) from None
    return replace(reading, notes=(*reading.notes, *reading_notes(reading.tables)))


def player_rows(rows: Sequence[Row], field: str, system: str) -> list[PlayerRow]:
    """Rows of a players table, each with its place as its line."""
    from elocalc.readers.player_table import read_players

    try:
        read = read_players(
            Source.from_bytes("", json.dumps({"players": rows}).encode()), system=system
        )
    except InputError as error:
        raise _moved(error, error.field.replace("players", field)) from None
    return [replace(row, line=line) for line, row in enumerate(read, 1)]


def placed(error: InputError, field: str) -> InputError:
    """A fault in rows of data, with its line turned into the path of that row."""
    if error.field.startswith(field):
        return error
    if error.line:
        field += f"[{error.line - 1}]" + ("" if error.field in ("", "file") else f".{error.field}")
    return _moved(error, field)


def _moved(error: InputError, field: str, line: int | None = None) -> InputError:
    """The same fault at another field, and in no file."""
    return type(error)(
        error.cause, field, line=line, advice=error.advice, page_advice=error.page_advice
    )

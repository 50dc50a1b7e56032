"""Events of plain data, as a season or the calculator holds them, described for the comparison.

They may be half typed, so a field that cannot be read counts as not given.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.game import Game
from elocalc.model.sameness import SeenEvent, SeenGame
from elocalc.model.score import Score
from elocalc.readers.addresses import is_broadcast
from elocalc.service.season import fields
from elocalc.service.season.document import Data, systems_of
from elocalc.systems.registry import find_system

_Value = TypeVar("_Value")
_GAME = {each.name: each for each in fields.GAME}


def system_names(event: Data) -> list[str]:
    try:
        return [each.name for each in systems_of(event)]
    except InputError:
        return [str(event.get("systems"))]


def rows_of(event: Data, name: str = "games") -> list[Data]:
    listed = event.get(name)
    return (
        [row for row in listed if isinstance(row, Mapping)]
        if isinstance(listed, list | tuple)
        else []
    )


def seen_event(event: Data, preferred: Collection[str] = ()) -> SeenEvent:
    """Its games, then the removed ones, under one of the `preferred` systems if it has one."""
    names = system_names(event)
    system = next((name for name in names if name in preferred), names[0])
    games = [_seen_game(row, system) for row in rows_of(event)]
    games += [
        _seen_game(row, system)._replace(removed=True) for row in rows_of(event, fields.REMOVED)
    ]
    return SeenEvent(
        games,
        name=str(event.get("name") or ""),
        start=None if event.get(fields.DATE_ASSUMED) else stated(event, "date", values.parse_date),
        end=stated(event, "end", values.parse_date),
        source=str(event.get(fields.SOURCE) or ""),
        kind=system,
        uid=str(event.get("uid") or ""),
        is_fetched=is_broadcast(str(event.get(fields.SOURCE))),
    )


def stated(holder: Data, name: str, parse: Callable[[Any, str], _Value]) -> _Value | None:
    """A field, parsed; None if it is empty or faulty."""
    if not values.is_blank(holder.get(name)):
        with suppress(InputError):
            return parse(holder[name], name)
    return None


def result_of(row: Data) -> Score:
    result = stated(row, "result", lambda value, _: fields.parse_result(value, row.get("colour")))
    return result or Score.PENDING


def _seen_game(row: Data, system: str) -> SeenGame:
    def rating(value: object, field: str) -> Any:
        if isinstance(value, Mapping):
            value = next((v for name, v in value.items() if find_system(name).name == system), None)
        return values.parse_rating_alone(value, field)

    game = Game(
        stated(row, "opponent", rating),
        result_of(row),
        name=stated(row, "name", _GAME["name"].parse) or "",
        colour=stated(row, "colour", _GAME["colour"].parse) or "",
        round=stated(row, "round", _GAME["round"].parse),
        on=stated(row, "date", _GAME["date"].parse),
    )
    seen = SeenGame.own(game, uid=str(row.get("uid") or ""))
    if isinstance(filed := row.get(fields.FILED), Mapping):
        seen = seen._replace(filed=_seen_game({**row, **filed, fields.FILED: None}, system))
    return seen._replace(kept=bool(row.get(fields.KEPT)))

"""`read_games`: the importer as the library offers it."""

import os
from dataclasses import dataclass
from datetime import date
from typing import Any

from elocalc.model.change import Note
from elocalc.model.game import Event, check_game_count
from elocalc.model.numbers import Number
from elocalc.readers.source import Source
from elocalc.service.files import FILE_INPUTS, read_files
from elocalc.service.player.importer import import_games
from elocalc.service.question import check_fields
from elocalc.systems.registry import find_system


@dataclass(frozen=True, slots=True)
class PlayerGames:
    rating: Number | None  # the latest that the files give
    system: str  # as given, else the FIDE pool of the time control
    events: tuple[Event, ...]
    notes: tuple[Note, ...]


def read_games(
    *files: str | os.PathLike[str],
    player: str | None = None,
    event: str | int | None = None,
    system: str | None = None,
    colour: str | None = None,
    columns: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> PlayerGames:
    """One player's events from any files, for `rate` and every other function that takes games.

    The keywords are the options of `elocalc period`, and `options` its others, such as `repeats`.

    >>> from elocalc import fide
    >>> mine = read_games("examples/open.trf", player="Ana Silva")
    >>> fide.rate(mine.rating, mine.events, k=20).new_rating
    1844
    """
    check_fields(options, {each.name for each in FILE_INPUTS}, find_system(system))
    options |= {"player": player, "event": event, "system": system}
    options |= {"colour": colour, "columns": columns, "encoding": encoding}
    request = {name: value for name, value in options.items() if value is not None}
    request["file"] = [Source.from_path(file) for file in files]
    imported = import_games(request, read_files(request), by_list=False)
    played = sorted(imported.events, key=lambda each: each.event.on or date.max)
    check_game_count(sum(len(each.event.games) for each in played))
    return PlayerGames(
        next(filter(None, (each.rating for each in reversed(played))), None),
        imported.system.name,
        tuple(each.event for each in played),
        tuple(note for note in imported.notes if note.code != "file_read"),
    )

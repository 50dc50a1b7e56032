"""`read_games`: the importer as the library offers it."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, TypeVar

from elocalc.engine.calendar import parts_of
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.frames import Frame
from elocalc.model.game import Event, check_game_count
from elocalc.model.message import Message
from elocalc.model.notebook import PlainRow, short_repr
from elocalc.model.numbers import Number
from elocalc.readers.frames import faults_by_row, source_of
from elocalc.service.files import FILE_INPUTS, read_files
from elocalc.service.player.importer import import_games
from elocalc.service.question import check_fields
from elocalc.systems.fide.editions import SYSTEM_NAMES, parse_pool
from elocalc.systems.registry import find_system

_Answer = TypeVar("_Answer")


@dataclass(frozen=True, slots=True)
class PlayerGames:
    rating: Number | None  # the latest that the files give
    system: str  # as given, else the FIDE pool of the time control
    events: tuple[Event, ...]
    notes: tuple[Note, ...]
    lists: int = 1  # how many monthly lists the games go on

    __repr__ = short_repr("rating", "system", "events", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each game."""
        return [
            {"event": event.name, **game.to_row()} for event in self.events for game in event.games
        ]


def read_games(
    *files: str | os.PathLike[str] | Frame,
    player: str | None = None,
    event: str | int | None = None,
    system: str | None = None,
    colour: str | None = None,
    columns: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> PlayerGames:
    """One player's events from files or frames, for every function that takes games.

    The keywords are the options of `elocalc period`, and `options` its others, such as `repeats`.
    `fide.rate` rates one period, so where `lists` is over 1, give the file to `rating_history`.

    >>> from elocalc import fide
    >>> mine = read_games("examples/open.trf", player="Ana Silva")
    >>> mine.lists
    1
    >>> fide.rate(mine.rating, mine.events, k=20).new_rating
    1844
    """
    check_fields(options, {each.name for each in FILE_INPUTS}, find_system(system))
    options |= {"player": player, "event": event, "system": system}
    options |= {"colour": colour, "columns": columns, "encoding": encoding}
    request = {name: value for name, value in options.items() if value is not None}
    names = ["games"] if len(files) == 1 else [f"frames[{at}]" for at in range(len(files))]
    request["file"] = [source_of(*each) for each in zip(files, names, strict=True)]
    with faults_by_row(request["file"]):
        imported = import_games(request, read_files(request), by_list=False)
    played = sorted(imported.events, key=lambda each: each.event.on or date.max)
    check_game_count(sum(len(each.event.games) for each in played))
    return PlayerGames(
        next(filter(None, (each.rating for each in reversed(played))), None),
        imported.system.name,
        tuple(each.event for each in played),
        tuple(note for note in imported.notes if note.code != "file_read"),
        len({part.month for each in played for part in parts_of(each)}) or 1,
    )


def answer_for_frame(
    function: Callable[..., _Answer],
    system: str | None,
    given: Sequence[object],
    named: Mapping[str, Any],
    *,
    one_list: bool = False,
) -> _Answer:
    """Call a function that `takes_frames` with the events of its frame."""
    call = inspect.signature(function).bind(*given, **named)
    if system == SYSTEM_NAMES["standard"] and "pool" in named:
        system = SYSTEM_NAMES[parse_pool(named["pool"])]
    try:
        read = read_games(call.arguments["games"], system=named.get("system", system))
    except InputError as error:
        keyword = error.field.rpartition(".")[2]
        if keyword not in {each.name for each in FILE_INPUTS}:
            raise
        advice = Message(
            "Give read_games(frame, {keyword}=…).events in place of the frame.", keyword=keyword
        )
        raise InputError(error.message, error.field, advice=advice) from None
    if one_list and read.lists > 1:
        raise InputError(
            Message("These games go on {lists} lists, but this rates one.", lists=read.lists),
            "games",
            advice=Message("Use rating_history, which rates them month by month."),
        )
    call.arguments["games"] = read.events
    answer: Any = function(*call.args, **call.kwargs)
    noted: _Answer = replace(answer, notes=(*read.notes, *answer.notes))
    return noted

"""What a player's part of a season says that is not read, or is probably not what was meant."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.names import one_typo
from elocalc.model.periods import (
    LONGEST_PAUSE,
    MONTH,
    is_one_event,
    month_text,
    next_first_day,
)
from elocalc.model.record import Record, RecordEvent
from elocalc.service.season import fields
from elocalc.service.season.document import Data
from elocalc.systems.registry import SYSTEMS

_MOST_NAMED = 5
_YEAR = timedelta(365)
_LATEST_REPORT = timedelta(183)  # after an event's end
_NOUNS = {
    "players": "the player",
    "published": "a published rating",
    "norms": "a norm",
    "events": "an event",
    "games": "a game",
}
_LISTS = {"players": ("published", "norms", "events"), "events": ("games",)}
# The fields that may be meant by a heading of a table, where it is not the field of its own name.
_FOR_HEADING = {
    "rating": ("opponent", "rating"),
    "opponent": ("opponent",),
    "score": ("result",),
    "points": ("result",),
    "time_control": ("systems", "system"),
    "kind": ("systems", "system"),
}


class _Stray(NamedTuple):
    """A field that is not read."""

    path: str  # of its object, within the player
    kind: str  # a key of _NOUNS
    name: str
    meant: str  # a field that its object lacks, or nothing


def field_notes(player: Data) -> Iterator[Note]:
    """One for each likely slip, and one for all the other fields that are not read."""
    first: dict[tuple[str, ...], _Stray] = {}
    for each in _strays(player):
        first.setdefault(each[1:], each)
    likely = [each for each in first.values() if each.meant][:_MOST_NAMED]
    for each in likely:
        where = InputError("", each.path).place
        text = f"{where.capitalize()}: {_advice(each)}" if where else _advice(each)
        yield Note("field_doubtful", text, {"field": each.name, "meant": each.meant})
    if others := [each for each in first.values() if each not in likely]:
        named = [f"{quote(each.name)} of {_NOUNS[each.kind]}" for each in others[:_MOST_NAMED]]
        more = f" and {len(others) - _MOST_NAMED} more" * (len(others) > _MOST_NAMED)
        text = f"Kept, but not read: {', '.join(named)}{more}."
        yield Note("fields_ignored", text, {"fields": tuple(each.name for each in others)})


def with_cause(error: InputError, player: Data) -> InputError:
    """The fault, with the slip beside it that may be its cause."""
    holder = error.field.rpartition(".")[0]
    found = next((each for each in _strays(player) if each.meant and each.path == holder), None)
    return InputError(f"{error.message} {_advice(found)}", error.field) if found else error


def _advice(stray: _Stray) -> str:
    return f"{quote(stray.name)} is not read. If it means {quote(stray.meant)}, rename it."


def _strays(holder: Data, kind: str = "players", path: str = "") -> Iterator[_Stray]:
    for name, value in holder.items():
        if name not in _known(kind) and value not in (None, ""):
            meant = (each for each in _meanings(str(name)[:80], kind) if each not in holder)
            yield _Stray(path, kind, str(name), next(meant, ""))
    for part in _LISTS.get(kind, ()):
        for index, item in enumerate(holder.get(part) or ()):
            yield from _strays(item, part, f"{path}.{part}[{index}]".lstrip("."))


def _meanings(name: str, kind: str) -> list[str]:
    from elocalc.model.languages import senses

    words = [*senses("headings", name), *senses("owners", name), *name.lower().split("_")[::-1]]
    said = [each for word in words for each in _FOR_HEADING.get(word, (word,))]
    near = [each for each in sorted(_known(kind)) if each[2:] and one_typo(name.lower(), each)]
    return [each for each in (*near, *said) if each in _known(kind) and each != "uid"]


@cache
def _known(kind: str) -> frozenset[str]:
    """Under any system, since an event keeps what it was given for one that it has left."""
    shared, own, names = {
        "players": (fields.PLAYER, None, ["targets"]),
        "published": ((fields.LIST,), fields.published_inputs, ["system", "rating"]),
        "norms": (fields.NORM, None, []),
        "events": (fields.EVENT, fields.event_inputs, ["systems", fields.DATE_ASSUMED]),
        "games": (fields.GAME, fields.game_inputs, []),
    }[kind]
    inputs = [*shared, *(each for system in SYSTEMS.values() if own for each in own(system))]
    return frozenset(["uid", *names, *_LISTS.get(kind, ()), *(each.name for each in inputs)])


def date_notes(record: Record) -> Iterator[Note]:
    """Dates that move an event to another list, and look like a wrong month or year."""
    doubts = [(event, text) for event in record.events if (text := _date_doubt(event))]
    for event, text in doubts[-_MOST_NAMED:]:
        name = event.name or f"The event of {event.start}"
        yield Note("date_doubtful", f"{name} {text}", {"event": event.name, "date": event.start})


def _date_doubt(event: RecordEvent) -> str:
    start, end = event.start, event.end
    days = [game.on for game in next(iter(event.played.values())).event.games]
    span = f"runs from {start} to {end}"
    if days and not (any(days) or is_one_event(start, end)):
        listed = month_text(next_first_day(end, MONTH))
        fix = "Check its days, or date its games."
        return f"{span}, so its games wait for the list of {listed}. {fix}"
    first, last = event.stated
    pause = timedelta(LONGEST_PAUSE)
    for day in filter(None, days):
        if day + pause < (first or date.min) or day - pause > (last or date.max):
            return f"has a game on {day}, outside its own days. Check the dates."
    if end - start >= _YEAR:
        return f"{span}. Check the years."
    for played in event.played.values():
        if played.rated_in and played.rated_in - end > _LATEST_REPORT:
            listed = month_text(next_first_day(played.rated_in, MONTH))
            return f"ended on {end}, and waits for the list of {listed}. Check that list."
    return ""

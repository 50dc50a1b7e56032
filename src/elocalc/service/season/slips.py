"""What a player's part of a season says that is not read, or is probably not what was meant."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import DATE, parse_inputs
from elocalc.model.message import Joined, Message, listed
from elocalc.model.names import one_typo
from elocalc.model.periods import (
    LONGEST_PAUSE,
    MONTH,
    is_one_event,
    month_text,
    next_first_day,
)
from elocalc.model.record import Includes, PlayedEvent, Record
from elocalc.service.season import fields
from elocalc.service.season.document import Data
from elocalc.systems.registry import SYSTEMS

_MOST_NAMED = 5
_YEAR = timedelta(365)
_LATEST_REPORT = timedelta(214)  # after an event's end
_HOLDERS = {
    "players": Message("Player"),
    "published": Message("Published rating"),
    "norms": Message("Norm"),
    "events": Message("Event"),
    "games": Message("Game"),
}
_OF_AN_IMPORT = (
    fields.DATE_ASSUMED,
    fields.END_ASSUMED,
    fields.SOURCE,
    fields.FILED,
    fields.REMOVED,
    fields.APART,
)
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
    kind: str  # a key of _HOLDERS
    name: str
    meant: str  # a field that its object lacks, or nothing


def field_notes(player: Data) -> Iterator[Note]:
    """One for each likely slip, and one for all the other fields that are not read."""
    first: dict[tuple[str, ...], _Stray] = {}
    for each in _strays(player):
        first.setdefault(each[1:], each)
    likely = [each for each in first.values() if each.meant][:_MOST_NAMED]
    for each in likely:
        said = Joined(": ", [_place(each.path), _advice(each)])
        yield Note("field_doubtful", said, {"field": each.name, "meant": each.meant})
    if others := [each for each in first.values() if each not in likely]:
        named = [
            Message("{field} ({holder})", field=quote(each.name), holder=_HOLDERS[each.kind])
            for each in others
        ]
        text = Message("These fields are kept, but not read: {fields}.", fields=listed(named))
        yield Note("fields_ignored", text, {"fields": tuple(each.name for each in others)})


def with_cause(error: InputError, player: Data) -> InputError:
    """The fault, with the slip beside it that may be its cause."""
    holder = error.field.rpartition(".")[0]
    found = next((each for each in _strays(player) if each.meant and each.path == holder), None)
    return InputError(Joined(" ", [error.message, _advice(found)]), error.field) if found else error


def _place(path: str) -> str:
    steps = (step.rstrip("]").split("[") for step in path.split(".") if step)
    return Joined(", ", [Joined(" ", [_HOLDERS[kind], int(index) + 1]) for kind, index in steps])


def _advice(stray: _Stray) -> str:
    return Message(
        "{field} is not read. If it means {meant}, rename it.",
        field=quote(stray.name),
        meant=quote(stray.meant),
    )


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
        "players": (fields.PLAYER, None, ["targets", "calculator", fields.BORN_ASKED, fields.PAST]),
        "published": (
            (fields.LIST,),
            fields.published_inputs,
            ["system", "rating", fields.FILED, *Includes._fields],
        ),
        "norms": (fields.NORM, None, []),
        "events": (
            fields.EVENT,
            fields.event_inputs,
            ["systems", "system", *fields.SPEED, *_OF_AN_IMPORT],
        ),
        "games": (
            (*fields.GAME, *fields.OWN_RATING),
            fields.game_inputs,
            [fields.FILED, fields.KEPT],
        ),
    }[kind]
    inputs = [*shared, *(each for system in SYSTEMS.values() if own for each in own(system))]
    return frozenset(["uid", *names, *_LISTS.get(kind, ()), *(each.name for each in inputs)])


def date_notes(record: Record, player: Data) -> Iterator[Note]:
    """Dates that move an event to another list, and look like a wrong month or year."""
    doubts: dict[int, Note] = {}
    for played in (each for events in record.events.values() for each in events):
        if text := _date_doubt(played, player["events"][played.place]):
            data = {"event": played.event.name, "date": played.days[0]}
            doubts.setdefault(played.place, Note("date_doubtful", text, data))
    return (doubts[place] for place in sorted(doubts)[-_MOST_NAMED:])


def _date_doubt(played: PlayedEvent, typed: Data) -> str:
    """`typed` has its days as they were given, before they were made to fit each other."""
    stated = parse_inputs(fields.EVENT, typed)
    first, last = stated.get("date"), stated.get("end")
    event, start, end = played.event, played.days[0], played.days[-1]
    days = [parse_inputs([DATE], row).get(DATE.keyword) for row in typed.get("games") or ()]
    name = event.name or Message("The event of {day}", day=start)
    if days and not (any(days) or is_one_event(start, end)):
        return Message(
            "{event} runs from {start} to {end}, so its games wait for the list of {list}. "
            "Check its days, or date its games.",
            event=name,
            start=start,
            end=end,
            list=month_text(next_first_day(end, MONTH)),
        )
    pause = timedelta(LONGEST_PAUSE)
    for day in filter(None, days):
        if day + pause < (first or date.min) or day - pause > (last or date.max):
            return Message(
                "{event} has a game on {day}, outside its own days. Check the dates.",
                event=name,
                day=day,
            )
    if end - start >= _YEAR:
        return Message(
            "{event} runs from {start} to {end}. Check the years.", event=name, start=start, end=end
        )
    if event.list and event.list - end > _LATEST_REPORT:
        return Message(
            "{event} ended on {end}, and waits for the list of {list}. Check that list.",
            event=name,
            end=end,
            list=month_text(event.list),
        )
    return ""

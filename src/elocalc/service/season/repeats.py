"""An event that a season holds twice counts once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.inputs import ALL, ONCE
from elocalc.model.message import Message
from elocalc.model.record import PlayedEvent, Record
from elocalc.model.sameness import Kind, SeenEvent, SeenGame, compare
from elocalc.model.sameness.settling import REPEATS_ADVICE
from elocalc.service.season.document import Data, parse_player
from elocalc.service.season.fields import APART, DATE_ASSUMED

_MOST_COMPARED = 10  # events of one day, so that a file with thousands stays quick


def read_record(player: Data, repeats: str = "") -> tuple[Record, list[Note]]:
    """A season's player, without the events that only repeat another of the same first day.

    Two versions that disagree are refused, unless `repeats` settles it. A page must still open
    them to have one deleted, so there, where events have a `uid`, they get a note.
    """
    record, notes = parse_player(player), list[Note]()
    if repeats == ALL:
        return record, notes
    events = {}
    for system, played in record.events.items():
        by_day: dict[date, list[PlayedEvent]] = defaultdict(list)
        for each in played:
            if each.event.games and not player["events"][each.place].get(APART):
                by_day[each.days[0]].append(each)
        dropped = {
            place
            for same_day in by_day.values()
            for place in _repeats(same_day, player["events"], repeats, notes)
        }
        events[system] = [each for each in played if each.place not in dropped]
    return replace(record, events=events), list(dict.fromkeys(notes))


def _repeats(
    events: Sequence[PlayedEvent], typed: Sequence[Data], repeats: str, notes: list[Note]
) -> Iterator[int]:
    """The places of those to leave out. The fullest version stands, or else the last."""
    if len(events) < 2:
        return
    first, *others = sorted(events, key=lambda each: (-len(each.event.games), -each.place))
    kept = [_seen(first, typed)]
    for each in others:
        seen = _seen(each, typed)
        (verdict,) = compare(kept[-_MOST_COMPARED:], [seen]).events
        kinds = {game.kind for game in verdict.games if game.incoming}
        is_version = verdict.held is not None and verdict.sure and Kind.NEW not in kinds
        data = {"date": each.days[0], "event": each.place}
        if is_version and (kinds == {Kind.SAME} or repeats == ONCE):
            text = Message("The event of {day} is there twice, and counts once.", day=each.days[0])
            notes.append(Note("event_repeated", text, data))
            yield each.place
            continue
        kept.append(seen)
        if is_version:
            notes.append(_disagreement(each, typed[each.place]))


def _disagreement(played: PlayedEvent, typed: Data) -> Note:
    day = played.days[0]
    if not typed.get("uid"):
        raise InputError(
            Message("The event of {day} is there twice, and the two disagree.", day=day),
            f"events[{played.place}]",
            advice=REPEATS_ADVICE,
            page_advice=Message("Delete the wrong one."),
        )
    text = Message(
        "The event of {day} seems to be there twice, and both count. If it is one event, "
        "delete the wrong version.",
        day=day,
    )
    return Note("event_doubtful", text, {"date": day, "event": played.place})


def _seen(played: PlayedEvent, typed: Sequence[Data]) -> SeenEvent:
    event = played.event
    start = None if typed[played.place].get(DATE_ASSUMED) else event.on
    return SeenEvent([SeenGame.own(game) for game in event.games], event.name, start)

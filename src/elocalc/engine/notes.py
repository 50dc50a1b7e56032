"""A system's notes on several months, each said once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from elocalc.engine.player import PlayerMonth
from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.model.periods import month_text
from elocalc.systems.exclusions import REASONS, exclusion_notes

# These help with one period's figure, and would be noise across many.
_PASSING = {*REASONS, "k_alternative", "k_boundary", "cap_used", "compression", "provisional"}


def system_notes(months: Sequence[PlayerMonth]) -> Iterator[Note]:
    said: dict[str, list[tuple[str, Note]]] = defaultdict(list)
    for month in months:
        name = month_text(month.first_day)
        for note in (note for change in month.changes for note in change.notes):
            if note.code not in _PASSING:
                said[note.code].append((name, note))
    yield from (_merged(found, len(months)) for found in said.values())
    rows = (row for month in months for change in month.changes for row in change.games)
    yield from exclusion_notes(
        rows, unrated_opponent=Message("Against an unrated opponent, no score can be expected.")
    )


def _merged(found: Sequence[tuple[str, Note]], months: int) -> Note:
    """One note for all, with its games added up; else the first, saying when it holds."""
    (first, note), when = found[0], list(dict.fromkeys(month for month, _ in found))
    words = note.statement
    if note.adds_up and isinstance(words, Message):
        data = {**note.data, "games": sum(each.data["games"] for _, each in found)}
        if all({**each.data, "games": data["games"]} == data for _, each in found):
            return Note.counting(note.code, words, how_to_type=note.how_to_type, **data)
    assumption = note.code.endswith("_assumed")
    if all(each == note for _, each in found) and (assumption or len(when) == months):
        return note
    text = Message("{month}: {note}", month=first, note=note.text)
    if when[1:]:
        text = Message(
            "{month} (likewise in {count} later month): {note}",
            "{month} (likewise in {count} later months): {note}",
            month=first,
            count=len(when) - 1,
            note=note.text,
        )
    return Note(note.code, text, {**note.data, "months": when})

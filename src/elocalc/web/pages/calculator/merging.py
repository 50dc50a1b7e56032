"""Events that join the games in hand. One that is there already is updated, not doubled."""

from collections.abc import Iterable, Mapping

from elocalc.model.change import Note
from elocalc.model.names import fold
from elocalc.model.numbers import plural
from elocalc.model.score import Score
from elocalc.web.form import Form, FormEvent, Row

_OF_A_GAME = ("name", "date", "colour")


def merge_events(form: Form, events: Iterable[FormEvent]) -> list[Note]:
    held = [event for event in form.events if event.filled]
    form.events, repeated, added = [event for event in form.events if not event.blank], 0, 0
    for new in events:
        old = next((each for each in held if _same_event(each, new, form.fields)), None)
        if old is None:
            old = FormEvent()
            form.events.append(old)
        else:
            held = [each for each in held if each is not old]
        inherited = {name: form.fields.get(name) for name in new.fields.keys() - old.fields.keys()}
        old.fields |= {n: text for n, text in new.fields.items() if text != inherited.get(n)}
        unmatched = [row for _, row in old.filled]
        for row in new.rows:
            if same := next((each for each in unmatched if _same_game(each, row)), None):
                unmatched = [each for each in unmatched if each is not same]
                same |= {n: text for n, text in row.items() if text != Score.PENDING}
                repeated += 1
            else:
                old.rows.insert(old.filled[-1][0] if old.filled else 0, row)
                added += 1
    if not repeated:
        return [Note("file_added", "The file's games follow those in hand.")]
    text = f"{plural(repeated, 'game')} in hand already: updated, and counted once. {added} new."
    return [Note("games_repeated", text, {"repeated": repeated, "added": added})]


def _same_event(old: FormEvent, new: FormEvent, inherited: Mapping[str, str]) -> bool:
    """By its name and first day, or because one list of games begins with the other."""
    named = "name" in old.fields and "name" in new.fields
    if not _agree(old.fields, new.fields, ["name"]):
        return False
    if named and _agree({**inherited, **old.fields}, new.fields, ["date"]):
        return True
    return _agree(old.fields, new.fields, ["date"]) and all(
        _same_game(mine, theirs) and _agree(_played(mine), _played(theirs), ["result"])
        for (_, mine), theirs in zip(old.filled, new.rows, strict=False)
    )


def _same_game(old: Row, new: Row) -> bool:
    opponent = old.get("opponent", "unrated") == new.get("opponent", "unrated")
    return opponent and _agree(old, new, _OF_A_GAME)


def _played(row: Row) -> Row:
    return {} if row.get("result") == Score.PENDING else row


def _agree(one: Mapping[str, str], other: Mapping[str, str], names: Iterable[str]) -> bool:
    return all(fold(one[name]) == fold(other[name]) for name in names if name in one.keys() & other)

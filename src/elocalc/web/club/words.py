"""How the page words a club's games, faults and changes."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date

from elocalc.model.change import Note
from elocalc.model.columns import READING
from elocalc.model.errors import InputError
from elocalc.model.numbers import plural
from elocalc.service.club import compare
from elocalc.service.club.compare import BOTH, CLUB, FILE
from elocalc.service.club.games import RESULTS, shown
from elocalc.service.club.intake import DETAIL

__all__ = ["RESULTS", "plural", "shown"]

_ABOUT_AN_OPTION = re.compile(r"(?<=\.) [^.]* --[a-z].*")  # of the command line

# Each kind of difference: its heading, what it means, and the choices.
GROUPS = {
    compare.CHANGED: (
        "Changed",
        "The club has these games in another form.",
        {FILE: "Change it", CLUB: "Keep the club's", BOTH: "They are two games"},
    ),
    compare.GONE: (
        "Gone from the file",
        "The file had these last time.",
        {FILE: "Remove it", CLUB: "Keep it"},
    ),
    compare.KNOWN: (
        "In the club already",
        "These were typed, or came with another file.",
        {FILE: "Count it once", BOTH: "It is another game"},
    ),
    compare.OVERRULED: (
        "Corrected on this page",
        "The file still has what you corrected.",
        {CLUB: "Keep the correction", FILE: "Take the file's"},
    ),
    compare.REMOVED: (
        "Removed earlier",
        "The file has games that were taken out of the club.",
        {CLUB: "Leave it out", FILE: "Bring it back"},
    ),
    DETAIL: (
        "Members' details",
        "A rating here is the one before the member's first game in the club.",
        {FILE: "Change it", CLUB: "Keep the club's"},
    ),
}
_DONE = {
    compare.NEW: ("game", "added"),
    compare.CHANGED: ("game", "changed"),
    compare.GONE: ("game", "removed"),
    "member": ("member", "added"),
    DETAIL: ("detail", "changed"),
}


def day(value: date | str) -> str:
    when = date.fromisoformat(str(value))
    return f"{when.day} {when:%b} {when.year}"


def game(cells: Mapping[str, str]) -> str:
    return f"{cells['white']} {shown(cells['result'])} {cells['black']}"


def fault(error: InputError) -> str:
    """A form shows a message at its field, so only a file or a game is named."""
    return _ABOUT_AN_OPTION.sub("", str(error) if error.source else error.message)


def notes(said: Iterable[Note]) -> list[str]:
    return [_ABOUT_AN_OPTION.sub("", note.text) for note in said if note.code != READING]


def done(counts: Counter[str]) -> str:
    parts = [
        f"{plural(counts[kind], n)} {verb}" for kind, (n, verb) in _DONE.items() if counts[kind]
    ]
    return f"{', '.join(parts) or 'Nothing new: the list is as it was'}."

"""The guards against counting a late report twice, as a list keeps no games to compare."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from zlib import crc32

from elocalc.lists import notes
from elocalc.lists.dates import is_played
from elocalc.lists.faults import result_text
from elocalc.lists.reading import StartingList
from elocalc.lists.result import Rows
from elocalc.lists.standings import last_played
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.tournament import Pairing, Reading, Tournament

LATE_REPORTS = "late_reports"  # a list's column: a mark for each that the player was rated in

Marks = Mapping[str, Mapping[int, str]]  # by file, and by person


def is_late(source: str, late: Collection[str]) -> bool:
    """Whether a game's source is one of these files, or a sheet of one."""
    return any(source == name or source.startswith(f"{name}, ") for name in late)


def marks_of(reading: Reading, late: Collection[str]) -> Marks:
    """A checksum of each player's games in each late file. A correction changes few of them."""
    cards: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for game, people in _late_games(reading.tournaments, late):
        names = [reading.people[each].name for each in people]
        for person in people:
            cards[game.source][person].append(f"{game.on} {names} {result_text(game)}")
    return {
        source: {who: f"#{crc32(str(sorted(card)).encode()):08x}" for who, card in theirs.items()}
        for source, theirs in cards.items()
    }


def refuse_counted(marks: Marks, listed: StartingList) -> None:
    """Raise `InputError` for a file whose marks most of its players bear."""
    held = [row.inputs.get(LATE_REPORTS, "") for row in listed.rows] if marks else []
    for source, theirs in marks.items():
        marked = sum(who < len(held) and mark in held[who] for who, mark in theirs.items())
        if 2 * marked > len(theirs):
            raise InputError(
                Message(
                    "The list has counted this report already, as its column {column} shows.",
                    column=LATE_REPORTS,
                ),
                "late",
                advice=Message(
                    "Leave it out. If it has been corrected, run again from the list before."
                ),
                source=source,
            )


def with_marks(players: Rows, people: Sequence[int], marks: Marks) -> Rows:
    """The new list with this run's marks beside the earlier ones. `people` are its rows'."""
    if not marks:
        return players
    kinds = {**players.kinds, LATE_REPORTS: str}
    at, rows = list(kinds).index(LATE_REPORTS), []
    for person, row in zip(people, players.rows, strict=True):
        own = [*row[at : at + 1], *(theirs.get(person) for theirs in marks.values())]
        rows.append((*row[:at], " ".join(filter(None, own)) or None, *row[at + 1 :]))
    return Rows(kinds, rows)


def counted_notes(
    tournaments: Sequence[Tournament], late: Collection[str], listed: StartingList
) -> list[Note]:
    """Point out late files that the list seems to have counted on time.

    Such a file leaves no player's last day before their last game in it, up to the list's date.
    The same players' later games do that too, so this cannot refuse.
    """
    days: dict[str, dict[int, date]] = defaultdict(dict)
    for game, people in _late_games(tournaments, late):
        if game.on and game.on < (listed.as_of or date.max):
            last = days[game.source]
            last |= {who: max(game.on, last.get(who, game.on)) for who in people}
    played = last_played(listed) if days else {}
    return notes.late_may_be_counted(
        [
            source
            for source, last in days.items()
            if all(played.get(who, date.min) >= day for who, day in last.items())
        ]
    )


def _late_games(
    tournaments: Sequence[Tournament], late: Collection[str]
) -> Iterator[tuple[Pairing, list[int]]]:
    """Each played game of these files, with its players who are no strangers."""
    for tournament in tournaments if late else ():
        for game in tournament.pairings:
            if is_played(game) and is_late(game.source, late):
                sides = (tournament.players[at or 0] for at in (game.white, game.black))
                if people := [p.person for p in sides if p.person is not None and not p.unknown]:
                    yield game, people

"""How the page words a club's games and changes."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

from elocalc.lists.run import VISITOR
from elocalc.model.message import Day, Joined, Message
from elocalc.model.sameness import Choice
from elocalc.service.club import members
from elocalc.service.club.details import Detail
from elocalc.service.club.document import LEFT
from elocalc.service.club.games import RESULTS, shown
from elocalc.service.club.intake import Done
from elocalc.systems.registry import SYSTEMS

__all__ = ["RESULTS", "shown"]

_LABELS = {each.name: each.label for system in SYSTEMS.values() for each in system.inputs}
_LABELS |= {each.name: each.label for each in (members.NAME, *members.DETAILS)}
_LABELS |= {"as_of": Message("Date of the rating"), "last_played": Message("Last played")}


def day(value: date | str) -> str:
    return Day(date.fromisoformat(str(value)))


def game(cells: Mapping[str, str]) -> str:
    return Joined(" ", [cells["white"], shown(cells["result"]), cells["black"]])


def games(count: int) -> Message:
    return Message("{count:,} game", "{count:,} games", count=count)


def detail(change: Detail) -> Message:
    if change.fact == LEFT:
        if change.value:
            return Message("This file no longer has them.")
        return Message("They had left the club. Are they back?")
    if change.fact == VISITOR and not change.value:
        return Message("They were a visitor, and now they are listed as a member.")
    old, label = change.member.get(change.fact), _LABELS.get(change.fact, change.fact)
    if not change.value:
        return Message("{label}: none, in place of {old}", label=label, old=old)
    if not old:
        return Message("{label}: {new}", label=label, new=change.value)
    return Message("{label}: {new}, in place of {old}", label=label, new=change.value, old=old)


def detail_choices(change: Detail) -> dict[Choice, Message]:
    if change.fact != LEFT:
        return {Choice.TAKE: Message("Change it"), Choice.KEEP: Message("Keep what is here")}
    labels = [Message("They have left the club"), Message("They are a member")]
    return dict(zip((Choice.TAKE, Choice.KEEP), labels[:: 1 if change.value else -1], strict=True))


def done(counts: Counter[Done]) -> str:
    added, changed, removed, joined, amended, visitors = (counts[each] for each in Done)
    sentences = [
        Message("{count:,} game was added.", "{count:,} games were added.", count=added),
        Message("{count:,} game was changed.", "{count:,} games were changed.", count=changed),
        Message("{count:,} game was removed.", "{count:,} games were removed.", count=removed),
        Message("{count:,} member was added.", "{count:,} members were added.", count=joined),
        Message("{count:,} member was changed.", "{count:,} members were changed.", count=amended),
        Message("{count:,} visitor was added.", "{count:,} visitors were added.", count=visitors),
    ]
    said = Joined(" ", [each for each, kind in zip(sentences, Done, strict=True) if counts[kind]])
    return said or Message("Nothing is new, so the list is as it was.")

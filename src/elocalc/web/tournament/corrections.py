"""Corrections to single players, each a field of the form: `fix:event:name:id:scope:input`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote, unquote

from elocalc.analysis.event.results import PlayerResult
from elocalc.model.inputs import Input
from elocalc.service.event import EventAnswer
from elocalc.service.question import RATING
from elocalc.systems.system import System

_RATING = replace(RATING, label="Rating", help="At the start, or 'unrated'.", kind="text")
# A corrected rating stands for the file's, which every system starts from.
_IN_EVERY_SYSTEM = (_RATING.name, "born")


class Who(NamedTuple):
    """A player of one of the source's events. The ID is given only beside a namesake."""

    event: str
    player: str
    id: str

    @property
    def prefix(self) -> str:
        """Begins the names of their fields."""
        return ":".join(["fix", *(quote(part, safe="") for part in self), ""])


def scope_of(system: System) -> str:
    """FIDE's pools are ways to class one event, so they share what is typed for it."""
    return "fide" if system.fide_pool else system.name


def correctable(system: System) -> dict[str, Input]:
    """By what follows a player's prefix in the field's name."""
    return {
        f"{'' if each.name in _IN_EVERY_SYSTEM else scope_of(system)}:{each.name}": each
        for each in (_RATING, *system.inputs)
        if each.personal
    }


def corrections_in(fields: Mapping[str, str], system: System) -> dict[Who, dict[str, str]]:
    """Those that this system takes, by the names of its inputs."""
    inputs = correctable(system)
    found: dict[Who, dict[str, str]] = {}
    for name, value in fields.items():
        match name.split(":", 4):
            case ["fix", event, player, id, ending] if ending in inputs:
                who = Who(event, unquote(player), unquote(id))
                found.setdefault(who, {})[inputs[ending].name] = value.strip()
    return found


def who_are(players: Iterable[PlayerResult], answer: EventAnswer) -> list[Who]:
    """An ID may come from a list that the correction then fails to match, so the name leads."""
    names = Counter(each.name for each in answer.tournament.players) if answer.tournament else {}
    event = str(answer.report.number)
    return [Who(event, p.name, p.id if names.get(p.name, 0) > 1 else "") for p in players]

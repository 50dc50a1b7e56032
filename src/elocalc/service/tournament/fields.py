"""An event's settings and corrections, each a field with the name of its control.

A setting that only some systems take is `scope:input`, so that it never reaches another. A
correction is `fix:name:id:scope:input`. What only the norm sheets show has the scope `sheet`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote, unquote

from elocalc.analysis.norms.federations import CODES
from elocalc.model.inputs import Input, choice
from elocalc.model.message import Message
from elocalc.model.tournament import Player
from elocalc.service import files
from elocalc.service.event import EVENT
from elocalc.service.event.corrections import NAMESAKE, NO_TITLE, namesake_numbers
from elocalc.service.event.sources import ONE_PLAYERS
from elocalc.service.norm import SEX
from elocalc.service.question import RATING
from elocalc.systems.fide.titles import TITLES
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.systems.system import System

_RATING = replace(RATING, label=Message("Rating"), help="", kind="text")
FEDERATION = choice("federation", Message("Federation"), "", {code: code for code in sorted(CODES)})
_TITLES = {title.code: title.code for title in TITLES} | {NO_TITLE: Message("No title")}
# They decide norms, which only FIDE has.
_DETAILS = (replace(SEX, help=""), choice("title", Message("Title"), "", _TITLES), FEDERATION)
HOST = "sheet:host"
_NO_SETTINGS = {"file", "players", "event", "player", "details", *(e.name for e in files.READING)}
# A corrected rating stands for the file's, which every system starts from.
_IN_EVERY_SYSTEM = (_RATING.name, "born", *(each.name for each in _DETAILS))


class Who(NamedTuple):
    """A player of an event. Only a namesake has an `id`: their own, or else `#1` or `#2`."""

    player: str
    id: str

    @property
    def prefix(self) -> str:
        """Begins the names of their fields."""
        return ":".join(["fix", *(quote(part, safe="") for part in self), ""])

    @property
    def row(self) -> dict[str, str]:
        """What tells the command whose correction it is."""
        known_by = NAMESAKE if self.id.startswith("#") else "id"
        return {"player": self.player, known_by: self.id.removeprefix("#")}


def who_are(players: Sequence[Player]) -> list[Who]:
    names = Counter(each.name for each in players)
    return [
        Who(each.name, f"#{number}" if number else each.id if names[each.name] > 1 else "")
        for each, number in zip(players, namesake_numbers(players), strict=True)
    ]


def system_in(fields: Mapping[str, str]) -> System:
    """One that is left to the file takes FIDE's inputs."""
    return SYSTEMS.get(fields.get("system", ""), DEFAULT)


def _scope(system: System) -> str:
    """A family's speeds are ways to class one event, so they share what is typed for it."""
    return system.ratings.name if system.by_speed else system.name


def settings_of(system: System) -> dict[str, Input]:
    """By their fields' names. A fact about one person is a correction, and no setting."""
    return {
        each.name if each.name == "date" else f"{_scope(system)}:{each.name}": each
        for each in EVENT.taken[system.name].inputs
        if each.name not in _NO_SETTINGS and each.name not in ONE_PLAYERS
    }


def correctable(system: System) -> dict[str, Input]:
    """By what follows a player's prefix in the field's name."""
    return {
        f"{'' if each.name in _IN_EVERY_SYSTEM else _scope(system)}:{each.name}": each
        for each in (_RATING, *facts_of(system))
    }


def facts_of(system: System) -> list[Input]:
    """What can be corrected of a player, beside the rating."""
    personal = [each for each in system.inputs if each.personal]
    return [*personal, *_DETAILS] if system.titles else personal


def settings_in(typed: Mapping[str, str]) -> dict[str, str]:
    """The fields of a form's settings, or of a link's, which names its system's inputs plainly."""
    found = {"system": typed.get("system", "")}
    for name, each in settings_of(system_in(typed)).items():
        found[name] = typed.get(name) or typed.get(each.name, "")
    return {name: value for name, value in found.items() if value.strip()}


def is_field(name: str) -> bool:
    return name in ("system", "date") or name.partition(":")[0] in ("fix", "sheet", *SYSTEMS)


def parted(name: str) -> tuple[Who | None, str]:
    """Whose field it is, if it is a player's, and the rest of its name."""
    match name.split(":", 3):
        case ["fix", player, id, ending]:
            return Who(unquote(player), unquote(id)), ending
    return None, name


def corrections_in(fields: Mapping[str, str]) -> dict[Who, dict[str, str]]:
    """Those that the chosen system takes, by the names of its inputs."""
    inputs = correctable(system_in(fields))
    found: dict[Who, dict[str, str]] = {}
    for name, value in fields.items():
        who, ending = parted(name)
        if who and ending in inputs and value.strip():
            found.setdefault(who, {})[inputs[ending].name] = value.strip()
    return found


def moved(fields: Mapping[str, str], successors: Mapping[Who, Who]) -> dict[str, str]:
    """With each correction under the name that its player now has."""
    prefixes = {old.prefix: new.prefix for old, new in successors.items()}
    found = {}
    for name, value in fields.items():
        prefix = ":".join([*name.split(":")[:3], ""])
        found[prefixes[prefix] + name.removeprefix(prefix) if prefix in prefixes else name] = value
    return found

"""The settings and corrections in which an incoming event differs, worded for the review."""

from functools import cache
from typing import NamedTuple

from elocalc.model.inputs import Input
from elocalc.model.message import Joined, Message
from elocalc.service.event.command import PLAYERS
from elocalc.service.tournament import fields
from elocalc.service.tournament.bringing import MINE, TABLE, THEIRS, Difference
from elocalc.service.tournament.document import TournamentDocument
from elocalc.systems.registry import SYSTEMS
from elocalc.web.pages.event import sheets
from elocalc.web.pages.event.view import SYSTEM


class Worded(NamedTuple):
    name: str  # of its control
    label: str
    event: str
    choices: dict[str, str]
    chosen: str


@cache
def _inputs() -> dict[str, Input]:
    """By a field's name, without any player's prefix."""
    found = {each.name: each for each in (SYSTEM, *sheets.INPUTS)} | {TABLE: PLAYERS}
    for system in SYSTEMS.values():
        found |= fields.settings_of(system) | fields.correctable(system)
    return found


def worded(difference: Difference, *documents: TournamentDocument) -> Worded:
    """`documents` hold the players tables that it may speak of."""
    who, ending = fields.parted(difference.field)
    described = _inputs().get(ending)
    names = dict(described.choices) if described else {}
    if ending == TABLE:
        names = {uid: source.name for each in documents for uid, source in each.sources.items()}
    mine, theirs = (names.get(each, each) for each in (difference.mine, difference.theirs))
    choices: dict[str, str] = {
        MINE: Message("Keep {value}", value=mine) if mine else Message("Leave it out"),
        THEIRS: Message("Use {value}", value=theirs),
    }
    label = Joined(" · ", [*(who or ()), described.label if described else ending])
    return Worded(
        difference.key, label, difference.event, choices, THEIRS if difference.is_taken else MINE
    )

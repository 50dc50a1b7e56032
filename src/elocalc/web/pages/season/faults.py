"""A fault in the document, in the page's words, with the item to open."""

import re
from typing import NamedTuple

from elocalc.model.errors import InputError
from elocalc.model.message import Joined, Message
from elocalc.service.season import fields
from elocalc.service.season.document import Data

_STEP = re.compile(r"(published|norms|events|games)\[(\d+)\]")
_LABELS = {
    each.name: each.label for each in (*fields.NORM, *fields.GAME, *fields.EVENT, *fields.PLAYER)
}


class SeasonFault(NamedTuple):
    place: str
    message: str
    action: str  # of the button that mends it; see static/season/page.js
    uid: str


def fault_in(player: Data, error: InputError) -> SeasonFault:
    if not player:  # the document as a whole was refused
        return SeasonFault("", error.page_message, "", "")
    item, places = player, []
    for name, index in _STEP.findall(error.field):
        item = item[name][int(index)]
        places.append(_place(name, int(index) + 1, item))
    if "targets" in error.field:
        return SeasonFault(Message("The target"), error.page_message, "targets", "")
    if label := _LABELS.get(error.field.rpartition(".")[2]):
        places.append(label)
    known = places or "." in error.field
    return SeasonFault(
        Joined(" · ", places), error.page_message, "edit" if known else "", str(item.get("uid", ""))
    )


def _place(kind: str, number: int, item: Data) -> str:
    if kind == "games":
        return Message("Game {number}", number=number)
    if kind == "published":
        return Message("The published rating of {month}", month=item.get("list") or "?")
    if item.get("name"):
        return str(item["name"])
    if kind == "events":
        return Message("The event of {day}", day=item.get("date") or "?")
    return Message("The norm of {day}", day=item.get("date") or "?")

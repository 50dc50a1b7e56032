"""A fault in the document, in the page's words, with the item to open."""

import re
from typing import NamedTuple

from elocalc.model.errors import InputError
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
        return SeasonFault("The target", error.page_message, "targets", "")
    if label := _LABELS.get(error.field.rpartition(".")[2]):
        places.append(label.lower() if places else label)
    known = places or "." in error.field
    return SeasonFault(
        ", ".join(places), error.page_message, "edit" if known else "", str(item.get("uid", ""))
    )


def _place(kind: str, number: int, item: Data) -> str:
    if kind == "games":
        return f"game {number}"
    if kind == "published":
        return f"The published rating of {item.get('list') or 'no month'}"
    noun = "event" if kind == "events" else "norm"
    return str(item.get("name") or f"The {noun} of {item.get('date') or 'no date'}")

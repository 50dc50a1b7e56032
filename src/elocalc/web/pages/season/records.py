"""The records of the players document, kept or only opened, and what a change does to one."""

import secrets
from collections.abc import Iterator
from datetime import date
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.service.season import SEASON
from elocalc.service.season.document import FORMAT, VERSION, Data, each_of
from elocalc.web.kit.review import RatingShift

KEPT, OPENED = "players", "opened"  # the document's two lists of records
NEW_PLAYER = "new"  # the answer to "whose games?" that is no uid
ORIGIN = "origin"  # of an opened record: its file's name or its link


class Records:
    """A document whose records are being changed. They are known by `uid`."""

    def __init__(self, document: Data) -> None:
        self._document = document
        self.kept, self.opened = (
            {str(each.get("uid")): each for each in each_of(document, name, dict)}
            for name in (KEPT, OPENED)
        )

    def get(self, uid: str) -> dict[str, Any] | None:
        return self.kept.get(uid) or self.opened.get(uid)

    def put(self, record: dict[str, Any]) -> str:
        """One with an origin is only opened. Returns its uid."""
        uid = str(record.setdefault("uid", secrets.token_hex(6)))
        holder, other = (self.opened, self.kept) if ORIGIN in record else (self.kept, self.opened)
        other.pop(uid, None)
        holder[uid] = record
        return uid

    def remove(self, uid: str) -> None:
        self.kept.pop(uid, None)
        self.opened.pop(uid, None)

    @property
    def document(self) -> dict[str, Any]:
        whole = {**self._document, KEPT: [*self.kept.values()], OPENED: [*self.opened.values()]}
        return {name: value for name, value in whole.items() if name != OPENED or value}


def origin_of(record: Data) -> Data:
    origin = record.get(ORIGIN)
    return origin if isinstance(origin, dict) else {}


def title_of(record: Data) -> str:
    if title := record.get("name") or origin_of(record).get("title"):
        return str(title)
    match record.get("calculator"):
        case {"fields": {"system": system} as typed} if f"{system}:rating" in typed:
            return Message("Rated {rating}", rating=str(typed[f"{system}:rating"]))
    return Message("No name")


def alone(record: Data) -> dict[str, Any]:
    """A season of one record."""
    own = {name: value for name, value in record.items() if name != ORIGIN}
    return {"format": FORMAT, "version": VERSION, KEPT: [own]}


def shifts(before: Data, after: Data, today: date) -> Iterator[RatingShift]:
    """Each live rating that the change moves, or else all of them."""
    old, new = _live_ratings(before, today), _live_ratings(after, today)
    moved = [label for label in new if new[label] != old.get(label)]
    for label in moved or new:
        yield RatingShift(label, old.get(label), new[label])


def _live_ratings(record: Data, today: date) -> dict[str, str | None]:
    """None of them, while the record has a fault. The page then says what it is."""
    try:
        ratings = SEASON.ask({"season": alone(record), "date": today}).ratings
    except InputError:
        return {}
    figures = {each.label: each.new_rating if each.live is None else each.live for each in ratings}
    return {label: None if rating is None else fixed(rating) for label, rating in figures.items()}

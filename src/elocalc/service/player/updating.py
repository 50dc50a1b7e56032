"""A season's player with what comes in: its events, published ratings and facts."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from elocalc.engine.driver import rate_record
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.identity import name_key
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed
from elocalc.model.periods import month_text, parse_list
from elocalc.model.record import Includes
from elocalc.model.sameness import Comparison
from elocalc.service.player.incoming import Incoming
from elocalc.service.player.joining import Joining
from elocalc.service.player.plain import Fields, filled, without
from elocalc.service.player.seeing import rows_of, stated
from elocalc.service.season.document import Data
from elocalc.service.season.fields import FILED, SOURCE
from elocalc.service.season.repeats import read_record
from elocalc.systems.registry import SYSTEMS, find_system

_OF_A_RATING = ("index", *Includes._fields)


class Update(Joining):
    """One player and what comes in for them. Give the comparison of their events to `player`."""

    def __init__(self, player: Data, incoming: Incoming) -> None:
        self._player, self._read = player, incoming.notes
        self._new = _without_starts(incoming.player, player)
        super().__init__(rows_of(player, "events"), self._new["events"])

    def player(self, comparison: Comparison) -> Fields:
        """The player afterwards."""
        facts = filled(self._player, without(self._new, ("events", "published")))
        published = {"published": lists} if (lists := self._published()) else {}
        return {**facts, **published, "events": self.apply(comparison)}

    @property
    def notes(self) -> list[Note]:
        """What the reading found, and where it disagrees with the season."""
        return [*self._name_notes(), *self._rating_notes(), *self._read]

    def _published(self) -> list[Data]:
        """A file's rating fills a list that has none, and replaces only an earlier file's."""
        rows = rows_of(self._player, "published")
        lists = {list_key(each): each for each in rows}
        # A month with several ratings stays as it is. An event that comes in states its own.
        counts = Counter(month for month, _ in set(map(index_key, rows)))
        several = [each for each in rows if counts[list_key(each)] > 1]
        from_file = any(event.get(SOURCE) for event in self._new["events"])
        known = {system for system, _ in lists}
        for entry in self._new["published"]:
            system, _ = key = list_key(entry)
            held = lists.get(key)
            if not from_file:
                if system not in known or (held is None and self._is_earliest(entry)):
                    lists[key] = entry
            elif held is None:
                # That a file has no rating for the player does not undo one that the season has.
                if entry["rating"] is not None or system not in known:
                    lists[key] = {**entry, FILED: entry["rating"]}
            elif FILED not in held and held.get("rating") is None and entry["rating"]:
                lists[key] = {**entry, **held, "rating": entry["rating"], FILED: entry["rating"]}
            elif FILED in held and held[FILED] == held.get("rating") and entry["rating"]:
                kept = held if held["rating"] == entry["rating"] else without(held, _OF_A_RATING)
                lists[key] = {**kept, **entry, FILED: entry["rating"]}
        single = (each for key, each in lists.items() if counts[key] <= 1)
        return [each for each in single if not self._is_outdated_blank(each)] + several

    def _is_outdated_blank(self, entry: Data) -> bool:
        """Whether a list's rating was just left empty, and what comes in has an earlier one."""
        system, month = list_key(entry)
        rated = (list_key(each) for each in self._new["published"] if each.get("rating"))
        is_blank = entry.keys() <= {"uid", "system", "list"}
        return is_blank and any(name == system and other < month for name, other in rated)

    def _is_earliest(self, entry: Data) -> bool:
        """Whether it is before every list that the season has, so that nothing else tells it."""
        system, month = list_key(entry)
        held = map(list_key, rows_of(self._player, "published"))
        return all(month < other for name, other in held if name == system)

    def _name_notes(self) -> Iterator[Note]:
        theirs, own = self._new.get("name"), self._player.get("name")
        if theirs and own and name_key(theirs) != name_key(str(own)):
            text = Message(
                "These are the games of {name}. Check that this is {own}.", name=theirs, own=own
            )
            yield Note("other_name", text, {"name": theirs})

    def _rating_notes(self) -> Iterator[Note]:
        """The season's own rating for a list stands, so say where another one came."""
        taken = {list_key(each): each.get("rating") for each in self._published()}
        held = set(map(rating_key, rows_of(self._player, "published")))
        for entry in self._new["published"]:
            given, key = stated(entry, "rating", values.parse_rating_alone), list_key(entry)
            if given is None or taken.get(key) == entry["rating"] or rating_key(entry) in held:
                continue
            own = _rating_on(self._player, key[0], parse_list(entry["list"], "list"))
            if own is not None and fixed(own, 0) != fixed(given, 0):
                text = Message(
                    "These games came with a rating of {given}, but your season has {own} for "
                    "{list}, and that is used. If {given} is right, add it under Ratings.",
                    given=fixed(given),
                    own=fixed(own, 0),
                    list=key[1],
                )
                yield Note("rating_differs", text, {"given": given, "season": own, "list": key[1]})


def _without_starts(new: Fields, player: Data) -> Fields:
    """A file's rating of another system does not stand in for one that the season has."""
    held = [list_key(each) for each in rows_of(player, "published") if each.get("rating")]
    if not any(event.get(SOURCE) for event in new["events"]):
        return new
    for entry in new["published"]:
        system, month = list_key(entry)
        is_start = SYSTEMS[system].ratings.is_start(entry.get("index"))
        if is_start and any(name == system and other <= month for name, other in held):
            events = [
                without(each, ["rating"]) if each.get("rating") == entry["rating"] else each
                for each in new["events"]
            ]
            others = [each for each in new["published"] if each is not entry]
            return {**new, "published": others, "events": events}
    return new


def list_key(entry: Data) -> tuple[str, str]:
    """A published entry's system and month."""
    try:
        return find_system(entry.get("system")).name, month_text(parse_list(entry.get("list"), ""))
    except InputError:
        return str(entry.get("system")), str(entry.get("list"))


def index_of(entry: Data) -> str | None:
    """A published entry's index, which may be written with its rating."""
    index = values.split_index(entry.get("rating"))[1] or entry.get("index")
    return None if values.is_blank(index) else str(index)


def index_key(entry: Data) -> tuple[tuple[str, str], str | None]:
    """What tells a published entry from the others of a player."""
    return list_key(entry), index_of(entry)


def rating_key(entry: Data) -> tuple[tuple[str, str], str]:
    return list_key(entry), str(values.split_index(entry.get("rating"))[0])


def _rating_on(player: Data, system: str, day: date) -> Number | None:
    try:
        record, _ = read_record(player)
        return rate_record(record, SYSTEMS[system]).shown_on(day)
    except InputError:
        return None

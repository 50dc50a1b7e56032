"""Entries in tournaments and rows of a list, joined into groups that are each one person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Protocol

from elocalc.model.identity.ids import OWN, are_numbered_apart, id_kind, ids_by_name, usual_kind
from elocalc.model.identity.lookalikes import may_be
from elocalc.model.identity.spelling import HANDLE_KEYS, NAME_KEYS, Key, name_key
from elocalc.model.tournament import Tournament

_MOST_NAMESAKES = 30  # more are not compared pair by pair, and stay apart
APART = "\0"  # the kind, and the prefix, of an ID from a source that numbers its players otherwise

Seat = tuple[int, int]  # a tournament's index, and a player's in it


class Named(Protocol):
    """A row of a players table or of a rating list."""

    @property
    def name(self) -> str: ...
    @property
    def id(self) -> str: ...


@dataclass(eq=False, slots=True)
class Group:
    """The entries that are one person's so far."""

    names: list[str]
    ids: dict[str, str] = field(default_factory=dict)  # by kind; the list's comes first
    row: int | None = None  # in the list
    seats: list[Seat] = field(default_factory=list)
    online: bool = False
    unknown: bool = False
    ambiguous: bool = False  # it fits several others equally, so it stays apart from them all

    @property
    def id(self) -> str:
        return next(iter(self.ids.values()), "")


@dataclass(frozen=True, slots=True)
class IdConflict:
    """An ID beside a name that has nothing in common with its owner's."""

    seat: Seat
    owner: str


class Matching:
    """Groups by ID and exact name as entries are added, then by ever wider spellings."""

    def __init__(
        self, tournaments: Sequence[Tournament], listed: Sequence[Named], apart: Iterable[str]
    ) -> None:
        self.groups: dict[Group, None] = {}
        self.conflicts: list[IdConflict] = []
        self._tournaments, self._listed, self._apart = tournaments, listed, frozenset(apart)
        self._rows: dict[int, Group] = {}
        self._row_of_id = {row.id: index for index, row in enumerate(listed) if row.id}
        self._exact: dict[tuple[str, str], Group] = {}
        self.numbered_apart = _numbered_apart(tournaments, listed)
        self._own_numbers = {
            number
            for number, tournament in enumerate(tournaments)
            if usual_kind(each.id for each in tournament.players) == OWN
        } - self.numbered_apart

    def add(self, seat: Seat, name: str, id: str, *, unknown: bool) -> None:
        tournament = self._tournaments[seat[0]]
        if id and seat[0] in self.numbered_apart:
            id = APART + id
        id = id or (name if name in self._row_of_id else "")
        key = (id, "" if id else name)
        group = self._with_id(id) if id else self._exact.get(key)
        if id and group and not any(may_be(name, each) for each in group.names[:_MOST_NAMESAKES]):
            self.conflicts.append(IdConflict(seat, group.names[0]))
            key, id = (id, name), ""
            group = self._exact.get(key)
        if group and group.seats and group.seats[-1][0] == seat[0] and tournament.starting_list:
            group = Group([name])
        elif unknown and not id:
            group = Group([name], unknown=True)
        elif group is None:
            ids = {OWN: id} if id and seat[0] in self._own_numbers else _by_kind(id)
            group = self._exact[key] = Group([name], ids)
        group.seats.append(seat)
        group.online |= bool(tournament.site_ratings)
        if name not in group.names and not unknown:
            group.names.append(name)
        self.groups[group] = None

    def widen(self) -> None:
        for key in HANDLE_KEYS:
            self._join(key, handles=True)
        for key in NAME_KEYS:
            self._join(key)
        if self._listed:
            self._join(name_key, rows_only=True)

    def _with_id(self, id: str) -> Group | None:
        row = self._row_of_id.get(id)
        return self._exact.get((id, "")) if row is None else self._row(row)

    def _row(self, index: int) -> Group:
        if index not in self._rows:
            row = self._listed[index]
            self._rows[index] = Group([row.name or row.id], _by_kind(row.id), index)
        return self._rows[index]

    def _join(self, key: Key, *, handles: bool = False, rows_only: bool = False) -> None:
        """Joins the groups that share a key. With `rows_only`, only a group to an unused row."""
        free = [
            group
            for group in self.groups
            if not (group.unknown or group.ambiguous or (group.online and not handles))
            and (key is str or self._apart.isdisjoint(group.names))
        ]
        if all(group.row is not None for group in free):
            return
        sharing: dict[str, dict[Group, None]] = defaultdict(dict)
        for group in free:
            for text in filter(None, map(key, group.names)):
                sharing[text][group] = None
        for index, row in enumerate(self._listed):
            if (text := key(row.name)) in sharing and (key is str or row.name not in self._apart):
                sharing[text][self._row(index)] = None
        for members in sharing.values():
            alive = [each for each in members if each.names]
            if len(alive) > 1 and not (rows_only and not _is_one_with_rows(alive)):
                self._join_unless_two(alive)

    def _join_unless_two(self, members: Sequence[Group]) -> None:
        """A group joins those that it may be, as long as they may all be each other."""
        if len(members) > _MOST_NAMESAKES:
            for group in members:
                group.ambiguous = group.row is None and not group.id
            return
        fitting = {group: {group} for group in members}
        for one, other in combinations(members, 2):
            if not self._are_two(one, other):
                fitting[one].add(other)
                fitting[other].add(one)
        for group, fits in fitting.items():
            if all(fitting[each] == fits for each in fits):
                self._merge([each for each in members if each in fits and each.names])
            elif group.row is None and any(not fits <= fitting[each] for each in fits):
                group.ambiguous = True

    def _merge(self, members: Sequence[Group]) -> None:
        kept = next((group for group in members if group.row is not None), members[0])
        for group in members:
            if group is not kept:
                kept.names += [name for name in group.names if name not in kept.names]
                kept.seats += group.seats
                kept.ids |= group.ids
                kept.online |= group.online
                group.names = []
                del self.groups[group]
                self.groups[kept] = None

    def _are_two(self, one: Group, other: Group) -> bool:
        if one.ids.keys() & other.ids.keys() or (one.row is not None and other.row is not None):
            return True
        return not set(self._occasions(one)).isdisjoint(self._occasions(other))

    def _occasions(self, group: Group) -> Iterator[object]:
        """Where one person cannot be twice: a starting list, a game, a round."""
        for number, index in group.seats:
            if self._tournaments[number].starting_list:
                yield number
            else:
                yield from self._games.get((number, index), ())

    @cached_property
    def _games(self) -> Mapping[Seat, list[object]]:
        found: dict[Seat, list[object]] = defaultdict(list)
        for number, tournament in enumerate(self._tournaments):
            games = [] if tournament.starting_list else tournament.pairings
            # A club may count its rounds from 1 on every evening.
            seats = {(each.round, each.white, each.on) for each in games if each.round}
            by_day = len({seat[:2] for seat in seats}) < len(seats)
            for place, game in enumerate(games):
                day = game.on if by_day else None
                occasion = (number, game.round, day) if game.round else (number, place)
                for index in (game.white, game.black):
                    if index is not None:
                        found[number, index].append(occasion)
        return found


def _by_kind(id: str) -> dict[str, str]:
    if id.startswith(APART):
        return {APART: id.removeprefix(APART)}
    return {id_kind(id): id} if id else {}


def _numbered_apart(tournaments: Sequence[Tournament], listed: Sequence[Named]) -> set[int]:
    """The tournaments whose IDs are of another kind than those of the list and the earlier ones."""
    listed_ids = {row.id: row.name for row in listed if row.id}
    numbered = {
        number: players
        for number, tournament in enumerate(tournaments)
        if (players := [(each.name, each.id) for each in tournament.players if each.id])
    }
    # One player with the list's name and ID settles it, and saves keying a long list by name.
    agreeing = {n for n, own in numbered.items() if any(listed_ids.get(i) == e for e, i in own)}
    if len(agreeing) == len(numbered) or len(numbered) + bool(listed_ids) < 2:
        return set()
    known, apart = ids_by_name((name, id) for id, name in listed_ids.items()), set()
    for number, players in numbered.items():
        own = ids_by_name(players)
        if are_numbered_apart(known, own):
            apart.add(number)
        else:
            known |= {name: ids | known.get(name, set()) for name, ids in own.items()}
    return apart


def _is_one_with_rows(members: Sequence[Group]) -> bool:
    return sum(bool(group.seats) for group in members) == 1

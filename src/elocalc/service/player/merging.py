"""Two seasons merged into one, with the same comparison as any other games that come in."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import deepcopy

from elocalc.model.identity import name_key
from elocalc.model.sameness import Comparison
from elocalc.service.player.differences import differences, with_theirs
from elocalc.service.player.joining import Joining
from elocalc.service.player.plain import Fields, filled
from elocalc.service.player.seeing import rows_of
from elocalc.service.player.updating import index_key, index_of, list_key, rating_key
from elocalc.service.season.document import Data, checked

_Key = Callable[[Data], Hashable]
_BY_UID = ("hands", "opened")  # lists that the pages keep in the document, and that are not read


class PlayerMerge(Joining):
    """A player who is in both seasons."""

    def __init__(self, place: int, mine: Data, theirs: Data) -> None:
        super().__init__(rows_of(mine, "events"), rows_of(theirs, "events"), backup=True)
        self.place, self.mine, self._theirs = place, mine, theirs
        held, ratings = rows_of(mine, "published"), rows_of(theirs, "published")
        self._ratings = _places(held, ratings, [index_key, rating_key, list_key], _is_other_rating)
        same = {at: ratings[index] for index, at in self._ratings.items()}
        self.differences = list(differences(mine, theirs, same))
        self._settled = mine

    def settle(self, answers: Mapping[str, str], prefix: str) -> None:
        """Takes the other record's value for each difference whose key has an answer."""
        taken = (each for each in self.differences if answers.get(prefix + each.key))
        self._settled = with_theirs(self.mine, taken)

    def player(self, comparison: Comparison) -> Fields:
        """With all that either has. A difference that was not settled keeps the held value."""
        mine, theirs = self._settled, self._theirs
        norms = rows_of(mine, "norms"), rows_of(theirs, "norms")
        lists = {
            "events": self.apply(comparison),
            "published": self._published(),
            "norms": _joined_rows(*norms, _places(*norms, [_uid, _norm_key])),
        }
        player = filled(mine, theirs) | {name: rows for name, rows in lists.items() if rows}
        if all(isinstance(each.get("calculator"), dict) for each in (mine, theirs)):
            player["calculator"] = _with_lists(mine["calculator"], theirs["calculator"])
        return player

    def _published(self) -> list[Data]:
        held, incoming = rows_of(self._settled, "published"), rows_of(self._theirs, "published")
        for index, at in self._ratings.items():
            own, other = held[at], incoming[index]
            # The index puts the ratings of one month in order.
            if index_of(other) and not index_of(own) and rating_key(own) == rating_key(other):
                held[at] = {**own, "index": index_of(other)}
        return _joined_rows(held, incoming, self._ratings)


class Merge:
    """The season in hand and a backup. Give `season` a comparison for each of `players`."""

    def __init__(
        self, mine: object, other: object, answers: Mapping[int, int | None] | None = None
    ) -> None:
        """`answers` say which held player one of the backup's is, or that they are new."""
        self._mine, self._other = checked(mine), checked(other)
        self.held, self.incoming = (rows_of(each, "players") for each in (self._mine, self._other))
        found = _places(self.held, self.incoming, [_uid, _fide_id, _name], _is_other_person)
        said = {index: at for index, at in (answers or {}).items() if index < len(self.incoming)}
        self.places: dict[int, int] = {}  # of the backup's players who are held
        for index, at in [*said.items(), *(each for each in found.items() if each[0] not in said)]:
            if at is not None and at < len(self.held) and at not in self.places.values():
                self.places[index] = at
        self.players = [
            PlayerMerge(at, self.held[at], self.incoming[index])
            for index, at in self.places.items()
        ]
        self.new_players = [e for index, e in enumerate(self.incoming) if index not in self.places]

    def season(self, comparisons: Sequence[Comparison]) -> Fields:
        players = rows_of(self._mine, "players")
        for each, comparison in zip(self.players, comparisons, strict=True):
            players[each.place] = each.player(comparison)
        season = {**_with_lists(self._mine, self._other), "players": players + self.new_players}
        return deepcopy(dict(checked(season)))


def _with_lists(mine: Data, other: Data) -> Fields:
    """Both objects as one, with every item of the pages' own lists."""
    both = filled(mine, other)
    for name in _BY_UID:
        held = rows_of(mine, name)
        uids = set(map(_uid, held)) - {""}
        new = [each for each in rows_of(other, name) if _uid(each) not in uids and each not in held]
        if new:
            both[name] = held + new
    return both


def _places(
    held: Sequence[Data],
    incoming: Sequence[Data],
    keys: Sequence[_Key],
    apart: Callable[[Data, Data], bool] = lambda one, other: False,
) -> dict[int, int]:
    """For each incoming row that is already held, its place. Earlier keys are tried first."""
    places: dict[int, int] = {}
    for key in keys:
        free = defaultdict(list)
        for place in sorted(set(range(len(held))) - set(places.values())):
            free[key(held[place])].append(place)
        for index, row in enumerate(incoming):
            found = free[key(row)] if index not in places and key(row) else []
            if found and not apart(held[found[0]], row):
                places[index] = found.pop(0)
    return places


def _joined_rows(rows: list[Data], incoming: list[Data], places: Mapping[int, int]) -> list[Data]:
    for index, place in places.items():
        rows[place] = filled(rows[place], incoming[index])
    return rows + [row for index, row in enumerate(incoming) if index not in places]


def _uid(row: Data) -> str:
    return str(row.get("uid") or "")


def _fide_id(player: Data) -> str:
    return str(player.get("fide_id") or "")


def _name(player: Data) -> tuple[str, ...]:
    """Nothing for the calculator's nameless players, of whom each device makes its own."""
    name = name_key(str(player.get("name") or ""))
    return (name,) if name or "calculator" not in player else ()


def _is_other_person(one: Data, other: Data) -> bool:
    differ = (
        one.get(n) and other.get(n) and str(one[n]) != str(other[n]) for n in ("fide_id", "born")
    )
    return any(differ) and not (_uid(one) and _uid(one) == _uid(other))


def _is_other_rating(one: Data, other: Data) -> bool:
    return len({index_of(one), index_of(other)} - {None}) > 1


def _norm_key(norm: Data) -> tuple[str, ...]:
    return str(norm.get("title")).upper(), str(norm.get("date") or _name(norm))

"""Incoming rows and a club's games, paired by one test after another, each at most once."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from elocalc.service.club.document import Record

_TURNED = {"1-0": "0-1", "+/-": "-/+", "1/2-0": "0-1/2"}
_TURNED |= {turned: result for result, turned in _TURNED.items()}
_TRIED = 50  # rows that pass one test for a game


class Cells(NamedTuple):
    """A game with its players under their members' names."""

    date: str
    white: str
    black: str
    result: str
    event: str
    round: str
    time: str


Test = Callable[[Cells], Hashable]


def in_all(cells: Cells) -> Hashable:
    return cells


def in_core(cells: Cells) -> Hashable:
    return cells[:4]


def in_seats(cells: Cells) -> Hashable:
    return cells[:3]


def in_players(cells: Cells) -> Hashable:
    return cells.date, min(cells.white, cells.black), max(cells.white, cells.black)


def in_outcome(cells: Cells) -> Hashable:
    """Who beat whom, on any day and with either colour."""
    if cells.white <= cells.black:
        return cells.white, cells.black, cells.result
    return cells.black, cells.white, _TURNED.get(cells.result, cells.result)


def in_days_outcome(cells: Cells) -> Hashable:
    return cells.date, in_outcome(cells)


def as_filed(game: Record) -> Record:
    """As its file last gave it, before any correction on the page."""
    return game | game["was"] if "was" in game else game


class GameMatcher:
    def __init__(self, rows: Sequence[Record], meant: Mapping[str, str]) -> None:
        self._meant = meant
        self.rows = [self.cells(row) for row in rows]
        self.found: dict[int, tuple[Record, str]] = {}  # by row: its game, and the kind of pair
        self._free = dict.fromkeys(range(len(rows)))
        self._used: set[int] = set()

    def cells(self, game: Record) -> Cells:
        white, black = (self._meant.get(name, name) for name in (game["white"], game["black"]))
        occasion = game.get("event", ""), game.get("round", ""), game.get("time", "")
        return Cells(game["date"], white, black, game["result"], *occasion)

    def unpaired(self, games: Iterable[Record]) -> list[Record]:
        return [game for game in games if id(game) not in self._used]

    def pair(
        self,
        games: Iterable[Record],
        test: Test,
        kind: str,
        *,
        strict: bool = False,
        filed: bool = True,
    ) -> None:
        """With `strict`, games of different rounds or hours are never one."""
        games = self.unpaired(games)
        free = self._by(test) if games else {}
        for game in games if free else ():
            cells = self.cells(as_filed(game) if filed else game)
            rows = free.get(test(cells), deque())
            for at in islice(rows, _TRIED):
                if not (strict and _are_apart(cells, self.rows[at])):
                    rows.remove(at)
                    self._join(at, game, kind)
                    break

    def pair_evenings(self, games: Iterable[Record], kind: str, most_days: int | None) -> None:
        """Pairs the games of each day of which most are among the rows under one other date."""
        evenings: dict[str, list[Record]] = defaultdict(list)
        for game in self.unpaired(games):
            evenings[as_filed(game)["date"]].append(game)
        free = self._by(in_outcome) if evenings else {}
        for day, evening in evenings.items():
            fits = [
                [at for at in free.get(in_outcome(self.cells(as_filed(g))), ()) if at in self._free]
                for g in evening
            ]
            days = Counter(other for rows in fits for other in {self.rows[at].date for at in rows})
            near = [each for each in days if most_days is None or _days(each, day) <= most_days]
            other = min(near, key=lambda each: (-days[each], _days(each, day), each), default="")
            for game, rows in zip(evening, fits, strict=True):
                rows = [at for at in rows if at in self._free and self.rows[at].date == other]
                if rows and 2 * days[other] > len(evening):
                    self._join(rows[0], game, kind)

    def _by(self, test: Test) -> dict[Hashable, deque[int]]:
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for at in self._free:
            free[test(self.rows[at])].append(at)
        return free

    def _join(self, at: int, game: Record, kind: str) -> None:
        self.found[at] = game, kind
        del self._free[at]
        self._used.add(id(game))


def _are_apart(one: Cells, other: Cells) -> bool:
    occasions = (one.round, other.round), (one.time, other.time)
    return any(ours and theirs and ours != theirs for ours, theirs in occasions)


def _days(one: str, other: str) -> int:
    return abs(date.fromisoformat(one) - date.fromisoformat(other)).days

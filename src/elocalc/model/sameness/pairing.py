"""The games of two events, paired by one test after another, each game at most once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from elocalc.model.sameness.days import Days, gap, is_within, relate, span_of
from elocalc.model.sameness.seen import SeenEvent, SeenGame, Sitting, differ

_SLIP = 30  # points; a rating this close may be mistyped, or be from another month's list
_TRIED = 60  # games under one key; two players may have met thousands of times

Keys = Callable[[SeenGame], Iterable[Hashable]]
Test = Callable[[SeenGame, SeenGame], bool]


class Pair(NamedTuple):
    """Two games by their indexes, each in the version that matched and seen from one side."""

    held: int
    incoming: int
    old: SeenGame
    new: SeenGame


def meeting(game: SeenGame) -> list[Hashable]:
    """Who played: both players, or else an opponent's name and their rating."""
    if game.is_own:
        return [each for each in (game.opponent, game.opponent_rating) if each]
    return [(game.player, game.opponent)]


def _everything(game: SeenGame) -> list[Hashable]:
    return [(game.player, game.opponent, game.result, game.colour, *game.sitting, game.time)]


def _uid(game: SeenGame) -> list[Hashable]:
    return [game.uid] if game.uid else []


def _meeting_and_day(game: SeenGame) -> list[Hashable]:
    return [(who, game.on) for who in meeting(game)] if game.on else []


def _meeting_and_round(game: SeenGame) -> list[Hashable]:
    return [(who, game.round) for who in meeting(game)] if game.round else []


def outcome(game: SeenGame) -> list[Hashable]:
    """Who played, and the result."""
    return [(who, game.result) for who in meeting(game)]


def _seat_and_round(game: SeenGame) -> list[Hashable]:
    players = (game.player,) if game.is_own else (game.player, game.opponent)
    return [(player, game.round) for player in players if player and game.round]


def _seat_day_and_result(game: SeenGame) -> list[Hashable]:
    sides = (game,) if game.is_own else (game, game.turned())
    return [(side.player, side.result, side.on) for side in sides if side.player and side.on]


def _other_opponent(old: SeenGame, new: SeenGame) -> bool:
    return bool(old.opponent and new.opponent) and not old.names_same_opponent(new)


def _same_hour(old: SeenGame, new: SeenGame) -> bool:
    return not (differ(old.round, new.round) or differ(old.time, new.time))


def _could_be_one(old: SeenGame, new: SeenGame) -> bool:
    """Whether nothing but the date and the result could tell them apart."""
    if _other_opponent(old, new) or not _same_hour(old, new):
        return False
    return not differ(old.colour, new.colour)


def _on_one_day(old: SeenGame, new: SeenGame) -> bool:
    return _could_be_one(old, new) and not differ(old.on, new.on)


def _equal(old: SeenGame, new: SeenGame) -> bool:
    return bool(old.opponent) or old.opponent_rating == new.opponent_rating


def _equal_result(old: SeenGame, new: SeenGame) -> bool:
    return old.result is new.result and _on_one_day(old, new)


def _with_colours_mistyped(old: SeenGame, new: SeenGame) -> bool:
    return old.result is new.result and _same_hour(old, new) and not _other_opponent(old, new)


def near_rating(old: SeenGame, new: SeenGame) -> bool:
    """Whether two of a player's own games are against about the same rating."""
    ours, theirs = old.opponent_rating, new.opponent_rating
    return bool(old.is_own and ours and theirs and -_SLIP <= ours - theirs <= _SLIP)


def _like_rating_and_result(old: SeenGame, new: SeenGame) -> bool:
    are_unrated = old.opponent_rating is None and new.opponent_rating is None
    return old.result is new.result and (are_unrated or near_rating(old, new))


class Side:
    """An event with its games looked up by key. One may be compared with many others."""

    def __init__(self, event: SeenEvent) -> None:
        self.event = event
        self.taken: set[int] = set()  # games that are paired for good
        self._indexes: dict[Keys, dict[Hashable, list[tuple[int, SeenGame]]]] = {}

    @cached_property
    def versions(self) -> list[tuple[int, SeenGame]]:
        """Each game by index. Corrected ones go last, as one may have become another's twin."""
        games = list(enumerate(self.event.games))
        plain = [(at, game) for at, game in games if not (game.filed or game.removed)]
        filed = [(at, game.filed) for at, game in games if game.filed]
        corrected = [(at, game) for at, game in games if game.filed or game.removed]
        return [
            (at, game if game.is_own or game.player <= game.opponent else game.turned())
            for at, game in (*plain, *filed, *corrected)
        ]

    @cached_property
    def sizes(self) -> Counter[Sitting]:
        return Counter(game.sitting for game in self.event.games)

    def by(self, keys: Keys) -> dict[Hashable, list[tuple[int, SeenGame]]]:
        if keys not in self._indexes:
            index = self._indexes[keys] = defaultdict(list)
            for at, game in self.versions:
                for key in keys(game):
                    index[key].append((at, game))
        return self._indexes[keys]


class Pairing:
    """The pairs between a held event and an incoming one."""

    def __init__(self, held: Side, incoming: Side, pairs: Iterable[Pair] = ()) -> None:
        self.held, self.incoming = held, incoming
        self.pairs: list[Pair] = []
        self._old: set[int] = set()
        self._new: set[int] = set()
        self._join(pairs)

    def pair_alike(self) -> None:
        """Pair the games that resemble each other, whether or not the events are one."""
        self._pair(_uid, lambda old, new: True)
        self._pair(_everything, _equal)
        self._pair(_meeting_and_day, _equal_result)
        self._pair(_meeting_and_round, self._equal_in_time)
        self._pair_sittings()
        self._pair(_meeting_and_day, _on_one_day)
        if bool(self.held.event.source) != bool(self.incoming.event.source):
            self._pair(_meeting_and_day, _with_colours_mistyped)
        self._pair(_meeting_and_round, self._in_time)
        if self.held.event.is_own:
            self._pair_in_place(_like_rating_and_result)
            self._pair(meeting, self._in_time)
            self._pair_in_place(near_rating)
        else:
            self._pair(meeting, self._in_paired_sittings())

    def pair_corrected(self, *, is_version: bool) -> None:
        """Pair what is left of one event given twice, where a game may differ in several cells."""
        self._pair(_meeting_and_round, self._between_the_same_people)
        if self.held.event.is_own or is_version:
            self._pair(_seat_and_round, self._at_one_hour)
        if is_version:
            self._pair(_meeting_and_day, self._between_the_same_people)
            self._pair(outcome, self._displaced)
            self._pair(meeting, self._displaced)
            self._pair_in_place(near_rating)
            self._pair(_seat_day_and_result, self._in_paired_sittings(_same_hour))
        if is_version and self.held.event.is_own:
            self._pair_in_place(self._at_one_hour)

    def _days(self, old: Sitting, new: Sitting) -> Days:
        return relate(self.held.event, old, self.incoming.event, new)

    def _at_one_hour(self, old: SeenGame, new: SeenGame) -> bool:
        return _same_hour(old, new) and not self._days(old.sitting, new.sitting).differ

    def _displaced(self, old: SeenGame, new: SeenGame) -> bool:
        """Whether one of the two falls where the other's event would have had it."""
        is_missed = is_within(old.on, self.incoming.event) or is_within(new.on, self.held.event)
        return is_missed and not (old.removed or old.kept) and _could_be_one(old, new)

    def _between_the_same_people(self, old: SeenGame, new: SeenGame) -> bool:
        return self._at_one_hour(old, new) and not _other_opponent(old, new)

    def _in_time(self, old: SeenGame, new: SeenGame) -> bool:
        return self._at_one_hour(old, new) and _could_be_one(old, new)

    def _equal_in_time(self, old: SeenGame, new: SeenGame) -> bool:
        return old.result is new.result and self._in_time(old, new)

    def _in_paired_sittings(self, test: Test = _could_be_one) -> Test:
        """The test, for games of a round or an evening that is paired already, or still free."""
        sittings = {(pair.old.sitting, pair.new.sitting) for pair in self.pairs}
        olds, news = {old for old, _ in sittings}, {new for _, new in sittings}

        def passes(old: SeenGame, new: SeenGame) -> bool:
            is_free = old.sitting not in olds and new.sitting not in news
            is_one = (old.sitting, new.sitting) in sittings or (is_free and old.on == new.on)
            return is_one and test(old, new)

        return passes

    def _is_free(self, pair: Pair) -> bool:
        return not (
            pair.held in self._old
            or pair.held in self.held.taken
            or pair.incoming in self._new
            or pair.incoming in self.incoming.taken
        )

    def _join(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            if self._is_free(pair):
                self.pairs.append(pair)
                self._old.add(pair.held)
                self._new.add(pair.incoming)

    def _pair(self, keys: Keys, test: Test) -> None:
        self._join(self._fitting(keys, test))

    def _fitting(self, keys: Keys, test: Test) -> Iterator[Pair]:
        """The free pairs that share a key and pass a test, looked up from the smaller event."""
        small, large, paired, others = self.held, self.incoming, self._old, self._new
        if len(small.versions) > len(large.versions):
            small, large, paired, others = large, small, others, paired
        for at, game in small.versions:
            if at in paired or at in small.taken:
                continue
            for key in keys(game):
                found = large.by(keys).get(key, ())
                for other_at, other in islice((e for e in found if e[0] not in others), _TRIED):
                    if at in paired:
                        break
                    if small is self.held:
                        pair = Pair(at, other_at, game, other.facing(game))
                    else:
                        pair = Pair(other_at, at, other, game.facing(other))
                    if self._is_free(pair) and test(pair.old, pair.new):
                        yield pair

    def _pair_sittings(self) -> None:
        """Pair each round or evening with the one that has most of its results, under any date."""
        votes: dict[tuple[Sitting, Sitting], dict[tuple[int, int], Pair]] = defaultdict(dict)
        for pair in self._fitting(outcome, _could_be_one):
            votes[pair.old.sitting, pair.new.sitting][pair.held, pair.incoming] = pair

        def closeness(sittings: tuple[Sitting, Sitting]) -> tuple[bool, int, int]:
            old, new = sittings
            days = gap(span_of(self.held.event, old), span_of(self.incoming.event, new))
            return self._days(old, new).differ, -_count(votes[sittings].values()), days

        for old, new in sorted(votes, key=closeness):
            free = [pair for pair in votes[old, new].values() if self._is_free(pair)]
            is_most = 2 * _count(free) > min(self.held.sizes[old], self.incoming.sizes[new])
            is_shifted = self._days(old, new) in (Days.COULD_MEET, Days.NEAR, Days.APART)
            if is_most or not is_shifted:
                self._join(free)

    def _pair_in_place(self, test: Test) -> None:
        """Pair games that stand in the same place after a pair, or after the start."""
        old, new = self.held.event.games, self.incoming.event.games
        for held, incoming in [*((p.held, p.incoming) for p in self.pairs), (-1, -1)]:
            for at, other in zip(
                range(held + 1, len(old)), range(incoming + 1, len(new)), strict=False
            ):
                pair = Pair(at, other, old[at], new[other])
                if not self._is_free(pair):
                    break
                is_apart = self._days(pair.old.sitting, pair.new.sitting) is Days.APART
                if not is_apart and _could_be_one(pair.old, pair.new) and test(pair.old, pair.new):
                    self._join([pair])


def _count(pairs: Collection[Pair]) -> int:
    """How many of these could be joined together, at most."""
    return min(len({pair.held for pair in pairs}), len({pair.incoming for pair in pairs}))

"""How likely it is that paired games are the same games, and two events the same event.

Each sign has a weight, roughly the doublings of the odds that it is worth, and the sum decides.
"""

from enum import IntEnum
from functools import cached_property

from elocalc.model.sameness.days import Days, gap, relate
from elocalc.model.sameness.pairing import Pair, Pairing, Side, near_rating
from elocalc.model.sameness.seen import SeenEvent, SeenGame, Sitting, differ
from elocalc.model.score import Score

# Of each pair of games
_SAME_RATING = 6  # of the opponent, among a player's own games
_SAME_OPPONENT = 4
_NEAR_RATING = 3
_SAME_PLAYERS = 2  # in a club the same few people meet every week
_SAME_RESULT, _OTHER_RESULT = 1, -2
_SAME_ROUND = 1
_SAME_DAY = 2
_UNPAIRED = -3  # a game in a round or on a day that both have, with none like it in the other
# Of the two events
_DAYS = {Days.EQUAL: 4, Days.MEET: 4, Days.COULD_MEET: 1, Days.UNKNOWN: 0}
_DAYS |= {Days.NEAR: -4, Days.APART: -12}
_SAME_NAME, _LIKE_NAME, _OTHER_NAME = 4, 3, -4
_SAME_SOURCE = 1
_TYPED_SIDES = {0: 0, 1: 1, 2: -2}  # a file often follows what was typed; nobody means to retype
# What the sum must reach
_POSSIBLE, _LIKELY, _SURE = 3, 8, 15

_TELLING = {True: 3, False: 6}  # equal games that are no chance: a player's own, and a club's
_NEXT_ROUND = 45  # days, in a league


class Likeness(IntEnum):
    NONE = 0
    POSSIBLE = 1  # worth a question, with "no" as the likelier answer
    LIKELY = 2
    SURE = 3


def _who(pair: Pair) -> int:
    """What the players show. An unrated opponent with no name shows nothing."""
    old, new = pair.old, pair.new
    is_named = bool(old.player) and old.player == new.player and old.names_same_opponent(new)
    if not old.is_own:
        return _SAME_PLAYERS * is_named
    if old.opponent_rating is not None and old.opponent_rating == new.opponent_rating:
        return _SAME_RATING
    return _SAME_OPPONENT if is_named else _NEAR_RATING * near_rating(old, new)


def _has_one_result(pair: Pair) -> bool:
    results = pair.old.result, pair.new.result
    return results[0] is results[1] or Score.PENDING in results


def _has_one_uid(pair: Pair) -> bool:
    return bool(pair.old.uid) and pair.old.uid == pair.new.uid


class Link:
    """A held event beside an incoming one: their pairs of games, and what those prove."""

    def __init__(self, held: Side, incoming: Side, *, chosen: bool = False) -> None:
        self.held, self.incoming = ours, theirs = held.event, incoming.event
        self._sides = held, incoming
        self._chosen = chosen or bool(ours.uid and ours.uid == theirs.uid)
        self._same_name = bool(ours.words) and ours.words == theirs.words
        # One name may be part of the other, as Winter is of Winter Open 2026.
        is_named = bool(ours.words and theirs.words)
        self._like_name = is_named and (ours.words <= theirs.words or theirs.words <= ours.words)
        self.other_name = is_named and not self._like_name
        self.same_source = bool(ours.source) and ours.source == theirs.source
        self._is_refresh = self.same_source and theirs.is_fetched
        self._typed_sides = (not ours.source) + (not theirs.source)

        pairing = Pairing(held, incoming)
        pairing.pair_alike()
        self._alike = self._without_other_days(pairing.pairs)
        self._met = [pair for pair in self._alike if _who(pair)]
        self.likeness = self._likeness()  # of the two as a whole
        self.is_one_event = bool(self.likeness) and self._is_one_event()
        if self.likeness >= Likeness.LIKELY:
            pairing = Pairing(held, incoming, self._alike)
            pairing.pair_corrected(is_version=self._is_version)
            self.pairs = pairing.pairs
        else:
            self.pairs = [pair for pair in self._alike if self.likeness_of(pair)]

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher for the link that should have the first pick of the games."""
        return self._chosen, self.likeness, self._weight

    def likeness_of(self, pair: Pair) -> Likeness:
        """How likely it is that the two are one game."""
        if _has_one_uid(pair):
            return Likeness.SURE
        if self.days_of(pair).differ:
            return min(self.likeness, Likeness.LIKELY)
        return max(self.likeness, self._alone(pair))

    def found_on_their_day(self) -> set[int]:
        """The incoming games that this link likely has, under the very same date."""
        likely = (pair for pair in self.pairs if self.likeness_of(pair) >= Likeness.LIKELY)
        return {pair.incoming for pair in likely if self.days_of(pair) is Days.EQUAL}

    def give_up(self, found: set[int]) -> None:
        """A game that is held under its own date is not another one, moved there."""
        self.pairs = [
            pair
            for pair in self.pairs
            if pair.incoming not in found or _has_one_uid(pair) or not self.days_of(pair).differ
        ]

    def covers(self, game: SeenGame) -> bool:
        """Whether the incoming event reaches a held game's round or date."""
        new = self.incoming
        if self._is_refresh:
            return True
        if game.round and new.rounds and (new.words or not game.on or new.has_one_date):
            return game.round in new.rounds
        if game.on and new.days and (self.same_source or self._same_name):
            return min(new.days) <= game.on <= max(new.days)
        if game.is_own and not (game.round or game.on):
            return bool(self._met) and len(new.games) >= len(self.held.games)
        return game.on in new.days

    def days_of(self, pair: Pair) -> Days:
        return relate(self.held, pair.old.sitting, self.incoming, pair.new.sitting)

    def _without_other_days(self, pairs: list[Pair]) -> list[Pair]:
        """Games on two stated days are two games, unless all or a whole evening's have moved."""
        days = {pair: self.days_of(pair) for pair in pairs}
        moved = [pair for pair in pairs if days[pair].differ]
        fewer = min(len(self.held.games), len(self.incoming.games))
        # Two players may well draw each other again and again.
        meetings = {
            (pair.old.player, pair.old.opponent, pair.old.opponent_rating) for pair in moved
        }
        is_all_moved = len(meetings) >= _TELLING[self.held.is_own] and 5 * len(moved) >= 4 * fewer
        if self._chosen or (is_all_moved and not self.other_name):
            return pairs
        is_anchored = Days.EQUAL in days.values()

        def stays(pair: Pair) -> bool:
            if not is_anchored:
                return days[pair] is Days.NEAR and 2 * len(pairs) > fewer
            is_evening = self._sides[0].sizes[pair.old.sitting] >= _TELLING[True]
            has_left = pair.old.on not in self.incoming.days and pair.new.on not in self.held.days
            is_round = self._like_name and bool(pair.old.round and pair.new.round)
            return is_round or (is_evening and has_left and (self.same_source or self._like_name))

        return [p for p in pairs if not days[p].differ or _has_one_uid(p) or stays(p)]

    @cached_property
    def _room(self) -> int:
        """How many pairs there would be if the two were one where they overlap."""
        held, incoming = self._sides
        return min(
            _within_reach(held, self.incoming, {pair.old.sitting for pair in self._alike}),
            _within_reach(incoming, self.held, {pair.new.sitting for pair in self._alike}),
        )

    @cached_property
    def _weight(self) -> int:
        if not self._met:
            return 0
        weight = sum(map(self._weight_of, self._met))
        weight += _UNPAIRED * (self._room - len(self._alike))
        weight += max(_DAYS[self.days_of(pair)] for pair in self._met)
        weight += _SAME_NAME if self._same_name else _LIKE_NAME * self._like_name
        weight += _OTHER_NAME * self.other_name + _SAME_SOURCE * self.same_source
        return weight + _TYPED_SIDES[self._typed_sides]

    def _weight_of(self, pair: Pair) -> int:
        old, new = pair.old, pair.new
        is_same_round = old.round == new.round if old.round and new.round else None
        if is_same_round is None:  # then the order may show it
            is_same_round = pair.held == pair.incoming
        return (
            _who(pair)
            + (_SAME_RESULT if _has_one_result(pair) else _OTHER_RESULT)
            + _SAME_ROUND * is_same_round
            + _SAME_DAY * (self.days_of(pair) is Days.EQUAL)
        )

    def _likeness(self) -> Likeness:
        if self._chosen or any(map(_has_one_uid, self._alike)):
            return Likeness.SURE
        if differ(self.held.kind, self.incoming.kind):
            return Likeness.NONE
        if self._is_refresh and any(map(_has_one_result, self._met)) and self._is_version:
            return Likeness.SURE
        reached = sum(self._weight >= least for least in (_POSSIBLE, _LIKELY, _SURE))
        return max(min(Likeness(reached), self._ceiling()), self._by_name(), self._as_a_copy())

    def _ceiling(self) -> Likeness:
        """The most that the weights can prove."""
        agreed = sum(map(_has_one_result, self._met))
        if len(self._met) - agreed > max(1, len(self._met) // 3):  # too many to be corrections
            return Likeness.NONE if self.other_name else Likeness.POSSIBLE
        days = {self.days_of(pair) for pair in self._met}
        is_dated = Days.EQUAL in days or Days.MEET in days
        if len(self._met) == 1 and self._typed_sides == 2 and not self._like_name:
            # Typed twice, it may well have been played twice, unless that day's games go on.
            goes_on = is_dated and len(self.incoming.games) > len(self.held.games)
            return Likeness.LIKELY if goes_on else Likeness.POSSIBLE
        is_telling = agreed >= _TELLING[self.held.is_own] and not all(each.differ for each in days)
        is_proved = is_telling or (is_dated and (agreed >= 2 or self._like_name))
        return Likeness.SURE if is_proved and 4 * agreed >= 3 * self._room else Likeness.LIKELY

    def _as_a_copy(self) -> Likeness:
        """What it shows that the two have the very same games, in the same order."""
        ours, theirs = self.held.games, self.incoming.games
        if len(ours) != len(theirs) or len(self._alike) != len(ours) or not ours:
            return Likeness.NONE
        if self.other_name or self.held.span != self.incoming.span:
            return Likeness.NONE
        if any(pair.held != pair.incoming or pair.old.changes(pair.new) for pair in self._alike):
            return Likeness.NONE
        is_proved = self.same_source or len(self._met) >= _TELLING[True]
        return Likeness.SURE if is_proved else Likeness(len(ours) > 1)

    def _alone(self, pair: Pair) -> Likeness:
        """What one pair shows by itself, whatever the other games of the two events."""
        old, new = pair.old, pair.new
        if differ(self.held.kind, self.incoming.kind) or self.days_of(pair) is not Days.EQUAL:
            return Likeness.NONE
        is_named = old.names_same_opponent(new) and bool(old.player)
        if is_named and old.time and old.time == new.time:
            return Likeness.SURE
        if is_named and not _has_one_result(pair) and self._typed_sides == 1:
            return Likeness.NONE if self.other_name else Likeness.LIKELY  # a slip in the typing
        if not _has_one_result(pair) or not (is_named or _who(pair) == _SAME_RATING):
            return Likeness.NONE
        if self.other_name:
            return Likeness.POSSIBLE if old.is_own else Likeness.NONE
        is_pinned = bool(old.round and new.round) or len(self._alike) == self._room
        if is_named and is_pinned and self._typed_sides < 2:
            return Likeness.SURE
        return Likeness.LIKELY if is_named and self._typed_sides == 1 else Likeness.POSSIBLE

    def _by_name(self) -> Likeness:
        """What the names show, with or without games in common."""
        ours, theirs = self.held, self.incoming
        days = gap(ours.span, theirs.span)
        if not self._like_name or days > _NEXT_ROUND:
            return Likeness.NONE
        is_dated, is_at_odds = bool(ours.span and theirs.span), 2 * len(self._met) < self._room
        if is_dated and not days:
            return Likeness.SURE if self._same_name and not is_at_odds else Likeness.LIKELY
        if ours.rounds and theirs.rounds:
            if ours.rounds.isdisjoint(theirs.rounds):
                return Likeness.LIKELY  # it goes on
            return Likeness.NONE if is_dated else Likeness.POSSIBLE
        # A club's evenings all have one name.
        return Likeness.POSSIBLE if ours.is_own or theirs.is_own or not is_dated else Likeness.NONE

    @property
    def _is_version(self) -> bool:
        """Whether enough games are paired that the rest may be corrections."""
        if self._met and (self.held.is_own or self._same_name):
            return 2 * len(self._met) >= self._room
        return 2 * len(self._alike) > self._room and bool(self._met or self._chosen)

    def _is_one_event(self) -> bool:
        """Whether the link is between the events as wholes, and not just some of their games."""
        ours, theirs = self.held, self.incoming
        if self.likeness < Likeness.LIKELY and any(map(_has_one_uid, self._alike)):
            return False  # a game that was moved to another event is still that game
        if self._chosen or self._by_name():
            return True
        if self.same_source and not (ours.words or theirs.words):
            return True
        # A sheet of many days may take in an event or an evening without being it.
        for whole, part in ((ours, theirs), (theirs, ours)):
            is_sheet = whole.source and not (whole.words or whole.rounds) and len(whole.days) > 1
            if is_sheet and 2 * len(self._alike) <= len(whole.games) and part.span:
                return False
        return 2 * len(self._alike) >= min(len(ours.games), len(theirs.games))


def _within_reach(side: Side, other: SeenEvent, paired: set[Sitting]) -> int:
    """How many of one side's games are in a sitting that the other event has too."""
    ours = side.event
    if len(ours.days) > 1 and not (ours.rounds or ours.is_own) and other.rounds and not other.days:
        # Of many evenings, only those that are paired can be told to be the other's rounds.
        return sum(side.sizes[sitting] for sitting in paired)
    is_dated = not (side.event.has_one_date or other.has_one_date) and other.days
    return sum(
        size
        for (day, number), size in side.sizes.items()
        if (day, number) in paired
        or not (
            (day and is_dated and day not in other.days)
            or (number and other.rounds and number not in other.rounds)
        )
    )

"""How likely it is that paired games are the same games, and two events the same event."""

from collections import Counter, defaultdict
from enum import IntEnum
from functools import cached_property

from elocalc.model.sameness.pairing import (
    LONG_EVENT,
    TYPED_LATE,
    Pair,
    Pairing,
    Side,
    near_rating,
)
from elocalc.model.sameness.seen import SeenEvent, SeenGame, Sitting, days_between, differ
from elocalc.model.score import Score

_TELLING = 3  # so many equal games do not come together by chance
_TELLING_IN_A_CLUB = 6  # where the same few people meet every week
_NEXT_ROUND = 45  # days, in a league


class Likeness(IntEnum):
    NONE = 0
    POSSIBLE = 1  # worth a question, with "no" as the likelier answer
    LIKELY = 2
    SURE = 3


def _is_meeting(pair: Pair) -> bool:
    """Whether the two name the same people. An unrated opponent with no name proves nothing."""
    old, new = pair.old, pair.new
    if old.uid and old.uid == new.uid:
        return True
    if old.opponent and new.opponent:
        return bool(old.player) and old.player == new.player and old.names_same_opponent(new)
    return old.is_own and old.opponent_rating is not None and not _rated_otherwise(pair)


def _rated_otherwise(pair: Pair) -> bool:
    return pair.old.opponent_rating != pair.new.opponent_rating


def _has_one_result(pair: Pair) -> bool:
    results = pair.old.result, pair.new.result
    return results[0] is results[1] or Score.PENDING in results


class Link:
    """A held event beside an incoming one: their pairs of games, and what those prove."""

    def __init__(self, held: Side, incoming: Side, *, chosen: bool = False) -> None:
        self.held, self.incoming = held.event, incoming.event
        self._sides = held, incoming
        self._chosen = chosen or bool(self.held.uid and self.held.uid == self.incoming.uid)
        pairing = Pairing(held, incoming)
        pairing.pair_alike()
        self._moved = self._judge_moved(pairing.pairs)
        self._alike = [
            pair for pair in pairing.pairs if self._moved.get(pair.incoming) is not Likeness.NONE
        ]
        self._met = [pair for pair in self._alike if _is_meeting(pair)]
        self._agreed = [pair for pair in self._met if _has_one_result(pair)]
        self.likeness = self._likeness()
        self.is_one_event = self._is_one_event()
        self.pairs = list(self._alike)
        if self.likeness >= Likeness.LIKELY:
            pairing = Pairing(held, incoming, self._alike)
            pairing.pair_corrected(mostly_paired=self._is_version)
            self.pairs = pairing.pairs

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher for the link that should have the first pick of the games."""
        equal = sum(not pair.old.changes(pair.new) for pair in self._agreed)
        return self._chosen, self.likeness, equal, len(self._alike), self._same_name

    def likeness_of(self, pair: Pair) -> Likeness:
        """How likely the two are one game, if the link holds."""
        old, new = pair.old, pair.new
        if old.uid and old.uid == new.uid:
            return Likeness.SURE
        if pair.incoming in self._moved:
            return max(Likeness.POSSIBLE, min(self._moved[pair.incoming], self.likeness))
        return self.likeness

    def covers(self, game: SeenGame) -> bool:
        """Whether the incoming event reaches a held game's round or date."""
        new = self.incoming
        if game.round and new.rounds and not (game.on and new.days and not self.is_one_event):
            return game.round in new.rounds
        if game.on and new.days and (self._same_source or self._same_name):
            return min(new.days) <= game.on <= max(new.days)
        return game.on in new.days

    # What the two events say of themselves

    @cached_property
    def _same_name(self) -> bool:
        return bool(self.held.words) and self.held.words == self.incoming.words

    @cached_property
    def _like_name(self) -> bool:
        """Whether one name is part of the other, as Winter is of Winter Open 2026."""
        ours, theirs = self.held.words, self.incoming.words
        return bool(ours and theirs) and (ours <= theirs or theirs <= ours)

    @property
    def _other_name(self) -> bool:
        return bool(self.held.words and self.incoming.words) and not self._like_name

    @property
    def _same_source(self) -> bool:
        return bool(self.held.source) and self.held.source == self.incoming.source

    @property
    def _typed(self) -> int:
        """How many of the two were typed."""
        return (not self.held.source) + (not self.incoming.source)

    @cached_property
    def _gap(self) -> int | None:
        ours, theirs = self.held.span, self.incoming.span
        return days_between(ours, theirs) if ours and theirs else None

    # What their games say

    @cached_property
    def _room(self) -> int:
        """How many pairs there would be if the two were one where they overlap."""
        held, incoming = self._sides
        return min(
            _within_reach(held, self.incoming, {pair.old.sitting for pair in self._alike}),
            _within_reach(incoming, self.held, {pair.new.sitting for pair in self._alike}),
        )

    @property
    def _telling(self) -> int:
        """How many equal games are more than chance."""
        return _TELLING if self.held.is_own else _TELLING_IN_A_CLUB

    @property
    def _is_version(self) -> bool:
        """Whether most games are paired, so that the rest may be corrections."""
        if self._same_name and self._gap == 0 and self._met:
            return 2 * len(self._met) >= self._room
        return 2 * len(self._alike) > self._room and bool(self._met or self._chosen)

    def _judge_moved(self, pairs: list[Pair]) -> dict[int, Likeness]:
        """For each pair whose stated days differ, by its incoming game: is it one game anyway?"""
        held, incoming = self._sides
        moved: dict[tuple[Sitting, Sitting, int], list[Pair]] = defaultdict(list)
        for pair in pairs:
            ours, theirs = held.span_of(pair.old.sitting), incoming.span_of(pair.new.sitting)
            if ours and theirs and (gap := days_between(ours, theirs)):
                moved[pair.old.sitting, pair.new.sitting, gap].append(pair)
        total = sum(map(len, moved.values()))
        fewer = min(len(self.held.games), len(self.incoming.games))
        is_all_moved = total >= self._telling and 5 * total >= 4 * fewer
        is_anchored = len(pairs) > total  # other games of the two do agree on their day
        judged: dict[int, Likeness] = {}
        for (old, new, gap), sitting in moved.items():
            share = len(sitting) / max(held.sizes[old], incoming.sizes[new])
            is_vacated = old[0] not in self.incoming.days and new[0] not in self.held.days
            if self._chosen or (is_all_moved and (self._like_name or self._same_source)):
                likeness = Likeness.LIKELY
            elif self._is_under_one_date(gap):
                likeness = Likeness.LIKELY if 2 * len(pairs) > fewer else Likeness.NONE
            elif is_anchored and is_vacated and self._is_redated(old, len(sitting), gap):
                likeness = Likeness.LIKELY
            elif self._typed and gap <= TYPED_LATE and not self._other_name:
                is_whole = total >= 2 and (share > 0.5 or total == fewer)
                is_late = self._typed == 1 and self._was_typed_later(sitting[0])
                likeness = Likeness.LIKELY if is_whole or is_late else Likeness.POSSIBLE
            elif is_all_moved:
                likeness = Likeness.LIKELY if gap <= TYPED_LATE else Likeness.POSSIBLE
            else:
                likeness = Likeness.NONE
            judged |= dict.fromkeys((pair.incoming for pair in sitting), likeness)
        return judged

    def _is_under_one_date(self, gap: int) -> bool:
        """Whether one gives a single date for the rounds to which the other gives their own."""
        ours, theirs = self.held, self.incoming
        is_spread = (ours.has_one_date and len(theirs.days) > 1) or (
            theirs.has_one_date and len(ours.days) > 1
        )
        return is_spread and gap <= LONG_EVENT and not self._other_name

    def _is_redated(self, old: Sitting, games: int, gap: int) -> bool:
        """Whether a new version has corrected a sitting's date, and has not just left it out."""
        if not (self._same_source or self._like_name):
            return False
        span = self.incoming.span
        is_covered = bool(old[0] and span and span[0] <= old[0] <= span[1])
        return is_covered or games >= _TELLING or bool(old[1]) or gap == 1

    def _was_typed_later(self, pair: Pair) -> bool:
        ours, theirs = (
            side.span_of(game.sitting)
            for side, game in zip(self._sides, (pair.old, pair.new), strict=True)
        )
        typed, filed = (theirs, ours) if self.held.source else (ours, theirs)
        return bool(typed and filed and typed > filed)

    def _likeness(self) -> Likeness:
        if self._chosen or any(p.old.uid and p.old.uid == p.new.uid for p in self._alike):
            return Likeness.SURE
        if differ(self.held.kind, self.incoming.kind):
            return Likeness.NONE
        if self._gap and self._alike:  # every pair has moved
            by_games = max(
                self._moved[pair.incoming] for pair in self._alike if self._is_moved(pair)
            )
        elif self._gap == 0:
            by_games = self._on_the_same_days()
        else:
            by_games = self._without_dates()
        return max(by_games, self._by_name())

    def _is_moved(self, pair: Pair) -> bool:
        return pair.incoming in self._moved

    def _on_the_same_days(self) -> Likeness:
        fixed = [pair for pair in self._agreed if not self._is_moved(pair)]
        is_most = 2 * len(self._met) > self._room
        if is_most and len(fixed) >= (_TELLING if self._other_name else 2):
            is_dated = all(pair.old.on and pair.new.on for pair in fixed)
            is_proved = is_dated or self._like_name or len(fixed) >= self._telling
            return Likeness.SURE if is_proved else Likeness.LIKELY
        if is_most and fixed and self._typed == 2 and not self._like_name:
            return Likeness.POSSIBLE  # typed twice: they may well have played twice
        if is_most and fixed and not self._other_name:
            old, new = fixed[0].old, fixed[0].new
            is_pinned = old.on and old.on == new.on and old.opponent and new.opponent
            return Likeness.SURE if is_pinned else Likeness.LIKELY
        if 2 * len(self._alike) > self._room and any(map(self._is_clue, self._alike)):
            is_alone = len(self._alike) == 1 and (self._other_name or self._typed == 2)
            return Likeness.POSSIBLE if is_alone and not fixed else Likeness.LIKELY
        if self._other_name:
            return Likeness.POSSIBLE if self.held.is_own and fixed else Likeness.NONE
        moved = (self._moved[pair.incoming] for pair in self._alike if self._is_moved(pair))
        return max([Likeness.POSSIBLE if fixed else Likeness.NONE, *moved])

    def _without_dates(self) -> Likeness:
        clues = [pair for pair in self._alike if self._is_clue(pair)]
        agreed = len(self._agreed)
        if not clues or 2 * len(self._alike) < self._room:
            is_run = agreed >= 2 and self.held.is_own and not self._other_name
            return Likeness.POSSIBLE if is_run else Likeness.NONE
        in_step = len({pair.held - pair.incoming for pair in self._alike}) == 1
        is_whole = in_step and len(self._alike) == self._room and len(self._met) == agreed
        is_copy = is_whole and len(self.held.games) == len(self.incoming.games)
        if is_copy and (self._same_source or agreed >= _TELLING) and not self._other_name:
            return Likeness.SURE
        in_rounds = all(pair.old.round and pair.new.round for pair in self._alike)
        is_ordered = self.held.is_own or in_step or in_rounds
        if is_ordered and agreed >= self._telling and 5 * agreed >= 4 * self._room:
            return Likeness.SURE
        if self._like_name or (self._same_source and is_ordered):
            return Likeness.LIKELY
        if self.held.is_own:
            is_opening = agreed and self._typed == 1 and clues[0].held == clues[0].incoming
            return Likeness.LIKELY if len(clues) >= 2 or is_opening else Likeness.POSSIBLE
        if 2 * agreed <= self._room:
            return Likeness.NONE
        return Likeness.LIKELY if is_ordered and agreed >= 2 else Likeness.POSSIBLE

    @staticmethod
    def _is_clue(pair: Pair) -> bool:
        return _is_meeting(pair) or near_rating(pair.old, pair.new)

    def _by_name(self) -> Likeness:
        """What the names show, with or without games in common."""
        if not self._like_name:
            return Likeness.NONE
        ours, theirs = self.held, self.incoming
        is_most = 2 * len(self._met) > self._room
        if self._same_name and self._gap == 0:
            return Likeness.SURE if is_most or not self._room else Likeness.LIKELY
        if self._gap is not None and self._gap > _NEXT_ROUND:
            return Likeness.NONE
        goes_on = bool(ours.rounds and theirs.rounds) and ours.rounds.isdisjoint(theirs.rounds)
        if goes_on or (self._same_name and self._gap is None and not (ours.rounds & theirs.rounds)):
            return Likeness.LIKELY
        return Likeness.NONE if self._gap and ours.rounds & theirs.rounds else Likeness.POSSIBLE

    def _is_one_event(self) -> bool:
        """Whether the link is between the events as wholes, and not just some of their games."""
        if self._chosen or self._by_name():
            return True
        ours, theirs = self.held, self.incoming
        if self._same_source and not (ours.words or theirs.words):
            return True
        # A sheet of many days may take in an event or an evening without being it.
        for whole, part in ((ours, theirs), (theirs, ours)):
            is_sheet = not (whole.words or whole.rounds) and len(whole.days) > 1
            if is_sheet and 2 * len(self._alike) <= len(whole.games) and part.span:
                return False
        return 2 * len(self._alike) >= min(len(ours.games), len(theirs.games))


def _within_reach(side: Side, other: SeenEvent, paired: set[Sitting]) -> int:
    """How many of one side's games are in a sitting that the other event has too."""
    sizes: Counter[Sitting] = side.sizes
    return sum(size for sitting, size in sizes.items() if sitting in paired or _has(other, sitting))


def _has(event: SeenEvent, sitting: Sitting) -> bool:
    day, number = sitting
    if day and event.days and not event.has_one_date and day not in event.days:
        return False
    return not (number and event.rounds) or number in event.rounds

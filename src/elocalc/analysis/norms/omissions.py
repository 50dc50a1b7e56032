"""The games to count: a player may stop at a norm, and may ignore wins (1.4.1e and f)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from elocalc.analysis.norms.federations import FIDE_FLAG
from elocalc.analysis.norms.opponents import NormAttempt, Opponent
from elocalc.analysis.norms.rules import Quota

Selection = tuple[Opponent, ...]


class _Choice(NamedTuple):
    """A round to stop after, and how many games to count up to it."""

    attempt: NormAttempt
    games: int
    others: Selection  # the games that must count
    wins: Selection  # strongest first
    least: int  # the sum of ratings that the score needs


def best_selection(attempt: NormAttempt, games: Sequence[Opponent]) -> Selection | None:
    """The most games that make the norm, and of those the highest performance."""
    if len(games) < attempt.least_games or (
        attempt.kind.meetings and not attempt.field_permits(games)
    ):
        return None
    if _makes_norm(attempt, games):
        return tuple(games)
    choices = [
        choice
        for end in _stops(attempt, games)
        for lifting in _liftings(attempt, games[:end])
        for choice in _choices(*lifting)
    ]
    choices.sort(key=lambda choice: -choice.games)
    for _, alike in groupby(choices, key=lambda choice: choice.games):
        found = [{game.place for game in kept} for kept in map(_with_mix, alike) if kept]
        if chosen := [tuple([game for game in games if game.place in kept]) for kept in found]:
            return max(chosen, key=lambda kept: attempt.results(kept).performance)
    return None


def _makes_norm(attempt: NormAttempt, games: Sequence[Opponent]) -> bool:
    count, ratings, half_points = attempt.results(games)
    least = attempt.norm.least_total(count, half_points)
    return (
        least is not None and ratings >= least and attempt.mix(games).may_fit(attempt.quota(count))
    )


def _stops(attempt: NormAttempt, games: Sequence[Opponent]) -> Iterator[int]:
    yield len(games)
    if attempt.kind.meetings:
        return
    for end in range(len(games) - 1, attempt.least_games - 1, -1):
        if games[end].to_come:
            return
        if games[end].half_points < 2:  # to stop before a win is the same as to ignore it
            yield end


def _liftings(
    attempt: NormAttempt, games: Sequence[Opponent]
) -> Iterator[tuple[NormAttempt, Sequence[Opponent]]]:
    """The search lifts one game to the floor. So each weak opponent who is met twice gets a search
    too, with all their games lifted beforehand and the wins against anyone weaker ignored."""
    yield attempt, games
    floor = attempt.norm.floor
    weak = {(g.twice, g.rating) for g in games if g.twice is not None and g.rating < floor}
    for first, lowest in sorted(weak):
        if all(
            game.half_points == 2 and not game.to_come for game in games if game.rating < lowest
        ):
            kept = [
                game._replace(rating=max(floor, game.rating)) if game.twice == first else game
                for game in games
                if game.rating >= lowest
            ]
            yield attempt._replace(norm=replace(attempt.norm, floor=0)), kept


def _choices(attempt: NormAttempt, games: Sequence[Opponent]) -> Iterator[_Choice]:
    """Each number of wins to keep that would do, if the strongest of them had the right mix."""
    norm = attempt.norm
    if len([game for game in games if game.title in norm.peers]) < attempt.rules.least_peers:
        return
    others = tuple([game for game in games if game.half_points < 2 or game.to_come])
    wins = tuple(sorted(set(games).difference(others), reverse=True))
    total, half_points = sum([g.rating for g in games]), sum([g.half_points for g in games])
    lift = max(0, norm.floor - min(others).rating) if others else 0
    for count in range(len(games), max(attempt.least_games, len(others)) - 1, -1):
        kept = count - len(others)
        weakest = wins[kept - 1].rating if kept else norm.floor
        least = norm.least_total(count, half_points)
        if least is not None and total + max(lift, norm.floor - weakest) >= least:
            yield _Choice(attempt, count, others, wins, least)
        total, half_points = total - weakest, half_points - 2


def _with_mix(choice: _Choice) -> Selection | None:
    """The games of this choice that make the norm with the highest average."""
    attempt, games, others, wins, least = choice
    count, quota = games - len(others), attempt.quota(games)
    if attempt.mix(strongest := others + wins[:count]).may_fit(quota):
        return strongest
    if not 0 < count < len(wins) or not _mix_in_reach(attempt, others, wins, count, quota):
        return None
    return _search(attempt, others, wins, count, quota, least)


def _mix_in_reach(
    attempt: NormAttempt, others: Selection, wins: Selection, count: int, quota: Quota
) -> bool:
    """Each requirement taken alone, which spares most searches."""
    fixed, free = attempt.mix(others), attempt.mix(wins)
    rooms = {
        code: (quota.own if code == attempt.federation else quota.one)
        - fixed.federations.get(code, 0)
        for code in fixed.federations | free.federations
    }
    surplus = sum([max(0, free.federations.get(code, 0) - room) for code, room in rooms.items()])
    return (
        fixed.peers + min(count, free.peers) >= quota.peers
        and fixed.titled + min(count, free.titled) >= quota.titled
        and min(rooms.values(), default=0) >= 0
        and len(wins) - surplus >= count
        and len(rooms.keys() - {attempt.federation}) + fixed.unknown + free.unknown >= quota.foreign
    )


# What matters about the wins kept so far: their number, how many peers and titled opponents are
# still needed, the room left for each federation that could run out of it, and the foreign
# federations met, or None once they are enough.
_State = tuple[int, int, int, tuple[int, ...], frozenset[str] | None]


def _search(
    attempt: NormAttempt, others: Selection, wins: Selection, count: int, quota: Quota, least: int
) -> Selection | None:
    """Exact, without trying every subset: of choices alike in `_State`, only the best goes on."""
    fixed, whole = attempt.mix(others), attempt.mix(others + wins)
    caps = {
        code: quota.own if code == attempt.federation else quota.one for code in whole.federations
    }
    tight = [code for code, cap in caps.items() if whole.federations[code] > cap]

    def meeting(met: frozenset[str] | None, games: Selection) -> frozenset[str] | None:
        if met is None:
            return None
        met |= {game.federation or str(game.place) for game in games} - {
            attempt.federation,
            FIDE_FLAG,
        }
        return None if len(met) >= quota.foreign else met

    start: _State = (
        0,
        max(0, quota.peers - fixed.peers),
        max(0, quota.titled - fixed.titled),
        tuple(caps[code] - fixed.federations.get(code, 0) for code in tight),
        meeting(frozenset(), others),
    )
    best = {start: (sum([game.rating for game in others]), others)}
    floor = attempt.norm.floor
    lift = max(0, floor - min(others).rating) if others else 0
    most_lift = max(lift, floor - wins[-1].rating)
    for place, win in enumerate(wins):
        after: dict[_State, tuple[int, Selection]] = {}
        for state, (total, kept) in best.items():
            taken, peers, titled, rooms, met = state
            left = count - taken
            ahead = wins[place : place + left]
            if len(ahead) < left or max(peers, titled) > left:
                continue
            if left and total + sum([game.rating for game in ahead]) + most_lift < least:
                continue
            moves = [(state, total, kept)]
            rooms = tuple(
                r - (code == win.federation) for code, r in zip(tight, rooms, strict=True)
            )
            if left and -1 not in rooms:
                peers = max(0, peers - (win.title in attempt.norm.peers))
                titled = max(0, titled - (win.title in attempt.rules.titled))
                # The last win kept is the lowest, so the raised floor is known with it.
                raised = max(lift, floor - win.rating) if left == 1 else 0
                moved = (taken + 1, peers, titled, rooms, meeting(met, (win,)))
                moves.append((moved, total + win.rating + raised, (*kept, win)))
            for key, figure, games in moves:
                if key not in after or figure > after[key][0]:
                    after[key] = (figure, games)
        best = after
    done = [
        found
        for (taken, peers, titled, _, met), found in best.items()
        if (taken, peers, titled, met) == (count, 0, 0, None) and found[0] >= least
    ]
    return max(done)[1] if done else None

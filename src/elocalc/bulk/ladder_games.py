"""The compiled loop of Elo and Glicko-2, around the engine's own arithmetic."""

import inspect
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, Floats
from elocalc.bulk.compiling import compiled
from elocalc.bulk.season import AHEAD, Rated, mark_days
from elocalc.lists.result import predict
from elocalc.model.limits import MAX_DEVIATION, MAX_RATING, MIN_RATING
from elocalc.systems.elo import SCALING_FROM, expected_score
from elocalc.systems.glicko2 import core
from elocalc.systems.glicko2.family import LEAST_VOLATILITY, MOST_VOLATILITY

# An unrated player's rating is NaN. `surprise` is the period's score less the expected one.
# Elo's K and Glicko's volatility share a place, so that a record fills one line of the cache.
PLAYER = np.dtype(
    [(name, np.float64) for name in ("rating", ("k", "volatility"), "deviation")]
    + [(name, np.float64) for name in ("information", "surprise")]
    + [(name, np.int32) for name in ("games", "half_points", "pending", "last_day")]
    + [(name, np.bool_) for name in ("floored", "faced")],
    align=True,
)
TRACED = ("opponent_rating", "previous_rating", "rating", "k", "deviation", "volatility")
_LEAST_VOLATILITY = float(LEAST_VOLATILITY)


class Rules(NamedTuple):
    glicko: bool
    tau: float = core.DEFAULT_TAU
    cap: float = math.inf
    floor: float = -math.inf
    stand_in: float = math.nan
    scale: float = 0.0  # or 1.0


def _elo_game(player: Any, met: float, score: float, known: float, rules: Rules) -> float:
    """Returns the expected score, which is `known` for the second side. NaN if it is not rated."""
    difference = player.rating - (rules.stand_in if math.isnan(met) else met)
    if math.isnan(difference):
        return math.nan
    if math.isnan(known):
        known = expected_score(max(-rules.cap, min(rules.cap, difference)))
    player.surprise += score - known
    return known


def _elo_period(player: Any, rules: Rules) -> bool:
    scaled = rules.scale and player.pending >= SCALING_FROM
    k = player.k * player.pending / SCALING_FROM if scaled else player.k
    after = player.rating + k * player.surprise
    player.rating = max(after, min(rules.floor, player.rating))
    player.floored |= player.rating != after
    return True


def _glicko_game(player: Any, met: float, score: float, opponent: Any) -> float:
    if math.isnan(met):
        return math.nan
    information, surprise = core.game_terms(player.rating - met, opponent.deviation, score)
    player.information += information
    player.surprise += surprise
    opponent.faced = True
    return score - surprise / core.weight(opponent.deviation)


def _glicko_period(player: Any, rules: Rules) -> bool:
    sound = player.deviation <= MAX_DEVIATION
    change, player.deviation, player.volatility = core.update(
        player.deviation, player.volatility, player.information, player.surprise, rules.tau, 1.0
    )
    player.rating += change
    return bool(sound and _LEAST_VOLATILITY <= player.volatility <= MOST_VOLATILITY)


def _add_game(
    player: Any, opponent: Any, met: float, half_points: int, known: float, rules: Rules
) -> float:
    """Add a game to the player's period. Returns the expected score, or NaN if it is not rated."""
    if rules.glicko:
        expected = _glicko_game(player, met, half_points / 2, opponent)
    else:
        expected = _elo_game(player, met, half_points / 2, known, rules)
    if not math.isnan(expected):
        player.half_points += half_points
        player.pending += 1
    return expected


def _end_period(player: Any, rules: Rules) -> bool:
    """False where the engine would refuse a figure."""
    if not player.pending:
        if rules.glicko:  # a forfeit alone counts as a pause
            player.deviation = core.aged(player.deviation, player.volatility, 1.0)
        return True
    sound = _glicko_period(player, rules) if rules.glicko else _elo_period(player, rules)
    player.games += player.pending
    player.information = player.surprise = player.pending = 0
    return bool(sound and MIN_RATING <= player.rating <= MAX_RATING)


_OF_A_GAME = (_add_game, _elo_game, _glicko_game, predict, mark_days)
_OF_A_PERIOD = (_end_period, _elo_period, _glicko_period)
_CORE = [each for each in vars(core).values() if inspect.isfunction(each)]


@compiled(*_OF_A_GAME, *_OF_A_PERIOD, *_CORE, loose=[expected_score])
def play(
    games: Rated,
    days: Codes,
    by_game: bool,
    state: NDArray[Any],
    used: Floats,
    trace: Floats,
    sums: Floats,
    rules: Rules,
) -> bool:
    """Add games to their players' periods, or with `by_game` make a period of each.

    Unless `trace` is empty, it gets each side's `TRACED`.
    """
    for game in range(len(games.slot)):
        if game % AHEAD == 0:
            mark_days(games, days, state, game)
        first, second, points = games.white[game], games.black[game], games.points[game]
        white, black = state[first], state[second]
        ratings = white.rating, black.rating
        if len(used):
            used[game, 0], used[game, 1] = ratings
        if points >= 0:
            if first < 0 or second < 0:
                beside = games.beside[game]
                ratings = (beside, black.rating) if first < 0 else (white.rating, beside)
            expected = other = math.nan
            if first >= 0:
                expected = _add_game(white, black, ratings[1], points // 3, math.nan, rules)
            if second >= 0:
                other = _add_game(black, white, ratings[0], points % 3, 1 - expected, rules)
            expected = 1 - other if math.isnan(expected) else expected
            if not math.isnan(expected):
                predict(sums, points // 3 / 2, expected)
        counted = white.pending > 0, black.pending > 0
        if by_game and first >= 0 and not _end_period(white, rules):
            return False
        if by_game and second >= 0 and not _end_period(black, rules):
            return False
        for side in range(2 if len(trace) else 0):
            after, before = (black if side else white), ratings[side] if counted[side] else math.nan
            figures = after.rating, after.k, after.deviation, after.volatility
            for at, figure in enumerate((ratings[1 - side], before, *figures)):
                trace[game, side, at] = figure
    return True


@compiled(*_OF_A_PERIOD, *_CORE)
def end_period(state: NDArray[Any], who: Codes, rules: Rules) -> bool:
    sound = True
    for person in who:
        sound &= _end_period(state[person], rules)
    return sound


@compiled(core.aged)
def age(state: NDArray[Any], who: NDArray[Any], periods: NDArray[Any]) -> None:
    for at in range(len(who)):
        player = state[who[at]]
        if periods[at] > 0:
            player.deviation = core.aged(player.deviation, player.volatility, float(periods[at]))

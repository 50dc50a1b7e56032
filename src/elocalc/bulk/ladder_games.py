"""The compiled loop of Elo and Glicko-2, around the engine's own arithmetic."""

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
    + [(name, np.bool_) for name in ("seated", "floored", "faced")],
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
    """False where the engine would refuse a figure."""
    sound = player.deviation <= MAX_DEVIATION
    change, player.deviation, player.volatility = core.update(
        player.deviation, player.volatility, player.information, player.surprise, rules.tau, 1.0
    )
    player.rating += change
    return bool(sound and _LEAST_VOLATILITY <= player.volatility <= MOST_VOLATILITY)


@compiled(
    *(_elo_game, _elo_period, _glicko_game, _glicko_period, expected_score, predict, mark_days),
    *(core.weight, core.expected_score, core.game_terms, core.volatility_equation),
    *(core.new_volatility, core.aged, core.narrowed, core.gain, core.update),
)
def play(
    games: Rated,
    days: Codes,
    size: int,
    state: NDArray[Any],
    used: Floats,
    trace: Floats,
    sums: Floats,
    rules: Rules,
) -> bool:
    """Rate games in periods of `size`. Unless `trace` is empty, it gets each side's `TRACED`."""
    white, black, points, _, beside = games
    for start in range(0, len(white), size):
        for game in range(start, start + size):
            if game % AHEAD == 0:
                mark_days(games, days, state, game)
            expected = math.nan  # White's
            for side in range(2):
                own, other = (black[game], white[game]) if side else (white[game], black[game])
                player, opponent = state[own], state[other]
                player.seated = own >= 0
                if len(used):
                    used[game, side] = player.rating
                if own < 0 or points[game] < 0:
                    continue
                met = opponent.rating if other >= 0 else beside[game]
                half_points = points[game] % 3 if side else points[game] // 3
                if rules.glicko:
                    share = _glicko_game(player, met, half_points / 2, opponent)
                else:
                    share = _elo_game(player, met, half_points / 2, 1 - expected, rules)
                if not math.isnan(share):
                    player.half_points += half_points
                    player.pending += 1
                    if math.isnan(expected):
                        expected = 1 - share if side else share
                if len(trace):
                    trace[game, side, 0] = met
            if not math.isnan(expected):
                predict(sums, points[game] // 3 / 2, expected)
        for game in range(start, start + size):
            for side in range(2):
                player = state[black[game] if side else white[game]]
                before = player.rating if player.pending else math.nan
                if player.pending:
                    sound = (
                        _glicko_period(player, rules)
                        if rules.glicko
                        else _elo_period(player, rules)
                    )
                    if not (sound and MIN_RATING <= player.rating <= MAX_RATING):
                        return False
                    player.games += player.pending
                    player.information = player.surprise = player.pending = 0
                elif player.seated and rules.glicko:  # a forfeit alone counts as a pause
                    player.deviation = core.aged(player.deviation, player.volatility, 1.0)
                player.seated = False
                if len(trace):
                    figures = before, player.rating, player.k, player.deviation, player.volatility
                    for at, figure in enumerate(figures):
                        trace[game, side, 1 + at] = figure
    return True


@compiled(core.aged)
def age(state: NDArray[Any], who: NDArray[Any], periods: NDArray[Any]) -> None:
    for at in range(len(who)):
        player = state[who[at]]
        if periods[at] > 0:
            player.deviation = core.aged(player.deviation, player.volatility, float(periods[at]))

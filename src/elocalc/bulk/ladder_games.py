"""The compiled loops of Elo and Glicko-2, around the engine's own arithmetic.

Each rates games in periods of `size`. It returns False where the engine would refuse a figure.
Unless `trace` is empty, it gets for each side the rating before and after, then the other figures.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, Floats
from elocalc.bulk.compiling import compiled
from elocalc.lists.result import predict
from elocalc.model.limits import MAX_DEVIATION, MAX_RATING, MIN_RATING
from elocalc.systems.elo import SCALING_FROM, expected_score
from elocalc.systems.glicko2 import core
from elocalc.systems.glicko2.family import LEAST_VOLATILITY, MOST_VOLATILITY

_COUNTS = [(name, np.int32) for name in ("games", "half_points", "pending", "last_day")]
_MARKS = [(name, np.bool_) for name in ("met", "open", "held")]
_LEAST_VOLATILITY = float(LEAST_VOLATILITY)


def new_state(count: int, *figures: str) -> NDArray[Any]:
    """A record for each player, and two more for nobody and the stranger."""
    floats = [(name, np.float64) for name in ("rating", *figures)]
    return np.zeros(count + 2, np.dtype([*floats, *_COUNTS, *_MARKS], align=True))


def _seat(player: Any, points: int, day: int) -> None:
    player.met = player.open = True
    if points >= 0:
        player.last_day = day if day > player.last_day else player.last_day


@compiled(expected_score, predict, _seat)
def elo(
    white: Codes,
    black: Codes,
    points: NDArray[np.int8],
    slot: Codes,
    beside: Floats,
    days: Codes,
    size: int,
    state: NDArray[Any],
    used: Floats,
    trace: Floats,
    sums: Floats,
    cap: float,
    floor: float,
    stand_in: float,
    scale: bool,
) -> bool:
    """An unrated player's rating is NaN, and stays so."""
    for start in range(0, len(white), size):
        for game in range(start, start + size):
            expected = math.nan
            for side in range(2):
                own, other = (black[game], white[game]) if side else (white[game], black[game])
                if own < 0:
                    continue
                player = state[own]
                _seat(player, points[game], days[slot[game]])
                if len(used):
                    used[game, side] = player.rating
                if points[game] < 0:
                    continue
                met = state[other].rating if other >= 0 else beside[game]
                if len(trace):
                    trace[game, side, 3] = met
                difference = player.rating - (stand_in if math.isnan(met) else met)
                if math.isnan(difference):
                    continue
                if math.isnan(expected) or math.isnan(met) or math.isnan(player.rating):
                    share = expected_score(max(-cap, min(cap, difference)))
                    expected = (1 - share if side else share) if math.isnan(expected) else expected
                else:
                    share = 1 - expected
                half_points = points[game] % 3 if side else points[game] // 3
                player.surplus += half_points / 2 - share
                player.half_points += half_points
                player.pending += 1
            if not math.isnan(expected):
                predict(sums, points[game] // 3 / 2, expected)
        for game in range(start, start + size):
            for side in range(2):
                player = state[black[game] if side else white[game]]
                before, count = player.rating, player.pending
                if count:
                    scaled = scale and count >= SCALING_FROM
                    k = player.k * count / SCALING_FROM if scaled else player.k
                    after = before + k * player.surplus
                    player.rating = max(after, min(floor, before))
                    player.held |= player.rating != after
                    player.games += count
                    player.surplus = player.pending = 0
                    if not MIN_RATING <= player.rating <= MAX_RATING:
                        return False
                if len(trace):
                    trace[game, side, 0] = before if count else math.nan
                    trace[game, side, 1], trace[game, side, 2] = player.rating, player.k
    return True


@compiled(
    *(core.weight, core.expected_score, core.game_terms, core.volatility_equation),
    *(core.new_volatility, core.aged, core.narrowed, core.gain, core.update, predict, _seat),
)
def glicko2(
    white: Codes,
    black: Codes,
    points: NDArray[np.int8],
    slot: Codes,
    beside: Floats,
    days: Codes,
    size: int,
    state: NDArray[Any],
    used: Floats,
    trace: Floats,
    sums: Floats,
    tau: float,
) -> bool:
    """A period with only a forfeit widens the deviation, as one without games does."""
    for start in range(0, len(white), size):
        for game in range(start, start + size):
            for side in range(2):
                own, other = (black[game], white[game]) if side else (white[game], black[game])
                if own < 0:
                    continue
                player, opponent = state[own], state[other]
                _seat(player, points[game], days[slot[game]])
                if len(used):
                    used[game, side] = player.rating
                if player.deviation > MAX_DEVIATION:
                    return False
                met = opponent.rating if other >= 0 or points[game] < 0 else beside[game]
                if points[game] < 0 or math.isnan(met):
                    continue
                if len(trace):
                    trace[game, side, 4] = met
                half_points = points[game] % 3 if side else points[game] // 3
                difference = player.rating - met
                terms = core.game_terms(difference, opponent.deviation, half_points / 2)
                player.information += terms[0]
                player.surprise += terms[1]
                player.half_points += half_points
                player.pending += 1
                opponent.held = True  # of the stranger, it tells that a deviation was assumed
                if not side or other < 0:
                    share = core.expected_score(difference, core.weight(opponent.deviation))
                    predict(sums, points[game] // 3 / 2, 1 - share if side else share)
        for game in range(start, start + size):
            for side in range(2):
                player = state[black[game] if side else white[game]]
                before, count = player.rating, player.pending
                if count:
                    change, player.deviation, player.volatility = core.update(
                        player.deviation,
                        player.volatility,
                        player.information,
                        player.surprise,
                        tau,
                        1.0,
                    )
                    player.rating += change
                    player.games += count
                    player.information = player.surprise = player.pending = 0
                    sound = _LEAST_VOLATILITY <= player.volatility <= MOST_VOLATILITY
                    if not (sound and MIN_RATING <= player.rating <= MAX_RATING):
                        return False
                elif player.open:
                    player.deviation = core.aged(player.deviation, player.volatility, 1.0)
                player.open = False
                if len(trace):
                    trace[game, side, 0] = before if count else math.nan
                    trace[game, side, 1] = player.rating
                    trace[game, side, 2], trace[game, side, 3] = player.deviation, player.volatility
    return True


@compiled(core.aged)
def age(state: NDArray[Any], who: NDArray[Any], periods: NDArray[Any]) -> None:
    for at in range(len(who)):
        player = state[who[at]]
        if periods[at] > 0:
            player.deviation = core.aged(player.deviation, player.volatility, float(periods[at]))

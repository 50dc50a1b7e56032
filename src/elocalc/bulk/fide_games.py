"""A month's games under FIDE's rules, summed for each player from tables that the engine fills."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, Floats, records
from elocalc.bulk.compiling import compiled
from elocalc.bulk.season import AHEAD, EPOCH, NEVER, BulkSeason, Rated, mark_days
from elocalc.bulk.standings import NONE
from elocalc.lists.result import HandOver, predict
from elocalc.model.game import Game
from elocalc.model.limits import MAX_RATING
from elocalc.model.score import Score
from elocalc.systems.fide.editions import Edition, edition_on
from elocalc.systems.fide.games import weigh_games
from elocalc.systems.fide.tables import PD_UPPER_BOUNDS

_WIDEST = PD_UPPER_BOUNDS[-1] + 1  # no wider difference has another PD
# One player's month, in one place in memory. The pairs are for events from this month and the last.
_PLAYER = np.dtype(
    [
        ("surplus", np.int32, 2),
        *((name, np.int32) for name in ("last_day", "pairings")),
        *((name, np.int16, 2) for name in ("own", "shown")),
        *((name, np.int16) for name in ("games", "half_points")),
        ("met", np.uint8, 2),
    ],
    align=True,
)


class _Rules(NamedTuple):
    early: NDArray[np.uint8]  # by slot, which row of the other tables holds
    pd: NDArray[np.int8]
    exempt: NDArray[np.uint8]
    least: NDArray[np.int16]
    floors: NDArray[np.int16]


class Sums(NamedTuple):
    met: NDArray[np.bool_]  # these two have a row for each month in which an event began
    surplus: Codes  # score − PD, in hundredths
    pairings: Codes
    games: Codes  # against rated opponents
    half_points: Codes
    last_day: Codes
    left_out: Counter[str]


def summed(
    games: Rated,
    early: NDArray[np.bool_],
    days: Codes,
    editions: Sequence[Edition],
    own: Codes,
    shown: Codes,
    used: Floats,
    prediction: Floats,
) -> Sums:
    """`early` and `days` are by slot. A player is rated from `own`, and is met as `shown`."""
    if (games.beside % 1 > 0).any():
        raise HandOver("a rating has decimals")
    pd, exempt, least = map(np.stack, zip(*map(_tables, editions), strict=True))
    floors = np.array([each.floor for each in editions], np.int16)
    rules = _Rules(early.view(np.uint8), pd, exempt, least, floors)

    def sum_part(start: int, end: int) -> tuple[NDArray[Any], Floats, tuple[int, int]]:
        state = records(own.shape[1] + 2, _PLAYER)  # the last two are nobody and the stranger
        state["own"], state["shown"], state["last_day"] = NONE, NONE, NEVER
        state["own"][:-2, : len(own)], state["shown"][:-2, : len(own)] = own.T, shown.T
        sums = np.zeros_like(prediction)
        left_out = _sum(games.part(start, end), days, rules, state, used[start:end], sums)
        return state[:-2], sums, left_out

    # No rating moves within a month, so that two cores can take half of its games each.
    cuts = 0, len(games.slot) // 2, len(games.slot)
    with ThreadPoolExecutor(2) as cores:
        (one, other), sums, left_out = zip(*cores.map(sum_part, cuts, cuts[1:]), strict=True)
    prediction += np.sum(sums, axis=0)
    unrated, wide = np.sum(left_out, axis=0).tolist()
    return Sums(
        (one["met"] | other["met"]).T > 0,
        (one["surplus"] + other["surplus"]).T,
        one["pairings"] + other["pairings"],
        one["games"].astype(np.int32) + other["games"],
        one["half_points"].astype(np.int32) + other["half_points"],
        np.maximum(one["last_day"], other["last_day"]),
        Counter(unrated_opponent=unrated, gap_too_wide=wide),
    )


def pooled(
    games: Rated,
    unrated: NDArray[np.bool_],
    shown: Codes,
    early: NDArray[np.bool_],
    season: BulkSeason,
    pool: str,
) -> Iterator[tuple[int, ...]]:
    """For each unrated player's event: its first day, and its games, ratings and half points."""
    if not unrated.any():
        return iter(())
    chosen, parts = np.append(unrated, [False, False]), []
    for side, (own, other) in enumerate((games[:2], games[1::-1])):
        rows = np.flatnonzero(chosen[own] & (games.points >= 0))
        slots, met = games.slot[rows], other[rows]
        ratings = shown[early[slots].astype(int), met.clip(0)]
        if len(games.beside):
            ratings = np.where(met < 0, np.nan_to_num(games.beside[rows], nan=NONE), ratings)
        columns = {"person": own[rows], "batch": season.batch[slots], "start": season.start[slots]}
        columns |= {
            "rating": ratings.astype(np.int64),
            "points": np.divmod(games.points[rows], 3)[side].astype(np.int64),
        }
        parts.append(pl.DataFrame(columns).filter(pl.col("rating") != NONE))
    met_rated = pl.concat(parts)
    starts = met_rated["start"].unique()
    floors = {start: edition_on(EPOCH + timedelta(start), pool).floor for start in starts}
    floor = pl.col("start").replace_strict(floors, return_dtype=pl.Int64)
    events = (
        met_rated.filter(pl.col("rating") >= floor)
        .group_by("person", "batch", "start")
        .agg(pl.len(), pl.sum("rating", "points"))
    )
    return events.sort("batch").drop("batch").iter_rows()


@cache
def _tables(edition: Edition) -> tuple[NDArray[Any], ...]:
    """PD by exemption and difference; and by rating, the exemption and the least rated opponent."""
    ratings = range(MAX_RATING + 1)
    exempt = [*map(edition.exempts, ratings)]
    all_rated, middle = replace(edition, unrated_gap=None), MAX_RATING // 2
    games = [Game(middle - gap, Score.DRAW) for gap in range(-_WIDEST, _WIDEST + 1)]
    expected = [
        [
            line.expected
            for line in weigh_games(middle, games, replace(all_rated, uncapped_from=first))
        ]
        for first in (None, 0)
    ]
    least = [
        bisect_left(ratings, True, hi=high, key=lambda low: not edition.leaves_unrated(high, low))
        if edition.leaves_unrated(high, 0)
        else 0
        for high in ratings
    ]
    return np.array(expected, np.int8), np.array(exempt, np.uint8), np.array(least, np.int16)


@compiled(predict, mark_days)
def _sum(
    games: Rated, days: Codes, rules: _Rules, state: NDArray[Any], used: Floats, prediction: Floats
) -> tuple[int, int]:
    early, pd, exempt, least, floors = rules
    white, black, points, slot, beside = games
    unrated = wide = 0
    for game in range(len(white)):
        if game % AHEAD == 0:
            mark_days(games, days, state, game)
        at, expected, reason = early[slot[game]], -1, 0
        for side in range(2):
            player = state[black[game] if side else white[game]]
            other = white[game] if side else black[game]
            player.met[at] = 1
            player.pairings += 1
            if len(used):
                used[game, side] = player.shown[at] if player.shown[at] != NONE else np.nan
            if points[game] < 0 or (black[game] if side else white[game]) < 0:
                continue
            own, met = player.own[at], state[other].shown[at]
            if other < 0 and not np.isnan(beside[game]):
                met = np.int16(beside[game])
            if own == NONE and met < floors[at]:  # no first rating rests on such an opponent
                met = np.int16(NONE)
            if met == NONE or (own != NONE and min(own, met) < least[at, max(own, met)]):
                reason = reason or (1 if met == NONE else 2)
                continue
            half_points = points[game] % 3 if side else points[game] // 3
            player.games += 1
            player.half_points += half_points
            if own != NONE:
                share = pd[at, exempt[at, own], max(-_WIDEST, min(_WIDEST, own - met)) + _WIDEST]
                player.surplus[at] += 50 * half_points - share
                if expected < 0:
                    expected = 100 - share if side else share
        if expected >= 0:
            predict(prediction, points[game] // 3 / 2, expected / 100)
        elif points[game] >= 0:
            wide += reason == 2
            unrated += reason != 2
    return unrated, wide

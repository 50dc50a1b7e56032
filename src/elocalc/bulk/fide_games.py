"""FIDE's games: the month and list of each, and each player's sums (8.3.1, 8.3.2)."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.compiling import AHEAD, compiled, prefetch
from elocalc.bulk.periods import MONTH, period_of, runs, stable_order
from elocalc.bulk.state import Games
from elocalc.model.periods import LONGEST_WHOLE
from elocalc.systems.fide.editions import Edition
from elocalc.systems.fide.tables import PD_UPPER_BOUNDS, pd

UNRATED = -(2**20)
TALLY = np.dtype([(name, np.int32) for name in ("rating", "games", "half_points", "expected")])

LONGEST_PAUSE = 4  # days between rounds, for games of one name to be one tournament

_WIDEST = PD_UPPER_BOUNDS[-1] + 1
_PD = np.array([pd(difference) for difference in range(-_WIDEST, _WIDEST + 1)], np.int32)
_NEVER = 2**30
_LISTS = 4  # more than an event can span


class Part(NamedTuple):
    """The games that are rated in one month and began under one list."""

    month: int
    list: int
    rows: slice


def by_month(games: Games, whole_events: NDArray[Any]) -> tuple[Games, list[Part]]:
    """Move each tournament that runs over the end of a month to the month of its last game."""
    spans = _spans(games, whole_events)
    if spans.is_empty():
        return games, [Part(month, month, rows) for month, rows in runs(games.period)]
    first, last = np.full((2, int(games.event.max()) + 1), _NEVER, np.int32)
    events = spans["event"].to_numpy()
    first[events], last[events] = spans["first"].to_numpy(), spans["last"].to_numpy()
    moved = first[games.event] != _NEVER
    start = np.where(moved, first[games.event], games.period)
    month = np.where(moved, last[games.event], games.period)
    keys = month * _LISTS + (_LISTS - 1) - (month - start)
    order = stable_order(keys)
    parts = [
        Part(key // _LISTS, key // _LISTS - (_LISTS - 1) + key % _LISTS, rows)
        for key, rows in runs(keys if order is None else keys[order])
    ]
    return replace(games, period=month).take(order), parts


def _spans(games: Games, whole_events: NDArray[Any]) -> pl.DataFrame:
    """The `first` and `last` month of each such tournament."""
    if not len(games) or games.period[0] == games.period[-1] or not games.event.any():
        return pl.DataFrame()
    day, event = pl.col("day"), pl.col("event")
    unbroken = (pl.col("pause") <= LONGEST_PAUSE) | event.is_in(whole_events.tolist())
    spans = (
        pl.LazyFrame({"event": games.event, "day": games.day})
        .filter(event != 0)
        .unique()
        .group_by("event")
        .agg(first=day.min(), last=day.max(), pause=day.sort().diff().max())
        .filter(unbroken, pl.col("last") - pl.col("first") < LONGEST_WHOLE)
        .collect()
    )
    months = {end: period_of(spans[end].to_numpy(), MONTH) for end in ("first", "last")}
    return spans.with_columns(**months).filter(pl.col("first") != pl.col("last"))


def weigh(
    games: Games, edition: Edition, tally: NDArray[Any], expected: NDArray[np.float32]
) -> Counter[str]:
    """Add games to `tally`, which holds the ratings. Returns how often special rules applied."""
    too_wide = _add_games(
        games.white,
        games.black,
        games.outcome,
        tally,
        expected,
        _PD,
        _WIDEST if edition.one_upgrade else edition.cap,
        edition.uncapped_from or _NEVER,
        edition.unrated_gap or _NEVER,
        edition.unrated_gap_above,
    )
    met = Counter(gap_too_wide=too_wide)
    if edition.one_upgrade:
        met += _upgrade(games, edition.cap, tally, ~np.isnan(expected))
    return met


def _upgrade(games: Games, cap: int, tally: NDArray[Any], rated: NDArray[np.bool_]) -> Counter[str]:
    """Cap each player's widest gap above an opponent, once in an event."""
    difference = tally["rating"][games.white] - tally["rating"][games.black]
    wide = np.flatnonzero(rated & (np.abs(difference) > cap))
    higher = np.where(difference[wide] > 0, games.white[wide], games.black[wide])
    widest = (
        pl.DataFrame({"player": higher, "event": games.event[wide], "gap": abs(difference[wide])})
        .group_by("player", "event")
        .agg(pl.col("gap").max().clip(upper_bound=_WIDEST), count=pl.len())
    )
    relief = _PD[_WIDEST + widest["gap"].to_numpy()] - pd(cap)
    np.subtract.at(tally["expected"], widest["player"].to_numpy(), relief)
    unnamed = widest.filter(pl.col("event") == 0, pl.col("count") > 1)
    return Counter(cap_uncertain=len(wide), event_assumed=unnamed.height)


@compiled()
def _add_games(
    white: NDArray[np.int32],
    black: NDArray[np.int32],
    outcome: NDArray[np.int8],
    tally: NDArray[Any],
    expected: NDArray[np.float32],
    table: NDArray[np.int32],
    cap: int,
    uncapped_from: int,
    unrated_gap: int,
    unrated_gap_above: int,
) -> int:
    too_wide = 0
    for game in range(len(white)):
        soon = min(game + AHEAD, len(white) - 1)
        prefetch(tally, white[soon])
        prefetch(tally, black[soon])
        one, other = tally[white[game]], tally[black[game]]
        expected[game] = np.nan
        if one.rating == UNRATED or other.rating == UNRATED:
            continue
        difference = one.rating - other.rating
        if abs(difference) >= unrated_gap and max(one.rating, other.rating) > unrated_gap_above:
            too_wide += 1
            continue
        for player, lead, half_points in (
            (other, -difference, outcome[game] % 3),
            (one, difference, outcome[game] // 3),
        ):
            limit = _WIDEST if player.rating >= uncapped_from else cap
            share = table[_WIDEST + max(-limit, min(limit, lead))]
            player.games += 1
            player.half_points += half_points
            player.expected += share
            expected[game] = share / 100  # White's is written last
    return too_wide

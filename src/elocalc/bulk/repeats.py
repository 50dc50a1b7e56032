"""Games that may be given twice. Only those that collide are put to the comparison."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import colliding, numbers, take
from elocalc.bulk.games import Games
from elocalc.bulk.slots import Seats, Slots
from elocalc.lists.result import HandOver
from elocalc.model.change import Note
from elocalc.model.inputs import ALL
from elocalc.readers.games import gather, round_number
from elocalc.readers.repeats import events_once, rows_once

_WHOLE = 100_000  # games of one event in one file, which the comparison weighs best together


def without_repeated_rows(games: Games, repeats: str) -> tuple[Games, list[Note]]:
    """A row can repeat another of its file only with the same players, day, round and time."""
    days, _ = numbers((each.source, each.heading, each.on) for each in games.occasions)
    white, black = games.names.sides
    keys = {"white": white, "black": black, "day": take(days, games.occasion)}
    rows = colliding(
        keys | {"moment": games.moments.sides[0]} if games.moments.values[1:].height else keys
    )
    records = games.records(rows)
    if repeats != ALL and any(each.time and each.heading.site_ratings for each in records):
        raise HandOver("only their own addresses tell some games of a site apart")
    kept, notes = rows_once(records, repeats)
    dropped = games.rows_by_place(rows)
    for each in kept:
        del dropped[each.source, each.line]
    return games.without([*dropped.values()]), notes


def without_other_files_games(seats: Seats, repeats: str) -> tuple[Seats, list[Note]]:
    """With each game that two files hold in only one of them."""
    games = seats.slots.games
    if repeats == ALL or not seats.slots.file.any() or not len(rows := _suspects(seats)):
        return seats, []
    files = {each.source: each.source for each in games.occasions}
    tournaments = [
        replace(
            each, players=tuple(replace(p, person=-at) if p.unknown else p for at, p in players)
        )
        for each in gather(seats.records(rows))
        for players in [enumerate(each.players, 1)]
    ]
    events, notes = events_once(tournaments, files, repeats)
    homes = {(g.source, g.line): at for at, each in enumerate(tournaments) for g in each.pairings}
    dropped = games.rows_by_place(rows)
    for event in events:
        if len({homes[game.source, game.line] for game in event.pairings}) > 1:
            raise HandOver("two files hold parts of one event under different names")
        for game in event.pairings:
            del dropped[game.source, game.line]
    if not (gone := [*dropped.values()]):
        return seats, notes
    # The exact reader keeps the players and details of a game that it drops.
    told = np.array(seats.sides, np.int64) * games.details.values.height + games.details.sides
    if not np.isin(told[:, gone], np.delete(told, gone, axis=1)).all():
        raise HandOver("a player or their details are only in games that another file corrects")
    sides = [np.delete(each, gone) for each in seats.sides]
    before = np.delete(take(seats.slots.tournament, seats.slots.codes), gone)
    return Seats(Slots(games.without(gone), before), sides, seats.count), notes


def _suspects(seats: Seats) -> NDArray[Any]:
    """The rows of each event that shares games with another file; of a huge one, only those days.

    It does if a pair meets in both on one day or in one round, or if many results come again.
    """
    slots, games = seats.slots, seats.slots.games
    low, high = np.minimum(*seats.sides), np.maximum(*seats.sides)
    rows = colliding({"low": low, "high": high})
    rows = rows[high[rows] >= 0]
    days = np.column_stack([slots.file, slots.tournament, slots.stated_day])
    sitting = np.unique(days, axis=0, return_inverse=True)[1]
    sizes, codes = np.bincount(sitting, slots.counts), slots.codes[rows]
    rounds = np.array([round_number(each) or 0 for each in games.moments.values["round"]])
    outcomes, _ = numbers(each.outcome for each in games.occasions)
    meetings = pl.DataFrame(
        {
            "pair": low[rows].astype(np.int64) * seats.count + high[rows],
            "file": slots.file[codes],
            "day": slots.stated_day[codes],
            "tournament": slots.tournament[codes],
            "round": rounds[games.moments.sides[0][rows]],
            "outcome": outcomes[games.occasion[rows]],
            "sitting": sitting[codes],
            "size": sizes[sitting[codes]],
        }
    )

    def in_two_files(*keys: str) -> pl.Expr:
        return (pl.col("file").min() != pl.col("file").max()).over("pair", *keys)

    in_a_round = in_two_files("tournament", "round") & (pl.col("round") > 0)
    suspects = [meetings.filter(in_two_files("day") | in_a_round)["sitting"]]
    ordered = meetings.sort("pair", "outcome", "day")
    earlier = pl.col("pair", "outcome", "file", "sitting", "size").shift().name.prefix("other_")
    again = ordered.with_columns(earlier).filter(
        pl.col("file") != pl.col("other_file"),
        pair=pl.col("other_pair"),
        outcome=pl.col("other_outcome"),
    )
    many = 2 * pl.len().over("sitting", "other_sitting") >= pl.min_horizontal("size", "other_size")
    suspects += again.filter(many).select("sitting", "other_sitting").get_columns()
    chosen = np.isin(sitting, pl.concat(suspects).to_numpy())
    part = np.unique(days[:, :2], axis=0, return_inverse=True)[1]
    is_small = np.bincount(part, slots.counts) <= _WHOLE
    chosen |= np.isin(part, part[chosen]) & is_small[part]
    return np.flatnonzero(chosen[slots.codes])

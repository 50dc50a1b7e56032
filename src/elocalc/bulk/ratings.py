"""Ratings that a file gives game by game, and that are not the same throughout a tournament."""

from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl

from elocalc.bulk.games import NAME_OR_ID
from elocalc.bulk.slots import Seats, first_told
from elocalc.lists.result import HandOver
from elocalc.model.tournament import Tournament
from elocalc.readers.games import rating_notes
from elocalc.readers.slips import meant_rating

_ENTRANT = ["person", "tournament"]


def with_rating_notes(seats: Seats) -> tuple[Tournament, ...]:
    """The slots' tournaments, each with the note on the players whose rating varies in it."""
    slots, games = seats.slots, seats.slots.games
    tournaments = list(slots.tournaments)
    offline = np.array([not each.site_ratings for each in tournaments])
    if not (games.details.has("rating") and offline.any()):
        return slots.tournaments
    ratings = [np.nan_to_num(games.details.of("rating", side), nan=-1) for side in (0, 1)]
    any_one, varies = np.zeros(seats.count + 2), np.zeros(seats.count + 2, np.bool_)
    for side, own in zip(seats.sides, ratings, strict=True):
        any_one[side] = own
    for side, own in zip(seats.sides, ratings, strict=True):
        varies[side[any_one[side] != own]] = True
    parts = []
    for frame in seats.frames(varies[:-2]):
        frame = frame.filter(offline[frame["tournament"].to_numpy()])
        _check_slips(seats, frame)
        other = frame.with_columns(pl.col("entry").first().over(_ENTRANT)).filter(
            pl.col("rating").ne_missing(first_told("rating"))
        )
        parts.append(other.unique(_ENTRANT, keep="first"))
    if parts:
        found = pl.concat(parts).sort("place", "seat")
        found = found.hstack(games.names.values[found["entry"]].select(NAME_OR_ID))
        for at, names in found.group_by("tournament").agg("name").iter_rows():
            notes = tuple(rating_notes(dict.fromkeys(names)))
            tournaments[at] = replace(tournaments[at], notes=notes)
    return tuple(tournaments)


def _check_slips(seats: Seats, frame: pl.DataFrame) -> None:
    """Hand over where the exact reader would mend the rating in somebody's first game."""
    days = [date.fromordinal(max(day, 1)) for day in seats.slots.stated_day.tolist()]
    months = np.array([12 * day.year + day.month for day in days])
    rated = frame.with_columns(month=months[frame["slot"].to_numpy()]).drop_nulls("rating")
    first_month = rated.filter(pl.col("month") == pl.col("month").first().over(_ENTRANT))
    stated = first_month.group_by(_ENTRANT).agg("rating", pl.col("seat").first())
    varying = stated.filter(pl.col("rating").list.n_unique() > 1)
    for ratings, seat in varying.select("rating", "seat").iter_rows():
        if meant_rating(ratings) is not None:
            raise HandOver(f"a rating on line {seats.slots.games.lines[seat // 2]} may be mistyped")

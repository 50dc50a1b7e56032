"""What repeats and what varies within a tournament, and between files."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import polars as pl

from elocalc.bulk.games import NAME_OR_ID
from elocalc.bulk.seats import Seats, first_told
from elocalc.lists.result import HandOver
from elocalc.model.change import Note
from elocalc.model.numbers import exact
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.games import rating_notes, repeat_notes, round_number
from elocalc.readers.slips import without_slips

_ENTRANT = ["person", "tournament"]
_MIXER = np.uint32(2654435761)  # a large prime, which spreads a small code over all bits


def with_notes(seats: Seats) -> tuple[Tournament, ...]:
    """The slots' tournaments, with the notes that their real games draw."""
    notes: dict[int, list[Note]] = defaultdict(list)
    for number, lines in _repeated(seats):
        notes[number] += repeat_notes(lines)
    for number, names in _varying(seats):
        notes[number] += rating_notes(dict.fromkeys(names))
    return tuple(
        replace(each, notes=tuple(notes[at])) for at, each in enumerate(seats.slots.tournaments)
    )


def _repeated(seats: Seats) -> list[tuple[int, list[int]]]:
    slots, games = seats.slots, seats.slots.games
    rounds = games.occasion["round"]
    numbered = np.array([bool(round_number(each)) for each in rounds.values])
    times = games.occasion["time"]
    dated = any(games.occasion["on"].values)
    by_day = np.array([dated and not each for each in times.values])
    if not (numbered.any() or by_day.any()):
        return []
    names = games.names["name"].hash().to_numpy()
    outcomes, (white, black) = games.occasion["outcome"].codes, games.sides
    # A short hash finds the few rows that may repeat; only those are compared in full.
    short = names.astype(np.uint32)
    hashes = short[white]
    for part in (short[black], slots.order.astype(np.uint32)[slots.codes], rounds.codes, outcomes):
        hashes *= _MIXER
        np.add(hashes, part, out=hashes, casting="unsafe")
    ordered = np.sort(hashes)
    twice = pl.Series(hashes).is_in(pl.Series(ordered[1:][ordered[1:] == ordered[:-1]]).implode())
    rows = np.flatnonzero(twice.to_numpy())
    rows = rows[numbered[rounds.codes[rows]] | by_day[times.codes[rows]]]
    rows = rows[np.argsort(slots.places(rows), kind="stable")]
    keys = {
        "day": slots.order[slots.codes[rows]],
        "round": rounds.codes[rows],
        "outcome": outcomes[rows],
        "white": names[white[rows]],
        "black": names[black[rows]],
    }
    rows = rows[~pl.DataFrame(keys).to_struct().is_first_distinct().to_numpy()]
    found = pl.DataFrame(
        {"tournament": slots.tournament[slots.codes[rows]], "line": games.lines[rows]}
    )
    return found.group_by("tournament").agg("line").rows()


def _varying(seats: Seats) -> list[tuple[int, list[str]]]:
    slots, games = seats.slots, seats.slots.games
    offline = np.array([not each.site_ratings for each in slots.tournaments])
    if not (games.tells("rating") and offline.any()):
        return []
    ratings = [np.nan_to_num(each.figures(), nan=-1) for each in games.details["rating"]]
    any_one, varies = np.zeros(seats.count + 2), np.zeros(seats.count + 2, np.bool_)
    for side, own in zip(seats.sides, ratings, strict=True):
        any_one[side] = own
    for side, own in zip(seats.sides, ratings, strict=True):
        varies[side[any_one[side] != own]] = True
    parts = []
    for frame in seats.frames(varies[:-2]):
        frame = frame.filter(offline[frame["tournament"].to_numpy()])
        _check_slips(seats, frame)
        parts.append(
            frame.with_columns(spellings=pl.col("entry").n_unique().over(_ENTRANT))
            .filter(pl.col("rating").ne_missing(first_told("rating")))
            .unique(_ENTRANT, keep="first")
        )
    if not parts:
        return []
    found = pl.concat(parts).sort("place", "seat")
    names = games.names[found["entry"]].select(NAME_OR_ID)
    for name in names["name"].filter(found["spellings"] > 1):
        raise HandOver(f"{name} has several spellings and ratings in one event")
    return found.hstack(names).group_by("tournament").agg("name").rows()


def _check_slips(seats: Seats, frame: pl.DataFrame) -> None:
    """Hand over where the exact reader would mend a first rating that the next two contradict."""
    rating, days = pl.col("rating"), seats.slots.games.occasion["on"]
    first, second, third = (rating.get(at, null_on_oob=True).over(_ENTRANT) for at in range(3))
    suspects = frame.drop_nulls("rating").filter(first != second, second == third)
    for _, own in suspects.group_by(_ENTRANT):
        games = tuple(
            Pairing(0, None, Score.BYE, on=days.value(seat // 2), white_rating=exact(figure))
            for seat, figure in own.select("seat", "rating").iter_rows()
        )
        alone = Tournament("", (Player(""),), games, notes=tuple(rating_notes([""])))
        if without_slips(alone).pairings != games:
            line = seats.slots.games.lines[own["seat"][0] // 2]
            raise HandOver(f"a rating on line {line} may be mistyped")


def check_files(seats: Seats, days: np.typing.NDArray[np.int32]) -> None:
    """Hand over where two files may hold the same games. `days` are those of the slots."""
    slots, games = seats.slots, seats.slots.games
    if len(games.source.values) < 2:
        return
    low, high = np.minimum(*seats.sides), np.maximum(*seats.sides)
    rounds = games.occasion["round"].mapped(round_number)
    frame = pl.DataFrame(
        {
            "pair": low.astype(np.int64) * (seats.count + 2) + high,
            "day": days[slots.codes],
            "round": rounds.figures(),
            "file": games.source.codes,
            "tournament": slots.tournament[slots.codes],
        }
    ).filter(pl.Series(low >= 0))

    def shared(when: str) -> pl.Expr:
        return pl.col("file").min().over("pair", when) != pl.col("file").max().over("pair", when)

    again = frame.select(shared("day").any()).item()
    if any(rounds.values) and not again:
        parts = frame.with_columns(again=shared("round") & pl.col("round").is_not_nan())
        mostly = (pl.col("again").mean() > 0.5) & (pl.col("again").sum() > 1)
        again = parts.group_by("file", "tournament").agg(mostly)["again"].any()
    if again:
        raise HandOver("two files may hold the same games")

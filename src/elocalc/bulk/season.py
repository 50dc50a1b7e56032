"""The games in the order of their periods, what the files tell of players, and the run's books."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codebook import Codes
from elocalc.bulk.games import DETAILS
from elocalc.bulk.rounds import with_rounds
from elocalc.bulk.seats import Seats, first_told
from elocalc.engine.schedule import schedule
from elocalc.lists.dates import is_played
from elocalc.lists.plan import RunOptions
from elocalc.lists.reports import Prepared
from elocalc.lists.totals import Remark
from elocalc.model import periods
from elocalc.readers.results import Outcome
from elocalc.systems.exclusions import unplayed_result

EPOCH = date(1970, 1, 1)  # days are counted as Polars counts them
NEVER = np.iinfo(np.int32).min
Floats = NDArray[np.float64]


class Rated(NamedTuple):
    """Games as the loops take them."""

    white: Codes
    black: Codes
    points: NDArray[np.int8]  # 3 × White's half points + Black's, or -1 unless it was played
    slot: Codes
    beside: Floats  # the rating of each game's stranger; empty where there is none

    def part(self, start: int, end: int) -> "Rated":
        return Rated._make(each[start:end] for each in self)


class BulkSeason:
    def __init__(self, seats: Seats, prepared: Prepared, plan: RunOptions) -> None:
        self.seats, self.plan = seats, plan
        slots, games = seats.slots, seats.slots.games
        # Of each slot. Those that the engine is not given have no period.
        self.day, self.start, self.batch, self.period = np.full(
            (4, len(slots.counts)), -1, np.int32
        )
        self.left_out: Counter[str] = Counter()
        played = np.zeros(len(slots.counts), np.bool_)
        pairings = [
            (at, g) for at, each in enumerate(prepared.reports) for g in each.tournament.pairings
        ]
        for number, game in (*pairings, *prepared.ahead):
            (slot,) = slots.of([game])
            self.day[slot], played[slot] = number_of(game.on), is_played(game)
            if not played[slot]:
                reason = unplayed_result(game.result) or "pending"
                reason = (reason == "not_rated" and prepared.unfit[number]) or reason
                self.left_out[reason] += int(slots.counts[slot])
        self.played = int(slots.counts[played].sum())

        self.first_days: list[date] = []
        whole, count = plan.system.lists.whole_events, 0
        reports = with_rounds(prepared.reports, seats) if whole else prepared.reports
        for day, batches in schedule(reports, plan.period, whole_events=whole, undated=None):
            self.first_days += [day] * (day not in self.first_days[-1:])
            for count, batch in enumerate(batches, count + 1):  # noqa: B020  # it runs on
                own = slots.of(batch.pairings)
                self.batch[own], self.start[own] = count, number_of(batch.start)
                self.period[own] = len(self.first_days) - 1

        points = np.array([*map(_points, games.occasion["outcome"].values)], np.int8)
        points = points[games.occasion["outcome"].codes]
        if not played.all():
            points[~played[slots.codes]] = -1
        beside = np.empty(0)
        if (slots.kinds == -1).any():
            white, black = (each.figures() for each in games.details["rating"])
            beside = np.where(seats.sides[0] < 0, white, black)
        columns = (*seats.sides, points, slots.codes, beside)
        self.rows = self._order([game.source for _, game in pairings])
        self.games = Rated._make(
            c if self.rows is None or not len(c) else c[self.rows] for c in columns
        )
        sizes = np.bincount(self.period + 1, slots.counts, len(self.first_days) + 1)[1:]
        self.ends = np.cumsum([0, *sizes], dtype=np.int64).tolist()
        # The rating on which each side of each game was rated, where a file gives one as well.
        self.used = np.empty((len(self.games.slot) * games.tells("rating"), 2))

    def periods(self) -> Iterator[tuple[date, Rated, Floats]]:
        for at, day in enumerate(self.first_days):
            start, end = self.ends[at : at + 2]
            yield day, self.games.part(start, end), self.used[start:end]

    def _order(self, sources: list[str]) -> NDArray[Any] | None:
        """The rows in the order of rating, or None if they all stand so."""
        slots, games = self.seats.slots, self.seats.slots.games
        if (
            len(self.first_days) == 1
            and self.plan.period != periods.GAME
            and self.period.min() == 0
        ):
            return None
        keys = self.period[slots.codes]
        if self.plan.period == periods.GAME and (len(slots.times) > 1 or games.source.values[1:]):
            ranks = {source: rank for rank, source in enumerate(dict.fromkeys(sources))}
            files = np.array([ranks.get(each, 0) for each in games.source.values])
            keys = (
                keys.astype(np.int64) * len(slots.times) + slots.times[games.occasion["time"].codes]
            )
            keys = keys * len(files) + files[games.source.codes]
        if not len(keys) or (keys[0] >= 0 and (keys[1:] >= keys[:-1]).all()):
            return None
        return np.argsort(keys, kind="stable")[np.count_nonzero(keys < 0) :]

    def frames(self, chosen: NDArray[np.bool_]) -> Iterator[pl.DataFrame]:
        """As `Seats.frames`, in the order of rating, with each player's details as first told.

        `beside` is the rating in that game, and `at` the game's place in `games`, or -1.
        """
        places = None
        if self.rows is not None and chosen.any():
            places = np.full(len(self.seats.slots.games), -1)
            places[self.rows] = np.arange(len(self.rows))
        told = [name for name in DETAILS if self.seats.slots.games.tells(name)]
        for frame in self.seats.frames(chosen):
            slots, rows = frame["slot"].to_numpy(), frame["seat"].to_numpy() // 2
            frame = frame.with_columns(
                *map(first_told, told),
                beside="rating",
                period=self.period[slots],
                batch=self.batch[slots],
                at=rows if places is None else places[rows],
            )
            if self.plan.period == periods.GAME:
                yield frame.with_columns(batch="at").sort("at", maintain_order=True)
            else:
                yield frame.sort("batch", maintain_order=True)

    def news(self, people: pl.DataFrame, settled: int) -> tuple[pl.DataFrame, pl.DataFrame]:
        """What the files tell of each player in a `period`, as `Field` takes it from them; and the
        rating of each who has only games ahead. The first `settled` take nothing but a birth year.
        """
        games, fide = self.seats.slots.games, bool(self.plan.system.fide_pool)
        columns = {"rating": "rating", "k": "k"} | (
            {"born": "born"} if fide else {"games": "games_played"}
        )
        chosen = np.zeros(people.height, np.bool_)
        for detail, column in columns.items():
            first = 0 if detail == "born" else settled
            chosen[first:] |= people[column].is_null().to_numpy()[first:] & games.tells(detail)
        schema = {"person": pl.Int32, "period": pl.Int32} | dict.fromkeys(
            columns.values(), pl.Float64
        )
        news = [pl.DataFrame(schema=schema)]
        ahead = [news[0].select("person", "rating")]
        unit = "batch" if self.plan.period == periods.GAME else "period"
        for frame in self.frames(chosen):
            given = frame.filter(pl.col("period") >= 0)
            first_period = pl.col(unit) == pl.col(unit).min().over("person")
            own = pl.col("beside").first(ignore_nulls=True).over("person", "batch")
            new = first_period & (pl.col("person") >= settled)
            given = given.with_columns(new=new).filter(
                pl.col("new") | (pl.col("born").is_not_null() & fide)
            )
            told = (
                given.with_columns(rating=pl.coalesce(own, "rating"))
                .group_by("person", "period")
                .agg(
                    pl.when(pl.col("new") | (detail == "born"))
                    .then(detail)
                    .first(ignore_nulls=True)
                    .alias(column)
                    for detail, column in columns.items()
                )
            )
            news.append(told)
            waiting = frame.filter(pl.col("period").max().over("person") < 0).sort("tournament")
            ahead.append(waiting.group_by("person").agg(pl.col("rating").first(ignore_nulls=True)))
        return pl.concat(news), pl.concat(ahead)

    def differing(self) -> NDArray[Any]:
        """Those whose rating beside their first game in a report is not the one that counted."""
        if not len(self.used):
            return np.empty(0, np.int32)
        games, rows = self.seats.slots.games, slice(None) if self.rows is None else self.rows
        chosen, told = np.zeros((2, self.seats.count + 2), np.bool_)
        for side, people in enumerate(self.games[:2]):
            given = games.details["rating"][side].figures(rows)
            chosen[people[~(np.abs(given - self.used[:, side]) < 1)]] = True
            told[self.seats.sides[side][games.details["rating"][side].figures() > 0]] = True
        found = [np.empty(0, np.int32)]
        for frame in self.frames((chosen & told)[:-2]):
            firsts = frame.filter(pl.col("period") >= 0, pl.col("other") >= 0)
            firsts = firsts.unique(["person", "tournament"], keep="first")
            used = self.used[firsts["at"].to_numpy(), firsts["seat"].to_numpy() % 2]
            given = firsts["beside"].fill_null(firsts["rating"]).to_numpy()
            found.append(firsts["person"].to_numpy()[(given > 0) & ~(np.abs(given - used) < 1)])
        return np.unique(np.concatenate(found))


def number_of(day: date | None) -> int:
    assert day
    return (day - EPOCH).days


def _points(outcome: Outcome) -> int:
    white, black = outcome[0].half_points, (outcome[1] or outcome[0].opposite).half_points
    return -1 if white is None or black is None else 3 * white + black


@dataclass(kw_only=True)
class Books:
    """What rating a season gives."""

    players: pl.DataFrame  # by person: the system's columns, the results and `last_played`
    history: pl.DataFrame | None  # with `person` and `opponent` as numbers
    sums: Floats  # of `Prediction.of`
    left_out: Counter[str]  # of the games that were played
    started: int = 0
    lacking: dict[str, int] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    first_ratings: dict[int, int] = field(default_factory=dict)

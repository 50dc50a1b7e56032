"""The games in the order of their periods, what the files tell of players, and the run's books."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, Floats, Mask, take
from elocalc.bulk.compiling import compiled
from elocalc.bulk.games import DETAILS, STRANGER
from elocalc.bulk.slots import Seats, first_told
from elocalc.engine.schedule import TournamentReport, has_rounds, is_long, schedule
from elocalc.lists.dates import is_played
from elocalc.lists.plan import RunOptions
from elocalc.lists.reports import Prepared
from elocalc.lists.totals import Remark
from elocalc.model import periods
from elocalc.readers.games import gather
from elocalc.readers.results import Outcome
from elocalc.systems.exclusions import unplayed_result

EPOCH = date(1970, 1, 1)  # days are counted as Polars counts them
NEVER = np.iinfo(np.int32).min
AHEAD = 64  # games
_EVER_NEWS = ("born", "title")  # any other detail is taken only from a player's first period


class Rated(NamedTuple):
    """Games as the loops take them."""

    white: Codes
    black: Codes
    points: NDArray[np.int8]  # 3 × White's half points + Black's, or -1 unless it was played
    slot: Codes
    beside: Floats  # the rating of each game's stranger; empty where there is none

    def part(self, start: int, end: int) -> "Rated":
        return Rated._make(each[start:end] for each in self)


def mark_days(games: Rated, days: Codes, state: NDArray[Any], start: int) -> None:
    """Note the players' last days in the next few games.

    So short a loop waits for all their records at once, and the rating then finds them at hand.
    """
    for game in range(start, min(start + AHEAD, len(games.slot))):
        day = days[games.slot[game]] if games.points[game] >= 0 else NEVER
        white, black = state[games.white[game]], state[games.black[game]]
        white.last_day, black.last_day = max(white.last_day, day), max(black.last_day, day)


@compiled()
def present(games: Rated, count: int) -> Mask:
    """Which of so many people have one of these games."""
    found = np.zeros(count + 2, np.bool_)
    for game in range(len(games.slot)):
        found[games.white[game]] = found[games.black[game]] = True
    return found[:count]


class BulkSeason:
    def __init__(self, seats: Seats, prepared: Prepared, plan: RunOptions) -> None:
        self.seats, self.plan = seats, plan
        slots, games = seats.slots, seats.slots.games
        # Of each slot. Those that the engine is not given have no period.
        self.day, self.start, self.batch, self.period = np.full(
            (4, len(slots.counts)), -1, np.int32
        )
        self.left_out: Counter[str] = Counter()
        self.first_days: list[date] = []
        played = self._date_slots(prepared)
        self.played = int(slots.counts[played].sum())
        self._schedule(prepared.reports)

        scored = np.array([_points(each.outcome) for each in games.occasions], np.int8)
        points = take(scored, games.occasion)
        if not played.all():
            points[take(~played, slots.codes)] = -1
        beside = np.empty(0)
        if (games.names.values["kind"] == STRANGER).any():
            white, black = (games.details.of("rating", side) for side in (0, 1))
            beside = np.where(seats.sides[0] < 0, white, black)
        columns: list[NDArray[Any]] = [*seats.sides, points, slots.codes, beside]
        self.rows = self._order()
        self.games = Rated._make(
            each if self.rows is None or not len(each) else each[self.rows] for each in columns
        )
        sizes = np.bincount(self.period + 1, slots.counts, len(self.first_days) + 1)[1:]
        self._ends = np.cumsum([0, *sizes], dtype=np.int64).tolist()
        # The rating on which each side of each game was rated, where a file gives one as well.
        self.used = np.empty((len(self.games.slot) * games.details.has("rating"), 2))

    def periods(self) -> Iterator[tuple[date, Rated, Floats]]:
        for at, day in enumerate(self.first_days):
            start, end = self._ends[at : at + 2]
            yield day, self.games.part(start, end), self.used[start:end]

    def _date_slots(self, prepared: Prepared) -> Mask:
        """Returns which were played, and counts the games of the others as left out."""
        slots = self.seats.slots
        played = np.zeros(len(slots.counts), np.bool_)
        reports = enumerate(prepared.reports)
        given = [(at, game) for at, each in reports for game in each.tournament.pairings]
        for number, game in (*given, *prepared.ahead):
            (slot,) = slots.of([game])
            self.day[slot], played[slot] = number_of(game.on), is_played(game)
            if not played[slot]:
                reason = unplayed_result(game.result) or "pending"
                reason = (reason == "not_rated" and prepared.unfit[number]) or reason
                self.left_out[reason] += int(slots.counts[slot])
        return played

    def _schedule(self, reports: Sequence[TournamentReport]) -> None:
        whole, count = self.plan.system.lists.whole_events, 0
        if whole and any(self.seats.slots.games.moments.values["round"]):
            reports = _with_rounds(reports, self.seats)
        for day, batches in schedule(reports, self.plan.period, whole_events=whole, undated=None):
            if day not in self.first_days[-1:]:
                self.first_days.append(day)
            for batch in batches:
                own, count = self.seats.slots.of(batch.pairings), count + 1
                self.batch[own], self.start[own] = count, number_of(batch.start)
                self.period[own] = len(self.first_days) - 1

    def _order(self) -> NDArray[Any] | None:
        """The rows in the order of rating, or None if they all stand so."""
        slots, by_game = self.seats.slots, self.plan.period == periods.GAME
        if not by_game and self.period.min() == self.period.max() == 0:
            return None
        keys = take(self.period, slots.codes)
        if by_game and (slots.times.any() or slots.file.any()):
            # Games at the same time go in the order in which the engine meets their files.
            files, first = take(slots.file, slots.codes), np.full(slots.file.max() + 1, np.inf)
            np.minimum.at(first, files, np.where(keys >= 0, slots.places(), np.inf))
            ranks = first.argsort(kind="stable").argsort()
            keys = keys * np.int64(len(slots.times)) + slots.times[slots.games.moments.sides[0]]
            keys = keys * len(ranks) + take(ranks, files)
        if keys[0] >= 0 and (keys[1:] >= keys[:-1]).all():
            return None
        return np.argsort(keys, kind="stable")[np.count_nonzero(keys < 0) :]

    def _frames(self, chosen: Mask) -> Iterator[pl.DataFrame]:
        """As `Seats.frames`, in the order of rating, with each player's details as first told.

        `beside` is the rating in that game, and `at` the game's place in `games`, or -1.
        """
        games, places = self.seats.slots.games, None
        if self.rows is not None and chosen.any():
            places = np.full(len(games), -1)
            places[self.rows] = np.arange(len(self.rows))
        for frame in self.seats.frames(chosen):
            slots, rows = frame["slot"].to_numpy(), frame["seat"].to_numpy() // 2
            at = rows if places is None else places[rows]
            yield frame.with_columns(
                *(first_told(name) for name in DETAILS if games.details.has(name)),
                beside="rating",
                period=self.period[slots],
                batch=at if self.plan.period == periods.GAME else self.batch[slots],
                at=at,
            ).sort("batch", maintain_order=True)

    def news(self, people: pl.DataFrame, listed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
        """What the files tell of each player in a `period`, as the engine takes it from them; and
        the rating of each who has only games ahead. The first `listed` have a dated list.
        """
        derives_k = self.plan.system.lists.derives_k
        details = ["rating", *(_EVER_NEWS if derives_k else ("k", "games"))]
        people = people.with_columns(games="games_played", title=None)
        settled = people["unrated"].fill_null(value=False).to_numpy() | (
            np.arange(people.height) < listed
        )
        chosen = np.zeros(people.height, np.bool_)
        for detail in filter(self.seats.slots.games.details.has, details):
            lacking = people[detail].is_null().to_numpy() & (~settled | (detail in _EVER_NEWS))
            chosen |= lacking & self.seats.having(detail)
        schema = {"person": pl.Int32, "period": pl.Int32} | {
            name: DETAILS[name] for name in details
        }
        news = [pl.DataFrame(schema=schema)]
        ahead = [news[0].select("person", "rating")]
        unit = pl.col("batch" if self.plan.period == periods.GAME else "period")
        is_new = (unit == unit.min().over("person")) & ~pl.lit(pl.Series(settled)).gather("person")
        in_batch = pl.col("beside").first(ignore_nulls=True).over("person", "batch")
        for frame in self._frames(chosen):
            given = frame.filter(pl.col("period") >= 0).with_columns(new=is_new)
            given = given if derives_k else given.filter("new")
            given = given.with_columns(rating=pl.when("new").then(pl.coalesce(in_batch, "rating")))
            news.append(
                given.group_by("person", "period").agg(pl.col(details).first(ignore_nulls=True))
            )
            waiting = frame.filter(pl.col("period").max().over("person") < 0).sort("tournament")
            ahead.append(waiting.group_by("person").agg(pl.col("rating").first(ignore_nulls=True)))
        return pl.concat(news).rename({"games": "games_played"}, strict=False), pl.concat(ahead)

    def events_k(self) -> pl.DataFrame:
        """The `k` that a report gives a player, in each `period` and from each `start`.

        It is `stated` only for their first event in that report.
        """
        columns = {"person": pl.Int32, "period": pl.Int32, "start": pl.Int32, "k": pl.Int32}
        found = [pl.DataFrame(schema=columns | {"stated": pl.Int32})]
        is_first = pl.col("batch") == pl.col("batch").min().over("person", "tournament")
        for frame in self._frames(self.seats.having("k")):
            given = frame.with_columns(
                pl.col("k").cast(pl.Int32), start=self.start[frame["slot"].to_numpy()]
            )
            given = given.filter(pl.col("period") >= 0)
            found.append(given.select(*columns, stated=pl.when(is_first).then("k")).unique())
        return pl.concat(found)

    def differing(self) -> NDArray[Any]:
        """Those whose rating beside their first game in a report is not the one that counted."""
        found = [np.empty(0, np.int32)]
        if not len(self.used):
            return found[0]
        details, rows = (
            self.seats.slots.games.details,
            slice(None) if self.rows is None else self.rows,
        )
        chosen = np.zeros(self.seats.count + 2, np.bool_)
        for side, people in enumerate(self.games[:2]):
            chosen[people[~(np.abs(details.of("rating", side, rows) - self.used[:, side]) < 1)]] = (
                True
            )
        for frame in self._frames(chosen[:-2] & self.seats.having("rating")):
            firsts = frame.filter(pl.col("period") >= 0, pl.col("other") >= 0)
            firsts = firsts.unique(["person", "tournament"], keep="first")
            used = self.used[firsts["at"].to_numpy(), firsts["seat"].to_numpy() % 2]
            given = firsts["beside"].fill_null(firsts["rating"]).to_numpy()
            found.append(firsts["person"].to_numpy()[(given > 0) & ~(np.abs(given - used) < 1)])
        return np.unique(np.concatenate(found))


def _with_rounds(reports: Sequence[TournamentReport], seats: Seats) -> list[TournamentReport]:
    """Slots have no rounds, but an event whose rounds count on is one event across any pause."""
    months = schedule(reports, periods.MONTH, whole_events=True, undated=None)
    parts = Counter(batch.report for _, batches in months for batch in batches)
    split = np.full(len(seats.slots.counts), -1, np.int32)
    for number, each in enumerate(report.tournament for report in reports):
        if parts[number] > 1 and each.name and not is_long(each):
            split[seats.slots.of(each.pairings)] = number
    rows = np.flatnonzero((split >= 0)[seats.slots.codes])
    numbers, found = split[seats.slots.codes[rows]], list(reports)
    for number in np.unique(numbers).tolist():
        if all(map(has_rounds, gather(seats.records(rows[numbers == number])))):
            event = reports[number].tournament
            days = list(dict.fromkeys(each.on for each in event.pairings))
            games = tuple(replace(each, round=days.index(each.on) + 1) for each in event.pairings)
            found[number] = replace(reports[number], tournament=replace(event, pairings=games))
    return found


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

"""Elo and Glicko-2: ratings that move after each game, or after each period."""

from collections import Counter
from datetime import date
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk import ladder_games
from elocalc.bulk.codes import Floats, records
from elocalc.bulk.ladder_games import TRACED, Rules
from elocalc.bulk.season import NEVER, Books, BulkSeason, Rated, present
from elocalc.engine.career import Career
from elocalc.lists.result import HandOver
from elocalc.lists.totals import Remark
from elocalc.model import periods
from elocalc.model.change import Note
from elocalc.model.game import Event
from elocalc.model.standing import Standing
from elocalc.systems.glicko2 import core
from elocalc.systems.glicko2.family import MOST_IDLE

_SLICE = 1_000_000  # games between chances to answer Ctrl-C


def rate(
    season: BulkSeason, people: pl.DataFrame, listed: int, as_of: date | None, *, history: bool
) -> Books:
    plan, usual = season.plan, season.plan.system.lists.usual_values
    news, ahead = season.news(people, listed if as_of else 0)
    met = present(season.games, people.height)
    start = _filled(people, ahead.filter(pl.col("person") >= listed))
    on_first_list = start["rating"].is_not_null().to_numpy()
    start = _filled(start, news.drop("period"))
    everyones = {name: float(value) for name, value in plan.settings.items() if name in usual}
    start = start.with_columns(
        *(pl.lit(value).alias(name) for name, value in everyones.items()),
        *(pl.col(name).fill_null(float(value)) for name, value in plan.starting.items()),
    )
    started = start["rating"].is_null() & pl.Series(met) & bool(plan.newcomer)
    if plan.newcomer:
        given = {"rating": plan.newcomer.rating, **plan.newcomer.facts}
        start = start.with_columns(
            pl.when(started).then(pl.col(name).fill_null(float(value))).otherwise(name)
            for name, value in given.items()
        )
    rated = start["rating"].is_not_null().to_numpy()

    run = _Run(season, start, history=history)
    if plan.period == periods.GAME:
        moves, aged = run.by_game(), np.zeros_like(met)
    else:
        moves, aged = run.by_period(as_of or season.first_days[0], on_first_list)
    state = run.state[:-2]
    lacking = {
        name: int(
            (rated & start[name].is_null().to_numpy() & (met | ~aged | (name != "deviation"))).sum()
        )
        for name in usual
    }
    if run.glicko and run.state["faced"][-1] and not lacking["deviation"]:
        raise HandOver("an unknown opponent has no deviation")

    figures = {name: pl.Series(state[name].copy(), nan_to_null=True) for name in ("rating", *usual)}
    for name in usual:
        figures[name] = figures[name].zip_with(pl.Series(rated), start[name])
    players = pl.DataFrame(
        figures
        | {
            "games_played": start["games_played"] + state["games"].copy(),
            "last_played": state["last_day"].copy(),
            "previous_rating": start["rating"],
            "rated_games": state["games"].copy(),
            "change": figures["rating"] - start["rating"],
        }
    )
    # What the system says of any player, it says of all.
    career = Career(plan.system, Standing(core.NEW_RATING), plan.settings, plan.period)
    said = career.period([Event([])], None).rate().notes
    if (count := int((met & rated).sum())) == 1 and said:
        raise HandOver("only one player is rated")
    remarks = [Remark(note, "", count) for note in said if count]
    if floored := int(state["floored"].sum()):
        remarks.append(Remark(Note("floor_applied", ""), "", floored))
    return Books(
        players=players,
        history=pl.concat(moves) if history else None,
        sums=run.sums,
        left_out=Counter(unrated_opponent=season.played - int(run.sums[0])),
        started=int(started.sum()),
        lacking=lacking,
        remarks=remarks,
    )


def _filled(people: pl.DataFrame, news: pl.DataFrame) -> pl.DataFrame:
    """With what they lack taken from `news`."""
    if not news.height:
        return people
    told = people.select(person=pl.int_range(pl.len(), dtype=pl.Int32)).join(
        news, "person", "left", maintain_order="left"
    )
    return people.with_columns(people[each.name].fill_null(each) for each in told.drop("person"))


def _check(sound: bool) -> None:
    if not sound:
        raise HandOver("a player's figures leave their range")


class _Run:
    def __init__(self, season: BulkSeason, start: pl.DataFrame, *, history: bool) -> None:
        self._season, self._history = season, history
        self._usual, settings = season.plan.system.lists.usual_values, season.plan.settings
        self.glicko = "volatility" in self._usual
        # The last two records are nobody's and the stranger's.
        self.state = records(start.height + 2, ladder_games.PLAYER)
        self.state["rating"] = np.append(start["rating"], [np.nan] * 2)
        self.state["last_day"] = NEVER
        for name, value in self._usual.items():
            self.state[name] = float(value)
            self.state[name][:-2] = start[name].fill_null(float(value))
        self.sums = np.zeros(5)
        given = {name: float(settings[name]) for name in Rules._fields if name in settings}
        self._rules = Rules(self.glicko, **given)

    def _play(self, games: Rated, used: Floats, trace: Floats) -> None:
        days, by_game = self._season.day, self._season.plan.period == periods.GAME
        _check(
            ladder_games.play(games, days, by_game, self.state, used, trace, self.sums, self._rules)
        )

    def by_game(self) -> list[pl.DataFrame]:
        season, games = self._season, self._season.games
        trace = np.empty((len(games.slot) * self._history, 2, len(TRACED)))
        for start in range(0, len(games.slot), _SLICE):
            rows = slice(start, start + _SLICE)
            self._play(games.part(start, rows.stop), season.used[rows], trace[rows])
        if not self._history:
            return []
        columns = {
            "date": pl.Series(season.day[games.slot].repeat(2)).cast(pl.Date),
            "person": np.column_stack(games[:2]).ravel(),
            "opponent": np.column_stack(games[1::-1]).ravel(),
            "score": np.column_stack(np.divmod(games.points, 3)).ravel() / 2,
            **dict(zip(TRACED, trace.reshape(-1, len(TRACED)).T, strict=True)),
        }
        return [pl.DataFrame(columns).drop_nans("previous_rating").fill_nan(None)]

    def by_period(
        self, first: date, listed: NDArray[np.bool_]
    ) -> tuple[list[pl.DataFrame], NDArray[np.bool_]]:
        """Also returns whose deviation has grown since their last game or the `first` list."""
        state, kind, moves = self.state, self._season.plan.period, []
        # The period from which each player has been idle. A newcomer is not, before their first.
        since = np.where(listed, 0, np.iinfo(np.int32).max)
        for day, games, used in self._season.periods():
            number = periods.periods_between(first, day, kind)
            who = np.flatnonzero(present(games, len(listed))).astype(np.int32)
            self._age(who, number - since[who])
            before, following = state[who], periods.next_first_day(day, kind)
            self._play(games, used, np.empty((0, 2, 0)))
            _check(ladder_games.end_period(state, who, self._rules))
            since[who] = number + 1
            if self._history:
                after = state[who]
                columns = {
                    "date": pl.repeat(following, len(who), dtype=pl.Date, eager=True),
                    "person": who,
                    "rated_games": after["games"] - before["games"],
                    "score": (after["half_points"] - before["half_points"]) / 2,
                    "previous_rating": before["rating"].copy(),
                    **{name: after[name].copy() for name in ("rating", *self._usual)},
                }
                moves.append(pl.DataFrame(columns).filter(pl.col("rated_games") > 0))
        idle = number + 1 - since
        self._age(np.arange(len(since), dtype=np.int32), idle)
        return moves, idle > 0

    def _age(self, who: NDArray[Any], idle: NDArray[Any]) -> None:
        if self.glicko:
            ladder_games.age(self.state, who, idle.clip(0, MOST_IDLE))

"""FIDE's months: the games are summed in a compiled loop, and all else is the exact engine's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk import fide_games
from elocalc.bulk.codes import Codes, Floats, Mask, encoded
from elocalc.bulk.fide_games import Sums
from elocalc.bulk.season import EPOCH, NEVER, Books, BulkSeason, Rated, number_of
from elocalc.bulk.standings import FACTS, NONE, Standings, whole_numbers
from elocalc.engine.career import Career
from elocalc.engine.first_ratings import after_pooling
from elocalc.engine.pooling import PooledEvent
from elocalc.engine.results import Results
from elocalc.lists.result import HandOver
from elocalc.lists.totals import Remark
from elocalc.model import limits
from elocalc.model.change import Note, RatingChange
from elocalc.model.errors import InputError
from elocalc.model.game import Event
from elocalc.model.periods import MONTH, month_of, next_first_day
from elocalc.model.standing import KHolds, PooledResult, Standing, parse_pooled
from elocalc.systems.fide.adjustments import COMPRESSION_LIST
from elocalc.systems.fide.editions import Edition, edition_on


def rate(
    season: BulkSeason, people: pl.DataFrame, listed: int, as_of: date | None, *, history: bool
) -> Books:
    first = EPOCH + timedelta(int(season.start[season.period >= 0].min()))
    if min(first, as_of or first) < COMPRESSION_LIST:
        raise HandOver(f"it knows FIDE's rules from {COMPRESSION_LIST} on")
    if people.drop_nulls(["rating", "pooled"]).height:
        raise HandOver("a player has both a rating and pooled results")
    run = _Run(season, people, listed, as_of)
    months = {day: (games, used) for day, games, used in season.periods()}
    day, moves = season.first_days[0], []
    while day <= season.first_days[-1]:
        if day in months:
            moves.append(run.month(day, *months[day]))
        else:
            run.empty_month(day)
        day = next_first_day(day, MONTH)
    return run.books(day, pl.concat(moves) if history else None)


class _EventsK(NamedTuple):
    """The K of the events that began in one month."""

    who: NDArray[Any]  # their rated players
    k: Codes
    is_news: Mask  # it was stated, and tells of the lists to come


class _Run:
    def __init__(
        self, season: BulkSeason, people: pl.DataFrame, listed: int, as_of: date | None
    ) -> None:
        self.season, self.plan, self.rules = season, season.plan, season.plan.system.lists
        self.news, ahead = season.news(people, listed if as_of else 0)
        self.events_k = season.events_k()
        self.now = now = Standings(people, self.plan)
        ahead = ahead.filter(pl.col("person") >= listed)
        now["rating"][ahead["person"].to_numpy()] = whole_numbers(ahead["rating"])
        self.pooled = {
            at: parse_pooled(text)
            for at, text in people.select("pooled").with_row_index().drop_nulls().rows()
        }
        self.everyone = np.arange(people.height)
        self.previous = now["rating"].copy()
        self.reached = np.full(people.height, NONE, np.int32)
        self.rated_games = np.zeros(people.height, np.int32)
        self.last_played = np.full(people.height, NEVER, np.int32)
        self.met = np.zeros(people.height, np.bool_)
        self.remarked: dict[str, NDArray[np.bool_]] = defaultdict(lambda: np.zeros_like(self.met))
        self.first_ratings: dict[int, int] = {}
        self.sums, self.left_out = np.zeros(5), Counter[str]()

        first, earlier = season.first_days[0], _month_before(season.first_days[0])
        # Those who are on a list. An unrated player is on none until they are met.
        self.dated = (self.everyone < listed) if as_of else np.zeros_like(self.met)
        self.dated |= now["rating"] != NONE

        def begun(standing: Standing, day: date) -> Standing:
            career = self._career(replace(standing, k_holds=KHolds.ON_ITS_LIST))
            career.begin(first)
            return career.on(day)

        self.then, self.was_dated = now, np.zeros_like(self.met)
        if as_of and as_of < first:
            self.then, self.was_dated = now.copy(), self.everyone < listed
            self.then.move(self.everyone[:listed], as_of, lambda each, _: begun(each, earlier))
        now.move(self.everyone[:listed], as_of, lambda each, _: begun(each, first))
        now.move(self.everyone[listed:], None, lambda each, _: begun(each, first))

    def empty_month(self, day: date) -> None:
        self.then, self.was_dated = self.now.copy(), self.dated.copy()
        self._rest(day, self.dated)

    def _rest(self, day: date, idle: NDArray[np.bool_]) -> None:
        """Takes those without a pairing in the month of `day` to the next list."""
        following = next_first_day(day, MONTH)
        self.now.move(
            np.flatnonzero(self.dated & idle),
            day,
            lambda each, _: self.rules.rest(each, following, 1),
        )

    def month(self, day: date, games: Rated, used: Floats) -> pl.DataFrame:
        now, season, following = self.now, self.season, next_first_day(day, MONTH)
        self._take_news(day)
        slots = season.period == season.first_days.index(day)
        early = slots & (season.start < number_of(day))
        # An event is rated on the list and the rules of its first day: this month's or the last's.
        days = [day, _month_before(day)][: 1 + early.any()]
        editions = [edition_on(each, self.plan.system.speed) for each in days]
        if season.start[slots].min() < number_of(days[-1]) or len({*map(_ending, editions)}) > 1:
            raise HandOver(f"an event that ends in {day:%Y-%m} began under other rules")
        shown = own = now["rating"][None].copy()
        if days[1:]:
            shown = np.stack(
                [now["rating"], np.where(self.was_dated, self.then["rating"], now["rating"])]
            )
            own = np.where((shown == NONE) | (now["rating"] == NONE), now["rating"], shown)
        sums = fide_games.summed(games, early, season.day, editions, own, shown, used, self.sums)
        self.left_out += sums.left_out
        np.maximum(self.last_played, sums.last_day, out=self.last_played)
        met, rated = sums.met.any(axis=0), now["rating"] != NONE
        self.previous = np.where(
            met & ~self.met & (self.previous == NONE), now["rating"], self.previous
        )
        self.met |= met
        self.dated |= met

        who = np.flatnonzero(met & rated)
        count, edition = sums.games[who], editions[0]
        if count.max(initial=0) > limits.MAX_GAMES or sums.pairings.max() > limits.MAX_GAMES:
            raise HandOver(f"a player has over {limits.MAX_GAMES} games in {day:%Y-%m}")
        ks = [
            self._events_k(who[sums.met[at][who]], day, start, own[at])
            for at, start in enumerate(days)
        ]
        after = self._new_ratings(who, sums, ks, edition)
        self.then, self.was_dated = now.copy(), self.dated.copy()
        for each in reversed(ks):
            self._carry(each, sums.games, day)
        self._advance(who, day, edition, count, after)
        unrated = np.flatnonzero(met & ~rated)
        now.move(unrated, day, lambda each, _: self.rules.first_listed(each, following))
        pooled = self._pool(games, met & ~rated, shown, early, day)
        self._rest(day, np.logical_not(met))

        moved = np.sort(np.append(who[count > 0], pooled)).astype(np.int32)
        return pl.DataFrame(
            {
                "date": pl.repeat(following, len(moved), dtype=pl.Date, eager=True),
                "person": moved,
                "rated_games": sums.games[moved],
                "score": sums.half_points[moved] / 2,
                "previous_rating": _figures(self.then["rating"][moved]),
                "rating": _figures(now["rating"][moved]),
            }
        )

    def _new_ratings(
        self, who: NDArray[Any], sums: Sums, ks: list[_EventsK], edition: Edition
    ) -> Codes:
        raw = np.zeros(len(self.everyone), np.int32)
        for (theirs, k, _), surplus in zip(ks, sums.surplus, strict=False):
            effective = _for_each(edition.effective_k, k, sums.games[theirs])
            self.remarked["k_reduced"][theirs[effective != k]] = True
            raw[theirs] += effective * surplus[theirs]
        before = self.now["rating"][who]
        after: Codes = before + _for_each(edition.rounded, raw[who])
        if len(who) and not limits.MIN_RATING <= after.min() <= after.max() <= limits.MAX_RATING:
            raise HandOver("a rating leaves the scale")
        self.remarked["start_below_floor"][who[before < edition.floor]] = True
        self.remarked["below_floor"][who[(before >= edition.floor) & (after < edition.floor)]] = (
            True
        )
        return after

    def _take_news(self, day: date) -> None:
        period = self.season.first_days.index(day)
        with_k = self.events_k.filter(period=period).drop_nulls("k")["person"].implode()
        news = self.news.filter(period=period).with_columns(
            born=pl.when(pl.col("born") <= day.year).then("born"),
            title=pl.when(~pl.col("person").is_in(with_k)).then("title"),  # a K says more
        )
        self._tell(self.now, day, news, ("rating", "born"))
        # An event may have begun under the list before.
        earlier = news.filter(self.was_dated[news["person"].to_numpy()])
        self._tell(self.then, _month_before(day), earlier, ("born",))

    def _tell(self, table: Standings, day: date, news: pl.DataFrame, names: Sequence[str]) -> None:
        who = news["person"].to_numpy()
        for name in names:
            known = table[name][who]
            table[name][who] = np.where(known == NONE, whole_numbers(news[name]), known)
        table.move(who, day, lambda each, _: self._career(each).standing)
        for (title,), own in news.drop_nulls("title").group_by("title"):
            titled = own["person"].to_numpy()
            table.move(titled, day, lambda each, _: self.rules.with_title(each, title))  # noqa: B023

    def _events_k(self, who: NDArray[Any], day: date, start: date, ratings: Codes) -> _EventsK:
        """Of the events that began in `start`'s month, on whose list the players had `ratings`."""
        now, then, early = self.now, self.then, start < day
        k, assumed = self._usual_k(who, start, ratings if early else None)
        events = self.events_k.filter(
            (pl.col("start") < number_of(day)) == early, period=self.season.first_days.index(day)
        )
        given, lacking = events.drop_nulls("stated"), events.filter(pl.col("stated").is_null())
        stated = np.full(len(self.everyone), NONE, np.int32)
        stated[given["person"].to_numpy()] = given["stated"].to_numpy()
        listed = np.where(self.was_dated & early, then["k"], now["k"])
        rules = (stated[who] != NONE) & (listed[who] == NONE) & ("k" not in self.plan.settings)
        twice = given.filter(pl.col("stated") != stated[given["person"].to_numpy()])
        partly = np.isin(who, lacking["person"])
        if (rules & (np.isin(who, twice["person"]) | (partly & (stated[who] != k)))).any():
            raise HandOver(f"a player's events of {start:%Y-%m} differ in K")
        self.remarked["k_assumed"][who[assumed & (partly | ~rules)]] = True
        is_news = rules
        if early:  # not beside a later list's K, nor if the earlier list gave the same
            unrated = self.was_dated[who] & (then["rating"][who] == NONE)
            is_news = rules & (now["k"][who] == NONE) & (unrated | (stated[who] != k))
        return _EventsK(who, np.where(rules, stated[who], k), is_news)

    def _carry(self, events: _EventsK, games: Codes, day: date) -> None:
        """Let the engine learn from each stated K."""
        who, k = events.who[events.is_news], events.k[events.is_news]
        kinds, firsts = encoded(pl.DataFrame({"k": k, "games": games[who]}))

        def told(standing: Standing, person: int) -> Standing:
            stated = int(k[who.searchsorted(person)])
            return self.rules.with_stated_k(standing, stated, int(games[person]))

        self.now.move(who, day, told, (kinds, len(firsts)))

    def _usual_k(self, who: NDArray[Any], start: date, ratings: Codes | None) -> tuple[Codes, Mask]:
        """The K of events that state none, and whether it is assumed. A past list has `ratings`."""
        now = self.now
        if ratings is not None:
            now = now.copy()
            now["rating"] = ratings
        kinds, some = now.kinds(who)
        standings = [now.of(person, start) for person in some]
        changes = [self._asked(each, start) for each in standings]
        k = np.array([each.k for each in changes], np.int32)[kinds]
        guessed = [
            any(note.code == "k_assumed" for note in (*change.notes, *self.rules.k_notes(each)))
            for each, change in zip(standings, changes, strict=True)
        ]
        assumed = np.array(guessed, bool)[kinds]
        if ratings is not None:
            past = self.was_dated[who] & (self.then["rating"][who] != NONE)
            kinds, some = self.then.kinds(who[past])
            listed = [self.rules.k_on(self.then.of(person, start), start) for person in some]
            assumed[past] &= k[past] == (earlier := np.array(listed, np.int32)[kinds])
            k[past] = earlier
        return k, assumed

    def _advance(
        self, who: NDArray[Any], day: date, edition: Edition, count: Codes, after: Codes
    ) -> None:
        now, following = self.now, next_first_day(day, MONTH)
        model = self._asked(Standing(edition.floor), day)
        places = np.zeros(len(self.everyone), np.int32)
        places[who] = np.arange(len(who))

        def advanced(standing: Standing, person: int) -> Standing:
            games, new = int(count[places[person]]), int(after[places[person]])
            assert standing.rating is not None
            change = replace(
                model,
                rating=standing.rating,
                rated_games=games,
                new_rating=new,
                below_floor=new < edition.floor,
            )
            return self.rules.advance(standing, change, following)

        most = edition.k.newcomer_games
        counted = np.minimum(count, most) * (now["carried_k_games"][who] > 0)
        still = now.move(who, day, advanced, (counted, most + 1), now.band("rating", after))
        now["rating"][who], self.reached[who] = np.where(still, after, NONE), after
        now["games_played"][who] += count * (now["games_played"][who] != NONE)
        self.rated_games[who] += count
        for person in [each for each in self.pooled if self.then["rating"][each] != NONE]:
            del self.pooled[person]

    def _pool(
        self,
        games: Rated,
        unrated: NDArray[np.bool_],
        shown: Codes,
        early: NDArray[np.bool_],
        day: date,
    ) -> NDArray[Any]:
        """Returns those who earn a first rating."""
        events: dict[int, list[PooledEvent]] = defaultdict(list)
        season, firsts = self.season, []
        pooled = fide_games.pooled(games, unrated, shown, early, season, self.plan.system.speed)
        for person, start, *results in pooled:
            events[person].append(PooledEvent(EPOCH + timedelta(start), Results(*results)))
        for person, played in events.items():
            before = replace(self.now.of(person, day), pooled=self.pooled.get(person, ()))
            after = after_pooling(before, self.plan.system, played, next_first_day(day, MONTH))
            self.pooled[person] = after.pooled
            if after.rating is not None:
                self.first_ratings[person] = self.now["rating"][person] = int(after.rating)
                self.now["games_played"][person] = after.games_played or 0
                firsts.append(person)
        return np.array(firsts, np.int32)

    def books(self, as_of: date, history: pl.DataFrame | None) -> Books:
        now = self.now
        stated = (now["k"] != NONE) & ("k" not in self.plan.settings)
        now.move(self.everyone, as_of, lambda each, _: self._career(each).listed(as_of))
        pooled = pl.repeat(None, len(self.everyone), dtype=pl.String, eager=True)
        if kept := {
            at: _text(each)
            for at, each in self.pooled.items()
            if each and now["rating"][at] == NONE
        }:
            pooled = pooled.scatter([*kept], [*kept.values()])
        reached = np.where(now["rating"] == NONE, self.reached, now["rating"])
        players = pl.DataFrame(
            {name: _figures(now[name]) for name in FACTS}
            | {
                "derived_k": _figures(np.where(stated, NONE, now["k"])),
                "derived_peak": _figures(np.where(now["peak_assumed"], now["peak"], NONE)),
                "pooled": pooled,
                "last_played": self.last_played,
                "previous_rating": _figures(self.previous),
                "rated_games": self.rated_games,
                "change": _figures(reached) - _figures(self.previous),
            }
        )
        counts = {code: int(each.sum()) for code, each in self.remarked.items()}
        return Books(
            players=players,
            history=history,
            sums=self.sums,
            left_out=self.left_out,
            remarks=[Remark(Note(code, ""), "", count) for code, count in counts.items() if count],
            first_ratings=self.first_ratings,
        )

    def _career(self, standing: Standing) -> Career:
        return Career(self.plan.system, standing, self.plan.settings)

    def _asked(self, standing: Standing, day: date) -> RatingChange:
        """The engine's answer for a period without games, which has the K and its notes."""
        try:
            return self._career(standing).period([Event([])], day).rate()
        except InputError as error:
            raise HandOver(f"a player's facts are in doubt ({error.field})") from None


def _for_each(rule: Callable[..., int], *columns: Codes) -> Codes:
    """One of the engine's functions for each row, with one call for each distinct row."""
    rows = pl.DataFrame(list(columns), orient="col")
    kinds, firsts = encoded(rows)
    return np.array([rule(*each) for each in rows[firsts].iter_rows()], np.int32)[kinds]


def _month_before(day: date) -> date:
    return month_of(day - timedelta(1))


def _ending(edition: Edition) -> object:
    """What a period's last event decides for all of them."""
    return edition.floor, edition.k_games_limit, edition.halves_away_from_zero, edition.k


def _figures(column: Codes) -> pl.Series:
    return pl.Series(column).set(pl.Series(column == NONE), None)


def _text(pooled: tuple[PooledResult, ...]) -> str:
    return str(Standing(pooled=pooled).to_data()["pooled"])

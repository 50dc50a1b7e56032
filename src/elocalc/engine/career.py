"""One player's way from list to list. The rules are the system's; the order is kept here."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any

from elocalc.engine.first_ratings import after_unrated_period, unrated_rows
from elocalc.engine.period import Period
from elocalc.model.change import GameChange, RatingChange
from elocalc.model.game import Event
from elocalc.model.inputs import DATE
from elocalc.model.numbers import Number
from elocalc.model.periods import DAY, EVENT, GAME, MONTH, first_day, periods_between
from elocalc.model.standing import KHolds, Standing
from elocalc.model.unchanging import unchanging
from elocalc.systems.lists import Settings
from elocalc.systems.system import System


@unchanging
class PlayerPeriod:
    """One player's games in one rating period: what was asked of the system, and its answer."""

    period: Period
    change: RatingChange | None  # None for a player without a rating to change
    games: tuple[GameChange, ...]
    first_day: date | None = None  # which picked the rules
    before: Standing = Standing()
    after: Standing = Standing()  # on the next list


class Career:
    """A player's standing on each list so far. Periods are rated in order of time.

    An undated standing takes the first day that is asked for. Each of `published` takes the
    place of what was computed for its day. A K among the `settings` holds throughout.
    """

    __slots__ = ("_clock", "_lists", "_published", "_timeless", "settings", "system")

    def __init__(
        self,
        system: System,
        standing: Standing,
        settings: Settings,
        period: str = MONTH,
        published: Iterable[Standing] = (),
    ) -> None:
        self.system, self.settings = system, settings
        daily = system.lists.by_last_day or (system.game_by_game and period != EVENT)
        self._clock = DAY if daily else period
        self._timeless = self._clock in (GAME, EVENT)  # there is one list, which time leaves alone
        self._lists = [self._given(standing)]
        self._published = deque(sorted(published, key=_as_of)) if published else None

    @property
    def standing(self) -> Standing:
        """The latest."""
        return self._lists[-1]

    def on(self, day: date) -> Standing:
        """The standing in force on `day`. Before the first list, that one."""
        day = first_day(day, self._clock)
        latest = self._lists[-1]
        if latest.as_of and not self._published and (day == latest.as_of or self._timeless):
            return latest
        while self._published and _as_of(self._published[0]) <= day:
            self.publish(self._published.popleft())
        lists = self._lists
        if lists[-1].as_of is None:
            lists[-1] = replace(lists[-1], as_of=day)
        if day < _as_of(lists[-1]):
            in_force = bisect_right(lists, max(day, _as_of(lists[0])), key=_as_of) - 1
            return self._rested(lists[in_force], day)
        if (now := self._rested(lists[-1], day)) is not lists[-1]:
            self._keep(now)
        return now

    def begin(self, day: date) -> None:
        """Bring a list's row to a run's first period, for which its K still holds."""
        given = self.standing
        if given.k and given.k_holds is KHolds.ON_ITS_LIST and (given.as_of or day) < day:
            self.amend(k_holds=KHolds.UNTIL_PLAYED)
            self.on(day)
            self.amend(k_holds=KHolds.ON_ITS_LIST)
        elif given.as_of is None and given.rating is not None:
            self.on(day)

    def listed(self, day: date) -> Standing:
        """As the list in force on `day` shows it."""
        return self.system.lists.listed(self.on(day), self.settings)

    def publish(self, published: Standing) -> None:
        """Let its rating and facts rule from its day on. What it does not say is carried."""
        computed = self._rested(self.standing, published.as_of or _as_of(self.standing))
        if "deviation" in published.own:  # which is up to date
            computed = self.system.lists.listed(computed, self.settings)
        merged = Standing.of(
            published.rating,
            computed.facts | published.facts,
            as_of=max(filter(None, (computed.as_of, published.as_of)), default=None),
            pooled=published.pooled or computed.pooled,
            k_holds=(published if published.k else computed).k_holds,
            peak_assumed=computed.peak_assumed and published.peak is None,
            carried_k=computed.carried_k,
            carried_k_games=computed.carried_k_games,
        )
        if published.k and published.peak is None:  # it is later news than any peak so far
            merged = self.system.lists.with_stated_k(merged, published.k)
        self._keep(self._given(merged))

    def amend(self, **fields: Any) -> None:
        """Change the latest standing, as when a file tells more of the player."""
        self._lists[-1] = self._given(replace(self.standing, **fields))
        if "born" in fields and self._lists[1:]:  # the event may have begun under the list before
            self._lists[-2] = self._given(replace(self._lists[-2], born=fields["born"]))

    def learn_title(self, title: str) -> None:
        """Take the title that an event's own file shows. A title of today tells of no past K."""
        # The event may have begun under the list before.
        self._lists[-2:] = [self.system.lists.with_title(each, title) for each in self._lists[-2:]]

    def event(self, event: Event, start: date | None) -> Event:
        """With the rating and K of the list in force at its `start`, unless it has its own."""
        now, rules = self.standing, self.system.lists
        rating, k = event.rating, event.k
        if start and start < _as_of(now) and (then := self.on(start)).rating is not None:
            rating = then.rating if rating is None else rating
            listed = rules.k_on(replace(then, rating=rating), start)
            if k is None and listed != rules.k_on(replace(now, rating=rating), start):
                k = listed
        if rating is None and k is None:
            return event
        own = event_inputs(self.system)
        if rating == now.rating or "rating" not in own:
            rating = None
        if now.k_holds is KHolds.ALWAYS or "k" not in own:
            k = None
        if (rating, k) == (event.rating, event.k):
            return event
        return replace(event, rating=rating, k=k)

    def period(self, events: Sequence[Event], day: date | None) -> Period:
        """The question for the system, from the latest standing. `day` picks the rules."""
        now, taken = self.standing, _keywords(self.system)
        known = {DATE.keyword: day, **self.settings, **self.system.lists.keywords(now)}
        keywords = {name: v for name, v in known.items() if name in taken and v is not None}
        rating: Number | str = "unrated" if now.rating is None else now.rating
        return Period(self.system, rating, tuple(events), keywords)

    def close(
        self, period: Period, change: RatingChange | None, day: date | None, as_of: date
    ) -> PlayerPeriod:
        """Move on to the list of `as_of`, with the system's answer to `period` if it has one."""
        before = self.standing
        if change:
            rows = change.games
            lists = self.system.lists
            if (said := lists.k_notes(before)) and not all(each.k for each in period.events):
                change = replace(change, notes=(*said, *change.notes))
            after = lists.advance(self._with_events_k(period, change, day), change, as_of)
        else:
            rows = tuple(row for _, own in unrated_rows(before, period, as_of) for row in own)
            after = after_unrated_period(before, period, as_of)
        self._keep(after)
        return PlayerPeriod(period, change, rows, day, before, after)

    def _with_events_k(self, period: Period, change: RatingChange, day: date | None) -> Standing:
        """The latest standing, with what the K stated for the period's events tells."""
        standing, lists = self.standing, self.system.lists
        for event in period.events:
            if event.k is None or standing.k_holds is KHolds.ALWAYS:
                continue
            start = event.on or day
            # A K from under an earlier list is no news beside a later one, or if `event` gave it.
            if start and start < _as_of(standing):
                then = lists.k_on(self.on(start), start)
                if standing.k or event.k == then:
                    continue
            standing = lists.with_stated_k(standing, event.k, change.rated_games)
        return standing

    def _given(self, standing: Standing) -> Standing:
        standing = self.system.lists.given(standing)
        if (k := self.settings.get("k")) is None:
            return standing
        return replace(standing, k=k, k_holds=KHolds.ALWAYS)

    def _rested(self, standing: Standing, day: date) -> Standing:
        if standing.as_of is None or day <= standing.as_of:
            return standing
        idle = periods_between(standing.as_of, day, self._clock)
        return self.system.lists.rest(standing, day, idle) if idle else standing

    def _keep(self, standing: Standing) -> None:
        """Only a monthly list is looked up again, by the events that began under it."""
        if self._clock == MONTH and self.standing.as_of:
            self._lists.append(standing)
        else:
            self._lists[-1] = standing


def _as_of(standing: Standing) -> date:
    return standing.as_of or date.min


@cache
def _keywords(system: System) -> frozenset[str]:
    return frozenset(each.keyword or each.name for each in system.inputs)


@cache
def event_inputs(system: System) -> frozenset[str]:
    """The names of what an event may set for itself."""
    return frozenset(each.name for each in system.event_inputs)

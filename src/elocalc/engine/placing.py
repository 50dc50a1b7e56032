"""Where each published rating stands among the events, if a rating moves on after each event.

A month does not tell which of its events a rating includes, nor whether a reform has reached it.
So each rating is compared with those that the events before it lead to.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from elocalc.engine.calendar import Calendar, EventPart, as_calendar
from elocalc.engine.career import Career
from elocalc.engine.player import rate_month
from elocalc.model.numbers import Number
from elocalc.model.periods import MONTH, month_of, next_first_day
from elocalc.model.record import Includes, Record
from elocalc.model.standing import Standing
from elocalc.systems.lists import ListRules
from elocalc.systems.system import System

_DAY = timedelta(1)
_STALE = timedelta(90)  # for how long a page or a wall chart may lag behind


class Further(NamedTuple):
    """A rating that is not the first of its month."""

    parts: Sequence[EventPart]  # since the rating before it
    given: Standing


class Placed(NamedTuple):
    calendar: Calendar  # each event is in a month before the first rating that includes it
    published: dict[date, Standing]  # each month's first, dated with its own day
    further: dict[date, list[Further]]  # by month; their events are not in the calendar
    doubtful: EventPart | None = None  # which the latest rating is only taken not to include


class _Step(NamedTuple):
    """A place among the events: the standing that is computed for it, and the event to come."""

    standing: Standing
    part: EventPart | None


class _Fit(NamedTuple):
    """What speaks for one way to read a published rating, the weightiest first."""

    rating: bool  # it is the one at that place
    rating_and_index: bool
    scale: bool  # it is taken as on the likelier side of a reform
    index_alone: bool
    stated: bool  # by the event that follows


def placed(record: Record, system: System, calendar: Calendar) -> Placed:
    rules, career = system.lists, Career(system, Standing(born=record.born), {})
    waiting = [part for parts in calendar.values() for part in parts]
    done: list[EventPart] = []
    published: dict[date, Standing] = {}
    further: dict[date, list[Further]] = {}
    doubtful, first = None, _first_rated(record.published.get(system.name, ()), waiting)
    for given in record.published.get(system.name, ()):
        assert given.as_of
        month, said = given.as_of, record.includes.get((system.name, given.as_of, given.index))
        steps = list(_walk(career, [p for p in waiting if p.month <= month], first))
        given, count, doubtful = _place(given, said or Includes(), steps, rules)

        earlier = month_of(month - _DAY)
        included = [p._replace(month=min(p.month, earlier)) for _, p in steps[:count] if p]
        waiting = [p._replace(month=max(p.month, month)) for p in waiting[count:]]
        if waiting and (waiting[0].rating, waiting[0].end) == (given.rating, given.as_of):
            waiting[0] = waiting[0].stating(None)  # it must not undo a conversion that is asked for
        if month in published:
            further.setdefault(month, []).append(Further(included, given))
        else:
            published[month] = given
            done += included
        career = Career(system, steps[count].standing, {})
        career.publish(given)
    calendar = as_calendar([*done, *_after_reforms(career, waiting, first)])
    return Placed(calendar, published, further, doubtful)


def up_to_date(parts: Sequence[EventPart], system: System) -> Sequence[EventPart]:
    """For events that have only their own ratings: each with those of its last day."""
    return _after_reforms(Career(system, Standing(), {}), parts, _first_rated((), parts))


def _after_reforms(career: Career, parts: Sequence[EventPart], first: date) -> Sequence[EventPart]:
    if not any(career.system.lists.rest_notes(_stale_from(each), each.end) for each in parts):
        return parts
    return [part for _, part in _walk(career, parts, first) if part]


def _first_rated(published: Sequence[Standing], parts: Sequence[EventPart]) -> date:
    """The first day for which the record tells the player's rating, or that they have none."""
    stating = [each for each in parts if each.rating is not None]
    said = {(each.month, each.rating) for each in stating}
    days = [e.as_of for e in published if e.as_of and (e.as_of, e.rating) not in said]
    return min([*days, *(each.end for each in stating)], default=date.max)


def _walk(career: Career, parts: Sequence[EventPart], first: date) -> Iterator[_Step]:
    """Until something tells the player's rating, nothing is computed."""
    for part in parts:
        before = career.standing
        part = _aged(part, before, first, career.system.lists)
        yield _Step(before, part)
        if before.as_of or part.rating is not None:
            rate_month(career, part.month, [part])
    yield _Step(career.standing, None)


def _place(
    given: Standing, said: Includes, steps: Sequence[_Step], rules: ListRules
) -> tuple[Standing, int, EventPart | None]:
    """The rating with its own day, how many of the events it includes, and any in doubt."""
    month = given.as_of or date.min
    end, parts = next_first_day(month, MONTH) - _DAY, [part for _, part in steps if part]
    usual = sum(each.month < month for each in parts)
    most = max(usual, sum(each.end < said.before for each in parts))
    computed = [rules.rest(each.standing, end, 1) for each in steps]
    stating = (p.end for p in parts[usual:] if p.rating is not None and p.rating == given.rating)
    days = (max(month, next(stating, month)), month - _STALE, end)
    plain, *others = (rules.rest(replace(given, as_of=day), max(day, month), 1) for day in days)

    def at_end(standing: Standing) -> Number | None:
        return rules.rest(standing, end, 1).rating

    nearer = (e for e in others if _is_nearer(at_end(e), at_end(plain), to=computed[usual].rating))
    likelier = next(nearer, plain)

    def fits(taken: Standing) -> Iterator[tuple[_Fit, int, Standing]]:
        now = rules.rest(taken, end, 1)
        # It includes what it is said to, what is long past, and all that came before its scale.
        fewest = sum(
            each.end <= said.after
            or max(each.end, each.month) < month - _STALE
            or bool(rules.rest_notes(each.end, taken.as_of or month))
            for each in parts
        )
        for count in range(fewest, max(fewest, most) + 1):
            own, following = computed[count], steps[count].part
            stated = bool(following and taken.rating and following.rating == taken.rating)
            rating = stated or (now.rating is not None and own.rating == now.rating)
            # An index may also be lower because the one before it was taken for too early a day.
            index = now.index is not None and own.index == now.index and (rating or count >= usual)
            yield _Fit(rating, rating and index, taken is likelier, index, stated), count, taken

    ways = [way for taken in (plain, *others) for way in fits(taken)]
    fit, count, taken = max(ways, key=lambda way: (way[0], -abs(way[1] - usual)))
    in_doubt = any(other == fit and more > count for other, more, _ in ways) and not fit.stated
    day = max([taken.as_of or month, *(each.end for each in parts[:count])])
    doubtful = parts[count] if in_doubt and parts[count].end >= month else None
    return replace(taken, as_of=day), count, doubtful


def _aged(part: EventPart, before: Standing, first: date, rules: ListRules) -> EventPart:
    """With the ratings from before a reform brought to the event's last day.

    An opponent's is of its game's day, if the player's own goes back that far. It is older still
    if the rating that the event gives the player turns out to be.
    """

    def aged(rating: Number | None, since: date) -> Number | None:
        return rules.rest(Standing(rating, since), part.end, 1).rating

    own = aged(part.rating, _stale_from(part))
    is_old = _is_nearer(own, part.rating, to=rules.rest(before, part.end, 1).rating)
    games = []
    for each in part.games:
        since = each.day - _STALE if is_old else max(each.game.on or part.end, first)
        opponent = aged(each.game.opponent, since)
        games.append(each._replace(game=replace(each.game, opponent=opponent)))
    return part._replace(games=games).stating(own if is_old else part.rating)


def _stale_from(part: EventPart) -> date:
    return min(part.games[0].day, part.end - _STALE)


def _is_nearer(one: Number | None, other: Number | None, *, to: Number | None) -> bool:
    """By so much that an event or two which the record lacks cannot be the cause."""
    if one is None or other is None or to is None:
        return False
    return 3 * abs(float(one - to)) < abs(float(other - to))

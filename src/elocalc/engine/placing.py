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


class Placed(NamedTuple):
    calendar: Calendar  # each event is in a month before the first rating that includes it
    published: dict[date, Standing]  # by month; each is dated with its own day
    doubtful: EventPart | None = None  # which the latest rating is only taken not to include


class _Step(NamedTuple):
    """A place among the events: the standing that is computed for it, and the event to come."""

    standing: Standing
    part: EventPart | None


def placed(record: Record, system: System, calendar: Calendar) -> Placed:
    rules, career = system.lists, Career(system, Standing(born=record.born), {})
    waiting = [part for parts in calendar.values() for part in parts]
    done: list[EventPart] = []
    published: dict[date, Standing] = {}
    doubtful = None
    for given in record.published.get(system.name, ()):
        assert given.as_of
        month, said = given.as_of, record.includes.get((system.name, given.as_of), Includes())
        steps = list(_walk(career, [p for p in waiting if p.month <= month], bool(published)))
        given, count, doubtful = _place(given, said, steps, rules)

        earlier = month_of(month - _DAY)
        done += [p._replace(month=min(p.month, earlier)) for _, p in steps[:count] if p]
        waiting = [p._replace(month=max(p.month, month)) for p in waiting[count:]]
        if waiting and (waiting[0].rating, waiting[0].end) == (given.rating, given.as_of):
            waiting[0] = waiting[0].stating(None)  # it must not undo a conversion that is asked for
        published[month] = given
        career = Career(system, steps[count].standing, {})
        career.publish(given)
    if any(rules.rest_notes(_stale_from(p), p.end) for p in waiting if p.rating is not None):
        waiting = [p for _, p in _walk(career, waiting, bool(published)) if p]
    return Placed(as_calendar([*done, *waiting]), published, doubtful)


def _walk(career: Career, parts: Sequence[EventPart], is_known: bool) -> Iterator[_Step]:
    """Until something tells the player's rating, nothing is computed."""
    for part in parts:
        before = career.standing
        part = _up_to_date(part, before, career.system.lists)
        yield _Step(before, part)
        if is_known := is_known or part.rating is not None:
            rate_month(career, part.month, [part])
    yield _Step(career.standing, None)


def _place(
    given: Standing, said: Includes, steps: Sequence[_Step], rules: ListRules
) -> tuple[Standing, int, EventPart | None]:
    """The rating with its own day, how many of the events it includes, and any in doubt."""
    month = given.as_of or date.min
    end, parts = next_first_day(month, MONTH) - _DAY, [part for _, part in steps if part]
    usual = sum(each.month < month for each in parts)
    stating = (p.end for p in parts[usual:] if p.rating is not None and p.rating == given.rating)
    given = replace(given, as_of=max(month, next(stating, month)))
    computed = [rules.rest(each.standing, end, 1) for each in steps]
    for day in (month - _STALE, end):
        ratings = (rules.rest(each, end, 1).rating for each in (replace(given, as_of=day), given))
        if _is_nearer(*ratings, to=computed[usual].rating):
            given = rules.rest(replace(given, as_of=day), max(day, month), 1)
    since, now = given.as_of or month, rules.rest(given, end, 1)

    def fit(count: int) -> tuple[bool, bool]:
        """Whether its rating, and whether its index, is the one after so many events."""
        stated = parts[count].rating if count < len(parts) else None
        is_stated = stated is not None and stated == given.rating
        same_rating = is_stated or (now.rating is not None and computed[count].rating == now.rating)
        same_index = now.index is not None and computed[count].index == now.index
        # An index may also be lower because the one before it was taken for too early a day.
        return same_rating, same_index and (same_rating or count >= usual)

    # It includes what it is said to, what is long past, and all that came before its own scale.
    fewest = sum(
        each.end <= said.after
        or max(each.end, each.month) < month - _STALE
        or bool(rules.rest_notes(each.end, since))
        for each in parts
    )
    most = max(usual, fewest, sum(each.end < said.before for each in parts))
    count = max(range(fewest, most + 1), key=lambda each: (fit(each), -abs(each - usual)))

    in_doubt = count < most and not any(fit(count)) and parts[count].end >= month
    day = max([since, *(each.end for each in parts[:count])])
    return replace(given, as_of=day), count, parts[count] if in_doubt else None


def _up_to_date(part: EventPart, before: Standing, rules: ListRules) -> EventPart:
    """If the event's own rating turns out to be from before a reform, so are its opponents'."""

    def aged(rating: Number | None) -> Number | None:
        return rules.rest(Standing(rating, _stale_from(part)), part.end, 1).rating

    if not _is_nearer(aged(part.rating), part.rating, to=rules.rest(before, part.end, 1).rating):
        return part
    games = [e._replace(game=replace(e.game, opponent=aged(e.game.opponent))) for e in part.games]
    return part._replace(games=games).stating(aged(part.rating))


def _stale_from(part: EventPart) -> date:
    return min(part.games[0].day, part.end - _STALE)


def _is_nearer(one: Number | None, other: Number | None, *, to: Number | None) -> bool:
    """By so much that an event or two which the record lacks cannot be the cause."""
    if one is None or other is None or to is None:
        return False
    return 3 * abs(float(one - to)) < abs(float(other - to))

"""An unrated player's period: results are pooled until they earn a first rating."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from elocalc.engine.first_rating_rules import rules_on
from elocalc.engine.period import Period
from elocalc.engine.pooling import (
    PooledEvent,
    first_rating,
    pooled,
    reasons_left_out,
    worth_keeping,
)
from elocalc.engine.results import Results, rows_of
from elocalc.model.inputs import DATE
from elocalc.model.standing import PooledResult, Standing
from elocalc.systems.system import System


def after_unrated_period(standing: Standing, period: Period, as_of: date) -> Standing:
    """The standing on the next list. Only FIDE's systems pool; under any other, nothing moves."""
    day = period.keywords.get(DATE.keyword) or standing.as_of or as_of
    played = [PooledEvent(e.on or day, Results.of(rows_of(e))) for e in period.events]
    counting = [each for each in played if each.results.games]
    return after_pooling(standing, period.system, counting, as_of)


def after_pooling(
    standing: Standing, system: System, played: Sequence[PooledEvent], as_of: date
) -> Standing:
    """The same, from the period's events that have a game against a rated opponent."""
    if system.fide_pool and played:
        events = sorted([*pooled_events(standing), *played], key=lambda each: each.day)
        kept = tuple(PooledResult(day, *results) for day, results in worth_keeping(events))
        standing = replace(standing, pooled=kept)
        if (rating := first_rating(events, system.fide_pool)) is not None:
            counted = pooled(events, reasons_left_out(events, rules_on(events[-1].day)))
            standing = replace(standing, rating=rating, games_played=counted.games)
    return system.lists.first_listed(standing, as_of)


def pooled_events(standing: Standing) -> list[PooledEvent]:
    return [PooledEvent(day, Results(*totals)) for day, *totals in standing.pooled]

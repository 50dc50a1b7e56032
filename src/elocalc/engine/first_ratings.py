"""An unrated player's period: results are pooled until they earn a first rating."""

from collections.abc import Iterable, Iterator, Sequence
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
from elocalc.model.change import GameChange, Note
from elocalc.model.inputs import DATE
from elocalc.model.message import Message, listed
from elocalc.model.standing import PooledResult, Standing
from elocalc.systems.fide.editions import edition_on
from elocalc.systems.system import System


def after_unrated_period(standing: Standing, period: Period, as_of: date) -> Standing:
    """The standing on the next list. Under a system that saves up nothing, nothing moves."""
    if (lists := period.system.lists).stores_games:
        for event, (day, _) in zip(
            period.events, unrated_rows(standing, period, as_of), strict=True
        ):
            standing = lists.after_unrated(standing, event.games, day)
    played = [
        PooledEvent(day, Results.of(rows)) for day, rows in unrated_rows(standing, period, as_of)
    ]
    counting = [each for each in played if each.results.games]
    return after_pooling(standing, period.system, counting, as_of)


def unrated_rows(
    standing: Standing, period: Period, as_of: date
) -> Iterator[tuple[date, list[GameChange]]]:
    """Each event's first day and its games, with the reason for any that cannot be pooled."""
    usual = period.keywords.get(DATE.keyword) or standing.as_of or as_of
    pools, pool = period.system.lists.pools_results, period.system.speed
    for event in period.events:
        day, rows = event.on or usual, rows_of(event)
        yield day, [for_pooling(row, day, pool) for row in rows] if pools else rows


def for_pooling(row: GameChange, day: date, pool: str) -> GameChange:
    """An opponent under the floor of the day has no FIDE rating, so the game is left out."""
    if row.rated and row.opponent is not None and row.opponent < edition_on(day, pool).floor:
        return replace(row, reason="unrated_opponent")
    return row


def floor_notes(rows: Iterable[GameChange]) -> list[Note]:
    """Names the ratings that `for_pooling` has left out, as they may be slips."""
    low = [row.opponent for row in rows if row.reason == "unrated_opponent" and row.opponent]
    text = Message(
        "FIDE has no ratings as low as these, so the games do not count for a first rating: "
        "{ratings}. Correct any that are mistakes.",
        ratings=listed(low),
    )
    return [Note("opponent_below_floor", text, {"games": len(low)})] if low else []


def after_pooling(
    standing: Standing, system: System, played: Sequence[PooledEvent], as_of: date
) -> Standing:
    """The same, from the period's events that have a game against a rated opponent."""
    if system.lists.pools_results and played:
        # Of a list's events with one first day, the lowest score counts as the first.
        played = sorted(played, key=lambda each: (each.results.half_points, each.results))
        events = sorted([*pooled_events(standing), *played], key=lambda each: each.day)
        kept = tuple(PooledResult(day, *results) for day, results in worth_keeping(events))
        standing = replace(standing, pooled=kept)
        if (rating := first_rating(events, system.speed)) is not None:
            counted = pooled(events, reasons_left_out(events, rules_on(events[-1].day)))
            standing = replace(standing, rating=rating, games_played=counted.games)
    return system.lists.first_listed(standing, as_of)


def pooled_events(standing: Standing) -> list[PooledEvent]:
    return [PooledEvent(day, Results(*totals)) for day, *totals in standing.pooled]

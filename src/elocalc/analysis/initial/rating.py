"""The first rating, with its working and what is still missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from elocalc.analysis.initial.events import dated_events
from elocalc.analysis.initial.working import PooledGames
from elocalc.engine.first_rating_rules import rules_on
from elocalc.engine.first_ratings import floor_notes, for_pooling
from elocalc.engine.pooling import PooledEvent, pooled, reasons_left_out
from elocalc.engine.results import (
    Results,
    check_whole_ratings,
    half_points_as_score,
    rows_of,
)
from elocalc.model import values
from elocalc.model.change import Check, GameChange, Note, Step
from elocalc.model.errors import InputError
from elocalc.model.frames import takes_frames
from elocalc.model.game import Event, Games, as_events, game_field
from elocalc.model.message import Joined, Message
from elocalc.model.notebook import PlainRow, short_repr
from elocalc.systems.exclusions import exclusion_notes
from elocalc.systems.fide.editions import SYSTEM_NAMES, edition_on, parse_pool


@dataclass(frozen=True, slots=True, kw_only=True)
class InitialRating:
    """`rating` is None until FIDE would publish one; `missing` then says what it takes."""

    system: str
    rules: date | None
    rating: int | None
    calculated: int | None  # what the pooled games give, published or not
    missing: str
    rated_games: int
    score: Decimal
    average_opponent: Decimal | None
    by_score: tuple[tuple[Decimal, int], ...]  # `calculated` for each score in the same games
    games: tuple[GameChange, ...]  # as given; a reason may also be a key of EVENT_REASONS
    checks: tuple[Check, ...]
    working: tuple[Step, ...]
    notes: tuple[Note, ...]

    __repr__ = short_repr("system", "rating", "calculated", "score", "rated_games", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each game."""
        return [each.to_row() for each in self.games]


@takes_frames("fide")
def initial_rating(
    games: Games, *, pool: str = "standard", on: date | str | None = None
) -> InitialRating:
    """The first rating from `games`: a list of Game, or of Event where there are several.

    Events are taken in order of date, and the last one's first day picks the rules.
    `on` is the day for those that have none (default today); they keep their place.
    Games that carry dates are split into their events.

    >>> from elocalc import Game
    >>> games = [Game(1902, 0.5), Game(1877, 0.5), Game(1884, 1), Game(2012, 0), Game(1832, 1)]
    >>> initial_rating(games, on="2025-11-07").rating
    1922
    """
    pool = parse_pool(pool)
    events = as_events(games)
    check_whole_ratings(events)
    if not any(event.games for event in events):
        raise InputError(
            Message("There is no game yet."),
            "games",
            advice=Message("Give an opponent's rating and a result."),
        )
    day = None if on is None else values.parse_date(on)
    _check_floor(events, pool, day)
    return first_rating_as_listed(events, pool, day)


def first_rating_as_listed(
    events: Sequence[Event], pool: str, on: date | None = None
) -> InitialRating:
    """With opponents' ratings as they are listed. Any under FIDE's floor counts as unrated."""
    dated, date_notes = dated_events(events, on)
    given = [row for event in events for row in rows_of(event)]
    for each in dated:
        for place in each.places:
            given[place] = for_pooling(given[place], each.day, pool)
    summed = [(event, Results.of(given[place] for place in event.places)) for event in dated]
    played = [event for event, results in summed if results.games]
    totals = [PooledEvent(event.day, results) for event, results in summed if results.games]
    day = (played or dated)[-1].day
    rules, floor = rules_on(day), edition_on(day, pool).floor
    reasons = reasons_left_out(totals, rules)
    results = pooled(totals, reasons)
    names = [event.name for event in played]
    case = PooledGames(totals, names, reasons, results, rules, floor, pool)

    rows = list(given)
    for event, reason in zip(played, reasons, strict=True):
        for place in event.places:
            rows[place] = replace(rows[place], reason=rows[place].reason or reason)
    shortfalls = list(case.shortfalls())
    notes = [
        *shortfalls,
        *case.notes(),
        *exclusion_notes(
            given, unrated_opponent=Message("Only games against rated opponents count.")
        ),
        *floor_notes(given),
        *date_notes,
    ]
    # From half a point: with none, the first event would not count.
    scores = range(min(1, results.half_points), 2 * results.games + 1) if results.games else ()
    return InitialRating(
        system=SYSTEM_NAMES[pool],
        rules=rules.first_day,
        rating=None if shortfalls else rules.rating(results),
        calculated=rules.rating(results) if results.games else None,
        missing=Joined(" ", (note.text for note in shortfalls)),
        rated_games=results.games,
        score=results.score,
        average_opponent=Results.of(rows).average if results.games else None,
        by_score=tuple(
            (half_points_as_score(half), rules.rating(results._replace(half_points=half)))
            for half in scores
        ),
        games=tuple(rows),
        checks=tuple(case.checks()),
        working=tuple(case.working()),
        notes=tuple(notes),
    )


def _check_floor(events: Sequence[Event], pool: str, on: date | None) -> None:
    """A rating that FIDE cannot have published is a slip, or stands for an unrated opponent."""
    dated, _ = dated_events(events, on)
    rows = [row for event in events for row in rows_of(event)]
    floors = {place: edition_on(each.day, pool).floor for each in dated for place in each.places}
    fields = (
        game_field(len(events), number, index)
        for number, event in enumerate(events)
        for index in range(len(event.games))
    )
    for place, (field, row) in enumerate(zip(fields, rows, strict=True)):
        if row.rated and row.opponent is not None and row.opponent < floors[place]:
            raise InputError(
                Message("No FIDE rating is under {floor}.", floor=floors[place]),
                f"{field}.opponent",
                advice=Message("Correct it, or type unrated if this player has no FIDE rating."),
            )

"""The first rating in a system that stores games, and works it out in its own `rate`."""

from collections.abc import Sequence
from typing import Any

from elocalc.analysis.initial.rating import InitialRating
from elocalc.engine.results import Results, rows_of
from elocalc.model.change import FIRST_RATING, figure_of
from elocalc.model.game import Event
from elocalc.systems.exclusions import exclusion_notes
from elocalc.systems.system import NoRatingYetError, System


def first_from_stored(system: System, events: Sequence[Event], **keywords: Any) -> InitialRating:
    rows = [row for event in events for row in rows_of(event)]
    results = Results.of(rows)
    try:
        change, missing = system.rate("unrated", events, **keywords), ""
    except NoRatingYetError as error:
        change, missing = None, error.cause
    rating = int(figure_of(change, FIRST_RATING) or 0) if change else None
    return InitialRating(
        system=system.name,
        rules=change.rules if change else None,
        rating=rating,
        calculated=rating,
        missing=missing,
        rated_games=results.games,
        score=results.score,
        average_opponent=results.average if results.games else None,
        by_score=(),
        games=tuple(rows),
        checks=(),
        working=change.working if change else (),
        notes=change.notes if change else tuple(exclusion_notes(rows)),
    )

"""What a period's events give when each is rated on its own monthly list."""

from dataclasses import replace
from datetime import date

from elocalc.engine.calendar import by_month
from elocalc.engine.career import Career
from elocalc.engine.period import Period
from elocalc.engine.player import rate_month
from elocalc.model.change import Note, RatingChange
from elocalc.model.inputs import DATE
from elocalc.model.record import PlayedEvent
from elocalc.model.standing import Standing


def month_by_month_note(period: Period, change: RatingChange) -> Note:
    """`change` is the period's, with all of its events on one list."""
    dated = zip(period.events, change.events, strict=True)
    events = [replace(event, on=part.date) for event, part in dated]
    first = min(change.events, key=lambda part: part.date or date.max)
    facts = {name: value for name, value in period.keywords.items() if name != DATE.keyword}
    career = Career(period.system, Standing.of(first.rating, facts), facts)
    for month, parts in by_month([PlayedEvent(event) for event in events], None)[0].items():
        rate_month(career, month, parts)
    rating = career.standing.rating
    return Note(
        "month_by_month",
        f"Month by month, as FIDE would rate these events, {first.rating} becomes {rating}."
        if rating is not None
        else "Month by month, the rating falls under the floor, and the player becomes unrated.",
        {"new_rating": rating},
    )

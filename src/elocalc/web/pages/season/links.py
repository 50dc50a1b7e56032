"""The calculator's Norm and Plan, filled in with one event of a season."""

from datetime import date
from typing import Any

from elocalc.analysis.season.ratings import EventFigure, SeasonRating
from elocalc.analysis.season.titles import norm_setting
from elocalc.model.record import PlayedEvent, Record
from elocalc.model.score import Score
from elocalc.service.period import system_fields
from elocalc.service.player.rows import row_fields


def norm_request(
    record: Record, played: PlayedEvent, event: EventFigure, today: date
) -> dict[str, Any]:
    return _given(
        rating=event.rating,
        federation=record.federation,
        sex=record.sex,
        applicant=record.name,
        tournament=event.name,
        date=event.date,
        title=event.norm and event.norm.title,
        games=[row_fields(game) for game in played.event.games],
        **norm_setting(played, today),
    )


def plan_request(rating: SeasonRating, played: PlayedEvent, event: EventFigure) -> dict[str, Any]:
    """With the other events of the same list, since they count towards the same new rating."""
    games = played.event.games
    is_current = event.list == rating.next_list and rating.rating is not None
    start = rating.rating if is_current else event.rating
    others = [each for each in rating.events if each.list == event.list and each is not event]
    events = [
        _given(
            date=each.date,
            list=each.list if others else None,
            rating=None if each.rating == start else each.rating,
            k=each.k,
            games=[row_fields(game.game) for game in each.games if game.list == event.list],
        )
        for each in (*others, event)
    ]
    facts: dict[str, Any] = {}
    if event.period and event.period.system.lists.by_last_day:  # the others are behind it
        start, facts = event.rating, system_fields(event.period)
        events = [{"games": events[-1]["games"]}]
    remaining = max(0, played.norm_setting.get("rounds", 0) - len(games))
    if not remaining and all(game.result is not Score.PENDING for game in games):
        remaining = 1  # a plan needs a game to come
    opponents = [game.opponent for game in games if game.opponent is not None]
    return facts | _given(
        system=rating.system,
        rating=start,
        target=rating.target and not rating.target.reached and rating.target.rating,
        remaining=remaining,
        average=remaining and opponents and round(sum(opponents) / len(opponents)),
        events=events,
    )


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}

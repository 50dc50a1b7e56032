"""One player's events in turn, from their own games alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.change import (
    CONVERSION,
    FIRST_RATING,
    EventChange,
    Figure,
    GameChange,
    Note,
    RatingChange,
    Step,
)
from elocalc.model.errors import InputError
from elocalc.model.frames import takes_frames
from elocalc.model.game import Event, Game, Games, Typed, as_events, game_field
from elocalc.model.message import Message
from elocalc.systems.dwz.editions import REFORM, Lift, conversions, edition_on
from elocalc.systems.dwz.event import (
    first_event,
    performance_of,
    rate_event,
    results_of,
    with_stored,
)
from elocalc.systems.dwz.first import first_ratings, missing, stored_results
from elocalc.systems.dwz.player import DwzPlayer, parse_player
from elocalc.systems.exclusions import exclusion, exclusion_notes, tally
from elocalc.systems.fide.k import assumed_date_note
from elocalc.systems.system import NoRatingYetError

_UNRATED = Message(
    "If the opponent gets a first DWZ in this event, the game does count. "
    "Type that DWZ to include it."
)


class Due(NamedTuple):
    """An event whose turn has come."""

    place: int
    day: date  # its last
    is_dated: bool
    conversions: Sequence[Lift]  # ahead of it


class _Turn(NamedTuple):
    """One event. A player who stays without a DWZ has no change."""

    place: int
    day: date
    change: RatingChange | None
    converted: tuple[int, int] | None  # the rating before and after a conversion ahead of it


def convert(rating: Typed) -> int:
    """What the reform of 8 June 2026 made of a DWZ. It also raised every index by one."""
    assert REFORM.conversion
    return REFORM.conversion.of(values.parse_whole_rating(values.split_index(rating)[0]))


@takes_frames("dwz")
def rate(
    rating: Typed | None,
    games: Games,
    *,
    index: Typed | None = None,
    born: Typed | None = None,
    stored: str | None = None,
    convert: bool = False,
    on: date | str | None = None,
) -> RatingChange:
    """Rate one event, or several Events in the order of their last known days.

    `rating` is the DWZ at the end of the first, such as 1887 or "1887-44". `convert` says that
    it is from before the reform. None or "unrated" gives a first DWZ, with any `stored` games.
    """
    player, events = parse_player(rating, index, born, stored), as_events(games)
    _check_opponents(events)
    order, turns = in_turn(events, on, convert=convert), []
    for place, day, _, passed in order:
        event, before = events[place], player.rating
        player, converted = player.converted(passed), None
        if passed and before is not None and player.rating is not None:
            converted = before, player.rating
        try:
            if event.rating is not None:
                player = replace(player, rating=values.parse_whole_rating(event.rating))
            change, player = take_event(player, event.games, day)
        except InputError as error:
            is_own = events[1:] and error.field in ("rating", "date") and event.on
            raise error.within(f"events[{place}]" if is_own else "") from None
        turns.append(_Turn(place, day, change, converted))
    if player.rating is None:
        raise NoRatingYetError(missing(stored_results(player, day)), "games")

    whole = _joined(events, turns)
    notes = [*whole.notes, *exclusion_notes(whole.games, unrated_opponent=_UNRATED)]
    if whole.rated_games and whole.k and (margin := edition_on(day).far_above):
        notes.append(_opponents_note(margin))
    if not all(each.is_dated for each in order):
        notes.append(assumed_date_note(date.today()))
    unsure = whole.estimate or any(row.reason == "unrated_opponent" for row in whole.games)
    return replace(whole, estimate=unsure, notes=tuple(dict.fromkeys(notes)))


def in_turn(events: Sequence[Event], on: date | str | None, *, convert: bool) -> list[Due]:
    """By their last known days. `on` is that of an event which has none of its own."""
    usual = None if on is None else values.parse_date(on)
    known = [_last_day(event, usual) for event in events]
    days = sorted((day or date.today(), place) for place, day in enumerate(known))
    earlier = [date.min if convert else days[0][0], *(day for day, _ in days)]
    return [
        Due(place, day, bool(known[place]), conversions(since, day))
        for (day, place), since in zip(days, earlier, strict=False)
    ]


def take_event(
    player: DwzPlayer, games: Sequence[Game], day: date
) -> tuple[RatingChange | None, DwzPlayer]:
    """What an event that ends on `day` does to a player, with or without a DWZ."""
    if player.rating is not None:
        return rate_event(player, games, day, performance_of(games))
    card = [*stored_results(player, day), *results_of(games)]
    if first := first_ratings({0: card}, edition_on(day)).get(0):
        return first_event(player, first, games, day, performance_of(games))
    return None, with_stored(player, games, day)


def _last_day(event: Event, usual: date | None) -> date | None:
    return max(filter(None, [event.on or usual, *(game.on for game in event.games)]), default=None)


def _check_opponents(events: Sequence[Event]) -> None:
    for place, event in enumerate(events):
        for index, game in enumerate(event.games):
            if isinstance(game.opponent, Decimal):
                field = f"{game_field(len(events), place, index)}.opponent"
                values.parse_whole_rating(game.opponent, field)


def _opponents_note(margin: int) -> Note:
    text = Message(
        "This is exact if each opponent has the DWZ that they had when the event ended. "
        "One who played more than {margin} above it counts at their performance.",
        margin=margin,
    )
    return Note("opponents_assumed", text, {"margin": margin})


def _joined(events: Sequence[Event], turns: Sequence[_Turn]) -> RatingChange:
    """From the first rating to the last. Games and events stay in the order that was given."""
    changes = [each.change for each in turns if each.change]
    first, last = changes[0], changes[-1]
    start = turns[0].converted[0] if turns[0].converted else first.rating
    figures = list(last.figures)
    if first is not last:
        figures += [each for each in first.figures if each.name == FIRST_RATING]
    only_converted = turns[0].converted and not any(each.games for each in events)
    notes = [] if only_converted else [note for each in changes for note in each.notes]
    for before, after in (each.converted for each in turns if each.converted):
        figures.append(Figure(CONVERSION, Message("Points from the reform"), after - before, 0))
        notes.append(_converted_note(before, after))

    rows: list[GameChange] = []
    parts: list[EventChange] = []
    for event, turn in zip(events, sorted(turns), strict=True):
        if turn.change:
            rows += turn.change.games
            parts += turn.change.events
        else:
            rows += [GameChange(game, reason=exclusion(game)) for game in event.games]
            parts.append(replace(first.events[0], date=turn.day, raw_change=Decimal(0)))
    return replace(
        last,
        rating=start,
        raw_change=last.rating - start + last.raw_change,
        change=last.new_rating - start,
        estimate=first.estimate,
        events=tuple(parts),
        figures=tuple(figures),
        working=partial(_working, events, turns),
        notes=tuple(notes),
        **tally(rows),
    )


def _converted_note(before: int, after: int) -> Note:
    text = Message(
        "The reform of {day} turned the DWZ of {before} into {after}, and raised the index by one.",
        day=REFORM.first_day,
        before=before,
        after=after,
    )
    return Note("converted", text, {"rating": before, "new_rating": after})


def _working(events: Sequence[Event], turns: Sequence[_Turn]) -> Iterator[Step]:
    for turn in turns:
        event = events[turn.place]
        if turn.converted:
            before, after = turn.converted
            text = Message("The reform turns {before} into {after}", before=before, after=after)
            yield Step(text, data={"rating": before, "new_rating": after})
        if turns[1:]:
            yield Step(event.name or Message("Event {number}", number=turn.place + 1))
        if turn.change is None:
            yield Step(Message("The games are stored for a first DWZ"))
        elif event.games or not turn.converted:
            yield from turn.change.working

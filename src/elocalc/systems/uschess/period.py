"""One player's estimate, from their own games alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from math import fsum

from elocalc.model.change import Note, RatingChange, Step
from elocalc.model.errors import InputError
from elocalc.model.frames import takes_frames
from elocalc.model.game import Event, Game, Games, Typed, as_events
from elocalc.model.message import Message
from elocalc.model.numbers import exact
from elocalc.model.score import Score
from elocalc.systems.exclusions import exclusion, exclusion_notes, tally
from elocalc.systems.fide.k import assumed_date_note
from elocalc.systems.system import AllLost, Scored
from elocalc.systems.uschess import formulas
from elocalc.systems.uschess.event import Meeting, after_event, counted, one_pass, rate_event
from elocalc.systems.uschess.player import parse_player

_ESTIMATE = Note(
    "estimate",
    Message(
        "This is an estimate, because US Chess also uses how the opponents did in "
        "the event. With their ratings from before the event, it is usually "
        "about 4 points off, and one time in ten it is 15 or more off. With their "
        "ratings from after the event, those numbers fall to 1 and 5."
    ),
)
_DIFFERENT_OPPONENTS = Note(
    "opponents_assumed",
    Message(
        "The bonus assumes that opponents with the same rating are different "
        "people. Give their names if you played someone more than once."
    ),
)
_UNRATED = Message(
    "US Chess does rate games against unrated players, but that needs the "
    "results of the whole section."
)


@takes_frames("uschess")
def rate(
    rating: Typed | None,
    games: Games,
    *,
    games_played: Typed | None = None,
    career_score: Typed | None = None,
    peak: Typed | None = None,
    floor: Typed | None = None,
    born: Typed | None = None,
    pool: str = "regular",
    dual_rated: bool = False,
    bonus_threshold: Typed | None = None,
    on: date | str | None = None,
) -> RatingChange:
    """Estimate one event, or several Events in turn, each from the rating that the last left.

    `games_played` and `career_score` are the earlier games and the points from them; without
    them the player is established. A `rating` of None or "unrated" starts from `born`.
    Games with the same `name` are against the same opponent, which can rule out the bonus.
    """
    player, notes = parse_player(
        rating,
        games_played=games_played,
        career_score=career_score,
        peak=peak,
        floor=floor,
        born=born,
        pool=pool,
        dual_rated=dual_rated,
        bonus_threshold=bonus_threshold,
        on=on,
    )
    day, events, parts = player.day, as_events(games), []
    for index, event in enumerate(events):
        meetings = [meeting(game, place) for place, game in enumerate(event.games)]
        try:
            part, player = rate_event(player._replace(day=event.on or day), meetings)
        except InputError as error:
            raise error.within(f"events[{index}]" if event.on and events[1:] else "") from None
        parts.append(part)
        notes += part.notes
        if _bonus(part) and not _bonus_is_sure(event.games):
            notes.append(_DIFFERENT_OPPONENTS)

    whole = _joined(events, parts) if parts[1:] else parts[0]
    notes += exclusion_notes(whole.games, unrated_opponent=_UNRATED)
    if on is None and not all(event.on for event in events):
        notes.append(assumed_date_note(day))
    return replace(whole, estimate=True, notes=(_ESTIMATE, *dict.fromkeys(notes)))


def by_score(lost: AllLost) -> Iterator[Scored]:
    """The formulas alone, without the rows and their working."""
    start, _ = parse_player(lost.rating, **lost.keywords)
    events = [[meeting(game, at) for at, game in enumerate(each.games)] for each in lost.events]
    to_come, own = set(map(id, lost.to_come)), float(start.rating)

    def scored() -> Scored:
        player, unfloored = start, own
        for event, meetings in zip(lost.events, events, strict=True):
            player = player._replace(day=event.on or start.day)
            unfloored, games = one_pass(player, meetings).rating, counted(meetings)
            player = after_event(player, unfloored, len(games), fsum(each[1] for each in games))
        new = float(player.rating)
        changes = exact(unfloored - own), exact(new - own)
        return Scored(*changes, player.rating, new > unfloored, formulas.published(new))

    yield scored()
    for meetings in events:
        for at, each in enumerate(meetings):
            for result in (Score.DRAW, Score.WIN) if id(each.game) in to_come else ():
                meetings[at] = each._replace(game=replace(each.game, result=result))
                yield scored()


def meeting(game: Game, place: int) -> Meeting:
    """A game as it was typed. An opponent without a name is met only once."""
    rating = None if game.opponent is None else float(game.opponent)
    return Meeting(game, rating, game.name.casefold() or ("game", place))


def _bonus(change: RatingChange) -> float:
    return next(float(figure.value) for figure in change.figures if figure.name == "bonus")


def _bonus_is_sure(games: Sequence[Game]) -> bool:
    """Whether it stands even if unnamed opponents of one rating are one person."""
    return formulas.bonus_allowed(g.name or g.opponent for g in games if not exclusion(g))


def _joined(events: Sequence[Event], parts: Sequence[RatingChange]) -> RatingChange:
    working: list[Step] = []
    for number, (event, part) in enumerate(zip(events, parts, strict=True), 1):
        working += [Step(event.name or Message("Event {number}", number=number)), *part.working]
    first, last = parts[0], parts[-1]
    bonus = exact(fsum(map(_bonus, parts)))
    return replace(
        last,
        rating=first.rating,
        # An earlier event's floor is part of where the last one started.
        raw_change=exact(float(last.unrounded) - float(first.rating)),
        change=exact(float(last.new_rating) - float(first.rating)),
        events=tuple(each for part in parts for each in part.events),
        figures=tuple(replace(f, value=bonus) if f.name == "bonus" else f for f in last.figures),
        working=tuple(working),
        **tally(row for part in parts for row in part.games),
    )

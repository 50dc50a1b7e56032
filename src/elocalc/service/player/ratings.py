"""The ratings on which a player's games are rated, from those that their files state."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from elocalc.engine.calendar import parts_of
from elocalc.engine.game_ratings import one_rating_each, opponents_by_month
from elocalc.engine.schedule import is_long
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.game import Game
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed
from elocalc.model.periods import month_of
from elocalc.model.record import OwnRating, PlayedEvent
from elocalc.model.standing import Standing
from elocalc.service.player.finding import Found, played_in
from elocalc.service.question import Request
from elocalc.systems.system import System

_OPPONENTS_COMPUTED = Note(
    "opponents_computed",
    Message(
        "A long event is rated month by month, so each opponent counts at the rating that its "
        "earlier months left them, with an assumed K."
    ),
)
_OPPONENTS_AS_GIVEN = Note(
    "opponents_as_given", Message("Each opponent counts at the file's rating for that month.")
)


def given_rating(request: Request) -> Number | None:
    typed = request.get("rating")
    if values.is_blank(typed) or values.is_unrated(typed):
        return None
    return values.parse_rating_alone(typed, "rating")


def with_one_rating_each(found: Found, notes: list[Note]) -> Found:
    """With one rating for everyone in an event or a month, where a system's lists are monthly."""
    tournament, played = found.tournament, found.played
    if tournament and not tournament.site_ratings:
        settled = one_rating_each(tournament, found.number)
        one_month = len({month_of(each.on) for each in tournament.pairings if each.on}) < 2
        if one_month or list(settled.pairings) != found.pairings:
            notes += [note for note in tournament.notes if note.code == "ratings_vary"]
        anew = played_in(settled, found.number)
        found = found._replace(played=replace(played, own=anew.own))
        return _with_opponents(found, [game.opponent for game in anew.event.games])
    if not tournament:
        notes += _varying_notes(played)
    own = [OwnRating(each.rating or each.after, each.k) for each in played.own]
    return found._replace(played=replace(played, own=own))


def _varying_notes(played: PlayedEvent) -> Iterator[Note]:
    for part in parts_of(played):
        if len({each.rating for each in part.games} - {None}) > 1:
            text = Message(
                "Your rating changes from game to game in the file, but a rating holds for a "
                "whole event or month. The first is used: {rating}, from {day}.",
                rating=fixed(part.rating or 0),
                day=part.start,
            )
            yield Note("ratings_vary", text, {"rating": part.rating, "date": part.start})
            return


def with_opponents_by_month(found: Found, system: System, notes: list[Note]) -> Found:
    """A long report gives only the ratings at its start. A list of games gives each game's."""
    tournament = found.tournament
    if not tournament or tournament.site_ratings:
        return found
    months = {month_of(each.on) for each in tournament.pairings if each.on}
    if len(months) < 2 or (tournament.name.strip("?") and not is_long(tournament)):
        return found
    if not tournament.starting_list:
        if len(found.pairings) < len(tournament.pairings):
            notes.append(_OPPONENTS_AS_GIVEN)
        return found
    moved = _with_opponents(found, opponents_by_month(tournament, found.number, system))
    if moved.played != found.played:
        notes.append(_OPPONENTS_COMPUTED)
    return moved


def _with_opponents(found: Found, ratings: Sequence[Number | None]) -> Found:
    games = zip(found.played.event.games, ratings, strict=True)
    return found.with_event(games=[replace(game, opponent=rating) for game, rating in games])


def with_k_of_title(found: Found, system: System, notes: list[Note]) -> Found:
    """With the K that follows from a title in the event's own file, where it states no K."""
    event, lists, days = found.played.event, system.lists, found.played.days
    if not (found.tournament and found.player) or event.k or event.rating is None:
        return found
    day = days[0] if days else date.today()
    untitled = Standing(event.rating, month_of(day))
    k = lists.k_on(lists.with_title(untitled, found.player.title), day)
    if k == lists.k_on(untitled, day):
        return found
    text = Message("The file shows the title {title}, so K is {k}.", title=found.player.title, k=k)
    notes.append(Note("k_from_title", text, {"k": k, "title": found.player.title}))
    return found.with_event(k=k)


def started_once(found: Sequence[Found], system: System, request: Request) -> list[Found]:
    """Another system's rating only starts a player off, and not one whose own is in the request."""
    first = first_to_end(found)

    def is_unused(each: Found) -> bool:
        if not (each.player and system.ratings.is_start(each.player.index)):
            return False
        return each is not first or given_rating(request) not in (None, each.player.rating)

    return [_without_rating(each) if is_unused(each) else each for each in found]


def first_to_end(found: Sequence[Found]) -> Found | None:
    return min(found, key=lambda each: each.played.days[-1:] or [date.max], default=None)


def _without_rating(found: Found) -> Found:
    player = found.player and replace(found.player, rating=None, index=None)
    played = replace(found.played, own=[OwnRating()] * len(found.played.own))
    return found._replace(player=player, played=played).with_event(rating=None)


def as_one_run(events: Sequence[Found]) -> Found:
    """A site's games as one list in the order of play, whatever their clocks and arenas."""
    rows: list[tuple[date, str, Game, OwnRating]] = []
    for found in events:
        played = zip(found.pairings, found.played.event.games, found.played.own, strict=True)
        theirs = [(each.on or date.max, each.time, game, own) for each, game, own in played]
        newest_first = theirs and theirs[0][:2] > theirs[-1][:2]
        rows += reversed(theirs) if newest_first else theirs
    rows.sort(key=lambda row: row[:2])
    own: list[OwnRating] = []
    for *_, stated in rows:
        # Where only the rating after a game is stated, the one before is the last game's.
        before = stated.rating or (own[-1].after if own else None) or stated.after
        own.append(stated._replace(rating=before))
    names = {each.played.event.name for each in events}
    event = replace(
        events[0].played.event,
        games=tuple(game for _, _, game, _ in rows),
        on=min((day for each in events for day in each.played.days), default=None),
        rating=own[0].rating if own else None,
        name="" if len(names) > 1 else names.pop(),
    )
    return events[0]._replace(played=PlayedEvent(event, own, whole=False))


def from_first_rating(
    events: Sequence[PlayedEvent], given: Number | None, notes: list[Note]
) -> list[PlayedEvent]:
    """Without the own ratings that only repeat the first, or that the `given` one replaces."""
    parts = [part for each in events for part in parts_of(each)]
    known = [(month_of(part.start), part.rating) for part in parts if part.rating is not None]
    if not known:
        return _undated_from(events, given, notes)
    opening, first = min(known, key=lambda pair: pair[0])
    stated = {own.rating for each in events for own in each.own} | {own for _, own in known}
    # One rating may well hold for two months' events, but hardly for more, or for a mere list.
    most = 2 if all(each.whole for each in events) else 1
    repeated = stated <= {first, None} and len({month for month, _ in known}) > most
    if repeated:
        text = Message(
            "The file gives {rating} throughout, so that is only the starting rating.",
            rating=fixed(first),
        )
        notes.append(Note("rating_repeated", text))
    replaced = given not in (None, first) and opening == min(month_of(p.start) for p in parts)
    if replaced:
        later = not repeated and any(month > opening for month, _ in known)
        notes.append(replaced_note(first, given or 0, later=later))

    def is_dropped(rating: Number | None, day: date | None) -> bool:
        return rating == first and (replaced if month_of(day or date.max) <= opening else repeated)

    kept = []
    for played in events:
        event, start = played.event, min(played.days, default=None)
        own = [
            own._replace(rating=None) if is_dropped(own.rating, game.on or start) else own
            for game, own in zip(event.games, played.own_ratings, strict=True)
        ]
        event = replace(event, rating=None) if is_dropped(event.rating, start) else event
        kept.append(replace(played, event=event, own=own))
    return kept


def _undated_from(
    events: Sequence[PlayedEvent], given: Number | None, notes: list[Note]
) -> list[PlayedEvent]:
    """The same, where no rating has a date."""
    first = next(filter(None, (each.rating for each in events)), None)
    if given is None or first in (None, given):
        return list(events)
    notes.append(replaced_note(first or 0, given, later=False))
    return [
        replace(each, event=replace(each.event, rating=None), own=())
        if each.rating == first
        else each
        for each in events
    ]


def replaced_note(stated: Number, given: Number, *, later: bool) -> Note:
    """`later` says that the file has ratings for later months too."""
    figures = {"file": fixed(stated), "given": fixed(given)}
    text = Message("The file gives a rating of {file}, but your {given} is used.", **figures)
    if later:
        text = Message(
            "The file's first rating is {file}, but your {given} is used. That holds for the "
            "first month only: later ones start from the file's ratings.",
            **figures,
        )
    return Note("rating_differs", text, {"file": stated, "given": given})

"""`initial`: an unrated player's first rating."""

from dataclasses import replace
from typing import NamedTuple

from elocalc.analysis.initial import InitialRating, initial_rating
from elocalc.analysis.initial.stored import first_from_stored
from elocalc.model.change import Note
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.service.command import Command
from elocalc.service.doubts import doubt_notes
from elocalc.service.files import FILE_INPUTS
from elocalc.service.player.filling import fill_whole_events
from elocalc.service.question import RATING, Filled, Question, Request, Takes, items
from elocalc.systems.fide import entries
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

_EVENT_DATE = replace(
    DATE,
    label=Message("First day"),
    help=Message("Puts the events in order, and shows if they are recent enough."),
    default="",
)
_GAME_DATE = replace(
    DATE, label=Message("Date"), help=Message("The day of the game."), default="", group=""
)
_OF_RATED = (RATING.name, entries.K.name)
PERIOD_NOTES = ("long_period", "event_ratings")  # they speak of a rating change


class FirstRating(NamedTuple):
    first: InitialRating
    label: str  # the system's
    notes: tuple[Note, ...]


def _fill(request: Request) -> Filled | None:
    # One date must not replace those of several events, which decide what is pooled.
    dated = {name: value for name, value in request.items() if name == DATE.name}
    if (filled := fill_whole_events({k: v for k, v in request.items() if k not in dated})) is None:
        return None
    rows = {**filled[0], **dated}
    notes = [note for note in filled[1] if note.code not in PERIOD_NOTES]
    if RATING.name in rows:
        text = Message(
            "The file gives this player a rating of {rating}. It is not used, because "
            "only an unrated player gets a first rating.",
            rating=rows[RATING.name],
        )
        notes.append(Note("already_rated", text, {"rating": rows[RATING.name]}))
    return rows, tuple(notes)


def _initial(question: Question) -> FirstRating:
    notes = list(question.notes)
    # `events` has the shape that `period` takes, so a program may send the same list to both.
    events = [event for _, event in items(question.request, "events")]
    if any(name in event for event in events for name in _OF_RATED):
        bare = [{k: v for k, v in event.items() if k not in _OF_RATED} for event in events]
        question = question._replace(request={**question.request, "events": bare})
        notes.append(
            Note(
                "rating_unused", Message("An event's rating and K are not used for a first rating.")
            )
        )
    system = question.system
    if system.lists.stores_games:
        first = first_from_stored(system, question.events(), **question.parsed(system.inputs))
    else:
        first = initial_rating(question.events(), pool=system.speed, **question.parsed([DATE]))
    return FirstRating(first, system.label, (*first.notes, *notes, *doubt_notes(question)))


def _takes(system: System) -> Takes:
    if not system.lists.stores_games:
        return Takes((DATE, *FILE_INPUTS), rows=(_GAME_DATE,), events=(_EVENT_DATE,))
    names = {DATE.name, "born", *system.lists.carried_columns}
    own = [each for each in system.inputs if each.name in names]
    dates = tuple(each for each in system.event_inputs if each.name == DATE.name)
    return Takes((*own, *FILE_INPUTS), rows=(_GAME_DATE,), events=dates)


INITIAL = Command(
    name="initial",
    summary=Message("An unrated player's first rating, or what is still missing."),
    systems=tuple(each for each in SYSTEMS.values() if each.lists.saves_up),
    elsewhere=Message("If that system rates new players, calculate the rating change instead."),
    takes=_takes,
    run=_initial,
    fill=_fill,
    example={
        "date": "2026-01-10",
        "games": [
            {"opponent": 1710, "result": "draw"},
            {"opponent": 1580, "result": "win"},
            {"opponent": 1845, "result": "loss"},
            {"opponent": 1620, "result": "win"},
            {"opponent": 1765, "result": "draw"},
        ],
    },
)

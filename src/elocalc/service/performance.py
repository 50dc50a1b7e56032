"""`performance`: the rating that a set of results amounts to."""

from dataclasses import replace

from elocalc.analysis.performance import (
    Performance,
    by_own_measure,
    parse_total,
    performance_rating,
)
from elocalc.model import limits, values
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.service.command import Command
from elocalc.service.doubts import doubt_notes
from elocalc.service.files import FILE_INPUTS
from elocalc.service.player.filling import fill_whole_events
from elocalc.service.question import Question, Takes
from elocalc.systems.fide import entries
from elocalc.systems.registry import SYSTEMS

_GROUP = Message("Or from an average and a score")


def _checked_score(value: object, field: str) -> object:
    parse_total(value, field)
    return value


AVERAGE = Input(
    "average_opponent",
    Message("Opponents' average"),
    Message("Their average rating."),
    "number",
    values.parse_rating,
    group=_GROUP,
)
_TOTALS = (
    AVERAGE,
    Input(
        "score", Message("Score"), Message("Such as 6.5/9."), "text", _checked_score, group=_GROUP
    ),
    Input(
        "rated_games",
        Message("Number of games"),
        Message("Not needed if the score already says it."),
        "integer",
        values.whole_between(1, limits.MAX_GAMES),
        group=_GROUP,
    ),
)


def _performance(question: Question) -> Performance:
    found = performance_rating(question.events(), **question.parsed(_TOTALS))
    if question.system.performance:
        found = by_own_measure(found, question.system)
    return replace(found, notes=(*found.notes, *question.notes, *doubt_notes(question)))


PERFORMANCE = Command(
    name="performance",
    summary=Message(
        "How well you played in a tournament: FIDE's performance, the perfect one "
        "and the linear one."
    ),
    systems=(*entries.SYSTEMS, *(each for each in SYSTEMS.values() if each.performance)),
    elsewhere=Message(
        "A performance is calculated the same way for any ratings, so it needs no system."
    ),
    takes=lambda system: Takes((*_TOTALS, *FILE_INPUTS), rows=()),
    run=_performance,
    fill=fill_whole_events,
    example={
        "games": [
            {"opponent": 1800, "result": "win"},
            {"opponent": 1900, "result": "win"},
            {"opponent": 2000, "result": "draw"},
            {"opponent": 2102, "result": "loss"},
        ]
    },
)

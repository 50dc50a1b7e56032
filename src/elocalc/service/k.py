"""`k`: which K a player has, and why."""

from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.service.command import Command
from elocalc.service.question import RATING, Question, Takes
from elocalc.systems.fide import entries
from elocalc.systems.fide.k import KFactor, k_factor

_INPUTS = (*entries.CAREER, DATE)


def _k(question: Question) -> KFactor:
    pool = question.system.speed
    return k_factor(question.required(RATING), pool=pool, **question.parsed(_INPUTS))


K = Command(
    name="k",
    summary=Message("Which FIDE K a player has, and why."),
    systems=entries.SYSTEMS,
    elsewhere=Message("If that system has a K, the rating change shows it."),
    takes=lambda system: Takes((RATING, *_INPUTS)),
    run=_k,
    example={"rating": 2250, "born": 2008, "games_played": 100, "date": "2026-01-10"},
)

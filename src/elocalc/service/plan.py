"""`plan`: the score needed from the games to come."""

from dataclasses import replace
from typing import NamedTuple

from elocalc.analysis.plan import NO_PLAN, Plan, parse_target, plan_period
from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.service.chances import CHANCE_INPUTS
from elocalc.service.command import Command
from elocalc.service.doubts import doubt_notes
from elocalc.service.files import FILE_INPUTS
from elocalc.service.norm import SEX
from elocalc.service.period import event_inputs, period_of
from elocalc.service.player.filling import fill_rows
from elocalc.service.question import RATING, Question, Takes
from elocalc.systems.fide.titles import TITLES
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

WOMENS_TITLES = frozenset(title.code for title in TITLES if title.code.startswith("W"))


_UNKNOWN = Message("Opponents not known yet")
TARGET = Input(
    "target",
    Message("Target"),
    Message("The rating that you want to reach, or a title."),
    "number",
    values.parse_rating,
    Message("keep your rating"),
)
_OPTIONS = (
    Input(
        "remaining",
        Message("Games to come"),
        Message("How many more, apart from those listed."),
        "integer",
        values.whole_between(1, limits.MAX_GAMES),
        group=_UNKNOWN,
    ),
    Input(
        "average",
        Message("Their average"),
        Message("The opponents' average rating."),
        "number",
        values.parse_rating,
        group=_UNKNOWN,
    ),
    *CHANCE_INPUTS,
)
_SEX = replace(
    SEX,
    help=Message("A woman can also choose the women's titles as targets."),
    group=Message("Titles"),
)


class Planned(NamedTuple):
    plan: Plan
    question: Question
    notes: tuple[Note, ...]
    womens_titles: bool  # they are of interest: the player is a woman, or aims at one


def _takes(system: System) -> Takes:
    target = replace(TARGET, parse=lambda value, field: parse_target(value, system))
    sex = [_SEX] if system.titles else []
    inputs = (RATING, target, *_OPTIONS, *system.inputs, *sex, *FILE_INPUTS)
    return Takes(inputs, system.row_inputs, event_inputs(system))


def _plan(question: Question) -> Planned:
    period, typed = period_of(question, question.events()), question.request.get(TARGET.name)
    plan = plan_period(
        period.rating,
        period.events,
        system=period.system.name,
        target=None if values.is_blank(typed) else typed,
        **question.parsed(_OPTIONS),
        **period.keywords,
    )
    woman = question.parsed([_SEX]).get(_SEX.name) == "f"
    notes = (*plan.notes, *question.notes, *doubt_notes(question))
    return Planned(plan, question, notes, woman or str(typed).strip().upper() in WOMENS_TITLES)


PLAN = Command(
    name="plan",
    summary=Message("The score that you need from the games still to play, and your chance of it."),
    takes=_takes,
    run=_plan,
    fill=fill_rows,
    slow=True,
    systems=tuple(system for system in SYSTEMS.values() if not system.game_by_game),
    elsewhere=NO_PLAN,
    example={
        "rating": 2180,
        "k": 20,
        "target": 2200,
        "date": "2026-01-10",
        "games": [
            {"opponent": 2105, "result": "win"},
            {"opponent": 2290, "result": "draw"},
            {"opponent": 2240, "result": "?"},
            {"opponent": 2150, "result": "?"},
            {"opponent": 2310, "result": "?"},
        ],
    },
)

"""`period` and `game`: one player's rating change."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from elocalc.analysis.by_list import by_list
from elocalc.analysis.scenarios import Scenarios, expected_curve, scenarios
from elocalc.engine.period import Period
from elocalc.model import limits, values
from elocalc.model.change import CONVERSION, Note, RatingChange, figure_of
from elocalc.model.errors import InputError
from elocalc.model.game import Event
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.periods import parse_list
from elocalc.service.command import Command
from elocalc.service.doubts import doubt_notes
from elocalc.service.files import FILE_INPUTS
from elocalc.service.player.filling import fill_rows
from elocalc.service.question import NAME, OPPONENT, RATING, RESULT, Question, Takes
from elocalc.systems.system import System

if TYPE_CHECKING:
    from elocalc.analysis.official import Explanation
    from elocalc.service.percentile import Percentile

MAX_SCENARIOS = 30  # each rates the whole period three times over

OFFICIAL = Input(
    "official",
    Message("Official change or rating"),
    Message(
        "FIDE's change or new rating, such as +6 or 1812. We look for the usual "
        "reasons why it differs."
    ),
    "signed",
    values.number_between(-limits.MAX_RATING, limits.MAX_RATING),
    group=Message("Why is the official number different?"),
)
EVENT_RATING = Input(
    "rating",
    Message("Rating at its start"),
    Message("As published."),
    "number",
    values.parse_rating,
)
EVENT_LIST = Input(
    "list",
    Message("Goes on the list of"),
    Message(
        "The month after the event ends, such as 2026-03. Give a later month if "
        "it was reported late."
    ),
    "text",
    parse_list,
)


class Calculation(NamedTuple):
    period: Period
    change: RatingChange
    scenarios: Mapping[int, Scenarios]  # by place in `change.games`
    notes: tuple[Note, ...]
    explanation: "Explanation | None" = None
    percentile: "Percentile | None" = None  # of the new rating, where a FIDE list is imported

    def worth(self, index: int) -> Scenarios:
        return self.scenarios.get(index) or scenarios(self.period, index)

    def curve(self, index: int) -> Sequence[tuple[Number, Decimal]]:
        return expected_curve(self.period, index)


def period_of(question: Question, events: tuple[Event, ...]) -> Period:
    """The asking player's period, with the chosen system's inputs."""
    system, rating = question.system, question.request.get(RATING.name, "")
    if system.lists.pools_results and values.is_blank(rating):
        advice = Message("Type your rating, or unrated if you had none before these games.")
        raise InputError(Message("This is empty."), RATING.name, advice=advice)
    if system.lists.pools_results and values.has_no_fide_rating(rating):
        rating = "unrated"
    period = Period(system, rating, events, question.parsed(system.inputs))
    if several := by_list(period):
        return several
    if system.lists.pools_results and values.is_unrated(rating):
        raise InputError(
            Message("An unrated player has no rating to change."),
            RATING.name,
            advice=Message("Work out a first rating instead."),
        )
    return period


def system_fields(period: Period) -> dict[str, Any]:
    """The period's system and keywords, under the names that a request gives them."""
    names = {each.keyword or each.name: each.name for each in period.system.inputs}
    fields = {names[keyword]: value for keyword, value in period.keywords.items()}
    return fields | {"system": period.system.name}


def _calculate(question: Question, events: tuple[Event, ...]) -> Calculation:
    period = period_of(question, events)
    change = period.rate()
    notes = [*change.notes, *question.notes, *doubt_notes(question)]
    pending = [index for index, row in enumerate(change.games) if row.reason == "pending"]
    if len(pending) > MAX_SCENARIOS:
        text = Message(
            "Win, draw and loss are calculated for the first {most} games still to play.",
            most=MAX_SCENARIOS,
        )
        notes.append(Note("scenarios_limited", text, {"games": MAX_SCENARIOS}))
    wanted = [0] if len(change.games) == 1 else pending[:MAX_SCENARIOS]
    worth = {index: scenarios(period, index) for index in wanted}
    return Calculation(period, change, worth, tuple(notes))


def _period(question: Question) -> Calculation:
    calculation = _calculate(question, question.events())
    is_converted = figure_of(calculation.change, CONVERSION) is not None
    if not (calculation.change.games or is_converted) and question.system.needs_games:
        raise InputError(
            Message("There is no game yet."),
            "games",
            advice=Message("Give an opponent's rating and a result."),
        )
    period, pool = calculation.period, question.system.list_column
    if pool:
        from elocalc.service.percentile import percentile_of

        rating = min(max(calculation.change.new_rating, limits.MIN_RATING), limits.MAX_RATING)
        if percentile := percentile_of(pool, rating):
            calculation = calculation._replace(percentile=percentile)
    if (official := question.parsed([OFFICIAL]).get(OFFICIAL.name)) is None:
        return calculation
    from elocalc.analysis.official import explain_official

    period, _ = period.last()
    explanation = explain_official(
        period.rating, period.events, official, pool=pool, **period.keywords
    )
    return calculation._replace(explanation=explanation)


def event_inputs(system: System) -> tuple[Input, ...]:
    """What an event may set for itself."""
    if not system.has_lists:
        return system.event_inputs
    has_rating = any(each.name == EVENT_RATING.name for each in system.event_inputs)
    return (*system.event_inputs, *([] if has_rating else [EVENT_RATING]), EVENT_LIST)


def _period_inputs(system: System) -> tuple[Input, ...]:
    official = (OFFICIAL,) if system.editions else ()
    return (RATING, *system.inputs, *official, *FILE_INPUTS)


def _game_inputs(system: System) -> tuple[Input, ...]:
    """The one row's fields. A name that the player's own inputs have too stays the player's."""
    own = {NAME.name, *[each.name for each in system.inputs]}
    return (OPPONENT, RESULT, *[each for each in system.row_inputs if each.name not in own])


def _game(question: Question) -> Calculation:
    request, system = question.request, question.system
    row = {each.name: request[each.name] for each in _game_inputs(system) if each.name in request}
    game = question._replace(takes=Takes((), system.row_inputs)).game(row)
    return _calculate(question, (Event([game]),))


PERIOD = Command(
    name="period",
    summary=Message("One player's rating change over a period's games."),
    takes=lambda system: Takes(_period_inputs(system), system.row_inputs, event_inputs(system)),
    run=_period,
    fill=fill_rows,
    example={
        "rating": 1500,
        "k": 20,
        "date": "2026-01-10",
        "games": [{"opponent": 1600, "result": "draw"}, {"opponent": 1700, "result": "win"}],
    },
)
GAME = Command(
    name="game",
    summary=Message("One game's rating change, and what each result is worth."),
    takes=lambda system: Takes((RATING, *_game_inputs(system), *system.inputs)),
    run=_game,
    example={"rating": 1500, "k": 20, "date": "2026-01-10", "opponent": 1600, "result": "draw"},
)

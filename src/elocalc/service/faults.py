"""All that is amiss with a request at once, for a form to mark in place and in its own words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.message import Joined, Message, listed
from elocalc.model.score import parse_score
from elocalc.service.command import Command
from elocalc.service.doubts import doubts
from elocalc.service.files import FILE
from elocalc.service.question import OPPONENT, RATING, RESULT, Question, Request, items

_MOST_NAMED = 3


class Fault(NamedTuple):
    """`Command.ask` refuses a missing or wrong value, and answers despite a doubtful one."""

    field: str  # as `InputError` gives it, such as `games[2].opponent`
    label: str  # the input's, such as "Birth year"; empty where the fault is in no one input
    message: str
    kind: Literal["missing", "wrong", "doubtful"]


def faults_in(command: Command[Any], request: Request) -> list[Fault]:
    """Each value that is amiss in itself. `ask` may yet refuse the values taken together."""
    try:
        system = command.system_of(request)
        question = Question(request, system, command.taken[system.name])
        found = {error.field: fault_of(error, command, request) for error in _errors(question)}
    except InputError as error:
        return [fault_of(error, command, request)]
    for note in doubts(question):
        field = note.data["field"]
        found.setdefault(
            field, Fault(field, _label(field, command, request), note.text, "doubtful")
        )
    return list(found.values())


def fault_of(error: InputError, command: Command[Any], request: Request) -> Fault:
    """An error from `command.ask(request)`. One in a file keeps the file's name and line."""
    label = _label(error.field, command, request)
    if error.source or error.line:
        place = InputError(error.cause, source=error.source, line=error.line).page_place
        text = Message("{place}: {fault}", place=place, fault=error.page_message)
        return Fault(error.field, label, text, "wrong")
    typed = _value_at(error.field, request)
    missing = error.field and (values.is_blank(typed) or typed == [])
    return Fault(error.field, label, error.page_message, "missing" if missing else "wrong")


def waiting_for(faults: Sequence[Fault]) -> str:
    """What a headline says of the faults: which fields to fill in, and which to check."""
    missing = _labels(fault for fault in faults if fault.kind == "missing")
    others = _labels(fault for fault in faults if fault.kind != "missing")
    return Joined(
        " ",
        [
            missing and Message("Still needed: {fields}.", fields=missing),
            others and Message("Please check: {fields}.", fields=others),
        ],
    )


def _labels(faults: Iterable[Fault]) -> str:
    labels = dict.fromkeys(fault.label or Message("What you typed") for fault in faults)
    return listed(labels, most=_MOST_NAMED)


def _errors(question: Question) -> Iterator[InputError]:
    request, takes = question.request, question.takes
    if RATING in takes.inputs and (FILE.name not in request or RATING.name in request):
        yield from _rating_errors(question)
    yield from _unparsed((each for each in takes.inputs if each.name != RATING.name), request)
    for path, event in [("", request), *items(request, "events")]:
        if path:
            yield from (error.within(path) for error in _unparsed(takes.event_inputs, event))
        for place, row in items(event, "games"):
            yield from (error.within(place).within(path) for error in _row_errors(question, row))


def _rating_errors(question: Question) -> Iterator[InputError]:
    typed = question.request.get(RATING.name)
    try:
        if not values.is_unrated(typed):  # whether that will do is for the system to say
            rating, _ = question.split_deviation(typed, RATING.name)
            rating, _ = question.system.split_index(rating, RATING.name)
            _parse_rating(question, rating, RATING.name)
    except InputError as error:
        yield error


def _row_errors(question: Question, row: Request) -> Iterator[InputError]:
    result = None
    try:
        result = parse_score(row.get(RESULT.name))
    except InputError as error:
        yield error
    try:
        game = question.game({OPPONENT.name: row.get(OPPONENT.name, ""), RESULT.name: result})
        if game.opponent is not None:
            _parse_rating(question, game.opponent, OPPONENT.name)
    except InputError as error:
        yield error
    yield from _unparsed(question.takes.row_inputs[2:], row)


def _parse_rating(question: Question, typed: object, field: str) -> None:
    whole = question.system.lists.whole_ratings
    (values.parse_whole_rating if whole else values.parse_rating)(typed, field)


def _unparsed(inputs: Iterable[Input], typed: Request) -> Iterator[InputError]:
    for each in inputs:
        try:
            if not values.is_blank(typed.get(each.name)):
                each.parse(typed[each.name], each.name)
        except InputError as error:
            yield error


def _label(field: str, command: Command[Any], request: Request) -> str:
    takes = command.taken.get(request.get("system", "")) or next(iter(command.taken.values()))
    holder, _, name = field.rpartition(".")
    if name.startswith("games"):
        return Message("A game")
    inputs = takes.row_inputs if "games" in holder else takes.event_inputs if holder else ()
    labels = (each.label for each in (*inputs, *takes.inputs) if each.name == name)
    return next(labels, "")


def _value_at(field: str, request: Request) -> object:
    found: Any = request
    for step in field.replace("[", ".").replace("]", "").split("."):
        try:
            found = found[int(step) if step.isdigit() else step]
        except (LookupError, TypeError):
            return None
    return found

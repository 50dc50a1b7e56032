"""One view's answer to what the form holds, or all that stands in its way."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message, Month
from elocalc.report.document import Cell, Document
from elocalc.service.faults import Fault, fault_of, faults_in
from elocalc.service.files import FILE_INPUTS
from elocalc.service.period import Calculation
from elocalc.systems.registry import find_system
from elocalc.web.form import Form, FormEvent, event_control, row_control
from elocalc.web.pages.calculator import player
from elocalc.web.pages.calculator.layout import every_layout, system_for
from elocalc.web.pages.calculator.questions import not_fide
from elocalc.web.pages.calculator.views import CHANGE, FIRST_RATING, NORM, PLAN, View

NORM_EVENT = "norm_event"  # the number of the event to check, where there are several
USE = "use"  # "average" where a performance is asked of the totals, though there are games
_TOTALS = ("average_opponent", "score", "rated_games")

_ROW = re.compile(r"(?:e(\d+)\.)?[a-z_]+(\d+)")
_OPPONENT = re.compile(r"(?:events\[(\d+)\]\.)?games\[(\d+)\]\.opponent")
_MOST_MARKED = 12
_OF_A_FILE = {each.name for each in FILE_INPUTS}


@dataclass
class Answer:
    """A fault's `field` is the name of its control."""

    request: dict[str, Any] = field(default_factory=dict)
    found: Any = None  # what the view's command gave
    document: Document | None = None
    faults: list[Fault] = field(default_factory=list)
    beside: dict[str, Cell] = field(default_factory=dict)  # by the name of the row's first control
    notes: list[Note] = field(default_factory=list)
    not_fide: list[str] = field(default_factory=list)  # the controls whose rating cannot be FIDE's
    unfit: str = ""  # why this view has no answer under the chosen system

    @property
    def first_list(self) -> str:
        """Where a rating change runs over several lists, the month of the first."""
        lists = self.found.change.lists if isinstance(self.found, Calculation) else ()
        return Month(lists[0].list) if len(lists) > 1 else ""

    @property
    def refused(self) -> bool:
        return any(fault.kind == "wrong" for fault in self.faults)


def answer(view: View, form: Form) -> Answer:
    command = view.report.command
    try:
        system = system_for(view, find_system(form.fields.get("system")))
    except InputError as error:
        return Answer(
            faults=[Fault("system", Message("Rating system"), error.page_message, "wrong")]
        )
    if system.name not in command.taken:
        return Answer(
            unfit=Message(
                "“{view}” does not work with {system}.", view=view.label, system=system.label
            )
        )

    asked = _asked_of(view, form)
    fields = {name: value for name, value in asked.request().items() if name not in _OF_A_FILE}
    given = Answer(command.taken[system.name].trim(fields | {"system": system.name}))
    faults = faults_in(command, given.request)
    if all(fault.kind == "doubtful" for fault in faults):
        try:
            given.found = command.ask(given.request)
            given.document = view.report.document(given.found)
        except InputError as error:
            refusals = [fault_of(e, command, given.request) for e in _refusals(view, given, error)]
            refused = {each.field for each in refusals}
            faults = [*refusals, *(each for each in faults if each.field not in refused)]
    given.faults = [_at_its_control(fault, asked) for fault in faults]
    if view in (CHANGE, PLAN):
        doubts, marked = list(not_fide(asked)), {fault.field for fault in given.faults}
        given.not_fide = [doubt.field for doubt in doubts]
        given.faults += [doubt for doubt in doubts if doubt.field not in marked]
    given.notes = list(_unused(form, given.request))
    if document := given.document:
        rows = (row_control(*place, "opponent") for place in asked.places())
        given.beside = dict(zip(rows, document.beside_rows, strict=False))
        said = {document.lead, *(fault.message for fault in faults)}
        given.notes += [note for note in document.notes if note.text not in said]
    return given


def _refusals(view: View, given: Answer, error: InputError) -> Iterator[InputError]:
    """A command stops at the first opponent that it refuses, and the form marks them all."""
    yield error
    request = deepcopy(given.request)
    events = request.get("events", [request])
    for _ in range(_MOST_MARKED):
        if not (place := _OPPONENT.fullmatch(error.field)) or (not place[1] and len(events) > 1):
            return
        events[int(place[1] or 0)]["games"][int(place[2])]["opponent"] = "unrated"
        try:
            view.report.command.ask(request)
            return
        except InputError as later:
            if later.field == error.field or not _OPPONENT.fullmatch(later.field):
                return
            yield (error := later)


def norm_event(form: Form) -> tuple[int, dict[int, str]]:
    """The event that Norm checks, the last unless one is chosen; and the names of them all."""
    names = {
        number: event.fields.get("name", Message("Event {number}", number=number))
        for number, event in enumerate(form.events, 1)
        if event.filled
    }
    chosen = (number for number in names if str(number) == form.fields.get(NORM_EVENT))
    return next(chosen, max(names, default=1)), names


def has_games_and_totals(form: Form) -> bool:
    return bool(form.game_count and form.fields.keys() & _TOTALS)


def slot_of(control: str) -> str:
    """The control whose message it shares: a row has one, under its opponent."""
    row = _ROW.fullmatch(control)
    return row_control(int(row[1] or 1), row[2], "opponent") if row else control


def _asked_of(view: View, form: Form) -> Form:
    """A copy in which each event begins with its dated games, and a norm has one event."""
    asked = Form(dict(form.fields), [FormEvent(dict(e.fields), e.rows) for e in form.events])
    if has_games_and_totals(form) and USE not in form.fields:
        asked.fields = {name: text for name, text in form.fields.items() if name not in _TOTALS}
    if view is FIRST_RATING:  # it reads the games' dates itself
        return asked
    if view is NORM:
        chosen = norm_event(form)[0]
        asked.events = [e if n == chosen else FormEvent() for n, e in enumerate(asked.events, 1)]
    used = [event for event in asked.events if event.filled]
    for event in used:
        if day := min(_days(row for _, row in event.filled), default=None):
            (event if len(used) > 1 else asked).fields.setdefault("date", day)
        if view is NORM:
            asked.fields |= {name: text for name, text in event.fields.items() if name == "date"}
            asked.fields.setdefault("tournament", event.fields.get("name", ""))
    return asked


def _days(rows: Iterable[dict[str, str]]) -> Iterator[str]:
    for row in rows:
        with suppress(InputError):
            if "date" in row:
                yield str(values.parse_date(row["date"]))


def _at_its_control(fault: Fault, form: Form) -> Fault:
    control = form.control_for(fault.field)
    if fault.field == "games":
        if form.game_count:
            return fault._replace(label=Message("The games"))
        return fault._replace(field="o1", label=Message("Your opponent's rating"))
    if row := _ROW.fullmatch(control):
        label = Message("Game {number}", number=row[2])
        if len(form.events) > 1:
            label = Message("Game {number} of event {event}", number=row[2], event=row[1] or 1)
        return fault._replace(field=control, label=label)
    for number in range(1, len(form.events) + 1):
        if control.startswith(event_control(number, "")):
            label = Message("{field} (event {number})", field=fault.label, number=number)
            return fault._replace(field=control, label=label)
    return fault._replace(field=control)


def _unused(form: Form, request: dict[str, Any]) -> Iterator[Note]:
    """What a link gives that no view would use."""
    system = player.system_of(form)
    own = {"rating", "target", "strength", *(each.name for each in system.inputs)}
    own |= {"official"} if system.editions else set()
    for name in (
        form.fields.keys() - request.keys() - own - {*player.FACTS, "date", NORM_EVENT, USE}
    ):
        if name in player.OWN:
            text = Message(
                "{system} does not use {name} from the link, so it is left out.",
                system=system.label,
                name=quote(name),
            )
        elif ":" in name or any(each.name == name for each in every_layout()[0].inputs):
            continue
        else:
            text = Message("The link's {name} is not known, so it is left out.", name=quote(name))
        yield Note("field_ignored", text)

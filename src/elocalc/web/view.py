"""A form as the template draws it: which controls there are, and which has the message."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.score import parse_score
from elocalc.report.document import BLANK, Cell
from elocalc.service.question import NAME, RESULT, Takes
from elocalc.web.form import Form, Row, event_control, row_control


class Control(NamedTuple):
    name: str
    input: Input
    value: str
    error: str
    readable: bool  # a date picker would lose a value that is not


class RowView(NamedTuple):
    number: int | str
    opponent: Control
    result: Control
    others: list[Control]
    carried: dict[str, str]  # kept for another page or system
    name: str
    beside: Cell
    error: str


class EventView(NamedTuple):
    number: int
    name: str
    controls: list[Control]
    carried: dict[str, str]
    rows: list[RowView]
    blank_row: RowView  # for the script to copy


class FormView:
    def __init__(
        self, form: Form, takes: Takes, error: InputError | None, beside: Sequence[Cell]
    ) -> None:
        self._takes = takes
        self._beside = dict(zip(form.places(), beside, strict=False))
        self._at = form.control_for(error.field) if error else ""
        self._message = ""
        self.at_fault: Control | None = None
        if error:
            in_file = error.source or error.line
            self._message = str(error) if in_file else error.message
            if in_file and self._at not in {each.name for each in takes.inputs if each.group}:
                self._at = "file"
        controls = [self._control(each.name, each, form.fields) for each in takes.inputs]
        self.groups: dict[str, list[Control]] = {}
        for control in controls:
            self.groups.setdefault(control.input.group, []).append(control)
        self.events = list(self._events(form)) if takes.rows is not None else []
        if error and error.field == "games" and self.events and not form.game_count:
            row = self.events[0].rows[0]
            self.at_fault = row.opponent
            self.events[0].rows[0] = row._replace(error=error.message)
        self.general = str(error) if error and not self.at_fault else ""

    @property
    def waiting(self) -> bool:
        """The fault is only that something is not typed yet."""
        fault = self.at_fault
        return bool(fault and not fault.value and fault.input.kind in ("integer", "number", "text"))

    def _control(self, name: str, described: Input, values: Mapping[str, str]) -> Control:
        value, readable = values.get(described.name, ""), True
        try:
            value = _as_shown(described, value)
        except InputError:
            readable = False
        error = self._message if name == self._at else ""
        control = Control(name, described, value, error, readable)
        if control.error:
            self.at_fault = control
        return control

    def _events(self, form: Form) -> Iterator[EventView]:
        inputs = self._takes.events or ()
        for index, event in enumerate(form.events, 1):
            shown = inputs if len(form.events) > 1 or event.fields.keys() - {NAME.name} else ()
            controls = [self._control(event_control(index, i.name), i, event.fields) for i in shown]
            carried = {
                event_control(index, name): value
                for name, value in event.fields.items()
                if name not in {each.name for each in shown}
            }
            rows = [self._row(index, number, row) for number, row in enumerate(event.rows, 1)]
            name = event.fields.get(NAME.name, "")
            yield EventView(index, name, controls, carried, rows, self._row(index, "§", {}))

    def _row(self, event: int, number: int | str, row: Row) -> RowView:
        inputs = [i for i in self._takes.row_inputs if i is not NAME]
        controls = [self._control(row_control(event, number, i.name), i, row) for i in inputs]
        shown = {each.name for each in inputs}
        carried = {row_control(event, number, k): v for k, v in row.items() if k not in shown}
        name = "" if NAME.name in shown else row.get(NAME.name, "")
        beside = self._beside.get((event, number), BLANK) if isinstance(number, int) else BLANK
        error = "".join(control.error for control in controls)
        return RowView(number, controls[0], controls[1], controls[2:], carried, name, beside, error)


def _as_shown(described: Input, value: str) -> str:
    """A value as the control that is not free text would send it."""
    if described.name == RESULT.name:
        return parse_score(value).value
    if not value or described.kind not in ("choice", "date", "flag"):
        return value
    parsed = described.parse(value, described.name)
    return {True: "yes", False: ""}[parsed] if described.kind == "flag" else str(parsed)

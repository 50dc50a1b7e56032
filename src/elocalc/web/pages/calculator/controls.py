"""The form as the template draws it: its controls, their values and their marks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.score import parse_score
from elocalc.service.question import NAME, OPPONENT, RESULT
from elocalc.web.form import Form, FormEvent, Row, event_control, row_control
from elocalc.web.pages.calculator.layout import Layout, Use, every_layout


class Control(NamedTuple):
    name: str
    input: Input
    value: str
    readable: bool  # a date picker would lose a value that is not
    use: Use | None = None


class RowControls(NamedTuple):
    number: int | str
    opponent: Control
    result: Control
    others: list[Control]


class EventControls(NamedTuple):
    number: int | str
    name: str
    controls: list[Control]
    rows: list[RowControls]


class Controls(NamedTuple):
    before: dict[str, list[Control]]  # the player's, above the games, by their fold's heading
    events: list[EventControls]
    after: dict[str, list[Control]]


def controls_of(form: Form, layout: Layout) -> Controls:
    events = [_event(number, event, layout) for number, event in enumerate(form.events, 1)]
    return _placed((control(each.name, each, form.fields) for each in layout.inputs), events)


def blank_controls() -> Controls:
    """Every control, with `¤` for an event's number and `§` for a row's."""
    layout, (of_inputs, of_rows, of_events) = every_layout()

    def used(controls: Iterable[Control], uses: Mapping[Input, Use]) -> list[Control]:
        return [each._replace(use=uses[each.input]) for each in controls]

    row = _row("¤", "§", {}, layout)
    event = _event("¤", FormEvent(), layout)
    rows = [row._replace(others=used(row.others, of_rows))]
    return _placed(
        used((control(each.name, each, {}) for each in layout.inputs), of_inputs),
        [event._replace(controls=used(event.controls, of_events), rows=rows)],
    )


def drawn(controls: Controls) -> Iterator[Control]:
    for group in (*controls.before.values(), *controls.after.values()):
        yield from group
    for event in controls.events:
        yield from event.controls
        for row in event.rows:
            yield from (row.opponent, row.result, *row.others)


def control(name: str, described: Input, values: Mapping[str, str]) -> Control:
    typed = values.get(described.name, "")
    try:
        return Control(name, described, _as_shown(described, typed), readable=True)
    except InputError:
        return Control(name, described, typed, readable=False)


def _placed(controls: Iterable[Control], events: list[EventControls]) -> Controls:
    groups: dict[str, list[Control]] = {"": []}
    for each in controls:
        groups.setdefault(each.input.group, []).append(each)
    before = {
        heading: group
        for heading, group in groups.items()
        if not heading or any(each.input.personal for each in group)
    }
    after = {heading: group for heading, group in groups.items() if heading not in before}
    return Controls(before, events, after)


def _event(number: int | str, event: FormEvent, layout: Layout) -> EventControls:
    own = [control(event_control(number, each.name), each, event.fields) for each in layout.events]
    rows = [_row(number, place, row, layout) for place, row in enumerate(event.rows, 1)]
    return EventControls(number, event.fields.get(NAME.name, ""), own, rows)


def _row(event: int | str, number: int | str, row: Row, layout: Layout) -> RowControls:
    opponent, result, *others = (
        control(row_control(event, number, each.name), each, row)
        for each in (OPPONENT, RESULT, *layout.rows)
    )
    return RowControls(number, opponent, result, others)


def _as_shown(described: Input, value: str) -> str:
    """A value as the control that is not free text would send it."""
    if described is RESULT:
        return parse_score(value).value
    if not value or described.kind not in ("choice", "date", "flag"):
        return value
    parsed = described.parse(value, described.name)
    return {True: "yes", False: ""}[parsed] if described.kind == "flag" else str(parsed)

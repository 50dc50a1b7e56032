"""The form as the template draws it: its controls, their values and their marks."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.score import parse_score
from elocalc.service.question import NAME, OPPONENT, RATING, RESULT
from elocalc.web.form import Form, FormEvent, Row, event_control, row_control
from elocalc.web.kit.controls import as_shown
from elocalc.web.pages.calculator.layout import Layout, Use, every_layout

# Below the games, and in no fold: a plan is often asked with no opponent known.
_IN_SIGHT = ("remaining", "average", "k")


class Control(NamedTuple):
    name: str
    input: Input
    value: str
    use: Use | None = None  # of a blank control
    is_wrong: bool = False
    has_focus: bool = False

    @property
    def attributes(self) -> dict[str, object]:
        is_rating = self.input is OPPONENT or self.name == RATING.name
        return {"invalid": self.is_wrong, "autofocus": self.has_focus, "data_rating": is_rating}

    @property
    def shown_under(self) -> dict[str, str]:
        """The attributes by which a script knows whether a view and a system have it."""
        uses = self.use._asdict() if self.use else {}
        return {f"data_{kind}": " ".join(sorted(names)) for kind, names in uses.items()}


class Marks(NamedTuple):
    wrong: Collection[str] = ()  # by the controls' names
    focus: str = ""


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
    before: list[Control]  # above the games
    events: list[EventControls]
    below: list[Control]
    folds: dict[str, list[Control]]  # by their heading


def controls_of(form: Form, layout: Layout, marks: Marks) -> Controls:
    events = [_event(number, each, layout, marks) for number, each in enumerate(form.events, 1)]
    own = (_control(each.name, each, form.fields, marks) for each in layout.inputs)
    return _placed(own, events)


def blank_controls() -> Controls:
    """Every control, with `¤` for an event's number and `§` for a row's."""
    layout, (of_inputs, of_rows, of_events) = every_layout()

    def used(controls: Iterable[Control], uses: Mapping[Input, Use]) -> list[Control]:
        return [each._replace(use=uses[each.input]) for each in controls]

    row = _row("¤", "§", {}, layout, Marks())
    event = _event("¤", FormEvent(), layout, Marks())
    rows = [row._replace(others=used(row.others, of_rows))]
    return _placed(
        used((_control(each.name, each, {}, Marks()) for each in layout.inputs), of_inputs),
        [event._replace(controls=used(event.controls, of_events), rows=rows)],
    )


def drawn(controls: Controls) -> Iterator[Control]:
    for group in (controls.before, controls.below, *controls.folds.values()):
        yield from group
    for event in controls.events:
        yield from event.controls
        for row in event.rows:
            yield from (row.opponent, row.result, *row.others)


def _control(name: str, described: Input, values: Mapping[str, str], marks: Marks) -> Control:
    typed = values.get(described.name, "")
    shown = _as_result(typed) if described is RESULT else as_shown(described, typed)
    value = typed if shown is None else shown
    return Control(name, described, value, None, name in marks.wrong, name == marks.focus)


def _placed(controls: Iterable[Control], events: list[EventControls]) -> Controls:
    groups: dict[str, list[Control]] = {"": []}
    in_sight = []
    for each in controls:
        if each.input.name in _IN_SIGHT:
            in_sight.append(each)
        else:
            groups.setdefault(each.input.group, []).append(each)
    return Controls(groups.pop(""), events, in_sight, groups)


def _event(number: int | str, event: FormEvent, layout: Layout, marks: Marks) -> EventControls:
    own = [
        _control(event_control(number, each.name), each, event.fields, marks)
        for each in layout.events
    ]
    rows = [_row(number, place, row, layout, marks) for place, row in enumerate(event.rows, 1)]
    return EventControls(number, event.fields.get(NAME.name, ""), own, rows)


def _row(
    event: int | str, number: int | str, row: Row, layout: Layout, marks: Marks
) -> RowControls:
    opponent, result, *others = (
        _control(row_control(event, number, each.name), each, row, marks)
        for each in (OPPONENT, RESULT, *layout.rows)
    )
    return RowControls(number, opponent, result, others)


def _as_result(typed: str) -> str | None:
    try:
        return parse_score(typed).value
    except InputError:
        return None

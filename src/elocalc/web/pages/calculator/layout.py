"""Which controls the form shows, under each view and system."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from elocalc.model.inputs import Input
from elocalc.service.files import FILE_INPUTS
from elocalc.service.question import NAME, OPPONENT, RATING, RESULT
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.systems.system import System
from elocalc.web.form import Form
from elocalc.web.pages.calculator import player
from elocalc.web.pages.calculator.views import PERFORMANCE, VIEWS, View


class Layout(NamedTuple):
    inputs: tuple[Input, ...] = ()
    rows: tuple[Input, ...] = (NAME,)  # after the opponent and the result
    events: tuple[Input, ...] = (NAME,)


class Use(NamedTuple):
    """An input is shown where both the view and the system are among these."""

    views: set[str]
    systems: set[str]


def system_for(view: View, chosen: System) -> System:
    """A performance is the same arithmetic on any system's ratings."""
    lacks_it = view is PERFORMANCE and chosen.name not in view.report.command.taken
    return DEFAULT if lacks_it else chosen


@cache
def layout_of(view: View, system: str) -> Layout:
    takes = view.report.command.taken.get(system_for(view, SYSTEMS[system]).name)
    if takes is None:
        return Layout()
    always = {player.NAME, *(each.name for each in FILE_INPUTS)}
    players = (RATING, *SYSTEMS[system].inputs)
    inputs = [each for each in takes.inputs if each.name not in always]
    inputs.sort(key=lambda each: each not in players)
    return Layout(tuple(inputs), takes.row_inputs[2:], takes.event_inputs)


def read_numbers(form: Form, view: View) -> None:
    """Put what was typed in this view's controls into the one form of a link."""
    layout = layout_of(view, player.system_of(form).name)
    form.read_numbers([OPPONENT, RESULT, *layout.inputs, *layout.rows, *layout.events])


@cache
def every_layout() -> tuple[Layout, list[dict[Input, Use]]]:
    """All controls at once, from which a script draws any layout; and the uses of each part's."""
    uses: list[dict[Input, Use]] = [defaultdict(lambda: Use(set(), set())) for _ in Layout._fields]
    for view in VIEWS.values():
        for system in SYSTEMS:
            for found, inputs in zip(uses, layout_of(view, system), strict=True):
                for each in inputs:
                    found[each].views.add(view.command)
                    found[each].systems.add(system)
    return Layout(*(tuple(sorted(part, key=lambda each: each is NAME)) for part in uses)), uses

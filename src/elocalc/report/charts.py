"""Charts as SVG, the same for page and file. This module lays them out; templates draw them."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from elocalc.model.limits import LEAST_LIKELY_RATING
from elocalc.model.message import Joined
from elocalc.model.numbers import fixed
from elocalc.report.document import BarChart, Chart, LineChart
from elocalc.report.templating import environment
from elocalc.report.text import safe
from elocalc.report.voice import say

# About a phone's width, so that the type keeps its size there.
WIDTH, HEIGHT = 380, 220
LEFT, RIGHT, TOP, BOTTOM = 44, 14, 24, 40
ROW = 28
_CHARACTER = 6.6  # a generous width for one letter
_OTHER_CHARACTER = 7.8  # in an alphabet other than the Latin one
_LONGEST_LABEL = 22
_MOST_DOTS = 30
_MOST_POINTS = 800
_COLOURS = {"gain": "#15734a", "loss": "#b3332b", "faint": "#b4b9b0", "": "#2456a6"}

Point = tuple[float, float]
Scale = Callable[[float], float]


class Tick(NamedTuple):
    at: float
    label: str


def to_svg(chart: Chart, *, alone: bool = False) -> str:
    """`alone` adds the title and a background, for a file of its own."""
    if isinstance(chart, LineChart):
        name, layout = "lines", _lines(chart)
    else:
        name, layout = ("columns", _columns(chart)) if chart.upright else ("rows", _rows(chart))
    frame = {"left": LEFT, "right": WIDTH - RIGHT, "top": TOP, "bottom": HEIGHT - BOTTOM}
    values = {"width": WIDTH, "height": HEIGHT, "colours": _COLOURS, **frame, **layout}
    return _templates().get_template(f"{name}.svg").render(chart=chart, alone=alone, **values)


@cache
def _templates() -> Environment:
    return environment("elocalc.report", _plain)


def _plain(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 1):g}"
    return safe(say(value)) if isinstance(value, str) and not isinstance(value, Markup) else value


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    span = high - low
    return lambda value: start + (end - start) * ((value - low) / span if span else 0.5)


def _round_figures(low: float, high: float, *, whole: bool = False) -> list[float]:
    """About five evenly spaced round figures, from at most `low` to at least `high`."""
    if high - low < 0.01:
        low, high = low - 1, high + 1
    rough = (high - low) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    step = max(step, 1) if whole else step
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _width(label: str) -> float:
    """In the reader's language."""
    return sum(_OTHER_CHARACTER if c.isalpha() and c > "ɏ" else _CHARACTER for c in say(label))


def _thinned(ticks: Sequence[Tick]) -> list[Tick]:
    """As many as fit side by side."""
    kept: list[Tick] = []
    room = max((_width(tick.label) for tick in ticks), default=0) + 1.5 * _CHARACTER
    for tick in ticks:
        if not kept or tick.at - kept[-1].at >= room:
            kept.append(tick)
    return kept


def _inside(x: float, label: str) -> float:
    """The nearest centre for a label that keeps it in the picture."""
    half = _width(label) / 2 + 2
    return min(max(x, half), WIDTH - half)


def _along(points: Sequence[Point]) -> Iterator[Point]:
    """A line as points a few pixels apart."""
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = int(math.dist((x0, y0), (x1, y1)) // 4) + 1
        yield from ((x0 + (x1 - x0) * n / steps, y0 + (y1 - y0) * n / steps) for n in range(steps))


def _clear_of(course: Sequence[Point], x: float, y: float, label: str) -> Point:
    """Where a mark's label covers least of the lines: above or below it, centred or to a side."""
    half = _width(label) / 2 + 4
    places = [
        (_inside(x + shift, f"{say(label)} "), level)
        for level in (y - 11, y + 20)
        for shift in (0, half, -half)
        if level < HEIGHT - BOTTOM
    ]
    return min(
        places,
        key=lambda at: sum(abs(px - at[0]) < half and -13 < py - at[1] < 4 for px, py in course),
    )


def _lines(chart: LineChart) -> dict[str, Any]:
    points = [point for series in chart.series for point in series.points] or [(0.0, 0.0)]
    xs, ys = zip(*points, strict=True)
    levels = _round_figures(min(ys), max(ys), whole=min(ys) >= LEAST_LIKELY_RATING)
    x = _scale(min(xs), max(xs), LEFT + 6, WIDTH - RIGHT)
    y = _scale(levels[0], levels[-1], HEIGHT - BOTTOM, TOP)
    across = chart.x_ticks or [(v, fixed(v)) for v in _round_figures(min(xs), max(xs), whole=True)]
    ticks = [Tick(x(at), label) for at, label in across if min(xs) <= at <= max(xs)]
    lines = []
    for series in chart.series:
        every = len(series.points) // _MOST_POINTS + 1
        shown = [*series.points[:-1:every], *series.points[-1:]]
        placed = [(x(px), y(py)) for px, py in shown]
        lines.append((series.label, placed, len(placed) <= _MOST_DOTS))
    course = [point for _, placed, _ in lines if chart.marks for point in _along(placed)]
    return {
        "x_ticks": [Tick(_inside(*tick), tick.label) for tick in _thinned(ticks)],
        "y_ticks": [Tick(y(level), fixed(level)) for level in levels],
        "lines": lines,
        "marks": [
            (*at, *_clear_of(course, *at, mark.label), mark.label)
            for mark in chart.marks
            for at in [(x(mark.x), y(mark.y))]
        ],
        "summary": Joined("; ", (mark.label for mark in chart.marks)),
    }


def _columns(chart: BarChart) -> dict[str, Any]:
    values = [0, *(bar.value for bar in chart.bars)]
    levels = _round_figures(min(values), max(values) or 1)
    y = _scale(levels[0], levels[-1], HEIGHT - BOTTOM, TOP)
    pitch = (WIDTH - LEFT - RIGHT) / max(len(chart.bars), 1)
    centres = [LEFT + pitch * (index + 0.5) for index in range(len(chart.bars))]
    thickness = min(pitch * 0.8, 48)
    placed = list(zip(centres, chart.bars, strict=True))
    pointer = None
    if chart.marked:
        index, label = chart.marked
        pointer = (centres[index], _inside(centres[index], label), label)
    return {
        "x_ticks": _thinned([Tick(centre, bar.label) for centre, bar in placed]),
        "y_ticks": [Tick(y(level), fixed(level)) for level in levels],
        "bars": [
            (at - thickness / 2, y(max(bar.value, 0)), thickness, abs(y(bar.value) - y(0)), bar)
            for at, bar in placed
        ],
        "pointer": pointer,
        "summary": chart.marked[1] if chart.marked else "",
    }


def _rows(chart: BarChart) -> dict[str, Any]:
    labels = [
        label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
        for label in (say(bar.label) for bar in chart.bars)
    ]
    values = [0, *(bar.value for bar in chart.bars)]
    start = max(map(_width, labels), default=0) + 12
    end = WIDTH - max((_width(bar.text) for bar in chart.bars), default=0) - 14
    x = _scale(min(values), max(values), start, end)
    return {
        "height": ROW * len(chart.bars) + 8,
        "zero": x(0),
        "bars": [
            (x(min(bar.value, 0)), 4 + ROW * index, abs(x(bar.value) - x(0)), label, bar)
            for index, (label, bar) in enumerate(zip(labels, chart.bars, strict=True))
        ],
        "summary": Joined("; ", (Joined(" ", [bar.label, bar.text]) for bar in chart.bars)),
    }

"""What an answer shows, apart from how: the terminal, the page and the files all draw from it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from elocalc.model.change import Check, Note, Step
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed, signed


class Link(NamedTuple):
    """Another question, for the page to link to."""

    command: str
    request: Mapping[str, Any]


class Cell(NamedTuple):
    text: str
    value: Number | float | None = None  # for sorting and spreadsheets
    tone: str = ""  # "gain" or "loss"
    link: Link | None = None


BLANK = Cell("")


def figure(value: Number | float | None, places: int | None = None) -> Cell:
    return BLANK if value is None else Cell(fixed(value, places), value)


def gain(value: Number | float | None, places: int | None = None) -> Cell:
    return BLANK if value is None else Cell(signed(value, places), value, tone_of(value))


def tone_of(value: Number | float) -> str:
    return "gain" if value > 0 else "loss" if value < 0 else ""


class Stat(NamedTuple):
    label: str
    value: str
    detail: str = ""
    tone: str = ""


class Facts(NamedTuple):
    title: str
    stats: Sequence[Stat]


class Column(NamedTuple):
    label: str
    numeric: bool = True
    minor: bool = False  # left out on a phone


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    footer: Sequence[Cell] = ()
    sortable: bool = False  # and searchable; one such table to a document


class Paragraph(NamedTuple):
    title: str
    text: str
    links: Sequence[tuple[str, Link]] = ()  # on the page only


class Working(NamedTuple):
    steps: Sequence[Step]
    title: str = Message("How it is calculated")


class Checklist(NamedTuple):
    title: str
    checks: Sequence[Check]
    folded: bool = False  # on a page


class Bar(NamedTuple):
    label: str
    value: float
    text: str = ""
    tone: str = ""  # "gain", "loss" or "faint"; otherwise the accent colour


class BarChart(NamedTuple):
    title: str
    bars: Sequence[Bar]
    upright: bool = False  # columns over an axis, for a distribution; else labelled rows
    axis: str = ""
    marked: tuple[int, str] | None = None  # a column to point at, and the pointer's label


class Series(NamedTuple):
    label: str
    points: Sequence[tuple[float, float]]


class Mark(NamedTuple):
    x: float
    y: float
    label: str


class LineChart(NamedTuple):
    title: str
    series: Sequence[Series]  # up to three
    x_axis: str = ""
    y_axis: str = ""
    marks: Sequence[Mark] = ()
    x_ticks: Sequence[tuple[float, str]] = ()  # where plain numbers will not do


Chart = BarChart | LineChart
Block = Facts | Table | Paragraph | Working | Checklist | BarChart | LineChart


class Document(NamedTuple):
    title: str
    headline: Sequence[Stat]  # up to three: it stays in view on a phone
    blocks: Sequence[Block]
    notes: Sequence[Note]
    beside_rows: Sequence[Cell] = ()  # for the form: a few words for each typed row
    sheet: Table | None = None  # what a spreadsheet gets, where the first table will not do
    lead: str = ""  # the answer in one sentence, shown first
    beside: Sequence[Stat] = ()  # small print that stays beside the headline
    asks: Sequence[str] = ()  # the inputs that the answer waits for; a game's as `games.title`

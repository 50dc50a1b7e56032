"""Gain and loss by rating difference."""

from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.report.change import CHANGE
from elocalc.report.commands import Report
from elocalc.report.document import Cell, Column, Document, Stat, Table, figure, gain
from elocalc.report.shape import NOTES, Field, Shape
from elocalc.service.table import TABLE, GainTable

_ROW = Shape(
    difference=Field("integer", "Own minus opponent's rating."),
    opponent=Field("integer"),
    expected=Field("number?", "Null where such a game is not rated."),
    win=Field("number", "The change before rounding.", "scenarios.win.raw_change"),
    draw=Field("number", get="scenarios.draw.raw_change"),
    loss=Field("number", get="scenarios.loss.raw_change"),
)
SHAPE = Shape(
    **{name: CHANGE.under("level")[name] for name in ("system", "rules", "rating", "k")},
    rows=Field(_ROW, many=True),
    notes=NOTES,
)


def gains_table(answer: GainTable) -> Table:
    opponent = Message("Opponent")
    labels = (
        Message("Difference"),
        opponent,
        Message("Expected"),
        Message("Win"),
        Message("Draw"),
        Message("Loss"),
    )
    rows = [
        [
            gain(row.difference)._replace(tone=""),
            figure(row.opponent),
            Cell(Message("not rated")) if row.expected is None else figure(row.expected, 2),
            *[gain(change.raw_change, 2) for change in row.scenarios],
        ]
        for row in answer.rows
    ]
    columns = [Column(label, minor=label is opponent) for label in labels]
    return Table(Message("Points won and lost, by rating difference"), columns, rows)


def document(answer: GainTable) -> Document:
    level = answer.level
    stats = [Stat(Message("Rating"), fixed(level.rating))]
    if level.k is not None:
        stats.append(Stat(Message("K"), fixed(level.k)))
    return Document(answer.system.label, stats, [gains_table(answer)], answer.notes)


REPORT = Report(TABLE, SHAPE, document)

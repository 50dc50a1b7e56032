"""What the reports of a performance, a first rating and a norm share."""

from collections.abc import Mapping, Sequence

from elocalc.model.change import GameChange
from elocalc.model.message import Message
from elocalc.report.document import BLANK, Cell, Column, Table, figure
from elocalc.report.shape import Field, Shape
from elocalc.systems.exclusions import REASONS

GAMES = Field(
    Shape(
        opponent=Field("number?", "Null for an unrated opponent."),
        score=Field("number?", "Null unless it was played to a result."),
        rated=Field("boolean", "It counts here."),
        reason=Field("string?", "Why it does not: a note's code.", lambda row: row.reason or None),
    ),
    many=True,
)
CHECKS = Field(
    Shape(
        code=Field("string", "Programs match on this."),
        text=Field("string"),
        met=Field("boolean?", "Null where the input cannot tell."),
        needed=Field("string", "May be empty, as may the next two."),
        reached=Field("string"),
        article=Field("string"),
    ),
    many=True,
)
LABELS = {reason: label for reason, (label, _) in REASONS.items()}


def left_out(rows: Sequence[GameChange], labels: Mapping[str, str] = LABELS) -> list[Cell]:
    return [Cell(labels[row.reason]) if row.reason else BLANK for row in rows]


def games_table(rows: Sequence[GameChange], last: Column, cells: Sequence[Cell]) -> Table:
    """Each game, with one column of the report's own."""
    named = any(row.game.name for row in rows)
    names = [Column(Message("Name"), numeric=False, minor=True)] * named
    columns = [
        Column(Message("Game")),
        *names,
        Column(Message("Opponent")),
        Column(Message("Result"), numeric=False),
        last,
    ]
    lines = [
        [
            figure(number),
            *[Cell(row.game.name)] * named,
            Cell(Message("unrated")) if row.reason == "unrated_opponent" else figure(row.opponent),
            Cell(row.game.result.label),
            cell,
        ]
        for number, (row, cell) in enumerate(zip(rows, cells, strict=True), 1)
    ]
    return Table(Message("Games"), columns, lines)

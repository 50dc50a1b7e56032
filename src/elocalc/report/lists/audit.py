"""A run's audit as text to read: a part for each tournament."""

from typing import Any

from elocalc.lists.result import ListResult, named_rows
from elocalc.model.message import Message
from elocalc.report.document import Block, Cell, Column, Document, Paragraph, Table
from elocalc.report.lists.summary import title
from elocalc.report.text import to_text

_COLUMNS: dict[str, str] = {
    "player": Message("Player"),
    "id": "ID",
    "in_report": Message("In the report"),
    "on_list": Message("On the list"),
}
_COLUMNS |= {
    "games": Message("Rated", context="games"),
    "left_out": Message("Left out"),
    "line": Message("Line"),
    "detail": "",
}
_TABLES = {
    Message("Not on the list"): (("not_on_list",), ("player", "id")),
    Message("Differences from the list"): (
        ("id_differs", "name_differs", "rating_differs"),
        ("player", "in_report", "on_list", "detail"),
    ),
    Message("First ratings"): (
        ("first_rating", "first_rating_pending"),
        ("player", "id", "on_list", "detail"),
    ),
    Message("Games left out"): (("left_out",), ("line", "player", "detail")),
    Message("Players"): (("player",), ("player", "id", "in_report", "games", "left_out", "detail")),
}


def audit_text(rated: ListResult) -> str:
    assert rated.audit
    parts: list[list[dict[str, Any]]] = []
    for row in named_rows(rated.audit):
        if row["finding"] == "tournament":
            parts.append([])
        parts[-1].append(row)
    blocks: list[Block] = []
    for head, *rows in parts:
        text = Message(
            "{file}, from {day}: {count:,} game rated",
            "{file}, from {day}: {count:,} games rated",
            file=head["file"],
            day=head["date"],
            count=head["games"],
        )
        blocks.append(Paragraph(f"== {head['tournament']} ==", f"{text}; {head['detail']}."))
        for heading, (findings, shown) in _TABLES.items():
            found = [row for row in rows if row["finding"] in findings]
            names = [name for name in shown if any(row[name] is not None for row in found)]
            cells = [[Cell("" if row[n] is None else str(row[n])) for n in names] for row in found]
            columns = [Column(_COLUMNS[name], numeric=False) for name in names]
            blocks += [Table(heading, columns, cells)] * bool(cells)
    return to_text(
        Document(Message("Audit of the {list}", list=title(rated)), (), blocks, rated.notes)
    )

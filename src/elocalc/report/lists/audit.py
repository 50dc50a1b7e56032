"""A run's audit as text to read: a part for each tournament."""

from typing import Any

from elocalc.lists.result import ListResult, named_rows
from elocalc.model.numbers import plural
from elocalc.report.document import Block, Cell, Column, Document, Paragraph, Table
from elocalc.report.lists.summary import title
from elocalc.report.text import to_text

_COLUMNS = {"player": "Player", "id": "ID", "in_report": "In the report", "on_list": "On the list"}
_COLUMNS |= {"games": "Rated", "left_out": "Left out", "line": "Line", "detail": ""}
_TABLES = {
    "Not on the list": (("not_on_list",), "player id"),
    "Differences from the list": (
        ("id_differs", "name_differs", "rating_differs"),
        "player in_report on_list detail",
    ),
    "First ratings": (("first_rating", "first_rating_pending"), "player id on_list detail"),
    "Games left out": (("left_out",), "line player detail"),
    "Players": (("player",), "player id in_report games left_out detail"),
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
        text = f"{head['file']}, from {head['date']}: {plural(head['games'], 'game')} rated"
        blocks.append(Paragraph(f"== {head['tournament']} ==", f"{text}; {head['detail']}."))
        for heading, (findings, shown) in _TABLES.items():
            found = [row for row in rows if row["finding"] in findings]
            names = [name for name in shown.split() if any(row[name] is not None for row in found)]
            cells = [[Cell("" if row[n] is None else str(row[n])) for n in names] for row in found]
            columns = [Column(_COLUMNS[name], numeric=False) for name in names]
            blocks += [Table(heading, columns, cells)] * bool(cells)
    return to_text(Document(f"Audit of the {title(rated)}", (), blocks, rated.notes))

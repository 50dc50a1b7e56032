"""A document for a spreadsheet: CSV and XLSX."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.report.document import Cell, Checklist, Column, Document, Facts, Table, Working
from elocalc.report.text import safe, shown

FORMULA_STARTS = ("=", "+", "-", "@")
_RESERVED = "history"  # Excel refuses a sheet of this name
_MET = {True: Message("yes"), False: Message("no"), None: Message("not known")}


def as_text(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run. Our readers take it off again."""
    text = safe(text)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text


def to_csv(document: Document) -> bytes:
    """The main table alone, so that a program can read it."""
    table = _tables(document)[0]
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(as_text(column.label) for column in table.columns)
    for row in table.rows:
        writer.writerow(as_text(cell.text) if cell.value is None else cell.value for cell in row)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def to_xlsx(document: Document) -> bytes:
    """A sheet for each table, then one with the answer, its calculation and the notes."""
    from xlsxwriter import Workbook

    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for number, table in enumerate([*_tables(document), _summary(document)], 1):
            name = "".join(c for c in shown(table.title) if c.isalnum() or c == " ")[:26].strip()
            taken = name.lower() in ("", _RESERVED, *map(str.lower, book.sheetnames))
            _write(book.add_worksheet(f"{name} {number}".strip() if taken else name), table, bold)
    return out.getvalue()


def _write(sheet: Any, table: Table, bold: Any) -> None:
    for x, column in enumerate(table.columns):
        sheet.write_string(0, x, shown(column.label), bold)
    for y, row in enumerate([*table.rows, table.footer], 1):
        for x, cell in enumerate(row):
            if cell.value is not None:
                sheet.write_number(y, x, float(cell.value))
            elif cell.text:
                sheet.write_string(y, x, shown(cell.text))  # never as a formula or a link
    sheet.freeze_panes(1, 0)
    sheet.autofit()


def _tables(document: Document) -> list[Table]:
    tables = [document.sheet] if document.sheet else []
    for block in document.blocks:
        if isinstance(block, Table) and not (tables and block.title == tables[0].title):
            tables.append(block)
        elif isinstance(block, Checklist):
            rows = ((c.text, c.needed, c.reached, _MET[c.met], c.article) for c in block.checks)
            labels = (
                Message("Requirement"),
                Message("Needed"),
                Message("Reached"),
                Message("Met"),
                Message("Article"),
            )
            tables.append(_plain_table(block.title, labels, rows))
    if not tables and not document.headline:
        raise InputError(
            Message("This answer has no table."), "out", advice=Message("Save it as .json or .txt.")
        )
    return tables or [_summary(document)]


def _summary(document: Document) -> Table:
    facts = [s for block in document.blocks if isinstance(block, Facts) for s in block.stats]
    steps = [s for block in document.blocks if isinstance(block, Working) for s in block.steps]
    rows = [
        (Message("Title"), document.title, ""),
        *[(Message("Answer"), document.lead, "")] * bool(document.lead),
        *((s.label, s.value, s.detail) for s in [*document.headline, *document.beside, *facts]),
        *((Message("How it is calculated"), step.text, step.article) for step in steps),
        *((Message("Note"), note.text, "") for note in document.notes),
    ]
    return _plain_table(
        Message("Summary"), (Message("What"), Message("Value"), Message("Detail")), rows
    )


def _plain_table(title: str, labels: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    columns = [Column(label, numeric=False) for label in labels]
    return Table(title, columns, [[Cell(text) for text in row] for row in rows])

"""A rating list, its history or its bad rows as CSV, Parquet, XLSX or JSON."""

import csv
import io
from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING, Any, BinaryIO

from elocalc.lists.parquet import as_frame
from elocalc.lists.result import ROUNDED, Rows, Tabular, named_rows
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.report.shape import to_json
from elocalc.report.sheets import as_text
from elocalc.report.text import safe

if TYPE_CHECKING:
    import polars as pl

FORMATS = ("csv", "parquet", "xlsx", "json")

_FOR_PEOPLE = 10_000  # rows; a longer table is for a program
_PLACES = ROUNDED | {"previous_rating": 2, "change": 2}
_SHEET_ROWS = 1_048_575
_WIDE = ("player", "opponent", "white", "black", "event", "cause", "detail")
_DECIMALS_SHOWN = {"volatility": "0.0000", "k": "General"}  # as is; others show one
_SHEET_NAMES = {"history": "Rating history"}  # as is; Excel reserves the name History


def write_table(
    table: Tabular, file: BinaryIO, form: str, name: str, about: Mapping[str, Any] | None = None
) -> None:
    """`name` is that of the sheet, or of the rows in JSON, where they follow `about`."""
    if form == "xlsx":
        file.write(to_workbook({name: table}))
    elif form == "parquet":
        data = io.BytesIO()  # Polars would report a full disk in words of its own
        as_frame(table).write_parquet(data)
        file.write(data.getbuffer())
    elif form == "json":
        file.write(to_json({**(about or {}), name: None}).removesuffix("null}").encode())
        file.write(_json_rows(table).encode() + b"}\n")
    elif table.height <= _FOR_PEOPLE and "as_of" in table.columns:
        file.write(csv_bytes(_rounded(table)))
    elif isinstance(table, Rows):
        file.write(csv_bytes(table))
    else:
        frame, is_ascii = _as_text(as_frame(table))
        frame.write_csv(file, include_bom=not is_ascii)


def _rounded(table: Tabular) -> Rows:
    """A list with few decimals, and the rest in columns of their own, for the next run."""
    columns, rows = table.columns, list(table.iter_rows())
    places = {at: _PLACES[name] for at, name in enumerate(columns) if name in _PLACES}
    places = {at: n for at, n in places.items() if any(type(row[at]) is float for row in rows)}
    kept = [at for at in places if columns[at] in ROUNDED]
    cut = columns.index("as_of")
    shown = []
    for row in rows:
        cells = list(row)
        for at, count in places.items():
            cells[at] = None if row[at] is None else float(fixed(row[at], count))
        shown.append((*cells[:cut], *(row[at] for at in kept), *cells[cut:]))
    names = [*columns[:cut], *(f"exact_{columns[at]}" for at in kept), *columns[cut:]]
    return Rows(dict.fromkeys(names, object), shown)


def csv_bytes(table: Tabular) -> bytes:
    text = to_csv(table)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # the mark is for Excel


def to_csv(table: Tabular) -> str:
    """With every digit, and no text that a spreadsheet would run."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(as_text, table.columns))
    writer.writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row]
        for row in table.iter_rows()
    )
    return out.getvalue()


def _as_text(frame: "pl.DataFrame") -> "tuple[pl.DataFrame, bool]":
    """A large table with no text that a spreadsheet would run; and whether it is all ASCII."""
    import polars as pl

    is_ascii = all(map(str.isascii, frame.columns))
    for column in frame.select(pl.col(pl.String)):
        odd = column.filter(~column.str.contains(r"^[\pL\pN][\pL -~]*$")).unique().to_list()
        is_ascii = is_ascii and column.str.len_bytes().sum() == column.str.len_chars().sum()
        if changed := {text: kept for text in odd if (kept := as_text(text)) != text}:
            frame = frame.with_columns(column.replace(changed))
    return frame, is_ascii


def _json_rows(table: Tabular) -> str:
    if isinstance(table, Rows):
        return to_json({"": list(named_rows(table))})[len('{"":') : -1]
    return as_frame(table).write_json()


def to_workbook(tables: Mapping[str, Tabular]) -> bytes:
    """A sheet for each table. Figures keep their digits, and show few."""
    from xlsxwriter import Workbook

    out = io.BytesIO()
    large = any(table.height > 50_000 for table in tables.values())
    with Workbook(out, {"constant_memory" if large else "in_memory": True}) as book:
        for name, table in tables.items():
            _add_sheet(book, name, table)
    return out.getvalue()


def _add_sheet(book: Any, name: str, table: Tabular) -> None:
    if table.height > _SHEET_ROWS:
        raise InputError(
            Message(
                "This table has {rows:,} rows, but a sheet holds only {most:,}.",
                rows=table.height,
                most=_SHEET_ROWS,
            ),
            advice=Message("Write it as .csv or .parquet."),
        )
    sheet = book.add_worksheet(_SHEET_NAMES.get(name, name))
    bold = book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    shown = []
    for x, column in enumerate(table.columns):
        sheet.set_column(x, x, 30 if column in _WIDE else max(11, len(column) + 2))
        sheet.write_string(0, x, safe(column), bold)
        shown.append(book.add_format({"num_format": _DECIMALS_SHOWN.get(column, "0.0")}))
    for y, row in enumerate(table.iter_rows(), 1):
        for x, cell in enumerate(row):
            if isinstance(cell, str | date):
                sheet.write_string(y, x, safe(str(cell)))  # never as a formula or a link
            elif cell is not None:
                sheet.write_number(y, x, cell, shown[x] if isinstance(cell, float) else None)

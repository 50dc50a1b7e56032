"""Any table file as sheets of rows."""

from collections.abc import Mapping

from elocalc.readers.formats.delimited import text_sheet
from elocalc.readers.formats.text import read_text
from elocalc.readers.source import Source
from elocalc.readers.tables.grid import Sheet


def read_sheets(
    source: Source, kind: str, encoding: str | None, named: Mapping[str, str]
) -> list[Sheet]:
    """`kind` is as `detect.format_of` gives it."""
    if kind == "spreadsheet":
        from elocalc.readers.formats.workbook import workbook_sheets

        return workbook_sheets(source)
    if kind == "html":
        from elocalc.readers.formats.web_page import page_sheet

        return [page_sheet(source, encoding, named)]
    return [text_sheet(source, read_text(source, encoding), named)]

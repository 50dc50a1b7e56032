"""Text as rows: CSV with any separator, a pasted table, or columns aligned with spaces."""

import csv
import re
from collections.abc import Iterator, Mapping
from functools import cache

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.formats import aligned
from elocalc.readers.headings import name_columns
from elocalc.readers.source import Source
from elocalc.readers.tables.grid import Row, Sheet, cell, check_cells

_SEPARATORS = "\t;,|"
_LINES_TO_HEADINGS = 300
_SEPARATING_COMMA = re.compile(r"\D,\S|,[^\d\s]")  # not one in a name or a number
_RULE = re.compile(r"(?=.*[-=_]{3})[-=_+|:\s]*|```\w*")


def text_sheet(source: Source, text: str, named: Mapping[str, str]) -> Sheet:
    """The separator is the one that sets most known headings apart."""
    head = [line[:2000] for line in text.split("\n", _LINES_TO_HEADINGS)[:_LINES_TO_HEADINGS]]

    def known(cells: list[str]) -> int:
        return sum(map(bool, name_columns([each.strip(' "') for each in cells], named)))

    scores = {
        mark: max((known(line.split(mark)) for line in head if mark in line), default=0)
        for mark in _SEPARATORS
    }
    separator = max(scores, key=lambda mark: scores[mark])
    if scores[separator] < 2:
        if any(aligned.heading_spans(line, named) for line in head):
            check_cells(source, text.count(" ") // 4)
            lines = ["" if is_rule(line) else line for line in text.split("\n")]
            return Sheet(list(aligned.rows(lines, named)), separator=" ")
        sample = "\n".join(head)
        commas = "," if _SEPARATING_COMMA.search(sample) else "\t"
        separator = next((mark for mark in "\t;|" if mark in sample), commas)
    check_cells(source, text.count(separator))
    return Sheet(list(delimited_rows(text, separator)), separator=separator)


def is_rule(line: str) -> bool:
    """A line drawn under headings or round a table."""
    return bool(_RULE.fullmatch(line[:300]))


def delimited_rows(text: str, separator: str) -> Iterator[Row]:
    tidy, lines = cache(cell), text.split("\n")
    unquoted = enumerate((line.split(separator) for line in lines), 1)
    for line, written in _quoted(lines, separator) if '"' in text else unquoted:
        cells, raw = list(map(tidy, written)), lines[line - 1]
        if any(cells) and (raw[:1].isalnum() or not is_rule(raw)):
            yield Row(line, cells)


def _quoted(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells, which may hold separators and line ends."""
    line = 1
    reader = csv.reader((f"{each}\n" for each in lines), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            raw = lines[line - 1]
            if reader.line_num > line and _swallows_rows(cells, separator):
                raise csv.Error
            if separator == "\t" and reader.line_num == line and not _is_quoted(raw):
                cells = raw.split("\t")  # a page's own quotation marks are part of its text
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            Message("A quotation mark opens here and is not closed."),
            "file",
            line=line,
            advice=Message("Close it, or take it out."),
        ) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A cell of several lines is a remark, unless its lines look like the table's own."""
    for each in cells:
        later = [line for line in each.split("\n")[1:] if line.strip()]
        results = (re.search(rf"(?:^|[{separator}]) *[01½=]", line) for line in later)
        if later and any(results) and all(separator in line for line in later):
            return True
    return False


def _is_quoted(line: str) -> bool:
    return any(each.startswith('"') and each.endswith('"') for each in line.strip().split("\t"))

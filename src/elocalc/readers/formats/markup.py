"""HTML reduced to what a table reader needs: runs of text, and tables of cells that hold more."""

import re
import time
from dataclasses import dataclass, field
from html.parser import HTMLParser

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.formats.unpack import UPLOAD_SECONDS, check_count, too_slow
from elocalc.readers.source import Source

_MAX_UPLOADED_TAGS = 600_000
_MAX_DEPTH = 50
_HEADINGS = {"h1", "h2", "caption"}
_BLOCKS = {*_HEADINGS, "h3", "h4", "h5", "h6", "p", "div", "br", "hr", "li", "dt", "pre"}
_UNSEEN = {"script", "style", "title", "select", "nav", "template", "svg"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


@dataclass(slots=True)
class Text:
    """A run of text between two breaks."""

    line: int
    words: list[str]
    prominent: bool = False  # a heading
    preformatted: bool = False


@dataclass(slots=True)
class HtmlCell:
    """A table's cell, or the whole page."""

    parts: list["Text | HtmlTable"] = field(default_factory=list)
    columns: str = ""  # its colspan and rowspan, as written
    rows: str = ""
    styled: dict[str, str] = field(default_factory=dict)  # each class inside it, and its text


@dataclass(slots=True)
class TableRow:
    line: int
    cells: list[HtmlCell] = field(default_factory=list)


@dataclass(slots=True)
class HtmlTable:
    rows: list[TableRow] = field(default_factory=list)
    in_row: bool = False  # while it is being parsed
    cell: HtmlCell | None = None


def parse_page(source: Source, text: str) -> HtmlCell:
    """End tags may be left out, as browsers allow."""
    check_count(
        source,
        text.count("<") + text.count("="),
        Message("It holds more than {limit:,} tags."),
        _MAX_UPLOADED_TAGS,
    )
    parser = _Parser(source)
    try:
        parser.feed(f"{text}<br>")  # not `close`, whose time grows with the square of a broken end
    except AssertionError:  # html.parser's way to refuse an unknown `<![`
        raise _broken() from None
    if parser.cut_short:
        message = Message("The page is cut short inside a table. Save all of it again.")
        raise InputError(message, "file", line=text.count("\n") + 1)
    return parser.page


def _broken() -> InputError:
    return InputError(
        Message("The page is too broken to read. Copy its table and paste that."), "file"
    )


class _Parser(HTMLParser):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self.page = HtmlCell()
        self.cut_short = self._has_table = False  # rows may also be pasted without their table
        self._source, self._deadline = source, time.monotonic() + UPLOAD_SECONDS
        self._tables: list[HtmlTable] = []
        self._text: Text | None = None
        self._block = self._class = ""  # the innermost block's tag; the last start tag's class
        self._unseen, self._unseen_depth = "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if self._unseen:
            self._unseen_depth += tag == self._unseen
        elif tag in _UNSEEN or (tag == "span" and _is_hidden(given)):  # such as a key to sort by
            self._unseen, self._unseen_depth = tag, 1
        elif tag == "table":
            self._has_table = True
            self._start_table()
        elif tag in ("tr", "td", "th"):
            self._start_in_table(tag, given)
        elif tag == "br" and self._text and self._text.preformatted:
            self._text.words.append("\n")
        elif tag in _BLOCKS:
            self._text = None
            self._block = self._block if tag == "br" else tag
        self._class = "" if self._unseen else given.get("class", "")
        if self._class:
            self._cell().styled.update(dict.fromkeys(self._class.split(), ""))

    def handle_endtag(self, tag: str) -> None:
        self._class = ""
        if self._unseen and tag not in ("td", "tr", "body"):
            self._unseen_depth -= tag == self._unseen
            self._unseen = self._unseen if self._unseen_depth else ""
            return
        self._unseen = ""
        if tag in ("table", "body", "html"):
            self.cut_short = False
        if tag in _BLOCKS:
            self._text, self._block = None, "" if tag == self._block else self._block
        elif self._tables and tag in ("table", "tr", "td", "th"):
            table, self._text = self._tables[-1], None
            table.cell, table.in_row = None, table.in_row and tag != "tr"
            if tag == "table":
                self._tables.pop()

    def handle_data(self, data: str) -> None:
        if self._unseen or not (self._text or data.strip() or self._block == "pre"):
            return
        if self._class:
            self._cell().styled[self._class], self._class = data.strip(), ""
        if self._text is None:
            self._text = Text(self.getpos()[0], [], self._block in _HEADINGS, self._block == "pre")
            parts = self._cell().parts
            # As in a browser, text in a table but in none of its cells comes before the table.
            stray = bool(self._tables) and self._tables[-1].cell is None
            parts.insert(len(parts) - stray, self._text)
        self._text.words.append(data)

    def _cell(self) -> HtmlCell:
        return next((each.cell for each in reversed(self._tables) if each.cell), self.page)

    def _start_table(self) -> None:
        if self._tables and self._tables[-1].cell is None:
            self._tables.pop()  # its end tag is missing
        if len(self._tables) >= _MAX_DEPTH:
            raise _broken()
        table, self._text = HtmlTable(), None
        self._cell().parts.append(table)
        self._tables.append(table)

    def _start_in_table(self, tag: str, given: dict[str, str]) -> None:
        if self._source.max_unpacked is not None and time.monotonic() >= self._deadline:
            raise too_slow(self._source)
        self.cut_short = self._has_table
        if not self._tables:
            self._start_table()
        table, self._text, self._block = self._tables[-1], None, ""
        if tag == "tr" or not table.in_row:
            table.rows.append(TableRow(self.getpos()[0]))
        table.in_row, table.cell = True, None
        if tag != "tr":
            table.cell = HtmlCell([], given.get("colspan", ""), given.get("rowspan", ""))
            table.rows[-1].cells.append(table.cell)


def _is_hidden(given: dict[str, str]) -> bool:
    return "hidden" in given or bool(_HIDDEN.search(given.get("style", "")))

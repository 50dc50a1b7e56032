"""A web page as rows: those of its tables, and one for each piece of text between them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from elocalc.readers.formats.delimited import text_sheet
from elocalc.readers.formats.markup import HtmlCell, HtmlTable, TableRow, Text, parse_page
from elocalc.readers.formats.text import read_text
from elocalc.readers.source import Source
from elocalc.readers.tables.grid import MAX_COLUMNS, Row, Sheet, cell, check_cells

_FEWEST_COLUMNS = 3  # of text, in a row of data that holds a table
# The squares that FIDE's pages and Chess-Results draw for the player's colour.
_COLOURS = {"white_note": "white", "black_note": "black", "FarbewT": "white", "FarbesT": "black"}
# Vega's pages tell a colour or a forfeit by its style alone. They are read as its text is: +W12.
_VEGA_COLOURS = {"cw": "W", "cb": "B", "cf": "F"}
_VEGA_SIGNS = {"1": "+", "½": "=", "0": "-"}
_VEGA_NUMBERS = {"idwhite", "idblack"}


def page_sheet(source: Source, encoding: str | None, named: Mapping[str, str]) -> Sheet:
    page = _Page(source, named)
    page.add(parse_page(source, read_text(source, encoding)))
    return Sheet(page.rows)


class _Page:
    def __init__(self, source: Source, named: Mapping[str, str]) -> None:
        self.rows: list[Row] = []
        self._source, self._named = source, named
        self._tables = self._cells = 0

    def add(self, holder: HtmlCell) -> None:
        for part in holder.parts:
            if isinstance(part, HtmlTable):
                self._add_table(part)
            elif part.preformatted:
                self._tables += 1
                sheet = text_sheet(self._source, "".join(part.words), self._named)
                for row in sheet.rows:
                    self.rows.append(
                        replace(row, line=row.line + part.line - 1, table=self._tables)
                    )
            elif text := cell(" ".join("".join(part.words).split())):
                self.rows.append(Row(part.line, [text], -1, prominent=part.prominent))

    def _add_table(self, table: HtmlTable) -> None:
        """A row that holds a table lays the page out, unless that is a pop-up in a row of data."""
        self._tables += 1
        number, spanning = self._tables, dict[int, tuple[int, str]]()
        holding = [any(map(_holds_rows, row.cells)) for row in table.rows]
        plain = {len(row.cells) for row, held in zip(table.rows, holding, strict=True) if not held}
        data = [
            held and len(row.cells) in plain and _texts(row) >= _FEWEST_COLUMNS
            for row, held in zip(table.rows, holding, strict=True)
        ]
        pop_ups = any(data)
        for row, held, is_data in zip(table.rows, holding, data, strict=True):
            if held and not is_data:
                for each in row.cells:
                    self.add(each)
            elif any(cells := self._spread(row, spanning, pop_ups=pop_ups)):
                styles = (name for each in row.cells for name in _styles(each))
                colour = next((_COLOURS[name] for name in styles if name in _COLOURS), "")
                self.rows.append(Row(row.line, cells, number, colour))

    def _spread(
        self, row: TableRow, spanning: dict[int, tuple[int, str]], *, pop_ups: bool
    ) -> list[str]:
        """A text for each column. `spanning` has each column's rows still to cover, and text."""
        cells: list[str] = []

        def fill_spanned() -> None:
            while len(cells) in spanning:
                left, text = spanning.pop(len(cells))
                if left > 1:
                    spanning[len(cells)] = (left - 1, text)
                cells.append(text)

        for each in row.cells:
            fill_spanned()
            text = _cell_text(each, pop_ups=pop_ups)
            if (rows := _span(each.rows)) > 1:
                spanning[len(cells)] = (rows - 1, text)
            cells += [text] + [""] * (_span(each.columns) - 1)
            if len(cells) > MAX_COLUMNS:
                break
        fill_spanned()
        self._cells += len(cells)
        check_cells(self._source, self._cells)
        return cells


def _inner_cells(holder: HtmlCell) -> Iterator[HtmlCell]:
    for part in holder.parts:
        if isinstance(part, HtmlTable):
            yield from (each for row in part.rows for each in row.cells)


def _holds_rows(holder: HtmlCell) -> bool:
    """Whether it has a table of several rows, or several lines of preformatted text."""
    return any(
        len(part.rows) > 1 or any(_holds_rows(each) for row in part.rows for each in row.cells)
        if isinstance(part, HtmlTable)
        else part.preformatted and "".join(part.words).strip().count("\n") > 1
        for part in holder.parts
    )


def _texts(row: TableRow) -> int:
    return sum(any(isinstance(part, Text) for part in each.parts) for each in row.cells)


def _styles(holder: HtmlCell) -> Iterator[str]:
    yield from holder.styled
    for each in _inner_cells(holder):
        yield from _styles(each)


def _cell_text(holder: HtmlCell, *, pop_ups: bool = False) -> str:
    styled = holder.styled
    for colour in styled.keys() & _VEGA_COLOURS if "res" in styled else ():
        result, opponent = styled["res"], styled[colour]
        letter = _VEGA_COLOURS[colour] if opponent.isdecimal() else ""
        return cell(f"{_VEGA_SIGNS.get(result, result)}{letter}{opponent}")
    own = pop_ups and any(isinstance(part, Text) for part in holder.parts)
    texts = []
    for part in holder.parts:
        if isinstance(part, Text):
            texts.append("".join(part.words))
        elif not own:
            texts += [_cell_text(each) for row in part.rows for each in row.cells]
    text = " ".join(texts)
    for start_number in styled.keys() & _VEGA_NUMBERS:
        text = text.replace(styled[start_number], "", 1)
    return cell(" ".join(text.split()))


def _span(text: str) -> int:
    text = text.strip()
    return min(int(text), MAX_COLUMNS) if text.isdecimal() and len(text) < 6 else 1

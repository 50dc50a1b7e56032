"""The rows of a card or a list, made ready to be read one at a time."""

import re
from collections.abc import Iterator
from itertools import pairwise

from elocalc.model.columns import BadRow
from elocalc.model.errors import InputError
from elocalc.model.languages import meaning
from elocalc.readers import dates
from elocalc.readers.tables import broken_cells
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section

_DITTO = re.compile(r"[-–— ]*(?:[\"“”„〃″»]+|''|,,|//)[-–— ]*")
_OF_THE_DAY = ("date", "month", "year")
_WRITTEN_ONCE = ("time_control", "event", "round", "player", *_OF_THE_DAY)


def pass_over(section: Section, row: Row, error: InputError, bad_rows: list[BadRow] | None) -> None:
    """A row that cannot be read stops the reading, unless such rows are being collected."""
    error = error.at("", row.line)
    if bad_rows is None:
        raise error from None
    bad_rows.append(BadRow(error, {role: section.get(row, role) for role in section.columns}))


def whole_rows(section: Section, bad_rows: list[BadRow] | None) -> Iterator[Row]:
    """The rows whose cells stand under their headings, and hold no spreadsheet's error."""
    if bad_rows is None:
        broken_cells.check(section)
    faulty = set()
    for row, error in (*section.misshapen(), *broken_cells.faults(section)):
        pass_over(section, row, error, bad_rows)
        faulty.add(id(row))
    return (row for row in section.rows if id(row) not in faulty and not row.is_all_errors)


def is_ditto(text: str) -> bool:
    return bool(_DITTO.fullmatch(text) or meaning("ditto", text))


def lean_on_rows_above(section: Section, games: list[Row]) -> bool:
    """Whether any of these rows takes a value, or the year of its date, from one above it."""
    for role in filter(section.has, _WRITTEN_ONCE):
        cells = [section.get(row, role) for row in games]
        has_gaps = any(cells) and not all(cells) and _is_written_once(role, cells)
        if has_gaps or any(map(is_ditto, set(cells))):
            return True
    days = {section.get(row, "date") for row in games} if not section.has("year") else set()
    return not all(dates.read_date(text) or dates.is_blank(text) for text in days)


def _is_written_once(role: str, cells: list[str]) -> bool:
    """Where a value is ever repeated in the next row, an empty cell means none."""
    return role in _OF_THE_DAY or not any(a and a == b for a, b in pairwise(cells))


def fill_down(section: Section, games: list[Row]) -> None:
    """What is written once for several rows, or repeated by a ditto mark, is put in each."""
    opening = [section.columns[role] for role in ("event", "date") if section.has(role)]
    for role in _WRITTEN_ONCE:
        if (at := section.columns.get(role)) is None:
            continue
        cells = section.column(role, games)
        marks = {text for text in set(cells) if is_ditto(text)}
        marks -= {text for text in marks if role == "player" and text.isalpha()}
        if not marks and all(cells):
            continue
        once = _is_written_once(role, cells)
        above, event = "", ""
        for row, text in zip(games, cells, strict=True):
            own_event = section.get(row, "event")
            if role not in ("event", "year") and own_event != event and own_event and not text:
                above = ""
            event = own_event or event
            grouped = role != "time_control" or (opening and not section.get(row, "event", "date"))
            if text and text not in marks:
                above = text
            elif text or (above and once and grouped):
                row.cells += [""] * (at + 1 - len(row.cells))
                row.cells[at] = above
                if role == "date" and not text:
                    section.findings.add("dates_filled", section.place(row))

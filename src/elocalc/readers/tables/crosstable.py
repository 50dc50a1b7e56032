"""Crosstables: a row for each player, and a column for each round or each opponent."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, zip_longest

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import names_variant
from elocalc.model.languages.phrases import Said, read_title
from elocalc.model.message import Message
from elocalc.model.score import Score
from elocalc.readers import dates, time_control
from elocalc.readers.content import Content
from elocalc.readers.headings import label
from elocalc.readers.rounds import Entry, Seat, pair_up
from elocalc.readers.tables import broken_cells, captions, details, totals
from elocalc.readers.tables.all_play_all import all_play_all, in_row_order, is_square, named_columns
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.round_cells import Notation
from elocalc.readers.tables.sections import Section, placing_errors
from elocalc.readers.tables.titles import table_title

_NUMBERED = re.compile(r"(\D*?)0?([0-9]{1,3})(\D*)")
_NUMBERED_NAME = re.compile(r"([0-9]{1,5})\.? (.+)")
_RATING = re.compile(r"[12][0-9]{3}")
_HALF_POINTS = {Score.WIN: 2, Score.FORFEIT_WIN: 2, Score.BYE: 2, Score.DRAW: 1}


def read_crosstable(section: Section, sheet_name: str) -> Content | None:
    """None if the table's numbered columns, such as tie-breaks, hold no games."""
    _find_names(section)
    if not section.has("player"):
        return None
    _raise_numbers(section)
    rows = [row for row in section.rows if _is_player(section, row)]
    headings, names = section.heading.cells, [section.get(row, "player") for row in rows]
    for spans in chain(_numbered_columns(headings), named_columns(headings, names)) if rows else ():
        grid = [[" ".join(row.cells[span]).strip() for span in spans.values()] for row in rows]
        notation = Notation(cell for cells in grid[:200] for cell in cells)
        if notation.fits or is_square(grid := in_row_order(grid, _numberings(section, rows))):
            break
    else:
        return None
    section.games = frozenset(span.start for span in spans.values())
    # `3.Rd` is no column of rounds, and a player called K heads none of K.
    section.columns = {role: at for role, at in section.columns.items() if at not in section.games}
    _find_ratings(section, rows)
    if missing := set(range(1, len(spans) + 1)) - set(spans):
        message = Message(
            "The crosstable has no column {number}. Copy all of it again.", number=min(missing)
        )
        raise InputError(message, "file", line=section.heading.line)
    section.check_widths()
    broken_cells.check(section)
    _split_numbers(section, rows)
    section.skipped += [
        row for row in section.rows if not (_is_player(section, row) or section.is_remark(row))
    ]
    seats = _seats(section, rows)
    if notation.fits:
        _fill(seats, rows, lambda index: [*map(notation.entry, grid[index])])
        _number(section, seats, rows)
    else:
        _fill(seats, rows, all_play_all(grid, rows[-1].line))
    for seat, row in zip(seats, rows, strict=True):
        seat.adds_up = _adds_up(seat, section.get(row, "points", "result"))
    content = _content(section, seats, sheet_name, swiss=notation.fits, columns=len(spans))
    if notation.fits and notation.signs_assumed:
        text = Message(
            "No result is written as 1 or 0, so + and - are read as wins and losses, not forfeits."
        )
        content.notes.append(Note("signs_as_results", text))
    return content


def _content(
    section: Section, seats: list[Seat], sheet_name: str, *, swiss: bool, columns: int
) -> Content:
    pairings, notes = pair_up(seats, {}, numbered=swiss)
    heading, end, date_notes = captions.event_heading(section.captions)
    if not time_control.is_understood(heading.time_control):
        section.findings.add("unknown_time_controls", quote(heading.time_control))
    if any(each.result.points is not None for each in pairings):
        dates.check_played(heading.start)
    title = table_title(section)
    heading = replace(
        heading,
        name=heading.name or sheet_name,
        time_control=heading.time_control or title.clock,
        variant=heading.time_control if names_variant(heading.time_control) else "",
        rough_day=title.years.day if title.years and title.years.is_past else None,
    )
    said = read_title(heading.name).over(title.said).over(Said(section.speed))
    tournament = heading.told(said).tournament(
        players=tuple(seat.player for seat in seats),
        pairings=pairings,
        end=end,
        rounds=heading.rounds or (columns if swiss else None),
        round_robin=heading.round_robin if swiss else True,
        notes=(*date_notes, *notes),
    )
    return Content(tournaments=[tournament])


def _find_names(section: Section) -> None:
    """A square whose top row has the players' names may have no heading over its first column."""
    if not section.has("player", "white", "opponent") and len(section.rows) <= section.width:
        names = [row.cells[0] for row in section.rows]
        if any(named_columns(section.heading.cells[1:], names)):
            section.columns["player"] = 0


def _raise_numbers(section: Section) -> None:
    """The rounds' numbers may have a row of their own, under one heading such as `Rounds`."""
    below = section.rows[0].filled if section.rows and section.has("player") else []
    if len(below) > 1 and below == [str(number + 1) for number in range(len(below))]:
        cells = zip_longest(section.rows.pop(0).cells, section.heading.cells, fillvalue="")
        section.heading.cells = [lower or upper for lower, upper in cells]


def _find_ratings(section: Section, rows: list[Row]) -> None:
    """Figures such as 1850 under `Rank.` are ratings. Under an unknown heading it asks."""
    used = {at for role, at in section.columns.items() if role != "rank"} | section.games
    for at, heading in enumerate(section.heading.cells):
        if at in used or section.has("rating"):
            continue
        cells = [cell for row in rows for cell in row.cells[at : at + 1]]
        if 2 * sum(bool(_RATING.fullmatch(cell)) for cell in cells) > len(rows):
            if label(heading).what == "rank":
                others = {role: each for role, each in section.columns.items() if each != at}
                section.columns = others | {"rating": at}
            elif at in section.unused and not label(heading).qualifiers & {"derived", "after"}:
                raise _may_be_ratings(section, at)


def _may_be_ratings(section: Section, at: int) -> InputError:
    heading = quote(section.heading.cells[at] or f"#{at + 1}")
    return InputError(
        Message("The figures under {columns} may be ratings.", columns=heading),
        "columns",
        line=section.heading.line,
        advice=Message("Use --columns rating=#{place} or --columns ignore=#{place}.", place=at + 1),
        page_advice=Message("Say what it is under Columns."),
    )


def _is_player(section: Section, row: Row) -> bool:
    """A line of prose that falls across the columns has no number in any of them."""
    name = section.get(row, "player")
    if not name or section.is_remark(row) or (len(row.filled) < 4 and totals.is_summary(name)):
        return False
    numbers = [section.get(row, name) for name in ("number", "rank") if section.has(name)]
    return not numbers or any(
        not each or each.strip("=")[:1].isdigit() or each in "=-" for each in numbers
    )


def _numbered_columns(headings: list[str]) -> list[dict[int, slice]]:
    """Each set of headings that differ only in a number, with the unheaded columns after each."""
    runs: dict[tuple[str, str], dict[int, slice]] = {}
    starts = [index for index, heading in enumerate(headings) if heading]
    for start, end in zip(starts, [*starts[1:], len(headings)], strict=True):
        if found := _NUMBERED.fullmatch(
            headings[start].lower().replace(" ", "").removesuffix(".0")
        ):
            runs.setdefault((found[1], found[3]), {}).setdefault(int(found[2]), slice(start, end))
    return [dict(sorted(run.items())) for run in runs.values()]


def _split_numbers(section: Section, rows: list[Row]) -> None:
    """Numbers that stand before every name get a column of their own."""
    found = [_NUMBERED_NAME.fullmatch(section.get(row, "player")) for row in rows]
    if all(found) and not section.has("number"):
        column = section.columns["number"] = max(len(row.cells) for row in rows)
        for row, parts in zip(rows, filter(None, found), strict=True):
            row.cells += [""] * (column - len(row.cells)) + [parts[1]]
            row.cells[section.columns["player"]] = parts[2]


def _seats(section: Section, rows: list[Row]) -> list[Seat]:
    seats = []
    for place, row in enumerate(rows, 1):
        with placing_errors(row):
            name = section.get(row, "player").removesuffix("(W)").strip()  # Vega's "withdrawn"
            seats.append(Seat(place, details.player(section, row, name, ""), row.line, []))
    return seats


def _fill(seats: list[Seat], rows: list[Row], entries: Callable[[int], list[Entry | None]]) -> None:
    for index, (seat, row) in enumerate(zip(seats, rows, strict=True)):
        with placing_errors(row):
            seat.entries = entries(index)


def _numberings(section: Section, rows: list[Row]) -> list[list[int]]:
    """The players' start numbers and their ranks, where each row has one."""
    columns = ([section.get(row, name).rstrip(".") for row in rows] for name in ("number", "rank"))
    return [
        [int(text) for text in texts]
        for texts in columns
        if all(text.isdecimal() and len(text) < 6 for text in texts)
    ]


def _number(section: Section, seats: list[Seat], rows: list[Row]) -> None:
    """Opponents go by start number, rank or place in the table: whichever the games confirm."""

    def confirmed(numbers: list[int]) -> int:
        games = {
            (column, number, entry[0])
            for number, seat in zip(numbers, seats, strict=True)
            for column, entry in enumerate(seat.entries)
            if entry
        }
        return sum((column, other, number) in games for column, number, other in games)

    best = max([*_numberings(section, rows), [seat.number for seat in seats]], key=confirmed)
    for seat, number in zip(seats, best, strict=True):
        seat.number = number


def _adds_up(seat: Seat, total: str) -> bool:
    halves = sum(_HALF_POINTS.get(entry[2], 0) for entry in seat.entries if entry)
    written = total.replace(",", ".").replace("½", ".5").removesuffix(".0")
    return written.lstrip("0") == f"{halves / 2:g}".lstrip("0") and bool(total)

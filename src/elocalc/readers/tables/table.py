"""What a table file holds: a card, a list of games or a crosstable, in each of its tables."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.columns import ColumnsError, reading_notes
from elocalc.model.errors import InputError, TooLargeError, quote
from elocalc.model.languages import key
from elocalc.model.message import Joined, Message, listed
from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.content import Content, NoGamesError
from elocalc.readers.formats import pasted
from elocalc.readers.formats.sheets import read_sheets
from elocalc.readers.games import Heading
from elocalc.readers.headings import named_roles, position
from elocalc.readers.options import Options
from elocalc.readers.sites import registry
from elocalc.readers.source import Source
from elocalc.readers.tables import broken_cells, captions, details
from elocalc.readers.tables.card import CardRow, as_card, card_rows, is_card
from elocalc.readers.tables.card_games import card_games, name_owners
from elocalc.readers.tables.cells import tidy_cells
from elocalc.readers.tables.crosstable import read_crosstable
from elocalc.readers.tables.game_list import is_game_list, read_game_list
from elocalc.readers.tables.grid import Row, Sheet
from elocalc.readers.tables.listed_players import complete_players, is_list_of_players
from elocalc.readers.tables.notes import Findings
from elocalc.readers.tables.sections import Section, is_heading, placing_errors, sections
from elocalc.readers.tables.titles import pass_titles_on
from elocalc.readers.tables.unheaded import unheaded_section, unknown_section

_RATING_LIST = re.compile(r"^ID[ _]?number ?(?:the)?Name|<players ?list|<player\b", re.IGNORECASE)
_HEADINGS = Message(
    "A list of games has the headings white, black and result. One player's games have opponent "
    "and result. Rename the columns, or say which is which with --columns."
)
_HEADINGS_ON_A_PAGE = Message(
    "A list of games has the headings white, black and result. One player's games have opponent "
    "and result. Rename the columns, or say which is which under Columns."
)


class UnreadTableError(NoGamesError, ColumnsError):
    """A table in which no games are found, perhaps for want of known headings."""


def read_table(source: Source, kind: str, options: Options) -> Content:
    sheets = read_sheets(source, kind, options.encoding, options.columns)
    content = read_grid(source.name, sheets, options)
    content.notes += reading_notes(content.tables)
    return content


def read_grid(name: str, sheets: list[Sheet], options: Options) -> Content:
    """The games in the sheets of the file of this name."""
    colour = values.parse_colour(options.colour) if options.colour else None
    reader = _Reader(replace(options, colour=colour))
    _check_named(sheets, options.columns)
    others = []
    for sheet in sheets:
        broken_cells.set_aside(sheet)
    sheets = _without_hidden(sheets, options)
    for sheet in sheets:
        place = (
            Message("{file}, sheet {sheet}", file=name, sheet=sheet.name) if sheet.name else name
        )
        bad_rows = options.bad_rows if options.bad_rows is not None else []
        before = len(bad_rows)
        try:
            reader.read(sheet)
        except NoGamesError as error:
            if len(bad_rows) == before:
                others.append((sheet.name, error))
        except InputError as error:
            raise error.at(place) from None
        bad_rows[before:] = [replace(row, error=row.error.at(place)) for row in bad_rows[before:]]
    if len(others) == len(sheets):
        raise (
            others[0][1]
            if others
            else NoGamesError(Message("It is empty. Choose another file."), "file")
        )
    content = reader.finish()
    lent = {table.sheet for table in content.tables}
    names = [name for name, _ in others if name not in lent]
    content.notes += Note.listing(
        "sheets_skipped", Message("These sheets hold no games: {items}."), names
    )
    return content


def _without_hidden(sheets: list[Sheet], options: Options) -> list[Sheet]:
    """Games on a hidden sheet may be last year's or an example, so the user says if they count."""
    if options.hidden_sheets == "read":
        return sheets
    hidden = [each for each in sheets if each.hidden and _holds_games(each, options)]
    if hidden and not options.hidden_sheets:
        raise InputError(
            Message(
                "The hidden sheet {sheets} holds games.",
                "The hidden sheets {sheets} hold games.",
                count=len(hidden),
                sheets=listed(quote(each.title) for each in hidden),
            ),
            "hidden_sheets",
            advice=Message("Give --hidden-sheets skip to leave them out, or read to count them."),
            page_advice=Message("Choose whether they count."),
        )
    return [each for each in sheets if not any(each is other for other in hidden)]


def _holds_games(sheet: Sheet, options: Options) -> bool:
    rows = [replace(row, cells=row.cells.copy()) for row in sheet.rows]  # reading changes them
    try:
        _Reader(replace(options, bad_rows=None)).read(replace(sheet, rows=rows))
    except InputError as error:
        return not isinstance(error, NoGamesError)
    return True


class _Reader:
    """Cards wait until every sheet is read, as they may be several players'."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._content, self._findings = Content(), Findings()
        self._cards: list[CardRow] = []
        self._event: Heading | None = None
        self._owner: Player | None = None
        self._skipped: list[tuple[Section, Row]] = []
        self._lists: list[Section] = []  # of players, on any sheet

    def read(self, sheet: Sheet) -> None:
        if (content := registry.read_whole(sheet.rows, self._options.system)) is not None:
            self._content.add(content)
            return
        tables = _tables(sheet, self._options)
        pass_titles_on(tables, sheet.title)
        self._event = self._owner = None
        size, unread = self._content.size + len(self._cards), []
        paired = any(map(is_game_list, tables))
        for table in tables:
            try:
                if self._read_table(table, beside_pairings=paired):
                    self._content.tables.append(table.layout)
                elif (owner := _only_player(table)) is None:
                    unread.append(table)
                else:
                    self._owner = owner
            except (NoGamesError, TooLargeError):
                raise
            except InputError as error:
                fault = ColumnsError(
                    error.cause,
                    error.field,
                    line=error.line,
                    advice=error.advice,
                    page_advice=error.page_advice,
                )
                raise fault.about(table.layout) from None
        self._lists += filter(is_list_of_players, unread)
        if self._content.size + len(self._cards) == size:
            raise _no_games(sheet, tables)
        for table in tables:
            rows = [table.heading] if any(table is each for each in unread) else table.skipped
            self._skipped += [(table, row) for row in rows]

    def finish(self) -> Content:
        content, cards = self._content, self._cards
        name_owners(cards, self._options.player, self._findings)
        if len({row.owner.name for row in cards}) > 1:
            content.add(card_games(cards))
        elif cards:
            content.add(as_card(cards, self._options))
        lenders = complete_players(content, self._lists) if self._lists else []
        content.tables += [table.layout for table in lenders]
        skipped = [
            Joined(", ", [table.place(row), quote(row.text)])
            for table, row in self._skipped
            if not any(table is each for each in lenders)
        ]
        text = Message("These lines hold no game, so they are skipped: {items}.")
        content.notes += Note.listing("lines_skipped", text, skipped)
        content.notes += self._findings.notes()
        content.noted_lines = self._findings.lines
        return content

    def _read_table(self, table: Section, *, beside_pairings: bool) -> bool:
        options = self._options
        tidy_cells(table)
        if crosstable := read_crosstable(table, table.sheet):
            _check_settled(table)
            notes = tuple(table.findings.notes())
            first, *rest = crosstable.tournaments
            crosstable.tournaments = [replace(first, notes=first.notes + notes), *rest]
            self._content.add(crosstable)
            return True
        self._event = self._event or _event(table, self._content)
        if is_game_list(table):
            _check_settled(table)
            self._content.add(read_game_list(table, self._event, options.bad_rows))
        elif is_card(table):
            if not table.has("opponent", "opponent_rating"):
                if beside_pairings:
                    return False  # the standings, where nobody has more than a point yet
                table.find_roles(options.columns, card=True)
            if table.rows:
                _check_settled(table)
            owner = captions.card_owner(table.captions, options.system) or self._owner
            event = self._event if owner or not self._cards else _later_event(table, self._event)
            rows, found = card_rows(table, event, owner, options)
            self._cards += rows
            self._content.notes += found
            self._owner = None
        else:
            return False
        self._findings.extend(table.findings)
        return True


def _check_settled(table: Section) -> None:
    if table.doubt:
        raise table.doubt


def _check_named(sheets: list[Sheet], named: Mapping[str, str]) -> None:
    for _, heading in named_roles(named):
        place, wanted = position(heading), key(heading)
        rows = (row.cells for sheet in sheets for row in sheet.rows)
        if place is not None and place >= max(map(len, rows), default=0) > 1:
            cause = Message("The table has no column {number}.", number=place + 1)
            raise InputError(cause, "columns", advice=Message("Count them from the left, from 1."))
        if place is None and not any(key(cell) == wanted for row in rows for cell in row):
            cause = Message("No column is headed {heading}.", heading=quote(heading))
            raise InputError(cause, "columns", advice=Message("Write it as the file has it."))


def _tables(sheet: Sheet, options: Options) -> list[Section]:
    named, system = options.columns, options.system
    whole = list(pasted.whole_rows(sheet.rows, named)) if sheet.separator == "\t" else sheet.rows
    sheet = replace(sheet, rows=registry.in_usual_layout(whole))
    if tables := list(_joined_pages(sections(sheet, named, system))):
        # One date above a table may be the day it was printed, but not one above each.
        days = [
            captions.date_in(each.captions[-1].text) if each.captions else "" for each in tables
        ]
        for each, day in zip(tables, days, strict=True) if all(days) and len({*days}) > 1 else ():
            each.day = day
        return tables
    table = unheaded_section(sheet, named, system) or unknown_section(sheet, named, system)
    return [table] if table else []


def _joined_pages(tables: list[Section]) -> Iterator[Section]:
    """A long crosstable repeats its headings on each page, and its numbers run on."""
    last = None
    for table in tables:
        number = table.get(table.rows[0], "number", "rank").rstrip(".") if table.rows else ""
        runs_on = number.isdecimal() and number != "1" and not table.has("result", "opponent")
        if last and runs_on and table.heading.cells == last.heading.cells:
            last.rows += table.rows
        else:
            yield (last := table)


def _event(table: Section, content: Content) -> Heading:
    """A line above a spreadsheet's headings may be anything, so only a page's title names it."""
    heading, _, notes = captions.event_heading(table.captions)
    content.notes += notes
    on_a_page = any(row.table for row in table.captions)
    return heading if on_a_page or heading.start else replace(heading, name="")


def _later_event(table: Section, first: Heading) -> Heading:
    """A player's next table is another event if the text above it gives another date."""
    heading, _, _ = captions.event_heading(table.captions)
    return heading if heading.start else first


def _only_player(table: Section) -> Player | None:
    """FIDE's tournament reports put a table of one player above each card."""
    if len(table.rows) != 1 or not table.has("player"):
        return None
    (row,) = table.rows
    with placing_errors(row):
        player = details.player(table, row, table.get(row, "player"), "")
    unheaded = [
        text for text, heading in zip(row.cells, table.heading.cells, strict=False) if not heading
    ]
    return replace(player, title=fields.highest_title([player.title, *unheaded]))


def _no_games(sheet: Sheet, tables: list[Section]) -> NoGamesError:
    if any(_RATING_LIST.search(row.text) for row in sheet.rows[:3]):
        cause = Message("This is a FIDE rating list, which holds no games.")
        return NoGamesError(cause, "file", advice=Message("Choose a file of games."))
    table = max(tables, key=lambda table: len(table.rows), default=None)
    advice, page_advice = _HEADINGS, _HEADINGS_ON_A_PAGE
    line = table.heading.line if table else None
    if table is None or not is_heading(table.heading, {}):
        line = sheet.rows[0].line if sheet.rows and sheet.separator else None
        cause = Message("No TRF, PGN or table of games is found.")
    elif not table.rows or is_game_list(table) or is_card(table):
        cause = Message("The table has headings, but no games under them.")
        advice = page_advice = Message("Add some.")
    elif table.has("player") and not table.has("opponent", "white", "black"):
        cause = Message("This is a list of players or standings, which holds no games.")
        advice = page_advice = Message("Use the crosstable or the pairings.")
    else:
        headings = quote(", ".join(table.heading.filled))
        cause = Message("The headings {headings} are not enough.", headings=headings)
    error = UnreadTableError(cause, "file", line=line, advice=advice, page_advice=page_advice)
    return error.about(table.layout if table else None)

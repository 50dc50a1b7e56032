"""A sheet cut into its tables: a row of headings, the text above it and the rows below."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache

from elocalc.model.columns import READ_AS, TableLayout
from elocalc.model.errors import InputError, on_line, quote
from elocalc.model.languages import is_bye, meaning
from elocalc.model.message import Joined, Message
from elocalc.readers.headings import SIDES, label, name_columns, position
from elocalc.readers.tables.grid import Row, Sheet
from elocalc.readers.tables.notes import Findings
from elocalc.readers.tables.roles import SAMPLE_ROWS, find_roles
from elocalc.readers.tables.roles.terms import Holds
from elocalc.readers.tables.scores import is_score
from elocalc.readers.tables.totals import is_totals

_DATA = re.compile(r"[\d½][-\d½/:., ]{3,}|[01½+-] ?[-–:/] ?[01½+-]|0[.,]5|[0½=?]")
_LONE_VALUE = re.compile(r"\d{3,4}")
_TWO_RATINGS = re.compile(r"\d{3,4} ?/ ?[12]\d{3}")  # `1650/80` has a deviation, or games
_TWO_HEADINGS = re.compile(r"(.*?)[ (]*([^\s(/]+) ?/ ?([^)/]+)\)?")
_NAMING = {"player", "opponent", "opponent_rating", *SIDES, "white_id", "result", "winner"}
_SAMPLES = 3


@dataclass
class Section:
    captions: list[Row]
    heading: Row
    columns: dict[str, int]  # each role's index
    separator: str = ""
    rows: list[Row] = field(default_factory=list)
    skipped: list[Row] = field(default_factory=list)  # rows that hold no game
    sheet: str = ""
    system: str = ""
    day: str = ""  # of its games, from its title
    languages: frozenset[str] = frozenset()  # of the headings
    coloured: bool = True
    games: frozenset[int] = frozenset()  # a crosstable's columns of rounds or opponents
    doubt: InputError | None = None  # what must be settled before it is read
    findings: Findings = field(default_factory=Findings)
    titles: tuple[str, ...] = ()  # the sheet's name and the lines above, the nearest last
    speed: str = ""  # where its only ratings are headed as rapid or blitz ones
    read_as: frozenset[str] = frozenset()  # the user's roles that say how a column is written
    unused: tuple[int, ...] = ()  # the columns that have no role, and are not set aside
    side_remarks: tuple[int, ...] = ()  # those of them that may hold remarks or ticks
    starts: dict[str, int] = field(default_factory=dict)  # what stands in for a missing rating

    def find_roles(self, named: Mapping[str, str], *, card: bool = False) -> None:
        rows = [row.cells for row in self.rows[:SAMPLE_ROWS] if not self.is_remark(row)]
        # A row of averages may have its label in any column, and makes ratings look steady.
        rows = [cells for cells in rows if not any(map(is_totals, filter(None, cells)))] or rows
        if max((position(each) or 0 for each in named.values()), default=0) >= self.width:
            named = {role: each for role, each in named.items() if position(each) is None}
        roles = find_roles(self.heading.cells, rows, named, self.system, is_card=card)
        self.columns, self.findings, self.coloured = roles.columns, roles.findings, roles.coloured
        self.languages, self.speed = roles.languages, roles.speed
        self.read_as = frozenset(READ_AS.keys() & named.keys())
        self.unused = tuple(each.index for each in roles.holding(*Holds))
        self.side_remarks, self.starts = roles.side_remarks, roles.starts
        self.doubt = roles.doubt.at("", self.heading.line or None) if roles.doubt else None

    @property
    def remark_columns(self) -> list[int]:
        """All that may say of a game that it was a forfeit, a friendly or of another speed."""
        roles = ("rated", "forfeit", "kind", "remark")
        return [*(self.columns[role] for role in roles if self.has(role)), *self.side_remarks]

    @property
    def other_columns(self) -> list[int]:
        """Those that hold none of a game's facts, but may speak of them."""
        return [*(self.columns[r] for r in ("remark", "kind") if self.has(r)), *self.unused]

    @property
    def width(self) -> int:
        return len(self.heading.cells)

    @property
    def layout(self) -> TableLayout:
        roles = {index: role for role, index in self.columns.items()}
        roles |= dict.fromkeys(self.games, "games")
        rows = [row for row in self.rows[:SAMPLE_ROWS] if not self.is_remark(row)][:_SAMPLES]
        return TableLayout(
            tuple(self.heading.cells),
            tuple(roles.get(index, "") for index in range(self.width)),
            tuple(tuple([*row.cells, *[""] * self.width][: self.width]) for row in rows),
            self.sheet,
            self.heading.line or None,
        )

    def get(self, row: Row, *names: str) -> str:
        """The row's cell under the first of these columns that the table has."""
        for name in names:
            if (index := self.columns.get(name)) is not None:
                return row.cells[index] if index < len(row.cells) else ""
        return ""

    def column(self, role: str, rows: Sequence[Row]) -> list[str]:
        """Each row's cell in this role, as `get` gives it."""
        if (at := self.columns.get(role)) is None:
            return [""] * len(rows)
        try:
            return [row.cells[at] for row in rows]
        except IndexError:  # some row is short
            return [self.get(row, role) for row in rows]

    def has(self, *names: str) -> bool:
        return any(name in self.columns for name in names)

    def place(self, row: Row) -> str:
        """Where a row is, for a note."""
        self.findings.lines.add(row.line)
        line = on_line(row.line)
        return (
            Joined(", ", [Message("sheet {name}", name=self.sheet), line]) if self.sheet else line
        )

    def is_remark(self, row: Row) -> bool:
        """A line of text or of totals, as opposed to a row of data."""
        first, *rest = filter(None, row.cells)
        if is_totals(first):
            # Somma and Media are surnames too, and then they have an opponent.
            sides = [self.get(row, side) for side in SIDES]
            named = all(any(map(str.isalpha, side)) for side in sides)
            return not named or all(map(is_totals, sides))
        if not rest and self.width == 2 and self.columns.get("result") == 1 and not row.cells[0]:
            return not is_score(first)  # on a card of two columns, a game with an unrated player
        # A comment line may have been split at its own commas.
        commented = first.startswith("# ") and not any(map(_is_data, rest))
        return commented or not (rest or _LONE_VALUE.fullmatch(first) or is_bye(first))

    def check_widths(self) -> None:
        for _, error in self.misshapen():
            raise error

    def misshapen(self) -> Iterator[tuple[Row, InputError]]:
        """In text, a row with too many or too few cells has its values under the wrong headings."""
        width = self.width
        if not self.separator or all(len(row.cells) == width for row in self.rows):
            return
        rows = [row for row in self.rows if not self.is_remark(row)]
        for row in rows:
            if any(row.cells[width:]):
                message = Message(
                    "This row has {count} cells, which is more than there are headings "
                    "({width}). If a name or number has the separator in it, put quotation "
                    'marks round it, as in "0,5".',
                    count=len(row.cells),
                    width=width,
                )
                yield row, InputError(message, "file", line=row.line)
        if self.separator in (",", ";") and len(rows) > 1:
            *others, last = rows
            if len(last.cells) < min(width, *(len(row.cells) for row in others)):
                message = Message(
                    "The last row has {cells} of {count} cells, so the file seems cut short. "
                    "Complete the row, or export the file again.",
                    cells=len(last.cells),
                    count=width,
                )
                yield last, InputError(message, "file", line=last.line)


def sections(sheet: Sheet, named: Mapping[str, str], system: str = "") -> list[Section]:
    found: list[Section] = []
    captions: list[Row] = []
    current = None
    for row in sheet.rows:
        running = current if current and row.table == current.heading.table else None
        if is_heading(row, named) and not (running and _are_names(row, running)):
            if running and not running.rows and (both := _stacked(running.heading, row)):
                running.heading = both
                continue
            while current and current.rows and _is_caption(current.rows[-1]):
                captions.append(current.rows.pop())
            if current:
                captions.reverse()
            current = Section(captions, row, {}, sheet.separator, sheet=sheet.name, system=system)
            found.append(current)
            captions = []
        elif running:
            running.rows.append(row)
        elif found and _goes_on(found[-1], row):
            heading = replace(found[-1].heading, line=row.line, table=row.table)
            current = replace(found[-1], captions=captions, heading=heading, rows=[row], skipped=[])
            found.append(current)
            captions = []
        else:
            current = None
            captions.append(row)
    for section in found:
        _split_two_ratings(section)
        section.find_roles(named)
    return found


def _split_two_ratings(section: Section) -> None:
    """`1650/1720` under `FIDE/National` becomes two columns. Under one heading it is refused."""
    for at in reversed(range(section.width)):
        texts = [cell for row in section.rows[:SAMPLE_ROWS] for cell in row.cells[at : at + 1]]
        if not any("/" in text and _TWO_RATINGS.fullmatch(text) for text in texts):
            continue
        heading = section.heading.cells[at]
        found = _TWO_HEADINGS.fullmatch(heading[:60])
        parts = [f"{found[1]} {each}".strip() for each in found.group(2, 3)] if found else []
        if parts and all(label(each).qualifiers or label(each).what == "rating" for each in parts):
            section.heading.cells[at : at + 1] = parts
            for row in (row for row in section.rows if at < len(row.cells)):
                first, _, second = row.cells[at].partition("/")
                row.cells[at : at + 1] = first.strip(), second.strip()
        elif label(heading).what == "rating":
            raise InputError(
                Message("The cells under {heading} hold two ratings.", heading=quote(heading)),
                "file",
                line=section.heading.line,
                advice=Message("Say which is which in the heading, such as FIDE/National."),
            )


def is_heading(row: Row, named: Mapping[str, str]) -> bool:
    """Players may be called White or Day, but their rows have a rating or a result too."""
    if row.table < 0 or any(map(_has_figures, row.cells)) or len(filled := row.filled) < 2:
        return False
    known = [name for name in name_columns(filled, named) if name]
    one_figure = sum(map(str.isdecimal, filled)) == 1
    if len(known) < 2 + one_figure or _NAMING.isdisjoint(known):
        return False
    return "loser" in known or not any(map(_is_data, filled))


@lru_cache(maxsize=4096)
def _has_figures(text: str) -> bool:
    return bool(_DATA.fullmatch(text))


def _is_data(text: str) -> bool:
    worded = len(text) > 2 and meaning("results", text) in ("win", "draw", "loss")
    return _has_figures(text) or (worded and label(text).what != "player")


def _is_caption(row: Row) -> bool:
    """Text, or a label and its value: `Player | Ada Dov`."""
    first, *rest = row.filled
    labelled = len(rest) == 1 and bool(label(first.rstrip(":")).role) and not _is_data(rest[0])
    return labelled or first.startswith("# ") or not (rest or _LONE_VALUE.fullmatch(first))


def _are_names(row: Row, section: Section) -> bool:
    """Blanco against Negro, still to play, is no new table."""
    sides_only = set(name_columns(row.filled)) <= {*SIDES, ""}
    return sides_only and bool(section.rows) and row.cells != section.heading.cells


def _goes_on(last: Section, row: Row) -> bool:
    """A page may put its headings over the first round's table alone."""
    if row.table <= 0 or len(row.cells) != last.width or not any(map(is_score, row.filled[1:])):
        return False
    # Each cell has letters, or none, like some other in its column.
    for at, text in enumerate(row.cells):
        above = {
            _is_worded(cell) for each in last.rows[:20] for cell in each.cells[at : at + 1] if cell
        }
        if text and above and _is_worded(text) not in above:
            return False
    return bool(last.rows)


def _is_worded(text: str) -> bool:
    return any(map(str.isalpha, text))


def _stacked(upper: Row, lower: Row) -> Row | None:
    """Headings in two rows, where `White` is merged over `Name` and `Rating`."""
    if not any(label(cell).owner for cell in upper.cells) or upper.cells == lower.cells:
        return None
    cells, owner = [], ""
    for index in range(max(len(upper.cells), len(lower.cells))):
        top, bottom = ("".join(row.cells[index : index + 1]) for row in (upper, lower))
        owner = (top if label(top).owner else "") if top else owner
        both = f"{owner} {bottom}".strip()
        cells.append(both if bottom and label(both).role else bottom or top)
    return replace(lower, cells=cells)


@contextmanager
def placing_errors(row: Row) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.at("", row.line) from None

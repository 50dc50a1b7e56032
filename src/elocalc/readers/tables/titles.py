"""What the text round games says of them: a sheet's name, a title, or a line among the rows."""

from itertools import takewhile
from typing import NamedTuple

from elocalc.model.errors import InputError, quote
from elocalc.model.languages.phrases import NOTHING, Said, read_footer, read_title
from elocalc.model.message import Message
from elocalc.readers import dates, time_control, years
from elocalc.readers.tables import captions
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section
from elocalc.readers.years import Years

_NEAREST = 3  # of the lines above a table. Those further up may be a site's menu
_LONGEST = 100


class Title(NamedTuple):
    """What holds for the games at some place in a sheet."""

    said: Said = NOTHING
    clock: str = ""
    round: str = ""
    day: str = ""
    years: Years | None = None


def pass_titles_on(tables: list[Section], sheet_title: str) -> None:
    """Gives each table its `titles`. A later table's own lines replace as many of the first's."""
    held: list[str] = []
    for table in tables:
        lines = [row.text for row in table.captions[-_NEAREST:] if _is_title(row)]
        names = [text for text in lines if not _is_round_or_day(text)]
        held = held[: max(len(held) - len(names), 0)] + names
        table.titles = (sheet_title, *held, *(text for text in lines if text not in names))


def table_title(section: Section) -> Title:
    """What holds for the whole table. The nearer line wins."""
    title = Title()
    for text in section.titles:
        title = _under(text, title)
    for row in _footers(section):
        said = read_footer(row.text)
        if said.unclear:
            raise InputError(
                Message("{text} may mean that some games do not count.", text=quote(row.text)),
                "file",
                line=row.line,
                advice=Message("Write it beside each game that it is about, and delete this line."),
            )
        clock = time_control.clock_in(row.text) or ("" if said.speed else title.clock)
        title = title._replace(said=said.over(title.said), clock=clock)
    return title


def _footers(section: Section) -> list[Row]:
    """The lines under the last row that speak of all the games."""
    below = takewhile(lambda row: len(row.filled) == 1, reversed(section.rows))
    return [row for row in below if read_footer(row.text) != NOTHING]


def game_titles(section: Section, games: list[Row]) -> dict[int, Title]:
    """The title of each game, by its `id`, with the lines such as `Round 3` or `Blitz` above it."""
    ours, used = set(map(id, games)), set(map(id, _footers(section)))
    above = [Row(0, [section.sheet])] if section.sheet else []
    table = part = current = table_title(section)
    number, day = "", section.day
    found: dict[int, Title] = {}
    title = table._replace(day=day)
    for row in [*above, *section.captions, *section.rows]:
        if id(row) in ours:
            found[id(row)] = title
            continue
        inside = row.line > section.heading.line
        if stated := captions.round_heading(row):
            number, day = stated
            used.add(id(row))
        elif (inside or row in above) and len(row.filled) < 3 and dates.is_date(row.text):
            day = row.text
            used.add(id(row))
        elif (inside or row in above) and not row.filled[1:]:
            alone = years.read_years(row.text)
            day = "" if alone else captions.date_in(row.text) or day
        if inside and _is_title(row):
            # `Blitz` holds through the rounds under it, but `Round 3, blitz` for that one alone.
            dated = id(row) in used or captions.date_in(row.text)
            current = _under(row.text, part if dated else table._replace(years=current.years))
            part = part if dated else current
            used |= {id(row)} if read_title(row.text) != NOTHING else set()
        title = current._replace(round=number, day=day)
    section.skipped = [row for row in section.skipped if id(row) not in used]
    return found


def _under(text: str, outer: Title) -> Title:
    said, clock = read_title(text), time_control.clock_in(text)
    return Title(
        said.over(outer.said),
        clock or ("" if said.speed else outer.clock),
        years=years.years_in(text) or outer.years,
    )


def _is_title(row: Row) -> bool:
    """One cell of text, or an event's name beside its label. A page may list other events."""
    first, *rest = row.filled
    labelled = len(rest) == 1 and captions.labels_the_event(first)
    return (labelled or not rest) and len(row.text) <= _LONGEST and not row.errors


def is_about_games(text: str) -> bool:
    """Whether a line gives a round, a day, a year or a speed, and so is no player's name."""
    return _is_round_or_day(text) or read_title(text) != NOTHING or bool(years.read_years(text))


def _is_round_or_day(text: str) -> bool:
    return bool(captions.round_heading(Row(0, [text]))) or dates.is_date(text)

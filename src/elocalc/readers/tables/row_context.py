"""All that a card or a list says of a game beside its players: event, speed, round and day."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from elocalc.model.errors import quote
from elocalc.model.languages import meaning, names_variant
from elocalc.model.languages.phrases import NOTHING, Said, read_title
from elocalc.model.message import Joined
from elocalc.model.score import Score
from elocalc.readers import dates, results, time_control
from elocalc.readers.games import Heading, round_number
from elocalc.readers.tables import captions
from elocalc.readers.tables.game_rows import fill_down
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.remarks import Remarks
from elocalc.readers.tables.row_dates import RowDates
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.titles import Title, game_titles, table_title
from elocalc.systems.registry import find_system

_CLOCK = re.compile(r"\d ?['+|]|\d ?min")
_ORDINAL = re.compile(r"#?(\d{1,3})(?:-?[^\W\d]{1,3}|[°)]| ?(?:/|[^\W\d]{1,3}) ?\d+| \d\S{7,})")
_FAST = ("rapid", "blitz")
OF_THE_EVENT = ("event", "time_control", "variant", "kind")
_OF_THE_GAME = (*OF_THE_EVENT, "round", "date", "time", "result", "black_score")


class GameContext(NamedTuple):
    result: Score  # as the remarks leave it
    heading: Heading
    round: str
    on: date | None
    time: str


class RowContext:
    """Reads the rows of one table. `games` are those that hold a game; the rest may head them."""

    def __init__(self, section: Section, event: Heading, games: list[Row]) -> None:
        self._section, self._event = section, event
        self._system = find_system(section.system or None)
        self._heading = cache(self._read_heading)
        self._places = [section.columns.get(role, -1) for role in OF_THE_EVENT]
        # Where some games are marked as rapid or blitz, the others are not.
        kinds = set(section.column("kind", games))
        marked = any(read_title(kind).speed in _FAST for kind in kinds)
        self._usual_speed = "standard" if marked else ""
        variants = set(section.column("variant", games))
        self._lists_variants = any(meaning("variants", text) for text in variants)
        self._titles = game_titles(section, games)
        self._table_speed = table_title(section).said.speed
        fill_down(section, games)
        self._remarks = Remarks(section, games)
        self._dates = RowDates(section, games, self._titles)
        self.notes = self._dates.notes

    def keys(self, games: list[Row]) -> Iterator[Hashable]:
        """One for each row. Where two are equal, so are the rows' results and contexts."""
        section = self._section
        columns = [section.column(role, games) for role in _OF_THE_GAME if section.has(role)]
        columns += [[row.cells[at] for row in games] for at in section.remark_columns]
        titles = [id(self._titles[id(row)]) for row in games]
        remarks = [row.remark for row in games]
        return zip(titles, remarks, self._dates.keys(), *columns, strict=True)

    def of(self, row: Row, result: Score) -> GameContext:
        section, cells, title = self._section, row.cells, self._titles[id(row)]
        played = result.points is not None
        written = section.get(row, "round") or title.round
        said, clock = self._remarks.of(row, played=played), self._remarks.clock(row)
        if (in_round := read_title(written)) != NOTHING:
            said = said.over(in_round)
        columns = [cells[at] if 0 <= at < len(cells) else "" for at in self._places]
        heading = self._heading(said, clock, title, *columns)
        if played and (said.verdict or title.said.verdict):
            stated, result = result, results.as_said(result, said.over(title.said), self._system)
            if result is not stated:
                section.findings.add("remarks_used", section.place(row))
        on = self._dates.of(row)
        if played:
            dates.check_played(on)
        if (number := _round(written)) is None and in_round == NOTHING:
            section.findings.add(
                "unknown_rounds", Joined(", ", [section.place(row), quote(written)])
            )
        time = section.get(row, "time") or section.get(row, "date") or title.day
        time = dates.time_of_day(time) if ":" in time or "h" in time else ""
        return GameContext(result, heading, written if number is None else number, on, time)

    def _read_heading(self, said: Said, clock: str, title: Title, *columns: str) -> Heading:
        """What is said of one game wins over what is said of many, and a clock over a word."""
        event = self._event
        own = self._in_columns(*columns)
        if self._system.speeds:  # any other system keeps these games together
            own = replace(own, time_control=own.time_control or clock).told(_of_play(said))
        # A line between the rows heads games that differ from those that the captions describe.
        apart = self._system.speeds and title.said.speed != self._table_speed
        if not (own.time_control or own.speed or apart):
            own = replace(own, time_control=event.time_control, speed=event.speed)
        if self._system.speeds:
            own = own.told(_of_play(read_title(own.name).over(title.said)))
            if not own.time_control and own.speed in ("", title.said.speed):
                own = replace(own, time_control=title.clock)
        past = title.years if title.years and title.years.is_past else None
        return replace(
            own,
            speed=own.speed
            or ("" if own.time_control else self._usual_speed or self._section.speed),
            rough_day=past.day if past and not columns[0] else None,
            mark="" if self._system.speeds else said.over(title.said).words,
        )

    def _in_columns(self, name: str, control: str, variant: str, kind: str) -> Heading:
        findings = self._section.findings
        control, variant = (text if text.strip("-–—? ") else "" for text in (control, variant))
        said = [each for each in (control, variant, kind) if each]
        other = next((each for each in said if names_variant(each)), "")
        speed = time_control.speed(control) or time_control.speed(variant) or read_title(kind).speed
        control = control or (kind if _CLOCK.search(kind) else "")
        if not (time_control.is_understood(control) or other):
            findings.add("unknown_time_controls", quote(control))
        if variant and not (other or time_control.speed(variant) or meaning("variants", variant)):
            if self._lists_variants:
                other = variant
            else:  # the heading is also that of an opening's line
                findings.add("unknown_variants", quote(variant))
        return replace(
            self._event,
            name=name or self._event.name,
            time_control=control,
            variant=other or self._event.variant,
            speed=speed,
        )


def _of_play(said: Said) -> Said:
    """Without the verdict, which goes to each game's result."""
    return said._replace(verdict="")


@lru_cache(maxsize=256)
def _round(text: str) -> str | None:
    """In figures, from `3rd`, `III` or `Тур 3`. None if it is no number."""
    if not text.strip("-–—?.0 ") or round_number(text):
        return text
    if found := _ORDINAL.fullmatch(text):
        return found[1]
    if (numeral := text.lower().rstrip(".")) in dates.ROMAN:
        return str(dates.ROMAN.index(numeral) + 1)
    title = captions.round_heading(Row(0, [text]))
    return title[0] if title else None

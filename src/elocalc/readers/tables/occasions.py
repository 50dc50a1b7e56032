"""What a row of a card or a list says of its game's occasion: event, round, day and clock."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from elocalc.model.columns import BadRow
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import meaning, names_variant, senses
from elocalc.model.names import fold
from elocalc.model.score import Score
from elocalc.readers import dates, results, time_control
from elocalc.readers.games import Heading, round_number
from elocalc.readers.tables import captions
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section
from elocalc.systems.registry import find_system

_DITTO = re.compile(r"[-–— ]*(?:[\"“”„〃″»]+|''|,,|//)[-–— ]*")
_CLOCK = re.compile(r"\d ?['+|]|\d ?min")
_ORDINAL = re.compile(r"#?(\d{1,3})(?:-?[^\W\d]{1,3}|[°)]| ?(?:/|[^\W\d]{1,3}) ?\d+| \d\S{7,})")
_FAST = ("rapid", "blitz")
OF_THE_EVENT = ("event", "time_control", "variant", "kind")
OF_THE_RESULT = ("rated", "forfeit", "kind", "remark")


class Occasion(NamedTuple):
    heading: Heading
    round: str
    on: date | None
    time: str


class Occasions:
    """Reads the rows of one table. `games` are those that hold a game; the rest may head them."""

    def __init__(self, section: Section, event: Heading, games: list[Row]) -> None:
        self._section, self._event = section, event
        self._headings: dict[tuple[str, ...], Heading] = {}
        self._faults: dict[str, InputError] = {}
        self._remarked = section.has(*OF_THE_RESULT)
        self._places = [section.columns.get(role, -1) for role in OF_THE_EVENT]
        # Where some games are marked as rapid or blitz, the others are not.
        kinds = {section.get(row, "kind") for row in games}
        marked = any(time_control.speed(kind) in _FAST for kind in kinds)
        self._usual_speed = "standard" if marked else ""
        self._titles = _titles(section, games)
        _note_speeds(section)
        _fill_down(section, games)
        texts = [self._date_text(row) for row in games]
        lines = {text: row.line for text, row in zip(texts[::-1], games[::-1], strict=True)}
        self._days, self.notes = dates.read_days(
            {text: lines[text] for text in dict.fromkeys(texts)},
            day_first=bool(section.languages) and "en" not in section.languages,
            faults=self._faults,
        )
        counts = Counter(filter(None, map(self._days.get, texts)))
        far = set(dates.far_days(counts))
        for text, row in zip(texts, games, strict=True) if far else ():
            if self._days.get(text) in far:
                section.findings.add("far_dates", f"{section.place(row)}, {self._days[text]}")

    def of(self, row: Row) -> Occasion:
        section, cells, text = self._section, row.cells, self._date_text(row)
        if text in self._faults:
            raise InputError(self._faults[text].message, "date")
        said = tuple([cells[at] if 0 <= at < len(cells) else "" for at in self._places])
        heading = self._headings.get(said) or self._headings.setdefault(said, self._heading(*said))
        written = section.get(row, "round") or self._titles.get(row.line, ("", ""))[0]
        if (number := _round(written)) is None:
            section.findings.add("unknown_rounds", f"{section.place(row)}, {quote(written)}")
        clock = section.get(row, "time") or text
        time = dates.time_of_day(clock) if ":" in clock or "h" in clock else ""
        return Occasion(heading, written if number is None else number, self._days.get(text), time)

    def as_remarked(self, row: Row, result: Score) -> Score:
        """A played game's result, unless another column makes it a forfeit or a friendly."""
        if not self._remarked or result.points is None:
            return result
        section = self._section
        rated, forfeit, kind, remark = (section.get(row, role) for role in OF_THE_RESULT)
        worded = (
            text for text in (rated, kind, remark) if text[1:] and not meaning("answers", text)
        )
        said = {sense for text in worded for sense in senses("results", text)}
        if "forfeit" in said or (forfeit and meaning("answers", forfeit) != "no"):
            section.findings.add("remarks_used", section.place(row))
            return results.forfeited(result)
        if "not_rated" in said or meaning("answers", rated) == "no":
            section.findings.add("remarks_used", section.place(row))
            return Score.NOT_RATED
        for text in (kind, remark):
            if _speaks_of_forfeit(text) or (text is remark and _is_other_chess(text)):
                section.findings.add("remarks_unused", f"{section.place(row)}, {quote(text)}")
        return result

    def _date_text(self, row: Row) -> str:
        return self._section.get(row, "date") or self._titles.get(row.line, ("", ""))[1]

    def _heading(self, name: str, control: str, variant: str, kind: str) -> Heading:
        findings, event = self._section.findings, self._event
        control = control if control.strip("-–—? ") else ""
        said = [each for each in (control, variant, kind) if each]
        other = next((each for each in said if names_variant(each)), "")
        speed = next(filter(None, map(time_control.speed, said)), "")
        control = control or (kind if _CLOCK.search(kind) else "")
        if not (control or speed or other or event.time_control or event.speed):
            speed = self._usual_speed
            pool = find_system(self._section.system or None).fide_pool
            if pool and _is_other_chess(name) and time_control.speed(name) != pool:
                findings.add("speed_in_name", quote(name))
        if not (time_control.is_understood(control) or other):
            findings.add("unknown_time_controls", quote(control))
        if variant.strip("-–—? ") and not (
            other or time_control.speed(variant) or meaning("variants", variant)
        ):
            findings.add("unknown_variants", quote(variant))
        return replace(
            event,
            name=name or event.name,
            time_control=control or ("" if speed else event.time_control),
            variant=other or event.variant,
            speed=speed or event.speed,
        )


def pass_over(section: Section, row: Row, error: InputError, bad_rows: list[BadRow] | None) -> None:
    """A row that cannot be read stops the reading, unless such rows are being collected."""
    error = error.at("", row.line)
    if bad_rows is None:
        raise error from None
    bad_rows.append(BadRow(error, {role: section.get(row, role) for role in section.columns}))


def whole_rows(section: Section, bad_rows: list[BadRow] | None) -> Iterator[Row]:
    """The rows whose cells stand under their headings."""
    misshapen = set()
    for row, error in section.misshapen():
        pass_over(section, row, error, bad_rows)
        misshapen.add(id(row))
    return (row for row in section.rows if id(row) not in misshapen)


def _titles(section: Section, games: list[Row]) -> dict[int, tuple[str, str]]:
    """By line, the round and date of each game that stands under a line such as `Round 3`."""
    ours = set(map(id, games))
    above = [Row(0, [section.sheet])] if section.sheet else []
    found: dict[int, tuple[str, str]] = {}
    number, day = "", section.day
    used = set()
    for row in [*above, *section.captions, *section.rows]:
        if id(row) in ours:
            found |= {row.line: (number, day)} if number or day else {}
        elif title := captions.round_heading(row):
            number, day = title
            used.add(id(row))
        elif row.line > section.heading.line or row in above:
            if len(row.filled) < 3 and dates.is_date(row.text):
                day = row.text
                used.add(id(row))
            elif not row.filled[1:]:
                day = captions.date_in(row.text) or day
    section.skipped = [row for row in section.skipped if id(row) not in used]
    return found


def _note_speeds(section: Section) -> None:
    """A sheet called `Blitz`, or such a line above some of the games."""
    pool = find_system(section.system or None).fide_pool
    lines = (row.text for row in [*section.captions[-2:], *section.skipped] if row.table <= 0)
    for text in (section.sheet, *lines) if pool and not section.has("time_control") else ():
        if len(text) < 60 and _is_other_chess(text) and time_control.speed(text) != pool:
            section.findings.add("speed_in_name", quote(text))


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


def is_ditto(text: str) -> bool:
    return bool(_DITTO.fullmatch(text) or meaning("ditto", text))


def _fill_down(section: Section, games: list[Row]) -> None:
    """What is written once for several rows, or repeated by a ditto mark, is put in each."""
    opening = [section.columns[role] for role in ("event", "date") if section.has(role)]
    for role in ("time_control", "event", "round", "player", "date"):
        if (at := section.columns.get(role)) is None:
            continue
        cells = [section.get(row, role) for row in games]
        marks = {text for text in set(cells) if is_ditto(text)}
        marks -= {text for text in marks if role == "player" and text.isalpha()}
        if not marks and all(cells):
            continue
        # Where a value is ever repeated in the next row, an empty cell means none.
        once = role == "date" or not any(a and a == b for a, b in pairwise(cells))
        above, event = "", ""
        for row, text in zip(games, cells, strict=True):
            own_event = section.get(row, "event")
            if role != "event" and own_event != event and own_event and not text:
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


def bears_on_rating(remark: str) -> bool:
    return (
        _speaks_of_forfeit(remark) or _is_other_chess(remark) or results.without_forfeit(remark)[1]
    )


def _is_other_chess(text: str) -> bool:
    return bool(text) and (names_variant(text) or time_control.speed(text) in _FAST)


def _speaks_of_forfeit(remark: str) -> bool:
    words = [word for word in fold(remark).split()[:30] if len(word) > 4]
    bearing = any({"forfeit", "not_rated"} & {*senses("results", word)} for word in words)
    return bearing and not remark.lower().startswith("time ")  # PGN's word for a fallen flag

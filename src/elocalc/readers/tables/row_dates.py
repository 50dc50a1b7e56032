"""The day of each row: from its date, from columns of years and months, or from its title."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from datetime import date
from itertools import pairwise

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Day, Joined, Message
from elocalc.readers import dates, years
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.titles import Title
from elocalc.readers.years import Years

_ORDERS_BY_ROLE = {"day_first": "dmy", "month_first": "mdy"}
_LEAP_YEAR = 2024  # in which every day and month is a date
_ROUND_THE_YEAR = 8  # months: a longer step back, from row to row, is a step into the next year
_FEWEST_WEEKS = 3


class RowDates:
    """Reads a table's dates as a whole, since they share one order of day and month."""

    def __init__(self, section: Section, games: list[Row], titles: Mapping[int, Title]) -> None:
        self._section, self._games = section, games
        self._faults: dict[str, InputError] = {}
        self._rows_at_fault: dict[int, InputError] = {}
        self.notes: list[Note] = []
        self._texts = self._with_years(titles)
        self._days = self._read()
        self._check_far_days()

    def keys(self) -> list[Hashable]:
        """For each row, all that `of` goes by."""
        return [self._rows_at_fault.get(row, text) for row, text in self._texts.items()]

    def of(self, row: Row) -> date | None:
        text = self._texts[id(row)]
        if error := self._faults.get(text) or self._rows_at_fault.get(id(row)):
            raise InputError(error.cause, "date", advice=error.advice)
        return self._days.get(text)

    def _with_years(self, titles: Mapping[int, Title]) -> dict[int, str]:
        """Each row's date as one text, with a year from elsewhere if it has none."""
        section, texts = self._section, {}
        several_years = len({title.years for title in titles.values()}) > 1
        in_parts = section.has("year", "month")
        last_full, last_month = "", 0
        for row, written in zip(self._games, section.column("date", self._games), strict=True):
            title = titles[id(row)]
            text = written or title.day
            if not in_parts and (dates.read_date(text) if text else not several_years):
                texts[id(row)] = last_full = text
                continue
            if not dates.read_date(text) and (month := dates.month_name(section.get(row, "month"))):
                text = f"{section.get(row, 'day') or 1} {month}"
            own = years.read_years(section.get(row, "year")) or years.read_years(text)
            told = own or years.years_in(section.get(row, "event")) or title.years
            if dates.is_blank(text) or years.read_years(text):
                text = str(told.day) if told and (own or several_years) else ""
                self.notes += [years.year_note(told.day)] if told and text else []
            elif not dates.read_date(text) and (number := _month_in(text)):
                if told and not own and told.first == told.last and last_month:
                    self._check_same_year(row, text, last_month - number)
                text, last_month = _completed(text, number, told, last_full), number
            texts[id(row)] = text
        self.notes = self.notes[:1]
        return texts

    def _check_same_year(self, row: Row, text: str, months_back: int) -> None:
        if months_back >= _ROUND_THE_YEAR or months_back < -_ROUND_THE_YEAR - 1:
            self._rows_at_fault[id(row)] = InputError(
                Message("{text} may be in another year than the date above it.", text=quote(text)),
                advice=Message("Write each date with its year, such as 2026-01-10."),
            )

    def _read(self) -> Mapping[str, date]:
        section, lines = self._section, dict[str, int]()
        for row in self._games:
            lines.setdefault(self._texts[id(row)], row.line)
        told = [order for role, order in _ORDERS_BY_ROLE.items() if role in section.read_as]
        possible = dates.possible_days(lines, "date", self._faults, told or dates.ORDERS)
        day_first = bool(section.languages) and "en" not in section.languages
        best = dates.likeliest(possible, day_first=day_first)[0]
        if not day_first and possible.keys() >= {"dmy", "mdy"} and best != "ymd":
            best = self._day_or_month_first(possible, best)
        self.notes += dates.order_notes(possible, best, lines)
        return possible[best]

    def _day_or_month_first(self, possible: Mapping[str, Mapping[str, date]], likelier: str) -> str:
        """English has both orders. It asks where they would rate the games differently."""
        days = {order: list(possible[order].values()) for order in ("dmy", "mdy")}
        for holds in (_are_past, dates.are_in_turn, _are_weekly):
            if len(fitting := [order for order in days if holds(days[order])]) == 1:
                return fitting[0]
        months = {order: [day.replace(day=1) for day in each] for order, each in days.items()}
        if _grouping(months["dmy"]) == _grouping(months["mdy"]):
            return likelier
        # Days in a row are likelier than one day of each month, unless the ratings change.
        moving = self._ratings_move()
        if not moving and (likelier == "dmy" or moving is False or self._section.has("round")):
            return likelier
        text = next(text for text, day in possible["dmy"].items() if day != possible["mdy"][text])
        raise InputError(
            Message(
                "The date {text} could be {one} or {other}.",
                text=quote(text),
                one=Day(possible["dmy"][text]),
                other=Day(possible["mdy"][text]),
            ),
            "columns",
            line=next(row.line for row in self._games if self._texts[id(row)] == text),
            advice=Message(
                "Give --columns day_first=#{place} or --columns month_first=#{place}, "
                "or write the year first, such as 2026-01-10.",
                place=self._section.columns.get("date", 0) + 1,
            ),
            page_advice=Message(
                "Under Columns, say whether the day or the month comes first, "
                "or write the year first, such as 2026-01-10."
            ),
        )

    def _ratings_move(self) -> bool | None:
        """Whether anyone's rating differs from one day to another. None if nothing shows it."""
        section = self._section
        ratings: dict[str, dict[str, str]] = defaultdict(dict)
        sides = {side: f"{side}_rating" for side in ("white", "black", "winner", "loser")}
        for row in self._games:
            for side, role in (*sides.items(), ("player", "own_rating")):
                if rating := section.get(row, role):
                    ratings[section.get(row, side)][self._texts[id(row)]] = rating
        seen_again = [set(each.values()) for each in ratings.values() if len(each) > 1]
        return any(len(each) > 1 for each in seen_again) if seen_again else None

    def _check_far_days(self) -> None:
        section = self._section
        far = set(dates.far_days(Counter(filter(None, map(self._days.get, self._texts.values())))))
        if not far:
            return
        dated = [(row, day) for row in self._games if (day := self._days.get(self._texts[id(row)]))]
        strays = dates.stray_days([(section.get(row, "event"), day) for row, day in dated])
        for at, (row, day) in enumerate(dated):
            if at in strays:
                self._rows_at_fault[id(row)] = strays[at]
            elif day in far:
                section.findings.add("far_dates", Joined(", ", [section.place(row), day]))


def _with_year(text: str, year: int) -> str:
    """`7 Mar 2026`, or `7/3/2026` and `7.3.2026` where the month is a figure."""
    text = text.rstrip("./- ")
    joint = " " if any(map(str.isalpha, text)) else "." if "." in text else "/"
    return f"{text}{joint}{year}"


def _month_in(text: str) -> int | None:
    """The month of a date that has no year."""
    found = dates.read_date(_with_year(text, _LEAP_YEAR)) if not text.isdecimal() else {}
    return next((day.month for day in found.values()), None)


def _completed(text: str, month: int, told: Years | None, above: str) -> str:
    """With the year that is told, or else the one that brings it nearest to the date above."""
    if told:
        return _with_year(text, told.of_month(month))
    for day in dates.read_date(above).values():
        return _with_year(text, day.year + round((day.month - month) / 12))
    return text


def _are_past(days: list[date]) -> bool:
    """Some may be of games still to play, but hardly the first."""
    return min(days, default=date.min) <= date.today()


def _are_weekly(days: list[date]) -> bool:
    distinct = sorted(set(days))
    steps = [(later - earlier).days for earlier, later in pairwise(distinct)]
    return len(distinct) >= _FEWEST_WEEKS and all(step % 7 == 0 for step in steps)


def _grouping(months: list[date]) -> list[int]:
    """Which dates share a month, and in what order the months come."""
    places = {month: at for at, month in enumerate(sorted(set(months)))}
    return [places[month] for month in months]

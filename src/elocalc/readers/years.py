"""Years that stand apart from their days: in a column, a title or the name of an event."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.message import Day, Message

_YEARS = r"(20\d\d)(?: ?[-–/_] ?((?:20)?\d\d))?"
_ALONE = re.compile(_YEARS)
# Not a rating, as in `U2000`, `Under 2010` or `Dov (2015)`, and no part of a date.
_IN_A_TITLE = re.compile(rf"(?<![\w(<>≤≥+/.:-])(?:([^\W\d]+)[ :.-]+)?{_YEARS}(?![\w+/-]|\.\d)")
_BEFORE_A_RATING = re.compile(r"u|under|over|sub|unter|bis|moins|до|elo|dwz|rtg|rating|рейтинг")
_FIRST_YEAR = 2001
_MIDYEAR, _SEASON_TURNS, _SEASON_STARTS = 7, 8, 9  # months


class Years(NamedTuple):
    """One year, or the two of a season."""

    first: int
    last: int

    @property
    def day(self) -> date:
        """The day that stands for them all: the middle, whose rules held longest, if it is past."""
        one_year = self.first == self.last
        if self.is_past:
            return date(self.last, _MIDYEAR if one_year else 1, 1)
        return date(self.first, 1 if one_year else _SEASON_STARTS, 1)

    @property
    def is_past(self) -> bool:
        """For undated games of this year, today is as good a guess as any."""
        return self.last < date.today().year

    def of_month(self, month: int) -> int:
        return self.first if month >= _SEASON_TURNS else self.last


@lru_cache(maxsize=256)
def read_years(text: str) -> Years | None:
    """`2023` or `2023/24`, and nothing else."""
    found = _ALONE.fullmatch(text.strip())
    return _years(found[1], found[2]) if found else None


@lru_cache(maxsize=1024)
def years_in(title: str) -> Years | None:
    """The one year or season in a title such as `Quay Open 2026`."""
    found = {
        _years(first, last)
        for word, first, last in _IN_A_TITLE.findall(title[:300])
        if not _BEFORE_A_RATING.fullmatch(word.lower())
    } - {None}
    return found.pop() if len(found) == 1 else None


def past_year_in(title: str) -> date | None:
    """The day that stands for a title's year, if that is over."""
    found = years_in(title)
    return found.day if found and found.is_past else None


def year_note(day: date) -> Note:
    text = Message(
        "The file gives only the year. Without another date, {day} is used.", day=Day(day)
    )
    return Note("year_only", text, {"date": day})


def _years(first: str, last: str | None) -> Years | None:
    year = int(first)
    if not _FIRST_YEAR <= year <= date.today().year + 1:
        return None
    if not last:
        return Years(year, year)
    return Years(year, year + 1) if str(year + 1).endswith(last) else None

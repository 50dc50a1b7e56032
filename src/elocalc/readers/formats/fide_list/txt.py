"""The fixed-width TXT list. Its header says where each column starts."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import TextIO

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.formats.fide_list.player import (
    BadLine,
    ListedPlayer,
    RowError,
    listed_player,
    listed_rating,
)

HEADER = re.compile(r"^ID Number +Name +(?:Titl)?Fed .*", re.IGNORECASE | re.MULTILINE)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"(?<![a-z])({'|'.join(_MONTHS)})[a-z]?(\d\d)(?!\d)", re.IGNORECASE)
_COMBINED = {
    "standard": ("srtng", "sgm", "sk"),
    "rapid": ("rrtng", "rgm", "rk"),
    "blitz": ("brtng", "bgm", "bk"),
}
_FEDERATION_AND_SEX = re.compile(r"[A-Z]{3} [MF] ")
_DIGIT = re.compile(r"\d")
_SPILT_TITLES = re.compile(r"\D*")
_LONGEST_LINE = 1000


def month_in(text: str) -> date | None:
    """The month of a label such as `JAN26`, `Sept16` or `standard_jan26frl`."""
    label = _MONTH.search(text)
    return date(2000 + int(label[2]), _MONTHS.index(label[1].lower()) + 1, 1) if label else None


def plain(text: str) -> str:
    """A list copied from a web page may be padded with no-break spaces."""
    return text.replace("\xa0", " ")


class TxtLayout:
    """The columns of one file. `pool` is that of a list whose header names none."""

    def __init__(self, header: str, pool: str) -> None:
        starts = {word[0].lower(): word.start() for word in re.finditer(r"\S+", header)}
        if "titlfed" in starts:
            raise InputError(
                Message("This list is laid out as before October 2012, so it gives no K."),
                "file",
                advice=Message("Use a later list, or the XML one."),
            )
        label = next((word for word in starts if month_in(word)), "")
        self.month = month_in(label)
        by_pool = {pool: (label, "gms", "k")} if label else _COMBINED
        self.pools = tuple(by_pool)
        self.names_pools = not label
        names = ["name", "fed", "sex", "tit", "wtit", "otit"]
        names += [*(name for three in by_pool.values() for name in three), "b-day", "flag"]
        at = [starts.get(name, -1) for name in names]
        if -1 in at or at != sorted(at) or len(header) >= _LONGEST_LINE:
            raise InputError(
                Message("The first line does not have the columns of FIDE's list."),
                "file",
                advice=Message("Download the list again."),
            )
        cells = [slice(start, end) for start, end in zip([0, *at], [*at, None], strict=True)]
        self._details, self._figures = cells[:6], cells[7:]
        self._federation, self._titles, self._ratings, self._born = at[1], at[5], at[6], at[-2]
        self._in_place = re.compile(
            "".join(_number_pattern(cell.stop - cell.start) for cell in cells[7:-1])
            + r"[A-Za-z]{0,2}\s*"
        )
        self._width = at[-1]

    def rows(self, stream: TextIO) -> Iterator[ListedPlayer | BadLine]:
        lines = enumerate(map(plain, iter(partial(stream.readline, _LONGEST_LINE), "")), 1)
        header = next((line for _, line in lines if HEADER.match(line)), "").split()
        for number, line in lines:
            if not line.strip(" \t\n\0\x1a") or (line[0] in "Ii" and line.split() == header):
                continue
            if len(line) == _LONGEST_LINE:
                raise InputError(
                    Message("The line is too long for FIDE's list. Download it again."),
                    "file",
                    line=number,
                )
            if line[-1] != "\n" and len(line) < self._born + 4:
                raise InputError(
                    Message("The list is cut short here. Download it again."), "file", line=number
                )
            try:
                yield self._player(line.rstrip("\n\0\x1a").ljust(self._width))
            except RowError as error:
                yield BadLine(number, error.args[0])

    def _player(self, line: str) -> ListedPlayer:
        fide_id, name = line[self._details[0]], line[self._details[1]]
        if not _FEDERATION_AND_SEX.match(line, self._federation):
            name, line = self._name_in_place(line)
        if not self._in_place.fullmatch(line, self._ratings):
            line = self._figures_in_place(line)
        federation, sex, title, women_title = [line[cell] for cell in self._details[2:]]
        *figures, born, flag = [line[cell] for cell in self._figures]
        ratings = {
            pool: listed_rating(pool, figures[at], figures[at + 1], figures[at + 2], flag)
            for pool, at in zip(self.pools, (0, 3, 6), strict=False)
        }
        return listed_player(fide_id, name, federation, sex, title, women_title, born, ratings)

    def _name_in_place(self, line: str) -> tuple[str, str]:
        """A name that is too long, or padded by its bytes, moves the rest of its line."""
        start = self._details[1].start
        found = [each.start() for each in _FEDERATION_AND_SEX.finditer(line, start)]
        if not found and not line[: self._federation].endswith(" "):
            raise RowError(Message("The federation and sex are not in their columns."))
        blank = line[self._details[2]].isspace() or line[self._details[3]].isspace()
        end = min(found, key=lambda at: abs(at - self._federation), default=self._federation)
        if blank and line.isascii() and end < self._federation:
            end = self._federation  # capitals inside the name, on a row without one of the two
        return line[start:end], (" " * self._federation + line[end:]).ljust(self._width)

    def _figures_in_place(self, line: str) -> str:
        """Long titles push all the figures to the right, or only the first rating."""
        digit = _DIGIT.search(line, self._titles)
        head = line[: self._ratings]
        if not digit:
            return head
        for start in range(self._ratings + 1, digit.start() + 1):
            figures = line[start:].ljust(self._width - self._ratings)
            if self._in_place.fullmatch(figures):
                return head + figures
        first, games, k = self._figures[:3]
        rating = _SPILT_TITLES.sub("", line[first], count=1).strip()
        if (len(rating) < 3 and line[k].strip(" 0")) or digit.start() < first.start:
            raise RowError(Message("The rating is not in its column."))
        line = head + rating.ljust(first.stop - first.start) + line[games.start :]
        if not self._in_place.fullmatch(line, self._ratings):
            raise RowError(Message("The ratings and birth year are not in their columns."))
        return line


def _number_pattern(width: int) -> str:
    """A cell that is blank, or starts with a number that a space ends."""
    cells = [rf"\d{{{digits}}} {{{width - digits}}}" for digits in range(min(width, 5))]
    return f"(?:{'|'.join(cells)})"

"""FIDE's rating list as it is downloaded: TXT or XML, zipped or not, combined or one pool's."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import PurePath

from elocalc.model.change import Note
from elocalc.model.errors import InputError, on_line
from elocalc.model.message import Joined, Message
from elocalc.readers.formats.fide_list import txt, xml
from elocalc.readers.formats.fide_list.player import POOLS, BadLine, ListedPlayer, ListedRating
from elocalc.readers.formats.text import first_text, open_text
from elocalc.readers.formats.unpack import unpack
from elocalc.readers.source import Source

__all__ = ["POOLS", "FideList", "ListedPlayer", "ListedRating", "is_fide_list"]

_SAMPLE = 64 * 1024
_POOL = re.compile("|".join(POOLS))
# A few odd rows among millions must not cost the whole list; more mean that the file is damaged.
_ROWS_PER_FAULT = 1000
_MOST_FAULTS = 2000


def is_fide_list(source: Source, encoding: str | None = None) -> bool:
    """Whether this file, or one inside it, starts as a list does. It may still be broken."""
    return bool(_lists_in(source, encoding))


class FideList:
    """A list to stream: iterating over it gives each `ListedPlayer`, in the file's order.

    `pools` are those that it covers. One pool's list does not name its pool, which comes from
    `pool`, else from the file's name, else is assumed to be standard. `month` is the first day of
    the month that the header or the file's name gives, if one does. `notes` are complete once the
    players have been read.
    """

    def __init__(
        self, source: Source, *, pool: str | None = None, encoding: str | None = None
    ) -> None:
        found = _lists_in(source, encoding)
        if len(found) != 1:
            raise InputError(
                Message("It holds several lists. Unpack it, and give them one at a time.")
                if found
                else Message(
                    "This is not FIDE's rating list. Give its TXT or XML download, zipped or not."
                ),
                "file",
                source=source.name,
            )
        self.source, start = found[0]
        self._encoding = encoding
        names = " ".join(PurePath(each.name).name for each in (self.source, source)).lower()
        named = _POOL.search(names)
        own = pool or (named[0] if named else "standard")
        try:
            self._layout = (
                xml.XmlLayout(start, own) if start.re is xml.START else txt.TxtLayout(start[0], own)
            )
        except InputError as error:
            raise error.at(self.source.name) from None
        self.pools: tuple[str, ...] = self._layout.pools
        self.month: date | None = self._layout.month or txt.month_in(names)
        self.pool_assumed = not (pool or named or self._layout.names_pools)
        self._faults: list[BadLine] = []
        self.bytes_read: Callable[[], int] = lambda: 0  # of `source`, while iterating

    def __iter__(self) -> Iterator[ListedPlayer]:
        count, self._faults = 0, []
        try:
            with open_text(self.source, self._encoding) as stream:
                self.bytes_read = stream.buffer.tell
                for row in self._layout.rows(stream):
                    if isinstance(row, ListedPlayer):
                        count += 1
                        yield row
                        continue
                    self._faults.append(row)
                    if len(self._faults) > _MOST_FAULTS:
                        raise self._damaged()
            if len(self._faults) * _ROWS_PER_FAULT > count:
                raise self._damaged()
            if not count:
                raise InputError(Message("The list holds no players. Download it again."), "file")
        except InputError as error:
            raise error.at(self.source.name) from None

    @property
    def notes(self) -> list[Note]:
        lines = [Joined(": ", [on_line(fault.line), fault.cause]) for fault in self._faults]
        notes = Note.listing(
            "list_rows_skipped",
            Message("These rows cannot be read, so they are left out. {items}"),
            lines,
        )
        if self.pool_assumed:
            text = Message(
                "The list does not say if it is for standard, rapid or blitz. Standard is assumed."
            )
            notes.append(Note("list_pool_assumed", text))
        return notes

    def _damaged(self) -> InputError:
        line, cause = self._faults[0]
        return InputError(
            cause, "file", line=line, advice=Message("Correct the row, or download the list again.")
        )


def _lists_in(source: Source, encoding: str | None) -> list[tuple[Source, re.Match[str]]]:
    found = []
    for member in unpack(source):
        sample = txt.plain(first_text(member, _SAMPLE, encoding))
        if start := xml.START.match(sample) or txt.HEADER.search(sample):
            found.append((member, start))
    return found

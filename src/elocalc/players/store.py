"""Reading the imported list. No message names its path, since a site's visitors see them too."""

import sqlite3
import threading
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from os import fsencode
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from elocalc.model.errors import InputError
from elocalc.model.identity.spelling import untitled
from elocalc.model.message import Message
from elocalc.players import schema
from elocalc.players.distribution import Distribution
from elocalc.players.folder import DataDir, stores
from elocalc.players.terms import Search
from elocalc.readers.formats.fide_list import ListedPlayer

_BY_NAME = (
    f"SELECT {schema.COLUMNS} FROM names CROSS JOIN players ON place = names.rowid "
    "WHERE names MATCH ? ORDER BY names.rowid LIMIT ?"
)
_IDS_AT_ONCE = 500
_LONGEST_ID = 15


class StoreError(InputError):
    """There is an imported list, but it cannot be used."""


@dataclass(frozen=True, slots=True)
class ListedPool:
    """Where one pool's ratings came from. Pools imported one by one can differ."""

    month: date  # its first day
    month_assumed: bool  # the list did not give it, so it is that of the file's date
    own_flags: bool  # False for rapid and blitz from a combined list, whose one flag is standard's


class PlayerList:
    """One import, which never changes. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._active: dict[str, Distribution] = {}
        try:
            address = read_only_address(path.absolute())
            self._db = sqlite3.connect(address, uri=True, check_same_thread=False)
        except sqlite3.Error:
            raise _unusable(Message("The imported FIDE list cannot be opened.")) from None
        weakref.finalize(self, self._db.close)
        version = self._rows("PRAGMA user_version")[0][0]
        if version > schema.VERSION:
            raise _unusable(
                Message(
                    "The imported FIDE list is from a newer version of elocalc. Upgrade "
                    "elocalc to use it."
                )
            )
        if 0 < version < schema.VERSION:
            raise _unusable(Message("The imported FIDE list is from an older version of elocalc."))
        try:
            self.pools = {
                pool: ListedPool(date.fromisoformat(month), bool(assumed), bool(own_flags))
                for pool, month, assumed, own_flags in self._rows("SELECT * FROM pools")
            }
            self._newest = max(self.pools.values(), key=lambda each: each.month)
        except (TypeError, ValueError):
            raise _unusable(Message("The imported FIDE list is damaged.")) from None

    @property
    def month(self) -> date:
        """The first day of the newest pool's month."""
        return self._newest.month

    def origin(self, pool: str) -> ListedPool:
        """That of the ratings which count in `pool`: standard's, where it was not imported."""
        return self.pools.get(pool) or self.pools.get("standard") or self._newest

    def get_many(self, ids: Iterable[str | int]) -> dict[str, ListedPlayer]:
        """The listed players among these FIDE IDs, by ID."""
        numbers = [int(each) for each in set(map(str, ids)) if _is_id(each)]
        found: dict[str, ListedPlayer] = {}
        for start in range(0, len(numbers), _IDS_AT_ONCE):
            some = numbers[start : start + _IDS_AT_ONCE]
            query = (
                f"SELECT {schema.COLUMNS} FROM players WHERE id IN ({','.join('?' * len(some))})"
            )
            found |= {str(row[0]): schema.from_row(row) for row in self._rows(query, some)}
        return found

    def of_federations(self, codes: Sequence[str]) -> list[ListedPlayer]:
        blanks = ",".join("?" * len(codes))
        query = f"SELECT {schema.COLUMNS} FROM players WHERE federation IN ({blanks})"
        return [schema.from_row(row) for row in self._rows(query, codes)]

    def find(self, text: str, limit: int = 10) -> list[ListedPlayer]:
        """By FIDE ID, or by parts of the name in any order, case or accent, after any title.

        Whole words come first, then beginnings of words, then four or more letters inside one;
        and in each of these, the highest rated first.
        """
        if _is_id(text.strip()):
            return list(self.get_many([text.strip()]).values())
        # `Im` is a name too, so a title in small letters is dropped only as a last resort.
        spellings = dict.fromkeys([untitled(text), text, untitled(text.upper())])
        return next(filter(None, (self._by_name(each, limit) for each in spellings)), [])

    def _by_name(self, text: str, limit: int) -> list[ListedPlayer]:
        search = Search(text)
        if not search.beginning:
            return []
        rows = self._rows(_BY_NAME, (search.beginning, limit))
        whole = [row for row in rows if search.is_whole(row[1])]
        if len(whole) < len(rows) == limit:
            whole = self._rows(_BY_NAME, (search.whole, limit))
        elif len(rows) < limit and search.inside != search.beginning:
            candidates = self._rows(_BY_NAME, (search.inside, 3 * limit))
            rows += [row for row in candidates if search.is_inside(row[1])]
        return [schema.from_row(row) for row in list(dict.fromkeys(whole + rows))[:limit]]

    def active(self, pool: str) -> Distribution:
        """The ratings of the active players in `pool`."""
        if pool not in self._active:
            query = "SELECT rating, players FROM active WHERE pool = ? ORDER BY rating"
            self._active[pool] = Distribution(self._rows(query, [pool]))
        return self._active[pool]

    def check(self) -> None:
        """Read every player, to raise `StoreError` now if the file is damaged."""
        self._rows("SELECT count(name) FROM players")

    def _rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except sqlite3.Error:
            raise _unusable(Message("The imported FIDE list is damaged.")) from None


def read_only_address(path: PurePath) -> str:
    """A store's URI. SQLite takes no host there, so a network path's server goes in the path."""
    place = path.as_posix()
    rooted = place if place.startswith("/") else f"/{place}"
    return f"file://{quote(fsencode(rooted), '/:')}?mode=ro&immutable=1"


def open_list(data_dir: DataDir = None) -> PlayerList | None:
    """The newest import, or None. It is cheap to call again. Raises `StoreError`."""
    while found := stores(data_dir):
        try:
            status = found[-1].stat()
        except OSError:
            if stores(data_dir) == found:
                raise _unusable(Message("The imported FIDE list cannot be opened.")) from None
            continue  # an import has just replaced it
        return _opened(found[-1], status.st_mtime_ns, status.st_size)
    return None


@lru_cache(1)
def _opened(path: Path, *version: int) -> PlayerList:
    return PlayerList(path)


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) <= _LONGEST_ID


def _unusable(cause: Message) -> StoreError:
    return StoreError(
        cause,
        advice=Message("Import it again with: elocalc players import"),
    )

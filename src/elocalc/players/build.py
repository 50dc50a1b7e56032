"""Writing a store. It gets its name only when it is complete, so a reader never sees a part."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.players import schema
from elocalc.players.folder import next_store, stores
from elocalc.players.store import ListedPool, PlayerList, read_only_address
from elocalc.players.terms import terms_of
from elocalc.readers.formats.fide_list import POOLS, ListedPlayer

# Told the stage, how much of it is done, and out of how much if that is known.
Progress = Callable[[str, int, int | None], None]

_WORKSHOP = ".importing-"
_ABANDONED_AFTER = 24 * 3600  # seconds
_TRIES = 50
_BATCH = 20_000
# No journal: a file that is not finished is thrown away.
_SETTINGS = """
    PRAGMA main.journal_mode = OFF; PRAGMA main.synchronous = OFF; PRAGMA main.cache_size = -16000;
    PRAGMA work.journal_mode = OFF; PRAGMA work.synchronous = OFF; PRAGMA work.cache_size = -48000;
"""


class Counts(NamedTuple):
    players: int  # in the list that was read
    repeated: int  # rows whose FIDE ID an earlier row had


@contextmanager
def workshop(folder: Path) -> Iterator[Path]:
    """A folder for an import's unfinished files, on the disk where the store will be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for left in folder.glob(f"{_WORKSHOP}*"):  # by an import that was killed
            with suppress(FileNotFoundError):  # or by one that has just finished
                if time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                    shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(
            prefix=_WORKSHOP, dir=folder, ignore_cleanup_errors=True
        ) as place:
            yield Path(place)
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            Message(
                "The list cannot be stored in {folder} ({reason}).",
                folder=folder,
                reason=getattr(error, "strerror", None) or error,
            ),
            advice=Message("Make room there, or choose another folder with --data-dir."),
        ) from None


def write_store(
    place: Path,
    players: Iterable[ListedPlayer],
    pools: Mapping[str, ListedPool],
    previous: PlayerList | None,
    target: Path,
    progress: Progress,
) -> Counts:
    """Make the store in a `workshop`, with `previous`'s other pools, and put it in use.

    `target` is the name that was next when `previous` was looked up.
    """
    draft = place / "store.sqlite"
    kept = {} if previous is None else {p: v for p, v in previous.pools.items() if p not in pools}
    with closing(sqlite3.connect(draft, uri=True)) as db:
        db.execute("ATTACH ? AS work", [str(place / "work.sqlite")])
        if previous and kept:
            with _turn(target):
                db.execute("ATTACH ? AS previous", [read_only_address(previous.path.absolute())])
        db.executescript(_SETTINGS + schema.TABLES)
        counts = _take_in(db, players)
        progress(Message("Sorting"), 0, None)
        if kept:
            _carry_over(db, kept)
        _sort(db, {**kept, **pools})
        _index_names(db, progress)
        db.commit()
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    with _turn(target):
        draft.replace(target)
    for old in stores(place.parent)[:-1]:
        with suppress(OSError):  # Windows keeps an open file; the next import removes it
            old.unlink()
    return counts


@contextmanager
def _turn(target: Path) -> Iterator[None]:
    """Hold off other imports for a moment. Refuse this one if another has finished meanwhile."""
    overtaken = InputError(
        Message("Another import ran at the same time, so this list is not stored. Import it again.")
    )
    claim = target.with_name(f"{_WORKSHOP}{target.stem}")
    for _ in range(_TRIES):
        with suppress(FileExistsError):
            claim.mkdir()  # which only one process can
            break
        time.sleep(0.02)
    else:
        raise overtaken
    try:
        if next_store(target.parent) != target:
            raise overtaken
        yield
    finally:
        claim.rmdir()


def _take_in(db: sqlite3.Connection, players: Iterable[ListedPlayer]) -> Counts:
    rows = 0

    def counted() -> Iterator[list[object]]:
        nonlocal rows
        for player in players:
            rows += 1
            yield schema.to_row(player)

    columns = schema.COLUMNS.replace("id", "id INTEGER PRIMARY KEY", 1)
    db.execute(f"CREATE TABLE work.incoming ({columns})")
    blanks = ",".join("?" * len(columns.split(",")))
    taken = db.executemany(f"INSERT OR IGNORE INTO incoming VALUES ({blanks})", counted()).rowcount
    return Counts(taken, rows - taken)


def _carry_over(db: sqlite3.Connection, pools: Iterable[str]) -> None:
    ratings = [name for pool in pools for name in schema.POOL_COLUMNS[pool]]
    columns = ", ".join([*schema.DETAILS, *ratings])
    db.execute(
        f"INSERT INTO incoming ({columns}) SELECT {columns} FROM previous.players WHERE true "
        f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{c} = excluded.{c}' for c in ratings)}"
    )


def _sort(db: sqlite3.Connection, pools: Mapping[str, ListedPool]) -> None:
    best = f"max({', '.join(f'coalesce({pool}, 0)' for pool in POOLS)})"
    db.execute(
        f"INSERT INTO main.players ({schema.COLUMNS}) "
        f"SELECT {schema.COLUMNS} FROM incoming ORDER BY {best} DESC, name, id"
    )
    db.execute("CREATE UNIQUE INDEX main.by_id ON players (id)")
    for pool in filter(pools.__contains__, POOLS):
        each = pools[pool]
        db.execute(
            "INSERT INTO main.pools VALUES (?, ?, ?, ?)",
            (pool, each.month.isoformat(), each.month_assumed, each.own_flags),
        )
        db.execute(
            f"INSERT INTO main.active SELECT ?, {pool}, count(*) FROM main.players "
            f"WHERE {pool}_active GROUP BY {pool}",
            [pool],
        )


def _index_names(db: sqlite3.Connection, progress: Progress) -> None:
    (total,) = db.execute("SELECT max(place) FROM main.players").fetchone()
    db.execute("INSERT INTO main.names (names, rank) VALUES ('hashsize', 16000000)")
    # Small pages let a rare name skip through the long list of a common initial.
    db.execute("INSERT INTO main.names (names, rank) VALUES ('pgsz', 500)")
    for done in range(0, total, _BATCH):
        progress(Message("Indexing"), done, total)
        query = "SELECT place, name FROM main.players WHERE place > ? LIMIT ?"
        rows = [(place, terms_of(name)) for place, name in db.execute(query, (done, _BATCH))]
        db.executemany("INSERT INTO main.names (rowid, terms) VALUES (?, ?)", rows)
    db.execute("INSERT INTO main.names (names) VALUES ('optimize')")
    progress(Message("Indexing"), total, total)

"""Importing a list, from a file or an address."""

import os
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Joined, Message, Month
from elocalc.model.notebook import short_repr
from elocalc.players.build import Progress, workshop, write_store
from elocalc.players.folder import DataDir, data_folder, next_store
from elocalc.players.store import ListedPool, PlayerList, StoreError, open_list
from elocalc.readers.formats.fide_list import POOLS, FideList, ListedPlayer
from elocalc.readers.source import Source
from elocalc.systems.fide.editions import parse_pool

FIDE_URL = "https://ratings.fide.com/download/players_list.zip"

_REPORT_EVERY = 10_000  # players


@dataclass(frozen=True, slots=True)
class ImportedList:
    players: int
    pools: tuple[str, ...]
    month: date  # its first day
    month_assumed: bool
    folder: Path
    notes: tuple[Note, ...]

    __repr__ = short_repr("players", "month", "notes")


def import_players(
    source: str | os.PathLike[str] | Source = FIDE_URL,
    *,
    pool: str | None = None,
    month: date | str | None = None,
    encoding: str | None = None,
    data_dir: DataDir = None,
    progress: Progress = lambda stage, done, total: None,
) -> ImportedList:
    """Import FIDE's list from a file or URL, whole or not at all.

    A combined list replaces the one in use. One pool's list replaces that pool and keeps the
    others. `pool` and `month` (`2026-10`) are for a file that does not give its own.

    >>> import_players("players_list.zip", month="2026-10").pools  # doctest: +SKIP
    ('standard', 'rapid', 'blitz')
    """
    pool = None if pool is None else parse_pool(pool)
    given = None if month is None else _parse_month(month)
    folder = data_folder(data_dir)
    with workshop(folder) as place:
        file = _fetched(source, place, progress)
        listed = FideList(file, pool=pool, encoding=encoding)
        stated = given or listed.month
        first_day = stated or _month_made(file.path)
        pools = {
            each: ListedPool(first_day, not stated, each == "standard" or len(listed.pools) == 1)
            for each in listed.pools
        }
        target = next_store(folder)
        previous, notes = _previous(folder, pools)
        counts = write_store(place, _reported(listed, progress), pools, previous, target, progress)
    if not stated:
        text = Message(
            "The list does not give its month. From the file's date, {month} is "
            "assumed. If that is wrong, import it again with --month.",
            month=Month(first_day),
        )
        notes.append(Note("list_month_assumed", text, {"month": first_day}))
    if counts.repeated:
        text = Message(
            "{count:,} row is left out, because an earlier row has its FIDE ID.",
            "{count:,} rows are left out, because an earlier row has their FIDE ID.",
            count=counts.repeated,
        )
        notes.append(Note("list_ids_repeated", text, {"rows": counts.repeated}))
    notes = [*listed.notes, *notes]
    return ImportedList(counts.players, listed.pools, first_day, not stated, folder, tuple(notes))


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _parse_month(month: date | str) -> date:
    try:
        short = isinstance(month, str) and re.fullmatch(r"\d{4}-\d\d?", month.strip())
        return values.parse_date(f"{short[0]}-01" if short else month).replace(day=1)
    except InputError:
        raise InputError(
            Message("{value} is not a month.", value=quote(month)),
            "month",
            advice=Message("Type one such as 2026-10."),
        ) from None


def _fetched(source: str | os.PathLike[str] | Source, place: Path, progress: Progress) -> Source:
    if isinstance(source, Source):
        return source
    if not (isinstance(source, str) and is_url(source)):
        return Source.from_path(source)
    from elocalc.players.download import download

    download(source, place / "download", progress)
    return replace(Source.from_path(place / "download"), name=source)


def _month_made(path: Path | None) -> date:
    """A zip's member keeps the date on which FIDE made it; a plain file has only its own."""
    if path is None:
        return date.today().replace(day=1)
    with (
        suppress(zipfile.BadZipFile, ValueError, NotImplementedError),
        zipfile.ZipFile(path) as zip,
    ):
        year, month = max(zip.infolist(), key=lambda member: member.file_size).date_time[:2]
        if year > 1980:  # which stands for no date
            return date(year, month, 1)
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).date().replace(day=1)


def _previous(
    folder: Path, pools: Mapping[str, ListedPool]
) -> tuple[PlayerList | None, list[Note]]:
    """The list in use, if it has pools that the new one lacks."""
    if len(pools) == len(POOLS):
        return None, []
    try:
        previous = open_list(folder)
        if previous:
            previous.check()
    except StoreError:
        text = Message(
            "The previous list could not be read, so its ratings at other speeds are not kept."
        )
        return None, [Note("list_pools_lost", text)]
    listed = previous.pools if previous else {}
    kept = {pool: each.month for pool, each in listed.items() if pool not in pools}
    which = Joined(
        ", ",
        (
            Message("{pool} ({month})", pool=pool, month=Month(month))
            for pool, month in kept.items()
        ),
    )
    note = Note(
        "list_pools_kept",
        Message("These ratings are kept from the previous import: {ratings}.", ratings=which),
        {"months": kept},
    )
    return (previous, [note]) if kept else (None, [])


def _reported(listed: FideList, progress: Progress) -> Iterator[ListedPlayer]:
    progress(Message("Reading"), 0, None)
    with listed.source.open() as stream:
        size = stream.seek(0, os.SEEK_END)  # which also finds a damaged archive before the work
    for count, player in enumerate(listed):
        if count % _REPORT_EVERY == 0:
            progress(Message("Reading"), listed.bytes_read(), size)
        yield player

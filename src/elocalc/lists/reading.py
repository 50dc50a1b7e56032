"""The files of a run, read as every command reads them: its games, its list and its aliases."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from elocalc.lists import notes
from elocalc.lists.carried import carried_list
from elocalc.lists.parquet import is_parquet, read_parquet
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.identity import any_order
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.tournament import PlayerRow, Reading
from elocalc.readers import detect
from elocalc.readers.formats.fide_list import FideList, is_fide_list
from elocalc.readers.formats.sheets import read_sheets
from elocalc.readers.formats.unpack import ZIP, first_bytes, unpack
from elocalc.readers.player_table import read_player_table
from elocalc.readers.ratings import check_scale
from elocalc.readers.source import Source
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.ratings import FIDE
from elocalc.systems.system import System

_SUMMARY = re.compile(rb'\{"system":("[\w-]+"),"period"')


@dataclass(frozen=True, slots=True)
class StartingList:
    """The list that a run starts from, with its cells as they were typed."""

    rows: Sequence[PlayerRow] = ()
    source: str = ""
    system: str = ""  # where the file names it apart from its rows
    official: bool = False  # FIDE's own, whose K is all that tells of a career
    notes: Sequence[Note] = ()

    @property
    def as_of(self) -> date | None:
        return max((row.as_of for row in self.rows if row.as_of), default=None)


def read_games(sources: Sequence[Source], **options: Any) -> Reading:
    """One reading of all the files. `options` are those of `detect.read`."""
    members = [member for source in sources for member in unpack(source)]
    if any(map(is_parquet, members)):
        sources = [_as_text(member, options.get("encoding")) for member in members]
    reading = detect.read(*sources, **options)
    if reading.card:
        cause = Message("This is one player's card.")
        advice = Message("Give a list of games, with white, black and result.")
        raise InputError(cause, "file", source=reading.source, advice=advice)
    return reading


def _as_text(source: Source, encoding: str | None = None) -> Source:
    """A Parquet file as the CSV that it would be saved as; any other as it is."""
    if not is_parquet(source):
        return source
    headings, rows = read_parquet(source)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows(rows)
    try:
        return Source.from_bytes(source.name, text.getvalue().encode(encoding or "utf-8-sig"))
    except (LookupError, UnicodeError):
        cause = Message("A Parquet file has its own encoding.")
        raise InputError(
            cause, "encoding", source=source.name, advice=Message("Leave this out.")
        ) from None


def read_list(source: Source, system: System, encoding: str | None) -> StartingList:
    """A table in any format, an earlier run's list, or FIDE's."""
    member, *others = unpack(source)
    head = first_bytes(member, 100)
    if not head.startswith((b"PAR1", *ZIP)) and is_fide_list(source, encoding):
        check_scale(FIDE.name, system, source.name)
        return _fide_list(source, system.list_column, encoding)
    if b"<!doctype html>" in head and (carried := carried_list(member, system)):
        source, encoding = carried, None
    elif is_parquet(member) and not others:
        source, encoding = _as_text(member), None
    summary = _SUMMARY.match(head)
    table = read_player_table(source, encoding=encoding, system=system.name)
    written = json.loads(summary[1]) if summary else ""
    return StartingList(table.rows, member.name, written, notes=table.notes)


def open_fide_list(source: Source, pool: str, encoding: str | None) -> tuple[FideList, list[Note]]:
    """FIDE's list, if it has the run's pool; and what is assumed about it."""
    listing = FideList(source, encoding=encoding)
    assumed = bool(listing.pool_assumed and pool)
    if assumed:
        listing = FideList(source, pool=pool, encoding=encoding)
    if pool and pool not in listing.pools:
        raise InputError(
            Message(
                "This is FIDE's {given} list, but the games are to be rated as {pool}.",
                given=notes.POOLS[listing.pools[0]],
                pool=notes.POOLS[pool],
            ),
            "file",
            advice=Message(
                "Give the {pool} list, or the system {system}.",
                pool=notes.POOLS[pool],
                system=SYSTEM_NAMES[listing.pools[0]],
            ),
            source=source.name,
        )
    said = [notes.list_pool_assumed(pool)] if assumed else []
    return listing, said + [notes.list_undated()] * (not listing.month)


def _fide_list(source: Source, pool: str, encoding: str | None) -> StartingList:
    """A system without a pool takes the list's first, without its K."""
    listing, said = open_fide_list(source, pool, encoding)
    rows, borrowed = [], 0
    for each in listing:
        held = each.rating_in(pool or listing.pools[0])
        facts: dict[str, object] = {"k": pool and held and held.k, "born": each.born}
        if pool and held and held.pool != pool:
            borrowed += 1
            facts["games_played"] = "0"  # new in this pool
        facts |= {"federation": each.federation, "title": each.title}
        cells = {name: str(value) for name, value in facts.items() if value}
        rating = held.rating if held else None
        rows.append(PlayerRow(each.name, rating, each.id, listing.month, cells))
    said += [*listing.notes, *notes.standard_rating_used(pool, borrowed)]
    return StartingList(rows, source.name, official=bool(pool), notes=said)


def read_aliases(source: Source, encoding: str | None) -> dict[str, str]:
    """A table with the columns `alias` and `player`."""
    aliases: dict[str, str] = {}
    for line, alias, player in _alias_rows(source, encoding):
        if not (alias and player):
            cause = Message("This row needs both an alias and its player.")
            advice = Message("Fill it in, or remove it.")
            raise InputError(cause, "aliases", source=source.name, line=line, advice=advice)
        if aliases.setdefault(alias, player) != player:
            cause = Message("{alias} is given for two players.", alias=quote(alias))
            advice = Message("Keep one row.")
            raise InputError(cause, "aliases", source=source.name, line=line, advice=advice)
    return aliases


def with_aliases(listed: StartingList, aliases: Mapping[str, str]) -> StartingList:
    """A row under an alias takes its player's name, or gives way to that player's own row."""
    if not any(aliases.get(row.name, row.name) != row.name for row in listed.rows):
        return listed
    staying = [row for row in listed.rows if aliases.get(row.name, row.name) == row.name]
    names = {any_order(text) for row in staying for text in (row.name, row.id)}
    rows, dropped = [], []
    for row in listed.rows:
        name, seen = row.name, {row.id}
        while aliases.get(name, name) not in (seen := seen | {name}):
            name = aliases[name]
        if name == row.name:
            rows.append(row)
        elif any_order(name) in names:
            rating = row.rating or Message("unrated")
            dropped.append(
                Message("{alias} ({rating}) for {name}", alias=row.name, rating=rating, name=name)
            )
        else:
            names.add(any_order(name))
            rows.append(replace(row, name=name))
    return replace(listed, rows=rows, notes=(*listed.notes, *notes.rows_merged(dropped)))


def _alias_rows(source: Source, encoding: str | None) -> Iterator[tuple[int, str, str]]:
    source, found = _as_text(unpack(source)[0], encoding), False
    for sheet in read_sheets(source, detect.format_of(source, encoding), encoding, {}):
        places = None
        for row in sheet.rows:
            if places:
                alias, player = ((row.cells[at : at + 1] or [""])[0] for at in places)
                yield row.line, alias, player
            elif {"alias", "player"} <= {*(headings := [*map(fold, row.cells)])}:
                places, found = (headings.index("alias"), headings.index("player")), True
    if not found:
        cause = Message("This file has no table of aliases.")
        advice = Message("It needs the headings alias and player.")
        raise InputError(cause, "aliases", source=source.name, advice=advice)

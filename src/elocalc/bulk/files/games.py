"""Files of games in any format, as one stream of batches."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial

import polars as pl

from elocalc.bulk import cells
from elocalc.bulk.columns import game_columns
from elocalc.bulk.files.findings import Findings
from elocalc.bulk.files.parquet import is_parquet, parquet_batches
from elocalc.bulk.files.pgn import pgn_batches
from elocalc.bulk.files.text import Tables
from elocalc.bulk.ledger import SIDE_FACTS, SIDES, Batch
from elocalc.model.errors import InputError, quote
from elocalc.model.periods import LONGEST_WHOLE
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers import detect
from elocalc.readers.content import NoGamesError
from elocalc.readers.source import Source
from elocalc.readers.tables import captions, details
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.sheets import read_sheets
from elocalc.readers.unpack import first_bytes, unpack

_SAMPLE = 256 * 1024
_TOLD_ANYWAY = ("near_duplicate_names",)


class GameFiles:
    """`on` replaces the dates of tournament reports, as their first day."""

    def __init__(
        self,
        sources: Iterable[Source],
        *,
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
        on: date | None = None,
    ) -> None:
        self._sources, self._encoding, self._named, self._on = sources, encoding, columns or {}, on
        self.findings = Findings()

    def __iter__(self) -> Iterator[Batch]:
        """The next batch is read while the caller works on this one."""
        batches = self._batches()
        with ThreadPoolExecutor(1) as reader:
            coming = [reader.submit(next, batches, None) for _ in range(3)]
            while batch := coming.pop(0).result():
                coming.append(reader.submit(next, batches, None))
                yield batch

    def _batches(self) -> Iterator[Batch]:
        seen: dict[int, list[Source]] = {}
        for source in self._sources:
            members, refusals = unpack(source), []
            for member in members:
                try:
                    rows = 0
                    for batch in self._read(member):
                        rows += batch.frame.height
                        yield batch
                    if not rows:
                        raise NoGamesError("It holds no games. Choose another file.", "file")
                    _check_new(member, seen)
                except NoGamesError as error:
                    refusals.append(error.at(member.name))
                except InputError as error:
                    raise error.at(member.name) from None
            if len(refusals) == len(members):
                raise refusals[0]
            self.findings.skipped_files += [error.source for error in refusals]

    def _read(self, source: Source) -> Iterator[Batch]:
        find = partial(game_columns, named=self._named)
        if is_parquet(source):
            yield from parquet_batches(source, find)
            return
        kind = detect.format_of(source, self._encoding)
        tables = Tables(source, find, "result", self._named, _needs_reader)
        batches: Iterable[Batch] | None = None
        if kind == "pgn":
            batches = pgn_batches(source, self._encoding, self.findings)
        elif kind == "text":
            batches = tables.stream(self._encoding)
        elif kind == "spreadsheet":
            batches = tables.workbook(read_sheets(source, kind, self._encoding, self._named))
        if batches is None:
            yield from self._tournaments(source)
        else:
            yield from batches
            self.findings.skipped_lines += [f"{source.name}, {each}" for each in tables.skipped]

    def _tournaments(self, source: Source) -> Iterator[Batch]:
        """Tournament reports, crosstables and web pages, which are small."""
        reading = detect.read(source, encoding=self._encoding, columns=self._named)
        if reading.card:
            raise InputError(
                "This is one player's card. Give a list of games, with white, black and result.",
                "file",
            )
        notes = [*reading.notes, *(note for each in reading.tournaments for note in each.notes)]
        self.findings.said += [note for note in notes if note.code not in _TOLD_ANYWAY]
        for number, event in enumerate(reading.tournaments):
            self.findings.minutes.add(event.minutes)
            self.findings.sites.add(event.site_ratings)
            names = Counter(player.name for player in event.players if not player.id)
            for name in (name for name, count in names.items() if count > 1):
                message = f"Several players are named {quote(name)}. Give them IDs, or other names."
                raise InputError(message, "file")
            frame = pl.DataFrame(list(_rows(event, self._on)), infer_schema_length=None)
            frame = frame.with_columns(event=pl.lit(f"{event.name} ({source.name}, {number + 1})"))
            yield Batch(frame.drop("line"), source.name, frame["line"], whole_event=True)


def _needs_reader(table: Section) -> bool:
    """Whether a table is laid out for people, as pairing lists are, and not a value to a column."""
    if not table.has("date"):
        titles = [*table.captions, *filter(table.is_remark, table.rows)]
        rounds = filter(None, map(captions.round_heading, titles))
        if any(day for _, day in rounds) or captions.event_heading(table.captions)[0].start:
            return True
    if table.has("white_rating"):
        return False
    names = (table.get(row, side) for row in table.rows for side in SIDES)
    return table.has("white_national_rating") or any(map(_has_rating, names))


def _has_rating(name: str) -> bool:
    try:
        return name.endswith(")") and details.named_player(name).rating is not None
    except InputError:
        return False


def _rows(event: Tournament, on: date | None) -> Iterator[dict[str, object]]:
    last_round = max((each.round or 0 for each in event.pairings), default=0)
    short = event.start and event.end and (event.end - event.start).days < LONGEST_WHOLE
    for each in sorted(event.pairings, key=lambda pairing: pairing.round or 0):
        estimate = event.end if short and each.round == last_round > 1 else event.start
        yield {
            **_sides(event, each),
            "result": cells.spelt((each.result, each.black_result)),
            "date": None if on else each.on or estimate,
            "line": each.line,
        }


def _sides(event: Tournament, pairing: Pairing) -> dict[str, str | None]:
    found: dict[str, object] = {}
    for side in SIDES:
        index = getattr(pairing, side)
        player = Player("bye") if index is None else event.players[index]
        found[side] = player.name
        found[f"{side}_rating"] = getattr(pairing, f"{side}_rating") or player.rating
        found |= {f"{side}_{fact}": getattr(player, fact) for fact in SIDE_FACTS}
    return {name: str(value) if value else None for name, value in found.items()}


def _check_new(source: Source, seen: dict[int, list[Source]]) -> None:
    alike = seen.setdefault(hash(first_bytes(source, _SAMPLE)), [])
    for earlier in alike:
        with earlier.open() as one, source.open() as other:
            while (block := one.read(_SAMPLE)) == other.read(_SAMPLE):
                if not block:
                    raise InputError(
                        f"It is the same as {earlier.name}, so its games would count twice. "
                        "Give it once.",
                        "file",
                    )
    alike.append(source)

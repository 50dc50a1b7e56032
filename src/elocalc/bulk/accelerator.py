"""The way in for files: a result, or `HandOver` for the exact engine."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from elocalc.bulk import pgn, players, tables
from elocalc.bulk.columns import file_table
from elocalc.bulk.games import Games, joined
from elocalc.bulk.run import check_system, run
from elocalc.lists import reading
from elocalc.lists.faults import Faults
from elocalc.lists.parquet import is_parquet
from elocalc.lists.plan import RunOptions
from elocalc.lists.result import HandOver, ListResult
from elocalc.model.errors import InputError
from elocalc.readers.content import NoGamesError
from elocalc.readers.detect import format_of
from elocalc.readers.formats.fide_list import is_fide_list
from elocalc.readers.formats.unpack import first_bytes, unpack
from elocalc.readers.options import Options
from elocalc.readers.repeats import Files
from elocalc.readers.source import Source


def rate_files(
    plan: RunOptions,
    games: Sequence[Source],
    listed: Source | None,
    *,
    history: bool,
    skip_bad: bool,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    repeats: str = "",
) -> ListResult:
    check_system(plan)
    members = [member for source in games for member in unpack(source)]
    kinds = [_kind(member, encoding) for member in members]
    faults = Faults(skip=skip_bad)
    start = _starting_list(listed, plan, encoding)
    options = Options(encoding, columns or {}, system=plan.system.name, bad_rows=faults.skipped)
    files = Files(repeats)
    if any(files.once(each, kind) is not each for each, kind in zip(members, kinds, strict=True)):
        raise HandOver("the same games are given more than once")
    read = joined([_games(each, kind, options) for each, kind in zip(members, kinds, strict=True)])
    result, near_duplicates = run(plan, read, start, faults, history=history, repeats=repeats)
    return replace(result, near_duplicates=near_duplicates())


def _kind(source: Source, encoding: str | None) -> str:
    try:
        kind = "text" if is_parquet(source) else format_of(source, encoding)
    except NoGamesError:
        kind = ""
    if kind not in ("text", "pgn"):
        raise HandOver(f"it reads CSV, Parquet and PGN, and {source.name} is none of these")
    return kind


def _games(source: Source, kind: str, options: Options) -> Games:
    try:
        if kind == "pgn":
            return pgn.read_games(source, options)
        return tables.read_games(file_table(source, options.encoding, options.columns), options)
    except NoGamesError:
        raise HandOver(f"{source.name} has no games") from None
    except InputError as error:
        raise error.at(source.name) from None


def _starting_list(source: Source | None, plan: RunOptions, encoding: str | None) -> players.Listed:
    if source is None:
        return players.from_list(reading.StartingList(), plan)
    member, *others = unpack(source)
    try:
        if not others and (is_parquet(member) or _is_text_table(member, encoding)):
            found = players.from_table(file_table(member, encoding, {}), plan)
            if found:
                return found
    except HandOver:
        pass  # only the list is handed over
    except InputError as error:
        raise error.at(member.name) from None
    return players.from_list(reading.read_list(source, plan.system, encoding), plan)


def _is_text_table(source: Source, encoding: str | None) -> bool:
    text = format_of(source, encoding) == "text" and b"{" not in first_bytes(source, 100)
    return text and not is_fide_list(source, encoding)

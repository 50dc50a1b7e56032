"""A whole list, from files or from rows of data, on the exact engine or on its accelerator."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from elocalc.lists import comparison, notes, reading
from elocalc.lists.faults import Faults
from elocalc.lists.parquet import INSTALL
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.result import HandOver, ListResult, Progress
from elocalc.lists.run import run
from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.inputs import choice, parse_inputs
from elocalc.model.message import Message
from elocalc.model.tournament import Reading
from elocalc.readers.formats.unpack import ZIP, first_bytes, unpack
from elocalc.readers.source import Source
from elocalc.service import files
from elocalc.service.question import Request

ENGINE = choice(
    "engine",
    Message("Engine"),
    Message(
        "bulk is faster on large plain files, and gives the same list. It needs the bulk extra."
    ),
    {name: name for name in ("auto", "exact", "bulk")},
    default="auto",
)
READING = tuple(each for each in files.READING if each.name != "colour")

LARGE = 1_000_000  # bytes of files, from which the accelerator saves more than it takes to start
_PACKED = (b"PAR1", b"\x1f\x8b", b"\x28\xb5\x2f\xfd", *ZIP)
_PACKING = 8  # a packed byte stands for about so many


def rate_list(
    request: Request,
    *,
    history: bool = False,
    skip_bad: bool = False,
    audit: bool = False,
    site: bool = False,
    progress: Progress | None = None,
) -> ListResult:
    """`request` holds the inputs above and those of `lists.plan`, as typed, and:

    - `games`: files, or rows with `white`, `black`, `result` and any other column of a table;
    - `players`: one file, or rows of a players table;
    - `aliases`: one file, or a mapping from an alias to its player;
    - `late`: files.

    With `site`, the result can be given to `report.lists.site.site_files`.
    """
    plan = RunOptions.of(request)
    engine = parse_inputs([ENGINE], request).get("engine", "auto")
    options = parse_inputs(READING, request)
    said = []
    if _is_for_bulk(request, engine):
        try:
            if needs := _needs_exact(request, plan, audit=audit, site=site):
                raise HandOver(f"it does not do {needs}")  # as is
            from elocalc.bulk.accelerator import rate_files

            listed = _one(request, "players")
            return rate_files(
                plan, request["games"], listed, history=history, skip_bad=skip_bad, **options
            )
        except HandOver as cause:
            said = [notes.handed_over(str(cause))]

    if progress:
        progress(Message("Reading"), 0, 1)
    encoding, faults = options.get("encoding"), Faults(skip=skip_bad)
    aliases = _aliases(request, encoding)
    starting = reading.with_aliases(_starting_list(request, plan, encoding), aliases)
    late = files.parse_sources(request["late"], "late") if request.get("late") else []
    options |= {"system": plan.system.name, "listed": starting.rows, "aliases": aliases}
    late_names = {member.name for each in late for member in unpack(each)}
    try:
        read = _reading(request.get("games"), late, bad_rows=faults.skipped, **options)
        rated = run(
            plan,
            read,
            starting,
            faults,
            late=late_names,
            apart={alias for alias, name in aliases.items() if alias == name},
            history=history,
            audit=audit,
            site=site,
            progress=progress,
        )
        if plan.compare:
            if plan.system.speeds:  # its reading has left out friendlies and other speeds
                options["system"] = comparison.READ_AS
                skipped = Faults(skip=skip_bad).skipped
                read = _reading(request.get("games"), late, bad_rows=skipped, **options)
            rated = comparison.with_comparison(
                rated, plan, read, starting, late=late_names, progress=progress
            )
    except InputError as error:
        raise _in_rows(error) if _is_rows(request.get("games")) else error from None
    return replace(rated, notes=(*rated.notes, *said))


def _is_rows(given: object) -> bool:
    return isinstance(given, list | tuple) and any(isinstance(row, Mapping) for row in given[:1])


def _one(request: Request, field: str) -> Source | None:
    if not request.get(field):
        return None
    source, *others = files.parse_sources(request[field], field)
    if others:
        raise InputError(Message("There are several files."), field, advice=Message("Give one."))
    return source


def _is_for_bulk(request: Request, engine: str) -> bool:
    given = [request.get(field) for field in ("games", "players")]
    if engine == "exact" or not given[0] or any(map(_is_rows, given)):
        return False
    sources = [source for each in given if each for source in files.parse_sources(each, "games")]
    if engine == "auto" and sum(map(_weight, sources)) < LARGE:
        return False
    installed = all(map(find_spec, ("polars", "numba")))
    if engine == "bulk" and not installed:
        raise InputError(Message("The accelerator needs the bulk extra."), "engine", advice=INSTALL)
    return installed


def _weight(source: Source) -> int:
    with source.open() as stream:
        size = stream.seek(0, 2)
    return size * (_PACKING if first_bytes(source, 4).startswith(_PACKED) else 1)


def _needs_exact(request: Request, plan: RunOptions, **asked: object) -> str:
    """The options that only the exact engine has."""
    asked |= {name: request.get(name) for name in ("aliases", "late")}
    asked["hidden-sheets"] = request.get("hidden_sheets")
    asked |= {"provisional": plan.provisional, "since": plan.since, "inactive": plan.inactive}
    return ", ".join(f"--{name}" for name, value in asked.items() if value)


def _starting_list(request: Request, plan: RunOptions, encoding: str | None) -> StartingList:
    if _is_rows(rows := request.get("players")):
        from elocalc.service.event import data

        return StartingList(
            data.player_rows(data.parse_rows(rows, "players"), "players", plan.system.name)
        )
    source = _one(request, "players")
    return reading.read_list(source, plan.system, encoding) if source else StartingList()


def _aliases(request: Request, encoding: str | None) -> Mapping[str, str]:
    if isinstance(given := request.get("aliases"), Mapping):
        return {
            values.parse_text(alias, "aliases"): values.parse_text(name, "aliases")
            for alias, name in given.items()
        }
    source = _one(request, "aliases")
    return reading.read_aliases(source, encoding) if source else {}


def _reading(games: object, late: Sequence[Source], **options: Any) -> Reading:
    if _is_rows(games):
        from elocalc.service.event import data

        if late:
            cause = Message("A late report goes only with files of games.")
            raise InputError(cause, "late", advice=Message("Give the games as a file."))
        options.pop("encoding", None)
        options.pop("hidden_sheets", None)
        options.setdefault("columns", None)
        return data.read_games(data.parse_rows(games, "games"), **options)
    options["look_alikes"] = False  # a run seeks its own
    if not games and (late or (games == [] and options["listed"])):
        return reading.read_games(late, **options) if late else Reading("", "table")
    return reading.read_games([*files.parse_sources(games, "games"), *late], **options)


def _in_rows(error: InputError) -> InputError:
    """A fault in games given as rows, with its line turned into the path of that row."""
    from elocalc.service.event import data

    if error.source != data.GAMES.name:
        return error
    line = error.line and error.line - 1
    return data.placed(
        type(error)(
            error.cause, error.field, line=line, advice=error.advice, page_advice=error.page_advice
        ),
        data.GAMES.name,
    )

"""`players import`, which only the command line and the library offer, and `players find`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from elocalc.cli.build import JSON, build, help_text, source_of
from elocalc.cli.data_dir import DATA_DIR
from elocalc.cli.terminal import show, show_json
from elocalc.report.commands.players import REPORT
from elocalc.report.document import Document, Stat
from elocalc.report.percentile import MONTH
from elocalc.report.shape import NOTES, Field, Shape
from elocalc.service.players import FIND
from elocalc.systems.fide.editions import SYSTEM_NAMES

if TYPE_CHECKING:
    from elocalc.players.build import Progress

_SUMMARY = "Import FIDE's rating list, and find players on it."
_IMPORT = """Import FIDE's rating list: TXT or XML, zipped or not, combined or one pool's.

Without FILE_OR_URL, it downloads the combined list from FIDE. A combined list replaces the one
in use; one pool's list replaces that pool and keeps the others. If the import fails or is
interrupted, the previous list stays whole.
"""
_IMPORT_EXAMPLES = [
    "players import",
    "players import players_list.zip --month 2026-10",
    "players import list.xml --system fide-rapid",
]
_IMPORTED = Shape(players=Field("integer"), pools=Field("string", many=True), **MONTH, notes=NOTES)


@click.command("import", help=help_text(_IMPORT, _IMPORT_EXAMPLES), params=[JSON, DATA_DIR])
@click.argument("where", metavar="[FILE_OR_URL]", required=False, type=click.Path())
@click.option("--month", metavar="YYYY-MM", help="The list's month. A combined list gives none.")
@click.option(
    "--system",
    metavar="NAME",
    help=f"Which one pool's list is for: {', '.join(SYSTEM_NAMES.values())}. "
    "Default: as the file's name says, else fide.",
)
@click.option("--encoding", metavar="TEXT", help="If names come out garbled, such as cp1251.")
def _import(
    where: str | None, month: str | None, system: str | None, encoding: str | None, as_json: bool
) -> None:
    from elocalc.players.importing import FIDE_URL, import_players, is_url

    pool = None if system is None else FIND.system_of({"system": system}).list_column
    where = FIDE_URL if where is None else where
    source = where if is_url(where) else source_of(where)
    with _progress_bar() as progress:
        done = import_players(source, pool=pool, month=month, encoding=encoding, progress=progress)
    if as_json:
        show_json(_IMPORTED.dump(done))
        return
    stats = [
        Stat("Players", f"{done.players:,}"),
        Stat("Pools", ", ".join(done.pools)),
        Stat("Month", f"{done.month:%B %Y}", "assumed" if done.month_assumed else ""),
        Stat("Kept in", str(done.folder)),
    ]
    show(Document("FIDE's list is imported", stats, (), done.notes))


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    """One line for each stage, and only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    tasks: dict[str, TaskID] = {}
    with Bars(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bars:

        def advance(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                for earlier in tasks.values():
                    bars.update(earlier, completed=1, total=1)
                tasks[stage] = bars.add_task(stage, total=total)
            bars.update(tasks[stage], completed=done, total=total)

        yield advance


_find = build(
    REPORT,
    {"text": "TEXT..."},
    ["players find magnus carlsen", "players find 1503014 --system fide-rapid --json"],
)
# A name needs no quotes: its words are joined.
_find.params[0] = click.Argument(
    ["text"], nargs=-1, metavar="TEXT...", callback=lambda context, param, words: " ".join(words)
)
_find.params.append(DATA_DIR)

command = click.Group(
    "players",
    {"import": _import, "find": _find},
    help=help_text(_SUMMARY, ["players import", "players find magnus carlsen"]),
    short_help=_SUMMARY,
)

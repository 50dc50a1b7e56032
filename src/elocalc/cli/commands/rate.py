"""`elocalc rate`. It writes several files and shows progress, so it is not built from a report."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from elocalc.cli.build import JSON, help_text, option, source_of
from elocalc.cli.collecting import without_collecting
from elocalc.cli.terminal import show, show_json
from elocalc.lists import plan
from elocalc.lists.comparison import READ_AS
from elocalc.lists.parquet import require_polars
from elocalc.lists.result import Progress
from elocalc.model.inputs import Input
from elocalc.readers.source import Source
from elocalc.report.export import same_file
from elocalc.report.lists.files import Outputs
from elocalc.report.lists.summary import document, summary
from elocalc.report.text import safe
from elocalc.service.rate_list import ENGINE, READING, rate_list

_SUMMARY = "Rate a whole list: a federation's month or a club's history."
_DETAILS = """GAMES are CSV, Parquet, XLSX, PGN or TRF files, compressed or not. A table has the
columns white, black and result, and may have date, event, white_rating and black_rating.
The new list can be the next run's --players."""
_EXAMPLES = [
    "rate january/*.trf --players january.csv --out february.csv --audit audit.xlsx",
    "rate club.xlsx --system elo --provisional 10 --since last --site www --title 'Quay Club'",
    "rate club.xlsx --compare",
    "rate games.pgn.zst --system glicko2 --period week --out list.parquet --history history.csv",
]

Sources = dict[str, list[Source]]


@without_collecting()
def _run(site: Path | None, title: str | None, skip_bad: bool, as_json: bool, **typed: Any) -> None:
    named = {"list": typed.pop("out"), "history": typed.pop("history"), "audit": typed.pop("audit")}
    files = {what: path for what, path in named.items() if path}
    paths: dict[str, Sequence[str]] = {
        n: typed.pop(n) for n in ("games", "late", "aliases", "players")
    }
    # A pattern such as *.trf may also catch the late report.
    paths["games"] = [p for p in paths["games"] if not any(same_file(p, q) for q in paths["late"])]
    inputs = [*paths["games"], *paths["late"], *paths["aliases"]]
    outputs = Outputs(files, site, title or "", inputs, paths["players"])
    outputs.check(needs_list=not typed["compare"])
    if typed["compare"] and not (files or site or typed["system"]):
        typed["system"] = READ_AS  # no list is written, and a club's games need not suit FIDE
    if any(path.suffix.lower() == ".parquet" for path in files.values()):
        require_polars("out")

    sources = {name: [*map(source_of, each)] for name, each in paths.items() if each}
    with _progress(sources) as (watched, progress):
        rated = rate_list(
            typed | watched,
            history="history" in files,
            skip_bad=skip_bad,
            audit="audit" in files,
            site=bool(site),
            progress=progress,
        )
        rated, written = outputs.write(rated, progress)
    if as_json:
        show_json(summary(rated, written))
    else:
        show(document(rated, written))


@contextmanager
def _progress(sources: Sources) -> Iterator[tuple[Sources, Progress | None]]:
    """On a terminal: the files with a bar that follows their reading, and one for the rest."""
    if not sys.stderr.isatty():
        yield sources, None
        return
    from rich import progress
    from rich.console import Console
    from rich.markup import escape

    with progress.Progress(console=Console(stderr=True), transient=True) as bars:
        work, reading = bars.add_task("Rating", total=None), bars.add_task("Reading")

        def watched(path: Path, source: Source) -> Any:
            source.open().close()  # for its message, if the file cannot be opened
            bars.update(reading, description=escape(safe(path.name[-40:])))
            return bars.open(path, "rb", task_id=reading)

        def tell(stage: str, done: int, total: int) -> None:
            bars.update(work, description=stage, completed=done, total=total)

        followed = {
            name: [replace(s, open=partial(watched, s.path, s)) if s.path else s for s in each]
            for name, each in sources.items()
        }
        yield followed, tell


def _output(name: str, text: str, metavar: str = "FILE") -> click.Option:
    return click.Option([name], type=click.Path(path_type=Path), metavar=metavar, help=text)


def _input(name: str, text: str, metavar: str) -> click.Option:
    return click.Option([name], type=click.Path(), multiple=True, metavar=metavar, help=text)


def _system_options() -> Iterator[click.Option]:
    """Each once, with the systems that take it."""
    inputs: dict[str, Input] = {}
    owners = defaultdict(list)
    for system, own in plan.OPTIONS.items():
        for each in own:
            inputs.setdefault(each.name, each)
            owners[each.name].append(system)
    return (option(each, owners[name]) for name, each in inputs.items())


command = click.Command(
    "rate",
    callback=_run,
    params=[
        click.Argument(["games"], nargs=-1, type=click.Path(), metavar="GAMES..."),
        _input(
            "--players",
            "The starting list: a table with player and rating, FIDE's list, or an earlier run's. "
            "Default: the games' own ratings.",
            "LIST",
        ),
        _input(
            "--aliases",
            "A table with the columns alias and player, for other spellings of names.",
            "FILE",
        ),
        _input(
            "--late",
            "A report from before the list's date. It is rated now, with its own ratings.",
            "REPORT",
        ),
        _output("--out", "The new list: .csv, .parquet, .xlsx, .json or .html."),
        _output("--site", "A website of the list, with a page for each player.", "FOLDER"),
        _output("--history", "Every player's history: .csv, .parquet, .xlsx or .json."),
        _output("--audit", "What became of each tournament: .txt, .csv, .parquet, .xlsx or .json."),
        click.Option(["--title"], help="The heading of the site, or of an .html list."),
        click.Option(
            ["--skip-bad"],
            is_flag=True,
            help="Go on past bad rows, and write them to NAME.bad.csv beside the list.",
        ),
        *map(option, (plan.SYSTEM, plan.PERIOD, plan.SINCE, plan.INACTIVE)),
        *map(option, (plan.MEMBERS_ONLY, plan.COMPARE)),
        *_system_options(),
        *map(option, (plan.GAMES_DATE, *READING, ENGINE)),
        JSON,
    ],
    help=help_text(f"{_SUMMARY}\n\n{_DETAILS}", _EXAMPLES),
    short_help=_SUMMARY,
)

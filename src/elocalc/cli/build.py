"""A Click command made from a report: its options are its command's inputs."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from elocalc.cli.rows import typed_rows
from elocalc.cli.terminal import show, show_json
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import Input
from elocalc.report.commands import Report
from elocalc.service.command import Answer, Command

if TYPE_CHECKING:
    from elocalc.readers.source import Source

JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print the answer as JSON.")
_OUT = click.Option(
    ["--out"],
    type=click.Path(),
    metavar="FILE",
    help="Write the answer to a .json, .csv, .xlsx, .txt or .svg file.",
)
_METAVARS = {"integer": "N", "number": "N", "signed": "N", "date": "YYYY-MM-DD", "file": "FILE"}


def build(
    report: Report[Answer],
    arguments: Mapping[str, str],
    examples: Sequence[str],
    *,
    details: str = "",
    result_optional: bool = False,
) -> click.Command:
    """`arguments` maps an input's name, or `games`, to how the usage line writes it."""
    command = report.command

    def run(as_json: bool, out: str | None, games: Sequence[str] = (), **given: Any) -> None:
        if ":" in (given.get("rating") or ""):
            raise InputError("This is missing. Type it before the games.", "rating")
        out = None if out == "-" else out
        files = [each.name for each in command.inputs.values() if each.kind == "file"]
        if out:
            from pathlib import Path

            from elocalc.report import export

            export.refuse_to_replace(Path(out), (path for name in files for path in given[name]))
        request = request_from(given, command.inputs.values())
        takes = command.taken[command.system_of(request).name]
        answer = command.ask(request | typed_rows(games, takes, result_optional=result_optional))
        if out:
            export.save(report, answer, Path(out))
        if as_json:
            show_json(report.shape.dump(answer))
        else:
            document = report.document(answer)
            show(document._replace(blocks=()) if out else document)

    params: list[click.Parameter] = [
        _argument(name, written, command.inputs.get(name)) for name, written in arguments.items()
    ]
    params.append(system_option(command))
    params += [
        option(each, text=command.described(name))
        for name, each in command.inputs.items()
        if name not in arguments
    ]
    return click.Command(
        command.name,
        callback=run,
        params=[*params, JSON, _OUT],
        help=help_text(f"{command.summary}\n\n{details}", examples),
        short_help=command.summary,
    )


def help_text(text: str, examples: Sequence[str]) -> str:
    return f"{text.strip()}\n\n\b\nExamples:\n" + "\n".join(f"  elocalc {e}" for e in examples)


def option(each: Input, owners: Sequence[str] = (), text: str = "") -> click.Option:
    """Click checks nothing: the service does, so that every front door gives one message."""
    name = [f"--{each.name.replace('_', '-')}", each.name]
    text = text or (f"{each.described} [{', '.join(owners)}]" if owners else each.described)
    if each.kind == "flag":
        return click.Option(name, is_flag=True, help=text)
    if each.kind == "file":
        return click.Option(name, type=click.Path(), multiple=True, metavar="FILE", help=text)
    choices = [value for value, _ in each.choices]
    if choices:
        text = f"{text} One of: {', '.join(choices)}."
    return click.Option(
        name,
        metavar=_METAVARS.get(each.kind, "TEXT"),
        help=text,
        shell_complete=lambda ctx, param, typed: [c for c in choices if c.startswith(typed)],
    )


def system_option(command: Command[Answer]) -> click.Option:
    names = list(command.taken)
    return click.Option(
        ["--system"],
        metavar="NAME",
        help=f"The rating system: {', '.join(names)}. Default: fide.",
        hidden=len(names) == 1,
        shell_complete=lambda ctx, param, typed: [n for n in names if n.startswith(typed)],
    )


def request_from(given: Mapping[str, Any], inputs: Iterable[Input]) -> dict[str, Any]:
    """What was typed, without the options that were not, and with paths as files to read."""
    request = {name: value for name, value in given.items() if value not in (None, False, ())}
    for each in inputs:
        if each.kind == "file" and each.name in request:
            request[each.name] = [source_of(path) for path in request[each.name]]
    return request


def source_of(path: str) -> "Source":
    from pathlib import Path

    from elocalc.readers.source import Source

    if path == "-":
        return Source.from_bytes("standard input", sys.stdin.buffer.read())
    if Path(path).is_fifo():  # as from <(command): it can be read only once
        return Source.from_bytes(path, Path(path).read_bytes())
    if "://" in path and not Path(path).exists():
        raise InputError(f"{quote(path)} is a link. Save it as a file first.", "file")
    return Source.from_path(path)


def _argument(name: str, written: str, described: Input | None) -> click.Argument:
    is_file = described is not None and described.kind == "file"
    return click.Argument(
        [name],
        required=False,  # a missing one gets the same message as an empty field
        nargs=-1 if described is None or is_file else 1,
        type=click.Path() if is_file else None,
        metavar=written,
    )

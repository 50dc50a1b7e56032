"""An answer as a file, in the format of its extension, written whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Joined, Message
from elocalc.report.commands import Report
from elocalc.report.document import BarChart, LineChart
from elocalc.report.shape import to_json
from elocalc.report.sheets import to_csv, to_xlsx
from elocalc.report.text import to_text
from elocalc.service.command import Answer

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain; charset=utf-8",
    "svg": "image/svg+xml",
}


def formats_of(report: Report[Answer]) -> dict[str, str]:
    """The media type of each extension that this report can be saved with."""
    return MEDIA_TYPES | ({"html": "text/html; charset=utf-8"} if report.page else {})


def format_of(path: Path, formats: Sequence[str] = tuple(MEDIA_TYPES), field: str = "out") -> str:
    extension = path.suffix.lower().removeprefix(".")
    if extension not in formats:
        endings = Joined(", ", (f".{each}" for each in formats))
        raise InputError(
            Message(
                "The name {name} does not say which kind of file to write.", name=quote(path.name)
            ),
            field,
            advice=Message("End it with one of these: {endings}.", endings=endings),
        )
    return extension


def export(report: Report[Answer], answer: Answer, extension: str) -> bytes:
    if extension == "html" and report.page:
        return report.page(answer).encode()
    if extension == "json":
        return f"{to_json(report.shape.dump(answer), indented=True)}\n".encode()
    document = report.document(answer)
    if extension == "svg":
        from elocalc.report.charts import to_svg

        for block in document.blocks:
            if isinstance(block, BarChart | LineChart):
                return to_svg(block, alone=True).encode()
        raise InputError(
            Message("This answer has no chart."),
            "out",
            advice=Message("Save it in another format."),
        )
    if extension == "txt":
        return to_text(document).encode()
    return to_csv(document) if extension == "csv" else to_xlsx(document)


def save(report: Report[Answer], answer: Answer, path: Path) -> None:
    content = export(report, answer, format_of(path, [*formats_of(report)]))
    with replacing(path) as partial:
        partial.write_bytes(content)


def same_file(one: str | Path, other: str | Path) -> bool:
    """By any link or spelling. `-` is whatever standard input is redirected from."""
    with suppress(OSError, ValueError):
        statuses = (
            os.fstat(sys.stdin.fileno()) if each == "-" else Path(each).stat()
            for each in (one, other)
        )
        return os.path.samestat(*statuses)
    # Two names that differ only in case become one file on Windows and macOS.
    both_new = not (os.path.lexists(one) or os.path.lexists(other))
    return both_new and os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


def refuse_to_replace(path: Path, inputs: Iterable[str | Path], field: str = "out") -> None:
    """Raise `InputError` if writing `path` would replace one of `inputs`."""
    if any(same_file(path, each) for each in inputs):
        cause = Message("{path} is also one of the files given, and would be lost.", path=path)
        raise InputError(cause, field, advice=Message("Choose another name."))


@contextmanager
def replacing(path: Path, field: str = "out") -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the block ends well."""
    target = Path(os.path.realpath(path))  # so that a symbolic link stays one
    partial = target.with_name(f".{os.urandom(4).hex()}.partial{path.suffix}")
    try:
        partial.touch(exist_ok=False)
        try:
            yield partial
            with partial.open("r+b") as written:  # a full network disk may say so only here
                os.fsync(written.fileno())
            if target.is_file():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            Message(
                "{path} cannot be written ({reason}).",
                path=path,
                reason=error.strerror or str(error),
            ),
            field,
            advice=Message("Choose another place."),
        ) from None

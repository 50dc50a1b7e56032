"""Writing to whatever is on standard output: a terminal, a pipe or an old code page."""

import codecs
import io
import os
import sys
from collections.abc import Mapping
from typing import Any

import click

from elocalc.model.errors import InputError
from elocalc.report.document import Document
from elocalc.report.shape import to_json
from elocalc.report.text import to_text

_COLOURS = {"gain": "green", "loss": "red"}
_STAND_INS = {"→": "->", "−": "-", "×": "x", "÷": "/", "½": ".5", "…": "...", "≥": ">=", "≤": "<="}


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8, so names stay whole. An old terminal gets plainer signs."""
    codecs.register_error("elocalc", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="elocalc")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _STAND_INS.get(error.object[error.start], "?"), error.start + 1


def show(document: Document) -> None:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    _write(to_text(document, _paint) if coloured else to_text(document))


def show_json(answer: Mapping[str, Any]) -> None:
    _write(to_json(answer, indented=sys.stdout.isatty()) + "\n")


def _write(text: str) -> None:
    try:
        click.echo(text, nl=False)
    except BrokenPipeError:
        raise  # the reader has gone, which Click takes quietly
    except OSError as error:
        sys.stdout = io.StringIO()  # or Python would try the write again as it exits
        cause = error.strerror or error
        raise InputError(f"The answer cannot be written ({cause}). Send it elsewhere.") from None


def _paint(text: str, tone: str) -> str:
    return click.style(text, fg=_COLOURS.get(tone), bold=tone == "strong" or None)

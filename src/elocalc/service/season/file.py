"""A season's file, which may have been written by hand in any editor."""

import json
from collections import Counter
from typing import Any

from elocalc.model import limits
from elocalc.model.errors import InputError, TooLargeError, quote
from elocalc.model.message import Message
from elocalc.readers.formats.text import read_text
from elocalc.readers.source import Source
from elocalc.service.season.document import RESTORE, Data, checked


def read_document(source: Source) -> Data:
    with source.open() as stream:
        content = stream.read(limits.MAX_DOCUMENT_BYTES + 1)
    if len(content) > limits.MAX_DOCUMENT_BYTES:
        cause = Message(
            "A season may be at most {size} MB.", size=limits.MAX_DOCUMENT_BYTES // 1024**2
        )
        raise TooLargeError(cause, "file", source=source.name, advice=Message("Split it."))
    try:
        return checked(_parsed(read_text(Source.from_bytes(source.name, content))))
    except InputError as error:
        raise error.at(source.name) from None


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise _syntax_fault(error) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError(Message("This file is damaged."), "file", advice=RESTORE) from None


def _object(pairs: list[tuple[str, Any]]) -> Data:
    """JSON itself would keep the last of two fields of one name, and drop the other."""
    if len(whole := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise InputError(
            Message("One object has {name} twice.", name=quote(name)),
            "file",
            advice=Message("Keep one, or join them."),
        )
    return whole


def _syntax_fault(error: json.JSONDecodeError) -> InputError:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if after.startswith(","):  # Python 3.13 points at the comma, and earlier ones past it
        before, after = error.doc[: error.pos + 1], after[1:].lstrip()
    if not error.doc.lstrip().startswith("{"):
        return InputError(
            Message("This is not a season's file, which is JSON."), "file", advice=RESTORE
        )
    if before.endswith(",") and after.startswith(("]", "}")):
        cause = Message("A comma stands before the closing {bracket}.", bracket=after[0])
        return InputError(cause, "file", line=before.count("\n") + 1, advice=Message("Delete it."))
    if not after or error.msg.startswith("Unterminated"):  # as is
        cause = Message("The file ends too soon. A bracket is missing, or the file is damaged.")
        return InputError(cause, "file", line=error.lineno, advice=RESTORE)
    cause = Message(
        "This is not JSON from column {column}, at {text}.",
        column=error.colno,
        text=quote(after[:20]),
    )
    advice = Message("Look there for a missing comma, bracket or double quote, or load a backup.")
    return InputError(cause, "file", line=error.lineno, advice=advice)

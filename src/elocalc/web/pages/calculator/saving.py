"""The file that restores a calculation. It holds the fields of its link, as they were typed."""

import json
from collections.abc import Sequence

from elocalc.model import limits
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.source import Source
from elocalc.web.form import Form

_FORMAT, _VERSION = "elocalc-games", 1


def saved(form: Form) -> bytes:
    document = {"format": _FORMAT, "version": _VERSION, "fields": dict(form.params())}
    return json.dumps(document, indent=1).encode()


def restored(sources: Sequence[Source]) -> Form | None:
    """Nothing where these are files of another kind."""
    for source in sources:
        with source.open() as stream:
            data = stream.read(limits.MAX_DOCUMENT_BYTES)
        if f'"{_FORMAT}"'.encode() not in data[:100]:
            continue
        if len(sources) > 1:
            raise InputError(
                Message("This is a saved calculation."),
                source=source.name,
                advice=Message("Choose it alone."),
            )
        try:
            document = json.loads(data)
            if document["version"] == _VERSION:
                return Form.from_params(document["fields"].items())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise InputError(
                Message("This file is damaged."),
                source=source.name,
                advice=Message("Choose another copy."),
            ) from None
        raise InputError(
            Message("A newer version of elocalc saved this file."),
            source=source.name,
            advice=Message("Open it in that version."),
        )
    return None

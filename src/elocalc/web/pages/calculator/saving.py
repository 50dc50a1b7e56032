"""The file that restores a calculation. It holds the fields of its link, as they were typed."""

import json
from collections.abc import Sequence

from elocalc.model import limits
from elocalc.model.errors import InputError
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
            raise InputError("This is a saved calculation. Choose it alone.", source=source.name)
        try:
            document = json.loads(data)
            if document["version"] == _VERSION:
                return Form.from_params(document["fields"].items())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise InputError("It is damaged. Choose another copy.", source=source.name) from None
        raise InputError("A newer version saved this. Open it there.", source=source.name)
    return None

"""The step that opens a file or a link as a record that is not kept, and displaces nothing."""

import json
import zlib
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.service.season.document import Data, checked
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.kit.keeper import as_data
from elocalc.web.locales import kept
from elocalc.web.pages.season import forms, sources
from elocalc.web.pages.season.records import ORIGIN, Records, alone, origin_of

_AS_READ = "as_read"  # in a link's origin: a checksum of what it gave


def respond(request: Request, document: Data) -> Response:
    typed, records, given = dict(request.fields), Records(document), sources.intake_of(request)
    # A record that is read again, or that the released History page left unread, keeps its place.
    again = typed.get("record", "")
    link = "" if given or again else typed.get("link", "")
    for uid, record in records.opened.items():
        if link and origin_of(record).get("link") == link:
            return _shown(records, uid)

    def ask(**values: Any) -> Response:
        title, button = given.name if given else Message("Your games"), Message("Show the history")
        shared = {"given": given, "forms": forms, "title": title, "button": button}
        return steps.dialog(request, "season/review.html", **shared, **values)

    try:
        incoming = sources.read(request, as_history=True)
        checked(alone(incoming.player))
    except InputError as error:
        return ask(error=error, to_mend=typed.get("link"))
    is_rated = any(each.get("rating") for each in incoming.player["published"])
    # An answer that is still being typed must not close the dialog.
    if typed.get("action") != "apply" and (not is_rated or "asked" in typed):
        return ask(
            needs_rating=not is_rated or bool(again), notes=incoming.notes, tables=incoming.tables
        )

    record = dict(incoming.player)
    fields = sources.link_of(request).fields
    origin = {
        "title": given.name if given else None,
        "link": link,
        "options": {
            each.name: fields[each.name] for each in forms.OF_A_HISTORY if each.name in fields
        },
        "notes": [[note.code, kept.to_data(note.text)] for note in incoming.notes],
        _AS_READ: link and _checksum(record),
    }
    if link:
        _close_untouched_links(records)
    record |= {ORIGIN: {name: value for name, value in origin.items() if value}}
    return _shown(records, records.put(record | ({"uid": again} if again else {})))


def _shown(records: Records, uid: str) -> Response:
    return as_data({"document": records.document, "said": "", "record": uid, "view": "history"})


def _close_untouched_links(records: Records) -> None:
    """A link can be followed again, so its record stays only if it was added to."""
    for uid, record in list(records.opened.items()):
        if origin_of(record).get(_AS_READ) == _checksum(record):
            records.remove(uid)


def _checksum(record: Data) -> int:
    def content(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: content(v) for name, v in value.items() if name not in ("uid", ORIGIN)}
        if isinstance(value, list):
            return list(map(content, value))
        return float(value) if isinstance(value, int) else value  # a browser drops the `.0`

    return zlib.crc32(json.dumps(content(record), sort_keys=True).encode())

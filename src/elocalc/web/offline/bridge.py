"""The worker's one message: a request as JSON and bytes in, a response as JSON and bytes out."""

import json
import os
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.message import Message
from elocalc.players.folder import VARIABLE
from elocalc.report.voice import ENGLISH
from elocalc.web import api, http, routes
from elocalc.web.http import Request, StaticSite, Upload

LIST_FOLDER = "/app/list"
SEARCHES = ("players", "lookup", f"{api.PREFIX}players/find")

_TOO_HEAVY = Message("This is too much work for this device.")
_FAULT = Message("elocalc made a mistake. You did nothing wrong, and your work is kept.")


def answer(
    head: str,
    contents: Sequence[Any] = (),
    progress: Callable[[str, int, int], None] | None = None,
) -> tuple[str, bytes]:
    """`contents` holds each upload, or else the body, as a JavaScript array of bytes."""
    request = _request(json.loads(head), [each.to_bytes() for each in contents])
    # Only searches see the list. To an event, a foreigner would seem to be missing from FIDE's.
    os.environ[VARIABLE] = LIST_FOLDER if request.path in SEARCHES else "/nowhere"
    try:
        response = routes.respond(replace(request, progress=progress))
    except MemoryError:
        raise  # the worker starts afresh
    except Exception:
        traceback.print_exc()
        response = routes.failed(request, 500, _FAULT)
    headers = {**response.headers, "content-type": response.media_type}
    return json.dumps({"status": response.status, "headers": headers}), response.body


def _request(head: dict[str, Any], contents: list[bytes]) -> Request:
    """Within the server's limits. A size stands in for a file that is too large to pass on."""
    look_ups = head["site"].pop("look_ups", True)
    request = Request(
        head["path"],
        parse_qsl(head.get("query", ""), keep_blank_values=True),
        head.get("method", "GET"),
        root=head.get("root", "./"),
        language=head.get("language", ENGLISH.code),
        static_site=StaticSite(**head["site"]),
        look_ups=look_ups,
    )
    if "form" in head:
        request = replace(request, form=[(name, value) for name, value in head["form"]])
    try:
        if head.get("stopped"):
            advice = Message("Try a smaller file, or a faster computer.")
            raise TooLargeError(_TOO_HEAVY, "file", advice=advice)
        if request.form is not None:
            http.check_uploads([head["size"]])
            uploads = zip(head["uploads"], contents, strict=True)
            return replace(
                request, uploads=[Upload(at, name, data) for (at, name), data in uploads]
            )
        if contents and head["size"] > (most := api.json_limit(request.path)):
            raise api.json_too_large(most)
    except InputError as refusal:
        return replace(request, refusal=refusal)
    return replace(request, body=b"".join(contents))

"""One turn of a look-up: what was typed and tapped, and the replies that have come so far."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from elocalc.model import limits
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.addresses import CHESS_COM, LICHESS
from elocalc.web.http import CHESS_COM_API, LICHESS_API, Request, Response
from elocalc.web.kit import steps
from elocalc.web.kit.keeper import as_data

_Read = TypeVar("_Read")
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
_ROOTS = {LICHESS: f"{LICHESS_API}/api/", CHESS_COM: f"{CHESS_COM_API}/pub/"}


class Wanted(Exception):  # noqa: N818
    """The turn goes on once the script has fetched this. static/lookup/fetching.js describes it."""

    def __init__(self, site: str, paths: list[str], **how: object) -> None:
        addresses = [_ROOTS[site] + path for path in paths]
        wanted = {"site": site, "addresses": addresses, "bytes": limits.MAX_UPLOAD_BYTES, **how}
        self.response = as_data({"wanted": wanted})


class Turn:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.typed = dict(request.fields)
        self.kind = self.typed.get("kind", "")
        self.text = self.typed.get("text", "").strip()
        self._replies = iter(request.uploads)

    def reply(self, site: str, path: str, read: Callable[[Any], _Read]) -> _Read:
        """The next reply, as read. Until it has come, the script is sent to fetch it."""
        upload = next(self._replies, None)
        if upload is None:
            raise Wanted(site, [path], form="json")
        try:
            # Half of a surrogate pair may stand in JSON, but in no page.
            sound = json.dumps(json.loads(upload.data), ensure_ascii=False).encode(errors="replace")
            return read(json.loads(sound))
        except _MISSHAPEN:
            raise InputError(garbled(site)) from None

    def dialog(self, template: str, **values: Any) -> Response:
        shared = {"kind": self.kind, "text": self.text, "garbled": garbled("{site}")}
        shared |= {"lichess": LICHESS, "chess_com": CHESS_COM}
        return steps.dialog(self.request, f"lookup/{template}.html", **shared, **values)


def garbled(site: str) -> str:
    return Message("{site} sent something that cannot be read. Try again later.", site=site)

"""A page whose document the browser keeps and posts: the Python side of `static/kit/keeper.js`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

from elocalc.model import limits, values
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.report.voice import say
from elocalc.web import site
from elocalc.web.http import Request, Response


@dataclass(frozen=True, kw_only=True)
class DocumentPage(site.Page):
    methods: ClassVar[tuple[str, ...]] = ("GET", "POST")

    def render(self, request: Request, template: str, status: int = 200, **values: Any) -> Response:
        most = limits.MAX_DOCUMENT_BYTES
        return site.render(request, template, status, page=self, most_document_bytes=most, **values)


def posted(request: Request, field: str = "document") -> Any:
    """An uploaded document, as plain values that can go back to the browser."""
    if request.refusal:
        raise request.refusal
    data = next((each.data for each in request.uploads if each.field == field), b"")
    try:
        found = json.loads(data)
        if b"\\ud" in data.lower():  # it may hold half of a surrogate pair, which no page can
            return json.loads(json.dumps(found, ensure_ascii=False).encode(errors="replace"))
        return found
    except (ValueError, RecursionError):
        cause = Message("What the page sent is damaged.")
        raise InputError(cause, field, advice=Message("Reload the page.")) from None


def today_of(request: Request) -> date:
    """The user's own day, which a server may not share."""
    sent = dict(request.fields).get("today")
    return values.parse_date(sent, "today") if sent else date.today()


def as_data(parts: Mapping[str, object]) -> Response:
    """For `askForData`. Words are said in the page's language, but a document keeps one form."""
    said = {name: part if name == "document" else _said(part) for name, part in parts.items()}
    return Response(json.dumps(said).encode(), "application/json")


def _said(value: object) -> object:
    if isinstance(value, dict):
        return {name: _said(each) for name, each in value.items()}
    return [*map(_said, value)] if isinstance(value, list | tuple) else say(value)

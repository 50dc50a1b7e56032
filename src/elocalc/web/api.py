"""`POST api/v1/<command>` for every report."""

import importlib
import json
import pkgutil
from decimal import Decimal
from functools import cache
from http import HTTPStatus
from typing import Any

from elocalc.model import limits
from elocalc.model.errors import InputError, TooLargeError, quote
from elocalc.model.message import Message
from elocalc.report import commands
from elocalc.report.commands import Report
from elocalc.report.shape import to_json
from elocalc.web.http import Request, Response, status_of

PREFIX = "api/v1/"
_EXAMPLE = '{"rating": 1500, "opponent": 1600}'
MISSING = Message("There is nothing at this address.")
_TITLES = {413: "Request Entity Too Large", 422: "Unprocessable Entity"}  # 3.13 renames these


@cache
def reports() -> dict[str, Report[Any]]:
    """Every report, by its path."""
    found = (
        importlib.import_module(f"{commands.__name__}.{module.name}").REPORT
        for module in pkgutil.iter_modules(commands.__path__)
    )
    return {PREFIX + report.command.name: report for report in found}


def respond(request: Request) -> Response:
    if (report := reports().get(request.path)) is None:
        return problem(404, MISSING)
    try:
        answer = report.command.ask(_fields(request))
    except InputError as error:
        where = {"field": error.field or "file", "source": error.source or None}
        return problem(status_of(error), str(error), **where, line=error.line)
    return Response(to_json(report.shape.dump(answer)).encode(), "application/json")


def problem(status: int, detail: str, **members: object) -> Response:
    """A refusal in the form of RFC 9457."""
    title = _TITLES.get(status) or HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "detail": detail, **members}
    return Response(to_json(body).encode(), "application/problem+json", status)


def json_limit(path: str) -> int:
    """The most bytes of JSON that an address takes."""
    report = reports().get(path)
    return report.command.max_json if report else limits.MAX_JSON_BYTES


def json_too_large(most: int) -> TooLargeError:
    size = f"{most // 1024**2} MB" if most >= 1024**2 else f"{most // 1024} KB"
    return TooLargeError(
        Message("A JSON request may hold at most {size}.", size=size),
        "body",
        advice=Message("Send fewer games."),
    )


def _fields(request: Request) -> dict[str, Any]:
    if request.refusal:
        raise request.refusal
    fields: dict[str, Any] = dict(request.params)
    if request.form is None:
        return fields | parse_json(request.body)
    return fields | {name: value for name, value in request.form if value} | request.files()


def parse_json(body: bytes) -> dict[str, Any]:
    fix = Message("Send an object such as {example}.", example=_EXAMPLE)
    try:
        parsed = json.loads(body, parse_float=_decimal)
    except (ValueError, RecursionError, ArithmeticError) as error:
        cause = (
            Message("This is not JSON ({reason}).", reason=str(error))
            if isinstance(error, json.JSONDecodeError)
            else Message("This is not JSON.")
        )
        raise InputError(cause, "body", advice=fix) from None
    if not isinstance(parsed, dict):
        raise InputError(
            Message("{value} is not a JSON object.", value=quote(parsed)), "body", advice=fix
        )
    return parsed


def _decimal(text: str) -> Decimal | float:
    """Exact, unless its exponent is so wild that exact arithmetic on it would never end."""
    return Decimal(text) if len(text) < 40 and "e" not in text.lower() else float(text)

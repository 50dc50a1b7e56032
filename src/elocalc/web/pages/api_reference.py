"""The API's reference page, drawn from its OpenAPI document."""

import json
from collections.abc import Iterator
from typing import Any

from elocalc.model import limits
from elocalc.model.message import Message
from elocalc.report.commands import Report
from elocalc.web import api, openapi, site
from elocalc.web.http import Request, Response


class ApiReference(site.Page):
    def respond(self, request: Request) -> Response:
        operations = [_operation(*each) for each in api.reports().items()]
        return site.render(request, "api.html", page=self, operations=operations, limits=limits)


def _operation(path: str, report: Report[Any]) -> dict[str, Any]:
    described = openapi.operation(report)
    bodies = described["requestBody"]["content"]
    inputs = {name: row for body in bodies.values() for name, *row in _fields(body["schema"])}
    answer = described["responses"]["200"]["content"]["application/json"]["schema"]
    example = bodies.get("application/json", {}).get("example")
    return {
        "path": f"/{path}",
        "id": openapi.operation_id(report),
        "summary": str(report.command.summary),
        "example": example and json.dumps(example),
        "uploads": "multipart/form-data" in bodies,
        "inputs": [(name, *row) for name, row in inputs.items()],
        "answer": list(_fields(answer)),
    }


def _fields(schema: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str, str]]:
    """Each field's path, type and description, nested ones too."""
    for name, field in schema.get("properties", {}).items():
        kinds = field["type"] if isinstance(field["type"], list) else [field["type"]]
        choices = f"One of {', '.join(field['enum'])}." if "enum" in field else ""
        yield prefix + name, " or ".join(kinds), f"{field.get('description', '')} {choices}"
        yield from _fields(field, f"{prefix}{name}.")
        for key, step in (("items", "[]."), ("additionalProperties", ".*.")):
            if isinstance(field.get(key), dict):
                yield from _fields(field[key], f"{prefix}{name}{step}")


PAGE = ApiReference(
    path="docs",
    title=Message("JSON API"),
    lead=Message("Every calculation as a POST request. It gives the same object as --json."),
)

"""A command's part of the OpenAPI document, from its inputs and its shape."""

from typing import Any

from elocalc.model import limits
from elocalc.model.inputs import Input
from elocalc.report.commands import Report
from elocalc.report.shape import Field, Shape
from elocalc.service.command import Command
from elocalc.service.question import RESULT

Schema = dict[str, Any]

# A number may also be sent as it is typed: "1,500", "½", "1500/200".
_KINDS: dict[str, Schema] = {
    "integer": {"type": ["integer", "string", "null"]},
    "number": {"type": ["number", "string", "null"]},
    "signed": {"type": ["number", "string", "null"]},
    "date": {"type": ["string", "null"], "format": "date"},
    "flag": {"type": ["boolean", "null"]},
    "choice": {"type": "string"},
    "text": {"type": ["string", "null"]},
    "file": {"type": "array", "items": {"type": "string", "format": "binary"}},
    "rows": {"type": "array", "items": {"type": "object"}},
}
_PROBLEM = Shape(
    type=Field("string"),
    title=Field("string"),
    status=Field("integer"),
    detail=Field("string", "Where the fault is, its cause and the fix."),
    field=Field("string", "A path into the request, such as games[2].opponent."),
    source=Field("string?", "The file's name."),
    line=Field("integer?", "In the file, from 1."),
)


def operation_id(report: Report[Any]) -> str:
    return report.command.name.replace("/", "_")


def operation(report: Report[Any]) -> Schema:
    command = report.command
    inputs = command.inputs
    fields = {"system": {"type": "string", "enum": list(command.taken), "default": "fide"}}
    fields |= {name: _field(each, command.described(name)) for name, each in inputs.items()}
    content = {}
    if command.example:
        typed = {k: v for k, v in fields.items() if k == "system" or inputs[k].kind != "file"}
        schema = _object(typed | _lists(command))
        content["application/json"] = {"schema": schema, "example": command.example}
    if any(each.kind == "file" for each in inputs.values()):
        content["multipart/form-data"] = {"schema": _object(fields)}
    refusal = {"application/problem+json": {"schema": _PROBLEM.schema()}}
    return {
        "requestBody": {"required": True, "content": content},
        "responses": {
            "200": {"content": {"application/json": {"schema": report.shape.schema()}}},
            "413": {"description": "Past a size limit", "content": refusal},
            "422": {"description": "Bad input", "content": refusal},
        },
    }


def _lists(command: Command[Any]) -> dict[str, Schema]:
    everything = command.taken.values()
    lists: dict[str, Schema] = {}
    if any(takes.rows is not None for takes in everything):
        row = _fields(command, "row_inputs")
        lists["games"] = {"type": "array", "items": _object(row), "maxItems": limits.MAX_GAMES}
    if any(takes.events is not None for takes in everything):
        event = _fields(command, "event_inputs")
        items = _object(event | {"games": lists["games"]})
        lists["events"] = {"type": "array", "items": items, "description": "In place of games."}
    return lists | _fields(command, "data")


def _fields(command: Command[Any], part: str) -> dict[str, Schema]:
    inputs = (each for takes in command.taken.values() for each in getattr(takes, part))
    return {each.name: _field(each, command.described(each.name, part)) for each in inputs}


def _field(each: Input, description: str) -> Schema:
    kind = _KINDS["number" if each.name == RESULT.name else each.kind]
    choices = {"enum": [value for value, _ in each.choices]} if each.choices else {}
    return {**kind, **choices, "description": description}


def _object(fields: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": fields, "additionalProperties": False}

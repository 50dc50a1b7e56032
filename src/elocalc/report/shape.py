"""A JSON answer described once, so that the output and its OpenAPI schema cannot differ."""

import json
from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple

from elocalc.model.columns import READING, UsedColumn, columns_read


class Field(NamedTuple):
    """`get` is an attribute path or a function; by default the attribute of the field's name."""

    kind: "str | Shape"  # a JSON type or "date"; a final "?" allows null
    help: str = ""
    get: str | Callable[[Any], Any] = ""
    many: bool = False  # a list of them
    keyed: bool = False  # an object of them, from a mapping
    wanted: Callable[[Any], bool] | None = None  # where it is there only on request


class Shape:
    def __init__(self, **fields: Field) -> None:
        self.fields = fields
        self._readers = {name: _reader(name, field) for name, field in fields.items()}
        self._optional = [(name, field.wanted) for name, field in fields.items() if field.wanted]

    def dump(self, source: Any) -> dict[str, Any]:
        readers = self._readers
        if unwanted := [name for name, wanted in self._optional if not wanted(source)]:
            readers = {name: read for name, read in readers.items() if name not in unwanted}
        return {name: read(source) for name, read in readers.items()}

    def under(self, path: str) -> dict[str, Field]:
        """These fields, for a larger shape whose source holds ours at `path`."""
        inner = attrgetter(path)

        def moved(name: str, get: str | Callable[[Any], Any]) -> str | Callable[[Any], Any]:
            if isinstance(get, str):
                return f"{path}.{get or name}"
            return lambda source: get(inner(source))

        return {
            name: each._replace(get=moved(name, each.get)) for name, each in self.fields.items()
        }

    def schema(self) -> dict[str, Any]:
        properties = {name: _schema(field) for name, field in self.fields.items()}
        required = [name for name, field in self.fields.items() if not field.wanted]
        return {"type": "object", "properties": properties, "required": required}


def _getter(name: str, field: Field) -> Callable[[Any], Any]:
    return attrgetter(field.get or name) if isinstance(field.get, str) else field.get


def _reader(name: str, field: Field) -> Callable[[Any], Any]:
    """The function that takes a field's JSON value from its source."""
    get = _getter(name, field)
    if not isinstance(field.kind, Shape):
        return get
    dump = field.kind.dump
    if field.many:
        return lambda source: [dump(item) for item in get(source)]
    if field.keyed:
        return lambda source: {key: dump(item) for key, item in get(source).items()}
    return lambda source: None if (inner := get(source)) is None else dump(inner)


def _schema(field: Field) -> dict[str, Any]:
    if isinstance(field.kind, Shape):
        schema = field.kind.schema()
        if not (field.many or field.keyed):
            schema["type"] = ["object", "null"]
    else:
        kind = field.kind.removesuffix("?")
        schema = {"type": "string", "format": "date"} if kind == "date" else {"type": kind}
        if kind != field.kind:
            schema["type"] = [schema["type"], "null"]
    if field.many:
        schema = {"type": "array", "items": schema}
    if field.keyed:
        schema = {"type": "object", "additionalProperties": schema}
    return {**schema, "description": field.help} if field.help else schema


def _plain(value: Decimal | date) -> float | str:
    return float(value) if isinstance(value, Decimal) else value.isoformat()


def to_json(answer: Mapping[str, Any], *, indented: bool = False) -> str:
    """Only ASCII, so that no name can reach a terminal as a control character."""
    indent, separators = (2, None) if indented else (None, (",", ":"))
    return json.dumps(answer, default=_plain, allow_nan=False, indent=indent, separators=separators)


NOTES = Field(
    Shape(code=Field("string", "Programs match on this."), text=Field("string")),
    "What was assumed, capped or left out.",
    many=True,
)
_COLUMN = Shape(
    role=Field("string", "As the input `columns` names it."),
    heading=Field("string", "As in the file; `#3` for a third column that has none."),
)


def with_reading(shape: Shape) -> Shape:
    """For an answer that may be made from a table: how that was read has a field of its own."""
    notes = _getter("notes", shape.fields["notes"])
    others = shape.fields["notes"]._replace(
        get=lambda source: [note for note in notes(source) if note.code != READING]
    )

    def columns(source: Any) -> tuple[UsedColumn, ...]:
        return columns_read(notes(source))

    text = "The columns that were used, if a table was read."  # as is
    reading = Field(_COLUMN, text, columns, many=True, wanted=lambda source: bool(columns(source)))
    return Shape(**{**shape.fields, "notes": others}, reading=reading)


WORKING = Field(
    Shape(text=Field("string"), article=Field("string", "Of the regulations; may be empty.")),
    "The calculation, line by line.",
    many=True,
)

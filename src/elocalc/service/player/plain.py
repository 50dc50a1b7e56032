"""Small operations on the plain data of a season."""

from collections.abc import Collection, Mapping
from typing import Any

from elocalc.model import values
from elocalc.service.season.document import Data

Fields = dict[str, Any]


def filled(first: Data, second: Data) -> Fields:
    """`first`, with what only `second` says."""
    both = dict(first)
    for name, value in second.items():
        if isinstance(value, Mapping) and isinstance(both.get(name), Mapping):
            both[name] = filled(both[name], value)
        elif name not in both or (values.is_blank(both[name]) and not values.is_blank(value)):
            both[name] = value
    return both


def picked(holder: Data, names: Collection[str]) -> Fields:
    return {name: holder[name] for name in names if name in holder}


def without(holder: Data, names: Collection[str]) -> Fields:
    return {name: value for name, value in holder.items() if name not in names}

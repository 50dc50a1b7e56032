"""Quicker dataclasses, for values that a large field makes by the hundred thousand."""

from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, dataclass_transform

_Value = TypeVar("_Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def unchanging(kind: type[_Value]) -> type[_Value]:
    """Frozen for the type checker alone, since a frozen dataclass is several times slower to make.

    What the library documents stays truly frozen.
    """
    return dataclass(slots=True, unsafe_hash=True)(kind)


def made_at_once(kind: type[_Value]) -> type[_Value]:
    """Has a frozen, keyword-only dataclass without slots set its fields in one step, not singly."""
    one_by_one: Any = kind.__init__
    names = set(kind.__annotations__)
    needed = names - set(one_by_one.__kwdefaults__)

    @wraps(one_by_one)
    def init(self: _Value, **given: Any) -> None:
        if needed <= given.keys() <= names:
            vars(self).update(given)  # the class holds the defaults
        else:
            one_by_one(self, **given)  # which says what is wrong

    kind.__init__ = init  # type: ignore[assignment]
    return kind

"""The dataclass for inner values that a large field makes by the hundred thousand."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Value = TypeVar("_Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def unchanging(kind: type[_Value]) -> type[_Value]:
    """Frozen for the type checker alone, since a frozen dataclass is several times slower to make.

    What the library documents stays truly frozen.
    """
    return dataclass(slots=True, unsafe_hash=True)(kind)

"""Garbage collection, which a command that reads a large file does better without."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """A run keeps nearly all that it makes. Looking for garbage takes a quarter of a large one."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()

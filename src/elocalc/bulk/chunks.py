"""A large text file in parts, so that memory does not grow with it."""

import codecs
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from elocalc.lists.result import HandOver
from elocalc.readers.formats.text import encoding_of, open_text
from elocalc.readers.formats.unpack import first_bytes
from elocalc.readers.source import Source

Part = TypeVar("Part")

_LONGEST_PART = 64 * 1024 * 1024


def chunks(
    source: Source, encoding: str | None, size: int, cut: Callable[[bytes], int]
) -> Iterator[tuple[bytes, bool]]:
    """Parts as UTF-8, each with whether it is the last. `cut` finds the last place to end one."""
    blocks = _blocks(source, encoding, size)
    data = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    for block in blocks:
        if end := cut(data):
            yield data[:end], False
        elif len(data) > _LONGEST_PART:
            raise HandOver(f"{source.name} cannot be read in parts")
        data = data[end:] + block
    yield data, True


def _blocks(source: Source, encoding: str | None, size: int) -> Iterator[bytes]:
    head = first_bytes(source, size)
    if encoding or b"\0" in head or b"\n" not in head:
        with open_text(source, encoding) as text:
            yield from iter(lambda: text.read(size).encode(), b"")
        return
    with source.open() as stream:
        while block := stream.read(size):
            # Finding the encoding may take a pass of its own, so it waits until it matters.
            if not encoding and not block.isascii():
                encoding = encoding_of(source)
            if encoding and not encoding.startswith("utf-8"):
                block = (block + stream.readline()).decode(encoding, "replace").encode()
            yield block


def read_ahead(parts: Iterator[Part]) -> Iterator[Part]:
    """Each part is made on another core while the one before it is used."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, parts, None)
        while (part := coming.result()) is not None:
            coming = reader.submit(next, parts, None)
            yield part

"""Files as text that a page or a document can carry: deflated, in Base64, then `:` and the name."""

import base64
import zlib
from collections.abc import Iterable

from elocalc.model import limits
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.source import Source

_LONGEST_NAME = 120


def pack(source: Source) -> str:
    with source.open() as stream:
        return f"{base64.b64encode(zlib.compress(stream.read(), 3)).decode()}:{source.name}"


def name_of(packed: str) -> str:
    return packed.partition(":")[2][:_LONGEST_NAME]


def unpack(files: Iterable[str]) -> list[Source]:
    sources, room = [], limits.MAX_UPLOAD_BYTES
    cause, advice = Message("The page no longer holds its file."), Message("Choose it again.")
    broken = InputError(cause, "file", advice=advice)
    for each in files:
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(base64.b64decode(each.partition(":")[0]), room + 1)
        except (ValueError, zlib.error):
            raise broken from None
        room -= len(data)
        if room < 0 or not unpacker.eof:
            raise broken
        sources.append(Source.from_upload(name_of(each), data))
    return sources

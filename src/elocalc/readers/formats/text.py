"""Bytes as text, in the encoding that the user names or that chardet finds."""

import codecs
import io
import re
from typing import NoReturn, TextIO, cast

from elocalc.model.errors import InputError, quote
from elocalc.model.limits import MAX_UPLOAD_BYTES
from elocalc.readers.formats.unpack import check_count, first_bytes
from elocalc.readers.source import Source

# With more to choose from, such as cp1250, chardet misreads Western names.
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "cp1251"]
_ENCODINGS += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
_BLOCK = 256 * 1024
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2,}|[\x80-\xff]")
_WORDS = 200
_REFUSE = "elocalc-refuse"


def encoding_of(source: Source) -> str:
    if not (sample := _sample(source)):
        return "utf-8"
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"  # none for what is not text, which its reader then says


def _sample(source: Source) -> bytes:
    """The first block that is not plain ASCII, however far into the file, with each word once.

    chardet knows prose. Among a chess file's moves and figures it takes `Müller` for Cyrillic.
    """
    with source.open() as stream:
        while block := stream.read(_BLOCK) + stream.readline(_BLOCK):
            if b"\0" in block.rstrip(b"\0"):
                return block  # wide characters cannot be cut into words
            if not block.isascii():
                words = list(dict.fromkeys(_WORD.findall(block)))
                return b" ".join([word for word in words if not word.isascii()] + words[:_WORDS])
    return b""


def open_text(source: Source, encoding: str | None = None) -> TextIO:
    """A stream of the file's text, with every kind of line end as `\\n`. The caller closes it."""
    if not encoding:
        codec = encoding_of(source)
        return io.TextIOWrapper(source.open(), codec, "replace")
    try:
        io.TextIOWrapper(io.BytesIO(first_bytes(source, 4096)), encoding, "replace").read()
    except (LookupError, ValueError):
        raise InputError(
            f"{quote(encoding)} is not an encoding that fits this file. "
            "Try utf-8, utf-16-le, windows-1252 or windows-1251.",
            "encoding",
        ) from None
    return io.TextIOWrapper(source.open(), encoding, _REFUSE)


def first_text(source: Source, count: int, encoding: str | None = None) -> str:
    """Up to `count` characters, to tell a format by, without a look at the rest of the file."""
    head = Source.from_bytes(source.name, first_bytes(source, 5 * count))
    with open_text(head, encoding) as stream:
        return stream.read(count).removeprefix("\ufeff")


def read_text(source: Source, encoding: str | None = None) -> str:
    """All of the text, for the formats that are not streamed. An upload is held to its limits."""
    with open_text(source, encoding) as stream:
        text = stream.read(-1 if source.max_unpacked is None else MAX_UPLOAD_BYTES + 1)
    check_count(source, len(text), "characters", MAX_UPLOAD_BYTES)
    check_count(source, text.count("\n"), "lines")
    return text.removeprefix("\ufeff").rstrip("\0\x1a")  # padding, and DOS's end of a file


def _refuse(error: UnicodeError) -> NoReturn:
    raise InputError(
        f"The file is not valid {cast(UnicodeDecodeError, error).encoding} text. "
        "Name another encoding, or save it again as UTF-8.",
        "encoding",
    )


codecs.register_error(_REFUSE, _refuse)

"""Bytes as text, in the encoding that the user names or that Firefox would choose."""

import codecs
import io
from itertools import dropwhile
from typing import NoReturn, TextIO, cast

from elocalc.model.errors import InputError, quote
from elocalc.model.limits import MAX_UPLOAD_BYTES
from elocalc.model.message import Message
from elocalc.readers.formats.unpack import check_count, first_bytes
from elocalc.readers.source import Source

_BLOCK = 128 * 1024
_WITHOUT_MARK = {"utf-8": "utf-8-sig", "utf-16-le": "utf-16", "utf-16-be": "utf-16"}
_REFUSE = "elocalc-refuse"


def encoding_of(source: Source) -> str:
    """A file may be too large to hold, so the detector starts where it stops being ASCII."""
    with source.open() as stream:
        blocks = iter(lambda: stream.read(_BLOCK), b"")
        data = next(dropwhile(bytes.isascii, blocks), b"") + stream.read(_BLOCK)
    if not data:
        return "utf-8"
    import webencodings
    from chardetng_py import EncodingDetector

    detector = EncodingDetector()
    detector.feed(data, last=len(data) < 2 * _BLOCK)
    # Thai alone is given under Python's name, which is no label on the web.
    guess = detector.guess(tld=None, allow_utf8=True).replace("cp874", "windows-874")
    _, found = webencodings.decode(data, guess)
    name: str = found.codec_info.name
    return _WITHOUT_MARK.get(name, name)


def open_text(source: Source, encoding: str | None = None) -> TextIO:
    """A stream of the file's text, with every kind of line end as `\\n`. The caller closes it."""
    if not encoding:
        codec = encoding_of(source)
        return io.TextIOWrapper(source.open(), codec, "replace")
    try:
        io.TextIOWrapper(io.BytesIO(first_bytes(source, 4096)), encoding, "replace").read()
    except (LookupError, ValueError):
        raise _unfitting(encoding) from None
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
    check_count(
        source, len(text), Message("It holds more than {limit:,} characters."), MAX_UPLOAD_BYTES
    )
    check_count(source, text.count("\n"), Message("It holds more than {limit:,} lines."))
    return text.removeprefix("\ufeff").rstrip("\0\x1a")  # padding, and DOS's end of a file


def _unfitting(encoding: str) -> InputError:
    return InputError(
        Message("{encoding} is not an encoding that fits this file.", encoding=quote(encoding)),
        "encoding",
        advice=Message("Leave --encoding out, or try utf-8, windows-1252 or windows-1251."),
        page_advice=Message("Leave the encoding empty, or try utf-8 or windows-1252."),
    )


def _refuse(error: UnicodeError) -> NoReturn:
    raise _unfitting(cast(UnicodeDecodeError, error).encoding)


codecs.register_error(_REFUSE, _refuse)

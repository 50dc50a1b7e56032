"""Archives, told by their first bytes and read as streams."""

import io
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import IO, Any, BinaryIO, cast

from elocalc.model import limits
from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.message import Message
from elocalc.readers.source import Source

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPRESSED = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)|(?P<bzip2>BZh\d1AY)"
)
_DOCUMENT_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
_CLUTTER = re.compile(r"(?:^|/)(?:__MACOSX/|\.[^./][^/]*$|Thumbs\.db$|desktop\.ini$)|/$")
UPLOAD_SECONDS = 20
_BLOCK = 256 * 1024
_MAX_DEPTH = 3
_MAX_UPLOADED_MEMBERS = 1000
_MAX_UPLOADED_GAMES = 200_000
_TOO_MANY_GAMES = Message("It holds more than {limit:,} games.")


def unpack(*sources: Source) -> list[Source]:
    """The files inside each archive, or the file itself. A spreadsheet stays whole."""
    return [member for members in unpack_each(sources) for member in members]


def unpack_each(sources: Sequence[Source]) -> list[list[Source]]:
    """The same, file by file. An upload's limits hold for all of them together."""
    allowance = _Allowance(sources[0])
    return [list(_unpack(source, allowance, 0)) for source in sources]


def first_bytes(source: Source, count: int) -> bytes:
    with source.open() as stream:
        return stream.read(count)


def read_whole(source: Source, limit: int) -> bytes:
    """All of a file that cannot be streamed, which is therefore held to `limit` bytes."""
    with source.open() as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large(source, Message("It holds more than {size} MB.", size=limit >> 20))
    return data


def check_count(
    source: Source, count: int, cause: Message = _TOO_MANY_GAMES, limit: int = _MAX_UPLOADED_GAMES
) -> None:
    """Hold an upload to what fits in memory: a few bytes can stand for a game, a line or a cell."""
    if count > limit and source.max_unpacked is not None:
        raise too_large(source, cause.filled(limit=limit))


def too_large(source: Source, cause: str) -> TooLargeError:
    return TooLargeError(
        cause,
        "file",
        source=source.name,
        advice=Message("That is the limit. Split it into smaller files."),
    )


def too_slow(source: Source) -> TooLargeError:
    return too_large(
        source, Message("It takes more than {seconds} seconds to read.", seconds=UPLOAD_SECONDS)
    )


class _Allowance:
    """What an upload may still unpack to, over all its members and layers."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._size = self._members = 0

    def spend(self, size: int, members: int = 0) -> None:
        limit = self._source.max_unpacked
        self._size += size
        self._members += members
        if limit is not None and self._size > limit:
            raise too_large(
                self._source, Message("It unpacks to more than {size:g} MB.", size=limit / 2**20)
            )
        if limit is not None and self._members > _MAX_UPLOADED_MEMBERS:
            raise too_large(
                self._source,
                Message("It holds more than {limit} files.", limit=_MAX_UPLOADED_MEMBERS),
            )


def _unpack(source: Source, allowance: _Allowance, depth: int) -> Iterator[Source]:
    head = first_bytes(source, 8)
    compressed = _COMPRESSED.match(head)
    if not compressed and not head.startswith(ZIP):
        yield source
        return
    if depth > _MAX_DEPTH:
        raise _refusal(source, Message("It is an archive inside several others. Unpack it first."))
    if compressed:
        inner = _inner(source, source.name, partial(_decompress, source, compressed.lastgroup))
        if source.max_unpacked is not None:
            with inner.open() as stream:  # these formats state no size that can be trusted
                while block := stream.read(_BLOCK):
                    allowance.spend(len(block))
        members: list[Source] | None = [inner]
    else:
        if depth:  # a zip is read from its end, which is slow in a compressed stream
            local = source.max_unpacked is None
            data = read_whole(
                source, limits.MAX_UNPACKED_BYTES if local else limits.MAX_UPLOAD_BYTES
            )
            source = replace(source, open=lambda: io.BytesIO(data))
        members = _zip_members(source, allowance)
    if members is None:
        yield source
    for member in members or ():
        yield from _unpack(member, allowance, depth + 1)


def _zip_members(source: Source, allowance: _Allowance) -> list[Source] | None:
    """None for an office document, which is a zip too."""
    import zipfile

    with _damage_named(source):
        archive = zipfile.ZipFile(io.BufferedReader(_Detached(source), _BLOCK))
    entries = archive.infolist()
    allowance.spend(sum(entry.file_size for entry in entries), len(entries))
    if any(entry.flag_bits & 1 for entry in entries):
        raise _refusal(source, Message("It is locked with a password. Unpack it first."))
    # zipfile unpacks the other methods without a bound on memory.
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if source.max_unpacked is not None and any(e.compress_type not in usual for e in entries):
        raise _refusal(
            source, Message("It is packed in a way that elocalc cannot open. Unpack it first.")
        )
    if _DOCUMENT_PARTS.intersection(archive.namelist()):
        return None

    def member(entry: zipfile.ZipInfo) -> Source:
        name = f"{source.name}/{entry.filename}"
        return _inner(source, name, lambda stack: stack.enter_context(archive.open(entry)))

    members = [member(entry) for entry in entries if not _CLUTTER.search(entry.filename)]
    if not members:
        raise _refusal(source, Message("The archive is empty. Choose another file."))
    return members


def _decompress(source: Source, method: str | None, stack: ExitStack) -> IO[bytes]:
    packed = stack.enter_context(source.open())
    if method == "gzip":
        import gzip

        return cast(IO[bytes], stack.enter_context(gzip.open(packed)))
    if method == "bzip2":
        import bz2

        return stack.enter_context(bz2.open(packed))
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    # An upload keeps to the usual window of 128 MB; a local file may have any.
    window = zstd.DecompressionParameter.window_log_max
    options = {int(window): window.bounds()[1]} if source.max_unpacked is None else None
    return cast(IO[bytes], stack.enter_context(zstd.ZstdFile(packed, options=options)))


def _inner(outer: Source, name: str, start: Callable[[ExitStack], IO[bytes]]) -> Source:
    def open_inner() -> BinaryIO:
        return io.BufferedReader(_Unpacking(outer, start))

    return Source(name, open_inner, outer.max_unpacked)


class _Positioned(io.RawIOBase):
    _position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position


class _Detached(_Positioned):
    """A file that is open only during each read, so that nobody has to close its archive."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def readinto(self, buffer: Any) -> int:
        with self._source.open() as stream:
            stream.seek(self._position)
            block = stream.read(len(buffer))
        buffer[: len(block)] = block
        self._position += len(block)
        return len(block)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with self._source.open() as stream:
            stream.seek(self._position)
            self._position = stream.seek(offset, whence)
        return self._position


class _Unpacking(_Positioned):
    """Unpacked bytes. It seeks backwards by starting again, and damage raises InputError."""

    def __init__(self, archive: Source, start: Callable[[ExitStack], IO[bytes]]) -> None:
        self._archive, self._start = archive, start
        self._stack = ExitStack()
        self._stream: IO[bytes] | None = None

    def _next(self, count: int) -> bytes:
        with _damage_named(self._archive):
            self._stream = self._stream or self._start(self._stack)
            block = self._stream.read(min(count, _BLOCK))
        self._position += len(block)
        return block

    def readinto(self, buffer: Any) -> int:
        block = self._next(len(buffer))
        buffer[: len(block)] = block
        return len(block)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        while whence == io.SEEK_END and self._next(_BLOCK):
            pass
        target = offset if whence == io.SEEK_SET else self._position + offset
        if target < self._position:
            self._stack.close()
            self._stream, self._position = None, 0
        while self._position < target and self._next(target - self._position):
            pass
        return self._position

    def close(self) -> None:
        self._stack.close()
        super().close()


@contextmanager
def _damage_named(archive: Source) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # each decompressor has several errors of its own
        raise _refusal(
            archive, Message("The archive is damaged or cut short. Download or pack it again.")
        ) from None


def _refusal(source: Source, message: str) -> InputError:
    return InputError(message, "file", source=source.name)

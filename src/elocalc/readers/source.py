"""A file to read, wherever its bytes come from."""

import io
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from elocalc.model import limits
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message

PASTED = Message("Pasted text")  # the name of the file that a paste becomes


def source_name(name: str) -> str:
    """A file's name as a page shows it, which for a paste is in the page's language."""
    return PASTED if name == PASTED else name


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    open: Callable[[], BinaryIO]  # a fresh, seekable stream at each call
    max_unpacked: int | None = None  # bytes; local files have no limit
    path: Path | None = None
    is_frame: bool = False  # so it is a table, whatever its cells look like

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> "Source":
        if not isinstance(path, str | os.PathLike):
            cause = Message("{value} is not a file.", value=quote(path))
            raise InputError(cause, "file", advice=Message("Give the path of one."))
        file = Path(path)

        def open_file() -> BinaryIO:
            try:
                return file.open("rb")
            except OSError as error:
                raise InputError(
                    Message("It cannot be opened ({reason}).", reason=error.strerror),
                    "file",
                    source=str(file),
                    advice=Message("Check the path."),
                ) from None

        return cls(str(file), open_file, path=file)

    @classmethod
    def from_bytes(cls, name: str, data: bytes) -> "Source":
        return cls(name, lambda: io.BytesIO(data))

    @classmethod
    def from_upload(cls, name: str, data: bytes) -> "Source":
        return cls(name, lambda: io.BytesIO(data), limits.MAX_UNPACKED_BYTES)

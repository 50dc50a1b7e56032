"""The one source that a page has in hand: what was just given, or else what it held."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from elocalc.model.errors import InputError
from elocalc.readers.source import Source
from elocalc.web import kept
from elocalc.web.http import Request

PASTED = "Pasted text"
FILE_FIELDS = ("file", "players")
# What the source's own card sends. `stamp` is that of the files which the settings were made for.
FIELDS = ("paste", "kept", "stamp", "scripted", *FILE_FIELDS)


@dataclass(frozen=True)
class HeldSource:
    """A script sends the files with every request. Without one, the page carries them packed."""

    files: Mapping[str, Sequence[Source]]  # by field
    last_stamp: str = ""
    pasted: str = ""
    scripted: bool = False
    removed: bool = False
    refusal: InputError | None = None  # why what was just given is not taken

    @classmethod
    def of(cls, request: Request, refusal: InputError | None = None) -> "HeldSource":
        """With a `refusal`, only what the page held before this request."""
        fields, refusal = dict(request.fields), refusal or request.refusal
        pasted, last_stamp = fields.get("paste", ""), fields.get("stamp", "")
        held: dict[str, list[Source]] = {}
        given: dict[str, list[Source]] = {}
        try:
            held = kept.unpack(value for name, value in request.fields if name == "kept" and value)
            given = {} if refusal else _given(request, pasted, last_stamp)
        except InputError as error:
            refusal = error
        if "file" in given and last_stamp not in ("", _stamp(given["file"])):
            held = {}
        removed = fields.get("action") == "remove:file"
        files = {
            field: sources
            for field, sources in (held | given).items()
            if field in FILE_FIELDS and not removed and fields.get("action") != f"remove:{field}"
        }
        if not refusal and [each.name for each in files.get("file", ())] != [PASTED]:
            pasted = ""
        return cls(files, last_stamp, pasted, "scripted" in fields, removed, refusal)

    def __bool__(self) -> bool:
        return "file" in self.files

    @cached_property
    def stamp(self) -> str:
        return _stamp(self.files["file"]) if self else ""

    @property
    def is_new(self) -> bool:
        return bool(self) and self.stamp != self.last_stamp

    @property
    def replaces(self) -> bool:
        """Whether the settings on the form were made for another source, and so must go."""
        return self.removed or (bool(self.last_stamp) and self.is_new)

    @property
    def stem(self) -> str:
        return PurePosixPath(self.files["file"][0].name).stem if self else ""

    @cached_property
    def packed(self) -> list[str]:
        """Nothing where a script holds the files, or where they are too large to carry."""
        return [] if self.scripted else kept.pack(self.files)

    def names(self, field: str) -> str:
        return ", ".join(each.name for each in self.files.get(field, ()))


def _given(request: Request, pasted: str, last_stamp: str) -> dict[str, list[Source]]:
    given = request.files()
    text = [Source.from_upload(PASTED, pasted.encode(errors="replace"))]
    # Text that is already in hand stays in its box to be edited, and a new file replaces it.
    if pasted.strip() and "file" in given and _stamp(text) != last_stamp:
        raise InputError("Both a file and pasted text are given. Give one of them.", "file")
    return {"file": text} | given if pasted.strip() else given


def _stamp(sources: Iterable[Source]) -> str:
    check = 0
    for source in sources:
        with source.open() as stream:
            check = zlib.crc32(stream.read(), check)
    return f"{check:x}"

"""Imports from the engine's parts, which the browser fetches one by one as they are needed.

A part is a marshalled pair: the code of its modules by path, and its other files by path.
This module starts before any part is there, so it imports little, and nothing of ours.
"""

import marshal
import sys
from importlib import import_module, machinery
from pathlib import Path
from types import CodeType
from typing import Any

ROOT = "/app"

_homes: dict[str, tuple[str, str]] = {}  # every module's part and path
_code: dict[str, bytes] = {}
_missed: set[str] = set()  # parts


class _PartMissing(BaseException):
    """Not an `Exception`, so that no library takes it for an optional module that is absent."""


def start() -> None:
    """Take over the imports of the modules that the build listed beside this one."""
    _homes.update(marshal.loads(__spec__.loader.get_data("homes")))  # type: ignore[union-attr]
    sys.meta_path.insert(0, _Importer)
    sys.path_hooks.insert(0, _Listing)


def add(part: Any) -> None:
    """Take in a part, given as a JavaScript array of bytes."""
    code, files = marshal.loads(part.to_bytes())
    _code.update(code)
    for path, data in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(data)


def answer(*message: object) -> object:
    """The bridge's answer; or the name of a part to add, before the same is asked again."""
    _missed.clear()
    try:
        answered = import_module("elocalc.web.offline.bridge").answer(*message)
    except _PartMissing:
        answered = None
    return _missed.pop() if _missed else answered


class _Importer(machinery.SourcelessFileLoader):
    @classmethod
    def find_spec(cls, name: str, *_: object) -> machinery.ModuleSpec | None:
        if name not in _homes:
            return None
        part, path = _homes[name]
        if path not in _code:
            _missed.add(part)  # in case the exception is swallowed on its way
            raise _PartMissing
        spec = machinery.ModuleSpec(name, cls(name, path), origin=path)
        spec.has_location = True
        if path.endswith("/__init__.py"):
            spec.submodule_search_locations = [path.removesuffix("/__init__.py")]
        return spec

    def get_code(self, fullname: str) -> CodeType:
        code = marshal.loads(_code[self.path])  # modules that we never expect stay as source
        return code if isinstance(code, CodeType) else compile(code, self.path, "exec")


class _Listing:
    """Lists one of our packages for `pkgutil`, whose modules are not files here."""

    def __init__(self, folder: str) -> None:
        if not folder.startswith(f"{ROOT}/elocalc"):
            raise ImportError
        self.package = folder.removeprefix(f"{ROOT}/").replace("/", ".")

    def find_spec(self, *_: object) -> None:
        return None

    def iter_modules(self, prefix: str = "") -> list[tuple[str, bool]]:
        return sorted(
            (prefix + name.rpartition(".")[2], path.endswith("/__init__.py"))
            for name, (_, path) in _homes.items()
            if name.rpartition(".")[0] == self.package
        )

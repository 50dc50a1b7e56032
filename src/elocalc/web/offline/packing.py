"""Compiles the engine and divides it into parts. The build runs this inside Pyodide, under Node.

Bytecode must come from the Python that will run it. What a first answer imports is found by
asking for one.
"""

import _imp
import json
import marshal
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from elocalc.report.templating import COMPILED
from elocalc.web.offline import bridge, parts

_ROOT = Path(parts.ROOT)
_OWN_PARTS = {
    "chardetng_py": "text",
    "webencodings": "text",
    "python_calamine": "sheets",
    "xlsxwriter": "sheets",
}
_PYODIDE = ("pyodide", "_pyodide")


def pack(booted: Collection[str], plan: str, folder: str) -> None:
    """Write the parts. `booted` names the modules that Pyodide needs in order to start."""
    asked, out = json.loads(plan), Path(folder)
    COMPILED.mkdir()
    core = _imported_by(asked["first"])
    _imported_by(asked["later"])
    sources = dict(_sources())
    for name in sources:
        if name.partition(".")[0] in ("elocalc", *_OWN_PARTS) and not name.endswith("__main__"):
            with suppress(ModuleNotFoundError):  # such as the download, which no page reaches
                import_module(name)
    used = set(sys.modules)

    def part_of(name: str) -> str:
        usual = "core" if name in core else "more" if name in used else "spare"
        return _OWN_PARTS.get(name.partition(".")[0], usual)

    boot = {"parts.pyc": _as_pyc(*sources[parts.__name__])}
    code, files = defaultdict[str, dict[str, bytes]](dict), defaultdict[str, dict[str, bytes]](dict)
    homes = {}
    for name, (path, source) in sources.items():
        if name in booted or name.partition(".")[0] in _PYODIDE:
            boot[f"{path}c"] = _as_pyc(path, source)
            continue
        part, place = homes[name] = part_of(name), f"{_ROOT}/{path}"
        code[part][place] = marshal.dumps(source) if part == "spare" else _compiled(place, source)
    for file in sorted(_ROOT.rglob("*")):
        if file.is_file() and file.suffix != ".py":
            files[_part_with(file)][str(file)] = file.read_bytes()

    boot["homes"] = marshal.dumps(homes)
    for path, data in boot.items():
        (out / "boot" / path).parent.mkdir(parents=True, exist_ok=True)
        (out / "boot" / path).write_bytes(data)
    for part in {*code, *files}:
        (out / f"{part}.part").write_bytes(marshal.dumps((code[part], files[part])))


def _part_with(file: Path) -> str:
    if file.suffix == ".mo":
        return f"words-{file.stem}"
    usual = "players" if file.is_relative_to(bridge.LIST_FOLDER) else "core"
    return _OWN_PARTS.get(file.relative_to(_ROOT).parts[0], usual)


def _imported_by(heads: list[dict[str, object]]) -> set[str]:
    """The modules in use once these requests are answered, which also compiles their templates."""
    for head in heads:
        if json.loads(bridge.answer(json.dumps(head))[0])["status"] >= 500:
            raise RuntimeError(f"{head['path']} does not answer")
    return set(sys.modules)


def _sources() -> Iterator[tuple[str, tuple[str, bytes]]]:
    """Each module of ours, of our libraries and of Python: its name, path and source."""
    from zipfile import ZipFile

    with ZipFile(next(each for each in sys.path if each.endswith(".zip"))) as standard:
        found = {path: standard.read(path) for path in standard.namelist() if path.endswith(".py")}
    found |= {str(file.relative_to(_ROOT)): file.read_bytes() for file in _ROOT.rglob("*.py")}
    for path, source in sorted(found.items()):
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if not _imp.is_frozen(name):
            yield name, (path, source)


def _compiled(path: str, source: bytes) -> bytes:
    return marshal.dumps(compile(source, path, "exec", optimize=2))


def _as_pyc(path: str, source: bytes) -> bytes:
    return MAGIC_NUMBER + bytes(12) + _compiled(path, source)

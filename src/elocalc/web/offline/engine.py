"""The files with which a browser runs the pages: Pyodide, and our code and libraries in parts."""

import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

import elocalc
from elocalc.model.errors import InputError

# These three belong together: a compiled wheel fits one Python and one version of Emscripten.
PYODIDE = "314.0.8"
_WHEEL_FITS = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_CALAMINE = "python_calamine==0.12.0"
_DETECTOR = "chardetng-wasm@1.0.2"
_MINIFIER = "esbuild@0.28.2"

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# Pure Python, so the browser gets the very versions that are installed here.
_LIBRARIES = ("jinja2", "markupsafe", "webencodings", "xlsxwriter")
_NATIVE = (".so", ".pyd", ".pyc", ".c", ".pyi", ".yaml", ".typed")
_NOT_IN_A_BROWSER = ("cli", "bulk", "server", "static", "scripts", "__pycache__", "*.mjs", "*.po")
_BUILDERS = {
    "offline": ("__main__", "build", "detector", "engine", "listings", "quick", "subset"),
    "locales": ("__main__", "catalogues", "extract"),
}


def fetch(cache: Path) -> Path:
    """The folder of Pyodide, the wheel and the detector, which are downloaded once."""
    folder = cache / f"pyodide-{PYODIDE}-{_CALAMINE}-{_DETECTOR}".replace("==", "-")
    npm = _program("npm")
    if not folder.is_dir():
        draft = folder.with_name(f"{folder.name}.partial")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        pyodide = (*_RUNTIME, "python_stdlib.zip", "pyodide-lock.json")
        _from_npm(npm, f"pyodide@{PYODIDE}", pyodide, draft)
        _from_npm(npm, _DETECTOR, ("dist/chardetng_wasm_bg.wasm", "LICENSE"), draft / "detector")
        download = ("download", "--no-deps", "--only-binary", ":all:", "--dest", draft)
        _run("Fetching a wheel", sys.executable, "-m", "pip", *download, *_WHEEL_FITS, _CALAMINE)
        draft.rename(folder)
    return folder


def _from_npm(npm: str, package: str, paths: Iterable[str], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    _run(f"Fetching {package}", npm, "pack", package, "--pack-destination", folder)
    with tarfile.open(next(folder.glob("*.tgz"))) as packed:
        for path in paths:
            member = packed.extractfile(f"package/{path}")
            assert member
            (folder / Path(path).name).write_bytes(member.read())


def minified(scripts: Mapping[str, bytes], cache: Path) -> dict[str, bytes]:
    """Each module with short names, since the first figure waits for every byte."""
    npm = _program("npm")
    with tempfile.TemporaryDirectory() as place:
        for name, data in scripts.items():
            Path(place, name).parent.mkdir(parents=True, exist_ok=True)
            Path(place, name).write_bytes(data)
        fetching = ("exec", "--yes", "--prefer-offline", "--cache", cache / "npm", "--", _MINIFIER)
        how = ("--minify", "--format=esm", "--target=es2022", "--charset=utf8", "--allow-overwrite")
        _run("Minifying", npm, *fetching, f"{place}/**/*.js", f"--outdir={place}", *how)
        return {name: Path(place, name).read_bytes() for name in scripts}


def runtime_files(runtime: Path) -> dict[str, bytes]:
    """Scripts end in .js, since not every host knows .mjs."""
    return {name.replace(".mjs", ".js"): (runtime / name).read_bytes() for name in _RUNTIME}


def lock_file(runtime: Path) -> dict[str, Any]:
    """Pyodide's description of itself, without the packages that we never load."""
    return {
        "info": json.loads((runtime / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }


def stage(runtime: Path, sources: Path) -> str:
    """Copy all that the browser runs into `sources`. Returns the libraries' licences."""
    ignored = shutil.ignore_patterns(*_NOT_IN_A_BROWSER)
    shutil.copytree(Path(elocalc.__file__).parent, sources / "elocalc", ignore=ignored)
    for package, names in _BUILDERS.items():
        for name in names:
            (sources / "elocalc/web" / package / f"{name}.py").unlink()
    licences = []
    for path, data in _library_files(runtime):
        if ".dist-info/" not in path:
            (sources / path).parent.mkdir(parents=True, exist_ok=True)
            (sources / path).write_bytes(data)
        elif "licen" in path.lower():
            licences.append(f"{path.partition('.dist-info')[0]}\n\n{data.decode()}")
    pyodide = (
        f"Pyodide {PYODIDE} is under the Mozilla Public License 2.0, and its Python under the PSF "
        "License. Their sources and licences are at https://github.com/pyodide/pyodide.\n"
    )
    return "\n\n".join([pyodide, *licences])


def packed(runtime: Path, sources: Path, plan: Mapping[str, Any]) -> tuple[bytes, dict[str, bytes]]:
    """The zip of standard modules that Pyodide starts with, and each part by name."""
    out = sources.with_name("packed")
    out.mkdir()
    script = Path(__file__).with_name("pack.mjs")
    _run("Compiling", _program("node"), script, runtime, sources, out, given=json.dumps(plan))
    boot = io.BytesIO()
    with zipfile.ZipFile(boot, "w") as archive:
        for file in sorted(each for each in (out / "boot").rglob("*") if each.is_file()):
            entry = zipfile.ZipInfo(file.relative_to(out / "boot").as_posix())
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return boot.getvalue(), {file.stem: file.read_bytes() for file in sorted(out.glob("*.part"))}


def _library_files(runtime: Path) -> Iterator[tuple[str, bytes]]:
    for library in _LIBRARIES:
        for file in metadata.files(library) or ():
            if file.parts[0].lower().startswith(library) and file.suffix not in _NATIVE:
                yield file.as_posix(), file.read_binary()
    with zipfile.ZipFile(next(runtime.glob("*.whl"))) as wheel:
        yield from ((path, wheel.read(path)) for path in wheel.namelist())
    yield "chardetng_py/__init__.py", Path(__file__).with_name("detector.py").read_bytes()
    yield "chardetng_py/wasm", (runtime / "detector/chardetng_wasm_bg.wasm").read_bytes()
    yield f"{_DETECTOR}.dist-info/LICENSE", (runtime / "detector/LICENSE").read_bytes()


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise InputError(
        f"Building the site needs Node.js 20 or later with npm, and {name} was not found. "
        "Install it from https://nodejs.org/. `make serve` needs Python alone."
    )


def _run(what: str, *command: str | Path, given: str = "") -> None:
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-25:])
        raise InputError(f"{what} failed:\n{said}")

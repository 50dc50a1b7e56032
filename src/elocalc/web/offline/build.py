"""The static site: its pages drawn once, and its files in folders named after their content.

Since a name changes with its content, no cache can mix two versions.
"""

import base64
import gzip
import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from elocalc.model.errors import InputError
from elocalc.web import locales, routes, site
from elocalc.web.assets import static_files
from elocalc.web.http import Request, StaticSite
from elocalc.web.offline import bridge, engine, quick
from elocalc.web.offline.listings import manifest, site_address, sitemap
from elocalc.web.offline.subset import write_subset

Files = dict[str, bytes]

_SERVICE_WORKER = "service-worker.js"
_A_GAME = "rating=1800&o1=1900&r1=1&o2=1700"
_FIRST_PAGES = ("", "performance", "plan", "initial", "embed")  # need no further download


def build(
    out: Path,
    cache: Path,
    federations: Sequence[str] = (),
    look_ups: bool = True,
    address: str = "",
) -> None:
    """Write the site to `out`, whole or not at all. `cache` keeps what was downloaded."""
    if out.exists() and not (out.is_dir() and _is_ours(out)):
        raise InputError(f"{out} holds something other than this site. Choose another.", "out")
    files = _site(cache, federations, look_ups, address and site_address(address))
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as place:
        draft = Path(place, "site")
        for path, data in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(data)
        if out.exists():
            out.rename(Path(place, "before"))
        shutil.move(draft, out)


def _is_ours(folder: Path) -> bool:
    return any(folder.glob("app-*/offline/engine.json")) or not any(folder.iterdir())


def _site(cache: Path, federations: Sequence[str], look_ups: bool, address: str) -> Files:
    files, described = _engine(cache, federations)
    own = dict(static_files())
    del own[f"offline/{_SERVICE_WORKER}"]
    own |= engine.minified({name: own[name] for name in own if name.endswith(".js")}, cache)
    own["offline/quick.json"] = _json(quick.tables(date.today()))
    # The folder's name is not known until its content is, so the worker works it out.
    settings = {"federations": federations, "look_ups": look_ups}
    own["offline/engine.json"] = _json(described | {"site": settings})
    assets = f"app-{_checksum(own)}/"
    files |= {assets + name: data for name, data in own.items()}

    static_site = StaticSite(assets, federations, address=address)
    pages = {path: f"{path or 'index'}.html" for path in site.PAGES}
    drawn: Files = {}
    for language in locales.offered():
        front = Request("", language=language.code, static_site=static_site, look_ups=look_ups)
        own = _drawn(pages, front)
        # An installed app knows it by this address.
        own["manifest.json"] = _json(manifest(assets, language.code))
        drawn |= {language.folder + name: data for name, data in own.items()}
    if address:
        drawn["sitemap.xml"] = sitemap(address)
    folders = [language.folder for language in locales.offered()]
    return with_service_worker(files, drawn, assets, pages, folders)


def _drawn(pages: Mapping[str, str], front: Request) -> Files:
    """The pages of one language."""
    drawn: Files = {}
    for path, name in pages.items():
        request = replace(front, path=path)
        drawn[name] = routes.respond(request).body
        if path:  # for hosts that do not add .html to an address
            drawn[f"{path}/index.html"] = routes.respond(replace(request, root="../")).body
    return drawn


def with_service_worker(
    files: Files,
    drawn: Files,
    assets: str,
    pages: Mapping[str, str],
    folders: Sequence[str] = ("",),
) -> Files:
    """The whole site. `files` are named after their content, and those in `drawn` are not."""
    built = {
        "version": _checksum(files | drawn),
        "assets": assets,
        "files": {path: _integrity(data) for path, data in files.items()},
        "pages": pages,
        "folders": folders,
    }
    script = static_files()[f"offline/{_SERVICE_WORKER}"]
    return files | drawn | {_SERVICE_WORKER: script.replace(b'JSON.parse("{}")', _json(built))}


def _engine(cache: Path, federations: Sequence[str]) -> tuple[Files, dict[str, Any]]:
    """The engine's files, and what the worker must know of them."""
    runtime = engine.fetch(cache)
    with tempfile.TemporaryDirectory() as place:
        sources = Path(place, "sources")
        licences = engine.stage(runtime, sources)
        if federations:
            write_subset(federations, sources / Path(bridge.LIST_FOLDER).name)
        boot, parts = engine.packed(runtime, sources, _rehearsal())

    pyodide = engine.runtime_files(runtime) | {"licences.txt": licences.encode()}
    folder = f"engine/pyodide-{_checksum(pyodide)}/"
    files = {folder + name: data for name, data in pyodide.items()}

    def added(name: str, data: bytes, extension: str) -> str:
        path = f"engine/{name}-{_checksum({name: data})}.{extension}"
        files[path] = data
        return f"../../{path}"

    # Compressed here, as no host would; a browser unpacks them faster than Python could.
    packed = {name: gzip.compress(data, mtime=0) for name, data in parts.items()}
    return files, {
        "runtime": f"../../{folder}",
        "boot": added("boot", boot, "zip"),
        "lock": engine.lock_file(runtime),
        "parts": {name: added(name, data, "bin") for name, data in packed.items()},
        "needs": dict.fromkeys(bridge.SEARCHES if federations else (), "players"),
        "rehearsal": _rehearsal()["first"],
        "bytes": len(pyodide["pyodide.asm.wasm"]) + len(boot) + len(packed["core"]),
    }


def _rehearsal() -> dict[str, Any]:
    """The requests whose modules make the first part, and those that compile the other pages."""

    def asked(paths: Iterable[str], query: str) -> list[dict[str, Any]]:
        return [{"path": path, "query": query, "site": {"assets": ""}} for path in paths]

    first = asked(_FIRST_PAGES, f"{_A_GAME}&part=answer")
    return {"first": first, "later": asked(site.PAGES, _A_GAME)}


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _checksum(files: Mapping[str, bytes]) -> str:
    sums = {path: _integrity(data) for path, data in sorted(files.items())}
    return hashlib.sha256(_json(sums)).hexdigest()[:12]


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"

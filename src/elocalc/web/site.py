"""What every page shares: the list of pages, the templates and the static files."""

import importlib
import re
import zlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from elocalc import __version__
from elocalc.model import limits
from elocalc.model.message import Message
from elocalc.players.folder import stores
from elocalc.report.charts import to_svg
from elocalc.report.templating import environment
from elocalc.web import locales
from elocalc.web.api import MISSING
from elocalc.web.assets import static_files
from elocalc.web.http import Request, Response
from elocalc.web.kit import controls, faults, notes, pickers

STATIC = "static/"
# Windows takes these from its registry, where they are often wrong.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".png": "image/png",
}


class PageEntry(NamedTuple):
    module: str  # of `web.pages`; it holds the `PAGE`
    menu: str = ""  # its label there


# By path. A path is one word, so that relative links work under any prefix.
PAGES = {
    "": PageEntry("calculator", Message("Calculator")),
    "performance": PageEntry("performance"),
    "norm": PageEntry("norm"),
    "plan": PageEntry("plan"),
    "initial": PageEntry("initial"),
    "season": PageEntry("season", Message("My season")),
    "event": PageEntry("event", Message("Event")),
    "history": PageEntry("history"),
    "club": PageEntry("club", Message("Club")),
    "players": PageEntry("players", Message("Players")),
    "reference": PageEntry("reference", Message("Reference")),
    "docs": PageEntry("api_reference"),
    "lookup": PageEntry("lookup"),
    "embed": PageEntry("embed"),
}


@dataclass(frozen=True, kw_only=True)
class Page(ABC):
    methods: ClassVar[tuple[str, ...]] = ("GET",)
    script: ClassVar[str] = ""  # a module under `static` whose `mount` the router calls

    path: str
    title: str
    lead: str

    @property
    def section(self) -> str:
        """The path of the menu's entry that it stands under."""
        return self.path

    @abstractmethod
    def respond(self, request: Request) -> Response: ...


def page_at(path: str) -> Page:
    """Imported when first asked for, which keeps a browser's start short."""
    page: Page = importlib.import_module(f"elocalc.web.pages.{PAGES[path].module}").PAGE
    return page


def pages() -> dict[str, Page]:
    """Every page, by its module's name."""
    return {listed.module: page_at(path) for path, listed in PAGES.items()}


def has_list(request: Request) -> bool:
    """Whether there is a list of players to search."""
    return bool(request.static_site.federations if request.static_site else stores())


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    assets = request.static_site.assets if request.static_site else f"{STATIC}{_version()}/"
    shared = {
        "page": None,
        "request": request,
        "root": request.root,
        "static": lambda name: request.up + assets + name,
    }
    body = _templates().get_template(template).render(shared | values)
    return Response(body.encode(), status=status)


def not_found(request: Request) -> Response:
    return render(request, "error.html", 404, title=Message("Page not found"), detail=MISSING)


def failed(request: Request, status: int, detail: str) -> Response:
    return render(request, "error.html", status, title=Message("That did not work"), detail=detail)


def static_file(request: Request) -> Response:
    """The version is a folder in the address, so that a script's imports carry it too."""
    name = re.sub(r"^v[0-9a-f]{8}/", "", request.path.removeprefix(STATIC))
    if name not in _static():
        return not_found(request)
    current = request.path == f"{STATIC}{_version()}/{name}"
    return Response(
        _static()[name],
        _MEDIA_TYPES[Path(name).suffix],
        headers={"cache-control": "max-age=31536000, immutable" if current else "no-cache"},
    )


@cache
def _static() -> dict[str, bytes]:
    return {n: data for n, data in static_files().items() if Path(n).suffix in _MEDIA_TYPES}


@cache
def _version() -> str:
    return f"v{zlib.crc32(b''.join(_static().values())):08x}"


@cache
def _templates() -> Environment:
    templates = environment("elocalc.web")
    templates.globals |= {
        "version": __version__,
        "languages": locales.offered,
        "menu": {path: listed.menu for path, listed in PAGES.items() if listed.menu},
        "svg": lambda chart: Markup(to_svg(chart)),  # its own templates have escaped it
        "kind_of": lambda block: type(block).__name__,
        "as_shown": controls.as_shown,
        "in_words": controls.in_words,
        "attributes": controls.attributes,
        "most_upload_bytes": limits.MAX_UPLOAD_BYTES,
        "page_text": faults.page_text,
        "pickers": pickers,
        "doubt_codes": notes.DOUBTS,
        "sorted_out": notes.sorted_out,
    }
    return templates

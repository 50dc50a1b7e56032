"""What every page shares: the list of pages, the templates and the static files."""

import importlib
import pkgutil
import zlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, ClassVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from elocalc import __version__
from elocalc.report.charts import to_svg
from elocalc.web.api import MISSING
from elocalc.web.http import Request, Response

STATIC = "static/"
_PAGES = "elocalc.web.pages"
# Windows takes these from its registry, where they are often wrong.
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@dataclass(frozen=True, kw_only=True)
class Page(ABC):
    methods: ClassVar[tuple[str, ...]] = ("GET",)

    path: str  # one word, so that relative links work under any prefix
    label: str  # in the menu
    order: int  # in the menu; 0 leaves it out
    title: str
    lead: str

    @abstractmethod
    def respond(self, request: Request) -> Response: ...


@cache
def pages() -> dict[str, Page]:
    """Each module of `web.pages` holds one `PAGE`. They are keyed by the module's name."""
    found: dict[str, Page] = {
        module.name: importlib.import_module(f"{_PAGES}.{module.name}").PAGE
        for module in pkgutil.iter_modules(importlib.import_module(_PAGES).__path__)
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    values = {"page": None, "root": request.root, "pages": pages(), **values}
    return Response(_templates().get_template(template).render(values).encode(), status=status)


def not_found(request: Request) -> Response:
    return render(request, "error.html", 404, title="Page not found", detail=MISSING)


def failed(request: Request, status: int, detail: str) -> Response:
    return render(request, "error.html", status, title="That did not work", detail=detail)


def static_file(request: Request) -> Response:
    name = request.path.removeprefix(STATIC)
    if name not in _static():
        return not_found(request)
    current = ("v", _version(name)) in request.params
    return Response(
        _static()[name],
        f"{_MEDIA_TYPES[name.rpartition('.')[2]]}; charset=utf-8",
        headers={"cache-control": "max-age=31536000, immutable" if current else "no-cache"},
    )


@cache
def _static() -> dict[str, bytes]:
    folder = resources.files("elocalc.web") / "static"
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@cache
def _version(name: str) -> str:
    return f"{zlib.crc32(_static()[name]):x}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("elocalc.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "version": __version__,
        "static": lambda name: f"static/{name}?v={_version(name)}",
        "svg": lambda chart: Markup(to_svg(chart)),  # its own templates have escaped it
        "kind_of": lambda block: type(block).__name__,
    }
    return templates

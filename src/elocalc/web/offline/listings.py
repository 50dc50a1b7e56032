"""What the static site tells others of itself: an app's manifest, and a search engine's sitemap."""

from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message
from elocalc.report.voice import say, speaking
from elocalc.web import locales, site

_NAME = Message("Chess rating calculator")
_UNLISTED = ("docs", "players", "lookup")  # of no use without a server, a list or another page


def site_address(typed: str) -> str:
    """The address that the site is published at, with its closing slash."""
    parts = urlsplit(typed)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise InputError(
            f"{quote(typed)} is not a site's address. Give it as https://club.example/elo/.",
            "address",
        )
    return f"{typed.rstrip('/')}/"


def sitemap(address: str) -> bytes:
    """Every page in every language. The pages themselves name their translations."""
    paths = [path for path in site.PAGES if path not in _UNLISTED]
    urls = (address + language.folder + path for language in locales.offered() for path in paths)
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
            *(Markup("<url><loc>{}</loc></url>").format(url) for url in urls),
            "</urlset>\n",
        ]
    ).encode()


def manifest(assets: str, language: str) -> dict[str, Any]:
    with speaking(locales.voice_of(language)):
        name, lead = say(_NAME), say(site.page_at("").lead)
    top = "../" if locales.folder_of(language) else "./"
    icons = [
        {
            "src": f"{top}{assets}offline/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    return {
        "name": f"elocalc: {name}",
        "short_name": "elocalc",
        "description": lead,
        "lang": language,
        "start_url": "./",
        "scope": top,
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#2456a6",
        "icons": icons,
    }

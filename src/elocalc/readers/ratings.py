"""Which of a file's ratings count under a system, and what a name may carry beside it."""

import re
from collections.abc import Collection

from elocalc.model.errors import quote
from elocalc.model.languages import is_stand_in, meaning, split_title, title_code
from elocalc.model.numbers import Number
from elocalc.readers import fields
from elocalc.readers.tables.notes import Findings
from elocalc.systems.registry import find_system

_RATED = re.compile(r"(.*[^\s,]),? ?[(\[](?:([^\W\d]+)[ :,]+)?(\d{3,4}(?: ?\w{1,3}|[?*])?|0)[)\]]")
_TITLED = re.compile(r"(\S+ .*[^\s,]),? (?:\((W?[GIFC]M)\)|(W?[GIF]M))")  # `Rossi, Ada (IM)`
_PAPI, _NOT_PAPI = ("g", "m", "f", "gf", "ff"), ("mi", "gmi", "mif", "mff")


def split_name(text: str) -> tuple[str, str, str]:
    """The name, FIDE's code for the title, and the rating as written: `GM Rossi, Ada (2510)`."""
    code, name = split_title(text)
    if not name.endswith((")", "]", "M")):
        return name, code, ""
    if rated := _RATED.fullmatch(name):
        return rated[1], code or fields.title(rated[2] or ""), rated[3]
    if (titled := _TITLED.fullmatch(name)) and not code:
        return titled[1], titled[2] or titled[3], ""
    return name, code, ""


def is_bare_name(text: str) -> bool:
    """Whether this is somebody's name and no more: it has no title, rating, score or remark."""
    if "(" in text or "[" in text or text.startswith("#") or is_stand_in(text):
        return False
    return split_name(text)[0] == text


def system_rating(
    text: str, name: str, field: str, system: str, findings: Findings
) -> tuple[Number | None, int | None]:
    """The rating if it counts under the system, and any games that it rests on."""
    rating, mark, games = fields.marked_rating(text, field)
    if rating and mark:
        item = f"{name} {text}".strip()
        if mark != "other" and find_system(system or None).list_column:
            findings.add("not_fide_ratings", item)
            return None, None
        if mark != "national":
            findings.add("marked_ratings", item)
    return rating, games


def are_papi_titles(texts: Collection[str]) -> bool:
    """Whether these are the titles of Papi, France's pairing program: g, m, f, gf, mf and ff.

    Its `mf` is a woman's IM, where `MF` is elsewhere an FM.
    """
    found = {text.strip().lower() for text in texts}
    return "mf" in found and not found.isdisjoint(_PAPI) and found.isdisjoint(_NOT_PAPI)


def from_papi(text: str) -> str:
    return "WIM" if text.strip().lower() == "mf" else text


def known_title(text: str, findings: Findings) -> str:
    """FIDE's code, or nothing. What is no title of anybody's is named in a note."""
    text = text.strip()
    if not text.strip("-–—?.0 "):
        return ""
    code = fields.title(text)
    if not (code or title_code(text) or meaning("unrated", text) or text[0].isdigit()):
        findings.add("unknown_titles", quote(text))
    return code

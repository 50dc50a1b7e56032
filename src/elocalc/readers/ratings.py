"""Which of a file's ratings count under a system, and what a name may carry beside it."""

import re
from collections.abc import Collection
from dataclasses import replace

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_stand_in, meaning, split_title, title_code
from elocalc.model.message import Message
from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.fields import MarkedRating
from elocalc.readers.headings import scale_for
from elocalc.readers.tables.notes import Findings
from elocalc.systems.ratings import ANYBODYS, ESTIMATED, FIDE, Ratings
from elocalc.systems.registry import find_system, system_of_scale
from elocalc.systems.system import System

_RATED = re.compile(r"(.*[^\s,]),? ?[(\[](?:([^\W\d]+)[ :,]+)?(\d{3,4}(?: ?\w{1,3}|[?*])?|0)[)\]]")
_TITLED = re.compile(r"(\S+ .*[^\s,]),? (?:\((W?[GIFC]M)\)|(W?[GIF]M))")  # `Rossi, Ada (IM)`
_PAPI, _NOT_PAPI = ("g", "m", "f", "gf", "ff"), ("mi", "gmi", "mif", "mff")


def split_name(text: str) -> tuple[str, str, str]:
    """The name, FIDE's code for the title, and the rating as written: `GM Rossi, Ada (2510)`."""
    code, name = split_title(text)
    if not name.endswith((")", "]", "M")):
        return name, code, ""
    if rated := _RATED.fullmatch(name):
        word, rating = rated[2] or "", rated[3]
        if len(word) > 2 and rating.isdecimal() and fields.scale_of_mark(word) != fields.UNKNOWN:
            rating = f"{rating} {word}"  # `(DWZ 1850)`
        return rated[1], code or fields.title(word), rating
    if (titled := _TITLED.fullmatch(name)) and not code:
        return titled[1], titled[2] or titled[3], ""
    return name, code, ""


def is_bare_name(text: str) -> bool:
    """Whether this is somebody's name and no more: it has no title, rating, score or remark."""
    if "(" in text or "[" in text or text.startswith("#") or is_stand_in(text):
        return False
    return split_name(text)[0] == text


def system_rating(
    text: str, name: str, field: str, system: str, findings: Findings, scale: str = ""
) -> MarkedRating:
    """The rating if it counts under the system. `scale` is what its place in the file says."""
    found = fields.marked_rating(text, field)
    if not found.rating or (text.isdecimal() and not scale):
        return found
    chosen = find_system(system or None)
    wanted, item = chosen.ratings, f"{name} {text}".strip()
    scale = found.scale or scale or scale_for(wanted, text.strip("0123456789 "))
    if wanted.start and wanted.starts_from(scale):
        findings.add("started_from_other_ratings", item)
        return replace(found, games=None, index=wanted.start.index)
    if scale != fields.UNKNOWN and not wanted.takes(scale):
        findings.add("not_fide_ratings" if wanted.name == FIDE.name else "foreign_ratings", item)
        return MarkedRating(None)
    if scale in (fields.UNKNOWN, ESTIMATED):
        findings.add("marked_ratings", item)
    # A club that begins with its own Elo may choose a system with an index later.
    return found if chosen.takes("index") or wanted is ANYBODYS else replace(found, index=None)


def check_scale(scale: str, system: System, source: str = "") -> None:
    """Refuses a whole file of another system's ratings."""
    if not system.ratings.takes(scale):
        theirs = system_of_scale(scale)
        raise InputError(
            Message(
                "The ratings in it are those of {theirs}, and not of {system}.",
                theirs=theirs.label,
                system=system.label,
            ),
            "file",
            source=source,
            advice=Message("Give --system {system}, or another file.", system=theirs.name),
            page_advice=Message("Choose that rating system, or another file."),
        )


def are_fides(players: Collection[Player], wanted: Ratings) -> bool:
    """Whether the plain ratings of these players are FIDE's, as most have a FIDE ID beside them."""
    with_id = sum(each.id.isdecimal() for each in players)
    return wanted.elo_is_fides and 2 * with_id > len(players)


def as_unmarked(player: Player, wanted: Ratings, findings: Findings, *, is_fides: bool) -> Player:
    """Under a national system, a player whose rating stands where a report has FIDE's.

    Programs put the national one there too, but not in a file that gives that one elsewhere.
    """
    item = f"{player.name} {player.rating}"
    if not is_fides:
        if wanted.elo_is_fides:
            findings.add("ratings_assumed", item)
        return player
    findings.add("started_from_other_ratings", item)
    return replace(player, index=wanted.start.index if wanted.start else None)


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

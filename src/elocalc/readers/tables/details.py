"""A player's details, from the cells of a table."""

import re

from elocalc.model import values
from elocalc.model.errors import quote
from elocalc.model.languages import meaning, split_title, title_code
from elocalc.model.numbers import Number
from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section
from elocalc.systems.registry import find_system

_RATED = re.compile(r"(.*[^\s,]),? ?[(\[](?:([^\W\d]+)[ :,]+)?(\d{3,4}(?: ?\w{1,3}|[?*])?|0)[)\]]")
# In these, M is a national master and I the first category.
_NATIONAL_LETTERS = frozenset({"pl", "ru", "it"})


def named_player(name: str) -> Player:
    """A name that may carry a title and a rating: `GM Rossi, Ada (2510)`."""
    name, code, rating = split_name(name)
    return Player(name, fields.rating(rating), title=code)


def split_name(text: str) -> tuple[str, str, str]:
    """The name, FIDE's code for the title, and the rating as written."""
    code, name = split_title(text)
    if rated := _RATED.fullmatch(name):
        return rated[1], code or fields.title(rated[2] or ""), rated[3]
    return name, code, ""


def player(section: Section, row: Row, name: str, prefix: str, rating: str | None = None) -> Player:
    """`prefix` starts the roles of this player's columns, as `white_` does."""

    def get(detail: str) -> str:
        return section.get(row, prefix + detail)

    name, titled, in_name = split_name(name)
    rating, counted = get("rating") if rating is None else rating, None
    if "/" in rating:
        figure, counted = values.split_deviation(rating)  # 1500/12 rests on 12 games
        rating = str(figure)
    written = in_name if in_name and fields.is_no_rating(rating) else rating
    own, games = system_rating(section, written, name, f"{prefix}rating")
    return Player(
        name,
        own,
        fields.player_id(get("id")),
        title(section, get("title")) or titled,
        fields.federation(get("federation")),
        fields.birth_year(get("born")),
        k_factor(get("k")),
        get("team"),
        fields.sex(get("sex")),
        int(counted) if counted and counted.isdecimal() and len(counted) < 3 else games,
    )


def system_rating(
    section: Section, text: str, name: str, field: str
) -> tuple[Number | None, int | None]:
    """The rating if it counts under the table's system, and any games that it rests on."""
    rating, mark, games = fields.marked_rating(text, field)
    if rating and mark:
        item = f"{name} {text}".strip()
        if mark != "other" and find_system(section.system or None).fide_pool:
            section.findings.add("not_fide_ratings", item)
            return None, None
        if mark != "national":
            section.findings.add("marked_ratings", item)
    return rating, games


def k_factor(text: str) -> int | None:
    return values.parse_whole_k(text, "k") if text.strip("0-–—?., ") else None


def title(section: Section, text: str) -> str:
    if not text.strip("-–—?.0 "):
        return ""
    national = bool(section.languages) and section.languages <= _NATIONAL_LETTERS
    if national and len(text.rstrip("+")) == 1 and text.lower() not in "gf":
        return ""
    code = fields.title(text)
    if not (code or title_code(text) or meaning("unrated", text) or text[0].isdigit()):
        section.findings.add("unknown_titles", quote(text))
    return code

"""A player's details, from the cells of a table."""

from elocalc.model import values
from elocalc.model.tournament import Player
from elocalc.readers import fields, ratings
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section

# In these, M is a national master and I the first category.
_NATIONAL_LETTERS = frozenset({"pl", "ru", "it"})


def named_player(name: str) -> Player:
    """A name that may carry a title and a rating: `GM Rossi, Ada (2510)`."""
    name, code, rating = ratings.split_name(name)
    return Player(name, fields.rating(rating), title=code)


def player(section: Section, row: Row, name: str, prefix: str, rating: str | None = None) -> Player:
    """`prefix` starts the roles of this player's columns, as `white_` does."""

    def get(detail: str) -> str:
        return section.get(row, prefix + detail)

    name, titled, in_name = ratings.split_name(name)
    rating, counted = get("rating") if rating is None else rating, None
    if "/" in rating:
        figure, counted = values.split_deviation(rating)  # 1500/12 rests on 12 games
        rating = str(figure)
    written = in_name if in_name and fields.is_no_rating(rating) else rating
    own = system_rating(section, written, name, f"{prefix}rating")
    return Player(
        name,
        own.rating,
        fields.player_id(get("id")),
        title(section, get("title")) or titled,
        fields.federation(get("federation")),
        fields.birth_year(get("born")),
        k_factor(get("k")),
        get("team"),
        fields.sex(get("sex")),
        int(counted) if counted and counted.isdecimal() and len(counted) < 3 else own.games,
        own.index,
    )


def system_rating(section: Section, text: str, name: str, field: str) -> fields.MarkedRating:
    return ratings.system_rating(text, name, field, section.system, section.findings)


def k_factor(text: str) -> int | None:
    return values.parse_whole_k(text, "k") if text.strip("0-–—?., ") else None


def title(section: Section, text: str) -> str:
    national = bool(section.languages) and section.languages <= _NATIONAL_LETTERS
    if national and len(text.rstrip("+")) == 1 and text.lower() not in "gf":
        return ""
    return ratings.known_title(text, section.findings)

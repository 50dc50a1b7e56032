"""A player's details as files write them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.languages import meaning, title_code
from elocalc.model.numbers import Number
from elocalc.systems.fide.titles import TITLES

_NOTHING = re.compile(r"[-–—?*.0 ]*|n/?a|#n/?[abdv]|#н/д|none|null|nan|unknown", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d.,])([1-3])\.(?=\d{3}(?![\d.,]))")  # no rating is 1.85
_AFTERWARDS = re.compile(r"(?:[-=]>|→).*| ?\([+−-]\d\d?(?:[.,]\d+)?\)$")
# 1500?, 1500*, (1500), 1500P12, 1500 N, 1500 (est.), N 1500, and a German 1500-42 with its index.
_MARKED_RATING = re.compile(
    r"(?P<before>[(~≈]|[NEF] ?)?(?P<rating>\d{3,4})\)? ?"
    r"(?:\(?[Pp] ?(?P<games>\d{1,3})\)?|- ?\d{2,3}|\(?(?P<after>[?*]|[^\W\d]{1,12})\.?\)?)?"
)
_MARKS = {"n": "national", "н": "national", "e": "estimated", "~": "estimated", "≈": "estimated"}
_MARKS |= dict.fromkeys(["", "f", "i", "?", "p"], "")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


class MarkedRating(NamedTuple):
    rating: Number | None
    mark: str = ""  # national, estimated, or other where it is not understood
    games: int | None = None  # behind a provisional rating


def clean(text: str) -> str:
    """Single spaces, no control characters, and each accent joined to its letter."""
    if not text.isprintable():
        text = _CONTROL.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def rating(text: str, field: str = "rating") -> Number | None:
    """None for `?`, `-`, `0`, nothing and the like."""
    return marked_rating(text, field).rating


def figure_first(text: str) -> str:
    """`1850` from `1.850`, `1850 -> 1860` or `1850 (+10)`, and `1850 DWZ` from `DWZ 1850`."""
    text = _THOUSANDS.sub(r"\1", _AFTERWARDS.sub("", text).strip())
    word, _, figure = text.partition(" ")
    scale = figure.isdecimal() and len(word) > 2 and _scale(word.lower()) != "other"
    return f"{figure} {word.rstrip(':')}" if scale else text


def marked_rating(text: str, field: str = "rating") -> MarkedRating:
    if not text:
        return MarkedRating(None)
    if len(text) == 4 and text.isdecimal() and "1000" <= text <= "4000":
        return MarkedRating(int(text))
    text = figure_first(text)
    if is_no_rating(text):
        return MarkedRating(None)
    found = _MARKED_RATING.fullmatch(text)
    if found is None:
        return MarkedRating(values.parse_rating(text, field) or None)
    mark = (found["after"] or found["before"] or "").strip().lower()
    return MarkedRating(
        values.parse_rating(found["rating"], field) or None,
        _scale(mark),
        int(found["games"]) if found["games"] else None,
    )


def _scale(mark: str) -> str:
    worded = meaning("qualifiers", mark) or meaning("headings", mark).removesuffix("_rating")
    kinds = {"national": "national", "estimated": "estimated", "fide": "", "rating": ""}
    return _MARKS.get(mark, kinds.get(worded, "other"))


def is_no_rating(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text) or meaning("unrated", text))


def title(text: str) -> str:
    """Nothing for titles that are not FIDE's playing titles. Of `IM/WGM`, the higher."""
    code = title_code(text) if text else ""
    if not code and len(parts := re.split(r"[/,;+& ]+", text.strip())) > 1:
        return highest_title(parts) if all(map(title_code, parts)) else ""
    return "" if code == "other" else code


def highest_title(texts: Iterable[str]) -> str:
    """Of an open and a women's title, the one that is harder to earn."""
    codes = set(map(title, texts))
    held = [(each.rating, each.needs_norms, each.code) for each in TITLES if each.code in codes]
    return max(held)[-1] if held else ""


def player_id(text: str) -> str:
    """Nothing for the zeros, dashes and question marks that stand for no ID."""
    if text.isdecimal() or not text:
        return text.lstrip("0")
    text = text.strip().removesuffix(".0")
    if re.fullmatch(r"\d{1,3}(?:[,. ]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    return "" if text == "-1" or _NOTHING.fullmatch(text) else text.lstrip("0")


def federation(text: str) -> str:
    code = text.strip().upper()
    return code if len(code) == 3 and code.isalpha() else ""


def sex(text: str) -> str:
    return meaning("sexes", text) if text else ""


def birth_year(text: str) -> int | None:
    year = re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", text)
    return int(year[0]) if year else None

"""A player's details as files write them."""

import re
import unicodedata
from collections.abc import Iterable

from elocalc.model import values
from elocalc.model.languages import meaning, title_code
from elocalc.model.numbers import Number
from elocalc.model.unchanging import unchanging
from elocalc.readers.headings import label
from elocalc.systems.fide.titles import TITLES
from elocalc.systems.ratings import ESTIMATED, FIDE, NATIONAL

_NOTHING = re.compile(r"[-–—?*.0 ]*|n/?a|#n/?[abdv]|#н/д|none|null|nan|unknown", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d.,])([1-3])\.(?=\d{3}(?![\d.,]))")  # no rating is 1.85
_AFTERWARDS = re.compile(r"(?:[-=]>|→).*| ?\([+−-]\d\d?(?:[.,]\d+)?\)$")
# 1500?, 1500*, (1500), 1500P12, 1500 N, 1500 (est.), N 1500, and a German 1500-42 with its index.
_MARKED_RATING = re.compile(
    r"(?P<before>[(~≈]|[NEF] ?)?(?P<rating>\d{3,4})\)? ?"
    r"(?:\(?[Pp] ?(?P<games>\d{1,3})\)?|[-–] ?(?P<index>\d{1,3})"
    r"|\(?(?P<after>[?*]|[^\W\d]{1,12})\.?\)?)?"
)
UNKNOWN = "unknown"  # the scale of a mark that is not understood
_MARKS = dict.fromkeys("nн", NATIONAL) | dict.fromkeys("e~≈", ESTIMATED)
_MARKS |= dict.fromkeys("fi", FIDE.name) | dict.fromkeys(["", "?", "p"], "")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


@unchanging
class MarkedRating:
    rating: Number | None
    scale: str = ""  # as its mark says
    games: int | None = None  # behind a provisional rating
    index: int | None = None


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
    scale = figure.isdecimal() and len(word) > 2 and scale_of_mark(word) != UNKNOWN
    return f"{figure} {word.rstrip(':')}" if scale else text


def marked_rating(text: str, field: str = "rating") -> MarkedRating:
    if not text:
        return MarkedRating(None)
    if len(text) == 4 and text.isdecimal() and "1000" <= text <= "4000":
        return MarkedRating(int(text))
    text = figure_first(clean(text))
    if is_no_rating(text):
        return MarkedRating(None)
    found = _MARKED_RATING.fullmatch(text)
    if found is None:
        return MarkedRating(values.parse_rating(text, field) or None)
    mark = (found["after"] or found["before"] or "").strip()
    return MarkedRating(
        values.parse_rating(found["rating"], field) or None,
        scale_of_mark(mark),
        int(found["games"]) if found["games"] else None,
        int(found["index"]) if found["index"] else None,
    )


def scale_of_mark(mark: str) -> str:
    """Whose rating a letter or word beside it says that it is."""
    if mark.lower() in _MARKS:
        return _MARKS[mark.lower()]
    said = label(mark)
    if meaning("qualifiers", mark) == NATIONAL:  # as a heading, `Nat.` is the federation
        return NATIONAL
    if said.loose or said.owner or said.what not in ("", "rating"):
        return UNKNOWN
    if ESTIMATED in said.qualifiers:
        return ESTIMATED
    return said.scale or ("" if said.what else UNKNOWN)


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

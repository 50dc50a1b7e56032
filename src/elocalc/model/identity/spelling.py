"""The ways in which two spellings can differ and still be one name."""

import re
import unicodedata
from collections.abc import Callable

from elocalc.model.languages import split_title
from elocalc.model.names import APOSTROPHES, fold, sorted_words

# Blank to the eye, though Unicode counts them as letters or marks.
_BLANKS = "\u034f\u115f\u1160\u3164\uffa0" + "".join(map(chr, range(0xFE00, 0xFE10)))
_BLANK = re.compile(f"[{_BLANKS}]")
_JOINED = re.compile(r"(?<=[^\W\d])[-‐‑–._](?=[^\W\d])")

_ODD_SIGN = re.compile(rf"[^\w ,]|[_{_BLANKS}]")


class _Marks(dict[int, str]):
    """A table for `str.translate` that drops apostrophes and makes other punctuation a space."""

    def __missing__(self, code: int) -> str:
        sign = chr(code)
        spaced = unicodedata.category(sign).startswith("P")
        return self.setdefault(code, "" if sign in APOSTROPHES else " " if spaced else sign)


_MARKS = _Marks()


def visible(name: str) -> str:
    """The name as it shows: single spaces, no invisible characters, accents on their letters."""
    if not name.isprintable() or _BLANK.search(name):
        name = "".join(c for c in name if c.isspace() or not _is_invisible(c))
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _is_invisible(sign: str) -> bool:
    return sign in _BLANKS or unicodedata.category(sign) in ("Cc", "Cf", "Cs")


def any_case(name: str) -> str:
    return visible(name).casefold()


def any_order(name: str) -> str:
    """The same for `Silva, Ana` and `ANA SILVA`. Figures keep their order, as in `Board 1.2`."""
    words = any_case(name).translate(_MARKS).split()
    return " ".join(sorted(words, key=lambda word: "" if word.isdecimal() else word))


def untitled(name: str) -> str:
    return split_title(visible(name))[1]


def _any_title(name: str) -> str:
    return any_order(untitled(name))


def _any_hyphen(name: str) -> str:
    return any_order(_JOINED.sub("", untitled(name)))


def name_key(name: str) -> str:
    """The name to look up in a list, which may lack accents: `IM Gähler, Jörg` as `Jorg Gahler`."""
    words = fold(untitled(name)).split()
    return " ".join(sorted(words, key=lambda word: "" if word.isdecimal() else word))


# Ever wider, so that the closest spelling is matched first.
Key = Callable[[str], str]
HANDLE_KEYS: tuple[Key, ...] = (str, any_case)
NAME_KEYS: tuple[Key, ...] = (any_order, _any_title, _any_hyphen)


def match_keys(name: str) -> tuple[str, ...]:
    """Two names can be one player's only if they share one of these. Most names have one."""
    if not _ODD_SIGN.search(name) and split_title(name)[1] == name:
        return (sorted_words(name),)
    plain = untitled(name)
    return tuple({*map(sorted_words, (visible(name), plain, _JOINED.sub("", plain)))})

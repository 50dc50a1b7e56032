"""Players' names, compared as people would: without case, accents or a slip of one letter."""

import re
import unicodedata

APOSTROPHES = "'’‘`´ʼ"

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys([*range(0x300, 0x370), *APOSTROPHES])
)


class _Folded(dict[int, str]):
    """A table for `str.translate`, which works out each sign once."""

    def __missing__(self, code: int) -> str:
        sign = chr(code)
        plain = "" if sign in APOSTROPHES else unicodedata.normalize("NFKD", sign)
        letters = plain.casefold().translate(_PLAIN)
        return self.setdefault(code, "".join(each if each.isalnum() else " " for each in letters))


_FOLDED = _Folded()


def fold(name: str) -> str:
    """Lower-case words without accents or punctuation: `Gähler,Jörg` gives `gahler jorg`."""
    return " ".join(name.translate(_FOLDED).split())


def sorted_words(name: str) -> str:
    """As `fold`, with the words in alphabetical order."""
    return " ".join(sorted(name.translate(_FOLDED).split()))


def one_typo(one: str, other: str) -> bool:
    """One letter added, dropped, changed or swapped with the next."""
    if len(one) > len(other):
        one, other = other, one
    if len(other) - len(one) > 1:
        return False
    at = 0
    while at < len(one) and one[at] == other[at]:
        at += 1
    if len(one) < len(other):
        typo = one[at:] == other[at + 1 :]
    else:
        swapped = one[at : at + 2] == other[at : at + 2][::-1]
        typo = one[at + 1 + swapped :] == other[at + 1 + swapped :]
    return typo and _digits(one) == _digits(other)


def _digits(name: str) -> list[str]:
    """`Player 1` and `Player 2` are numbered to be told apart."""
    return sorted(re.findall(r"\d+", name))

"""The words of players' files, a module for each language, and how to look them up.

To add a language, write its entry and list it in `LANGUAGES`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache, lru_cache

from elocalc.model.languages.dutch import DUTCH
from elocalc.model.languages.english import ENGLISH
from elocalc.model.languages.french import FRENCH
from elocalc.model.languages.german import GERMAN
from elocalc.model.languages.italian import ITALIAN
from elocalc.model.languages.polish import POLISH
from elocalc.model.languages.portuguese import PORTUGUESE
from elocalc.model.languages.russian import RUSSIAN
from elocalc.model.languages.spanish import SPANISH
from elocalc.model.names import fold

LANGUAGES = (ENGLISH, SPANISH, FRENCH, GERMAN, ITALIAN, PORTUGUESE, DUTCH, POLISH, RUSSIAN)

_BYE_POINTS = re.compile(r"^(?:12|05|[01])(?=\D)|(?<=\D)(?:12|05|\d)$")  # `½ bye`, once folded
_BYE_REMARK = re.compile(r"(?<=\w) ?(?:[(\[](?!\d{3})|[/:]\D).*")  # but no rating: `Bye (1850)`
_CHESS_960 = re.compile(r"(?<![\w+/:])960(?![\w+/:])(?! ?(?:['+|]|min))")  # but no clock
_LEADING_TITLE = re.compile(r"[(\[]?((?:[^\W\d_]\.?){2,4})[)\]]? +(\S.*)")


def key(text: str) -> str:
    """How words are compared: `Rés.` and `RES` give `res`. A sign such as `#` stays as it is."""
    return fold(text).replace(" ", "") or text.strip()


@cache
def meanings(part: str) -> Mapping[str, Mapping[str, frozenset[str]]]:
    """For a field of `Language`: each word's key, its meanings, and the languages of each."""
    found: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    for language in LANGUAGES:
        entry = getattr(language, part)
        for meaning, words in ({part: entry} if isinstance(entry, str) else entry).items():
            for word in map(key, words.split(",")):
                found[word][meaning] = found[word].get(meaning, frozenset()) | {language.code}
    return dict(found)


def senses(part: str, text: str, codes: Collection[str] = ()) -> list[str]:
    """What the text can mean, in the languages of `codes` if it is a word of one of them."""
    found = meanings(part).get(key(text[:80]), {})
    return [each for each, used in found.items() if not used.isdisjoint(codes)] or list(found)


def meaning(part: str, text: str) -> str:
    """The text's meaning in the first language that has it, or nothing."""
    return next(iter(senses(part, text)), "")


def is_stand_in(name: str) -> bool:
    """Whether this is a bye or an unknown player. Most names show at once that they are neither."""
    return _starts_like_a_stand_in(name[:4]) and (is_bye(name) or is_unknown(name))


@lru_cache(maxsize=65_536)
def _starts_like_a_stand_in(start: str) -> bool:
    letters = fold(start).replace(" ", "").lstrip("0123456789")
    words, starts = _stand_ins()
    return letters in starts or any(letters[:size] in words for size in range(1, len(letters)))


@cache
def _stand_ins() -> tuple[set[str], set[str]]:
    """The words for a bye or an unknown player, and all that they start with."""
    words = {word.lstrip("0123456789") for part in ("byes", "unknown") for word in meanings(part)}
    return words, {word[:size] for word in words for size in range(len(word) + 1)}


@lru_cache(maxsize=4096)
def is_bye(name: str) -> bool:
    """Whether this name stands in for the missing opponent of a bye: `½ bye`, `Bye (half)`."""
    texts = (name[:80], _BYE_REMARK.sub("", name[:80]))
    return any(_BYE_POINTS.sub("", key(text)) in meanings("byes") for text in texts)


@lru_cache(maxsize=4096)
def is_unknown(name: str) -> bool:
    """Whether this stands for somebody whose name is not known: `NN`, `?`, or nothing."""
    return not name.strip("?-–—. ") or key(name[:80]) in meanings("unknown")


def names_variant(text: str) -> bool:
    """Whether this speaks of a game that is not ordinary chess: `Schach960`, `Fischer Random`."""
    named = (word for word, found in meanings("variants").items() if "other" in found)
    plain = key(text)
    worded = any(word == plain or (len(word) > 5 and word in plain) for word in named)
    return worded or bool(_CHESS_960.search(text))


def title_code(text: str) -> str:
    """`GM` for `G.M.`, `GMI` or `гроссмейстер`; `other` if not one of FIDE's; else nothing."""
    return meaning("titles", text)


def split_title(name: str) -> tuple[str, str]:
    """FIDE's code for a leading title, and the rest of the name: `G.M. Rossi, Ada`.

    The title is in capitals, since Im and Mi are names too, and two initials with their dots
    (`C.M. Smith`) are taken for a title only before a name that is whole without them.
    """
    if name[1:2].islower():
        return "", name
    found = _LEADING_TITLE.fullmatch(name)
    if not found or not found[1].isupper() or not (code := title_code(found[1])):
        return "", name
    whole = len(found[2].replace(",", " ").split()) > 1
    if not whole and (key(found[1]) != code.lower() or found[1].count(".") > 1):
        return "", name
    return "" if code == "other" else code, found[2]

"""The site's languages. Each is one gettext catalogue in this folder, named after its code."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from elocalc.model.message import Message
from elocalc.report.voice import ENGLISH, Voice

FOLDER = Path(__file__).parent

# Translators: the name of your own language.
_NAME = Message("English")
# Translators: name your own language. This is shown on a page that is in another.
_OFFER = Message("See this page in English")


class Offered(NamedTuple):
    """A language as the others' pages name it."""

    code: str
    name: str
    offer: str  # to a browser that prefers it

    @property
    def folder(self) -> str:
        return folder_of(self.code)


def folder_of(code: str) -> str:
    """What stands before a page's path in that language."""
    return "" if code == ENGLISH.code else f"{code}/"


@cache
def codes() -> tuple[str, ...]:
    """The languages besides English."""
    return tuple(sorted(file.stem for file in FOLDER.glob("*.mo")))


@cache
def voice_of(code: str) -> Voice:
    if code == ENGLISH.code:
        return ENGLISH
    from elocalc.web.locales.language import Language

    return Language(code, FOLDER / f"{code}.mo")


@cache
def offered() -> tuple[Offered, ...]:
    others = map(voice_of, codes())
    named = (Offered(each.code, each.template(_NAME), each.template(_OFFER)) for each in others)
    return Offered(ENGLISH.code, str(_NAME), ""), *named

"""Finds our own English in text that should have none."""

import re
from functools import cache

from elocalc.web.locales.extract import messages

_QUOTED = re.compile(r"'[^']*'|“[^”]*”|«[^»]*»")  # a user's value, or one to type
_LOWER_CASE_WORD = re.compile(r"(?<![\w./#=@-])[a-z]{2,}(?![\w/=@-]|\.\w)")


@cache
def _vocabulary():
    """The words of our own sentences. Users' names and handles are not among them."""
    texts = (f"{each.template} {each.plural}" for _, each in messages())
    return {word for text in texts for word in re.findall("[a-z]+", text)} - {"elocalc"}


def english_in(text):
    """The English words in it. Only in Russian does each of them prove a fault."""
    words = _LOWER_CASE_WORD.findall(_QUOTED.sub("", text))
    return [word for word in words if word in _vocabulary()]

"""Listens to every note, line of working and error that the product makes during the tests."""

import os
import re
import sys
from functools import cache, wraps

from elocalc.model.change import Note, Step
from elocalc.model.errors import InputError, quote
from elocalc.model.message import Day, Joined, Message
from tests.words.bare import SOURCE, is_exempt
from tests.words.english import english_in

_SHOWN = {Note: "text", Step: "text", InputError: "page_message"}
_PHRASE = re.compile(r"\b[a-z]+(?: [a-z]+){2,}\b")
_STORED = "web/pages/season/answers.py"  # remakes notes whose words were kept with a history
_IN_A_TERMINAL_ALONE = {"handed_over"}  # codes of notes


@cache
def _our_source():
    files = (f for f in SOURCE.rglob("*.py") if not is_exempt(f.relative_to(SOURCE).as_posix()))
    return "\n".join(file.read_text("utf-8") for file in files)


def bare_parts(words, *, is_argument=False):
    """What another language would leave in English.

    An argument may be a user's value or a word to type, but never a phrase of ours.
    """
    if getattr(words, "template", "") == quote("").template:
        return
    if isinstance(words, Message):
        for argument in words.arguments.values():
            yield from bare_parts(argument, is_argument=True)
    elif isinstance(words, Joined):
        for part in words.parts:
            yield from bare_parts(part, is_argument=is_argument)
    elif isinstance(words, str) and not isinstance(words, Day):
        if not is_argument:
            yield from [words] * bool(english_in(words))
        else:
            phrases = (each for each in _PHRASE.findall(words) if len(english_in(each)) > 2)
            yield from (each for each in phrases if each in _our_source())


def listen(patch):
    """The list that gets each one with bare English in it."""
    found, heard = [], set()

    def listening(kind, attribute):
        made = kind.__init__

        @wraps(made)
        def init(self, *arguments, **keywords):
            made(self, *arguments, **keywords)
            frame, words = sys._getframe(1), getattr(self, attribute)
            file = frame.f_code.co_filename
            if (key := (file, frame.f_lineno, getattr(words, "template", words[-30:]))) in heard:
                return
            heard.add(key)
            name = file.removeprefix(f"{SOURCE}{os.sep}").replace(os.sep, "/")
            is_shown = name != _STORED and not is_exempt(name)
            is_shown &= getattr(self, "code", "") not in _IN_A_TERMINAL_ALONE
            if file.startswith(str(SOURCE)) and is_shown and (bare := [*bare_parts(words)]):
                found.append(f"{name}:{frame.f_lineno}: {bare[0][:80]!r} in {words[:150]!r}")

        patch.setattr(kind, "__init__", init)

    for kind, attribute in _SHOWN.items():
        listening(kind, attribute)
    return found

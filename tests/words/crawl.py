"""Listens to every note, line of working and error that the product makes during the tests."""

import sys

from elocalc.model.change import Note, Step
from elocalc.model.errors import InputError
from tests.words.bare import SOURCE, is_exempt
from tests.words.pseudo import english_in, said

_SHOWN = {Note: "text", Step: "text", InputError: "page_message"}


def listen(patch):
    """The list that gets each one with English left in it, under the made-up language."""
    found, heard = [], set()

    def listening(kind, attribute):
        made = kind.__init__

        def init(self, *arguments, **keywords):
            made(self, *arguments, **keywords)
            frame = sys._getframe(1)
            words = getattr(self, attribute)
            place = frame.f_code.co_filename, frame.f_lineno
            if (key := (place, getattr(words, "template", words[:20]))) in heard:
                return
            heard.add(key)
            name = place[0].removeprefix(f"{SOURCE}/")
            if name != place[0] and not is_exempt(name) and (bare := english_in(said(words))):
                found.append(f"{name}:{place[1]}: {bare} in {words[:150]!r}")

        patch.setattr(kind, "__init__", init)

    for kind, attribute in _SHOWN.items():
        listening(kind, attribute)
    return found

"""A made-up language: every word is accented and 40% longer, so that English stands out.

`python -m tests.words.pseudo serve` serves the site in it.
"""

import re
from contextvars import ContextVar
from functools import cache

from elocalc.report import voice
from tests.words.bare import SOURCE

_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ",
)
_BLANK_OR_WORD = re.compile(r"\{[^{}]*\}|[A-Za-z]+")
_QUOTED = re.compile(r"'[^']*'|“[^”]*”")  # a user's value
_LOWER_CASE_WORD = re.compile(r"(?<![\w./#=@-])[a-z]{2,}(?![\w/=@-]|\.\w)")
_TEMPLATE = re.compile(r'Message\(\s*((?:"[^"]*",?\s*)+)')


def _longer(found):
    word = found[0]
    return word if word[0] == "{" else (word + word[: round(0.4 * len(word))]).translate(_ACCENTED)


class Pseudo(voice.Voice):
    def template(self, message):
        return _BLANK_OR_WORD.sub(_longer, super().template(message))

    def numeral(self, text):
        return text.translate(str.maketrans(".,", ",\u202f"))

    def day(self, day):
        return _BLANK_OR_WORD.sub(_longer, day)


PSEUDO = Pseudo()


@cache
def _vocabulary():
    """The words of our own sentences. Users' names and handles are not among them."""
    files = (file for file in SOURCE.rglob("*") if file.suffix in (".py", ".html"))
    templates = (each for file in files for each in _TEMPLATE.findall(file.read_text("utf-8")))
    return {word for each in templates for word in re.findall("[a-z]+", each)} - {"elocalc"}


def english_in(text):
    """The English words in text that was said in the made-up language."""
    words = _LOWER_CASE_WORD.findall(_QUOTED.sub("", text))
    return [word for word in words if word in _vocabulary()]


def serve():
    from elocalc.cli import main
    from elocalc.web import routes
    from elocalc.web.server.workers import Workers

    async def in_this_process(_, request):
        return routes.respond(request)

    voice._speaking = ContextVar("voice", default=PSEUDO)
    Workers.respond = in_this_process
    main()


if __name__ == "__main__":
    serve()

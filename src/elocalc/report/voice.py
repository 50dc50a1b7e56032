"""Says messages, figures and days in the language of the page that is being drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from decimal import Decimal
from string import Formatter
from typing import Any

from markupsafe import Markup, escape

from elocalc.model.message import Day, IsoDay, Joined, Message, Numeral


class Voice:
    """English. Another language overrides how a template, a figure and a day are written."""

    code = "en"
    decimal = "."

    def template(self, message: Message) -> str:
        return message.chosen

    def forms(self, message: Message) -> dict[float, str]:
        """Each plural form, unfilled, by a count that takes it. A script chooses among them."""
        return {1: message.template, 2: message.plural}

    def numeral(self, text: str) -> str:
        return text

    def day(self, day: Day) -> str:
        return day


ENGLISH = Voice()
_speaking = ContextVar("voice", default=ENGLISH)


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    token = _speaking.set(voice)
    try:
        yield
    finally:
        _speaking.reset(token)


def current() -> Voice:
    return _speaking.get()


def say(value: Any) -> Any:
    """Words in the current language. Anything else, such as a player's name, stays as it is.

    Where an argument is markup, such as a link, the whole is markup with all else escaped.
    """
    if type(value) is str or not isinstance(value, str):
        return value
    voice = _speaking.get()
    if isinstance(value, Message):
        return _filled(voice.template(value), value.arguments)
    if isinstance(value, Joined):
        parts = [_argument(part, "") for part in value.parts]
        return _joined(value.separator, parts)
    if isinstance(value, Numeral):
        return voice.numeral(value)
    return voice.day(value) if isinstance(value, Day) else value


def _filled(template: str, arguments: dict[str, Any]) -> str:
    if not arguments:  # any blanks are a script's to fill
        return template
    parts = []
    for text, name, form, _ in Formatter().parse(template):
        parts.append(text)
        if name is not None:
            parts.append(_argument(arguments[name], form or ""))
    return _joined("", parts)


def _argument(value: object, form: str) -> str:
    if isinstance(value, str):
        said: str = say(value)
        return said
    if isinstance(value, int | float | Decimal):
        return _speaking.get().numeral(format(value, form))
    return _speaking.get().day(IsoDay(value)) if isinstance(value, date) else str(value)


def _joined(separator: str, parts: list[str]) -> str:
    is_markup = any(isinstance(part, Markup) for part in parts)
    return (escape(separator) if is_markup else separator).join(parts)

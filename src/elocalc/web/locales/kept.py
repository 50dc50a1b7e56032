"""Words as plain data, for the browser to keep and for any language to say later."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from elocalc.model.message import Day, IsoDay, Joined, Message, Numeral

_KINDS_OF_DAY: list[type[Day]] = [Day, *Day.__subclasses__()]
_DAYS = {each.__name__: each for each in _KINDS_OF_DAY}
_Kept = Message  # under another name, since its templates are not for the catalogues to collect
_PLAIN_BLANKS = re.compile(r"(?:[^{}]|\{[a-z_]+(?::[,+g])?\})*")


def to_data(words: object) -> Any:
    if isinstance(words, Message):
        arguments = {name: to_data(each) for name, each in words.arguments.items()}
        return ["Message", words.template, words.plural, words.context, arguments]
    if isinstance(words, Joined):
        return ["Joined", words.separator, [to_data(each) for each in words.parts]]
    if isinstance(words, Day):
        return [type(words).__name__, words.day.isoformat()]
    if isinstance(words, date):
        return to_data(IsoDay(words))
    if isinstance(words, Numeral | Decimal):
        return ["Numeral", str(words)]
    return words if isinstance(words, int | float) else str(words)


def from_data(data: Any) -> Any:
    """Raises `ValueError`, `TypeError` or `KeyError` for what `to_data` cannot have made."""
    match data:
        case ["Message", str(template), str(plural), str(context), dict(arguments)]:
            if not _PLAIN_BLANKS.fullmatch(f"{template} {plural}"):  # `format` would obey others
                raise ValueError(template)
            filled = {name: from_data(each) for name, each in arguments.items()}
            return _Kept(template, plural, context=context, **filled)
        case ["Joined", str(separator), list(parts)]:
            return Joined(separator, map(from_data, parts))
        case ["Numeral", str(text)]:
            return Numeral(text)
        case [str(kind), str(day)]:
            return _DAYS[kind](date.fromisoformat(day))
        case str() | int() | float():
            return data
    raise TypeError(data)

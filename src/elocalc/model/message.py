"""Words that a page can say again in another language. The value of each is the English.

Anything that makes a new string of one, such as `+`, `join` or an f-string, leaves bare English.
"""

from collections.abc import Iterable
from datetime import date
from typing import Any, Self

_NAMED = 5  # items of a long listing


class Message(str):
    """A whole sentence or label, from a template with named arguments.

    >>> Message("{name} is not on the list.", name="Ada")
    'Ada is not on the list.'
    """

    template: str
    plural: str  # the template for any `count` but 1, where the wording depends on it
    chosen: str  # whichever of the two fits the count
    context: str  # given as an argument, it keeps two senses of one English word apart
    arguments: dict[str, Any]

    def __new__(cls, template: str, plural: str = "", /, **arguments: Any) -> Self:
        """
        >>> Message("{count} game is new.", "{count} games are new.", count=2)
        '2 games are new.'
        """
        context = arguments.pop("context", "")
        chosen = plural if plural and arguments.get("count", 1) != 1 else template
        message = super().__new__(cls, chosen.format(**arguments) if arguments else chosen)
        message.template = template
        message.plural = plural
        message.chosen = chosen
        message.context = context
        message.arguments = arguments
        return message

    def filled(self, **arguments: Any) -> Self:
        """The same words with these arguments, for a template that is kept in a table.

        >>> Message("Round {number}").filled(number=3)
        'Round 3'
        """
        return type(self)(
            self.template, self.plural, context=self.context, **self.arguments | arguments
        )

    def __getnewargs_ex__(self) -> tuple[tuple[str, str], dict[str, Any]]:
        return (self.template, self.plural), {"context": self.context, **self.arguments}


class Joined(str):
    """Parts side by side, each whole in itself: sentences, or labels with a sign between them.

    >>> Joined(" ", [Message("It is empty."), "", Message("Choose another file.")])
    'It is empty. Choose another file.'
    """

    separator: str
    parts: tuple[object, ...]

    def __new__(cls, separator: str, parts: Iterable[object], /) -> Self:
        kept = tuple(part for part in parts if part is not None and part != "")
        joined = super().__new__(cls, separator.join(map(str, kept)))
        joined.separator = separator
        joined.parts = kept
        return joined

    def __getnewargs__(self) -> tuple[str, tuple[object, ...]]:  # type: ignore[override]
        return self.separator, self.parts


def listed(items: Iterable[object], separator: str = ", ", most: int = _NAMED) -> str:
    """The items for a sentence to name: all of a few, or the first of many.

    >>> listed(["Ada", "Ben", "Cyd"]), listed(range(1, 9))
    ('Ada, Ben and Cyd', '1, 2, 3, 4, 5 and 3 more')
    """
    given = list(items)
    if len(given) < 2:
        return Joined(separator, given)
    if len(given) > most:
        first = Joined(separator, given[:most])
        return Message("{items} and {more:,} more", items=first, more=len(given) - most)
    if separator != ", ":  # the items may hold an "and" of their own
        return Joined(separator, given)
    return Message("{items} and {last}", items=Joined(separator, given[:-1]), last=given[-1])


class Numeral(str):
    """Figures as English writes them, such as `+14.20` or `2.5 / 4`."""

    __slots__ = ()


class Day(str):
    """A day in words.

    >>> Day(date(2026, 9, 5))
    '5 Sep 2026'
    """

    day: date

    def __new__(cls, day: date, /) -> Self:
        text = super().__new__(cls, cls._english(day))
        text.day = day
        return text

    def __getnewargs__(self) -> tuple[date]:  # type: ignore[override]
        return (self.day,)

    @staticmethod
    def _english(day: date) -> str:
        return f"{day.day} {day:%b} {day.year}"


class Month(Day):
    """The month of a day: `September 2026`."""

    @staticmethod
    def _english(day: date) -> str:
        return f"{day:%B} {day.year}"


class ShortMonth(Day):
    """The month of a day where there is little room: `Sep 2026`."""

    @staticmethod
    def _english(day: date) -> str:
        return f"{day:%b} {day.year}"


class IsoDay(Day):
    """A day that English, like a program, has as `2026-09-05`."""

    @staticmethod
    def _english(day: date) -> str:
        return day.isoformat()


class IsoMonth(Day):
    """The month of a day, which English has as `2026-09`."""

    @staticmethod
    def _english(day: date) -> str:
        return day.isoformat()[:7]

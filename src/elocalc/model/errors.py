"""The one kind of error that bad input raises."""

import re
from typing import Self

from elocalc.model.message import Joined, Message

_ITEM = re.compile(r"(\w+)s\[(\d+)\]")
_ITEMS = {
    "game": Message("game {number}"),
    "event": Message("event {number}"),
    "player": Message("player {number}"),
    "member": Message("member {number}"),
}
_FIELDS = {
    "rating": Message("rating"),
    "opponent": Message("opponent"),
    "result": Message("result"),
    "date": Message("date"),
    "colour": Message("colour"),
    "round": Message("round"),
    "name": Message("name"),
    "deviation": Message("deviation"),
    "k": Message("K"),
    "id": Message("ID"),
    "born": Message("birth year"),
    "peak": Message("highest rating"),
    "games_played": Message("games played"),
    "white": Message("White"),
    "black": Message("Black"),
    "white_rating": Message("White's rating"),
    "black_rating": Message("Black's rating"),
    "opponent_rating": Message("opponent's rating"),
    "own_rating": Message("own rating"),
}


class InputError(ValueError):
    """Bad input. `message` gives the cause and the fix; the rest says where.

    `field` is a path into the request, such as `rating` or `games[2].opponent`.
    `source` and `line` are a file's name and a line in it, counted from 1.
    `advice` is the fix, and `page_advice` the fix on a page, where there are no options to type.
    """

    def __init__(
        self,
        message: str,
        field: str = "",
        *,
        source: str = "",
        line: int | None = None,
        advice: str = "",
        page_advice: str | None = None,
    ) -> None:
        self.message = Joined(" ", [message, advice]) if advice else message
        super().__init__(str.__str__(self.message))
        self.cause = message
        self.advice = advice
        self.page_advice = advice if page_advice is None else page_advice
        self.field = field
        self.source = source
        self.line = line

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.args[0]

    @property
    def page_message(self) -> str:
        """The cause and the fix, as a page shows them."""
        return Joined(" ", [self.cause, self.page_advice])

    @property
    def place(self) -> str:
        """Where the fault is, as people count: `game 3, opponent` or `open.trf, line 12`."""
        field = "" if self.source and self.field == "file" else self.field
        field = _ITEM.sub(lambda item: f"{item[1]} {int(item[2]) + 1}", field).replace(".", ", ")
        return Joined(", ", [self.source, self._line, field])

    @property
    def page_place(self) -> str:
        """The place for a page, which leaves out any field that it has no word for."""
        return Joined(", ", [self.source, self._line, *map(_in_words, self.field.split("."))])

    @property
    def _line(self) -> str:
        return "" if self.line is None else on_line(self.line)

    def within(self, parent: str) -> Self:
        """The same error, with its field placed inside `parent`."""
        field = f"{parent}.{self.field}" if parent and self.field else parent or self.field
        return self._placed(field, self.source, self.line)

    def at(self, source: str, line: int | None = None) -> Self:
        """The same error, placed in a file unless it already is."""
        return self._placed(self.field, self.source or source, self.line or line)

    def _placed(self, field: str, source: str, line: int | None) -> Self:
        return type(self)(
            self.cause,
            field,
            source=source,
            line=line,
            advice=self.advice,
            page_advice=self.page_advice,
        )


def _in_words(step: str) -> str:
    item = _ITEM.fullmatch(step)
    if item and item[1] in _ITEMS:
        return _ITEMS[item[1]].filled(number=int(item[2]) + 1)
    return _FIELDS.get(step, "")


class TooLargeError(InputError):
    """Input past a size limit in bytes."""


def on_line(number: int | None) -> Message:
    """A place in a file, for a message to name."""
    return Message("line {number}", number=str(number))


def quote(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return Message("That number")  # str() itself refuses very long integers
    # Half of a surrogate pair, which JSON can hold, cannot be written out again.
    text = " ".join(str(value).split()).encode(errors="replace").decode()
    # Translators: your quotation marks, round what someone typed.
    return Message("'{text}'", text=text if len(text) <= 40 else f"{text[:39]}…")

"""The one kind of error that bad input raises."""

import re
from typing import Self

_ITEM = re.compile(r"(\w+)s\[(\d+)\]")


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
        self.message = f"{message} {advice}" if advice else message
        super().__init__(self.message)
        self.cause = message
        self.advice = advice
        self.page_advice = advice if page_advice is None else page_advice
        self.field = field
        self.source = source
        self.line = line

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    @property
    def page_message(self) -> str:
        """The cause and the fix, as a page shows them."""
        return f"{self.cause} {self.page_advice}" if self.page_advice else self.cause

    @property
    def place(self) -> str:
        """Where the fault is, as people count: `game 3, opponent` or `open.trf, line 12`."""
        line = "" if self.line is None else f"line {self.line}"
        field = "" if self.source and self.field == "file" else self.field
        field = _ITEM.sub(lambda item: f"{item[1]} {int(item[2]) + 1}", field).replace(".", ", ")
        return ", ".join(part for part in (self.source, line, field) if part)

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


class TooLargeError(InputError):
    """Input past a size limit in bytes."""


def quote(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "That number"  # str() itself refuses very long integers
    # Half of a surrogate pair, which JSON can hold, cannot be written out again.
    text = " ".join(str(value).split()).encode(errors="replace").decode()
    return f"'{text if len(text) <= 40 else text[:39] + '…'}'"

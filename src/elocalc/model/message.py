"""A sentence that keeps its template and arguments, so that a page can word it again."""

from typing import Any, Self


class Message(str):
    """A whole sentence. Its value is the English.

    >>> Message("{name} is not on the list.", name="Ada")
    'Ada is not on the list.'
    """

    template: str
    plural: str  # the template for any `count` but 1, where the wording depends on it
    arguments: dict[str, Any]

    def __new__(cls, template: str, plural: str = "", /, **arguments: Any) -> Self:
        """
        >>> Message("{count} game is new.", "{count} games are new.", count=2)
        '2 games are new.'
        """
        chosen = plural if plural and arguments["count"] != 1 else template
        message = super().__new__(cls, chosen.format(**arguments))
        message.template = template
        message.plural = plural
        message.arguments = arguments
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, str], dict[str, Any]]:
        return (self.template, self.plural), self.arguments

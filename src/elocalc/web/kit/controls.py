"""What the control macros of `templates/kit/controls.html` leave to Python."""

from collections.abc import Mapping
from datetime import date

from markupsafe import Markup

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.message import IsoDay, Message, Numeral
from elocalc.report.voice import say


def as_shown(described: Input, value: object) -> str | None:
    """A value as its control holds it. None if a date picker, list or tick box would lose it."""
    typed = "" if value is None or value is False else str(value)
    if not typed or described.kind not in ("date", "choice", "flag"):
        return typed
    if typed in dict(described.choices):
        return typed
    try:
        parsed = described.parse(typed, described.name)
    except InputError:
        return None
    if described.kind == "flag":
        return "yes" if parsed else ""
    return str(parsed)


def in_words(described: Input, typed: str) -> str:
    """A control's value as a line of text gives it."""
    if type(typed) is not str:  # a default, which is in words already
        return typed
    if described.kind == "date" and (day := as_shown(described, typed)):
        return IsoDay(date.fromisoformat(day))
    if described.kind == "flag" and as_shown(described, typed):
        return Message("yes")
    is_number = described.kind in ("number", "signed")
    return Numeral(typed) if is_number else dict(described.choices).get(typed, typed)


def attributes(*groups: Mapping[str, object]) -> Markup:
    """An element's attributes, of which the later win. None and False leave one out.

    >>> attributes({"id": "k", "required": True}, {"data_null": "<", "id": None})
    Markup(' required data-null="&lt;"')
    """
    merged = {name.replace("_", "-"): value for group in groups for name, value in group.items()}
    return Markup().join(
        Markup(" {}").format(name) if value is True else Markup(' {}="{}"').format(name, say(value))
        for name, value in merged.items()
        if value is not None and value is not False
    )

"""What the control macros of `templates/kit/controls.html` leave to Python."""

from collections.abc import Mapping

from markupsafe import Markup

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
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

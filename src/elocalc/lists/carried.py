"""The exact figures that an .html list carries unseen, and the private facts that it leaves out."""

import html
import re
from collections.abc import Iterable

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.formats.text import read_text
from elocalc.readers.source import Source
from elocalc.systems.system import System

PRIVATE = ("born", "id")

# A page of an earlier release has no `data-lacks`, since it carries every fact.
_CARRIED = re.compile(r'<data id="elocalc-list" value="([^"]*)"(?: data-lacks="([a-z ]*)")?>')


def needed(columns: Iterable[str], system: System) -> list[str]:
    """Those of the private columns that a run under this system reads."""
    read = {"id", *(each.name for each in system.inputs)}
    return [name for name in columns if name in read]


def carried_list(page: Source, system: System) -> Source | None:
    """The list in a page that `rate` wrote, as a CSV. Its visible figures are rounded."""
    if not (found := _CARRIED.search(read_text(page, None))):
        return None
    if needed((found[2] or "").split(), system):
        raise InputError(
            Message(
                "This page is made to be published, so it lacks the birth years or IDs that this "
                "run needs."
            ),
            "file",
            source=page.name,
            advice=Message("Write that list again as a CSV, and keep the CSV for the next run."),
        )
    return Source.from_bytes(page.name, html.unescape(found[1]).encode("utf-8-sig"))

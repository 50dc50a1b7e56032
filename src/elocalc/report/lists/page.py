"""A list as one page with no script. It carries the exact figures unseen, for the next run."""

from functools import cache
from typing import BinaryIO

from jinja2 import Environment

from elocalc.lists.carried import PRIVATE, needed
from elocalc.lists.late import LATE_REPORTS
from elocalc.lists.result import ListResult, Rows, named_rows
from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.report.lists import ranking, summary
from elocalc.report.lists.tables import to_csv
from elocalc.report.templating import environment
from elocalc.report.text import safe
from elocalc.systems.registry import SYSTEMS

TITLE = Message("Rating list")

# A page is public, so a list's other columns stay out of it, but for what a later run may need.
_CARRIED_ANYWAY = ("k", "peak", "page", LATE_REPORTS)


@cache
def templates() -> Environment:
    pages = environment("elocalc.report")
    pages.filters |= {"whole": ranking.whole, "moved": ranking.moved, "tone": ranking.tone}
    return pages


def write_page(rated: ListResult, file: BinaryIO, title: str) -> None:
    columns, lacks = rated.players.columns, _private_columns(rated)
    kept = [
        at
        for at, name in enumerate(columns)
        if name not in PRIVATE and (name not in rated.others or name in _CARRIED_ANYWAY)
    ]
    state = Rows(
        {columns[at]: object for at in kept},
        [tuple(row[at] for at in kept) for row in rated.players.iter_rows()],
    )
    listed = [member._replace(page="") for member in ranking.members(rated)]
    parts = (
        templates()
        .get_template("lists/page.html")
        .generate(
            title=safe(title) or TITLE,
            subtitle=summary.title(rated),
            members=listed,
            ranked=ranking.ranked(listed),
            state="" if "id" in lacks else to_csv(state),
            lacks=lacks,
        )
    )
    file.writelines(part.encode() for part in parts)


def page_notes(rated: ListResult, file: str) -> list[Note]:
    """Tell at once, while a CSV can still be written, if the page cannot start the next run."""
    facts = needed(_private_columns(rated), SYSTEMS[rated.system])
    text = Message(
        "{file} is made to be published, so it holds no birth year or ID. The next run needs "
        "them: write this list as a CSV too, and keep that.",
        file=file,
    )
    return [Note("page_lacks_facts", text, {"file": file, "facts": facts})] if facts else []


def _private_columns(rated: ListResult) -> list[str]:
    return [name for name in PRIVATE if any(row.get(name) for row in named_rows(rated.players))]

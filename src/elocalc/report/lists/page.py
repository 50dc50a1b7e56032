"""A list as one page with no script. It carries the exact figures unseen, for the next run."""

from functools import cache
from typing import BinaryIO

from jinja2 import Environment

from elocalc.lists.late import LATE_REPORTS
from elocalc.lists.result import ListResult, Rows, named_rows
from elocalc.report.lists import ranking, summary
from elocalc.report.lists.tables import to_csv
from elocalc.report.templating import environment
from elocalc.report.text import safe

TITLE = "Rating list"

_PRIVATE = {"born": "birth years", "id": "IDs"}
# A page is public, so a list's other columns stay out of it, but for what a later run may need.
_CARRIED_ANYWAY = ("k", "born", "peak", "page", LATE_REPORTS)


@cache
def templates() -> Environment:
    pages = environment("elocalc.report")
    pages.filters |= {"whole": ranking.whole, "moved": ranking.moved, "tone": ranking.tone}
    return pages


def write_page(rated: ListResult, file: BinaryIO, title: str) -> None:
    columns = rated.players.columns
    kept = [at for at, c in enumerate(columns) if c not in rated.others or c in _CARRIED_ANYWAY]
    state = Rows(
        {columns[at]: object for at in kept},
        [tuple(row[at] for at in kept) for row in rated.players.iter_rows()],
    )
    listed = [
        member._replace(name=safe(row["player"] or row["id"]), page="")
        for member, row in zip(ranking.members(rated), named_rows(rated.players), strict=True)
    ]
    parts = (
        templates()
        .get_template("lists/page.html")
        .generate(
            title=safe(title or TITLE),
            subtitle=summary.title(rated),
            members=listed,
            ranked=ranking.ranked(listed),
            state=to_csv(state),
        )
    )
    file.writelines(part.encode() for part in parts)


def private_facts(rated: ListResult) -> list[str]:
    """What the page's source would tell of the players, beyond what it shows."""
    return [
        fact
        for column, fact in _PRIVATE.items()
        if any(row.get(column) for row in named_rows(rated.players))
    ]

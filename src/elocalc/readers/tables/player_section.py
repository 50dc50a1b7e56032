"""Where a sheet's table of players is, and the role of each of its columns."""

from collections.abc import Callable, Mapping, Sequence

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.headings import label
from elocalc.readers.tables.grid import Sheet
from elocalc.readers.tables.roles import SAMPLE_ROWS, find_list_roles
from elocalc.readers.tables.roles.circumstances import OtherRatingsError
from elocalc.readers.tables.roles.terms import Holds
from elocalc.readers.tables.sections import Section
from elocalc.systems.registry import find_system

_ROLES = {"player", "given_name", "rating", "id", "as_of", "k", "born", "peak", "games_played"}
_ROLES |= {"deviation", "title", "federation"}
_LINES_TO_HEADINGS = 300


# Given a table's headings and first rows, the roles that the caller wants, as in `--columns`.
Naming = Callable[[Sequence[str], Sequence[Sequence[str]]], Mapping[str, str]]


def player_section(
    sheet: Sheet, system: str, *, needs_rating: bool = True, naming: Naming | None = None
) -> Section | None:
    for place, row in enumerate(sheet.rows[:_LINES_TO_HEADINGS]):
        if not any(label(each).what in ("player", "surname", "id") for each in row.cells):
            continue
        first = [each.cells for each in sheet.rows[place + 1 : place + SAMPLE_ROWS]]
        named = {**_settled(row.cells, system), **(naming(row.cells, first) if naming else {})}
        roles = find_list_roles(row.cells, first, named, system)
        columns = {role: index for role, index in roles.columns.items() if role in _ROLES}
        # A table may give only what decides K, unless it seems to have ratings that are missed.
        facts = {"k", "born"} & {*columns} and not roles.holding(Holds.LIKE_RATINGS)
        rated = "rating" in columns or facts or not needs_rating
        if not ({"player", "id"} & {*columns} and rated):
            continue
        if roles.doubt:
            advice = Message("Rename or remove the other.")
            if isinstance(roles.doubt, OtherRatingsError):
                advice = Message("Choose their rating system, or head the column rating.")
            raise InputError(roles.doubt.cause, "file", line=row.line, advice=advice)
        below = sheet.rows[place + 1 :]
        rows = [each for each in below if each.table == row.table and each.cells != row.cells]
        table = Section([], row, columns, sheet.separator, rows, sheet=sheet.name, system=system)
        table.languages, table.findings = roles.languages, roles.findings
        table.starts = roles.starts
        return table
    return None


def _settled(headings: list[str], system: str) -> dict[str, str]:
    """On a club's own list, and on one that `rate` wrote, our headings win over those carried."""
    names = [each.lower() for each in headings]
    if "as_of" not in names and find_system(system or None).ratings.name:
        return {}
    ours = _ROLES if "as_of" in names else {"rating"}
    return {name: f"#{names.index(name) + 1}" for name in ours if name in names}

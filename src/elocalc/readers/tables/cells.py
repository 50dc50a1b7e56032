"""Cells put in order once their roles are known, so that each holds one whole value."""

import re

from elocalc.model.languages import is_bye, meaning
from elocalc.readers.tables.sections import Section

_NAMES = ("white", "black", "winner", "loser", "opponent", "player")
_FIGURE = r"(?P<points>\d\d?(?:[.,][05]0?| ?½| 1/2)?|½|[.,]5)(?: ?/ ?\d\d?| ?[^\W\d]{1,6}\.?)?"
# `(2.5)`, `[2½ pts]`, and beside a rating `(2.0, 1850)` or `(1850 2.5)`.
_POINTS = re.compile(
    rf"[(\[] ?(?:(?P<before>\d{{3,4}})[,;/ ]+)?{_FIGURE}(?:[,;/ ]+(?P<after>\d{{3,4}}))? ?[)\]]"
)


def tidy_cells(table: Section) -> None:
    _drop_points(table)
    _join_names(table)
    _join_marks(table)


def _drop_points(table: Section) -> None:
    """Pairings give the score so far beside each name, but `(2)` may also mark a namesake."""
    places = [table.columns[role] for role in _NAMES if table.has(role)]
    cells = [(row.cells, at) for row in table.rows for at in places if at < len(row.cells)]
    names = {name for name in {row[at] for row, at in cells} if name and not is_bye(name)}
    found = {name: each for name in names if (each := _POINTS.search(name))}
    bare = {name: " ".join(name.replace(each[0], " ").split()) for name, each in found.items()}
    if not found:
        return
    figures = {each["points"] for each in found.values()}
    if all(each.isdecimal() and each != "0" for each in figures):
        start_numbers = len(figures) == len(found) > len(set(bare.values()))
        if start_numbers or 2 * len(found) <= len(names):
            return
    for row, at in cells:
        if each := found.get(row[at]):
            rating = each["before"] or each["after"]
            row[at] = f"{bare[row[at]]} ({rating})" if rating else bare[row[at]]


def _join_names(table: Section) -> None:
    """A surname and a given name in two columns become `Surname, Given`."""
    for role in [each for each in table.columns if each.endswith("given_name")]:
        name = role.removesuffix("given_name").rstrip("_") or "player"
        for row in table.rows if table.has(name) else ():
            given, surname = table.get(row, role), table.get(row, name)
            if given and surname and not surname.endswith(f", {given}"):
                row.cells[table.columns[name]] += f", {given}"


def _join_marks(table: Section) -> None:
    """French lists say beside each rating whether it is FIDE's, national or estimated."""
    taken = {at for role, at in table.columns.items() if role != "kind"}
    for role, at in table.columns.items():
        if role.endswith("rating") and at + 1 not in taken:
            rows = [row.cells for row in table.rows if len(row.cells) > at + 1]
            for cells in rows if are_marks({cells[at + 1] for cells in rows} - {""}) else ():
                if cells[at].isdecimal():
                    cells[at] = f"{cells[at]} {cells[at + 1]}".strip()


def are_marks(texts: set[str]) -> bool:
    """A column of `N` alone may as well say no."""
    kinds = (meaning("qualifiers", text) for text in texts - {*"FNE"})
    return texts != {"N"} and all(kind in ("fide", "national", "estimated") for kind in kinds)

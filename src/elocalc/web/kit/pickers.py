"""How a source's tables were read, with a picker for each column."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from elocalc.model.columns import IGNORE, ROLES, TableLayout
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.systems.system import System

PICKER = "column:"  # begins a picker's name, and the column's heading or position follows
CHOICES = {
    IGNORE: Message("Do not read it"),
    **dict(sorted(ROLES.items(), key=lambda item: item[1])),
}
_MOST_TABLES = 3
_MOST_COLUMNS = 60


class ColumnPicker(NamedTuple):
    name: str
    heading: str
    samples: Sequence[str]
    read_as: str  # the label of its role; nothing if it is unused


def table_of(error: InputError | None) -> TableLayout | None:
    """The table that was being read when this went wrong."""
    return getattr(error, "table", None)


def system_named(error: InputError | None) -> System | None:
    """The system, other than the usual one, whose ratings are those of the table that failed."""
    columns = table.columns if (table := table_of(error)) else ()
    scales = _scales(each.heading for each in columns if each.role.endswith("rating"))
    return None if len(scales) > 1 else next(_systems(scales), None)


def systems_among(tables: Iterable[TableLayout]) -> list[System]:
    """Those, other than the usual one, that a heading of these tables names."""
    return list(_systems(_scales(heading for each in tables for heading in each.headings)))


def _scales(headings: Iterable[str]) -> set[str]:
    from elocalc.readers.headings import label

    return {label(each).scale for each in headings} - {""}


def _systems(scales: set[str]) -> Iterator[System]:
    named = (each for each in SYSTEMS.values() if each.ratings.name in scales)
    return (each for each in named if not DEFAULT.ratings.takes(each.ratings.name))


def columns_option(fields: Mapping[str, str]) -> str:
    """The pickers' choices as the option's text, after any that was given as such."""
    picks = [
        f"{role}={name.removeprefix(PICKER)}"
        for name, role in fields.items()
        if name.startswith(PICKER)
    ]
    return ",".join(filter(None, [fields.get("columns"), *picks]))


def pickers(tables: Sequence[TableLayout]) -> list[tuple[str, list[ColumnPicker]]]:
    """By sheet. A column that several tables have, such as one for each round, is shown once."""
    seen: set[str] = set()
    sheets = []
    for table in tables:
        if new := [each for each in _pickers(table) if each.name not in seen]:
            sheets.append((table.sheet, new))
            seen.update(each.name for each in new)
    return sheets[:_MOST_TABLES]


def _pickers(table: TableLayout) -> Iterator[ColumnPicker]:
    headings = table.headings[:_MOST_COLUMNS]
    folded = [fold(each).replace(" ", "") for each in table.headings]
    for place, (heading, role) in enumerate(zip(headings, table.roles, strict=False)):
        samples = [row[place] for row in table.samples if place < len(row) and row[place]]
        if heading or samples:
            # A heading names the same column in every table of the file, and a position may not.
            alone = folded[place] and folded.count(folded[place]) == 1
            key = heading if alone and set(",=#").isdisjoint(heading) else f"#{place + 1}"
            label = heading or Message("Column {number}", number=place + 1)
            yield ColumnPicker(PICKER + key, label, samples, ROLES.get(role, role.capitalize()))

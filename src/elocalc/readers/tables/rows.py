"""Tables for callers that hold the rows themselves, read exactly as a file of them would be."""

from collections.abc import Iterable, Mapping, Sequence

from elocalc.model.columns import BadRow
from elocalc.model.errors import InputError
from elocalc.model.identity import Named
from elocalc.model.tournament import Reading
from elocalc.readers.options import Options
from elocalc.readers.tables.grid import rows_sheet
from elocalc.readers.tables.table import read_grid


def read_rows(
    name: str,
    headings: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    lines: Iterable[int] | None = None,
    columns: Mapping[str, str] | None = None,
    colour: str | None = None,
    system: str = "",
    repeats: str = "",
    bad_rows: list[BadRow] | None = None,
    listed: Sequence[Named] = (),
    aliases: Mapping[str, str] | None = None,
) -> Reading:
    """As `detect.read`. The rows count from line 2, unless `lines` numbers them."""
    options = Options(None, columns or {}, colour, system, bad_rows=bad_rows)
    try:
        content = read_grid(name, [rows_sheet(headings, rows, lines)], options)
    except InputError as error:
        raise error.at(name) from None
    return content.placed(name).reading(name, "table", listed, aliases, repeats)

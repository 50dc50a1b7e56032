"""Tables for callers that hold the rows themselves, read exactly as a file of them would be."""

from collections.abc import Iterable, Mapping, Sequence

from elocalc.model.columns import BadRow, TableLayout
from elocalc.model.errors import InputError
from elocalc.model.identity import Named
from elocalc.model.tournament import Reading
from elocalc.readers.options import Options
from elocalc.readers.source import Source
from elocalc.readers.tables.delimited import text_sheet
from elocalc.readers.tables.game_list import is_game_list
from elocalc.readers.tables.grid import rows_sheet
from elocalc.readers.tables.player_section import player_section
from elocalc.readers.tables.sections import sections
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
    return content.placed(name).reading(name, "table", listed, aliases)


def head_layout(
    source: Source,
    head: str,
    columns: Mapping[str, str] | None = None,
    system: str = "",
    *,
    players: bool = False,
) -> tuple[TableLayout, str] | None:
    """The layout and separator of a list of games, or of players, from its first whole lines.

    None unless they hold just that one table, with no doubt about its columns. Only the first
    `SAMPLE_ROWS` rows have a say, so that many give the layout of the whole file.
    """
    sheet = text_sheet(source, head, columns or {})
    if players:
        found = [table for table in [player_section(sheet, system)] if table]
    else:
        found = sections(sheet, columns or {}, system)
    if len(found) != 1 or found[0].doubt or not (players or is_game_list(found[0])):
        return None
    return found[0].layout, sheet.separator

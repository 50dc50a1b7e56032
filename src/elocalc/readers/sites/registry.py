"""Every layout that is particular to a site or program. To add one, list it here."""

from collections.abc import Callable, Iterable

from elocalc.readers.content import Content
from elocalc.readers.sites import fide_calculation, rate_history, team_matches, us_chess
from elocalc.readers.tables.grid import Row

# Each reads a whole sheet, or gives None if it is not in its layout.
_READERS: tuple[Callable[[list[Row]], Content | None], ...] = (
    fide_calculation.read,
    rate_history.read,
)
# Each turns the rows of its layout into those of a usual table, and leaves others as they are.
_REWRITERS: tuple[Callable[[list[Row]], Iterable[Row]], ...] = (
    us_chess.one_line_each,
    team_matches.as_game_list,
)


def read_whole(rows: list[Row]) -> Content | None:
    """The games of a sheet that has a reader of its own."""
    return next((content for read in _READERS if (content := read(rows)) is not None), None)


def in_usual_layout(rows: list[Row]) -> list[Row]:
    for rewrite in _REWRITERS:
        rows = list(rewrite(rows))
    return rows

"""Every layout that is particular to a site or program. To add one, list it here."""

from collections.abc import Callable, Iterable

from elocalc.readers.content import Content, NoGamesError
from elocalc.readers.ratings import check_scale
from elocalc.readers.sites import (
    fide_calculation,
    json_games,
    rare,
    rate_history,
    schachbund,
    team_matches,
    us_chess,
    vega,
)
from elocalc.readers.tables.grid import Row
from elocalc.systems.ratings import FIDE
from elocalc.systems.registry import find_system

_ROWS_TO_A_LAYOUT = 5000  # so that a long list of games is not gone through for each

# Each reads a whole sheet, or gives None if it is not in its layout; with its ratings' scale.
_READERS: dict[Callable[[list[Row]], Content | None], str] = {
    fide_calculation.read: FIDE.name,
    rate_history.read: "",
}
# Each turns the rows of its layout into those of a usual table, and leaves others as they are.
_REWRITERS: tuple[Callable[[list[Row]], Iterable[Row]], ...] = (
    schachbund.as_cards,
    us_chess.one_line_each,
    team_matches.as_game_list,
    vega.labelled_owners,
    vega.as_game_list,
)
# Each gives the message for a layout that is not read, or None.
_UNREAD: tuple[Callable[[list[Row]], NoGamesError | None], ...] = (
    schachbund.without_games,
    rare.wall_chart,
    rare.separate_columns,
    rare.transposed,
    rare.chessbase,
)
# Each gives the PGN tags of a game in its site's JSON, or None.
_JSON = (json_games.lichess, json_games.chess_com)


def read_whole(rows: list[Row], system: str) -> Content | None:
    """The games of a sheet that has a reader of its own."""
    for read, scale in _READERS.items():
        if (content := read(rows)) is not None:
            check_scale(scale, find_system(system or None))
            return content
    return None


def in_usual_layout(rows: list[Row]) -> list[Row]:
    for rewrite in _REWRITERS:
        top = rows[:_ROWS_TO_A_LAYOUT]
        if list(rewrite(top)) != top:
            rows = list(rewrite(rows))
    for recognise in _UNREAD:
        if error := recognise(rows):
            raise error
    return rows


def tags_of(game: json_games.Game) -> dict[str, object] | None:
    return next(filter(None, (read(game) for read in _JSON)), None)

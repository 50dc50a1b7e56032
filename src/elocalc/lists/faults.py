"""Bad rows: the first one stops the run, or all of them are set aside with their causes."""

from collections.abc import Iterator

from elocalc.lists.result import Rows
from elocalc.model.columns import BAD_ROW, BadRow
from elocalc.model.errors import InputError
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Tournament

PLACE = dict(zip(BAD_ROW, (str, int, str), strict=True))

_SIGNS = {Score.WIN: "1", Score.DRAW: "1/2", Score.LOSS: "0"}
_FORFEITS = {Score.FORFEIT_WIN: "+", Score.FORFEIT_LOSS: "-"}


class Faults:
    def __init__(self, *, skip: bool) -> None:
        self.skipped: list[BadRow] | None = [] if skip else None

    def add(self, error: InputError, tournament: Tournament, game: Pairing) -> None:
        """Raise `error` at this game's place, unless bad rows are skipped."""
        error = error.at(game.source, game.line)
        if self.skipped is None:
            raise error
        self.skipped.append(BadRow(error, dict(game_cells(tournament, game))))

    def table(self) -> Rows:
        """The bad rows, as a list of games that can be mended and rated."""
        rows = sorted(self.skipped or (), key=lambda row: (row.error.source, row.error.line or 0))
        columns = dict.fromkeys((name for row in rows for name in row.cells), str)
        return Rows(
            PLACE | columns,
            [
                (
                    row.error.source,
                    row.error.line,
                    str(InputError(row.error.message, row.error.field.replace("file", ""))),
                    *(row.cells.get(name) or None for name in columns),
                )
                for row in rows
            ],
        )


def game_cells(tournament: Tournament, game: Pairing) -> Iterator[tuple[str, str]]:
    """A game as the filled cells of a row in a list of games."""
    white = tournament.players[game.white]
    black = None if game.black is None else tournament.players[game.black]
    kind = "armageddon" if tournament.unequal_clocks else "friendly" * tournament.friendly
    cells = {
        "white": "NN" if white.unknown else white.name,
        "black": "bye" if black is None else "NN" if black.unknown else black.name,
        "result": result_text(game),
        "date": game.on,
        "time": game.time,
        "event": tournament.name,
        "round": game.round,
        "time_control": tournament.time_control or tournament.speed,
        "variant": tournament.variant,
        "kind": game.mark or kind,
        "rated": "no" * (game.result is Score.NOT_RATED),
        "white_id": white.id,
        "white_rating": game.white_rating or white.rating,
        "black_id": black and black.id,
        "black_rating": game.black_rating or (black and black.rating),
    }
    return ((name, str(value)) for name, value in cells.items() if value)


def result_text(game: Pairing) -> str:
    """`1-0`, `1/2-1/2`, `+/-`, `bye`, or `*` for any other."""
    white, black = game.result, game.black_result or game.result.opposite
    if game.black is None or white in (Score.BYE, Score.ABSENT):
        return "bye"
    if white in _SIGNS and black in _SIGNS:
        return f"{_SIGNS[white]}-{_SIGNS[black]}"
    if white in _FORFEITS or black in _FORFEITS:
        return f"{_FORFEITS.get(white, '-')}/{_FORFEITS.get(black, '-')}"
    return "*"

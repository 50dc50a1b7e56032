"""The history that `rate` writes: a row for each side of each game, with the rating before it."""

from collections.abc import Iterator, Mapping, Sequence

from elocalc.model import values
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.score import parse_score
from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.content import Content, NoGamesError
from elocalc.readers.games import GameRecord, Heading
from elocalc.readers.tables.grid import Row
from elocalc.systems.registry import find_system

_ALWAYS = {"date", "player", "score", "previous_rating", "rating"}
_ROLES = {
    "date": "date",
    "player": "player",
    "id": "id",
    "opponent": "opponent",
    "opponent_rating": "opponent_rating",
    "score": "result",
    "previous_rating": "own_rating",
    "k": "k",
}

_Side = Mapping[str, str]


def read(rows: Sequence[Row]) -> Content | None:
    if not (rows and _ALWAYS.issubset(rows[0].cells)):
        return None
    headings = rows[0].cells
    if "opponent" not in headings:
        raise NoGamesError(
            Message("This is a list's history, which holds no games."),
            "file",
            advice=Message("Give the files of games that the list was made from."),
        )
    sides = [(row.line, dict(zip(headings, row.cells, strict=False))) for row in rows[1:]]
    layout = TableLayout(tuple(headings), tuple(_ROLES.get(each, "") for each in headings))
    return Content(records=list(_records(sides, "deviation" in headings)), tables=[layout])


def _records(sides: Sequence[tuple[int, _Side]], glicko: bool) -> Iterator[GameRecord]:
    """The two sides of a game stand one under the other, White first."""
    place = 0
    while place < len(sides):
        line, side = sides[place]
        other = sides[place + 1][1] if place + 1 < len(sides) else {}
        paired = _faces(side, other) and _faces(other, side)
        place += 1 + paired
        try:
            system = find_system(side.get("system") or ("glicko2" if glicko else "elo"))
            yield GameRecord(
                line,
                Heading(site_ratings=system.label),  # as on a site, they move with every game
                _player(side),
                _player(other) if paired else _opponent(side),
                (parse_score(side.get("score"), "score"), None),
                on=values.parse_date(side["date"][:10]) if side.get("date") else None,
                coloured=paired,
            )
        except InputError as error:
            raise error.at("", line) from None


def _faces(side: _Side, other: _Side) -> bool:
    named = side.get("opponent") == (other.get("player") or other.get("id"))
    return named and side.get("date") == other.get("date")


def _player(side: _Side) -> Player:
    k = values.parse_k(side["k"], "k") if side.get("k") else None
    return Player(
        side.get("player") or side.get("id", ""),
        fields.rating(side.get("previous_rating", "")),
        fields.player_id(side.get("id", "")),
        k=k if isinstance(k, int) else None,
    )


def _opponent(side: _Side) -> Player:
    return Player(side.get("opponent", ""), fields.rating(side.get("opponent_rating", "")))

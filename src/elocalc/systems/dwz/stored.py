"""The games that a player without a DWZ saves up towards a first one (Restpartien)."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.game import check_game_count
from elocalc.model.message import Message
from elocalc.model.score import parse_score
from elocalc.systems.dwz.editions import STORED_YEARS, conversions

_BETWEEN = re.compile(r"[\s;]+|,(?=\s|\d{3})")


class StoredGame(NamedTuple):
    opponent: int
    half_points: int
    day: date | None  # the last of its event


def read_stored(value: object, field: str = "stored") -> tuple[StoredGame, ...]:
    """Each game is OPPONENT:RESULT, with its event's last day as a third part if that is known."""
    words = [word for word in _BETWEEN.split(str(value)) if word]
    try:
        check_game_count(len(words))
        return tuple(_game(word) for word in words)
    except InputError as error:
        raise InputError(
            error.cause, field, advice=Message("Type each game like 1500:0.5, with spaces between.")
        ) from None


def _game(word: str) -> StoredGame:
    opponent, _, rest = word.partition(":")
    result, _, day = rest.partition(":")
    half_points = parse_score(result).half_points
    if half_points is None:
        raise InputError(Message("{value} is not a game with a result.", value=quote(word)))
    rating = values.parse_whole_rating(values.split_index(opponent)[0])
    return StoredGame(rating, half_points, values.parse_date(day) if day else None)


def stored_text(games: Iterable[StoredGame]) -> str:
    """As `read_stored` reads them."""
    return " ".join(
        f"{each.opponent}:{each.half_points / 2:g}" + (f":{each.day}" if each.day else "")
        for each in games
    )


def parse_stored(value: object, field: str) -> str:
    """Checked, and kept as text so that a list or a season can hold it."""
    return stored_text(read_stored(value, field))


def still_stored(games: Iterable[StoredGame], day: date) -> list[StoredGame]:
    """Those that are not too old on `day`."""
    oldest = (day.year - STORED_YEARS, day.month, day.day)
    return [each for each in games if not each.day or each.day.timetuple()[:3] >= oldest]


def opponent_on(game: StoredGame, day: date) -> int:
    """The opponent's rating, on the scale that is in use on `day`."""
    rating = game.opponent
    for conversion in conversions(game.day or day, day):
        rating = conversion.of(rating)
    return rating

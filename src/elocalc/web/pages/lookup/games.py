"""Finding games: those of an account on Lichess or Chess.com, or of a Lichess broadcast."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple, NoReturn
from urllib.parse import urlencode

from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.inputs import choice
from elocalc.model.message import Message
from elocalc.readers import addresses
from elocalc.readers.addresses import CHESS_COM, LICHESS, Fetchable
from elocalc.systems import chesscom
from elocalc.systems.lichess import entry as lichess
from elocalc.systems.lichess.parameters import CATEGORIES
from elocalc.web.http import Response
from elocalc.web.pages.lookup.turn import Turn, Wanted

EVENT = "event"  # the kind of look-up that takes only a broadcast
_AGAIN = "again"  # a field: the address is that of games which are held

_BY_DAYS = "correspondence"
# By each site's own name for a speed, the category that has its label.
_SPEEDS = {
    LICHESS: {"ultraBullet": "ultrabullet"}
    | {name: name for name in ("bullet", "blitz", "rapid", "classical", _BY_DAYS)},
    CHESS_COM: {"bullet": "bullet", "blitz": "blitz", "rapid": "rapid", "daily": _BY_DAYS},
}
_COUNTS = ("200", "1000", "5000")  # Lichess sends 20 games a second
_MOST = choice("most", Message("How many of the latest games?"), "", {n: n for n in _COUNTS}, "200")


class Rating(NamedTuple):
    speed: str
    label: str
    rating: int
    games: int
    fields: dict[str, str]  # with which the calculator goes on from it


def respond(turn: Turn) -> Response:
    if "site" not in turn.typed and "speed" not in turn.typed:
        again = addresses.fetchable(turn.text) if _AGAIN in turn.typed else None
        return turn.dialog("games", ratings=None, again=again)
    found = _meant(turn)
    if found.kind != "account":
        _want_broadcast(turn, found)
    if found.speed in _SPEEDS[found.site]:
        _want_games(turn, found)
    if found.site == LICHESS:
        ratings = turn.reply(LICHESS, f"user/{found.name}", lambda r: [*_lichess_ratings(r)])
    else:
        path = f"player/{found.name.lower()}/stats"
        ratings = turn.reply(CHESS_COM, path, lambda r: [*_chess_com_ratings(r)])
    ratings.sort(key=lambda each: -each.games)
    return turn.dialog("games", ratings=ratings, account=found, most=_MOST, again=None)


def _meant(turn: Turn) -> Fetchable:
    """What the tapped button asks for. Nothing goes to a site that the button does not name."""
    # The button of a speed holds the whole address, as the field may have changed since.
    text, site = turn.typed.get("speed") or turn.text, turn.typed.get("site")
    found = addresses.fetchable(text)
    if not found and addresses.is_address(text):
        raise InputError(addresses.NOT_FETCHED, "text", advice=addresses.what_to_copy(text))
    name = text.removeprefix("@")
    if not found and site in _SPEEDS and re.fullmatch(addresses.USERNAME, name):
        found = Fetchable(site, "account", name)
    if turn.kind == EVENT and (not found or found.kind == "account"):
        raise InputError(Message("Paste the address of a broadcast on Lichess."), "text")
    if not found:
        raise InputError(Message("Type a username. It has no spaces."), "text")
    if site not in (None, found.site):
        raise InputError(Message("This address is on {site}.", site=found.site), "text")
    return found


def _want_broadcast(turn: Turn, found: Fetchable) -> NoReturn:
    def event_of(reply: Any) -> tuple[str, str]:
        if not re.fullmatch("[A-Za-z0-9]{8}", key := reply["tour"]["id"]):
            raise ValueError(key)
        return key, re.sub(r'[\s"\\]+', " ", reply["tour"]["name"])[:200]

    path = f"broadcast/-/-/{found.name}" if found.kind == "round" else f"broadcast/{found.name}"
    key, name = turn.reply(LICHESS, path, event_of)
    path = f"broadcast/{key}.pgn?clocks=false&comments=false"
    file = found._replace(kind="broadcast", name=key).address
    raise Wanted(LICHESS, [path], form="pgn", file=file, event=name, isNew=_AGAIN not in turn.typed)


def _want_games(turn: Turn, found: Fetchable) -> NoReturn:
    """The latest games; or where some are held, all from the day of the last of those."""
    since = _held_until(turn, found)
    most = int(_COUNTS[-1] if since else _MOST.parse(turn.typed.get("most", _MOST.default), "most"))
    how = {"file": found.address, "most": most}
    if found.site == LICHESS:
        query = {"rated": "true", "perfType": found.speed, "moves": "false", "max": most}
        # A game is dated by its start, so a slow one may have ended since.
        if since and found.speed != _BY_DAYS:
            query |= {"since": int(since.timestamp()) * 1000, "sort": "dateAsc"}
        raise Wanted(LICHESS, [f"games/user/{found.name}?{urlencode(query)}"], form="lines", **how)

    def months_of(reply: Any) -> list[str]:
        months = {each[-7:] for each in reply["archives"]}
        return sorted(each for each in months if re.fullmatch("[0-9]{4}/[0-9]{2}", each))

    games = f"player/{found.name.lower()}/games"
    months = turn.reply(CHESS_COM, f"{games}/archives", months_of)
    months = [each for each in months if each >= f"{since:%Y/%m}"] if since else months[::-1]
    paths = [f"{games}/{each}" for each in months]
    start = since.timestamp() if since else 0
    raise Wanted(CHESS_COM, paths, form="months", speed=found.speed, since=start, **how)


def _held_until(turn: Turn, found: Fetchable) -> datetime | None:
    with suppress(ValueError, LookupError, TypeError):
        day = values.parse_date(json.loads(turn.typed["held"])[found.address])
        return datetime(day.year, day.month, day.day, tzinfo=UTC)
    return None


def _lichess_ratings(reply: Any) -> Iterator[Rating]:
    for speed, category in _SPEEDS[LICHESS].items():
        if (own := reply.get("perfs", {}).get(speed)) and own["games"]:
            fields = {"system": lichess.SYSTEM.name, **_numbers(own), "category": category}
            yield Rating(speed, CATEGORIES[category], int(own["rating"]), int(own["games"]), fields)


def _chess_com_ratings(reply: Any) -> Iterator[Rating]:
    for speed, category in _SPEEDS[CHESS_COM].items():
        if own := reply.get(f"chess_{speed}"):
            games = sum(int(own["record"][result]) for result in ("win", "loss", "draw"))
            fields = {"system": chesscom.SYSTEM.name, **_numbers(own["last"])}
            yield Rating(speed, CATEGORIES[category], int(own["last"]["rating"]), games, fields)


def _numbers(own: Any) -> dict[str, str]:
    return {"rating": str(int(own["rating"])), "deviation": str(int(own.get("rd", 0)) or "")}

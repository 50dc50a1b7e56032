"""A game of Lichess's or Chess.com's JSON export, as the tags that the site's own PGN gives it."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

Game = Mapping[str, Any]

_WHITE_FIRST = {"white": "1-0", "black": "0-1", None: "1/2-1/2"}
_IN_PLAY = ("created", "started")
_CALLED_OFF = ("aborted", "noStart", "unknownFinish")
_LICHESS_VARIANTS = {"fromPosition": "From Position"}
_CHESS_COM_DRAWS = {"agreed", "repetition", "stalemate", "insufficient", "50move"}
_CHESS_COM_DRAWS |= {"timevsinsufficient"}


def lichess(game: Game) -> dict[str, object] | None:
    if "players" not in game:
        return None
    status, clock, variant = game.get("status"), game.get("clock"), game.get("variant", "")
    sides = {colour: game["players"][colour.lower()] for colour in ("White", "Black")}
    # In a tournament, a game that one player never starts does move the ratings.
    moved = any(side.get("ratingDiff") for side in sides.values())
    rated = game.get("rated", True) and (moved or status not in _CALLED_OFF)
    speed = game.get("speed", "")
    tags = {
        "Event": f"{'Rated' if game.get('rated', True) else 'Casual'} {speed} game",
        "Site": f"https://lichess.org/{game.get('id', '')}",
        "Result": "*" if status in _IN_PLAY else _WHITE_FIRST[game.get("winner")],
        "Rated": "yes" if rated else "no",
        "Variant": _LICHESS_VARIANTS.get(variant, variant),
        "TimeControl": f"{clock['initial']}+{clock['increment']}" if clock else speed,
        **_moment(game["createdAt"] / 1000 if "createdAt" in game else None),
    }
    for colour, side in sides.items():
        user = side.get("user") or {}
        nobody = f"lichess AI level {side['aiLevel']}" if "aiLevel" in side else "Anonymous"
        tags[colour] = user.get("name") or user.get("id") or side.get("userId") or nobody
        tags[f"{colour}Title"] = user.get("title")
        tags[f"{colour}Elo"] = side.get("rating")
        tags[f"{colour}RatingDiff"] = side.get("ratingDiff")
    return tags


def chess_com(game: Game) -> dict[str, object] | None:
    if "white" not in game:
        return None
    white, black = game["white"], game["black"]
    winner = next((side for side in ("white", "black") if game[side].get("result") == "win"), None)
    ended = winner or white.get("result") in _CHESS_COM_DRAWS
    return {
        "Event": "Let's Play!" if game.get("time_class") == "daily" else "Live Chess",
        "Site": "Chess.com",
        "Link": game.get("url"),
        "White": white["username"],
        "Black": black["username"],
        "WhiteElo": white.get("rating"),
        "BlackElo": black.get("rating"),
        "Result": _WHITE_FIRST[winner] if ended else "*",
        "Rated": "yes" if game.get("rated", True) else "no",
        "Variant": game.get("rules"),
        "TimeControl": game.get("time_control") or game.get("time_class"),
        **_moment(game.get("end_time")),
    }


def _moment(seconds: float | None) -> dict[str, object]:
    if seconds is None:
        return {}
    moment = datetime.fromtimestamp(seconds, UTC)
    return {"UTCDate": f"{moment:%Y.%m.%d}", "UTCTime": f"{moment:%H:%M:%S}"}

"""Invented replies, shaped as Lichess and Chess.com document theirs."""

from datetime import UTC, datetime

ADA = {
    "id": 90000011,
    "name": "Dov, Ada",
    "federation": "NOR",
    "title": "FM",
    "year": 1995,
    "gender": "F",
    "standard": 2350,
    "rapid": 2210,
}
BEN = {
    "id": 90000029,
    "name": "Ek, <b>Ben</b>",
    "federation": "SWE",
    "year": None,
    "standard": 2350,
}
BEN |= {"blitz": 2100}
# Once over 2400, so K is 10 for life.
ADAS_PAST = {
    "standard": [2019052405, 2019062380, 2026092380, 2026102350, 2026122350],
    "rapid": [2025012210, 2026122210],
    "blitz": [],
}
LICHESS_USER = {
    "id": "adadov",
    "username": "AdaDov",
    "perfs": {
        "blitz": {"games": 3, "rating": 1812, "rd": 62, "prog": 12},
        "rapid": {"games": 1, "rating": 1905, "rd": 140, "prog": 0, "prov": True},
        "classical": {"games": 0, "rating": 1500, "rd": 500, "prog": 0, "prov": True},
    },
}
CHESS_COM_STATS = {
    "chess_blitz": {
        "last": {"rating": 1516, "date": 1798000000, "rd": 45},
        "record": {"win": 3, "loss": 0, "draw": 0},
    }
}


BROADCAST = {"tour": {"id": "Harbour1", "name": 'Harbour "<b>Cup</b>"'}}


def seconds(moment):
    return int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp())


def lichess_game(moment, rating, speed="blitz"):
    """Ada wins 4 points from the same opponent."""
    players = {
        "white": {"user": {"name": "AdaDov", "id": "adadov"}, "rating": rating, "ratingDiff": 4},
        "black": {"user": {"name": "BenEk", "id": "benek"}, "rating": 1700, "ratingDiff": -4},
    }
    return {
        "id": f"game{rating}",
        "rated": True,
        "variant": "standard",
        "speed": speed,
        "perf": speed,
        "createdAt": seconds(moment) * 1000,
        "status": "resign",
        "winner": "white",
        "players": players,
        "clock": {"initial": 180 if speed == "blitz" else 600, "increment": 2},
    }


def chess_com_game(moment, rating, **more):
    """Ada wins, and has `rating` afterwards."""
    return {
        "url": f"https://www.chess.com/game/live/{seconds(moment)}{rating}",
        "pgn": "1. e4 1-0",
        "rated": True,
        "rules": "chess",
        "time_class": "blitz",
        "time_control": "180",
        "end_time": seconds(moment),
        "white": {"username": "AdaDov", "rating": rating, "result": "win"},
        "black": {"username": "BenEk", "rating": 1490, "result": "resigned"},
        **more,
    }


def broadcast(*rounds, event="Harbour Open"):
    """Each round is its games as (white, black, result). Everyone is rated 2000."""
    return "".join(
        f'[Event "{event}"]\n[Site "Oslo"]\n[Date "2026.12.{10 + number}"]\n'
        f'[Round "{number}.{board}"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n'
        f'[WhiteElo "2000"]\n[BlackElo "2000"]\n\n1. e4 e5 2. Nf3 Nc6 {result}\n\n\n'
        for number, games in enumerate(rounds, 1)
        for board, (white, black, result) in enumerate(games, 1)
    )

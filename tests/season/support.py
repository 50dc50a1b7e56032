"""Seasons written briefly."""

import json
from pathlib import Path

from elocalc import rate_season

VERSION_1 = Path(__file__).parent / "files" / "version-1.json"


def version_1():
    return json.loads(VERSION_1.read_text("utf-8"))


def event(day, *games, **more):
    """Each game is `opponent:result`, or its fields."""
    rows = [
        dict(zip(("opponent", "result"), game.split(":"), strict=True))
        if isinstance(game, str)
        else game
        for game in games
    ]
    return {"date": day, "games": rows, **more}


def listed(month, rating, system="fide", **more):
    return {"system": system, "list": month, "rating": rating, **more}


def season(*rows, **player):
    """Of one player, from published entries and events in any order."""
    player |= {"published": [row for row in rows if "system" in row]}
    player |= {"events": [row for row in rows if "system" not in row]}
    return {"format": "elocalc-season", "version": 1, "players": [{"name": "Ada Dov", **player}]}


def rating(today, *rows, **player):
    return rate_season(season(*rows, **player), on=today).ratings[0]


def computed(found):
    return {each.list: each.computed for each in found.lists}

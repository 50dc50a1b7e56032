"""Small frames, and whole lists worked out one player at a time by the engine."""

from collections import defaultdict
from datetime import date, timedelta

import polars as pl

from elocalc import Event, Game, fide
from elocalc.readers.source import Source
from elocalc.service.rate_list import rate_list
from elocalc.systems.fide.adjustments import COMPRESSION_LIST, compressed
from elocalc.systems.fide.editions import edition_on

RESULTS = {"1-0": ("1", "0"), "1/2-1/2": ("0.5", "0.5"), "0-1": ("0", "1")}
RESULTS |= {"+/-": ("+", "-"), "1/2-0": ("0.5", "0"), "*": ("?", "?")}


def games_of(*rows, columns="white black result date event"):
    names = columns.split()[: len(rows[0])] if rows else columns.split()
    return pl.DataFrame(rows, schema=names, orient="row", infer_schema_length=None)


def listing(**ratings):
    return pl.DataFrame({"player": list(ratings), "rating": list(ratings.values())}, strict=False)


def by_player(frame, column="rating"):
    return dict(frame.select("player", column).rows())


def next_month(day):
    return (day.replace(day=1) + timedelta(32)).replace(day=1)


def sides(rows):
    """Each row from both sides: player, opponent, own result, date and event."""
    for white, black, result, *rest in rows:
        yield white, black, RESULTS[result][0], *rest
        yield black, white, RESULTS[result][1], *rest


def fide_list(rows, players, pool):
    """For events within one month. `players` maps names to dicts of the list's columns."""
    players = {name: dict(facts) for name, facts in players.items()}
    played = [row for row in rows if row[2] not in ("+/-", "*")]
    months = sorted({row[3].replace(day=1) for row in played})
    month = months[0] if months else None
    while months and month <= months[-1]:
        ratings = {name: facts["rating"] for name, facts in players.items()}
        events = defaultdict(lambda: defaultdict(list))
        for name, opponent, result, day, event in sides(played):
            if day.replace(day=1) == month:
                events[name][event].append(Game(ratings[opponent], result))
        for name, facts in players.items():
            if facts["rating"] is not None:
                _fide_month(facts, [Event(each) for each in events[name].values()], pool, month)
        month = next_month(month)
    return players


def _fide_month(facts, events, pool, month):
    before = facts.pop("rating")
    change = fide.rate(before, events, pool=pool, on=month, **facts)
    rating = change.new_rating
    fallen = change.below_floor and before >= edition_on(month, pool).floor
    peak = max(facts["peak"] or 0, before, rating)
    if next_month(month) == COMPRESSION_LIST and not fallen:
        rating = compressed(rating)
    if facts["games_played"] is not None:
        facts["games_played"] += change.rated_games
    facts["rating"], facts["peak"] = None if fallen else rating, max(peak, rating)
    facts["k"] = None


def day(text):
    return date.fromisoformat(text)


def rated_files(*games, players=None, history=False, skip_bad=False, **request):
    """A run on the text or bytes of files, which are named games1, games2 and so on."""

    def source(name, data):
        return Source.from_bytes(name, data.encode() if isinstance(data, str) else data)

    request["games"] = [source(f"games{n}", data) for n, data in enumerate(games, 1)]
    request["players"] = [] if players is None else [source("players", players)]
    return rate_list(request | {"engine": "bulk"}, history=history, skip_bad=skip_bad)

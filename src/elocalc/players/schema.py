"""The store's tables, and a player as a row of them."""

from typing import Any

from elocalc.readers.formats.fide_list import POOLS, ListedPlayer, ListedRating

# Raise it with any change to the tables, to `terms.py` or to how names are folded.
VERSION = 2

DETAILS = ("id", "name", "federation", "sex", "title", "women_title", "born")
POOL_COLUMNS = {pool: (pool, f"{pool}_k", f"{pool}_games", f"{pool}_active") for pool in POOLS}
COLUMNS = ", ".join([*DETAILS, *(name for names in POOL_COLUMNS.values() for name in names)])

# `place` runs from the highest rating down, so the index yields the best matches first, unsorted.
TABLES = f"""
    PRAGMA user_version = {VERSION};
    CREATE TABLE players (place INTEGER PRIMARY KEY, {COLUMNS});
    CREATE TABLE pools (pool TEXT PRIMARY KEY, month TEXT, month_assumed INT, own_flags INT);
    CREATE TABLE active (pool TEXT, rating INT, players INT);
    CREATE VIRTUAL TABLE names USING fts5(
        terms, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_'"
    );
"""

_UNRATED = (None,) * 4


def to_row(player: ListedPlayer) -> list[Any]:
    row = [int(player.id), player.name, player.federation, player.sex]
    row += (player.title, player.women_title, player.born)
    for each in (player.standard, player.rapid, player.blitz):
        row += (each.rating, each.k, each.games, int(each.active)) if each else _UNRATED
    return row


def from_row(row: tuple[Any, ...]) -> ListedPlayer:
    ratings: list[Any] = [
        row[at] and ListedRating(pool, row[at], row[at + 1], row[at + 2], bool(row[at + 3]))
        for pool, at in zip(POOLS, (7, 11, 15), strict=True)
    ]
    return ListedPlayer(str(row[0]), *row[1:7], *ratings)

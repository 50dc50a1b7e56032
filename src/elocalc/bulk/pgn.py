"""A large PGN file: which of its tags belong together, and how the exact reader is asked."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import polars as pl

from elocalc.bulk import screens
from elocalc.bulk.blocks import read_ahead
from elocalc.bulk.games import Games
from elocalc.bulk.pgn_tags import tag_frames
from elocalc.bulk.sieve import BLANK, CellGroup, Names, Read, Sieve
from elocalc.lists.result import HandOver
from elocalc.model.tournament import Player
from elocalc.readers import dates
from elocalc.readers.formats.pgn import CHANGES, TAGS, read_tagged
from elocalc.readers.formats.pgn_players import SIDE_TAGS, Sides
from elocalc.readers.options import Options
from elocalc.readers.source import Source
from elocalc.readers.tables.notes import Findings

_SIDES = ("White", "Black")
# The end of one game's address: a number, or eight signs that do not start with `st`.
_GAME_NUMBER = r"/(?:[0-9]+|[0-9A-RT-Za-rt-z][0-9A-Za-z]{7}|[Ss][0-9A-SU-Za-su-z][0-9A-Za-z]{6})$"
_TWO_MOVES = "1. e4 e5 "


def read_games(source: Source, options: Options) -> Games:
    sieve = Sieve(*_groups(options.system))
    seen, events = [], set()
    for frame in read_ahead(tag_frames(source, options.encoding)):
        named = pl.coalesce("BroadcastName", "Event")
        # A name that holds a dash and White's may be the game's own title.
        titled = named.str.contains(" - ", literal=True) & named.str.contains(
            pl.col("White"), literal=True
        )
        odd = titled.fill_null(value=False) | pl.any_horizontal(
            pl.col("FEN", "moves").is_not_null()
        )
        whole, unnamed = frame.select(odd=odd, unnamed=named.str.strip_chars().fill_null("") == "")
        events |= {*unnamed.unique()}
        shown = sieve.add(frame, frame["line"].to_numpy(), whole.to_numpy())
        shown[-1] = True
        moves = pl.col("moves").fill_null(_TWO_MOVES + pl.col("Result"))
        rows = frame[np.flatnonzero(shown)].select(pl.col(TAGS).fill_null(""), moves, "line")
        seen += [(row[:-2], row[-2], row[-1]) for row in rows.iter_rows()]
    if len(events) != 1:
        raise HandOver(f"{source.name} names an event for {'only some' if seen else 'no'} games")
    content = read_tagged(source, seen, options).placed(source.name)
    if options.bad_rows is not None:
        options.bad_rows.extend(content.take_impossible())
    if not content.records:
        raise HandOver(f"{source.name} has no games")
    games = sieve.games(source.name, content)
    sites = {bool(each.site_ratings) for each in games.occasion["heading"].values}
    if sites != {True}:  # only a site's games have a time
        if sites != {False} and any(games.occasion["time"].values):
            raise HandOver(f"only some games of {source.name} were played on a site")
        games.occasion["time"] = games.occasion["time"].mapped(lambda _: "")
    return games


def _groups(system: str) -> tuple[Names, list[CellGroup]]:
    def of_sides(tags: Iterable[str]) -> list[dict[str, pl.Expr]]:
        return [{tag: pl.col(side + tag) for tag in tags} for side in _SIDES]

    def player(cells: dict[str, str]) -> Player | Read:
        findings = Findings()
        found = Sides(system, findings).read(
            "White", tuple(cells.get(tag, "") for tag in SIDE_TAGS)
        )
        return Read.ALL if findings.notes() else found

    def name(cells: dict[str, str]) -> Player | Read:
        found = player({"": cells["name"], "FideId": cells["id"]})
        as_written = isinstance(found, Player) and found.name == cells["name"]
        return (
            found
            if as_written and not cells["name"].endswith((")", "]")) and cells["name"]
            else Read.ALL
        )

    names = [{"name": pl.col(side), "id": pl.col(f"{side}FideId")} for side in _SIDES]
    ratings = SIDE_TAGS[SIDE_TAGS.index("Team") + 1 :]
    return Names(names, name), [
        CellGroup(("rating", "games"), of_sides(ratings), player),
        CellGroup(("k", "born"), of_sides(["Title"]), player),
        CellGroup(("heading", "on", "outcome"), [_occasion()], _needs, few=False),
        CellGroup(
            ("round",), [{"": pl.col("Round")}], lambda cells: replace(BLANK, round=cells[""])
        ),
        CellGroup(
            ("time",), [{"": pl.col("UTCTime")}], lambda cells: replace(BLANK, time=cells[""])
        ),
    ]


def _occasion() -> dict[str, pl.Expr]:
    """All that a game's heading, day and outcome depend on, without what is the game's alone."""
    own = {"Round", "UTCTime", "Termination", "FEN", *CHANGES}
    own |= {side + tag for side in _SIDES for tag in SIDE_TAGS}
    cells = {tag: pl.col(tag) for tag in TAGS if tag not in own}
    for tag in ("Site", "Link"):
        cells[tag] = cells[tag].str.replace(_GAME_NUMBER, "/0")
    numbered = pl.coalesce("BroadcastName", "Event").str.contains(r"(?i)\br\w+\.? ?\d+\)?\s*$")
    cells["Round"] = pl.when(numbered).then("Round")
    for side in _SIDES:
        cells[side] = pl.col(side).str.contains(",", literal=True)
        cells[f"{side}FideId"] = pl.col(f"{side}FideId").str.replace(screens.FIGURES, "1")
    return cells


def _needs(cells: dict[str, str]) -> Read:
    """A note names the line of every game with only a part of a date."""
    whole = len({*dates.readings(cells["Date"]).values()}) == 1
    return Read.FIRST if whole or not cells["Date"].strip("?. ") else Read.ALL

"""A large PGN file: which of its tags belong together, and how its reader is asked."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from elocalc.bulk import reading
from elocalc.bulk.chunks import read_ahead
from elocalc.bulk.codes import Coded
from elocalc.bulk.games import Games
from elocalc.bulk.pgn_tags import tag_frames
from elocalc.bulk.reading import Cells
from elocalc.lists.result import HandOver
from elocalc.model.columns import BadRow
from elocalc.model.tournament import Player
from elocalc.readers import dates, fields
from elocalc.readers.content import Content
from elocalc.readers.formats.pgn import CHANGES, ENDS_WITH_ROUND, TAGS, read_tagged, site_of
from elocalc.readers.formats.pgn_players import SIDE_TAGS, Sides
from elocalc.readers.options import Options
from elocalc.readers.ratings import is_bare_name
from elocalc.readers.source import Source
from elocalc.readers.tables.notes import Findings

_SIDES = ("White", "Black")
_DETAILS = ("Title", *SIDE_TAGS[SIDE_TAGS.index("Team") + 1 :])
_ONE_GAMES = {"Round", "UTCTime", *CHANGES, *(side + tag for side in _SIDES for tag in SIDE_TAGS)}
# The end of one game's address: a number, or eight signs that do not start with `st`.
_GAME_NUMBER = r"/(?:[0-9]+|[0-9A-RT-Za-rt-z][0-9A-Za-z]{7}|[Ss][0-9A-SU-Za-su-z][0-9A-Za-z]{6})$"
_TWO_MOVES = "1. e4 e5 "


def read_games(source: Source, options: Options) -> Games:
    games = reading.read_games(_Pgn(source, options), options.bad_rows)
    sites = {bool(each.heading.site_ratings) for each in games.occasions}
    if sites == {True} or not any(games.moments.values["time"]):
        return games
    if sites != {False}:
        raise HandOver(f"only some games of {source.name} were played on a site")
    untimed = games.moments.values.with_columns(time=pl.lit(""))  # only a site's games have one
    return replace(games, moments=Coded(games.moments.sides, untimed).compact())


class _Pgn(reading.Layout):
    def __init__(self, source: Source, options: Options) -> None:
        self.name, self._source, self._options = source.name, source, options
        self.raw_lines = ()
        shared = [*(tag for tag in TAGS if tag not in _ONE_GAMES), "moves", "bearing"]
        self.groups = {
            "names": [{"name": side, "id": f"{side}FideId"} for side in _SIDES],
            "details": [{tag: side + tag for tag in _DETAILS} for side in _SIDES],
            "moments": [{"Round": "Round", "UTCTime": "UTCTime"}],
            "occasions": [{tag: tag for tag in shared}],
        }

    def frames(self) -> Iterator[pl.DataFrame]:
        event = pl.coalesce("BroadcastName", "Event").fill_null("")
        # How one game's own tags bear on its event: its round may end the event's name, or its
        # players' names be in it, and a site's players have no FIDE ID and no comma.
        in_name = [
            pl.when(event.str.contains(f"(?i){ENDS_WITH_ROUND.pattern}")).then("Round"),
            pl.when(event.str.contains(pl.col("White"), literal=True)).then("White"),
        ]
        real_names = [
            *(pl.col(side).str.contains(",", literal=True) for side in _SIDES),
            *(pl.col(f"{side}FideId").str.contains("^0*[1-9]") for side in _SIDES),
        ]
        addresses = pl.col("Site", "Link").str.replace(_GAME_NUMBER, "/0")
        for tags in read_ahead(tag_frames(self._source, self._options.encoding)):
            frame = tags.with_columns(addresses)
            places = frame["Site", "Link"].unique().fill_null("").iter_rows()
            on_a_site = any(site_of(site, link, ()) for site, link in places)
            bearing = in_name + real_names if on_a_site else in_name
            yield frame.with_columns(bearing=pl.concat_str(bearing, ignore_nulls=True))

    def read_names(self, texts: pl.DataFrame) -> tuple[list[str], list[str], list[bool]]:
        names = [*map(fields.clean, texts["name"].to_list())]
        return names, [*map(fields.player_id, texts["id"].to_list())], [*map(is_bare_name, names)]

    def read_details(self, cells: Cells) -> Player | None:
        findings, tags = Findings(), tuple(cells.get(tag, "") for tag in SIDE_TAGS)
        player = Sides(self._options.system, findings).read("White", tags)
        return None if findings.notes() else player

    def read_moment(self, cells: Cells) -> tuple[str, str]:
        return cells["Round"], cells["UTCTime"]

    def stands_alone(self, cells: Cells) -> bool:
        """Notes name the line of each game with odd moves, a position or a part of a date."""
        dated = len({*dates.readings(cells["Date"]).values()}) == 1 or not cells["Date"].strip(
            "?. "
        )
        return dated and not (cells["moves"] or cells["FEN"])

    def read(self, rows: pl.DataFrame, bad_rows: list[BadRow] | None) -> Content:
        unnamed = (rows["BroadcastName"] + rows["Event"]).str.strip_chars() == ""
        if unnamed.n_unique() > 1:  # such a game goes on with the event above it
            raise HandOver(f"{self.name} names an event for only some games")
        tags = (pl.col(tag) if tag in rows else pl.lit("").alias(tag) for tag in TAGS)
        moves = (
            pl.when(pl.col("moves") == "").then(_TWO_MOVES + pl.col("Result")).otherwise("moves")
        )
        games = rows.select(*tags, moves.alias("moves"), "line").iter_rows()
        options = replace(self._options, bad_rows=bad_rows)
        content = read_tagged(self._source, ((g[:-2], g[-2], g[-1]) for g in games), options)
        return content.placed(self.name)

"""Where files give a system's ratings, so that another system's are never taken for them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `elocalc game` reads no file, and starts sooner without it
    from elocalc.model.tournament import Player


# What a file may say of a rating, in place of the `name` of somebody's `Ratings`.
NATIONAL, ONLINE, ESTIMATED = "national", "online", "estimated"
OTHER = "other"  # it names a body that has no system here


@dataclass(frozen=True, slots=True)
class Start:
    """Whose rating a player starts from if they have none of the system's own."""

    ratings: "Ratings"
    index: int | None = None  # which they then have, as `44` in `1887-44`


@dataclass(frozen=True, slots=True, kw_only=True)
class Ratings:
    """One body's ratings. A file's word on whose they are is called their scale."""

    name: str  # their scale
    words: tuple[str, ...] = ()  # that name them in a heading, or beside a rating in its cell
    kinds: tuple[str, ...] = ()  # of NATIONAL, ONLINE and ESTIMATED, those that count as them
    pgn_tags: tuple[str, ...] = ()  # after `White` or `Black`, the best first
    trf_record: str = ""  # the federation's code, which starts its lines in a TRF
    start: Start | None = None
    elo_is_fides: bool = False  # its players call no other rating `Elo`
    with_games: bool = True  # `1200P5` rests on five of its games

    def takes(self, scale: str) -> bool:
        """Whether a rating of this scale counts. So does one of which nothing is said."""
        return self is ANYBODYS or scale in ("", self.name, *self.kinds)

    def starts_from(self, scale: str) -> bool:
        return self.start is not None and scale == self.start.ratings.name

    def is_start(self, index: object) -> bool:
        """Whether a rating with this index may be another system's that only stands in."""
        return index is not None and self.start is not None and index == self.start.index

    def facts(self, player: "Player") -> dict[str, int]:
        """What a file says beside a player's rating, as keywords of a system's `rate`."""
        stated = {"games_played": player.games if self.with_games else None, "index": player.index}
        return {name: value for name, value in stated.items() if value is not None}

    def merit(self, scale: str) -> int:
        """Of a player's several ratings, the one with the most is used."""
        order = ["", FIDE.name] if self is ANYBODYS else ["", *self.kinds, self.name]
        return order.index(scale) if scale in order else -1


FIDE = Ratings(name="fide", pgn_tags=("FideElo", "FideRating"), with_games=False)  # as is
# For a system that belongs to no body, such as a club's own Elo.
ANYBODYS = Ratings(name="", pgn_tags=FIDE.pgn_tags)

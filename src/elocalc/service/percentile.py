"""Where a rating stands among the active players of the imported FIDE list."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from elocalc.model import values
from elocalc.model.game import Typed
from elocalc.model.notebook import PlainRow, short_repr
from elocalc.players.folder import DataDir, stores
from elocalc.systems.fide.editions import parse_pool

BAND = 100  # rating points


@dataclass(frozen=True, slots=True)
class Percentile:
    pool: str
    rating: int
    percent: Decimal  # of active players who are rated lower, rounded down to a tenth
    rank: int  # one more than the number who are rated higher
    players: int
    month: date
    month_assumed: bool
    own_flags: bool  # False where players count as active by their standard games
    bands: tuple[tuple[int, int], ...]  # each band's lowest rating, and its players
    band: int = BAND

    __repr__ = short_repr("pool", "rating", "percent", "rank", "players")

    def to_rows(self) -> list[PlainRow]:
        """A row for each band of ratings, named by its lowest."""
        return [{"rating": lowest, "players": count} for lowest, count in self.bands]


def percentile_of(pool: str, rating: Typed, *, data_dir: DataDir = None) -> Percentile | None:
    """None unless a list with active players in `pool` has been imported.

    >>> percentile_of("standard", 2000).percent  # doctest: +SKIP
    Decimal('85.3')
    """
    if not stores(data_dir):
        return None
    from elocalc.players.store import StoreError, open_list

    pool, points = parse_pool(pool), values.parse_whole_rating(rating)
    try:
        listed = open_list(data_dir)
        if listed is None or not (spread := listed.active(pool)).players:
            return None
    except StoreError:
        return None  # the calculation stands without it, and a search names the fault
    lowest, highest = min(spread.ratings[0], points), max(spread.ratings[-1], points)
    origin = listed.origin(pool)
    return Percentile(
        pool,
        points,
        Decimal(spread.below(points) * 1000 // spread.players).scaleb(-1),
        spread.players - spread.below(points + 1) + 1,
        spread.players,
        origin.month,
        origin.month_assumed,
        origin.own_flags,
        tuple(
            (start, spread.below(start + BAND) - spread.below(start))
            for start in range(lowest // BAND * BAND, highest + 1, BAND)
        ),
    )

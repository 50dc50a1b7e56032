"""Rated games added up, together and by kind."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import fsum

from elocalc.analysis.performance import performance_in
from elocalc.model.change import GameChange
from elocalc.model.message import Message
from elocalc.model.numbers import exact, hundredths
from elocalc.systems.system import System

COLOURS = {"white": Message("White"), "black": Message("Black"), "unknown": Message("Not given")}
BANDS = {
    "much_stronger": Message("200+ above"),
    "stronger": Message("50–199 above"),
    "equal": Message("Within 50"),
    "weaker": Message("50–199 below"),
    "much_weaker": Message("200+ below"),
}
_GAPS = (50, 200)


@dataclass(frozen=True, slots=True)
class ScoreTally:
    wins: int
    draws: int
    losses: int
    expected: Decimal
    performance: int | None  # by the system's own measure, or else by FIDE's

    @classmethod
    def of(cls, rated: Sequence[GameChange], system: System) -> "ScoreTally":
        half_points = [row.game.result.half_points for row in rated]
        return cls(
            wins=half_points.count(2),
            draws=half_points.count(1),
            losses=half_points.count(0),
            expected=exact(round(fsum(row.expected or 0 for row in rated), 9)),
            performance=performance_in(system, (row.game for row in rated)),
        )

    @property
    def rated_games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> Decimal:
        return hundredths(100 * self.wins + 50 * self.draws)

    @property
    def surplus(self) -> Decimal:
        return self.score - self.expected


def by_colour(rated: Sequence[GameChange], system: System) -> dict[str, ScoreTally]:
    """Nothing where no game has a colour."""
    found = _split(rated, system, COLOURS, lambda row: row.game.colour or "unknown")
    return {} if found.keys() == {"unknown"} else found


def by_strength(rated: Sequence[GameChange], system: System) -> dict[str, ScoreTally]:
    """By the opponent's rating against the player's own at the time."""
    bands, middle = list(BANDS), len(_GAPS)

    def band(row: GameChange) -> str:
        lead = float(row.difference or 0)
        steps = bisect_right(_GAPS, abs(lead))
        return bands[middle + steps if lead > 0 else middle - steps]

    return _split(rated, system, BANDS, band)


def _split(
    rated: Sequence[GameChange],
    system: System,
    kinds: Mapping[str, str],
    kind_of: Callable[[GameChange], str],
) -> dict[str, ScoreTally]:
    groups: dict[str, list[GameChange]] = {kind: [] for kind in kinds}
    for row in rated:
        groups[kind_of(row)].append(row)
    return {kind: ScoreTally.of(rows, system) for kind, rows in groups.items() if rows}

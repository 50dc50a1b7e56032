"""A set of games weighed against one norm: its mix of opponents and its ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from elocalc.analysis.norms.federations import FIDE_FLAG
from elocalc.analysis.norms.rules import EventKind, Norm, NormRules, Quota, quota_for
from elocalc.engine.results import Results


class Opponent(NamedTuple):
    """A game that can count. Opponents sort by rating."""

    rating: int
    place: int  # the round, from 0
    half_points: int
    federation: str  # nothing where it is not known
    title: str
    to_come: bool = False  # its result is only supposed, so it may not be ignored
    twice: int | None = None  # for an opponent met more than once, the place of their first game


class OpponentMix(NamedTuple):
    federations: dict[str, int]  # opponents from each
    unknown: int  # opponents whose federation is not known
    own: int
    titled: int
    peers: int

    @property
    def foreign(self) -> int:
        return len(self.federations) - (self.own > 0)

    @property
    def largest(self) -> int:
        return max(self.federations.values(), default=0)

    def may_fit(self, quota: Quota) -> bool:
        """With the benefit of the doubt for each federation that is not known."""
        return (
            self.peers >= quota.peers
            and self.titled >= quota.titled
            and self.own <= quota.own
            and self.largest <= quota.one
            and self.foreign + self.unknown >= quota.foreign
        )


class NormAttempt(NamedTuple):
    """One norm, for one player in one event."""

    rules: NormRules
    norm: Norm
    federation: str
    kind: EventKind
    exempt: bool
    least_games: int

    def quota(self, games: int) -> Quota:
        return quota_for(self.rules, games, self.kind, exempt=self.exempt)

    def mix(self, games: Sequence[Opponent]) -> OpponentMix:
        federations: dict[str, int] = {}
        titled = peers = 0
        counted, wanted = self.rules.titled, self.norm.peers
        for _, _, _, code, title, _, _ in games:
            federations[code] = federations.get(code, 0) + 1
            if title in counted:
                titled += 1
                peers += title in wanted
        unknown = federations.pop("", 0)
        federations.pop(FIDE_FLAG, None)
        return OpponentMix(federations, unknown, federations.get(self.federation, 0), titled, peers)

    def lifted(self, games: Sequence[Opponent]) -> list[Opponent]:
        """Every game against the lowest rated opponent, if that is under the floor (1.4.6)."""
        floor, lowest = self.norm.floor, min(games, default=None)
        if lowest is None or lowest.rating >= floor:
            return []
        met = {game.twice for game in games if game.rating == lowest.rating} - {None}
        theirs = [[g for g in games if g.twice == first and g.rating < floor] for first in met]
        return max([[lowest], *theirs], key=lambda some: sum([floor - g.rating for g in some]))

    def lift(self, games: Sequence[Opponent]) -> int:
        return sum([self.norm.floor - game.rating for game in self.lifted(games)])

    def results(self, games: Sequence[Opponent]) -> Results:
        """With the lowest rated opponent raised to the floor."""
        total = sum([game.rating for game in games]) + self.lift(games)
        return Results(len(games), total, sum([game.half_points for game in games]))

    def field_permits(self, games: Sequence[Opponent]) -> bool:
        """Whether some score against all of these opponents would be a norm."""
        fits = self.mix(games).may_fit(self.quota(len(games)))
        return fits and self.results(games).ra >= self.norm.minimum_average

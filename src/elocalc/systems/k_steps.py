"""A house rule for Elo lists: K follows a player's games and rating, such as 40, 20 and then 10."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from elocalc.model.change import Note, RatingChange
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.standing import KHolds, Standing
from elocalc.systems.elo import DEFAULT_K
from elocalc.systems.lists import ListRules, Settings
from elocalc.systems.provisional import FIRST_GAMES
from elocalc.systems.system import System

_NOT_NEW = Note(
    "established_assumed",
    Message("A player who came with a rating but no number of games does not count as new."),
)


class KSteps(NamedTuple):
    """K for a player's first games, and K for life from a rating. The second wins."""

    new_k: Number | None = None
    new_games: int | None = None
    top_k: Number | None = None
    top_from: Number | None = None

    def k_of(self, standing: Standing) -> Number | None:
        """The K of the step that a player is on, or None between the two."""
        if self.top_from is not None and (_peak(standing) or 0) >= self.top_from:
            return self.top_k
        played = standing.games_played
        return self.new_k if played is not None and played < (self.new_games or 0) else None


def _peak(standing: Standing) -> Number | None:
    """The highest rating so far. A provisional one swings too much to count."""
    rating = None if FIRST_GAMES.name in standing.own else standing.rating
    return max(filter(None, (standing.peak, rating)), default=None)


@dataclass(frozen=True, kw_only=True, eq=False)
class _Lists(ListRules):
    usual: ListRules
    steps: KSteps

    def given(self, standing: Standing) -> Standing:
        if standing.carried_k is None:
            return standing
        return replace(standing, k=standing.k or standing.carried_k, carried_k=None)

    def keywords(self, standing: Standing) -> dict[str, Any]:
        return standing.facts | {"k": self.steps.k_of(standing) or standing.k}

    def k_on(self, standing: Standing, day: date) -> Number | None:
        return self.steps.k_of(standing) or standing.k

    def k_notes(self, standing: Standing) -> tuple[Note, ...]:
        return (_NOT_NEW,) if self.steps.new_games and standing.games_played is None else ()

    def advance(self, standing: Standing, change: RatingChange, as_of: date) -> Standing:
        after = self.usual.advance(standing, change, as_of)
        if self.steps.top_from is None:
            return after
        return replace(after, peak=_peak(replace(after, peak=_peak(standing))))

    def listed(self, standing: Standing, settings: Settings) -> Standing:
        """Show the step's K, and carry the player's own. The columns for both are whole numbers."""
        standing = self.usual.listed(standing, settings)
        k = self.steps.k_of(standing)
        own = None if "k" in settings or standing.k == DEFAULT_K else standing.k
        if k is None or k % 1 or (own or 0) % 1:
            return standing
        return replace(standing, k=k, k_holds=KHolds.DERIVED, carried_k=int(own) if own else None)


def with_steps(system: System, steps: KSteps) -> System:
    """This kind of Elo, with K by these steps."""
    usual = system.lists
    lists = _Lists(
        periods=usual.periods,
        usual_values=usual.usual_values,
        columns=(*usual.columns, *["peak"] * (steps.top_from is not None)),
        carried_columns=("carried_k", "derived_k"),
        newcomer=usual.newcomer,
        usual=usual,
        steps=steps,
    )
    return replace(system, lists=lists)

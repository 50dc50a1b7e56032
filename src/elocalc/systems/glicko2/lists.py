"""From one list to the next under Glicko, Glicko-2 and Lichess: a deviation grows with time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from elocalc.model.change import RatingChange
from elocalc.model.numbers import exact
from elocalc.model.periods import DAY, GAME, MONTH, WEEK
from elocalc.model.standing import Standing
from elocalc.systems.glicko2.family import MOST_IDLE
from elocalc.systems.lists import ListRules, Settings


@dataclass(frozen=True, kw_only=True, eq=False)
class AgeingLists(ListRules):
    """Idle time is counted until the player's next games, whose working then shows it."""

    aged: Callable[[Settings, float], float]  # the deviation, from `rate`'s keywords and idle time
    idle: str = "idle_periods"  # the keyword that counts it
    periods: tuple[str, ...] = (MONTH, WEEK, DAY, GAME)
    columns: tuple[str, ...] = ("deviation", "volatility", "games_played")

    def advance(self, standing: Standing, change: RatingChange, as_of: date) -> Standing:
        return super().advance(self._spent(standing), change, as_of)

    def rest(self, standing: Standing, as_of: date, periods: int) -> Standing:
        idle = min(MOST_IDLE, standing.own.get(self.idle, 0) + periods)
        own = (
            {**standing.own, self.idle: idle}
            if idle and standing.rating is not None
            else standing.own
        )
        return replace(standing, as_of=as_of, own=own)

    def listed(self, standing: Standing, settings: Settings) -> Standing:
        if not (idle := standing.own.get(self.idle)):
            return standing
        deviation = exact(self.aged({**standing.own, **settings}, float(idle)))
        return self._spent(replace(standing, own={**standing.own, "deviation": deviation}))

    def _spent(self, standing: Standing) -> Standing:
        if self.idle not in standing.own:
            return standing
        own = {name: value for name, value in standing.own.items() if name != self.idle}
        return replace(standing, own=own)

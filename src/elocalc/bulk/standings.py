"""Everyone's standing under FIDE's rules, moved on by the exact engine one kind at a time.

Those rules only compare a rating or a peak with a few figures and with each other. So all whose
standings compare alike fare alike, and the engine is asked about one of them.
"""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import date
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, Floats, distinct
from elocalc.lists.plan import RunOptions
from elocalc.lists.result import HandOver
from elocalc.model import limits
from elocalc.model.standing import KHolds, Standing
from elocalc.model.values import LAST_YEAR
from elocalc.systems.fide.adjustments import COMPRESSION_LIST
from elocalc.systems.fide.editions import EDITIONS
from elocalc.systems.fide.k import deciding_ratings

NONE = -1
FACTS = ("rating", "k", "born", "games_played", "peak", "carried_k", "carried_k_games")


def whole_numbers(figures: pl.Series) -> Codes:
    if (figures % 1 != 0).any():
        raise HandOver(f"a {figures.name} has decimals")
    return figures.fill_null(NONE).cast(pl.Int32).to_numpy().copy()


class Standings:
    def __init__(self, people: pl.DataFrame, plan: RunOptions) -> None:
        editions = [e for e in EDITIONS[plan.system.fide_pool] if e.first_day >= COMPRESSION_LIST]
        self.facts = {name: whole_numbers(people[name]) for name in FACTS}
        self.peak_assumed = people["derived_peak"].is_not_null().to_numpy().copy()
        self._holds = KHolds.ALWAYS if "k" in plan.settings else KHolds.ON_ITS_LIST
        rules = [each.k for each in editions]
        marks = {each.floor for each in editions}.union(*map(deciding_ratings, rules))
        adult = COMPRESSION_LIST.year - max(each.junior_age for each in rules) - 1
        established = {each.newcomer_games for each in rules}
        self._bands = {
            "rating": _bands(limits.MAX_RATING, {*marks, *(each + 1 for each in marks)}),
            "k": _bands(limits.MAX_K, range(limits.MAX_K + 1)),
            "born": _bands(LAST_YEAR, range(adult, LAST_YEAR)),
            "games_played": _bands(max(established), established),
        }
        self._bands["carried_k"] = self._bands["carried_k_games"] = self._bands["k"]
        self._bands["peak"] = self._bands["rating"]

    def __getitem__(self, name: str) -> Codes:
        return self.facts[name]

    def copy(self) -> "Standings":
        other = copy(self)
        other.facts = {name: each.copy() for name, each in self.facts.items()}
        other.peak_assumed = self.peak_assumed.copy()
        return other

    def of(self, person: int, as_of: date | None) -> Standing:
        known: dict[str, Any] = {
            n: int(each[person]) for n, each in self.facts.items() if each[person] != NONE
        }
        assumed = bool(self.peak_assumed[person])
        return Standing(**known, as_of=as_of, k_holds=self._holds, peak_assumed=assumed)

    def kinds(self, who: NDArray[Any], *more: tuple[NDArray[Any], int]) -> tuple[Codes, Codes]:
        """The kind of each of these players, and one of each kind. `more` sets kinds apart."""
        own = {name: each[who] for name, each in self.facts.items()}
        keys = [(np.sign(own["peak"] - own["rating"]) + 1, 3), (self.peak_assumed[who], 2), *more]
        for name, figures in own.items():
            bands = self._bands[name].take(figures + 1, mode="clip")
            keys.append((bands, int(bands.max(initial=0)) + 1))
        codes, firsts = distinct(*keys)
        return codes, who[firsts]

    def move(
        self,
        who: NDArray[Any],
        as_of: date | None,
        rule: Callable[[Standing, int], Standing],
        *more: tuple[NDArray[Any], int],
    ) -> NDArray[np.bool_]:
        """Gives these players the K and peak that `rule` does. Returns who is still rated."""
        codes, some = self.kinds(who, *more)
        found = []
        for person in some.tolist():
            before = self.of(person, as_of)
            after = rule(before, person)
            # The new peak is each player's old peak, or their rating, or one figure for all.
            origin = [before.peak, before.rating, after.peak].index(after.peak)
            figures = (after.k or NONE, origin, after.peak or NONE)
            left = NONE if after.carried_k_games is None else after.carried_k_games
            carried = (after.carried_k or NONE, left)
            found.append((*figures, *carried, after.peak_assumed, after.rating is not None))
        k, source, peak, own, games, assumed, rated = np.array(found, np.int32).reshape(-1, 7).T
        self["carried_k"][who], self["carried_k_games"][who] = own[codes], games[codes]
        self["k"][who], self.peak_assumed[who] = k[codes], assumed.astype(np.bool_)[codes]
        if source.any():
            self["peak"][who] = np.choose(
                source[codes], [self["peak"][who], self["rating"][who], peak[codes]]
            )
        still: NDArray[np.bool_] = rated.astype(np.bool_)[codes]
        return still


def _bands(most: int, starts: Iterable[int]) -> NDArray[np.int16]:
    """For `NONE` and each figure from 0, how many of the bands have started."""
    edges = sorted({0, *starts})
    return np.searchsorted(edges, np.arange(NONE, most + 1), "right").astype(np.int16)

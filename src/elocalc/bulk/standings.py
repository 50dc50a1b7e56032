"""Everyone's standing under FIDE's rules, moved on by the exact engine one kind at a time.

Those rules only compare a rating or a peak with a few figures and with each other. So all whose
standings compare alike fare alike, and the engine is asked about one of them.
"""

from collections.abc import Callable
from copy import deepcopy
from datetime import date
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, distinct
from elocalc.lists.plan import RunOptions
from elocalc.lists.result import HandOver
from elocalc.model import limits
from elocalc.model.standing import KHolds, Standing
from elocalc.model.values import LAST_YEAR
from elocalc.systems.fide.adjustments import COMPRESSION_LIST
from elocalc.systems.fide.k import deciding_ratings

NONE = -1
FACTS = ("rating", "k", "born", "games_played", "peak", "carried_k", "carried_k_games")
_SHARED = ("k", "carried_k", "carried_k_games", "peak_assumed")  # equal throughout a kind


def whole_numbers(figures: pl.Series) -> Codes:
    if (figures % 1 != 0).any():
        raise HandOver(f"a {figures.name} has decimals")
    return figures.fill_null(NONE).cast(pl.Int32).to_numpy().copy()


class Standings(dict[str, Codes]):
    """A column for each of `FACTS`, and for `peak_assumed`."""

    def __init__(self, people: pl.DataFrame, plan: RunOptions) -> None:
        super().__init__({name: whole_numbers(people[name]) for name in FACTS})
        self["peak_assumed"] = whole_numbers(people["derived_peak"].is_not_null().cast(pl.Int32))
        self._holds = KHolds.ALWAYS if "k" in plan.settings else KHolds.ON_ITS_LIST
        editions = [e for e in plan.system.editions if e.first_day >= COMPRESSION_LIST]
        marks = {each.floor for each in editions}.union(*(deciding_ratings(e.k) for e in editions))
        adult = COMPRESSION_LIST.year - max(each.k.junior_age for each in editions) - 1
        starts = {
            **dict.fromkeys(("rating", "peak"), (*marks, *(each + 1 for each in marks))),
            **dict.fromkeys(_SHARED, range(limits.MAX_K + 1)),
            "born": range(adult, LAST_YEAR),
            "games_played": [each.k.newcomer_games for each in editions],
        }
        # For `NONE` and each figure from 0, how many of the bands have started.
        self._bands = {
            name: np.searchsorted(sorted({0, *own}), range(NONE, max(own) + 1), "right").astype(
                np.int16
            )
            for name, own in starts.items()
        }

    def copy(self) -> "Standings":
        return deepcopy(self)

    def of(self, person: int, as_of: date | None) -> Standing:
        known: dict[str, Any] = {
            n: int(own[person]) for n, own in self.items() if own[person] != NONE
        }
        return Standing(**known, as_of=as_of, k_holds=self._holds)

    def band(self, name: str, figures: Codes) -> tuple[NDArray[Any], int]:
        """Equal for figures that the rules do not tell apart; and a bound for `distinct`."""
        bands = self._bands[name].take(figures + 1, mode="clip")
        return bands, int(bands.max(initial=0)) + 1

    def kinds(self, who: NDArray[Any], *more: tuple[NDArray[Any], int]) -> tuple[Codes, list[int]]:
        """The kind of each of these players, and one of each kind. `more` sets kinds apart."""
        own = {name: each[who] for name, each in self.items()}
        risen = np.sign(own["peak"] - own["rating"]) + 1
        codes, firsts = distinct((risen, 3), *more, *(self.band(*each) for each in own.items()))
        return codes, who[firsts].tolist()

    def move(
        self,
        who: NDArray[Any],
        as_of: date | None,
        rule: Callable[[Standing, int], Standing],
        *more: tuple[NDArray[Any], int],
    ) -> NDArray[np.bool_]:
        """Gives these players the K and peak that `rule` does. Returns who is still rated."""
        codes, some = self.kinds(who, *more)
        before = [self.of(person, as_of) for person in some]
        after = [*map(rule, before, some)]

        def column(name: str) -> Codes:
            values = (getattr(each, name) for each in after)
            return np.array([NONE if each is None else each for each in values], np.int32)[codes]

        # The new peak is each player's old peak, or their rating, or one figure for all.
        pairs = zip(before, after, strict=True)
        origin = np.array([(old.peak, old.rating, new.peak).index(new.peak) for old, new in pairs])
        if origin.any():
            peaks = [self["peak"][who], self["rating"][who], column("peak")]
            self["peak"][who] = np.choose(origin[codes], peaks)
        for name in _SHARED:
            self[name][who] = column(name)
        return np.not_equal(column("rating"), NONE)

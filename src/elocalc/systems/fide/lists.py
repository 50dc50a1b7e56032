"""From one of FIDE's lists to the next: peak, K, the floor and the compression of 2024."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from elocalc.model.change import RatingChange
from elocalc.model.numbers import Number
from elocalc.model.standing import KHolds, Standing
from elocalc.systems.fide.adjustments import COMPRESSION_LIST, compressed
from elocalc.systems.fide.editions import EDITIONS, Edition, edition_on
from elocalc.systems.fide.k import KFacts, derive_k
from elocalc.systems.lists import ListRules, Settings


@dataclass(frozen=True, kw_only=True, eq=False)
class FideLists(ListRules):
    pool: str
    columns: tuple[str, ...] = ("k", "born", "peak", "games_played", "pooled")
    whole_events: bool = True
    whole_ratings: bool = True

    def given(self, standing: Standing) -> Standing:
        """A listed K of 10 with no peak beside it means that 2400 was reached."""
        rules = self._edition(standing.as_of).k
        listed = standing.k == rules.top and standing.k_holds is not KHolds.ALWAYS
        if listed and not rules.flat and (standing.peak is None or standing.peak_assumed):
            peak = max(rules.top_rating, standing.rating or 0, standing.peak or 0)
            return replace(standing, peak=peak, peak_assumed=False)
        return standing

    def keywords(self, standing: Standing) -> dict[str, Any]:
        facts = standing.facts
        # A peak that decides nothing stays unknown, so that K is still marked as assumed.
        if standing.peak_assumed and facts["peak"] < self._edition(None).k.junior_rating:
            del facts["peak"]
        return facts

    def k_on(self, standing: Standing, day: date) -> Number | None:
        if standing.rating is None:
            return None
        return standing.k or self._derived_k(standing, day)

    def advance(self, standing: Standing, change: RatingChange, as_of: date) -> Standing:
        edition, played = self._edition(change.rules), standing.games_played
        fixed = standing.k_holds is KHolds.ALWAYS
        # An event's own K tells of the peak too, unless the limit on K × games may have cut it.
        uncut = edition.effective_k(edition.k.ordinary, change.rated_games) == edition.k.ordinary
        if uncut and not fixed and change.k == edition.k.top:
            standing = self.given(replace(standing, k=change.k))
        # One who was listed under the floor is calculated as given.
        dropped = change.below_floor and change.rating >= edition.floor
        kept = fixed or (standing.k_holds is KHolds.UNTIL_PLAYED and not change.rated_games)
        peak, assumed = _peak(standing)
        return Standing(
            None if dropped else _raised(change.new_rating, standing.as_of, as_of),
            as_of,
            k=standing.k if kept else None,
            born=standing.born,
            games_played=None if played is None else played + change.rated_games,
            peak=peak,
            own=standing.own,
            k_holds=standing.k_holds,
            peak_assumed=assumed,
        )

    def first_listed(self, standing: Standing, as_of: date) -> Standing:
        k = standing.k if standing.k_holds is KHolds.ALWAYS else None
        rating = _raised(standing.rating, standing.as_of, as_of)
        return replace(standing, rating=rating, as_of=as_of, k=k)

    def rest(self, standing: Standing, as_of: date, periods: int) -> Standing:
        if not periods:
            return replace(standing, as_of=as_of)
        since = standing.as_of or as_of
        if standing.k and standing.k_holds is not KHolds.ALWAYS:
            # A K that the player's facts explain follows those facts, however long the pause.
            explained = standing.k == self._derived_k(standing, since)
            if explained or standing.k_holds is KHolds.ON_ITS_LIST:
                standing = replace(standing, k=None)
        if since < COMPRESSION_LIST < as_of:
            standing = _on_list(standing, COMPRESSION_LIST)
        return _on_list(standing, as_of)

    def listed(self, standing: Standing, settings: Settings) -> Standing:
        if standing.rating is None:
            return replace(standing, k=None)
        k = self.k_on(standing, standing.as_of) if standing.as_of else standing.k
        peak, assumed = _peak(standing)
        return replace(standing, k=k, peak=peak, peak_assumed=assumed, pooled=())

    def _edition(self, day: date | None) -> Edition:
        editions = EDITIONS[self.pool]
        return edition_on(max(day, editions[0].first_day), self.pool) if day else editions[-1]

    def _derived_k(self, standing: Standing, day: date) -> int:
        born = standing.born and min(standing.born, day.year)
        career = KFacts(born, standing.games_played, int(standing.peak or 0))
        return derive_k(int(standing.rating or 0), career, day, self._edition(day)).k


def _peak(standing: Standing) -> tuple[Number | None, bool]:
    """With its rating, once that has been published, and whether the peak is only assumed."""
    rating, peak = standing.rating, standing.peak
    if rating is None or (peak is not None and peak >= rating):
        return peak, standing.peak_assumed
    return rating, standing.peak_assumed or peak is None


def _on_list(standing: Standing, as_of: date) -> Standing:
    (peak, assumed), rating = _peak(standing), _raised(standing.rating, standing.as_of, as_of)
    return replace(standing, rating=rating, as_of=as_of, peak=peak, peak_assumed=assumed)


def _raised(rating: Number | None, since: date | None, as_of: date) -> Number | None:
    """With what FIDE did to the whole list between the two days."""
    if rating is not None and (since or as_of) < COMPRESSION_LIST <= as_of:
        return compressed(int(rating))
    return rating

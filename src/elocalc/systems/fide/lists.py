"""From one of FIDE's lists to the next: peak, K, the floor and the compression of 2024."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from elocalc.model.change import Note, RatingChange
from elocalc.model.numbers import Number
from elocalc.model.standing import K_COLUMNS, KHolds, Standing
from elocalc.systems.fide.adjustments import COMPRESSION_LIST, compressed
from elocalc.systems.fide.carried_k import (
    FIRST_RATING_GAMES,
    carried_k_notes,
    carry,
    still_carried,
)
from elocalc.systems.fide.editions import EDITIONS, Edition, edition_on
from elocalc.systems.fide.k import KFacts, derive_k
from elocalc.systems.fide.titles import MASTER_TITLES
from elocalc.systems.lists import ListRules, Settings


@dataclass(frozen=True, kw_only=True, eq=False)
class FideLists(ListRules):
    pool: str
    columns: tuple[str, ...] = ("k", "born", "peak", "games_played", "pooled")
    carried_columns: tuple[str, ...] = K_COLUMNS
    derives_k: bool = True
    whole_events: bool = True
    whole_ratings: bool = True
    raised_on: date | None = COMPRESSION_LIST
    pools_results: bool = True

    def given(self, standing: Standing) -> Standing:
        """Learn from its K, and from results that were pooled before its rating."""
        if standing.rating is not None and standing.pooled and standing.games_played is None:
            pooled = sum(each.games for each in standing.pooled)
            standing = replace(standing, games_played=max(pooled, FIRST_RATING_GAMES))
        standing = self._still_carried(standing)
        if not standing.k or standing.k_holds is KHolds.ALWAYS:
            return standing
        # Beside a lower peak, the lowest K was chosen by someone, and not earned.
        if standing.k == self._edition(standing.as_of).k.top and _peak_is_stated(standing):
            return standing
        return self.with_stated_k(standing, standing.k)

    def with_stated_k(self, standing: Standing, k: Number, games: int = 0) -> Standing:
        edition = self._edition(standing.as_of)
        higher = [each for each in (edition.k.newcomer, edition.k.ordinary) if each > k]
        if any(edition.effective_k(each, games) == k for each in higher):
            return standing  # the limit on K × games may have cut one of those to this
        return carry(standing, k, standing.as_of or date.today(), edition.k)

    def with_title(self, standing: Standing, title: str) -> Standing:
        """A GM or IM has the lowest K in standard, unless a K or a peak is stated."""
        if self.pool != "standard" or title not in MASTER_TITLES or _peak_is_stated(standing):
            return standing
        if standing.carried_k or (standing.k and standing.k_holds is not KHolds.ALWAYS):
            return standing
        top = self._edition(standing.as_of).k.top_rating
        peak = max(top, standing.rating or 0, standing.peak or 0)
        return replace(standing, peak=peak, peak_assumed=False)

    def k_notes(self, standing: Standing) -> tuple[Note, ...]:
        if standing.carried_k is None:
            return ()
        return carried_k_notes(standing, self._edition(standing.as_of).k)

    def keywords(self, standing: Standing) -> dict[str, Any]:
        facts = standing.facts
        # A peak that decides nothing stays unknown, so that K is still marked as assumed.
        if standing.peak_assumed and facts["peak"] < self._edition(None).k.junior_rating:
            del facts["peak"]
        if carried := standing.carried_k:
            facts.setdefault("k", carried)
        return facts

    def k_on(self, standing: Standing, day: date) -> Number | None:
        if standing.rating is None:
            return None
        return standing.k or self._unstated_k(standing, day)

    def advance(self, standing: Standing, change: RatingChange, as_of: date) -> Standing:
        standing = self._still_carried(standing)  # an undated list has only now got its day
        played = standing.games_played
        fixed, left = standing.k_holds is KHolds.ALWAYS, standing.carried_k_games
        # One who was listed under the floor is calculated as given.
        dropped = change.below_floor and change.rating >= self._edition(change.rules).floor
        kept = fixed or (standing.k_holds is KHolds.UNTIL_PLAYED and not change.rated_games)
        peak, assumed = _peak(standing)
        after = Standing(
            None if dropped else _raised(change.new_rating, standing.as_of, as_of),
            as_of,
            k=standing.k if kept else None,
            born=standing.born,
            games_played=None if played is None else played + change.rated_games,
            peak=peak,
            own=standing.own,
            k_holds=standing.k_holds,
            peak_assumed=assumed,
            carried_k=standing.carried_k,
            carried_k_games=left and max(0, left - change.rated_games),
        )
        return self._still_carried(after)

    def first_listed(self, standing: Standing, as_of: date) -> Standing:
        k = standing.k if standing.k_holds is KHolds.ALWAYS else None
        rating = _raised(standing.rating, standing.as_of, as_of)
        return replace(standing, rating=rating, as_of=as_of, k=k)

    def rest(self, standing: Standing, as_of: date, periods: int) -> Standing:
        if not periods:
            return replace(standing, as_of=as_of)
        since = standing.as_of or as_of
        standing = self._still_carried(standing)
        if standing.k and standing.k_holds is not KHolds.ALWAYS:
            # A K that the player's facts explain follows those facts, however long the pause.
            explained = standing.k == self._unstated_k(standing, since)
            if explained or standing.k_holds is KHolds.ON_ITS_LIST:
                standing = replace(standing, k=None)
        if since < COMPRESSION_LIST < as_of:
            standing = _on_list(standing, COMPRESSION_LIST)
        return self._still_carried(_on_list(standing, as_of))

    def listed(self, standing: Standing, settings: Settings) -> Standing:
        if standing.rating is None:
            return replace(standing, k=None)
        k = self.k_on(standing, standing.as_of) if standing.as_of else standing.k
        peak, assumed = _peak(standing)
        stated = standing.k and standing.k_holds is not KHolds.ALWAYS
        holds = standing.k_holds if stated else KHolds.DERIVED
        return replace(standing, k=k, k_holds=holds, peak=peak, peak_assumed=assumed, pooled=())

    def _edition(self, day: date | None) -> Edition:
        editions = EDITIONS[self.pool]
        return edition_on(max(day, editions[0].first_day), self.pool) if day else editions[-1]

    def _still_carried(self, standing: Standing) -> Standing:
        if standing.carried_k is None:
            return standing
        day = standing.as_of
        return still_carried(standing, day or date.today(), self._edition(day).k)

    def _unstated_k(self, standing: Standing, day: date) -> int:
        """The K that is carried, or else the one that follows from the player's facts."""
        if carried := still_carried(standing, day, self._edition(day).k).carried_k:
            return carried
        born = standing.born and min(standing.born, day.year)
        career = KFacts(born, standing.games_played, int(standing.peak or 0))
        return derive_k(int(standing.rating or 0), career, day, self._edition(day)).k


def _peak_is_stated(standing: Standing) -> bool:
    return standing.peak is not None and not standing.peak_assumed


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

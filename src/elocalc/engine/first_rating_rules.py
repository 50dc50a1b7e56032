"""The rules for a first rating as dated records. The minimum is the floor of the day."""

from dataclasses import dataclass, replace
from datetime import date

from elocalc.engine.results import Results
from elocalc.model.message import Message
from elocalc.model.numbers import round_half_up


@dataclass(frozen=True, slots=True, kw_only=True)
class InitialRules:
    first_day: date
    games: int
    months: int = 26
    event_games: int = 1  # an event with fewer rated opponents is left out
    first_half_points: int = 1  # a first event with fewer is left out
    bonus_tenths: int = 0  # for each half point above 50%, in place of dp
    added_draws: int = 0
    added_rating: int = 1800
    maximum: int | None = None
    caveat: str = ""

    def padded(self, results: Results) -> Results:
        draws = self.added_draws
        return results.plus(Results(draws, draws * self.added_rating, draws))

    def uses_bonus(self, results: Results) -> bool:
        return self.bonus_tenths > 0 and results.half_points >= results.games

    def ru(self, results: Results) -> int:
        """Before the maximum and the minimum."""
        games, ratings, half_points = padded = self.padded(results)
        if not self.uses_bonus(padded):
            return padded.performance
        bonus = self.bonus_tenths * (half_points - games)
        return round_half_up(10 * ratings + games * bonus, 10 * games)

    def rating(self, results: Results) -> int:
        ru = self.ru(results)
        return ru if self.maximum is None else min(ru, self.maximum)


_OLDEST = InitialRules(
    first_day=date(1970, 1, 1),
    games=9,
    event_games=3,
    first_half_points=2,
    bonus_tenths=125,
    caveat=Message(
        "The rules for a first rating before 2022 are only partly known. Round "
        "robins then had their own method."
    ),
)
_2014 = InitialRules(first_day=date(2014, 7, 1), games=5, bonus_tenths=200, caveat=_OLDEST.caveat)

EDITIONS = (
    _OLDEST,
    replace(_OLDEST, first_day=date(2011, 7, 1), bonus_tenths=150),
    _2014,
    replace(_2014, first_day=date(2022, 1, 1), caveat=""),
    InitialRules(first_day=date(2024, 3, 1), games=5, added_draws=2, maximum=2200),
)


def rules_on(day: date) -> InitialRules:
    return next(rules for rules in reversed(EDITIONS) if rules.first_day <= day)

"""The Wertungsordnung as dated records. Each edition names only what it changes."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.numbers import round_half_up

JUNIOR_UP_TO, YOUNG_UP_TO = 20, 25  # years of age: the event's year minus the year of birth
FEWEST_GAMES = 5  # for a first DWZ, and for a performance
STORED_YEARS = 2


def nearest(value: Fraction) -> int:
    """Halves go up."""
    return round_half_up(value.numerator, value.denominator)


@dataclass(frozen=True, slots=True, kw_only=True)
class KRules:
    """K = base × brake + bonus. The federation may adjust the settings under the table."""

    # fmt: off
    # The base at an index of     1   2   3   4   5   6   7   8   9  10  11 and more
    young: tuple[int, ...] =    (60, 60, 48, 46, 44, 42, 40, 38, 36, 34, 32)
    adult: tuple[int, ...] =    (60, 60, 44, 42, 40, 38, 36, 34, 32, 30, 28)
    strong: tuple[int, ...] =   (60, 60, 41, 39, 37, 35, 33, 31, 29, 27, 25)
    # fmt: on
    young_under: int = 2200  # the rating from which the row `strong` holds
    adult_under: int = 2000
    junior_bonus_under: int = 2000
    junior_bonus_divisor: int = 30
    adult_bonus_under: int = 1600
    adult_bonus: int = 4
    brake_under: int = 1600
    brake_offset: int = 800
    most: int = 80


@dataclass(frozen=True, slots=True)
class Lift:
    """Raises low ratings. Each band is its highest rating, a factor and an amount to add."""

    bands: tuple[tuple[int, Fraction, int], ...]

    def of(self, rating: int) -> int:
        for highest, factor, added in self.bands:
            if rating <= highest:
                return nearest(factor * max(rating, 0) + added)
        return rating


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    first_day: date  # for events that end on or after it
    summary: str
    first_lift: Lift  # from the rating that the games show to a first DWZ
    k: KRules | None = None  # None where K is 800 / (E + games)
    floor: int = 0
    far_above: int | None = None  # a performance more than this over a DWZ counts in its place
    first_from_all_wins: bool = False
    conversion: Lift | None = None  # of every DWZ, on the first day


_2014 = Edition(
    first_day=date(2014, 1, 1),  # until about then, expected scores came from FIDE's table
    summary=Message("K is 800 ÷ (E + games). E grows with your rating, your age and your index."),
    first_lift=Lift(((799, Fraction(1, 8), 700),)),
)
_2016 = replace(
    _2014,
    first_day=date(2016, 8, 1),
    summary=Message("An opponent who plays far above their DWZ counts at their performance."),
    far_above=300,
)
_2026 = replace(
    _2016,
    first_day=date(2026, 6, 8),
    summary=Message("K comes from a table. Low ratings are raised once, and the floor is 1100."),
    k=KRules(),
    floor=1100,
    # From 1100, this adds 0.08 of what is missing to 2000.
    first_lift=Lift(((1099, Fraction(72, 1100), 1100), (2000, Fraction(92, 100), 160))),
    first_from_all_wins=True,
    conversion=Lift(((1000, Fraction(1), 400), (2110, Fraction(64, 100), 760))),
)
EDITIONS = (_2014, _2016, _2026)
REFORM = _2026
OLD_RATINGS_SHOWN_UNTIL = date(2026, 8, 31)  # the converted ones came out on 28 July


def edition_on(day: date) -> Edition:
    """The rules for an event that ends on `day`."""
    for edition in reversed(EDITIONS):
        if edition.first_day <= day:
            return edition
    raise InputError(
        Message("The DWZ used other formulas on {day}.", day=day),
        "date",
        advice=Message("Give a date from {first} on.", first=EDITIONS[0].first_day),
    )


def conversions(since: date, until: date) -> list[Lift]:
    """Those that a DWZ of the day `since` goes through by the day `until`."""
    return [
        each.conversion for each in EDITIONS if each.conversion and since < each.first_day <= until
    ]

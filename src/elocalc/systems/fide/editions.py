"""FIDE's rating regulations as dated records. A new regulation is one more record."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.numbers import round_half_away, round_half_up
from elocalc.model.values import parse_choice


@dataclass(frozen=True, slots=True, eq=False)
class KRules:
    newcomer: int
    ordinary: int
    top: int
    junior: int | None = None
    newcomer_games: int = 30
    top_rating: int = 2400
    junior_age: int = 18  # through the year of this birthday
    junior_rating: int = 2300

    @property
    def flat(self) -> bool:
        return self.newcomer == self.ordinary == self.top


@dataclass(frozen=True, slots=True, eq=False)
class Articles:
    games: str
    difference: str
    change: str
    k: str
    rounding: str
    floor: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Edition:
    first_day: date
    summary: str  # what changed on that day
    cap: int
    k: KRules
    floor: int
    articles: Articles
    uncapped_from: int | None = None  # a player rated this or more uses the real difference
    one_upgrade: bool = False  # the cap serves the higher rated player only, once in an event
    unrated_gap: int | None = None  # a gap this wide is not rated ...
    unrated_gap_above: int = 0  # ... where either player is above this
    k_games_limit: int | None = None  # K × games may not pass it
    halves_away_from_zero: bool = False
    rated_unrated_round_robins: bool = False
    caveat: str = ""  # said with every result, where the rules are only partly known

    def rounded(self, hundredths: int) -> int:
        return (round_half_away if self.halves_away_from_zero else round_half_up)(hundredths)

    def effective_k(self, k: int, games: int) -> int:
        if self.k_games_limit is None or k * games <= self.k_games_limit:
            return k
        return self.k_games_limit // games

    def leaves_unrated(self, rating: int, opponent: int) -> bool:
        return (
            self.unrated_gap is not None
            and abs(rating - opponent) >= self.unrated_gap
            and max(rating, opponent) > self.unrated_gap_above
        )

    def exempts(self, rating: int) -> bool:
        return self.uncapped_from is not None and rating >= self.uncapped_from


def _series(first: Edition, *amendments: dict[str, Any]) -> tuple[Edition, ...]:
    """Each amendment names only what it changes."""
    editions = [first]
    for amendment in amendments:
        editions.append(replace(editions[-1], **amendment))
    return tuple(editions)


def _from(first_day: str, summary: str, **changes: Any) -> dict[str, Any]:
    return {"first_day": date.fromisoformat(first_day), "summary": summary, **changes}


_K_SINCE_2014 = KRules(newcomer=40, ordinary=20, top=10, junior=40)
_FLOOR_1000 = _from("2012-07-01", Message("The lowest rating falls to 1000."), floor=1000)
_LIMIT_700 = _from("2017-07-01", Message("K × games may not be more than 700."), k_games_limit=700)
# The text changed in 2022, but the lists have rounded this way since November 2018.
_HALVES_AWAY = _from(
    "2018-10-01", Message("Halves are rounded away from zero."), halves_away_from_zero=True
)

STANDARD = _series(
    Edition(
        first_day=date(1970, 1, 1),
        summary=Message(
            "A rating difference counts as 350 at most. These rules are only partly known."
        ),
        cap=350,
        k=KRules(newcomer=25, ordinary=15, top=10),
        floor=1200,
        articles=Articles("8.51", "8.54", "8.55", "8.56", "8.57", "7.21"),
        rated_unrated_round_robins=True,
        caveat=Message(
            "The rules before July 2009 are only partly known. Here a rating "
            "difference counts as 350 at most, and K and the lowest rating are those "
            "of 2009."
        ),
    ),
    _from(
        "2009-07-01",
        Message("A rating difference counts as 400 at most. K is 25, 15 or 10."),
        cap=400,
        caveat="",
    ),
    _from(
        "2011-07-01",
        Message("A new player's K rises to 30."),
        k=KRules(newcomer=30, ordinary=15, top=10),
    ),
    _FLOOR_1000,
    _from("2014-07-01", Message("K is 40, 20 or 10, and 40 for juniors."), k=_K_SINCE_2014),
    _LIMIT_700,
    _HALVES_AWAY,
    _from(
        "2022-01-01",
        Message("The 400-point rule helps a player only once in an event."),
        one_upgrade=True,
        rated_unrated_round_robins=False,
        articles=Articles("8.3.1", "8.3.1", "8.3.2", "8.3.3", "8.3.4", "7.2.1"),
    ),
    _from(
        "2024-03-01",
        Message("The 400-point rule applies in every game again. The lowest rating rises to 1400."),
        one_upgrade=False,
        floor=1400,
    ),
    _from(
        "2025-10-01",
        Message("Players rated 2650 or more use the real difference."),
        uncapped_from=2650,
    ),
)

RAPID_AND_BLITZ = _series(
    Edition(
        first_day=date(2012, 1, 1),
        summary=Message("K is 20 for everyone. A rating difference counts as 735 at most."),
        cap=735,
        k=KRules(newcomer=20, ordinary=20, top=20),
        floor=1200,
        articles=Articles("7.3.1", "7.3.1", "7.3.2", "7.3.3", "7.3.4", "6.2.1"),
    ),
    _FLOOR_1000,
    _LIMIT_700,
    _HALVES_AWAY,
    _from(
        "2022-10-01",
        Message("A rating difference counts as 400 at most, and K is the same as in standard."),
        cap=400,
        k=_K_SINCE_2014,
    ),
    _from("2024-03-01", Message("The lowest rating rises to 1400."), floor=1400),
    _from(
        "2024-12-01",
        Message(
            "A game is not rated if the players are 600 or more points apart and one is above 2600."
        ),
        unrated_gap=600,
        unrated_gap_above=2600,
    ),
)

EDITIONS = {"standard": STANDARD, "rapid": RAPID_AND_BLITZ, "blitz": RAPID_AND_BLITZ}
SYSTEM_NAMES = {"standard": "fide", "rapid": "fide-rapid", "blitz": "fide-blitz"}


def parse_pool(value: object, field: str = "pool") -> str:
    if isinstance(value, str) and value in EDITIONS:
        return value
    return parse_choice(value, field, EDITIONS)


def edition_border(first_day: date) -> tuple[str, date]:
    """The day that names an edition. The earliest has no known first day, so it goes by its end."""
    earliest, following = STANDARD[:2]
    return (
        ("before", following.first_day) if first_day == earliest.first_day else ("from", first_day)
    )


@lru_cache(maxsize=1024)  # a large field shares a few days
def edition_on(day: date, pool: str = "standard") -> Edition:
    """The rules for an event that starts on `day`."""
    editions = EDITIONS[pool]
    index = bisect_right(editions, day, key=lambda edition: edition.first_day)
    if index == 0:
        raise InputError(
            Message("FIDE did not have this kind of rating on {day}.", day=day),
            "date",
            advice=Message("Give a date from {first} on.", first=editions[0].first_day),
        )
    return editions[index - 1]

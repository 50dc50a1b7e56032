"""A player's rating and facts on a date: all that one period hands to the next."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import field
from datetime import date
from decimal import Decimal
from enum import Enum, auto
from typing import Any, NamedTuple, Self

from elocalc.model import limits, values
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import Input, parse_inputs
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.unchanging import unchanging

_FACTS = {
    "k": values.parse_k,
    "born": values.parse_year,
    "games_played": values.parse_count,
    "peak": values.parse_rating,
}
_CARRIED = ("carried_k", "carried_k_games")
# A list repeats there the K and peak that its run worked out, so that the next run can tell them
# from figures that someone has typed in since.
_DERIVED = ("derived_k", "derived_peak")
K_COLUMNS = (*_CARRIED, *_DERIVED)
_POOLED = re.compile(r"(\d{4}-\d\d-\d\d):(\d{1,3}):(\d{1,7}):(\d{1,4})")


class KHolds(Enum):
    """How long a K that was given lasts, where the system would otherwise derive one."""

    ON_ITS_LIST = auto()
    UNTIL_PLAYED = auto()  # through the next period with a game
    ALWAYS = auto()
    DERIVED = auto()  # nobody gave it: it is only shown on a list


class PooledResult(NamedTuple):
    """An unrated player's games against rated opponents in one event."""

    day: date
    games: int
    ratings: int  # the opponents', added up
    half_points: int


@unchanging
class Standing:
    """What is not known is None. So is the rating of an unrated player.

    >>> Standing.from_data({"rating": "1850", "as_of": "2026-03-01", "born": 2011}).to_data()
    {'rating': 1850, 'as_of': '2026-03-01', 'born': 2011}
    """

    rating: Number | None = None
    as_of: date | None = None  # the first day on which it is in force
    k: Number | None = None
    born: int | None = None
    games_played: int | None = None
    peak: Number | None = None
    own: Mapping[str, Any] = field(default_factory=dict)  # a system's other keywords
    pooled: tuple[PooledResult, ...] = ()  # towards a first rating
    k_holds: KHolds = KHolds.ON_ITS_LIST
    peak_assumed: bool = False  # it is only the highest of the ratings that were seen
    carried_k: int | None = None  # stated earlier, and still in force
    carried_k_games: int | None = None  # how many more games a newcomer's carried K lasts

    @classmethod
    def of(cls, rating: Number | None, keywords: Mapping[str, Any], **fields: Any) -> Self:
        """From the parsed keywords of a system's `rate`."""
        own = {}
        for name, value in keywords.items():
            if name in _FACTS:
                fields[name] = value
            else:
                own[name] = value
        return cls(rating, own=own, **fields)

    @property
    def index(self) -> int | None:
        """How often the rating has been calculated, as the 44 in `1887-44`."""
        return self.own.get("index")

    @property
    def facts(self) -> dict[str, Any]:
        """All that is known beside the rating, by the keywords of a system's `rate`."""
        known = {}
        for name in _FACTS:
            if (value := getattr(self, name)) is not None:
                known[name] = value
        known.update(self.own)
        return known

    @classmethod
    def from_data(cls, data: Mapping[str, object], inputs: Iterable[Input] = ()) -> Self:
        """From a list's row or a JSON object. Cells that are not among `inputs` are ignored."""
        given = {name: value for name, value in data.items() if not values.is_blank(value)}
        if str(given.get("k")).strip() == "0":  # as lists write an unknown K
            del given["k"]
        keywords = {
            name: parse(given[name], name) for name, parse in _FACTS.items() if name in given
        }
        keywords |= parse_inputs((each for each in inputs if each.personal), given)
        counts = {
            name: values.parse_count(given[name], name) for name in K_COLUMNS if name in given
        }
        if "derived_k" in counts and keywords.get("k") == counts["derived_k"]:
            del keywords["k"]
        rating, as_of = given.get("rating"), given.get("as_of")
        return cls.of(
            None if rating is None or values.is_unrated(rating) else values.parse_rating(rating),
            keywords,
            as_of=None if as_of is None else values.parse_date(as_of, "as_of"),
            pooled=parse_pooled(given.get("pooled", "")),
            peak_assumed="peak" in keywords and keywords["peak"] == counts.get("derived_peak"),
            **{name: counts.get(name) for name in _CARRIED},
        )

    def to_data(self) -> dict[str, Any]:
        """What is known, as flat JSON values that `from_data` reads."""
        cells = {
            "rating": self.rating,
            "as_of": self.as_of and self.as_of.isoformat(),
            **self.facts,
            "pooled": " ".join(":".join(map(str, each)) for each in self.pooled) or None,
            "carried_k": self.carried_k,
            "carried_k_games": self.carried_k_games,
            "derived_k": self.k if self.k_holds is KHolds.DERIVED else None,
            "derived_peak": self.peak if self.peak_assumed else None,
        }
        return {
            name: float(value) if isinstance(value, Decimal) else value
            for name, value in cells.items()
            if value is not None
        }


def parse_pooled(value: object, field: str = "pooled") -> tuple[PooledResult, ...]:
    """`2026-01-10:4:7210:3` for each event: its day, games, sum of ratings and half points."""
    results = []
    for word in str(value).split():
        found = _POOLED.fullmatch(word)
        games, ratings, half_points = map(int, found.groups()[1:]) if found else (0, 0, 0)
        if (
            not (found and games and half_points <= 2 * games)
            or ratings > games * limits.MAX_RATING
        ):
            raise InputError(
                Message(
                    "{value} is not an event's result. A list writes one like 2026-01-10:4:7210:3.",
                    value=quote(word),
                ),
                field,
                advice=Message("Put back what was in the cell, or empty it."),
            )
        results.append(
            PooledResult(values.parse_date(found[1], field), games, ratings, half_points)
        )
    return tuple(sorted(results, key=lambda each: each.day))

"""The ratings that FIDE's titles need (Handbook B.01, 1.3 and 1.5.3)."""

from dataclasses import dataclass

from elocalc.model.message import Message, listed


@dataclass(frozen=True, slots=True, eq=False)
class Title:
    code: str
    name: str
    rating: int
    needs_norms: bool


TITLES = (
    Title("GM", Message("Grandmaster"), 2500, needs_norms=True),
    Title("IM", Message("International Master"), 2400, needs_norms=True),
    Title("FM", Message("FIDE Master"), 2300, needs_norms=False),
    Title("WGM", Message("Woman Grandmaster"), 2300, needs_norms=True),
    Title("CM", Message("Candidate Master"), 2200, needs_norms=False),
    Title("WIM", Message("Woman International Master"), 2200, needs_norms=True),
    Title("WFM", Message("Woman FIDE Master"), 2100, needs_norms=False),
    Title("WCM", Message("Woman Candidate Master"), 2000, needs_norms=False),
)

# Their holders have had a published rating of 2400, all but a few.
MASTER_TITLES = ("GM", "IM")

# Each threshold, lowest first, with the titles that need it.
THRESHOLDS = tuple(
    (rating, listed(title.code for title in TITLES if title.rating == rating))
    for rating in sorted({title.rating for title in TITLES})
)

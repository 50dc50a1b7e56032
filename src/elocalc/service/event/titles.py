"""The one title that stands for a player who holds an open title and a women's."""

from elocalc.analysis.norms.rules import TITLED
from elocalc.systems.fide.titles import TITLES

_BY_WORTH = sorted(TITLES, key=lambda each: (each.needs_norms, each.code in TITLED, each.rating))


def title_for_norms(*held: str) -> str:
    """The title that counts for most in an opponent's norm.

    >>> title_for_norms("FM", "WIM"), title_for_norms("CM", "WFM"), title_for_norms("IM", "WGM")
    ('WIM', 'WFM', 'IM')
    """
    return next((each.code for each in reversed(_BY_WORTH) if each.code in held), "")

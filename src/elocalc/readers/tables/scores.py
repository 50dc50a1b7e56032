"""Quick looks at a cell that may hold a score, before its column is known to."""

import re
from functools import lru_cache

from elocalc.model.errors import InputError
from elocalc.model.languages import meaning
from elocalc.readers import results

_ONE_SCORE = re.compile(r"(?:[^\W\d] ?)?[01½=+-](?:[kf]|ff)?")


def is_score(text: str) -> bool:
    """Whether this could be one game's result, from either side."""
    plain = results.tidy(text)
    return bool(_ONE_SCORE.fullmatch(plain) or meaning("results", text)) or is_outcome(text)


def is_outcome(text: str) -> bool:
    try:
        return bool(results.parse_game_result(text))
    except InputError:
        return False


@lru_cache(maxsize=256)
def halves(text: str) -> int | None:
    """A score in half points: 3 for `1,5` or `1½`."""
    plain = text.replace(",", ".").replace("1/2", "½").replace(" ", "").replace("½", ".5")
    try:
        return round(2 * float(plain)) if len(plain) < 20 and plain[-1:].isdigit() else None
    except (ValueError, OverflowError):
        return None

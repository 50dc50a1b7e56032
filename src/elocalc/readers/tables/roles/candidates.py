"""Each column as its heading and its values describe it, before it is weighed against others."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from elocalc.model.columns import IGNORE, ROLES
from elocalc.model.errors import InputError
from elocalc.model.languages import is_bye, key, meaning, names_variant, title_code
from elocalc.readers import dates, fields, results, time_control
from elocalc.readers.headings import SCORES, Label, label, named_roles, position
from elocalc.readers.tables.words import settle

_FIGURE = re.compile(r"[(~≈NEF ]{0,2}([1-3][,. '’]?\d{3}|[1-9]\d\d)(?![\d:]|[-./]\d+[-./]).{0,20}")
_CLOCK = re.compile(
    r"\d{1,4} ?(?:'|min\.?|m)? ?[+|] ?\d{1,2} ?(?:''|\"|s|sec\.?)?|G/? ?\d{1,3}\b.*"
)
_RATED_NAME = re.compile(r"[^\W\d].*\d{3,4}\)?")
_ONE_SCORE = re.compile(r"(?:[^\W\d] ?)?[01½=+-](?:[kf]|ff)?")
# `Punteggio`, `Rank.`, `R` and `Nat.` head ratings too.
_ALSO_RATINGS = ("score", "points", "rank", "round", "federation", "rated")


class Strength(IntEnum):
    """How surely a column is what it seems."""

    GUESSED = 0  # from its values, or from a heading that is only partly known
    HEADED = 1
    EXACT = 2  # its heading is the role's own name
    NAMED = 3  # by the user


@dataclass(eq=False)
class Candidate:
    index: int
    heading: str
    what: str  # as in `Label`, or what it may be: `figures` (ratings), `scores`, `days`, `clocks`
    owner: str
    qualifiers: frozenset[str]
    strength: Strength
    cells: list[str]  # of the first rows

    @cached_property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip("-–—?. ")]

    @property
    def scale(self) -> str:
        return next((each for each in ("fide", "national") if each in self.qualifiers), "")

    @cached_property
    def figures(self) -> list[int]:
        """The values that look like ratings."""
        found = filter(None, map(_FIGURE.fullmatch, map(fields.figure_first, self.values)))
        return [int(re.sub(r"\D", "", each[1])) for each in found]

    def mostly(self, fits: Callable[[str], object], share: float = 0.5) -> bool:
        counts = Counter(self.values)
        if share == 1:
            return bool(counts) and all(map(fits, counts))
        fitting = sum(count for each, count in counts.items() if fits(each))
        return bool(counts) and fitting >= share * counts.total()

    def holds_ratings(self, share: float = 0.5) -> bool:
        given = [each for each in self.values if not (fields.is_no_rating(each) or is_bye(each))]
        return bool(given) and len(self.figures) >= share * len(given)


def candidates(
    headings: Sequence[str], rows: Sequence[Sequence[str]], named: Mapping[str, str]
) -> list[Candidate]:
    chosen = _chosen(headings, named)
    found = []
    for index, heading in enumerate(headings):
        if (role := chosen.get(index, "")) == IGNORE:
            continue
        said = _label_of(role) if role else label(heading)
        fides = said.what == "rating" and "fide" in said.qualifiers  # `Elo FIDE 2026-01`
        strength = Strength.HEADED if fides or (said.what and not said.loose) else Strength.GUESSED
        if role or heading.lower().replace(" ", "_") in ROLES:
            strength = Strength.NAMED if role else Strength.EXACT
        cells = [row[index] if index < len(row) else "" for row in rows]
        column = Candidate(index, heading, said.what, said.owner, said.qualifiers, strength, cells)
        if strength < Strength.NAMED and (what := _by_values(column)) != column.what:
            described = said.qualifiers and not said.loose  # `FIDE` above ratings
            column.what = what
            column.strength = Strength.HEADED if described else min(strength, Strength.HEADED)
        found.append(column)
    return found


def is_score(text: str) -> bool:
    """Whether this could be one game's result, from either side."""
    plain = results.tidy(text)
    return bool(_ONE_SCORE.fullmatch(plain) or meaning("results", text)) or is_outcome(text)


def is_outcome(text: str) -> bool:
    try:
        return bool(results.parse_game_result(text))
    except InputError:
        return False


def _chosen(headings: Sequence[str], named: Mapping[str, str]) -> dict[int, str]:
    """The roles that the user gave. A heading that stands twice serves its roles in turn."""
    chosen: dict[int, str] = {}
    for role, heading in named_roles(named):
        place = position(heading)
        same = [at for at, each in enumerate(headings) if each and key(each) == key(heading)]
        same = [at for at in same if headings[at] == heading] or same
        free = [at for at in (same if place is None else [place]) if at not in chosen]
        shared = sum(each == heading for each in named.values()) > 1
        chosen |= dict.fromkeys(free[:1] if shared else free, role)
    return chosen


def _label_of(role: str) -> Label:
    return Label("result", "black") if role == "black_score" else label(role)


def _by_values(column: Candidate) -> str:
    """What the column holds, where its values tell otherwise than its heading."""
    what, values = column.what, column.values
    if "derived" in column.qualifiers:
        return "total" if what in SCORES else ""
    if column.strength is Strength.GUESSED:
        return _guess(column)
    if what == "id" and column.scale == "national":
        return ""
    if not values:
        return what
    if what == "round" and key(column.heading) == "rd":
        wide = column.mostly(lambda text: re.fullmatch(r"(?:[3-9]\d|\d{3})(?:[.,]\d+)?", text), 1)
        return "deviation" if wide else what
    if what in _ALSO_RATINGS and column.holds_ratings(0.9) and min(column.figures) > 500:
        column.qualifiers |= {"national"} if what == "federation" else set()
        return "rating"
    if what == "event" and column.qualifiers and column.mostly(dates.readings, 1):
        return "date"
    if what == "k" and _are_colours(column):  # for `Kleur` or `Kolor`
        return "colour"
    if what == "time" or (what == "date" and column.mostly(_is_time_alone, 1)):
        if column.mostly(_is_time_alone):
            return "time"
        guessed = _guess(column)
        return {"days": "date", "time_control": guessed, "kind": guessed}.get(guessed, "clocks")
    if what == "years":  # they date the games too roughly to be used, and so are named
        return "days" if len({*values}) > 1 and column.mostly(re.compile(r"20\d\d").match) else ""
    if what == "rank" and not column.mostly(lambda text: any(map(str.isdigit, text))):
        return ""
    if what == "rating":
        return _rating(column)
    return what if column.strength is Strength.EXACT or _fits(column) else ""


def _rating(column: Candidate) -> str:
    """`Classement` and `Ranking` head places as well as ratings, and `Elo` heads changes."""
    if column.mostly(_RATED_NAME.fullmatch) and not column.holds_ratings():
        return "player"
    if not column.figures and _says_yes_and_no(column):
        return _yes_or_no(column)
    if column.mostly(re.compile(r"[+−-] ?\d\d?(?:[.,]\d+)?").fullmatch):
        return ""
    if column.strength is Strength.EXACT or column.figures or column.mostly(fields.is_no_rating, 1):
        return "rating"
    if column.mostly(re.compile(r"\d\d?\.?").fullmatch, 1):
        return "rank"
    return "rating" if column.owner or column.mostly(re.compile(r"\d{3}").search) else ""


def _fits(column: Candidate) -> bool:
    """Short headings are shared: `C` may be no colour, and `Day` no date."""
    match column.what:
        case "colour":
            return len(column.heading) > 4 or _are_colours(column)
        case "date":
            return column.mostly(lambda text: re.search(r"\d{4}|\d\D|\D\d", text), 0.01)
        case "title" | "federation":
            return not column.mostly(str.isdigit, 1)
        case "rated" | "draw" | "forfeit":
            return column.mostly(lambda text: meaning("answers", text) or is_score(text))
    return True


def _guess(column: Candidate) -> str:
    """A column whose heading says little or nothing."""
    if column.what in ("number", "id", "born", "peak") or not column.values:
        return ""
    if column.holds_ratings(0.9) and not column.mostly(_CLOCK.fullmatch):
        described = column.what == "rating" or column.qualifiers or column.owner
        return "rating" if described and column.what in ("", "player", "rating") else "figures"
    if column.scale == "fide" and column.mostly(re.compile(r"\d{5,10}|0").fullmatch, 1):
        return "id"
    if column.mostly(lambda text: _CLOCK.fullmatch(text) or meaning("speeds", text), 1):
        return "time_control"
    if column.mostly(lambda text: meaning("variants", text) or meaning("speeds", text), 0.01):
        return "kind"
    if column.mostly(lambda text: meaning("answers", text), 1):
        if time_control.speed(column.heading) or names_variant(column.heading):
            return "clocks"
        if _says_yes_and_no(column):
            return _yes_or_no(column)
    if column.mostly(lambda text: len(text) > 2 and results.both_sides(text)):
        return "result"
    if column.mostly(lambda text: not text.isdigit() and dates.readings(text), 0.9):
        return "date" if column.what == "date" or not column.heading else "days"
    if column.what in (*SCORES, "time_control", "event", "round"):
        return column.what if column.what not in SCORES or column.mostly(is_score) else ""
    if _are_colours(column) and (len(set(column.values)) == 2 or len(column.heading) == 1):
        return "colour"
    if column.heading and column.mostly(is_score, 1) and not column.mostly(_says_unrated, 1):
        return "scores"
    if not column.heading and column.mostly(title_code):
        return "title"
    return "remark" if any(map(_says_unrated, set(column.values))) else ""


def _says_unrated(text: str) -> bool:
    return len(text) > 4 and meaning("results", text) in ("forfeit", "not_rated")


def _says_yes_and_no(column: Candidate) -> bool:
    said = {meaning("answers", text) for text in set(column.values) if text.isalpha()}
    return said == {"yes", "no"} and not _are_colours(column)


def _yes_or_no(column: Candidate) -> str:
    """Under a bare `FIDE` or `Elo` they say what is rated. Any other column of them is named."""
    said = label(column.heading)
    return "clocks" if said.loose or said.owner or said.qualifiers - {"fide"} else "rated"


def _are_colours(column: Candidate) -> bool:
    return len(settle("colours", set(column.values), ())) == len(set(column.values))


def _is_time_alone(text: str) -> bool:
    return bool(re.match(r"\d\d?[:h]\d\d", text)) and "+" not in text

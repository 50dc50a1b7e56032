"""What a column holds, going by its own values. In each list, the first rule that applies wins."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from elocalc.model.languages import key, meaning, title_code
from elocalc.model.languages.phrases import NOTHING, read_remark
from elocalc.readers import dates, fields, results, years
from elocalc.readers.headings import label
from elocalc.readers.tables.roles.candidates import ANY, NEARLY_ALL, Candidate
from elocalc.readers.tables.roles.terms import SCORES, Holds, Strength
from elocalc.readers.tables.scores import is_score
from elocalc.readers.tables.words import settle

Rule = Callable[[Candidate], Holds | None]  # None where it does not apply

_CLOCK = re.compile(
    r"\d{1,4} ?(?:'|min\.?|m)? ?[+|] ?\d{1,2} ?(?:''|\"|s|sec\.?)?|G/? ?\d{1,3}\b.*"
)
_TIME_OF_DAY = re.compile(r"\d\d?[:h]\d\d[^+]*")
_DAY = re.compile(r"\d{4}|\d\D|\D\d")
_DAY_OF_MONTH = re.compile(r"[0-3]?\d\.?")
_RATED_NAME = re.compile(r"[^\W\d].*\d{3,4}\)?")
_CHANGE = re.compile(r"[+−-] ?\d\d?(?:[.,]\d+)?")
_PLACE = re.compile(r"\d\d?\.?")
_DEVIATION = re.compile(r"(?:[3-9]\d|\d{3})(?:[.,]\d+)?")
_FIDE_ID = re.compile(r"\d{5,10}|0")
_HIGHEST_SCORE = 500  # above this, points and places are ratings
_LONGEST_ABBREVIATION = 4


def checked(column: Candidate) -> Candidate:
    """The column once its values have had their say. What the user named stays as it is."""
    if column.is_named or (what := _first(CHECKS, column)) in (None, column.what):
        return column
    said = label(column.heading)
    described = said.qualifiers and not said.loose  # `FIDE` above ratings
    strength = Strength.HEADED if described else min(column.strength, Strength.HEADED)
    national = column.what is Holds.FEDERATION and what is Holds.RATING  # under `Nat.`
    qualifiers = column.qualifiers | {"national"} if national else column.qualifiers
    return replace(column, what=Holds(what or ""), strength=strength, qualifiers=qualifiers)


def _first(rules: Sequence[Rule], column: Candidate) -> Holds | None:
    return next((what for rule in rules if (what := rule(column)) is not None), None)


def _derived_figures(column: Candidate) -> Holds | None:
    if "derived" not in column.qualifiers:
        return None
    return Holds.TOTAL if column.what in SCORES else Holds.NOTHING


def _unknown_heading(column: Candidate) -> Holds | None:
    return _guess(column) if column.strength is Strength.GUESSED else None


def _national_id(column: Candidate) -> Holds | None:
    return Holds.NOTHING if column.what is Holds.ID and column.is_another_bodys else None


def _no_values(column: Candidate) -> Holds | None:
    return None if column.values else column.what


def _heading_with_two_meanings(column: Candidate) -> Holds | None:
    match column.what:
        case Holds.ROUND if key(column.heading) == "rd":
            return Holds.DEVIATION if column.only(_DEVIATION.fullmatch) else Holds.ROUND
        case Holds.RANK if not column.mostly(re.compile(r"\d").search):
            return Holds.NOTHING
        case Holds.SCORE | Holds.POINTS | Holds.RANK | Holds.ROUND | Holds.FEDERATION | Holds.RATED:
            # `Punteggio`, `Rank.`, `R` and `Nat.` head ratings too.
            if column.holds_ratings(NEARLY_ALL) and min(column.figures) > _HIGHEST_SCORE:
                return Holds.RATING
        case Holds.EVENT if column.qualifiers and column.only(dates.readings):
            return Holds.DATE
        case Holds.K if _are_colours(column):  # for `Kleur` or `Kolor`
            return Holds.COLOUR
        case Holds.DATE if column.only(_TIME_OF_DAY.fullmatch):
            return Holds.TIME
        case Holds.TIME if not column.mostly(_TIME_OF_DAY.fullmatch):
            if (what := _guess(column)) in (Holds.TIME_CONTROL, Holds.KIND):
                return what
            return Holds.DATE if what is Holds.LIKE_DATES else Holds.LIKE_CLOCKS
        case Holds.DATE if _yes_and_no(column):  # under `Played`
            return Holds.RATED
        case Holds.DATE if column.only(_DAY_OF_MONTH.fullmatch):
            return Holds.DAY
        case Holds.MONTH if not column.mostly(dates.month_name):
            return Holds.DATE if column.mostly(_DAY.search, ANY) else Holds.NOTHING
        case Holds.YEAR if not column.only(years.read_years):
            return Holds.NOTHING
    return None


def _rating_heading(column: Candidate) -> Holds | None:
    """`Classement` and `Ranking` head places as well as ratings, and `Elo` heads changes."""
    if column.what is not Holds.RATING:
        return None
    if column.mostly(_RATED_NAME.fullmatch) and not column.holds_ratings():
        return Holds.PLAYER
    if not column.figures and (answers := _yes_and_no(column)):
        return answers
    if column.mostly(_CHANGE.fullmatch):
        return Holds.NOTHING
    if column.strength is Strength.EXACT or column.figures or column.only(fields.is_no_rating):
        return Holds.RATING
    if column.only(_PLACE.fullmatch):
        return Holds.RANK
    return None if column.owner or column.mostly(re.compile(r"\d{3}").search) else Holds.NOTHING


def _values_that_do_not_fit(column: Candidate) -> Holds | None:
    """Short headings are shared: `C` may be no colour, and `Day` no date."""
    match column.what:
        case Holds.COLOUR:
            fits = len(column.heading) > _LONGEST_ABBREVIATION or _are_colours(column)
        case Holds.DATE:
            fits = column.mostly(_DAY.search, ANY)
        case Holds.TITLE | Holds.FEDERATION:
            fits = not column.only(str.isdigit)
        case Holds.RATED | Holds.DRAW | Holds.FORFEIT:
            fits = column.mostly(lambda text: meaning("answers", text) or is_score(text))
        case _:
            fits = True
    return None if fits or column.strength is Strength.EXACT else Holds.NOTHING


CHECKS: tuple[Rule, ...] = (
    _derived_figures,
    _unknown_heading,
    _national_id,
    _no_values,
    _heading_with_two_meanings,
    _rating_heading,
    _values_that_do_not_fit,
)


def _guess(column: Candidate) -> Holds:
    """What a column holds whose heading says little or nothing."""
    if column.what in (Holds.NUMBER, Holds.ID, Holds.BORN, Holds.PEAK) or not column.values:
        return Holds.NOTHING
    return _first(GUESSES, column) or Holds.NOTHING


def _ratings_or_ids(column: Candidate) -> Holds | None:
    if not column.holds_ratings(NEARLY_ALL) or column.mostly(_CLOCK.fullmatch):
        return Holds.ID if column.scale == "fide" and column.only(_FIDE_ID.fullmatch) else None
    described = (column.qualifiers or column.owner) and column.what in (Holds.NOTHING, Holds.PLAYER)
    return Holds.RATING if described or column.what is Holds.RATING else Holds.LIKE_RATINGS


def _speeds_or_variants(column: Candidate) -> Holds | None:
    if column.only(lambda text: _CLOCK.fullmatch(text) or meaning("speeds", text)):
        return Holds.TIME_CONTROL
    if column.mostly(lambda text: meaning("variants", text) or meaning("speeds", text), ANY):
        return Holds.KIND
    return None


def _answers(column: Candidate) -> Holds | None:
    if not column.only(lambda text: meaning("answers", text)):
        return None
    return Holds.NOTHING if is_ticked(column) else _yes_and_no(column)


def _results_or_dates(column: Candidate) -> Holds | None:
    if column.mostly(lambda text: len(text) > 2 and results.both_sides(text)):
        return Holds.RESULT
    if column.mostly(lambda text: not text.isdigit() and dates.readings(text), NEARLY_ALL):
        return Holds.DATE if column.what is Holds.DATE or not column.heading else Holds.LIKE_DATES
    return None


def _partly_known_heading(column: Candidate) -> Holds | None:
    if column.what in SCORES:
        return column.what if column.mostly(is_score) else Holds.NOTHING
    return column.what if column.what in (Holds.TIME_CONTROL, Holds.EVENT, Holds.ROUND) else None


def _short_words(column: Candidate) -> Holds | None:
    if _are_colours(column) and (len(column.distinct) == 2 or len(column.heading) == 1):
        return Holds.COLOUR
    if column.heading and column.only(is_score) and not column.only(_says_unrated):
        return Holds.LIKE_SCORES
    return Holds.TITLE if not column.heading and column.mostly(title_code) else None


def _remarks(column: Candidate) -> Holds | None:
    return Holds.REMARK if any(map(_says_unrated, column.distinct)) else None


GUESSES: tuple[Rule, ...] = (
    _ratings_or_ids,
    _speeds_or_variants,
    _answers,
    _results_or_dates,
    _partly_known_heading,
    _short_words,
    _remarks,
)


def _says_unrated(text: str) -> bool:
    spelled_out = len(text) > _LONGEST_ABBREVIATION
    return spelled_out and bool(read_remark(text).verdict)


def is_ticked(column: Candidate) -> bool:
    """Whether it has ticks, or yes and no, under a heading such as `Blitz` or `Friendly`."""
    said = read_remark(column.heading.rstrip("?"))._replace(unclear=False)
    return said != NOTHING and column.only(lambda text: meaning("answers", text))


def _yes_and_no(column: Candidate) -> Holds | None:
    """Under a bare `FIDE` or `Elo` they say what is rated. Any other column of them is named."""
    answers = {meaning("answers", text) for text in column.distinct if text.isalpha()}
    if answers != {"yes", "no"} or _are_colours(column):
        return None
    said = label(column.heading)
    bare = not (said.loose or said.owner or said.qualifiers - {"fide"})
    return Holds.RATED if bare else Holds.LIKE_CLOCKS


def _are_colours(column: Candidate) -> bool:
    return len(settle("colours", column.distinct, ())) == len(column.distinct)

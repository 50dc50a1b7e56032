"""What a language's entry holds."""

from collections.abc import Mapping
from dataclasses import dataclass

Words = str  # words and phrases with commas between, in any case, with or without accents


@dataclass(frozen=True, slots=True)
class Language:
    """The words that one language's files use. Each mapping goes from a meaning to its words."""

    code: str
    headings: Mapping[str, Words]  # what a column holds
    owners: Mapping[str, Words]  # whose it is: the `White` of `White Elo`
    qualifiers: Mapping[str, Words]  # which one it is: the `new` of `New rating`
    fillers: Words  # what a heading can do without
    present: Words  # in the heading of a rating of today
    colours: Mapping[str, Words]  # initials and short forms; `owners` has the words in full
    results: Mapping[str, Words]
    byes: Words  # in place of an opponent, where there is none
    unknown: Words  # in place of a name that nobody wrote down
    totals: Words  # the first word of a row that sums up the others
    unrated: Words
    titles: Mapping[str, Words]  # by FIDE's code; `other` has national titles and arbiters'
    months: Words  # twelve, each with its forms set apart by slashes; three letters will do
    weekdays: Words
    ditto: Words  # the same as above
    speeds: Mapping[str, Words]
    variants: Mapping[str, Words]  # `standard` is ordinary chess
    remarks: Mapping[str, Words]  # the words of titles and remarks, which `phrases.py` explains
    everyday: Words  # speeds, variants and results that mean other things in a longer text
    sexes: Mapping[str, Words]
    answers: Mapping[str, Words]  # `yes` and `no`, as under the heading `Rated`

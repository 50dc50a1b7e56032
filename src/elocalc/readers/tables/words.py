"""A column's words, where one letter has several meanings: B is Black, and Blancs too."""

from collections import Counter
from collections.abc import Collection, Iterable

from elocalc.model.languages import key, meanings
from elocalc.readers.headings import SIDES, label


def languages_of(headings: Iterable[str]) -> frozenset[str]:
    """The languages that most of the headings belong to; English too, where it has a fair share."""
    found = [each for heading in headings if (each := label(heading).languages)]
    votes = Counter(code for each in found for code in each)
    foreign = Counter(code for each in found if "en" not in each for code in each)
    if not foreign:
        return frozenset(code for code, count in votes.items() if count == max(votes.values()))
    best = {code for code in foreign if votes[code] == max(votes[each] for each in foreign)}
    mixed = found.count(frozenset({"en"})) >= max(foreign.values())
    return frozenset(best | {"en"} if mixed else best)


def settle(
    part: str, texts: Iterable[str], languages: Collection[str], taken: Collection[str] = ()
) -> dict[str, list[str]]:
    """What each known word of a column can still mean, once the column's other words, the
    headings' `languages` and the meanings `taken` by other spellings have had their say."""
    known = {text: found for text in texts if (found := _senses(part, text))}
    spoken = [frozenset[str]().union(*found.values()) for found in known.values()]
    common = frozenset.intersection(*spoken) if spoken else frozenset()
    codes = common.intersection(languages) or common
    left = {
        text: [sense for sense, used in found.items() if used & codes] or list(found)
        for text, found in known.items()
    }
    sure = {*taken, *(each[0] for each in left.values() if len(each) == 1)}
    # In a column that no one language explains, a letter may repeat another's meaning.
    return {
        text: [sense for sense in each if sense not in sure or not common] or each
        for text, each in left.items()
    }


def _senses(part: str, text: str) -> dict[str, frozenset[str]]:
    word = key(text[:80])
    found = dict(meanings(part).get(word, {}))
    if part == "colours":
        found |= meanings("owners").get(word, {})
        return {side: used for side, used in found.items() if side in SIDES}
    return {sense: used for sense, used in found.items() if sense not in ("wins", "forfeit")}

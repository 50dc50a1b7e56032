"""What a title or a remark says of games: their speed, or that they are not to be rated.

It reads a language's `speeds`, `variants` and `results`, and these meanings of its `remarks`:

- `forfeit`, `not_fide`, `armageddon` and `tiebreak` say so of a game;
- `absence`, or an `arrival` that is negated, is a forfeit where only a player can be meant;
- `withdrawal` and `illness` may be why a game was not played, and an `idiom` only looks so;
- `all` makes a line under a table speak of the games above it;
- `flag` makes a forfeit a loss on time, `negation` takes a word back, and `doubt` blurs it;
- `place` makes a name of the word beside it, as in `Rapid City`;
- `games` add nothing, and `against` starts the name of the other side.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from elocalc.model.languages import meanings
from elocalc.model.names import fold

FAST = "rapid or blitz"  # a speed, where words do not tell which

# The weightiest first.
_VERDICTS = ("forfeit", "not_rated", "not_fide", "friendly")
_SPEEDS = frozenset({"standard", "rapid", "blitz", "other"})
_TELLING = _SPEEDS | {*_VERDICTS, "variant", "armageddon"}
_IDLE = frozenset({"games", "fillers", "figure"})
_OF_A_PLAYER = frozenset({"games", "fillers", "result", "person"})
_CLAUSES = re.compile(r"[,;:()\[\]!]|\. | [-–—] ")
_OF_A_FLAG = re.compile("forf|default")  # `forfeited on time`, but not `absent on time`
_TOKENS = re.compile(r"[^\W\d]+|\d+")
_LONGEST_TEXT, _LONGEST_PHRASE, _LONGEST_ABBREVIATION = 300, 5, 3


class Said(NamedTuple):
    speed: str = ""  # standard, rapid, blitz, `FAST`, or other for such as bullet
    variant: str = ""
    unequal_clocks: bool = False
    verdict: str = ""  # forfeit, not_rated, not_fide or friendly
    unclear: bool = False  # it has a word for one of these, and may mean something else

    def over(self, other: "Said") -> "Said":
        """With what only `other` says."""
        return Said(
            self.speed or other.speed,
            self.variant or other.variant,
            self.unequal_clocks or other.unequal_clocks,
            _weightiest({self.verdict, other.verdict}),
            self.unclear or other.unclear,
        )

    @property
    def words(self) -> str:
        """A title that says the same of a game's kind."""
        speed = "bullet" if self.speed == "other" else self.speed
        friendly = "friendly" * (self.verdict in ("friendly", "not_fide"))
        armageddon = "armageddon" * self.unequal_clocks
        return ", ".join(filter(None, (speed, self.variant, armageddon, friendly)))


NOTHING = Said()


class _Word(NamedTuple):
    key: str
    senses: frozenset[str]

    @property
    def is_idle(self) -> bool:
        return bool(self.senses & _IDLE)

    @property
    def is_everyday(self) -> bool:
        short = len(self.key) <= _LONGEST_ABBREVIATION and self.key.isalpha()
        return short or "everyday" in self.senses


@lru_cache(maxsize=4096)
def read_title(text: str) -> Said:
    """What the name of an event, a sheet, a round or a part of a table says.

    >>> read_title("Quay Blitz Championship").speed, read_title("Rapid City Open").speed
    ('blitz', '')
    """
    found: list[_Word] = []
    for clause in _clauses(text):
        if any("negation" in word.senses and word.key != "no" for word in clause):
            continue  # `No. 5` is a number, and `no` before a word is seen to below
        own = _before("against", clause)
        for at, word in _telling(clause):
            if word.senses.isdisjoint(_VERDICTS):
                alone = all(each is word or "figure" in each.senses for each in clause)
                sure = alone or not (word.is_everyday or _is_place(clause, at))
            else:  # programs call a sheet `Default`, and a club may be the Friendly Knights
                plain = all(each.is_idle or each.senses & _TELLING for each in own)
                sure = plain and word in own and not (word.is_everyday and "forfeit" in word.senses)
            found += [word] * sure
    # A play-off's name ends so. `Tie-break 1: Buchholz` explains a column.
    worded = [word for clause in _clauses(text) for word in clause if not word.is_idle]
    return _said(found + [word for word in worded[-1:] if "tiebreak" in word.senses])


@lru_cache(maxsize=4096)
def read_remark(text: str) -> Said:
    """What a remark beside one game says.

    >>> read_remark("won by default").verdict, read_remark("rapid development").unclear
    ('forfeit', True)
    """
    found, unclear = [], False
    clauses = list(_clauses(text))
    blurred = "?" in text or any("doubt" in word.senses for each in clauses for word in each)
    for clause in clauses:
        missed = _was_missed(_before("against", clause))
        if missed and not blurred:
            found.append(_Word("", frozenset({"forfeit"})))
        elif missed is not False:
            unclear = True
        for _, word in _telling(clause):
            others = [each for each in _before("against", clause) if not each.senses & _TELLING]
            sure = _is_sure(word, others)
            if sure and not (blurred and "forfeit" in word.senses):
                found.append(word)
            elif sure is not False and not word.is_everyday and "standard" not in word.senses:
                unclear = True
    said = _said(found)
    return said._replace(unclear=unclear and not said.verdict)


def read_footer(text: str) -> Said:
    """What a line under a table says of all its games. `Next week: blitz` says nothing of them.

    >>> read_footer("All games were blitz").speed, read_footer("All but two were blitz").unclear
    ('blitz', True)
    """
    words = [word for clause in _clauses(text) for word in clause]
    if not any("all" in word.senses for word in words):
        return NOTHING
    said = _said([word for _, word in _telling(words)])
    known = _IDLE | _TELLING | {"all"}
    plain = "?" not in text and all(word.senses & known for word in words)
    return said if plain else Said(unclear=said._replace(speed="") != NOTHING or _is_fast(said))


def _is_fast(said: Said) -> bool:
    return said.speed not in ("", "standard")


def _was_missed(clause: list[_Word]) -> bool | None:
    """Whether a clause says that a player stayed away. None where it may mean something else."""
    words = [word for word in clause if word.senses.isdisjoint({"games", "fillers"})]
    strange = sum(word.senses.isdisjoint(_OF_A_PLAYER | {"negation"}) for word in words) - 1
    for at, word in enumerate(words):
        negated = any("negation" in each.senses for each in words[max(at - 1, 0) : at + 2])
        if ("arrival" if negated else "absence") in word.senses:
            return not strange or None
        excuse = "withdrawal" in word.senses or ("illness" in word.senses and strange < 2)
        if excuse and not negated:
            return None
    return False


def _is_sure(word: _Word, others: list[_Word]) -> bool | None:
    """Whether a remark's word speaks of its game. None where the other words leave that open."""
    senses = frozenset[str]().union(*(each.senses for each in others))
    if "forfeit" in word.senses:
        if "flag" in senses and _OF_A_FLAG.search(word.key):
            return False
        plain = all(each.senses & _OF_A_PLAYER for each in others)
        return plain or not word.is_everyday
    if word.senses.isdisjoint(_VERDICTS):
        if word.is_everyday:  # `Normal` is how a game ended
            alone = all("figure" in each.senses for each in others)
            return alone and "standard" not in word.senses
    elif "person" in senses:  # `unrated opponent`
        return False
    else:
        others = [each for each in others if "result" not in each.senses]
    return all(each.is_idle or "tiebreak" in each.senses for each in others) or None


def _said(words: list[_Word]) -> Said:
    senses = frozenset[str]().union(*(word.senses for word in words))
    fast = senses & {"rapid", "blitz"}
    if "standard" in senses and senses & _SPEEDS != {"standard"}:
        speed = ""  # a festival of several speeds
    elif len(fast) == 1:
        (speed,) = fast
    else:
        speed = FAST if fast or "tiebreak" in senses else "".join(senses & _SPEEDS)
    variant = next((word.key for word in words if "variant" in word.senses), "")
    return Said(speed, variant, "armageddon" in senses, _weightiest(senses))


def _weightiest(senses: frozenset[str] | set[str]) -> str:
    return next((each for each in _VERDICTS if each in senses), "")


def _telling(clause: list[_Word]) -> Iterator[tuple[int, _Word]]:
    """The words that say something of games, each with its place, unless they are negated."""
    for at, word in enumerate(clause):
        earlier = [each for each in clause[:at] if not each.is_idle]
        negated = "negation" in word.senses or (earlier and "negation" in earlier[-1].senses)
        numbered = at and "figure" in clause[at - 1].senses  # `No. 5 Blitz`
        if word.senses & _TELLING and (numbered or not negated):
            yield at, word


def _is_place(clause: list[_Word], at: int) -> bool:
    """Towns and clubs are called Rapid. `City Rapid` is a city's rapid event, though."""
    before, after = clause[max(at - 1, 0)], clause[min(at + 1, len(clause) - 1)]
    first = "place" in before.senses and len(before.key) <= _LONGEST_ABBREVIATION
    last = "place" in after.senses and len(after.key) > _LONGEST_ABBREVIATION
    return clause[at].key in ("rapid", "rapido", "rapide") and (first or last)


def _before(sense: str, clause: list[_Word]) -> list[_Word]:
    end = next((at for at, word in enumerate(clause) if at and sense in word.senses), len(clause))
    return clause[:end]


def _clauses(text: str) -> Iterator[list[_Word]]:
    for clause in _CLAUSES.split(text[:_LONGEST_TEXT]):
        yield list(_words(_TOKENS.findall(fold(clause))))


def _words(tokens: list[str]) -> Iterator[_Word]:
    """The longest known phrase at each place."""
    known, at = _vocabulary(), 0
    while at < len(tokens):
        ends = range(min(at + _LONGEST_PHRASE, len(tokens)), at, -1)
        end = next((end for end in ends if "".join(tokens[at:end]) in known), at + 1)
        word = "".join(tokens[at:end])
        if word.isdigit() and word not in known:
            yield _Word(word, frozenset({"figure"}))
        else:
            yield _Word(word, known.get(word) or _compound(word))
        at = end


def _compound(word: str) -> frozenset[str]:
    """The speed in `Vereinsblitz` or `Schnellschachturnier`, but not in `Blitzenreute`."""
    known = _vocabulary()
    for stem in _stems():
        if (at := word.find(stem)) >= 0:
            rest = word[at + len(stem) :]
            starts = (rest[:size] for size in range(_LONGEST_ABBREVIATION, len(rest) + 1))
            if not rest or any("games" in known.get(start, ()) for start in starts):
                return known[stem]
    return frozenset()


@cache
def _stems() -> list[str]:
    words = _vocabulary().items()
    return [key for key, each in words if each & {"rapid", "blitz"} and "everyday" not in each]


@cache
def _vocabulary() -> dict[str, frozenset[str]]:
    """Each word's senses, in all the languages together."""
    senses: dict[str, set[str]] = {}

    def add(part: str, renamed: dict[str, str] | None = None, shortest: int = 1) -> None:
        for word, found in meanings(part).items():
            new = {renamed[each] for each in found if each in renamed} if renamed else set(found)
            if new and len(word) >= shortest:
                senses.setdefault(word, set()).update(new)

    for part in ("speeds", "remarks", "everyday", "fillers"):
        add(part)
    add("variants", {"other": "variant"})
    add("results", {each: each for each in _VERDICTS}, shortest=2)
    add("results", dict.fromkeys(("win", "wins", "draw", "loss"), "result"), shortest=3)
    add("owners", dict.fromkeys(("white", "black", "opponent", "own"), "person"), shortest=3)
    add("headings", {"player": "person", "round": "games", "rated": "games"}, shortest=3)
    return {word: frozenset(each) for word, each in senses.items()}

"""What a column's heading says, in any language: `Opp. Rtg`, `Elo Blanc`, `DWZ neu`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from elocalc.model.columns import DETAILS, IGNORE, READ_AS, ROLES
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import key, meanings
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.systems.ratings import FIDE, NATIONAL, ONLINE, OTHER, Ratings
from elocalc.systems.registry import SYSTEMS

SIDES = ("white", "black")
SCORES = ("result", "score", "points", "total")  # the likeliest to hold a game's result first

_LONGEST, _LONGEST_WORD, _MOST_WORDS = 60, 24, 8
_USUAL = (
    "white, black, result, white_rating, black_rating, opponent, opponent_rating, own_rating, "
    "colour, player, rating, date, event, round, ignore"
)
_PARTS = ("owners", "headings", "qualifiers", "fillers")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d]{3}|I[Dd])")
_CHANGE = re.compile(r"\+ ?/? ?[-−]|[±Δ∆]|\+$")
_ORDINALS = {"1": "first", "2": "second"}
# A heading with two nouns is about the one named here: `Round no.`, `Total points`.
_PAIRS = {
    frozenset({about, other}): about
    for about, others in {
        "round": ("number",),
        "date": ("time", "event", "round", "month", "year"),
        "month": ("year",),
        "total": ("score", "points"),
        "result": ("score", "points"),
        "born": ("date", "year"),
        "kind": ("event", "time_control"),
        "deviation": ("rating",),
        "rating": ("score", "points"),
        "id": ("number",),
    }.items()
    for other in others
}


@dataclass(frozen=True, slots=True)
class Label:
    """A heading's meaning. `what` and `owner` are keys of a language's `headings` and `owners`."""

    what: str = ""
    owner: str = ""  # also `player`, or a colour's initial after a colon, as in `:b`
    qualifiers: frozenset[str] = frozenset()
    languages: frozenset[str] = frozenset()  # those that its most telling word belongs to
    loose: bool = False  # some of its words are not known

    @property
    def role(self) -> str:
        """The role that the heading alone suggests, or nothing."""
        what, owner = self.what, {"first": "white", "second": "black"}.get(self.owner, self.owner)
        owner = "" if owner.startswith(":") else owner
        if self.loose or (what == "rating" and self.qualifiers & {"after", "derived"}):
            return ""
        if what in ("player", "surname"):
            return owner if owner in ROLES else "player"
        if what in SCORES:
            plain = "result" if what in SCORES[:2] else "points"
            return {"black": "black_score", "opponent": ""}.get(owner, plain)
        if owner in ("own", "player"):
            return "own_rating" if what == "rating" else what
        role = f"{owner}_{what}" if owner and what in (*DETAILS, "number") else what
        return role if role in ROLES else ""

    @property
    def scale(self) -> str:
        return scale_among(self.qualifiers)


_UNKNOWN = Label(loose=True)


@lru_cache(maxsize=2048)
def label(heading: str) -> Label:
    if not heading or len(heading) > _LONGEST:
        return Label()
    whole, first = _combined(list(_words(heading))), re.split(r"[(\[]", heading)[0]
    if first != heading and (whole.loose or not whole.what):  # `Result (1, ½ or 0)`
        start = _combined(list(_words(first)))
        if start.what and not start.loose:
            whole = replace(start, qualifiers=whole.qualifiers, owner=start.owner or whole.owner)
    if _CHANGE.search(heading) and whole.what != "result":
        return replace(whole, qualifiers=whole.qualifiers | {"derived"})
    return whole


def scale_among(qualifiers: Collection[str]) -> str:
    """Whose rating a heading's qualifiers speak of, or nothing."""
    return next((each for each in _scales() if each in qualifiers), "")


def scale_for(ratings: Ratings, words: str) -> str:
    """Whose rating these words speak of, as the players with those `ratings` mean them."""
    fides = ratings.elo_is_fides and "elo" in fold(words)
    return label(words).scale or (FIDE.name if fides else "")


def _scales() -> list[str]:
    """The most telling first."""
    named = (each.ratings.name for each in SYSTEMS.values() if each.ratings.words)
    return [FIDE.name, *named, OTHER, ONLINE, NATIONAL]


def column_name(heading: str) -> str:
    """The role that this heading alone suggests, or nothing."""
    return label(heading).role


def name_columns(headings: Sequence[str], named: Mapping[str, str] | None = None) -> list[str]:
    """The role that each heading suggests. `named` maps roles to headings, and wins."""
    if not named:
        return [column_name(heading) for heading in headings]
    chosen = {key(heading): role for role, heading in named_roles(named) if role != IGNORE}
    return [chosen.get(key(each[:200])) or column_name(each) for each in headings]


def named_roles(named: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The `columns` option as pairs of a role and a heading or position."""
    for name, heading in named.items():
        role = name if name in ROLES or name == IGNORE else column_name(name)
        if not role:
            raise InputError(
                Message("{value} is not a kind of column.", value=quote(name)),
                "columns",
                advice=Message("Choose from {names}.", names=_USUAL),
                page_advice=Message("Choose the columns again."),
            )
        role = READ_AS.get(role, role)
        yield from ((role, each) for each in (heading.split(",") if role == IGNORE else [heading]))


def position(heading: str) -> int | None:
    """The index of a column that is named as `#3`."""
    return int(heading[1:]) - 1 if re.fullmatch(r"#[1-9][0-9]{0,2}", heading) else None


def is_one_heading(words: str) -> bool:
    """Whether words that stand a space apart make one heading, as `White Elo` does."""
    found = label(words)
    if key(words) in meanings("headings") or key(words) in meanings("owners"):
        return True
    described = found.qualifiers or found.owner not in ("", "player", "first", "second")
    return bool(described and found.role) and found.what in (*DETAILS, "player", "surname")


_Word = tuple[str, str, frozenset[str]]  # the part of a language, the meaning, the languages


def _words(heading: str) -> Iterator[_Word]:
    """The longest known phrase at each place; a word that is not known has no part."""
    tokens = fold(_JOINT.sub(" ", heading)).split() or [heading.strip()]
    if word := _vocabulary(alone=True).get("".join(tokens)):
        yield word
        return
    known = _vocabulary(alone=False)
    tokens = tokens if len(tokens) <= _MOST_WORDS else [""]
    while tokens:
        sizes = range(len(tokens), 0, -1)
        size = next((size for size in sizes if "".join(tokens[:size]) in known), 1)
        word = known.get("".join(tokens[:size]))
        yield from [word] if word else _split(tokens[0]) or [("", "", frozenset())]
        del tokens[:size]


@cache
def _vocabulary(*, alone: bool) -> dict[str, _Word]:
    """The words of headings. Beside others, `W` and `1` say whose a column is."""
    words: dict[str, _Word] = {}
    if not alone:
        marks = _ORDINALS | {word: f":{word}" for word in meanings("colours") if len(word) == 1}
        words = {word: ("marks", mark, frozenset()) for word, mark in marks.items()}
    for part in ("headings", "owners", "qualifiers") if alone else _PARTS:
        for word, found in meanings(part).items():
            meaning, languages = next(iter(found.items()))
            # Files in every language borrow English abbreviations, and the word `rating`.
            borrowed = "en" in languages and (len(word) <= 3 or meaning == "rating")
            words.setdefault(word, (part, meaning, frozenset() if borrowed else languages))
    # A ladder's `Draw`, and a column of ticks under `Forfeit`.
    for word, found in meanings("results").items():
        for meaning in found.keys() & {"draw", "forfeit"} if len(word) > 3 else ():
            words.setdefault(word, ("headings", meaning, found[meaning]))
    for ratings in (each.ratings for each in SYSTEMS.values()):
        for word in map(key, ratings.words):
            part, _, languages = words.get(word, ("headings", "", frozenset()))
            meaning = f"{ratings.name}_rating" if part == "headings" else ratings.name
            words[word] = part, meaning, languages
    return words


def _split(word: str) -> list[_Word]:
    """Words that are run together: `whitefideid`, `Gegnerelo`, `welo`."""
    known = _vocabulary(alone=False)
    for size in range(len(word) - 1, 0, -1) if len(word) <= _LONGEST_WORD else ():
        start, end = word[:size], word[size:]
        if start in known and (size > 2 or start in ("w", "b", "id", "my")):
            last = known.get(end) if len(end) > 2 or end in ("id", "k", "w", "b") else None
            if rest := [last] if last else _split(end):
                return [known[start], *rest]
    return []


def _combined(words: list[_Word]) -> Label:
    if not any(part for part, *_ in words):
        return _UNKNOWN
    nouns, owners, marks, qualifiers = (
        {meaning for part, meaning, _ in words if part == wanted}
        for wanted in ("headings", "owners", "marks", "qualifiers")
    )
    for scale in _scales():
        if f"{scale}_rating" in nouns:
            nouns, qualifiers = nouns - {f"{scale}_rating"} | {"rating"}, qualifiers | {scale}
    owners = owners or marks  # the `1` of `Rating 1`, the `W` of `Elo W`
    if len(nouns) > 1 and "player" in nouns:
        nouns.remove("player")
        owners = owners or ({"player"} if nouns <= {*DETAILS, *SCORES} - {"team"} else set())
    what = _PAIRS.get(frozenset(nouns), "") if len(nouns) > 1 else "".join(nouns)
    owner = "".join(owners) if len(owners) == 1 else ""
    if len(owners) > 1:  # `White/Black` heads the player's colour
        what = "colour" if owners == set(SIDES) and not nouns else ""
    if what == "number" and "fide" in qualifiers:
        what = "id"
    if what == "round" and owner == "opponent":  # `Opp. RD`
        what = "deviation"
    if owner in marks and what not in (*DETAILS, *SCORES, "player", "surname"):
        return Label()  # a crosstable's `Round 1`
    if owner and not (nouns or qualifiers):
        what = "player"
    return Label(
        what,
        owner,
        frozenset(qualifiers),
        min((languages for *_, languages in words if languages), key=len, default=frozenset()),
        any(not part for part, *_ in words),
    )

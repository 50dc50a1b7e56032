"""A column as its heading describes it, with the values of its first rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from elocalc.model.columns import BAD_ROW, IGNORE, ROLES
from elocalc.model.languages import is_bye, key
from elocalc.readers import fields
from elocalc.readers.headings import Label, label, named_roles, position, scale_among
from elocalc.readers.tables.roles.terms import Holds, Owner, Strength

ANY, HALF, NEARLY_ALL = 0.01, 0.5, 0.9  # shares of a column's values
USUAL_RATINGS = range(1000, 3000)

_FIGURE = re.compile(r"[(~≈NEF ]{0,2}([1-3][,. '’]?\d{3}|[1-9]\d\d)(?![\d:]|[-./]\d+[-./]).{0,20}")


@dataclass(frozen=True)
class Candidate:
    index: int
    heading: str
    what: Holds
    owner: Owner
    qualifiers: frozenset[str]  # keys of a language's `qualifiers`
    strength: Strength
    cells: list[str]

    @cached_property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip("-–—?. ")]

    @cached_property
    def distinct(self) -> Counter[str]:
        return Counter(self.values)

    @cached_property
    def figures(self) -> list[int]:
        """The values that look like ratings."""
        found = filter(None, map(_FIGURE.fullmatch, map(fields.figure_first, self.values)))
        return [int(re.sub(r"\D", "", each[1])) for each in found]

    @property
    def scale(self) -> str:
        return scale_among(self.qualifiers)

    @property
    def is_another_bodys(self) -> bool:
        """Whether its heading speaks of a body that is not FIDE."""
        return self.scale not in ("", "fide")

    @property
    def is_named(self) -> bool:
        return self.strength is Strength.NAMED

    def mostly(self, fits: Callable[[str], object], share: float = HALF) -> bool:
        fitting = sum(count for each, count in self.distinct.items() if fits(each))
        return bool(self.values) and fitting >= share * len(self.values)

    def only(self, fits: Callable[[str], object]) -> bool:
        return bool(self.values) and all(map(fits, self.distinct))

    def holds_ratings(self, share: float = HALF) -> bool:
        given = [each for each in self.values if not (fields.is_no_rating(each) or is_bye(each))]
        return bool(given) and len(self.figures) >= share * len(given)


def headed_columns(
    headings: Sequence[str], rows: Sequence[Sequence[str]], named: Mapping[str, str]
) -> Iterator[Candidate]:
    """Each column that the user did not set aside, as they or its heading describe it."""
    chosen = _chosen(headings, named)
    if tuple(headings[: len(BAD_ROW)]) == BAD_ROW:  # a cause is no remark on the game
        chosen = dict.fromkeys(range(len(BAD_ROW)), IGNORE) | chosen
    for index, heading in enumerate(headings):
        if (role := chosen.get(index, "")) == IGNORE:
            continue
        said = Label(Holds.RESULT, Owner.BLACK) if role == "black_score" else label(role or heading)
        owner = Owner.INITIAL if said.owner.startswith(":") else Owner(said.owner)
        strength = Strength.NAMED if role else _strength(heading, said)
        cells = [row[index] if index < len(row) else "" for row in rows]
        yield Candidate(index, heading, Holds(said.what), owner, said.qualifiers, strength, cells)


def _strength(heading: str, said: Label) -> Strength:
    if heading.lower().replace(" ", "_") in ROLES:
        return Strength.EXACT
    fides = said.what == Holds.RATING and "fide" in said.qualifiers  # `Elo FIDE 2026-01`
    return Strength.HEADED if fides or (said.what and not said.loose) else Strength.GUESSED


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

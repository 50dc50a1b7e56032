"""The roles given so far, and how one of several columns is chosen for a role."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from elocalc.model.columns import ROLES, ColumnsError
from elocalc.model.errors import quote
from elocalc.readers import results
from elocalc.readers.headings import SCORES
from elocalc.readers.tables.notes import Findings
from elocalc.readers.tables.roles.candidates import Candidate, Strength, is_score
from elocalc.systems.registry import find_system

# Between two columns for any other role, the choice cannot move a figure.
_WEIGHTY = ("player", "result", "score", "colour", "date", "k", "time_control", "surname")
_MOST_COMPARED = 8


@dataclass
class Roles:
    headings: Sequence[str]
    candidates: list[Candidate]
    languages: frozenset[str]
    system: str = ""
    columns: dict[str, int] = field(default_factory=dict)  # each role's index
    doubt: ColumnsError | None = None  # to be raised if the table is read
    unsettled: str = ""  # the first question asked, without the option that answers it
    findings: Findings = field(default_factory=Findings)
    coloured: bool = True  # False where the two sides of a list are not White and Black

    def holding(self, *whats: str, owners: Sequence[str] | None = None) -> list[Candidate]:
        """The columns of these kinds and owners that have no role yet."""
        taken = set(self.columns.values())
        return [
            each
            for each in self.candidates
            if each.what in whats
            and each.index not in taken
            and (owners is None or each.owner in owners)
        ]

    def give(
        self,
        role: str,
        among: Sequence[Candidate],
        merit: Callable[[Candidate], tuple[int, ...]] = lambda column: (),
    ) -> Candidate | None:
        """To the best column. Equals that hold different values leave a doubt."""

        def rank(column: Candidate) -> tuple[int, ...]:
            named, sure = column.strength is Strength.NAMED, column.strength > Strength.GUESSED
            return named, sure, bool(column.values), *merit(column), column.strength

        best = max(map(rank, among), default=None)
        equals = [each for each in among if rank(each) == best]
        if not equals or (role == "colour" and len(equals) > 1 and not equals[0].heading):
            return None  # a crosstable may give each round's colour a column
        weighty = equals[0].what in (*_WEIGHTY, "rating", "points")
        if weighty and len({tuple(map(results.tidy, each.cells)) for each in equals}) > 1:
            self.ask(role, equals)
        self.columns[role] = equals[0].index
        return equals[0]

    def give_name(self, role: str, owners: Sequence[str]) -> Candidate | None:
        """A name may stand in two columns. Beside a surname, `Name` is the given one."""
        given = "given_name" if role == "player" else f"{role}_given_name"
        surnames = self.holding("surname", owners=owners)
        names, firsts = (self.holding(what, owners=owners) for what in ("player", "given_name"))
        if any(each.strength is Strength.NAMED for each in names):
            surnames = []
        elif surnames and not firsts and len(names) == 1:
            firsts, names = names, []
        if not (names or surnames):
            names, firsts = firsts, []
        if chosen := self.give(role, surnames or names, lambda c: (not c.mostly(str.isdigit),)):
            self.give(given, firsts)
        return chosen

    def give_rating(self, role: str, among: Sequence[Candidate]) -> None:
        """Of several ratings, that of the system and its pool, as it stood before the game."""
        system = find_system(self.system or None)
        scales = ("national", "", "fide")
        scales = scales[::-1] if system.name in ("uschess", "ecf") else scales
        pools = {"standard", "rapid", "blitz"}

        def merit(column: Candidate) -> tuple[int, ...]:
            stated = column.qualifiers & pools
            pool = 0 if not stated else 1 if (system.fide_pool or "standard") in stated else -1
            # `Rating` is no likelier than `Elo`, though it is a role's name.
            own_name = column.heading.lower() == role != "rating"
            own_name = own_name and not (system.fide_pool and any(c.scale == "fide" for c in among))
            before = "before" in column.qualifiers
            return own_name, pool, scales.index(column.scale), before, bool(column.owner)

        among = [each for each in among if "after" not in each.qualifiers]
        for each in among:
            each.strength = Strength.HEADED if each.strength is Strength.EXACT else each.strength
        chosen = self.give(role, among, merit)
        if chosen is None or chosen.strength is Strength.NAMED:
            return
        if chosen.scale == "national" and system.fide_pool:
            self.findings.add("national_ratings", chosen.heading)
        for other in among if "before" not in chosen.qualifiers else ():
            if other.figures and other.cells != chosen.cells:
                self.findings.add("other_ratings", quote(other.heading))

    def give_result(self, among: Sequence[Candidate]) -> Candidate | None:
        """A running score is no result, whatever its heading."""

        def merit(column: Candidate) -> tuple[int, ...]:
            running = any(is_running(column, other) for other in among[:_MOST_COMPARED])
            fits = column.mostly(is_score, 1), column.mostly(is_score)
            rank = SCORES.index(column.what) if column.what in SCORES else len(SCORES)
            return not running, fits[1], column.what == "result", fits[0], -rank

        return self.give("result", among, merit)

    def ask(self, role: str, among: Iterable[Candidate], why: str = "") -> None:
        columns = sorted(among, key=lambda each: each.index)[:4]
        which = " or ".join(f"{quote(each.heading)} (column {each.index + 1})" for each in columns)
        options = " or ".join(f"--columns {role}={self.address(each)}" for each in columns)
        what = ROLES.get(role, role)
        cause = why.format(which) if why else f"{what} could be {which}."
        self.unsettled = self.unsettled or cause
        self.doubt = self.doubt or ColumnsError(f"{cause} Settle it with {options}.", "columns")

    def address(self, column: Candidate) -> str:
        """How `--columns` names it: by a heading that needs no quoting, else by position."""
        same = [each for each in self.headings if each.lower() == column.heading.lower()]
        plain = len(same) == 1 and column.heading.replace("_", "").isalnum()
        return column.heading if plain else f"#{column.index + 1}"


@lru_cache(maxsize=256)
def halves(text: str) -> int | None:
    """A score in half points: 3 for `1,5` or `1½`."""
    plain = text.replace(",", ".").replace("1/2", "½").replace(" ", "").replace("½", ".5")
    try:
        return round(2 * float(plain)) if len(plain) < 20 and plain[-1:].isdigit() else None
    except (ValueError, OverflowError):
        return None


def is_running(total: Candidate, single: Candidate) -> bool:
    """Whether one column adds up the other, and is not the same."""
    score, differs = 0, False
    for so_far, own in zip(map(halves, total.cells), map(halves, single.cells), strict=True):
        if so_far is not None and own is not None:
            score, differs = score + own, differs or so_far != own
            if so_far != score:
                return False
    return differs

"""The roles given so far, and how one of several columns is chosen for a role."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from elocalc.model.columns import ROLES, ColumnsError
from elocalc.model.errors import quote
from elocalc.model.message import Joined, Message, listed
from elocalc.readers import results
from elocalc.readers.tables.notes import Findings
from elocalc.readers.tables.roles.candidates import Candidate
from elocalc.readers.tables.roles.terms import NAMES, SCORES, Holds, Owner, Strength
from elocalc.readers.tables.scores import halves, is_score
from elocalc.systems.registry import find_system

# Between two columns of any other kind, the choice cannot move a figure.
_WEIGHTY = {*NAMES, Holds.RATING, Holds.RESULT, Holds.SCORE, Holds.POINTS, Holds.COLOUR}
_WEIGHTY |= {Holds.DATE, Holds.K, Holds.TIME_CONTROL}
_POOLS = {"standard", "rapid", "blitz"}
_MOST_COMPARED, _MOST_OFFERED = 8, 4


@dataclass
class Roles:
    headings: Sequence[str]
    candidates: dict[int, Candidate]  # by index
    languages: frozenset[str]
    system: str = ""
    columns: dict[str, int] = field(default_factory=dict)  # each role's index
    starts: dict[str, int] = field(default_factory=dict)  # what stands in for a missing rating
    doubt: ColumnsError | None = None  # the first one, to be raised if the table is read
    findings: Findings = field(default_factory=Findings)
    sides: tuple[Owner, ...] = ()  # in a list of games, from left to right
    coloured: bool = True  # False where those are not White and Black
    speed: str = ""  # of the games, where the headings of the ratings tell it
    side_remarks: tuple[int, ...] = ()  # columns without a role that may hold remarks or ticks

    def holding(self, *whats: Holds, of: Sequence[Owner] = tuple(Owner)) -> list[Candidate]:
        """The columns of these kinds and owners that have no role yet."""
        taken = set(self.columns.values())
        free = (each for each in self.candidates.values() if each.index not in taken)
        return [each for each in free if each.what in whats and each.owner in of]

    def given(self, role: str) -> Candidate | None:
        return self.candidates.get(self.columns.get(role, -1))

    def revise(self, column: Candidate, **changes: Any) -> None:
        self.candidates[column.index] = replace(self.candidates[column.index], **changes)

    def mention(self, code: str, columns: Iterable[Candidate]) -> None:
        for each in columns:
            self.findings.add(code, quote(each.heading or f"#{each.index + 1}"))

    def give(
        self,
        role: str,
        among: Sequence[Candidate],
        merit: Callable[[Candidate], object] = lambda column: 0,
    ) -> Candidate | None:
        """Gives the role to the best column. Equals that hold different values leave a doubt."""

        def rank(column: Candidate) -> tuple[object, ...]:
            sure = column.strength > Strength.GUESSED
            return column.is_named, sure, bool(column.values), merit(column), column.strength

        best = max(map(rank, among), default=None)
        equals = [each for each in among if rank(each) == best]
        if not equals or (role == "colour" and len(equals) > 1 and not equals[0].heading):
            return None  # a crosstable may give each round's colour a column
        weighty = len(equals) > 1 and equals[0].what in _WEIGHTY
        if weighty and len({tuple(map(results.tidy, each.cells)) for each in equals}) > 1:
            self.ask(role, equals)
        self.columns[role] = equals[0].index
        return equals[0]

    def give_name(self, role: str, of: Sequence[Owner]) -> None:
        """A name may stand in two columns. Beside a surname, `Name` is the given one."""
        surnames, names = self.holding(Holds.SURNAME, of=of), self.holding(Holds.PLAYER, of=of)
        firsts = self.holding(Holds.GIVEN_NAME, of=of)
        if any(each.is_named for each in names):
            surnames = []
        elif surnames and not firsts and len(names) == 1:
            firsts, names = names, []
        if not (names or surnames):
            names, firsts = firsts, []
        if self.give(role, surnames or names, lambda column: not column.mostly(str.isdigit)):
            self.give("given_name" if role == "player" else f"{role}_given_name", firsts)

    def give_rating(self, role: str, of: Sequence[Owner]) -> None:
        """Of several ratings, that of the system and its pool, as it stood before the game."""
        system = find_system(self.system or None)
        wanted, ratings = system.ratings, self.holding(Holds.RATING, of=of)
        has_own = wanted.name and any(each.scale == wanted.name for each in ratings)

        def merit(column: Candidate) -> tuple[int, ...]:
            stated = column.qualifiers & _POOLS
            pool = 0 if not stated else 1 if (system.speed or "standard") in stated else -1
            own_name = column.heading.lower() == role != "rating" and not has_own
            before = "before" in column.qualifiers
            return own_name, pool, wanted.merit(column.scale), before, bool(column.owner)

        # `Rating` is no likelier than `Elo`, though it is a role's name.
        among = [
            replace(each, strength=Strength.HEADED) if each.strength is Strength.EXACT else each
            for each in ratings
            if "after" not in each.qualifiers
        ]
        # An empty column says that nobody has such a rating, if there is another to start from.
        starts = [each for each in among if wanted.starts_from(each.scale)]
        fit = [c for c in among if c.is_named or (wanted.takes(c.scale) and (c.values or starts))]
        chosen = self.give(role, fit or among, merit)
        if chosen is None or chosen.is_named:
            return
        if fit and starts:
            start = max(starts, key=merit)
            self.starts[role] = start.index
            among.remove(start)
        if "before" not in chosen.qualifiers:
            others = (each for each in among if each.figures and each.cells != chosen.cells)
            self.mention("other_ratings", others)

    def give_result(self, among: Sequence[Candidate]) -> Candidate | None:
        """A running score is no result, whatever its heading."""

        def merit(column: Candidate) -> tuple[int, ...]:
            running = any(is_running(column, other) for other in among[:_MOST_COMPARED])
            headed = column.what is Holds.RESULT
            rank = SCORES.index(column.what) if column.what in SCORES else len(SCORES)
            return not running, column.mostly(is_score), headed, column.only(is_score), -rank

        return self.give("result", among, merit)

    def ask(self, role: str, among: Sequence[Candidate], why: Message | None = None) -> None:
        """Leaves the question which of these columns has the role."""
        options = ", ".join(f"--columns {role}={self._address(c)}" for c in _offered(among))
        what, columns = ROLES.get(role, role), headings_of(among)
        self.doubt = self.doubt or ColumnsError(
            why or Message("{what} could be any of these: {columns}.", what=what, columns=columns),
            "columns",
            advice=Message("Say which column it is: {options}.", options=options),
            page_advice=Message("Choose the right one under Columns."),
        )

    def object_to(self, columns: Sequence[Candidate], why: Message, fix: Message) -> None:
        """Leaves a doubt that ends when the file is mended, or these columns are set aside."""
        places = ",".join(f"ignore=#{each.index + 1}" for each in columns)
        aside = Message("To read the file without it, use --columns {places}.", places=places)
        on_a_page = Message("To read the file without it, set it aside under Columns.")
        self.doubt = self.doubt or ColumnsError(
            why,
            "columns",
            advice=Joined(" ", [fix, aside]),
            page_advice=Joined(" ", [fix, on_a_page]),
        )

    def _address(self, column: Candidate) -> str:
        """How `--columns` names it: by a heading that needs no quoting, else by position."""
        same = [each for each in self.headings if each.lower() == column.heading.lower()]
        plain = len(same) == 1 and column.heading.replace("_", "").isalnum()
        return column.heading if plain else f"#{column.index + 1}"


Rule = Callable[[Roles], None]


def _offered(columns: Iterable[Candidate]) -> list[Candidate]:
    return sorted(columns, key=lambda each: each.index)[:_MOST_OFFERED]


def headings_of(columns: Iterable[Candidate]) -> str:
    return listed(f"{quote(each.heading)} (#{each.index + 1})" for each in _offered(columns))


def is_running(total: Candidate, single: Candidate) -> bool:
    """Whether one column adds up the other, and is not the same."""
    score, differs = 0, False
    for so_far, own in zip(map(halves, total.cells), map(halves, single.cells), strict=True):
        if so_far is not None and own is not None:
            score, differs = score + own, differs or so_far != own
            if so_far != score:
                return False
    return differs

"""Each column's role, from its heading, its place and its values together."""

from collections.abc import Mapping, Sequence

from elocalc.model.columns import DETAILS
from elocalc.model.errors import quote
from elocalc.readers import dates
from elocalc.readers.headings import SCORES
from elocalc.readers.tables.roles.candidates import Candidate, Strength, candidates
from elocalc.readers.tables.roles.card import find_card
from elocalc.readers.tables.roles.choice import Roles
from elocalc.readers.tables.roles.sides import find_sides
from elocalc.readers.tables.words import languages_of

SAMPLE_ROWS = 300  # the first rows of a table, whose values have a say

_OF_THE_GAME = ("colour", "time", "event", "round", "time_control", "variant", "kind", "rated")
_OF_THE_ROW = ("draw", "forfeit", "remark", "number", "rank")


def find_roles(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    named: Mapping[str, str],
    system: str = "",
    *,
    card: bool = False,
) -> Roles:
    """`card` says that the table is one, though no heading speaks of an opponent."""
    found = candidates(headings, rows[:SAMPLE_ROWS], named)
    roles = Roles(headings, found, languages_of(headings), system)
    if not find_sides(roles):
        if card or roles.holding("player", "surname", "rating", owners=["opponent"]):
            find_card(roles)
        else:
            _find_player(roles)
    roles.give("date", roles.holding("date"), _is_first_day)
    for what in (*_OF_THE_GAME, *_OF_THE_ROW):
        roles.give(what, roles.holding(what, owners=["", "own", "player"]))
    for role, what in (("date", "days"), ("time_control", "clocks")):
        for each in roles.holding(what) if role not in roles.columns else ():
            roles.findings.add("columns_unread", quote(each.heading))
    if "result" in roles.columns and roles.columns.keys() & {"white", "opponent_rating"}:
        _name_other_results(roles)
    _unheaded_titles(roles)
    return roles


def find_list_roles(
    headings: Sequence[str], rows: Sequence[Sequence[str]], named: Mapping[str, str], system: str
) -> Roles:
    """The roles in a table of players. On a list, the rating in force is the newest."""
    roles = Roles(headings, candidates(headings, rows, named), languages_of(headings), system)
    for each in roles.candidates:
        each.what = "deviation" if each.heading.lower() == "rd" else each.what
    ratings = roles.holding("rating")
    for wanted in (set(), {"after"}, {"before"}):
        if staged := [c for c in ratings if c.qualifiers & {"before", "after"} == wanted]:
            for each in ratings:
                each.what = "rating" if each in staged else ""
                each.qualifiers -= wanted
            break
    _find_player(roles)
    for what in ("as_of", "peak", "games_played", "deviation"):
        roles.give(what, roles.holding(what))
    _unheaded_titles(roles)
    return roles


def _name_other_results(roles: Roles) -> None:
    """A row may hold a return game too."""
    used = next(each for each in roles.candidates if each.index == roles.columns["result"])
    for each in roles.holding("result", "results"):
        if each.values and each.cells != used.cells:
            roles.findings.add("columns_unread", quote(each.heading or f"#{each.index + 1}"))


def _is_first_day(column: Candidate) -> tuple[bool, bool]:
    """Rather than a last day, or a month."""
    return "after" not in column.qualifiers, column.mostly(dates.readings)


def _find_player(roles: Roles) -> None:
    """The roles where each row is one player's: a crosstable, standings or a list of players."""
    owners = ["", "own", "player", "first"]
    roles.give_name("player", owners)
    roles.give_rating("rating", roles.holding("rating", owners=owners))
    for detail in sorted(set(DETAILS) - {"rating", "given_name"}):
        among = [c for c in roles.holding(detail, owners=owners) if c.heading or c.strength]
        roles.give(detail, among, lambda column: (column.scale == "fide",))
    for role, whats in (("result", SCORES[:2]), ("points", SCORES[2:])):
        among = [c for c in roles.holding(*whats, owners=owners) if c.strength > Strength.GUESSED]
        roles.give(role, among, lambda column: (-column.index,))


def _unheaded_titles(roles: Roles) -> None:
    """Results sites put the title before the name, under no heading."""
    free = {each.index: each for each in roles.holding("title", "") if not each.heading}
    for name in ("player", "opponent", "white", "black"):
        column = free.get(roles.columns.get(name, 0) - 1)
        if column and column.strength is Strength.GUESSED and not column.mostly(str.isdigit):
            roles.columns.setdefault("title" if name == "player" else f"{name}_title", column.index)

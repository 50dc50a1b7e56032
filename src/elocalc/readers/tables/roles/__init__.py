"""Each column's role, from its heading, its place and its values together.

`by_values` looks at one column at a time. Then each kind of table has a list of rules, which run
in order: one revises what columns hold or whose they are, gives roles, or asks.
"""

from collections.abc import Mapping, Sequence

from elocalc.readers.headings import scale_for
from elocalc.readers.tables.roles import card, circumstances, players, sides
from elocalc.readers.tables.roles.by_values import checked
from elocalc.readers.tables.roles.candidates import headed_columns
from elocalc.readers.tables.roles.choice import Roles, Rule
from elocalc.readers.tables.roles.second_game import give_second_result
from elocalc.readers.tables.roles.terms import NAMES, OWN_OR_UNSAID, Holds, Owner
from elocalc.readers.tables.words import languages_of
from elocalc.systems.registry import find_system

SAMPLE_ROWS = 300  # the first rows of a table, whose values have a say

# Each of these has a role of the same name.
_OF_THE_GAME = [Holds.COLOUR, Holds.TIME, Holds.EVENT, Holds.ROUND, Holds.TIME_CONTROL]
_OF_THE_GAME += [Holds.VARIANT, Holds.KIND, Holds.DRAW, Holds.FORFEIT]
_OF_THE_ROW = [Holds.REMARK, Holds.NUMBER, Holds.RANK]


def find_roles(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    named: Mapping[str, str],
    system: str = "",
    *,
    is_card: bool = False,
) -> Roles:
    """`is_card` says that the table is one, though no heading speaks of an opponent."""
    roles = _undecided(headings, rows, named, system)
    sides.find_sides(roles)
    if roles.sides:
        rules = sides.RULES
    elif is_card or roles.holding(*NAMES, Holds.RATING, of=[Owner.OPPONENT]):
        rules = card.RULES
    else:
        rules = players.RULES
    for rule in (*rules, *RULES):
        rule(roles)
    return roles


def find_list_roles(
    headings: Sequence[str], rows: Sequence[Sequence[str]], named: Mapping[str, str], system: str
) -> Roles:
    """The roles in a rating list."""
    roles = _undecided(headings, rows, named, system)
    for rule in (*players.LIST_RULES, circumstances.ask_about_other_ratings):
        rule(roles)
    return roles


def _undecided(
    headings: Sequence[str], rows: Sequence[Sequence[str]], named: Mapping[str, str], system: str
) -> Roles:
    columns = headed_columns(headings, rows[:SAMPLE_ROWS], named)
    candidates = {each.index: checked(each) for each in columns}
    roles = Roles(headings, candidates, languages_of(headings), system)
    ratings = find_system(system or None).ratings
    for each in roles.holding(Holds.RATING):
        if not each.scale and (scale := scale_for(ratings, each.heading)):
            roles.revise(each, qualifiers=each.qualifiers | {scale})
    return roles


def _give_the_rest(roles: Roles) -> None:
    for what in (*_OF_THE_GAME, *_OF_THE_ROW):
        roles.give(what.value, roles.holding(what, of=OWN_OR_UNSAID))


def _mention_unread_dates_and_clocks(roles: Roles) -> None:
    for role, what in (("date", Holds.LIKE_DATES), ("time_control", Holds.LIKE_CLOCKS)):
        if role not in roles.columns:
            roles.mention("columns_unread", roles.holding(what))


# For every table of games, after the rules of its kind.
RULES: tuple[Rule, ...] = (
    *circumstances.RULES,
    _give_the_rest,
    circumstances.ask_about_minutes,
    circumstances.find_side_remarks,
    _mention_unread_dates_and_clocks,
    give_second_result,
    players.give_unheaded_titles,
)

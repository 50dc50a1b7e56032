"""The rules for a table with a row for each player: a crosstable, standings or a rating list."""

from elocalc.readers.tables.roles.choice import Roles, Rule
from elocalc.readers.tables.roles.terms import FACTS, OWN_OR_UNSAID, SCORES, Holds, Owner, Strength

_OWNERS = (*OWN_OR_UNSAID, Owner.FIRST)
_STAGES = {"before", "after"}


def _set_tallies_apart(roles: Roles) -> None:
    """In standings, `R` counts the draws (Remis), so it repeats or stands beside a rank."""
    for each in roles.holding(Holds.ROUND):
        tally = (
            roles.holding(Holds.RANK)
            or "0" in each.distinct
            or len(each.distinct) < len(each.values)
        )
        if tally and len(each.heading.rstrip(".")) == 1 and not each.is_named:
            roles.revise(each, what=Holds.NOTHING)


def _give_player(roles: Roles) -> None:
    roles.give_name("player", _OWNERS)
    roles.give_rating("rating", _OWNERS)
    for fact in FACTS:
        among = [each for each in roles.holding(fact, of=_OWNERS) if each.heading or each.strength]
        roles.give(fact.value, among, lambda column: column.scale == "fide")


def _give_scores(roles: Roles) -> None:
    for role, whats in (("result", SCORES[:2]), ("points", SCORES[2:])):
        among = [c for c in roles.holding(*whats, of=_OWNERS) if c.strength > Strength.GUESSED]
        roles.give(role, among, lambda column: -column.index)


def _keep_the_rating_in_force(roles: Roles) -> None:
    """It is the plain `Rating`, else the new one, else the old one."""
    ratings = roles.holding(Holds.RATING)
    stages = [each.qualifiers & _STAGES for each in ratings]
    if found := [stage for stage in (set(), {"after"}, {"before"}) if stage in stages]:
        for each, stage in zip(ratings, stages, strict=True):
            what = Holds.RATING if stage == found[0] else Holds.NOTHING
            roles.revise(each, what=what, qualifiers=each.qualifiers - found[0])


def _take_rd_as_deviation(roles: Roles) -> None:
    for each in roles.holding(*Holds):
        if each.heading.lower() == "rd":
            roles.revise(each, what=Holds.DEVIATION)


def _give_career(roles: Roles) -> None:
    for what in (Holds.AS_OF, Holds.PEAK, Holds.GAMES_PLAYED, Holds.DEVIATION):
        roles.give(what.value, roles.holding(what))


def give_unheaded_titles(roles: Roles) -> None:
    """Results sites put the title before the name, under no heading."""
    free = {c.index: c for c in roles.holding(Holds.TITLE, Holds.NOTHING) if not c.heading}
    for name in ("player", "opponent", "white", "black"):
        column = free.get(roles.columns.get(name, 0) - 1)
        if column and column.strength is Strength.GUESSED and not column.mostly(str.isdigit):
            roles.columns.setdefault("title" if name == "player" else f"{name}_title", column.index)


RULES: tuple[Rule, ...] = (_set_tallies_apart, _give_player, _give_scores)
LIST_RULES: tuple[Rule, ...] = (
    _take_rd_as_deviation,
    _keep_the_rating_in_force,
    *RULES,
    _give_career,
    give_unheaded_titles,
)

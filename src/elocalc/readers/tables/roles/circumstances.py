"""The rules for the columns that say when a game was played, how fast, and whether it counts."""

from datetime import date, timedelta

from elocalc.model.columns import ColumnsError
from elocalc.model.errors import quote
from elocalc.model.languages.phrases import NOTHING, read_remark
from elocalc.model.message import Message
from elocalc.readers import dates, years
from elocalc.readers.headings import label
from elocalc.readers.tables.roles.by_values import is_ticked
from elocalc.readers.tables.roles.candidates import Candidate
from elocalc.readers.tables.roles.choice import Roles, Rule
from elocalc.readers.tables.roles.terms import OWN_OR_UNSAID, Holds, Owner
from elocalc.systems.fide.time_controls import STANDARD_FROM
from elocalc.systems.registry import find_system, system_of_scale

_MATCH_LENGTHS = {*map(str, range(1, 13))}
_YEARS = timedelta(3 * 365)
_YOUNGEST_PLAYER = 4
_USUAL_MINUTES = {"1", "2", "3", "7", "12", *map(str, range(5, 155, 5))}


class OtherRatingsError(ColumnsError):
    """The only ratings are not the system's."""


def _give_date(roles: Roles) -> None:
    """A first day comes before a last day, and a day before a month."""
    days = roles.holding(Holds.DATE)
    if not days and _holds_games(roles):
        days = [each for each in roles.holding(Holds.LIKE_DATES) if _are_playing_days(each)]
    roles.give("date", days, lambda c: ("after" not in c.qualifiers, c.mostly(dates.readings)))


def _holds_games(roles: Roles) -> bool:
    paired = roles.sides or roles.columns.keys() & {"opponent", "opponent_rating"}
    return bool(paired or "result" in roles.columns)


def _are_playing_days(column: Candidate) -> bool:
    """Under an unknown heading, dates that run on from row to row. Birthdays do not,
    and none is in the last few years."""
    days = [day for text in column.values for day in [*dates.read_date(text).values()][:1]]
    if days and min(days).year > date.today().year - _YOUNGEST_PLAYER:
        return True
    recent = bool(days) and years.read_years(str(min(days).year)) is not None
    return recent and len(set(days)) > 1 and days == sorted(days) and days[-1] - days[0] < _YEARS


def _give_parts_of_dates(roles: Roles) -> None:
    """A crosstable's `Year` is that of a birth, and so is one that goes up and down."""
    whole = (used := roles.given("date")) and used.only(dates.read_date)
    if whole or not _holds_games(roles):
        return
    if roles.give("month", roles.holding(Holds.MONTH)):
        roles.give("day", roles.holding(Holds.DAY))
    dated = used or "month" in roles.columns
    among = roles.holding(Holds.YEAR, of=OWN_OR_UNSAID)
    roles.give("year", [c for c in among if c.is_named or (c.values and (dated or _in_turn(c)))])


def _in_turn(column: Candidate) -> bool:
    found = filter(None, map(years.read_years, column.values))
    return dates.are_in_turn([each.day for each in found])


def _give_rated(roles: Roles) -> None:
    """A federation does not care whether another one rates the game."""
    ratings = find_system(roles.system or None).ratings
    among = roles.holding(Holds.RATED, of=OWN_OR_UNSAID)
    among = [c for c in among if c.is_named or ratings.takes(c.scale)]
    if ratings.name:
        roles.give("rated", among, lambda column: ratings.merit(column.scale))
    else:  # a club goes by what is said of itself before what is said of FIDE
        roles.give("rated", among, lambda column: (column.is_another_bodys, not column.scale))


def ask_about_minutes(roles: Roles) -> None:
    """`Minutes` may be each player's time, or how long the game took."""
    if "time_control" in roles.columns or not find_system(roles.system or None).speeds:
        return
    for each in roles.holding(Holds.LIKE_CLOCKS):
        timed = label(each.heading).what == Holds.TIME and each.only(_USUAL_MINUTES.__contains__)
        if timed and min(map(int, each.values)) < STANDARD_FROM:
            roles.doubt = roles.doubt or ColumnsError(
                Message("{heading} may be the time control.", heading=quote(each.heading)),
                "columns",
                advice=Message(
                    "Give --columns time_control=#{place} or --columns ignore=#{place}.",
                    place=each.index + 1,
                ),
                page_advice=Message("Say what it is under Columns."),
            )


def _ask_about_matches(roles: Roles) -> None:
    """On a card, a small count under `Games` may make a row a match, with its total score."""
    for each in roles.holding(Holds.GAMES, of=[Owner.UNSAID]):
        counts = each.only(_MATCH_LENGTHS.__contains__) and set(each.values) != {"1"}
        if counts and "opponent_rating" in roles.columns:
            roles.doubt = roles.doubt or ColumnsError(
                Message("By {heading}, a row may hold several games.", heading=quote(each.heading)),
                "columns",
                advice=Message(
                    "If so, give each game a row. If not, give --columns ignore=#{place}.",
                    place=each.index + 1,
                ),
                page_advice=Message(
                    "If so, give each game a row. If not, set that column aside under Columns."
                ),
            )


def _given_ratings(roles: Roles) -> dict[str, Candidate]:
    given = {role: roles.candidates[at] for role, at in roles.columns.items()}
    return {role: column for role, column in given.items() if role.endswith("rating")}


def ask_about_other_ratings(roles: Roles) -> None:
    """A system's rules on another body's ratings would give a number that means nothing."""
    system = find_system(roles.system or None)
    theirs = {
        role: column
        for role, column in _given_ratings(roles).items()
        if not system.ratings.takes(column.scale) and not column.is_named and column.values
    }
    if not theirs:
        return
    first = next(iter(theirs.values()))
    roles.doubt = roles.doubt or OtherRatingsError(
        Message(
            "The ratings under {heading} are not those of {system}.",
            heading=quote(first.heading),
            system=system.label,
        ),
        "columns",
        advice=Message(
            "Choose their system, such as --system {system}. "
            "To use them all the same, give --columns {columns}.",
            system=system_of_scale(first.scale).name,
            columns=",".join(f"{role}=#{column.index + 1}" for role, column in theirs.items()),
        ),
        page_advice=Message(
            "Choose their rating system. To use them all the same, pick them under Columns."
        ),
    )


def _speed_from_ratings(roles: Roles) -> None:
    """A table whose ratings are all rapid ones, as Papi's `Rapide`, is of rapid games."""
    used = _given_ratings(roles).values()
    speeds = {speed for column in used for speed in column.qualifiers & {"rapid", "blitz"}}
    others = [each for each in roles.holding(Holds.RATING) if each.figures]
    only = all(each.qualifiers & (speeds | {"after"}) or each.is_another_bodys for each in others)
    if len(speeds) == 1 and only and find_system(roles.system or None).speeds:
        roles.speed = speeds.pop()


def find_side_remarks(roles: Roles) -> None:
    """Remarks also stand under other headings. A column that is mostly empty may hold one later."""
    roles.side_remarks = tuple(
        each.index
        for each in roles.holding(Holds.NOTHING, Holds.REMARK, Holds.KIND, Holds.LIKE_CLOCKS)
        if each.what is Holds.KIND
        or is_ticked(each)
        or 2 * len(each.values) <= len(each.cells)
        or _has_remark(each)
    )


def _has_remark(column: Candidate) -> bool:
    return any(read_remark(text)._replace(unclear=False) != NOTHING for text in column.distinct)


RULES: tuple[Rule, ...] = (
    _give_date,
    _give_parts_of_dates,
    _give_rated,
    _ask_about_matches,
    ask_about_other_ratings,
    _speed_from_ratings,
)

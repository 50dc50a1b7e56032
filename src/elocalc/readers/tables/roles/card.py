"""The rules for a card, where a plain `Name` or `Rating` may be the owner's or the opponent's."""

from itertools import pairwise

from elocalc.model.columns import ColumnsError
from elocalc.model.languages import is_bye, meaning
from elocalc.model.message import Message
from elocalc.readers import fields
from elocalc.readers.tables.roles.candidates import NEARLY_ALL, Candidate
from elocalc.readers.tables.roles.choice import Roles, Rule, headings_of, is_running
from elocalc.readers.tables.roles.second_game import find_second_game
from elocalc.readers.tables.roles.terms import (
    FACTS,
    NAMES,
    OWN,
    OWN_OR_UNSAID,
    SCORES,
    SIDES,
    Holds,
    Owner,
)
from elocalc.readers.tables.scores import halves, is_score

_UNSAID, _THEIRS = [Owner.UNSAID], [Owner.OPPONENT]
_LARGEST_STEP = 40  # of one's own rating, from one game to the next
_FEWEST_FOR_A_TREND = 4


def _refuse_ratings_by_colour(roles: Roles) -> None:
    owners = {each.owner for each in roles.holding(Holds.RATING)}
    if owners >= {*SIDES} and Owner.OPPONENT not in owners:
        cause = Message("The ratings are White's and Black's, so either may be the opponent's.")
        advice = Message("Add columns white and black with the names.")
        roles.doubt = ColumnsError(cause, "columns", advice=advice)


def _winner_as_result(roles: Roles) -> None:
    """`Winner` holds the results, unless another column does."""
    scores = roles.holding(Holds.RESULT, Holds.SCORE, Holds.POINTS, of=OWN_OR_UNSAID)
    if not any(each.is_named or each.mostly(is_score) for each in scores):
        winners = roles.holding(Holds.PLAYER, of=[Owner.WINNER])
        for each in scores if winners else ():
            roles.revise(each, what=Holds.REMARK)  # how the game ended
        for each in winners:
            roles.revise(each, what=Holds.RESULT, owner=Owner.UNSAID)


def _forget_sides(roles: Roles) -> None:
    """`Home` names no player here."""
    for each in roles.holding(*Holds):
        if each.owner not in (*OWN_OR_UNSAID, Owner.OPPONENT):
            what = Holds.NOTHING if each.what is Holds.PLAYER else each.what
            roles.revise(each, what=what, owner=Owner.UNSAID)


def _find_figures_headed_as_people(roles: Roles) -> None:
    """`Opponent` may head ratings or start numbers, and `Me` ratings."""
    plain = roles.holding(*NAMES, Holds.GIVEN_NAME, of=_UNSAID)
    for each in roles.holding(Holds.PLAYER, of=_THEIRS):
        rated = roles.holding(Holds.RATING, of=_THEIRS)
        if not rated and (each.holds_ratings() or each.only(_is_rating_or_none)):
            roles.revise(each, what=Holds.RATING)
        elif plain and each.only(str.isdigit) and not plain[0].mostly(str.isdigit):
            roles.revise(each, what=Holds.NUMBER)
    for each in roles.holding(Holds.PLAYER, of=[Owner.OWN]):
        if each.holds_ratings():
            roles.revise(each, what=Holds.RATING)


def _is_rating_or_none(text: str) -> bool:
    return (text[0].isdigit() and len(text) in (3, 4)) or fields.is_no_rating(text)


def _give_names(roles: Roles) -> None:
    """A lone `Name` is the opponent's, unless it is one person's beside opponents' ratings."""
    if not roles.holding(*NAMES, Holds.GIVEN_NAME, of=_THEIRS):
        rated = roles.holding(Holds.RATING, of=_THEIRS)
        for each in roles.holding(*NAMES, Holds.GIVEN_NAME, of=_UNSAID):
            one_name = len(each.values) > len(each.distinct) == 1
            if not (rated and (one_name or each.is_named)):
                roles.revise(each, owner=Owner.OPPONENT)
    roles.give_name("opponent", _THEIRS)
    roles.give_name("player", OWN_OR_UNSAID)


def _give_result(roles: Roles) -> None:
    """A total is no game's result, nor is a column that adds up one under an unknown heading."""
    among = roles.holding(Holds.RESULT, Holds.SCORE, Holds.POINTS, of=OWN_OR_UNSAID)
    if chosen := roles.give_result(among):
        added = [each for each in roles.holding(Holds.LIKE_SCORES) if is_running(chosen, each)]
        if added and not chosen.is_named:
            roles.ask("result", [chosen, *added])
    elif others := roles.holding(Holds.TOTAL, Holds.LIKE_SCORES):
        why = Message(
            "No column is headed as the results. Look at {columns}.", columns=headings_of(others)
        )
        roles.ask("result", others, why)
    elif others := roles.holding(*SCORES, of=_THEIRS):
        why = Message(
            "The results under {columns} may be the opponents'.", columns=headings_of(others)
        )
        roles.ask("result", others, why)
    totals = roles.holding(*SCORES, of=OWN_OR_UNSAID)
    roles.give("points", totals, lambda column: (-SCORES.index(column.what), -column.index))


def _beside_opponent(roles: Roles) -> range:
    """The columns that follow the opponent's name, as far as the result or the owner's name."""
    if (start := roles.columns.get("opponent")) is None:
        return range(0)
    stops = [roles.columns.get(role, 0) for role in ("result", "player")]
    return range(start + 1, min((at for at in stops if at > start), default=len(roles.headings)))


def _has_ratings_in_names(roles: Roles) -> bool:
    names = roles.given("opponent")
    if not (names and names.mostly(lambda text: text[-1] in ")0123456789" or is_bye(text))):
        return False
    return any(name.rstrip(")")[-3:].isdigit() and not name.isdigit() for name in names.values)


def _own_plain_ratings(roles: Roles) -> None:
    """Says whose each plain `Rating` is, by what the other columns leave open."""
    plain = [c for c in roles.holding(Holds.RATING, of=_UNSAID) if "after" not in c.qualifiers]
    theirs, near = roles.holding(Holds.RATING, of=_THEIRS), _beside_opponent(roles)
    if any(each.is_named for each in plain) and not theirs:
        mine = [each for each in plain if not each.is_named and _is_steady(each)]
    elif theirs:
        scales = {each.scale for each in theirs} | {""}
        mine = [c for c in plain if c.index not in near or c.scale in scales or _is_steady(c)]
    elif _has_ratings_in_names(roles):
        mine = [each for each in plain if each.index not in near or _is_steady(each)]
    elif roles.holding(Holds.RATING, of=OWN):
        mine = [each for each in plain if "before" in each.qualifiers]
    else:
        mine = _own_by_place_and_steadiness(roles, plain)
    for each in plain:
        roles.revise(each, owner=Owner.OWN if each in mine else Owner.OPPONENT)
    result = roles.columns.get("result", 0)
    for each in mine:
        again = mine[0].index < result < each.index and each.heading == mine[0].heading
        if not each.is_named and (again or _follows_results(roles, each)):
            roles.revise(each, qualifiers=each.qualifiers | {"after"})
            roles.mention("ratings_after", [each])


def _own_by_place_and_steadiness(roles: Roles, plain: list[Candidate]) -> list[Candidate]:
    """The owner's ratings among these. Where the two signs disagree, it asks."""
    names, owner, near = roles.given("opponent"), roles.given("player"), _beside_opponent(roles)
    mine = [each for each in plain if "before" in each.qualifiers and each.index not in near]
    if owner and names:  # `Player, Rating, Opponent`: a rating stands after its player's name
        end = names.index if names.index > owner.index else len(roles.headings)
        mine += [each for each in plain if owner.index < each.index < end]
    among = [c for c in plain + roles.holding(Holds.LIKE_RATINGS) if c.values and c not in mine]
    varied = not names or len(names.distinct) > 1
    swinging = [each for each in among if not (varied and _is_steady(each))]
    placed = [each for each in among if each.index in near]
    if len(among) == 1:
        astray = bool(names) and not placed
        if (astray and not swinging) or _moves_with_results(roles, among[0], astray=astray):
            why = Message(
                "The ratings under {columns} hardly change, so they may be the player's own.",
                columns=headings_of(among),
            )
            roles.ask("opponent_rating", among, why)
        return mine
    if 0 < len(placed) < len(among):
        # One's own rating never swings while the opponents' stay put.
        theirs, unclear = placed, bool(swinging) and not any(c in swinging for c in placed)
    elif 0 < len(swinging) < len(among):
        theirs, unclear = swinging, False
    else:
        theirs, unclear = among, not placed and any(c.what is not Holds.RATING for c in among)
    theirs = [each for each in theirs if each in swinging] or theirs
    if unclear or (theirs and all(each.what is Holds.LIKE_RATINGS for each in theirs)):
        roles.ask("opponent_rating", among)
    return mine + [each for each in plain if each in among and each not in theirs]


def _give_ratings(roles: Roles) -> None:
    roles.give_rating("opponent_rating", _THEIRS)
    roles.give_rating("own_rating", OWN)
    owner = roles.given("player")
    several = owner and len(owner.distinct) > 1  # each has the other's rating
    if "opponent_rating" in roles.columns or several or _has_ratings_in_names(roles):
        return
    among = roles.holding(Holds.LIKE_RATINGS, Holds.RATING)
    if among := [*among, *filter(None, [roles.given("own_rating")])]:
        why = Message(
            "No column is headed as the opponents' ratings. Look at {columns}.",
            columns=headings_of(among),
        )
        roles.ask("opponent_rating", among, why)
    roles.doubt = roles.doubt or ColumnsError(
        Message("No column is headed as the opponents' ratings."),
        "columns",
        advice=Message("Add one headed opponent_rating, or use --columns opponent_rating=…"),
        page_advice=Message("Add a column with them, or choose it under Columns."),
    )


def _give_facts(roles: Roles) -> None:
    """K is the owner's wherever it stands. So is a birth year or sex, unless it changes."""
    names, owner, near = roles.given("opponent"), roles.given("player"), _beside_opponent(roles)
    for fact in FACTS:
        for each in roles.holding(fact, of=_UNSAID) if fact is not Holds.K else ():
            personal = fact in (Holds.BORN, Holds.SEX) and len(each.distinct) < 2
            apart = not owner or (not names and each.index > owner.index)
            if each.index in near or (apart and not personal):
                roles.revise(each, owner=Owner.OPPONENT)
        roles.give(f"opponent_{fact}", roles.holding(fact, of=_THEIRS))
        roles.give(fact.value, roles.holding(fact, of=OWN_OR_UNSAID))
    deviations = roles.holding(Holds.DEVIATION, of=[*_UNSAID, *_THEIRS])
    roles.give("deviation", deviations, lambda column: bool(column.owner))


RULES: tuple[Rule, ...] = (
    _refuse_ratings_by_colour,
    find_second_game,
    _winner_as_result,
    _forget_sides,
    _find_figures_headed_as_people,
    _give_names,
    _give_result,
    _own_plain_ratings,
    _give_ratings,
    _give_facts,
)


def _steps(column: Candidate) -> list[int]:
    return [later - earlier for earlier, later in pairwise(column.figures)]


def _is_steady(column: Candidate) -> bool:
    sizes = [abs(step) for step in _steps(column)]
    if len(column.figures) < _FEWEST_FOR_A_TREND:
        return bool(sizes) and max(sizes) <= _LARGEST_STEP // 2
    return sum(size <= _LARGEST_STEP for size in sizes) >= NEARLY_ALL * len(sizes)


def _follows_results(roles: Roles, column: Candidate) -> bool:
    """Whether a rating beyond the result rises on each row with a win and falls with a loss."""
    before, after = _agreements(roles, column)
    beyond = column.index > roles.columns.get("result", 0)
    return beyond and all(after) and len(after) > max(sum(before), 1)


def _moves_with_results(roles: Roles, column: Candidate, *, astray: bool) -> bool:
    """As one's own rating does, in small steps. A few opponents' may do so by chance, so it takes
    several steps both ways, unless the column is `astray`: not beside the opponents' names."""
    steps = _steps(column) or [0]
    if max(map(abs, steps)) > _LARGEST_STEP or not (astray or min(steps) < 0 < max(steps)):
        return False
    fewest = 1 if astray else _FEWEST_FOR_A_TREND
    return any(all(each) and len(each) >= fewest for each in _agreements(roles, column))


def _agreements(roles: Roles, column: Candidate) -> tuple[list[bool], list[bool]]:
    """For each win or loss, whether the rating moves its way: in the next row, and in its own."""
    result = roles.given("result")
    if result is None or len(column.figures) != len(column.cells):
        return [], []
    worded = {"win": 2, "loss": 0}
    scores = [worded.get(meaning("results", cell), halves(cell)) for cell in result.cells]

    def agreeing(own: list[int | None]) -> list[bool]:
        pairs = zip(_steps(column), own, strict=False)
        return [step * (score - 1) > 0 for step, score in pairs if score == 0 or score == 2]

    return agreeing(scores), agreeing(scores[1:])

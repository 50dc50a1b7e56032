"""The roles on a card, where a plain `Name` or `Rating` may be the owner's or the opponent's."""

from itertools import pairwise

from elocalc.model.columns import DETAILS, ColumnsError
from elocalc.model.errors import quote
from elocalc.model.languages import is_bye, meaning
from elocalc.readers import fields
from elocalc.readers.headings import SCORES, SIDES
from elocalc.readers.tables.roles.candidates import Candidate, Strength
from elocalc.readers.tables.roles.choice import Roles, halves, is_running

_OWN = ("own", "player")
_STEADY = 40  # the most that one's own rating is likely to move from one game to the next
_NAMES = ("player", "surname", "given_name")


def find_card(roles: Roles) -> None:
    owners = {each.owner for each in roles.holding("rating")}
    if owners >= {*SIDES} and "opponent" not in owners:
        message = "The ratings are White's and Black's, so either may be the opponent's. Add "
        roles.doubt = ColumnsError(f"{message}columns white and black with the names.", "columns")
    for each in roles.candidates:
        if each.owner not in ("", *_OWN, "opponent"):
            # `Home` names no player here, and `Result 2` is a second game's.
            each.what = {"player": "", "result": "results"}.get(each.what, each.what)
            each.owner = ""
    opponent, owner = _names(roles)
    _result(roles)
    totals = roles.holding(*SCORES, owners=["", *_OWN])
    roles.give("points", totals, lambda column: (-SCORES.index(column.what), -column.index))
    near = _beside(roles, opponent, owner)
    _ratings(roles, opponent, owner, near)
    for detail in sorted(set(DETAILS) - {"rating", "given_name"}):
        for each in roles.holding(detail, owners=[""]):
            # K is the owner's wherever it stands. So is a birth year, unless it changes.
            personal = detail == "k" or (detail in ("born", "sex") and len({*each.values}) < 2)
            theirs = each.index in near or not owner or (not opponent and each.index > owner.index)
            each.owner = "opponent" if theirs and not (personal and each.index not in near) else ""
            each.owner = "" if detail == "k" else each.owner
        roles.give(f"opponent_{detail}", roles.holding(detail, owners=["opponent"]))
        roles.give(detail, roles.holding(detail, owners=["", *_OWN]))
    for each in roles.holding("games", owners=[""]):
        if set(each.values) - {"1"}:  # a row may stand for a match
            roles.findings.add("columns_unread", quote(each.heading))
    roles.give("deviation", roles.holding("deviation", owners=["", "opponent"]), _is_owned)


def _result(roles: Roles) -> None:
    """A total is no game's result, nor is a column that adds up one under an unknown heading."""
    among = roles.holding(*SCORES[:-1], owners=["", *_OWN]) or roles.holding("results")
    chosen = roles.give_result(among)
    if chosen and chosen.strength is not Strength.NAMED:
        if added := [each for each in roles.holding("scores") if is_running(chosen, each)]:
            roles.ask("result", [chosen, *added])
    elif not chosen and (others := roles.holding("total", "scores")):
        roles.ask("result", others, "No column is headed as the results. They could be {}.")
    elif not chosen and (others := roles.holding(*SCORES, owners=["opponent"])):
        why = "The results under {} may be the opponents'. If they are, add the player's own. "
        roles.ask("result", others, why + "If not, say so.")


def _is_owned(column: Candidate) -> tuple[int]:
    return (bool(column.owner),)


def _names(roles: Roles) -> tuple[Candidate | None, Candidate | None]:
    """The columns of the opponents' names and of the owner's."""
    plain = roles.holding(*_NAMES, owners=[""])
    for each in roles.holding("player", owners=["opponent"]):
        rated = roles.holding("rating", owners=["opponent"])
        if not rated and (each.holds_ratings() or each.mostly(_is_nobody_rated, 1)):
            each.what = "rating"
        elif plain and each.mostly(str.isdigit, 1) and not plain[0].mostly(str.isdigit):
            each.what = "number"
    for each in roles.holding("player", owners=["own"]):
        each.what = "rating" if each.holds_ratings() else each.what
    if not roles.holding(*_NAMES, owners=["opponent"]):
        rated = roles.holding("rating", owners=["opponent"])
        for each in plain:
            one_name = len(each.values) > 1 and len(set(each.values)) == 1
            said = each.strength is Strength.NAMED
            each.owner = "" if rated and (one_name or said) else "opponent"
    return roles.give_name("opponent", ["opponent"]), roles.give_name("player", ["", *_OWN])


def _is_nobody_rated(text: str) -> bool:
    return (text[0].isdigit() and len(text) < 5 and len(text) > 2) or fields.is_no_rating(text)


def _beside(roles: Roles, opponent: Candidate | None, owner: Candidate | None) -> range:
    """The columns that follow the opponent's name, as far as the result or the owner's name."""
    if opponent is None:
        return range(0)
    stops = [roles.columns.get("result", 0), owner.index if owner else 0]
    end = min((at for at in stops if at > opponent.index), default=len(roles.headings))
    return range(opponent.index + 1, end)


def _ratings(roles: Roles, names: Candidate | None, owner: Candidate | None, near: range) -> None:
    plain = [c for c in roles.holding("rating", owners=[""]) if "after" not in c.qualifiers]
    theirs = roles.holding("rating", owners=["opponent"])
    in_names = bool(names and names.mostly(lambda text: text[-1] in ")0123456789" or is_bye(text)))
    in_names = in_names and bool(names and any(map(_ends_in_rating, names.values)))
    if any(each.strength is Strength.NAMED for each in plain) and not theirs:
        mine = [each for each in plain if each.strength is not Strength.NAMED and _steady(each)]
    elif theirs:
        scales = {each.scale for each in theirs} | {""}
        mine = [c for c in plain if c.index not in near or c.scale in scales or _steady(c)]
    elif in_names:
        mine = [each for each in plain if each.index not in near or _steady(each)]
    elif roles.holding("rating", owners=_OWN):
        mine = [each for each in plain if "before" in each.qualifiers]
    else:
        mine = _own_among(roles, plain, names, owner, near)
    for each in plain:
        each.owner = "own" if each in mine else "opponent"
    roles.give_rating("opponent_rating", roles.holding("rating", owners=["opponent"]))
    result = roles.columns.get("result", 0)
    for each in mine:
        again = mine[0].index < result < each.index and each.heading == mine[0].heading
        if each.strength is not Strength.NAMED and (again or _follows_results(roles, each)):
            each.qualifiers |= {"after"}
            roles.findings.add("ratings_after", quote(each.heading))
    roles.give_rating("own_rating", roles.holding("rating", owners=_OWN))
    several = bool(owner and len(set(owner.values)) > 1)  # each has the other's rating
    if "opponent_rating" not in roles.columns and not (in_names or several):
        cause = "No column is headed as the opponents' ratings"
        if among := roles.holding("figures", "rating") + mine:
            roles.ask("opponent_rating", among, cause + ". They could be {}.")
        fix = "Add one headed opponent_rating, or type opponent_rating=… under Columns (--columns)."
        roles.doubt = roles.doubt or ColumnsError(f"{cause}. {fix}", "columns")


def _ends_in_rating(name: str) -> bool:
    return name.rstrip(")")[-3:].isdigit() and not name.isdigit()


def _own_among(
    roles: Roles,
    plain: list[Candidate],
    names: Candidate | None,
    owner: Candidate | None,
    near: range,
) -> list[Candidate]:
    """Where no heading says whose a rating is, its place and its steadiness must not disagree."""
    before = [each for each in plain if "before" in each.qualifiers and each.index not in near]
    among = [each for each in plain + roles.holding("figures") if each.values]
    if owner and names:  # `Player, Rating, Opponent`: a rating stands after its player's name
        before += [c for c in plain if owner.index < c.index < names.index and c not in before]
        before += [c for c in plain if names.index < owner.index < c.index and c not in before]
    among = [each for each in among if each not in before]
    varied = len(set(names.values)) > 1 if names else True
    steady = [each for each in among if varied and _steady(each)]
    placed = [each for each in among if each.index in near]
    if placed and len(placed) < len(among):
        theirs = placed
        # One's own rating never swings while the opponents' stay put.
        unclear = all(each in steady for each in placed) and len(steady) < len(among)
    elif steady and len(steady) < len(among):
        theirs, unclear = [each for each in among if each not in steady], False
    else:
        theirs = among
        scales = [each.scale for each in among if each.what == "rating"]
        lone = len(among) == 1 and bool(steady) and bool(names) and not placed
        if len(among) == 1:
            lone = lone or _moves_with_results(roles, among[0], astray=bool(names) and not placed)
        unclear = lone or (not placed and len(scales) != len(among) > 1)
    if len(placed) > 1 and not all(each in steady for each in theirs):
        theirs = [each for each in theirs if each not in steady]
    guessed = theirs and all(each.what == "figures" for each in theirs)
    if unclear and len(among) == 1:
        why = "The ratings under {} hardly change, so they may be the player's own. If they are, "
        roles.ask("opponent_rating", among, why + "add the opponents'. If not, say so.")
    elif unclear or (guessed and len(among) > 1):
        roles.ask("opponent_rating", among)
    return before + [each for each in plain if each in among and each not in theirs]


def _steady(column: Candidate) -> bool:
    figures = column.figures
    steps = [abs(one - other) for one, other in pairwise(figures)]
    if len(figures) < 4:
        return bool(steps) and max(steps) <= _STEADY // 2
    return sum(step <= _STEADY for step in steps) >= 0.9 * len(steps)


def _follows_results(roles: Roles, column: Candidate) -> bool:
    """Whether a rating beyond the result rises on each row with a win and falls with a loss."""
    before, after = _agreements(roles, column)
    beyond = column.index > roles.columns.get("result", 0)
    return beyond and all(after) and len(after) > max(sum(before), 1)


def _moves_with_results(roles: Roles, column: Candidate, *, astray: bool) -> bool:
    """As one's own rating does, in small steps. A few opponents' may do so by chance, so it takes
    several steps both ways, unless the column is `astray`: not beside the opponents' names."""
    steps = [later - earlier for earlier, later in pairwise(column.figures)] or [0]
    if max(map(abs, steps)) > _STEADY or not (astray or min(steps) < 0 < max(steps)):
        return False
    fewest = 1 if astray else 4
    return any(all(each) and len(each) >= fewest for each in _agreements(roles, column))


def _agreements(roles: Roles, column: Candidate) -> tuple[list[bool], list[bool]]:
    """For each win or loss, whether the rating moves its way: in the next row, and in its own."""
    result = next((c for c in roles.candidates if c.index == roles.columns.get("result")), None)
    if result is None or len(column.figures) != len(column.cells):
        return [], []
    worded = {"win": 2, "loss": 0}
    scores = [worded.get(meaning("results", cell), halves(cell)) for cell in result.cells]
    steps = [later - earlier for earlier, later in pairwise(column.figures)]

    def agreeing(own: list[int | None]) -> list[bool]:
        pairs = zip(steps, own, strict=False)
        return [step * (score - 1) > 0 for step, score in pairs if score == 0 or score == 2]

    return agreeing(scores), agreeing(scores[1:])

"""The rules for a list of games, where each detail stands twice: once for each side."""

from collections import defaultdict

from elocalc.model.languages import meaning
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.readers.headings import label
from elocalc.readers.tables.roles.candidates import NEARLY_ALL, USUAL_RATINGS, Candidate
from elocalc.readers.tables.roles.choice import Roles, Rule, headings_of
from elocalc.readers.tables.roles.second_game import find_second_game
from elocalc.readers.tables.roles.terms import (
    FACTS,
    LADDER,
    NAMES,
    NUMBERED,
    SCORES,
    SIDES,
    Holds,
    Owner,
    Strength,
)
from elocalc.readers.tables.scores import halves, is_outcome
from elocalc.readers.tables.words import settle

_UNSAID = [Owner.UNSAID]


def find_sides(roles: Roles) -> None:
    """Sets `roles.sides` if the table has two. First and second are then White and Black."""
    _set_teams_apart(roles)
    pair = _headed_pair(roles) or _pair_of_names(roles) or _half_known_pair(roles)
    if pair is None:
        return
    roles.coloured, sides = pair == SIDES, LADDER if pair == LADDER else SIDES
    places = [roles.holding(*NAMES, Holds.ID, of=[owner])[0].index for owner in pair]
    roles.sides = sides if places[0] < places[1] else sides[::-1]
    owners = dict(zip(NUMBERED, roles.sides, strict=True)) | dict(zip(pair, sides, strict=True))
    for each in roles.holding(*Holds):
        if roles.coloured and each.owner in NUMBERED and each.what is Holds.PLAYER:
            roles.revise(each, what=Holds.TEAM)
        else:
            roles.revise(each, owner=owners.get(each.owner, each.owner))
        if each.what is Holds.LIKE_RATINGS and not each.heading and each.index - 1 in places:
            roles.revise(each, what=Holds.RATING)


def _set_teams_apart(roles: Roles) -> None:
    """`Home` and `Away` are teams where other columns have the players."""
    players = roles.holding(Holds.PLAYER, of=_UNSAID)[1:]
    players += roles.holding(Holds.PLAYER, of=[Owner.OPPONENT])
    for owner in NUMBERED:
        columns = roles.holding(Holds.PLAYER, of=[owner])
        for each in columns if len(columns) > 1 or players else ():
            if meaning("owners", each.heading) and each.heading.isalpha() and not each.is_named:
                roles.revise(each, what=Holds.TEAM)


def _headed_pair(roles: Roles) -> tuple[Owner, Owner] | None:
    for pair in (SIDES, NUMBERED, LADDER):
        if all(roles.holding(*NAMES, Holds.ID, of=[owner]) for owner in pair):
            return pair
    return None


def _pair_of_names(roles: Roles) -> tuple[Owner, Owner] | None:
    """A pairing list: `Name Rtg Result Name Rtg`."""
    names = roles.holding(Holds.SURNAME, of=_UNSAID) or roles.holding(Holds.PLAYER, of=_UNSAID)
    names += roles.holding(Holds.PLAYER, of=[Owner.SECOND])  # pandas writes `Name`, `Name.1`
    alike = len({each.heading.lower().rstrip(".12") for each in names}) == 1
    two_sided = any(c.mostly(lambda text: len(text) > 2) for c in roles.holding(Holds.RESULT))
    if len(names) != 2 or not roles.holding(*SCORES) or not (alike or two_sided):
        return None
    if roles.holding(*NAMES, Holds.RATING, of=[Owner.OPPONENT]):
        return None
    for each, side in zip(names, SIDES, strict=True):
        roles.revise(each, owner=side)
    given = roles.holding(Holds.PLAYER, of=_UNSAID)
    for each in given if len(given) == 2 else ():
        roles.revise(each, what=Holds.GIVEN_NAME)
    return SIDES


def _half_known_pair(roles: Roles) -> tuple[Owner, Owner] | None:
    """One side's heading is known, as `Visitante` is beside `Local`. The other side's column has
    some of the same names, or is the only other text between two columns of ratings."""
    known = roles.holding(Holds.PLAYER, of=[*SIDES, *NUMBERED])
    others = roles.holding(Holds.PLAYER, of=[Owner.UNSAID, Owner.OPPONENT])
    if len(known) != 1 or others or not _holds_names(known[0]):
        return None
    (side,) = known
    texts = [each for each in roles.holding(Holds.NOTHING) if each.heading and _holds_names(each)]
    found = [each for each in texts if not set(each.values).isdisjoint(side.values)]
    found = found or (texts if len(roles.holding(Holds.RATING)) == 2 else [])
    pair = SIDES if side.owner in SIDES else NUMBERED
    if len(found) != 1:
        if texts:
            roles.ask("white" if side.owner is pair[1] else "black", found or texts)
        return None
    (other,), owner = found, pair[side.owner is pair[0]]
    words = {*fold(other.heading).split()}
    for each in roles.holding(*Holds):
        if each is other or (words and words <= {*fold(each.heading).split()}):  # `Elo local`
            roles.revise(each, owner=owner, qualifiers=each.qualifiers - other.qualifiers)
    roles.revise(other, what=Holds.PLAYER)
    return pair


def _holds_names(column: Candidate) -> bool:
    return column.mostly(lambda text: len(text) > 2 and not text[0].isdigit(), NEARLY_ALL)


def _own_by_initial(roles: Roles) -> None:
    """`Elo W` and `Elo B`, in the language of the other headings."""
    columns = roles.holding(*Holds, of=[Owner.INITIAL])
    for each in roles.holding(Holds.RATING, of=_UNSAID) if columns else ():
        if fold(each.heading).endswith(" n"):  # beside `Elo B`, it is Negras and not national
            roles.revise(each, qualifiers=each.qualifiers - {"national"})
    initials = [label(each.heading).owner.removeprefix(":") for each in columns]
    colours = settle("colours", initials, roles.languages)
    for each, initial in zip(columns, initials, strict=True):
        sure = roles.coloured and len(colours[initial]) == 1
        roles.revise(each, owner=Owner(colours[initial][0]) if sure else Owner.UNSAID)


def _own_by_place(roles: Roles) -> None:
    """Of two like columns that do not say whose they are, the first is the first side's."""
    for what in (Holds.RATING, Holds.GIVEN_NAME, *FACTS):
        plain = roles.holding(what, of=_UNSAID)
        lacking = [side for side in roles.sides if not roles.holding(what, of=[side])]
        groups: dict[object, list[Candidate]] = defaultdict(list)
        for each in plain:
            groups[each.heading.lower(), each.qualifiers].append(each)
        for group in groups.values():
            for at, each in enumerate(group if len(group) % 2 == 0 else ()):
                roles.revise(each, owner=roles.sides[2 * at // len(group)])
        # An `Old rating` and a `Rating` are one player's, and a lone `ID` is the game's.
        stages = {"before" in each.qualifiers for each in plain}
        after = any("after" in each.qualifiers for each in plain)
        if len(plain) == len(groups) == len(lacking) and len(stages) == 1 and not after:
            for each, side in zip(plain, lacking, strict=True):
                roles.revise(each, owner=side)


def _give_players(roles: Roles) -> None:
    for side in LADDER if Owner.WINNER in roles.sides else SIDES:
        roles.give_name(side.value, [side])
        roles.give_rating(f"{side}_rating", [side])
        for fact in FACTS:
            among = roles.holding(fact, of=[side])
            roles.give(f"{side}_{fact}", among, lambda column: column.scale == "fide")


def _own_scores_that_add_up(roles: Roles) -> None:
    for what in (Holds.RESULT, Holds.SCORE, Holds.POINTS):
        both = roles.holding(what, of=_UNSAID)
        if len(both) == 2 and _add_up(*both):
            for each, side in zip(both, roles.sides, strict=True):
                roles.revise(each, owner=side)


def _give_result(roles: Roles) -> None:
    """It is one column, White's score, or the winner's name."""
    ladder = Owner.WINNER in roles.sides
    owners = [Owner.UNSAID, Owner.WINNER if ladder else Owner.WHITE]
    among = [each for each in roles.holding(*SCORES, of=owners) if _may_be_results(each)]
    winners = [] if ladder else roles.holding(Holds.PLAYER, of=[Owner.WINNER])
    if winners and not any(each.is_named or each.mostly(is_outcome) for each in among):
        among = winners
    chosen = roles.give_result(among or roles.holding(Holds.SCORE, of=owners))
    if chosen and among and not ladder:
        blacks = roles.holding(*SCORES, of=[Owner.BLACK])
        like = [c for c in blacks if c.what is chosen.what or c.strength >= Strength.EXACT]
        # One heading may span `1`, a dash and `0`.
        blank = [each for each in roles.holding(Holds.NOTHING) if not each.heading]
        after = [c for c in blank if c.index - chosen.index in (1, 2) and _add_up(chosen, c)]
        roles.give("black_score", like or after)


def _may_be_results(column: Candidate) -> bool:
    if column.what is Holds.SCORE:
        return not column.values or column.mostly(is_outcome)
    return column.what is Holds.RESULT or column.only(is_outcome)


def _add_up(one: Candidate, other: Candidate) -> bool:
    """Whether most rows share one point between the two columns."""
    pairs = zip(map(halves, one.cells), map(halves, other.cells), strict=True)
    sums = [a + b for a, b in pairs if a is not None and b is not None]
    return 2 * sums.count(2) > len(sums)


def _give_ratings_of_a_log(roles: Roles) -> None:
    """A player's own log names White and Black, but has `My rating` and `Opponent's rating`."""
    if roles.coloured and not roles.columns.keys() & {"white_rating", "black_rating"}:
        has_opponents = roles.holding(Holds.PLAYER, of=[Owner.OPPONENT])
        roles.give_rating("opponent_rating", [Owner.OPPONENT, *(_UNSAID if has_opponents else ())])
        roles.give_rating("own_rating", [Owner.OWN])


def _ask_about_unread_ratings(roles: Roles) -> None:
    """Two such columns are likely the players' ratings. One may be anything, and is only named."""
    if all(f"{side}_rating" in roles.columns for side in roles.sides):
        return
    left = roles.holding(Holds.RATING, Holds.LIKE_RATINGS)
    usable = [each for each in left if each.figures and "after" not in each.qualifiers]
    roles.mention("columns_unread", usable)
    likely = [each for each in usable if max(each.figures) in USUAL_RATINGS]
    if len(likely) > 1 and not any(role.endswith("rating") for role in roles.columns):
        why = Message("The figures under {columns} may be ratings.", columns=headings_of(likely))
        fix = Message(
            "If so, head them {one}_rating and {other}_rating.",
            one=roles.sides[0].value,
            other=roles.sides[1].value,
        )
        roles.object_to(likely, why, fix)


RULES: tuple[Rule, ...] = (
    _own_by_initial,
    _own_by_place,
    _give_players,
    find_second_game,
    _own_scores_that_add_up,
    _give_result,
    _give_ratings_of_a_log,
    _ask_about_unread_ratings,
)

"""The roles in a list of games, where each detail stands twice: once for each side."""

from collections import defaultdict

from elocalc.model.columns import DETAILS
from elocalc.model.errors import quote
from elocalc.model.languages import meaning
from elocalc.model.names import fold
from elocalc.readers.headings import SCORES, SIDES
from elocalc.readers.tables.roles.candidates import Candidate, Strength, is_outcome
from elocalc.readers.tables.roles.choice import Roles, halves
from elocalc.readers.tables.words import settle

LADDER = ("winner", "loser")
_NUMBERED = ("first", "second")
_NAMES = ("player", "surname")


def find_sides(roles: Roles) -> bool:
    """Gives the roles and answers True if the table has two sides."""
    pair = _pair(roles) or _half_known_pair(roles)
    if pair is None:
        return False
    sides = LADDER if pair == LADDER else SIDES
    places = {
        side: min(each.index for each in roles.holding(*_NAMES, "id", owners=[owner]))
        for side, owner in zip(sides, pair, strict=True)
    }
    left, right = sorted(sides, key=places.__getitem__)
    owners = dict(zip(_NUMBERED, (left, right), strict=True)) | dict(zip(pair, sides, strict=True))
    initials = {each.owner[1:] for each in roles.candidates if each.owner.startswith(":")}
    for initial, found in settle("colours", initials, roles.languages).items():
        owners[f":{initial}"] = found[0] if len(found) == 1 and pair == SIDES else ""
    for each in roles.candidates:
        teams = pair == SIDES and each.owner in _NUMBERED and each.what == "player"
        each.owner = "team" if teams else owners.get(each.owner, each.owner)
        if each.what == "figures" and not each.heading and each.index - 1 in places.values():
            each.what = "rating"
    for detail in DETAILS:
        _by_place(
            roles.holding(detail, owners=[""]), roles.holding(detail, owners=sides), left, right
        )
    for side in sides:
        roles.give_name(side, [side])
        roles.give_rating(f"{side}_rating", roles.holding("rating", owners=[side]))
        for detail in set(DETAILS) - {"rating", "given_name"}:
            among = roles.holding(detail, owners=[side])
            roles.give(f"{side}_{detail}", among, lambda column: (column.scale == "fide",))
    _result(roles, sides, left, right)
    if pair == SIDES and not roles.columns.keys() & {"white_rating", "black_rating"}:
        theirs = ["opponent", *[""] * bool(roles.holding("player", owners=["opponent"]))]
        roles.give_rating("opponent_rating", roles.holding("rating", owners=theirs))
        roles.give_rating("own_rating", roles.holding("rating", owners=["own"]))
    if not all(f"{side}_rating" in roles.columns for side in sides):
        for each in roles.holding("rating", "figures"):
            if each.figures and "after" not in each.qualifiers:
                roles.findings.add("columns_unread", quote(each.heading or f"#{each.index + 1}"))
    roles.coloured = pair == SIDES
    return True


def _pair(roles: Roles) -> tuple[str, str] | None:
    # `Home` and `Away` are teams where other columns have the players.
    players = roles.holding("player", owners=[""])[1:] + roles.holding(
        "player", owners=["opponent"]
    )
    for owner in _NUMBERED:
        columns = roles.holding("player", owners=[owner])
        for each in columns if len(columns) > 1 or players else ():
            bare = meaning("owners", each.heading) and each.heading.isalpha()
            each.what = "team" if bare and each.strength is not Strength.NAMED else each.what
    for pair in (SIDES, _NUMBERED, LADDER):
        if all(roles.holding(*_NAMES, "id", owners=[owner]) for owner in pair):
            return pair
    # A pairing list: `Name Rtg Result Name Rtg`.
    names = roles.holding("surname", owners=[""]) or roles.holding("player", owners=[""])
    names = names + roles.holding("player", owners=["second"])  # pandas writes `Name`, `Name.1`
    alike = len({each.heading.lower().rstrip(".12") for each in names}) == 1
    two_sided = any(each.mostly(lambda text: len(text) > 2) for each in roles.holding("result"))
    if len(names) != 2 or not roles.holding(*SCORES) or not (alike or two_sided):
        return None
    if roles.holding(*_NAMES, "rating", owners=["opponent"]):
        return None
    names[0].owner, names[1].owner = SIDES
    given = roles.holding("player", owners=[""])
    for each in given if len(given) == 2 else ():
        each.what = "given_name"
    return SIDES


def _half_known_pair(roles: Roles) -> tuple[str, str] | None:
    """One side's heading is known, as `Visitante` is beside `Local`. The other side's column has
    some of the same names, or is the only other text between two columns of ratings."""
    known = roles.holding("player", owners=[*SIDES, *_NUMBERED])
    others = roles.holding("player", owners=["", "opponent"])
    if len(known) != 1 or others or not _holds_names(known[0]):
        return None
    (side,) = known
    texts = [each for each in roles.holding("") if each.heading and _holds_names(each)]
    found = [each for each in texts if not set(each.values).isdisjoint(side.values)]
    found = found or (texts if len(roles.holding("rating")) == 2 else [])
    pair = SIDES if side.owner in SIDES else _NUMBERED
    if len(found) != 1:
        if texts:
            roles.ask("white" if side.owner == pair[1] else "black", found or texts)
        return None
    (other,), owner = found, pair[side.owner == pair[0]]
    words, qualifiers = {*fold(other.heading).split()}, other.qualifiers
    other.what = "player"
    for each in roles.candidates:
        if each is other or (words and words <= {*fold(each.heading).split()}):  # `Elo local`
            each.owner, each.qualifiers = owner, each.qualifiers - qualifiers
    return pair


def _holds_names(column: Candidate) -> bool:
    return column.mostly(lambda text: len(text) > 2 and not text[0].isdigit(), 0.9)


def _by_place(plain: list[Candidate], owned: list[Candidate], left: str, right: str) -> None:
    """Of two like columns that do not say whose they are, the first is the first side's."""
    groups: dict[object, list[Candidate]] = defaultdict(list)
    for each in plain:
        groups[each.heading.lower(), each.qualifiers].append(each)
    single = [group[0] for group in groups.values() if len(group) == 1]
    single = [each for each in single if "after" not in each.qualifiers]
    lacking = [side for side in (left, right) if all(each.owner != side for each in owned)]
    for group in groups.values():
        for at, each in enumerate(group if len(group) % 2 == 0 else ()):
            each.owner = left if 2 * at < len(group) else right
    # An `Old rating` and a `Rating` are one player's, and a lone `ID` is the game's.
    stages = {"before" in each.qualifiers for each in single}
    if len(single) == len(lacking) and len(stages) == 1 and len(plain) == len(single):
        for each, side in zip(single, lacking, strict=True):
            each.owner = side


def _result(roles: Roles, sides: tuple[str, str], left: str, right: str) -> None:
    """One column, a column for each side's score, or the winner's name."""
    for what in SCORES[:3]:
        both = roles.holding(what, owners=[""])
        if len(both) == 2 and _add_up(*both):
            both[0].owner, both[1].owner = left, right
    among = [
        each
        for each in roles.holding(*SCORES, owners=["", sides[0]])
        if each.what == "result"
        or (each.what == "score" and not each.values)
        or each.mostly(is_outcome, 0.5 if each.what == "score" else 1)
    ]
    winners = roles.holding("player", owners=["winner"]) if sides == SIDES else []
    if winners and not any(
        each.strength is Strength.NAMED or each.mostly(is_outcome) for each in among
    ):
        among = winners
    roles.give_result(among or roles.holding("score", owners=["", sides[0]]))
    chosen = next((each for each in among if each.index == roles.columns.get("result")), None)
    if chosen and sides == SIDES:
        others = roles.holding(*SCORES, owners=["black"])
        like = [c for c in others if c.what == chosen.what or c.strength >= Strength.EXACT]
        # One heading may span `1`, a dash and `0`.
        after = [c for c in roles.holding("") if not c.heading and 0 < c.index - chosen.index < 3]
        roles.give("black_score", like or [each for each in after if _add_up(chosen, each)])


def _add_up(one: Candidate, other: Candidate) -> bool:
    pairs = zip(map(halves, one.cells), map(halves, other.cells), strict=True)
    sums = [a + b for a, b in pairs if a is not None and b is not None]
    return 2 * sums.count(2) > len(sums)

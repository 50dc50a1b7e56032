"""What is done to members: their details, a new name, merging and splitting."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from elocalc.lists.standings import own_columns
from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.identity import is_bye, is_unknown, visible
from elocalc.model.inputs import Input
from elocalc.service.club import rating
from elocalc.service.club.document import SIDES, Club, Record, is_sound, put


def parse_name(value: object, field: str) -> str:
    if not (name := visible(values.parse_text(value, field))):
        raise InputError("The name is missing. Type it.", field)
    if is_bye(name) or is_unknown(name):
        raise InputError(f"{quote(name)} stands for no player. Type a name.", field)
    return name


NAME = Input("name", "Name", "", "text", parse_name)
_DETAILS = (
    Input(
        "section", "Sections", "Such as Juniors. Several take commas.", "text", values.parse_text
    ),
    Input("rating", "Start rating", "Before their first game here.", "number", values.parse_rating),
)


def inputs(club: Club) -> list[Input]:
    """A member's form under the club's system."""
    system = rating.system_of(club)
    own = [each for each in system.inputs if each.name in own_columns(system)]
    return [NAME, *_DETAILS, *(replace(each, default="") for each in own)]


def save(club: Club, uid: str, typed: Mapping[str, str]) -> Record:
    """Change a member, or without a `uid` add one. Their old name becomes an alias."""
    name = parse_name(typed.get(NAME.name, ""), NAME.name)
    member = club.member(uid) if uid else None
    _check_free(club, name, member, NAME.name)
    member = member or club.add_member(name)
    spellings = [*member.get("aliases", ()), member["name"]]
    member["name"] = name
    put(member, "aliases", [each for each in spellings if each != name])
    if typed.get("rating", "").strip() and not member.get("rating"):
        member[rating.AT_FIRST_GAME] = True
    for each in inputs(club)[1:]:
        if each.name in typed:
            put(member, each.name, values.parse_text(typed[each.name], each.name))
    rating.check(replace(club, members=[member]))
    return member


def _check_free(club: Club, name: str, member: Record | None, field: str) -> None:
    if (owner := club.member_called(name)) and owner is not member:
        whose = "a member" if owner["name"] == name else f"a spelling of {quote(owner['name'])}"
        raise InputError(f"{quote(name)} is {whose} already. Type another name, or merge.", field)


def add_alias(member: Record, alias: str) -> None:
    if alias != member["name"]:
        member["aliases"] = list(dict.fromkeys([*member.get("aliases", ()), alias]))


def games_of(club: Club, member: Record) -> list[Record]:
    names = {member["name"], *member.get("aliases", ())}
    return [game for game in club.counted if game["white"] in names or game["black"] in names]


def merge(club: Club, uid: str, into: str) -> Record:
    """The member called `into` takes this one's games, and any details that they lack."""
    member, kept = club.member(uid), club.member_called(visible(into))
    if not kept or kept is member:
        raise InputError("Choose another member from the list.", "into")
    theirs = {game["uid"] for game in games_of(club, kept)}
    if met := next((game for game in games_of(club, member) if game["uid"] in theirs), None):
        raise InputError(
            f"These two played each other on {met['date']}, so they cannot be one. "
            "If that game is wrong, correct it first.",
            "into",
        )
    club.members.remove(member)
    for alias in (member["name"], *member.get("aliases", ())):
        add_alias(kept, alias)
    lent = {name: member[name] for name in rating.FACTS if name in member and name not in kept}
    if "rating" in lent and member.get(rating.AT_FIRST_GAME):
        lent[rating.AT_FIRST_GAME] = True
    kept |= lent
    kept["merged"] = [*kept.get("merged", ()), member | {"lent": lent}]
    return kept


def split_alias(club: Club, uid: str, alias: str) -> None:
    """A spelling is a member of its own again, with its games and all that it had."""
    member = club.member(uid)
    if alias not in member.get("aliases", ()):
        raise InputError(f"{quote(alias)} is no longer a spelling of this member's name.")
    merged = member.get("merged", ())
    before: Record = next((e for e in merged if is_sound(e, "members") and e["name"] == alias), {})
    put(member, "merged", [each for each in merged if each is not before])
    facts = {name: value for name, value in before.items() if name not in ("name", "lent")}
    for name, value in before.get("lent", {}).items():
        if member.get(name) == value:
            del member[name]
    put(facts, "aliases", [each for each in facts.get("aliases", ()) if each in member["aliases"]])
    leaving = {alias, *facts.get("aliases", ())}
    put(member, "aliases", [each for each in member["aliases"] if each not in leaving])
    club.add_member(alias, facts)


def split_games(club: Club, uid: str, name: str, games: Collection[str], since: str = "") -> int:
    """Give a namesake the games with these uids, and all from a day on. Returns how many."""
    member, name = club.member(uid), parse_name(name, "namesake")
    _check_free(club, name, None, "namesake")
    first = since and str(values.parse_date(since, "from"))
    theirs = [e for e in games_of(club, member) if e["uid"] in games or "" < first <= e["date"]]
    if not theirs:
        raise InputError("No game is chosen. Tick some, or give a day.", "from")
    known = club.spellings()
    for game in theirs:
        side = next(side for side in SIDES if known.get(game[side]) == member["name"])
        amend(game, {side: name})
    club.add_member(name)
    return len(theirs)


def amend(game: Record, cells: Mapping[str, str]) -> None:
    """A game from a file remembers what that said, so that the file does not undo this."""
    was = {name: game[name] for name in cells if game.get("file")} | game.get("was", {})
    game |= cells
    put(game, "was", {name: text for name, text in was.items() if text != game.get(name)})


def remove(club: Club, uid: str) -> Record:
    member = club.member(uid)
    if games_of(club, member):
        raise InputError("This member has games. Remove those first, or merge the member.")
    club.members.remove(member)
    return member


def drop_idle(club: Club, names: Iterable[str]) -> None:
    """A name that only a mistake brought in goes with its last game."""
    known, played = club.spellings(), club.games_played()
    idle = {known[name] for name in names if name in known and not played[known[name]]}
    club.members = [
        each for each in club.members if each["name"] not in idle or each.keys() - {"uid", "name"}
    ]

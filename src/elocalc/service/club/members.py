"""What is done to members: their details, a new name, merging and splitting."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date

from elocalc.lists.run import VISITOR
from elocalc.lists.standings import own_columns
from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.identity import is_bye, is_unknown, visible, without_id
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.readers.fields import player_id
from elocalc.service.club import rating
from elocalc.service.club.document import (
    LEFT,
    SIDES,
    Club,
    Record,
    count_edit,
    ids_of,
    is_sound,
    put,
    with_merged,
)


def parse_name(value: object, field: str) -> str:
    if not (name := visible(values.parse_text(value, field))):
        raise InputError(Message("The name is missing."), field, advice=Message("Type it."))
    if is_bye(name) or is_unknown(name):
        cause = Message("{name} stands for no player.", name=quote(name))
        raise InputError(cause, field, advice=Message("Type a name."))
    return name


NAME = Input("name", Message("Name"), "", "text", parse_name)
DETAILS = (
    Input(
        "section",
        Message("Sections"),
        Message("For example Juniors. Put commas between several."),
        "text",
        values.parse_text,
    ),
    Input(
        "rating",
        Message("Start rating"),
        Message("Their rating before their first game here."),
        "number",
        values.parse_rating,
    ),
    Input(
        "id",
        Message("ID"),
        Message("Their club number or FIDE ID. It is never published."),
        "text",
        values.parse_text,
    ),
    Input(
        "other_ids",
        Message("Other IDs"),
        Message("The IDs that they have in other files."),
        "text",
        values.parse_text,
    ),
    Input(
        LEFT,
        Message("Has left the club"),
        Message("Their games count, but they have no rank."),
        "flag",
        values.parse_flag,
    ),
    Input(
        VISITOR,
        Message("Is a visitor"),
        Message("Their games count, but they are not on the list or the website."),
        "flag",
        values.parse_flag,
    ),
)
_NO_FACTS = {"uid", "name", "edits", LEFT, VISITOR}


def system_inputs(club: Club) -> list[Input]:
    """The rest of a member's form, under the club's system."""
    system = rating.system_of(club)
    return [replace(each, default="") for each in system.inputs if each.name in own_columns(system)]


def save(club: Club, uid: str, typed: Mapping[str, str]) -> Record:
    """Change a member, or without a `uid` add one."""
    name = parse_name(typed.get(NAME.name, ""), NAME.name)
    member = club.member(uid) if uid else None
    _check_free(club, name, member, NAME.name)
    member = member or club.add_member(name)
    rename(member, name)
    if typed.get("rating", "").strip() and not member.get("rating"):
        member[rating.AT_FIRST_GAME] = True
    for each in (*DETAILS, *system_inputs(club)):
        if each.name in typed or each.kind == "flag":  # a form does not send an empty tick box
            put(member, each.name, values.parse_text(typed.get(each.name, ""), each.name))
    put(member, "id", player_id(member.get("id", "")))
    _check_ids(club, member)
    rating.check(replace(club, members=[member]))
    return member


def rename(member: Record, name: str) -> None:
    """Their old name becomes another spelling."""
    spellings = [*member.get("aliases", ()), member["name"]]
    member["name"] = name
    put(member, "aliases", [each for each in spellings if each != name])
    count_edit(member)


def _check_free(club: Club, name: str, member: Record | None, field: str) -> None:
    if not (owner := club.member_called(name)) or owner is member:
        return
    names = {"name": quote(name), "member": quote(owner["name"])}
    if owner["name"] == name:
        cause = Message("{name} is a member already.", **names)
    else:
        cause = Message("{name} is a spelling of {member} already.", **names)
    advice = Message("Merge the two if they are one person, or add a word that tells them apart.")
    raise InputError(cause, field, advice=advice)


def _check_ids(club: Club, member: Record) -> None:
    for id in ids_of(member):
        field = "id" if id == member.get("id") else "other_ids"
        if without_id(member["name"], id) != member["name"]:
            cause = Message("The name is published, so it must not hold the ID.")
            raise InputError(cause, NAME.name, advice=Message("Take the ID out of the name."))
        if owner := next((e for e in club.members if e is not member and id in ids_of(e)), None):
            cause = Message("{id} is the ID of {name}.", id=quote(id), name=quote(owner["name"]))
            raise InputError(cause, field, advice=Message("Correct it here or there."))


def drop_id(member: Record, id: str) -> None:
    if id in ids_of(member):
        put(
            member,
            "other_ids",
            ", ".join(e for e in ids_of(member) if e not in (id, member.get("id"))),
        )
        if member.get("id") == id:
            del member["id"]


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
        raise InputError(Message("Choose another member from the list."), "into")
    theirs = {game["uid"] for game in games_of(club, kept)}
    if met := next((game for game in games_of(club, member) if game["uid"] in theirs), None):
        raise InputError(
            Message(
                "These two played each other on {day}, so they cannot be one.",
                day=date.fromisoformat(met["date"]),
            ),
            "into",
            advice=Message("If that game is wrong, correct it first."),
        )
    club.members.remove(member)
    for alias in (member["name"], *member.get("aliases", ())):
        add_alias(kept, alias)
    lacking = (name for name in rating.FACTS if name not in (*kept, LEFT, VISITOR))
    lent = {name: member[name] for name in lacking if name in member}
    if "rating" in lent and member.get(rating.AT_FIRST_GAME):
        lent[rating.AT_FIRST_GAME] = True
    kept |= lent
    if not member.get(VISITOR):
        kept.pop(VISITOR, None)
    ids = dict.fromkeys([*ids_of(kept), *ids_of(member)])
    put(kept, "other_ids", ", ".join(each for each in ids if each != kept.get("id")))
    count_edit(kept)
    kept["merged"] = [*kept.get("merged", ()), member | {"lent": lent}]
    return kept


def split_alias(club: Club, uid: str, alias: str) -> None:
    """A spelling is a member of its own again, with its games and all that it had."""
    member = club.member(uid)
    if alias not in member.get("aliases", ()):
        cause = Message("{name} is no longer a spelling of this member's name.", name=quote(alias))
        raise InputError(cause)
    before: Record = next((e for e in with_merged(member) if e["name"] == alias), {})
    put(member, "merged", _without(member, before).get("merged"))
    facts = {name: value for name, value in before.items() if name not in ("name", "lent")}
    for id in set(ids_of(facts)).difference(ids_of(member)):  # it has gone to somebody else since
        drop_id(facts, id)
    for name, value in before.get("lent", {}).items():
        if member.get(name) == value:
            del member[name]
    for id in ids_of(before):
        drop_id(member, id)
    put(facts, "aliases", [each for each in facts.get("aliases", ()) if each in member["aliases"]])
    leaving = {alias, *facts.get("aliases", ())}
    put(member, "aliases", [each for each in member["aliases"] if each not in leaving])
    count_edit(member)
    club.add_member(alias, facts)


def _without(member: Record, merged: Record) -> Record:
    """A member without one of those who were merged into them, at first or at second hand."""
    others = [e for e in member.get("merged", ()) if e is not merged and is_sound(e, "members")]
    return member | {"merged": [_without(each, merged) for each in others]}


def split_games(club: Club, uid: str, name: str, games: Collection[str], since: str = "") -> int:
    """Give a namesake the games with these uids, and all from a day on. Returns how many."""
    member, name = club.member(uid), parse_name(name, "namesake")
    _check_free(club, name, None, "namesake")
    first = since and str(values.parse_date(since, "from"))
    theirs = [e for e in games_of(club, member) if e["uid"] in games or "" < first <= e["date"]]
    if not theirs:
        cause = Message("No game is chosen.")
        raise InputError(cause, "from", advice=Message("Tick some, or give a day."))
    known = club.spellings()
    for game in theirs:
        side = next(side for side in SIDES if known.get(game[side]) == member["name"])
        amend(game, {side: name})
    club.add_member(name, {"called": member["name"]})
    return len(theirs)


def amend(game: Record, cells: Mapping[str, str]) -> None:
    """The game remembers what it was, so that its file or an old backup does not undo this."""
    was = {name: game[name] for name in cells} | game.get("was", {})
    count_edit(game)
    game |= cells
    put(game, "was", {name: text for name, text in was.items() if text != game.get(name)})


def remove(club: Club, uid: str) -> Record:
    member = club.member(uid)
    if games_of(club, member):
        advice = Message("Tick that they have left the club, or merge them with another member.")
        raise InputError(Message("This member has games."), advice=advice)
    club.members.remove(member)
    return member


def drop_idle(club: Club, names: Iterable[str]) -> None:
    """A name that only a mistake brought in goes with its last game."""
    known, played = club.spellings(), club.games_played()
    idle = {known[name] for name in names if name in known and not played[known[name]]}
    club.members = [
        each for each in club.members if each["name"] not in idle or each.keys() - _NO_FACTS
    ]

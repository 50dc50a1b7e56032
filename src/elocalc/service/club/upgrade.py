"""Members whom an earlier release called "Name (ID)", which put the ID on the published site."""

from collections.abc import Iterator, Mapping

from elocalc.lists.addresses import address
from elocalc.model.identity import without_id
from elocalc.service.club.document import (
    SIDES,
    Club,
    Record,
    free_name,
    free_uid,
    is_sound,
    with_merged,
)


def open_club(data: object) -> Club:
    """A document of any release, as today's."""
    club = Club.of(data)
    taken = set(club.spellings())
    plain = dict(_spellings_with_ids(club))
    if not plain:
        return club
    new: dict[str, str] = {}
    for spelling, name in plain.items():
        new[spelling] = free_name(name, taken)
        taken.add(new[spelling])
    uids = {each["uid"] for each in club.members}
    club.members = [_renamed(each, plain, new, uids) for each in club.members]
    for game in club.games:
        game |= _sides(game, new)
        if "was" in game:
            game["was"] = game["was"] | _sides(game["was"], new)
    return club


def _spellings_with_ids(club: Club) -> Iterator[tuple[str, str]]:
    """Each with the name that it was made from."""
    for member in club.members:
        records = list(with_merged(member))
        ids = {str(each.get("id")) for e in records for each in (e, e.get("filed", {}))}
        for spelling in (member["name"], *member.get("aliases", ())):
            for id in ids:
                if (plain := without_id(spelling, id)) != spelling:
                    yield spelling, plain


def _renamed(
    member: Record, plain: Mapping[str, str], new: Mapping[str, str], uids: set[str]
) -> Record:
    spellings = [member["name"], *member.get("aliases", ())]
    if not (old := next((each for each in spellings if each in new), "")):
        return member
    member = member | {"name": new.get(member["name"], member["name"])}
    if "aliases" in member:
        member["aliases"] = [new.get(each, each) for each in member["aliases"]]
    if "merged" in member:
        member["merged"] = [
            _renamed(each, plain, new, uids) if is_sound(each, "members") else each
            for each in member["merged"]
        ]
    if new[old] != plain[old]:
        member["called"] = plain[old]
    if member["uid"].startswith(address(old)):
        member["uid"] = free_uid(address(member["name"]), uids)
        uids.add(member["uid"])
    return member


def _sides(game: Record, new: Mapping[str, str]) -> Record:
    return {side: new[game[side]] for side in SIDES if game.get(side) in new}

"""Two backups of one club, joined: what is here stays, and what only the other has is added."""

from elocalc.model.identity import any_order
from elocalc.service.club import members
from elocalc.service.club import pairing as alike
from elocalc.service.club.document import Club
from elocalc.service.club.pairing import GameMatcher


def merge(club: Club, other: Club) -> None:
    club.name = club.name or other.name
    if not club.settings and not club.games:
        club.settings = other.settings
    club.others = other.others | club.others
    _merge_members(club, other)
    files, held = {each["uid"] for each in club.files}, {game["uid"] for game in club.games}
    club.files += [each for each in other.files if each["uid"] not in files]

    # A game that both were given, each in their own way, has two uids.
    theirs = {game["uid"] for game in other.games}
    rows = [game for game in other.games if game["uid"] not in held]
    ours = [game for game in club.games if game["uid"] not in theirs]
    for version in (dict, alike.as_filed):
        pairing = GameMatcher([version(row) for row in rows], club.spellings())
        for test in (alike.in_all, alike.in_core, alike.in_days_outcome):
            for filed in (False, True):
                pairing.pair(ours, test, "", strict=True, filed=filed)
        rows = [row for at, row in enumerate(rows) if at not in pairing.found]
        ours = pairing.unpaired(ours)
    club.games += rows


def _merge_members(club: Club, other: Club) -> None:
    """One member is known by any of their spellings, in any order of its words."""
    by_name = {each["name"]: each for each in club.members}
    known = {spelling: by_name[name] for spelling, name in club.spellings().items()}
    theirs = other.spellings()
    loosely = {any_order(name): each for name, each in known.items() if name not in theirs}
    for each in other.members:
        spellings = [each["name"], *each.get("aliases", ())]
        same = [known.get(name) for name in spellings] + [loosely.get(any_order(each["name"]))]
        if not (member := next(filter(None, same), None)):
            member = club.add_member(each["name"], {"uid": each["uid"]})
        for name, value in each.items():
            if name not in ("aliases", "merged"):
                member.setdefault(name, value)
        for name in spellings:
            if known.setdefault(name, member) is member:
                members.add_alias(member, name)

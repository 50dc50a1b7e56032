"""What a reviewed arrival does to the members: who joins, and what changes about the others."""

from elocalc.lists.run import VISITOR
from elocalc.model import values
from elocalc.model.identity import id_kind
from elocalc.model.sameness import Choice
from elocalc.service.club import members, rating
from elocalc.service.club.arrival import Entrant
from elocalc.service.club.document import LEFT, Club, Record, count_edit, ids_of, put
from elocalc.service.club.member_sheet import NO_COLUMN
from elocalc.service.club.reading import START
from elocalc.service.club.review import START_OF, Review

_OWN_TO_A_BACKUP = ("name", "aliases", "merged")


def add_members(review: Review) -> int:
    """Add the new members, spellings and IDs. Returns how many members are new."""
    club, arrival, people = review.club, review.arrival, review.people
    by_name, known = {each["name"]: each for each in club.members}, club.spellings()
    new: set[str] = set()
    strangers, are_visitors = review.strangers, review.are_visitors
    for asked in sorted(review.asked, key=lambda each: people.meant[each.key] != each.new_name):
        name, entrant = people.meant[asked.key], asked.entrant
        if name not in by_name:
            by_name[name] = club.add_member(name, {"uid": entrant.told.get("uid")})
            put(by_name[name], "called", entrant.name * (name == asked.new_name != entrant.name))
            new.add(name)
        if entrant.name not in (*new, entrant.id) and entrant.name not in known:
            members.add_alias(by_name[name], entrant.name)
            known[entrant.name] = name
    owned = {id for each in club.members for id in ids_of(each)}
    for key, entrant in sorted(arrival.entrants.items(), key=lambda each: each[1].listed is None):
        if member := by_name.get(people.meant[key]):
            if member["name"] in new:
                _fill(member, entrant, has_games=bool(arrival.games) and not arrival.backup)
            is_asked = entrant.listed is not None and member["name"] not in new
            for id in filter(None, ("" if is_asked else entrant.id, entrant.facts.get("id", ""))):
                if id not in owned:
                    add_id(member, id, is_second=people.numbered_apart)
                    owned.add(id)
    for each in strangers:
        if each.new_name in new:
            member, field = by_name[each.new_name], START_OF + each.key
            put(member, VISITOR, "yes" * are_visitors)
            if typed := review.answers.get(field, "").strip():
                member["rating"] = str(values.parse_rating(typed, field))
                member |= {rating.AT_FIRST_GAME: True, rating.NEWCOMER: True}
    return len(new)


def _fill(member: Record, entrant: Entrant, *, has_games: bool) -> None:
    if has_games and "rating" in entrant.told.keys() - member.keys():
        member[rating.AT_FIRST_GAME] = True
    for fact, value in entrant.told.items():
        if fact not in ("id", *_OWN_TO_A_BACKUP):
            member.setdefault(fact, value)


def add_id(member: Record, id: str, *, is_second: bool) -> None:
    """An ID of the kind that they have corrects it. The old one is kept, as old files have it."""
    first, ids = member.get("id", ""), ids_of(member)
    if not is_second and (not first or id_kind(first) == id_kind(id)):
        member["id"] = id
    others = (each for each in dict.fromkeys([*ids, id]) if each != member.get("id"))
    put(member, "other_ids", ", ".join(others))


def change_members(review: Review) -> int:
    """Follow the answers on new names and details. Returns how many members changed."""
    club, arrival, people = review.club, review.arrival, review.people
    by_name, changed = {each["name"]: each for each in club.members}, set()
    for detail in review.details:
        member, fact, value, _ = detail
        if fact == LEFT and value and not arrival.backup:
            member.pop("filed", None)  # so that nobody is asked about twice
        if review.choice(detail) is not Choice.TAKE:
            continue
        if fact == "name":
            members.rename(member, value)
        elif fact == "id" and value:
            for other in club.members:
                members.drop_id(other, value)
            add_id(member, value, is_second=people.numbered_apart)
        else:
            if fact == "rating" and fact not in member:
                put(member, rating.AT_FIRST_GAME, bool(arrival.games))
            put(member, fact, value)
        count_edit(member)
        changed.add(member["uid"])
    for key, entrant in arrival.entrants.items():
        member = by_name.get(people.meant[key], {})
        if entrant.listed is not None and not arrival.backup:
            member["filed"] = entrant.listed
    for old, new in people.renames.items():
        members.rename(by_name[old], new)
        changed.add(by_name[old]["uid"])
    if (sheets := arrival.sheets).is_chosen_by_user:
        club.settings[START] = sheets.chosen.key if sheets.chosen else NO_COLUMN
    return len(changed)


def finish_backup(review: Review, backup: Club) -> None:
    """Take a backup's spellings, its merges of members, its sources and what the club lacks."""
    club = review.club
    for theirs in backup.members:
        member = club.member_called(review.people.meant[theirs["name"]])
        for alias in theirs.get("aliases", ()) if member else ():
            _take_spelling(club, member or {}, alias)
    held = {each["uid"] for each in club.files}
    club.files += [each for each in backup.files if each["uid"] not in held]
    club.name = club.name or backup.name
    club.settings = club.settings or backup.settings
    club.others = backup.others | club.others


def _take_spelling(club: Club, member: Record, alias: str) -> None:
    other = club.member_called(alias)
    if other is None:
        members.add_alias(member, alias)
    elif other is not member and not members.games_of(club, other):
        members.merge(club, other["uid"], member["name"])

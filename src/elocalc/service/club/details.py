"""What an arrival would change about members: a fact, a name, or that they have left."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from elocalc.lists.run import VISITOR
from elocalc.model.sameness import Choice
from elocalc.service.club import rating
from elocalc.service.club.arrival import Arrival
from elocalc.service.club.document import LEFT, Club, Record, ids_of
from elocalc.service.club.member_sheet import Stage
from elocalc.service.club.members import games_of
from elocalc.service.club.names import People

_LASTING = ("section", "id", "born")  # facts that no game moves


class Detail(NamedTuple):
    member: Record
    fact: str
    value: str
    likelier: Choice = Choice.TAKE

    @property
    def key(self) -> str:
        return f"detail:{self.member['uid']}:{self.fact}"


def listed_members(club: Club, arrival: Arrival, people: People) -> Iterator[tuple[Record, Record]]:
    """Each member who has a row in the arrival, with that row."""
    by_name = {each["name"]: each for each in club.members}
    for key, entrant in arrival.entrants.items():
        if entrant.listed is not None and (member := by_name.get(people.meant[key])):
            yield member, entrant.listed


def of_sheet(
    club: Club, arrival: Arrival, people: People, todays: Callable[[], Mapping[str, float]]
) -> list[Detail]:
    """What a sheet of members says otherwise than before. `todays` gives the club's ratings."""
    listed = list(listed_members(club, arrival, people))
    has_sections = any("section" in row for _, row in listed)
    found = []
    for member, row in listed:
        filed = member.get("filed", {})
        if has_sections and member.get("section") and "section" in filed:
            row = {"section": "", **row}  # its cell may have been cleared
        for fact, value in row.items():
            is_known = value in ids_of(member) if fact == "id" else value == member.get(fact)
            if not is_known and value != filed.get(fact):
                found.append(Detail(member, fact, value))
        if member.get(LEFT) and "filed" not in member:
            found.append(Detail(member, LEFT, ""))
        if member.get(VISITOR) and VISITOR not in row:
            found.append(Detail(member, VISITOR, ""))
    moved = _moved_by_games(club, arrival, found, len(listed), todays)
    return [
        each._replace(likelier=Choice.KEEP)
        if each.member["name"] in moved and each.fact not in (*_LASTING, LEFT, VISITOR)
        else each
        for each in found
    ]


def _moved_by_games(
    club: Club,
    arrival: Arrival,
    found: list[Detail],
    rows: int,
    todays: Callable[[], Mapping[str, float]],
) -> set[str]:
    """The members whose rating on the sheet seems to be today's, rather than a corrected start."""
    chosen, played = arrival.sheets.chosen, club.games_played()
    changed = [each for each in found if each.fact == "rating" and played[each.member["name"]]]
    names = {each.member["name"] for each in changed}
    if not changed or (chosen and chosen.stage is Stage.START):
        return set()
    had_one = sum("rating" in each.member.get("filed", {}) for each in changed)
    are_many = had_one > (1 if arrival.games else 2) and 3 * had_one > rows
    if are_many or (chosen and chosen.stage is Stage.TODAY):
        return names
    ratings = todays()
    near = {e.member["name"] for e in changed if _is_near(e.value, ratings.get(e.member["name"]))}
    return names if 2 * len(near) >= len(names) else near


def _is_near(value: str, figure: float | None) -> bool:
    return figure is not None and abs(float(value) - figure) <= 1


def leavers(
    club: Club, arrival: Arrival, people: People, without_games: Collection[str]
) -> list[Detail]:
    """Those whom the sheet had and now lacks. `without_games` have lost all their rows of games."""
    named = set(people.meant.values())
    listed = {member["name"] for member, _ in listed_members(club, arrival, people)}
    before = [each for each in club.members if "filed" in each]
    missing = {each["name"] for each in before} - listed
    if 2 * len(missing) > len(before):  # it is another sheet, such as that of the juniors
        missing = set()
    gone = missing | (set(without_games) - named)
    likelier = Choice.TAKE if len(gone) <= max(2, len(club.members) // 4) else Choice.KEEP
    return [
        Detail(each, LEFT, "yes", likelier)
        for each in club.members
        if each["name"] in gone and not each.get(LEFT)
    ]


def returners(club: Club, new_days: Mapping[str, str]) -> list[Detail]:
    """Those who had left, and play again. `new_days` has the day of each one's latest new game."""
    found = []
    for member in club.members:
        if member.get(LEFT) and (day := new_days.get(member["name"])):
            is_latest = all(game["date"] <= day for game in games_of(club, member))
            found.append(Detail(member, LEFT, "", Choice.TAKE if is_latest else Choice.KEEP))
    return found


def of_backup(club: Club, arrival: Arrival, people: People) -> list[Detail]:
    """What a backup says otherwise. The record that was edited more often is the likelier."""
    found, known = [], club.spellings()
    for member, theirs in listed_members(club, arrival, people):
        if theirs["uid"] != member["uid"] and theirs["name"] in member.get("aliases", ()):
            continue  # they were merged here
        is_newer = theirs.get("edits", 0) > member.get("edits", 0)
        for fact in ("name", *rating.FACTS):
            value = str(theirs.get(fact, ""))
            if value == member.get(fact, "") or not (value or is_newer):
                continue
            if fact == "name" and (
                member["name"] in people.renames
                or known.get(value, member["name"]) != member["name"]
                or (value in known and not is_newer)
            ):
                continue
            is_old = fact == "name" and member["name"] in theirs.get("aliases", ())
            is_blank = fact not in member and not member.get("edits")
            likelier = Choice.TAKE if is_newer or is_old or is_blank else Choice.KEEP
            found.append(Detail(member, fact, value, likelier))
    return found

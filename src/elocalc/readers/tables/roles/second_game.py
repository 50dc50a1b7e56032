"""The rules for a row that holds a second game between the same players."""

import re
from collections import defaultdict

from elocalc.model.message import Message
from elocalc.readers.results import both_sides
from elocalc.readers.tables.roles.candidates import Candidate
from elocalc.readers.tables.roles.choice import Roles, headings_of
from elocalc.readers.tables.roles.terms import Holds, Owner
from elocalc.readers.tables.scores import is_score

_NUMBER = re.compile(r"\d+\S*")
_SCORED = (Holds.RESULT, Holds.SCORE, Holds.LIKE_SCORES)


def find_second_game(roles: Roles) -> None:
    """`Result 1` and `Result 2`. In a list of games, lone scores there are the two sides'."""
    alike: dict[str, list[Candidate]] = defaultdict(list)
    for each in roles.holding(*_SCORED):
        one_sided = not roles.sides and _NUMBER.search(each.heading) and each.only(is_score)
        if each.heading and not each.is_named and (one_sided or each.mostly(both_sides)):
            alike[_NUMBER.sub("", each.heading).strip(" ._").lower()].append(each)
    for group in alike.values():
        first, *later = sorted(group, key=lambda each: each.heading)
        if later and any(
            each.cells != first.cells or each.heading != first.heading for each in later
        ):
            roles.revise(first, what=Holds.RESULT, owner=Owner.UNSAID)
            for each in later:
                roles.revise(each, what=Holds.SECOND_RESULT)
        elif (
            first.what is Holds.RESULT
            and first.heading.endswith("2")
            and roles.holding(Holds.RESULT)[1:]
        ):
            roles.revise(first, what=Holds.SECOND_RESULT)  # beside a plain `Result`


def give_second_result(roles: Roles) -> None:
    """Other results that no heading explains may be games too, so they are asked about."""
    first = roles.given("result")
    if first is None or roles.columns.keys().isdisjoint({"white", "opponent", "opponent_rating"}):
        return
    seconds = [each for each in roles.holding(Holds.SECOND_RESULT) if each.values]
    roles.give("second_result", seconds[:1])
    others = [
        each for each in roles.holding(Holds.RESULT) if each.values and each.cells != first.cells
    ]
    games = [each for each in others if _differ_as_games(each, first) and not first.is_named]
    roles.mention("columns_unread", others)
    if unread := seconds[1:] + games:
        why = Message(
            "A row seems to hold more games, under {columns}.", columns=headings_of(unread)
        )
        roles.object_to(unread, why, Message("Give each game its own row."))


def _differ_as_games(one: Candidate, other: Candidate) -> bool:
    pairs = zip(map(both_sides, one.cells), map(both_sides, other.cells), strict=True)
    return any(a and b and a != b for a, b in pairs)

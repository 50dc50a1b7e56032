"""The names that a club does not know yet, each with the members whom it may stand for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from elocalc.model.errors import InputError, quote
from elocalc.model.identity import LookAlikes, identify, is_unknown, visible
from elocalc.model.tournament import Person, Player, Tournament
from elocalc.service.club.document import SIDES, Club, Record
from elocalc.service.club.dropped import Dropped

ANSWER = "who:"  # begins an answer's field, and the name follows. Its value is a member's name
_OFFERED = 3


class NewName(NamedTuple):
    name: str
    games: int
    rating: str
    matches: list[str]  # likeliest first
    member: str  # whose name it is: itself for a new member; nothing while that is unanswered


def new_names(club: Club, dropped: Dropped, answers: Mapping[str, str]) -> list[NewName]:
    """The commoner of two new spellings is taken for the right one, and the other is queried."""
    known, told = club.spellings(), dropped.people | dropped.listed
    played = Counter(game[side] for game in dropped.games for side in SIDES)
    names = [n for n in dict.fromkeys([*dropped.listed, *played]) if n not in known]
    names = [name for name in names if not is_unknown(name)]
    names.sort(key=lambda name: (name not in dropped.listed, -played[name]))
    met = _opponents(dropped.games, known)
    ids = {each["name"]: each.get("id") for each in club.members}
    ids |= {name: told.get(name, {}).get("id") for name in names}
    certain = _identified(club, [Player(name, id=ids[name] or "") for name in names], dropped)
    alike, found = LookAlikes(known if names else ()), []
    for name in names:
        same = certain.get(name, "")
        near = dict.fromkeys(known.get(each, each) for each in (same, *alike.of(name)) if each)
        matches = [
            each
            for each in near
            if each not in met[name]
            and not (name in dropped.listed and each in dropped.listed)
            and not (ids[name] and ids[each] and ids[name] != ids[each])
        ][:_OFFERED]
        usual = (same if same in matches else "") if matches else name
        member = visible(answers.get(ANSWER + name, "")) or usual
        start = told.get(name, {}).get("rating", "")
        found.append(NewName(name, played[name], start, matches, member))
        alike.add(name)
    return found


def _opponents(games: Iterable[Record], known: Mapping[str, str]) -> Mapping[str, set[str]]:
    met = defaultdict(set)
    for game in games:
        white, black = (known.get(game[side], game[side]) for side in SIDES)
        met[white].add(black)
        met[black].add(white)
    return met


def _identified(club: Club, players: list[Player], dropped: Dropped) -> dict[str, str]:
    """Those whom `rate` would take for a member, or for a row of the file's own table of them."""
    listed = [Person(each["name"], each.get("id", "")) for each in club.members]
    new = {each.name for each in players}
    listed += [Person(n, facts.get("id", "")) for n, facts in dropped.listed.items() if n in new]
    aliases = {alias: name for alias, name in club.spellings().items() if alias != name}
    certain = {}
    for group, rows in (
        ([each for each in players if each.name in dropped.listed], listed[: len(club.members)]),
        ([each for each in players if each.name not in dropped.listed], listed),
    ):
        found = identify([Tournament("", (each,), ()) for each in group], rows, aliases)
        for player, tournament in zip(group, found.tournaments, strict=True):
            if (row := tournament.players[0].person or 0) < len(rows):
                certain[player.name] = rows[row].name
    return certain


def meanings(club: Club, names: Iterable[NewName]) -> dict[str, str]:
    """The member's name for every spelling, known or new."""
    meant = club.spellings()
    answers = {each.name: each.member or each.name for each in names}
    for name in answers:
        member, seen = name, set()
        while member in answers and member not in seen:
            seen.add(member)
            member = answers[member]
        if member not in meant and answers.get(member) != member:
            raise InputError(
                f"{quote(answers[name])} is not a member. Choose one, or leave this empty.",
                ANSWER + name,
            )
        meant[name] = meant.get(member, member)
    return meant

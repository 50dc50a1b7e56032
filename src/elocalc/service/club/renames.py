"""Signs that a new name is an old member's: it has their games, or their row on the sheet."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from elocalc.service.club.arrival import Arrival
from elocalc.service.club.document import SIDES, Club, Record, as_filed


class Hint(NamedTuple):
    member: str
    is_rename: bool  # the club's own sheet has changed, rather than another file spelling it so


def likely_renames(club: Club, arrival: Arrival, sure: Mapping[str, str]) -> dict[str, Hint]:
    """By the entrant's key. `sure` has the members whom the arrival still names."""
    absent = {each["name"] for each in club.members} - {*sure.values()}
    if not absent:
        return {}
    return _by_rows(club, arrival, sure, absent) | _by_games(club, arrival, sure, absent)


def _by_rows(
    club: Club, arrival: Arrival, sure: Mapping[str, str], absent: set[str]
) -> dict[str, Hint]:
    """A row of the sheet that is as it was, but for the name; or a backup's own record of one."""
    before: dict[Hashable, list[str]] = defaultdict(list)
    for each in club.members:
        if each["name"] in absent and "filed" in each:
            before[_row(each["filed"])].append(each["name"])
    now: dict[Hashable, list[str]] = defaultdict(list)
    found = {}
    for key, entrant in arrival.entrants.items():
        if key not in sure and entrant.listed is not None:
            now[_row(entrant.listed)].append(key)
            if old := absent.intersection(entrant.listed.get("aliases", ())):
                found[key] = Hint(min(old), is_rename=True)
    # A rating such as 1500 is any newcomer's.
    alike = Counter(_row(e.listed) for e in arrival.entrants.values() if e.listed is not None)
    for row, (key, *_) in now.items():
        if row and alike[row] == len(before[row]) == 1:
            found[key] = Hint(before[row][0], is_rename=True)
    return found


def _row(facts: Record) -> Hashable:
    return tuple(sorted((name, str(value)) for name, value in facts.items()))


def _by_games(
    club: Club, arrival: Arrival, sure: Mapping[str, str], absent: set[str]
) -> dict[str, Hint]:
    """A name that has most of the games which an absent member had on the arrival's days."""
    known = club.spellings()
    days = {game["date"] for game in arrival.games}
    is_dated = "" not in days and not any("dated" in game for game in arrival.games)
    same_file = {
        each["uid"]
        for each in club.files
        if each["name"] == arrival.name or each.get("layout") == arrival.layout
    }
    held: dict[Hashable, list[tuple[str, bool]]] = defaultdict(list)
    sizes: Counter[str] = Counter()
    for game in map(as_filed, club.counted):
        for name, seat in _seats([game], known, is_dated=is_dated):
            if name in absent and (game["date"] in days or not is_dated):
                held[seat].append((name, game.get("file") in same_file))
                sizes[name] += 1
    votes: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for key, seat in _seats(arrival.games, sure, is_dated=is_dated):
        if key in arrival.entrants and key not in sure:
            votes[key].update(set(held.get(seat, ())))
    played, found = club.games_played(), {}
    for key, counted in votes.items():
        for (name, is_rename), count in counted.most_common(1):
            is_telling = count >= (2 if is_dated else 3) or (is_rename and count == played[name])
            if is_telling and 2 * count > sizes[name]:
                found[key] = Hint(name, is_rename)
    return found


def _seats(
    games: Iterable[Record], members: Mapping[str, str], *, is_dated: bool
) -> Iterator[tuple[str, Hashable]]:
    """Each side of each game: who it is, and all else about the game."""
    for game in games:
        for side, other in (SIDES, SIDES[::-1]):
            opponent = members.get(game[other], game[other])
            seat = game["date"] * is_dated, side, opponent, game["result"]
            yield members.get(game[side], game[side]), seat

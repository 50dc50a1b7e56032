"""Which of the players with one name and no ID is which, from one file of an event to the next."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from elocalc.model.identity import name_key
from elocalc.model.tournament import Player, Tournament
from elocalc.service.event.corrections import namesake_numbers

_MOST_COMPARED = 12  # so many with one name are stand-ins, and no people
_DETAILS = ("born", "federation", "team", "sex", "title")


class _Sighting(NamedTuple):
    """One namesake in one file."""

    player: Player
    games: set[tuple[object, str]]  # each game's round or day, and its opponent

    def likeness(self, other: "_Sighting") -> tuple[int, int, float]:
        """The same games weigh most. A rating weighs least, as it may have been mended."""
        details = [(getattr(self.player, each), getattr(other.player, each)) for each in _DETAILS]
        agreement = sum(1 if mine == theirs else -1 for mine, theirs in details if mine and theirs)
        gap = abs(float(self.player.rating or 0) - float(other.player.rating or 0))
        return len(self.games & other.games), agreement, -gap


def lasting_numbers(tournaments: Sequence[Tournament]) -> list[list[int]]:
    """As `namesake_numbers` for each, but one person has the same number in all of them."""
    numbers = [namesake_numbers(each.players) for each in tournaments]
    shared = {
        (player.name, player.id)
        for tournament, own in zip(tournaments, numbers, strict=True)
        for player, number in zip(tournament.players, own, strict=True)
        if number and not player.unknown
    }
    earlier: dict[tuple[str, str], list[tuple[int, _Sighting]]] = defaultdict(list)
    for tournament, own in zip(tournaments, numbers, strict=True):
        for name, found in _sightings(tournament, shared).items():
            if len(found) <= _MOST_COMPARED:
                for index, number in _numbered(found, earlier[name]).items():
                    own[index] = number
                    earlier[name].append((number, found[index]))
    return numbers


def _sightings(
    tournament: Tournament, names: set[tuple[str, str]]
) -> dict[tuple[str, str], dict[int, _Sighting]]:
    """The players with these names and IDs, each by their index."""
    found: dict[tuple[str, str], dict[int, _Sighting]] = defaultdict(dict)
    if names:
        for index, (player, card) in enumerate(
            zip(tournament.players, tournament.cards(), strict=True)
        ):
            if (player.name, player.id) in names:
                games: set[tuple[object, str]] = {
                    (game.round or game.on, name_key(game.name)) for _, game in card
                }
                found[player.name, player.id][index] = _Sighting(player, games)
    return found


def _numbered(
    found: dict[int, _Sighting], earlier: Sequence[tuple[int, _Sighting]]
) -> dict[int, int]:
    """The most alike are paired first. Whoever is left over gets a new number."""
    pairs = [
        (now.likeness(then), index, number)
        for index, now in found.items()
        for number, then in earlier
    ]
    numbers: dict[int, int] = {}
    for _, index, number in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if index not in numbers and number not in numbers.values():
            numbers[index] = number
    highest = max((number for number, _ in earlier), default=0)
    left = [index for index in found if index not in numbers]
    return numbers | {index: number for number, index in enumerate(left, highest + 1)}

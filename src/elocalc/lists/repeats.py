"""Games that two files both hold, as a report and its corrected version do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from elocalc.lists import notes
from elocalc.lists.dates import place_of
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.tournament import Pairing, Tournament

_TELLING = 6  # so many games do not repeat by chance, whatever their dates
_CERTAIN = 20  # nor so many in the same rounds of an event of the same name, even in a small club
_COMPARED = 12  # earlier files with the same pairing


@dataclass(eq=False)
class _Part:
    """One tournament's games in one file."""

    tournament: Tournament
    source: str
    games: list[Pairing] = field(default_factory=list)


@dataclass
class _Shared:
    """What a part has in common with an earlier one."""

    pairings: int = 0  # at the same time, whatever the result
    repeated: list[Pairing] = field(default_factory=list)  # at the same time, with the same result
    redated: int = 0  # in the same round and with the same result, at another time


def check_repeats(tournaments: Sequence[Tournament], *, dated: bool) -> list[Note]:
    """Refuse two files that are mostly the same games, and point out any fewer."""
    parts = _parts(tournaments)
    places: list[str] = []
    alike = []
    for later, earlier, shared in _overlaps(parts) if len(parts) > 1 else ():
        size = min(len(later.games), len(earlier.games))
        repeated = len(shared.repeated)
        one, other = later.tournament, earlier.tournament
        reports = one.starting_list and other.starting_list
        renamed = one.name.casefold() != other.name.casefold()
        if dated or reports:
            is_copy = 2 * repeated > size and (repeated > 1 or reports)
            is_copy |= not renamed and bool(one.name) and 2 * shared.pairings > size + (not reports)
        else:
            is_copy = repeated >= max(_TELLING, 0.8 * size)
        redated = shared.redated >= max(_TELLING, 0.8 * size)
        if is_copy or (redated and shared.redated >= _CERTAIN and one.name and not renamed):
            count = shared.pairings if is_copy else shared.redated
            hint = "" if is_copy else " If these are two events, give each its own name."
            raise InputError(
                f"{count:,} of its {len(later.games):,} games are also in {earlier.source}, "
                "and would count twice. "
                f"If one file is a corrected version, give only that one.{hint}",
                "file",
                source=later.source,
            )
        places += map(place_of, shared.repeated if dated else ())
        if redated:
            alike.append(f"{earlier.source} and {later.source}")
    return notes.repeated_games(places) + notes.reports_alike(alike)


def _parts(tournaments: Sequence[Tournament]) -> list[_Part]:
    parts: dict[tuple[int, str], _Part] = {}
    for number, tournament in enumerate(tournaments):
        for game in tournament.pairings:
            if game.black is not None:
                if (key := (number, game.source)) not in parts:
                    parts[key] = _Part(tournament, game.source)
                parts[key].games.append(game)
    return list(parts.values()) if len({source for _, source in parts}) > 1 else []


def _overlaps(parts: Sequence[_Part]) -> Iterator[tuple[_Part, _Part, _Shared]]:
    """A game is looked for by its players and its day, and by its players and its round."""
    seen: dict[Any, list[tuple[_Part, Pairing]]] = defaultdict(list)
    for part in parts:
        found: dict[_Part, _Shared] = defaultdict(_Shared)
        used: set[int] = set()
        keyed = [(game, _keys(part.tournament, game)) for game in part.games]
        for game, keys in keyed:
            met = set()
            for earlier, twin in (each for key in keys for each in seen[key][-_COMPARED:]):
                fresh = (
                    earlier not in met and earlier.source != part.source and id(twin) not in used
                )
                if fresh and _count(found[earlier], part, game, earlier, twin):
                    met.add(earlier)
                    used.add(id(twin))
        for game, keys in keyed:
            for key in keys:
                seen[key].append((part, game))
        yield from ((part, earlier, shared) for earlier, shared in found.items())


def _keys(tournament: Tournament, game: Pairing) -> list[tuple[Any, date | int]]:
    pair = frozenset(tournament.players[at or 0].person for at in (game.white, game.black))
    return [(pair, when) for when in (game.on, game.round) if when]


def _count(shared: _Shared, part: _Part, game: Pairing, earlier: _Part, twin: Pairing) -> bool:
    """Add `game` to `shared`, if it can be `twin`."""
    ours, theirs = part.tournament, earlier.tournament
    turned = ours.players[game.white].person != theirs.players[twin.white].person
    for one, other in (
        (game.round, twin.round),
        (game.time, twin.time),
        (ours.minutes, theirs.minutes),
    ):
        if one and other and one != other:
            return False
    if turned and game.coloured and twin.coloured and not (game.round and twin.round):
        return False
    same = game.result is (twin.result.opposite if turned else twin.result)
    estimated = ours.starting_list or theirs.starting_list
    if game.on == twin.on or (estimated and (_during(game, theirs) or _during(twin, ours))):
        shared.pairings += 1
        shared.repeated += [game] * same
    else:
        shared.redated += same
    return True


def _during(game: Pairing, tournament: Tournament) -> bool:
    first, last = tournament.start, tournament.end
    return bool(game.on and first and last and first <= game.on <= last)

"""Whether two events of a season are the same one, and which of their games are."""

from collections.abc import Callable, Hashable, Sequence
from datetime import timedelta
from typing import NamedTuple

from elocalc.model.game import Game
from elocalc.model.identity import name_key
from elocalc.model.record import RecordEvent
from elocalc.model.score import Score

NEAR = timedelta(31)  # a date that was typed from memory, or is only the day of saving
_TELLING = 3  # games in common that make one event of two, whatever their names and days


class HeldEvent(NamedTuple):
    parsed: RecordEvent
    date_assumed: bool


def likeness(one: HeldEvent, other: HeldEvent) -> int:
    """0 for different events; otherwise higher the more games they share."""
    a, b = one.parsed, other.parsed
    system = next((each for each in a.played if each in b.played), None)
    if system is None or not _overlap(a, b, NEAR):
        return 0
    mine, theirs = a.played[system].event.games, b.played[system].event.games
    pairs = _known_pairs(mine, theirs, {})
    shared = sum(_same_result(mine[i], theirs[j]) for i, j in pairs.items())
    alike = name_key(a.name) == name_key(b.name)
    together = _overlap(a, b, timedelta()) or one.date_assumed or other.date_assumed
    if alike and a.name and a.start == b.start:
        return 1 + len(pairs)
    fewer = min(len(mine), len(theirs))
    if together and (alike or not (a.name and b.name)):
        return 1 + shared if 2 * shared >= max(1, fewer) or (alike and a.name and not fewer) else 0
    # Under another name or date. A second cycle or a second event against the same field differs.
    telling = shared >= _TELLING and shared == len(pairs) and 4 * shared >= 3 * fewer
    return 1 + shared if telling and (together or _overlap(a, b, timedelta(3))) else 0


def same_games(
    mine: Sequence[Game], theirs: Sequence[Game], known: dict[int, int]
) -> dict[int, int]:
    """Of one event given twice: for each of my games that they have too, its place among theirs."""
    pairs = _known_pairs(mine, theirs, known)
    _pair_by(lambda game: game.round, mine, theirs, pairs, named=False)
    if pairs and len(theirs) >= len(mine):  # what is left in the same place was mistyped
        for place in set(range(len(mine))) - pairs.keys() - set(pairs.values()):
            if not _conflict(mine[place], theirs[place]):
                pairs[place] = place
    return pairs


def _known_pairs(
    mine: Sequence[Game], theirs: Sequence[Game], known: dict[int, int]
) -> dict[int, int]:
    pairs = dict(known)
    keys: Sequence[Callable[[Game], Hashable]] = (
        lambda game: game.name and (name_key(game.name), game.result),
        lambda game: (game.opponent, game.result),
        lambda game: name_key(game.name),
        lambda game: game.opponent,
    )
    for key in keys:
        _pair_by(key, mine, theirs, pairs)
    return pairs


def _pair_by(
    key: Callable[[Game], Hashable],
    mine: Sequence[Game],
    theirs: Sequence[Game],
    pairs: dict[int, int],
    *,
    named: bool = True,
) -> None:
    free: dict[Hashable, list[int]] = {}
    for place in sorted(set(range(len(theirs))) - set(pairs.values())):
        if found := key(theirs[place]):
            free.setdefault(found, []).append(place)
    for place, game in enumerate(mine):
        if place not in pairs and (places := free.get(key(game))):
            fitting = (at for at in places if not _conflict(game, theirs[at], named=named))
            if (match := next(fitting, None)) is not None:
                pairs[place] = match
                places.remove(match)


def _conflict(one: Game, other: Game, *, named: bool = True) -> bool:
    """Whether the two say something that one game cannot. A name may be typed in part."""
    words = [set(name_key(each.name).split()) for each in (one, other)]
    if named and all(words) and words[0].isdisjoint(words[1]):
        return True
    if one.round and other.round:
        return one.round != other.round
    # A game is often typed in on the day after.
    apart = bool(one.on and other.on and abs(one.on - other.on) > timedelta(1))
    return apart or _differ(one.colour, other.colour)


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def _same_result(one: Game, other: Game) -> bool:
    return one.result is other.result or Score.PENDING in (one.result, other.result)


def _overlap(one: RecordEvent, other: RecordEvent, slack: timedelta) -> bool:
    return one.start <= other.end + slack and other.start <= one.end + slack

"""A held event as the one comparison sees it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from elocalc.model.sameness import SeenEvent, SeenGame
from elocalc.model.score import Score
from elocalc.readers.addresses import is_broadcast
from elocalc.readers.repeats import seen_event
from elocalc.service.tournament.document import KEPT, REMOVED, REPLACED
from elocalc.service.tournament.versions import Version, VersionGame, joined, keyed

_CELLS: dict[str, Callable[[str], Any]] = {
    "result": Score,
    "colour": str,
    "round": int,
    "on": date.fromisoformat,
    "rating": Decimal,
    "opponent_rating": Decimal,
}


def games_of(versions: Sequence[Version]) -> list[VersionGame]:
    """Those that count and those taken out, round by round where they come from several files."""
    games = [game for each in versions for game in keyed(each) if game.mark != REPLACED]
    if versions[1:] and all(game.pairing.round for game in games):
        games.sort(key=lambda game: game.pairing.round or 0)
    return games


def seen(versions: Sequence[Version], games: Sequence[VersionGame], source: str) -> SeenEvent:
    """Of `identified` versions. One player's card has none, and is like no other event."""
    if not versions:
        return SeenEvent([], source=source)
    whole = joined(versions) if versions[1:] else versions[0].tournament
    plain: dict[int, SeenGame] = {}
    for _, tournament in versions:
        described = seen_event(tournament, tournament.pairings, source).games
        plain |= zip(map(id, tournament.pairings), described, strict=True)
    first = versions[0].part
    return replace(
        seen_event(whole, whole.pairings, source),
        games=[_decided(plain[id(game.pairing)], game) for game in games],
        uid=f"{first.source}.{first.number}",
        is_fetched=is_broadcast(source),
    )


def _decided(plain: SeenGame, game: VersionGame) -> SeenGame:
    refused = game.version.part.refused.get(game.key)
    filed = _from_cells(plain, refused) if refused else None
    return plain._replace(removed=game.mark == REMOVED, kept=game.mark == KEPT, filed=filed)


def as_cells(version: SeenGame, held: SeenGame) -> dict[str, str]:
    """A version of a held game, as the document remembers one that was refused."""
    facing = version.facing(held)._asdict()
    return {name: str(facing[name]) for name in _CELLS if facing[name]}


def _from_cells(held: SeenGame, cells: Mapping[str, str]) -> SeenGame | None:
    """One that cannot be read is only asked about again."""
    with suppress(ValueError, ArithmeticError):
        values = {name: parse(cells[name]) for name, parse in _CELLS.items() if name in cells}
        return SeenGame(held.player, held.opponent, held.result)._replace(**values)
    return None

"""One player's events among all that their files hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from elocalc.analysis.eligibility import pool_of
from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event
from elocalc.model.tournament import Player, Reading, Tournament
from elocalc.service import choosing
from elocalc.service.question import Request


class PlayerEvent(NamedTuple):
    """One event of the player's, with what its file says around it."""

    event: Event
    player: Player | None
    pool: str  # FIDE's, where the file tells
    tournament: Tournament | None = None


def player_events(request: Request, readings: Sequence[Reading]) -> list[PlayerEvent]:
    """The events of the request's `player`, or of the only one that the files can mean."""
    tournaments = [each for reading in readings for each in reading.tournaments]
    events = [
        PlayerEvent(event, reading.card.player, reading.card.pool)
        for reading in readings
        if reading.card
        for event in reading.card.events
    ]
    if "event" in request:
        titles = [Tournament(each.event.name, (), ()) for each in events]
        wanted = values.parse_text(request["event"], "event")
        chosen = set(map(id, choosing.choose_events([*tournaments, *titles], wanted)))
        tournaments = [each for each in tournaments if id(each) in chosen]
        events = [each for each, title in zip(events, titles, strict=True) if id(title) in chosen]
    if tournaments:
        player = _the_player(request, tournaments)
        events += [found for each in tournaments for found in _played_in(each, player)]
        if "event" not in request:
            _check_in_every_file(request, player, tournaments, events)
    return events


def _played_in(tournament: Tournament, wanted: Player) -> Iterator[PlayerEvent]:
    for index, player in enumerate(tournament.players):
        if choosing.same_player(player, wanted):
            theirs = tuple(p for p in tournament.pairings if index in (p.white, p.black))
            games = [game for _, game in replace(tournament, pairings=theirs).cards()[index]]
            event = Event(
                games, on=tournament.start, rating=player.rating, k=player.k, name=tournament.name
            )
            yield PlayerEvent(event, player, pool_of(tournament), tournament)


def _the_player(request: Request, tournaments: Sequence[Tournament]) -> Player:
    everyone = [player for each in tournaments for player in each.players]
    if "player" in request:
        player = choosing.choose_player(everyone, values.parse_text(request["player"], "player"))
    elif only := choosing.only_player(tournaments):
        player = only
    else:
        message = f"The file holds several players' games. {choosing.name_one_of(everyone)}"
        raise InputError(message, "player")
    called = {each.person for each in everyone if each.name == player.name}
    if len(called) > 1 and not player.id:
        raise InputError(
            f"{len(called)} players are called {quote(player.name)}. Give each an ID or a name of "
            "their own in the file.",
            "player",
        )
    return player


def _check_in_every_file(
    request: Request,
    player: Player,
    tournaments: Sequence[Tournament],
    events: Sequence[PlayerEvent],
) -> None:
    """A file given for nothing most likely spells the name another way."""
    theirs = {id(each.tournament) for each in events}
    places = {(game.source, id(each) in theirs) for each in tournaments for game in each.pairings}
    for source in request.get("file", ()):
        inside = (f"{source.name}/", f"{source.name}, ")
        found = {held for at, held in places if at == source.name or at.startswith(inside)}
        if found == {False}:
            raise InputError(
                f"{quote(player.name)} is not in this file. Leave the file out, or check "
                "that it spells the name the same way.",
                source=source.name,
            )

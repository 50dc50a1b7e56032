"""One player's events among all that their files hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from elocalc.analysis.eligibility import pool_of
from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event
from elocalc.model.message import Message
from elocalc.model.periods import LONGEST_PAUSE
from elocalc.model.record import OwnRating, PlayedEvent
from elocalc.model.tournament import Card, Pairing, Player, Reading, Tournament
from elocalc.service import choosing
from elocalc.service.question import Request

_RATED_AFTER = "Chess.com"  # its exports give each rating as the game left it


class Found(NamedTuple):
    """One event of the player's, and where their file has it."""

    played: PlayedEvent
    player: Player | None
    pool: str  # FIDE's, where the file tells
    tournament: Tournament | None = None  # None for a card
    number: int = 0  # the player's index in that tournament
    source: str = ""  # its files

    @property
    def pairings(self) -> list[Pairing]:
        """The player's, one for each game. A card has none."""
        everyone = self.tournament.pairings if self.tournament else ()
        return [each for each in everyone if self.number in (each.white, each.black)]

    def with_event(self, **fields: object) -> "Found":
        event = replace(self.played.event, **fields)  # type: ignore[arg-type]
        return self._replace(played=replace(self.played, event=event))


def find_events(request: Request, readings: Sequence[Reading]) -> list[Found]:
    """The events of the request's `player`, or of the only one that the files can mean."""
    tournaments = [each for reading in readings for each in reading.tournaments]
    events = [
        found
        for reading in readings
        if reading.card
        for found in _on_card(reading.card, reading.source)
    ]
    if "event" in request:
        titles = [Tournament(each.played.event.name, (), ()) for each in events]
        wanted = values.parse_text(request["event"], "event")
        chosen = set(map(id, choosing.choose_events([*tournaments, *titles], wanted)))
        tournaments = [each for each in tournaments if id(each) in chosen]
        events = [each for each, title in zip(events, titles, strict=True) if id(title) in chosen]
    if tournaments:
        sources = {id(each): reading.source for reading in readings for each in reading.tournaments}
        wanted_player = _the_player(request, tournaments)
        for tournament in tournaments:
            for index, player in enumerate(tournament.players):
                if choosing.same_player(player, wanted_player):
                    played = played_in(tournament, index)
                    pool, source = pool_of(tournament), sources[id(tournament)]
                    events.append(Found(played, player, pool, tournament, index, source))
        if "event" not in request:
            _check_in_every_file(request, wanted_player, tournaments, events)
    return events


def played_in(tournament: Tournament, index: int) -> PlayedEvent:
    """The games of the player at `index`."""
    player = tournament.players[index]
    theirs = tuple(each for each in tournament.pairings if index in (each.white, each.black))
    games = [game for _, game in replace(tournament, pairings=theirs).cards()[index]]
    start = tournament.start or tournament.rough_day
    event = Event(games, on=start, rating=player.rating, k=player.k, name=tournament.name)
    own = [_own_rating(each, index, tournament.site_ratings) for each in theirs]
    is_event = bool(tournament.name.strip("?")) or tournament.starting_list
    return PlayedEvent(event, own, tournament.end, is_event and not tournament.site_ratings)


def file_by_file(found: Found) -> list[Found]:
    """Files that are joined by their event's name stay apart if the player's rating differs."""
    played = found.played
    if not found.tournament or found.tournament.starting_list or found.tournament.site_ratings:
        return [found]
    places: dict[str, list[int]] = defaultdict(list)
    for place, pairing in enumerate(found.pairings):
        places[pairing.source].append(place)
    ratings = [played.own[first].rating or played.event.rating for first, *_ in places.values()]
    if len(set(ratings)) < 2:
        return [found]
    apart = []
    for some, rating in zip(places.values(), ratings, strict=True):
        games = tuple(played.event.games[place] for place in some)
        event = replace(played.event, games=games, on=games[0].on, rating=rating)
        own = [played.own[place] for place in some]
        apart.append(found._replace(played=replace(played, event=event, own=own, end=None)))
    return apart


def _own_rating(pairing: Pairing, index: int, site: str) -> OwnRating:
    rating, change = pairing.black_rating, pairing.black_change
    if pairing.white == index:
        rating, change = pairing.white_rating, pairing.white_change
    if site == _RATED_AFTER:
        return OwnRating(after=rating)
    return OwnRating(rating, after=None if rating is None or change is None else rating + change)


def _is_event(event: Event) -> bool:
    """Whether a card's games are a tournament: it has a name, or rounds on days that follow."""
    rounds = [game.round for game in event.games]
    days = sorted(game.on for game in event.games if game.on)
    has_rounds = all(rounds) and len(set(rounds)) == len(rounds)
    pauses = ((later - earlier).days for earlier, later in pairwise(days))
    return bool(event.name) or (has_rounds and max(pauses, default=0) <= LONGEST_PAUSE)


def _on_card(card: Card, source: str) -> Iterator[Found]:
    """A rating that stands only above the card is the one at its first event."""
    stated = zip_longest(card.own_ratings, card.own_ks)
    beside = (OwnRating(rating, k) for rating, k in stated)
    events = [
        PlayedEvent(event, list(islice(beside, len(event.games))), whole=_is_event(event))
        for event in card.events
    ]
    first = min(events, key=lambda each: each.days[:1] or [date.max], default=None)
    for played in events:
        found = Found(played, card.player, card.pool, source=source)
        rated = played.event.rating is not None or any(card.own_ratings)
        if played is first and card.player and not rated:
            found = found.with_event(rating=card.player.rating)
        yield found


def _the_player(request: Request, tournaments: Sequence[Tournament]) -> Player:
    everyone = [player for each in tournaments for player in each.players]
    if "player" in request:
        player = choosing.choose_player(everyone, values.parse_text(request["player"], "player"))
    elif only := choosing.only_player(tournaments):
        player = only
    else:
        cause = Message("The file holds several players' games.")
        raise InputError(cause, "player", advice=choosing.name_one_of(everyone))
    called = {each.person for each in everyone if each.name == player.name}
    if len(called) > 1 and not player.id:
        raise InputError(
            Message(
                "{count} players are called {name}.", count=len(called), name=quote(player.name)
            ),
            "player",
            advice=Message("Give each an ID or a name of their own in the file."),
        )
    return player


def _check_in_every_file(
    request: Request,
    player: Player,
    tournaments: Sequence[Tournament],
    events: Sequence[Found],
) -> None:
    """A file given for nothing most likely spells the name another way."""
    theirs = {id(each.tournament) for each in events}
    places = {(game.source, id(each) in theirs) for each in tournaments for game in each.pairings}
    for source in request.get("file", ()):
        inside = (f"{source.name}/", f"{source.name}, ")
        found = {held for at, held in places if at == source.name or at.startswith(inside)}
        if found == {False}:
            raise InputError(
                Message("{name} is not in this file.", name=quote(player.name)),
                source=source.name,
                advice=Message(
                    "Leave the file out, or check that it spells the name the same way."
                ),
            )

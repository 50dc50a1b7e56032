"""The one importer: a player's games at one speed, with their own ratings, from any files."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from elocalc.analysis import eligibility
from elocalc.analysis.event.notes import site_notes
from elocalc.model.change import Note
from elocalc.model.errors import quote
from elocalc.model.identity import LookAlikes
from elocalc.model.message import Message
from elocalc.model.record import PlayedEvent
from elocalc.model.tournament import Player, Reading
from elocalc.service import choosing
from elocalc.service.player import ratings, speeds
from elocalc.service.player.finding import Found, file_by_file, find_events
from elocalc.service.player.repeats import each_game_once
from elocalc.service.player.speeds import Speed
from elocalc.service.question import Request
from elocalc.systems.registry import find_system
from elocalc.systems.system import System

# These speak of everyone in an event. Where they bear on the player, the importer says so itself.
_OF_THE_FIELD = {"ratings_vary", "near_duplicate_names"}


class Imported(NamedTuple):
    found: list[Found]
    player: Player
    system: System
    speed: Speed
    notes: list[Note]

    @property
    def events(self) -> list[PlayedEvent]:
        return [each.played for each in self.found]


def import_games(
    request: Request,
    readings: Sequence[Reading],
    *,
    any_speed: bool = False,
    by_list: bool = True,
    elo_for: str | None = None,
) -> Imported:
    """The games of the request's player, as its system rates them.

    With no system in the request it is a site's own or else FIDE's, and mixed speeds are refused.
    With `any_speed`, the request's `speed` or the most played one is taken instead.
    Without `by_list`, a long event's opponents keep the ratings of its start, as in a norm.
    """
    found = find_events(request, readings)
    named = find_system(request["system"]) if "system" in request else None
    named = named and eligibility.as_asked(named, request)
    # A site's own speeds mean nothing to FIDE, which goes by the clock.
    from_site = any(each.tournament and each.tournament.site_ratings for each in found)
    by_clock = from_site and named and named.by_speed and "speed" not in request
    around = [] if "event" in request else [t for each in readings for t in each.tournaments]
    if (
        any_speed or (from_site and by_list and choosing.leaves_system_open(request))
    ) and not by_clock:
        chosen = speeds.for_speed(found, named, str(request.get("speed", "")), around, elo_for)
    else:
        chosen = speeds.for_system(found, named, around)
    system, found, notes, speed = chosen

    found = ratings.started_once(found, system, request)
    player = _player(found)
    notes += [note for reading in readings for note in reading.notes]
    tournaments = [each.tournament for each in found if each.tournament]
    for tournament in tournaments:
        notes += [note for note in tournament.notes if note.code not in _OF_THE_FIELD]
        if system.by_speed or not any_speed:  # a history follows the site's own ratings
            notes += site_notes(tournament, system)
    if found and len(tournaments) == len(found) and all(t.site_ratings for t in tournaments):
        found = [ratings.as_one_run(found)]
    else:
        notes += _other_spellings(player, readings)

    if system.lists.whole_events:
        found = [ratings.with_one_rating_each(each, notes) for each in found]
        if by_list:
            found = [ratings.with_opponents_by_month(each, system, notes) for each in found]
    if "k" not in request and "peak" not in request:
        found = [ratings.with_k_of_title(each, system, notes) for each in found]
    found = [part for each in found for part in file_by_file(each)]
    found = each_game_once(found, request, notes)
    notes.insert(0, _read_note(found, player, readings))
    return Imported(found, player, system, speed, list(dict.fromkeys(notes)))


def _player(found: Sequence[Found]) -> Player:
    """As the last event gives them, with a birth year from any, and a K if they all share it."""
    players = [each.player for each in found if each.player]
    last = players[-1] if players else Player("")
    born = next((each.born for each in players if each.born), None)
    one_k = len({each.played.event.k for each in found}) == 1
    first = ratings.first_to_end(found)
    index = first.player.index if first and first.player else None  # the later ones follow from it
    return replace(last, born=born, k=last.k if one_k else None, index=index)


def _read_note(found: Sequence[Found], player: Player, readings: Sequence[Reading]) -> Note:
    count = sum(len(each.played.event.games) for each in found)
    files = choosing.listing(reading.source for reading in readings)
    text = Message(
        "{count} game read from {files}.",
        "{count} games read from {files}.",
        count=count,
        files=files,
    )
    if player.name:
        text = Message(
            "{count} game read for {name} from {files}.",
            "{count} games read for {name} from {files}.",
            count=count,
            name=player.name,
            files=files,
        )
    return Note("file_read", text, {"games": count})


def _other_spellings(player: Player, readings: Sequence[Reading]) -> list[Note]:
    """A name spelt another way in one event would drop that event in silence."""
    others = {
        each.name
        for reading in readings
        for tournament in reading.tournaments
        for each in tournament.players
        if not (each.id and player.id) and not choosing.same_player(each, player)
    }
    alike = sorted(LookAlikes(sorted(others)).of(player.name))
    text = Message(
        "The games of {names} are left out. If that is the same player, spell the name the same "
        "way throughout.",
        names=choosing.listing(map(quote, alike)),
    )
    return [Note("near_duplicate_names", text)] if alike else []

"""The events of one player that are rated together as a period."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from elocalc.analysis import eligibility
from elocalc.analysis.event.notes import site_notes
from elocalc.engine.game_ratings import one_rating_each
from elocalc.engine.schedule import is_long
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.game import Event, Game, check_game_count
from elocalc.model.numbers import Number
from elocalc.model.periods import month_of
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Reading, Tournament
from elocalc.service.player_events import PlayerEvent, player_events
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import find_system

_LONGEST_PERIOD = 62  # days: a month's list can hold an event that began in the month before


def period_events(
    request: dict[str, Any], readings: Sequence[Reading]
) -> tuple[list[PlayerEvent], list[Note]]:
    """The events of one period, in order. A system that the files decide is set in `request`."""
    parts, notes = _rated_together(player_events(request, readings), readings, request)
    parts = [each for part in parts for each in _file_by_file(part)]
    notes = [*(note for reading in readings for note in reading.notes), *notes]
    parts.sort(key=lambda part: part.event.on or date.max)
    check_game_count(sum(len(part.event.games) for part in parts))
    system = find_system(request.get("system"))
    for part in parts:
        if part.tournament:
            notes += [*part.tournament.notes, *site_notes(part.tournament, system)]
    return parts, [*notes, *_period_notes(parts)]


def _rated_together(
    parts: list[PlayerEvent], readings: Sequence[Reading], request: dict[str, Any]
) -> tuple[list[PlayerEvent], list[Note]]:
    """Without the games that the system leaves out. If that is all of them, they show unrated."""
    notes = [] if "system" in request else _choose_pool(parts, request)
    system = find_system(request.get("system"))
    own = list(map(_as_tournament, parts))
    around = [] if "event" in request else [t for each in readings for t in each.tournaments]
    reasons = eligibility.reasons(own, system, around)
    notes += eligibility.eligibility_notes(own, system, around)
    if all(reasons):
        return [part._replace(event=_unrated(part.event)) for part in parts], notes
    kept = [part for part, reason in zip(parts, reasons, strict=True) if not reason]
    kept = list(map(_one_rating_each, kept)) if system.lists.whole_events else kept
    if system.fide_pool and (others := sorted({p.pool for p in kept} - {"", system.fide_pool})):
        text = f"By the time control this is {' and '.join(others)}, but {system.label} is chosen."
        notes.append(Note("pool_differs", text, {"pools": others}))
    return kept, notes


def _choose_pool(parts: Sequence[PlayerEvent], request: dict[str, Any]) -> list[Note]:
    """Events that FIDE rates on different lists never make one period. Stray games give way."""
    events: dict[str, Counter[str]] = defaultdict(Counter)
    for part in parts:
        odd = part.tournament and (part.tournament.variant or part.tournament.unequal_clocks)
        if not odd and part.pool in ("", *SYSTEM_NAMES):
            events[part.event.name][part.pool] += len(part.event.games)
    pools = sorted({pool for games in events.values() for pool in _main_pools(games)} - {""})
    if len(pools) > 1:
        raise InputError(
            f"The games are {' and '.join(pools)}, which have separate ratings. "
            "Choose a system, or one event.",
            "system",
        )
    if pools in ([], ["standard"]):
        return []
    request["system"] = SYSTEM_NAMES[pools[0]]
    return [Note("pool_from_file", f"By its time control, this is {pools[0]}.", {"pool": pools[0]})]


def _main_pools(games: Counter[str]) -> list[str]:
    """Standard where an event has mostly that, else all of its pools."""
    mostly_standard = 2 * (games["standard"] + games[""]) > games.total()
    return [pool for pool in games if not mostly_standard or pool in ("", "standard")]


def _as_tournament(part: PlayerEvent) -> Tournament:
    """The player's games alone, in the form that the rule on eligibility takes."""
    played = (game for game in part.event.games if game.result not in (Score.BYE, Score.ABSENT))
    pairings = tuple(Pairing(0, 1, game.result) for game in played)
    return replace(part.tournament or Tournament("", (), (), speed=part.pool), pairings=pairings)


def _unrated(event: Event) -> Event:
    games = (replace(game, result=eligibility.unrated_result(game.result)) for game in event.games)
    return replace(event, games=tuple(games))


def _one_rating_each(part: PlayerEvent) -> PlayerEvent:
    tournament = part.tournament
    if not tournament or tournament.site_ratings or tournament.starting_list:
        return part
    index = next(at for at, each in enumerate(tournament.players) if each is part.player)
    games = (game for _, game in one_rating_each(tournament, index).cards()[index])
    return part._replace(event=replace(part.event, games=tuple(games)))


def _file_by_file(part: PlayerEvent) -> list[PlayerEvent]:
    """Files that are joined by their event's name stay apart if the player's rating differs."""
    tournament, player = part.tournament, part.player
    if not tournament or not player or tournament.starting_list:
        return [part]
    index = next(at for at, each in enumerate(tournament.players) if each is player)
    theirs = [each for each in tournament.pairings if index in (each.white, each.black)]
    files: dict[str, list[Game]] = defaultdict(list)
    ratings: dict[str, Number | None] = {}
    for pairing, game in zip(theirs, part.event.games, strict=True):
        files[pairing.source].append(game)
        own = pairing.white_rating if pairing.white == index else pairing.black_rating
        ratings.setdefault(pairing.source, own or player.rating)
    if len(set(ratings.values())) < 2:
        return [part]
    return [
        part._replace(
            event=replace(part.event, games=tuple(games), on=games[0].on, rating=ratings[file])
        )
        for file, games in files.items()
    ]


def _sliced_days(part: PlayerEvent) -> set[date]:
    """The days of a long event, or of a mere list of games, if they fall in several months."""
    tournament = part.tournament
    if not tournament or (tournament.name.strip("?") and not is_long(tournament)):
        return set()
    days = {game.on for game in part.event.games if game.on}
    days |= {tournament.start} if tournament.starting_list and tournament.start else set()
    return days if len(set(map(month_of, days))) > 1 else set()


def _period_notes(parts: Sequence[PlayerEvent]) -> Iterator[Note]:
    days = [game.on or part.event.on for part in parts for game in part.event.games]
    sliced = [day for part in parts for day in _sliced_days(part)]
    known = [day for day in days if day] + sliced
    if sliced or (known and (max(known) - min(known)).days > _LONGEST_PERIOD):
        yield Note(
            "long_period",
            f"These games run from {min(known)} to {max(known)} and are taken together. "
            "History rates them period by period.",
            {"first": min(known), "last": max(known)},
        )
    if len({part.event for part in parts}) < len(parts):
        yield Note("event_repeated", "The same event is given twice, and counts twice.")

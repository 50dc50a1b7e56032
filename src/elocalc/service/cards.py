"""One player's games from any files, as the rows that they would otherwise type."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from elocalc.analysis.event.notes import site_notes
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, Game, check_game_count
from elocalc.model.numbers import Number, fixed, plural
from elocalc.model.tournament import Player, Reading, Tournament
from elocalc.readers.source import Source
from elocalc.service import choosing
from elocalc.service.files import FILE_INPUTS, read_files
from elocalc.service.question import Filled, Request
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.fide.time_controls import pool_for
from elocalc.systems.registry import find_system

_LONGEST_PERIOD = 62  # days: a month's list can hold an event that began in the month before


class Part(NamedTuple):
    """One event of the player's, with what its file says around it."""

    event: Event
    player: Player | None
    pool: str  # FIDE's, where the file tells
    tournament: Tournament | None = None


@dataclass(frozen=True, slots=True)
class PlayerGames:
    rating: Number | None  # the latest that the files give
    system: str  # as given, else the FIDE pool of the time control
    events: tuple[Event, ...]
    notes: tuple[Note, ...]


def read_games(
    *files: str | os.PathLike[str],
    player: str | None = None,
    event: str | int | None = None,
    system: str | None = None,
    colour: str | None = None,
    columns: str | None = None,
    encoding: str | None = None,
) -> PlayerGames:
    """One player's events from any files, for `rate` and every other function that takes games.

    The keywords are the options of `elocalc period`.

    >>> from elocalc import fide
    >>> mine = read_games("examples/open.trf", player="Ana Silva")
    >>> fide.rate(mine.rating, mine.events, k=20).new_rating
    1844
    """
    options = {"player": player, "event": event, "system": system}
    options |= {"colour": colour, "columns": columns, "encoding": encoding}
    request: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    request["file"] = [Source.from_path(file) for file in files]
    parts, notes = _period_parts(request, read_files(request))
    ratings = [part.event.rating or (part.player.rating if part.player else None) for part in parts]
    return PlayerGames(
        next(filter(None, reversed(ratings)), None),
        find_system(request.get("system")).name,
        tuple(part.event for part in parts),
        tuple(dict.fromkeys(notes)),
    )


def with_rows(request: Request, readings: Sequence[Reading]) -> Filled:
    """What the request gives wins over what the files say."""
    if request.get("games") or request.get("events"):
        raise InputError("Both games and a file are given. Give one or the other.", "file")
    filled = dict(request)
    parts, notes = _period_parts(filled, readings)
    for each in FILE_INPUTS:
        filled.pop(each.name, None)

    events = [_event_fields(part.event) for part in parts]
    for name in ("k", "date"):
        _hoist(name, events, filled)
    _settle_rating(parts, events, filled, notes)
    if player := parts[-1].player:
        for name in ("born", "federation", "sex"):
            if getattr(player, name):
                filled.setdefault(name, getattr(player, name))
    # A name holds dated games together as one event.
    spare = {"games"} if any(game.on for game in parts[0].event.games) else {"games", "name"}
    if len(events) == 1 and events[0].keys() <= spare:
        filled["games"] = events[0]["games"]
    else:
        filled["events"] = events

    count = sum(len(part.event.games) for part in parts)
    whose = f" for {player.name}" if player and player.name else ""
    sources = choosing.listing(reading.source for reading in readings)
    read = Note("file_read", f"{plural(count, 'game')} read{whose} from {sources}.")
    return filled, tuple(dict.fromkeys([read, *notes]))


def _period_parts(
    request: dict[str, Any], readings: Sequence[Reading]
) -> tuple[list[Part], list[Note]]:
    """The events of one period, in order. A system that the files decide is set in `request`."""
    notes = [note for reading in readings for note in reading.notes]
    parts = _one_pool(player_parts(request, readings), request, notes)
    parts.sort(key=lambda part: part.event.on or date.max)
    check_game_count(sum(len(part.event.games) for part in parts))
    system = find_system(request.get("system"))
    for part in parts:
        if part.tournament:
            notes += [*part.tournament.notes, *site_notes(part.tournament, system)]
    return parts, [*notes, *_period_notes(parts)]


def player_parts(request: Request, readings: Sequence[Reading]) -> list[Part]:
    """The events of the request's `player`, or of the only one that the files can mean."""
    tournaments = [each for reading in readings for each in reading.tournaments]
    parts = [
        Part(event, reading.card.player, reading.card.pool)
        for reading in readings
        if reading.card
        for event in reading.card.events
    ]
    if "event" in request:
        titles = [Tournament(part.event.name, (), ()) for part in parts]
        wanted = values.parse_text(request["event"], "event")
        chosen = set(map(id, choosing.choose_events([*tournaments, *titles], wanted)))
        tournaments = [each for each in tournaments if id(each) in chosen]
        parts = [part for part, title in zip(parts, titles, strict=True) if id(title) in chosen]
    if tournaments:
        player = _the_player(request, tournaments)
        parts += [part for each in tournaments for part in _played_in(each, player)]
        held = {id(part.tournament) for part in parts}
        for reading in readings:
            theirs = [id(each) in held for each in reading.tournaments]
            if theirs and not any(theirs) and "event" not in request:
                raise InputError(
                    f"{quote(player.name)} is not in this file. Leave the file out, or check "
                    "that it spells the name the same way.",
                    source=reading.source,
                )
    return parts


def _the_player(request: Request, tournaments: Sequence[Tournament]) -> Player:
    everyone = [player for each in tournaments for player in each.players]
    if "player" in request:
        return choosing.choose_player(everyone, values.parse_text(request["player"], "player"))
    if player := choosing.only_player(tournaments):
        return player
    raise InputError(
        f"The file holds several players' games. {choosing.name_one_of(everyone)}", "player"
    )


def _played_in(tournament: Tournament, wanted: Player) -> Iterator[Part]:
    for index, player in enumerate(tournament.players):
        if choosing.same_player(player, wanted):
            theirs = tuple(p for p in tournament.pairings if index in (p.white, p.black))
            games = [game for _, game in replace(tournament, pairings=theirs).cards()[index]]
            event = Event(
                games, on=tournament.start, rating=player.rating, k=player.k, name=tournament.name
            )
            pool = "" if tournament.minutes is None else pool_for(tournament.minutes)
            yield Part(event, player, pool, tournament)


def _one_pool(parts: list[Part], filled: dict[str, Any], notes: list[Note]) -> list[Part]:
    """Time controls that FIDE rates on different lists never make one period."""
    pools = sorted({part.pool for part in parts} - {""})
    if "system" not in filled:
        if len(pools) > 1:
            raise InputError(
                f"The games are {' and '.join(pools)}, which have separate ratings. "
                "Choose a system, or one event.",
                "system",
            )
        if pools and pools != ["standard"]:
            filled["system"] = SYSTEM_NAMES[pools[0]]
            notes.append(Note("pool_from_file", f"By its time control, this is {pools[0]}."))
        return parts
    system = find_system(filled["system"])
    if not system.fide_pool or not set(pools) - {system.fide_pool}:
        return parts
    if system.fide_pool not in pools:
        text = f"By the time control this is {' and '.join(pools)}, but {system.label} is chosen."
        notes.append(Note("pool_differs", text))
        return parts
    kept = [part for part in parts if part.pool in ("", system.fide_pool)]
    left = sum(len(part.event.games) for part in parts) - sum(len(p.event.games) for p in kept)
    text = f"{plural(left, 'game')} left out: the time control is not {system.fide_pool}."
    notes.append(Note("other_pool", text))
    return kept


def _period_notes(parts: Sequence[Part]) -> Iterator[Note]:
    days = [game.on or part.event.on for part in parts for game in part.event.games]
    known = [day for day in days if day]
    if known and (max(known) - min(known)).days > _LONGEST_PERIOD:
        yield Note(
            "long_period",
            f"These games run from {min(known)} to {max(known)} and are taken together. "
            "History rates them period by period.",
        )
    if len({part.event for part in parts}) < len(parts):
        yield Note("event_repeated", "The same event is given twice, and counts twice.")


def _hoist(name: str, events: list[dict[str, Any]], filled: dict[str, Any]) -> None:
    """An option wins over the events' own values; a value that they all share is the period's."""
    found = {event.get(name) for event in events}
    if name in filled or len(found) == 1:
        for event in events:
            event.pop(name, None)
        if name not in filled and None not in found:
            filled[name] = found.pop()


def _settle_rating(
    parts: Sequence[Part], events: list[dict[str, Any]], filled: dict[str, Any], notes: list[Note]
) -> None:
    """The period's rating is the one given, else the latest in the files."""
    found = [event["rating"] for event in events if "rating" in event]
    if not found:
        if (player := parts[-1].player) and player.rating is not None:
            filled.setdefault("rating", player.rating)
        return
    given = filled.setdefault("rating", found[-1])
    if values.is_unrated(given) or {values.parse_rating(given)} == set(found):
        _hoist("rating", events, filled)
    elif len(set(found)) == 1 and all(part.tournament for part in parts):
        _hoist("rating", events, filled)
        text = f"The file gives a rating of {fixed(found[0])}; {quote(given)} is used as given."
        notes.append(Note("rating_differs", text))
    else:
        text = "Each event starts from the rating in its file; the change is added to the latest."
        notes.append(Note("event_ratings", text))


def _event_fields(event: Event) -> dict[str, Any]:
    fields = {"date": event.on, "rating": event.rating, "k": event.k, "name": event.name[:200]}
    given = {name: value for name, value in fields.items() if value not in (None, "")}
    return {**given, "games": [row_fields(game) for game in event.games]}


def row_fields(game: Game) -> dict[str, Any]:
    """A game as a row of a request, with every detail; `Takes.trim` keeps those that matter."""
    details = {
        "deviation": game.deviation,
        "name": game.name[:200],
        "federation": game.federation,
        "title": game.title,
        "partial": game.partial,
        "bot": game.bot,
        "colour": game.colour,
        "date": game.on,
    }
    return {
        "opponent": "unrated" if game.opponent is None else game.opponent,
        "result": game.result.value,
        **{name: value for name, value in details.items() if value},
    }

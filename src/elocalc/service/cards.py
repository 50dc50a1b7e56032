"""One player's games from any files, as the rows that they would otherwise type."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, Game
from elocalc.model.numbers import Number, fixed, plural
from elocalc.model.tournament import Reading
from elocalc.readers.source import Source
from elocalc.service import choosing
from elocalc.service.files import FILE_INPUTS, read_files
from elocalc.service.period_events import period_events
from elocalc.service.player_events import PlayerEvent, player_events
from elocalc.service.question import Filled, Request
from elocalc.systems.registry import find_system

Part = PlayerEvent
player_parts = player_events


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
    parts, notes = period_events(request, read_files(request))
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
    parts, notes = period_events(filled, readings)
    for each in FILE_INPUTS:
        filled.pop(each.name, None)

    events = [_event_fields(part.event) for part in parts]
    notes += _k_notes(events, filled)
    for name in ("k", "date"):
        _hoist(name, events, filled)
    _settle_rating(parts, events, filled, notes)
    if player := parts[-1].player:
        for name in ("born", "federation", "sex"):
            if getattr(player, name):
                filled.setdefault(name, getattr(player, name))
        if player.games and not find_system(filled.get("system")).fide_pool:
            filled.setdefault("games_played", player.games)
    # A name holds dated games together as one event.
    spare = {"games"} if any(game.on for game in parts[0].event.games) else {"games", "name"}
    if len(events) == 1 and events[0].keys() <= spare:
        filled["games"] = events[0]["games"]
    else:
        filled["events"] = events

    count = sum(len(part.event.games) for part in parts)
    whose = f" for {player.name}" if player and player.name else ""
    sources = choosing.listing(reading.source for reading in readings)
    read = Note(
        "file_read", f"{plural(count, 'game')} read{whose} from {sources}.", {"games": count}
    )
    return filled, tuple(dict.fromkeys([read, *notes]))


def _k_notes(events: Sequence[dict[str, Any]], filled: Request) -> list[Note]:
    if values.is_blank(filled.get("k")):
        return []
    given = values.parse_k(filled["k"], "k")
    return [
        Note(
            "k_differs",
            f"The file gives K {fixed(k)}, but K {fixed(given)} is used as given. "
            "Leave K empty to use the file's.",
            {"file": k, "given": given},
        )
        for k in sorted({event.get("k", given) for event in events} - {given})
    ]


def _hoist(name: str, events: list[dict[str, Any]], filled: dict[str, Any]) -> None:
    """An option wins over the events' own values; a value that they all share is the period's."""
    found = {event.get(name) for event in events}
    if name in filled or len(found) == 1:
        for event in events:
            event.pop(name, None)
        if name not in filled and None not in found:
            filled[name] = found.pop()


def _settle_rating(
    parts: Sequence[PlayerEvent],
    events: list[dict[str, Any]],
    filled: dict[str, Any],
    notes: list[Note],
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
        notes.append(Note("rating_differs", text, {"file": found[0], "given": given}))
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

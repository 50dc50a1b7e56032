"""A player's imported games as a request: the rows that they would otherwise type."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from elocalc.engine.calendar import EventPart, guessed_day_notes, parts_in_order, parts_of
from elocalc.engine.placing import up_to_date
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.game import Game, check_game_count
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.model.periods import MONTH, month_of, month_text, next_first_day
from elocalc.model.record import PlayedEvent
from elocalc.model.tournament import Reading
from elocalc.service.files import FILE_INPUTS
from elocalc.service.player import ratings
from elocalc.service.player.importer import Imported, import_games
from elocalc.service.question import Filled, Request
from elocalc.systems.registry import DEFAULT

_Fields = dict[str, Any]


def with_rows(request: Request, readings: Sequence[Reading], *, by_list: bool = True) -> Filled:
    """The request with the files' games in place of the files. What it gives wins over them.

    With `by_list`, each event names its list, and a long one becomes an event for each month.
    """
    return as_rows(request, import_games(request, readings, by_list=by_list), by_list=by_list)


def as_rows(request: Request, imported: Imported, *, by_list: bool) -> Filled:
    """The same, from games that are imported already."""
    if request.get("games") or request.get("events"):
        cause = Message("Both games and a file are given.")
        raise InputError(cause, "file", advice=Message("Give one or the other."))
    system, player, notes = imported.system, imported.player, imported.notes
    check_game_count(sum(len(each.event.games) for each in imported.events))
    of_files = {each.name for each in FILE_INPUTS}
    filled = {name: value for name, value in request.items() if name not in of_files}
    if system is not DEFAULT:
        filled.setdefault("system", system.name)

    if by_list and system.lists.pools_results and values.has_no_fide_rating(filled.get("rating")):
        filled["rating"] = "unrated"
    by_list = by_list and system.has_lists
    months = {part.month for each in imported.events for part in parts_of(each)}
    if system.lists.by_last_day:
        events = _in_turn(imported, filled, notes)
    elif by_list and len(months) > 1:
        events = _over_several_lists(imported.events, filled, notes)
    else:
        events = _in_one_period(imported, filled, notes, by_list=by_list and "date" not in filled)
    notes += [*_k_notes(events, filled), *_site_notes(imported)]
    _hoist("k", events, filled)
    for name in ("born", "federation", "sex"):
        if getattr(player, name):
            filled.setdefault(name, getattr(player, name))
    for name, value in system.ratings.facts(player).items():
        if value:
            filled.setdefault(name, value)

    # A name holds dated games together as one event.
    dated = any("date" in row for row in events[0]["games"])
    if len(events) == 1 and events[0].keys() <= ({"games"} if dated else {"games", "name"}):
        filled["games"] = events[0]["games"]
    else:
        filled["events"] = events
    return filled, tuple(dict.fromkeys(notes))


def _over_several_lists(
    played: Sequence[PlayedEvent], filled: _Fields, notes: list[Note]
) -> list[_Fields]:
    """The request's rating becomes that of the first event, and later ones keep the file's."""
    given = ratings.given_rating(filled)
    stated = [each.get("rating") for each in _in_order(played, by_list=True)]
    if stated[0] is not None and given in stated:
        given = None  # it is one of the file's, and most likely the latest
    played = ratings.from_first_rating(played, given, notes)
    notes += guessed_day_notes(played)
    events = _in_order(played, by_list=True)
    if given is None and any(stated):
        filled["rating"] = events[0].get("rating", "unrated")
    opening = month_of(events[0]["date"])
    for event in events:
        if event.get("rating") == filled.get("rating") and _month(event) == opening:
            event.pop("rating", None)
    return events


def _in_turn(imported: Imported, filled: _Fields, notes: list[Note]) -> list[_Fields]:
    """Each event on its last day. The request's rating becomes that of the first."""
    given = ratings.given_rating(filled)
    played = ratings.from_first_rating(imported.events, given, notes)
    parts = parts_in_order(played, by_last_day=True)
    if parts and given is not None:
        parts[0] = parts[0].stating(given)
    aged = up_to_date(parts, imported.system)
    events = [_filled({**_part_fields(part), "list": None}) for part in aged]
    events += _in_order([each for each in played if not each.days], by_list=False)
    if (first := events[0].pop("rating", None)) is not None:
        filled.setdefault("rating", first)
    _hoist("date", events, filled)
    return events


def _in_one_period(
    imported: Imported, filled: _Fields, notes: list[Note], *, by_list: bool
) -> list[_Fields]:
    """The period's rating is the one given, else that of the latest list in the files."""
    events = _in_order(imported.events, by_list=by_list)
    notes += _span_notes(imported.events)
    rated = [event for event in events if "rating" in event]
    found = {event["rating"] for event in rated}
    if rated:
        latest = [each for each in rated if _month(each) == _month(rated[-1])]
        filled.setdefault("rating", latest[0 if _month(rated[-1]) else -1]["rating"])
        given = ratings.given_rating(filled)
        if len(found) == 1 and given is not None and given not in found:
            notes.append(ratings.replaced_note(rated[0]["rating"], given, later=False))
        takes_own = any(each.name == "rating" for each in imported.system.event_inputs)
        if len(found) == 1 or given is None or not takes_own:
            _hoist("rating", events, filled)
        else:
            text = Message(
                "Each event starts from the rating in its file. The change is added to {rating}.",
                rating=fixed(given),
            )
            notes.append(Note("event_ratings", text))
    _hoist("date", events, filled)
    return events


def _month(event: _Fields) -> date | None:
    return month_of(event["date"]) if "date" in event else None


def _in_order(events: Sequence[PlayedEvent], *, by_list: bool) -> list[_Fields]:
    parts = (fields for each in events for fields in _fields(each, by_list=by_list))
    return sorted(map(_filled, parts), key=lambda each: each.get("date", date.max))


def _filled(fields: _Fields) -> _Fields:
    return {name: value for name, value in fields.items() if value not in (None, "")}


def _part_fields(part: EventPart) -> _Fields:
    games = sorted(part.games, key=lambda each: each.place)
    return {
        "date": part.start,
        "rating": part.rating,
        "k": part.k,
        "list": month_text(next_first_day(part.month, MONTH)),
        "name": part.name[:200],
        "games": [row_fields(each.game) for each in games],
    }


def _fields(played: PlayedEvent, *, by_list: bool) -> Iterator[_Fields]:
    event, name = played.event, played.event.name[:200]
    parts = parts_of(played) if by_list else []
    yield from map(_part_fields, parts)
    if not parts:
        rows = [row_fields(game) for game in event.games]
        yield {"date": event.on, "rating": played.rating, "k": event.k, "name": name, "games": rows}


def _hoist(name: str, events: list[_Fields], filled: _Fields) -> None:
    """An option wins over the events' own values; a value that they all share is the period's."""
    found = {event.get(name) for event in events}
    if name in filled or len(found) == 1:
        for event in events:
            event.pop(name, None)
        if name not in filled and None not in found:
            filled[name] = found.pop()


def _k_notes(events: Sequence[_Fields], filled: Request) -> Iterator[Note]:
    if values.is_blank(filled.get("k")):
        return
    given = values.parse_k(filled["k"], "k")
    for k in sorted({event.get("k", given) for event in events} - {given}):
        text = Message(
            "The file gives K {k}, but your K {given} is used. Leave K empty to use the file's.",
            k=fixed(k),
            given=fixed(given),
        )
        yield Note("k_differs", text, {"file": k, "given": given})


def _span_notes(events: Sequence[PlayedEvent]) -> Iterator[Note]:
    """For a question that has no lists, such as a performance."""
    parts = [part for each in events for part in parts_of(each)]
    if len({part.month for part in parts}) > 1:
        days = {"first": min(part.start for part in parts), "last": max(part.end for part in parts)}
        text = Message("These games run from {first} to {last}, and are taken together.", **days)
        yield Note("long_period", text, days)


def _site_notes(imported: Imported) -> Iterator[Note]:
    """Rows have no place for a rating beside each game, so the file's last is told."""
    for played in imported.events:
        stated = [each.after or each.rating for each in played.own if each.after or each.rating]
        lists = imported.system.lists
        if len(set(stated)) > 1 and not (lists.whole_events or lists.by_last_day):
            text = Message(
                "The file has your rating at every game, and its last is {rating}. This is "
                "calculated without them. History follows them game by game.",
                rating=fixed(stated[-1] or 0),
            )
            yield Note("ratings_by_game", text, {"rating": stated[-1]})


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
        "round": game.round,
    }
    return {
        "opponent": "unrated" if game.opponent is None else game.opponent,
        "result": game.result.value,
        **{name: value for name, value in details.items() if value},
    }

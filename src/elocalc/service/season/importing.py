"""Events for a season, as plain data: from the calculator's games, or from any file of games."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from elocalc.analysis.norms.federations import known_code
from elocalc.analysis.norms.rules import MOST_ROUNDS
from elocalc.analysis.season import STANDARD
from elocalc.engine.calendar import EventPart, by_month
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.game import Game
from elocalc.model.inputs import DATE
from elocalc.model.periods import month_text
from elocalc.model.record import PlayedEvent
from elocalc.model.tournament import Player
from elocalc.service import files, norm
from elocalc.service.cards import row_fields
from elocalc.service.history import HISTORY
from elocalc.service.history.files import read_history
from elocalc.service.player_events import PlayerEvent
from elocalc.service.question import Request, items
from elocalc.service.season import fields
from elocalc.service.season.document import each_of, parse_event
from elocalc.service.season.fields import DATE_ASSUMED
from elocalc.systems.registry import find_system


class NewEvents(NamedTuple):
    events: list[dict[str, Any]]
    published: dict[str, Any] | None  # the rating that they start from, for a season that has none
    player: dict[str, Any]  # what they tell of the player
    notes: tuple[Note, ...] = ()


def events_from(request: Request, today: date | None = None) -> NewEvents:
    """`request` is one of `history` with a file, or one of `period` with games or events.

    An event that nothing dates gets the request's `date`, or else `today`.
    """
    request = {name: value for name, value in request.items() if not values.is_blank(value)}
    given = request.get(DATE.name)
    day = values.parse_date(given) if given else today or date.today()
    found = _from_files(request, day) if files.FILE.name in request else _from_rows(request, day)
    if not any(event["games"] for event in found.events):
        raise InputError("There is no game yet. Give an opponent's rating and a result.", "games")
    each_of({"events": found.events}, "events", parse_event)
    notes = list(found.notes)
    for event in found.events:
        if event.pop(DATE_ASSUMED, False) and not given:
            event[DATE_ASSUMED] = True
            text = f"The games have no date, so {day} is taken. Correct it if they are older."
            notes.append(Note("date_assumed", text, {"date": day}))
    return found._replace(notes=tuple(dict.fromkeys(notes)))


def _from_rows(request: Request, day: date) -> NewEvents:
    system = find_system(request.get("system"))
    holders = [each for _, each in items(request, "events")] or [_only_event(request)]
    events = []
    for holder in holders:
        games = [_plain(row) for _, row in items(holder, "games")]
        days = [values.parse_date(row["date"]) for row in games if "date" in row]
        own = {"systems": [system.name], "date": min(days, default=day), DATE_ASSUMED: not days}
        if holder.get("date"):
            own |= {"date": values.parse_date(holder["date"]), DATE_ASSUMED: False}
        events.append({**_plain({**holder, **own}), "games": games})
    published = None
    if "rating" in request:
        names = ("rating", *(each.name for each in fields.published_inputs(system)))
        first = max(each["date"] for each in events)[:7]  # the calculator's is the latest rating
        published = {"system": system.name, "list": first, **_picked(request, names)}
    return NewEvents(events, published, _picked(request, ("born", "federation", "sex")))


def _only_event(request: Request) -> Request:
    setting = _picked(request, [each.name for each in fields.NORM_SETTING])
    name = request.get("name") or request.get("tournament")
    return {"name": name, **setting, "games": request.get("games")}


def _from_files(request: Request, day: date) -> NewEvents:
    taken = HISTORY.taken[HISTORY.system_of(request).name]
    question = HISTORY.question(taken.trim({**request, "games": (), "events": ()}))
    found = read_history(question, str(request.get("speed", "")), None)
    system, player = found.system.name, found.player
    events = [
        {**event, "systems": [system], **(_norm_setting(part) if system == STANDARD else {})}
        for played, part in zip(found.records, found.parts, strict=True)
        for event in _events(played, day)
    ]
    events.sort(key=lambda each: each["date"])
    published = None
    if events and "rating" in events[0]:
        facts = _picked(events[0], ("rating", "k")) | _plain({"games_played": player.games})
        published = {"system": system, "list": events[0]["date"][:7], **facts}
        if any(
            each.name == "category" and found.speed.name in dict(each.choices)
            for each in found.system.inputs
        ):
            published["category"] = found.speed.name
    return NewEvents(events, published, _player(player), tuple(found.notes))


def _events(played: PlayedEvent, day: date) -> Iterator[dict[str, Any]]:
    """A tournament is one event. A mere list of games is one for each month."""
    event = played.event
    parts = [part for parts in by_month([played], day)[0].values() for part in parts]
    undated = not (event.on or any(game.on for game in event.games))
    for some in [parts] if played.whole and parts else [[part] for part in parts]:
        name = event.name.strip("?")[:180]
        if not (played.whole or undated):
            name = f"{name or 'Games'}, {month_text(some[0].start)}"
        own = {"name": name, "date": some[0].start, DATE_ASSUMED: undated}
        own |= {"end": None if undated else some[-1].end, "rating": some[0].rating, "k": some[0].k}
        yield {**_plain(own), "games": list(_games(some))}


def _games(parts: Sequence[EventPart]) -> Iterator[dict[str, Any]]:
    games: Iterator[Game] = (each.game for part in parts for each in part.games)
    return (_plain({**row_fields(game), "round": game.round}) for game in games)


def _norm_setting(part: PlayerEvent) -> dict[str, Any]:
    tournament = part.tournament
    if not (tournament and part.player and any(each.title for each in tournament.players)):
        return {}
    request = norm.request_for(tournament, tournament.players.index(part.player))
    if request.get("rounds", 0) > MOST_ROUNDS:
        return {}
    return _picked(request, [each.name for each in fields.NORM_SETTING])


def _player(player: Player) -> dict[str, Any]:
    federation = known_code(player.federation)
    known = {"name": player.name[:200], "born": player.born, "federation": federation}
    fide_id = player.id if player.id.isdecimal() else ""
    return _plain({**known, "sex": player.sex, "title": player.title, "fide_id": fide_id})


def _picked(holder: Request, names: Sequence[str]) -> dict[str, Any]:
    return _plain({name: holder.get(name) for name in names})


def _plain(holder: Request) -> dict[str, Any]:
    """As JSON holds it, without what is empty. An opponent of null stays: that is unrated."""

    def value_of(value: object) -> object:
        if isinstance(value, Decimal):
            return float(value)
        return value.isoformat() if isinstance(value, date) else value

    return {
        name: value_of(value)
        for name, value in holder.items()
        if (name, value) == ("opponent", None) or not (values.is_blank(value) or value is False)
    }

"""What comes in to a season, as its own plain data: the calculator's games, or any file's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from elocalc.analysis.by_list import lists_of
from elocalc.analysis.norms.federations import known_code
from elocalc.analysis.norms.rules import MOST_ROUNDS
from elocalc.engine.calendar import EventPart, parts_of
from elocalc.engine.career import event_inputs
from elocalc.engine.driver import record_of
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.periods import MONTH, month_of, month_text, next_first_day
from elocalc.model.record import PlayedEvent
from elocalc.model.tournament import Player, Reading
from elocalc.service import files, norm
from elocalc.service.history import HISTORY, HistoryGames, history_games
from elocalc.service.player.finding import Found
from elocalc.service.player.plain import Fields
from elocalc.service.player.rows import row_fields
from elocalc.service.question import Request, items
from elocalc.service.season import fields
from elocalc.service.season.document import each_of, parse_event
from elocalc.service.season.fields import DATE_ASSUMED
from elocalc.systems.registry import find_system
from elocalc.systems.system import System

_NORM_SETTING = [each.name for each in fields.NORM_SETTING]


class Incoming(NamedTuple):
    player: Fields  # as a season holds one: facts, `published` and `events`
    notes: tuple[Note, ...] = ()
    tables: tuple[TableLayout, ...] = ()  # how a file's columns were read


def read_incoming(
    request: Request,
    today: date | None = None,
    whose: Sequence[object] = (),
    *,
    as_history: bool = False,
    readings: Sequence[Reading] = (),
) -> Incoming:
    """`request` is one of `history` if it has a file or `as_history` says so, else of `period`.

    An event that nothing dates gets the request's `date`, or else `today` as an assumed one.
    Where a file has many players and none is named, each of `whose` is tried: IDs and names.
    `readings` are those of the files, if they have been read already.
    """
    request = {name: value for name, value in request.items() if not values.is_blank(value)}
    given = request.get(DATE.name)
    day = values.parse_date(given) if given else today or date.today()
    if as_history or files.FILE.name in request:
        player, notes, tables = _from_history(request, day, whose, readings)
    else:
        player, notes, tables = _from_rows(request, day)
    if not any(event["games"] for event in player["events"]):
        advice = Message("Give an opponent's rating and a result.")
        raise InputError(Message("There is no game yet."), "games", advice=advice)
    each_of(player, "events", parse_event)
    for event in player["events"]:
        if event.pop(DATE_ASSUMED, False) and not given:
            event[DATE_ASSUMED] = True
            text = Message(
                "The games have no date, so {day} is taken. Correct it if they are older.", day=day
            )
            notes += (Note("date_assumed", text, {"date": day}),)
    return Incoming(player, tuple(dict.fromkeys(notes)), tables)


def _from_rows(request: Request, day: date) -> Incoming:
    system = find_system(request.get("system"))
    name = request.get("name") or request.get("tournament")
    only = {"name": name, **_picked(request, _NORM_SETTING), "games": request.get("games")}
    events = []
    for holder in [each for _, each in items(request, "events")] or [only]:
        games = [_plain(row) for _, row in items(holder, "games")]
        days = [values.parse_date(row["date"]) for row in games if "date" in row]
        own = {"systems": [system.name], "date": min(days, default=day), DATE_ASSUMED: not days}
        if holder.get("date"):
            own |= {"date": values.parse_date(holder["date"]), DATE_ASSUMED: False}
        events.append({**_plain({**holder, **own}), "games": games})
    player = _picked(request, ("born", "federation", "sex"))
    player |= {"published": _typed_ratings(request, events, system), "events": events}
    if system.lists.by_last_day and not values.is_unrated(request.get("rating", "unrated")):
        # It may have changed since the first of the month, which a published rating stands for.
        first = min(events, key=lambda each: str(each["date"]))
        first.setdefault("rating", values.split_index(request["rating"])[0])
    for event in events:  # only a list that its first day does not give is worth keeping
        if event.get("list") == month_text(next_first_day(values.parse_date(event["date"]), MONTH)):
            del event["list"]
    return Incoming(player)


def _typed_ratings(request: Request, events: Sequence[Fields], system: System) -> list[Fields]:
    """The request's rating on the list that `period` takes it for, and the events' own."""
    parsed = each_of({"events": events}, "events", parse_event)
    played = [each[system.name] for each in parsed if each[system.name].event.games]
    lists = lists_of([each.event for each in played], by_dates=system.lists.whole_events)
    named = [each for each in played if each.event.list and each.event.rating is not None]
    published = {entry["list"]: entry for entry in _stated_ratings(named, system)}
    if "rating" in request and played:
        usual = [each.days[0] for each in played if each.event.rating is None]
        is_first = usual and (named or len(set(lists.values())) > 1 or system.lists.by_last_day)
        month = month_text(min(usual) if is_first else max(each.days[0] for each in played))
        facts = _picked(request, ["rating", *(i.name for i in fields.published_inputs(system))])
        if usual or month not in published:
            published[month] = {"system": system.name, "list": month, **facts}
    return [published[month] for month in sorted(published)]


def _stated_ratings(
    events: Sequence[PlayedEvent], system: System, first: Number | None = None
) -> list[Fields]:
    """The published ratings that the events state, and the `first`. Until one, there is none."""
    opening = min((month_of(each.days[0]) for each in events if each.event.games), default=None)
    given = {opening: first} if opening and first is not None else {}
    lists = record_of(events, system, {}, given).published[system.name]
    if all(each.rating is None for each in lists):
        return []
    return [
        {
            "system": system.name,
            "list": month_text(each.as_of),
            "rating": None,
            **_plain({"rating": each.rating, "k": each.k}),
        }
        for each in lists
        if each.as_of
    ]


def _from_history(
    request: Request, day: date, whose: Sequence[object], readings: Sequence[Reading]
) -> Incoming:
    games = _games_of(request, whose, readings)
    system, dated = games.system, [_dated(each.played, day) for each in games.found]
    facts = {
        each.name: games.keywords[keyword]
        for each in fields.published_inputs(system)
        if (keyword := each.keyword or each.name) in games.keywords
    }
    # A K that is given holds for every event, as it does in a history.
    fixed = _picked(facts, ["k"]) if "k" in event_inputs(system) else {}
    events = [
        {**event, "systems": [system.name], **fixed, **_norm_setting(found, system)}
        for each, found in zip(dated, games.found, strict=True)
        for event in _events(each, found, system)
    ]
    events.sort(key=lambda each: each["date"])
    published = _stated_ratings(dated, system, games.rating)
    indexes = {each.player.rating: each.player.index for each in games.found if each.player}
    for entry in published:
        entry |= _plain({"index": indexes.get(entry["rating"])} if system.takes("index") else {})
    if published:
        published[0] |= _plain(facts)
    player = _facts(games.player) | _picked(games.keywords, ["born"])
    return Incoming(
        {**player, "published": published, "events": events}, tuple(games.notes), games.tables
    )


def _games_of(
    request: Request, whose: Sequence[object], readings: Sequence[Reading]
) -> HistoryGames:
    """The first refusal stands if none of `whose` is in the file."""
    try:
        taken = HISTORY.taken[HISTORY.system_of(request).name]
        return history_games(HISTORY.question(taken.trim(request)), readings=readings)
    except InputError as refusal:
        if refusal.field != files.PLAYER.name or files.PLAYER.name in request:
            raise
        for who in filter(None, whose):
            try:
                return _games_of({**request, files.PLAYER.name: str(who)}, (), readings)
            except InputError as error:
                if error.field != files.PLAYER.name:
                    raise
        raise


def _dated(played: PlayedEvent, day: date) -> PlayedEvent:
    return played if played.days else replace(played, event=replace(played.event, on=day))


def _events(played: PlayedEvent, found: Found, system: System) -> Iterator[Fields]:
    """A tournament is one event. A mere list of games is one for each month."""
    event, parts, undated = played.event, parts_of(played), not found.played.days
    for some in [parts] if played.whole and parts else [[part] for part in parts]:
        own = {
            "name": event.name.strip("?")[:200],  # a made-up one would mislead the comparison
            "date": some[0].start,
            DATE_ASSUMED: undated,
            # Dated games tell their own last day, and the next round may still come.
            "end": played.end if played.whole and played.end != _last_game(some) else None,
            "list": event.list and month_text(event.list),
            "rating": some[0].rating,
            "k": some[0].k,
            fields.SOURCE: found.source[:200],
        }
        yield {**_plain(own), "games": list(_games(some, system))}


def _last_game(parts: Sequence[EventPart]) -> date | None:
    return max(filter(None, (each.game.on for part in parts for each in part.games)), default=None)


def _games(parts: Sequence[EventPart], system: System) -> Iterator[Fields]:
    """Each keeps the player's own rating if that moves from game to game."""
    games = [each for part in parts for each in part.games]
    moves = len({each.rating for each in games} - {None}) > 1 or any(e.own.after for e in games)
    for each in games:
        row = row_fields(each.game)
        if moves and not system.lists.whole_events:
            row |= {"own_rating": each.rating, "rating_after": each.own.after}
        yield _plain(row)


def _norm_setting(found: Found, system: System) -> Fields:
    tournament = found.tournament
    if not system.gives_norms or not (tournament and any(p.title for p in tournament.players)):
        return {}
    request = norm.request_for(tournament, found.number)
    return {} if request.get("rounds", 0) > MOST_ROUNDS else _picked(request, _NORM_SETTING)


def _facts(player: Player) -> Fields:
    federation = known_code(player.federation)
    known = {"name": player.name[:200], "born": player.born, "federation": federation}
    fide_id = player.id if player.id.isdecimal() else ""
    return _plain({**known, "sex": player.sex, "title": player.title, "fide_id": fide_id})


def _picked(holder: Request, names: Sequence[str]) -> Fields:
    return _plain({name: holder.get(name) for name in names})


def _plain(holder: Request) -> Fields:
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

"""The season document: checked as a whole, and parsed one player at a time.

Nothing here changes it, and a field that is not known is passed over: `slips` names those.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from elocalc.analysis.norms.rules import LATEST
from elocalc.analysis.plan import parse_target
from elocalc.model import limits, values
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, Game
from elocalc.model.inputs import parse_inputs
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.periods import check_list, is_one_event, parse_list
from elocalc.model.record import EarlierNorm, Includes, OwnRating, PlayedEvent, Record
from elocalc.model.standing import KHolds, Standing
from elocalc.model.tournament import Tournament
from elocalc.service.season import fields
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import DEFAULT, find_system
from elocalc.systems.system import System

FORMAT, VERSION = "elocalc-season", 1

Data = Mapping[str, Any]
_Parsed = TypeVar("_Parsed")
RESTORE = Message("Load a backup of the season.")


def checked(document: object) -> Data:
    """The document, if it is a season of a known version and of the right build and size."""
    if not isinstance(document, Mapping) or document.get("format") != FORMAT:
        cause = Message('This is not a season, whose "format" is "{format}".', format=FORMAT)
        raise InputError(cause, "format", advice=RESTORE)
    version = document.get("version")
    if type(version) is not int or version < 1:
        cause = Message("{version} is not a version of the format.", version=quote(version))
        raise InputError(cause, "version", advice=RESTORE)
    if version > VERSION:
        cause = Message(
            "This season is of version {version}, and this elocalc reads up to {known}.",
            version=quote(version)[1:-1],
            known=VERSION,
        )
        advice = Message("Update elocalc, or reload the site. The season is unchanged.")
        raise InputError(cause, "version", advice=advice)
    if sum(each_of(document, "players", _game_count)) > limits.MAX_SEASON_GAMES:
        cause = Message("A season holds at most {most:,} games.", most=limits.MAX_SEASON_GAMES)
        advice = Message("Move a player or the oldest events to another file.")
        raise InputError(cause, "players", advice=advice)
    return document


def _game_count(player: Data) -> int:
    for name in ("published", "norms"):
        each_of(player, name, len)
    return sum(each_of(player, "events", lambda event: len(each_of(event, "games", len))))


def each_of(holder: Data, name: str, parse: Callable[[Data], _Parsed]) -> list[_Parsed]:
    """The objects of a list field, parsed. A fault gets its path."""
    listed = [] if holder.get(name) is None else holder[name]
    if not isinstance(listed, list | tuple):
        raise InputError(
            Message("{value} is not a list.", value=quote(listed)),
            name,
            advice=Message("Give a list of objects."),
        )
    parsed = []
    for index, item in enumerate(listed):
        try:
            if not isinstance(item, Mapping):
                raise InputError(
                    Message("{value} is not an object.", value=quote(item)),
                    advice=Message("Give one with its fields."),
                )
            parsed.append(parse(item))
        except InputError as error:
            raise error.within(f"{name}[{index}]") from None
    return parsed


def parse_player(player: Data) -> Record:
    published: dict[str, dict[tuple[date | None, int | None], Standing]] = {}
    includes: dict[tuple[str, date | None, int | None], Includes] = {}

    def add_published(entry: Data) -> None:
        system = find_system(entry.get("system"))
        standing, theirs = _published(entry, system), published.setdefault(system.name, {})
        key = standing.as_of, standing.index  # with another index, it is another rating
        if theirs.setdefault(key, standing) != standing:
            cause = Message(
                "{system} has two published entries for {list}.",
                system=system.label,
                list=quote(entry["list"]),
            )
            raise InputError(cause, "list", advice=Message("Keep one."))
        days = {n: values.parse_date(entry[n], n) for n in Includes._fields if entry.get(n)}
        includes[(system.name, *key)] = Includes(**days)

    each_of(player, "published", add_published)
    events: dict[str, list[PlayedEvent]] = {}
    for place, by_system in enumerate(each_of(player, "events", parse_event)):
        for name, played in by_system.items():
            events.setdefault(name, []).append(replace(played, place=place))
    return Record(
        **parse_inputs(fields.PLAYER, player),
        published={system: _in_order([*theirs.values()]) for system, theirs in published.items()},
        events=events,
        includes=includes,
        norms=each_of(player, "norms", _norm),
        targets=dict(_targets(player.get("targets") or {})),
    )


def _in_order(ratings: list[Standing]) -> list[Standing]:
    """Those of one month go by their index, or as they were entered if one of them has none."""
    as_entered = {each.as_of for each in ratings if each.index is None}
    return sorted(ratings, key=lambda e: (e.as_of, 0 if e.as_of in as_entered else e.index))


def _published(entry: Data, system: System) -> Standing:
    facts = parse_inputs(fields.published_inputs(system), _without_unknown_k(entry))
    rating, deviation = values.split_deviation(entry.get("rating"))
    if deviation is not None and "deviation" in system.lists.columns:
        facts["deviation"] = values.parse_deviation(deviation)
    else:
        rating = entry.get("rating")
    rating, index = system.split_index(rating, "rating")
    if index is not None:
        facts |= parse_inputs(fields.published_inputs(system), {"index": index})
    unrated = values.is_blank(rating) or values.is_unrated(rating) or rating in (0, "0")
    return Standing.of(
        None if unrated else fields.rating_input(system).parse(rating, "rating"),
        facts,
        as_of=parse_list(entry.get("list"), "list"),
        k_holds=KHolds.UNTIL_PLAYED if "k" in facts else KHolds.ON_ITS_LIST,
    )


def _without_unknown_k(entry: Data) -> Data:
    return {name: v for name, v in entry.items() if name != "k" or v not in (0, "0")}


def systems_of(event: Data) -> list[System]:
    """Those that rate an event. One alone may be named `system`, or follow from the speed."""
    field = "systems" if event.get("systems") else "system"
    named = event.get(field) or [_system_of_speed(event)]
    try:
        listed = named if isinstance(named, list | tuple) else [named]
        return list(dict.fromkeys(map(find_system, listed)))
    except InputError as error:
        raise InputError(error.message, field) from None


def _system_of_speed(event: Data) -> str:
    """FIDE's for the event's time control, in words or as a clock. With none it is standard."""
    field = next((name for name in fields.SPEED if event.get(name)), None)
    if field is None:
        return DEFAULT.name
    from elocalc.analysis.eligibility import pool_of
    from elocalc.readers import time_control

    text = values.parse_text(event[field], field)
    minutes, speed = time_control.minutes(text), time_control.speed(text)
    pool = pool_of(Tournament("", (), (), minutes=minutes, speed=speed)) or "standard"
    if pool not in SYSTEM_NAMES:
        raise InputError(
            Message("{speed} does not tell which rating the event is for.", speed=quote(text)),
            field,
            advice=Message('Name its system, as in "systems": ["fide-blitz"].'),
        )
    return SYSTEM_NAMES[pool]


def parse_event(event: Data) -> dict[str, PlayedEvent]:
    """The event under each of its systems. Each has all of the games, in the same order."""
    own, systems = parse_inputs(fields.EVENT, event), systems_of(event)
    games = {each: each_of(event, "games", _game_parser(each)) for each in systems}
    if "end" in own:
        games = {each: _up_to(own["end"], theirs) for each, theirs in games.items()}
    start, end = _first_and_last_day(event, own, games[systems[0]])
    beside = each_of(event, "games", lambda row: OwnRating(**parse_inputs(fields.OWN_RATING, row)))
    played = {}
    for system in systems:
        given = parse_inputs(fields.event_inputs(system), _for_system(event, system, systems))
        check_list(given.get("list"), start)
        played[system.name] = PlayedEvent(
            Event(games[system], on=start, name=own.get("name", ""), **given),
            beside if system is systems[0] else (),
            end,
            norm_setting={e.name: own[e.name] for e in fields.NORM_SETTING if e.name in own},
            large_swiss=own.get("large_swiss"),
            end_is_stated="end" in own,
        )
    return played


def _up_to(end: date, games: Sequence[Game]) -> list[Game]:
    """A game dated soon after its event's last day has the day on which it was typed in."""
    return [
        replace(game, on=end) if game.on and end < game.on and is_one_event(end, game.on) else game
        for game in games
    ]


def _first_and_last_day(event: Data, own: Data, games: Sequence[Game]) -> tuple[date, date]:
    """`own` is the event's fields, parsed. An assumed day gives way to a stated last day."""
    days = sorted(game.on for game in games if game.on)
    if "date" not in own and not days:
        raise InputError(
            Message("This is empty."),
            "date",
            advice=Message("Type the event's first day, as 2026-09-05."),
        )
    start = min(filter(None, (own.get("date"), *days[:1])))
    if event.get(fields.DATE_ASSUMED):
        start = min(start, own.get("end", start))
    if own.get("end", start) < start:
        raise InputError(
            Message("{end} is before the first day, {start}.", end=own["end"], start=start),
            "end",
            advice=Message("Correct one of them."),
        )
    end = own.get("end", start)
    if "end" not in own and event.get(fields.END_ASSUMED):
        end = max(start, values.parse_date(event[fields.END_ASSUMED], fields.END_ASSUMED))
    return start, max([end, *days[-1:]])


def _for_system(event: Data, system: System, systems: Sequence[System]) -> Data:
    """A bare `rating` or `k` is the first system's, and a bare `list` is everyone's."""
    own = {}
    for name in ("rating", "k", "list"):
        value = event.get(name)
        if isinstance(value, Mapping):
            own[name] = _by_system(value, name).get(system.name)
        elif name == "list" or system is systems[0]:
            own[name] = value
    return {name: value for name, value in own.items() if not values.is_unrated(value)}


def _by_system(given: Data, field: str) -> Data:
    try:
        return {find_system(name).name: value for name, value in given.items()}
    except InputError as error:
        raise InputError(error.message, field) from None


def _game_parser(system: System) -> Callable[[Data], Game]:
    details = (*fields.GAME[2:], *fields.game_inputs(system))
    weighed = any(each.name == "deviation" for each in details)

    def parse(row: Data) -> Game:
        opponent, result = (
            row.get("opponent"),
            fields.parse_result(row.get("result"), row.get("colour")),
        )
        if isinstance(opponent, Mapping):
            opponent = _by_system(opponent, "opponent").get(system.name)
        elif result.points is not None and not str(row.get("opponent", "")).strip():
            raise InputError(
                Message("This is empty."), "opponent", advice=Message("Type a rating, or unrated.")
            )
        game = Game(
            None if values.is_blank(opponent) else opponent, result, **parse_inputs(details, row)
        )
        if game.deviation is not None and not weighed:
            cause = Message(
                "{value} has a deviation. {system} has none.",
                value=quote(opponent),
                system=system.label,
            )
            raise InputError(cause, "opponent", advice=Message("Type a rating, such as 1850."))
        if system.lists.whole_ratings and isinstance(game.opponent, Decimal):
            values.parse_whole_rating(game.opponent, "opponent")
        return game

    return parse


def _norm(entry: Data) -> EarlierNorm:
    fields.NORM[0].parse(entry.get("title", ""), "title")
    norm = EarlierNorm(**{"games": LATEST.games, **parse_inputs(fields.NORM, entry)})
    games = max(norm.games, LATEST.games) if norm.one_short else norm.games
    return replace(norm, games=min(games, LATEST.most_credited))


def _targets(given: object) -> Iterator[tuple[str, Number]]:
    if not isinstance(given, Mapping):
        advice = Message("Give one such as {example}.", example='{"fide": 2000}')
        raise InputError(
            Message("{value} is not an object.", value=quote(given)), "targets", advice=advice
        )
    for name, target in _by_system(given, "targets").items():
        try:
            if not values.is_blank(target):
                yield name, parse_target(target, find_system(name))
        except InputError as error:
            raise InputError(error.message, f"targets.{name}") from None

"""Bringing events into a season, and merging two seasons. Both return new plain data.

Whatever is in both is kept once, and no field is lost, known or not.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.identity import name_key
from elocalc.model.periods import month_number
from elocalc.model.score import Score
from elocalc.service.season import fields
from elocalc.service.season.document import Data, checked, each_of, parse_event, systems_of
from elocalc.service.season.fields import DATE_ASSUMED
from elocalc.service.season.importing import NewEvents, events_from
from elocalc.service.season.matching import NEAR, HeldEvent, likeness, same_games
from elocalc.systems.registry import find_system

__all__ = ["Joined", "NewEvents", "bring_in", "events_from", "merge"]

_OWNERS = ("uid", "name")  # the user's own, which no file replaces


class Joined(NamedTuple):
    data: dict[str, Any]
    added: int  # events
    updated: int  # events that were there, and are changed


def bring_in(player: Data, new: NewEvents) -> Joined:
    """The player with these events. In one that they already have, what is new wins."""
    events, added, updated = _joined_events(player, new.events, new_wins=True)
    data = {**_filled(player, new.player), "events": events}
    held = each_of(player, "published", lambda each: each)
    if new.published and all(_list_key(each)[0] != new.published["system"] for each in held):
        data["published"] = [*held, new.published]
    return Joined(deepcopy(data), added, updated)


def merge(mine: object, other: object) -> Joined:
    """One season with all that either has. Where they differ, `mine` wins."""
    ours, theirs = checked(mine), checked(other)
    players = list(ours.get("players") or ())
    incoming = theirs.get("players") or ()
    places = _places(players, incoming, [_uid, _fide_id, _name], _other_person)
    added = updated = 0
    for index, player in enumerate(incoming):
        if (place := places.get(index)) is None:
            players.append(player)
            added += len(player.get("events") or ())
            continue
        own = players[place]
        events, more, changed = _joined_events(own, player.get("events") or (), new_wins=False)
        lists = {
            "events": events,
            "published": _joined_rows(own, player, "published", [_list_key]),
            "norms": _joined_rows(own, player, "norms", [_uid, _norm_key]),
        }
        players[place] = _filled(own, player) | {name: v for name, v in lists.items() if v}
        added, updated = added + more, updated + changed
    return Joined(
        deepcopy(dict(checked({**_filled(ours, theirs), "players": players}))), added, updated
    )


def _filled(first: Data, second: Data) -> dict[str, Any]:
    """`first`, with what only `second` says."""
    filled = dict(first)
    for name, value in second.items():
        if isinstance(value, Mapping) and isinstance(filled.get(name), Mapping):
            filled[name] = _filled(filled[name], value)
        elif name not in filled or (values.is_blank(filled[name]) and not values.is_blank(value)):
            filled[name] = value
    return filled


def _places(
    held: Sequence[Data],
    incoming: Sequence[Data],
    keys: Sequence[Callable[[Data], Hashable]],
    apart: Callable[[Data, Data], bool] = lambda one, other: False,
) -> dict[int, int]:
    """For each incoming row that is already held, its place. Earlier keys are tried first."""
    places: dict[int, int] = {}
    for key in keys:
        free = defaultdict(list)
        for place in sorted(set(range(len(held))) - set(places.values())):
            free[key(held[place])].append(place)
        for index, row in enumerate(incoming):
            found = free[key(row)] if index not in places and key(row) else []
            if found and not apart(held[found[0]], row):
                places[index] = found.pop(0)
    return places


def _joined_rows(
    own: Data, other: Data, name: str, keys: Sequence[Callable[[Data], Hashable]]
) -> list[Data]:
    rows, incoming = list(own.get(name) or ()), other.get(name) or ()
    places = _places(rows, incoming, keys)
    for index, place in places.items():
        rows[place] = _filled(rows[place], incoming[index])
    return rows + [row for index, row in enumerate(incoming) if index not in places]


def _uid(row: Data) -> str:
    return str(row.get("uid") or "")


def _fide_id(player: Data) -> str:
    return str(player.get("fide_id") or "")


def _name(player: Data) -> tuple[str]:
    return (name_key(str(player.get("name") or "")),)


def _other_person(one: Data, other: Data) -> bool:
    differ = (
        one.get(n) and other.get(n) and str(one[n]) != str(other[n]) for n in ("fide_id", "born")
    )
    return any(differ) and not (_uid(one) and _uid(one) == _uid(other))


def _norm_key(norm: Data) -> tuple[str, ...]:
    return str(norm.get("title")).upper(), str(norm.get("date") or _name(norm))


def _list_key(entry: Data) -> tuple[str, str]:
    try:
        return find_system(entry.get("system")).name, str(fields.parse_list(entry.get("list"), ""))
    except InputError:
        return str(entry.get("system")), str(entry.get("list"))


def _held(event: Data) -> HeldEvent | None:
    """None for one with a fault, which is kept as it is."""
    try:
        return HeldEvent(parse_event(event), bool(event.get(DATE_ASSUMED)))
    except InputError:
        return None


def _joined_events(
    player: Data, incoming: Sequence[Data], *, new_wins: bool
) -> tuple[list[Data], int, int]:
    events = each_of(player, "events", lambda each: each)
    held, theirs = list(map(_held, events)), list(map(_held, incoming))
    places = _places(events, incoming, [_uid, repr])
    by_month = defaultdict(list)
    for place in set(range(len(events))) - set(places.values()):
        for month in _months(held[place]):
            by_month[month].append(place)
    candidates = [
        (-alike, index, place)
        for index, new in enumerate(theirs)
        if new and index not in places
        for place in {place for month in _months(new) for place in by_month[month]}
        if (old := held[place]) and (alike := likeness(old, new))
    ]
    taken = set()
    for _, index, place in sorted(candidates):  # the best matches first
        if index not in places and place not in taken:
            places[index] = place
            taken.add(place)

    updated = 0
    for index, place in places.items():
        if (old := held[place]) and (new := theirs[index]):
            joined = _joined_event(events[place], incoming[index], old, new, new_wins=new_wins)
            updated += joined != events[place]
            events[place] = joined
    added = [event for index, event in enumerate(incoming) if index not in places]
    return events + added, len(added), updated


def _months(event: HeldEvent | None) -> range:
    if event is None:
        return range(0)
    return range(month_number(event.parsed.start - NEAR), month_number(event.parsed.end) + 1)


def _joined_event(
    mine: Data, theirs: Data, old: HeldEvent, new: HeldEvent, *, new_wins: bool
) -> dict[str, Any]:
    systems = list({**old.parsed.played, **new.parsed.played})
    shared = next((each for each in old.parsed.played if each in new.parsed.played), None)
    if shared is None:  # its system was changed on one device
        return dict(mine)
    if list(old.parsed.played) != list(new.parsed.played):
        mine, theirs = _by_system(mine), _by_system(theirs)
    event = _either(mine, theirs, new_wins=new_wins)
    if old.date_assumed or new.date_assumed:  # a real date wins, and of two guesses the first
        dated = theirs if old.date_assumed and not new.date_assumed else mine
        event = {name: v for name, v in event.items() if name not in ("date", "end", DATE_ASSUMED)}
        event |= {name: dated[name] for name in ("date", "end", DATE_ASSUMED) if name in dated}
    elif new_wins:  # a file may hold only some of the rounds
        event["date"] = min(old.parsed.start, new.parsed.start).isoformat()
        if "end" in event:
            event["end"] = max(old.parsed.end, new.parsed.end).isoformat()
    elif "end" not in mine and new.parsed.end < old.parsed.end:
        event.pop("end", None)
    if "systems" in event:
        event["systems"] = systems

    rows, others = list(mine.get("games") or ()), theirs.get("games") or ()
    games, new_games = (each.parsed.played[shared].event.games for each in (old, new))
    pairs = {place: index for index, place in _places(rows, others, [_uid]).items()}
    pairs = same_games(games, new_games, pairs)
    for place, index in pairs.items():
        row = _either(rows[place], others[index], new_wins=new_wins)
        if Score.PENDING in (games[place].result, new_games[index].result):
            decided = others[index] if games[place].result is Score.PENDING else rows[place]
            row |= {name: value for name, value in decided.items() if name == "result"}
        rows[place] = row
    if len(pairs) == len(rows) and (new_wins or len(others) > len(rows)):  # theirs has the order
        order = {index: rows[place] for place, index in pairs.items()}
        rows = [order.get(index, row) for index, row in enumerate(others)]
    else:
        rows += [others[i] for i in sorted(set(range(len(others))) - set(pairs.values()))]
    return event | ({"games": rows} if rows else {})


def _either(mine: Data, theirs: Data, *, new_wins: bool) -> dict[str, Any]:
    if not new_wins:
        return _filled(mine, theirs)
    return _filled(theirs, mine) | {name: mine[name] for name in _OWNERS if mine.get(name)}


def _by_system(event: Data) -> Data:
    """With each rating under its system's name, so that one system's cannot replace another's."""
    systems = [each.name for each in systems_of(event)]

    def spread(holder: Data, name: str, owners: Sequence[str]) -> Data:
        bare = name in holder and not isinstance(holder[name], Mapping)
        return {**holder, name: dict.fromkeys(owners, holder[name])} if bare else holder

    games = [spread(row, "opponent", systems) for row in event.get("games") or ()]
    spread_event = spread(spread(event, "rating", systems[:1]), "k", systems[:1])
    return {**spread_event, "systems": systems, "games": games}

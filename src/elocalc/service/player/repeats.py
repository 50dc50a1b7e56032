"""One player's games that come from several cards, files or typed rows, each counted once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from elocalc.model.change import Note
from elocalc.model.inputs import REPEATS, parse_inputs
from elocalc.model.message import Message
from elocalc.model.record import PlayedEvent
from elocalc.model.sameness import Line, Place, SeenEvent, SeenGame, settle
from elocalc.service.player.finding import Found
from elocalc.service.question import Request


def each_game_once(found: Sequence[Found], request: Request, notes: list[Note]) -> list[Found]:
    """Without the games that are given again. The readers have settled those of tournaments."""
    if all(each.tournament for each in found):
        return list(found)
    # The events of one card are different ones, unless a name and day come again.
    sources = list(dict.fromkeys(each.source for each in found))
    times, batches = Counter[object](), []
    for each in found:
        key = each.source, each.played.event.name, each.played.event.on
        times[key] += 1
        batches.append((0, 0) if each.tournament else (1 + sources.index(each.source), times[key]))
    order = sorted(range(len(found)), key=batches.__getitem__)
    in_order, lists = [found[at] for at in order], sorted(batches)

    def where(place: Place) -> Line:
        each = in_order[place.event]
        return Line(
            Message("game {number} of {source}", number=place.game + 1, source=_title(each))
        )

    repeats = parse_inputs([REPEATS], request).get(REPEATS.name, "")
    settled = settle([_seen(each) for each in in_order], repeats, where, lists)
    notes += settled.notes
    if not settled.dropped:
        return list(found)
    kept = {}
    for number, each in enumerate(in_order):
        games = range(len(each.played.event.games))
        kept[number] = _only(
            each.played, [at for at in games if (number, at) not in settled.dropped]
        )
    for lesser, fuller in settled.joined.items():
        while fuller not in kept:
            fuller = settled.joined[fuller]
        if fuller != lesser:
            kept[fuller] = _joined(kept[fuller], kept.pop(lesser))
    return [in_order[at]._replace(played=each) for at, each in kept.items() if each.event.games]


def _title(found: Found) -> str:
    name, source = found.played.event.name.strip("? "), found.source or Message("the typed games")
    return f"{name} ({source})" if name else source


def _seen(found: Found) -> SeenEvent:
    played, event = found.played, found.played.event
    games = [SeenGame.own(game) for game in event.games]
    return SeenEvent(games, event.name.strip("? "), event.on, played.end, found.source)


def _only(played: PlayedEvent, places: Sequence[int]) -> PlayedEvent:
    games, own = played.event.games, played.own_ratings
    event = replace(played.event, games=tuple(games[at] for at in places))
    return replace(played, event=event, own=[own[at] for at in places])


def _joined(fuller: PlayedEvent, lesser: PlayedEvent) -> PlayedEvent:
    """Two versions of one event that share no game any more."""
    mine, theirs = fuller.event, lesser.event
    event = replace(
        mine,
        games=mine.games + theirs.games,
        on=min(filter(None, (mine.on, theirs.on)), default=None),
        rating=mine.rating or fuller.rating or lesser.rating,
        k=mine.k or theirs.k,
        list=mine.list or theirs.list,
    )
    end = max(filter(None, (fuller.end, lesser.end)), default=None)
    return replace(fuller, event=event, own=[*fuller.own_ratings, *lesser.own_ratings], end=end)

"""Incoming events beside the held ones: a verdict on each event and each game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from elocalc.model.sameness.evidence import Likeness, Link
from elocalc.model.sameness.links import Found, Holdings
from elocalc.model.sameness.pairing import Pair, Side, near_rating
from elocalc.model.sameness.seen import Place, SeenEvent, SeenGame
from elocalc.model.sameness.verdicts import (
    NEW_EVENT,
    Choice,
    Comparison,
    EventVerdict,
    GameVerdict,
    Kind,
    event_key,
)
from elocalc.model.score import Score


def compare(
    held: Sequence[SeenEvent],
    incoming: Sequence[SeenEvent],
    answers: Mapping[str, str] | None = None,
) -> Comparison:
    """Which incoming games are the same, changed or new, and which held ones are gone.

    `answers` overrule verdicts by their `key`: an event's with a held event's index or
    `NEW_EVENT`, and a game's with a `Choice`. An answer to no verdict is passed over.
    """
    answers = answers or {}
    holdings, sides = Holdings(held), [Side(event) for event in incoming]
    unasked = holdings.links(sides, {})
    likelier = _updated(unasked)
    chosen: dict[int, int | None] = {}
    for number in range(len(incoming)):
        answer = answers.get(event_key(number), "")
        if answer == NEW_EVENT:
            chosen[number] = None
        elif answer.isdecimal() and len(answer) < 10 and int(answer) < len(held):
            chosen[number] = int(answer)
    # The likelier answer changes nothing, so that a form may post every answer that it shows.
    overruled = {number: at for number, at in chosen.items() if at != likelier.get(number)}
    found = holdings.links(sides, overruled) if overruled else unasked
    updated = _updated(found) | {n: at for n, at in overruled.items() if at is not None}

    resembled: dict[int, list[Found]] = defaultdict(list)
    for each in unasked:
        if each.link.is_one_event:
            resembled[each.incoming].append(each)
    standing: dict[int, list[Found]] = defaultdict(list)
    for each in found:
        if each.link.likeness >= Likeness.LIKELY or not each.link.is_one_event:
            standing[each.incoming].append(each)
    accounted = {
        Place(each.held, pair.held)
        for links in standing.values()
        for each in links
        for pair in each.link.pairs
    }

    verdicts = []
    for number, event in enumerate(incoming):
        like = resembled[number]
        games = [*_of_incoming(number, event, standing[number], updated.get(number))]
        for each in standing[number]:
            if each.held == updated.get(number):
                games += _gone(each, accounted)
        verdicts.append(
            EventVerdict(
                incoming=number,
                held=updated.get(number),
                sure=not like or like[0].link.likeness is Likeness.SURE,
                likelier=likelier.get(number),
                candidates=tuple(each.held for each in like),
                games=tuple(_answered(game, answers) for game in games),
            )
        )
    return Comparison(tuple(verdicts))


def _updated(found: Sequence[Found]) -> dict[int, int]:
    """The held event that each incoming one updates. No two update the same one."""
    updated: dict[int, int] = {}
    used: set[int] = set()
    for held, incoming, link in found:
        is_likely = link.is_one_event and link.likeness >= Likeness.LIKELY
        if is_likely and incoming not in updated and held not in used:
            updated[incoming] = held
            used.add(held)
    return updated


def _answered(verdict: GameVerdict, answers: Mapping[str, str]) -> GameVerdict:
    answer = answers.get(verdict.key, "") if answers else ""  # a large club has many keys to make
    return replace(verdict, answer=Choice(answer)) if answer in verdict.choices else verdict


def _of_incoming(
    number: int, event: SeenEvent, links: Sequence[Found], updated: int | None
) -> Iterator[GameVerdict]:
    paired = {pair.incoming: (each, pair) for each in links for pair in each.link.pairs}
    for at, game in enumerate(event.games):
        place = Place(number, at)
        if at in paired:
            found, pair = paired[at]
            yield _of_pair(found, pair, place, is_asked=found.held == updated)
        else:
            likelier = Choice.KEEP if game.removed else Choice.TAKE
            yield GameVerdict(Kind.NEW, place, None, True, likelier)


def _of_pair(found: Found, pair: Pair, place: Place, *, is_asked: bool) -> GameVerdict:
    """`is_asked` says that any doubt about the whole link is the event's own question."""
    link = found.link
    old, new = link.held.games[pair.held], link.incoming.games[pair.incoming]
    likeness = link.likeness_of(pair)
    sure = likeness is Likeness.SURE or (is_asked and likeness is link.likeness)
    changes = old.changes(new) + ("removed",) * (old.removed != new.removed)
    if not changes:
        kind, likelier = Kind.SAME, Choice.KEEP
    elif _was_overruled(old, new):
        kind, likelier = Kind.CHANGED, Choice.KEEP
    elif changes == ("result",) and old.result is Score.PENDING:
        kind, likelier = Kind.CHANGED, Choice.TAKE
    else:
        is_stale = not (new.filed or new.removed) and (old.removed or _is_older(link, changes))
        kind, likelier, sure = Kind.CHANGED, Choice.KEEP if is_stale else Choice.TAKE, False
    if likeness is Likeness.POSSIBLE or (likelier is Choice.TAKE and _is_another_game(link, pair)):
        likelier, sure = Choice.BOTH, False
    return GameVerdict(kind, place, Place(found.held, pair.held), sure, likelier, changes)


def _is_another_game(link: Link, pair: Pair) -> bool:
    """Whether two games with different opponents have too little else in common to be one."""
    old, new = pair.old, pair.new
    is_same_people = old.player == new.player and old.names_same_opponent(new)
    if is_same_people or near_rating(old, new) or Score.PENDING in (old.result, new.result):
        return False
    if old.uid and new.uid:
        return old.uid != new.uid
    if old.opponent and new.opponent and old.round and old.round == new.round:
        return False  # nobody has two opponents in one round
    return old.result is not new.result or not (old.is_own or link.incoming.source)


def _was_overruled(old: SeenGame, new: SeenGame) -> bool:
    """Whether the user has already corrected or removed what the source still says."""
    was_removed = old.removed and not old.changes(new)
    was_corrected = old.filed is not None and not old.filed.changes(new)
    return (was_removed or was_corrected) and not new.removed


def _is_older(link: Link, changes: Sequence[str]) -> bool:
    """Whether what came is the lesser authority: an earlier version, or typed beside a file."""
    held, incoming = link.held, link.incoming
    if held.uid and held.uid == incoming.uid:
        return False
    if bool(held.source) != bool(incoming.source):
        return bool(held.source)
    if "date" in changes and incoming.has_one_date != held.has_one_date:
        return incoming.has_one_date
    if held.rounds and incoming.rounds:
        return max(incoming.rounds) < max(held.rounds)
    if held.days and incoming.days and "date" not in changes:
        return max(incoming.days) < max(held.days)
    return link.is_one_event and len(incoming.games) < len(held.games)


def _gone(found: Found, accounted: set[Place]) -> Iterator[GameVerdict]:
    for at, game in enumerate(found.link.held.games):
        place = Place(found.held, at)
        if place not in accounted and not (game.kept or game.removed) and found.link.covers(game):
            yield GameVerdict(Kind.GONE, None, place, False, Choice.KEEP)

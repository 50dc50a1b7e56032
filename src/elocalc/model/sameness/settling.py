"""Repeats as a command settles them, since it cannot ask: count a sure one once, or refuse."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.inputs import ALL
from elocalc.model.message import Message
from elocalc.model.sameness.evidence import Likeness, Link
from elocalc.model.sameness.links import Found, Holdings
from elocalc.model.sameness.pairing import Pair, Side
from elocalc.model.sameness.seen import Place, SeenEvent, SeenGame
from elocalc.model.score import Score

REPEATS_ADVICE = Message(
    "Give only the right one. Or add --repeats once to count the last version, "
    "or --repeats all to count both."
)
_PAGE_ADVICE = Message("Remove the wrong one, or choose what to do with games that come twice.")
_DISAGREEMENTS = {
    "players": Message("This game is also at {other}, but the two disagree on who played."),
    "result": Message("This game is also at {other}, but the two disagree on the result."),
    "rating": Message("This game is also at {other}, but the two disagree on a rating."),
    "colour": Message("This game is also at {other}, but the two disagree on who had White."),
    "round": Message("This game is also at {other}, but the two disagree on the round."),
    "date": Message("This game is also at {other}, but the two disagree on the date."),
}


class Line(NamedTuple):
    """Where a game stands, for a message."""

    source: str
    number: int | None = None

    @property
    def text(self) -> str:
        if not self.number:
            return self.source
        return Message("{source}, line {line}", source=self.source, line=self.number)


Where = Callable[[Place], Line]


@dataclass
class Settled:
    dropped: set[Place] = field(default_factory=set)  # the games that do not count
    # An event given twice, with the version that its other games belong to.
    joined: dict[int, int] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def settle(
    events: Sequence[SeenEvent], repeats: str, where: Where, lists: Sequence[Hashable] = ()
) -> Settled:
    """Which games to drop of events that came together. `repeats` is `ONCE`, `ALL` or nothing.

    `lists` gives each event's list of games: neighbours from one list are not compared.
    """
    settled, holdings = Settled(), Holdings()
    if repeats == ALL or len(events) < 2:
        return settled
    for _, numbers in groupby(range(len(events)), lambda at: lists[at] if lists else at):
        first, sides = len(holdings.sides), [Side(events[at]) for at in numbers]
        links = holdings.links(sides, {}) if first else []
        for side in sides:
            holdings.add(side)
        for found in links:
            found = found._replace(incoming=first + found.incoming)
            for place in _settle_link(found, repeats, where, settled.joined):
                settled.dropped.add(place)
                holdings.sides[place.event].taken.add(place.game)
    if count := sum(_counts(events[at].games[game]) for at, game in settled.dropped):
        text = Message(
            "{count} game was given twice, and counts once.",
            "{count} games were given twice, and count once.",
            count=count,
        )
        settled.notes.append(Note("event_repeated", text, {"games": count}))
    return settled


def _settle_link(found: Found, repeats: str, where: Where, joined: dict[int, int]) -> list[Place]:
    """The games to drop of two linked events. If the two are one, `joined` is told so."""
    link, dropped = found.link, []
    is_view = _is_a_view(link)
    pairs = [pair for pair in link.pairs if is_view or _needs_settling(link, pair)]
    is_earlier_fuller = _fullness(link.held) > _fullness(link.incoming)
    # A refusal names the game that differs, before any that is only in doubt because of it.
    for pair in sorted(pairs, key=lambda pair: not _at_odds(link, pair)):
        old, new = Place(found.held, pair.held), Place(found.incoming, pair.incoming)
        at_odds = _at_odds(link, pair)
        is_sure = is_view or link.likeness_of(pair) is Likeness.SURE
        if not repeats and _counts(pair.old) + _counts(pair.new) and (at_odds or not is_sure):
            raise refusal(where(old), where(new), at_odds)
        if (pair.old.result is Score.PENDING) != (pair.new.result is Score.PENDING):
            dropped.append(old if pair.old.result is Score.PENDING else new)
        else:
            dropped.append(new if is_earlier_fuller and not at_odds else old)
    if pairs and link.is_one_event and (is_view or link.likeness >= Likeness.LIKELY):
        for game in _withdrawn(link):
            dropped.append(Place(found.held, game))
            if not repeats:
                raise _lacking(where(dropped[-1]), where(Place(found.incoming, pairs[0].incoming)))
        if is_earlier_fuller:
            joined.setdefault(found.incoming, found.held)
        else:
            joined.setdefault(found.held, found.incoming)
    return dropped


def _is_a_view(link: Link) -> bool:
    """Whether one file shows the same games again, as a crosstable and as pairings."""
    fewer = min(sum(map(_counts, each.games)) for each in (link.held, link.incoming))
    equal = sum(_counts(pair.old) and not pair.old.changes(pair.new) for pair in link.pairs)
    # Two tables of one form under two names are sections.
    are_sections = link.other_name and bool(link.held.rounds) == bool(link.incoming.rounds)
    return link.same_source and not are_sections and equal == fewer > 1


def _needs_settling(link: Link, pair: Pair) -> bool:
    """With little else alike, two stated days are two games, and so are two rows of one file."""
    if link.same_source:
        is_told = any(pair.old.sitting) or len(link.pairs) > 1
        return is_told and link.likeness_of(pair) >= Likeness.LIKELY
    return link.likeness >= Likeness.LIKELY or not link.days_of(pair).differ


def _fullness(event: SeenEvent) -> tuple[int, int]:
    return sum(map(_counts, event.games)), len(event.days)


def _at_odds(link: Link, pair: Pair) -> list[str]:
    """What the two versions of a game disagree about."""
    changes = pair.old.changes(pair.new) if disagree(pair.old.result, pair.new.result) else ()
    is_loosely_dated = link.held.has_one_date != link.incoming.has_one_date
    return [each for each in changes if not (each == "date" and is_loosely_dated)]


def disagree(one: Score, other: Score) -> bool:
    """Whether a difference between two versions matters: one is played, and both are decided."""
    return Score.PENDING not in (one, other) and (one.points, other.points) != (None, None)


def _withdrawn(link: Link) -> list[int]:
    """The games that a later version has taken out: it has nearly all others of their rounds."""
    paired = {pair.held for pair in link.pairs}
    games = enumerate(link.held.games)
    missing = [at for at, game in games if at not in paired and _counts(game) and link.covers(game)]
    is_from_start = min(paired) < min(missing, default=0) or len(missing) == 1
    if not (is_from_start and 2 * len(missing) < len(paired)):
        return []
    # A later file may begin or end in the middle of a round.
    sittings = [game.sitting for game in link.held.games]
    is_whole = len(paired) + len(missing) == len(sittings)
    edges = set() if is_whole else {sittings[min(paired)], sittings[max(paired)]}
    return [at for at in missing if sittings[at] not in edges]


def _counts(game: SeenGame) -> bool:
    return game.result.points is not None


def row_key(white: str, black: str, round_: str, on: date | None, time: str) -> Hashable:
    """Two rows of one event in one file are one game only if this is equal, and is not None.

    `round_` is as written, since 3.1 and 3.3 may be two games of a match.
    """
    return (white, black, round_, on, time) if round_ or time else None


def refusal(first: Line, second: Line, changes: Sequence[str] = ()) -> InputError:
    """For a game at `second` that is the one at `first` with these changes, or else may be."""
    if changes:
        text = _DISAGREEMENTS[changes[0]].filled(other=first.text)
    else:
        text = Message("This may be the game at {other}, and would count twice.", other=first.text)
    return _fault(text, second)


def _lacking(game: Line, version: Line) -> InputError:
    text = Message("This version of the event lacks the game at {other}.", other=game.text)
    return _fault(text, Line(version.source))


def _fault(cause: Message, line: Line) -> InputError:
    return InputError(
        cause,
        "file",
        source=line.source,
        line=line.number,
        advice=REPEATS_ADVICE,
        page_advice=_PAGE_ADVICE,
    )

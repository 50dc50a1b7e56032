"""Which held events an incoming one is set beside, and which link gets each game."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from elocalc.model.sameness.days import TYPED_LATE, gap
from elocalc.model.sameness.evidence import Likeness, Link
from elocalc.model.sameness.pairing import Side, meeting, outcome
from elocalc.model.sameness.seen import SeenEvent

_MOST_DISTANT = 8  # events on other days that are looked at, of those with most results in common
_FEW = 200  # held events; among so few, each that is near in time is looked at


class Found(NamedTuple):
    held: int
    incoming: int
    link: Link


class Holdings:
    """The held events, with an index by which an incoming one meets only those it could be."""

    def __init__(self, events: Iterable[SeenEvent] = ()) -> None:
        self.sides: list[Side] = []
        self._index: dict[Hashable, list[int]] = defaultdict(list)
        for event in events:
            self.add(Side(event))

    def add(self, side: Side) -> None:
        for key in {*_marks(side), *side.by(meeting), *side.by(outcome)}:
            self._index[key].append(len(self.sides))
        self.sides.append(side)

    def links(self, incoming: Sequence[Side], chosen: Mapping[int, int | None]) -> list[Found]:
        """The links that hold, the strongest first. No game is paired in two of them.

        `chosen` has the held event that the user says an incoming one is, or None for none.
        """
        found = []
        for number, side in enumerate(incoming):
            candidates = set(self._candidates(side))
            if (answer := chosen.get(number)) is not None:
                candidates.add(answer)
            for at in sorted(candidates):
                found.append(Found(at, number, Link(self.sides[at], side, chosen=answer == at)))
        dated: dict[int, set[int]] = defaultdict(set)
        for _, number, link in found:
            dated[number] |= link.found_on_their_day()
        kept: list[Found] = []
        settled: set[int] = set()
        for at, number, link in sorted(found, key=lambda each: each.link.rank, reverse=True):
            held, new = self.sides[at], incoming[number]
            if any(p.held in held.taken or p.incoming in new.taken for p in link.pairs):
                link = Link(held, new, chosen=chosen.get(number) == at)
            link.give_up(dated[number])
            is_denied = link.is_one_event and number in chosen and chosen[number] is None
            least = (
                Likeness.LIKELY if number in settled and link.is_one_event else Likeness.POSSIBLE
            )
            if not is_denied and (link.likeness >= least or (link.pairs and not link.is_one_event)):
                held.taken.update(pair.held for pair in link.pairs)
                new.taken.update(pair.incoming for pair in link.pairs)
                kept.append(Found(at, number, link))
                if link.is_one_event and link.likeness is Likeness.SURE:
                    settled.add(number)
        for at, number, link in kept:
            self.sides[at].taken.difference_update(pair.held for pair in link.pairs)
            incoming[number].taken.difference_update(pair.incoming for pair in link.pairs)
        return kept

    def _candidates(self, side: Side) -> Iterator[int]:
        event = side.event
        if event.uid:
            yield from self._index.get(("uid", event.uid), ())
        marked = {at for key in _marks(side) for at in self._index.get(key, ())}
        met = {at for key in side.by(meeting) for at in self._index.get(key, ())}
        shared = Counter(at for key in side.by(outcome) for at in self._index.get(key, ()))
        few = range(len(self.sides)) if event.is_own and len(self.sides) <= _FEW else ()
        distant = []
        for at in {*marked, *met, *few}:
            days = gap(self.sides[at].event.span, event.span)
            if days <= TYPED_LATE:
                yield at
            else:
                distant.append((-shared[at], at not in marked, days, at))
        yield from (at for *_, at in sorted(distant)[:_MOST_DISTANT])


def _marks(side: Side) -> list[Hashable]:
    """What ties two events together apart from their players."""
    event = side.event
    uids = [("uid", uid) for uid in (event.uid, *(game.uid for game in event.games)) if uid]
    return [*uids, ("name", event.words)] if event.words else [*uids]

"""What a run found, as counts and names, and the notes that follow. Both engines fill it in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from elocalc.lists import notes
from elocalc.lists.plan import RunOptions
from elocalc.model.change import Note
from elocalc.model.numbers import Number
from elocalc.systems.exclusions import REASONS


class Remark(NamedTuple):
    """What the system said, under one code, of single players."""

    note: Note  # the first player's
    name: str
    players: int
    alike: bool = True  # all were told the same


@dataclass(frozen=True, kw_only=True)
class RunTotals:
    players: int
    nobody_rated: bool
    started: int  # players who were given the newcomer's rating
    lacking: Mapping[str, int]  # for each of `usual_values`, the players who took it
    remarks: Sequence[Remark]
    compressed: bool = False  # the run passed March 2024
    passed: Sequence[Note] = ()  # what else happened to everyone's rating
    spans_months: bool
    differing: Sequence[str]  # players whose rating in a file is not the one used
    first_ratings: Sequence[tuple[str, Number]]
    pooling: int  # unrated players with results towards a first rating
    off_the_scale: int = 0
    left_out: Mapping[str, int]

    def notes(self, plan: RunOptions) -> Iterator[Note]:
        newcomer = plan.newcomer
        if self.nobody_rated and not newcomer:
            yield notes.nobody_rated()
        if newcomer and newcomer.rating is not None and not plan.start_given:
            yield from notes.start_rating_assumed(newcomer.rating, self.started)
        for name, value in plan.system.lists.usual_values.items():
            yield from notes.value_assumed(name, value, self.lacking[name])
        yield from self._system_notes(plan)
        yield from notes.summed_up("compression", self.players * self.compressed)
        yield from self.passed
        if self.spans_months and plan.system.lists.whole_events:
            yield from notes.summed_up("event_spans_months", self.players)
        yield from notes.ratings_differ(self.differing)
        yield from notes.first_ratings(self.first_ratings)
        yield from notes.first_ratings_pending(self.pooling)
        yield from notes.off_the_scale(self.off_the_scale)
        yield from notes.left_out({r: self.left_out[r] for r in REASONS if r in self.left_out})

    def _system_notes(self, plan: RunOptions) -> Iterator[Note]:
        """Each code once for the list."""
        told = {f"{name}_assumed" for name in plan.system.lists.usual_values}
        told |= {"opponent_deviation_assumed"} if self.lacking.get("deviation") else set()
        told |= {"conversion_assumed"} if self.passed else set()
        for note, name, players, alike in sorted(self.remarks, key=lambda each: each.note.code):
            code = note.code
            if code in told or code in REASONS:
                continue
            if code in notes.SUMMED_UP and (plan.system.editions or code == "floor_applied"):
                yield from notes.summed_up(code, players)
            elif alike and players > 1:
                yield Note(code, note.statement, {**note.data, "players": players})
            else:
                yield notes.for_some(note, name, players)

"""A period's sums, in hundredths, under its last event's edition (8.3.3, 8.3.4)."""

from collections.abc import Sequence
from dataclasses import dataclass

from elocalc.systems.fide.games import WeighedEvent


@dataclass(slots=True, eq=False)
class Totals:
    rating: int
    events: Sequence[WeighedEvent]
    last: WeighedEvent
    count: int
    score: int
    expected: int
    raw: int
    change: int

    @classmethod
    def of(cls, rating: int, events: Sequence[WeighedEvent]) -> "Totals":
        last, count, expected = events[0], 0, 0
        for event in events:
            if event.day >= last.day:
                last = event
            for line in event.lines:
                if not line.reason:
                    count += 1
                    expected += line.expected
        score, raw = expected, 0
        for event in events:
            surplus = event.surplus
            score += surplus
            raw += last.edition.effective_k(event.k, count) * surplus
        return cls(rating, events, last, count, score, expected, raw, last.edition.rounded(raw))

    @property
    def new_rating(self) -> int:
        return self.rating + self.change

    def effective_k(self, k: int) -> int:
        return self.last.edition.effective_k(k, self.count)

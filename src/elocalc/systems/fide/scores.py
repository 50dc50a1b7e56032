"""A rated period with a higher score. PD and K stay as they are, so no game is weighed again."""

from collections.abc import Iterator

from elocalc.model.numbers import hundredths
from elocalc.systems.fide.editions import edition_on
from elocalc.systems.system import AllLost, Scored


def by_score(lost: AllLost, *, pool: str) -> Iterator[Scored]:
    period, event = lost.change, lost.change.events[lost.event]
    assert period.rules is not None
    edition, rating = edition_on(period.rules, pool), int(period.rating)
    numerator, denominator = period.raw_change.as_integer_ratio()
    lowest, step = 100 * numerator // denominator, 50 * int(event.effective_k or 0)
    for half_points in range(2 * len(lost.to_come) + 1):
        raw = lowest + step * half_points
        change = edition.rounded(raw)
        yield Scored(hundredths(raw), change, rating + change, rating + change < edition.floor)

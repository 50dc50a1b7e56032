"""Whether a run of results is further from the expected score than chance explains.

The test: suppose that the player is as strong as their rating and that games are independent.
How likely is a score at least this far out? That tail is doubled, as a run could be out either
way, and multiplied by the number of runs that it was picked from (Bonferroni's bound).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from math import erfc, fsum, sqrt
from typing import NamedTuple

from elocalc.analysis.chances import USUAL_DRAW_RATE, chances, distribution, draw_room
from elocalc.model.numbers import exact, hundredths

LEVEL = 0.05
EXACT_UP_TO = 300  # games; the convolution's time grows with their square
_PRIOR_GAMES = 10  # at the usual draw rate, so that a few games do not decide the player's own
_LEAST_CHANCE = 0.005  # a table's PD of 0.00 or 1.00 is rounded, not certain


class Trial(NamedTuple):
    expected: float
    half_points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class RunTest:
    name: str  # "recent", "worst" or "all"
    first_game: int  # among the rated games, from 1
    games: int
    score: Decimal
    expected: Decimal
    probability: float  # of a score this far out or further, on the same side
    tries: int  # the runs that this one was picked from
    exact: bool  # False where the normal curve stands in

    @property
    def p_value(self) -> float:
        return min(1.0, 2 * self.tries * self.probability)

    @property
    def verdict(self) -> str:
        if self.p_value >= LEVEL:
            return "chance"
        return "slump" if self.score < self.expected else "surge"


def own_draw_rate(trials: Sequence[Trial]) -> float:
    """The draw rate between equals at which the model expects as many draws as there were."""
    draws = sum(each.half_points == 1 for each in trials) + _PRIOR_GAMES * USUAL_DRAW_RATE
    return min(1.0, draws / (fsum(draw_room(each.expected) for each in trials) + _PRIOR_GAMES))


def run_tests(trials: Sequence[Trial], length: int, draw_rate: float) -> list[RunTest]:
    """The usual tests, and the last half of a run where that shows what the whole run hides."""
    tests, half = _usual_tests(trials, length, draw_rate), length // 2
    if 0 < half < len(trials):
        latest = _test("recent", trials, len(trials) - half, half, draw_rate, tries=2)
        if latest.verdict not in ("chance", tests[0].verdict):
            tests.append(latest)
    return tests


def latest_form(tests: Sequence[RunTest]) -> RunTest:
    """The test that speaks for the player's form now."""
    return tests[-1] if tests[-1].name == "recent" else tests[0]


def _usual_tests(trials: Sequence[Trial], length: int, draw_rate: float) -> list[RunTest]:
    """The last `length` games, the worst run of that many, and all: those that differ."""
    tries = len(trials) - length + 1
    if tries <= 1:
        return [_test("all", trials, 0, len(trials), draw_rate)]
    surplus = [0.0, *accumulate(each.half_points / 2 - each.expected for each in trials)]
    worst = min(range(tries), key=lambda start: surplus[start + length] - surplus[start])
    tests = [_test("recent", trials, tries - 1, length, draw_rate)]
    if surplus[worst + length] < surplus[worst] and worst != tries - 1:
        tests.append(_test("worst", trials, worst, length, draw_rate, tries))
    return [*tests, _test("all", trials, 0, len(trials), draw_rate)]


def _test(
    name: str, trials: Sequence[Trial], start: int, count: int, draw_rate: float, tries: int = 1
) -> RunTest:
    run = trials[start : start + count]
    half_points, total = sum(each.half_points for each in run), fsum(each.expected for each in run)
    expected = [min(max(each.expected, _LEAST_CHANCE), 1 - _LEAST_CHANCE) for each in run]
    below = half_points / 2 < total
    if count <= EXACT_UP_TO:
        odds = distribution(expected, draw_rate)
        tail = fsum(odds[: half_points + 1] if below else odds[half_points:])
    else:
        variance = fsum(e * (1 - e) - chances(e, draw_rate).draw / 4 for e in expected)
        # Scores move by half points, or by whole ones if nobody draws: allow half such a step.
        gap = (half_points / 2 - fsum(expected)) * (-1 if below else 1)
        gap -= 0.25 if draw_rate else 0.5
        tail = erfc(gap / sqrt(2 * max(variance, 1e-9))) / 2
    return RunTest(
        name=name,
        first_game=start + 1,
        games=count,
        score=hundredths(50 * half_points),
        expected=exact(round(total, 9)),
        probability=min(1.0, tail),
        tries=tries,
        exact=count <= EXACT_UP_TO,
    )

"""Expected scores on the normal curve, and the ratings that results point to."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from math import erf, floor, fsum
from typing import NamedTuple

from elocalc.model.numbers import round_half_up
from elocalc.systems.dwz.editions import FEWEST_GAMES

_SPREAD = 400  # 200 × √2 × √2, as `erf` needs it
_SUREST = 995  # thousandths; no score counts as surer than this
_MOST_STEPS = 100


class Result(NamedTuple):
    """A game that counts. `who` is set where the opponent's rating is being found as well."""

    opponent: int
    half_points: int
    who: int | None = None


def expected_score(difference: int) -> float:
    """For own minus opponent's rating. No difference is too wide to count."""
    return (1 + erf(difference / _SPREAD)) / 2


def expected_total(rating: int, results: Sequence[Result]) -> float:
    """Summed so that opponents equally far above and below give exactly half the points."""
    return (len(results) + fsum(erf((rating - each.opponent) / _SPREAD) for each in results)) / 2


def half_points(results: Sequence[Result]) -> int:
    return sum(each.half_points for each in results)


def all_won(results: Sequence[Result]) -> bool:
    return half_points(results) == 2 * len(results)


def average(results: Sequence[Result]) -> int:
    return round_half_up(sum(each.opponent for each in results), len(results))


def start_value(results: Sequence[Result]) -> int:
    """The opponents' average, plus the difference at which this score is expected."""
    return average(results) + _difference(500 * half_points(results) / len(results))


def refined(starts: Mapping[int, int], results: Mapping[int, Sequence[Result]]) -> dict[int, int]:
    """Move all these players at once, until each is expected to score what they did."""
    cards = {who: _with_a_draw(card) for who, card in results.items()}
    ratings = dict(starts)
    for _ in range(_MOST_STEPS):
        moved = {who: own + _step(own, cards[who], ratings) for who, own in ratings.items()}
        if moved == ratings:
            break
        ratings = moved
    return ratings


def performance(results: Sequence[Result]) -> int | None:
    """The Leistung. There is none from too few games, or without a point."""
    if len(results) < FEWEST_GAMES or not half_points(results):
        return None
    return refined({0: start_value(_with_a_draw(results))}, {0: results})[0]


def _with_a_draw(results: Sequence[Result]) -> Sequence[Result]:
    """No rating expects to win every game, so such a score gets one draw added."""
    return [*results, Result(average(results), 1)] if all_won(results) else results


def _step(own: int, card: Sequence[Result], ratings: Mapping[int, int]) -> int:
    met = (each.opponent if each.who is None else ratings[each.who] for each in card)
    surplus = 500 * half_points(card) - sum(_thousandths(own - each) for each in met)
    return _difference(500 + round_half_up(surplus, len(card)))


@cache
def _thousandths(difference: int) -> int:
    return floor(1000 * expected_score(difference) + 0.5)


def _difference(thousandths: float) -> int:
    """The nearest whole difference at which this share of the points is expected."""
    share = min(max(thousandths, 1000 - thousandths), _SUREST) / 1000
    size = bisect_left(range(1000), share, key=lambda each: (1 + erf((each + 0.5) / _SPREAD)) / 2)
    return size if thousandths >= 500 else -size

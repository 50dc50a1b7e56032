"""A target rating, and what it takes from the live one."""

from dataclasses import dataclass, replace
from decimal import Decimal

from elocalc.analysis.chances import percent
from elocalc.analysis.plan import plan_period
from elocalc.engine.period import Period
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import Number, fixed, round_half_up

_LENGTHS = (5, 9, 18, 27)  # games: a weekend, and one to three opens
_LIKELY_SHARE = Decimal("0.8")  # a longer run is shown in place of a higher score than this


@dataclass(frozen=True, slots=True)
class TargetRating:
    rating: Number
    reached: bool  # by the live rating
    points: Decimal | None  # still to gain; None for an unrated player
    summary: str
    games: int | None = None  # one way there: so many games against equals, in one period,
    score: Decimal | None = None  # with this score
    probability: float | None = None


def target_rating(target: Number, live: Decimal | None, period: Period) -> TargetRating:
    """`period` holds the player's K and other facts."""
    if live is None:
        return TargetRating(
            target, False, None, Message("You need a first rating before you can reach a target.")
        )
    if live >= target:
        return TargetRating(
            target,
            True,
            Decimal(),
            Message("Your live rating has reached {target}.", target=fixed(target)),
        )
    gap = Message("Points to go: {points}.", points=fixed(target - live))
    found = TargetRating(target, False, target - live, gap)
    if period.system.game_by_game or isinstance(period.rating, str):
        return found
    level = round_half_up(int(100 * live))
    for games in _LENGTHS:
        plan = plan_period(
            level,
            target=target,
            remaining=games,
            average=level,
            system=period.system.name,
            **period.keywords,
        )
        score, chance = plan.target.score, plan.target.probability
        if score is not None and (score <= _LIKELY_SHARE * games or games == _LENGTHS[-1]):
            way = Message(
                "You get there with {score} out of {games} in one month, against players with "
                "your own rating. Your chance of that is {chance}.",
                score=fixed(score),
                games=games,
                chance=Numeral(percent(chance)),
            )
            text = Joined(" ", [gap, way])
            return replace(found, summary=text, games=games, score=score, probability=chance)
    far = Message(
        "Even {games} wins against players with your own rating are not enough.", games=_LENGTHS[-1]
    )
    return replace(found, summary=Joined(" ", [gap, far]))

"""A target rating, and what it takes from the live one."""

from dataclasses import dataclass, replace
from decimal import Decimal

from elocalc.analysis.chances import percent
from elocalc.analysis.plan import plan_period
from elocalc.engine.period import Period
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
        return TargetRating(target, False, None, "The first rating comes first.")
    if live >= target:
        return TargetRating(
            target, True, Decimal(), f"The live rating has reached {fixed(target)}."
        )
    gap = f"{fixed(target - live)} points to go."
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
            text = (
                f"{gap} Against opponents of your own rating that takes {fixed(score)} out of "
                f"{games} in one period: a chance of {percent(chance)} at your present strength."
            )
            return replace(found, summary=text, games=games, score=score, probability=chance)
    text = f"{gap} That is more than {_LENGTHS[-1]} wins against opponents of your own rating give."
    return replace(found, summary=text)

"""Glicko, after Glickman's *The Glicko system*: a rating and its deviation.

>>> from elocalc import Game
>>> games = [Game("1400/30", "win"), Game("1550/100", "loss"), Game("1700/300", "loss")]
>>> round(rate("1500/200", games).new_rating)
1464
"""

from collections.abc import Iterator
from math import sqrt

from elocalc.model import values
from elocalc.model.change import Figure, Note, RatingChange, Step
from elocalc.model.frames import takes_frames
from elocalc.model.game import Games, Typed, as_games
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.model.numbers import exact, fixed
from elocalc.model.periods import DAY, MONTH, WEEK
from elocalc.model.standing import Standing
from elocalc.systems.glicko2 import core, family
from elocalc.systems.glicko2.lists import AgeingLists
from elocalc.systems.lists import Settings
from elocalc.systems.ratings import ANYBODYS
from elocalc.systems.system import AllLost, Scored, System

__all__ = ["rate"]

DEFAULT_C = 63.2  # the paper's illustration: from 50 to 350 in 30 periods

_parse_c = values.number_between(0, core.NEW_DEVIATION)


@takes_frames("glicko")
def rate(
    rating: Typed,
    games: Games,
    *,
    deviation: Typed | None = None,
    idle_periods: Typed = 0,
    c: Typed | None = None,
) -> RatingChange:
    """Rate one period. `rating` may be `"1500/200"`.

    The deviation is used as given, as in the paper's example, unless `idle_periods` age it by
    `c`. The figure `next_deviation` is the new one aged by a period, ready for the next.
    """
    own, rd, notes = family.parse_own(rating, deviation, core.NEW_DEVIATION)
    idle = float(family.parse_idle(idle_periods, "idle_periods"))
    growth = DEFAULT_C if c is None else float(_parse_c(c, "c"))
    if c is None:
        text = Message(
            "c is assumed to be {c}. It sets how fast a deviation grows between periods.",
            c=DEFAULT_C,
        )
        notes.append(Note("c_assumed", text, {"c": DEFAULT_C}))
    period = family.WeighedPeriod.of(own, as_games(games))

    working = []
    if idle:
        before = rd
        rd = _aged(rd, growth, idle)
        working.append(
            Step(
                Message(
                    "Periods without a game: √({before}² + {c}² × {periods}), at most {most} "
                    "= {after}",
                    before=fixed(before),
                    c=fixed(growth),
                    periods=fixed(idle),
                    most=core.NEW_DEVIATION,
                    after=fixed(rd, 2),
                ),
                Message("step {number}", number=1),
                {"periods": idle, "deviation": rd},
            )
        )
    working += period.game_steps()
    new_rd = core.narrowed(rd, period.information)
    if period.information:
        text = Message(
            "The games lower the deviation from {before} to {after}",
            before=fixed(rd),
            after=fixed(new_rd, 2),
        )
        working.append(Step(text, Message("step {number}", number=2), {"deviation": new_rd}))
    next_rd = exact(_aged(new_rd, growth, 1))
    figures = (
        family.deviation_figure(new_rd, feeds=""),
        Figure("next_deviation", Message("Deviation a period later"), next_rd, feeds="deviation"),
    )
    return period.result("glicko", new_rd, working, figures, notes)


def _by_score(lost: AllLost) -> Iterator[Scored]:
    """The new deviation does not depend on the results."""
    change = lost.change
    new_rd = next(float(each.value) for each in change.figures if each.name == "new_deviation")
    period = family.WeighedPeriod.of(change.rating, [row.game for row in change.games])
    return period.by_score(lost.to_come, lambda _: new_rd)


def _aged(deviation: float, c: float, periods: float) -> float:
    return min(core.NEW_DEVIATION, sqrt(deviation**2 + c**2 * periods))


def _rested(known: Settings, periods: float) -> float:
    deviation = known.get("deviation", core.NEW_DEVIATION)
    return _aged(float(deviation), float(known.get("c", DEFAULT_C)), periods)


SYSTEM = System(
    name="glicko",
    ratings=ANYBODYS,
    label=Message("Glicko"),
    summary=Message("One rating period, with a deviation."),
    rate=rate,
    lists=AgeingLists(
        aged=_rested,
        periods=(MONTH, WEEK, DAY),  # every period ages the deviation, so a game cannot be one
        columns=("deviation", "games_played"),
        newcomer=Standing(core.NEW_RATING, games_played=0),
        usual_values={"deviation": core.NEW_DEVIATION},
    ),
    inputs=(
        family.DEVIATION,
        family.IDLE_PERIODS,
        Input(
            "c",
            Message("Growth (c)"),
            Message("How fast a deviation grows from one period to the next."),
            "number",
            _parse_c,
            str(DEFAULT_C),
            group=family.CONSTANTS,
        ),
    ),
    row_inputs=(family.ROW_DEVIATION,),
    total_score_decides=False,  # each game is weighed by the opponent's deviation
    by_score=_by_score,
    needs_games=False,
)

"""One Glicko-2 rating period. Articles are the steps of Glickman's paper."""

from collections.abc import Iterator
from decimal import Decimal

from elocalc.model import values
from elocalc.model.change import Note, RatingChange, Step
from elocalc.model.frames import takes_frames
from elocalc.model.game import Games, Typed, as_games
from elocalc.model.inputs import Input
from elocalc.model.message import Message, Numeral
from elocalc.model.numbers import Number, exact, fixed
from elocalc.model.standing import Standing
from elocalc.systems.glicko2 import core, family
from elocalc.systems.glicko2.lists import AgeingLists
from elocalc.systems.lists import Settings
from elocalc.systems.ratings import ANYBODYS
from elocalc.systems.system import AllLost, Scored, System

parse_tau = values.number_between(Decimal("0.01"), 5)


@takes_frames("glicko2")
def rate(
    rating: Typed,
    games: Games,
    *,
    deviation: Typed | None = None,
    volatility: Typed | None = None,
    tau: Typed | None = None,
    idle_periods: Typed = 0,
) -> RatingChange:
    """Rate one period, after `idle_periods` without a game. `rating` may be `"1500/200"`."""
    own, rd, sigma, limit, idle, notes = _parsed(rating, deviation, volatility, tau, idle_periods)
    period = family.WeighedPeriod.of(own, as_games(games))

    working = []
    if idle:
        before, rd = rd, core.aged(rd, sigma, idle)
        text = Message(
            "Periods without a game ({periods}): the deviation grows from {before} to {after}",
            periods=fixed(idle),
            before=fixed(before),
            after=fixed(rd, 2),
        )
        working.append(
            Step(text, Message("step {number}", number=6), {"periods": idle, "deviation": rd})
        )
    working += period.game_steps()
    if period.information:
        sigma = family.checked(
            core.new_volatility(rd, sigma, period.information, period.surprise, limit)
        )
        v = 1 / period.information
        working += [
            Step(
                Numeral(f"v = {fixed(v, 4)}, Δ = {fixed(v * period.surprise, 4)}"),
                Message("steps 3 and 4"),
                {"v": v, "delta": v * period.surprise},
            ),
            Step(
                Message(
                    "New volatility, with τ {tau}: {volatility}",
                    tau=fixed(limit),
                    volatility=fixed(sigma, 6),
                ),
                Message("step {number}", number=5),
                {"tau": limit, "volatility": sigma},
            ),
        ]
    widened = core.aged(rd, sigma, 1)
    new_rd = core.narrowed(widened, period.information)
    working.append(
        Step(
            Message(
                "The period raises the deviation from {before} to {after}",
                before=fixed(rd),
                after=fixed(widened, 2),
            ),
            Message("step {number}", number=6),
            {"deviation": widened},
        )
    )
    if period.information:
        working.append(
            Step(
                Message("The games lower it to {deviation}", deviation=fixed(new_rd, 2)),
                Message("step {number}", number=7),
                {"deviation": new_rd},
            )
        )
    figures = family.deviation_figure(new_rd), family.volatility_figure(sigma)
    return period.result("glicko2", new_rd, working, figures, notes)


def _rested(known: Settings, periods: float) -> float:
    deviation = known.get("deviation", core.NEW_DEVIATION)
    return core.aged(float(deviation), float(known.get("volatility", core.NEW_VOLATILITY)), periods)


def _parsed(
    rating: Typed,
    deviation: Typed | None = None,
    volatility: Typed | None = None,
    tau: Typed | None = None,
    idle_periods: Typed = 0,
) -> tuple[Number, float, float, float, float, list[Note]]:
    """Each argument as a figure, and a note for each that is assumed."""
    own, rd, notes = family.parse_own(rating, deviation, core.NEW_DEVIATION)
    sigma, limit = core.NEW_VOLATILITY, core.DEFAULT_TAU
    if volatility is None:
        text = Message("A volatility of {volatility} is assumed.", volatility=sigma)
        notes.append(Note("volatility_assumed", text, {"volatility": sigma}))
    else:
        sigma = float(family.parse_volatility(volatility, "volatility"))
    if tau is None:
        text = Message("τ is assumed to be {tau}, as in Glickman's example.", tau=limit)
        notes.append(Note("tau_assumed", text, {"tau": limit}))
    else:
        limit = float(parse_tau(tau, "tau"))
    return own, rd, sigma, limit, float(family.parse_idle(idle_periods, "idle_periods")), notes


def _by_score(lost: AllLost) -> Iterator[Scored]:
    own, rd, sigma, tau, idle, _ = _parsed(lost.rating, **lost.keywords)
    rd = core.aged(rd, sigma, idle)

    def new_deviation(period: family.WeighedPeriod) -> float:
        _, deviation, volatility = core.update(
            rd, sigma, period.information, period.surprise, tau, 1
        )
        family.checked(volatility)
        return deviation

    games = [row.game for row in lost.change.games]
    return family.WeighedPeriod.of(own, games).by_score(lost.to_come, new_deviation)


SYSTEM = System(
    name="glicko2",
    ratings=ANYBODYS,
    bulk_loop="ladders",
    label="Glicko-2",
    summary=Message("One rating period, with a deviation and a volatility."),
    rate=rate,
    lists=AgeingLists(
        aged=_rested,
        newcomer=Standing(core.NEW_RATING, games_played=0),
        usual_values={"deviation": core.NEW_DEVIATION, "volatility": exact(core.NEW_VOLATILITY)},
    ),
    inputs=(
        family.DEVIATION,
        family.VOLATILITY,
        family.IDLE_PERIODS,
        Input(
            "tau",
            Message("Tau (τ)"),
            Message("How fast the volatility may change. It is usually 0.3 to 1.2."),
            "number",
            parse_tau,
            str(core.DEFAULT_TAU),
            group=family.CONSTANTS,
        ),
    ),
    row_inputs=(family.ROW_DEVIATION,),
    total_score_decides=False,  # each game is weighed by the opponent's deviation
    by_score=_by_score,
    needs_games=False,
)

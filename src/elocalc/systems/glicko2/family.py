"""What Glicko, Glicko-2 and Lichess share: their inputs, games, figures and notes.

Glicko's g, E and update are Glicko-2's on another scale, so `core` serves all three.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from elocalc.model import limits, values
from elocalc.model.change import Figure, GameChange, Note, RatingChange, Step, new_rating_step
from elocalc.model.errors import InputError
from elocalc.model.game import Game, Typed
from elocalc.model.inputs import Input
from elocalc.model.message import Message, Numeral
from elocalc.model.numbers import Number, exact, fixed, signed
from elocalc.systems.exclusions import exclusion, exclusion_notes, tally, unplayed
from elocalc.systems.glicko2 import core
from elocalc.systems.system import Scored

CONSTANTS = Message("The system's settings")
MOST_IDLE = 10_000  # days or periods
LEAST_VOLATILITY, MOST_VOLATILITY = Decimal("0.0001"), 10

parse_volatility = values.number_between(LEAST_VOLATILITY, MOST_VOLATILITY)
parse_idle = values.number_between(0, MOST_IDLE)


class WeighedGame(NamedTuple):
    """One game, weighed. The terms are 0 unless it is rated."""

    game: Game
    reason: str
    difference: float | None = None
    deviation: float = 0  # the opponent's
    expected: float = 0
    information: float = 0
    surprise: float = 0

    def row(self, change: float) -> GameChange:
        if self.difference is None:
            return GameChange(self.game, reason=self.reason)
        moved = None if self.reason else exact(change)
        difference = exact(round(self.difference, 2))
        return GameChange(self.game, difference, exact(self.expected), moved, self.reason)

    def against(self) -> str:
        return Numeral(f"{fixed(self.game.opponent or 0)}/{fixed(self.deviation)}")


def weigh(own: float, game: Game, deviation: float) -> WeighedGame:
    """A game against an opponent of that `deviation`."""
    if game.opponent is None or unplayed(game):
        return WeighedGame(game, exclusion(game))
    difference = own - float(game.opponent)
    expected = core.expected_score(difference, core.weight(deviation))
    points = game.result.points
    terms = (0, 0) if points is None else core.game_terms(difference, deviation, float(points))
    return WeighedGame(game, exclusion(game), difference, deviation, expected, *terms)


def parse_own(
    rating: Typed, deviation: Typed | None, default: int
) -> tuple[Number, float, list[Note]]:
    """Rating and deviation, given apart or as `1500/200`, with a note if `default` is used."""
    alone, typed = values.split_deviation(rating)
    own = values.parse_rating(alone)
    deviation = deviation if typed is None else typed
    if deviation is not None:
        return own, float(values.parse_deviation(deviation)), []
    how = Message("Type yours after the rating, like this: 1500/80.")
    if default == core.NEW_DEVIATION:
        text = Message(
            "A deviation of {deviation} is assumed, as for a new player.", deviation=default
        )
    else:
        text = Message(
            "A deviation of {deviation} is assumed, as for someone who plays often.",
            deviation=default,
        )
    return own, default, [Note.advising("deviation_assumed", text, {"deviation": default}, how)]


def game_notes(lines: Sequence[WeighedGame], default: int) -> list[Note]:
    """Which games were left out, and which lack the opponent's deviation."""
    notes = exclusion_notes(
        (line.row(0) for line in lines),
        unrated_opponent=Message("An opponent needs a rating. A new player starts at 1500."),
    )
    if count := sum(each.difference is not None and each.game.deviation is None for each in lines):
        text = Message(
            "{count} game does not give the opponent's deviation, so {deviation} is assumed.",
            "{count} games do not give the opponent's deviation, so {deviation} is assumed.",
        )
        how = Message("Type it after their rating, like this: 1400/60.")
        notes.insert(
            0, Note.counting("opponent_deviation_assumed", text, count, how, deviation=default)
        )
    return notes


def checked(volatility: float) -> float:
    """A new volatility, unless the iteration found none."""
    if math.isnan(volatility):
        raise InputError(
            Message("No new volatility fits these results."),
            "games",
            advice=Message("Check the ratings, or split the games into shorter periods."),
        )
    return volatility


def interval(rating: float, deviation: float) -> tuple[Figure, Figure]:
    return (
        Figure(
            "interval_low", Message("Likely range (95%), from"), exact(rating - 2 * deviation), 0
        ),
        Figure(
            "interval_high", Message("Likely range (95%), to"), exact(rating + 2 * deviation), 0
        ),
    )


def deviation_figure(deviation: float, feeds: str = "deviation") -> Figure:
    return Figure("new_deviation", Message("New deviation"), exact(deviation), 2, feeds)


def volatility_figure(volatility: float) -> Figure:
    return Figure("new_volatility", Message("New volatility"), exact(volatility), 6, "volatility")


class WeighedPeriod(NamedTuple):
    """Games that are all weighed from the same starting rating."""

    rating: Number
    lines: list[WeighedGame]
    information: float
    surprise: float

    @classmethod
    def of(cls, rating: Number, games: Sequence[Game]) -> "WeighedPeriod":
        lines = [
            weigh(
                float(rating),
                game,
                float(core.NEW_DEVIATION if game.deviation is None else game.deviation),
            )
            for game in games
        ]
        information = math.fsum(line.information for line in lines)
        return cls(rating, lines, information, math.fsum(line.surprise for line in lines))

    def by_score(
        self, to_come: Sequence[Game], new_deviation: Callable[["WeighedPeriod"], float]
    ) -> Iterator[Scored]:
        """With each score from lost games that weigh the same. Only the surprise moves."""
        step = core.weight(WeighedPeriod.of(self.rating, to_come[:1]).lines[0].deviation) / 2
        for half_points in range(2 * len(to_come) + 1):
            period = self._replace(surprise=self.surprise + step * half_points)
            gain = core.gain(new_deviation(period), period.surprise)
            yield Scored(exact(gain), exact(gain), exact(float(self.rating) + gain), False)

    def game_steps(self) -> list[Step]:
        return [
            Step(
                Message(
                    "{rating} against {opponent}: g = {g}, E = {expected} → g × ({points} − "
                    "E) = {surprise}",
                    rating=fixed(self.rating),
                    opponent=line.against(),
                    g=fixed(core.weight(line.deviation), 4),
                    expected=fixed(line.expected, 4),
                    points=line.game.result.points,
                    surprise=signed(line.surprise, 4),
                ),
                data={"game": line.game, "expected": line.expected, "surprise": line.surprise},
            )
            for line in self.lines
            if not line.reason
        ]

    def result(
        self,
        system: str,
        deviation: float,
        working: Sequence[Step],
        figures: Sequence[Figure],
        notes: list[Note],
    ) -> RatingChange:
        """The change that follows from the new `deviation`."""
        gain = core.gain(deviation, self.surprise)
        new = float(self.rating) + gain
        step = Step(
            Message(
                "Change: {deviation}² / {scale} × {surprise} = {change}",
                deviation=fixed(deviation, 2),
                scale=core.SCALE,
                surprise=fixed(self.surprise, 4),
                change=signed(gain, 2),
            ),
            data={"deviation": deviation, "surprise": self.surprise, "change": gain},
        )
        notes = notes + game_notes(self.lines, core.NEW_DEVIATION)
        if not limits.MIN_RATING <= new <= limits.MAX_RATING:
            text = Message(
                "These results take the rating off the scale, because the formulas have no limits."
            )
            notes.append(Note("off_the_scale", text))
        return RatingChange(
            system=system,
            rating=self.rating,
            raw_change=exact(gain),
            change=exact(gain),
            new_rating=exact(new),
            figures=(*figures, *interval(new, deviation)),
            working=(*working, step, new_rating_step(self.rating, exact(gain), 2)),
            notes=tuple(notes),
            **tally(line.row(core.gain(deviation, line.surprise)) for line in self.lines),
        )


def deviation_inputs(default: int) -> tuple[Input, Input]:
    """The player's own deviation, and a row's."""
    parse = values.parse_deviation
    own = Message(
        "How unsure the rating is, also called RD. It falls when you play and "
        "grows when you do not."
    )
    row = Message("The opponent's RD. You can also type it after their rating, like this: 1400/60.")
    return (
        Input("deviation", Message("Deviation"), own, "number", parse, str(default), personal=True),
        Input("deviation", Message("Deviation"), row, "number", parse, str(default)),
    )


DEVIATION, ROW_DEVIATION = deviation_inputs(core.NEW_DEVIATION)
VOLATILITY = Input(
    "volatility",
    Message("Volatility"),
    Message("How much the results go up and down."),
    "number",
    parse_volatility,
    str(core.NEW_VOLATILITY),
    personal=True,
)
IDLE_PERIODS = Input(
    "idle_periods",
    Message("Periods without a game"),
    Message("How many came just before this one. Each makes the deviation grow."),
    "number",
    parse_idle,
    "0",
    group=Message("After a break"),
    personal=True,
)

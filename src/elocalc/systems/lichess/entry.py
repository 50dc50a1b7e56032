"""Lichess as the registry lists it."""

from dataclasses import replace

from elocalc.model import values
from elocalc.model.inputs import DATE, Input, choice
from elocalc.model.message import Message
from elocalc.model.numbers import exact
from elocalc.model.periods import GAME
from elocalc.model.standing import Standing
from elocalc.systems.glicko2 import family
from elocalc.systems.glicko2.core import NEW_RATING, NEW_VOLATILITY
from elocalc.systems.glicko2.lists import AgeingLists
from elocalc.systems.lichess.games import (
    USUAL_DEVIATION,
    parse_advantage,
    parse_gain_factor,
    rate,
    rested,
)
from elocalc.systems.lichess.parameters import CATEGORIES, DEFAULT_CATEGORY, MAX_DEVIATION
from elocalc.systems.ratings import ESTIMATED, ONLINE, Ratings
from elocalc.systems.system import System

_BREAK = family.IDLE_PERIODS.group
_DEVIATION, _ROW_DEVIATION = family.deviation_inputs(USUAL_DEVIATION)

SYSTEM = System(
    name="lichess",
    ratings=Ratings(name="lichess", words=("lichess",), kinds=(ONLINE, ESTIMATED)),
    label="Lichess",  # as is
    summary=Message("Glicko-2 as Lichess runs it, one game after another."),
    rate=rate,
    lists=AgeingLists(
        aged=rested,
        idle="idle_days",
        periods=(GAME,),
        newcomer=Standing(NEW_RATING, games_played=0, own={"deviation": MAX_DEVIATION}),
        usual_values={"deviation": USUAL_DEVIATION, "volatility": exact(NEW_VOLATILITY)},
    ),
    inputs=(
        replace(
            _DEVIATION,
            help=Message("The RD on the rating's statistics page. A new account has 500."),
        ),
        choice(
            "category",
            Message("Category"),
            Message("The kind of game. It sets the gain factor."),
            CATEGORIES,
            DEFAULT_CATEGORY,
        ),
        Input(
            "idle_days",
            Message("Days without a game"),
            Message(
                "The days since you read the deviation. The one that Lichess shows is up to date."
            ),
            "number",
            family.parse_idle,
            "0",
            group=_BREAK,
            personal=True,
        ),
        replace(
            family.VOLATILITY, help=Message("How fast the deviation grows with time."), group=_BREAK
        ),
        replace(
            DATE,
            label=Message("Day of the games"),
            help=Message("Lichess's settings of that day are used."),
        ),
        Input(
            "gain_factor",
            Message("Gain factor"),
            Message(
                "Used in place of the category's. Gains are multiplied by it, but losses are not."
            ),
            "number",
            parse_gain_factor,
            Message("by category"),
            group=DATE.group,
        ),
        Input(
            "colour_advantage",
            Message("White's advantage"),
            Message(
                "In rating points, used in place of the category's. It is 0 from a set position."
            ),
            "number",
            parse_advantage,
            Message("by category"),
            group=DATE.group,
        ),
    ),
    row_inputs=(
        _ROW_DEVIATION,
        Input(
            "colour",
            Message("Colour"),
            Message("Your own colour. White is expected to score a little more."),
            "choice",
            values.parse_colour,
            Message("unknown"),
            (("white", Message("White")), ("black", Message("Black"))),
        ),
        Input(
            "bot",
            Message("Bot"),
            Message("A game against a bot counts half."),
            "flag",
            values.parse_flag,
        ),
    ),
    total_score_decides=False,
    needs_games=False,
    game_by_game=True,
)

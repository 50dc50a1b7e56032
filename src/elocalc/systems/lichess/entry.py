"""Lichess as the registry lists it."""

from dataclasses import replace

from elocalc.model import values
from elocalc.model.inputs import DATE, Input, choice
from elocalc.model.periods import GAME
from elocalc.model.standing import Standing
from elocalc.systems.glicko2 import family
from elocalc.systems.glicko2.core import NEW_RATING
from elocalc.systems.glicko2.lists import AgeingLists
from elocalc.systems.lichess.games import (
    USUAL_DEVIATION,
    parse_advantage,
    parse_gain_factor,
    rate,
    rested,
)
from elocalc.systems.lichess.parameters import CATEGORIES, DEFAULT_CATEGORY, MAX_DEVIATION
from elocalc.systems.system import System

_BREAK = family.IDLE_PERIODS.group
_DEVIATION, _ROW_DEVIATION = family.deviation_inputs(USUAL_DEVIATION)

SYSTEM = System(
    name="lichess",
    label="Lichess",
    summary="Glicko-2 as Lichess runs it, one game after another.",
    rate=rate,
    lists=AgeingLists(
        aged=rested,
        idle="idle_days",
        periods=(GAME,),
        newcomer=Standing(NEW_RATING, games_played=0, own={"deviation": MAX_DEVIATION}),
    ),
    inputs=(
        replace(_DEVIATION, help="RD, as on the rating's statistics page; 500 for a new account."),
        choice("category", "Category", "Sets the gain factor.", CATEGORIES, DEFAULT_CATEGORY),
        Input(
            "idle_days",
            "Idle days",
            "Days since the deviation was read; the one that Lichess shows is up to date.",
            "number",
            family.parse_idle,
            "0",
            group=_BREAK,
            personal=True,
        ),
        replace(family.VOLATILITY, help="How fast the deviation grows with time.", group=_BREAK),
        replace(DATE, label="Day of the games", help="Chooses Lichess's constants."),
        Input(
            "gain_factor",
            "Gain factor",
            "Replaces the category's: gains are multiplied by it, losses are not.",
            "number",
            parse_gain_factor,
            "by category",
            group=DATE.group,
        ),
        Input(
            "colour_advantage",
            "White's advantage",
            "Replaces the category's, in rating points; 0 from a set position.",
            "number",
            parse_advantage,
            "by category",
            group=DATE.group,
        ),
    ),
    row_inputs=(
        _ROW_DEVIATION,
        Input(
            "colour",
            "Colour",
            "Your own: White is expected to score a little more.",
            "choice",
            values.parse_colour,
            "unknown",
            (("white", "White"), ("black", "Black")),
        ),
        Input("bot", "Bot", "A game against a bot counts half.", "flag", values.parse_flag),
    ),
    total_score_decides=False,
    needs_games=False,
    game_by_game=True,
)

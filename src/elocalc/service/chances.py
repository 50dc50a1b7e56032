"""The inputs that move a chance, in a plan and for a norm."""

from elocalc.analysis.chances import USUAL_DRAW_RATE, parse_draw_rate, percent
from elocalc.model import values
from elocalc.model.inputs import Input
from elocalc.model.message import Message

_GROUP = Message("Adjust the chances")
CHANCE_INPUTS = (
    Input(
        "strength",
        Message("Playing strength"),
        Message("At what rating do you expect to play?"),
        "integer",
        values.parse_whole_rating,
        Message("your rating"),
        group=_GROUP,
    ),
    Input(
        "draw_rate",
        Message("Draw rate"),
        Message("How many games between equal players are drawn?"),
        "number",
        parse_draw_rate,
        percent(USUAL_DRAW_RATE),
        group=_GROUP,
    ),
)

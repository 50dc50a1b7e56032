"""The one comparison: which incoming games and events are already held.

Describe both sides as `SeenEvent`s. A page calls `compare`, shows the verdicts, and calls it again
with the user's answers. A command cannot ask, and calls `settle`.
"""

from elocalc.model.sameness.comparison import compare
from elocalc.model.sameness.seen import Place, SeenEvent, SeenGame
from elocalc.model.sameness.settling import Line, Settled, disagree, refusal, row_key, settle
from elocalc.model.sameness.verdicts import (
    NEW_EVENT,
    Choice,
    Comparison,
    EventVerdict,
    GameVerdict,
    Kind,
)

__all__ = [
    "NEW_EVENT",
    "Choice",
    "Comparison",
    "EventVerdict",
    "GameVerdict",
    "Kind",
    "Line",
    "Place",
    "SeenEvent",
    "SeenGame",
    "Settled",
    "compare",
    "disagree",
    "refusal",
    "row_key",
    "settle",
]

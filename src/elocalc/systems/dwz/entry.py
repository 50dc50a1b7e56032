"""The DWZ as the registry lists it."""

from dataclasses import replace

from elocalc.model import values
from elocalc.model.inputs import DATE, Input
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.periods import EVENT
from elocalc.systems.dwz.coefficient import USUAL_INDEX
from elocalc.systems.dwz.event import NAME, performance_of
from elocalc.systems.dwz.explained import explained
from elocalc.systems.dwz.lists import DwzLists
from elocalc.systems.dwz.period import rate
from elocalc.systems.dwz.plan import by_score
from elocalc.systems.dwz.player import parse_index
from elocalc.systems.dwz.section import rate_section
from elocalc.systems.dwz.stored import parse_stored
from elocalc.systems.ratings import ESTIMATED, FIDE, NATIONAL, Ratings, Start
from elocalc.systems.speeds import Speeds
from elocalc.systems.system import System

_FEWEST_MINUTES = {"standard": 60, "rapid": 11}  # the 60 is for children; others need 90


def _speed_of(minutes: Number) -> str:
    return next((speed for speed, fewest in _FEWEST_MINUTES.items() if minutes >= fewest), "blitz")


SYSTEM = System(
    name=NAME,
    label="DWZ",
    summary=Message("One event in German club chess."),
    ratings=Ratings(
        name=NAME,
        words=("dwz", "dsb"),
        kinds=(NATIONAL, ESTIMATED),
        pgn_tags=("DWZ",),
        trf_record="GER",
        start=Start(FIDE, index=6),
        elo_is_fides=True,
        with_games=False,
    ),
    speeds=Speeds("standard", _speed_of),
    rate=rate,
    rate_section=rate_section,
    performance=performance_of,
    explained=explained,
    by_score=by_score,
    most_to_come=100,  # each score is a pass through the whole event
    lists=DwzLists(
        periods=(EVENT,),
        by_last_day=True,
        stores_games=True,
        whole_ratings=True,
        columns=("index", "born"),
        carried_columns=("stored", "games_played"),
    ),
    inputs=(
        Input(
            "index",
            Message("Index"),
            Message("It is the 44 in 1887-44. If you start from a FIDE rating, it is 6."),
            "integer",
            parse_index,
            Message("{number} or more", number=USUAL_INDEX),
            personal=True,
        ),
        Input(
            "born",
            Message("Birth year"),
            Message("Up to the age of 25, your rating moves faster."),
            "integer",
            values.parse_year,
            personal=True,
        ),
        Input(
            "stored",
            Message("Stored games"),
            Message("With no DWZ yet: your games of the last two years, like 1500:1 1420:0.5."),
            "text",
            parse_stored,
            group=Message("New players"),
            personal=True,
        ),
        replace(DATE, label=Message("Last day of the event")),
        Input(
            "convert",
            Message("Convert an old DWZ"),
            Message("Your DWZ is from before the reform of 8 June 2026, but the event is later."),
            "flag",
            values.parse_flag,
            group=DATE.group,
            personal=True,
        ),
    ),
    event_inputs=(
        replace(DATE, label=Message("Last day"), default=""),
        Input(
            "rating",
            Message("Rating"),
            Message("Leave it empty to carry on from the event before."),
            "integer",
            values.parse_whole_rating,
        ),
    ),
)

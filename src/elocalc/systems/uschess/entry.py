"""US Chess as the registry lists it."""

from dataclasses import replace

from elocalc.model import values
from elocalc.model.inputs import DATE, Input, choice
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.periods import EVENT
from elocalc.systems.lists import ListRules
from elocalc.systems.ratings import ESTIMATED, NATIONAL, Ratings
from elocalc.systems.speeds import Speeds
from elocalc.systems.system import System
from elocalc.systems.uschess.period import by_score, rate
from elocalc.systems.uschess.player import POOLS, parse_career_score, parse_threshold
from elocalc.systems.uschess.section import rate_section

_FLOOR, _NEW = Message("Rating floor"), Message("New players")

_FEWEST_MINUTES = {"standard": 30, "rapid": 11, "blitz": 5}  # Regular, Quick and Blitz


def _speed_of(minutes: Number) -> str:
    return next((speed for speed, fewest in _FEWEST_MINUTES.items() if minutes >= fewest), "other")


SYSTEM = System(
    name="uschess",
    ratings=Ratings(
        name="uschess",
        words=("uscf", "us chess"),  # as is
        kinds=(NATIONAL, ESTIMATED),
        pgn_tags=("USCF",),
        trf_record="USA",
    ),
    speeds=Speeds("standard", _speed_of, {"quick": "rapid", "blitz": "blitz"}),
    label="US Chess",
    summary=Message(
        "One event, with bonus points and floors. It is an estimate unless you "
        "give the whole section."
    ),
    rate=rate,
    by_score=by_score,
    most_to_come=100,  # each score is a pass through the whole period
    lists=ListRules(
        periods=(EVENT,),
        rates_unrated=True,
        columns=("games_played", "career_score", "floor", "born"),
    ),
    rate_section=rate_section,
    inputs=(
        Input(
            "games_played",
            Message("Rated games so far"),
            Message("Needed for a provisional rating. It is the 12 in 1450P12."),
            "integer",
            values.parse_count,
            Message("established"),
            personal=True,
        ),
        Input(
            "floor",
            Message("Floor"),
            Message("The lowest that the rating can fall. The player's US Chess page shows it."),
            "number",
            values.parse_rating,
            Message("from the highest rating"),
            group=_FLOOR,
            personal=True,
        ),
        Input(
            "peak",
            Message("Highest rating"),
            Message(
                "The highest established rating. It earns a floor 200 or more points below it."
            ),
            "number",
            values.parse_rating,
            Message("the rating"),
            group=_FLOOR,
            personal=True,
        ),
        Input(
            "career_score",
            Message("Points so far"),
            Message(
                "From all earlier games. It matters only if every game was won, or every "
                "game was lost."
            ),
            "number",
            parse_career_score,
            Message("mixed results"),
            group=_NEW,
            personal=True,
        ),
        Input(
            "born",
            Message("Birth year"),
            Message("An unrated player starts with 50 points for each year of age, up to 1300."),
            "integer",
            values.parse_year,
            Message("unknown"),
            group=_NEW,
            personal=True,
        ),
        replace(DATE, help=Message("The bonus threshold of that day is used.")),
        choice(
            "pool",
            Message("Rating"),
            Message("Which of the player's ratings this is."),
            POOLS,
            "regular",
            DATE.group,
        ),
        Input(
            "dual_rated",
            Message("Dual rated"),
            Message(
                "30 to 65 minutes for each player. A Regular rating above 2200 then has a lower K."
            ),
            "flag",
            values.parse_flag,
            group=DATE.group,
        ),
        Input(
            "bonus_threshold",
            Message("Bonus threshold"),
            Message("Used in place of the threshold of that date."),
            "number",
            parse_threshold,
            Message("by date"),
            group=DATE.group,
        ),
    ),
    row_inputs=(
        Input(
            "name",
            Message("Opponent's name"),
            Message("Only needed if you played someone more than once, which can stop the bonus."),
            "text",
            values.parse_text,
        ),
    ),
    event_inputs=(replace(DATE, label=Message("First day"), default=""),),
    milestones=(
        (1000, Message("Class E")),
        (1200, Message("Class D")),
        (1400, Message("Class C")),
        (1600, Message("Class B")),
        (1800, Message("Class A")),
        (2000, Message("Expert")),
        (2200, Message("National Master")),
        (2400, Message("Senior Master")),
    ),
)

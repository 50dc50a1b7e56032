"""US Chess as the registry lists it."""

from dataclasses import replace

from elocalc.model import values
from elocalc.model.inputs import DATE, Input, choice
from elocalc.model.numbers import Number
from elocalc.model.periods import EVENT
from elocalc.systems.lists import ListRules
from elocalc.systems.speeds import Speeds
from elocalc.systems.system import System
from elocalc.systems.uschess.period import by_score, rate
from elocalc.systems.uschess.player import POOLS, parse_career_score, parse_threshold
from elocalc.systems.uschess.section import rate_section

_FLOOR, _NEW = "Rating floor", "New players"

_FEWEST_MINUTES = {"standard": 30, "rapid": 11, "blitz": 5}  # Regular, Quick and Blitz


def _speed_of(minutes: Number) -> str:
    return next((speed for speed, fewest in _FEWEST_MINUTES.items() if minutes >= fewest), "other")


SYSTEM = System(
    name="uschess",
    speeds=Speeds("standard", _speed_of, {"quick": "rapid", "blitz": "blitz"}),
    label="US Chess",
    summary="One event, with bonus points and floors. An estimate without the whole section.",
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
            "Rated games so far",
            "Needed for a provisional rating: the 12 in 1450P12.",
            "integer",
            values.parse_count,
            "established",
            personal=True,
        ),
        Input(
            "floor",
            "Floor",
            "As on the player's US Chess page.",
            "number",
            values.parse_rating,
            "from the peak",
            group=_FLOOR,
            personal=True,
        ),
        Input(
            "peak",
            "Peak rating",
            "The highest established rating, which earns a floor 200 or more below it.",
            "number",
            values.parse_rating,
            "the rating",
            group=_FLOOR,
            personal=True,
        ),
        Input(
            "career_score",
            "Points so far",
            "From all earlier games; it matters if every one was won, or every one lost.",
            "number",
            parse_career_score,
            "mixed results",
            group=_NEW,
            personal=True,
        ),
        Input(
            "born",
            "Birth year",
            "An unrated player starts from 50 points a year of age, up to 1300.",
            "integer",
            values.parse_year,
            "unknown",
            group=_NEW,
            personal=True,
        ),
        replace(DATE, help="Chooses the bonus threshold."),
        choice("pool", "Rating", "Which of the player's ratings.", POOLS, "regular", DATE.group),
        Input(
            "dual_rated",
            "Dual rated",
            "30 to 65 minutes each: a Regular rating above 2200 has a lower K.",
            "flag",
            values.parse_flag,
            group=DATE.group,
        ),
        Input(
            "bonus_threshold",
            "Bonus threshold",
            "Replaces the threshold in force on the date.",
            "number",
            parse_threshold,
            "by date",
            group=DATE.group,
        ),
    ),
    row_inputs=(
        Input(
            "name",
            "Opponent's name",
            "Only if you met someone more than once, which can rule out the bonus.",
            "text",
            values.parse_text,
        ),
    ),
    event_inputs=(replace(DATE, label="First day", default=""),),
    milestones=(
        (1000, "Class E"),
        (1200, "Class D"),
        (1400, "Class C"),
        (1600, "Class B"),
        (1800, "Class A"),
        (2000, "Expert"),
        (2200, "National Master"),
        (2400, "Senior Master"),
    ),
)

"""What the page's dialogs ask for, and the facts that its scripts look up."""

import json
from dataclasses import replace

from elocalc.model import limits, periods, values
from elocalc.model.inputs import Input, choice
from elocalc.model.message import Message
from elocalc.model.score import PLAYED, SPELLINGS, Score
from elocalc.service import files
from elocalc.service.history import HISTORY
from elocalc.service.question import NO_OPPONENT
from elocalc.service.season import fields
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.systems.system import System

PENDING = Score.PENDING
UNPLAYED = [score for score in Score if score not in (*PLAYED, PENDING)]
RESULT_LABELS = {
    Score.WIN: Message("Win"),
    Score.DRAW: Message("Draw"),
    Score.LOSS: Message("Loss"),
    Score.FORFEIT_WIN: Message("Forfeit win"),
    Score.FORFEIT_LOSS: Message("Forfeit loss"),
    Score.BYE: Message("Bye"),
    Score.ABSENT: Message("Requested bye"),
    Score.NOT_RATED: Message("Not rated"),
}

_SIGNS = {Score.DRAW: "½", Score.BYE: "·", Score.ABSENT: "·", Score.NOT_RATED: "·"}
_SIDED = ("1-0", "0-1", "1:0", "0:1", "1–0", "0–1", "+/-", "-/+", "-/-", "0-0")
_RANGES = {
    "opponent": (limits.MIN_RATING, limits.MAX_RATING),
    "rating": (limits.MIN_RATING, limits.MAX_RATING),
    "peak": (limits.MIN_RATING, limits.MAX_RATING),
    "k": (limits.MIN_K, limits.MAX_K),
}
_LABELS = {name: system.label for name, system in SYSTEMS.items()}


def _named(inputs: tuple[Input, ...], *names: str) -> list[Input]:
    return [each for name in names for each in inputs if each.name == name]


def _others(inputs: tuple[Input, ...], *names: str) -> list[Input]:
    return [each for each in inputs if each.name not in names]


PLAYER_NAME, BORN = _named(fields.PLAYER, "name", "born")
NEW_PLAYER = replace(PLAYER_NAME, name="new_player", label=Message("The new player's name"))
OF_A_PLAYER = _others(fields.PLAYER, "name", "born")

SYSTEM = choice("system", Message("Rating system"), "", _LABELS)
PUBLISHED = replace(
    fields.rating_input(DEFAULT),
    label=Message("Rating"),
    help=Message("Leave it empty if unrated."),
)
LIST = replace(
    fields.LIST, label=Message("Published for"), help=Message("The month of the rating list.")
)

EVENT_NAME = replace(PLAYER_NAME, label=Message("Event's name"))
FIRST_DAY, LAST_DAY = _named(fields.EVENT, "date", "end")
FOR_A_NORM = _others(fields.EVENT, "name", "date", "end")
OF_A_GAME = _others(fields.GAME, "opponent", "result", "date")
(GAME_DAY,) = _named(fields.GAME, "date")
OF_A_NORM = [(each, each.name in ("title", "date")) for each in _others(fields.NORM, "name")]
START = (
    replace(
        HISTORY.inputs["rating"],
        label=Message("Rating before these games"),
        help=Message("Leave it empty for an unrated player."),
        default="",
    ),
    replace(HISTORY.inputs["k"], help=Message("Leave it empty if you do not know it.")),
)
OF_A_FILE = (
    replace(files.PLAYER, label=Message("Player in the file")),
    replace(files.EVENT, label=Message("Event in the file")),
    replace(SYSTEM, default=""),
    HISTORY.inputs["speed"],
    *files.READING,
)
OF_A_GROUP_FILE = _others(OF_A_FILE, files.PLAYER.name)
OF_AN_IMPORT = tuple(
    replace(each, name=f"event_{each.name}", keyword=each.name)
    for each in (EVENT_NAME, FIRST_DAY, LAST_DAY)
)
WITHOUT_SCRIPTS = (*START, *OF_A_FILE)
# What a link to a history may say about how to show it.
OF_A_HISTORY = tuple(HISTORY.inputs[name] for name in ("run", "draw_rate", "month"))

# The fields of a link that a season holds as numbers.
NUMBERS = frozenset(["opponent", "rating", "k", "born", "round", "rounds", "games_played", "peak"])
DEFAULT_SYSTEM = DEFAULT.name

of_a_list = fields.published_inputs
of_an_event = fields.event_inputs
of_a_game = fields.game_inputs


def start_of(system: System) -> list[Input]:
    return [each for each in START if each.name == "rating" or system.takes(each.name)]


def opponent(system: System) -> Input:
    return replace(fields.GAME[0], kind="integer" if system.lists.whole_ratings else "number")


def target(system: System) -> Input:
    return Input(system.name, system.label, "", "integer", values.parse_rating)


def checks(control: Input, system: System | None = None) -> dict[str, object]:
    """The attributes with which a browser stops a slip before it is saved."""
    if control.kind == "date":
        return {"min": "1900-01-01", "max": "2999-12-31"}
    if control.name == LIST.name:
        return {"type": "month", "pattern": r"\d{4}-\d\d", "placeholder": Message("YYYY-MM")}
    if control.name == BORN.name:
        return {"pattern": r"\s*(19|20)\d\d\s*", "title": Message("Type a year, such as 2011.")}
    if control.name not in _RANGES:
        return {}
    least, most = _RANGES[control.name]
    in_range: dict[str, object] = {"data_least": least, "data_most": most}
    if control.name not in ("opponent", "rating"):
        return in_range
    fraction = "" if system and system.lists.whole_ratings else r"([.,]\d+)?"
    weighed = not system or any(each.name == "deviation" for each in system.row_inputs)
    deviation = r"(/\d+)?" if weighed else ""
    index = r"(\s*-\s*\d+)?" if not system or system.takes("index") else ""
    return in_range | {
        "pattern": rf"\s*(\d+{fraction}{deviation}{index}|[Uu]nrated)\s*",
        "title": Message("Type a rating, such as 1850, or unrated."),
        "data_null": "unrated",
    }


def stored(score: Score) -> str:
    """As the document writes it."""
    return score.name.lower() if score in PLAYED else score.value


def for_scripts() -> dict[str, object]:
    # `0-1 b` is that result in a game with the black pieces.
    sided = {f"{text} {side}": fields.parse_result(text, side) for text in _SIDED for side in "wb"}
    results = {
        text: {
            "value": score.value,
            "name": score.name,
            "sign": _SIGNS.get(score, score.value),
            "unopposed": score in NO_OPPONENT,
        }
        for text, score in {"": PENDING, **SPELLINGS, **sided}.items()
    }
    return {
        "results": json.dumps(results, separators=(",", ":")),
        **{f"result-{score.name}": score.label for score in Score},
        "pending": stored(PENDING),
        "default-system": DEFAULT.name,
        "longest-pause": periods.LONGEST_PAUSE,
        **{f"system-{name}": label for name, label in _LABELS.items()},
    }

"""What the page's dialogs ask for, and the facts that its scripts look up."""

import json
from dataclasses import replace

from elocalc.model import periods, values
from elocalc.model.inputs import Input, choice
from elocalc.model.score import PLAYED, SPELLINGS, Score
from elocalc.service import files
from elocalc.service.question import NO_OPPONENT
from elocalc.service.season import fields
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.systems.system import System

# Stops a slip at the keyboard. Whether it is a rating is for the engine to say.
RATING = r"\s*(\d{1,4}([.,]\d+)?(/\d+)?|[Uu]nrated)\s*"
PENDING = Score.PENDING
UNPLAYED = [score for score in Score if score not in (*PLAYED, PENDING)]

_SIGNS = {Score.DRAW: "½", Score.BYE: "·", Score.ABSENT: "·", Score.NOT_RATED: "·"}
_SIDED = ("1-0", "0-1", "1:0", "0:1", "1–0", "0–1", "+/-", "-/+", "-/-", "0-0")
_LABELS = {name: system.label for name, system in SYSTEMS.items()}


def _named(inputs: tuple[Input, ...], *names: str) -> list[Input]:
    return [each for name in names for each in inputs if each.name == name]


def _others(inputs: tuple[Input, ...], *names: str) -> list[Input]:
    return [each for each in inputs if each.name not in names]


_NAME, BORN = _named(fields.PLAYER, "name", "born")
PLAYER_NAME = replace(_NAME, help="")
NEW_PLAYER = replace(PLAYER_NAME, name="new_player", label="The player's name")
OF_A_PLAYER = _others(fields.PLAYER, "name", "born")

SYSTEM = choice("system", "Rating system", "", _LABELS)
PUBLISHED = replace(fields.rating_input(DEFAULT), label="Rating", help="Empty if unrated.")
LIST = replace(fields.LIST, label="Published for", help="The month it is in force.")

EVENT_NAME = replace(PLAYER_NAME, label="Event's name")
FIRST_DAY, LAST_DAY = _named(fields.EVENT, "date", "end")
LAST_DAY = replace(LAST_DAY, help="Decides its list. If empty, that of its last game.")
FIRST_DAY = replace(FIRST_DAY, help="Decides the rating that it starts from.")
FOR_A_NORM = _others(fields.EVENT, "name", "date", "end")
OF_A_GAME = [
    replace(each, label=f"Opponent's {each.label.lower()}") if "opponent" in each.help else each
    for each in _others(fields.GAME, "opponent", "result", "date")
]
(GAME_DAY,) = _named(fields.GAME, "date")
OF_A_NORM = [(each, each.name in ("title", "date")) for each in _others(fields.NORM, "name")]
OF_A_FILE = [
    replace(files.PLAYER, label="Player in the file"),
    replace(files.EVENT, label="Event in the file"),
    replace(SYSTEM, default=""),
    *files.READING,
]

of_a_list = fields.published_inputs
of_an_event = fields.event_inputs
of_a_game = fields.game_inputs


def opponent(system: System) -> Input:
    return replace(fields.GAME[0], kind="integer" if system.lists.whole_ratings else "number")


def target(system: System) -> Input:
    return Input(system.name, system.label, "", "integer", values.parse_rating)


def stored(score: Score) -> str:
    """As the document writes it."""
    return score.label if score in PLAYED else score.value


def for_scripts() -> dict[str, object]:
    # `0-1 b` is that result in a game with the black pieces.
    sided = {f"{text} {side}": fields.parse_result(text, side) for text in _SIDED for side in "wb"}
    results = {
        text: {
            "value": score.value,
            "sign": _SIGNS.get(score, score.value),
            "label": score.label,
            "unopposed": score in NO_OPPONENT,
        }
        for text, score in {"": PENDING, **SPELLINGS, **sided}.items()
    }
    return {
        "results": json.dumps(results, separators=(",", ":")),
        "pending": stored(PENDING),
        "default-system": DEFAULT.name,
        "longest-pause": periods.LONGEST_PAUSE,
        **{f"system-{name}": label for name, label in _LABELS.items()},
    }

"""An invented system, written as "Add a system" says. Run as a module, it is registered and used.

A win gains a step, and a loss costs one.
"""

import json
import sys
from decimal import Decimal

from elocalc.model import values
from elocalc.model.change import GameChange, RatingChange
from elocalc.model.game import as_games
from elocalc.model.inputs import Input
from elocalc.systems.exclusions import exclusion, exclusion_notes, tally
from elocalc.systems.lists import ListRules
from elocalc.systems.ratings import Ratings
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System


def rate(rating, games, *, stride=7):
    rating, rows = values.parse_whole_rating(rating), []
    for game in as_games(games):
        if reason := exclusion(game):
            rows.append(GameChange(game, reason=reason))
        else:
            change = stride * (2 * game.result.points - 1)
            rows.append(GameChange(game, expected=Decimal("0.5"), change=change))
    change = int(sum(row.change for row in rows if row.rated))
    return RatingChange(
        system="steps",
        rating=rating,
        raw_change=Decimal(change),
        change=change,
        new_rating=rating + change,
        working=(),
        notes=tuple(exclusion_notes(rows)),
        **tally(rows),
    )


SYSTEM = System(
    name="steps",
    label="Steps",
    summary="A win gains a step.",
    rate=rate,
    inputs=(Input("stride", "Stride", "What a win gains.", "integer", values.parse_count),),
    ratings=Ratings(name="steps", words=("stz",), pgn_tags=("STZ",)),
    lists=ListRules(whole_ratings=True),
)

if __name__ == "__main__":
    SYSTEMS[SYSTEM.name] = SYSTEM  # as its entry in the registry would, before anything reads that
    from tests.systems.test_added_system import use_everywhere

    json.dump(use_everywhere(), sys.stdout)

"""The form's events as the plain data that is compared, with what their files last said.

An event keeps its file's version in `memory`, and each row its place there in `filed`. So a game
that was corrected or removed in the form is known for that when the file comes again.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from elocalc.model.score import Score
from elocalc.service.player.plain import Fields, picked, without
from elocalc.service.player.versions import SETTINGS
from elocalc.service.season.fields import APART, DATE_ASSUMED, FILED, KEPT, REMOVED, SOURCE
from elocalc.web.form import FormEvent, Row, texts

MEMORY = "memory"
_OF_A_GAME = ("opponent", "result", "name", "colour", "round", "date")


class Memory(NamedTuple):
    settings: Mapping[str, str] = {}  # such as the list and K
    games: tuple[Row, ...] = ()
    apart: bool = False

    @classmethod
    def of(cls, event: FormEvent) -> "Memory":
        """A damaged one is as good as none."""
        try:
            settings, games, apart = json.loads(event.fields.get(MEMORY, ""))
            return cls(texts(settings), tuple(map(texts, games)), bool(apart))
        except (ValueError, TypeError, AttributeError, RecursionError):
            return cls()


def as_plain(event: FormEvent, system: str) -> Fields:
    memory = Memory.of(event)
    unseen = {str(place): game for place, game in enumerate(memory.games)}
    games = []
    for _, row in event.filled:
        game: Fields = {"result": Score.PENDING.value} | without(row, [FILED])
        filed = unseen.pop(row.get(FILED, ""), game)
        if picked(filed, _OF_A_GAME) != picked(game, _OF_A_GAME):
            game[FILED] = picked(filed, _OF_A_GAME)
        games.append(game | picked(filed, [KEPT]))
    plain = without(event.fields, [MEMORY]) | {"systems": [system], "games": games}
    if MEMORY in event.fields:
        plain[FILED] = picked(event.fields, SETTINGS) | dict(memory.settings)
    return plain | {REMOVED: list(unseen.values()), APART: memory.apart}


def as_form_event(plain: Mapping[str, Any], settings: Mapping[str, str] | None) -> FormEvent:
    """`settings` are those that a file or a paste last gave, and None if none ever did."""
    games, removed = plain["games"], plain.get(REMOVED, [])
    rows = [texts(without(game, [FILED, KEPT])) for game in games]
    event = FormEvent(texts(without(plain, ["systems", FILED, REMOVED, APART, DATE_ASSUMED])), rows)
    if settings is None:
        return event
    filed = []
    if plain.get(SOURCE):
        for place, row in enumerate(rows):
            row[FILED] = str(place)
        filed = [
            texts((game.get(FILED) or picked(game, _OF_A_GAME)) | picked(game, [KEPT]))
            for game in (*games, *removed)
        ]
    memory = Memory(picked(settings, event.fields), tuple(filed), bool(plain.get(APART)))
    event.fields[MEMORY] = json.dumps(memory, ensure_ascii=False, separators=(",", ":"))
    return event

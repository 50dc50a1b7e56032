"""The History form's games. Their fields have a link's names, and a row keeps its number."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from elocalc.model.score import Score
from elocalc.service.question import RESULT
from elocalc.web.form import Form, event_control, row_control

_OF_A_ROW = re.compile(r"(?:e([0-9]{1,3})\.)?([a-z_]+)([0-9]{1,4})")
_OF_AN_EVENT = re.compile(r"e([0-9]{1,3})\.[a-z_]+")


def is_of_games(name: str) -> bool:
    return bool(_OF_A_ROW.fullmatch(name) or _OF_AN_EVENT.fullmatch(name))


def usual_name(name: str) -> str:
    """`o1` for `opponent1` or `e1.o01`, which a link may also hold."""
    row = _OF_A_ROW.fullmatch(name)
    return row_control(int(row[1] or 1), int(row[3]), row[2]) if row else name


@dataclass(frozen=True)
class TypedGames:
    fields: Mapping[str, str]  # of the games and their events
    rows: Mapping[int, list[int]]  # their numbers, by their event's

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "TypedGames":
        found: dict[int, set[int]] = {}
        for name in fields:
            if row := _OF_A_ROW.fullmatch(name):
                found.setdefault(int(row[1] or 1), set()).add(int(row[3]))
            elif event := _OF_AN_EVENT.fullmatch(name):
                found.setdefault(int(event[1]), set())
        rows = {event: sorted(found[event]) for event in sorted(found)}
        return cls({name: value for name, value in fields.items() if is_of_games(name)}, rows)

    def form(self, settings: Mapping[str, str]) -> Form:
        return Form(dict(settings), Form.from_params(self.fields.items()).events)

    def request(self) -> dict[str, Any]:
        return self.form({}).request()

    @cached_property
    def kinds(self) -> list[str]:
        """What any row holds, such as `o`, `date` or `title`."""
        return sorted({row[2] for name in self.fields if (row := _OF_A_ROW.fullmatch(name))})

    def has_own_fields(self, event: int) -> bool:
        prefix = event_control(event, "")
        return any(name.startswith(prefix) and _OF_AN_EVENT.fullmatch(name) for name in self.fields)

    @property
    def next_row(self) -> tuple[int, int]:
        """A new game joins no event that has a date or rating of its own."""
        event = max(self.rows, default=1)
        event += self.has_own_fields(event)
        return event, max(self.rows.get(event, ()), default=0) + 1

    def with_blank_row(self) -> "TypedGames":
        return self.of({**self.fields, row_control(*self.next_row, RESULT.name): Score.PENDING})

    def control_for(self, path: str) -> str:
        """The control that holds a field of `request`, such as `games[0].result`, if any does."""
        events = list(self.rows)
        counted = self.form({}).control_for(path)  # as if no row had been removed
        if row := _OF_A_ROW.fullmatch(counted):
            event = events[int(row[1] or 1) - 1]
            return row_control(event, self.rows[event][int(row[3]) - 1], row[2])
        if own := _OF_AN_EVENT.fullmatch(counted):
            return event_control(events[int(own[1]) - 1], counted.partition(".")[2])
        return ""

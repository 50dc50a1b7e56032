"""What a form holds, as typed, and the link that stores it.

Saved links must open for ever, so this format only grows:

    rating=1500&k=20        the command's inputs, by their JSON names
    o1=1600&r1=0.5          the first game's opponent and result
    colour1=white           any other field of that game
    e2.date=…&e2.o1=…       the second event's own inputs and games
    elo:k=32&e2.elo:k=…     the inputs of a system that is not the chosen one
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode

from elocalc.model.inputs import Input
from elocalc.model.score import Score
from elocalc.report.voice import ENGLISH, current
from elocalc.service.question import Request
from elocalc.web.locales.typed import in_one_form

_NAME = re.compile(r"(?:e([0-9]{1,3})\.)?((?:[a-z0-9-]+:)?[a-z_]+)([0-9]{1,4})?")
_SHORT = {"opponent": "o", "result": "r"}
_LONG = {short: name for name, short in _SHORT.items()}
_TRACKERS = ("utm_", "fbclid", "gclid", "igshid", "mc_")

Row = dict[str, str]


@dataclass
class FormEvent:
    fields: dict[str, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    @property
    def blank(self) -> bool:
        return not (self.fields or any(map(_said, self.rows)))

    @property
    def filled(self) -> list[tuple[int, Row]]:
        """The rows with something typed in them, each with its number."""
        return [
            (number, row)
            for number, row in enumerate(self.rows, 1)
            if row.get("opponent") or row.get("result", Score.PENDING) != Score.PENDING
        ]


@dataclass
class Form:
    fields: dict[str, str] = field(default_factory=dict)
    events: list[FormEvent] = field(default_factory=list)

    @classmethod
    def from_params(cls, params: Iterable[tuple[str, str]]) -> "Form":
        fields: dict[str, str] = {}
        own: dict[int, dict[str, str]] = {}
        rows: dict[int, dict[int, Row]] = {}
        for name, typed in params:
            if name.startswith(_TRACKERS):
                continue
            parts = _NAME.fullmatch(name)
            event, key, number = parts.groups() if parts else (None, name, None)
            if number:
                holder = rows.setdefault(int(event or 1), {}).setdefault(int(number), {})
                key = _LONG.get(key, key)
            else:
                holder = own.setdefault(int(event), {}) if event else fields
            # A link that lost its escapes on the way has a space for the forfeit's plus.
            if value := "+" if key == "result" and typed == " " else typed.strip():
                holder[key] = value
        events = [
            FormEvent(own.get(event, {}), [row for _, row in sorted(rows.get(event, {}).items())])
            for event in sorted({*own, *rows})
        ]
        return cls(fields, events)

    @classmethod
    def from_request(cls, request: Request) -> "Form":
        events = request.get("events") or [{"games": request.get("games", [])}]
        return cls(
            texts(request),
            [FormEvent(texts(each), [texts(row) for row in each["games"]]) for each in events],
        )

    @property
    def game_count(self) -> int:
        return sum(len(event.filled) for event in self.events)

    def request(self) -> dict[str, Any]:
        """The request that it stands for. Empty rows and events are not part of it."""
        events = [
            {**event.fields, "games": [row for _, row in event.filled]} for _, event in self._used()
        ]
        fields = texts(self.fields)  # a stray `events=…` in a link is not the list of that name
        if len(events) > 1 or (events and len(events[0]) > 1):
            return {**fields, "events": events}
        return {**fields, **(events[0] if events else {})}

    def params(self) -> Iterator[tuple[str, str]]:
        """All that it holds. A blank row keeps its place, as a game still to play."""
        yield from self.fields.items()
        for index, event in enumerate(self.events, 1):
            yield from ((event_control(index, name), text) for name, text in event.fields.items())
            for number, row in enumerate(event.rows, 1):
                for name, text in (_said(row) or {"result": Score.PENDING.value}).items():
                    yield row_control(index, number, name), text

    def query(self) -> str:
        """For a link, without the blank rows and events."""
        events = (FormEvent(each.fields, [*filter(_said, each.rows)]) for each in self.events)
        kept = Form(self.fields, [each for each in events if not each.blank])
        return urlencode([*kept.params()], safe="/,:")

    def read_numbers(self, inputs: Iterable[Input]) -> None:
        """Put numbers that were typed the language's way into the one form of a link."""
        if current() is ENGLISH:
            return
        known = {each.name: each for each in inputs}
        rows = (row for event in self.events for row in event.rows)
        for held in (self.fields, *(event.fields for event in self.events), *rows):
            for name in held.keys() & known.keys():
                held[name] = in_one_form(known[name], held[name])

    def places(self) -> Iterator[tuple[int, int]]:
        """The event and row number of each game in `request`, in order."""
        return ((index, number) for index, event in self._used() for number, _ in event.filled)

    def control_for(self, path: str) -> str:
        """The name of the control that holds a field of `request`, such as `games[0].result`."""
        parts = re.fullmatch(r"(?:events\[(\d+)\]\.)?(?:games\[(\d+)\]\.?)?(\w*)", path)
        used = self._used()
        if not parts or not used:
            return path
        event_index, game_index, name = parts.groups()
        if game_index and not event_index:  # counted through the whole period
            return row_control(*list(self.places())[int(game_index)], name or "opponent")
        index, event = used[int(event_index or 0)]
        if game_index:
            return row_control(index, event.filled[int(game_index)][0], name or "opponent")
        return event_control(index, name) if event_index else path

    def edit(self, actions: Iterable[str]) -> str:
        """Do what the buttons ask. Returns the control that should then have the focus."""
        asked = set(actions)
        for action in asked:
            if action.startswith("set:"):
                changed = self.fields | dict(parse_qsl(action[4:], keep_blank_values=True))
                self.fields = {name: value for name, value in changed.items() if value}
        focus, kept = "", []
        for index, event in enumerate(self.events, 1):
            if f"remove-event:{index}" in asked:
                focus = "add-event"
                continue
            kept.append(event)
            gone = [n for n in range(len(event.rows)) if f"remove-row:{index}:{n + 1}" in asked]
            event.rows = [row for n, row in enumerate(event.rows) if n not in gone]
            if gone:
                focus = f"add-row-{len(kept)}"
            if f"add-row:{index}" in asked:
                event.rows.append({})
                focus = row_control(len(kept), len(event.rows), "opponent")
        self.events = kept or [FormEvent()]
        if "add-event" in asked:
            self.events.append(FormEvent())
            focus = row_control(len(self.events), 1, "opponent")
        for event in self.events:
            event.rows = event.rows or [{}]
        return focus

    def _used(self) -> list[tuple[int, FormEvent]]:
        return [(index, event) for index, event in enumerate(self.events, 1) if event.filled]


def event_control(event: int | str, name: str) -> str:
    return f"e{event}.{name}"


def row_control(event: int | str, number: int | str, name: str) -> str:
    control = f"{_SHORT.get(name, name)}{number}"
    return control if event == 1 else event_control(event, control)


def _said(row: Row) -> Row:
    return {name: text for name, text in row.items() if (name, text) != ("result", Score.PENDING)}


def texts(fields: Request) -> dict[str, str]:
    """The fields as a form holds them, without any list of games or events."""
    return {
        name: "yes" if value is True else str(value)
        for name, value in fields.items()
        if name not in ("games", "events") and value not in (None, "") and value is not False
    }

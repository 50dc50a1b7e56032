"""A command described once, for the command line, the API and the page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import DATE, Input
from elocalc.model.message import Joined, Message
from elocalc.service.question import Filled, Question, Request, Takes, check_fields
from elocalc.systems.registry import SYSTEMS, find_system
from elocalc.systems.system import System

Answer = TypeVar("Answer")


@dataclass(frozen=True, kw_only=True, eq=False)
class Command(Generic[Answer]):
    name: str
    summary: str
    takes: Callable[[System], Takes]
    run: Callable[[Question], Answer]
    example: Request  # a JSON body; empty where a file is needed
    systems: tuple[System, ...] = tuple(SYSTEMS.values())
    elsewhere: str = ""  # why it has no meaning for the other systems, and what to do
    slow: bool = False  # even a short request can take long enough to hold up a server
    max_json: int = limits.MAX_JSON_BYTES  # in a request to the API
    # Turns a request's files into rows. None from it leaves the request as it is.
    fill: Callable[[Request], Filled | None] | None = None

    def ask(self, request: Request) -> Answer:
        question = self.question(request)
        if self.fill and (filled := self.fill(question.request)):
            system = self.system_of(filled[0])
            takes = self.taken[system.name]
            notes = (*question.notes, *filled[1])
            question = Question(takes.trim(filled[0]), system, takes, notes)
        return self.run(question)

    def question(self, request: Request) -> Question:
        """Refuses, by name, a field that does not belong to this command or to its system."""
        request = {name: value for name, value in request.items() if value is not None}
        system = self.system_of(request)
        takes = self.taken[system.name]
        known, notes = self._names[system.name], []
        asked = Question(request, system, takes)
        rating, deviation = asked.split_deviation(request.get("rating"), "rating")
        if deviation is not None:
            request = {**request, "rating": rating, "deviation": deviation}
        rating, index = system.split_index(request.get("rating"), "rating")
        if index is not None:
            request = {**request, "rating": rating, "index": index}
        if DATE.name in request and DATE.name not in known and DATE.name in self.inputs:
            # A program that always sends the date may still switch between systems.
            values.parse_date(request[DATE.name])
            request = {name: value for name, value in request.items() if name != DATE.name}
            notes.append(
                Note(
                    "date_unused",
                    Message("{system} is the same on every date.", system=system.label),
                )
            )
        for name in request:
            if name not in known and name in self.inputs:
                raise InputError(
                    Message("{system} does not use {name}.", system=system.label, name=quote(name)),
                    name,
                    advice=Message(
                        "Leave it out, or choose one of these systems: {systems}.",
                        systems=", ".join(self.owners(name)),
                    ),
                )
        check_fields(request, known, system)
        return Question(request, system, takes, tuple(notes))

    def system_of(self, request: Request) -> System:
        system = find_system(request.get("system"))
        if system.name not in self.taken:
            raise InputError(
                Joined(
                    " ",
                    [
                        Message("This does not work for {system}.", system=system.label),
                        self.elsewhere,
                    ],
                ),
                "system",
                advice=Message("Choose from {systems}.", systems=", ".join(self.taken)),
                page_advice=Message("Choose another system."),
            )
        return system

    def owners(self, name: str) -> list[str]:
        """The systems that take an input; none listed where they all do."""
        owners = [system for system, takes in self.taken.items() if name in takes.names]
        return owners if len(owners) < len(self.taken) else []

    def described(self, name: str, part: str = "inputs") -> str:
        """An input among that `part` of `Takes`, with each system's own help and default."""
        systems: dict[str, list[str]] = {}
        for system, takes in self.taken.items():
            for each in getattr(takes, part):
                if each.name == name:
                    systems.setdefault(each.described, []).append(system)
        return " ".join(
            text if len(names) == len(self.taken) else f"[{', '.join(names)}] {text}"
            for text, names in systems.items()
        )

    @cached_property
    def taken(self) -> dict[str, Takes]:
        return {system.name: self.takes(system) for system in self.systems}

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        return {system: takes.names for system, takes in self.taken.items()}

    @cached_property
    def inputs(self) -> dict[str, Input]:
        """Every top-level input under any system, as the first system to take it describes it."""
        found: dict[str, Input] = {}
        for takes in self.taken.values():
            for each in takes.inputs:
                found.setdefault(each.name, each)
        return found

"""The files or the paste that a page was given, how to read them, and what must be asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.message import Joined, Message
from elocalc.model.tournament import Tournament
from elocalc.readers.source import PASTED, Source
from elocalc.service import files
from elocalc.web.http import Request
from elocalc.web.kit import pickers


@dataclass(frozen=True)
class Intake:
    sources: Sequence[Source]
    typed: Mapping[str, str]  # the pickers' choices and the answers to questions, among others
    inputs: Sequence[Input] = files.READING  # the reading options and questions that the page has
    system: str = ""  # whose ratings are read, on a page where that is not among the `inputs`

    @classmethod
    def of(cls, request: Request, inputs: Sequence[Input] = files.READING) -> Self:
        typed, sources = dict(request.fields), request.files().get("file", [])
        if not sources and typed.get("paste", "").strip():
            sources = [Source.from_upload(PASTED, typed["paste"].encode(errors="replace"))]
        return cls(sources, typed, inputs)

    @property
    def name(self) -> str:
        return Joined(", ", [each.name for each in self.sources])

    @property
    def is_paste(self) -> bool:
        return self.name == PASTED

    @property
    def choices(self) -> dict[str, str]:
        """What the user has said of how to read it, by the names of the controls."""
        names = {each.name for each in self.inputs}
        return {
            name: value
            for name, value in self.typed.items()
            if value.strip() and (name in names or name.startswith(pickers.PICKER))
        }

    @property
    def request(self) -> dict[str, Any]:
        """The files and their reading options, as a command takes them."""
        options = {"system": self.system}
        options |= {each.name: self.typed.get(each.name, "").strip() for each in self.inputs}
        options["columns"] = pickers.columns_option(self.choices)
        return {"file": list(self.sources)} | {name: v for name, v in options.items() if v}

    def questions(self, error: InputError | None) -> list[Input]:
        """What stands in sight: the option that a fault asks for, and those already answered."""
        asked = {*self.choices, error.field if error else ""} - {"columns"}
        if pickers.system_named(error):
            asked.add("system")
        return [self._with_answers(each) for each in self.inputs if each.name in asked]

    def options(self, error: InputError | None) -> list[Input]:
        """The other reading options, which are folded away. The pickers stand for `columns`."""
        asked = {each.name for each in self.questions(error)}
        asked |= set() if "columns" in self.choices else {"columns"}
        return [each for each in self.inputs if each.name not in asked]

    def tables_beside(self, error: InputError | None) -> list[TableLayout]:
        """The pickers must stay in view when the fault is in what was picked."""
        if table := pickers.table_of(error):
            return [table]
        if not (error and pickers.columns_option(self.choices)):
            return []
        unpicked = {name: value for name, value in self.request.items() if name != "columns"}
        try:
            return [table for reading in files.read_files(unpicked) for table in reading.tables]
        except InputError as other:
            return [table] if (table := pickers.table_of(other)) else []

    def _with_answers(self, question: Input) -> Input:
        """A player or an event is picked from those in the file."""
        if question.name == files.PLAYER.name:
            label = Message("Whose games are these?")
            players = (p for each in self._tournaments() for p in each.players if not p.unknown)
            found = {p.id or p.name: f"{p.name} {p.id}".strip() for p in players}
            answers = sorted(found.items(), key=lambda answer: answer[1])
        elif question.name == files.EVENT.name:
            label = Message("Which event do you want?")
            answers = [
                (str(number), f"{number}. {each.name} {each.time_control}".strip())
                for number, each in enumerate(self._tournaments(), 1)
            ]
        else:
            return question
        if not answers:
            return question
        return replace(question, label=label, help="", kind="choice", choices=tuple(answers))

    def _tournaments(self) -> list[Tournament]:
        try:
            readings = files.read_files(self.request)
        except InputError:
            return []
        return [each for reading in readings for each in reading.tournaments]

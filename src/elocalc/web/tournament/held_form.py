"""What the Event or History form holds: its source, and every field as it was typed.

A field that only some systems take is named `scope:name`, so that it never reaches another. A
button sends an `action`: `set:` and a query of new values, `clear:` and the beginning of the names
to empty, or `remove:` and a file's field. `held-form.js` does the same in the browser.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.service.command import Command
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.systems.system import System
from elocalc.web.kit.pickers import columns_option
from elocalc.web.tournament import source as sources
from elocalc.web.tournament.source import HeldSource

_NOT_HELD = ("action", "export", *sources.FIELDS)


class HeldControl(NamedTuple):
    name: str
    input: Input
    value: str
    error: str = ""

    @property
    def shown(self) -> str | None:
        """The value as a date picker, list or tick box holds it. None if it would be lost there."""
        if not self.value or self.input.kind not in ("date", "choice", "flag"):
            return self.value
        try:
            parsed = self.input.parse(self.value, self.name)
        except InputError:
            return None
        return ("yes" if parsed else "") if self.input.kind == "flag" else str(parsed)


@dataclass
class HeldForm:
    command: Command[Any]
    source: HeldSource
    shared: tuple[str, ...]  # the command's inputs that hold under every system
    scope_of: Callable[[System], str]
    fields: dict[str, str] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)  # a link's names, and the form's
    error: InputError | None = None
    at_fault: str = ""  # the name of its control
    remarks: dict[str, str] = field(default_factory=dict)  # what else is amiss, by control
    _drawn: set[str] = field(default_factory=set)

    def take(self, sent: Mapping[str, str]) -> None:
        typed = {n: value for n, value in sent.items() if n not in _NOT_HELD}
        verb, _, detail = sent.get("action", "").partition(":")
        if verb == "set":
            typed |= parse_qsl(detail, keep_blank_values=True)
        elif verb == "clear":
            typed = {name: value for name, value in typed.items() if not name.startswith(detail)}
        self.fields = {name: value for name, value in typed.items() if value.strip()}
        # A link names its system's own inputs plainly.
        for name in self.command.inputs.keys() & self.fields.keys():
            self.rename(name, self.name_of(name))

    def rename(self, name: str, new: str) -> None:
        if new != name:
            self.fields.setdefault(new, self.fields.pop(name))
            self.renamed[name] = new

    @property
    def system(self) -> System:
        """As chosen. One that is left to the file takes FIDE's inputs."""
        return SYSTEMS.get(self.fields.get("system", ""), DEFAULT)

    @property
    def inputs(self) -> dict[str, Input]:
        taken = self.command.taken[self.system.name].inputs
        return {each.name: each for each in taken if each.kind != "file"}

    def name_of(self, name: str) -> str:
        return name if name in self.shared else f"{self.scope_of(self.system)}:{name}"

    def settings(self) -> dict[str, str]:
        """What is typed for the chosen system, by the command's names."""
        typed = {name: self.fields.get(self.name_of(name), "") for name in self.inputs}
        typed = {"system": self.fields.get("system", ""), **typed}
        typed["columns"] = columns_option(self.fields)
        return {name: value.strip() for name, value in typed.items() if value}

    def fail(self, error: InputError, control: str = "") -> None:
        """Without `control`, the fault is that of the setting which it names, or of a file."""
        self.error = error
        if control or error.field in sources.FILE_FIELDS:
            self.at_fault = control or error.field
        elif error.field in self.inputs and not error.line:
            self.at_fault = self.name_of(error.field)
        else:
            self.at_fault = "system" if error.field == "system" else "file"

    @property
    def fault_label(self) -> str:
        """The label of the setting at fault, if it is one."""
        return next(
            (i.label for n, i in self.inputs.items() if self.name_of(n) == self.at_fault), ""
        )

    def message(self, name: str) -> str:
        if not self.error or name != self.at_fault:
            return self.remarks.get(name, "")
        return str(self.error) if self.error.source or self.error.line else self.error.message

    def control(self, name: str, described: Input) -> HeldControl:
        return HeldControl(name, described, self.drawn(name), self.message(name))

    def setting(self, name: str) -> HeldControl:
        return self.control(self.name_of(name), self.inputs[name])

    def controls(self, names: Iterable[str]) -> list[HeldControl]:
        return [self.setting(name) for name in names]

    def drawn(self, name: str) -> str:
        """A field's value, for a control that the page is drawing."""
        self._drawn.add(name)
        return self.fields.get(name, "")

    def undrawn(self) -> Iterator[tuple[str, str]]:
        """What hidden fields must carry, so that the page drops nothing that it does not show."""
        return ((name, value) for name, value in self.fields.items() if name not in self._drawn)

"""What one request to the calculator holds, once its buttons and files have had their effect."""

from collections import defaultdict
from dataclasses import dataclass, field

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.readers.source import Source
from elocalc.service import files
from elocalc.service.faults import Fault
from elocalc.systems.registry import SYSTEMS
from elocalc.web import kept
from elocalc.web.form import Form
from elocalc.web.http import Request
from elocalc.web.pages.calculator import player, saving
from elocalc.web.pages.calculator.views import View

OF_A_FILE = tuple(each.name for each in files.FILE_INPUTS)
# What the page itself sends, beside the calculation. `was` is the system that it was drawn for.
_PAGE_PARAMS = ("action", "export", "part", "was", "typed", "join", "paste", "kept", *OF_A_FILE)


@dataclass
class Visit:
    """One request to the page, and what has come of it so far."""

    form: Form
    sent: dict[str, list[str]]  # the page's own parameters
    focus: str = ""
    sources: list[Source] = field(default_factory=list)  # files that could not be read yet
    refusal: InputError | None = None  # why not
    read: list[Note] = field(default_factory=list)  # what reading them found
    restored: bool = False  # the file was a saved calculation

    @classmethod
    def of(cls, request: Request) -> "Visit":
        sent: dict[str, list[str]] = defaultdict(list)
        for name, text in request.fields:
            if name in _PAGE_PARAMS and text:
                sent[name].append(text)
        form = Form.from_params(item for item in request.fields if item[0] not in _PAGE_PARAMS)
        visit = cls(form, sent, refusal=request.refusal)
        visit.focus = form.edit(sent["action"])
        if visit.last("was") in SYSTEMS:
            player.change_system(form, visit.last("was"), player.system_of(form).name)
        return visit

    def last(self, name: str) -> str:
        return self.sent[name][-1] if self.sent[name] else ""

    @property
    def fresh(self) -> bool:
        return not (self.form.fields.keys() - {"system"} or self.form.game_count)

    def take_files(self, view: View, request: Request) -> None:
        given = request.files() or self.last("kept") or self.last("paste").strip()
        if not self.refusal and (given or "load" in self.sent["action"]):
            try:
                self._load(view, request)
            except InputError as error:
                self.refusal = error

    def _load(self, view: View, request: Request) -> None:
        from elocalc.web.pages.calculator.loading import load

        self.sources = request.files().get("file") or kept.unpack(self.sent["kept"]).get("file", [])
        sources = self.sources
        if (pasted := self.last("paste")).strip():
            text = Source.from_upload("pasted text", pasted.encode(errors="replace"))
            sources, self.sources = [*request.files().get("file", ()), text], []
        if form := saving.restored(files.parse_sources(sources, "file")):
            self.form, self.restored = form, True
        else:
            reading = {name: self.last(name) for name in OF_A_FILE if self.last(name).strip()}
            typed = self.sent["typed"] if self.last("part") else None
            self.form, self.read = load(view, self.form, reading | {"file": sources}, typed)
        self.form.edit(())
        self.sources = []
        for name in ("paste", *OF_A_FILE):
            self.sent[name] = []

    @property
    def wants_option(self) -> bool:
        """The files can be read once the user has said whose games, or how."""
        return any(fault.field != "file" for fault in self.file_fault)

    @property
    def file_fault(self) -> list[Fault]:
        if not (error := self.refusal):
            return []
        message = str(InputError(error.message, source=error.source, line=error.line))
        at = error.field if error.field in OF_A_FILE else "file"
        return [Fault(at, "The file", message, "wrong")]

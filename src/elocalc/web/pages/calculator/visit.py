"""What one request to the calculator holds, once its buttons have had their effect."""

from collections import defaultdict
from dataclasses import dataclass

from elocalc.service import files
from elocalc.systems.registry import SYSTEMS
from elocalc.web.form import Form
from elocalc.web.http import Request
from elocalc.web.kit.pickers import PICKER
from elocalc.web.pages.calculator import player

ANSWER = "review."  # begins the name of an answer in the review
READING = tuple(each for each in files.FILE_INPUTS if each is not files.FILE)
# What the page itself sends, beside the calculation. `was` is the system that it was drawn for.
_PAGE_PARAMS = {"action", "export", "part", "step", "was", "join", "paste", "kept", "today"}
_PAGE_PARAMS |= {each.name for each in files.FILE_INPUTS}


@dataclass
class Visit:
    form: Form
    sent: dict[str, list[str]]  # the page's own parameters
    focus: str = ""

    @classmethod
    def of(cls, request: Request) -> "Visit":
        sent: dict[str, list[str]] = defaultdict(list)
        calculation = []
        for name, text in request.fields:
            if name not in _PAGE_PARAMS and not name.startswith((ANSWER, PICKER)):
                calculation.append((name, text))
            elif text:
                sent[name].append(text)
        visit = cls(Form.from_params(calculation), sent)
        visit.focus = visit.form.edit(sent["action"])
        if visit.last("was") in SYSTEMS:
            player.change_system(visit.form, visit.last("was"), player.system_of(visit.form).name)
        return visit

    def last(self, name: str) -> str:
        return self.sent[name][-1] if self.sent[name] else ""

    @property
    def fresh(self) -> bool:
        return not (self.form.fields.keys() - {"system"} or self.form.game_count)

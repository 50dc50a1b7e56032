"""The Event page: the whole field or one player, with corrections in a player's row."""

import re
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from elocalc.model.errors import InputError
from elocalc.report.commands.event import REPORT
from elocalc.service.event import EVENT, EventAnswer
from elocalc.service.event.sources import ONE_PLAYERS
from elocalc.web.tournament import arranging
from elocalc.web.tournament.corrections import (
    Who,
    correctable,
    corrections_in,
    scope_of,
    who_are,
)
from elocalc.web.tournament.held_form import HeldControl, HeldForm
from elocalc.web.tournament.page import SourcePage
from elocalc.web.tournament.source import HeldSource

_SHARED = ("event", "player", "date", "colour", "columns", "encoding")
_NOT_SETTINGS = (*ONE_PLAYERS, "event", "player", "colour", "columns", "encoding", "details")


@dataclass(frozen=True, kw_only=True)
class EventPage(SourcePage):
    report: ClassVar = REPORT
    script: ClassVar = "tournament/event.js"

    def form(self, source: HeldSource, sent: dict[str, str]) -> HeldForm:
        form = HeldForm(EVENT, source, _SHARED, scope_of)
        form.take({} if source.replaces else sent)
        return form

    def ask(self, form: HeldForm) -> EventAnswer | None:
        """A faulty correction leaves the answer without any, so that its row is there to mend."""
        if not form.source:
            return None
        typed = corrections_in(form.fields, form.system)
        request = {**form.settings(), **form.source.files}

        def rated(event: str) -> EventAnswer:
            rows = [{"player": w.player, "id": w.id, **typed[w]} for w in typed if w.event == event]
            return EVENT.ask({**request, "corrections": rows or None})

        # Only the answer tells which of the file's events is meant, but it is mostly this one.
        event, fault = form.fields.get("event", "1"), None
        try:
            answer = rated(event)
            if (meant := str(answer.report.number)) != event and typed:
                answer = rated(event := meant)
            return answer
        except InputError as error:
            fault = error
        try:
            if suspects := [who for who in typed if who.event == event]:
                answer = rated("")
                _blame(form, fault, suspects)
                return answer
        except InputError as error:
            fault = error
        form.fail(fault)
        return None

    def file_stem(self, form: HeldForm, answer: EventAnswer) -> str:
        event = answer.report.event.strip("? ") or form.source.stem
        return f"{event} - {answer.report.players[0].name}" if answer.narrowed else event

    def values(self, form: HeldForm, answer: EventAnswer | None) -> dict[str, Any]:
        inputs, typed = correctable(form.system), corrections_in(form.fields, form.system)
        labels = {each.name: each.label for each in inputs.values()}
        players = who_are(answer.report.players, answer) if answer and answer.tournament else []

        def corrected(who: Who) -> str:
            return ", ".join(f"{labels[name]} {v}" for name, v in typed.get(who, {}).items())

        return {
            "narrowed": bool(answer and answer.narrowed),
            "several": bool(answer and answer.report.events),
            "players": players,
            "places": [each.index for each in answer.report.players] if answer else [],
            "corrected": corrected,
            "editor": lambda prefix: [form.control(prefix + e, i) for e, i in inputs.items()],
            "settings": lambda: _settings(form),
            "arranging": arranging,
            "fault_label": _fault_label(form),
        }


def _settings(form: HeldForm) -> list[HeldControl]:
    """A fact about a player says here that it is everyone's. One person's is shown only to mend."""
    personal = {each.name for each in form.system.inputs if each.personal}
    controls = []
    for name, each in form.inputs.items():
        if name not in _NOT_SETTINGS or (name in ONE_PLAYERS and name in form.settings()):
            control = form.setting(name)
            if name in personal and name not in ONE_PLAYERS:
                help = "To change one player's, use their row."
                described = replace(each, label=f"{each.label} for every player", help=help)
                control = control._replace(input=described)
            controls.append(control)
    return controls


def _blame(form: HeldForm, fault: InputError, suspects: list[Who]) -> None:
    """A fault that names no row is that of the player being corrected, or else of the latest."""
    row = re.match(r"corrections\[(\d+)\]", fault.field)
    open_ = [who for who in suspects if who.prefix == form.fields.get("editing")]
    who = suspects[int(row[1])] if row else (open_ or suspects)[-1]
    names = {each.name: who.prefix + end for end, each in correctable(form.system).items()}
    typed = [name for name in names.values() if name in form.fields]
    form.fail(InputError(fault.message), names.get(fault.field.rpartition(".")[2], typed[0]))


def _fault_label(form: HeldForm) -> str:
    """Where the fault is, in the form's words."""
    for who in corrections_in(form.fields, form.system):
        for ending, each in correctable(form.system).items():
            if form.at_fault == who.prefix + ending:
                return f"{each.label} of {who.player}"
    return form.fault_label

"""What the page shows of one event: the whole field or one player, or a fault at its control."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input, choice
from elocalc.model.message import Joined, Message
from elocalc.model.names import fold
from elocalc.model.numbers import signed
from elocalc.readers.addresses import fetchable
from elocalc.readers.source import source_name
from elocalc.report.commands.event import REPORT
from elocalc.report.document import Link, Table
from elocalc.service import files
from elocalc.service.event import EVENT, EventAnswer
from elocalc.service.event.sheets import finished_norms
from elocalc.service.tournament import fields
from elocalc.service.tournament.document import HeldEvent, TournamentDocument
from elocalc.service.tournament.fields import Who
from elocalc.service.tournament.rating import fields_in_force, rate
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.web.form import Form
from elocalc.web.kit.controls import in_words
from elocalc.web.kit.faults import page_text
from elocalc.web.pages.calculator.links import address
from elocalc.web.pages.event import arranging
from elocalc.web.pages.event.questions import Question, questions
from elocalc.web.pages.event.sheets import Sheets

SYSTEM = choice(
    "system",
    Message("Rating system"),
    "",
    {each.name: each.label for each in EVENT.systems},
    default=Message("What the file shows"),
)


def _listed(event: HeldEvent) -> str:
    games = Message("{count} game", "{count} games", count=event.games) if event.games else ""
    return Joined(" · ", [event.title, games])


class View:
    """`typed` is the view: `event`, `player`, `sheets`, `team`, `sort`, `find`, `editing`."""

    arranging = arranging
    player_input = replace(files.PLAYER, help="")

    def __init__(self, document: TournamentDocument, typed: Mapping[str, str]) -> None:
        self.document, self.typed = document, typed
        self.event = document.on_show(typed.get("event", ""))
        # With no event yet, the form holds the settings for the first file.
        self.fields = (
            fields_in_force(document, self.event) if self.event else fields.settings_in(typed)
        )
        self.system = fields.system_in(self.fields)
        self.correctable = fields.correctable(self.system)
        self.corrections = fields.corrections_in(self.fields)
        self.error: InputError | None = None
        self.at_fault = ""  # the name of its control
        self.fault = ""  # the sentence for the headline
        self.answer = self._rate()
        self.report = self.answer and REPORT.document(self.answer)
        self.who = fields.who_are(self.answer.uncorrected) if self.answer else []
        shown = self.answer.report.players if self.answer and self.who else ()
        self.players = [(each.index, self.who[each.index]) for each in shown]
        self.teams = {each.name: each for each in self.answer.report.teams} if self.answer else {}
        self.team = self.teams.get(typed.get("team", ""))
        self.norms = finished_norms(self.answer.report) if self.answer else []

    @cached_property
    def sheets(self) -> Sheets | None:
        """The norm sheets, while they are on show."""
        if self.answer and self.norms and self.typed.get("sheets") and not self.error:
            return Sheets(self.answer, self.who, self.fields)
        return None

    def places(self, table: Table) -> list[int]:
        """The rows of the players' table that the chosen team leaves, in the chosen order."""
        assert self.answer
        players = self.answer.report.players
        places = arranging.arranged(table, self.typed.get("sort", ""))
        return [at for at in places if not self.team or players[at].team == self.team.name]

    @property
    def question(self) -> Question | None:
        if not self.answer:
            return None
        has_system = bool(self.fields.get("system"))
        return next(questions(self.answer, self.who, has_system=has_system), None)

    @property
    def subject(self) -> str:
        """What the headline is about."""
        assert self.answer
        report = self.answer.report
        if self.answer.narrowed:
            return report.players[0].name
        stage = report.last_round and Message("after round {round}", round=report.last_round)
        system = SYSTEMS[report.system]
        return Joined(
            " · ", [report.event.strip("? "), stage, None if system is DEFAULT else system.label]
        )

    @property
    def team_total(self) -> str:
        if not self.team or self.team.raw_change is None:
            return ""
        return Message("Together: {change}", change=signed(self.team.raw_change, 2))

    @property
    def team_chooser(self) -> Input:
        names = {name: name for name in sorted(self.teams, key=fold)}
        return choice("team", Message("Team"), "", names, default=Message("All teams"))

    def _rate(self) -> EventAnswer | None:
        """A faulty correction leaves the answer without any, so that its row is there to mend."""
        if not self.event:
            return None
        player = self.typed.get("player", "").strip()
        try:
            return rate(self.document, self.event, player)
        except InputError as error:
            fault = error
        try:
            if self.corrections:
                answer = rate(self.document, self.event, player, corrected=False)
                self._blame_correction(fault)
                return answer
        except InputError as error:
            fault = error
        self._blame_setting(fault)
        return None

    def _blame_correction(self, error: InputError) -> None:
        """A fault that names no row is that of the open row's player, or else the latest's."""
        suspects = list(self.corrections)
        row = re.match(r"corrections\[(\d+)\]", error.field)
        open_ = [who for who in suspects if who.prefix == self.typed.get("editing")]
        who = suspects[int(row[1])] if row else (open_ or suspects)[-1]
        typed = [
            end for end, each in self.correctable.items() if each.name in self.corrections[who]
        ]
        named = (
            end for end in typed if self.correctable[end].name == error.field.rpartition(".")[2]
        )
        ending = next(named, typed[0])
        self.error, self.at_fault = error, who.prefix + ending
        self.fault = Message(
            "{label} of {player}: {fault}",
            label=self.correctable[ending].label,
            player=who.player,
            fault=page_text(error),
        )

    def _blame_setting(self, error: InputError) -> None:
        self.error, self.fault = error, page_text(error)
        self.at_fault = error.field if error.field in ("player", "players") else "source"
        for name, each in self.settings.items():
            if each.name == error.field and not error.line:
                self.at_fault = name
                self.fault = Message("{label}: {fault}", label=each.label, fault=self.fault)

    def message(self, name: str) -> str:
        return page_text(self.error) if self.error and name == self.at_fault else ""

    @property
    def settings(self) -> dict[str, Input]:
        """A fact about a player says here that it is everyone's."""
        personal = {each.name for each in self.system.inputs if each.personal}
        found = {"system": SYSTEM}
        for name, each in fields.settings_of(self.system).items():
            label = Message("{label} for every player", label=each.label)
            help = Message("To change it for one player, tap the pencil in their row.")
            found[name] = replace(each, label=label, help=help) if each.name in personal else each
        return found

    @property
    def chooser(self) -> Input:
        events = {each.uid: _listed(each) for each in self.document.events}
        label = Message("Choose one of {count} events", count=len(events))
        return choice("event", label, "", events)

    def source_names(self, *, table: bool = False) -> str:
        if not self.event:
            return ""
        uids = [self.event.table] if table else [part.source for part in self.event.parts]
        held = (self.document.sources[uid].name for uid in uids if uid in self.document.sources)
        return Joined(", ", map(source_name, dict.fromkeys(held)))

    @property
    def broadcast(self) -> str:
        """The address of the Lichess broadcast that the event came from, if it did."""
        sources = self.document.sources
        parts = self.event.parts if self.event else ()
        names = (sources[part.source].name for part in parts if part.source in sources)
        return next(filter(fetchable, names), "")

    def corrected(self, who: Who) -> str:
        inputs = {each.name: each for each in self.correctable.values()}
        said = (
            dict(inputs[name].choices).get(value)
            or Joined(" ", [inputs[name].label, in_words(inputs[name], value)])
            for name, value in self.corrections.get(who, {}).items()
        )
        return Joined(", ", said)

    @staticmethod
    def href(link: Link, root: str) -> str:
        """Nothing for another view of the same event, which a button asks for."""
        if link.command == "season":
            return f"{root}season?{Form.from_request(link.request).query()}"
        return "" if link.command == EVENT.name else root + address(link.command, link.request)

"""An event's norm sheets, with what the file gives and what the arbiter has typed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from elocalc.analysis.norms.rules import LATEST
from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.inputs import Input, choice
from elocalc.model.message import Day, Message
from elocalc.model.tournament import Player
from elocalc.report import norm_sheet
from elocalc.report.document import Facts, Stat, Table
from elocalc.service.event import EventAnswer
from elocalc.service.event.sheets import MadeNorm, made_norms
from elocalc.service.norm import SEX
from elocalc.service.tournament import fields
from elocalc.service.tournament.fields import Who


def _text(name: str, label: str) -> Input:
    return Input(f"sheet:{name}", label, "", "text", values.parse_text)


def _day(name: str, label: str) -> Input:
    return Input(f"sheet:{name}", label, "", "date", values.parse_date)


_NAME = _text("name", Message("Event"))
_START = _day("start", Message("First day"))
_END = _day("end", Message("Last day"))
_CLOCK = _text("clock", Message("Time control"))
_HOST = replace(fields.FEDERATION, name=fields.HOST, label=Message("Host federation"))
_OF_THE_EVENT = (
    _NAME,
    _text("place", Message("Place", context="town")),
    _START,
    _END,
    _CLOCK,
    _HOST,
    _text("arbiter", Message("Chief arbiter")),
    _text("arbiter_id", Message("Arbiter's FIDE ID")),
)
_KIND = choice(
    "sheet:kind",
    Message("Kind of event"),
    "",
    {name: kind.label for name, kind in LATEST.kinds.items()},
)
_EXEMPTION = choice(
    "sheet:exemption",
    Message("Exemption"),
    "",
    {name: each.label for name, each in LATEST.exemptions.items()},
)
_ID = _text("id", Message("FIDE ID"))
_OF_THE_PLAYER = (
    _day("born", Message("Date of birth")),
    _text("birthplace", Message("Place of birth")),
)
INPUTS = (*_OF_THE_EVENT, _KIND, _EXEMPTION, _ID, *_OF_THE_PLAYER)


class Sheet(NamedTuple):
    title: str
    doubt: str  # why it is not sure, if it is not
    player: Facts
    event: Facts
    games: Table
    numbers: Facts


class Sheets:
    def __init__(self, answer: EventAnswer, who: Sequence[Who], typed: Mapping[str, str]) -> None:
        assert answer.tournament
        self._answer, self._tournament = answer, answer.tournament
        self._who, self._typed = who, typed
        kind, exemption = (self._chosen(each) for each in (_KIND, _EXEMPTION))
        self._made = list(made_norms(answer.report, answer.tournament, kind, exemption))
        self._from_file = {
            _NAME.name: self._tournament.name.strip("? "),
            _START.name: _spelt(answer.report.date),
            _END.name: _spelt(self._tournament.end),
            _CLOCK.name: self._tournament.time_control,
            _HOST.name: self._tournament.federation,
        }

    def _chosen(self, each: Input) -> str:
        typed = self._typed.get(each.name, "")
        return typed if typed in dict(each.choices) else ""

    def _value(self, each: Input, prefix: str = "") -> str:
        """What was typed for it, else what the file says."""
        typed = self._typed.get(prefix + each.name, "").strip()
        if typed and each.kind == "date":
            with suppress(InputError):
                return Day(values.parse_date(typed, each.name))
        return typed or self._from_file.get(each.name, "")

    @property
    def event_inputs(self) -> list[Input]:
        """An empty one shows what the file says."""
        inputs = (*_OF_THE_EVENT, _KIND, _EXEMPTION)
        return [replace(each, default=self._from_file.get(each.name, "")) for each in inputs]

    def people(self) -> Iterator[tuple[str, dict[str, Input]]]:
        """Each player on a sheet who lacks something, with the inputs for it by their fields."""
        applicants = {each.player for each in self._made}
        opponents = {index for each in self._made for index in each.opponents if index is not None}
        for index in [*sorted(applicants), *sorted(opponents - applicants)]:
            known, prefix = self._answer.uncorrected[index], self._who[index].prefix
            lacks = {}
            if not self._tournament.players[index].id:
                lacks[_ID.name] = _ID
            if not known.federation:
                lacks[":federation"] = fields.FEDERATION
            if index in applicants:
                lacks |= {} if known.sex else {":sex": replace(SEX, help="")}
                lacks |= {each.name: each for each in _OF_THE_PLAYER}
            if lacks:
                yield known.name, {prefix + ending: each for ending, each in lacks.items()}

    def _player(self, index: int) -> Player:
        player = self._tournament.players[index]
        return replace(player, id=player.id or self._value(_ID, self._who[index].prefix))

    @property
    def all(self) -> list[Sheet]:
        return [self._sheet(each) for each in self._made]

    def _sheet(self, made: MadeNorm) -> Sheet:
        player, prefix = self._player(made.player), self._who[made.player].prefix
        check, norm = made.check, made.norm
        about = [
            Stat(Message("Name"), player.name),
            Stat(_ID.label, player.id),
            Stat(fields.FEDERATION.label, check.federation),
            Stat(SEX.label, dict(SEX.choices).get(check.sex, "")),
            *(Stat(each.label, self._value(each, prefix)) for each in _OF_THE_PLAYER),
        ]
        event = [Stat(each.label, self._value(each)) for each in _OF_THE_EVENT]
        event.append(Stat(_KIND.label, LATEST.kinds[check.kind].label))
        event.append(Stat(Message("Rounds"), str(check.rounds)))
        opponents = [None if index is None else self._player(index) for index in made.opponents]
        numbers = norm_sheet.certificate(check, norm)
        performance = Stat(Message("Performance"), str(norm.performance))
        return Sheet(
            Message("{title} norm: {name}", title=norm.title, name=player.name),
            "" if norm.achieved else norm.summary,
            Facts("", about),
            Facts("", event),
            norm_sheet.opponents_table(check, norm, opponents),
            numbers._replace(stats=[*numbers.stats, performance]),
        )


def _spelt(day: date | None) -> str:
    return Day(day) if day else ""

"""The document itself: sources, how they were read, and each event's settings and corrections."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Self, TypeVar

from elocalc.model.errors import InputError
from elocalc.model.message import IsoDay, Joined, Message
from elocalc.model.tournament import Reading, Tournament
from elocalc.readers.source import Source, source_name
from elocalc.service import packed
from elocalc.service.event import EVENT
from elocalc.service.event.command import reading_for

FORMAT = "elocalc-tournament"
VERSION = 1

# What the user has decided about one game of a source. A game with no mark simply counts.
REPLACED = "replaced"  # another source's version of it counts
REMOVED = "removed"  # they took it out
KEPT = "kept"  # they kept it, though a later version lacks it

_MALFORMED = (AttributeError, KeyError, TypeError, UnicodeError)

Value = TypeVar("Value")


def damaged() -> InputError:
    return InputError(
        Message("The saved tournament is damaged."),
        "file",
        advice=Message("Remove it, and choose its file again."),
    )


def _checked(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise damaged()
    return value


def _text(value: object) -> str:
    """JSON can hold half of a surrogate pair, which no page can."""
    return _checked(value, str).encode().decode()


def _texts(values: object) -> dict[str, str]:
    return {_text(name): _text(text) for name, text in _checked(values, dict).items()}


@dataclass
class HeldSource:
    """The files of one upload or paste."""

    uid: str
    files: list[str]  # packed
    choices: dict[str, str]  # how it is read, by the names of the page's controls
    options: dict[str, str]  # the same, as the command takes it

    @classmethod
    def of(
        cls, sources: Sequence[Source], choices: Mapping[str, str], options: Mapping[str, str]
    ) -> Self:
        """The same files, read in the same way, get the same uid."""
        files = [packed.pack(each) for each in sources]
        digest = hashlib.sha256(repr((files, sorted(options.items()))).encode())
        return cls(digest.hexdigest()[:16], files, dict(choices), dict(options))

    @classmethod
    def from_data(cls, data: Any) -> Self:
        try:
            files = [_text(each) for each in _checked(data["files"], list)]
            return cls(
                _checked(data["uid"], str), files, _texts(data["choices"]), _texts(data["options"])
            )
        except _MALFORMED:
            raise damaged() from None

    @property
    def name(self) -> str:
        return ", ".join(map(packed.name_of, self.files))

    def unpacked(self) -> list[Source]:
        return packed.unpack(self.files)


@dataclass
class Part:
    """What one source gives to an event. Games are known by `versions.keyed`."""

    source: str  # its uid
    number: int  # of the event in that source, from 1
    marks: dict[str, str] = field(default_factory=dict)  # by game
    refused: dict[str, dict[str, str]] = field(default_factory=dict)  # a game's other version

    @classmethod
    def from_data(cls, data: Any) -> Self:
        refused = {game: _texts(version) for game, version in data["refused"].items()}
        source, number = _checked(data["source"], str), _checked(data["number"], int)
        return cls(source, number, _texts(data["marks"]), refused)


@dataclass
class HeldEvent:
    uid: str
    label: str  # for the list of events, so that only the one on show need be read
    parts: list[Part]  # the first describes the event and its players, and the rest fill its gaps
    fields: dict[str, str] = field(default_factory=dict)  # settings and corrections, as typed
    table: str = ""  # the uid of its players table
    games: int = 0  # for the list of events too

    @classmethod
    def from_data(cls, data: Any) -> Self:
        uid, label, table = (_text(data[name]) for name in ("uid", "label", "table"))
        parts = [Part.from_data(each) for each in data["parts"]]
        if not parts:
            raise damaged()
        return cls(
            uid, label, parts, _texts(data["fields"]), table, _checked(data.get("games", 0), int)
        )

    @property
    def title(self) -> str:
        """The label, which is stored in one form, as the page's language says it."""
        return Joined(" · ", map(_in_words, self.label.split(" · ")))

    def describe(self, tournament: Tournament, source: str) -> None:
        """Note what the list of events shows of it. `source` names an event that has no name."""
        name = tournament.name.strip("? ") or source
        self.label = Joined(" · ", [name, tournament.start, tournament.time_control])
        self.games = sum(each.black is not None for each in tournament.pairings)


def _in_words(part: str) -> str:
    with suppress(ValueError):
        if (day := IsoDay(date.fromisoformat(part))) == part:
            return day
    return source_name(part)


@dataclass
class TournamentDocument:
    sources: dict[str, HeldSource] = field(default_factory=dict)  # by uid
    events: list[HeldEvent] = field(default_factory=list)
    shown: str = ""  # the uid of the event that a new visit opens
    others: dict[str, Any] = field(default_factory=dict)  # fields that go back as they came
    _readings: dict[tuple[str, str], Reading] = field(default_factory=dict, repr=False)

    @classmethod
    def from_data(cls, data: Any) -> Self:
        try:
            if (data["format"], data["version"]) != (FORMAT, VERSION):
                raise damaged()
            sources = [HeldSource.from_data(each) for each in data["sources"]]
            events = [HeldEvent.from_data(each) for each in data["events"]]
            shown = _checked(data["shown"], str)
        except _MALFORMED:
            raise damaged() from None
        return cls({each.uid: each for each in sources}, events, shown, dict(data))

    def to_data(self) -> dict[str, Any]:
        """Without the sources that no event uses any more."""
        used = {part.source for event in self.events for part in event.parts}
        used |= {event.table for event in self.events}
        return self.others | {
            "format": FORMAT,
            "version": VERSION,
            "sources": [asdict(each) for each in self.sources.values() if each.uid in used],
            "events": [asdict(each) for each in self.events],
            "shown": self.shown if self.find(self.shown) else "",
        }

    def find(self, uid: str) -> HeldEvent | None:
        return next((each for each in self.events if each.uid == uid), None)

    def on_show(self, uid: str) -> HeldEvent | None:
        """That event, else the one last shown. `static/event/document.js` chooses alike."""
        return self.find(uid) or self.find(self.shown) or next(reversed(self.events), None)

    def source(self, uid: str) -> HeldSource:
        if uid not in self.sources:
            raise damaged()
        return self.sources[uid]

    def request(self, uid: str, system: str = "") -> dict[str, Any]:
        """A source as the command takes it. The system may decide which ratings are read."""
        source = self.source(uid)
        return {**source.options, "file": source.unpacked()} | (
            {"system": system} if system else {}
        )

    def read(self, uid: str, system: str = "") -> Reading:
        if (uid, system) not in self._readings:
            self._readings[uid, system] = reading_for(EVENT.question(self.request(uid, system)))
        return self._readings[uid, system]

    def take_sources(self, other: Self) -> None:
        self.sources = self.sources | other.sources
        self._readings |= other._readings

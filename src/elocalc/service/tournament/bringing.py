"""Events that come in, from a file or a backup: compared with those held, then joined to them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import NamedTuple

from elocalc.model.errors import InputError
from elocalc.model.sameness import Choice, Comparison, GameVerdict, Kind, SeenEvent
from elocalc.model.score import Score
from elocalc.model.tournament import Card
from elocalc.readers.source import PASTED
from elocalc.service.tournament import fields
from elocalc.service.tournament.document import (
    KEPT,
    REMOVED,
    REPLACED,
    HeldEvent,
    HeldSource,
    Part,
    TournamentDocument,
)
from elocalc.service.tournament.seen import as_cells, games_of, seen
from elocalc.service.tournament.versions import (
    Version,
    VersionGame,
    identified,
    joined,
    keyed,
    versions_of,
)

MINE, THEIRS = "mine", "theirs"
TABLE = "table"  # as a `Difference`'s field: the players table, whose value is a source's uid


def document_of(source: HeldSource, settings: Mapping[str, str]) -> TournamentDocument:
    """A document of this one source, with an event for each that it holds."""
    document = TournamentDocument({source.uid: source})
    reading = document.read(source.uid)
    document.events = [
        HeldEvent(f"{source.uid}-{number}", source.name, [Part(source.uid, number)], dict(settings))
        for number in range(1, max(len(reading.tournaments), 1) + 1)
    ]
    for event, tournament in zip(document.events, reading.tournaments, strict=False):
        event.describe(tournament, source.name)
    return document


@dataclass
class _Side:
    """One event, held or incoming, with its players identified among all the others'."""

    event: HeldEvent
    versions: list[Version]
    games: list[VersionGame] = field(init=False)
    successors: dict[int | None, int | None] = field(default_factory=dict)  # of renamed persons

    def __post_init__(self) -> None:
        self.games = games_of(self.versions)


class Difference(NamedTuple):
    """A setting or correction in which an incoming event differs from its held one."""

    key: str  # of the answer, which is `MINE` or `THEIRS`
    event: str  # its label
    field: str
    mine: str
    theirs: str
    is_taken: bool


class Arrival:
    """Incoming events beside the held ones. `apply` changes the held document, once."""

    def __init__(self, document: TournamentDocument, incoming: TournamentDocument) -> None:
        document.take_sources(incoming)
        self.document = document
        events = [*document.events, *incoming.events]
        read = [self._versions(event) for event in events]
        known = iter(identified([version for each in read for version in each]))
        sides = [_Side(e, [*islice(known, len(v))]) for e, v in zip(events, read, strict=True)]
        self._held, self._incoming = sides[: len(document.events)], sides[len(document.events) :]
        self.held = [self._seen(each) for each in self._held]
        self.incoming = [self._seen(each) for each in self._incoming]
        players = (p for each in sides for v in each.versions for p in v.tournament.players)
        self.differences: list[Difference] = []  # those that `apply` has met
        self.names = {str(each.person): each.name for each in players}

    def _versions(self, event: HeldEvent) -> list[Version]:
        """None for one player's card, or for a source that can no longer be read."""
        shown = self.document.on_show("")  # whose system says which of a file's ratings are meant
        for system in (shown.fields.get("system", "") if shown else "", ""):
            with suppress(InputError):
                return versions_of(self.document, event, system)
        return []

    def _seen(self, side: _Side) -> SeenEvent:
        source = self._source_name(side.event)
        return seen(side.versions, side.games, "" if source == PASTED else source)

    def _source_name(self, event: HeldEvent) -> str:
        source = self.document.sources.get(event.parts[0].source) if event.parts else None
        return source.name if source else ""

    def apply(self, comparison: Comparison, answers: Mapping[str, str]) -> list[HeldEvent]:
        """Gives the event that each incoming one has become, or is part of."""
        before = {id(each): _names(each) for each in self._held}
        homes, touched = [], {}
        for verdict in comparison.events:
            side = self._incoming[verdict.incoming]
            home = self._held[verdict.held] if verdict.held is not None else None
            if not side.versions or (home and home.event.parts and not home.versions):
                homes.append(self._add_apart(side.event))
                continue
            home = home or _Side(replace(side.event, parts=[], fields={}), [])
            joining: dict[int, tuple[_Side, list[tuple[VersionGame, str]]]] = {id(home): (home, [])}
            for game in verdict.games:
                if found := self._settle(game, home):
                    to, mark = found
                    assert game.incoming
                    joining.setdefault(id(to), (to, []))[1].append(
                        (side.games[game.incoming.game], mark)
                    )
            for to, games in joining.values():
                _add_games(to, side, games)
                touched[id(to)] = to
            if verdict.held is None:
                home.event.fields = side.event.fields
            else:
                self._take_decisions(verdict.incoming, home.event, before[id(home)], answers)
            elsewhere = [self._held[game.held.event] for game in verdict.games if game.held]
            if verdict.held is None and elsewhere and not joining[id(home)][1]:
                home = elsewhere[0]
            elif verdict.held is None:
                self._add(home.event)
            homes.append(home.event)
        for each in touched.values():
            self._tidy(each, before.get(id(each), {}))
        self.document.events = [each for each in self.document.events if each.parts]
        return homes

    def _take_decisions(
        self,
        place: int,
        event: HeldEvent,
        names: Mapping[int | None, fields.Who],
        answers: Mapping[str, str],
    ) -> None:
        """Unless the user says otherwise, what is new is taken and what is here stands."""
        side = self._incoming[place]
        same_people = {
            who: names[person] for person, who in _names(side).items() if person in names
        }
        incoming = fields.moved(side.event.fields, same_people) | {TABLE: side.event.table}
        held = event.fields | {TABLE: event.table}
        for name, theirs in incoming.items():
            if theirs and theirs != (mine := held.get(name, "")):
                key = f"differs:{place}:{name}"
                is_taken = answers[key] == THEIRS if answers.get(key) else not mine
                self.differences.append(Difference(key, event.title, name, mine, theirs, is_taken))
                held[name] = theirs if is_taken else mine
        event.table = held.pop(TABLE)
        event.fields = {name: value for name, value in held.items() if value}

    def _add(self, event: HeldEvent) -> HeldEvent:
        taken = {each.uid for each in self.document.events}
        uids = (f"{event.uid}-{copy}" if copy else event.uid for copy in count())
        event.uid = next(uid for uid in uids if uid not in taken)
        self.document.events.append(event)
        return event

    def _add_apart(self, event: HeldEvent) -> HeldEvent:
        """One player's card joins no event, and is never summed with another."""
        card = self._card(event)
        same = (each for each in self.document.events if card and self._card(each) == card)
        return next(same, None) or self._add(event)

    def _card(self, event: HeldEvent) -> Card | None:
        with suppress(InputError):
            return self.document.read(event.parts[0].source).card if event.parts else None
        return None

    def _settle(self, verdict: GameVerdict, home: _Side) -> tuple[_Side, str] | None:
        """Marks the held game. Gives the event that takes the incoming one, and its mark there."""
        new = (
            verdict.incoming and self._incoming[verdict.incoming.event].games[verdict.incoming.game]
        )
        if verdict.adds or not verdict.held:
            return home, (KEPT if new and new.mark == KEPT else "") if verdict.adds else REMOVED
        side = self._held[verdict.held.event]
        old = side.games[verdict.held.game]
        part = old.version.part
        if not (new and verdict.incoming):
            part.marks[old.key] = REMOVED if verdict.choice is Choice.TAKE else KEPT
            return None
        if verdict.kind is Kind.CHANGED and verdict.choice is Choice.KEEP:
            came = self.incoming[verdict.incoming.event].games[verdict.incoming.game]
            here = self.held[verdict.held.event].games[verdict.held.game]
            part.refused[old.key] = as_cells(came, here)
            return None
        if new.pairing.result is Score.PENDING and old.pairing.result is not Score.PENDING:
            return None
        if verdict.kind is Kind.SAME:
            is_decided = old.mark or old.key in part.refused
            incoming = self._incoming[verdict.incoming.event]
            if side is not home or is_decided or _is_lesser(incoming, side) or _says_less(new, old):
                return None
        part.marks[old.key] = REPLACED
        was, now = ({player.person for player, _ in game.sides} for game in (old, new))
        if len(was - now) == len(now - was) == 1:
            side.successors[(was - now).pop()] = (now - was).pop()
        return side, new.mark

    def _tidy(self, side: _Side, names: Mapping[int | None, fields.Who]) -> None:
        """Drops the versions that add nothing, and keeps each correction with its player."""
        if not side.versions:
            return
        whole = joined(side.versions)
        for version in reversed(side.versions):
            rest = [each for each in side.versions if each is not version]
            if rest and not games_of([version]) and joined(rest) == whole:
                side.versions = rest
        side.event.parts = [each.part for each in side.versions]
        side.event.describe(whole, self._source_name(side.event))
        now = _names(side)
        persons = {old: old if old in now else side.successors.get(old) for old in names}
        successors = {names[old]: now[new] for old, new in persons.items() if new in now}
        side.event.fields = fields.moved(side.event.fields, successors)


def _names(side: _Side) -> dict[int | None, fields.Who]:
    players = joined(side.versions).players if side.versions else ()
    return dict(zip((each.person for each in players), fields.who_are(players), strict=True))


def _add_games(to: _Side, incoming: _Side, games: Sequence[tuple[VersionGame, str]]) -> None:
    """The incoming versions join an event, and only these games of theirs count in it."""
    marks = {(id(game.version), game.key): mark for game, mark in games}
    added = []
    for version in incoming.versions:
        own = {game.key: marks.get((id(version), game.key), REPLACED) for game in keyed(version)}
        part = replace(version.part, marks={key: mark for key, mark in own.items() if mark})
        added.append(Version(part, version.tournament))
    is_behind = _is_lesser(incoming, to) or not games
    to.versions = [*to.versions, *added] if is_behind else [*added, *to.versions]


def _is_lesser(incoming: _Side, held: _Side) -> bool:
    """Whether it is an earlier version, or only a piece."""
    return len(incoming.games) < len(held.games)


def _says_less(new: VersionGame, old: VersionGame) -> bool:
    def stated(game: VersionGame) -> Counter[str]:
        facts = {
            "round": game.pairing.round,
            "date": game.pairing.on,
            "colour": game.pairing.coloured,
            "ratings": game.version.states_ratings,
        }
        return Counter(name for name, fact in facts.items() if fact)

    return bool(stated(old) - stated(new))

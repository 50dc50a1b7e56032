"""What is given twice counts once: a file, a page pasted again, an event on two of FIDE's pages."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

from elocalc.model.change import Note
from elocalc.model.identity import any_order, is_bye
from elocalc.model.score import Score
from elocalc.model.tournament import Card, Tournament
from elocalc.readers.content import Content
from elocalc.readers.formats.unpack import first_bytes
from elocalc.readers.games import GameRecord
from elocalc.readers.source import Source

_LARGEST = 2 * 1024 * 1024  # bytes; nobody pastes more
_TELLING = 2  # games; one alone may well be played again with the same result
_COPIES = (3, 2)
_WORDS_ALONE = re.compile(rb"^[^\d\n]{8,}\n", re.MULTILINE)
_NOTE = Note("event_repeated", "The same games are given more than once, and count once.")


class Repeats:
    """Remembers the files and the cards' events of one reading."""

    def __init__(self) -> None:
        self._seen: set[object] = set()
        self.notes: list[Note] = []

    def once(self, source: Source, kind: str) -> Source | None:
        """The file without its own copies, or None if it has been read already."""
        data = first_bytes(source, _LARGEST)
        if len(data) == _LARGEST:
            return source
        data = data.strip()
        unit = _unit(data)
        # Typed games, such as `1850 1`, may well repeat. A page has a line of words.
        if unit != data and (kind != "text" or _WORDS_ALONE.search(unit)):
            self.notes = [_NOTE]
            source, data = replace(source, open=lambda: io.BytesIO(unit), path=None), unit
        return source if self._is_new(data, self._seen) else None

    def without_copies(self, content: Content) -> Content:
        """Two reports alike in different files are left to the command: one may be corrected."""
        here: set[object] = set()
        if len(content.tournaments) > 1:
            content.tournaments = [t for t in content.tournaments if self._is_new(_games(t), here)]
        if len(content.tables) > 1:
            self._drop_other_views(content)
        content.cards = [card for card in map(self._new_events, content.cards) if card]
        return content

    def _drop_other_views(self, content: Content) -> None:
        """A page or workbook may show one event as two crosstables, and as pairings too."""
        shown: list[tuple[tuple[object, ...], Counter[object]]] = []

        def is_shown(when: tuple[object, ...], games: Counter[object]) -> bool:
            found = games.total() >= _TELLING and any(
                games <= whole and all(a == b for a, b in zip(when, its, strict=True) if a and b)
                for its, whole in shown
            )
            self.notes = [_NOTE] if found else self.notes
            return found

        kept = []
        for each in content.tournaments:
            names = [player.name for player in each.players]
            games = _played(
                (names[game.white], names[game.black], game.result)
                for game in each.pairings
                if game.black is not None
            )
            # Two tables of one form under different names are sections, not views.
            named = (each.name, "") if each.round_robin else ("", each.name)
            when = each.start, each.minutes, each.speed, *named
            if not is_shown(when, games):
                kept.append(each)
                shown.append((when, games))
        content.tournaments = kept
        if shown and content.records:
            games = _played((r.white.name, r.black.name, r.outcome[0]) for r in content.records)
            first = content.records[0].heading
            if is_shown((first.start, first.minutes, first.speed, "", ""), games):
                content.records = []
        self._drop_copied_sheets(content)

    def _drop_copied_sheets(self, content: Content) -> None:
        sheets: dict[str, list[GameRecord]] = defaultdict(list)
        for record in content.records:
            sheets[record.source].append(record)
        here: set[object] = set()
        copies = {
            sheet
            for sheet, records in sheets.items()
            if len(records) >= _TELLING and not self._is_new(tuple(map(_game, records)), here)
        }
        content.records = [record for record in content.records if record.source not in copies]

    def _new_events(self, card: Card) -> Card | None:
        new = [not (e.name and e.on) or self._is_new(e, self._seen) for e in card.events]
        if all(new):
            return card
        by_game = [kept for kept, event in zip(new, card.events, strict=True) for _ in event.games]
        events, own = compress(card.events, new), compress(card.own_ratings, by_game)
        return replace(card, events=tuple(events), own_ratings=tuple(own)) if any(new) else None

    def _is_new(self, thing: object, seen: set[object]) -> bool:
        if thing in seen:
            self.notes = [_NOTE]
            return False
        seen.add(thing)
        return True


def _unit(data: bytes) -> bytes:
    """The text that the data consists of two or three times over, else all of it."""
    for copies in _COPIES:
        unit = data[: len(data) // copies].rstrip()
        if unit and data.count(unit) == copies and not data.replace(unit, b"").strip():
            return unit
    return data


def _played(games: Iterable[tuple[str, str, Score]]) -> Counter[object]:
    """Who scored what against whom, whatever the colours and the order."""
    return Counter(
        frozenset({(any_order(white), result), (any_order(black), result.opposite)})
        for white, black, result in games
        if result.points is not None and not (is_bye(white) or is_bye(black))
    )


def _game(each: GameRecord) -> object:
    return each.heading, each.white, each.black, each.outcome, each.round, each.on, each.time


def _games(tournament: Tournament) -> object:
    games = tuple(replace(each, line=None) for each in tournament.pairings)
    return tournament.name, tournament.start, tournament.players, games

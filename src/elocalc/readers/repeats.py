"""What files hold twice, put to the one comparison: rows, tables, sheets and whole files."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from elocalc.model.change import Note
from elocalc.model.errors import on_line
from elocalc.model.identity import is_bye, is_unknown, one_entry_each
from elocalc.model.inputs import ALL
from elocalc.model.message import Message, listed
from elocalc.model.sameness import (
    Line,
    SeenEvent,
    SeenGame,
    disagree,
    refusal,
    row_key,
    settle,
)
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.formats.unpack import first_bytes
from elocalc.readers.games import GameRecord, round_number
from elocalc.readers.source import Source
from elocalc.systems.fide.time_controls import SPEEDS

_LARGEST = 2 * 1024 * 1024  # bytes; nobody pastes more
_COPIES = (3, 2)
_WORDS_ALONE = re.compile(rb"^[^\d\n]{8,}\n", re.MULTILINE)
_GIVEN_TWICE = Note("event_repeated", Message("The same games were given twice, and count once."))


class Files:
    """The files of one reading, so that each is read once and has a name of its own."""

    def __init__(self, repeats: str) -> None:
        self._counts_all = repeats == ALL
        self._read: set[tuple[str, bytes]] = set()
        self._names: Counter[str] = Counter()
        self.notes: list[Note] = []

    def once(self, source: Source, kind: str) -> Source | None:
        """The file without its own copies, or None if this very file has been read already."""
        data = b"" if self._counts_all else first_bytes(source, _LARGEST)
        if 0 < len(data) < _LARGEST:
            data = data.strip()
            # Typed games, such as `1850 1`, may well repeat. A page has a line of words.
            is_page = kind != "text" or bool(_WORDS_ALONE.search(data))
            if is_page and (unit := _unit(data)):
                self.notes, data = [_GIVEN_TWICE], unit
                source = replace(source, open=lambda: io.BytesIO(unit), path=None)
            is_one_game = not is_page and b"\n" not in data
            if (content := (source.name if is_one_game else "", data)) in self._read:
                self.notes = [_GIVEN_TWICE]
                return None
            self._read.add(content)
        self._names[source.name] += 1
        if (count := self._names[source.name]) > 1:
            source = replace(source, name=f"{source.name} ({count})")
        return source


def _unit(data: bytes) -> bytes | None:
    """The text that the data consists of two or three times over, as a page pasted again does."""
    for copies in _COPIES:
        unit = data[: len(data) // copies].rstrip()
        if unit and data.count(unit) == copies and not data.replace(unit, b"").strip():
            return unit
    return None


def rows_once(records: list[GameRecord], repeats: str) -> tuple[list[GameRecord], list[Note]]:
    """Without the rows that their own file has twice."""
    kept: list[GameRecord] = []
    places: dict[Hashable, int] = {}
    lines = []
    for record in records:
        key = _row_key(record) if repeats != ALL else None
        place = places.setdefault(key, len(kept)) if key else len(kept)
        if place == len(kept) or not _names_both(record):
            kept.append(record)
            continue
        earlier = kept[place]
        if not repeats and _rows_disagree(earlier, record):
            changed = "result" if earlier.outcome != record.outcome else "rating"
            raise refusal(_line(earlier), _line(record), [changed])
        is_a_copy = replace(record, line=earlier.line) == earlier
        if record.outcome[0] is not Score.PENDING and not is_a_copy:
            kept[place] = record
        lines.append(record.line)
    if not lines:
        return kept, _alike_notes(kept)
    text = Message(
        "Line {lines} repeats an earlier game, which counts once.",
        "Lines {lines} repeat earlier games, which count once.",
        count=len(lines),
        lines=listed(lines),
    )
    note = Note(_GIVEN_TWICE.code, text, {"games": len(lines), "lines": lines})
    return kept, [note, *_alike_notes(kept)]


def _alike_notes(records: list[GameRecord]) -> list[Note]:
    """With no round or time, two rows alike are two games, but one may be a slip."""
    seen: set[Hashable] = set()
    lines = []
    for row in records:
        if row.on and not (row.time or round_number(row.round)):
            names = row.white.name, row.white.id, row.black.name, row.black.id
            if (key := (row.source, row.heading, row.on, row.round, names, row.outcome)) in seen:
                lines.append(on_line(row.line))
            seen.add(key)
    text = Message(
        "These games have the same day, players and result as an earlier one, and "
        "they count again: {items}."
    )
    return Note.listing("repeated_games", text, lines)


def _row_key(row: GameRecord) -> Hashable:
    number = row.round.strip() if row.round and round_number(row.round) else ""
    key = row.coloured and row_key(row.white.name, row.black.name, number, row.on, row.time)
    return key and (row.source, row.heading, row.white.id, row.black.id, row.link, key)


def _names_both(row: GameRecord) -> bool:
    sides = row.white, row.black
    return not any(is_bye(each.name) or (is_unknown(each.name) and not each.id) for each in sides)


def _rows_disagree(one: GameRecord, other: GameRecord) -> bool:
    told = [(row.outcome, row.white.rating, row.black.rating) for row in (one, other)]
    return told[0] != told[1] and disagree(one.outcome[0], other.outcome[0])


def _line(game: Pairing | GameRecord) -> Line:
    return Line(game.source, game.line)


def seen_event(tournament: Tournament, games: Sequence[Pairing], source: str) -> SeenEvent:
    """Some of a tournament's games for the comparison, with its players as `identify` has them."""
    who = ["" if each.unknown else str(each.person) for each in tournament.players]
    listed = [each.rating if tournament.starting_list else None for each in tournament.players]
    seen = [
        SeenGame(
            who[game.white],
            "" if game.black is None else who[game.black],
            game.result,
            "white" if game.coloured and game.black is not None else "",
            game.round,
            game.on,
            game.time,
            game.white_rating or listed[game.white],
            None if game.black is None else game.black_rating or listed[game.black],
        )
        for game in games
    ]
    # A list of games may be gathered from several files, and has only its games' days.
    is_whole = tournament.starting_list or len(games) == len(tournament.pairings)
    start, end = (tournament.start, tournament.end) if is_whole else (None, None)
    return SeenEvent(seen, tournament.name, start, end, source, kind_of(tournament))


def kind_of(tournament: Tournament) -> str:
    """What sets events apart for certain: the variant, or the speed where it is known."""
    return tournament.variant or SPEEDS.of(tournament)


def events_once(
    tournaments: Sequence[Tournament], files: Mapping[str, str], repeats: str
) -> tuple[Sequence[Tournament], list[Note]]:
    """With each game that two files, sheets or tables hold in only one of them.

    `files` has the file of each game's source, in the order in which they were given.
    """
    if repeats == ALL or (len(files) < 2 and not any(each.starting_list for each in tournaments)):
        return tournaments, []
    order = {source: place for place, source in enumerate(files)}
    parts = sorted(_parts(tournaments), key=lambda part: order.get(part.source, 0))
    settled = settle(
        [seen_event(tournaments[at], games, files.get(source, "")) for at, source, games in parts],
        repeats,
        lambda place: _line(parts[place.event].games[place.game]),
        [(source, tournaments[at].starting_list and at + 1) for at, source, _ in parts],
    )
    if not settled.dropped:
        return tournaments, []

    dropped = {id(parts[place.event].games[place.game]) for place in settled.dropped}
    left = dict(enumerate(_without(each, dropped) for each in tournaments))
    homes = {at: at for at in left}
    for lesser, fuller in settled.joined.items():
        one, other = homes[parts[lesser].tournament], homes[parts[fuller].tournament]
        if one != other:
            left[other] = _joined(left[other], left.pop(one))
            homes = {at: other if home == one else home for at, home in homes.items()}
    return [each for each in left.values() if each.pairings], settled.notes


def with_players_as_kept(
    events: Sequence[Tournament], records: Sequence[GameRecord]
) -> list[Tournament]:
    """With each player's rating and details from the rows that count, not from dropped ones."""
    rows = defaultdict(list)
    for record in records:
        rows[record.source, record.line].append(record)
    return [each if each.starting_list else _as_kept(each, rows) for each in events]


def _as_kept(event: Tournament, rows: Mapping[Any, list[GameRecord]]) -> Tournament:
    told: dict[int, Player] = {}
    for game in event.pairings:
        own = rows.get((game.source, game.line), [])
        if game.black is not None and len(own) == 1:
            for at, side in ((game.white, own[0].white), (game.black, own[0].black)):
                told[at] = told.get(at, side).completed(side)
    players = (each.corrected(told.get(at, each)) for at, each in enumerate(event.players))
    return replace(event, players=tuple(players))


class _Part(NamedTuple):
    """One tournament's games in one file or sheet."""

    tournament: int
    source: str
    games: list[Pairing]


def _parts(tournaments: Sequence[Tournament]) -> Iterator[_Part]:
    for number, tournament in enumerate(tournaments):
        by_source = defaultdict(list)
        for game in tournament.pairings:
            by_source[game.source].append(game)
        yield from (_Part(number, source, games) for source, games in by_source.items())


def _without(tournament: Tournament, dropped: set[int]) -> Tournament:
    games = tuple(game for game in tournament.pairings if id(game) not in dropped)
    days = {game.on for game in games if game.on}
    gone = {game.on for game in tournament.pairings if game.on} - days
    if tournament.starting_list or not (days and gone):
        return replace(tournament, pairings=games)
    # A list of games has no days but those of its games.
    start = min(days) if tournament.start in gone else tournament.start
    return replace(tournament, pairings=games, start=start, end=max(days))


def _joined(fuller: Tournament, lesser: Tournament) -> Tournament:
    """One event from two versions. The fuller one describes it, and the other fills its gaps."""
    rounds, offset = {game.round for game in fuller.pairings}, len(fuller.players)
    more = [
        replace(game, white=game.white + offset, black=_moved(game.black, offset))
        for game in lesser.pairings
        if game.result.points is not None or game.round not in rounds
    ]
    games = [*fuller.pairings, *more]
    if more and all(game.round for game in games):
        games.sort(key=lambda game: game.round or 0)
    seated = {at for game in more for at in (game.white, game.black)}
    known = {each.person for each in fuller.players}
    others = [
        each if each.person in known or at + offset in seated else fuller.players[0]
        for at, each in enumerate(lesser.players)
    ]
    days = [day for each in (fuller, lesser) for day in (each.start, each.end) if day]
    joined = replace(
        fuller,
        name=fuller.name or lesser.name,
        pairings=tuple(games),
        start=min(days) if days and (more or not fuller.start) else fuller.start,
        end=max(days) if days and (more or not fuller.start) else fuller.end,
    )
    if fuller.minutes is None:
        joined = replace(joined, minutes=lesser.minutes, time_control=lesser.time_control)
    return one_entry_each(joined, [*fuller.players, *others])


def _moved(index: int | None, offset: int) -> int | None:
    return None if index is None else index + offset

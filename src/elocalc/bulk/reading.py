"""A large file's games, as its exact reader reads them.

Names, details and rounds go through the reader's functions, once for each distinct value. For all
else, rows are sorted into kinds. The reader is given one row of each kind, and what it makes of
that row holds for the others.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.chunks import read_ahead
from elocalc.bulk.codes import (
    Codebook,
    Coded,
    Codes,
    Hashes,
    Mask,
    distinct,
    encoded,
    hashed,
    numbers,
    take,
    zeros,
)
from elocalc.bulk.games import DETAILS, MOMENTS, NAMES, NOBODY, STRANGER, Games, Occasion
from elocalc.lists.notes import FAR_DATES
from elocalc.lists.parquet import as_typed
from elocalc.lists.result import HandOver
from elocalc.model.columns import BadRow
from elocalc.model.errors import InputError
from elocalc.model.languages import is_bye, is_stand_in
from elocalc.model.tournament import Player
from elocalc.readers.content import Content
from elocalc.readers.games import GameRecord

_FIRST_ROWS = 1000

Cells = dict[str, str]
Sides = Sequence[Mapping[str, str]]  # for each side, the frames' columns by what they hold


class Layout(Protocol):
    """A format's reader, and which columns it reads together."""

    name: str
    # `names` (with `name` and `id`) and `details` have two sides; `moments` and `occasions` one.
    groups: Mapping[str, Sides]
    raw_lines: Iterable[int]  # those that the reader must see in any case

    def frames(self) -> Iterable[pl.DataFrame]:
        """The file's rows, each with its `line`."""

    def read_names(self, texts: pl.DataFrame) -> tuple[list[str], list[str], list[bool]]:
        """Each name, each ID, and whether that is all that the two cells say."""

    def read_details(self, cells: Cells) -> Player | None:
        """None where they draw a note."""

    def read_moment(self, cells: Cells) -> tuple[str, str]:
        """The round as written, and the time."""

    def stands_alone(self, cells: Cells) -> bool:
        """Whether these cells mean the same in every row."""

    def read(self, rows: pl.DataFrame, bad_rows: list[BadRow] | None) -> Content:
        """The games in some rows."""


class _Group(NamedTuple):
    """Cells as they were written and as they are read, and which the function cannot read."""

    texts: Coded
    values: pl.DataFrame
    odd: Mask


def read_games(layout: Layout, bad_rows: list[BadRow] | None) -> Games:
    lines, texts = _encoded(layout)
    if not len(lines):
        raise HandOver(f"{layout.name} has no games")
    whole = _kinds_of_their_own(layout, texts, lines)
    names = _names(layout, texts["names"], whole)
    groups = names, _details(layout, texts["details"]), _moments(layout, texts["moments"])
    odd_rows = _odd_rows(*groups)
    while True:
        kinds, firsts = _kinds(texts["occasions"], groups, odd_rows, whole)
        rows, skipped = _rebuilt(layout, texts, lines, firsts), list[BadRow]()
        content = layout.read(rows, skipped)
        if skipped and bad_rows is None:
            layout.read(rows, None)  # which raises the first fault, with all that it has to say
        # A fault or a note names its line, so all the rows of such a kind are needed.
        unnamed = {each.line for each in content.records} - content.noted_lines
        named = ~np.isin(lines[firsts], list(unnamed))
        if whole[firsts[named]].all():
            break
        whole |= named[kinds]
    if bad_rows is not None:
        bad_rows += skipped + content.take_impossible()

    by_line = {each.line: each for each in content.records}
    if not by_line or len(by_line) < len(content.records):
        raise HandOver(f"{layout.name} is not one plain list of games")
    is_game = np.isin(lines[firsts], list(by_line))
    records = [by_line.get(line, content.records[0]) for line in rows["line"]]
    read = _as_read(records)
    columns = [_mended(*each, kinds) for each in zip(groups, odd_rows, read, strict=True)]
    codes, occasions = numbers(Occasion.of(each) for each in records)
    # Which days are far depends on how many games each has, and is worked out later.
    notes = [note for note in content.notes if note.code != FAR_DATES]
    games = Games(columns[0], columns[1], columns[2], take(codes, kinds), occasions, lines, notes)
    if not _agree(games, firsts[is_game], [[own.filter(is_game) for own in e] for e in read]):
        raise HandOver(f"some cells of {layout.name} can only be read together with others")
    return games.without(firsts[~is_game])


def _kinds_of_their_own(layout: Layout, texts: Mapping[str, Coded], lines: Codes) -> Mask:
    """The rows that the reader must see one by one."""
    whole: Mask = np.equal(*texts["names"].sides)
    whole[lines.searchsorted(np.fromiter(layout.raw_lines, np.int32))] = whole[-1] = True
    alone = np.array(_each(texts["occasions"], layout.stands_alone), np.bool_)
    return whole if alone.all() else whole | ~alone[texts["occasions"].sides[0]]


def _encoded(layout: Layout) -> tuple[Codes, dict[str, Coded]]:
    """The rows' lines, and each group's cells."""
    groups = {name: _Cells(sides) for name, sides in layout.groups.items()}

    def with_hashes(frame: pl.DataFrame) -> tuple[pl.DataFrame, list[list[Hashes]]]:
        return frame, [each.hashes(frame) for each in groups.values()]

    parts = []
    for frame, hashes in read_ahead(map(with_hashes, layout.frames())):
        parts.append(frame["line"].to_numpy())
        for group, own in zip(groups.values(), hashes, strict=True):
            group.add(frame, own)
    lines = np.concatenate(parts)
    return lines, {name: groups.pop(name).coded(len(lines)) for name in layout.groups}


class _Cells:
    """One group's cells, gathered frame by frame."""

    def __init__(self, sides: Sides) -> None:
        self._sides, self._book = sides, Codebook()
        self._codes: list[list[Codes]] = [[] for _ in sides]
        self._values: list[pl.DataFrame] = []

    def hashes(self, frame: pl.DataFrame) -> list[Hashes]:
        return [hashed(_cells(frame, side)) for side in self._sides if side]

    def add(self, frame: pl.DataFrame, hashes: list[Hashes]) -> None:
        for side, codes, own in zip(self._sides, self._codes, hashes, strict=False):
            found, news = self._book.encode(own)
            codes.append(found)
            if len(news):
                cells = as_typed(_cells(frame, side)[news])
                # Adding nothing copies the text, which would else keep its frame in memory.
                self._values.append(cells.select(pl.all().fill_null("") + ""))

    def coded(self, count: int) -> Coded:
        if not self._values:
            return Coded([zeros(count) for _ in self._sides], pl.DataFrame({"": [""]}))
        return Coded([*map(np.concatenate, self._codes)], pl.concat(self._values, rechunk=True))


def _cells(frame: pl.DataFrame, side: Mapping[str, str]) -> pl.DataFrame:
    return pl.DataFrame({key: frame[column] for key, column in side.items()})


def _each(texts: Coded, read: Callable[[Cells], Any]) -> list[Any]:
    """What a function makes of each distinct group of cells; None where it refuses them."""
    found = [None] * texts.values.height
    for at, cells in enumerate(texts.values.iter_rows(named=True)):
        with suppress(InputError):
            found[at] = read(cells)
    return found


def _names(layout: Layout, texts: Coded, whole: Mask) -> _Group:
    names, ids, bare = layout.read_names(texts.values)
    columns = {"name": names, "id": ids, "kind": np.zeros(len(names), np.int8)}
    values, odd, (white, black) = pl.DataFrame(columns, NAMES), ~np.array(bare), texts.sides
    # Where one player has every game, the results may be their own. Else a row must show it.
    for first in (white[0], black[0]):
        theirs = (values["name"] == names[first]).to_numpy()
        for rows in (slice(_FIRST_ROWS), slice(None)):
            if (absent := ~(theirs[white[rows]] | theirs[black[rows]])).any():
                whole[absent.argmax()] = True
                break
        else:
            odd |= theirs
    return _Group(texts, values, odd)


def _details(layout: Layout, texts: Coded) -> _Group:
    players = _each(texts, layout.read_details)
    odd = np.array([each is None for each in players])
    return _Group(texts, _details_of([each or Player("") for each in players]), odd)


def _moments(layout: Layout, texts: Coded) -> _Group:
    values = pl.DataFrame(_each(texts, layout.read_moment), MOMENTS, orient="row")
    # A round in words may speak of the game too.
    return _Group(texts, values, values["round"].str.contains(r"[^0-9.?-]").to_numpy())


def _odd_rows(names: _Group, details: _Group, moments: _Group) -> list[list[NDArray[Any]]]:
    """For each group and side, the rows whose values must come from the reader itself."""

    def rows(side: int, *groups: _Group) -> NDArray[Any]:
        masks = [each.odd[each.texts.sides[side]] for each in groups if each.odd.any()]
        return np.flatnonzero(np.any(masks, axis=0)) if masks else np.empty(0, np.int64)

    players = [rows(side, names, details) for side in (0, 1)]
    return [players, players, [rows(0, moments)]]


def _kinds(
    occasions: Coded, groups: Sequence[_Group], odd_rows: list[list[NDArray[Any]]], whole: Mask
) -> tuple[Codes, Codes]:
    """Each row's kind, and each kind's first row. Odd cells set a row apart from its occasion."""
    (codes,), count = occasions.sides, occasions.values.height
    rows = np.unique(np.concatenate([np.flatnonzero(whole), *odd_rows[0], *odd_rows[2]]))
    keys = [codes[rows], np.where(whole[rows], rows, -1)]
    for group, sides in zip(groups, odd_rows, strict=True):
        for own, odd in zip(group.texts.sides, sides, strict=True):
            keys.append(np.where(np.isin(rows, odd), own[rows], -1))
    kinds = codes.copy()
    kinds[rows] = count + encoded(pl.DataFrame(keys))[0]
    return distinct((kinds, count + len(rows)))


def _rebuilt(layout: Layout, texts: Mapping[str, Coded], lines: Codes, rows: Codes) -> pl.DataFrame:
    """Some rows with their cells as they were written."""
    columns = {"line": pl.Series(lines[rows])}
    for name, sides in layout.groups.items():
        for side, codes in zip(sides, texts[name].sides, strict=True):
            columns |= {
                column: texts[name].values[key][codes[rows]] for key, column in side.items()
            }
    return pl.DataFrame(columns)


def _as_read(records: Sequence[GameRecord]) -> list[list[pl.DataFrame]]:
    """For each group and side, what these records hold."""
    sides = [each.white for each in records], [each.black for each in records]
    moments = pl.DataFrame([(each.round, each.time) for each in records], MOMENTS, orient="row")
    return [[*map(_names_of, sides)], [*map(_details_of, sides)], [moments]]


def _names_of(players: Sequence[Player]) -> pl.DataFrame:
    def kind(player: Player) -> int:
        if not is_stand_in(player.name):
            return 0
        return NOBODY if is_bye(player.name) else STRANGER * (not player.id)

    return pl.DataFrame([(each.name, each.id, kind(each)) for each in players], NAMES, orient="row")


def _details_of(players: Sequence[Player]) -> pl.DataFrame:
    rows = [(p.rating and float(p.rating), p.games, p.k, p.born, p.title or None) for p in players]
    return pl.DataFrame(rows, DETAILS, orient="row")


def _mended(
    group: _Group, odd_rows: list[NDArray[Any]], read: list[pl.DataFrame], kinds: Codes
) -> Coded:
    """The group's values. The odd rows take what the reader gave for their kind."""
    sides, values = [], group.values
    for codes, rows, own in zip(group.texts.sides, odd_rows, read, strict=True):
        if len(rows):
            codes = codes.copy()
            codes[rows] = values.height + kinds[rows]
            values = pl.concat([values, own])
        sides.append(codes)
    return Coded(sides, values).compact()


def _agree(games: Games, rows: Codes, read: list[list[pl.DataFrame]]) -> bool:
    """Whether the reader, which sees a row's cells together, gives what its functions do."""
    names, details, (moments,) = read
    ours = games.moments.values[games.moments.sides[0][rows]]
    timed = (moments["time"] == "") | (moments["time"] == ours["time"])
    return all(
        own.values[own.sides[side][rows]].equals(theirs[side])
        for own, theirs in ((games.names, names), (games.details, details))
        for side in (0, 1)
    ) and bool(timed.all() and moments["round"].equals(ours["round"]))

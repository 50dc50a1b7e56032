"""Codes a file's rows, and picks out the few that its exact reader must see.

A reader's answer for a row is made of its answers for a few groups of cells: each side's name,
each rating, the result, the date. So each distinct group is read once, and the rows that say more
than their groups do (a fault, a remark, a rating inside a name) are read whole.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
from operator import attrgetter
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk import screens
from elocalc.bulk.codebook import Codebook, Codes
from elocalc.bulk.games import DETAILS, NAMES, OCCASION, Coded, Games, constant
from elocalc.lists.notes import FAR_DATES
from elocalc.lists.parquet import as_typed
from elocalc.lists.result import HandOver
from elocalc.model.errors import InputError
from elocalc.model.score import Score
from elocalc.model.tournament import Player
from elocalc.readers.content import Content
from elocalc.readers.games import GameRecord, Heading
from elocalc.readers.headings import SIDES

BLANK = GameRecord(0, Heading(), Player(""), Player(""), (Score.PENDING, None))


class Read(IntEnum):
    """Which of the rows that hold a value are needed."""

    NONE = 0
    FIRST = 1
    ALL = 2


class CellGroup:
    """Cells that decide some `fields` of a `Record`; or, with two `sides`, of each `Player`.

    `read` takes their distinct values, and gives the record or player, or else a `Read`.
    """

    def __init__(
        self,
        fields: Collection[str],
        sides: Sequence[Mapping[str, pl.Expr]],
        read: Callable[[dict[str, str]], GameRecord | Player | Read],
        *,
        few: bool = True,
    ) -> None:
        self.fields, self.sides, self._read = fields, sides, read
        self.values: dict[int, Any] = {}
        self.firsts: dict[int, int] = {}  # by code, the row that will give its value
        self.needs = np.zeros(0, np.int8)
        self.codes: list[list[NDArray[Any]]] = [[] for _ in sides]
        self._book = Codebook(few=few)

    def encode(self, frame: pl.DataFrame) -> list[NDArray[Any]]:
        for side, codes in zip(self.sides, self.codes, strict=True):
            if not side:
                self._learn(pl.DataFrame({"": [None] * (not len(self.needs))}))
                codes.append(constant(frame.height))
                continue
            cells = frame.select(**side)
            found, news = self._book.encode(cells)
            if len(news):
                self._learn(as_typed(cells[news]))
            codes.append(self._narrowed(found))
        return [codes[-1] for codes in self.codes]

    def column(self, side: int) -> NDArray[Any]:
        """The codes of all the rows, which it then forgets."""
        parts, self.codes[side] = self.codes[side], []
        return np.concatenate(parts) if self.sides[side] else constant(sum(map(len, parts)))

    def _narrowed(self, codes: Codes) -> NDArray[Any]:
        return codes.astype(np.min_scalar_type(len(self.needs)))

    def _learn(self, news: pl.DataFrame) -> None:
        self._read_some(news, np.arange(news.height))

    def _read_some(self, news: pl.DataFrame, rows: NDArray[Any]) -> None:
        needs = np.zeros(news.height, np.int8)
        for row, cells in zip(rows.tolist(), news[rows].iter_rows(named=True), strict=True):
            try:
                found = self._read({name: text or "" for name, text in cells.items()})
            except InputError:
                found = Read.ALL
            if isinstance(found, Read):
                needs[row] = found
            else:
                self.values[len(self.needs) + row] = found
        self.needs = np.concatenate([self.needs, needs])


class Names(CellGroup):
    """Each side's `name` and `id`, of which there are too many to read the plain ones."""

    def __init__(
        self,
        sides: Sequence[Mapping[str, pl.Expr]],
        read: Callable[[dict[str, str]], Player | Read],
        unusual: pl.Expr | None = None,
    ) -> None:
        super().__init__((), sides, read, few=False)
        self.parts = [pl.DataFrame(schema=NAMES)]
        self._unusual = unusual

    def _narrowed(self, codes: Codes) -> NDArray[Any]:
        return codes

    def _learn(self, news: pl.DataFrame) -> None:
        plain = np.ones(news.height, np.bool_)
        if "name" in news:
            plain &= screens.plain_names(news["name"])
        if "id" in news:
            plain &= screens.plain_ids(news["id"]) & news.to_series().is_not_null().to_numpy()
        if self._unusual is not None:
            plain &= ~news.select(self._unusual.fill_null(value=False)).to_series().to_numpy()
        self._read_some(news, np.flatnonzero(~plain))
        # Adding nothing copies the text, which would else keep its whole batch in memory.
        name, ids = pl.first().fill_null("") + "", pl.col("id") if "id" in news else pl.lit("")
        self.parts.append(news.select(name=name, id=ids.fill_null("") + "", plain=pl.Series(plain)))


class Sieve:
    def __init__(self, names: Names, groups: Sequence[CellGroup]) -> None:
        self._names, self._groups = names, [names, *groups]
        self._lines: list[NDArray[Any]] = []
        self._whole: list[NDArray[Any]] = []
        self._count = 0

    def add(
        self, frame: pl.DataFrame, lines: NDArray[Any], whole: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """Returns which rows the reader must see. Those marked `whole` are among them."""
        coded = [(group, group.encode(frame)) for group in self._groups]
        white, black = coded[0][1]
        whole = whole | (white == black)
        for group, sides in coded:
            for codes in sides if (odd := group.needs == Read.ALL).any() else ():
                whole |= odd[codes]
        shown: NDArray[np.bool_] = whole.copy()
        for group, (codes, *_) in coded:
            if (waiting := group.needs == Read.FIRST).any():
                rows = np.flatnonzero(waiting[codes] & ~whole)
                rows = rows[pl.Series(codes[rows]).arg_unique().to_numpy()]
                group.firsts |= zip(
                    codes[rows].tolist(), (rows + self._count).tolist(), strict=True
                )
                group.needs[codes[rows]] = Read.NONE
                shown[rows] = True
        self._whole.append(np.flatnonzero(whole) + self._count)
        self._lines.append(lines)
        self._count += frame.height
        return shown

    def games(self, source: str, content: Content) -> Games:
        """`content` is what the reader made of the rows that it was to see."""
        lines, whole = np.concatenate(self._lines), np.concatenate(self._whole)
        by_line = {each.line: each for each in content.records}
        if len(by_line) < len(content.records):
            raise HandOver("several games stand on one line")
        has_game = np.array([line in by_line for line in lines[whole].tolist()], np.bool_)
        read = whole[has_game]
        records = [by_line[line] for line in lines[read].tolist()]
        kept: Any = slice(None)
        if not has_game.all():
            kept = np.ones(len(lines), np.bool_)
            kept[whole[~has_game]] = False

        columns: dict[tuple[str, int], Coded] = {}
        for group in self._groups[1:]:
            for code, row in group.firsts.items():
                if lines[row] not in by_line:
                    raise HandOver(f"line {lines[row]} of {source} holds no plain game")
                group.values[code] = by_line[lines[row]]
            for side in range(len(group.sides)):
                own = map(attrgetter(SIDES[side]), records) if group.sides[1:] else records
                for name, column in _fields(group, side, read, list(own)).items():
                    columns[name, side] = Coded(column.codes[kept], column.values)
        names, white, black = self._sides(read, records)
        return Games(
            names,
            (white[kept], black[kept]),
            {name: (columns[name, 0], columns[name, 1]) for name in DETAILS},
            {name: columns[name, 0] for name in OCCASION},
            Coded(constant(len(lines))[kept], [source]),
            lines[kept],
            # Which days are far depends on how many games each has, and is worked out later.
            [note for note in content.notes if note.code != FAR_DATES],
        )

    def _sides(
        self, rows: NDArray[Any], records: list[GameRecord]
    ) -> tuple[pl.DataFrame, Codes, Codes]:
        group = self._names
        names = pl.concat(group.parts, rechunk=True)
        if group.values:
            for column in ("name", "id"):
                texts = [getattr(each, column) for each in group.values.values()]
                names = names.with_columns(names[column].scatter(list(group.values), texts))
        white, black = group.column(0), group.column(1)
        more = [(each.name, each.id, False) for r in records for each in (r.white, r.black)]
        white[rows], black[rows] = np.arange(len(more)).reshape(-1, 2).T + names.height
        return pl.concat([names, pl.DataFrame(more, NAMES, orient="row")]), white, black


def _fields(group: CellGroup, side: int, rows: NDArray[Any], whole: list[Any]) -> dict[str, Coded]:
    """A column for each field. `whole` has the records or players of the `rows` read whole."""
    codes, found = group.column(side), {}
    usual = next(iter([*group.values.values(), *whole]), None)
    sources = [group.values.get(code, usual) for code in range(len(group.needs))]
    for name in group.fields:
        column = Coded(codes, sources).mapped(lambda each, name=name: getattr(each, name, None))  # type: ignore[misc]
        known = {value: code for code, value in enumerate(column.values)}
        own = [known.setdefault(getattr(each, name), len(known)) for each in whole]
        mended = column.codes
        if (mended[rows] != own).any():
            mended = mended.astype(np.min_scalar_type(len(known)))
            mended[rows] = own
        found[name] = Coded(mended, list(known))
    return found

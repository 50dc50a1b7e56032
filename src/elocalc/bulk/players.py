"""The starting list as a frame."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import polars as pl

from elocalc.bulk.codes import Mask, encoded
from elocalc.bulk.columns import LargeTable, rows_of
from elocalc.lists import standings
from elocalc.lists.parquet import as_typed
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.result import HandOver
from elocalc.model.change import Note
from elocalc.model.standing import K_COLUMNS
from elocalc.readers import dates, fields
from elocalc.readers.player_table import other_columns, players_in
from elocalc.readers.tables.grid import read_cell
from elocalc.readers.tables.player_section import player_section
from elocalc.systems.provisional import FIRST_GAMES

FIGURES = ("rating", "k", "born", "peak", "games_played", "deviation", "volatility", *K_COLUMNS)
_TOLD = ("as_of", "system")  # of the whole list
_OTHER = "other "  # before the name of a column that is only carried
_FOOT = 20  # rows, among which there may be totals


@dataclass(frozen=True)
class Listed:
    frame: pl.DataFrame  # name, id, `FIGURES`, pooled, last_played, unrated and line, row by row
    others: pl.DataFrame  # the columns that are carried as they are
    seen: StartingList  # the rows that the exact reader saw
    notes: list[Note]


def from_list(listed: StartingList, plan: RunOptions) -> Listed:
    start, notes = standings.read_standings(listed, plan)
    rows, last = listed.rows, standings.last_played(listed)
    if extra := {name for each in start.values() for name in each.own} - {*FIGURES}:
        raise HandOver(f"the list has the column {min(extra)}")
    if any(FIRST_GAMES.name in row.inputs for row in rows):
        raise HandOver("the list has provisional players")
    facts = [each.to_data() for each in start.values()]
    frame = pl.DataFrame(
        [
            pl.Series("name", [row.name for row in rows], pl.String),
            pl.Series("id", [row.id for row in rows], pl.String),
            *(
                pl.Series(n, np.array([each.get(n) for each in facts], float), nan_to_null=True)
                for n in FIGURES
            ),
            pl.Series(
                "pooled",
                [each.to_data()["pooled"] if each.pooled else None for each in start.values()],
                pl.String,
            ),
            pl.Series("last_played", [*map(last.get, start)], pl.Date),
            pl.Series("unrated", [row.unrated for row in rows], pl.Boolean),
            pl.Series("line", [row.line for row in rows], pl.Int32),
        ]
    )
    others = standings.other_columns(listed, plan.system)
    carried = [
        pl.Series(name, [row.inputs.get(name) for row in rows], pl.String) for name in others
    ]
    return Listed(frame, pl.DataFrame(carried), listed, [*listed.notes, *notes])


def from_table(table: LargeTable, plan: RunOptions) -> Listed | None:
    """None where the exact reader had better take all of it.

    That reader sees the head, the foot, the odd rows and each column's extremes. If it makes of
    them what the columns alone give, the other rows are as their columns give them.
    """
    section = player_section(table.sheet(table.head.rows), plan.system.name)
    if section is None:
        return None
    columns = section.columns | other_columns(section)
    if "given_name" in columns or any(name.startswith("exact_") for name in columns):
        return None
    blocks = list(table.blocks(section.heading))
    cells = pl.concat(as_typed(each.frame).cast({"line": pl.Int32}) for each in blocks)
    texts = cells.select(pl.col(str(at)).fill_null("").alias(name) for name, at in columns.items())
    raw = {row.line: row for each in blocks for row in each.rows}
    frame, odd = _by_columns(texts, plan)
    odd |= cells["line"].is_in(list(raw)).to_numpy()
    odd[-_FOOT:] = True
    shown = odd | _extremes(texts, frame, odd)

    rows = {
        row.line: row for row in (*table.head.rows, *rows_of(cells.filter(shown), section.width))
    }
    sheet = table.sheet([row for _, row in sorted((rows | raw).items())])
    found = players_in(table.name, sheet, plan.system.name)
    read = from_list(StartingList(found.rows, table.name, notes=found.notes), plan)
    theirs = read.frame.hstack(read.others.select(pl.all().name.prefix(_OTHER)))
    carried = (
        _cleaned(texts[name]).replace("", None).alias(_OTHER + name) for name in read.others.columns
    )
    ours = frame.with_columns(*carried, line=cells["line"]).select(theirs.columns)
    sample = ours.filter(shown & ~odd)
    if not theirs.filter(pl.col("line").is_in(sample["line"].implode())).equals(sample):
        return None
    everyone = pl.concat([ours.filter(~shown), theirs]).sort("line")
    others = everyone.select(pl.col(_OTHER + name).alias(name) for name in read.others.columns)
    return Listed(everyone.select(read.frame.columns), others, read.seen, read.notes)


def _by_columns(texts: pl.DataFrame, plan: RunOptions) -> tuple[pl.DataFrame, Mask]:
    """What each column gives alone, and the rows of which that is not sure."""
    own = ("rating", *standings.own_columns(plan.system))
    lacking = (name for name in ("id", "last_played", *own) if name not in texts)
    texts = texts.with_columns(pl.lit("").alias(name) for name in lacking)
    ids = _each(texts["id"], lambda text: fields.player_id(read_cell(text)), pl.String)
    names = _cleaned(texts["player"]) if "player" in texts else ids
    figures = (
        (pl.col(name) if name in own else pl.lit(None)).cast(pl.Float64, strict=False).alias(name)
        for name in FIGURES
    )
    frame = texts.with_columns(figures).select(
        *(pl.col(name).fill_nan(None) for name in FIGURES),
        name=names,
        id=ids,
        pooled=pl.lit(None, pl.String),
        unrated=False,
        last_played=_each(texts["last_played"], _sure_date, pl.Date),
    )
    key = pl.when(pl.col("id") == "").then("name").otherwise("id")
    odd = frame.select((pl.col("name") == "") | key.hash().is_duplicated()).to_series()
    for name in {*own, "last_played", "title"} & {*texts.columns}:
        unread = frame[name].is_null() if name in frame else True
        if name in ("rating", "k", "born", "peak"):  # a nought may stand for what is not known
            unread |= frame[name].eq_missing(0)
        odd |= (texts[name] != "") & unread
    # As `Standing.from_data` and `to_data` have them.
    frame = frame.with_columns(
        *(pl.col(name).fill_null(float(value)) for name, value in plan.starting.items()),
        k=pl.when(pl.col("k").ne_missing(pl.col("derived_k"))).then("k"),
        derived_k=pl.lit(None, pl.Float64),
        derived_peak=pl.when(pl.col("peak") == pl.col("derived_peak")).then("peak"),
    )
    return frame, odd.to_numpy().copy()


def _cleaned(texts: pl.Series) -> pl.Series:
    return pl.Series([*map(read_cell, texts.to_list())], dtype=pl.String)


def _each(texts: pl.Series, read: Callable[[str], Any], kind: Any) -> pl.Series:
    """What a function makes of each text, with one call for each distinct one."""
    codes, firsts = encoded(texts.to_frame())
    return pl.Series([*map(read, texts[firsts].to_list())], dtype=kind)[codes]


def _sure_date(text: str) -> date | None:
    days = set(dates.read_date(text).values())
    return days.pop() if len(days) == 1 else None


def _extremes(texts: pl.DataFrame, frame: pl.DataFrame, odd: Mask) -> Mask:
    """Rows with each column's first value, each figure's range, and each day and system."""
    shown, plain = np.zeros(texts.height, np.bool_), np.flatnonzero(~odd)
    if not len(plain):
        return shown
    for text in texts[plain]:
        rows = text.arg_unique().to_list() if text.name in _TOLD else [(text != "").arg_max()]
        if text.name in FIGURES:
            figures = frame[text.name][plain]
            rows += [figures.arg_min(), figures.arg_max(), (figures % 1 > 0).arg_max()]
        shown[plain[[row or 0 for row in rows]]] = True
    return shown

"""The starting list as a frame. The exact reader sees every row, or every kind of cell."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from elocalc.bulk import screens
from elocalc.bulk.blocks import Block, LargeTable
from elocalc.bulk.codebook import Codebook
from elocalc.bulk.standings import FACTS, Standings
from elocalc.lists import standings
from elocalc.lists.parquet import as_typed
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.result import HandOver
from elocalc.model.change import Note
from elocalc.model.standing import K_COLUMNS
from elocalc.readers.player_table import other_columns, players_in
from elocalc.readers.tables.grid import Sheet
from elocalc.readers.tables.player_section import player_section
from elocalc.systems.provisional import FIRST_GAMES

FIGURES = ("rating", "k", "born", "peak", "games_played", "deviation", "volatility", *K_COLUMNS)
_CHECKED = ("as_of", "last_played", "pooled", "title", "system")
_DECIMAL = r"^(?:0|[1-9][0-9]{1,3})\.[0-9]{1,20}$"
_FOOT = 20  # rows, among which there may be totals


@dataclass(frozen=True)
class Listed:
    frame: pl.DataFrame  # name, id, `FIGURES`, pooled, last_played and line, row by row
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
            pl.Series("line", [row.line for row in rows], pl.Int32),
        ]
    )
    others = standings.other_columns(listed, plan.system)
    carried = [
        pl.Series(name, [row.inputs.get(name) for row in rows], pl.String) for name in others
    ]
    return Listed(frame, pl.DataFrame(carried), listed, [*listed.notes, *notes])


def from_table(table: LargeTable, plan: RunOptions) -> Listed | None:
    """None where the exact reader had better take all of it."""
    section = player_section(table.head, plan.system.name)
    if section is None:
        return None
    columns = section.columns | other_columns(section)
    if "given_name" in columns or any(name.startswith("exact_") for name in columns):
        return None
    if plan.system.fide_pool and {"title", *K_COLUMNS} & columns.keys():
        return None
    blocks = list(table.blocks(section.heading))
    if not blocks:
        return None
    cells = pl.concat(as_typed(block.frame).with_columns(line=block.lines) for block in blocks)
    texts = cells.select(
        pl.col(str(at)).replace("", None).alias(name) for name, at in columns.items()
    )
    kept = ("rating", *standings.own_columns(plan.system))
    figures = [name for name in FIGURES if name in columns and name in kept]
    plain = _plain(texts, figures, plan)
    whole = _read_whole(texts, plain, blocks)
    shown = whole | _samples(texts, plain, figures, whole)
    if plan.system.fide_pool and "k" in texts:
        shown[_kinds_of_standing(texts, plain, whole, plan)] = True

    rows = [row for row in table.head.rows if row.line <= section.heading.line]
    shown |= cells["line"].to_numpy() <= table.head.rows[-1].line
    ends = np.cumsum([block.frame.height for block in blocks])
    for block, chosen in zip(blocks, np.split(shown, ends[:-1]), strict=True):
        rows += block.some(chosen, table.head.separator)
    found = players_in(table.name, Sheet(rows, separator=table.head.separator), plan.system.name)
    read = from_list(StartingList(found.rows, table.name, notes=found.notes), plan)

    # For each row, its place among those that were read.
    places = cells.select("line").join(
        read.frame.select("line").with_row_index(), "line", "left", maintain_order="left"
    )["index"]
    if (lost := shown & ~whole & places.is_null().to_numpy()).any():
        raise HandOver(f"line {cells['line'][int(lost.argmax())]} of the list holds no plain row")
    is_whole = pl.Series(whole)

    def column(values: pl.Series, name: str) -> pl.Series:
        """For every row: a plain cell as it stands, and an odd one as its sample was read."""
        own = values.gather(places)
        if name not in texts or (values.dtype.is_float() and name not in figures):
            usual = own.filter(~is_whole & places.is_not_null())[:1]
            return own.zip_with(is_whole, usual) if len(usual) else own
        text, given = texts[name], own
        if values.dtype == pl.String or name in figures:
            given = text.cast(values.dtype, strict=False)
        sampled = pl.DataFrame({"text": text, "own": own}).filter(
            shown & ~whole & ~plain[name].to_numpy()
        )
        if sampled.height:
            sampled = sampled.unique("text")
            mapped = text.replace_strict(
                sampled["text"], sampled["own"], default=None, return_dtype=values.dtype
            )
            given = given.zip_with(plain[name], mapped)
        return own.zip_with(is_whole, given)

    named = "player" if "player" in texts else "id"
    frame = pl.DataFrame(
        [
            column(each, named if each.name == "name" else each.name)
            for each in read.frame.drop("line")
        ]
    )
    others = pl.DataFrame([column(each, each.name) for each in read.others])
    present = ~is_whole | places.is_not_null()
    frame = frame.with_columns(pl.col("id").fill_null("")).filter(present)
    return Listed(frame, others.filter(present) if others.width else others, read.seen, read.notes)


def _plain(texts: pl.DataFrame, figures: list[str], plan: RunOptions) -> pl.DataFrame:
    """Which cells stand for just what they say. Of a column that is checked, all else is odd."""
    checked = {*_CHECKED, *FIGURES, *standings.own_columns(plan.system)}

    def test(name: str) -> Any:
        text = pl.col(name)
        if name == "player":
            return pl.Series(screens.plain_names(texts[name]))
        if name == "id":
            return text.str.contains(screens.FIGURES).fill_null(value="player" in texts)
        if name in figures:
            decimals = name not in ("born", "games_played") and not plan.system.fide_pool
            pattern = f"{screens.FIGURES}|{_DECIMAL}" if decimals else screens.FIGURES
            return text.str.contains(pattern).fill_null(value=False)
        if name in checked:
            return text.is_null() & text.is_not_null()
        return text.str.contains(screens.TEXT).fill_null(value=True)

    return texts.select(**{name: test(name) for name in texts.columns})


def _read_whole(texts: pl.DataFrame, plain: pl.DataFrame, blocks: list[Block]) -> Any:
    """The rows whose cells cannot be taken one by one, and those that may be listed twice."""
    odd = np.concatenate([each.misshapen() for each in blocks])
    odd[-_FOOT:] = True
    keys = [name for name in ("id", "player") if name in texts]
    for name in keys:
        odd |= ~plain[name].to_numpy()
    if "rating" in texts:
        has_figure = texts["rating"].str.contains("[1-9]").fill_null(value=False)
        odd |= (has_figure & ~plain["rating"]).to_numpy()
    key = texts.select(pl.coalesce(keys)).to_series()
    hashes = np.sort(key.hash().to_numpy())
    if (hashes[1:] == hashes[:-1]).any():
        odd |= key.is_duplicated().to_numpy()
    return odd


def _kinds_of_standing(
    texts: pl.DataFrame, plain: pl.DataFrame, whole: Any, plan: RunOptions
) -> Any:
    """A row of each, since a listed K draws a note where the player's other facts give another."""
    given = [name for name in FACTS if name in texts]
    facts = texts.select(
        pl.when(plain[name]).then(pl.col(name).cast(pl.Int32, strict=False)) for name in given
    ).with_columns(pl.lit(None, pl.Int32).alias(name) for name in FACTS if name not in given)
    odd = texts.select(pl.when(~plain[name]).then(name) for name in given)
    facts = facts.with_columns(derived_peak=None)
    codes, firsts = Codebook(few=True).encode(odd)
    rows = np.flatnonzero(~whole)
    return Standings(facts, plan).kinds(rows, (codes[rows], len(firsts)))[1]


def _samples(texts: pl.DataFrame, plain: pl.DataFrame, figures: list[str], whole: Any) -> Any:
    """Rows with each odd value, each column's first, and the extremes of each range of figures."""
    shown = np.zeros(texts.height, np.bool_)
    for text in texts:
        odd = np.flatnonzero(~plain[text.name].to_numpy() & ~whole)
        shown[odd[text[odd].arg_unique().to_numpy()]] = True
        shown[text.is_not_null().arg_max() or 0] = True
        if text.name in figures:
            values = text.cast(pl.Float64, strict=False).set(~plain[text.name], None)
            for row in (values.arg_min(), values.arg_max(), (values % 1 > 0).arg_max()):
                shown[row or 0] = True
    return shown

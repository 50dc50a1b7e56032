"""The library's way in: data frames, with their columns found as a file's are."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl

from elocalc.bulk import players as starting
from elocalc.bulk import tables
from elocalc.bulk.columns import frame_table
from elocalc.bulk.run import LookAlikes, check_system, run
from elocalc.lists import notes
from elocalc.lists.comparison import READ_AS, with_comparison
from elocalc.lists.faults import Faults
from elocalc.lists.parquet import as_frame, typed_cells
from elocalc.lists.plan import OPTIONS, RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.result import HandOver, ListResult, Prediction
from elocalc.lists.run import run as run_exactly
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import library_of
from elocalc.model.game import Typed
from elocalc.model.inputs import REPEATS, parse_inputs
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.tournament import Reading
from elocalc.readers.frames import in_frame, with_index_as_columns
from elocalc.readers.options import Options
from elocalc.readers.player_table import players_from_rows
from elocalc.readers.tables.grid import rows_sheet

Frame = Any  # a Polars frame, or what its DataFrame takes: a pandas frame, a dict of columns

LARGE = 2_000  # rows, from which the accelerator saves more than it takes to start
_GAMES, _PLAYERS = "games", "players"


@dataclass(frozen=True)
class RatedList:
    """A new list, and all that is known of the run that made it."""

    system: str
    period: str
    engine: str  # "exact" or "bulk"
    as_of: date | None
    players: pl.DataFrame
    history: pl.DataFrame | None
    bad_rows: pl.DataFrame  # a row's `line` is its place in the frame, from 0
    newcomers: pl.DataFrame  # the `player` and `id` of those whom the given list lacks
    games_read: int
    games_rated: int
    left_out: Mapping[str, int]  # by reason
    prediction: Prediction | None
    notes: tuple[Note, ...]
    comparison: list[dict[str, Any]] | None  # each `system`, `options` and `error`, the best first
    _look_alikes: LookAlikes

    @cached_property
    def near_duplicates(self) -> list[tuple[str, str]]:
        """A newcomer's name, and another that may be the same person's."""
        return self._look_alikes()

    __repr__ = short_repr("system", "period", "as_of", "players", "games_rated", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each player of the new list."""
        return [row_of(None, **row) for row in self.players.iter_rows(named=True)]


def rate(
    games: Frame, players: Frame | None = None, *, system: str = "fide", **options: Any
) -> pl.DataFrame:
    """The new list, best first, which can be the `players` of the next call.

    `games` has the columns `white`, `black` and `result`, and `players` has `player` and
    `rating`. The options are those of `rate_in_full`, which also says what was assumed.
    """
    return rate_in_full(games, players, system=system, **options).players


def rate_in_full(
    games: Frame,
    players: Frame | None = None,
    *,
    system: str = "fide",
    period: str | None = None,
    on: date | str | None = None,
    history: bool = False,
    skip_bad: bool = False,
    repeats: str | None = None,
    members_only: bool = False,
    compare: bool = False,
    **options: Typed | None,
) -> RatedList:
    """The new list with its notes, counts, newcomers and, if asked for, history and bad rows.

    `period` is `game`, `day`, `week` or `month`, and `on` dates the games that have no date.
    `repeats` is `once` or `all`, for games that are given twice.
    `members_only` lists only those of `players`, and `compare` fills in `comparison`.
    The options are the system's: `k` for FIDE; `k`, `cap`, `floor`, `stand_in`, `scale`,
    `start_rating`, `new_k`, `new_games`, `top_k` and `top_from` for `elo`; `tau` and a newcomer's
    `start_rating`, `deviation` and `volatility` for `glicko2`.
    """
    asked = {"members_only": members_only, "compare": compare}
    plan = RunOptions.of({"system": system, "period": period, "date": on, **asked, **options})
    known = [each.name for each in OPTIONS[plan.system.name]]
    for name in (
        n for n, value in options.items() if n not in known and value not in (None, False)
    ):
        raise InputError(
            f"{quote(name)} is no option. Leave it out, or use: {', '.join(known)}.", name
        )
    table = _frame(games, _GAMES)
    listed = None if players is None else _frame(players, _PLAYERS)
    how = Options(system=plan.system.name, **parse_inputs([REPEATS], {REPEATS.name: repeats}))
    said = []
    try:
        if table.height + (0 if listed is None else listed.height) >= LARGE:
            try:
                return _rated(*_accelerated(plan, table, listed, how, skip_bad, history), [])
            except HandOver as cause:
                said = [notes.handed_over(str(cause))]
        result = _exact(plan, table, listed, how, skip_bad, history)
    except InputError as error:
        raise (in_frame(error) if error.source in (_GAMES, _PLAYERS) else error) from None
    return _rated(result, lambda: list(result.near_duplicates), said)


def _accelerated(
    plan: RunOptions, games: Frame, players: Frame, how: Options, skip_bad: bool, history: bool
) -> tuple[ListResult, LookAlikes]:
    check_system(plan)
    if plan.provisional:
        raise HandOver("it does not do provisional ratings")
    listed = None if players is None else starting.from_table(frame_table(_PLAYERS, players), plan)
    listed = listed or starting.from_list(_starting_list(players, plan), plan)
    faults = Faults(skip=skip_bad)
    read = tables.read_games(frame_table(_GAMES, games), replace(how, bad_rows=faults.skipped))
    return run(plan, read, listed, faults, history=history, repeats=how.repeats)


def _exact(
    plan: RunOptions, games: Frame, players: Frame, how: Options, skip_bad: bool, history: bool
) -> ListResult:
    listed, faults = _starting_list(players, plan), Faults(skip=skip_bad)
    reading = _reading(games, listed, how, faults)
    rated = run_exactly(plan, reading, listed, faults, history=history)
    if not plan.compare:
        return rated
    if plan.system.speeds:  # its reading has left out friendlies and other speeds
        reading = _reading(games, listed, replace(how, system=READ_AS), Faults(skip=skip_bad))
    return with_comparison(rated, plan, reading, listed)


def _reading(games: Frame, listed: StartingList, how: Options, faults: Faults) -> Reading:
    reading = Reading(_GAMES, "table")
    if games.height:
        sheet = rows_sheet(*typed_cells(games))
        content = tables.read_sheet(_GAMES, sheet, replace(how, bad_rows=faults.skipped))
        reading = content.reading(_GAMES, "table", listed.rows, repeats=how.repeats)
    if reading.card:
        raise InputError("Give a list of games, with white, black and result.", _GAMES)
    return reading


def _starting_list(players: pl.DataFrame | None, plan: RunOptions) -> StartingList:
    if players is None:
        return StartingList()
    table = players_from_rows(_PLAYERS, *typed_cells(players), system=plan.system.name)
    return StartingList(table.rows, _PLAYERS, notes=table.notes)


def _rated(result: ListResult, look_alikes: LookAlikes, said: list[Note]) -> RatedList:
    bad_rows = as_frame(result.bad_rows).with_columns(pl.col("line") - 2, file=pl.lit(""))
    lacking = [name for name in ("white", "black", "result") if name not in bad_rows]
    return RatedList(
        result.system,
        result.period,
        result.engine,
        result.as_of,
        as_frame(result.players),
        None if result.history is None else as_frame(result.history),
        bad_rows.with_columns(pl.lit(None, pl.String).alias(name) for name in lacking),
        as_frame(result.newcomers),
        result.games_read,
        result.games_rated,
        result.left_out,
        result.prediction,
        (*result.notes, *said),
        None if result.comparison is None else [each.to_data() for each in result.comparison],
        look_alikes,
    )


def _frame(given: Frame, field: str) -> pl.DataFrame:
    if isinstance(given, pl.LazyFrame):
        return given.collect()
    if isinstance(given, pl.DataFrame):
        return given
    if library_of(given.__class__) == "pandas":
        given = with_index_as_columns(given)
    try:
        try:
            return pl.DataFrame(given, strict=False, infer_schema_length=None)
        except ImportError:  # pandas' text needs PyArrow to come over whole
            lists = given.astype(object).where(given.notna(), None).to_dict("list")
            return pl.DataFrame(lists, strict=False)
    except (TypeError, ValueError, pl.exceptions.PolarsError):
        raise InputError("This is not a data frame. Give a Polars or pandas one.", field) from None

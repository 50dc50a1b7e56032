"""The way in from `service.rate_list`: a result, or `HandOver` for the exact engine."""

from collections.abc import Mapping, Sequence

import polars as pl

from elocalc.bulk import run
from elocalc.bulk.files.games import GameFiles
from elocalc.bulk.files.players import read_list_file
from elocalc.lists.plan import Plan
from elocalc.lists.result import MOVER_COLUMNS, MOVERS, HandOver, ListResult, Prediction
from elocalc.readers.source import Source

_OWN = {"player", "id", "rating", "as_of", *MOVER_COLUMNS}


def rate_files(
    plan: Plan,
    games: Sequence[Source],
    players: Source | None,
    *,
    history: bool,
    skip_bad: bool,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> ListResult:
    system = plan.system
    if system.name not in run.METHODS:
        raise HandOver(f"it does not know the system {system.name}")
    options = {**plan.settings, **plan.starting}
    if plan.start_given and plan.newcomer:
        options["start_rating"] = plan.newcomer.rating
    own = run.Plan.of(system.name, plan.period, plan.on, options)
    files = GameFiles(games, on=plan.on, encoding=encoding, columns=columns)
    listed, notes = read_list_file(players, system.fide_pool, encoding) if players else (None, [])
    rated = run.run(own, files, listed, history=history, skip_bad=skip_bad)
    return ListResult(
        system=rated.system,
        period=rated.period,
        engine="bulk",
        as_of=rated.as_of,
        players=rated.players,
        history=rated.history,
        bad_rows=rated.bad_rows,
        newcomers=rated.newcomers,
        gains=_movers(rated.players, 1),
        losses=_movers(rated.players, -1),
        games_read=rated.games_read,
        games_rated=rated.games_rated,
        left_out=rated.left_out,
        near_duplicates=rated.near_duplicates,
        prediction=rated.prediction and Prediction(*rated.prediction),
        notes=(*notes, *files.findings.notes(system), *rated.notes),
        others=[c for c in rated.players.columns if c not in {*_OWN, *system.lists.columns}],
    )


def _movers(players: pl.DataFrame, sign: int) -> pl.DataFrame:
    moved = sign * pl.col("change")
    movers = players.select(MOVER_COLUMNS).filter(moved > 0, pl.col("rated_games") > 0)
    return movers.top_k(MOVERS, by=[moved, "player"], reverse=[False, True]).sort(-moved, "player")

"""Which columns of a table are which, by the headings that every reader knows."""

from collections.abc import Mapping, Sequence

import polars as pl

from elocalc.bulk.codebook import as_text
from elocalc.bulk.ledger import SIDE_FACTS, SIDES
from elocalc.model.errors import InputError, quote
from elocalc.model.names import fold
from elocalc.readers.results import SIGNS, tidy
from elocalc.readers.tables.roles import find_list_roles, find_roles

Columns = dict[str, int]  # our names, and their places in the table

_GAME = {*SIDES, "result", "black_score", "date", "event"} | {
    f"{side}_{fact}" for side in SIDES for fact in ("rating", *SIDE_FACTS)
}
_PLAYER = {"player", "rating", "id", "k", "born", "peak", "games_played", "as_of", "deviation"}
_PLAYER |= {"title", "federation"}
_ONLY_HERE = {
    "time": "time",
    "utc time": "time",
    "utctime": "time",
    "rd": "deviation",
    "volatility": "volatility",
    "idle periods": "idle_periods",
}


def game_columns(headings: Sequence[str], named: Mapping[str, str] | None = None) -> Columns:
    roles = find_roles(headings, [], named or {})
    found = {name: at for name, at in roles.columns.items() if name in _GAME}
    lacking = [side for side in SIDES if not {side, f"{side}_id"} & found.keys()]
    _require([*lacking, *{"result"} - found.keys()], "white, black and result", headings, "games")
    return _own(headings, {"time"}) | found


def player_columns(headings: Sequence[str]) -> Columns:
    """The columns of no use here keep their headings, in lower case as `read_players` has them."""
    roles = find_list_roles(headings, [], {}, "")
    found = {name: at for name, at in roles.columns.items() if name in _PLAYER}
    lacking = [] if {"player", "id"} & found.keys() else ["player"]
    _require([*lacking, *{"rating"} - found.keys()], "player and rating", headings, "players")
    found = _own(headings, {"deviation", "volatility", "idle_periods"}) | found
    others = {
        fold(heading).replace(" ", "_"): at
        for at, heading in enumerate(headings)
        if fold(heading) and at not in found.values()
    }
    return others | found


def _own(headings: Sequence[str], wanted: set[str]) -> Columns:
    names = (_ONLY_HERE.get(fold(heading), "") for heading in headings)
    return {name: at for at, name in enumerate(names) if name in wanted}


def _require(lacking: list[str], needed: str, headings: Sequence[str], field: str) -> None:
    if lacking:
        raise InputError(
            f"There is no column for {lacking[0]} among {quote(', '.join(headings))}. "
            f"Give the table the headings {needed}.",
            field,
        )


def renamed(frame: pl.DataFrame, columns: Columns, headings: Sequence[str]) -> pl.DataFrame:
    kept = pl.DataFrame([frame.to_series(at).alias(name) for name, at in columns.items()])
    for name, dtype in kept.schema.items():
        if dtype.is_nested() or dtype in (pl.Object, pl.Binary, pl.Duration):
            raise InputError(f"This column holds {dtype}. Give it text, numbers or dates.", name)
    if {*SIDES, "result"} <= columns.keys() and fold(headings[columns["result"]]) == "winner":
        winner, white, black = (pl.col(name).cast(pl.String) for name in ("result", *SIDES))
        result = (
            pl.when(winner == white).then(pl.lit("1-0")).when(winner == black).then(pl.lit("0-1"))
        )
        return kept.with_columns(result=result.otherwise(winner))
    return _with_both_scores(kept) if "black_score" in kept else kept


def _with_both_scores(games: pl.DataFrame) -> pl.DataFrame:
    """Black's own score may not be the opposite of White's, as when both lose."""
    white, black = as_text(games.select("result", "black_score"))
    lone = [each for each in white.drop_nulls().unique() if tidy(each) in SIGNS]
    paired = white.is_in(lone) & (black.str.strip_chars() != "")
    result = pl.when(paired).then(white + ":" + black).otherwise(white)
    return games.drop("black_score").with_columns(result=result)

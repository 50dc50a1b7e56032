"""Whole rating lists, on Polars: a data frame of games in, a data frame of players out.

>>> import polars as pl
>>> games = pl.DataFrame({"white": ["Ana"], "black": ["Ben"], "result": ["1-0"]})
>>> rate(games, system="elo", k=32).select("player", "rating").rows()
[('Ana', 1516.0), ('Ben', 1484.0)]
"""

from elocalc.lists.parquet import INSTALL

try:
    import numba  # noqa: F401
    import polars  # noqa: F401
except ImportError as error:
    raise ImportError(f"elocalc.bulk needs the bulk extra. {INSTALL}", name=error.name) from error

from elocalc.bulk.frames import RatedList, rate, rate_in_full

__all__ = ["RatedList", "rate", "rate_in_full"]

"""Parquet files, the one format of list or games that needs Polars."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from elocalc.lists.result import Rows, Tabular
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.formats.unpack import first_bytes
from elocalc.readers.source import Source

if TYPE_CHECKING:
    import polars as pl

INSTALL = Message("Install it in elocalc's own folder: pip install '.[bulk]'")


def require_polars(field: str) -> None:
    """Refuse Parquet where the extra is not installed."""
    try:
        import polars  # noqa: F401
    except ImportError:
        cause = Message("Parquet files need the bulk extra.")
        raise InputError(cause, field, advice=INSTALL) from None


def is_parquet(source: Source) -> bool:
    return first_bytes(source, 4) == b"PAR1"


def read_parquet(source: Source) -> tuple[list[str], Iterator[tuple[str, ...]]]:
    """A file's headings and rows, as text."""
    require_polars("file")
    import polars as pl

    with parquet_errors(source.name), source.open() as stream:
        return typed_cells(pl.read_parquet(io.BytesIO(stream.read())))


@contextmanager
def parquet_errors(name: str) -> Iterator[None]:
    import polars as pl

    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        cause = Message("This Parquet file is damaged or cut short.")
        raise InputError(cause, "file", source=name, advice=Message("Write it again.")) from None


def typed_cells(frame: "pl.DataFrame") -> tuple[list[str], Iterator[tuple[str, ...]]]:
    """A frame's headings, and its rows as they would be typed."""
    plain = as_typed(frame)
    return plain.columns, plain.fill_null("").iter_rows()


def as_typed(frame: "pl.DataFrame") -> "pl.DataFrame":
    """The plain columns as text: 1500.0 as 1500, NaN as nothing."""
    import polars as pl

    return frame.select(
        pl.nth(at).fill_nan(None).cast(pl.String).str.strip_suffix(".0")
        if kind.is_float()
        else pl.nth(at).cast(pl.String)
        for at, kind in enumerate(frame.dtypes)
        if is_plain(kind)
    )


def is_plain(kind: "pl.DataType") -> bool:
    import polars as pl

    return not kind.is_nested() and kind not in (pl.Object, pl.Binary, pl.Duration)


def as_frame(table: Tabular) -> "pl.DataFrame":
    import polars as pl

    if not isinstance(table, Rows):
        assert isinstance(table, pl.DataFrame)
        return table
    return pl.DataFrame(table.rows, dict(table.kinds), orient="row")

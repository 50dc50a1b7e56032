"""A pandas or Polars frame as a table file of the same headings and cells."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.frames import Frame, is_frame, library_of
from elocalc.model.message import Message
from elocalc.readers.source import Source

_Table = tuple[Sequence[object], Iterable[Sequence[object]]]


def source_of(given: str | os.PathLike[str] | Frame, name: str) -> Source:
    """A path or a frame. `name` is the argument that held it, such as `games`."""
    if not is_frame(given):
        return Source.from_path(given)
    headings, rows = frame_cells(given, name)
    text = io.StringIO()
    csv.writer(text).writerows([headings, *rows])
    data = text.getvalue().encode("utf-8-sig", errors="replace")
    return replace(Source.from_bytes(name, data), is_frame=True)


def frame_cells(frame: Frame, name: str) -> tuple[list[str], list[list[str]]]:
    """Its headings and rows, as they would be typed."""
    read = _from_pandas if library_of(type(frame)) == "pandas" else _from_polars
    headings, rows = read(frame, name)
    return [*map(_typed, headings)], [[*map(_typed, row)] for row in rows]


def _from_pandas(frame: Any, name: str) -> _Table:
    if frame.columns.nlevels > 1 or (frame.shape[1] and frame.columns.inferred_type == "integer"):
        raise InputError(
            Message("The columns of this frame do not have one name each."),
            name,
            advice=Message("Name them after what they hold, such as opponent and result."),
        )
    frame = with_index_as_columns(frame)
    cells = frame.astype(object).where(frame.notna().to_numpy(dtype=bool), None)
    return list(frame.columns), cells.itertuples(index=False, name=None)


def with_index_as_columns(frame: Any) -> Any:
    """A pandas index counts if it has a name of its own or holds dates. Any other numbers rows."""
    if frame.index.name is None and frame.index.inferred_type in ("datetime64", "date"):
        frame = frame.rename_axis("date")
    levels = [each for each in frame.index.names if each is not None and each not in frame]
    return frame.reset_index(levels, allow_duplicates=True) if levels else frame


def _from_polars(frame: Any, name: str) -> _Table:
    import polars as pl

    try:
        whole = frame.lazy().collect()
    except pl.exceptions.PolarsError as error:
        cause = Message("Polars cannot collect this frame.")
        raise InputError(cause, name, advice=Message("Call its collect() to see why.")) from error
    return whole.columns, whole.iter_rows()


def _typed(value: object) -> str:
    """1500.0 as 1500, NaN as nothing, and midnight as its day alone."""
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d}" if value.time() == time.min else f"{value:%Y-%m-%d %H:%M:%S}"
    return " ".join(str(value).split())


@contextmanager
def faults_by_row(sources: Iterable[Source]) -> Iterator[None]:
    """Place a fault in any frame among the sources by its row, as a frame has no lines."""
    try:
        yield
    except InputError as error:
        if any(each.is_frame and each.name == error.source for each in sources):
            raise in_frame(error) from None
        raise


def in_frame(error: InputError) -> InputError:
    """With its source and line turned into the path of that row, as in `games[2].result`."""
    row = f"[{error.line - 2}]" if error.line and error.line > 1 else ""
    field = "" if error.field in ("file", error.source) else error.field
    return InputError(error.cause, field, advice=error.advice).within(error.source + row)

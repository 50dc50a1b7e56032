"""XLSX, XLS and ODS as rows.

The library lays a sheet out in full, so two cells far apart can ask for gigabytes and end the
process. It therefore runs in a process of its own, `workbook_process.py`, with bounded memory.
A browser has no processes, and bounds its worker itself.
"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from elocalc.model import limits
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.content import NoGamesError
from elocalc.readers.formats.unpack import (
    UPLOAD_SECONDS,
    check_count,
    read_whole,
    too_large,
    too_slow,
)
from elocalc.readers.source import Source
from elocalc.readers.tables.grid import (
    MAX_COLUMNS,
    MAX_UPLOADED_CELLS,
    Row,
    Sheet,
    cell,
    check_cells,
)

if TYPE_CHECKING:
    from elocalc.readers.formats.workbook_process import Sheets

_PROCESS = Path(__file__).with_name("workbook_process.py")
_MEMORY = 400 * 1024 * 1024
_MEMORY_PER_LOCAL_BYTE = 200
_UNREADABLE = 3  # the process's exit status


def workbook_sheets(source: Source) -> list[Sheet]:
    upload = source.max_unpacked is not None
    data = read_whole(source, limits.MAX_UPLOAD_BYTES if upload else limits.MAX_UNPACKED_BYTES)
    memory = _MEMORY + (0 if upload else _MEMORY_PER_LOCAL_BYTE * len(data))
    cells = MAX_UPLOADED_CELLS if upload else memory // 32
    status, found = _rows(source, data, memory, cells)
    if status == _UNREADABLE:
        word = b"word/document.xml" in data or b"opendocument.text" in data[:200]
        raise (NoGamesError if word else InputError)(
            Message("It is not a spreadsheet, or is damaged or locked with a password."),
            "file",
            advice=Message("Save the table again as XLSX or CSV."),
        )
    if status:
        raise too_large(
            source, Message("Its sheets have more cells than fit in {size} MB.", size=memory >> 20)
        )
    check_count(
        source, sum(len(rows) for *_, rows in found), Message("It holds more than {limit:,} rows.")
    )
    check_cells(source, sum(len(rows) * _width(rows) for *_, rows in found))
    return [
        Sheet(_padded(rows), cell(name) if found[1:] else "", "", cell(name), hidden, first_column)
        for name, hidden, first_column, rows in found
    ]


def _rows(source: Source, data: bytes, memory: int, cells: int) -> tuple[int, "Sheets"]:
    if sys.platform == "emscripten":
        from elocalc.readers.formats.workbook_process import read_workbook

        return read_workbook(data, memory, cells)
    import subprocess

    try:
        done = subprocess.run(
            [sys.executable, "-P", _PROCESS, str(memory), str(cells)],
            input=data,
            capture_output=True,
            timeout=None if source.max_unpacked is None else UPLOAD_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise too_slow(source) from None
    return done.returncode, [] if done.returncode else json.loads(done.stdout)


def _padded(rows: list[tuple[int, list[str]]]) -> list[Row]:
    width = _width(rows)
    padded = (Row(line, [*map(cell, cells)] + [""] * (width - len(cells))) for line, cells in rows)
    return [row for row in padded if any(row.cells)]


def _width(rows: list[tuple[int, list[str]]]) -> int:
    return min(max((len(cells) for _, cells in rows), default=0), MAX_COLUMNS)

"""A workbook's filled rows as text. It imports nothing of ours, so that it starts fast as a script.

As a script it takes the most bytes of memory and the most cells as arguments, the workbook on
standard input, and gives JSON.
"""

import contextlib
import datetime
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Sequence

from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

UNREADABLE, TOO_LARGE = 3, 4
_MAX_CELL = 500
_BYTES_PER_CELL = 32
_ORDINARY_SPAN = 2_000_000  # cells
_SHARED = re.compile(rb"<si\b[^>]*/>|<si\b.*?</si>", re.DOTALL)
_CELL = re.compile(rb"<c\b([^>]*+)(?:(?<=/)>|>(.*?)</c>)", re.DOTALL)
_MARKUP = re.compile(rb"<f\b[^>]*(?<!/)>[^<]*|<[^>]*>|\xc2\xa0")

# Each sheet's name, whether it is hidden, its first column, and its rows with their numbers.
Sheets = list[tuple[str, bool, int, list[tuple[int, list[str]]]]]


def read_workbook(data: bytes, memory: int, cells: int) -> tuple[int, Sheets]:
    """A status, which is 0 if all is well, and the sheets."""
    try:
        return 0, _sheets(_without_strays(data, memory), cells)
    except MemoryError:
        return TOO_LARGE, []
    except BaseException as error:  # a panic in the library is not an Exception
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE, []


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value if value.value.startswith("#") else "#VALUE!"
    if isinstance(value, float):
        return f"{value:.15g}"  # all that a spreadsheet shows, without 1500.0
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return str(value)[:_MAX_CELL]


def _sheets(data: bytes, cells: int) -> Sheets:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    letters = 16 * cells
    for index, about in enumerate(book.sheets_metadata):
        sheet = book.get_sheet_by_index(index, load_merged_cells=False)
        if sheet.start is None or sheet.end is None:
            continue
        rows = []
        every_row: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for line, values in enumerate(every_row, 1):
            if values.count("") == len(values):
                continue
            texts = [_text(value) for value in values]
            while texts and not texts[-1].strip():
                texts.pop()
            cells, letters = cells - len(texts), letters - sum(map(len, texts))
            if min(cells, letters) < 0:
                raise MemoryError
            if texts:
                rows.append((line, texts))
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append((about.name, hidden, sheet.start[1], rows))
    return sheets


def _without_strays(data: bytes, memory: int) -> bytes:
    """The library lays a sheet out in full, so a space in an XLSX's last cell would take 500 GB."""
    if b"xl/worksheets/" not in data:
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        sheets = (name for name in names if name.startswith("xl/worksheets/"))
        wide = [name for name in sheets if _span(archive.read(name)) > _ORDINARY_SPAN]
        if not wide:
            return data
        shared = b"".join(archive.read(name) for name in names if "sharedstrings" in name.lower())
        blank = {b"%d" % at for at, text in enumerate(_SHARED.findall(shared)) if not _shown(text)}

        def kept(cell: re.Match[bytes]) -> bytes:
            value = _shown(cell[2] or b"")
            return b"" if not value or (b't="s"' in cell[1] and value in blank) else cell[0]

        trimmed = io.BytesIO()
        with zipfile.ZipFile(trimmed, "w") as copy:
            for name in names:
                part = _CELL.sub(kept, archive.read(name)) if name in wide else archive.read(name)
                if name in wide and _span(part) * _BYTES_PER_CELL > memory:
                    raise MemoryError
                copy.writestr(name, part)
    return trimmed.getvalue()


def _shown(xml: bytes) -> bytes:
    return _MARKUP.sub(b"", xml).strip()


def _span(sheet: bytes) -> int:
    """The cells from A1 to the last row and the furthest column."""
    last = re.compile(rb'<c r="[A-Z]+(\d{1,7})').match(sheet, max(sheet.rfind(b'<c r="'), 0))
    columns = set(re.findall(rb'<c r="([A-Z]{1,3})', sheet))
    furthest = max(columns, key=lambda letters: (len(letters), letters), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(furthest)))
    return int(last[1]) * width if last else 0


def _main(memory: int, cells: int) -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    status, sheets = read_workbook(sys.stdin.buffer.read(), memory, cells)
    sys.stdout.write(json.dumps(sheets))
    return status


if __name__ == "__main__":
    sys.exit(_main(*map(int, sys.argv[1:])))

"""A document for a terminal, a pipe or a text file."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from unicodedata import combining, east_asian_width

from elocalc.model.change import Check
from elocalc.model.message import Message
from elocalc.report.document import (
    Block,
    Checklist,
    Document,
    Facts,
    Paragraph,
    Stat,
    Table,
    Working,
)

Paint = Callable[[str, str], str]  # text, and its tone or "strong"

_WIDTH = 100
# Control characters drive a terminal, and direction overrides reorder what it shows.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MET = {True: "yes", False: "NO ", None: "?  "}  # as is


def safe(text: str) -> str:
    """Users' text, with nothing left in it that a terminal or XML would act on."""
    return text if text.isprintable() else _UNSAFE.sub("\ufffd", text)


def to_text(document: Document, paint: Paint = lambda text, tone: text) -> str:
    stats = _stats([*document.headline, *document.beside], paint)
    sections = [[paint(safe(document.title), "strong"), *_wrapped(document.lead, ""), *stats]]
    for block in document.blocks:
        if lines := list(_lines(block, paint)):
            sections.append([paint(safe(block.title), "strong"), *lines] if block.title else lines)
    if document.notes:
        notes = [line for note in document.notes for line in _wrapped(note.text, "- ")]
        sections.append([paint(Message("Notes"), "strong"), *notes])
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _lines(block: Block, paint: Paint) -> Iterator[str]:
    """Nothing for a chart."""
    if isinstance(block, Table):
        yield from _table(block, paint)
    elif isinstance(block, Facts):
        yield from _stats(block.stats, lambda text, tone: text)
    elif isinstance(block, Paragraph):
        yield from _wrapped(block.text, "")
    elif isinstance(block, Working):
        for step in block.steps:
            yield safe(f"  {step.text}  [{step.article}]" if step.article else f"  {step.text}")
    elif isinstance(block, Checklist):
        for check in block.checks:
            yield from _wrapped(_check(check), f"{_MET[check.met]}  ")


def _check(check: Check) -> str:
    needed = check.needed and Message("needs {amount}", amount=check.needed)
    reached = check.reached and Message("has {amount}", amount=check.reached)
    said = ", ".join(filter(None, [needed, reached]))
    return check.text + (said and f": {said}") + (check.article and f"  [{check.article}]")


def _wrapped(text: str, bullet: str) -> list[str]:
    first, rest = f"  {bullet}", " " * (2 + len(bullet))
    return textwrap.wrap(
        safe(text), _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _stats(stats: Sequence[Stat], paint: Paint) -> Iterator[str]:
    width = max((len(stat.label) for stat in stats), default=0)
    for stat in stats:
        value = paint(safe(stat.value), stat.tone or "strong")
        detail = stat.detail and f"  ({safe(stat.detail)})"
        yield f"  {safe(stat.label):{width}}  {value}{detail}"


def _table(table: Table, paint: Paint) -> Iterator[str]:
    cells = [*table.rows, table.footer] if table.footer else table.rows
    rows = [[(safe(column.label), "") for column in table.columns]]
    rows += [[(safe(cell.text), cell.tone) for cell in row] for row in cells]
    widths = [max(_width(text) for text, _ in column) for column in zip(*rows, strict=True)]
    for row in rows:
        line = ""
        for (text, tone), width, column in zip(row, widths, table.columns, strict=True):
            gap, shown = " " * (width - _width(text)), paint(text, tone) if tone else text
            line += f"  {gap}{shown}" if column.numeric else f"  {shown}{gap}"
        yield line.rstrip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in "WF" else not combining(c) for c in text)

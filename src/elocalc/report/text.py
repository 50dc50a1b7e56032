"""A document for a terminal, a pipe or a text file."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from unicodedata import combining, east_asian_width

from elocalc.model.change import Check
from elocalc.model.message import Joined, Message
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
from elocalc.report.voice import say

Paint = Callable[[str, str], str]  # text, and its tone or "strong"

_WIDTH = 100
# Control characters drive a terminal, and direction overrides reorder what it shows.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MET = {True: Message("yes"), False: Message("NO"), None: "?"}


def safe(text: str) -> str:
    """Users' text, with nothing left in it that a terminal or XML would act on."""
    return text if text.isprintable() else _UNSAFE.sub("\ufffd", text)


def shown(words: str) -> str:
    """Safe, and in the reader's language."""
    return safe(say(words))


def to_text(document: Document, paint: Paint = lambda text, tone: text) -> str:
    stats = _stats([*document.headline, *document.beside], paint)
    sections = [[paint(shown(document.title), "strong"), *_wrapped(document.lead, ""), *stats]]
    for block in document.blocks:
        if lines := list(_lines(block, paint)):
            sections.append([paint(shown(block.title), "strong"), *lines] if block.title else lines)
    if document.notes:
        notes = [line for note in document.notes for line in _wrapped(note.text, "- ")]
        sections.append([paint(shown(Message("Notes")), "strong"), *notes])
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
            yield f"  {shown(step.text)}{_article(step.article)}"
    elif isinstance(block, Checklist):
        for check in block.checks:
            yield from _wrapped(_check(check), f"{shown(_MET[check.met]):4} ")


def _check(check: Check) -> str:
    needed = check.needed and Message("needs {amount}", amount=check.needed)
    reached = check.reached and Message("has {amount}", amount=check.reached)
    return shown(Joined(": ", [check.text, Joined(", ", [needed, reached])])) + _article(
        check.article
    )


def _article(article: str) -> str:
    return article and f"  [{shown(article)}]"


def _wrapped(text: str, bullet: str) -> list[str]:
    first, rest = f"  {bullet}", " " * (2 + len(bullet))
    return textwrap.wrap(
        shown(text), _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _stats(stats: Sequence[Stat], paint: Paint) -> Iterator[str]:
    width = max((len(shown(stat.label)) for stat in stats), default=0)
    for stat in stats:
        value = paint(shown(stat.value), stat.tone or "strong")
        detail = stat.detail and f"  ({shown(stat.detail)})"
        yield f"  {shown(stat.label):{width}}  {value}{detail}"


def _table(table: Table, paint: Paint) -> Iterator[str]:
    cells = [*table.rows, table.footer] if table.footer else table.rows
    rows = [[(shown(column.label), "") for column in table.columns]]
    rows += [[(shown(cell.text), cell.tone) for cell in row] for row in cells]
    widths = [max(_width(text) for text, _ in column) for column in zip(*rows, strict=True)]
    for row in rows:
        line = ""
        for (text, tone), width, column in zip(row, widths, table.columns, strict=True):
            gap, painted = " " * (width - _width(text)), paint(text, tone) if tone else text
            line += f"  {gap}{painted}" if column.numeric else f"  {painted}{gap}"
        yield line.rstrip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in "WF" else not combining(c) for c in text)

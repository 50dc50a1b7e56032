"""Columns that are set apart by spaces alone: each word goes to the heading above it."""

import re
from collections.abc import Iterator, Mapping

from elocalc.model.languages import key
from elocalc.readers.headings import SIDES, is_one_heading, label, name_columns
from elocalc.readers.tables.grid import MAX_COLUMNS, Row, cell

Span = tuple[int, int, str]

_WORD = re.compile(r"[^\s|]+")
_WITH_INDEX = re.compile(r"\b(\d{3,4}) - ([2-9]|[1-9]\d\d?)\b(?![.,])")  # `1887 - 44`
_NAMES = ("player", "opponent", "winner", "loser", *SIDES)
_MAX_LINE = 2000


def heading_spans(line: str, named: Mapping[str, str]) -> list[Span]:
    """The headings and where they stand, or none if this is no line of headings."""
    spans: list[Span] = []
    for start, end, word in _words(line)[:MAX_COLUMNS]:
        if spans and start == spans[-1][1] + 1:
            joined = f"{spans[-1][2]} {word}"
            numbered_round = word.isdigit() and label(spans[-1][2]).what == "round"
            chosen = key(joined) in map(key, named.values())
            if numbered_round or chosen or is_one_heading(joined):
                spans[-1] = (spans[-1][0], end, joined)
                continue
        spans.append((start, end, word))
    known = [name for name in name_columns([word for *_, word in spans], named) if name]
    words = sum(not any(map(str.isdigit, word)) for *_, word in spans)
    mostly_known = len(set(known)) >= 2 and 2 * len(known) > words
    return spans if mostly_known and {*known} & {*_NAMES, "result"} else []


def rows(lines: list[str], named: Mapping[str, str]) -> Iterator[Row]:
    lines = [line[:_MAX_LINE].expandtabs() for line in lines]
    # Some programs pad names to a number of bytes, which makes the lines' byte counts agree.
    in_bytes = len({len(_as_bytes(line)) for line in lines}) < len(set(map(len, lines)))
    spans: list[Span] = []
    names: list[str] = []
    for number, line in enumerate(lines, 1):
        words = _words(line)
        if not words:
            continue
        if (not spans or words[0][2].lower() == spans[0][2].lower()) and (
            found := heading_spans(line, named)
        ):
            spans = _apart(found, lines[number : number + 1])
            cells = [word for *_, word in spans]
            names = name_columns(cells, named)
        elif not spans:
            cells = [line]
        elif "  " not in line.strip() and not _stands_under(words, spans):
            cells = _in_order([word for *_, word in words], names)
        else:
            if in_bytes and not line.isascii():
                places = _words(_as_bytes(line))
                words = [(*at[:2], word[2]) for at, word in zip(places, words, strict=False)]
            cells = _by_position(words, spans, names)
        yield Row(number, [cell(each) for each in cells])


def _apart(spans: list[Span], below: list[str]) -> list[Span]:
    """`opponent rating` is two headings where a name stands under it."""
    start, end, heading = spans[0]
    name, _, rating = heading.partition(" ")
    two = name_columns([name, rating]) == ["opponent", "rating"]
    if two and "".join(below).strip()[:1].isalpha():
        return [(start, start + len(name), name), (end - len(rating), end, rating), *spans[1:]]
    return spans


def _words(line: str) -> list[Span]:
    return [(word.start(), word.end(), word[0]) for word in _WORD.finditer(line)]


def _as_bytes(line: str) -> str:
    """A stand-in with one letter for each byte."""
    return re.sub(r"[^\x00-\x7f\s]", lambda c: "x" * len(c[0].encode(errors="replace")), line)


def _stands_under(words: list[Span], spans: list[Span]) -> bool:
    return {start for start, _, _ in spans} <= {start for start, _, _ in words}


def _in_order(words: list[str], names: list[str]) -> list[str]:
    """Typed without alignment: spare words belong to the name, if there is just one."""
    joined = _WITH_INDEX.sub(r"\1-\2", " ".join(words)).split()
    words = joined if len(joined) >= len(names) else words
    places = [index for index, name in enumerate(names) if name in _NAMES]
    spare = len(words) - len(names)
    if not any(word[0].isdigit() for word in words) and spare < 0:
        return [" ".join(words)]
    if spare > 0 and len(places) == 1:
        first, last = places[0], places[0] + spare + 1
        return [*words[:first], " ".join(words[first:last]), *words[last:]]
    return words


def _by_position(words: list[Span], spans: list[Span], names: list[str]) -> list[str]:
    cells: list[list[str]] = [[] for _ in spans]
    column = previous_end = 0
    for start, end, word in words:
        nearest = column
        while nearest + 1 < len(spans) and _gap(start, end, spans[nearest + 1]) <= _gap(
            start, end, spans[nearest]
        ):
            nearest += 1
        in_name = names[column] in _NAMES and cells[column] and not word[0].isdigit()
        runs_on = start == previous_end + 1 or word.startswith("(")
        in_rating = _WITH_INDEX.fullmatch(" ".join([*cells[column], word]))
        if not (((in_name and runs_on) or in_rating) and _gap(start, end, spans[nearest]) >= 0):
            column = nearest
        cells[column].append(word)
        previous_end = end
    return [" ".join(each) for each in cells]


def _gap(start: int, end: int, span: Span) -> int:
    """Negative where the word and the heading overlap."""
    return max(start, span[0]) - min(end, span[1])

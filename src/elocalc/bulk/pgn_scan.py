"""A compiled pass over PGN in its export layout: a tag to a line, and then the moves."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from elocalc.bulk.compiling import compiled

SEPARATOR = "\x1f"

Bytes = NDArray[np.uint8]

_LF, _CR, _SPACE, _QUOTE, _STAR, _SEMICOLON, _OPEN, _CLOSE, _COMMENT, _END_COMMENT = b'\n\r "*;[]{}'
_A, _Z, _ZERO, _NINE, _UNDERSCORE = b"az09_"
_SEPARATOR, _LOWER = ord(SEPARATOR), 0x20
_STRIDE = 128  # bytes that are searched at once
_OPENING = 100  # bytes of move text, which hold two moves and their comments
_ODD = -1  # in place of a position, where the layout is another
# A game's first byte, its line (counted from 0), and where its moves start.
_PLACE = np.dtype([(name, np.int64) for name in ("start", "line", "moves")])


class Scanner:
    """Gives columns only to the tags that the file has shown, which are few of those wanted."""

    def __init__(self, tags: tuple[str, ...]) -> None:
        self._tags = {_key(np.frombuffer(tag.encode(), np.uint8), 0, len(tag)): tag for tag in tags}
        self._keys, self._shown = np.array([*self._tags]), 0  # those shown come first

    def scan(self, data: bytes) -> tuple[bytes, list[str], NDArray[Any]] | None:
        """A line for each game, its tags, and the places of the games and of the end.

        A line has the start of the move text, its last word, and the values of the tags.
        None if any game is odd.
        """
        rows, places = np.empty(2 * len(data), np.uint8), np.empty(len(data) // 32 + 2, _PLACE)
        text, before = np.frombuffer(data, np.uint8), -1
        while before < self._shown:  # a new tag widens the lines, so that all are written again
            before = self._shown
            count, size, self._shown = _scan(text, self._keys, before, rows, places)
        tags = [self._tags[key] for key in self._keys[: self._shown]]
        return (rows[:size].tobytes(), tags, places[: count + 1]) if count > 0 else None


def _key(data: Bytes, start: int, end: int) -> int:
    """A word as a number, whatever its case."""
    key = 0
    for at in range(start, end):
        key = (key * 131 + (int(data[at]) | _LOWER)) & (2**55 - 1)
    return key


def _after_name(data: Bytes, start: int) -> int:
    """The place of the quotation mark in `[Name "`."""
    for at in range(start + 1, len(data) - 1):
        byte = data[at]
        if not (_A <= byte | _LOWER <= _Z or _ZERO <= byte <= _NINE or byte == _UNDERSCORE):
            named = data[start] == _OPEN and at > start + 1 and byte == _SPACE
            return at + 1 if named and data[at + 1] == _QUOTE else _ODD
    return _ODD


def _tags(
    data: Bytes, at: int, keys: NDArray[Any], shown: int, spans: NDArray[Any]
) -> tuple[int, int]:
    """Note where each wanted value starts and ends. Returns where the moves start, and `shown`."""
    first = 0
    while data[at] == _OPEN:
        start = end = _after_name(data, at) + 1
        quotes = brackets = 0
        while end < len(data) and data[end] >= _SPACE:
            quotes += data[end] == _QUOTE
            brackets += data[end] == _CLOSE
            end += 1
        if not start or end + 2 >= len(data):
            return _ODD, shown
        key, at = _key(data, at + 1, start - 2), end + 1 + (data[end] == _CR)
        closed = end - 2 >= start and data[end - 2] == _QUOTE and data[end - 1] == _CLOSE
        if not closed or data[at - 1] != _LF or (quotes > 1 and brackets > 1) or key == first:
            return _ODD, shown
        first = first or key
        for column in range(len(keys)):
            if keys[column] == key:
                if column >= shown:
                    keys[column], keys[shown] = keys[shown], key
                    column, shown = shown, shown + 1
                if spans[2 + column, 0]:
                    return _ODD, shown
                spans[2 + column, 0], spans[2 + column, 1] = start, end - 2
                break
    while at < len(data) - 1 and data[at] <= _SPACE:
        at += 1
    are_moves = _ZERO <= data[at] <= _NINE or data[at] in (_COMMENT, _STAR)
    return at if first and are_moves else _ODD, shown


def _next_game(data: Bytes, start: int) -> int:
    """Move text seldom has a quotation mark or a semicolon, so the next should be a tag's."""
    mark = start
    while mark + _STRIDE <= len(data):
        found = np.uint8(0)
        for at in range(mark, min(mark + _STRIDE, len(data))):
            byte = data[np.uint64(at)]  # without a branch or a signed index, it is vectorised
            found = np.uint8(found + ((byte == _QUOTE) | (byte == _SEMICOLON)))
        if found:
            break
        mark += _STRIDE
    while mark < len(data) and data[mark] != _QUOTE and data[mark] != _SEMICOLON:
        mark += 1
    brace = line = mark
    while brace > start and data[brace - 1] != _COMMENT and data[brace - 1] != _END_COMMENT:
        brace -= 1
    while line > start and data[line - 1] != _LF:
        line -= 1
    is_a_tag = line == len(data) or (line > start and _after_name(data, line) == mark)
    return line if is_a_tag and data[brace - 1] != _COMMENT else _ODD


def _line_ends(data: Bytes, start: int, end: int) -> int:
    count = np.int32(0)  # a narrow sum takes more bytes at once
    for at in range(start, end):
        count = np.int32(count + (data[np.uint64(at)] == _LF))
    return count  # type: ignore[return-value]  # Numba has no int() of this width


@compiled(_key, _after_name, _tags, _next_game, _line_ends)
def _scan(
    data: Bytes, keys: NDArray[Any], shown: int, rows: Bytes, places: NDArray[Any]
) -> tuple[int, int, int]:
    spans = np.zeros((len(keys) + 2, 2), np.int64)
    start = line = size = 0
    while start < len(data) - 1 and data[start] <= _SPACE:
        line += data[start] == _LF
        start += 1
    for count in range(len(places)):
        place = places[count]
        place.start, place.line = start, line
        if start == len(data):
            return count, size, shown
        moves, shown = _tags(data, start, keys, shown, spans)
        place.moves = moves
        last = end = _next_game(data, moves) if moves >= 0 else _ODD
        if end < 0 or size + moves - start + len(spans) + 2 * _OPENING > len(rows):
            break
        while data[last - 1] <= _SPACE:
            last -= 1
        word = last
        while word > max(moves, last - _OPENING) and data[word - 1] > _SPACE:
            word -= 1
        spans[0, 0], spans[0, 1] = moves, min(last, moves + _OPENING)
        spans[1, 0], spans[1, 1] = word, last
        for column in range(2 + shown):
            for at in range(spans[column, 0], spans[column, 1]):
                rows[size] = max(data[at], _SPACE)
                size += 1
            spans[column, 0] = spans[column, 1] = 0
            rows[size] = _SEPARATOR if column <= shown else _LF
            size += 1
        line += _line_ends(data, start, end)
        start = end
    return _ODD, 0, shown

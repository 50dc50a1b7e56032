"""A compiled pass over PGN in its export layout: a tag to a line, and then the moves.

It stops at the first game that is laid out in any other way, which is left to the readers.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from elocalc.bulk.compiling import compiled

SEPARATOR = "\x1f"
DECIDED = ("1-0", "0-1", "1/2-1/2")

Bytes = NDArray[np.uint8]

_LF, _CR, _SPACE, _QUOTE, _PERCENT, _STAR, _SEMICOLON, _VARIATION = b'\n\r "%*;('
_OPEN, _CLOSE, _COMMENT, _END_COMMENT, _UNDERSCORE = b"[]{}_"
_A, _H, _Z, _ZERO, _ONE, _EIGHT, _NINE = b"ahz0189"
_SEPARATOR, _LOWER = ord(SEPARATOR), 0x20
_STRIDE = 128  # bytes that are searched at once
_SHORT, _ODD = -1, -2  # in place of a position: the data ends first, or the layout is another

# A game's first byte and line (counted from 0), where its moves start, where its row does, and
# whether it plainly has a move by each side, and one result in its tag and after its moves.
_PLACE = np.dtype([(name, np.int64) for name in ("start", "line", "moves", "row", "plain")])


class Scanned(NamedTuple):
    rows: bytes  # a line for each game, with its tags' values
    places: NDArray[Any]  # of each game, and of the one that follows them
    odd: bool  # more data would not take the pass further


class Scanner:
    def __init__(self, tags: tuple[str, ...], size: int) -> None:
        """`size` is that of the longest data to be scanned."""
        self._keys, self._decided = _keys(tags), _keys(DECIDED)
        self._result = tags.index("Result")
        self._rows = np.empty(size, np.uint8)
        self._places = np.empty(size // 64 + 3, _PLACE)

    def scan(self, data: Bytes) -> Scanned:
        """The last whole game is held back: beside it, a game that is cut short can be told."""
        count, odd = _scan(data, self._keys, self._result, self._decided, self._rows, self._places)
        places = self._places[: max(count, 1)]
        return Scanned(self._rows[: places[-1]["row"]].tobytes(), places, odd)


def _keys(words: tuple[str, ...]) -> NDArray[np.int64]:
    return np.array([_key(np.frombuffer(each.encode(), np.uint8), 0, len(each)) for each in words])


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
    return _SHORT


def _tags(data: Bytes, at: int, keys: NDArray[Any], values: NDArray[Any]) -> int:
    """Note where each wanted value starts and ends. Returns where the moves start."""
    for column in range(len(keys)):
        values[column, 0] = values[column, 1] = 0
    first = 0
    while data[at] == _OPEN:
        start = end = _after_name(data, at) + 1
        if start <= 0:
            return start - 1
        quotes = brackets = 0
        while end < len(data) and data[end] >= _SPACE:
            quotes += data[end] == _QUOTE
            brackets += data[end] == _CLOSE
            end += 1
        if end + 2 >= len(data):
            return _SHORT
        key, at = _key(data, at + 1, start - 2), end + 1 + (data[end] == _CR)
        closed = end - 2 >= start and data[end - 2] == _QUOTE and data[end - 1] == _CLOSE
        if not closed or data[at - 1] != _LF or (quotes > 1 and brackets > 1) or key == first:
            return _ODD
        first = first or key
        for column in range(len(keys)):
            if keys[column] == key:
                if values[column, 0]:
                    return _ODD
                values[column, 0], values[column, 1] = start, end - 2
    while at < len(data) and (data[at] == _LF or data[at] == _CR or data[at] == _SPACE):
        at += 1
    if at == len(data):
        return _SHORT
    byte = data[at]
    return at if first and (_ZERO <= byte <= _NINE or byte in (_COMMENT, _STAR)) else _ODD


def _next_mark(data: Bytes, at: int) -> int:
    """The next quotation mark or semicolon, of which move text has few."""
    while at + _STRIDE <= len(data):
        found = False
        for step in range(_STRIDE):  # without a branch or a signed index, it is vectorised
            byte = data[np.uint64(at + step)]
            found |= (byte == _QUOTE) | (byte == _SEMICOLON)
        if found:
            break
        at += _STRIDE
    while at < len(data) and data[at] != _QUOTE and data[at] != _SEMICOLON:
        at += 1
    return at if at < len(data) else _SHORT


def _next_game(data: Bytes, at: int) -> int:
    while True:
        brace = mark = _next_mark(data, at)
        if mark < 0:
            return _SHORT
        while brace >= at and data[brace] != _COMMENT and data[brace] != _END_COMMENT:
            brace -= 1
        if brace < at or data[brace] == _END_COMMENT:
            start = mark
            while start > at and data[start - 1] != _LF:
                start -= 1
            return start if start > at and _after_name(data, start) == mark else _ODD
        at = mark
        while at < len(data) and data[at] != _END_COMMENT:
            if data[at] == _COMMENT:  # the comment may lack its end
                return _ODD
            at += 1


def _line_ends(data: Bytes, start: int, end: int) -> int:
    count = np.int32(0)
    for at in range(start, end):
        count = np.int32(count + (data[np.uint64(at)] == _LF))
    return count  # type: ignore[return-value]  # Numba has no int() of this width


def _both_move(data: Bytes, start: int, end: int) -> bool:
    """Whether two words name a square, outside comments and before any variation."""
    commented = counted = False
    count = 0
    for at in range(start, end - 1):
        byte = data[at]
        if commented or byte == _COMMENT:
            commented, counted = byte != _END_COMMENT, False
        elif byte in (_VARIATION, _PERCENT):
            break
        elif byte <= _SPACE:
            counted = False
        elif not counted and _A <= byte <= _H and _ONE <= data[at + 1] <= _EIGHT:
            counted, count = True, count + 1
            if count == 2:
                return True
    return False


def _last_word(data: Bytes, start: int, end: int) -> int:
    while end > start and data[end - 1] <= _SPACE:
        end -= 1
    at = end
    while at > max(start, end - 16) and data[at - 1] > _SPACE:
        at -= 1
    return _key(data, at, end)


@compiled(_key, _after_name, _tags, _next_mark, _next_game, _line_ends, _both_move, _last_word)
def _scan(
    data: Bytes,
    keys: NDArray[Any],
    told: int,
    decided: NDArray[Any],
    rows: Bytes,
    places: NDArray[Any],
) -> tuple[int, bool]:
    values = np.empty((len(keys), 2), np.int64)
    start = line = used = 0
    for count in range(len(places)):
        place = places[count]
        place.start, place.line, place.row = start, line, used
        moves = place.moves = _tags(data, start, keys, values)
        end = _next_game(data, moves) if moves >= 0 else moves
        if end < 0 or used + moves - start + len(keys) >= len(rows):
            return count, end == _ODD
        result = _key(data, values[told, 0], values[told, 1])
        place.plain = (
            result in (decided[0], decided[1], decided[2])
            and result == _last_word(data, moves, end)
            and _both_move(data, moves, end)
        )
        for column in range(len(keys)):
            for at in range(values[column, 0], values[column, 1]):
                rows[used] = data[at]
                used += 1
            rows[used] = _SEPARATOR if column + 1 < len(keys) else _LF
            used += 1
        line += _line_ends(data, start, end)
        start = end
    return len(places), False

"""PGN's tags, streamed in flat memory without replaying a move.

The games of a file have much the same tags in the same order, so one pattern, learnt from its
first games, reads all of a game's tags at once. What does not fit takes the general path,
`_any_tags`, and teaches the pattern.
"""

import re
import time
from collections.abc import Iterator, Sequence

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message
from elocalc.readers.formats.pgn_layouts import Layouts
from elocalc.readers.formats.text import open_text
from elocalc.readers.formats.unpack import UPLOAD_SECONDS, too_large, too_slow
from elocalc.readers.source import Source

_BLOCK = 256 * 1024
_MAX_GAME = 8 * 1024 * 1024

_NAME = r"\[[ \t]*(\w[\w-]*)"
# Programs also write `[BlackKind: "human"]`, `[White Elo "2000"]` and `[Round 3]`.
_TAG = re.compile(
    rf'{_NAME}(?:([^"\[\]\n]{{0,40}})"(.{{0,4000}}?)"[ \t]*\](?!")|([^"\]\n]{{0,200}})\])'
)
_ODD_TAG = re.compile(r"\[(?!%)[ \t]*(\w*)[^\n\[]{0,4000}\](?=[ \t]*\n)")
_TAG_START = re.compile(rf'{_NAME}[^"\[\]\n]{{0,40}}"')
_GAP = re.compile(r"(?:[\s\ufeff]+|(?<=\n)%.*|;.*)*+")
_ESCAPE = re.compile(r'\\(["\\])')
_SWALLOWED_GAME = re.compile(r'(?:1-0|0-1|1/2|\*)\s*\n\[\w+ "')
_COMMENT = re.compile(r"\{[^}]*\}?|;.*|^%.*", re.MULTILINE)
_ENDING = re.compile(r"(?<![\w/-])(?:1-0|0-1|1/2-1/2|1/2|½-½|\*)(?![\w/-])")
_FILE = "[a-hасе]"  # with the Cyrillic letters that look like a, c and e
_MOVE = rf"(?<![\w$])(?:[^\W\d]?{_FILE}?[1-8]?[x:-]?{_FILE}[1-8]|O-O)"
_TOKEN = re.compile(rf"{_COMMENT.pattern}|([()]|\d\s*\.\.\.|{_MOVE})", re.MULTILINE)
TWO_MOVES = re.compile(
    r"\s*+(?:\{[^}]*+\}\s*+)?1\. ?[a-hN][a-h1-8]++\s++"
    r"(?:\{[^}]*+\}\s*+)?(?:1\.\.\. ?)?[a-hN][a-h1-8]"
)


def read_tags(
    source: Source, tags: Sequence[str], *, encoding: str | None = None, lines: bool = False
) -> Iterator[tuple[tuple[str, ...], str, int]]:
    """For each game: the values of two or more `tags` ("" if missing), its move text, its line.

    Counting lines takes time, so the line is 0 unless `lines` is set.
    """
    layouts = Layouts([tag.lower() for tag in tags])
    match, pick = layouts.current
    text, start, ended, started = "\n", 1, False, False
    line, counted = 0, 0  # text[counted] is on this line
    moves = earlier_moves = ""
    deadline = time.monotonic() + UPLOAD_SECONDS
    with open_text(source, encoding) as stream:
        while not ended:
            block = stream.read(max(_BLOCK, len(text) - start))
            ended = not block
            text += block or "\n\n"
            try:
                if not started:
                    first = _next_game(text, start, ended)
                    started, start = first >= 0, max(first, start)
                while started and start < len(text):
                    fitted = match(text, start)
                    if not fitted and (fitted := layouts.other_fit(text, start)):
                        match, pick = layouts.current
                    end = fitted.end() if fitted else start
                    following = _next_game(text, end, ended) if fitted else -1
                    if (
                        fitted
                        and following >= 0
                        and text.find("\\", start, end) < 0
                        # Other tags straight after a blank line may be more of the same game.
                        and (following > end or text.startswith(text[start : start + 7], end))
                    ):
                        values = pick(fitted.groups(""))
                    else:
                        found, end = _any_tags(text, start, ended, layouts.wanted)
                        following = _next_game(text, end, ended) if found else -1
                        if following < 0:
                            break
                        values = tuple([found.get(tag, "") for tag in layouts.wanted])
                        if not fitted:
                            layouts.learn(text[start:end])
                            match, pick = layouts.current
                    earlier_moves, moves = moves, text[end:following]
                    if following == len(text) and ending(earlier_moves) and not _has_end(moves):
                        raise _BrokenError(start, Message("The file is cut short in this game."))
                    if lines:
                        line += text.count("\n", counted, start)
                        counted = start
                    yield values, moves, line
                    start = following
            except _BrokenError as error:
                position, cause = error.args
                if not lines:  # read it again, this time counting
                    for _ in read_tags(source, tags, encoding=encoding, lines=True):
                        pass
                raise InputError(
                    cause,
                    "file",
                    source=source.name,
                    line=line + text.count("\n", counted, position),
                    advice=Message("Correct it, or export the file again."),
                ) from None
            if len(text) - start > _MAX_GAME:
                raise too_large(
                    source,
                    Message("One game or comment is larger than {size} MB.", size=_MAX_GAME >> 20),
                )
            if source.max_unpacked is not None and time.monotonic() >= deadline:
                raise too_slow(source)  # a small archive can hold minutes of brackets and quotes
            if lines:
                line += text.count("\n", counted, start)
            text, start, counted = text[start - 1 :], 1, 1


def plies(moves: str) -> int:
    """0 for a game without a move, 1 if White alone has moved, and 2 for any longer one."""
    if TWO_MOVES.match(moves):
        return 2
    depth = count = 0
    for found in _TOKEN.finditer(moves):
        token = found[1]
        depth += (token == "(") - (token == ")")
        if token and token != ")" and not depth:
            count += 1  # the dots of `12...` stand for White's move
            if count == 2:
                break
    return count


def ending(moves: str) -> str:
    """The result that closes the move text, if there is one."""
    last = moves[-16:].split()[-1:]
    if last and _ENDING.fullmatch(last[0]):
        return last[0]
    found = _ENDING.findall(_COMMENT.sub(" ", moves))
    return str(found[-1]) if found else ""


def _has_end(moves: str) -> bool:
    """Programs also close a forfeit in ways of their own."""
    return bool(ending(moves)) or moves.strip() in ("0-0", "+-", "-+", "+--", "--+", "+/-", "-/+")


class _BrokenError(Exception):
    """A position in the text at hand, and what is wrong there."""


def _any_tags(
    text: str, position: int, ended: bool, wanted: Sequence[str]
) -> tuple[dict[str, str], int]:
    """A game's tags and where they end; no tags if more text is needed to tell."""
    found: dict[str, str] = {}
    while True:
        # The tags up to a blank line join the game unless they repeat one of its own.
        block: dict[str, str] = {}
        end = after = _skip_gap(text, position)
        while tag := _tag(text, after, wanted):
            name, value, tag_end = tag
            if name in found:
                return found, position
            if name in block and (name == next(iter(block)) or name == "white"):
                return found | block, end
            block |= {name: value} if name else {}
            end, after = tag_end, _skip_gap(text, tag_end)
            if text.count("\n", end, after) > 1:
                break
        else:
            if not ended and text.find("\n", after) < 0:
                return {}, position
            if text.startswith("[", after) and not text.startswith("[%", after):
                broken = quote(text[after : after + 80].partition("\n")[0])
                raise _BrokenError(
                    after, Message("The tag {tag} is cut short or broken.", tag=broken)
                )
            return found | block, end if block else position
        found |= block
        position = end


def _tag(text: str, position: int, wanted: Sequence[str]) -> tuple[str, str, int] | None:
    """A tag's name, value and end. One that is malformed but not `wanted` has no name."""
    if tag := _TAG.match(text, position):
        name = tag[1] + "".join(filter(str.isalnum, tag[2] or ""))
        value = _ESCAPE.sub(r"\1", tag[3]) if tag[3] else (tag[4] or "").strip(" \t:='“”„")
        return name.lower(), value, tag.end()
    odd = _ODD_TAG.match(text, position)
    return ("", "", odd.end()) if odd and odd[1].lower() not in wanted else None


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _next_game(text: str, position: int, ended: bool) -> int:
    """Where the next tag outside a comment starts; -1 if more text is needed to tell.

    It jumps from one quotation mark or semicolon to the next, as move text has few of them.
    """
    mark = -1
    while True:
        if mark < position:
            mark = text.find('"', position)
            if mark < 0:
                if not ended:
                    return -1
                mark = len(text)
        semicolon = text.find(";", position, mark)
        stop = mark if semicolon < 0 else semicolon
        brace = text.rfind("{", position, stop)
        if brace >= 0 and text.find("}", brace, stop) < 0:
            position = text.find("}", stop) + 1
            if not position and not ended:
                return -1
            second = text.find("{", stop, position)
            if not position or (second >= 0 and _SWALLOWED_GAME.search(text, brace, second)):
                raise _BrokenError(
                    brace, Message("This comment is cut short: it has no closing {sign}.", sign="}")
                )
        elif semicolon >= 0:
            position = text.find("\n", semicolon)
            if position < 0:
                return -1
        elif mark == len(text):
            cut = text.rfind("\n[", position)
            return cut + 1 if cut >= 0 and text[cut + 2 :].strip().isalpha() else mark
        else:
            bracket = text.rfind("[", position, mark)
            if bracket >= 0 and _TAG_START.match(text, bracket):
                if text[bracket - 1] == "\n":
                    return bracket
                if not text.startswith("%", text.rfind("\n", max(bracket - 200, 0), bracket) + 1):
                    return bracket
            position = mark + 1

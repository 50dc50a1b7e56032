"""A site's games as JSON: one on each line, a list of them, or an object with `games`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.content import Content
from elocalc.readers.formats.pgn import TAGS, read_tagged
from elocalc.readers.formats.text import read_text
from elocalc.readers.options import Options
from elocalc.readers.sites.registry import tags_of
from elocalc.readers.source import Source

# What stands between two games. The brackets of a list are passed over, so that lines are known.
_BETWEEN = re.compile(r'(?:[\s,\[]|\](?:\s*\})?|\{\s*"games"\s*:)*+')
_OPENS_A_LIST = re.compile(r'\s*(?:\[|\{\s*"games")')


def read_json_export(source: Source, options: Options) -> Content:
    games = (
        (_values(game, line), "", line)
        for game, line in _objects(read_text(source, options.encoding))
    )
    content = read_tagged(source, games, options)
    # Each game says how it ended, so no moves are needed to tell a forfeit.
    content.notes = [note for note in content.notes if note.code != "forfeits_unseen"]
    return content


def _objects(text: str) -> Iterator[tuple[Any, int]]:
    decoder, start, end, line = json.JSONDecoder(), 0, 0, 1
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            game, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            raise _unreadable(line) from None
        yield game, line
    if _OPENS_A_LIST.match(text) and "]" not in text[end:]:
        raise _unreadable(line)


def _values(game: Any, line: int) -> tuple[str, ...]:
    try:
        tags = tags_of(game)
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError, OSError):
        tags = None  # a field is missing, or of another type
    if tags is None:
        raise _unreadable(line)
    return tuple("" if tags.get(tag) is None else str(tags[tag]) for tag in TAGS)


def _unreadable(line: int) -> InputError:
    cause = Message("A game here is cut short, or is not as Lichess or Chess.com writes it.")
    return InputError(cause, "file", line=line, advice=Message("Download the games again."))

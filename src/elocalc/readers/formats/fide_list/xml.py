"""The XML list, read one player at a time."""

import re
from collections import deque
from collections.abc import Iterator
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.formats.fide_list.player import (
    POOLS,
    BadLine,
    ListedPlayer,
    RowError,
    listed_player,
    listed_rating,
)

# Entities can be declared only in a document type, which can come only before the root.
START = re.compile(
    r"(?>\s+|<\?.*?\?>|<!--.*?-->)*(?:<playerslist[\s>/]|(?P<doctype><!DOCTYPE(?=.*playerslist)))",
    re.DOTALL | re.IGNORECASE,
)
_DECLARATION = re.compile(r"^\ufeff?(\s*)<\?xml.*?\?>")
_PLAYER = re.compile(r"<player(?=[\s>/])")
_BLOCK = 64 * 1024
_LONGEST_PLAYER = 3  # blocks
_LONGEST_FIGURE = 20


class XmlLayout:
    """The elements of one file. `pool` is that of a list whose elements name none."""

    month = None

    def __init__(self, start: re.Match[str], pool: str) -> None:
        if start["doctype"]:
            raise InputError(
                Message("It has a document type or XML entities, which FIDE's list never has."),
                "file",
                advice=Message("Download the list again."),
            )
        sample = start.string.lower()
        named = {each: f"{each}_" for each in POOLS if f"<{each}_rating" in sample}
        plain = {"standard" if named else pool: ""} if "<rating" in sample or not named else {}
        self._prefixes = plain | named
        self.pools = tuple(self._prefixes)
        self.names_pools = bool(named)

    def rows(self, stream: TextIO) -> Iterator[ListedPlayer | BadLine]:
        for element, line in _players(stream):
            text = {child.tag: child.text or "" for child in element}
            try:
                yield self._player(text.get("fideid") or element.get("FIDEID", ""), text)
            except RowError as error:
                yield BadLine(line, error.args[0])

    def _player(self, fide_id: str, text: dict[str, str]) -> ListedPlayer:
        def figure(name: str) -> str:
            return text.get(name, "").strip()[:_LONGEST_FIGURE]

        flag = figure("flag")
        ratings = {
            pool: listed_rating(
                pool,
                figure(f"{prefix}rating"),
                figure(f"{prefix}games"),
                figure(f"{prefix}k"),
                flag,
            )
            for pool, prefix in self._prefixes.items()
        }
        get = text.get
        return listed_player(
            fide_id,
            get("name", ""),
            get("country", ""),
            get("sex", ""),
            get("title", ""),
            get("w_title", ""),
            figure("birthday"),
            ratings,
        )


def _players(stream: TextIO) -> Iterator[tuple[Element, int]]:
    """Each player and their line. The tree is built in C, and emptied after every block."""
    builder = TreeBuilder()
    document = builder.start("document", {})
    parser = XMLParser(target=builder)
    lines: deque[int] = deque()
    line, waited, first, ended = 1, 0, True, False
    while not ended:
        block = stream.read(_BLOCK) + stream.readline(_BLOCK)
        # The text is decoded already, whatever encoding its declaration names.
        block, first, ended = _DECLARATION.sub(r"\1", block) if first else block, False, not block
        for before in _PLAYER.split(block):
            line += before.count("\n")
            lines.append(line)
        lines.pop()
        try:
            parser.close() if ended else parser.feed(block)
        except ParseError as error:
            raise _broken(error.position[0]) from None
        waited += 1
        for root in document:
            whole = root[: len(root) - (not ended)]
            del root[: len(whole)]
            for element in whole:
                if element.tag == "player":
                    waited = 0
                    yield element, lines.popleft() if lines else line
                elif element.find(".//player") is not None:
                    raise _broken(line)
        if waited > _LONGEST_PLAYER:
            raise InputError(
                Message("A long part of the XML holds no player."),
                "file",
                advice=Message("Download the list again."),
            )


def _broken(line: int | None) -> InputError:
    return InputError(
        Message("The XML is broken or cut short."),
        "file",
        line=line,
        advice=Message("Download the list again."),
    )

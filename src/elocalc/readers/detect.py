"""The one way in: a file's format is told by its content, never by its name."""

import re
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from elocalc.model.change import Note
from elocalc.model.columns import BadRow
from elocalc.model.errors import InputError
from elocalc.model.identity import Named
from elocalc.model.message import Joined, Message
from elocalc.model.tournament import Reading
from elocalc.readers import addresses
from elocalc.readers.content import Content, NoGamesError
from elocalc.readers.formats.text import first_text
from elocalc.readers.formats.unpack import (
    UPLOAD_SECONDS,
    ZIP,
    check_count,
    first_bytes,
    too_slow,
    unpack_each,
)
from elocalc.readers.options import Options
from elocalc.readers.repeats import Files
from elocalc.readers.source import Source

_SAMPLE = 64 * 1024
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = {
    Message("a PDF"): rb"\s*%PDF",
    Message("a picture"): rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP"
    rb"|BM....\0\0\0\0|....ftyp(?:hei|hev|mif|avi)|\s*(?:<\?xml[^>]*>\s*)?<svg",
    Message("a RAR archive"): rb"Rar!",
    Message("a 7z archive"): rb"7z\xbc\xaf",
    Message("an xz archive"): rb"\xfd7zXZ",
    Message("a word processor's document"): rb"{\\rtf",
}
_PGN = re.compile(
    r'^[ \t]*\[[ \t]*(?:Event|Site|Date|Round|White|Black|Result)[ \t:=]*"', re.I | re.M
)
_TRF_PLAYER = re.compile(r"^ *001 [ \d]{3}\d .{5} *[^\s\d]|^ *001 {2,4}\d+ ", re.MULTILINE)
_TRF_HEADER = re.compile(r"^ *(0[1-9]2|1[0-3]2)(?: |$)", re.MULTILINE)
_JSON_GAME = re.compile(r'\s*(?:\[\s*)?\{\s*".*?"(?:white|black)"\s*:\s*\{', re.DOTALL)
_HTML = re.compile(r"<(?:!doctype html|html|table|body|tr|pre)[\s>]", re.IGNORECASE)


def read(
    source: Source,
    *more: Source,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    colour: str | None = None,
    system: str = "",
    player: str = "",
    repeats: str = "",
    bad_rows: list[BadRow] | None = None,
    listed: Sequence[Named] = (),
    aliases: Mapping[str, str] | None = None,
    hidden_sheets: str = "",
    speed: str = "",
    namesakes: Collection[str] = (),
    look_alikes: bool = True,
) -> Reading:
    """The tournaments or the one player's card in a file, or in all the files of an archive.

    Several files are joined as an archive's are, so that the rounds of one event come together.
    The players are identified among themselves and in `listed`. `Options` explains the rest.
    """
    options = Options(
        encoding,
        columns or {},
        colour,
        system,
        player,
        bad_rows,
        repeats,
        hidden_sheets,
        speed,
        namesakes,
    )
    return _joined(_read_files((source, *more), options), repeats, listed, aliases, look_alikes)


def read_with_cards(sources: Sequence[Source], options: Options) -> list[Reading]:
    """As `read`, but each file that is one player's card gets a reading of its own, after it."""
    files = _read_files(sources, options)
    events = [each for each in files if not each.content.cards]
    cards = [each for each in files if each.content.cards]
    if cards and not any(each.content.size for each in events):
        cards[0].content.notes += _skipped(events)
        events = []
    return [
        _joined(each, options.repeats) for each in (events, *([card] for card in cards)) if each
    ]


@dataclass
class _File:
    name: str
    content: Content = field(default_factory=Content)
    format: str = ""  # none if it holds no games
    empty: list[InputError] = field(default_factory=list)  # its members that hold none


def _read_files(sources: Sequence[Source], options: Options) -> list[_File]:
    deadline = time.monotonic() + UPLOAD_SECONDS
    files, games, distinct = [], 0, Files(options.repeats)
    for source, members in zip(sources, unpack_each(sources), strict=True):
        files.append(file := _File((members[0] if len(members) == 1 else source).name))
        for member in members:
            if source.max_unpacked is not None and time.monotonic() >= deadline:
                raise too_slow(source)
            try:
                kind = format_of(member, options.encoding)
                if (new := distinct.once(member, kind)) is None:
                    continue
                content = _content(new, kind, options).placed(new.name)
            except NoGamesError as error:
                file.empty.append(error.at(member.name))
                continue
            except InputError as error:
                raise error.at(member.name) from None
            if options.bad_rows is not None:
                options.bad_rows.extend(content.take_impossible(options.namesakes))
            file.content.add(content)
            file.format = file.format or (kind if kind in ("trf", "pgn", "json") else "table")
            check_count(source, games := games + content.size)
    if not any(file.format for file in files):
        raise files[0].empty[0]
    next(file for file in files if file.format).content.notes += distinct.notes
    return files


def _joined(
    files: Sequence[_File],
    repeats: str,
    listed: Sequence[Named] = (),
    aliases: Mapping[str, str] | None = None,
    look_alikes: bool = True,
) -> Reading:
    content = Content()
    for file in files:
        content.add(file.content)
    content.notes += _skipped(files)
    format = next(file.format for file in files if file.format)
    names = Joined(", ", (file.name for file in files))
    return content.reading(names, format, listed, aliases, repeats, look_alikes)


def _skipped(files: Sequence[_File]) -> list[Note]:
    names = [error.source for file in files for error in file.empty]
    return Note.listing("files_skipped", Message("These files hold no games: {items}."), names)


def format_of(source: Source, encoding: str | None = None) -> str:
    """`trf`, `pgn`, `json`, `spreadsheet`, `html` or `text`, for a file that is not an archive."""
    if source.is_frame:
        return "text"
    head = first_bytes(source, 128)
    if head.startswith((*ZIP, _OLD_EXCEL)):
        return "spreadsheet"
    other = next((kind for kind, start in _OTHER_FILES.items() if re.match(start, head, re.S)), "")
    sample = "" if other else first_text(source, _SAMPLE, encoding)
    if other:
        raise NoGamesError(
            Message("This is {kind}, which cannot be read.", kind=other),
            "file",
            source=source.name,
            advice=Message("Export the games as TRF, PGN, CSV or a spreadsheet, or paste them."),
        )
    if "\0" in sample.rstrip("\0"):
        raise NoGamesError(
            Message("This is not text that can be read."),
            "file",
            source=source.name,
            advice=Message(
                "Export the games as TRF, PGN, CSV or a spreadsheet. "
                "If it is text, save it as UTF-8 or give --encoding."
            ),
            page_advice=Message(
                "Export the games as TRF, PGN, CSV or a spreadsheet. "
                "If it is text, save it as UTF-8."
            ),
        )
    if not sample.strip() and len(sample) < _SAMPLE:
        raise NoGamesError(
            Message("It is empty."),
            "file",
            source=source.name,
            advice=Message("Choose another file."),
        )
    if addresses.is_address(sample):
        advice = addresses.what_to_copy(sample)
        raise NoGamesError(addresses.NOT_FETCHED, "file", source=source.name, advice=advice)
    if sample.lstrip().startswith("<") and "<!ENTITY" in sample:
        message = Message(
            "It uses XML entities, which elocalc does not read. Save it again without them."
        )
        raise InputError(message, "file", source=source.name)
    if _JSON_GAME.match(sample):
        return "json"
    html = _HTML.search(sample)
    if (pgn := _PGN.search(sample)) and not (html and html.start() < pgn.start()):
        return "pgn"
    headers = set(_TRF_HEADER.findall(sample))
    if not html and (_TRF_PLAYER.search(sample) or {"012", "042"} <= headers):
        return "trf"
    return "html" if html else "text"


def _content(source: Source, kind: str, options: Options) -> Content:
    if kind == "trf":
        from elocalc.readers.formats.trf import read_trf

        return read_trf(source, options)
    if kind == "pgn":
        from elocalc.readers.formats.pgn import read_pgn

        return read_pgn(source, options)
    if kind == "json":
        from elocalc.readers.formats.json_export import read_json_export

        return read_json_export(source, options)
    from elocalc.readers.tables.table import read_table

    return read_table(source, kind, options)

"""Short ways to read a text and to say what was read."""

import io
import sys
import zipfile
from importlib import import_module

import pytest

from elocalc import InputError
from elocalc.readers.detect import read
from elocalc.readers.source import Source

zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")


def upload(data, name="file"):
    return Source.from_upload(name, data.encode() if isinstance(data, str) else data)


def reading(data, **options):
    return read(upload(data), **options)


def tournament(data, **options):
    (only,) = reading(data, **options).tournaments
    return only


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        reading(data, **options)
    return caught.value


def games(event):
    """Each game as `White Black result`, with White's result."""
    names = [player.name for player in event.players]
    return [
        f"{names[game.white]} {'-' if game.black is None else names[game.black]} {game.result}"
        for game in event.pairings
    ]


def card(data, **options):
    events = reading(data, **options).card.events
    return [(game.opponent, game.result.value) for event in events for game in event.games]


def codes(holder):
    return [note.code for note in holder.notes if note.code != "columns_read"]


def essence(event):
    """What a rating report rests on, free of the order of players and games."""
    cards = {
        player: sorted((g.round, g.on, g.name, g.opponent, g.colour, g.result) for _, g in card)
        for player, card in zip(event.players, event.cards(), strict=True)
    }
    return event.name, event.start, event.end, event.minutes, event.notes, cards


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def ods(rows_xml):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{space}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Games">{rows_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*texts, row="", cell=""):
    cells = "".join(
        f'<table:table-cell office:value-type="string" {cell}><text:p>{text}</text:p>'
        "</table:table-cell>"
        for text in texts
    )
    return f"<table:table-row {row}>{cells}</table:table-row>"

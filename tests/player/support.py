"""Games brought into a season as a page does it."""

import json
from datetime import date
from pathlib import Path

from elocalc import rate_season
from elocalc.model.sameness import compare
from elocalc.readers.source import Source
from elocalc.service.player.incoming import read_incoming
from elocalc.service.player.merging import Merge
from elocalc.service.player.updating import Update
from tests.season.support import season

FILES = Path(__file__).parent / "files"


def from_file(file, today=None, name="games.csv", **fields):
    """`file` is a path, or a file's text."""
    is_text = isinstance(file, str) and "\n" in file
    source = Source.from_bytes(name, file.encode()) if is_text else Source.from_path(file)
    return read_incoming({"file": [source], **fields}, today and date.fromisoformat(today))


def bring(player, incoming, answers=None):
    """The player afterwards, as the browser stores them."""
    update = Update(player, incoming)
    return json.loads(json.dumps(update.player(compare(update.held, update.incoming, answers))))


def merged(mine, other):
    merge = Merge(mine, other)
    return merge.season([compare(each.held, each.incoming) for each in merge.players])


def answer(player, today="2026-12-31", **options):
    return rate_season({**season(), "players": [player]}, on=today, **options)


def rated(player, today="2026-12-31"):
    return answer(player, today).ratings[0]

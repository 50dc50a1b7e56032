"""The inputs that go with a file. The readers load only when there is one to read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from elocalc.model import values
from elocalc.model.columns import parse_columns
from elocalc.model.errors import InputError
from elocalc.model.inputs import REPEATS, Input, choice, parse_inputs
from elocalc.model.message import Message
from elocalc.service.question import Request
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import find_system

if TYPE_CHECKING:
    from elocalc.model.tournament import Reading
    from elocalc.readers.source import Source


def parse_sources(value: object, field: str) -> "list[Source]":
    from elocalc.readers.source import Source

    if isinstance(value, list) and value and all(isinstance(each, Source) for each in value):
        return value
    if not value:
        raise InputError(
            Message("There is no file."), field, advice=Message("Choose one, or paste its text.")
        )
    raise InputError(
        Message("This is not a file."),
        field,
        advice=Message("Send it as a multipart upload named {field}.", field=field),
        page_advice=Message("Choose a file, or paste its text."),
    )


GROUP = Message("File")
FILE = Input(
    "file",
    Message("Files"),
    Message("TRF, PGN, CSV, a spreadsheet or a saved page. It may be zipped."),
    "file",
    parse_sources,
    group=GROUP,
)
PLAYER = Input(
    "player",
    Message("Player"),
    Message("Name or FIDE ID, if the file holds many players."),
    "text",
    values.parse_text,
    group=GROUP,
)
EVENT = Input(
    "event",
    Message("Event"),
    Message("Its name or number, if the file holds several."),
    "text",
    values.parse_text,
    group=GROUP,
)
READING_GROUP = Message("If the file is read wrongly")
READING = (
    Input(
        "colour",
        Message("Your colour"),
        Message("Needed when results are written like 1-0, with no colour beside them."),
        "choice",
        values.parse_colour,
        choices=(("white", Message("White")), ("black", Message("Black"))),
        group=READING_GROUP,
    ),
    Input(
        "columns",
        Message("Columns"),
        Message(
            "Say what a column holds, by its heading or position, like this: "
            "opponent=Gegner,result=#4,ignore=#2."
        ),
        "text",
        parse_columns,
        group=READING_GROUP,
    ),
    choice(
        "hidden_sheets",
        Message("Hidden sheets"),
        Message("Do the games on a spreadsheet's hidden sheets count?"),
        {"skip": Message("Leave them out"), "read": Message("Count them")},
        group=READING_GROUP,
    ),
    Input(
        "encoding",
        Message("Encoding"),
        Message("Only if the letters in names come out wrong. An example is cp1251."),
        "text",
        values.parse_text,
        group=READING_GROUP,
    ),
    replace(REPEATS, group=READING_GROUP),
)
FILE_INPUTS = (FILE, PLAYER, EVENT, *READING)


def read_files(request: Request) -> "list[Reading]":
    """One reading of all the files' tournaments, and one for each file that is a player's card."""
    from elocalc.readers.detect import read_with_cards
    from elocalc.readers.options import Options

    options = parse_inputs((*READING, PLAYER), request)
    system = find_system(request.get("system")).name
    sources = parse_sources(request.get("file"), "file")
    readings = read_with_cards(sources, Options(**options, system=system, speed=speed_in(request)))
    if not request.get("system") and (quick := system_of_quick_games(readings)):
        return read_with_cards(sources, Options(**options, system=quick))
    return readings


def speed_in(request: Request) -> str:
    """The speed that the request asks for: a history's own, else that of its system's rating."""
    from elocalc.model.languages import meaning

    rule = find_system(request.get("system")).speeds
    named = meaning("speeds", str(request.get("speed", "")))
    return named or (rule.asked(request).own if rule else "")


def system_of_quick_games(readings: "Sequence[Reading]") -> str:
    """FIDE's rapid or blitz system, if the games are all of that speed.

    Such files are read again for it, as they may give each player a rating of that speed too.
    """
    from elocalc.analysis.eligibility import pool_of

    if any(each.format == "trf" for each in readings):
        return ""  # which has one rating for each player
    events = [event for each in readings for event in each.tournaments]
    pools = {"" if event.site_ratings else pool_of(event) for event in events}
    pools |= {each.card.pool for each in readings if each.card}
    return SYSTEM_NAMES[pools.pop()] if pools in ({"rapid"}, {"blitz"}) else ""

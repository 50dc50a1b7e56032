"""The fields of a season document, described once for its parser and for the page's forms."""

from dataclasses import replace
from functools import cache

from elocalc.analysis.norms.check import parse_title
from elocalc.analysis.norms.federations import known_code
from elocalc.analysis.norms.rules import LATEST, MOST_ROUNDS
from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import DATE, Input, choice
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.periods import parse_list
from elocalc.model.score import SPELLINGS, Score, parse_score
from elocalc.service import norm
from elocalc.service.question import NAME, OPPONENT, RATING, RESULT
from elocalc.systems.fide.titles import TITLES
from elocalc.systems.system import System

DATE_ASSUMED = "date_assumed"  # an event's field: its date is only the day on which it was saved
END_ASSUMED = "end_assumed"  # the day on which undated games last joined it; `end` beats it
SPEED = ("time_control", "speed")  # either chooses the system of an event that names none
SOURCE = "source"  # the file that it came from
FILED = "filed"  # of an event or a game: the fields as its source gave them, before any correction
REMOVED = "removed"  # an event's games that the user took out, so that they do not come back
APART = "apart"  # an event that the user said is not the one that it looks like
KEPT = "kept"  # a game that the user kept, though its source no longer has it
PAST = "past_ratings"  # of a player: by system and month, those from before the season
BORN_ASKED = "born_asked"  # a player whose birth year an import has asked for in vain

_TITLES = tuple((title.code, title.code) for title in TITLES)
_FOR_NORMS = Message("For norms")


def parse_result(value: object, colour: object) -> Score:
    """The player's own, or both sides' as `0-1` where the game has a colour."""
    if isinstance(value, str) and value not in SPELLINGS:
        from elocalc.readers.results import both_sides

        white, black = both_sides(value[:40]) or (None, None)
        if white and not values.is_blank(colour):
            return white if values.parse_colour(colour) == "white" else black or white.opposite
        if white in (Score.WIN, Score.LOSS):
            cause = Message("{value} does not say whose win it is.", value=quote(value))
            raise InputError(
                cause, "result", advice=Message("Type win or loss, or give the game's colour.")
            )
    return parse_score(value)


def _fide_id(value: object, field: str) -> str:
    if not (text := values.parse_text(value, field)).isdecimal():
        raise InputError(
            Message("{value} is not a FIDE ID.", value=quote(value)),
            field,
            advice=Message("Type its digits."),
        )
    return text


def _opponents_federation(value: object, field: str) -> str:
    """Files give regions and clubs here too. Those leave a norm unconfirmed, and do no more."""
    return known_code(values.parse_text(value, field))


def _opponents_title(value: object, field: str) -> str:
    code = values.parse_text(value, field).upper()
    return code if code in dict(_TITLES) else ""


_LARGE_SWISS = Input(
    "large_swiss",
    Message("Large Swiss or listed championship"),
    Message("Did 40 players averaging 2000 play in every round? A title needs one such norm."),
    "flag",
    values.parse_flag,
    group=_FOR_NORMS,
)

PLAYER = (
    replace(NAME, help=""),
    Input(
        "born",
        Message("Birth year"),
        Message("Under 18? Then your rating moves faster."),
        "integer",
        values.parse_year,
    ),
    replace(norm.FEDERATION, label=Message("Federation"), group=_FOR_NORMS),
    replace(norm.SEX, group=_FOR_NORMS),
    Input(
        "title",
        Message("Title"),
        Message("Choose your highest title."),
        "choice",
        parse_title,
        "",
        _TITLES,
        _FOR_NORMS,
    ),
    Input(
        "fide_id", Message("FIDE ID"), Message("It helps to find you in a file."), "text", _fide_id
    ),
)
LIST = Input(
    "list",
    Message("List"),
    Message("Type the month of the list, such as 2026-09."),
    "text",
    parse_list,
)
NORM_SETTING = tuple(
    replace(norm.NORM.inputs[name], group=_FOR_NORMS)
    for name in ("rounds", "kind", "exemption", "host")
)
EVENT = (
    replace(NAME, help=""),
    Input(
        "date",
        Message("First day"),
        Message("When did the event start?"),
        "date",
        values.parse_date,
    ),
    Input(
        "end",
        Message("Last day"),
        Message("The event goes on the next list after this day."),
        "date",
        values.parse_date,
        Message("the last game's"),
    ),
    *NORM_SETTING,
    _LARGE_SWISS,
)
EVENT_LIST = replace(
    LIST,
    label=Message("Goes on the list of"),
    help=Message("Fill this in if the event was reported late."),
)
GAME = (
    OPPONENT,
    RESULT,
    replace(NAME, label=Message("Opponent's name"), help=""),
    Input(
        "date",
        Message("Date"),
        Message("When did you play it?"),
        "date",
        values.parse_date,
        keyword="on",
    ),
    Input(
        "colour",
        Message("Colour"),
        Message("Which colour did you have?"),
        "choice",
        values.parse_colour,
        choices=(("white", Message("White")), ("black", Message("Black"))),
    ),
    Input(
        "round",
        Message("Round"),
        Message("The first round is 1."),
        "integer",
        values.whole_between(1, 9999),
    ),
    Input(
        "federation",
        Message("Opponent's federation"),
        "",
        "text",
        _opponents_federation,
        group=_FOR_NORMS,
    ),
    Input(
        "title",
        Message("Opponent's title"),
        "",
        "choice",
        _opponents_title,
        "",
        _TITLES,
        _FOR_NORMS,
    ),
)
# A site's own ratings of the player, under the event's first system.
OWN_RATING = (
    Input(
        "own_rating",
        Message("Your rating"),
        Message("This is your rating before the game."),
        "number",
        values.parse_rating,
        keyword="rating",
    ),
    Input(
        "rating_after",
        Message("Your new rating"),
        Message("This is your rating after the game."),
        "number",
        values.parse_rating,
        keyword="after",
    ),
)
NORM = (
    choice(
        "title",
        Message("Title"),
        Message("Which title is the norm for?"),
        {code: code for code in LATEST.norms},
    ),
    replace(NAME, help=""),
    Input(
        "date",
        Message("First day"),
        Message("When did the event start?"),
        "date",
        values.parse_date,
        keyword="on",
    ),
    Input(
        "games",
        Message("Games"),
        Message("Copy this from the certificate."),
        "integer",
        values.whole_between(
            min(k.games or LATEST.games for k in LATEST.kinds.values()), MOST_ROUNDS
        ),
        str(LATEST.games),
    ),
    Input(
        "exempt",
        Message("No mix of federations was needed"),
        Message("That is so in a national championship, for example."),
        "flag",
        values.parse_flag,
    ),
    Input(
        "one_short",
        Message("Eight games and a bye or forfeit"),
        Message("Only one such norm counts for a title."),
        "flag",
        values.parse_flag,
    ),
    replace(_LARGE_SWISS, group=""),
)


@cache
def rating_input(system: System) -> Input:
    whole = system.lists.whole_ratings
    parse_alone = values.parse_whole_rating if whole else values.parse_rating

    def parse(value: object, field: str) -> Number:
        return parse_alone(system.split_index(value, field)[0], field)

    return replace(
        RATING,
        label=Message("Rating"),
        help=Message("Leave it empty if you are unrated."),
        parse=parse,
    )


@cache
def published_inputs(system: System) -> tuple[Input, ...]:
    """Beside `system`, `list` and `rating`. The birth year is the player's."""
    return tuple(each for each in system.inputs if each.name not in (DATE.name, "born"))


@cache
def event_inputs(system: System) -> tuple[Input, ...]:
    """What an event may give for each of its systems."""
    rating = replace(
        rating_input(system),
        label=Message("Rating at its start"),
        help=Message("Fill this in if it was not your published rating."),
    )
    return (rating, *(each for each in system.event_inputs if each.name == "k"), EVENT_LIST)


@cache
def game_inputs(system: System) -> tuple[Input, ...]:
    """Beside `GAME`."""
    return tuple(each for each in system.row_inputs if each.name not in {g.name for g in GAME})

"""`history`: one player's rating and results over months or years."""

import datetime
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from elocalc.analysis.chances import parse_draw_rate
from elocalc.analysis.season.history import USUAL_RUN, History, HistoryPeriod, history_of
from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import is_frame
from elocalc.model.game import Event, Game, Games, Typed
from elocalc.model.inputs import DATE, Input
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import Number
from elocalc.model.periods import parse_month
from elocalc.model.record import PlayedEvent
from elocalc.model.tournament import Player, Reading
from elocalc.service import choosing, files
from elocalc.service.command import Command
from elocalc.service.player.filling import fill_rows
from elocalc.service.question import RATING, Question, Takes
from elocalc.systems import chesscom
from elocalc.systems.system import System

if TYPE_CHECKING:
    from elocalc.service.player.finding import Found
    from elocalc.service.player.importer import Imported

_TEST, _MORE = Message("Could it be luck?"), Message("Speed, month and missing dates")
_RATING = replace(
    RATING,
    label=Message("Starting rating"),
    help=Message("Your rating before the first game. Under FIDE, it can be unrated."),
    default=Message("from the file"),
    personal=False,
)
_RUN = Input(
    "run",
    Message("Games in a run"),
    Message("Your latest run of this many games is checked for luck, and so is your worst."),
    "integer",
    values.whole_between(1, limits.MAX_GAMES),
    str(USUAL_RUN),
    group=_TEST,
)
_DRAW_RATE = Input(
    "draw_rate",
    Message("Draw rate"),
    Message("How often equal players draw."),
    "number",
    parse_draw_rate,
    Message("your own"),
    group=_TEST,
)
_SPEED = Input(
    "speed",
    Message("Speed"),
    Message("Such as blitz, rapid or standard, if the file holds more than one."),
    "text",
    values.parse_text,
    Message("the most played"),
    group=_MORE,
)
MONTH = Input(
    "month",
    Message("Month"),
    Message("The month whose calculation is shown, such as 2025-03."),
    "text",
    parse_month,
    Message("the last"),
    (),
    _MORE,
)
HISTORY_OPTIONS = (_RUN, _DRAW_RATE, MONTH)  # of the answer, whatever the games come from
_DATE = replace(
    DATE,
    label=Message("Date"),
    help=Message("For games that have no date."),
    default=Message("none"),
    group=_MORE,
)
_ROWS = (
    Input(
        "date",
        Message("Date"),
        Message("The day of the game."),
        "date",
        values.parse_date,
        keyword="on",
    ),
    Input(
        "colour",
        Message("Colour"),
        Message("Your own colour."),
        "choice",
        values.parse_colour,
        Message("unknown"),
        (("white", Message("White")), ("black", Message("Black"))),
    ),
)
_EVENT_INPUTS = (
    replace(DATE, label=Message("First day"), default=""),
    Input(
        "rating",
        Message("Rating at its start"),
        Message("As published."),
        "number",
        values.parse_rating,
    ),
)


class HistoryGames(NamedTuple):
    """What a history is made of. `rating` and `keywords` describe the player at the start."""

    found: "list[Found]"
    player: Player
    system: System
    rating: Number | None
    keywords: dict[str, Any]
    notes: list[Note]
    tables: tuple[TableLayout, ...]


class HistoryAnswer(NamedTuple):
    history: History
    system: System
    shown: HistoryPeriod  # the one whose working is given
    tables: tuple[TableLayout, ...] = ()  # how they were read


def rating_history(
    games: str | os.PathLike[str] | Games,
    *,
    player: str | None = None,
    rating: Typed | None = None,
    system: str | None = None,
    on: datetime.date | str | None = None,
    **options: Any,
) -> History:
    """One player's rating month by month, from a file, a frame, or a list of Game or of Event.

    `rating` is theirs before the first game, unless the file or the events give it. `on` dates
    the games that have no date. `options` are the command's others, such as `k`, `run` or `speed`.

    >>> from datetime import date
    >>> games = [Game(1900, "win", on=date(2025, 3, 8)), Game(1700, "draw", on=date(2025, 5, 2))]
    >>> history = rating_history(games, rating=1800, k=20)
    >>> [(each.month, each.new_rating) for each in history.periods]
    [('2025-03', 1813), ('2025-05', 1810)]
    """
    request = {"player": player, "rating": rating, "system": system, "date": on, **options}
    if isinstance(games, str | os.PathLike) or is_frame(games):
        from elocalc.readers.frames import faults_by_row, source_of

        sources = [source_of(games, "games")]
        with faults_by_row(sources):
            return HISTORY.ask({**request, "file": sources}).history
    items = list(games) if isinstance(games, Iterable) else [games]
    events = [each for each in items if isinstance(each, Event)]
    loose = [each for each in items if isinstance(each, Game)]
    if len(events) + len(loose) < len(items):
        raise InputError(
            Message("These are not games."),
            "games",
            advice=Message("Give a path, or a list of Game or Event."),
        )
    return _answer(HISTORY.question(request), [*events, Event(loose)]).history


def _takes(system: System) -> Takes:
    own = [_at_the_start(each) for each in system.inputs if each.name != DATE.name]
    rows = [each for each in system.row_inputs if each.name not in {row.name for row in _ROWS}]
    usual = system.event_inputs if system.lists.by_last_day else _EVENT_INPUTS
    names = {each.name for each in usual}
    return Takes(
        (_RATING, *own, _RUN, _DRAW_RATE, _SPEED, MONTH, _DATE, *files.FILE_INPUTS),
        (*_ROWS, *rows),
        (*usual, *(each for each in system.event_inputs if each.name not in names)),
    )


def _at_the_start(each: Input) -> Input:
    if each.name == "k":
        return replace(each, help=Message("The same in every period."), personal=False)
    if each.personal and each.name != "born":
        return replace(
            each, help=Joined(" ", [Message("Before the first game."), each.help]), personal=False
        )
    return each


def history_games(
    question: Question,
    events: Sequence[Event] = (),
    readings: Sequence[Reading] = (),
    elo_for: str | None = None,
) -> HistoryGames:
    """The games of the request's files, with its typed games, or `events`, on top of them.

    `readings` are those of the files, if they have been read already.
    """
    from elocalc.service.player.finding import Found
    from elocalc.service.player.importer import import_games
    from elocalc.service.player.ratings import from_first_rating
    from elocalc.service.player.repeats import each_game_once

    request, notes = question.request, list(question.notes)
    rating = question.parsed([_SPEED] if _is_unrated(question) else [_RATING, _SPEED]).get("rating")
    imported, tables, found = None, tuple[TableLayout, ...](), list[Found]()
    if files.FILE.name in request:
        readings = readings or files.read_files(request)
        imported = import_games(request, readings, any_speed=True, elo_for=elo_for)
        tables = tuple(table for reading in readings for table in reading.tables)
        notes += imported.notes
        played = zip(imported.found, from_first_rating(imported.events, rating, notes), strict=True)
        found = [each._replace(played=settled) for each, settled in played]
        if imported.system is not question.system:  # so the options are checked again
            question = HISTORY.question({**request, "system": imported.system.name})
    else:
        fill_rows(request)  # refuses what goes with a file
        if question.parsed([_SPEED]):
            advice = Message("Give one, or leave this out.")
            raise InputError(Message("This goes with a file."), _SPEED.name, advice=advice)

    typed = [
        Found(PlayedEvent(each, whole=bool(each.on or each.name)), None, "")
        for each in events or question.events()
        if each.games
    ]
    if found and typed:
        notes.append(_added_note(sum(len(each.played.event.games) for each in typed)))
        found = each_game_once([*found, *typed], request, notes)
    own = [each for each in question.system.inputs if each.name != DATE.name]
    keywords = (_from_file(own, imported) if imported else {}) | question.parsed(own)
    player = imported.player if imported else Player("")
    return HistoryGames(found or typed, player, question.system, rating, keywords, notes, tables)


def _is_unrated(question: Question) -> bool:
    """Whether the player starts with no rating, under a system whose games can earn a first."""
    typed = question.request.get(_RATING.name)
    return question.system.lists.saves_up and values.has_no_fide_rating(typed)


def _answer(question: Question, events: Sequence[Event] = ()) -> HistoryAnswer:
    options = question.parsed((*HISTORY_OPTIONS, _DATE))
    month = options.pop(MONTH.name, "")
    # Programs rely on Elo, and its options, for a Chess.com export.
    games = history_games(question, events, elo_for=chesscom.SYSTEM.label)
    history = history_of(
        [each.played for each in games.found],
        games.system,
        games.keywords,
        player=games.player.name,
        rating=games.rating,
        unrated=_is_unrated(question),
        **options,
    )
    history = replace(history, notes=tuple(dict.fromkeys([*games.notes, *history.notes])))
    return HistoryAnswer(history, games.system, shown_month(history, month), games.tables)


def _added_note(count: int) -> Note:
    text = Message(
        "{count} typed game is added to the file's.",
        "{count} typed games are added to the file's.",
        count=count,
    )
    return Note("games_added", text, {"games": count})


def _from_file(inputs: Sequence[Input], imported: "Imported") -> dict[str, Any]:
    """What the file tells of the player, where the system takes it."""
    player, system = imported.player, imported.system
    known = {"born": player.born, "category": imported.speed.name, "index": player.index}
    if not system.lists.whole_events:  # nothing derives another K, or counts the games
        known |= {"k": player.k, "games_played": player.games}
    return {
        each.keyword or each.name: value
        for each in inputs
        if (value := known.get(each.name)) and (not each.choices or value in dict(each.choices))
    }


def shown_month(history: History, month: str) -> HistoryPeriod:
    """The month whose working is given: the one that is named, or else the last."""
    periods = {each.month: each for each in reversed(history.periods)}
    if month and month not in periods:
        raise InputError(
            Message("No game is rated in {month}.", month=quote(month)),
            MONTH.name,
            advice=Message("Choose from {months}.", months=choosing.listing(periods)),
        )
    return periods.get(month, history.periods[-1])


HISTORY = Command(
    name="history",
    summary=Message("One player's rating and results over months or years."),
    takes=_takes,
    run=_answer,
    fill=lambda request: None,  # a file can hold far more games than rows could
    slow=True,
    example={
        "rating": 1820,
        "k": 20,
        "run": 5,
        "games": [
            {"opponent": opponent, "result": result, "date": f"2025-{day}", "colour": colour}
            for opponent, result, day, colour in (
                (1760, "win", "02-06", "white"),
                (1905, "draw", "02-20", "black"),
                (1850, "win", "03-06", "white"),
                (2040, "draw", "03-20", "black"),
                (1690, "win", "04-10", "white"),
                (1880, "loss", "04-24", "black"),
                (1795, "loss", "05-08", "white"),
                (1610, "draw", "06-05", "black"),
            )
        ],
    },
)

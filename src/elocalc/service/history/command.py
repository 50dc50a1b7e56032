"""The command: what it takes, and where its games come from."""

import datetime
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from elocalc.analysis.chances import parse_draw_rate
from elocalc.analysis.season.history import USUAL_RUN, History, HistoryPeriod, history_of
from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, Game, Games, Typed
from elocalc.model.inputs import DATE, Input
from elocalc.model.numbers import plural
from elocalc.model.periods import parse_month
from elocalc.model.record import PlayedEvent
from elocalc.service import choosing, files
from elocalc.service.command import Command
from elocalc.service.question import RATING, Question, Takes
from elocalc.systems.system import System

_TEST, _MORE = "The test of chance", "Speed, month and missing dates"
_RATING = replace(
    RATING,
    label="Starting rating",
    help="Yours before the first game.",
    default="the file's",
    personal=False,
)
_RUN = Input(
    "run",
    "Games in a run",
    "The latest run of this many games is tested, and the worst.",
    "integer",
    values.whole_between(1, limits.MAX_GAMES),
    str(USUAL_RUN),
    group=_TEST,
)
_DRAW_RATE = Input(
    "draw_rate",
    "Draw rate",
    "How many games between equals are drawn.",
    "number",
    parse_draw_rate,
    "your own",
    group=_TEST,
)
_SPEED = Input(
    "speed",
    "Speed",
    "Such as blitz, rapid or standard, if the file holds several.",
    "text",
    values.parse_text,
    "the most played",
    group=_MORE,
)
MONTH = Input(
    "month",
    "Month",
    "Whose working to show, as 2025-03.",
    "text",
    parse_month,
    "the last",
    (),
    _MORE,
)
_DATE = replace(DATE, label="Date", help="For games that have none.", default="none", group=_MORE)
_ROWS = (
    Input("date", "Date", "The day of the game.", "date", values.parse_date, keyword="on"),
    Input(
        "colour",
        "Colour",
        "Your own.",
        "choice",
        values.parse_colour,
        "unknown",
        (("white", "White"), ("black", "Black")),
    ),
)
_EVENT_INPUTS = (
    replace(DATE, label="First day", default=""),
    Input("rating", "Rating at its start", "As published.", "number", values.parse_rating),
)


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
    """One player's rating month by month, from a file or from a list of Game or of Event.

    `rating` is theirs before the first game, unless the file or the events give it. `on` dates
    the games that have no date. `options` are the command's others, such as `k`, `run` or `speed`.

    >>> from datetime import date
    >>> games = [Game(1900, "win", on=date(2025, 3, 8)), Game(1700, "draw", on=date(2025, 5, 2))]
    >>> history = rating_history(games, rating=1800, k=20)
    >>> [(each.month, each.new_rating) for each in history.periods]
    [('2025-03', 1813), ('2025-05', 1810)]
    """
    request = {"player": player, "rating": rating, "system": system, "date": on, **options}
    if isinstance(games, str | os.PathLike):
        from elocalc.readers.source import Source

        return HISTORY.ask({**request, "file": [Source.from_path(games)]}).history
    items = list(games)
    events = [each for each in items if isinstance(each, Event)]
    loose = [each for each in items if isinstance(each, Game)]
    if len(events) + len(loose) < len(items):
        raise InputError("These are not games. Give a path, or a list of Game or Event.", "games")
    return _answer(HISTORY.question(request), [*events, Event(loose)]).history


def _takes(system: System) -> Takes:
    own = [_at_the_start(each) for each in system.inputs if each.name != DATE.name]
    rows = [each for each in system.row_inputs if each.name not in {row.name for row in _ROWS}]
    names = {each.name for each in _EVENT_INPUTS}
    return Takes(
        (_RATING, *own, _RUN, _DRAW_RATE, _SPEED, MONTH, _DATE, *files.FILE_INPUTS),
        (*_ROWS, *rows),
        (*_EVENT_INPUTS, *(each for each in system.event_inputs if each.name not in names)),
    )


def _at_the_start(each: Input) -> Input:
    if each.name == "k":
        return replace(each, help="The same in every period.", personal=False)
    if each.personal and each.name != "born":
        return replace(each, help=f"Before the first game. {each.help}", personal=False)
    return each


def _answer(question: Question, events: Sequence[Event] = ()) -> HistoryAnswer:
    """From the request's files, with its typed games, or `events`, on top of them."""
    options = question.parsed((_RATING, _RUN, _DRAW_RATE, _SPEED, MONTH, _DATE))
    month, speed = options.pop(MONTH.name, ""), options.pop(_SPEED.name, "")
    system, notes = question.system, list(question.notes)
    known: dict[str, Any] = {}
    read: Sequence[PlayedEvent] = ()
    tables: tuple[TableLayout, ...] = ()
    if files.FILE.name in question.request:
        from elocalc.service.history.files import read_history

        found = read_history(question, speed, options.get("rating"))
        read, system, options["player"] = found.records, found.system, found.player.name
        known = {"born": found.player.born, "category": found.speed.name}
        if not system.lists.whole_events:  # nothing derives another K
            known["k"] = found.player.k
        notes, tables = [*notes, *found.notes], found.tables
    else:
        files.fill_rows(question.request)  # refuses what goes with a file
        if speed:
            raise InputError("This goes with a file. Give one, or leave this out.", _SPEED.name)

    if system is not question.system:  # the file chose it, so the options are checked again
        question = HISTORY.question({**question.request, "system": system.name})
    typed = [PlayedEvent(e, whole=bool(e.on or e.name)) for e in events or question.events()]
    notes += _added_notes(read, typed) if read else []
    own = [each for each in system.inputs if each.name != DATE.name]
    keywords = _from_file(own, known) | question.parsed(own)
    history = history_of([*read, *typed], system, keywords, **options)
    history = replace(history, notes=(*notes, *history.notes))
    return HistoryAnswer(history, system, _shown(history, month), tables)


def _added_notes(read: Sequence[PlayedEvent], typed: Sequence[PlayedEvent]) -> list[Note]:
    held, added = (
        [(g.on or each.event.on, g.opponent, g.result) for each in some for g in each.event.games]
        for some in (read, typed)
    )
    text = f"{plural(len(added), 'typed game')} added to the file's."
    notes = [Note("games_added", text, {"games": len(added)})] if added else []
    if twice := len(set(held).intersection(game for game in added if game[0])):
        text = "The file has the same day, opponent's rating and result as {games} of those typed."
        notes.append(Note.counting("repeated_games", f"{text} Both count.", twice))
    return notes


def _from_file(inputs: Sequence[Input], known: dict[str, Any]) -> dict[str, Any]:
    """What the file tells of the player, where the system takes it."""
    return {
        each.keyword or each.name: value
        for each in inputs
        if (value := known.get(each.name)) and (not each.choices or value in dict(each.choices))
    }


def _shown(history: History, month: str) -> HistoryPeriod:
    periods = {each.month: each for each in reversed(history.periods)}
    if month and month not in periods:
        fix = f"Choose from {choosing.listing(periods)}."
        raise InputError(f"No game is rated in {quote(month)}. {fix}", MONTH.name)
    return periods.get(month, history.periods[-1])


HISTORY = Command(
    name="history",
    summary="One player's rating and results over months or years.",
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

"""The command: what it takes, and which event, system and player are meant."""

import datetime
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from elocalc.analysis import eligibility
from elocalc.analysis.event.entries import as_entered
from elocalc.analysis.event.report import day_of, event_report
from elocalc.analysis.event.results import EventReport, EventSummary
from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import Frame, is_frame
from elocalc.model.inputs import DATE, Input
from elocalc.model.message import Joined, Message
from elocalc.model.tournament import Player, Reading, Tournament
from elocalc.readers.detect import read
from elocalc.readers.frames import faults_by_row, source_of
from elocalc.service import choosing, files
from elocalc.service.command import Command
from elocalc.service.event import data
from elocalc.service.event.sources import ONE_PLAYERS, enter
from elocalc.service.question import Question, Request, Takes
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.fide.time_controls import SPEEDS
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

Path = str | os.PathLike[str]
Rows = Sequence[Mapping[str, Any]]

_OVERRIDES = Message("One player, date and K")
PLAYERS = Input(
    "players",
    Message("Players table"),
    Message(
        "A table with the columns player and rating. It may also have id, k, born, peak, "
        "games_played and a system's own inputs."
    ),
    "file",
    files.parse_sources,
    group=files.GROUP,
)
DETAILS = Input(
    "details",
    Message("Details"),
    Message("Put every player's games in the JSON."),
    "flag",
    values.parse_flag,
)
_FILE = replace(files.FILE, label=Message("Tournament file"))
_PLAYER = replace(
    files.PLAYER,
    help=Message("A name or FIDE ID, to see how one player's change is calculated."),
    group=_OVERRIDES,
)
_EVENT = replace(files.EVENT, group=_OVERRIDES)


class EventAnswer(NamedTuple):
    report: EventReport
    narrowed: bool = False  # to the player asked for, and any who cannot be told from them
    tournament: Tournament | None = None  # as entered; None where the file is one player's card
    tables: tuple[TableLayout, ...] = ()  # how they were read
    details: bool = False  # every player's games are asked for
    uncorrected: tuple[Player, ...] = ()  # the players as corrections find them, by index


def rate_event(
    file: Path | Rows | Frame | None = None,
    *,
    games: Rows | Frame | None = None,
    system: str | None = None,
    players: Path | Rows | Frame | None = None,
    player: str | None = None,
    event: str | int | None = None,
    on: datetime.date | str | None = None,
    **options: Any,
) -> EventReport:
    """Every player's rating change in a TRF, PGN or table file, or in `games`.

    `games` are mappings with `white`, `black`, `result` and any other column of a list of games.
    A pandas or Polars frame may stand for the file, `games`, `players` or `corrections`.
    `system` defaults to the FIDE pool of the time control, and `on` to the file's first day.
    `players` is a table of ratings and K, as a file or as rows. `player` keeps one player, and
    `event` picks one of several. `options` are the command's others, such as `k` or `corrections`.

    >>> report = rate_event("examples/open.trf")
    >>> first = report.players[0]
    >>> first.name, first.rating, first.k, first.change
    ('Lindqvist, Maja', 2412, 10, -18)
    >>> game = {"white": "Ada", "black": "Ben", "result": "1-0"}
    >>> players = [{"player": "Ada", "rating": 1800}, {"player": "Ben", "rating": 1800}]
    >>> [each.new_rating for each in rate_event(games=[game], players=players, k=20).players]
    [1810, 1790]
    """
    if games is None and isinstance(file, list | tuple):
        file, games = None, file
    elif file is None and is_frame(games):
        file, games = games, None
    request = {"system": system, "player": player, "event": event, "date": on, **options}
    request |= {"file": file, "games": games, "players": players}
    sources = []
    for field, name in (("file", "games"), ("players", "players")):
        if not isinstance(request[field], list | tuple | None):
            sources.append(source_of(request[field], name))
            request[field] = sources[-1:]
    with faults_by_row(sources):
        return EVENT.ask(request).report


def _takes(system: System) -> Takes:
    own = [_for_event(each) for each in system.inputs]
    inputs = (_FILE, PLAYERS, _EVENT, _PLAYER, *own, *files.READING, DETAILS)
    return Takes(inputs, data=(data.GAMES, data.PLAYERS, data.CORRECTIONS))


def _for_event(each: Input) -> Input:
    if each.name == DATE.name:
        return replace(each, default=Message("the file's"), group=_OVERRIDES)
    if each.name in ONE_PLAYERS:
        text = Joined(" ", [Message("This is for the chosen player."), each.help])
        return replace(each, help=text, group=Message("The chosen player's career"), personal=False)
    if each.personal:
        return replace(
            each, help=Message("The same for every player."), group=_OVERRIDES, personal=False
        )
    return each


def _run(question: Question) -> EventAnswer:
    return answer_to(question, reading_for(question))


def answer_to(question: Question, reading: Reading) -> EventAnswer:
    """The answer, from files that have been read already."""
    request = question.request
    details = question.parsed([DETAILS]).get(DETAILS.name, False)
    if reading.card:
        from elocalc.service.event.card import card_report

        return EventAnswer(card_report(question, [reading]), True, None, reading.tables, details)

    held = reading.tournaments
    tournament, wanted = _choose(question, held)
    chosen = not values.is_blank(request.get("system"))
    of_site = site_system(tournament, request)
    system = question.system if chosen else of_site or _likely_system(tournament)
    options = question.parsed(system.inputs)
    on = options.pop(DATE.keyword, None)
    number = next(number for number, each in enumerate(held, 1) if each is tournament)
    left_out = eligibility.eligibility_notes([tournament], system)
    if eligibility.reasons([tournament], system)[0]:
        tournament = eligibility.unrated(tournament)
    entered = enter(
        tournament,
        system,
        request,
        options,
        wanted,
        on or day_of(tournament, system) or tournament.rough_day,
    )
    report = event_report(tournament, system, entered.entries, on=on, system_chosen=chosen)

    notes = [*left_out, *report.notes, *entered.notes, *question.notes, *reading.notes]
    if of_site:
        text = Message(
            "These are {site} ratings, so the system is {system}.",
            site=tournament.site_ratings,
            system=of_site.label,
        )
        notes.append(Note("system_from_file", text))
    if len(held) > 1:
        notes.insert(0, _several_note(held, number))
    report = replace(
        report,
        notes=tuple(dict.fromkeys(notes)),
        differences=entered.differences,
        events=tuple(_summary(*each) for each in enumerate(held, 1)) if held[1:] else (),
        number=number,
    )
    report = report if wanted is None else _narrowed(report, tournament, wanted)
    tournament = as_entered(tournament, entered.entries)
    return EventAnswer(
        report, wanted is not None, tournament, reading.tables, details, entered.uncorrected
    )


def reading_for(question: Question) -> Reading:
    """Several files are read as one, so that an event saved round by round is one event."""
    request = question.request
    options = question.parsed((*files.READING, _PLAYER))
    options["system"] = question.system.name
    if data.GAMES.name not in request:
        reading = read(*question.required(_FILE), **options, speed=files.speed_in(request))
        if not request.get("system") and (quick := files.system_of_quick_games([reading])):
            options["system"] = quick
            return read(*question.required(_FILE), **options)
        return reading
    if _FILE.name in request:
        raise InputError(
            Message("Both games and a file are given."),
            _FILE.name,
            advice=Message("Give one or the other."),
        )
    rows, repeats = question.required(data.GAMES), options.get("repeats", "")
    return data.read_games(rows, options["system"], options.get("columns"), repeats=repeats)


def site_system(tournament: Tournament, request: Request) -> System | None:
    """That of the site whose ratings these are, if the request leaves the system open."""
    is_rated = any(player.rating for player in tournament.players)
    if not (tournament.site_ratings and is_rated and choosing.leaves_system_open(request)):
        return None
    from elocalc.service.player.speeds import Speed

    return Speed(tournament.site_ratings, "").system


def _likely_system(tournament: Tournament) -> System:
    return SYSTEMS[SYSTEM_NAMES[eligibility.likely_pool([tournament])]]


def _choose(question: Question, held: Sequence[Tournament]) -> tuple[Tournament, Player | None]:
    """The first event that fits all that was asked, and the player if one was."""
    given, found = question.parsed((_EVENT, _PLAYER)), list(held)
    if "event" in given:
        found = choosing.choose_events(held, given["event"])
    wanted = None
    if "player" in given:
        wanted = choosing.choose_player([p for e in found for p in e.players], given["player"])
        found = [each for each in found if _like(wanted, each)]
    if "system" in question.request:
        reasons = eligibility.reasons(
            found, eligibility.as_asked(question.system, question.request)
        )
        found = [each for each, why in zip(found, reasons, strict=True) if not why] or found
    found = [each for each in found if not SPEEDS.never_rated(each)] or found
    if wanted and wanted not in found[0].players:
        wanted = _like(wanted, found[0])[0]
    return found[0], wanted


def chosen_number(question: Question, held: Sequence[Tournament]) -> int:
    """The number of the event that would be shown, from 1."""
    chosen = _choose(question, held)[0]
    return next(number for number, each in enumerate(held, 1) if each is chosen)


def _like(wanted: Player, tournament: Tournament) -> list[Player]:
    return [each for each in tournament.players if choosing.same_player(each, wanted)]


def _summary(number: int, tournament: Tournament) -> EventSummary:
    games = sum(each.black is not None for each in tournament.pairings)
    return EventSummary(number, tournament.label, tournament.start, tournament.time_control, games)


def _several_note(held: Sequence[Tournament], number: int) -> Note:
    shown = held[number - 1]
    return Note(
        "several_events",
        Message(
            "The file has {events:,} events or time controls. This is only number {number}, "
            "{name}. Choose another event by its number or name.",
            events=len(held),
            number=number,
            name=quote(shown.label),
        ),
        {"events": len(held), "number": number, "name": shown.label},
    )


def _narrowed(report: EventReport, tournament: Tournament, wanted: Player) -> EventReport:
    """One player's own notes take the place of those that sum up the whole field."""
    alike = [(each.name, each.id) == (wanted.name, wanted.id) for each in tournament.players]
    players = tuple(each for each in report.players if alike[each.index])
    own = [note for each in players for note in each.notes]
    if len(players) > 1:
        text = Message(
            "{players} players have this name, and no FIDE ID tells them apart.",
            players=len(players),
        )
        own.insert(0, Note("namesakes", text, {"players": len(players)}))
    summed_up = {note.code for each in report.players for note in each.notes}
    summed_up |= {"k_assumed", "unrated_players"}
    women = (each.data["titles"] for each in report.notes if each.code == "women_unknown")
    if players[0].index not in next(women, ()):
        summed_up.add("women_unknown")
    notes = dict.fromkeys([*own, *(each for each in report.notes if each.code not in summed_up)])
    differences = tuple(each for each in report.differences if each.player == players[0].name)
    return replace(report, players=players, notes=tuple(notes), differences=differences)


EVENT = Command(
    name="event",
    summary=Message("Every player's rating change, from a tournament's file."),
    takes=_takes,
    run=_run,
    example={
        "date": "2026-01-10",
        "games": [
            {"round": 1, "white": "Ada Dov", "black": "Ben Roy", "result": "1-0"},
            {"round": 2, "white": "Ben Roy", "black": "Ada Dov", "result": "1/2-1/2"},
        ],
        "players": [
            {"player": "Ada Dov", "rating": 1850, "k": 20},
            {"player": "Ben Roy", "rating": 1920, "born": 2011},
        ],
    },
    max_json=limits.MAX_DOCUMENT_BYTES,
    slow=True,
)

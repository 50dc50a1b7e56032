"""The command: which document and player are meant, and their ratings and titles today."""

import datetime
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from elocalc.analysis.season.history import History, HistoryPeriod, history_from
from elocalc.analysis.season.prospects import with_prospects
from elocalc.analysis.season.ratings import SeasonRating, season_rating
from elocalc.analysis.season.titles import TitleProgress, norm_checks, title_progress
from elocalc.engine.driver import STANDARD, RatedRecord, rate_record
from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import DATE, REPEATS, Input, choice
from elocalc.model.message import Message
from elocalc.model.notebook import PlainRow, short_repr
from elocalc.model.periods import month_text
from elocalc.model.record import Record
from elocalc.model.tournament import Player
from elocalc.players.folder import stores
from elocalc.service import choosing, files
from elocalc.service.command import Command
from elocalc.service.history import HISTORY_OPTIONS, MONTH, shown_month
from elocalc.service.question import Question, Request, Takes
from elocalc.service.season import slips
from elocalc.service.season.document import FORMAT, VERSION, Data, checked
from elocalc.service.season.repeats import read_record
from elocalc.systems.registry import DEFAULT, SYSTEMS

_FILE = replace(files.FILE, label=Message("Season"), help=Message("The season's backup file."))
_PLAYER = replace(
    files.PLAYER, help=Message("A name or FIDE ID, if the season has several players.")
)
_TODAY = replace(
    DATE, label=Message("Today"), help=Message("This decides which rating list counts."), group=""
)
_HISTORY = choice(
    "history",
    Message("History"),
    Message("Add the charts and the test of form for this system."),
    {name: system.label for name, system in SYSTEMS.items()},
)
_ALL = Input(
    "all", Message("Everyone"), Message("Answer for every player."), "flag", values.parse_flag
)
_INPUTS = (_FILE, _PLAYER, _ALL, _TODAY, _HISTORY, *HISTORY_OPTIONS, REPEATS)
# The document's own fields, which a request of JSON has beside the inputs.
_DOCUMENT = (
    Input("format", Message("Format"), f"{FORMAT}.", "text", values.parse_text),
    Input("version", Message("Version"), f"{VERSION}.", "integer", values.parse_count),
    Input(
        "players",
        Message("Players"),
        Message("Each with published and events."),
        "rows",
        lambda rows, _: rows,
    ),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Season:
    player: str
    date: datetime.date  # today
    ratings: tuple[SeasonRating, ...]
    titles: tuple[TitleProgress, ...]
    history: History | None  # where it is asked for
    history_month: HistoryPeriod | None = None  # the one whose working is given
    notes: tuple[Note, ...]
    players: tuple["Season", ...] = ()  # with `all`, which leaves the fields above empty

    __repr__ = short_repr("player", "date", "ratings", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each event, under each of the player's ratings."""
        if self.players:
            return [{"player": e.player, **row} for e in self.players for row in e.to_rows()]
        return [{"system": each.system, **row} for each in self.ratings for row in each.to_rows()]


def rate_season(
    season: str | os.PathLike[str] | Mapping[str, Any],
    *,
    player: str | None = None,
    on: datetime.date | str | None = None,
    **options: Any,
) -> Season:
    """One player's ratings and titles, from a season's file or its parsed JSON.

    `on` is today. `options` are the command's others, such as `history="fide"`.

    >>> (rating,) = rate_season("examples/season.json", on="2026-12-20").ratings
    >>> [(each.list, each.computed) for each in rating.lists]
    [('2026-10', 2339), ('2026-12', 2362), ('2027-01', 2366)]
    """
    request = {"player": player, "date": on, **options}
    if not isinstance(season, str | os.PathLike):
        return SEASON.ask({**request, "season": season})
    from elocalc.readers.source import Source

    return SEASON.ask({**request, "file": [Source.from_path(season)]})


class _SeasonCommand(Command[Season]):
    def question(self, request: Request) -> Question:
        """A request may be the document itself, whose fields are not refused for being unknown."""
        rest = {name: value for name, value in request.items() if name not in self.inputs}
        if rest.keys().isdisjoint(each.name for each in _DOCUMENT):
            document = rest.pop("season", None)
        else:
            document, rest = rest, {}
        asked = super().question(rest | {name: request.get(name) for name in self.inputs})
        return asked._replace(request={**asked.request, "season": document})


def _run(question: Question) -> Season:
    options, source = question.parsed(_INPUTS), ""
    if question.request["season"] is not None:
        if _FILE.name in options:
            raise InputError(
                Message("Both a season and a file are given."),
                "file",
                advice=Message("Give only one of them."),
            )
        document = checked(question.request["season"])
    else:
        from elocalc.service.season.file import read_document

        first, *others = question.required(_FILE)
        if others:
            raise InputError(
                Message("There are several files."), "file", advice=Message("Give one season.")
            )
        document, source = read_document(first), first.name
    players = document.get("players") or []
    if not players:
        raise InputError(
            Message("The season has no player yet."), "players", advice=Message("Add one.")
        )
    if not options.get(_ALL.name):
        return _season(players, _choose(players, options.get(_PLAYER.name)), options, source)
    if _PLAYER.name in options:
        cause = Message("Both one player and all players are asked for.")
        raise InputError(cause, _ALL.name, advice=Message("Ask for only one of them."))
    everyone = tuple(_season(players, index, options, source) for index in range(len(players)))
    today = everyone[0].date
    notes = tuple(_today_notes(options, today))
    return Season(
        player="", date=today, ratings=(), titles=(), history=None, notes=notes, players=everyone
    )


def _today_notes(options: Request, today: datetime.date) -> Iterator[Note]:
    if DATE.keyword not in options:
        text = Message("No date was given, so it is today, {today}.", today=today)
        yield Note("date_assumed", text, {"date": today})


def _season(players: Sequence[Data], index: int, options: Request, source: str) -> Season:
    today = options.get(DATE.keyword) or datetime.date.today()
    try:
        record, repeated = read_record(players[index], options.get(REPEATS.name, ""))
        rated = {name: season_rating(record, SYSTEMS[name], today) for name in record.systems}
        standard, so_far = rated.get(STANDARD, (None, None))
        starts = {each.index: each.rating for each in standard.events} if standard else {}
        checks = norm_checks(record, starts, today)
        titles = title_progress(record, so_far, checks, today)
    except InputError as error:
        raise (
            slips.with_cause(error, players[index]).within(f"players[{index}]").at(source)
        ) from None

    ratings = tuple(
        with_prospects(
            _with_imported(each, record), checks if each is standard else {}, record.title
        )
        for each, _ in rated.values()
    )
    notes = [
        *slips.field_notes(players[index]),
        *slips.date_notes(record, players[index]),
        *repeated,
        *_notes(ratings),
        *_today_notes(options, today),
    ]
    history, wanted = None, options.get(_HISTORY.name)
    is_played = wanted in rated and any(
        each.rated_games and each.rating for each in rated[wanted][0].events
    )
    # Among many players, one who has no such games has no history, and that is no mistake.
    if wanted and (is_played or not options.get(_ALL.name)):
        history = _history(record, rated[wanted][1] if wanted in rated else None, wanted, options)
    return Season(
        player=record.name,
        date=today,
        ratings=ratings,
        titles=titles,
        history=history,
        history_month=shown_month(history, options.get(MONTH.name, "")) if history else None,
        notes=tuple(notes),
    )


def _choose(players: Sequence[Data], wanted: str | None) -> int:
    named = [
        Player(str(each.get("name") or ""), id=str(each.get("fide_id") or ""), person=index)
        for index, each in enumerate(players)
    ]
    if wanted is None:
        if players[1:]:
            cause = Message("The season has several players.")
            raise InputError(cause, _PLAYER.name, advice=choosing.name_one_of(named))
        return 0
    by_uid = [index for index, each in enumerate(players) if each.get("uid") == wanted]
    if by_uid:
        return by_uid[0]
    found = choosing.choose_player(named, wanted)
    if sum(each == found for each in named) > 1:
        cause = Message("Several players are called {name}.", name=quote(found.name))
        raise InputError(cause, _PLAYER.name, advice=Message("Give each a name of their own."))
    return named.index(found)


def _notes(ratings: Sequence[SeasonRating]) -> Iterator[Note]:
    for each in ratings:
        for note in each.notes:
            text = note.statement if note.how_to_type else note.text
            if ratings[1:]:
                text = Message("{system}: {note}", system=each.label, note=text)
            yield Note(note.code, text, {**note.data, "system": each.system})
        for check in each.lists:
            if check.agrees is False and check.list >= (each.published_list or ""):
                text = Message(
                    "The published {system} rating of {list} is not the calculated one. "
                    "The published one is used.",
                    system=each.label,
                    list=check.list,
                )
                yield Note("published_differs", text, {"system": each.system, "list": check.list})


def _with_imported(rating: SeasonRating, record: Record) -> SeasonRating:
    """With the figure that is due, where the imported FIDE list is that month's."""
    pool = SYSTEMS[rating.system].list_column
    if not (rating.due and pool and record.fide_id and stores()):
        return rating
    from elocalc.players.store import StoreError, open_list

    try:
        store = open_list()
        origin = store.pools.get(pool) if store else None
        if (
            not (store and origin)
            or origin.month_assumed
            or month_text(origin.month) != rating.due.list
        ):
            return rating
        listed = store.get_many([record.fide_id]).get(record.fide_id)
    except StoreError as error:
        return replace(rating, notes=(*rating.notes, Note("list_unusable", error.message)))
    own = listed.rating_in(pool) if listed else None
    if own is None or own.pool != pool:
        return rating
    return replace(rating, due=replace(rating.due, imported=own.rating, imported_k=own.k))


def _history(record: Record, rated: RatedRecord | None, system: str, options: Request) -> History:
    test = {name: options[name] for name in ("run", "draw_rate") if name in options}
    try:
        return history_from(
            rated or rate_record(record, SYSTEMS[system]), player=record.name, **test
        )
    except InputError as error:
        raise InputError(error.message, _HISTORY.name) from None


SEASON = _SeasonCommand(
    name="season",
    summary=Message(
        "See a player's published, live and next ratings and titles, from their season file."
    ),
    systems=(DEFAULT,),
    elsewhere=Message("A season gives every system that it holds."),
    takes=lambda system: Takes(_INPUTS, data=_DOCUMENT),
    run=_run,
    max_json=limits.MAX_DOCUMENT_BYTES,
    slow=True,
    example={
        "format": FORMAT,
        "version": VERSION,
        "date": "2026-09-20",
        "players": [
            {
                "name": "Ada Dov",  # as is
                "born": 2011,
                "published": [{"system": "fide", "list": "2026-09", "rating": 2285}],
                "events": [
                    {
                        "name": "Harbour Open",  # as is
                        "systems": ["fide"],
                        "date": "2026-09-05",
                        "end": "2026-09-06",
                        "games": [{"opponent": 2450, "result": "win"}],
                    }
                ],
            }
        ],
    },
)

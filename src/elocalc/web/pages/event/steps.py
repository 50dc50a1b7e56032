"""The steps that change the tournament document. Each gives what it did, or a question."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from elocalc.model import limits
from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.model.sameness.verdicts import event_key
from elocalc.readers.source import Source
from elocalc.service import files, packed
from elocalc.service.event import EVENT
from elocalc.service.event.command import chosen_number
from elocalc.service.tournament import fields
from elocalc.service.tournament.bringing import Arrival, document_of
from elocalc.service.tournament.document import HeldEvent, HeldSource, TournamentDocument, damaged
from elocalc.service.tournament.rating import rate
from elocalc.service.tournament.released import add_released
from elocalc.web.http import Request
from elocalc.web.kit import pickers
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.keeper import posted
from elocalc.web.kit.review import RatingShift, Review
from elocalc.web.pages.event.differences import worded
from elocalc.web.pages.event.view import SYSTEM

_INPUTS = (files.PLAYER, *files.READING, SYSTEM)
_MOST_SHIFTS = 5


class Asking(NamedTuple):
    values: dict[str, Any]  # for event/review_step.html


def take(document: TournamentDocument, request: Request) -> str | Asking:
    typed, uploads = dict(request.fields), request.files()
    event = document.find(typed.get("of", ""))
    match typed["step"]:
        case "file":
            return bring(document, uploads.get("file", []), typed)
        case "reread" if event:
            return bring(document, [], typed | {"rereading": event.parts[0].source})
        case "table" if event:
            return give_table(document, event, uploads.get("players", []))
        case "remove" | "remove-table" if event:
            return remove(document, event, typed["step"])
        case "backup":
            loaded = TournamentDocument.from_data(posted(request, "loaded"))
            return _reviewed(document, loaded, typed, {})
        case "released":
            return _take_released(document)
    raise InputError(Message("That event is no longer here."), advice=Message("Reload the page."))


def remove(document: TournamentDocument, event: HeldEvent, what: str) -> str:
    if what == "remove-table":
        event.table = ""
        return Message("The players table is removed.")
    document.events.remove(event)
    return Message("{event} is removed.", event=event.title)


def give_table(document: TournamentDocument, event: HeldEvent, sources: Sequence[Source]) -> str:
    table = HeldSource.of(files.parse_sources(list(sources), "players"), {}, {})
    document.sources[table.uid], event.table = table, table.uid
    _check_size(document)
    return Message("{name} is now the players table.", name=table.name)


def bring(
    document: TournamentDocument, sources: Sequence[Source], typed: Mapping[str, str]
) -> str | Asking:
    """New files, or with `rereading` a held source that is to be read in another way."""
    old = document.source(typed["rereading"]) if typed.get("rereading") else None
    if old:
        sources = old.unpacked()
        is_first_turn = not any(each.name in typed for each in _INPUTS)
        typed = {**old.choices, **typed} if is_first_turn else typed
    given = Intake(sources, typed, _INPUTS)
    source = _held(given)
    shown = {"given": given, "source": source}
    try:
        incoming = document_of(source, fields.settings_in(typed))
    except InputError as error:
        if _is_hopeless(error):
            raise
        # A national event, or its next round, has only that system's ratings.
        event = document.on_show("")
        named = pickers.system_named(error)
        system = named.name if named else event and event.fields.get("system")
        if system and "system" not in typed:
            outcome = bring(document, sources, {**typed, "system": system})
            if not (isinstance(outcome, Asking) and "error" in outcome.values):
                return outcome
        return Asking(shown | {"error": error})
    reading = incoming.read(source.uid)
    incoming.shown = incoming.events[0].uid
    with suppress(InputError):
        wanted = {name: typed.get(name) or None for name in ("system", "event", "player")}
        number = (
            chosen_number(EVENT.question(wanted), reading.tournaments) if incoming.events[1:] else 1
        )
        incoming.shown = incoming.events[number - 1].uid
    return _reviewed(document, incoming, typed, shown | {"tables": reading.tables}, old)


def _held(given: Intake) -> HeldSource:
    options = {name: value for name, value in given.request.items() if name != "file"}
    return HeldSource.of(given.sources, given.choices, options)


def _is_hopeless(error: InputError) -> bool:
    """Whether no answer could make the source readable, as with a PDF."""
    from elocalc.readers.content import NoGamesError

    return isinstance(error, NoGamesError | TooLargeError) and not pickers.table_of(error)


def _reviewed(
    document: TournamentDocument,
    incoming: TournamentDocument,
    typed: Mapping[str, str],
    shown: dict[str, Any],
    reread: HeldSource | None = None,
) -> str | Asking:
    """The first file, a card or a sure refresh goes in at once. Any other waits for a tap."""
    if not incoming.events:
        return ""
    after = deepcopy(document)
    homes_before = _without(after, reread.uid) if reread else {}
    arrival = Arrival(after, incoming)
    review = Review(arrival.held, arrival.incoming, homes_before | dict(typed), arrival.names)
    homes = arrival.apply(review.comparison, typed)
    place = next((at for at, e in enumerate(incoming.events) if e.uid == incoming.shown), 0)
    after.shown = homes[place].uid
    _check_size(after)
    is_compared = bool(document.events) and any(each.games for each in arrival.incoming)
    is_refresh = all(
        each.held is not None and arrival.incoming[each.incoming].is_fetched
        for each in review.comparison.events
    )
    is_asked = is_compared and not (is_refresh and review.comparison.sure)
    if (is_asked or reread) and typed.get("action") != "apply":
        values = shown | {"review": review, "shifts": _shifts(document, after, homes[place])}
        values["differences"] = [worded(each, incoming, document) for each in arrival.differences]
        if reread:
            # With its old reading set aside, every game of it looks new.
            asks = not review.comparison.sure
            values |= {
                "review": review if asks else None,
                "button": Message("Read it this way"),
                "unfolded": True,
            }
        return Asking(values)
    document.sources, document.events, document.shown = after.sources, after.events, after.shown
    document.take_sources(after)
    if reread:
        return Message("{name} was read again.", name=reread.name)
    return review.outcome if is_compared else ""


def _without(document: TournamentDocument, source: str) -> dict[str, str]:
    """Takes a source's games out. Gives the answers that send its events back home."""
    answers = {}
    for place, event in enumerate(document.events):
        for part in event.parts:
            if part.source == source:
                answers[event_key(part.number - 1)] = str(place)
        event.parts = [part for part in event.parts if part.source != source]
    return answers


def _shifts(
    before: TournamentDocument, after: TournamentDocument, event: HeldEvent
) -> list[RatingShift]:
    """The players whose new rating moves most."""
    old = before.find(event.uid)
    try:
        players = rate(after, event).report.players
        earlier = {p.name: p.new_rating for p in rate(before, old).report.players} if old else {}
    except InputError:
        return []
    ratings = [(p.name, earlier.get(p.name, p.rating), p.new_rating) for p in players]
    moved = [each for each in ratings if each[1] != each[2]]
    moved.sort(key=lambda each: -abs(float(each[2] or 0) - float(each[1] or each[2] or 0)))
    return [
        RatingShift(name, *(None if r is None else fixed(r, 0) for r in pair))
        for name, *pair in moved[:_MOST_SHIFTS]
    ]


def _check_size(document: TournamentDocument) -> None:
    if len(json.dumps(document.to_data())) > limits.MAX_DOCUMENT_BYTES:
        size = limits.MAX_DOCUMENT_BYTES // 1024**2
        raise TooLargeError(
            Message("This page keeps at most {size} MB of tournaments.", size=size),
            "file",
            advice=Message("Remove an event, or use the command line."),
        )


def _take_released(document: TournamentDocument) -> str:
    try:
        for each in document.others.pop("released", []):
            source = _held(Intake(packed.unpack(each["file"]), each["fields"], files.READING))
            table = packed.unpack(each["players"])
            players = HeldSource.of(table, {}, {}) if table else None
            add_released(document, source, players, each["fields"])
    except (AttributeError, KeyError, TypeError):
        raise damaged() from None
    return ""

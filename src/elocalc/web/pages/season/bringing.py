"""The step that adds games to a player: from files, a link, an opened record or another player."""

from collections.abc import Mapping
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.addresses import Fetchable, fetchable
from elocalc.service.player.group import are_different, have_same_id, have_same_name, name_words
from elocalc.service.player.incoming import Incoming
from elocalc.service.player.merging import PlayerMerge
from elocalc.service.player.plain import without
from elocalc.service.player.updating import Update
from elocalc.service.season.document import Data, checked, systems_of
from elocalc.service.season.fields import DATE_ASSUMED, SOURCE
from elocalc.systems.registry import DEFAULT
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.kit.keeper import as_data, today_of
from elocalc.web.kit.review import Review
from elocalc.web.pages.season import forms, group, sources
from elocalc.web.pages.season.records import NEW_PLAYER, ORIGIN, Records, alone, shifts, title_of


def respond(request: Request, document: Data) -> Response:
    typed, records = dict(request.fields), Records(document)
    if group.is_for_several(request, records):
        return group.respond(request, document)
    source, shown = typed.get("record", ""), typed.get("shown", "")
    offered = {uid: each for uid, each in records.kept.items() if uid != source}
    if shown in records.opened and not source:
        offered[shown] = records.opened[shown]
    given, moved = sources.intake_of(request), records.get(source)
    try:
        if moved:
            incoming = Incoming({"published": [], "events": [], **without(moved, ("uid", ORIGIN))})
        else:
            chosen = offered.get(typed.get("whose") or shown, {})
            incoming = sources.read(request, [chosen.get("fide_id"), chosen.get("name")])
    except InputError as error:
        return steps.dialog(request, "season/review.html", given=given, error=error, forms=forms)

    is_joining = source in records.kept
    usual = _likely_owner(incoming.player, offered, typed)
    if moved and not is_joining and usual == NEW_PLAYER and "whose" not in typed:
        return _done(records, without(moved, (ORIGIN,)), Message("The games are kept."))
    owners = {uid: title_of(each) for uid, each in offered.items()}
    if not (is_joining and owners):
        owners[NEW_PLAYER] = Message("A new player")
    whose = next(each for each in (typed.get("whose"), usual, *owners) if each in owners)
    before = offered.get(whose, {})

    update = PlayerMerge(0, before, incoming.player) if is_joining else Update(before, incoming)
    review = Review(update.held, update.incoming, typed, update.names, prefix=f"{whose}-")
    if isinstance(update, PlayerMerge):
        update.settle(typed, review.prefix)
    after = update.player(review.comparison)
    if whose == NEW_PLAYER and (name := typed.get(forms.NEW_PLAYER.name, "").strip()):
        after["name"] = name
    if typed.get("action") == "apply":
        records.remove(source)
        return _done(records, after, review.outcome)
    events = incoming.player["events"]
    notes = update.notes if isinstance(update, Update) else []
    return steps.dialog(
        request,
        "season/review.html",
        given=given,
        review=review,
        differences=update.differences if isinstance(update, PlayerMerge) else [],
        shifts=list(shifts(before, after, today_of(request))),
        cautions=[note for note in notes if note.code in group.CAUTIONS],
        notes=[note for note in notes if note.code not in group.CAUTIONS],
        tables=incoming.tables,
        forms=forms,
        owners=owners,
        whose=whose,
        is_joining=is_joining,
        needs_name=whose == NEW_PLAYER and not incoming.player.get("name"),
        start=forms.start_of(systems_of(events[0])[0] if events else DEFAULT),
        needs_rating=not moved and _lacks_rating(after, events),
        lone_event=events[0] if len(events) == 1 and not moved else None,
        is_undated=any(each.get(DATE_ASSUMED) for each in after.get("events", ())[-1:]),
    )


def _done(records: Records, record: dict[str, Any], said: str) -> Response:
    checked(alone(record))
    uid = records.put(record)
    return as_data({"document": checked(records.document), "said": said, "record": uid})


def _likely_owner(incoming: Data, offered: Mapping[str, Data], typed: Mapping[str, str]) -> str:
    """The calculator's player; else whom the games name; else the one on show, if they fit."""
    if typed.get("calculator") in offered:
        return typed["calculator"]
    shown = typed.get("shown", "")
    # Each account and speed is a player of its own.
    if accounts := _accounts(incoming):
        offered = {uid: each for uid, each in offered.items() if _accounts(each) == accounts}
    in_order = sorted(offered, key=lambda uid: uid != shown)
    for is_named in (have_same_id, have_same_name):
        for uid in in_order:
            if is_named(incoming, offered[uid]) and not are_different(incoming, offered[uid]):
                return uid
    is_strangers = typed.get("calculator") == ""
    if shown not in offered or is_strangers or are_different(incoming, offered[shown]):
        return NEW_PLAYER
    theirs, ours = name_words(incoming), name_words(offered[shown])
    # One word may be a name on a chess site. Two full names must agree as far as they go.
    return shown if len(theirs) < 2 or theirs <= ours or ours <= theirs else NEW_PLAYER


def _accounts(player: Data) -> set[Fetchable]:
    found = (fetchable(str(each.get(SOURCE))) for each in player.get("events") or ())
    return {each for each in found if each and each.kind == "account"}


def _lacks_rating(player: Data, events: list[Data]) -> bool:
    """Whether the player has no published rating for these games to start from."""
    first = min((str(each.get("date")) for each in events), default="")
    return not any(
        each.get("system", forms.DEFAULT_SYSTEM) in event.get("systems", ())
        and str(each.get("list")) <= first
        for each in player.get("published") or ()
        for event in events[:1]
    )

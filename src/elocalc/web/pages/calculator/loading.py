"""Files read into the games in hand."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.game import check_game_count
from elocalc.model.score import Score
from elocalc.service.player.filling import fill_rows
from elocalc.service.question import Filled, Request
from elocalc.systems.registry import DEFAULT, SYSTEMS
from elocalc.systems.system import System
from elocalc.web.form import Form, FormEvent
from elocalc.web.pages.calculator import player
from elocalc.web.pages.calculator.merging import merge_events
from elocalc.web.pages.calculator.views import NORM, View

_OF_AN_EVENT = ("rating", "k", "date")
_DECIDE_K = ("k", "born", "games_played", "peak")


def load(
    view: View, form: Form, reading: Request, typed: Collection[str] | None
) -> tuple[Form, list[Note]]:
    """The form with the games that `reading` asks for, and what the reading found.

    A file beats what the browser remembered or a link gave, but not the fields named in `typed`.
    Without scripts nothing is remembered, and `typed` is None.
    """
    form = deepcopy(form)
    old = player.system_of(form)
    system = _system_of_files(reading, old)
    if system is not old and form.game_count:
        raise InputError(
            f"These games count for {system.label}, and those in hand for {old.label}. "
            "Start again, or change the rating system first.",
            "file",
        )
    player.change_system(form, old.name, system.name)
    wins = {
        name: text
        for name, text in form.fields.items()
        if typed is None or name in typed or f"{system.name}:{name}" in typed
    }
    given = {} if form.game_count else {n: wins[n] for n in _OF_AN_EVENT if n in wins}
    filled, found = _rows({**reading, **given, "system": system.name})
    loaded, notes = Form.from_request(filled), list(found)
    del loaded.fields["system"]
    if system is not old:
        notes.append(Note("pool_from_file", f"By its time control, this is {system.label}."))
    if system is DEFAULT and len(loaded.events) == 1:
        norm_notes = _add_norm_details(loaded, reading)
        notes += norm_notes if view is NORM else ()

    if form.game_count:
        notes += _add_to_games(form, loaded)
    else:
        notes += _kept_facts(form, loaded, wins)
        form = Form(form.fields | loaded.fields | wins, loaded.events)
    check_game_count(form.game_count)
    return form, list({note.text: note for note in notes}.values())


def _rows(request: Request) -> Filled:
    filled = fill_rows(request)
    assert filled  # the request has a file
    return filled


def _system_of_files(reading: Request, chosen: System) -> System:
    """Among FIDE's, the one that the time control calls for."""
    if not chosen.fide_pool:
        return chosen
    with suppress(InputError):  # such as games of several pools, of which the chosen one is read
        if name := _rows(reading)[0].get("system"):
            return SYSTEMS[name]
    notes = () if chosen is DEFAULT else _rows({**reading, "system": chosen.name})[1]
    standard = any(note.data.get("pools") == [DEFAULT.fide_pool] for note in notes)
    return DEFAULT if standard else chosen


def _add_norm_details(loaded: Form, reading: Request) -> tuple[Note, ...]:
    """The kind of event, its host, the titles that count and the rounds that were missed."""
    fill = NORM.report.command.fill
    try:
        filled = fill(reading) if fill else None
    except InputError:
        return ()
    if not filled:
        return ()
    norm, rows = Form.from_request(filled[0]), loaded.events[0].rows
    mine, theirs = (
        [row for row in each if row["result"] != Score.ABSENT]
        for each in (rows, norm.events[0].rows)
    )
    if [row["opponent"] for row in mine] != [row["opponent"] for row in theirs]:
        return ()
    for row, for_norm in zip(mine, theirs, strict=True):
        # No other view counts a game against an unrated opponent.
        own = {"federation", "title", *["result"] * (row["opponent"] == "unrated")}
        for_norm |= {name: text for name, text in row.items() if name not in own}
    loaded.events[0].rows = norm.events[0].rows
    loaded.fields.pop("federation", None)  # the norm's reading keeps it only if it is FIDE's code
    loaded.fields = norm.fields | loaded.fields
    loaded.fields.pop("system", None)
    return filled[1]


def _kept_facts(form: Form, loaded: Form, wins: Mapping[str, Any]) -> list[Note]:
    """A file with another rating may be another player's."""
    kept = (form.fields.keys() & _DECIDE_K) - loaded.fields.keys() - wins.keys()
    rating = loaded.fields.get("rating")
    if not kept or "k" in loaded.fields or rating in (None, form.fields.get("rating")):
        return []
    text = "The file gives no K. Check that K and the facts that decide it are this player's."
    return [Note("k_not_in_file", text)]


def _add_to_games(form: Form, loaded: Form) -> list[Note]:
    """The file's rating, K and date hold for its own events only."""
    if "rating" in loaded.fields:
        form.fields.setdefault("rating", loaded.fields["rating"])
    own = {name: loaded.fields[name] for name in _OF_AN_EVENT if name in loaded.fields}
    events = [FormEvent(own | event.fields, event.rows) for event in loaded.events]
    if name := loaded.fields.get("tournament"):
        events[0].fields.setdefault("name", name)
    facts = {name: loaded.fields[name] for name in player.FACTS if name in loaded.fields}
    form.fields = facts | form.fields
    return merge_events(form, events)

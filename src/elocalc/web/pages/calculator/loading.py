"""A player's games from files, as the form's fields and rows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.score import Score
from elocalc.model.tournament import Reading
from elocalc.service.player.importer import import_games
from elocalc.service.player.rows import with_rows
from elocalc.service.question import Request
from elocalc.systems.system import System
from elocalc.web.form import Form
from elocalc.web.pages.calculator.views import NORM


class Loaded(NamedTuple):
    form: Form
    notes: list[Note]
    norm_notes: Sequence[Note]  # which only that view needs


def load(
    request: Request, readings: Sequence[Reading], system: System, given: Mapping[str, str]
) -> Loaded:
    """The `given` fields take the place of the files' own, with a note."""
    filled, notes = with_rows({**request, **given, "system": system.name}, readings)
    form = Form.from_request(filled)
    del form.fields["system"]
    is_one_event = system.gives_norms and len(form.events) == 1
    return Loaded(form, list(notes), _add_norm_details(form, request) if is_one_event else ())


def system_of_files(request: Request, readings: Sequence[Reading], chosen: System) -> System:
    """In place of one of a family, the one for the time control."""
    if not chosen.by_speed:
        return chosen
    pools = {each.pool for each in import_games({**request, "system": chosen.name}, readings).found}
    if pools <= {"", chosen.speed}:
        return chosen
    with suppress(InputError):  # games of two other speeds, which are then shown as not rated
        return import_games(request, readings).system
    return chosen


def _add_norm_details(loaded: Form, request: Request) -> tuple[Note, ...]:
    """The kind of event, its host, the titles that count and the rounds that were missed."""
    fill = NORM.report.command.fill
    try:
        filled = fill(request) if fill else None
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

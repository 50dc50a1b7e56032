"""Files or a paste on their way to the games in hand: read, compared and reviewed."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError
from elocalc.model.identity import name_key
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.model.tournament import Player, Reading
from elocalc.report.change import new_rating_text, rating_text
from elocalc.service import files
from elocalc.service.player.importer import import_games
from elocalc.service.player.plain import picked, without
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System
from elocalc.web.form import Form
from elocalc.web.kit import pickers
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.review import RatingShift, Review
from elocalc.web.pages.calculator import loading, player, saving
from elocalc.web.pages.calculator.answer import answer
from elocalc.web.pages.calculator.joining import OF_AN_EVENT, join
from elocalc.web.pages.calculator.views import CHANGE, NORM, View
from elocalc.web.pages.calculator.visit import ANSWER

OWN, OTHER = "own", "other"
_WHOSE = f"{ANSWER}whose"
_NEAR_RATING = 100  # a file's rating this close to the form's is most likely the same player's


class Held(NamedTuple):
    """The games in hand."""

    form: Form
    typed: Collection[str]  # the fields that were typed at this sitting, as `elo:k` or `born`
    day: str = ""  # for the games that have no date


class SiteExport(NamedTuple):
    """A site's file, which gives the real rating at each game and leaves nothing to calculate."""

    site: str
    rating: str  # the last; empty if the file gives none


@dataclass
class Brought:
    """What the games in hand would become with the answers so far, and what the review shows."""

    given: Intake
    form: Form | None = None
    apart: str = ""  # OWN or OTHER: it is a new calculation, for this player or another
    error: InputError | None = None
    tables: Sequence[TableLayout] = ()
    whose: Input | None = None  # the question, where the file may be another player's
    review: Review | None = None  # None for a saved calculation, which changes nothing
    export: SiteExport | None = None
    shifts: list[RatingShift] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def said(self) -> str:
        if self.export:
            return Message("Your rating is now {rating}.", rating=self.export.rating)
        if not self.review:
            return Message("The saved calculation is open.")
        if self.apart:
            return Message("These games are open. Your other games are kept.")
        return self.review.outcome

    @property
    def button(self) -> str:
        """What one tap will do."""
        if self.export:
            return Message("Use {rating} as my rating", rating=self.export.rating)
        if self.review and self.review.held:
            return self.review.button
        return Message("Use these games")

    @property
    def for_review(self) -> dict[str, Any]:
        """The values that the review's template takes."""
        names = (
            "given",
            "error",
            "tables",
            "whose",
            "review",
            "shifts",
            "notes",
            "button",
            "export",
        )
        return {name: getattr(self, name) for name in names}


def bring(view: View, held: Held, given: Intake) -> Brought:
    brought = Brought(given)
    try:
        if form := saving.restored(files.parse_sources(given.sources, "file")):
            return Brought(given, form, OTHER)
        readings = _read(brought, player.system_of(held.form))
        brought.tables = [table for reading in readings for table in reading.tables]
        brought.given = _with_player(brought.given, held.form, readings)
        tournaments = [each for reading in readings for each in reading.tournaments]
        if tournaments and all(each.site_ratings for each in tournaments):
            _take_last_rating(held, brought, readings, tournaments[0].site_ratings)
        else:
            _compare(view, held, brought, readings)
    except InputError as error:
        brought.error = error
    return brought


def _read(brought: Brought, chosen: System) -> list[Reading]:
    """For the chosen system. One of a family gives way to the file's speed, or to its ratings."""
    if not chosen.by_speed:
        brought.given = replace(brought.given, system=chosen.name)
    try:
        return files.read_files(brought.given.request)
    except InputError as error:
        if not (chosen.by_speed and (named := pickers.system_named(error))):
            raise
    brought.given = replace(brought.given, system=named.name)
    return files.read_files(brought.given.request)


def _take_last_rating(held: Held, brought: Brought, readings: Sequence[Reading], site: str) -> None:
    """The form with the export's system and last rating, and no games, which it already counts."""
    imported = import_games(replace(brought.given, system="").request, readings, any_speed=True)
    stated = [own.after or own.rating for event in imported.events for own in event.own]
    last = next(filter(None, reversed(stated)), None)
    brought.export = SiteExport(site, rating_text(last) if last else "")
    if not last:
        return
    form = Form(without(held.form.fields, ["date"]))
    player.change_system(form, player.system_of(form).name, imported.system.name)
    form.fields["rating"] = brought.export.rating
    brought.form, brought.apart = form, OWN


def _compare(view: View, held: Held, brought: Brought, readings: Sequence[Reading]) -> None:
    given = brought.given
    request, form, old = given.request, deepcopy(held.form), player.system_of(held.form)
    system = loading.system_of_files(request, readings, SYSTEMS.get(given.system, old))
    person = import_games({**request, "system": system.name}, readings).player
    player.change_system(form, old.name, system.name)
    typed = {name.removeprefix(f"{system.name}:") for name in held.typed}

    brought.whose = _whose_question(form, person, typed)
    if brought.whose and (given.typed.get(_WHOSE) or brought.whose.default) == OTHER:
        brought.apart, typed = OTHER, set()
        form = Form(picked(form.fields, ["system"]) | {player.NAME: person.name})
    elif system is not old and form.game_count:
        brought.apart, form = OWN, Form({n: v for n, v in form.fields.items() if n != "date"})

    wins = {} if form.game_count else picked(form.fields, typed.intersection(OF_AN_EVENT))
    loaded = loading.load(request, readings, system, wins)
    source = "" if given.is_paste else given.name
    brought.form, brought.review = join(form, loaded.form, source, typed, given.typed)
    before, after = (_new_rating(each, held.day) for each in (form, brought.form))
    if after:
        before = before or (None if form.game_count else brought.form.fields.get("rating"))
        brought.shifts = [RatingShift(system.label, before, after)]
    notes = [*loaded.notes, *(loaded.norm_notes if view is NORM else ())]
    if system is not old:
        text = Message(
            "These games count for {system}, so that system is now chosen.", system=system.label
        )
        notes.append(Note("pool_from_file", text))
    brought.notes = list({note.text: note for note in notes}.values())


def _with_player(given: Intake, form: Form, readings: Sequence[Reading]) -> Intake:
    """Until another is chosen, the games are those of the player whom the form names."""
    name = form.fields.get(player.NAME, "")
    everyone = (p for reading in readings for each in reading.tournaments for p in each.players)
    found = {each.id or each.name for each in everyone if name_key(each.name) == name_key(name)}
    if not name or len(found) != 1 or files.PLAYER.name in given.typed:
        return given
    return replace(given, typed={**given.typed, files.PLAYER.name: found.pop()})


def _whose_question(form: Form, person: Player, typed: Collection[str]) -> Input | None:
    """Asked where the file's player may not be the form's. Its default is the likelier answer."""
    likelier = person.name and _likelier_owner(form.fields, person, typed)
    if not likelier:
        return None
    label = Message("The file has the games of {name}. Are they yours?", name=person.name)
    choices = (
        (OWN, Message("Yes, they are mine")),
        (OTHER, Message("No, open them apart from mine")),
    )
    return Input(_WHOSE, label, "", "choice", values.parse_text, likelier, choices=choices)


def _likelier_owner(fields: Mapping[str, str], person: Player, typed: Collection[str]) -> str:
    """Nothing where there is no doubt."""
    if player.NAME in fields:
        ours, theirs = (set(name_key(name).split()) for name in (fields[player.NAME], person.name))
        return "" if ours <= theirs or theirs <= ours else OTHER
    try:
        rating = values.parse_rating(fields.get("rating"))
    except InputError:
        return ""
    if person.rating == rating:
        return ""
    is_near = person.rating is not None and abs(float(person.rating - rating)) <= _NEAR_RATING
    return OWN if is_near or "rating" in typed else OTHER


def _new_rating(form: Form, day: str) -> str | None:
    dated = Form(({"date": day} if day else {}) | form.fields, form.events)
    found = answer(CHANGE, dated).found if form.game_count else None
    return new_rating_text(found.change) if found else None

"""What the form asks beside an answer: the player's K, and whether the ratings are FIDE's."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.report.commands import k
from elocalc.service.faults import Fault
from elocalc.service.question import RATING
from elocalc.systems.fide.editions import edition_on
from elocalc.systems.fide.k import KFactor
from elocalc.web.form import Form, row_control
from elocalc.web.pages.calculator import player

_HIGHEST = 3000  # no FIDE list has shown a rating above this


class KChoice(NamedTuple):
    """A fact about the player that sets K with one tap."""

    k: int
    label: str
    help: str  # shown once it is chosen
    is_chosen: bool


def which_k(form: Form) -> str:
    """The K that the player's facts give, with its reason. It needs no game."""
    try:
        found = _k_from_facts(form)
    except InputError as error:
        return Message("Type your rating above to see your K.") if error.field == "rating" else ""
    return k.document(found).lead if found else ""


def k_choices(form: Form) -> list[KChoice]:
    """The facts that could still change K. None once it is typed, imported or worked out."""
    system, fields = player.system_of(form), form.fields
    if not system.k_factor or all("k" in event.fields for event in form.events):
        return []
    rules = edition_on(date.today(), system.speed).k
    may_be_higher = may_be_lower = True
    may_be_junior = "born" not in fields
    with suppress(InputError):  # until there is a rating, either may be so
        if found := _k_from_facts(form):
            rating = values.parse_rating(fields[RATING.name])
            may_be_higher = bool(found.otherwise)
            may_be_lower = found.assumed and "peak" not in fields
            may_be_junior = may_be_junior and rating < rules.junior_rating
    higher = KChoice(
        rules.newcomer,
        Message("I am under 18, or new") if may_be_junior else Message("I am a new player"),
        Message(
            "K {k} is for your first {games} rated games. It also lasts to the end of the year in "
            "which you turn {age}, unless you have reached {rating}.",
            k=rules.newcomer,
            games=rules.newcomer_games,
            age=rules.junior_age,
            rating=rules.junior_rating,
        ),
        fields.get("k") == str(rules.newcomer),
    )
    lower = KChoice(
        rules.top,
        Message("I have been {rating}", rating=rules.top_rating),
        Message(
            "K {k} is for life, once a list has shown you at {rating} or more.",
            k=rules.top,
            rating=rules.top_rating,
        ),
        fields.get("k") == str(rules.top),
    )
    offered = [each for each, fits in ((higher, may_be_higher), (lower, may_be_lower)) if fits]
    return offered if "k" not in fields or any(each.is_chosen for each in offered) else []


def _k_from_facts(form: Form) -> KFactor | None:
    command, system = k.REPORT.command, player.system_of(form)
    if system.name not in command.taken:
        return None
    return command.ask(command.taken[system.name].trim(form.fields))


def not_fide(form: Form) -> Iterator[Fault]:
    """A doubt at each rating that no FIDE list of the games' time can have shown."""
    system = player.system_of(form)
    if not system.editions:
        return
    pool, floors = system.speed, []
    for fields in (form.fields, *(event.fields for event in form.events)):
        with suppress(InputError, KeyError):
            floors.append(edition_on(values.parse_date(fields["date"]), pool).floor)
    floor = min(floors, default=edition_on(date.today(), pool).floor)
    typed = {RATING.name: (RATING.label, form.fields.get(RATING.name))}
    for index, event in enumerate(form.events, 1):
        for number, row in event.filled:
            label: str = Message("Game {number}", number=number)
            typed[row_control(index, number, "opponent")] = label, row.get("opponent")
    for control, (label, text) in typed.items():
        try:
            rating = values.parse_whole_rating(text)
        except InputError:
            continue
        if rating < floor:
            doubt = Message("FIDE ratings start at {floor}.", floor=floor)
            yield Fault(control, label, doubt, "doubtful")
        elif rating > _HIGHEST:
            yield Fault(control, label, Message("No FIDE rating is this high."), "doubtful")

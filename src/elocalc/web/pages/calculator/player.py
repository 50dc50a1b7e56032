"""Which of the form's fields are the player's, and which of those belong to one system alone."""

from contextlib import suppress

from elocalc.model.errors import InputError
from elocalc.model.inputs import DATE
from elocalc.systems.registry import DEFAULT, SYSTEMS, find_system
from elocalc.systems.system import System
from elocalc.web.form import Form

NAME = "applicant"  # as the norm's sheet calls it
FACTS = (NAME, "born", "federation", "sex")
# A system's inputs that go with the games, and so are not remembered with the player.
OF_THE_GAMES = ("official", "target", "strength")
_INPUTS = {each.name for system in SYSTEMS.values() for each in system.inputs}
OWN = ("rating", *sorted(_INPUTS - {*FACTS, DATE.name}), *OF_THE_GAMES)


def system_of(form: Form) -> System:
    """The chosen one. The default stands in for one that is not known."""
    with suppress(InputError):
        return find_system(form.fields.get("system"))
    return DEFAULT


def change_system(form: Form, old: str, new: str) -> None:
    """Put one system's own inputs by, and bring back the other's."""
    if old == new:
        return
    for fields in (form.fields, *(event.fields for event in form.events)):
        for name in OWN:
            if name in fields:
                fields[f"{old}:{name}"] = fields.pop(name)
            if f"{new}:{name}" in fields:
                fields[name] = fields.pop(f"{new}:{name}")
    form.fields["system"] = new


def other_rating(form: Form) -> tuple[System, str] | None:
    """A rating in another system, to offer to a player who has none in this one."""
    held = ((system, form.fields.get(f"{name}:rating", "")) for name, system in SYSTEMS.items())
    return None if "rating" in form.fields else next((each for each in held if each[1]), None)

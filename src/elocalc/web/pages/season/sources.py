"""The games that a step was given, in files or in a link, as a record of their own."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from elocalc.model.errors import InputError
from elocalc.readers.addresses import fetchable
from elocalc.service.player.incoming import Incoming, read_incoming
from elocalc.service.season.fields import DATE_ASSUMED
from elocalc.web.form import Form
from elocalc.web.http import Request
from elocalc.web.kit import pickers
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.keeper import today_of
from elocalc.web.pages.season import forms


def intake_of(request: Request) -> Intake | None:
    """The files, if there are any."""
    given = Intake.of(request, forms.OF_A_FILE)
    return given if given.sources else None


def link_of(request: Request) -> Form:
    return Form.from_params(parse_qsl(dict(request.fields).get("link", ""), keep_blank_values=True))


def read(request: Request, whose: Sequence[object] = (), *, as_history: bool = False) -> Incoming:
    """With what the user has added in the dialog. `whose` are names and IDs to find in a file."""
    typed = {name: value for name, value in request.fields if value.strip()}
    link, given = link_of(request), intake_of(request)
    asked = _as_data(link.request())
    if len(events := asked.get("events", ())) == 1:
        setting = {each.name: asked.get(each.name) for each in forms.FOR_A_NORM}
        events[0] = {"name": asked.get("tournament"), **setting, **events[0]}
    if given:
        asked |= given.request
        # A look-up's file is named after its account.
        found = (fetchable(each.name) for each in given.sources)
        whose = [*(each.name for each in found if each and each.kind == "account"), *whose]
    asked |= {each.name: typed[each.name] for each in forms.START if each.name in typed}
    read_as = partial(read_incoming, today=today_of(request), whose=whose, as_history=as_history)
    try:
        incoming = read_as(_as_data(asked))
    except InputError as error:
        if asked.get("system") or not (named := pickers.system_named(error)):
            raise
        incoming = read_as(_as_data(asked | {"system": named.name}))  # whose ratings the file has
    if name := link.fields.get("applicant"):
        incoming.player["name"] = name
    return _as_told(incoming, typed)


def _as_told(incoming: Incoming, typed: dict[str, str]) -> Incoming:
    """A lone event takes the name and the days that were typed for it."""
    event, *others = incoming.player["events"]
    told = {each.keyword: typed[each.name] for each in forms.OF_AN_IMPORT if each.name in typed}
    if others or not told:
        return incoming
    event.update(told)
    if "date" not in told:
        return incoming
    event.pop(DATE_ASSUMED, None)
    for entry in incoming.player["published"][:1]:  # the rating is that of the event's first day
        entry["list"] = told["date"][:7]
    return incoming._replace(notes=tuple(n for n in incoming.notes if n.code != "date_assumed"))


def _as_data(typed: Any) -> Any:
    """Numbers as numbers, and without the inputs that a link keeps for other systems."""
    if isinstance(typed, list):
        return list(map(_as_data, typed))
    if not isinstance(typed, dict):
        return typed
    return {
        name: int(value) if name in forms.NUMBERS and _is_whole(value) else _as_data(value)
        for name, value in typed.items()
        if ":" not in name and value is not None
    }


def _is_whole(value: object) -> bool:
    return isinstance(value, str) and value.isdecimal() and len(value) < 10

"""A held event's report, with its settings, its corrections and its players table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from elocalc.analysis.norms.federations import known_code
from elocalc.model.errors import InputError
from elocalc.model.inputs import parse_inputs
from elocalc.service.event import EVENT, EventAnswer
from elocalc.service.event.command import answer_to, site_system
from elocalc.service.tournament import fields
from elocalc.service.tournament.document import HeldEvent, TournamentDocument
from elocalc.service.tournament.versions import reading_of, versions_of


def rate(
    document: TournamentDocument, event: HeldEvent, player: str = "", *, corrected: bool = True
) -> EventAnswer:
    """With `player`, only that player's calculation."""
    typed = fields_in_force(document, event)
    request = _settings(typed) | ({"player": player} if player else {})
    reading = reading_of(document, event, request.get("system", ""))
    source = event.parts[0].source
    if event.table:
        request["players"] = document.source(event.table).unpacked()
        request["encoding"] = document.source(source).options.get("encoding")
    if reading.card:
        options = {name: v for name, v in document.request(source).items() if name != "system"}
        return EVENT.ask(options | request)
    if host := known_code(event.fields.get(fields.HOST, "")):
        reading = replace(reading, tournaments=(replace(reading.tournaments[0], federation=host),))
    request["corrections"] = (corrected and _corrections(typed)) or None
    return answer_to(EVENT.question(request), reading)


def fields_in_force(document: TournamentDocument, event: HeldEvent) -> Mapping[str, str]:
    """With the system of the site whose export it is, so that the page has that one's controls."""
    if not event.fields.get("system"):
        with suppress(InputError):
            tournament = versions_of(document, event)[0].tournament
            if system := site_system(tournament, _settings(event.fields)):
                return event.fields | {"system": system.name}
    return event.fields


def _settings(typed: Mapping[str, str]) -> dict[str, Any]:
    inputs = fields.settings_of(fields.system_in(typed))
    named = {each.name: typed.get(name, "") for name, each in inputs.items()}
    named["system"] = typed.get("system", "")
    return {name: value.strip() for name, value in named.items() if value.strip()}


def _corrections(typed: Mapping[str, str]) -> list[dict[str, str]]:
    """Checked as they were typed, since a table's reader would take a 0 for "not known"."""
    personal = fields.facts_of(fields.system_in(typed))
    rows = [who.row | values for who, values in fields.corrections_in(typed).items()]
    for place, row in enumerate(rows):
        try:
            parse_inputs(personal, row)
        except InputError as error:
            raise error.within(f"corrections[{place}]") from None
    return rows

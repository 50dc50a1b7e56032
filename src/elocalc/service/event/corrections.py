"""An arbiter's corrections to single players, which win over every other source."""

from elocalc.analysis.event.notes import named
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.tournament import Tournament
from elocalc.service.event import data
from elocalc.service.event.table import Matches, matched, with_row
from elocalc.systems.system import System

SOURCE = "correction"


def match_corrections(given: object, tournament: Tournament, system: System) -> Matches:
    field = data.CORRECTIONS.name
    typed = data.parse_rows(given, field)
    try:
        rows = data.player_rows(typed, field, system.name)
        found, _ = matched(tournament, rows)
        read = {i: with_row(tournament.players[i], r, system, SOURCE) for i, r in found.items()}
    except InputError as error:
        raise data.placed(error, field) from None

    notes = []
    if names := [tournament.players[index].name for index in found]:
        notes.append(Note("corrected", f"Corrected by hand: {named(names)}.", {"players": names}))
    used = {row.line for row in found.values()}
    if unused := [row.name for row in rows if row.line not in used]:
        text = "These corrections are not used, as no one player of the event has the name"
        notes.append(Note("correction_unused", f"{text}: {named(unused)}.", {"players": unused}))
    return Matches(read, notes)

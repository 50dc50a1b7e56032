"""The tournaments that the first release kept, which `static/event/released.js` hands over."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from elocalc.model.errors import InputError
from elocalc.service.event import EVENT
from elocalc.service.event.command import chosen_number
from elocalc.service.tournament import fields
from elocalc.service.tournament.bringing import document_of
from elocalc.service.tournament.document import HeldEvent, HeldSource, Part, TournamentDocument


def add_released(
    document: TournamentDocument,
    source: HeldSource,
    table: HeldSource | None,
    old: Mapping[str, Any],
) -> None:
    """Its settings go to the event that was on show, and a correction names its event's number."""
    try:
        found = document_of(source, {})
    except InputError:  # the page shows the fault, and how to read the file otherwise
        event = HeldEvent(f"{source.uid}-1", source.name, [Part(source.uid, 1)])
        found = TournamentDocument({source.uid: source}, [event])
    shown = found.events[0]
    if found.events[1:]:
        question = EVENT.question({name: old.get(name) for name in ("event", "system")})
        shown = found.events[chosen_number(question, found.read(source.uid).tournaments) - 1]
    shown.fields = {n: v for n, v in old.items() if fields.is_field(n) and not n.startswith("fix:")}
    for number, event in enumerate(found.events, 1):
        own = f"fix:{number}:"
        event.fields |= {
            f"fix:{n.removeprefix(own)}": v for n, v in old.items() if n.startswith(own)
        }
    document.take_sources(found)
    if table:
        document.sources[table.uid] = table
    copy = len(document.events)
    for event in found.events:
        document.events.append(
            replace(event, uid=f"{event.uid}-r{copy}", table=table.uid if table else "")
        )
    document.shown = f"{shown.uid}-r{copy}"

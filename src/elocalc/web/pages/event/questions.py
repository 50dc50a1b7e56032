"""The questions that could change an event's answer, each of which one tap settles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from elocalc.model.message import Message
from elocalc.service.event import EventAnswer
from elocalc.service.tournament.fields import Who
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import SYSTEMS
from elocalc.web.kit.pickers import systems_among


class Question(NamedTuple):
    text: str
    answers: list[tuple[str, dict[str, str]]]  # each label, and the fields that it sets


def questions(answer: EventAnswer, who: Sequence[Who], *, has_system: bool) -> Iterator[Question]:
    """The weightiest first."""
    notes = {note.code: note for note in answer.report.notes}
    if not has_system and (others := systems_among(answer.tables)):
        offered = [SYSTEMS[answer.report.system], *others]
        yield Question(Message("Rating system"), [(e.label, {"system": e.name}) for e in offered])
    if "pool_assumed" in notes:
        speeds = {"standard": Message("No"), "rapid": Message("Rapid"), "blitz": Message("Blitz")}
        answers = [(label, {"system": SYSTEM_NAMES[pool]}) for pool, label in speeds.items()]
        yield Question(Message("Was this rapid or blitz?"), [*answers])
    titles = notes["women_unknown"].data["titles"] if "women_unknown" in notes else {}
    for player in answer.report.players:
        if title := titles.get(player.index):
            text = Message(
                "Is {name} a woman? Then this may be a {title} norm.", name=player.name, title=title
            )
            field = f"{who[player.index].prefix}:sex"
            yield Question(text, [(Message("Yes"), {field: "f"}), (Message("No"), {field: "m"})])

"""A player's K, with its reason."""

from elocalc.model.message import Day, Joined, Message
from elocalc.report.commands import Report
from elocalc.report.document import Document, Stat
from elocalc.report.shape import NOTES, Field, Shape
from elocalc.service.k import K
from elocalc.systems.fide.editions import edition_border
from elocalc.systems.fide.k import KFactor

SHAPE = Shape(
    k=Field("integer"),
    reason=Field("string"),
    assumed=Field("boolean", "A fact that was not given could change it."),
    rules=Field("date", "The first day of the edition."),
    notes=NOTES,
)


def document(found: KFactor) -> Document:
    if found.assumed:
        said = [Message("Your K is {k} if this is true: {reason}", k=found.k, reason=found.reason)]
    else:
        said = [Message("Your K is {k}. {reason}", k=found.k, reason=found.reason)]
    if found.otherwise:
        said.append(Message("If you are under 18 or new, it may be {k}.", k=found.otherwise))
    stat = Stat(Message("K"), str(found.k), Message("assumed") if found.assumed else "")
    return Document(_title(found), [stat], [], found.notes, lead=Joined(" ", said))


def _title(found: KFactor) -> str:
    if not found.rules:
        return Message("FIDE's rules")
    side, day = edition_border(found.rules)
    if side == "from":
        return Message("FIDE's rules from {day}", day=Day(day))
    return Message("FIDE's rules before {day}", day=Day(day))


REPORT = Report(K, SHAPE, document)

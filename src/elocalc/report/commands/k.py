"""A player's K, with its reason."""

from elocalc.report.commands import Report
from elocalc.report.document import Document, Stat
from elocalc.report.shape import NOTES, Field, Shape
from elocalc.service.k import K
from elocalc.systems.fide.editions import edition_text
from elocalc.systems.fide.k import KFactor

SHAPE = Shape(
    k=Field("integer"),
    reason=Field("string"),
    assumed=Field("boolean", "A fact that was not given could change it."),
    rules=Field("date", "The first day of the edition."),
    notes=NOTES,
)


def document(found: KFactor) -> Document:
    why = f"K is {'probably ' * found.assumed}{found.k}: {found.reason}."
    if found.otherwise:
        why += f" A junior or a newcomer may have {found.otherwise}."
    stat = Stat("K", str(found.k), "assumed" if found.assumed else "")
    title = f"FIDE's rules {edition_text(found.rules)}" if found.rules else "FIDE's rules"
    return Document(title, [stat], [], found.notes, lead=why)


REPORT = Report(K, SHAPE, document)

"""An event: the whole field, or the one player who was asked for."""

from elocalc.report.commands import Report
from elocalc.report.commands.event.field import field_document
from elocalc.report.commands.event.shape import SHAPE
from elocalc.report.document import Document
from elocalc.service.event import EVENT, EventAnswer


def document(answer: EventAnswer) -> Document:
    if not answer.narrowed:
        return field_document(answer.report)
    # Its links load the commands that they lead to.
    from elocalc.report.commands.event.player import player_document

    return player_document(answer)


def page(answer: EventAnswer) -> str:
    from elocalc.report.commands.event.published import published_page

    return published_page(answer.report)


REPORT = Report(EVENT, SHAPE, document, page)

"""A fault as a page shows it."""

from elocalc.model.errors import InputError
from elocalc.model.message import Message


def page_text(error: InputError) -> str:
    """A page shows a fault beside its control, so only a place in a file is named."""
    if error.source or error.line:
        return Message("{place}: {fault}", place=error.page_place, fault=error.page_message)
    return error.page_message

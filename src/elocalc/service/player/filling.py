"""How a command takes one player's games from files. The importer loads only when there is one."""

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.service.files import FILE, FILE_INPUTS, read_files
from elocalc.service.question import Filled, Request


def fill_rows(request: Request, *, by_list: bool = True) -> Filled | None:
    """The request with the games from its files as rows, list by list; None if it has no file."""
    if FILE.name not in request:
        for each in FILE_INPUTS:
            if each.name in request:
                advice = Message("Give one, or leave this out.")
                raise InputError(Message("This goes with a file."), each.name, advice=advice)
        return None
    from elocalc.service.player.rows import with_rows

    return with_rows(request, read_files(request), by_list=by_list)


def fill_whole_events(request: Request) -> Filled | None:
    """The same for a question that has no lists, such as a performance."""
    return fill_rows(request, by_list=False)

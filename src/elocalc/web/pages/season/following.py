"""The step that adds an account's new games to the record that follows it."""

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.service.player.following import with_new_games
from elocalc.service.season.document import Data, checked
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.pages.season import sources
from elocalc.web.pages.season.records import ORIGIN, Records, alone, origin_of


def respond(request: Request, document: Data) -> Response:
    records = Records(document)
    before = records.get(dict(request.fields).get("shown", ""))
    if not (before and before.get("events")):
        raise InputError(Message("That player is no longer here."))
    after, count = with_new_games(before, sources.read(request).player)
    if not count:
        return steps.changed(document, Message("There are no new games."), record=before.get("uid"))
    if ORIGIN in after:  # its notes spoke of the first games alone
        after[ORIGIN] = {**origin_of(after), "notes": []}
    checked(alone(after))
    uid = records.put(after)
    said = Message("{count} game was added.", "{count} games were added.", count=count)
    return steps.changed(checked(records.document), said, record=uid)

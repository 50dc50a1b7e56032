"""Where each turn of a look-up goes. Opened by itself, the page says what look-ups send."""

from dataclasses import replace
from typing import ClassVar

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.web import site
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.pages.lookup import games, players
from elocalc.web.pages.lookup.turn import Turn, Wanted

_TURNED_OFF = Message("Look-ups are turned off on this site.")


class LookUp(site.Page):
    methods: ClassVar[tuple[str, ...]] = ("GET", "POST")

    def respond(self, request: Request) -> Response:
        if request.method != "POST":
            page = self if request.look_ups else replace(self, lead=_TURNED_OFF)
            return site.render(request, "error.html", page=page)
        if refusal := request.refusal or (None if request.look_ups else InputError(_TURNED_OFF)):
            return steps.refused(refusal)
        turn = Turn(request)
        try:
            return players.respond(turn) if turn.kind in players.KINDS else games.respond(turn)
        except Wanted as wanted:
            return wanted.response
        except InputError as error:
            return steps.refused(error)


PAGE = LookUp(
    path="lookup",
    title=Message("Look-ups"),
    lead=Message(
        "Nothing is sent until you tap a button that names Lichess or Chess.com. That site then "
        "gets only the name or ID."
    ),
)

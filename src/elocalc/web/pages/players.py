"""The search of the imported FIDE list. No page imports one."""

from typing import Any, ClassVar

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.formats.fide_list import ListedPlayer
from elocalc.report.commands import players
from elocalc.report.document import BLANK, Cell, Column, Document, Link, Table
from elocalc.service.players import FIND, FoundPlayers, required_list
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.web import site
from elocalc.web.download import report_file
from elocalc.web.http import Request, Response
from elocalc.web.pages.calculator.links import address


class Players(site.Page):
    methods: ClassVar[tuple[str, ...]] = ("GET", "POST")
    script: ClassVar[str] = "players.js"

    def respond(self, request: Request) -> Response:
        typed = {name: text for name, text in request.fields if text.strip()}
        asked = {name: text for name, text in typed.items() if name in ("system", *FIND.inputs)}
        shown: dict[str, Any] = {"document": None, "fault": None, "unusable": _why_no_list(request)}
        try:
            if "text" in asked and not shown["unusable"]:
                found = FIND.ask(asked)
                if "export" in typed:
                    return report_file(players.REPORT, found, typed["export"])
                shown["document"] = _with_opponents(players.document(found), found)
        except InputError as error:
            shown["fault"] = error
        return site.render(
            request,
            "players.html",
            422 if shown["fault"] else 200,
            page=self,
            asked=asked,
            command=FIND,
            href=lambda link: f"{request.root}{address(link.command, link.request)}&join=1",
            **shown,
        )


def _why_no_list(request: Request) -> str:
    if request.static_site:
        return "" if site.has_list(request) else Message("This site was built without FIDE's list.")
    try:
        required_list()
    except InputError as error:
        return error.page_message
    return ""


def _with_opponents(document: Document, found: FoundPlayers) -> Document:
    """Each row also offers its player as an opponent."""
    table = document.blocks[0]
    if not isinstance(table, Table):
        return document
    offers = (_as_opponent(player, found) for player in found.players)
    rows = [[*row, offer] for row, offer in zip(table.rows, offers, strict=True)]
    columns = [*table.columns, Column(Message("Opponent"), numeric=False)]
    return document._replace(blocks=[table._replace(columns=columns, rows=rows)])


def _as_opponent(player: ListedPlayer, found: FoundPlayers) -> Cell:
    listed = player.rating_in(found.pool)
    if not (listed or found.pool_imported):
        return BLANK
    game = {"opponent": listed.rating if listed else "unrated", "name": player.name}
    game |= {"federation": player.federation, "title": player.title}
    return Cell(
        Message("Add"), link=Link("period", {"system": SYSTEM_NAMES[found.pool], "games": [game]})
    )


PAGE = Players(
    path="players",
    title=Message("Find a player"),
    lead=Message("Type a name or a FIDE ID to see that player's rating and K."),
)

"""The report as a file. It has the players on show, in order. A page to publish has them all."""

from dataclasses import replace
from pathlib import PurePosixPath

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.report.commands.event import REPORT
from elocalc.report.commands.event.parts import games_sheet
from elocalc.report.document import Table
from elocalc.report.export import MEDIA_TYPES
from elocalc.report.sheets import to_csv
from elocalc.web.download import attachment, report_file
from elocalc.web.http import Response
from elocalc.web.pages.event import arranging
from elocalc.web.pages.event.view import View


def respond(view: View) -> Response:
    assert view.answer
    assert view.report
    answer, wanted = view.answer, view.typed["export"]
    players = answer.report.players
    stem = answer.report.event.strip("? ") or PurePosixPath(view.source_names()).stem
    if answer.narrowed:
        stem = f"{stem} - {players[0].name}"
        if wanted == "csv":
            games = view.report._replace(sheet=games_sheet(players))
            return attachment(to_csv(games), MEDIA_TYPES[wanted], stem, wanted)
    if wanted == "html":
        return report_file(REPORT, answer, wanted, stem)
    for table in view.report.blocks:
        if isinstance(table, Table) and table.sortable:
            found = arranging.found(table, view.typed.get("find", ""))
            places = [at for at in view.places(table) if found[at]]
            if not places:
                cause = Message("No player fits that search.")
                raise InputError(cause, advice=Message("Empty the search box."))
            players = tuple(players[at] for at in places)
    answer = answer._replace(report=replace(answer.report, players=players))
    return report_file(REPORT, answer, wanted, stem)

"""An event as one web page with no script, for phones and the notice board.

It is public, so it holds no note and no working: they may tell a player's age.
"""

from elocalc.analysis.event.results import EventReport
from elocalc.report.commands.event import parts
from elocalc.report.commands.event.player import games_table
from elocalc.report.document import Cell, figure, gain
from elocalc.report.templating import environment


def published_page(report: EventReport) -> str:
    names = [Cell(each.name) for each in report.players]
    return (
        environment("elocalc.report")
        .get_template("event.html")
        .render(
            report=report,
            tables=[*parts.teams_table(report), *parts.norms_table(report.players, names)],
            parts=parts,
            games_table=games_table,
            figure=figure,
            gain=gain,
        )
    )

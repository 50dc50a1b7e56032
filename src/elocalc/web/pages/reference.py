"""The reference page. Its tables and numbers come from the engine, so they cannot go stale."""

from datetime import date
from typing import ClassVar

from elocalc.model.game import Game
from elocalc.model.message import Message
from elocalc.model.numbers import fixed, hundredths, signed
from elocalc.report.commands.table import gains_table
from elocalc.report.document import Cell, Column, Table, figure
from elocalc.service.table import TABLE
from elocalc.systems import fide
from elocalc.systems.fide.editions import (
    RAPID_AND_BLITZ,
    STANDARD,
    Edition,
    edition_border,
    edition_on,
)
from elocalc.systems.fide.tables import PD_UPPER_BOUNDS, pd_bands
from elocalc.systems.fide.titles import TITLES
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import RuleTable
from elocalc.web import site
from elocalc.web.http import Request, Response


class Reference(site.Page):
    script: ClassVar[str] = "reference.js"

    def respond(self, request: Request) -> Response:
        edition = edition_on(date.today())
        rules = edition.k
        ks = sorted({rules.top, rules.ordinary, rules.newcomer})
        chosen = dict(request.params).get("k")
        k = next((each for each in ks if str(each) == chosen), rules.ordinary)
        gains = {each: gains_table(TABLE.ask({"k": each}))._replace(title="") for each in ks}

        def worth(own: int, opponent: int, result: str, k: int) -> str:
            return signed(fide.rate(own, [Game(opponent, result)], k=k).raw_change, 2)

        return site.render(
            request,
            "reference.html",
            page=self,
            edition=edition,
            k=k,
            gains=gains,
            worth=worth,
            certain_from=PD_UPPER_BOUNDS[-1] + 1,
            pd_tables=_pd_tables(),
            editions={
                Message("Standard"): _editions(STANDARD),
                Message("Rapid and blitz"): _editions(RAPID_AND_BLITZ),
            },
            titles=_titles(),
            explained={
                system: [_block(each) for each in system.explained()]
                for system in SYSTEMS.values()
                if system.explained
            },
        )


def _block(part: str | RuleTable) -> str | tuple[str, Table]:
    """A paragraph, or a table with its title."""
    if isinstance(part, str):
        return part
    columns = [Column(each, numeric=part.numeric) for each in part.headings]
    return part.title, Table("", columns, [[Cell(text) for text in row] for row in part.rows])


def _pd_tables() -> list[Table]:
    columns = [Column(Message("Difference")), Column(Message("Higher")), Column(Message("Lower"))]
    rows = [
        [
            Cell(f"{low}–{high}" if high else Message("{number} or more", number=low)),
            Cell(fixed(hundredths(higher), 2)),
            Cell(fixed(hundredths(100 - higher), 2)),
        ]
        for low, high, higher in pd_bands()
    ]
    third = len(rows) // 3
    return [Table("", columns, rows[start : start + third]) for start in range(0, len(rows), third)]


def _when(edition: Edition) -> str:
    side, day = edition_border(edition.first_day)
    return Message("from {day}", day=day) if side == "from" else Message("before {day}", day=day)


def _editions(editions: tuple[Edition, ...]) -> Table:
    rows = [[Cell(_when(each)), Cell(each.summary)] for each in reversed(editions)]
    return Table(
        "",
        [Column(Message("When"), numeric=False), Column(Message("What changed"), numeric=False)],
        rows,
    )


def _titles() -> Table:
    columns = [
        Column(Message("Title"), numeric=False),
        Column(Message("Rating")),
        Column(Message("Norms"), numeric=False),
    ]
    rows = [
        [
            Cell(Message("{title} ({code})", title=title.name, code=title.code)),
            figure(title.rating),
            Cell(Message("needed") if title.needs_norms else Message("not needed")),
        ]
        for title in TITLES
    ]
    return Table("", columns, rows)


PAGE = Reference(
    path="reference",
    title=Message("How FIDE ratings work"),
    lead=Message(
        "These are the rules and tables that the calculator uses. Only FIDE's own list is official."
    ),
)

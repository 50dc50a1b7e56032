"""The table of everyone in a season: a row for each rating of each player."""

from collections.abc import Iterator, Sequence

from elocalc.model.message import IsoDay, Message
from elocalc.report.document import BLANK, Cell, Column, Table, figure, tone_of
from elocalc.service.season import Season

COLUMNS = (
    Column(Message("Player"), numeric=False),
    Column(Message("Published")),
    Column(Message("Live")),
    Column(Message("Next list")),
    Column(Message("Latest event"), numeric=False),
    Column(Message("Score")),
    Column(Message("Games")),
    Column(Message("Performance")),
    Column(Message("System"), numeric=False),
)


def group_table(players: Sequence[Season]) -> Table:
    return Table(Message("Everyone"), COLUMNS, [row for each in players for row in rows_of(each)])


def rows_of(season: Season) -> Iterator[list[Cell]]:
    name = Cell(season.player or Message("No name"))
    if not season.ratings:
        yield [name, *[BLANK] * (len(COLUMNS) - 1)]
    for rating in season.ratings:
        begun = [each for each in rating.events if each.date <= season.date]
        latest = [BLANK] * 4
        if event := max(begun, key=lambda each: (each.date, each.index), default=None):
            score, games = event.result
            latest = [
                Cell(event.name or IsoDay(event.date)),
                figure(score),
                figure(games),
                figure(event.performance),
            ]
        live = figure(rating.live)._replace(tone=tone_of(rating.moved))
        ratings = [figure(rating.published), live, figure(rating.new_rating)]
        if rating.online:
            ratings = [BLANK, live, BLANK]
        yield [name, *ratings, *latest, Cell(rating.label)]

"""A performance in three ways, each explained, and how it moved from game to game."""

from elocalc.analysis.performance import Performance
from elocalc.model.numbers import fixed, plural
from elocalc.report import results
from elocalc.report.commands import Report
from elocalc.report.document import (
    Block,
    Cell,
    Column,
    Document,
    Facts,
    LineChart,
    Mark,
    Series,
    Stat,
    Table,
    Working,
    figure,
)
from elocalc.report.shape import NOTES, WORKING, Field, Shape
from elocalc.service.performance import PERFORMANCE

_FIDE = "The opponents' average, plus table 8.1.1's figure for the score."
_PERFECT = "The lowest rating that would expect this score."
_LINEAR = "The average, plus 400 × (wins − losses) ÷ games. Not FIDE's."

SHAPE = Shape(
    rated_games=Field("integer"),
    score=Field("number"),
    average_opponent=Field("number", "Before rounding."),
    performance=Field("integer", f"FIDE's. {_FIDE}"),
    perfect=Field("integer", _PERFECT),
    linear=Field("number", _LINEAR),
    working=WORKING,
    games=results.GAMES,
    notes=NOTES,
)


def document(found: Performance) -> Document:
    linear = fixed(found.linear, 0)
    headline = [
        Stat("Performance", str(found.performance), "FIDE's table"),
        Stat("Perfect", str(found.perfect)),
        Stat("Linear", linear, "rule of 400"),
    ]
    facts = [
        Stat("Score", f"{fixed(found.score)} / {found.rated_games}"),
        Stat("Percentage", f"{fixed(100 * found.score / found.rated_games, 0)}%"),
        Stat("Opponents", fixed(found.average_opponent), "on average"),
    ]
    methods = [
        [Cell("FIDE's (TPR)"), figure(found.performance), Cell(_FIDE)],
        [Cell("Perfect (PTP)"), figure(found.perfect), Cell(_PERFECT)],
        [Cell("Linear"), Cell(linear, found.linear), Cell(_LINEAR)],
    ]
    columns = [Column("Method", numeric=False), Column("Figure"), Column("Meaning", numeric=False)]
    running, beside = iter(found.running), results.left_out(found.games)
    cells = [
        figure(next(running)) if row.rated else why
        for row, why in zip(found.games, beside, strict=True)
    ]
    games = results.games_table(found.games, Column("Performance so far"), cells)
    blocks: list[Block] = [Facts("", facts), Table("Three performances", columns, methods)]
    if len(found.running) > 1:
        points = [(float(n), float(rating)) for n, rating in enumerate(found.running, 1)]
        end = Mark(*points[-1], str(found.performance))
        series = [Series("Performance", points)]
        blocks.append(LineChart("Performance so far", series, "Rated games", "Rating", [end]))
    blocks += [*[games] * bool(found.games), Working(found.working)]
    title = f"Performance over {plural(found.rated_games, 'game')}"
    return Document(title, headline, blocks, found.notes, beside, games if found.games else None)


REPORT = Report(PERFORMANCE, SHAPE, document)

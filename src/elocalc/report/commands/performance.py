"""A performance in three ways, each explained, and how it moved from game to game."""

from elocalc.analysis.performance import Performance
from elocalc.model.message import Message, Numeral
from elocalc.model.numbers import fixed
from elocalc.report import results
from elocalc.report.change import score_text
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

_FIDE = Message("Your opponents' average, plus what FIDE's table 8.1.1 gives for your score.")
_PERFECT = Message("The lowest rating at which you would be expected to score this much.")
_LINEAR = Message("The average, plus 400 × (wins − losses) ÷ games. FIDE does not use it.")

SHAPE = Shape(
    rated_games=Field("integer"),
    score=Field("number"),
    average_opponent=Field("number", "Before rounding."),
    performance=Field("integer", f"FIDE's, unless the system has its own. {_FIDE}"),
    perfect=Field("integer", _PERFECT),
    linear=Field("number", _LINEAR),
    working=WORKING,
    games=results.GAMES,
    notes=NOTES,
)


def document(found: Performance) -> Document:
    linear = fixed(found.linear, 0)
    headline = [
        Stat(Message("Performance"), str(found.performance), Message("FIDE's table")),
        Stat(Message("Perfect"), str(found.perfect), Message("game by game")),
        Stat(Message("Linear"), linear, Message("rule of 400")),
    ]
    facts = [
        Stat(Message("Score"), score_text(found.score, found.rated_games)),
        Stat(Message("Percentage"), Numeral(f"{fixed(100 * found.score / found.rated_games, 0)}%")),
        Stat(Message("Opponents"), fixed(found.average_opponent), Message("on average")),
    ]
    methods = [
        [Cell(Message("FIDE's (TPR)")), figure(found.performance), Cell(_FIDE)],
        [Cell(Message("Perfect (PTP)")), figure(found.perfect), Cell(_PERFECT)],
        [Cell(Message("Linear")), Cell(linear, found.linear), Cell(_LINEAR)],
    ]
    columns = [
        Column(Message("Method"), numeric=False),
        Column(Message("Rating")),
        Column(Message("Meaning"), numeric=False),
    ]
    running, beside = iter(found.running), results.left_out(found.games)
    cells = [
        figure(next(running)) if row.rated else why
        for row, why in zip(found.games, beside, strict=True)
    ]
    games = results.games_table(found.games, Column(Message("Performance so far")), cells)
    blocks: list[Block] = [Facts("", facts)]
    if found.measure:
        headline = [Stat(Message("Performance"), str(found.performance), found.measure)]
    else:
        blocks.append(Table(Message("Three ways to measure it"), columns, methods))
    so_far = enumerate(found.running, 1)
    points = [(float(n), float(rating)) for n, rating in so_far if rating is not None]
    if len(points) > 1:
        end = Mark(*points[-1], str(found.performance))
        series = [Series(Message("Performance"), points)]
        blocks.append(
            LineChart(
                Message("Performance so far"),
                series,
                Message("Rated games"),
                Message("Rating"),
                [end],
            )
        )
    blocks += [*[games] * bool(found.games), Working(found.working)]
    title = Message(
        "Performance in {count} game", "Performance in {count} games", count=found.rated_games
    )
    lead = Message("You played like a {rating} player", rating=found.performance)
    sheet = games if found.games else None
    return Document(title, headline, blocks, found.notes, beside, sheet, lead)


REPORT = Report(PERFORMANCE, SHAPE, document)

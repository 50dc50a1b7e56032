"""A first rating, or what it still takes."""

from elocalc.analysis.initial import InitialRating
from elocalc.engine.pooling import EVENT_REASONS
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.report import results
from elocalc.report.change import score_text
from elocalc.report.commands import Report
from elocalc.report.document import (
    Block,
    Cell,
    Checklist,
    Column,
    Document,
    LineChart,
    Mark,
    Series,
    Stat,
    Working,
)
from elocalc.report.shape import NOTES, WORKING, Field, Shape
from elocalc.service.initial import INITIAL, FirstRating

_FIRST = Shape(
    system=Field("string"),
    rules=Field("date?", "The first day of the edition."),
    rating=Field("integer?", "Null until one would be published."),
    calculated=Field("integer?", "What the games give so far, published or not."),
    missing=Field("string?", "What a rating still takes.", lambda first: first.missing or None),
    rated_games=Field("integer"),
    score=Field("number"),
    average_opponent=Field("number?", "Without the added draws."),
    checks=results.CHECKS,
    working=WORKING,
    games=results.GAMES,
)
SHAPE = Shape(**_FIRST.under("first"), notes=NOTES)


def document(answer: FirstRating) -> Document:
    first = answer.first
    if first.rating is None:
        so_far = Message("{rating} so far", rating=first.calculated) if first.calculated else ""
        headline = [Stat(Message("First rating"), Message("not yet"), so_far)]
    else:
        headline = [Stat(Message("First rating"), str(first.rating))]
    headline.append(Stat(Message("Score"), score_text(first.score, first.rated_games)))
    if first.average_opponent is not None:
        headline.append(
            Stat(Message("Opponents"), fixed(first.average_opponent, 0), Message("on average"))
        )
    beside = results.left_out(first.games, results.LABELS | EVENT_REASONS)
    counts = [
        Cell(Message("no: {reason}", reason=why.text) if why.text else Message("yes"))
        for why in beside
    ]
    games = results.games_table(first.games, Column(Message("Counts"), numeric=False), counts)
    blocks: list[Block] = [
        *[Checklist(Message("What a first rating needs"), first.checks)] * bool(first.checks),
        *[Working(first.working)] * bool(first.working),
        *_chart(first),
        games,
    ]
    title = Message("First rating, {system}", system=answer.label)
    lead = first.missing or Message("Your first rating is {rating}.", rating=first.rating)
    return Document(title, headline, blocks, answer.notes, beside, games, lead)


def _chart(first: InitialRating) -> list[LineChart]:
    if first.calculated is None or not first.by_score:
        return []
    points = [(float(score), float(rating)) for score, rating in first.by_score]
    mark = Mark(float(first.score), first.calculated, str(first.calculated))
    title = Message("The rating that each score would give")
    return [
        LineChart(
            title, [Series(Message("Rating"), points)], Message("Score"), Message("Rating"), [mark]
        )
    ]


REPORT = Report(INITIAL, SHAPE, document)

"""A first rating, or what it still takes."""

from elocalc.analysis.initial import InitialRating
from elocalc.engine.pooling import EVENT_REASONS
from elocalc.model.numbers import fixed
from elocalc.report import results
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
    rules=Field("date", "The first day of the edition."),
    rating=Field("integer?", "Null until FIDE would publish one."),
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
        so_far = "" if first.calculated is None else f"{first.calculated} so far"
        headline = [Stat("First rating", "not yet", so_far)]
    else:
        headline = [Stat("First rating", str(first.rating))]
    headline.append(Stat("Score", f"{fixed(first.score)} / {first.rated_games}"))
    if first.average_opponent is not None:
        headline.append(Stat("Opponents", fixed(first.average_opponent, 0), "on average"))
    beside = results.left_out(first.games, results.LABELS | EVENT_REASONS)
    counts = [Cell(f"no: {why.text}" if why.text else "yes") for why in beside]
    games = results.games_table(first.games, Column("Counts", numeric=False), counts)
    blocks: list[Block] = [
        Checklist("What a first rating needs", first.checks),
        Working(first.working),
        *_chart(first),
        games,
    ]
    title = f"First rating, {answer.label}"
    lead = first.missing or f"These games give a first rating of {first.rating}."
    return Document(title, headline, blocks, answer.notes, beside, games, lead)


def _chart(first: InitialRating) -> list[LineChart]:
    if first.calculated is None:
        return []
    points = [(float(score), float(rating)) for score, rating in first.by_score]
    mark = Mark(float(first.score), first.calculated, str(first.calculated))
    title = "The figure for each score in these games"
    return [LineChart(title, [Series("Rating", points)], "Score", "Rating", [mark])]


REPORT = Report(INITIAL, SHAPE, document)

"""A period: the headline, each game, what the games to play are worth, and the working."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from elocalc.analysis.scenarios import Scenarios
from elocalc.model.change import GameChange
from elocalc.model.message import Message
from elocalc.model.numbers import fixed, signed
from elocalc.model.score import PLAYED
from elocalc.report import change as parts
from elocalc.report import percentile
from elocalc.report.commands import Report
from elocalc.report.document import (
    Bar,
    BarChart,
    Block,
    Cell,
    Column,
    Document,
    LineChart,
    Mark,
    Paragraph,
    Series,
    Stat,
    Table,
    Working,
    figure,
    gain,
    tone_of,
)
from elocalc.report.shape import NOTES, Field, Shape
from elocalc.service.period import PERIOD, Calculation

if TYPE_CHECKING:
    from elocalc.analysis.official import Explanation

_RESULTS = ("Win", "Draw", "Loss")
_NEXT = (Message("Win next"), Message("Draw next"), Message("Loss next"))
_INSTEAD = (Message("Win last"), Message("Draw last"), Message("Loss last"))
_OUTCOME = Field(
    Shape(raw_change=Field("number"), change=Field("number"), new_rating=Field("number"))
)
SCENARIOS = Shape(win=_OUTCOME, draw=_OUTCOME, loss=_OUTCOME)
_PENDING = Shape(
    game=Field("integer", "Its place in games, from 0.", lambda item: item[0]),
    scenarios=Field(SCENARIOS, get=lambda item: item[1]),
)
_CAUSE = Shape(
    code=Field("string", "Programs match on this."),
    text=Field("string"),
    raw_change=Field("number"),
    change=Field("integer"),
)
_OFFICIAL = Shape(
    change=Field("number", "As given, or from the new rating given.", "official"),
    agrees=Field("boolean"),
    summary=Field("string"),
    causes=Field(_CAUSE, "Possibilities: each gives exactly that change.", many=True),
)
SHAPE = Shape(
    **parts.CHANGE.under("change"),
    lists=parts.LISTS,
    pending=Field(
        _PENDING,
        "The whole period after each result of a game still to play.",
        lambda answer: [
            (index, worth)
            for index, worth in answer.scenarios.items()
            if answer.change.games[index].reason == "pending"
        ],
        many=True,
    ),
    official=Field(_OFFICIAL, "Null unless an official change is given.", "explanation"),
    percentile=Field(percentile.SHAPE, "Of the new rating; null without an imported FIDE list."),
    notes=NOTES,
)


def document(answer: Calculation) -> Document:
    change = answer.change
    worth = {
        index: each
        for index, each in answer.scenarios.items()
        if change.games[index].reason in ("", "pending") and each.win.games[index].rated
    }
    headline = parts.headline(change)
    blocks: list[Block] = [parts.facts(change)]
    if change.lists:
        blocks.append(parts.lists_table(change))
    if answer.explanation:
        blocks += _explanation(answer.explanation)
    if worth:
        index, first = next(iter(worth.items()))
        if not change.rated_games and len(worth) == 1:
            headline = list(_scenario_stats(first))
        blocks += [_scenario_table(answer, worth), _scenario_chart(change.games[index], first)]
    if len(change.games) > 1 or parts.adjustments(change):
        blocks += [parts.games_table(change), *parts.running_chart(change)]
    blocks.append(Working(change.working))
    if worth:
        blocks.append(_curve(answer, index))
    blocks += percentile.blocks(answer.percentile)
    title = answer.period.system.label
    sheet = parts.games_table(change)
    rows = parts.beside_rows(change)
    beside = [*parts.k_used(change), *_other_results(answer, worth)]
    return Document(title, headline, blocks, answer.notes, rows, sheet, beside=beside)


def _other_results(answer: Calculation, worth: dict[int, Scenarios]) -> Iterator[Stat]:
    """What each result of the next game would add, or each other result of the last."""
    games = answer.change.games
    played = [index for index, row in enumerate(games) if row.rated]
    if not played and len(worth) < 2:
        return  # the headline has them
    index = next(iter(worth)) if worth else played[-1]
    labels = _RESULTS if len(games) == 1 else _INSTEAD if games[index].rated else _NEXT
    so_far = 0 if len(games) == 1 else parts.shown_change(answer.change)
    for label, result, change in zip(labels, PLAYED, answer.worth(index), strict=True):
        if result is not games[index].game.result:
            more = parts.shown_change(change) - so_far
            after = Message("to {rating}", rating=parts.new_rating_text(change))
            yield Stat(label, signed(more, 2), after, tone_of(more))


def _explanation(explained: "Explanation") -> Iterator[Block]:
    yield Paragraph("The official figure", explained.summary)
    if explained.causes:
        rows = [[Cell(cause.text), gain(cause.raw_change, 2)] for cause in explained.causes]
        yield Table("Possible causes", [Column("If", numeric=False), Column("Change")], rows)


def _scenario_stats(worth: Scenarios) -> Iterator[Stat]:
    for label, change in zip(_RESULTS, worth, strict=True):
        after = f"to {parts.new_rating_text(change)}"
        yield Stat(label, signed(change.raw_change, 2), after, tone_of(change.raw_change))


def _scenario_table(answer: Calculation, worth: dict[int, Scenarios]) -> Table:
    games = answer.change.games
    columns = [Column("Opponent"), Column("Result", numeric=False), Column("Change")]
    rows = [
        [
            figure(games[index].opponent),
            Cell(label),
            gain(change.change if change.lists else change.raw_change, 2),
            Cell(parts.new_rating_text(change), change.new_rating),
        ]
        for index, each in worth.items()
        for label, change in zip(_RESULTS, each, strict=True)
    ]
    title = "Win, draw or loss" if len(games) == 1 else "The total after a game still to play"
    return Table(title, [*columns, Column("New rating")], rows)


def _against(row: GameChange) -> str:
    return "an unrated opponent" if row.opponent is None else fixed(row.opponent)


def _scenario_chart(row: GameChange, worth: Scenarios) -> BarChart:
    bars = [
        Bar(label, float(raw := change.raw_change), signed(raw, 2), tone_of(raw))
        for label, change in zip(_RESULTS, worth, strict=True)
    ]
    return BarChart(f"Change by result against {_against(row)}", bars)


def _curve(answer: Calculation, index: int) -> LineChart:
    row = answer.change.games[index]
    points = answer.curve(index)
    places = parts.expected_places(answer.change)
    marks = [
        Mark(float(rating), float(expected), f"{fixed(expected, places)} against {_against(row)}")
        for rating, expected in points
        if rating == row.opponent
    ]
    series = [Series("Expected score", [(float(x), float(y)) for x, y in points])]
    return LineChart("Expected score", series, "Opponent's rating", "Expected score", marks)


REPORT = Report(PERIOD, SHAPE, document)

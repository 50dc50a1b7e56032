"""A period: the answer, each game, what the games to play are worth, and how it is calculated."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from elocalc.analysis.scenarios import Scenarios
from elocalc.model import values
from elocalc.model.change import GameChange, RatingChange
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed, signed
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

_RESULTS = (Message("Win"), Message("Draw"), Message("Loss"))
_IF = (Message("If you win"), Message("If you draw"), Message("If you lose"))
_INSTEAD = (Message("With a win"), Message("With a draw"), Message("With a loss"))
_NEXT = (Message("Win the next"), Message("Draw the next"), Message("Lose the next"))
_LAST = (
    Message("If you had won the last"),
    Message("If you had drawn the last"),
    Message("If you had lost the last"),
)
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
    blocks: list[Block] = [parts.facts(change)]
    if change.lists:
        blocks.append(parts.lists_table(change))
    if answer.explanation:
        blocks += _explanation(answer.explanation)
    index = next(iter(worth), 0)
    if worth and len(change.games) > 1:  # the headline has all three results of a single game
        chart = _scenario_chart(change.games[index], worth[index])
        blocks += [_scenario_table(answer, worth), chart]
    if len(change.games) > 1 or parts.adjustments(change):
        blocks += [parts.games_table(change), *parts.running_chart(change)]
    blocks.append(Working(change.working))
    if worth:
        blocks.append(_curve(answer, index))
    blocks += percentile.blocks(answer.percentile)
    title = answer.period.system.label
    sheet = parts.games_table(change)
    rows = parts.beside_rows(change)
    lead, headline, beside = _first_lines(answer, worth)
    return Document(title, headline, blocks, answer.notes, rows, sheet, lead, beside)


def _first_lines(
    answer: Calculation, worth: dict[int, Scenarios]
) -> tuple[str, list[Stat], list[Stat]]:
    """The answer as a sentence, the numbers beside it, and the small print."""
    change = answer.change
    if parts.is_first_rating(change):
        return parts.verdict(change), [parts.score_stat(change)], []
    k, exact = parts.k_used(change), parts.exact_change(change)
    if not change.rated_games and len(worth) == 1:
        (outcomes,) = worth.values()
        return "", [_outcome(*each) for each in zip(_IF, outcomes, strict=True)], k
    others = list(_other_results(answer, worth))
    verdict = parts.verdict(change)
    if values.is_unrated(answer.period.rating):  # the change is from a stand-in, not a rating
        verdict = Message("Your rating comes to {rating}", rating=parts.new_rating_text(change))
    if len(change.games) == change.rated_games == 1:
        return verdict, [exact, *others], k
    return verdict, [exact, parts.score_stat(change), *k], others


def _other_results(answer: Calculation, worth: dict[int, Scenarios]) -> Iterator[Stat]:
    """What each result of the next game would add, or the whole with another result of the last."""
    games = answer.change.games
    played = [index for index, row in enumerate(games) if row.rated]
    if not (played or worth):
        return
    index = next(iter(worth)) if worth else played[-1]
    labels = _INSTEAD if len(games) == 1 else _LAST if games[index].rated else _NEXT
    so_far = parts.shown_change(answer.change) if labels is _NEXT else 0
    for label, result, change in zip(labels, PLAYED, answer.worth(index), strict=True):
        if result is not games[index].game.result:
            yield _outcome(label, change, so_far)


def _outcome(label: str, change: RatingChange, so_far: Number = 0) -> Stat:
    more = parts.shown_change(change) - so_far
    after = Message("to {rating}", rating=parts.new_rating_text(change))
    return Stat(label, signed(more, 2), after, tone_of(more))


def _explanation(explained: "Explanation") -> Iterator[Block]:
    yield Paragraph(Message("The official change"), explained.summary)
    if explained.causes:
        rows = [[Cell(cause.text), gain(cause.raw_change, 2)] for cause in explained.causes]
        yield Table(
            Message("Possible causes"),
            [Column(Message("If"), numeric=False), Column(Message("Change"))],
            rows,
        )


def _scenario_table(answer: Calculation, worth: dict[int, Scenarios]) -> Table:
    games = answer.change.games
    columns = [
        Column(Message("Opponent")),
        Column(Message("Result"), numeric=False),
        Column(Message("Total change")),
    ]
    rows = [
        [
            figure(games[index].opponent),
            Cell(label),
            gain(change.change if change.lists else change.raw_change, 2)._replace(tone=""),
            Cell(parts.new_rating_text(change), change.new_rating),
        ]
        for index, each in worth.items()
        for label, change in zip(_RESULTS, each, strict=True)
    ]
    title = Message("Your total after each game still to play")
    return Table(title, [*columns, Column(Message("New rating"))], rows)


def _scenario_chart(row: GameChange, worth: Scenarios) -> BarChart:
    bars = [
        Bar(label, float(raw := change.raw_change), signed(raw, 2), tone_of(raw))
        for label, change in zip(_RESULTS, worth, strict=True)
    ]
    if row.opponent is None:
        return BarChart(Message("Your total after a game against an unrated player"), bars)
    title = Message("Your total after the game against {rating}", rating=fixed(row.opponent))
    return BarChart(title, bars)


def _curve(answer: Calculation, index: int) -> LineChart:
    row = answer.change.games[index]
    points = answer.curve(index)
    places = parts.expected_places(answer.change)
    marks = [
        Mark(
            float(rating),
            float(expected),
            Message(
                "{score} against {rating}", score=fixed(expected, places), rating=fixed(rating)
            ),
        )
        for rating, expected in points
        if rating == row.opponent
    ]
    series = [Series(Message("Expected score"), [(float(x), float(y)) for x, y in points])]
    return LineChart(
        Message("Expected score"),
        series,
        Message("Opponent's rating"),
        Message("Expected score"),
        marks,
    )


REPORT = Report(PERIOD, SHAPE, document)

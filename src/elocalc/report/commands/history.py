"""A history: the rating month by month, the score against the expected one, and the verdict."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import accumulate

from elocalc.analysis.chances import percent
from elocalc.analysis.season.history import History, HistoryPeriod, p_text
from elocalc.analysis.season.luck import RunTest, latest_form
from elocalc.analysis.season.splits import BANDS, COLOURS, ScoreTally
from elocalc.model.change import Step
from elocalc.model.inputs import DATE
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import Number, fixed, signed
from elocalc.model.periods import month_number, month_text
from elocalc.report.change import rating_text
from elocalc.report.commands import Report
from elocalc.report.document import (
    BLANK,
    Bar,
    BarChart,
    Block,
    Cell,
    Column,
    Document,
    LineChart,
    Link,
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
from elocalc.report.shape import NOTES, WORKING, Field, Shape
from elocalc.service.history import HISTORY, HistoryAnswer
from elocalc.service.period import PERIOD, system_fields

_MOST_STEPS = 60  # of a month's working; JSON has them all
_MOST_LINKED = 60  # games in a month that links to the calculator
_VERDICTS = {
    "chance": Message("May be luck"),
    "slump": Message("A real slump"),
    "surge": Message("A real surge"),
}
_FORMS = {"slump": Message("Slump"), "surge": Message("Surge")}
_TONES = {"slump": "loss", "surge": "gain"}

_TALLY = Shape(
    rated_games=Field("integer"),
    wins=Field("integer"),
    draws=Field("integer"),
    losses=Field("integer"),
    score=Field("number"),
    expected=Field("number"),
    performance=Field("integer?", "By FIDE's table, unless the system has its own."),
)
_PERIOD = Shape(
    month=Field("string", "In which its games were played or its events ended, as 2025-03."),
    rating=Field("number", "At its start."),
    rating_source=Field("string", "given, file or computed."),
    k=Field("number?"),
    **_TALLY.under("results"),
    form=Field("integer?", "The performance over the latest run of games."),
    raw_change=Field("number"),
    change=Field("number", "Computed."),
    new_rating=Field("number", "Computed."),
    actual_change=Field("number?", "To the next period, by the player's own ratings."),
    actual_rating=Field("number?", "The next period's, by the player's own ratings."),
)
_TEST = Shape(
    name=Field("string", "recent, worst or all."),
    first_game=Field("integer", "Among the rated games, from 1."),
    games=Field("integer"),
    score=Field("number"),
    expected=Field("number"),
    probability=Field("number", "Of a score this far out or further, on the same side."),
    p_value=Field("number", "Two-sided; for the worst run, allowing for every run looked at."),
    exact=Field("boolean", "False where the normal curve stands in for the convolution."),
    verdict=Field("string", "chance, slump or surge."),
)
_HISTORY = Shape(
    player=Field("string?", get=lambda each: each.player or None),
    system=Field("string"),
    rating=Field("number", "At the start."),
    new_rating=Field("number", "A site's own, or computed from the last one that is known."),
    peak=Field("number", "The highest on the way."),
    ratings=Field("number", "After each rated game, where the file has a site's own.", many=True),
    change=Field("number"),
    estimate=Field("boolean", "The system's computed figures may differ from the official ones."),
    **_TALLY.under("results"),
    periods=Field(_PERIOD, "The months with games, in order.", many=True),
    colours=Field(_TALLY, f"Those of {', '.join(COLOURS)} that have games.", keyed=True),
    opponents=Field(_TALLY, f"Those of {', '.join(BANDS)} that have games.", keyed=True),
    draw_rate=Field("number", "Between equals, as the tests take it."),
    tests=Field(_TEST, "The latest run first.", many=True),
    notes=NOTES,
)
SHAPE = Shape(
    **_HISTORY.under("history"),
    working=WORKING._replace(
        help="One month's calculation, then the tests'.",  # as is
        get=lambda answer: (*answer.shown.working, *answer.history.working),
    ),
)


def document(answer: HistoryAnswer) -> Document:
    history = answer.history
    periods = _periods_table(history)
    blocks: list[Block] = [
        Paragraph("", _verdict(latest_form(history.tests))),
        *_rating_charts(history),
        _surplus_chart(history),
        _tests_table(history),
        periods,
        *_split(Message("By colour"), Message("Colour"), history.colours, COLOURS),
        *_split(Message("By the opponent's rating"), Message("Opponent"), history.opponents, BANDS),
        Working(
            _shortened(answer.shown.working),
            Message("How {month} is calculated", month=answer.shown.month),
        ),
        Working(history.working, Message("How luck is tested")),
    ]
    whose = (
        Message("History of {name}", name=history.player) if history.player else Message("History")
    )
    title = Joined(", ", [whose, answer.system.label])
    peak = [Stat(Message("Peak"), rating_text(history.peak))]
    return Document(title, _headline(history), blocks, history.notes, sheet=periods, beside=peak)


def _headline(history: History) -> list[Stat]:
    results, test = history.results, latest_form(history.tests)
    since = Message(
        "{change} since {month}", change=_signed(history.change), month=history.periods[0].month
    )
    score = Numeral(f"{fixed(results.score)} / {results.rated_games}")
    label = Message("Rating") if history.stated else Message("Calculated rating")
    return [
        Stat(label, rating_text(history.new_rating), since, tone_of(history.change)),
        Stat(
            Message("Score"), score, Message("{score} expected", score=fixed(results.expected, 1))
        ),
        _form(test),
    ]


def _form(test: RunTest) -> Stat:
    which, surplus = _which(test), test.score - test.expected
    if test.verdict in _TONES:
        return Stat(Message("Form"), _FORMS[test.verdict], which, _TONES[test.verdict])
    if abs(surplus) < 1:
        return Stat(Message("Form"), Message("As expected"), which)
    form = Message("A bit better") if surplus > 0 else Message("A bit worse")
    return Stat(Message("Form"), form, Joined(" · ", [which, _VERDICTS["chance"]]))


def _signed(change: Number) -> str:
    return signed(change, None if isinstance(change, int) else 1)


def _which(test: RunTest) -> str:
    if test.name == "recent":
        return Message("Last game", "Last {count} games", count=test.games)
    if test.name == "worst":
        return Message("Worst game", "Worst {count} games", count=test.games)
    return Message("One game", "All {count} games", count=test.games)


def _verdict(test: RunTest) -> str:
    scored = Message(
        "You scored {score}, and {expected} was expected.",
        score=fixed(test.score),
        expected=fixed(test.expected, 2),
    )
    chance = Numeral(percent(test.probability))
    if test.score < test.expected:
        luck = Message("Luck alone gives that or less {chance} of the time.", chance=chance)
    else:
        luck = Message("Luck alone gives that or more {chance} of the time.", chance=chance)
    reading = {
        "chance": Message("So it may well be luck."),
        "slump": Message("That is too rare to be bad luck. It is a real slump."),
        "surge": Message("That is too rare to be good luck. You play better than your rating."),
    }
    return Joined(": ", [_which(test), Joined(" ", [scored, luck, reading[test.verdict]])])


def _rating_charts(history: History) -> Iterator[LineChart]:
    """A month's rating stands at its start, and what its games give at the next one's."""
    periods = history.periods
    months = [month_number(each.first_day) for each in periods]
    placed = list(zip(months, periods, strict=True))
    ticks = _month_ticks(months[0], months[-1] + 1)
    ratings = [(at, float(each.rating)) for at, each in placed]
    computed = [(at + 1, float(each.new_rating)) for at, each in placed]
    if any(each.actual_rating is not None for each in periods):
        # Beside the next known rating, which is the one that it should equal.
        after = zip([*months[1:], months[-1] + 1], computed, strict=True)
        series = [
            Series(Message("Actual"), [(at, float(p.rating)) for at, p in placed if _is_known(p)]),
            Series(Message("Computed"), [(at, rating) for at, (_, rating) in after]),
        ]
    else:
        series = [Series(Message("Rating"), sorted({*ratings, *computed}))]
    by_month = LineChart(Message("Rating"), series, "", Message("Rating"), x_ticks=ticks)
    yield _game_by_game(history) if history.ratings else by_month
    form = [(at, float(each.form)) for at, each in placed if each.form is not None]
    if form[1:]:
        title = Message(
            "Performance in the last game",
            "Performance in the last {count} games",
            count=history.run,
        )
        series = [Series(Message("Performance"), form), Series(Message("Rating"), ratings)]
        yield LineChart(title, series, x_ticks=_month_ticks(months[0], months[-1]))


def _game_by_game(history: History) -> LineChart:
    """The rating at the start and after each game, with its peak."""
    ratings = [history.rating, *history.ratings]
    points = [(float(game), float(rating)) for game, rating in enumerate(ratings)]
    highest = ratings.index(max(ratings))
    peak = Mark(*points[highest], Message("Peak {rating}", rating=rating_text(ratings[highest])))
    return LineChart(
        Message("Rating"),
        [Series(Message("Rating"), points)],
        Message("Rated games"),
        Message("Rating"),
        [peak],
    )


def _is_known(period: HistoryPeriod) -> bool:
    return period.rating_source != "computed"


def _month_ticks(first: int, last: int) -> list[tuple[float, str]]:
    if last - first > 36:
        return [(at, str(at // 12)) for at in range(first, last + 1) if not at % 12]
    return [(at, month_text(date(at // 12, at % 12 + 1, 1))) for at in range(first, last + 1)]


def _surplus_chart(history: History) -> LineChart:
    points = list(enumerate(accumulate(history.surpluses, initial=0.0)))
    title = Message("Points above the expected score, added up")
    return LineChart(title, [Series(title, points)], Message("Rated games"), title)


def _tests_table(history: History) -> Table:
    rows = [
        [
            Cell(_which(test)),
            figure(test.score),
            figure(test.expected, 2),
            Cell(p_text(test.p_value), test.p_value),
            Cell(_VERDICTS[test.verdict], tone=_TONES.get(test.verdict, "")),
        ]
        for test in history.tests
    ]
    columns = [
        Column(Message("Games"), numeric=False),
        Column(Message("Score")),
        Column(Message("Expected")),
        Column("p", minor=True),
        Column(Message("Verdict"), numeric=False),
    ]
    return Table(Message("Form or luck?"), columns, rows)


def _periods_table(history: History) -> Table:
    listed = any(each.actual_rating is not None for each in history.periods)
    columns = [
        Column(Message("Month"), numeric=False),
        Column(Message("Rating")),
        Column(Message("Games"), minor=listed),
        Column(Message("Score")),
        Column(Message("Expected"), minor=True),
        Column(Message("Performance"), minor=True),
        Column(Message("Computed") if listed else Message("Change")),
        Column(Message("Actual") if listed else Message("New rating"), minor=not listed),
    ]
    rows = [
        [
            Cell(each.month, link=_calculation(each)),
            _rating(each.rating),
            figure(each.results.rated_games),
            figure(each.results.score),
            figure(each.results.expected, 2),
            figure(each.results.performance),
            _change(each.change),
            _change(each.actual_change) if listed else _rating(each.new_rating),
        ]
        for each in history.periods
    ]
    return Table(Message("Month by month"), columns, rows)


def _rating(rating: Number) -> Cell:
    return Cell(rating_text(rating), rating)


def _change(change: Number | None) -> Cell:
    return BLANK if change is None else Cell(_signed(change), change, tone_of(change))


def _calculation(month: HistoryPeriod) -> Link | None:
    """The calculator with that month's games, as they were rated."""
    from elocalc.service.player.rows import row_fields

    period = month.calculation
    if period is None or len(period.games) > _MOST_LINKED:
        return None
    events = [
        {
            **{name: value for name, value in fields.items() if value is not None},
            "games": [row_fields(game) for game in event.games],
        }
        for event in period.events
        for fields in [{DATE.name: event.on, "rating": event.rating, "k": event.k}]
    ]
    return Link(PERIOD.name, {**system_fields(period), "rating": period.rating, "events": events})


def _split(
    title: str, heading: str, tallies: Mapping[str, ScoreTally], labels: Mapping[str, str]
) -> Iterator[Block]:
    if not tallies:
        return
    rows = [
        [
            Cell(labels[kind]),
            figure(each.rated_games),
            figure(each.score),
            figure(each.expected, 2),
            gain(each.surplus, 2),
            figure(each.performance),
        ]
        for kind, each in tallies.items()
    ]
    columns = [Column(heading, numeric=False), Column(Message("Games")), Column(Message("Score"))]
    columns += [
        Column(Message("Expected"), minor=True),
        Column(Message("Above")),
        Column(Message("Performance"), minor=True),
    ]
    yield Table(title, columns, rows)
    rates = {kind: 100 * each.surplus / each.rated_games for kind, each in tallies.items()}
    bars = [Bar(labels[kind], float(x), signed(x, 1), tone_of(x)) for kind, x in rates.items()]
    if bars[1:]:
        yield BarChart(Message("Points above expected, for each 100 games"), bars)


def _shortened(steps: Sequence[Step]) -> Sequence[Step]:
    if len(steps) <= _MOST_STEPS:
        return steps
    half = _MOST_STEPS // 2
    gap = Step(
        Message("… and {count} more line", "… and {count} more lines", count=len(steps) - 2 * half)
    )
    return [*steps[:half], gap, *steps[-half:]]


REPORT = Report(HISTORY, SHAPE, document)

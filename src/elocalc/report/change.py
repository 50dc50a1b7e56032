"""A `RatingChange` as JSON and as the parts of a document, for every command that shows one."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

from elocalc.model.change import (
    CONVERSION,
    FIRST_RATING,
    PUBLISHED,
    GameChange,
    RatingChange,
    figure_of,
    published_rating,
)
from elocalc.model.message import Day, Joined, Message, Month, Numeral, listed
from elocalc.model.numbers import Number, fixed, signed
from elocalc.model.periods import month_text
from elocalc.report.document import (
    BLANK,
    Cell,
    Column,
    Facts,
    LineChart,
    Mark,
    Series,
    Stat,
    Table,
    figure,
    gain,
    tone_of,
)
from elocalc.report.shape import WORKING, Field, Shape
from elocalc.systems.exclusions import REASONS
from elocalc.systems.fide.editions import edition_border

_GAME = Shape(
    opponent=Field("number?", "Null for an unrated opponent.", "game.opponent"),
    score=Field("number?", "Null unless it was played to a result.", "game.result.points"),
    rated=Field("boolean"),
    reason=Field("string?", "Why it is not rated: a note's code.", lambda row: row.reason or None),
    difference=Field("number?", "Own minus opponent's rating, after any cap."),
    expected=Field("number?"),
    change=Field("number?"),
)
_EVENT = Shape(
    date=Field("date?"),
    rules=Field("date?"),
    rating=Field("number", "At the event's start."),
    k=Field("number?"),
    effective_k=Field("number?"),
    raw_change=Field("number"),
)
_LIST = Shape(
    list=Field("string", "The month in which it is in force.", lambda each: month_text(each.list)),
    rating=Field("number", "Before its games.", "change.rating"),
    k=Field("number?", get="change.k"),
    rated_games=Field("integer", get="change.rated_games"),
    raw_change=Field("number", get="change.raw_change"),
    change=Field("number", get="change.change"),
    new_rating=Field("number", get="change.new_rating"),
)
LISTS = Field(_LIST, "Each list, where the events go on several.", "change.lists", many=True)
CHANGE = Shape(
    system=Field("string"),
    rules=Field("date?", "The first day of the last event's edition."),
    rating=Field("number"),
    k=Field("number?", "The last event's."),
    effective_k=Field("number?", "K after the limit on K × games."),
    rated_games=Field("integer"),
    score=Field("number"),
    expected=Field("number"),
    raw_change=Field("number", "Before rounding."),
    change=Field("number", "As published."),
    new_rating=Field("number", "As published; still a number under the floor."),
    below_floor=Field("boolean"),
    estimate=Field("boolean", "The official figure may differ."),
    figures=Field(
        "number",
        "What only this system has, such as the new deviation.",
        lambda change: {each.name: each.value for each in change.figures},
        keyed=True,
    ),
    working=WORKING,
    games=Field(_GAME, many=True),
    events=Field(_EVENT, many=True),
)


def rating_text(rating: Number) -> str:
    """As published, or with one decimal in a system that publishes no whole numbers."""
    return fixed(rating, None if isinstance(rating, int) else 1)


def new_rating_text(change: RatingChange) -> str:
    return rating_text(published_rating(change))


def expected_places(change: RatingChange) -> int:
    """Two decimals where a table gives exactly two, else three."""
    exact = all(row.expected == round(row.expected, 2) for row in change.games if row.expected)
    return 2 if exact else 3


def shown_change(change: RatingChange) -> Number:
    """The change before rounding, unless a floor holds the rating or lists have rounded it."""
    if change.lists:
        return change.change
    rounded = isinstance(change.change, int)
    held = not rounded and abs(change.change - change.raw_change) > Decimal("0.005")
    return change.change if held else change.raw_change


def score_text(score: Number, games: int) -> str:
    return Numeral(f"{fixed(score)} / {games}")


def is_first_rating(change: RatingChange) -> bool:
    """Whether these games give a first rating, and no later one changes it."""
    return figure_of(change, FIRST_RATING) is not None and change.k is None


def verdict(change: RatingChange) -> str:
    """The answer in one sentence, in the numbers that the player will see published."""
    rating, after = new_rating_text(change), published_rating(change)
    moved = change.change
    if not isinstance(moved, int):
        is_whole = isinstance(after, int) and change.rating == int(change.rating)
        moved = after - int(change.rating) if is_whole else Decimal(fixed(moved, 1))
    if is_first_rating(change):
        return Message("Your first rating is about {rating}", rating=rating)
    if not moved:
        return Message("Your rating stays at {rating}", rating=rating)
    count = abs(moved)
    if change.estimate and moved > 0:
        return Message(
            "You gain about {count} point: {rating}",
            "You gain about {count} points: {rating}",
            count=count,
            rating=rating,
        )
    if change.estimate:
        return Message(
            "You lose about {count} point: {rating}",
            "You lose about {count} points: {rating}",
            count=count,
            rating=rating,
        )
    if moved > 0:
        return Message(
            "You gain {count} point: {rating}",
            "You gain {count} points: {rating}",
            count=count,
            rating=rating,
        )
    return Message(
        "You lose {count} point: {rating}",
        "You lose {count} points: {rating}",
        count=count,
        rating=rating,
    )


def exact_change(change: RatingChange) -> Stat:
    shown = shown_change(change)
    if not change.lists:
        return Stat(Message("Exact change"), signed(shown, 2), tone=tone_of(shown))
    span = Message(
        "from {rating}, by {month}",
        rating=rating_text(change.rating),
        month=Month(change.lists[-1].list),
    )
    places = None if isinstance(shown, int) else 2
    return Stat(Message("Total change"), signed(shown, places), span, tone_of(shown))


def score_stat(change: RatingChange) -> Stat:
    expected = Message("expected {score}", score=fixed(change.expected, expected_places(change)))
    return Stat(Message("Score"), score_text(change.score, change.rated_games), expected)


def facts(change: RatingChange) -> Facts:
    """What the calculation began with, and what only this system has."""
    was_unrated = figure_of(change, FIRST_RATING) is not None
    stats = [] if was_unrated else [Stat(Message("Starting rating"), fixed(change.rating))]
    if len(change.games) == change.rated_games == 1:  # the headline has any other score
        stats.append(score_stat(change))
    if change.k is not None and change.effective_k not in (None, change.k):
        stats.append(Stat(Message("K before the limit"), fixed(change.k)))
    stats += [
        Stat(each.label, fixed(each.value, each.places))
        for each in change.figures
        if each.name != PUBLISHED
    ]
    if change.rules:
        side, day = edition_border(change.rules)
        label = Message("Rules from") if side == "from" else Message("Rules before")
        stats.append(Stat(label, Day(day)))
    return Facts("", stats)


def k_used(change: RatingChange) -> list[Stat]:
    """The K that was used, after any limit: each event's where they differ."""
    used = [event.effective_k or event.k for event in change.events]
    ks = [fixed(k) for k in dict.fromkeys(used or [change.effective_k or change.k]) if k]
    details = [Message("assumed")] if _k_assumed(change) else []
    if any(note.code == "k_reduced" for note in change.notes):
        details.append(Message("reduced"))
    return [Stat(Message("K"), listed(ks), Joined(", ", details))] if ks else []


def _k_assumed(change: RatingChange) -> bool:
    return any(note.code == "k_assumed" for note in change.notes)


def lists_table(change: RatingChange) -> Table:
    columns = [
        Column(Message("List"), numeric=False),
        Column(Message("Rating")),
        Column(Message("K"), minor=True),
    ]
    columns += [Column(Message("Games")), Column(Message("Change")), Column(Message("New rating"))]
    rows = [
        [
            Cell(month_text(each.list)),
            Cell(rating_text(each.change.rating), each.change.rating),
            figure(each.change.k),
            figure(each.change.rated_games),
            gain(shown_change(each.change), 2),
            Cell(new_rating_text(each.change), each.change.new_rating),
        ]
        for each in change.lists
    ]
    return Table(Message("List by list"), columns, rows)


def games_table(change: RatingChange) -> Table:
    places = expected_places(change)
    named = any(row.game.name for row in change.games)
    columns = [
        Column(Message("Game"), minor=True),
        Column(Message("Name"), numeric=False, minor=True),
        Column(Message("Opponent")),
        Column(Message("Result"), numeric=False),
        Column(Message("Difference"), minor=True),
        Column(Message("Expected")),
        Column(Message("Change")),
    ]
    rows = [
        [
            figure(number),
            Cell(row.game.name),
            Cell(Message("unrated")) if row.reason == "unrated_opponent" else figure(row.opponent),
            Cell(row.game.result.label),
            gain(row.difference)._replace(tone=""),
            figure(row.expected, places),
            gain(row.change, 2) if row.rated else _left_out(row),
        ]
        for number, row in enumerate(change.games, 1)
    ]
    rows += [
        [BLANK, BLANK, BLANK, Cell(label), BLANK, BLANK, gain(amount, 2)]
        for label, amount in adjustments(change)
    ]
    total = Cell(score_text(change.score, change.rated_games))
    footer = [BLANK, BLANK, Cell(Message("Total")), total, BLANK, figure(change.expected, places)]
    footer.append(gain(shown_change(change), 2))
    if not named:
        del columns[1]
        for line in (footer, *rows):
            del line[1]
    return Table(Message("Games"), columns, rows, footer if len(rows) > 1 else ())


def adjustments(change: RatingChange) -> list[tuple[str, Number]]:
    """What stands between the games' own changes and the headline, each with its name."""
    games = sum(row.change or 0 for row in change.games)
    if change.lists:  # their rounding, and any published rating that the games do not explain
        rest = change.change - games
        return [(Message("between lists"), rest)] if round(rest, 2) else []
    bonus = sum(each.value for each in change.figures if each.name == "bonus")
    unfloored = (
        sum(each.raw_change for each in change.events) if change.events else change.raw_change
    )
    shared_out = all(row.change is not None for row in change.games if row.rated)
    conversion = figure_of(change, CONVERSION) or 0
    held = len(change.events) < 2 or any(note.code == "floor_applied" for note in change.notes)
    last = Message("floor") if held else Message("between events")
    amounts: dict[str, Number] = {
        Message("limit") if shared_out else Message("whole event"): unfloored - games - bonus,
        Message("bonus"): bonus,
        Message("reform"): conversion,
        last: shown_change(change) - unfloored - conversion,
    }
    return [(label, amount) for label, amount in amounts.items() if round(amount, 2)]


def _left_out(row: GameChange) -> Cell:
    return BLANK if row.reason == "pending" else Cell(Message("not counted"))


def beside_rows(change: RatingChange) -> list[Cell]:
    places = expected_places(change)
    # The headline has the change of a single game.
    rows = (
        [replace(row, change=None) for row in change.games]
        if len(change.games) == 1
        else change.games
    )
    return [
        Cell(Joined(" · ", _row_summary(row, places)), tone=tone_of(row.change or 0))
        for row in rows
    ]


def _row_summary(row: GameChange, places: int) -> Iterator[str]:
    if row.expected is not None:
        yield Message("expected score {score}", score=fixed(row.expected, places))
    if row.change is not None:
        yield signed(row.change, 2)
    if row.reason:
        yield REASONS[row.reason][0]


def running_chart(change: RatingChange) -> list[LineChart]:
    """Nothing for one game, or in a system that does not share the change out among the games."""
    steps: list[tuple[int, Number]] = [
        (n, row.change) for n, row in enumerate(change.games, 1) if row.change is not None
    ]
    if len(steps) < 2:
        return []
    after = list(enumerate(adjustments(change), steps[-1][0] + 1))
    ticks = [(n, str(n)) for n, _ in steps] if after else []
    axis = Joined(" → ", [Message("Game"), *(label for _, (label, _) in after)])
    steps += [(n, amount) for n, (_, amount) in after]
    totals = list(accumulate(step for _, step in steps))
    points = [(float(n), float(total)) for (n, _), total in zip(steps, totals, strict=True)]
    end = Mark(*points[-1], signed(totals[-1], 2))
    series = [Series(Message("Change"), [(0, 0), *points])]
    return [
        LineChart(
            Message("Your change, game by game"), series, axis, Message("Change"), [end], ticks
        )
    ]

"""A `RatingChange` as JSON and as the parts of a document, for every command that shows one."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate

from elocalc.model.change import PUBLISHED, GameChange, RatingChange, published_rating
from elocalc.model.message import Message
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


def headline(change: RatingChange) -> list[Stat]:
    published, shown = isinstance(change.change, int), shown_change(change)
    of_change = f"published {signed(change.change)}" if published else ""
    of_rating = f"{fixed(change.rating + shown, 2)} unrounded"
    if change.lists:
        of_change = Message("from {rating}", rating=rating_text(change.rating))
        of_rating = Message("list of {list}", list=month_text(change.lists[-1].list))
    places = None if change.lists and published else 2
    return [
        Stat("Change", signed(shown, places), of_change, tone_of(shown)),
        Stat(
            "Estimated rating" if change.estimate else "New rating",
            new_rating_text(change),
            of_rating,
        ),
        Stat(
            "Score",
            f"{fixed(change.score)} / {change.rated_games}",
            f"expected {fixed(change.expected, expected_places(change))}",
        ),
    ]


def facts(change: RatingChange) -> Facts:
    stats = [Stat("Starting rating", fixed(change.rating))]
    if change.k is not None:
        stats.append(Stat("K", fixed(change.k), "assumed" if _k_assumed(change) else ""))
    if change.effective_k not in (None, change.k):
        stats.append(Stat("Effective K", fixed(change.effective_k or 0)))
    stats += [
        Stat(each.label, fixed(each.value, each.places))
        for each in change.figures
        if each.name != PUBLISHED
    ]
    if change.rules:
        side, day = edition_border(change.rules)
        stats.append(Stat(f"Rules {side}", str(day)))
    return Facts("", stats)


def k_used(change: RatingChange) -> list[Stat]:
    """The K behind the figure, after any limit: each event's where they differ."""
    used = [event.effective_k or event.k for event in change.events]
    ks = [fixed(k) for k in dict.fromkeys(used or [change.effective_k or change.k]) if k]
    reduced = any(note.code == "k_reduced" for note in change.notes)
    details = [*["assumed"] * _k_assumed(change), *["reduced"] * reduced]
    return [Stat("K", " and ".join(ks), ", ".join(details))] if ks else []


def _k_assumed(change: RatingChange) -> bool:
    return any(note.code == "k_assumed" for note in change.notes)


def lists_table(change: RatingChange) -> Table:
    columns = [Column("List", numeric=False), Column("Rating"), Column("K", minor=True)]
    columns += [Column("Games"), Column("Change"), Column("New rating")]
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
    return Table("List by list", columns, rows)


def games_table(change: RatingChange) -> Table:
    places = expected_places(change)
    named = any(row.game.name for row in change.games)
    columns = [
        Column("Game", minor=True),
        Column("Name", numeric=False, minor=True),
        Column("Opponent"),
        Column("Result", numeric=False),
        Column("Difference", minor=True),
        Column("Expected"),
        Column("Change"),
    ]
    rows = [
        [
            figure(number),
            Cell(row.game.name),
            Cell("unrated") if row.reason == "unrated_opponent" else figure(row.opponent),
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
    total = Cell(f"{fixed(change.score)} / {change.rated_games}")
    footer = [BLANK, BLANK, Cell("Total"), total, BLANK, figure(change.expected, places)]
    footer.append(gain(shown_change(change), 2))
    if not named:
        del columns[1]
        for line in (footer, *rows):
            del line[1]
    return Table("Games", columns, rows, footer if len(rows) > 1 else ())


def adjustments(change: RatingChange) -> list[tuple[str, Number]]:
    """What stands between the games' own changes and the headline, each with its name."""
    games = sum(row.change or 0 for row in change.games)
    if change.lists:  # their rounding, and any published rating that the games do not explain
        rest = change.change - games
        return [("between lists", rest)] if round(rest, 2) else []
    bonus = sum(each.value for each in change.figures if each.name == "bonus")
    unfloored = sum(event.raw_change for event in change.events) or change.raw_change
    shared_out = all(row.change is not None for row in change.games if row.rated)
    amounts: dict[str, Number] = {
        "limit" if shared_out else "whole event": unfloored - games - bonus,
        "bonus": bonus,
        "floor": shown_change(change) - unfloored,
    }
    return [(label, amount) for label, amount in amounts.items() if round(amount, 2)]


def _left_out(row: GameChange) -> Cell:
    return BLANK if row.reason == "pending" else Cell("left out")


def beside_rows(change: RatingChange) -> list[Cell]:
    places = expected_places(change)
    return [
        Cell(" · ".join(_row_summary(row, places)), tone=tone_of(row.change or 0))
        for row in change.games
    ]


def _row_summary(row: GameChange, places: int) -> Iterator[str]:
    if row.expected is not None:
        yield f"expected {fixed(row.expected, places)}"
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
    axis = ", then ".join(["Game", *(label for _, (label, _) in after)])
    steps += [(n, amount) for n, (_, amount) in after]
    totals = list(accumulate(step for _, step in steps))
    points = [(float(n), float(total)) for (n, _), total in zip(steps, totals, strict=True)]
    end = Mark(*points[-1], signed(totals[-1], 2))
    series = [Series("Change", [(0, 0), *points])]
    return [LineChart("Running change", series, axis, "Change", [end], ticks)]

"""A history put together: its periods, totals, splits and tests."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import groupby, islice, pairwise, zip_longest
from typing import Any, NamedTuple

from elocalc.analysis.chances import percent
from elocalc.analysis.performance import performance_in
from elocalc.analysis.season import history_notes as notes
from elocalc.analysis.season.luck import LEVEL, RunTest, Trial, own_draw_rate, run_tests
from elocalc.analysis.season.splits import ScoreTally, by_colour, by_strength
from elocalc.engine.calendar import PlayedGame
from elocalc.engine.driver import RatedRecord, rate_record, record_of
from elocalc.engine.first_ratings import floor_notes
from elocalc.engine.notes import system_notes
from elocalc.engine.period import Period
from elocalc.engine.player import PlayerMonth
from elocalc.model.change import GameChange, Note, Step
from elocalc.model.errors import InputError
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.numbers import Number, fixed
from elocalc.model.periods import month_of, month_text
from elocalc.model.record import PlayedEvent
from elocalc.model.standing import Standing
from elocalc.systems.lists import ListRules
from elocalc.systems.system import System

USUAL_RUN = 20  # games


@dataclass(frozen=True, slots=True, kw_only=True)
class HistoryPeriod:
    """One month's games. `change` and `new_rating` are computed; the `actual_` ones are read."""

    month: str  # as 2025-03
    first_day: date
    rating: Number
    rating_source: str  # "given", "file" or "computed"
    k: Number | None
    results: ScoreTally
    form: int | None  # the performance over the latest run of games, at the month's end
    raw_change: Decimal
    change: Number
    new_rating: Number
    actual_rating: Number | None  # the next period's, where the source has it
    start_known: bool = True  # False where `rating` is the one after the first game
    converted: Number = 0  # what a reform added between two of the month's events
    working: tuple[Step, ...]
    calculation: Period | None  # where one call of the system rates the whole month

    @property
    def actual_change(self) -> Number | None:
        if self.actual_rating is None or not self.start_known:
            return None
        return self.actual_rating - self.rating - self.converted

    __repr__ = short_repr("month", "rating", "change", "new_rating")


@dataclass(frozen=True, slots=True, kw_only=True)
class History:
    player: str
    system: str
    rating: Number  # at the start
    new_rating: Number  # a site's own after the last game, or computed from the last one known
    stated: bool  # `new_rating` is the site's own
    ratings: tuple[Number, ...]  # after each rated game, where a site's ratings move with each
    estimate: bool
    results: ScoreTally
    periods: tuple[HistoryPeriod, ...]
    colours: Mapping[str, ScoreTally]  # by the keys of `splits.COLOURS`
    opponents: Mapping[str, ScoreTally]  # by the keys of `splits.BANDS`
    surpluses: tuple[float, ...]  # score less expected score, for each rated game in turn
    run: int  # the games in a run, for `form` and the tests
    draw_rate: float
    tests: tuple[RunTest, ...]  # the latest run first
    working: tuple[Step, ...]  # of the tests; each period has its own
    notes: tuple[Note, ...]

    @property
    def change(self) -> Number:
        return self.new_rating - self.rating

    @property
    def peak(self) -> Number:
        """The highest rating on the way."""
        known = self.ratings or [each.rating for each in self.periods]
        return max(self.rating, *known, self.new_rating)

    __repr__ = short_repr("player", "system", "rating", "new_rating", "periods", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each month with games."""
        figures = "month", "rating", "k", "raw_change", "change", "new_rating", "actual_rating"
        results = "rated_games", "score", "expected", "performance"
        return [row_of(each, *figures) | row_of(each.results, *results) for each in self.periods]


class _Month(NamedTuple):
    rated: PlayerMonth
    source: str  # of the starting rating: "given", "file" or "computed"
    published: Sequence[Standing]  # since the month before


def history_of(
    events: Sequence[PlayedEvent],
    system: System,
    keywords: Mapping[str, Any],
    *,
    player: str = "",
    rating: Number | None = None,
    unrated: bool = False,
    on: date | None = None,
    run: int = USUAL_RUN,
    draw_rate: float | None = None,
) -> History:
    """`rating`, `unrated` and `keywords` describe the player before the first game."""
    dated, said = _dated([each for each in events if each.event.games], on)
    if not dated:
        raise InputError(
            Message("There is no game yet."),
            "games",
            advice=Message(
                "Give a file of your games, or each opponent's rating with the result and date."
            ),
        )
    opening = month_of(min(each.days[0] for each in dated))
    record = record_of(dated, system, keywords, {} if rating is None else {opening: rating})
    rated = rate_record(record, system, {"k": keywords["k"]} if "k" in keywords else {})
    ever_rated = any(each.rating is not None for each in record.published[system.name])
    changed = any(month.changes for month in rated.months)
    if unrated and not changed:
        cause = Message("An unrated player has no rating to change.")
        raise InputError(cause, "rating", advice=Message("Work out a first rating instead."))
    if not (changed and (ever_rated or unrated)):
        raise InputError(
            Message("The games do not give the player's own rating."),
            "rating",
            advice=Message("Give the one before the first game, or unrated if there was none.")
            if system.lists.saves_up
            else Message("Give the one before the first game."),
        )
    source = "file" if rating is None else "given"
    history = history_from(rated, source, player=player, run=run, draw_rate=draw_rate)
    return replace(history, notes=(*said, *rated.notes, *_unrated_notes(rated), *history.notes))


def _dated(events: Sequence[PlayedEvent], on: date | None) -> tuple[list[PlayedEvent], list[Note]]:
    """The events that can be given a month. `on` is the day of those that have no date at all."""
    dated = [each for each in events if each.days]
    undated = [each for each in events if not each.days]
    said = []
    if undated and dated and on is None:
        count = sum(len(each.event.games) for each in undated)
        text = Message(
            "{count} game has no date, and is left out. Add its date.",
            "{count} games have no date, and are left out. Add their dates, or give one for all.",
            count=count,
        )
        return dated, [Note("undated", text, {"games": count})]
    if undated and on is None:
        on = date.today()
        text = Message(
            "No game has a date, so all are taken as played in {month}. "
            "Add dates to see them month by month.",
            month=month_text(on),
        )
        said.append(Note("date_assumed", text, {"date": on}))
    return [e if e.days else replace(e, event=replace(e.event, on=on)) for e in events], said


def _months(rated: RatedRecord, source: str) -> list[_Month]:
    """Those in which the player has a rating. `source` is that of the record's first."""
    source = "computed" if rated.start.rating is None else source
    months: list[_Month] = []
    published: list[Standing] = []
    for figure in rated.figures:
        for month in _as_played(figure.month, rated.career.system) if figure.month else ():
            if months and month.first_day <= months[-1].rated.first_day:
                months[-1] = months[-1]._replace(rated=_joined(months[-1].rated, month))
            elif month.changes:
                months.append(_Month(month, source, published))
            else:
                continue
            source, published = "computed" if month.stated_rating is None else "file", []
        if figure.given:
            source = "file"
            published.append(figure.given)
    return months


def _as_played(month: PlayerMonth, system: System) -> Iterator[PlayerMonth]:
    """An event that a rating of its own month includes is rated with the month before."""
    if not system.lists.by_last_day:
        yield month
        return
    played = iter(month.played)
    days = (max(month.first_day, month_of(each.first_day or date.min)) for each in month.periods)
    for day, some in groupby(zip(days, month.periods, strict=True), key=lambda pair: pair[0]):
        periods = [each for _, each in some]
        games = list(islice(played, sum(len(each.games) for each in periods)))
        yield PlayerMonth(day, periods, games, month.overfull)


def _joined(one: PlayerMonth, other: PlayerMonth) -> PlayerMonth:
    periods, played = [*one.periods, *other.periods], [*one.played, *other.played]
    return PlayerMonth(one.first_day, periods, played, one.overfull or other.overfull)


def _game_by_game(games: Sequence[PlayedGame], new_rating: Number) -> tuple[Number, ...]:
    """The rating after each game, if the source has one for each that is not just its month's."""
    before = [each.rating for each in games if each.rating is not None]
    monthly = {(month_of(each.day), each.rating) for each in games}
    moves = len(monthly) > len({month for month, _ in monthly})
    if len(before) < len(games) or not (moves or any(each.own.after for each in games)):
        return ()
    following = [*before[1:], new_rating]
    return tuple(game.own.after or rating for game, rating in zip(games, following, strict=True))


def history_from(
    record: RatedRecord,
    source: str = "given",
    *,
    player: str = "",
    run: int = USUAL_RUN,
    draw_rate: float | None = None,
) -> History:
    """The history of a record that is already rated. `source` is that of its first rating."""
    system, months = record.career.system, _months(record, source)
    rated: list[GameChange] = []
    periods = []
    for month, following in zip_longest(months, months[1:]):
        rows = [row for _, row in month.rated.rows if row.rated]
        rated += rows
        form = performance_in(system, (row.game for row in rated[-max(run, len(rows)) :]))
        periods.append(_period(month, following, system, ScoreTally.of(rows, system), form))
    if _starts_late(months):
        periods[0] = replace(periods[0], start_known=False)
    if not rated:
        raise InputError(
            Message("None of these games is rated."),
            "games",
            advice=Message("Add a finished game against a rated opponent."),
        )

    trials = [Trial(float(row.expected or 0), row.game.result.half_points or 0) for row in rated]
    draws = own_draw_rate(trials) if draw_rate is None else draw_rate
    tests = run_tests(trials, run, draws)
    last, stated = months[-1].rated.changes[-1], months[-1].rated.stated_rating
    new_rating = last.new_rating if stated is None else stated
    games = [game for each in months for game, row in each.rated.rows if row.rated]
    computed = sum(each.source == "computed" for each in months)
    return History(
        player=player,
        system=system.name,
        rating=periods[0].rating,
        new_rating=new_rating,
        stated=stated is not None,
        ratings=() if system.lists.whole_events else _game_by_game(games, new_rating),
        estimate=last.estimate,
        results=ScoreTally.of(rated, system),
        periods=tuple(periods),
        colours=by_colour(rated, system),
        opponents=by_strength(rated, system),
        surpluses=tuple(each.half_points / 2 - each.expected for each in trials),
        run=run,
        draw_rate=draws,
        tests=tuple(tests),
        working=tuple(map(_test_step, tests)),
        notes=(
            *_gap_notes(periods),
            *system_notes([each.rated for each in months]),
            *notes.period_notes([each.rated for each in months], system, computed),
            notes.chance_note(tests, draws, own=draw_rate is None),
        ),
    )


def _starts_late(months: Sequence[_Month]) -> bool:
    """Chess.com tells only the rating after a game, so the change in the first one is not known."""
    games = (game for month in months[:1] for game, row in month.rated.rows if row.rated)
    first = next(games, None)
    return bool(first and first.own.after and first.own.after == first.rating)


def _period(
    month: _Month,
    following: _Month | None,
    system: System,
    results: ScoreTally,
    form: int | None,
) -> HistoryPeriod:
    changes = month.rated.changes
    raw_change = Decimal(sum(each.raw_change for each in changes))
    rating, change, new_rating = changes[0].rating, changes[0].change, changes[0].new_rating
    if changes[1:]:
        change = sum(each.change for each in changes)
        if system.game_by_game:  # each part's own change has lost its decimals
            change = round(raw_change)
        new_rating = _published(rating, new_rating) + change
        if system.lists.by_last_day:  # it may have moved between two events
            new_rating = changes[-1].new_rating
    actual = month.rated.stated_rating
    if following and following.source == "file":
        actual = _before_reform(month.rated.periods[-1].after, following, system.lists)
    return HistoryPeriod(
        month=month_text(month.rated.first_day),
        first_day=month.rated.first_day,
        rating=_published(rating, new_rating),
        rating_source=month.source,
        k=changes[-1].k,
        results=results,
        form=form,
        raw_change=raw_change,
        change=change,
        new_rating=new_rating,
        actual_rating=actual,
        converted=sum(_converted(month.rated, system.lists)),
        working=tuple(step for each in changes for step in each.working),
        calculation=None if changes[1:] else month.rated.periods[0].period,
    )


def _before_reform(computed: Standing, following: _Month, rules: ListRules) -> Number | None:
    """The rating that the next month starts from, without a conversion in between."""
    first = next(each for each in following.rated.periods if each.change)
    rating, day = following.rated.changes[0].rating, first.first_day
    if not (rules.by_last_day and day and rules.rest_notes(computed.as_of or day, day)):
        return rating
    if old := [each for each in following.published if rules.rest_notes(each.as_of or day, day)]:
        return old[-1].rating
    return computed.rating if rules.rest(computed, day, 1).rating == rating else None


def _converted(month: PlayerMonth, rules: ListRules) -> Iterator[Number]:
    for one, other in pairwise(month.periods if rules.by_last_day else ()):
        if one.after.rating and other.first_day:
            yield (rules.rest(one.after, other.first_day, 1).rating or 0) - one.after.rating


def _published(rating: Number, like: Number) -> Number:
    """Without the decimals that a system carries but does not show."""
    return int(rating) if isinstance(like, int) else rating


def _unrated_notes(record: RatedRecord) -> Iterator[Note]:
    first = next(each.first_day for each in record.months if each.changes)
    unrated = [each for each in record.months if not each.changes]
    yield from floor_notes(row for month in unrated for _, row in month.rows)
    if early := sum(len(each.played) for each in unrated if each.first_day < first):
        text = Message(
            "{count} game is left out, as the player has no rating before {month}. "
            "If they had one, give it.",
            "{count} games are left out, as the player has no rating before {month}. "
            "If they had one, give it.",
            count=early,
            month=month_text(first),
        )
        yield Note("before_first_rating", text, {"games": early})
    if later := sum(len(each.played) for each in unrated) - early:
        text = Message(
            "{count} game is left out, as the player had fallen too low to have a rating.",
            "{count} games are left out, as the player had fallen too low to have a rating.",
            count=later,
        )
        yield Note("while_unrated", text, {"games": later})


def _gap_notes(periods: Sequence[HistoryPeriod]) -> Iterator[Note]:
    known = [(each.actual_rating, each.new_rating) for each in periods if each.start_known]
    if differing := sum(abs(float(actual - computed)) >= 1 for actual, computed in known if actual):
        text = Message(
            "The real change is not the calculated one in {count} month. The usual causes are "
            "games that are not here, another K or deviation, and an event that was rated late.",
            "The real change is not the calculated one in {count} months. The usual causes are "
            "games that are not here, another K or deviation, and an event that was rated late.",
            count=differing,
        )
        yield Note("actual_differs", text)


def _test_step(test: RunTest) -> Step:
    numbers = {
        "first": test.first_game,
        "last": test.first_game + test.games - 1,
        "expected": fixed(test.expected, 2),
        "score": fixed(test.score),
        "chance": Numeral(percent(test.probability)),
    }
    if test.score < test.expected:
        run = Message(
            "Games {first:,} to {last:,}: {expected} expected, and {score} or less has a chance "
            "of {chance}",
            **numbers,
        )
    else:
        run = Message(
            "Games {first:,} to {last:,}: {expected} expected, and {score} or more has a chance "
            "of {chance}",
            **numbers,
        )
    p = p_text(test.p_value)
    product = Message("× 2 sides → p {p}", p=p)
    if test.tries > 1:
        product = Message("× 2 sides × {runs:,} runs → p {p}", runs=test.tries, p=p)
    verdict = Message("within chance")
    if test.verdict != "chance":
        verdict = Message("under {level}", level=Numeral(LEVEL))
    return Step(Joined(", ", [run, product, verdict]))


def p_text(p_value: float) -> str:
    return Numeral("<0.001") if p_value < 0.001 else fixed(p_value, 3)

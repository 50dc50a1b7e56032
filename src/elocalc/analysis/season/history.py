"""A history put together: its periods, totals, splits and tests."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from elocalc.analysis.chances import percent
from elocalc.analysis.performance import tournament_performance
from elocalc.analysis.season import history_notes as notes
from elocalc.analysis.season.luck import LEVEL, RunTest, Trial, own_draw_rate, run_tests
from elocalc.analysis.season.months import HistoryMonth, rate_months
from elocalc.analysis.season.splits import ScoreTally, by_colour, by_strength
from elocalc.engine.calendar import Calendar, by_month
from elocalc.engine.period import Period
from elocalc.model.change import GameChange, Note, Step
from elocalc.model.errors import InputError
from elocalc.model.numbers import Number, fixed, plural
from elocalc.model.periods import month_text
from elocalc.model.record import PlayedEvent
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
    working: tuple[Step, ...]
    calculation: Period | None  # where one call of the system rates the whole month

    @property
    def actual_change(self) -> Number | None:
        return None if self.actual_rating is None else self.actual_rating - self.rating


@dataclass(frozen=True, slots=True, kw_only=True)
class History:
    player: str
    system: str
    rating: Number  # at the start
    new_rating: Number  # computed, from the last one that is known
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


def history_of(
    records: Sequence[PlayedEvent],
    system: System,
    keywords: Mapping[str, Any],
    *,
    player: str = "",
    rating: Number | None = None,
    on: date | None = None,
    run: int = USUAL_RUN,
    draw_rate: float | None = None,
) -> History:
    """`rating` and `keywords` describe the player before the first game."""
    calendar, said = by_month(records, on)
    if not calendar:
        raise InputError(
            "There is no game yet. Give a file of your games, or each opponent's rating with "
            "the result and date.",
            "games",
        )
    months = [
        each for each in rate_months(calendar, system, rating, keywords) if each.rated.changes
    ]
    if not months:
        raise InputError(
            "The games do not give the player's own rating. Give the one before the first game.",
            "rating",
        )
    said += _unrated_notes(calendar, [each.rated.first_day for each in months])
    history = history_from(months, system, player=player, run=run, draw_rate=draw_rate)
    return replace(history, notes=(*said, *history.notes))


def history_from(
    months: Sequence[HistoryMonth],
    system: System,
    *,
    player: str = "",
    run: int = USUAL_RUN,
    draw_rate: float | None = None,
) -> History:
    """Of months that are already rated, in each of which the player has a rating."""
    rated: list[GameChange] = []
    periods = []
    for month, following in zip_longest(months, months[1:]):
        rows = [row for _, row in month.rated.rows if row.rated]
        rated += rows
        form = tournament_performance(row.game for row in rated[-max(run, len(rows)) :])
        periods.append(_period(month, following, system, ScoreTally.of(rows), form))
    if not rated:
        raise InputError(
            "None of these games is rated. A history needs a game played to a result against "
            "a rated opponent.",
            "games",
        )

    trials = [Trial(float(row.expected or 0), row.game.result.half_points or 0) for row in rated]
    draws = own_draw_rate(trials) if draw_rate is None else draw_rate
    tests = run_tests(trials, run, draws)
    last = months[-1].rated.changes[-1]
    return History(
        player=player,
        system=system.name,
        rating=periods[0].rating,
        new_rating=last.new_rating,
        estimate=last.estimate,
        results=ScoreTally.of(rated),
        periods=tuple(periods),
        colours=by_colour(rated),
        opponents=by_strength(rated),
        surpluses=tuple(each.half_points / 2 - each.expected for each in trials),
        run=run,
        draw_rate=draws,
        tests=tuple(tests),
        working=tuple(map(_test_step, tests)),
        notes=(
            *_gap_notes(periods),
            *notes.system_notes([each.rated for each in months]),
            *notes.period_notes(months, system),
            notes.chance_note(tests, draws, own=draw_rate is None),
        ),
    )


def _period(
    month: HistoryMonth,
    following: HistoryMonth | None,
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
    listed = following is not None and following.source == "file"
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
        actual_rating=following.rated.changes[0].rating if following and listed else None,
        working=tuple(step for each in changes for step in each.working),
        calculation=None if changes[1:] else month.rated.periods[0].period,
    )


def _published(rating: Number, like: Number) -> Number:
    """Without the decimals that a system carries but does not show."""
    return int(rating) if isinstance(like, int) else rating


def _unrated_notes(calendar: Calendar, rated: Sequence[date]) -> Iterator[Note]:
    games = {month: sum(len(each.games) for each in parts) for month, parts in calendar.items()}
    early = sum(count for month, count in games.items() if month < rated[0])
    if early:
        yield Note(
            "before_first_rating",
            f"{plural(early, 'game')} left out: the player has no rating before "
            f"{month_text(rated[0])}. If they had one, give it.",
            {"games": early},
        )
    if later := sum(games.values()) - early - sum(games[month] for month in rated):
        text = "left out: under the floor the player is unrated, until they earn a new first rating"
        yield Note("while_unrated", f"{plural(later, 'game')} {text}.", {"games": later})


def _gap_notes(periods: Sequence[HistoryPeriod]) -> Iterator[Note]:
    known = [(each.actual_rating, each.new_rating) for each in periods if each.actual_rating]
    if differing := sum(abs(float(actual - computed)) >= 1 for actual, computed in known):
        yield Note(
            "actual_differs",
            f"The actual change is not the computed one in {differing:,} of "
            f"{plural(len(known), 'month')}. The usual causes are games that are not here, "
            "another K or deviation, and an event that was rated late.",
        )


def _test_step(test: RunTest) -> Step:
    side = "less" if test.score < test.expected else "more"
    tries = f" × {test.tries:,} runs" if test.tries > 1 else ""
    real = "within chance" if test.verdict == "chance" else f"under {LEVEL}"
    return Step(
        f"Games {test.first_game:,} to {test.first_game + test.games - 1:,}: "
        f"{fixed(test.expected, 2)} expected, and {fixed(test.score)} or {side} has a chance of "
        f"{percent(test.probability)}, × 2 sides{tries} → p {p_text(test.p_value)}, {real}"
    )


def p_text(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else fixed(p_value, 3)

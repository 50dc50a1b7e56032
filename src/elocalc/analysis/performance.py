"""A tournament performance in three ways (Handbook C.07, 10.2 and 10.3)."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate
from math import ceil, floor

from elocalc.engine.results import (
    LOWEST_FLOOR,
    Results,
    added,
    check_whole_ratings,
    low_rating_notes,
    quotient,
    rows_of,
)
from elocalc.model import limits, values
from elocalc.model.change import GameChange, Note, Step
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import takes_frames
from elocalc.model.game import Game, Games, Typed, as_events
from elocalc.model.message import Message, Numeral
from elocalc.model.notebook import PlainRow, short_repr
from elocalc.model.numbers import fixed, hundredths
from elocalc.systems.exclusions import REASONS, exclusion_notes
from elocalc.systems.fide.tables import PD_UPPER_BOUNDS, dp, pd
from elocalc.systems.system import System

_CERTAIN = PD_UPPER_BOUNDS[-1] + 1  # the least difference whose PD is 1.00
_LINEAR_STEP = 400
_OUT_OF = re.compile("/|out of|of|from")


@dataclass(frozen=True, slots=True, kw_only=True)
class Performance:
    rated_games: int
    score: Decimal
    average_opponent: Decimal
    performance: int  # FIDE's TPR
    perfect: int
    linear: Decimal
    running: tuple[int | None, ...]  # the performance after each rated game
    games: tuple[GameChange, ...]
    working: tuple[Step, ...]
    notes: tuple[Note, ...]
    measure: str = ""  # the label of the system whose own `performance` it is, if not FIDE's

    __repr__ = short_repr("performance", "score", "rated_games", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each game, with the `performance` up to and with it, if it counts."""
        running = iter(self.running)
        return [
            each.to_row() | {"performance": next(running) if each.rated else None}
            for each in self.games
        ]


@takes_frames()
def performance_rating(
    games: Games = (),
    *,
    average_opponent: Typed | None = None,
    score: Typed | None = None,
    rated_games: Typed | None = None,
) -> Performance:
    """The performance over the games played against rated opponents.

    In place of the games, give the opponents' average and a `score` such as `"6.5/9"`, or such as
    6.5 with `rated_games`.

    >>> from elocalc import Game
    >>> found = performance_rating([Game(1800, 1), Game(1900, 1), Game(2000, 0.5), Game(2102, 0)])
    >>> found.performance, found.perfect, found.linear
    (2046, 2047, Decimal('2050.5'))
    >>> performance_rating(average_opponent=2100, score="6.5/9").performance
    2266
    """
    events = as_events(games)
    if (average_opponent, score, rated_games) != (None, None, None):
        found = _from_totals(average_opponent, score, rated_games)
        if count := sum(len(event.games) for event in events):
            text = Message(
                "The average and score are used in place of the {count} game listed.",
                "The average and score are used in place of the {count} games listed.",
                count=count,
            )
            return replace(
                found, notes=(Note("games_unused", text, {"games": count}), *found.notes)
            )
        return found
    check_whole_ratings(events)
    rows = [row for event in events for row in rows_of(event)]
    rated = [row for row in rows if row.rated]
    if not rated:
        raise InputError(
            Message("A performance needs a game played against a rated opponent."),
            "games",
            advice=Message(
                "Give an opponent's rating and a result, or the opponents' average and a score."
            ),
        )
    running = list(accumulate([Results.of([row]) for row in rated], Results.plus))
    found = _performance(running[-1], [int(row.opponent or 0) for row in rated])
    notes = (
        *found.notes,
        *exclusion_notes(
            rows,
            unrated_opponent=Message("An unrated opponent has no rating to put in the average."),
        ),
        *low_rating_notes(rows, LOWEST_FLOOR),
    )
    so_far = tuple(each.performance for each in running)
    return replace(found, running=so_far, games=tuple(rows), notes=notes)


def parse_total(value: object, field: str = "score") -> tuple[int, int | None]:
    """`6.5/9` or `6½ out of 9` as half points and games; a score alone has None for the games."""
    fix = Message("Type points and games, such as 6.5/9.")
    points, *rest = _OUT_OF.split(str(value), maxsplit=1)
    try:
        doubled = 2 * values.parse_number(points, field, 0, limits.MAX_GAMES)
        count = values.parse_whole(rest[0], field, 1, limits.MAX_GAMES) if rest else None
    except InputError:
        raise InputError(
            Message("{value} is not a score.", value=quote(value)), field, advice=fix
        ) from None
    if doubled % 1:
        raise InputError(
            Message("{value} is not in whole and half points.", value=quote(value)),
            field,
            advice=fix,
        )
    if count and doubled > 2 * count:
        raise InputError(
            Message("{value} has more points than games.", value=quote(value)), field, advice=fix
        )
    return int(doubled), count


def _from_totals(average: Typed | None, score: Typed | None, games: Typed | None) -> Performance:
    if average is None:
        raise InputError(
            Message("A score needs the opponents' average. Type it."), "average_opponent"
        )
    level = values.parse_rating(average, "average_opponent")
    if score is None:
        raise InputError(Message("An average needs a score. Type one such as 6.5/9."), "score")
    half_points, count = parse_total(score)
    if games is not None:
        given = values.parse_whole(games, "rated_games", 1, limits.MAX_GAMES)
        if count not in (None, given):
            text = Message(
                "The score is from {count} game, not {given}. Leave this empty.",
                "The score is from {count} games, not {given}. Leave this empty.",
                count=count,
                given=given,
            )
            raise InputError(text, "rated_games")
        half_points, count = parse_total(f"{half_points / 2:g}/{given}")
    if count is None:
        text = Message(
            "A score needs the number of games. Type it here, or after the score as in 6.5/9."
        )
        raise InputError(text, "rated_games")
    # Whole ratings have a whole sum. Of the two sums around this average, take one that keeps Ra.
    ra = int(fixed(level, 0))
    total = Decimal(level) * count
    sums = sorted((floor(total), ceil(total)), key=lambda whole: abs(total - whole))
    results = next(r for n in sums if (r := Results(count, n, half_points)).ra == ra)
    found = _performance(results, [ra] * count)
    text = Message(
        "The perfect performance assumes that every opponent is rated {rating}. "
        "To be exact, it needs each opponent's rating.",
        rating=ra,
    )
    return replace(found, notes=(*found.notes, Note("perfect_estimated", text, {"rating": ra})))


def _performance(results: Results, opponents: Sequence[int]) -> Performance:
    """The three figures and their working, without the games."""
    perfect = _perfect(opponents, results.half_points)
    lead = results.half_points - results.games  # wins − losses
    linear = quotient(results.ratings + _LINEAR_STEP * lead, results.games)
    return Performance(
        rated_games=results.games,
        score=results.score,
        average_opponent=results.average,
        performance=results.performance,
        perfect=perfect,
        linear=linear,
        running=(),
        games=(),
        working=(
            Step(
                Message(
                    "Average opponent: {ratings} ÷ {games} = {average}, rounded to {rounded}",
                    ratings=results.ratings,
                    games=results.games,
                    average=fixed(results.average),
                    rounded=results.ra,
                ),
                "C.07 10.2",
                results.figures,
            ),
            Step(results.dp_text, "B.02 8.1.1", results.figures),
            Step(
                Message("FIDE's performance: {sum}", sum=Numeral(results.performance_text)),
                "C.07 10.2",
                {"performance": results.performance},
            ),
            Step(
                _perfect_text(opponents, results, perfect),
                "C.07 10.3",
                {"perfect": perfect},
            ),
            Step(
                Message(
                    "Linear performance, with wins − losses = {lead}: ({ratings} {added}) ÷ "
                    "{games} = {linear}",
                    lead=lead,
                    ratings=results.ratings,
                    added=Numeral(added(_LINEAR_STEP * lead)),
                    games=results.games,
                    linear=fixed(linear),
                ),
                data={"lead": lead, "linear": linear},
            ),
        ),
        notes=tuple(_extreme_notes(results)),
    )


def by_own_measure(found: Performance, system: System) -> Performance:
    """With the system's own performance in place of FIDE's."""
    games = [row.game for row in found.games if row.rated]
    running = tuple(performance_in(system, games[: count + 1]) for count in range(len(games)))
    if not games:  # only the average and the score are known
        level, score = int(fixed(found.average_opponent, 0)), float(found.score)
        games = [Game(level, min(1, max(0, score - at))) for at in range(found.rated_games)]
    own = performance_in(system, games)
    if own is None:
        cause = Message(
            "{system} gives no performance for so few games or points.", system=system.label
        )
        raise InputError(cause, "games", advice=Message("It takes five games and at least a draw."))
    text = Message("The rating at which this score is expected: {rating}", rating=own)
    return replace(
        found,
        performance=own,
        measure=system.label,
        running=running,
        working=(replace(found.working[0], article=""), Step(text, data={"performance": own})),
        notes=tuple(
            note for note in found.notes if note.code in REASONS or note.code == "games_unused"
        ),
    )


def performance_in(system: System, games: Iterable[Game]) -> int | None:
    """By the system's own measure, or else by FIDE's."""
    return system.performance(list(games)) if system.performance else tournament_performance(games)


def tournament_performance(games: Iterable[Game]) -> int | None:
    """FIDE's TPR alone, cheap enough for every player of a file. None without a rated game."""
    count = ratings = half_points = 0
    for game in games:
        if game.opponent is not None and (scored := game.result.half_points) is not None:
            count += 1
            ratings += int(game.opponent)
            half_points += scored
    return Results(count, ratings, half_points).performance if count else None


def _expected(rating: int, opponents: Sequence[int]) -> int:
    return sum([pd(rating - opponent) for opponent in opponents])


def _perfect(opponents: Sequence[int], half_points: int) -> int:
    if not half_points:
        return min(opponents) + dp(0)
    ratings = range(min(opponents) - _CERTAIN, max(opponents) + _CERTAIN + 1)
    return ratings[bisect_left(ratings, 50 * half_points, key=lambda r: _expected(r, opponents))]


def _perfect_text(opponents: Sequence[int], results: Results, perfect: int) -> str:
    if not results.half_points:
        return Message(
            "Perfect performance: for no points, the weakest opponent's {weakest} "
            "{added} = {perfect}",
            weakest=min(opponents),
            added=Numeral(added(dp(0))),
            perfect=perfect,
        )
    at, under = (hundredths(_expected(rating, opponents)) for rating in (perfect, perfect - 1))
    return Message(
        "Perfect performance: a rating of {perfect} expects {at} points and "
        "{lower} only {under}, so {perfect} is the lowest to expect {score}",
        perfect=perfect,
        at=at,
        lower=perfect - 1,
        under=under,
        score=fixed(results.score),
    )


def _extreme_notes(results: Results) -> Iterator[Note]:
    if results.half_points == 2 * results.games:
        yield Note(
            "full_score",
            Message(
                "A score of 100% fits any rating that is high enough. FIDE's table adds "
                "{dp} to the average. The perfect performance is {gap} above the "
                "strongest opponent.",
                dp=dp(100),
                gap=_CERTAIN,
            ),
            {"dp": dp(100), "above_strongest": _CERTAIN},
        )
    elif not results.half_points:
        yield Note(
            "zero_score",
            Message(
                "A score of 0% fits any rating that is low enough. FIDE's table takes "
                "{dp} from the average. The perfect performance is {dp} below the weakest "
                "opponent.",
                dp=dp(100),
            ),
            {"dp": dp(0)},
        )

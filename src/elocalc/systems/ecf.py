"""The English Chess Federation's K method: one month of a fully rated player.

The junior rule's details, the 700 limit, the rounding and the minimum are unverified, so every
result is an estimate.

>>> rate(1643, [Game(1679, "loss")]).new_rating
1634
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from elocalc.model import values
from elocalc.model.change import GameChange, Note, RatingChange, Step, new_rating_step
from elocalc.model.errors import InputError
from elocalc.model.frames import takes_frames
from elocalc.model.game import Game, Games, Typed, as_games
from elocalc.model.inputs import DATE, Input
from elocalc.model.numbers import exact, fixed, hundredths, round_half_up, signed
from elocalc.systems.exclusions import exclusion, exclusion_notes, tally, unplayed
from elocalc.systems.fide.time_controls import SPEEDS
from elocalc.systems.lists import ListRules
from elocalc.systems.system import AllLost, Scored, System

__all__ = ["rate"]

ADULT_K, JUNIOR_K = 20, 40
JUNIOR_UNDER = 18
K_GAMES_LIMIT = 700
MINIMUM = 100

# fmt: off
# The widest difference for an offset of 0.0, 0.2, ... 8.2; beyond the last it is 8.4.
# These are FIDE's bands, except that FIDE's 290 is 289 here.
OFFSET_UPPER_BOUNDS = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,  # 0.0
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,  # 2.0
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,  # 4.0
    245, 256, 267, 278, 289, 302, 315, 328, 344, 357,  # 6.0
    374, 391,                                          # 8.0
)
# fmt: on

_ESTIMATE = Note(
    "estimate",
    "This is an estimate for a player with a full rating (10 games or more). The ECF's junior "
    "rule, 700 limit, rounding and minimum are unverified.",
)
_ADULT = Note(
    "k_assumed", f"K {ADULT_K} is assumed. A junior who gains over the month has K {JUNIOR_K}."
)
_UNRATED = "the ECF first gives a new player a rating; type that one and mark it as partial"


@takes_frames("ecf")
def rate(
    rating: Typed,
    games: Games,
    *,
    k: Typed | None = None,
    junior: bool | None = None,
    born: Typed | None = None,
    on: date | str | None = None,
) -> RatingChange:
    """Rate one month. K is 40 for a `junior` who gains over it, else 20, unless `k` is given.

    Without `junior`, the year `born` decides it for the month that holds `on` (default today).
    """
    rating = values.parse_whole_rating(rating)
    given_k = None if k is None else values.parse_whole_k(k, "k")
    year = None if born is None else values.parse_year(born, "born")
    day = date.today() if on is None else values.parse_date(on)
    rows = [_weigh(rating, game, index) for index, game in enumerate(as_games(games))]
    count, total = sum(row.rated for row in rows), sum(map(_increment, rows))

    notes = [_ESTIMATE]
    if given_k is None and junior is None:
        junior = year is not None and _is_junior(year, day, notes)
        notes += [_ADULT] if year is None else []
    base_k = given_k or (JUNIOR_K if junior and total > 0 else ADULT_K)
    if given_k == JUNIOR_K and total < 0:
        text = f"K {JUNIOR_K} is used as given, but a junior who loses points has K {ADULT_K}."
        notes.append(
            Note(
                "junior_losing",
                f"{text} Say junior in place of K.",
                {"k": JUNIOR_K, "losing_k": ADULT_K},
            )
        )

    top, bottom = _limited(base_k, count)
    limited = top != base_k * bottom
    used_k = exact(top / bottom) if limited else base_k
    divisor = 100 * ADULT_K * bottom
    rounded = round_half_up(total * top, divisor)
    raw_change, change, new_rating, below_floor, _ = _scored(rating, total, base_k, count)
    rows = [
        replace(row, change=exact(_increment(row) * top / divisor)) if row.rated else row
        for row in rows
    ]

    working = [_step(rating, row) for row in rows if row.rated]
    if junior and given_k is None:
        working.append(
            Step(
                f"A junior who is {'' if total > 0 else 'not '}gaining has K {base_k}",
                data={"k": base_k, "gaining": total > 0},
            )
        )
    if limited:
        text = f"K × games may not pass {K_GAMES_LIMIT}: K = {top} / {count} = {fixed(used_k)}"
        working.append(Step(text, data={"k": used_k, "games": count}))
        notes.append(
            Note(
                "k_reduced",
                f"{text}.",
                {"effective_k": used_k, "games": count, "limit": K_GAMES_LIMIT},
            )
        )
    working += [
        Step(
            f"The month: {signed(hundredths(total))} × {fixed(used_k)} / {ADULT_K} = "
            f"{signed(raw_change)}, rounded to {signed(rounded)}",
            data={"total": hundredths(total), "k": used_k, "change": rounded},
        ),
        new_rating_step(rating, rounded),
    ]
    if below_floor:
        working.append(Step(f"The minimum raises the rating to {MINIMUM}", data={"floor": MINIMUM}))
        notes.append(
            Note("floor_applied", f"No ECF rating is under {MINIMUM}.", {"floor": MINIMUM})
        )
    return RatingChange(
        system="ecf",
        rating=rating,
        k=base_k,
        effective_k=used_k,
        raw_change=raw_change,
        change=change,
        new_rating=new_rating,
        below_floor=below_floor,
        estimate=True,
        working=tuple(working),
        notes=(*notes, *exclusion_notes(rows, unrated_opponent=_UNRATED)),
        **tally(rows),
    )


def _limited(k: int, count: int) -> tuple[int, int]:
    """K as a fraction, so that no float reaches the rounding."""
    return (K_GAMES_LIMIT, count) if k * count > K_GAMES_LIMIT else (k, 1)


def _scored(rating: int, total: int, k: int, count: int) -> Scored:
    top, bottom = _limited(k, count)
    divisor = 100 * ADULT_K * bottom
    new_rating = rating + round_half_up(total * top, divisor)
    below_floor = count > 0 and new_rating < MINIMUM
    new_rating = MINIMUM if below_floor else new_rating
    return Scored(exact(total * top / divisor), new_rating - rating, new_rating, below_floor)


def _by_score(lost: AllLost) -> Iterator[Scored]:
    """A junior's K depends on the total, so one game that gains shows the K of any gain."""
    worst, rating = lost.change, int(lost.change.rating)
    gaining = int(rate(rating, [Game(rating, "win")], **lost.keywords).k or 0)
    losing = int(rate(rating, [Game(rating, "loss")], **lost.keywords).k or 0)
    lowest, step = sum(map(_increment, worst.games)), 500 if lost.to_come[0].partial else 1000
    for half_points in range(2 * len(lost.to_come) + 1):
        total = lowest + step * half_points
        yield _scored(rating, total, gaining if total > 0 else losing, worst.rated_games)


def _is_junior(born: int, day: date, notes: list[Note]) -> bool:
    if born > day.year:
        raise InputError(f"{born} is after the event. Type the year of birth.", "born")
    if day.year - born == JUNIOR_UNDER:
        text = f"A player who turns {JUNIOR_UNDER} in {day.year} is taken as a junior."
        notes.append(
            Note(
                "k_assumed",
                f"{text} Give K {ADULT_K} if they no longer are one.",
                {"age": JUNIOR_UNDER},
            )
        )
    return day.year - born <= JUNIOR_UNDER


def _offset(difference: int) -> int:
    """In tenths, for own minus opponent's rating: the weaker player's is positive."""
    size = 2 * bisect_left(OFFSET_UPPER_BOUNDS, abs(difference))
    return -size if difference > 0 else size


def _weigh(rating: int, game: Game, index: int) -> GameChange:
    if game.opponent is None or unplayed(game):
        return GameChange(game, reason=exclusion(game))
    difference = rating - values.parse_whole_rating(game.opponent, f"games[{index}].opponent")
    expected = hundredths(50 - _offset(difference) // 2)
    return GameChange(game, difference, expected, reason=exclusion(game))


def _increment(row: GameChange) -> int:
    """What a game is worth at K 20, in hundredths."""
    half_points = row.game.result.half_points
    if half_points is None or row.difference is None:
        return 0
    tenths = _offset(int(row.difference)) + 100 * (half_points - 1)
    return tenths * (5 if row.game.partial else 10)


def _step(rating: int, row: GameChange) -> Step:
    offset = _offset(int(row.difference or 0)) / 10
    result = 20 * float(row.score or 0) - 10
    halved = ", halved for a partial rating" if row.game.partial else ""
    return Step(
        f"{rating} against {row.opponent}: offset {signed(offset, 1)}, {row.game.result.label} "
        f"{signed(result)}{halved} → {signed(hundredths(_increment(row)), 1)}",
        data={"rating": rating, "game": row, "offset": offset},
    )


_WHICH_K = "Which K is mine?"

SYSTEM = System(
    name="ecf",
    label="ECF",
    summary="One month in the English Chess Federation's lists, as an estimate.",
    rate=rate,
    by_score=_by_score,
    speeds=SPEEDS,  # its lists part at the same clocks as FIDE's
    lists=ListRules(whole_ratings=True, columns=("k", "born", "junior", "games_played")),
    inputs=(
        Input(
            "junior",
            "Junior",
            "Under 18: K is 40 in a month that gains points.",
            "flag",
            values.parse_flag,
            personal=True,
        ),
        Input(
            "born",
            "Birth year",
            "Decides whether the player is a junior.",
            "integer",
            values.parse_year,
            group=_WHICH_K,
            personal=True,
        ),
        Input(
            "k",
            "K",
            "Replaces the ECF's choice of 20 or 40.",
            "integer",
            values.parse_whole_k,
            "auto",
            group=_WHICH_K,
            personal=True,
        ),
        replace(DATE, label="A day in the month", help="Goes with the birth year.", group=_WHICH_K),
    ),
    row_inputs=(
        Input(
            "partial",
            "Partial",
            "The opponent's rating ends in P, which halves the game.",
            "flag",
            values.parse_flag,
        ),
    ),
    total_score_decides=False,  # a game against a partial rating counts half
)

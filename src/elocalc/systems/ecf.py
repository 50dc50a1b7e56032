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
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import exact, fixed, hundredths, round_half_up, signed
from elocalc.systems.exclusions import exclusion, exclusion_notes, tally, unplayed
from elocalc.systems.fide.time_controls import SPEEDS
from elocalc.systems.lists import ListRules
from elocalc.systems.ratings import ESTIMATED, NATIONAL, Ratings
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
    Message(
        "This is an estimate for a player with a full rating, which takes 10 "
        "games or more. We could not check the ECF's junior rule, its limit of "
        "700, its rounding or its lowest rating."
    ),
)
_ADULT = Note(
    "k_assumed",
    Message(
        "K {k} is assumed. A junior who gains points over the month has K {junior}.",
        k=ADULT_K,
        junior=JUNIOR_K,
    ),
)
_UNRATED = Message(
    "The ECF first gives a new player a rating. Type that rating, and mark it as partial."
)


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
        text = Message(
            "K {k} is used as given, but a junior who loses points has K {adult}. "
            "Mark the player as a junior in place of giving K.",
            k=JUNIOR_K,
            adult=ADULT_K,
        )
        notes.append(
            Note(
                "junior_losing",
                text,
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
                Message("A junior who gains points has K {k}", k=base_k)
                if total > 0
                else Message("A junior who does not gain points has K {k}", k=base_k),
                data={"k": base_k, "gaining": total > 0},
            )
        )
    if limited:
        text = Message(
            "K × games may not be more than {limit}, so K = {top} / {count} = {k}",
            limit=K_GAMES_LIMIT,
            top=top,
            count=count,
            k=fixed(used_k),
        )
        working.append(Step(text, data={"k": used_k, "games": count}))
        notes.append(
            Note(
                "k_reduced",
                Joined("", [text, "."]),
                {"effective_k": used_k, "games": count, "limit": K_GAMES_LIMIT},
            )
        )
    working += [
        Step(
            Message(
                "The month: {total} × {k} / {usual} = {exact}, rounded to {rounded}",
                total=signed(hundredths(total)),
                k=fixed(used_k),
                usual=ADULT_K,
                exact=signed(raw_change),
                rounded=signed(rounded),
            ),
            data={"total": hundredths(total), "k": used_k, "change": rounded},
        ),
        new_rating_step(rating, rounded),
    ]
    if below_floor:
        working.append(
            Step(
                Message("The rating is raised to the lowest there is, {floor}", floor=MINIMUM),
                data={"floor": MINIMUM},
            )
        )
        notes.append(
            Note(
                "floor_applied",
                Message("No ECF rating is under {floor}.", floor=MINIMUM),
                {"floor": MINIMUM},
            )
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
        raise InputError(
            Message("{year} is after the event.", year=born),
            "born",
            advice=Message("Type the year of birth."),
        )
    if day.year - born == JUNIOR_UNDER:
        text = Message(
            "A player who turns {age} in {year} counts as a junior here. Give K {k} "
            "if they no longer are one.",
            age=JUNIOR_UNDER,
            year=day.year,
            k=ADULT_K,
        )
        notes.append(
            Note(
                "k_assumed",
                text,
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
    words = (
        Message(
            "{rating} against {opponent}: offset {offset}, {result} {points}, halved "
            "for a partial rating → {change}"
        )
        if row.game.partial
        else Message("{rating} against {opponent}: offset {offset}, {result} {points} → {change}")
    )
    return Step(
        words.filled(
            rating=rating,
            opponent=row.opponent,
            offset=signed(offset, 1),
            result=row.game.result.label,
            points=signed(result),
            change=signed(hundredths(_increment(row)), 1),
        ),
        data={"rating": rating, "game": row, "offset": offset},
    )


_WHICH_K = Message("Which K is mine?")

SYSTEM = System(
    name="ecf",
    ratings=Ratings(
        name="ecf", words=("ecf",), kinds=(NATIONAL, ESTIMATED), pgn_tags=("ECF",), trf_record="ENG"
    ),
    label="ECF",
    summary=Message("An estimate of one month in the English Chess Federation's lists."),
    rate=rate,
    by_score=_by_score,
    speeds=SPEEDS,  # its lists part at the same clocks as FIDE's
    lists=ListRules(whole_ratings=True, columns=("k", "born", "junior", "games_played")),
    inputs=(
        Input(
            "junior",
            Message("Junior"),
            Message("Under 18. K is then 40 in a month when you gain points."),
            "flag",
            values.parse_flag,
            personal=True,
        ),
        Input(
            "born",
            Message("Birth year"),
            Message("Tells if the player is a junior."),
            "integer",
            values.parse_year,
            group=_WHICH_K,
            personal=True,
        ),
        Input(
            "k",
            "K",
            Message("Used in place of the ECF's 20 or 40."),
            "integer",
            values.parse_whole_k,
            Message("auto"),
            group=_WHICH_K,
            personal=True,
        ),
        replace(
            DATE,
            label=Message("A day in the month"),
            help=Message("Used with the birth year to find the age."),
            group=_WHICH_K,
        ),
    ),
    row_inputs=(
        Input(
            "partial",
            Message("Partial"),
            Message("The opponent's rating ends in P, so the game counts half."),
            "flag",
            values.parse_flag,
        ),
    ),
    total_score_decides=False,  # a game against a partial rating counts half
)

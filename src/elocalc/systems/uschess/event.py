"""One player's event: a pass through the formulas, then the floor, with the working."""

from collections.abc import Hashable, Sequence
from math import fsum
from typing import NamedTuple

from elocalc.model.change import (
    PUBLISHED,
    EventChange,
    Figure,
    GameChange,
    Note,
    RatingChange,
    Step,
)
from elocalc.model.game import Game
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import exact, fixed, signed
from elocalc.systems.elo import expected_score
from elocalc.systems.exclusions import exclusion, tally, unplayed
from elocalc.systems.uschess import formulas
from elocalc.systems.uschess.editions import edition_on
from elocalc.systems.uschess.player import UsChessPlayer


class Meeting(NamedTuple):
    """A game, with the opponent's rating as this pass takes it."""

    game: Game
    rating: float | None
    opponent: Hashable  # equal for games against the same person


class Pass(NamedTuple):
    """What the formulas make of an event, before any floor."""

    rating: float
    steps: tuple[Step, ...] = ()
    k: float | None = None
    bonus: float = 0


def counted(meetings: Sequence[Meeting]) -> list[tuple[float, float, Hashable]]:
    """The rated games: each one's opposing rating, score and opponent."""
    return [
        (rating, float(game.result.points), opponent)
        for game, rating, opponent in meetings
        if rating is not None and game.result.points is not None
    ]


def one_pass(
    player: UsChessPlayer, meetings: Sequence[Meeting], effective: float | None = None
) -> Pass:
    """The formula that applies to this player. `effective` replaces their own N′."""
    own, games = float(player.rating), counted(meetings)
    if not games:
        return Pass(own)
    if effective is None:
        effective = formulas.effective_games(own, player.games)
    ratings, scores, opponents = zip(*games, strict=True)
    if player.special:
        return _special(player, effective, ratings, fsum(scores))
    return _standard(player, effective, ratings, fsum(scores), formulas.bonus_allowed(opponents))


def _special(
    player: UsChessPlayer, effective: float, ratings: Sequence[float], score: float
) -> Pass:
    anchor = float(player.rating) - formulas.REACH * player.streak
    target = score + effective * (1 + player.streak) / 2
    found = formulas.special_rating(anchor, effective, target, ratings)
    why, past = {
        1: (
            Message("The special formula is used, because every earlier game was won."),
            Message("The old rating counts as {games} wins against {rating}"),
        ),
        0: (
            Message(
                "The special formula is used, because there are at most {most} earlier games.",
                most=formulas.SPECIAL_UP_TO,
            ),
            Message("The old rating counts as {games} draws against {rating}"),
        ),
        -1: (
            Message("The special formula is used, because every earlier game was lost."),
            Message("The old rating counts as {games} losses against {rating}"),
        ),
    }[player.streak]
    past = past.filled(games=fixed(effective), rating=fixed(anchor))
    steps = [
        Joined(" ", [why, past if effective else Message("Only this event counts")]),
        Message(
            "A rating of {rating} would expect the {points} points from {games} "
            "games, at 0.5 + difference / 800 each",
            rating=fixed(found, 2),
            points=fixed(target),
            games=fixed(effective + len(ratings)),
        ),
    ]
    if found > formulas.SPECIAL_MAXIMUM:
        found = formulas.SPECIAL_MAXIMUM
        steps.append(Message("The special formula gives {most} at most", most=found))
    data = {"effective_games": effective, "anchor": anchor, "score": target, "rating": found}
    return Pass(found, tuple(Step(text, "4.1", data) for text in steps))


def _standard(
    player: UsChessPlayer, effective: float, ratings: Sequence[float], score: float, allowed: bool
) -> Pass:
    own, count = float(player.rating), len(ratings)
    k = formulas.k_factor(effective, count)
    steps: list[str] = [Numeral(f"K = 800 / ({fixed(effective)} + {count}) = {fixed(k, 2)}")]
    share = formulas.dual_rated_share(own)
    if player.dual_rated and player.pool == "regular" and share < 1:
        k *= share
        steps.append(
            Message(
                "Dual rated above 2200: K × {share} = {k}", share=fixed(share, 4), k=fixed(k, 2)
            )
        )
    expected = fsum(expected_score(own - each) for each in ratings)
    gain = k * (score - expected)
    steps.append(
        Numeral(f"{fixed(k, 2)} × ({fixed(score)} − {fixed(expected, 4)}) = {signed(gain, 2)}")
    )

    threshold = player.bonus_threshold
    if threshold is None:
        threshold = edition_on(player.day).bonus_threshold
    hurdle = formulas.bonus_hurdle(float(threshold), count)
    bonus = max(0, gain - hurdle) if allowed else 0
    if allowed:
        steps.append(
            Message(
                "Bonus, for any gain above {threshold} × √{games} = {hurdle}: {bonus}",
                threshold=fixed(threshold),
                games=max(count, 4),
                hurdle=fixed(hurdle),
                bonus=signed(bonus, 2) if bonus else 0,
            )
        )
    elif count < formulas.BONUS_FROM:
        steps.append(Message("No bonus: it needs {games} rated games", games=formulas.BONUS_FROM))
    else:
        steps.append(Message("No bonus: one opponent was played too often"))
    data = {"k": k, "score": score, "expected": expected, "hurdle": hurdle, "bonus": bonus}
    return Pass(own + gain + bonus, tuple(Step(text, "4.2", data) for text in steps), k, bonus)


def rate_event(
    player: UsChessPlayer, meetings: Sequence[Meeting]
) -> tuple[RatingChange, UsChessPlayer]:
    """The last pass: its result, and the player as the event leaves them."""
    own, rules = float(player.rating), edition_on(player.day).first_day
    effective = formulas.effective_games(own, player.games)
    result = one_pass(player, meetings)
    rows = [_row(player, meeting, result.k) for meeting in meetings]
    totals = tally(rows)
    count, score = totals["rated_games"], float(totals["score"])

    after = after_event(player, result.rating, count, score)
    new = float(after.rating)
    working = [
        Step(
            Message(
                "Effective games behind {rating}: {games}",
                rating=fixed(own),
                games=fixed(effective),
            ),
            "3",
            {"rating": own, "effective_games": effective},
        )
    ]
    working += [
        Step(
            Message(
                "{rating} against {opponent}: expected {expected}",
                rating=fixed(own),
                opponent=fixed(each.rating),
                expected=fixed(row.expected or 0, 4),
            ),
            data={"rating": own, "game": row},
        )
        for each, row in zip(meetings, rows, strict=True)
        if row.rated and each.rating is not None and not player.special
    ]
    working += result.steps
    if new > result.rating:
        working.append(
            Step(
                Message(
                    "The floor raises {rating} to {floor}",
                    rating=fixed(result.rating, 2),
                    floor=fixed(new),
                ),
                "5",
                {"rating": result.rating, "floor": new},
            )
        )
    working.append(
        Step(
            Message(
                "New rating: {rating}, shown as {shown}",
                rating=fixed(new, 2),
                shown=formulas.published(new),
            ),
            data={"new_rating": new},
        )
    )

    k = None if result.k is None else exact(result.k)
    raw_change = exact(result.rating - own)
    return RatingChange(
        system="uschess",
        rules=rules,
        rating=player.rating,
        k=k,
        effective_k=k,
        raw_change=raw_change,
        change=exact(new - own),
        new_rating=after.rating,
        below_floor=new > result.rating,
        events=(EventChange(player.day, rules, player.rating, k, k, raw_change),),
        figures=_figures(after, effective, result.bonus),
        working=tuple(working),
        notes=_floor_notes(player, result.rating, new),
        **totals,
    ), after


def after_event(player: UsChessPlayer, unfloored: float, count: int, score: float) -> UsChessPlayer:
    """After `count` rated games that the formulas make `unfloored` of."""
    return player._replace(
        rating=exact(max(unfloored, _floor(player, count, score))),
        games=None if player.games is None else player.games + count,
        score=None if player.score is None else player.score + score,
    ).with_earned_floor()


def _row(player: UsChessPlayer, meeting: Meeting, k: float | None) -> GameChange:
    game = meeting.game
    if meeting.rating is None or unplayed(game):
        return GameChange(game, reason=exclusion(game))
    difference = float(player.rating) - meeting.rating
    expected = (formulas.provisional_expectancy if player.special else expected_score)(difference)
    points = game.result.points
    # The special formula solves for the whole event, so no game has a change of its own.
    change = None if k is None or points is None else exact(k * (float(points) - expected))
    reason = "pending" if points is None else ""
    return GameChange(game, exact(round(difference, 2)), exact(expected), change, reason)


def _floor(player: UsChessPlayer, count: int, score: float) -> float:
    if not count:
        return 0
    if player.pool == "online":
        return max(player.floor, formulas.MINIMUM)
    # Earlier events are not known, so this is the least that the absolute floor can be.
    return max(player.floor, formulas.absolute_floor((player.score or 0) + score, int(count >= 3)))


def _floor_notes(player: UsChessPlayer, unfloored: float, new: float) -> tuple[Note, ...]:
    notes = []
    if new > unfloored:
        notes.append(
            Note(
                "floor_applied",
                Message("The floor holds the rating at {floor}.", floor=fixed(new)),
                {"floor": new},
            )
        )
    if not player.floor_known and (possible := _possible_floor(player)) > new:
        text = Message(
            "Earlier results may have earned a floor of up to {floor}. Give the floor "
            "if there is one.",
            floor=possible,
        )
        notes.append(Note("floor_assumed", text, {"floor": possible}))
    return tuple(notes)


def _possible_floor(player: UsChessPlayer) -> int:
    """The highest floor that someone of this rating could have."""
    if player.established and player.rating >= 1200:
        return min(2200, int(player.rating) // 100 * 100)
    return 0 if player.games == 0 or player.pool == "online" else formulas.TOP_ABSOLUTE_FLOOR


def _figures(after: UsChessPlayer, effective: float, bonus: float) -> tuple[Figure, ...]:
    shown = formulas.published(float(after.rating))
    figures = [
        Figure(PUBLISHED, Message("Shown as"), shown, 0),
        Figure("effective_games", Message("Effective games"), exact(effective)),
        Figure("bonus", Message("Bonus points"), exact(bonus)),
    ]
    if after.games is not None:
        figures.append(
            Figure("new_games_played", Message("Games so far"), after.games, 0, "games_played")
        )
    if after.score is not None:
        points = exact(after.score)
        figures.append(
            Figure("new_career_score", Message("Points so far"), points, 1, "career_score")
        )
    if after.floor:
        figures.append(
            Figure("new_floor", Message("Floor, at least"), exact(after.floor), 0, "floor")
        )
    return tuple(figures)

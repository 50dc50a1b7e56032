"""Why a game is left out of a rating change, and the totals of those that count."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from math import fsum
from typing import TypedDict

from elocalc.model.change import GameChange, Note
from elocalc.model.game import Game
from elocalc.model.numbers import exact, plural
from elocalc.model.score import Score

# Each key is also the code of its note: a short label, and the sentence that explains it.
REASONS = {
    "pending": ("still to play", "a game counts once it has a result"),
    "forfeit": ("forfeit", "a forfeit is never rated"),
    "bye": ("bye", "a bye or a missed round is never rated"),
    "not_rated": ("marked as not rated", "it is reported as not to be rated"),
    "unrated_opponent": ("unrated opponent", "a game against an unrated player changes nothing"),
    "while_unrated": ("no rating yet", "an unrated player has no rating to change"),
    "gap_too_wide": (
        "600-point rule",
        "in rapid and blitz, a gap of 600 or more is not rated if either player is above 2600",
    ),
}
_BY_RESULT = {
    Score.FORFEIT_WIN: "forfeit",
    Score.FORFEIT_LOSS: "forfeit",
    Score.BYE: "bye",
    Score.ABSENT: "bye",
    Score.NOT_RATED: "not_rated",
}


def unplayed(game: Game) -> str:
    """The reason, if this game can never count whoever the opponent is."""
    return _BY_RESULT.get(game.result, "")


def unplayed_result(result: Score) -> str:
    return _BY_RESULT.get(result, "")


def exclusion(game: Game) -> str:
    """The reason that this game does not count in any system, or nothing if it does."""
    if game.result in _BY_RESULT:
        return _BY_RESULT[game.result]
    if game.opponent is None:
        return "unrated_opponent"
    return "pending" if game.result is Score.PENDING else ""


def exclusion_notes(games: Iterable[GameChange], **reworded: str) -> list[Note]:
    """One note for each reason. A keyword gives a system's own sentence for that reason."""
    reasons = [game.reason for game in games if game.reason]
    return [
        Note(
            reason,
            f"{plural(count, 'game')} left out: {reworded.get(reason, REASONS[reason][1])}.",
            {"games": count},
        )
        for reason, count in (Counter(reasons).items() if reasons else ())
    ]


class Tally(TypedDict):
    games: tuple[GameChange, ...]
    rated_games: int
    score: Decimal
    expected: Decimal


def tally(games: Iterable[GameChange]) -> Tally:
    """The fields of a `RatingChange` that follow from its games alone."""
    rows = tuple(games)
    counted = [row for row in rows if row.rated]
    return Tally(
        games=rows,
        rated_games=len(counted),
        score=exact(fsum(row.score or 0 for row in counted)),
        expected=exact(fsum(row.expected or 0 for row in counted)),
    )

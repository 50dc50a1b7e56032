"""Why a game is left out of a rating change, and the totals of those that count."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from math import fsum
from typing import TypedDict

from elocalc.model.change import GameChange, Note
from elocalc.model.game import Game
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import exact
from elocalc.model.score import Score

# Each key is also the code of its note: a short label, and the sentence that explains it.
REASONS = {
    "pending": (Message("still to play"), Message("A game counts once it has a result.")),
    "forfeit": (Message("forfeit"), Message("A forfeit is never rated.")),
    "bye": (Message("bye"), Message("A bye or a missed round is never rated.")),
    "not_rated": (
        Message("marked as not rated"),
        Message("A game that is marked as not rated changes nothing."),
    ),
    "unrated_opponent": (
        Message("unrated opponent"),
        Message("A game against an unrated player changes nothing."),
    ),
    "while_unrated": (
        Message("no rating yet"),
        Message("An unrated player has no rating to change."),
    ),
    "gap_too_wide": (
        Message("600-point rule"),
        Message(
            "In rapid and blitz, a game is not rated if the players are 600 or more "
            "points apart and one is above 2600."
        ),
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


def exclusion_note(reason: str, count: int, why: str = "") -> Note:
    """The note on the games that are left out for one reason."""
    left_out = Message("{count:,} game is left out.", "{count:,} games are left out.", count=count)
    return Note(reason, Joined(" ", [left_out, why or REASONS[reason][1]]), {"games": count})


def exclusion_notes(games: Iterable[GameChange], **reworded: str) -> list[Note]:
    """One note for each reason. A keyword gives a system's own sentence for that reason."""
    reasons = [game.reason for game in games if game.reason]
    return [
        exclusion_note(reason, count, reworded.get(reason, ""))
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

"""A game's result from one player's side."""

from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message


class Score(StrEnum):
    """Each value is also how that result is typed and how links store it."""

    WIN = "1"
    DRAW = "0.5"
    LOSS = "0"
    PENDING = "?"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    BYE = "bye"  # allocated by the pairing, which matters for norms
    ABSENT = "absent"  # a requested bye or a missed round, whatever points it earned
    NOT_RATED = "not-rated"  # decided, but reported as not to be rated

    @cached_property
    def half_points(self) -> int | None:
        """2, 1 or 0 for a game played to a result, else None."""
        return _HALF_POINTS.get(self)

    @cached_property
    def points(self) -> Decimal | None:
        return _POINTS.get(self)

    @cached_property
    def label(self) -> str:
        return _LABELS[self]

    @cached_property
    def opposite(self) -> "Score":
        """The same game from the opponent's side."""
        return _OPPOSITES.get(self, self)


PLAYED = (Score.WIN, Score.DRAW, Score.LOSS)

_HALF_POINTS = {Score.WIN: 2, Score.DRAW: 1, Score.LOSS: 0}
_POINTS = {score: Decimal(score.value) for score in PLAYED}
_OPPOSITES = {
    Score.WIN: Score.LOSS,
    Score.LOSS: Score.WIN,
    Score.FORFEIT_WIN: Score.FORFEIT_LOSS,
    Score.FORFEIT_LOSS: Score.FORFEIT_WIN,
}
_LABELS = {
    Score.WIN: Message("win"),
    Score.DRAW: Message("draw"),
    Score.LOSS: Message("loss"),
    Score.PENDING: Message("to play"),
    Score.FORFEIT_WIN: Message("forfeit win"),
    Score.FORFEIT_LOSS: Message("forfeit loss"),
    Score.BYE: Message("bye"),
    Score.ABSENT: Message("requested bye"),
    Score.NOT_RATED: Message("not rated"),
}
_OTHER_SPELLINGS = {
    Score.WIN: "win w won 1.0 1.00",  # as is
    Score.DRAW: "draw d drew drawn = ½ 1/2 .5 0.50 ½-½ 1/2-1/2 0.5-0.5",  # as is
    Score.LOSS: "loss l lost lose 0.0 0.00",  # as is
    Score.PENDING: "toplay * pending",
    Score.FORFEIT_WIN: "forfeitwin forfeit-win",
    Score.FORFEIT_LOSS: "forfeitloss forfeit-loss",
    Score.ABSENT: "requestedbye",
    Score.NOT_RATED: "notrated",
}
SPELLINGS = {
    text: score
    for score in Score
    for text in (
        score.value,
        *_OTHER_SPELLINGS.get(score, "").split(),
    )
}
_TIDY = str.maketrans({",": ".", "−": "-", "–": "-"})


def parse_score(value: object, field: str = "result") -> Score:
    """A result as people type it. Nothing at all is a game still to play."""
    if isinstance(value, str) and value in SPELLINGS:  # a Score is one too
        return SPELLINGS[value]
    if value is None:
        return Score.PENDING
    text = "".join(quote(value)[1:-1].lower().split()).translate(_TIDY)
    if not text:
        return Score.PENDING
    if text in ("1-0", "0-1", "1:0", "0:1"):
        raise InputError(
            Message("{value} does not say who won.", value=quote(value)),
            field,
            advice=Message("Type win or loss, or 1 or 0."),
        )
    if text not in SPELLINGS:
        raise InputError(
            Message("{value} is not a result.", value=quote(value)),
            field,
            advice=Message(
                "Type 1, 0.5 or 0 (or win, draw, loss). Type ? for a game still to play, "
                "+ or - for a forfeit, or bye."
            ),
        )
    return SPELLINGS[text]

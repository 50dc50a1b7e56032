"""What US Chess knows of a player and an event before it rates them."""

import re
from datetime import date
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Typed
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import Number, exact, fixed
from elocalc.systems.uschess import formulas
from elocalc.systems.uschess.initial import ADULT, age_rating

POOLS = {
    "regular": Message("Regular"),
    "quick": Message("Quick"),
    "blitz": Message("Blitz"),
    "online": Message("Any online rating"),
}

parse_threshold = values.number_between(0, 100)


class UsChessPlayer(NamedTuple):
    rating: Number
    games: int | None  # None: established, with the count unknown
    score: float | None  # in all of those games
    floor: float  # given or earned; 0 for none
    floor_known: bool  # the floor or the peak was given
    pool: str
    dual_rated: bool
    bonus_threshold: Number | None  # None: by date
    day: date

    @property
    def established(self) -> bool:
        return self.games is None or self.games > formulas.PROVISIONAL_UP_TO

    @property
    def streak(self) -> int:
        """1 if every earlier game was won, −1 if every one was lost, else 0."""
        if self.score is None or self.games == 0:
            return 0
        return -1 if self.score == 0 else int(self.score == self.games)

    @property
    def special(self) -> bool:
        few = self.games is not None and self.games <= formulas.SPECIAL_UP_TO
        return few or self.streak != 0

    def with_earned_floor(self) -> "UsChessPlayer":
        """An established rating is itself a peak, whatever the true one was."""
        earned = self.established and formulas.earned_floor(float(self.rating))
        return self._replace(floor=max(self.floor, earned or 0))


def parse_career_score(value: object, field: str = "career_score") -> Number:
    score = values.parse_number(value, field, 0, 1_000_000)
    if float(score) % 0.5:
        raise InputError(
            Message("{value} is not a score.", value=quote(value)),
            field,
            advice=Message("Type whole or half points."),
        )
    return score


def parse_player(
    rating: Typed | None,
    *,
    games_played: Typed | None = None,
    career_score: Typed | None = None,
    peak: Typed | None = None,
    floor: Typed | None = None,
    born: Typed | None = None,
    pool: str = "regular",
    dual_rated: bool = False,
    bonus_threshold: Typed | None = None,
    on: date | str | None = None,
) -> tuple[UsChessPlayer, list[Note]]:
    """The player that `rate`'s keywords describe, and what had to be assumed."""
    # Crosstables write a provisional rating with its games: 1450P12, or 1450/12.
    if isinstance(rating, str) and (both := re.fullmatch(r"([\d.]+) ?[Pp/](\d+)", rating.strip())):
        rating, games_played = both.groups()
    day = date.today() if on is None else values.parse_date(on)
    games = None if games_played is None else values.parse_count(games_played, "games_played")
    score = None if career_score is None else float(parse_career_score(career_score))
    year = None if born is None else values.parse_year(born, "born")
    earned = (
        None if peak is None else formulas.earned_floor(float(values.parse_rating(peak, "peak")))
    )
    given = 0 if floor is None else float(values.parse_rating(floor, "floor"))
    threshold = (
        None if bonus_threshold is None else parse_threshold(bonus_threshold, "bonus_threshold")
    )

    notes = []
    if rating is None or values.is_unrated(rating):
        start, note = _newcomer(year, day)
        games = 0
        notes.append(note)
    else:
        start = values.parse_rating(rating)
    if games is None:
        notes.append(_ESTABLISHED)
    elif score is not None and score > games:
        raise InputError(
            Message(
                "A score of {score} cannot come from {count} game.",
                "A score of {score} cannot come from {count} games.",
                score=fixed(score),
                count=games,
            ),
            "career_score",
            advice=Message("Check the points and the games so far."),
        )
    elif games == 0:
        score = 0
    elif score is None and games <= formulas.SPECIAL_UP_TO:
        notes.append(_MIXED)

    pool = values.parse_choice(pool, "pool", POOLS)
    lowest, known = max(given, earned or 0), floor is not None or peak is not None
    player = UsChessPlayer(start, games, score, lowest, known, pool, dual_rated, threshold, day)
    return player.with_earned_floor(), notes


def _newcomer(born: int | None, day: date) -> tuple[Number, Note]:
    if born is not None and born > day.year:
        raise InputError(
            Message("{year} is after the event.", year=born),
            "born",
            advice=Message("Type the year of birth."),
        )
    rating = age_rating(None if born is None else date(born, 7, 1), day)
    if born is None:
        start = Message(
            "An unrated player starts from {rating} when no birth year is given. An "
            "adult starts from {adult}.",
            rating=fixed(rating),
            adult=ADULT,
        )
    elif rating == ADULT:
        start = Message("An unrated player of this age starts from {rating}.", rating=fixed(rating))
    else:
        start = Message(
            "An unrated player of this age starts from {rating}, if the birthday is 1 July.",
            rating=fixed(rating),
        )
    return exact(rating), Note(
        "initial_rating_assumed",
        Joined(
            " ",
            [
                start,
                Message(
                    "If US Chess starts them from another rating, give that rating and the number "
                    "of games that it counts for."
                ),
            ],
        ),
        {"rating": exact(rating)},
    )


_ESTABLISHED = Note(
    "games_played_assumed",
    Message(
        "The rating is assumed to be established. Give the number of games so far "
        "if it is provisional, or if it is above 1900 and comes from fewer than "
        "50 games."
    ),
)
_MIXED = Note(
    "career_score_assumed",
    Message(
        "The earlier results are assumed to be mixed. If every earlier game was "
        "won, or every one was lost, give the points so far."
    ),
)

"""Games against rated opponents, summed as FIDE's performances, first ratings and norms need."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from typing import NamedTuple

from elocalc.model.change import GameChange, Note
from elocalc.model.errors import InputError
from elocalc.model.game import Event, game_field
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import fixed, hundredths, round_half_up
from elocalc.model.values import parse_whole_rating
from elocalc.systems.exclusions import exclusion
from elocalc.systems.fide.editions import STANDARD
from elocalc.systems.fide.tables import dp

LOWEST_FLOOR = min(edition.floor for edition in STANDARD)

# Four decimals of a rating: too fine for a mean of 700 games to land on a half that it is not.
_QUOTIENT = Context(prec=8)


class Results(NamedTuple):
    games: int = 0
    ratings: int = 0  # the opponents', added up
    half_points: int = 0

    @classmethod
    def of(cls, rows: Iterable[GameChange]) -> "Results":
        rated = [row.game for row in rows if row.rated]
        ratings = sum([int(game.opponent or 0) for game in rated])
        return cls(len(rated), ratings, sum([game.result.half_points or 0 for game in rated]))

    def plus(self, other: "Results") -> "Results":
        return Results(*[mine + theirs for mine, theirs in zip(self, other, strict=True)])

    @property
    def score(self) -> Decimal:
        return half_points_as_score(self.half_points)

    @property
    def average(self) -> Decimal:
        return quotient(self.ratings, self.games)

    @property
    def ra(self) -> int:
        return round_half_up(self.ratings, self.games)

    @property
    def p(self) -> int:
        """The score fraction in hundredths."""
        return round_half_up(50 * self.half_points, self.games)

    @property
    def performance(self) -> int:
        """Ra + dp, each rounded half up."""
        return self.ra + dp(self.p)

    @property
    def figures(self) -> dict[str, object]:
        """As the data of a step."""
        totals = {"games": self.games, "score": self.score, "ratings": self.ratings}
        return {**totals, "ra": self.ra, "p": hundredths(self.p), "dp": dp(self.p)}

    @property
    def dp_text(self) -> str:
        return Message(
            "p = {score} ÷ {games}, to the nearest hundredth {p} → dp {dp:+}",
            score=fixed(self.score),
            games=self.games,
            p=hundredths(self.p),
            dp=dp(self.p),
        )

    @property
    def performance_text(self) -> str:
        return f"{self.ra} {added(dp(self.p))} = {self.performance}"


def half_points_as_score(half_points: int) -> Decimal:
    return quotient(half_points, 2)


def quotient(total: int, count: int) -> Decimal:
    return _QUOTIENT.divide(total, count)


def added(term: int) -> str:
    return f"− {-term}" if term < 0 else f"+ {term}"


def check_whole_ratings(events: Sequence[Event]) -> None:
    for place, event in enumerate(events):
        for index, game in enumerate(event.games):
            if isinstance(game.opponent, Decimal):
                try:
                    parse_whole_rating(game.opponent, "opponent")
                except InputError as error:
                    raise error.within(game_field(len(events), place, index)) from None


def rows_of(event: Event) -> list[GameChange]:
    """Each game, with the reason if it is left out."""
    return [GameChange(game, reason=exclusion(game)) for game in event.games]


def low_rating_notes(rows: Iterable[GameChange], floor: int) -> list[Note]:
    """A zero typed for an unrated opponent must not pass in silence."""
    low = sum(row.rated and row.opponent is not None and row.opponent < floor for row in rows)
    text = Joined(
        " ",
        [
            Message(
                "In {count} game the opponent is rated under {floor}, which no FIDE player is.",
                "In {count} games the opponent is rated under {floor}, which no FIDE player is.",
                count=low,
                floor=floor,
            ),
            Message("The rating is used as given. For an opponent with no rating, type unrated."),
        ],
    )
    return [Note("opponent_below_floor", text, {"floor": floor, "games": low})] if low else []

"""One event's games: which count, the difference that each uses, and its PD (8.3.1, 8.3.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from elocalc.model.change import GameChange
from elocalc.model.errors import InputError
from elocalc.model.game import Game
from elocalc.model.numbers import hundredths
from elocalc.model.values import parse_whole_rating
from elocalc.systems.exclusions import exclusion
from elocalc.systems.fide.editions import Edition
from elocalc.systems.fide.k import KFactor
from elocalc.systems.fide.tables import pd


@dataclass(slots=True, eq=False)
class FideGame:
    """A game before K is known. Scores are in hundredths."""

    game: Game
    reason: str
    real: int | None = None  # the rating difference; None where there is no game to weigh
    used: int = 0
    expected: int = 0
    surplus: int = 0  # score − PD, for a rated game

    def with_k(self, k: int) -> GameChange:
        if self.real is None:
            return GameChange(self.game, reason=self.reason)
        change = None if self.reason else hundredths(k * self.surplus)
        return GameChange(self.game, self.used, hundredths(self.expected), change, self.reason)


@dataclass(slots=True, eq=False)
class WeighedEvent:
    """An event with all that its own first day decides."""

    name: str
    day: date
    edition: Edition
    rating: int
    k: int
    derived: KFactor | None  # None where K was given
    lines: list[FideGame]

    @property
    def surplus(self) -> int:
        return sum([line.surplus for line in self.lines])


def weigh_games(rating: int, games: Sequence[Game], edition: Edition) -> list[FideGame]:
    lines = [_line(rating, game, edition, index) for index, game in enumerate(games)]
    cap = edition.cap
    capped = not edition.one_upgrade and not edition.exempts(rating)
    upgraded = _upgraded(lines, cap) if edition.one_upgrade else None
    for line in lines:
        if (real := line.real) is None:
            continue
        held = abs(real) > cap and (capped or line is upgraded)
        line.used = (cap if real > 0 else -cap) if held else real
        line.expected = pd(line.used)
        if not line.reason:
            line.surplus = 50 * (line.game.result.half_points or 0) - line.expected
    return lines


def _line(rating: int, game: Game, edition: Edition, index: int) -> FideGame:
    reason = exclusion(game)
    opponent = game.opponent
    if opponent is None or reason not in ("", "pending"):
        return FideGame(game, reason)
    if not isinstance(opponent, int):
        try:
            opponent = parse_whole_rating(opponent, "opponent")
        except InputError as error:
            raise error.within(f"games[{index}]") from None
    if edition.unrated_gap and edition.leaves_unrated(rating, opponent):
        return FideGame(game, "gap_too_wide")
    return FideGame(game, reason, rating - opponent)


def _upgraded(lines: list[FideGame], cap: int) -> FideGame | None:
    """The one game capped under the 2022 rules: the widest gap above an opponent."""
    wide = [line for line in lines if (line.real or 0) > cap]
    # A game still to play must not take the upgrade from one that counts.
    return max(wide, key=lambda line: (not line.reason, line.real), default=None)

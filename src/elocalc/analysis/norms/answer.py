"""What a norm check returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from elocalc.model.change import Check, Note, Step
from elocalc.model.game import Game
from elocalc.model.notebook import PlainRow, row_of, short_repr

# "unconfirmed": nothing is missed, but the input cannot show that everything is met.
Status = Literal["achieved", "unconfirmed", "open", "missed"]


class Need(NamedTuple):
    """One way to the norm, enough whichever of the games the points come from."""

    games: int  # the next so many
    score: Decimal  # from those games
    opponent_rating: int | None  # the least average of those not yet paired; None for any
    opponents: str  # what else they must be
    text: str


class Omission(NamedTuple):
    game: int  # its place, from 0
    reason: str  # "win_ignored" or "after_norm"


@dataclass(frozen=True, slots=True, kw_only=True)
class TitleNorm:
    """One title's verdict, from the games that make the norm, or else from all that are played."""

    title: str
    status: Status
    summary: str
    games: int
    score: Decimal
    average_opponent: int | None  # Ra
    performance: int | None
    needed_score: Decimal | None  # in all, against these opponents; None if Ra is too low
    still_needed: Decimal | None  # from the games to come
    credited_games: int | None  # towards the title's 27
    counted: Mapping[int, int]  # the rating used for each game that counts, by its place
    omitted: tuple[Omission, ...]
    needs: tuple[Need, ...]
    checks: tuple[Check, ...]
    working: tuple[Step, ...]
    need: Need | None = None  # the likeliest of `needs`
    chance: float | None = None  # from 0 to 1; None without the player's rating
    chance_is_exact: bool = True

    @property
    def achieved(self) -> bool:
        return self.status == "achieved"

    __repr__ = short_repr("title", "status", "score", "games", "performance")


@dataclass(frozen=True, slots=True, kw_only=True)
class NormCheck:
    norms: Mapping[str, TitleNorm]  # GM, IM, WGM and WIM
    rules: date
    federation: str
    sex: str
    kind: str
    rounds: int
    exemption: str  # nothing unless it covers this player
    host: str
    games: tuple[Game, ...]
    reasons: tuple[str, ...]  # why each game can never count, or nothing
    notes: tuple[Note, ...]

    __repr__ = short_repr("federation", "rounds", "norms", "games", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each title."""
        columns = (
            "title",
            "status",
            "games",
            "score",
            "average_opponent",
            "performance",
            "needed_score",
            "still_needed",
        )
        return [row_of(each, *columns) for each in self.norms.values()]

"""Games and events as the comparison sees them: only what their source states."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from elocalc.model.game import Game
from elocalc.model.identity import name_key
from elocalc.model.numbers import Number
from elocalc.model.score import Score

_OWNER = "\0"  # stands for the player whose own games these are
_OTHER_COLOUR = {"white": "black", "black": "white", "": ""}

Sitting = tuple[date | None, int | None]  # a day and a round


class Place(NamedTuple):
    """Where a game is: its event's index, and its index in that event."""

    event: int
    game: int


class SeenGame(NamedTuple):
    """One game. A player is any text that is the same for one person, and empty for a stranger."""

    player: str
    opponent: str
    result: Score  # the player's
    colour: str = ""  # the player's: "white", "black" or unknown
    round: int | None = None
    on: date | None = None  # never an assumed day
    time: str = ""
    rating: Number | None = None
    opponent_rating: Number | None = None
    uid: str = ""  # where a document gives its games one
    # What the user has decided, which lasts through the next version of the source:
    filed: "SeenGame | None" = None  # the game as its source gave it, before their correction
    removed: bool = False  # they took it out
    kept: bool = False  # they kept it, though its source no longer has it

    @classmethod
    def own(cls, game: Game, *, uid: str = "", time: str = "") -> "SeenGame":
        """One of a player's own games, whose opponent may have only a rating."""
        opponent = name_key(game.name) if game.name else ""
        occasion = game.colour, game.round, game.on, time
        return cls(_OWNER, opponent, game.result, *occasion, None, game.opponent, uid)

    @property
    def is_own(self) -> bool:
        return self.player == _OWNER

    @property
    def sitting(self) -> Sitting:
        return self.on, self.round

    def turned(self) -> "SeenGame":
        """The same game from the opponent's side."""
        return self._replace(
            player=self.opponent,
            opponent=self.player,
            result=self.result.opposite,
            colour=_OTHER_COLOUR[self.colour],
            rating=self.opponent_rating,
            opponent_rating=self.rating,
        )

    def facing(self, other: "SeenGame") -> "SeenGame":
        """This game from the same side as `other`."""
        is_reversed = self.player == other.opponent or self.opponent == other.player
        return self.turned() if is_reversed and self.player != other.player else self

    def names_same_opponent(self, other: "SeenGame") -> bool:
        """Whether both name one opponent. In a player's own games a name may be typed in part."""
        if not (self.opponent and other.opponent):
            return False
        if self.opponent == other.opponent or not self.is_own:
            return self.opponent == other.opponent
        ours, theirs = set(self.opponent.split()), set(other.opponent.split())
        return ours <= theirs or theirs <= ours

    def changes(self, newer: "SeenGame") -> tuple[str, ...]:
        """What `newer` says otherwise. What either leaves out is no change."""
        newer = newer.facing(self)
        named = self.opponent and newer.opponent
        differs = {
            "players": self.player != newer.player
            or (named and not self.names_same_opponent(newer)),
            "result": newer.result not in (self.result, Score.PENDING),
            "rating": differ(self.rating, newer.rating)
            or differ(self.opponent_rating, newer.opponent_rating)
            # A player's own game with no rating says that the opponent has none.
            or (self.is_own and self.opponent_rating != newer.opponent_rating),
            "colour": differ(self.colour, newer.colour),
            "round": differ(self.round, newer.round),
            "date": differ(self.on, newer.on),
        }
        return tuple(name for name, changed in differs.items() if changed)


@dataclass(frozen=True, eq=False)
class SeenEvent:
    """An event, or any games that came together, such as a sheet with no events in it."""

    games: Sequence[SeenGame]
    name: str = ""
    start: date | None = None  # never an assumed day
    end: date | None = None
    source: str = ""  # its file; nothing for what was typed or pasted
    kind: str = ""  # such as the speed, where it is known: events of two kinds are never one
    uid: str = ""
    is_fetched: bool = False  # its source is an address, which always gives the whole event

    @cached_property
    def days(self) -> frozenset[date]:
        return frozenset(game.on for game in self.games if game.on)

    @cached_property
    def rounds(self) -> frozenset[int]:
        return frozenset(game.round for game in self.games if game.round)

    @cached_property
    def span(self) -> tuple[date, date] | None:
        """The first and last of its stated days."""
        days = {*self.days, *(day for day in (self.start, self.end) if day)}
        return (min(days), max(days)) if days else None

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of its name."""
        return frozenset(name_key(self.name).split())

    @property
    def is_own(self) -> bool:
        return bool(self.games) and self.games[0].is_own

    @property
    def has_one_date(self) -> bool:
        """Whether one date stands for several rounds, which may have been played over weeks."""
        rounds = len(self.games) if self.is_own else len(self.rounds)
        return self.span is not None and self.span[0] == self.span[1] and rounds > 1


def differ(one: object, other: object) -> bool:
    """Whether both are stated, and are not equal."""
    return bool(one and other and one != other)

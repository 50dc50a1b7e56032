"""One player's facts, published ratings and events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from elocalc.model.game import Event
from elocalc.model.numbers import Number
from elocalc.model.standing import Standing


class OwnRating(NamedTuple):
    """What a source says of the player beside one game."""

    rating: Number | None = None  # before it
    k: Number | None = None
    after: Number | None = None  # only a site tells this


@dataclass(frozen=True, slots=True)
class PlayedEvent:
    """An event of the player's under one system, with what its source says beyond the games."""

    event: Event
    own: Sequence[OwnRating] = ()  # one for each game, or none
    end: date | None = None
    whole: bool = True  # False for a mere list of games, which no tournament holds together
    place: int = 0  # among the events of a season's player
    norm_setting: Mapping[str, Any] = field(default_factory=dict)  # keywords of `title_norms`
    large_swiss: bool | None = None
    end_is_stated: bool = True  # False where `end` is only the day of its latest game

    @property
    def days(self) -> list[date]:
        """Every day that is known of it, in order. In a season there is at least one."""
        days = {self.event.on, self.end, *(game.on for game in self.event.games)}
        return sorted(filter(None, days))

    @property
    def rating(self) -> Number | None:
        """The player's at its start."""
        if self.event.rating is not None:
            return self.event.rating
        games = zip(self.event.games, self.own_ratings, strict=True)
        stated = [(game.on or date.max, own.rating) for game, own in games if own.rating]
        return min(stated, key=lambda pair: pair[0])[1] if stated else None

    @property
    def own_ratings(self) -> Sequence[OwnRating]:
        """One for each game."""
        return self.own or [OwnRating()] * len(self.event.games)


@dataclass(frozen=True, slots=True, kw_only=True)
class EarlierNorm:
    """A norm whose games are not in the season."""

    title: str
    games: int
    name: str = ""
    on: date | None = None
    exempt: bool | None = None  # from the rules on federations
    one_short: bool = False  # eight games, with a forfeit win or an allocated bye
    large_swiss: bool | None = None


class Includes(NamedTuple):
    """What the player has said of a published rating, by the last days of events."""

    after: date = date.min  # it includes those up to this day
    before: date = date.max  # and none from this day on


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """All that is known of one player, whether it is kept as a season or read from a file."""

    name: str = ""
    born: int | None = None
    federation: str = ""
    sex: str = ""
    title: str = ""
    fide_id: str = ""
    published: Mapping[str, Sequence[Standing]]  # by system, in order of their lists
    events: Mapping[str, Sequence[PlayedEvent]]  # by system; an event may be under several
    # By system, list and index.
    includes: Mapping[tuple[str, date | None, int | None], Includes] = field(default_factory=dict)
    norms: Sequence[EarlierNorm] = ()
    targets: Mapping[str, Number] = field(default_factory=dict)

    @property
    def systems(self) -> list[str]:
        """In the order in which they are first named."""
        return list(dict.fromkeys([*self.published, *self.events]))

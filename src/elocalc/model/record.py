"""One player's facts, published ratings and events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from elocalc.model.game import Event
from elocalc.model.numbers import Number
from elocalc.model.standing import Standing


class PlayedEvent(NamedTuple):
    """An event of the player's, with what its source says beyond that."""

    event: Event
    ratings: Sequence[Number | None] = ()  # the player's own, game by game
    end: date | None = None
    whole: bool = True  # False for a mere list of games, which no tournament holds together
    rated_in: date | None = None  # a day of the month that rates it, if not that of its end


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordEvent:
    name: str
    start: date
    end: date
    stated: tuple[date | None, date | None]  # its first and last days, before its games widen them
    played: Mapping[str, PlayedEvent]  # by system; each has all of the games, in the same order
    norm_setting: Mapping[str, Any]  # keywords of `title_norms`
    large_swiss: bool | None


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    name: str = ""
    born: int | None = None
    federation: str = ""
    sex: str = ""
    title: str = ""
    fide_id: str = ""
    published: Mapping[str, Sequence[Standing]]  # by system, in order of their lists
    events: Sequence[RecordEvent]
    norms: Sequence[EarlierNorm]
    targets: Mapping[str, Number]

    @property
    def systems(self) -> list[str]:
        """In the order in which the document first names them."""
        played = (system for event in self.events for system in event.played)
        return list(dict.fromkeys([*self.published, *played]))

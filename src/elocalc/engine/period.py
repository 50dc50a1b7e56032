"""One player's period, held so that it can be rated again with something changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from elocalc.model.change import RatingChange
from elocalc.model.game import Event, Game, Typed
from elocalc.model.unchanging import unchanging
from elocalc.systems.system import System


@unchanging
class Period:
    system: System
    rating: Typed
    events: tuple[Event, ...]
    keywords: Mapping[str, Any]

    @property
    def games(self) -> list[Game]:
        return [game for event in self.events for game in event.games]

    def rate(self) -> RatingChange:
        return self.system.rate(self.rating, self.events, **self.keywords)

    def last(self) -> tuple["Period", list[int]]:
        """The last list as a period of its own, and the place of each of its games in `games`."""
        return self, list(range(len(self.games)))

    def with_game(self, index: int, game: Game) -> "Period":
        """The same period with `game` in place of the one at `index` in `games`."""
        place, index = self._locate(index)
        events = list(self.events)
        games = events[place].games
        events[place] = replace(events[place], games=(*games[:index], game, *games[index + 1 :]))
        return replace(self, events=tuple(events))

    def only(self, index: int) -> "Period":
        """The game at `index` alone, still under its own event's date, rating and K."""
        place, index = self._locate(index)
        event = self.events[place]
        return replace(self, events=(replace(event, games=(event.games[index],)),))

    def _locate(self, index: int) -> tuple[int, int]:
        for place, event in enumerate(self.events):
            if index < len(event.games):
                return place, index
            index -= len(event.games)
        raise IndexError(index)

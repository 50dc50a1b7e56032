"""What the DWZ knows of a player before an event."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from elocalc.model import values
from elocalc.model.errors import InputError
from elocalc.model.game import Typed
from elocalc.model.message import Message
from elocalc.systems.dwz.editions import Lift
from elocalc.systems.dwz.stored import StoredGame, read_stored

parse_index = values.whole_between(1, 9999)


@dataclass(frozen=True, slots=True)
class DwzPlayer:
    rating: int | None = None
    index: int | None = None  # None where it is not known
    born: int | None = None
    stored: tuple[StoredGame, ...] = ()

    def age_on(self, day: date) -> int | None:
        if self.born is not None and self.born > day.year:
            raise InputError(
                Message("{year} is after the event.", year=self.born),
                "born",
                advice=Message("Type the year of birth."),
            )
        return None if self.born is None else day.year - self.born

    def evaluated(self, rating: int) -> "DwzPlayer":
        """With a new rating. Each one raises the index, and the first has index 1."""
        index = 1 if self.rating is None else self.index and self.index + 1
        return DwzPlayer(rating, index, self.born)

    def converted(self, conversions: Iterable[Lift]) -> "DwzPlayer":
        player = self
        for each in conversions:
            player = player if player.rating is None else player.evaluated(each.of(player.rating))
        return player


def parse_player(
    rating: Typed | None,
    index: Typed | None = None,
    born: Typed | None = None,
    stored: str | None = None,
) -> DwzPlayer:
    """An index that is typed with the rating wins over `index`."""
    alone, typed_index = values.split_index(rating)
    index = index if typed_index is None else typed_index
    year = None if born is None else values.parse_year(born, "born")
    if alone is None or values.is_unrated(alone):
        return DwzPlayer(born=year, stored=read_stored(stored or ""))
    known = None if index is None else parse_index(index, "index")
    return DwzPlayer(values.parse_whole_rating(alone), known, year)

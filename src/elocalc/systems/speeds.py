"""The games that a federation rates: one speed at a time, of ordinary chess, played in earnest."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.model.numbers import Number

if TYPE_CHECKING:  # `elocalc game` starts sooner without this and the files' words
    from elocalc.model.tournament import Tournament


class Speeds(NamedTuple):
    """A system's rule. One without it, such as a club's own Elo, counts every game."""

    own: str  # standard, rapid or blitz
    of_minutes: Callable[[Number], str]  # one of those, or `other` for a clock that is too short
    pools: Mapping[str, str] = MappingProxyType({})  # the speed for each value of an input `pool`
    systems: Mapping[str, str] = MappingProxyType({})  # where each speed has one, their names

    def asked(self, request: Mapping[str, object]) -> "Speeds":
        """The rule for the rating that the request names."""
        return self._replace(own=self.pools.get(str(request.get("pool")).lower(), self.own))

    def of(self, tournament: "Tournament") -> str:
        """The event's speed: by its clock, else by its words. Nothing if neither tells."""
        from elocalc.model.languages import meaning

        if tournament.minutes is not None:
            return self.of_minutes(tournament.minutes)
        return tournament.speed or meaning("speeds", tournament.time_control)

    def never_rated(self, tournament: "Tournament") -> str:
        """Why no list of the federation takes these games, or nothing."""
        if tournament.variant:
            return "variant"
        if tournament.unequal_clocks:
            return "unequal_clocks"
        if tournament.friendly:
            return "friendly"
        # Whoever rates a site's games this way knows that no federation does.
        unrated = self.of(tournament) == "other" and not tournament.site_ratings
        return "unrated_speed" if unrated else ""

    def fits(self, speed: str) -> bool:
        from elocalc.model.languages.phrases import FAST

        return speed == self.own or (speed == FAST and self.own != "standard")

    def reasons(self, tournaments: Sequence["Tournament"]) -> list[str]:
        """For each, why it is left out, or nothing. If none is of this speed, all speeds count."""
        found = [self.never_rated(each) for each in tournaments]
        speeds = [self.of(each) for each in tournaments]
        # Where a file marks its rapid or blitz games, the rest are not that.
        marked = {
            _file(t) for t, speed in zip(tournaments, speeds, strict=True) if self.fits(speed)
        }
        fitting = [
            self.fits(speed) if speed else self.own == "standard" or _file(each) not in marked
            for each, speed in zip(tournaments, speeds, strict=True)
        ]
        if not any(fits and not why for fits, why in zip(fitting, found, strict=True)):
            return found
        return [
            why or ("" if fits else "other_pool") for fits, why in zip(fitting, found, strict=True)
        ]


def _file(tournament: "Tournament") -> str:
    return tournament.pairings[0].file if tournament.pairings else ""


def left_out(reason: str, count: int) -> Note:
    """The note on games that `Speeds.reasons` leaves out."""
    texts = {
        "variant": Message(
            "{count:,} game is left out: it is not ordinary chess.",
            "{count:,} games are left out: they are not ordinary chess.",
            count=count,
        ),
        "unequal_clocks": Message(
            "{count:,} game is left out: one player had more time than the other.",
            "{count:,} games are left out: one player had more time than the other.",
            count=count,
        ),
        "friendly": Message(
            "{count:,} game is left out: it is a friendly.",
            "{count:,} games are left out: they are friendlies.",
            count=count,
        ),
        "unrated_speed": Message(
            "{count:,} game is left out: its time control is not rated at all.",
            "{count:,} games are left out: their time control is not rated at all.",
            count=count,
        ),
        "other_pool": Message(
            "{count:,} game is left out: its speed has a rating of its own.",
            "{count:,} games are left out: their speed has a rating of its own.",
            count=count,
        ),
    }
    return Note(reason, texts[reason], {"games": count, "reason": reason})

"""Which of a player's ratings an event belongs to, so that a history never mixes two."""

import re
from typing import NamedTuple

from elocalc.model.tournament import Tournament
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

_MOVES = 40  # both sites judge a control by the seconds for this many moves
_UNDER = {
    "Lichess": {"ultrabullet": 30, "bullet": 180, "blitz": 480, "rapid": 1500},
    "Chess.com": {"bullet": 180, "blitz": 600},
}
_SLOWEST = {"Lichess": "classical", "Chess.com": "rapid"}
_CONTROL = re.compile(r"([0-9]{1,6})(?:\+([0-9]{1,3})(?:\.[0-9]+)?)?")
_BY_DAYS = re.compile(r"-|1/[0-9]+|[0-9]+ days?.*")


class Speed(NamedTuple):
    site: str  # nothing over the board
    name: str  # a time control's class or a variant; nothing where the file does not tell

    def __str__(self) -> str:
        return f"{self.site} {self.name}".strip() or "no time control"

    @property
    def system(self) -> System:
        """The site's own where we have it. Otherwise Elo, which takes a rating for every game."""
        if not self.site:
            return SYSTEMS[SYSTEM_NAMES.get(self.name, "fide")]
        return next((each for each in SYSTEMS.values() if each.label == self.site), SYSTEMS["elo"])


def speed_of(tournament: Tournament | None, fide_pool: str) -> Speed:
    if tournament is None:
        return Speed("", fide_pool)
    site, control = tournament.site_ratings, tournament.time_control.strip().lower()
    if tournament.variant:
        return Speed(site, tournament.variant.lower())
    if site not in _UNDER:
        return Speed(site, fide_pool)
    if clock := _CONTROL.fullmatch(control):
        seconds = int(clock[1]) + _MOVES * int(clock[2] or 0)
        faster = (name for name, limit in _UNDER[site].items() if seconds < limit)
        return Speed(site, next(faster, _SLOWEST[site]))
    by_days = _BY_DAYS.fullmatch(control) or "correspondence" in tournament.name.lower()
    return Speed(site, "correspondence" if by_days else "")

"""The systems on offer. A new one is a module and an entry here."""

from elocalc.model.values import is_blank, parse_choice
from elocalc.systems import chesscom, ecf, elo, glicko
from elocalc.systems.dwz import entry as dwz
from elocalc.systems.fide import entries as fide
from elocalc.systems.glicko2 import period as glicko2
from elocalc.systems.lichess import entry as lichess
from elocalc.systems.system import System
from elocalc.systems.uschess import entry as uschess

SYSTEMS = {
    system.name: system
    for system in (
        *fide.SYSTEMS,
        elo.SYSTEM,
        uschess.SYSTEM,
        ecf.SYSTEM,
        dwz.SYSTEM,
        glicko.SYSTEM,
        glicko2.SYSTEM,
        lichess.SYSTEM,
        chesscom.SYSTEM,
    )
}
DEFAULT = SYSTEMS["fide"]


def find_system(name: object) -> System:
    """The system of that name, or the default where none is named."""
    return DEFAULT if is_blank(name) else SYSTEMS[parse_choice(name, "system", SYSTEMS)]


def system_of_scale(scale: str) -> System:
    """The one whose ratings these are, or else Elo, which takes anybody's."""
    return next((each for each in SYSTEMS.values() if each.ratings.name == scale), elo.SYSTEM)

"""Chess ratings as the federations publish them, with the working.

>>> from elocalc import Game, fide
>>> fide.rate(1500, [Game(1600, "draw")], k=20).new_rating
1503

The names in `__all__` and in `elocalc.bulk` are public. Every other module may change.
"""

from importlib import import_module

TYPE_CHECKING = False  # as typing's, which is slow to import
if TYPE_CHECKING:
    from elocalc.analysis.initial import initial_rating
    from elocalc.analysis.norms import title_norms
    from elocalc.analysis.official import explain_official
    from elocalc.analysis.performance import performance_rating
    from elocalc.analysis.plan import plan_period
    from elocalc.model.change import RatingChange
    from elocalc.model.errors import InputError
    from elocalc.model.game import Event, Game
    from elocalc.model.score import Score
    from elocalc.players.importing import import_players
    from elocalc.service.event import rate_event
    from elocalc.service.history import rating_history
    from elocalc.service.percentile import percentile_of
    from elocalc.service.player.library import read_games
    from elocalc.service.players import find_players
    from elocalc.service.season import rate_season
    from elocalc.service.table import gain_table
    from elocalc.systems import chesscom, dwz, ecf, elo, fide, glicko, glicko2, lichess, uschess

__version__ = "0.1.0"
__all__ = [
    "Event",
    "Game",
    "InputError",
    "RatingChange",
    "Score",
    "chesscom",
    "dwz",
    "ecf",
    "elo",
    "explain_official",
    "fide",
    "find_players",
    "gain_table",
    "glicko",
    "glicko2",
    "import_players",
    "initial_rating",
    "lichess",
    "percentile_of",
    "performance_rating",
    "plan_period",
    "rate_event",
    "rate_season",
    "rating_history",
    "read_games",
    "title_norms",
    "uschess",
]

# Where each name is, if it is not a system. It loads on first use, so the program starts fast.
_HOMES = {
    "Event": "model.game",
    "Game": "model.game",
    "InputError": "model.errors",
    "RatingChange": "model.change",
    "Score": "model.score",
    "explain_official": "analysis.official",
    "find_players": "service.players",
    "gain_table": "service.table",
    "import_players": "players.importing",
    "initial_rating": "analysis.initial",
    "percentile_of": "service.percentile",
    "performance_rating": "analysis.performance",
    "plan_period": "analysis.plan",
    "rate_event": "service.event",
    "rate_season": "service.season",
    "rating_history": "service.history",
    "read_games": "service.player.library",
    "title_norms": "analysis.norms",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "bulk":  # not in __all__, since it needs an extra
            return import_module("elocalc.bulk")
        if name not in __all__:
            raise AttributeError(f"module 'elocalc' has no attribute {name!r}")
        if name in _HOMES:
            return getattr(import_module(f"elocalc.{_HOMES[name]}"), name)
        return import_module(f"elocalc.systems.{name}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

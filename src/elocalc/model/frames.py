"""How a function that takes games also takes a pandas or Polars frame of them.

Only this module imports up the layers, and only once a user of the library has given a frame.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar

if TYPE_CHECKING:
    from typing_extensions import TypeIs

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Frame(Protocol):
    """A pandas or Polars `DataFrame`, or a `LazyFrame`."""

    @property
    def columns(self) -> Any: ...


def is_frame(value: object) -> "TypeIs[Frame]":
    kind: type = type(value)
    return bool(library_of(kind))


@cache
def library_of(kind: type) -> str:
    """`pandas` or `polars` for a frame's class, else nothing. Neither is imported to tell."""
    for each in kind.__mro__:
        library = each.__module__.partition(".")[0]
        if library in ("pandas", "polars") and each.__name__ in ("DataFrame", "LazyFrame"):
            return library
    return ""


def events_in(frame: Frame) -> Any:
    from elocalc.service.player.library import read_games

    return read_games(frame).events


def takes_frames(
    system: str | None = None, *, one_list: bool = False
) -> Callable[[Callable[_Arguments, _Answer]], Callable[_Arguments, _Answer]]:
    """Let the function's `games` be a frame, which is read for `system` as `read_games` does.

    The function's own `system` or `pool` wins, and the reading's notes go before its answer's.
    With `one_list`, a frame whose games go on several rating lists is refused.
    """

    def decorate(function: Callable[_Arguments, _Answer]) -> Callable[_Arguments, _Answer]:
        place = function.__code__.co_varnames.index("games")

        @wraps(function)
        def call(*given: _Arguments.args, **named: _Arguments.kwargs) -> _Answer:
            if not is_frame(given[place] if len(given) > place else named.get("games")):
                return function(*given, **named)
            from elocalc.service.player.library import answer_for_frame

            return answer_for_frame(function, system, given, named, one_list=one_list)

        return call

    return decorate

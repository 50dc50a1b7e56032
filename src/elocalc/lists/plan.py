"""How a list is to be rated: the options of a run, checked before any file is read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, Self

from elocalc.model import periods, values
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import DATE, Input, choice, parse_inputs
from elocalc.model.numbers import Number
from elocalc.model.standing import Standing
from elocalc.systems import elo, provisional
from elocalc.systems.registry import SYSTEMS, find_system
from elocalc.systems.system import System

LAST: Literal["last"] = "last"


def _whole(most: int) -> Any:
    def parse(value: object, field: str) -> int:
        if not 1 <= (count := values.parse_count(value, field)) <= most:
            raise InputError(f"{quote(value)} is out of range. Give 1 to {most:,}.", field)
        return count

    return parse


def _parse_since(value: object, field: str) -> date | str:
    return LAST if str(value).strip().lower() == LAST else values.parse_date(value, field)


SYSTEM = choice("system", "System", "How to rate.", {n: n for n in SYSTEMS}, default="fide")
PERIOD = choice(
    "period",
    "Period",
    "How often ratings move, where the system leaves a choice.",
    {name: name for system in SYSTEMS.values() for name in system.lists.periods},
    default="game for elo, month for glicko and glicko2",
)
GAMES_DATE = replace(
    DATE, label="Date", help="For tournament reports, and games without one.", default=""
)
SINCE = Input(
    "since",
    "Since",
    "The change shown is that from this day on; `last` is the last day with games.",
    "date",
    _parse_since,
    "the starting list",
)
INACTIVE = Input(
    "inactive",
    "Inactive after",
    "Days without a game, up to the list's last, after which a player is set apart.",
    "integer",
    _whole(36_500),
)
START_RATING = Input(
    "start_rating", "Start rating", "A newcomer's.", "number", values.parse_rating, "1500"
)
PROVISIONAL = Input(
    "provisional",
    "Provisional games",
    "For so many games a newcomer is rated by performance, and moves no established rating.",
    "integer",
    _whole(provisional.MOST_GAMES),
)
STARTING = ("deviation", "volatility")  # as options, they are for those whom the list gives none


def options_of(system: System) -> list[Input]:
    """What a run can set for everyone under this system."""
    own = []
    for each in system.inputs:
        if each.name == "k":
            own.append(replace(each, help="One K for everyone.", default="the list's"))
        elif each.name in STARTING:
            own.append(replace(each, help="A newcomer's.", default="the system's"))
        elif not each.personal and each.name != DATE.name:
            own.append(each)
    return (
        own + [START_RATING] * bool(system.lists.newcomer) + [PROVISIONAL] * (system is elo.SYSTEM)
    )


OPTIONS = {name: options_of(system) for name, system in SYSTEMS.items()}


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    system: System
    system_chosen: bool
    period: str
    on: date | None
    settings: Mapping[str, Any]  # the system's keywords that hold for everyone
    starting: Mapping[str, Any]  # those of `STARTING` that were given
    newcomer: Standing | None  # None where a player without a rating stays so
    start_given: bool
    provisional: int | None
    since: date | Literal["last"] | None
    inactive: int | None

    @classmethod
    def of(cls, request: Mapping[str, object]) -> Self:
        """From the inputs above and the system's `OPTIONS`, as typed. Other fields are ignored."""
        system = find_system(request.get("system"))
        typed = {name: value for name, value in request.items() if value is not False}
        _check_belonging(system, typed)
        given = parse_inputs((GAMES_DATE, SINCE, INACTIVE), typed)
        settings = parse_inputs(OPTIONS[system.name], typed)
        period = _period(system, request.get("period"), settings)
        start, games = settings.pop("start_rating", None), settings.pop("provisional", None)
        newcomer = _newcomer(system, start, settings)
        if games and not newcomer:
            message = "With a stand-in rating alone, newcomers stay unrated. Give a start rating."
            raise InputError(message, PROVISIONAL.name)
        if games and newcomer:
            system = provisional.with_provisional(games, newcomer)
            newcomer = system.lists.newcomer
        return cls(
            system=system,
            system_chosen=not values.is_blank(request.get("system")),
            period=period,
            on=given.get(DATE.keyword),
            starting={name: settings.pop(name) for name in STARTING if name in settings},
            settings=settings,
            newcomer=newcomer,
            start_given=start is not None,
            provisional=games,
            since=given.get(SINCE.name),
            inactive=given.get(INACTIVE.name),
        )


def _check_belonging(system: System, typed: Mapping[str, object]) -> None:
    known = [each.name for each in OPTIONS[system.name]]
    for name in dict.fromkeys(each.name for own in OPTIONS.values() for each in own):
        if name not in known and not values.is_blank(typed.get(name)):
            owners = [key for key, own in OPTIONS.items() if any(o.name == name for o in own)]
            raise InputError(
                f"{quote(name)} does not belong to {system.label}. "
                f"Leave it out, or choose a system that takes it: {', '.join(owners)}.",
                name,
            )


def _period(system: System, typed: object, settings: Mapping[str, Any]) -> str:
    allowed = system.lists.periods
    period = values.parse_choice(typed or allowed[0], "period", allowed)
    if settings.get("scale") and period == periods.GAME:
        raise InputError(
            f"This rule scales a period of {elo.SCALING_FROM} games or more, and here each game is "
            "rated by itself. Leave it out, or choose a period such as month.",
            "scale",
        )
    return period


def _newcomer(system: System, start: Number | None, settings: Mapping[str, Any]) -> Standing | None:
    """A stand-in rating is for unrated players, so with one alone, newcomers get no rating."""
    usual = system.lists.newcomer
    if usual and start is not None:
        return replace(usual, rating=start)
    return None if "stand_in" in settings else usual

"""How a list is to be rated: the options of a run, checked before any file is read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any, Literal, Self

from elocalc.model import periods, values
from elocalc.model.errors import InputError, quote
from elocalc.model.inputs import DATE, Input, choice, parse_inputs
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.standing import Standing
from elocalc.systems import elo, provisional
from elocalc.systems.k_steps import KSteps, with_steps
from elocalc.systems.registry import SYSTEMS, find_system
from elocalc.systems.system import System

LAST: Literal["last"] = "last"


def _whole(most: int) -> Any:
    def parse(value: object, field: str) -> int:
        if not 1 <= (count := values.parse_count(value, field)) <= most:
            cause = Message("{value} is too small or too large.", value=quote(value))
            advice = Message("Give a number from 1 to {most:,}.", most=most)
            raise InputError(cause, field, advice=advice)
        return count

    return parse


def _parse_since(value: object, field: str) -> date | str:
    return LAST if str(value).strip().lower() == LAST else values.parse_date(value, field)


SYSTEM = choice(
    "system",
    Message("System"),
    Message("The rules that the games are rated by."),
    {name: name for name in SYSTEMS},
    default="fide",
)
PERIOD = choice(
    "period",
    Message("Period"),
    Message("How often ratings change, if the system lets you choose."),
    {name: name for system in SYSTEMS.values() for name in system.lists.periods},
    default=Message("game for elo, month for glicko and glicko2"),
)
GAMES_DATE = replace(
    DATE,
    label=Message("Date"),
    help=Message("The date of tournament reports, and of games that have none."),
    default="",
)
SINCE = Input(
    "since",
    Message("Since"),
    Message("Show the change from this day on. `last` means the last day with games."),
    "date",
    _parse_since,
    Message("the starting list"),
)
INACTIVE = Input(
    "inactive",
    Message("Days until a player is inactive"),
    Message("A player with no game in this many days is listed apart."),
    "integer",
    _whole(36_500),
)
MEMBERS_ONLY = Input(
    "members_only",
    Message("Members only"),
    Message("List only the players of the starting list. Games against visitors still count."),
    "flag",
    values.parse_flag,
)
COMPARE = Input(
    "compare",
    Message("Compare systems"),
    Message("Show how well several systems would have predicted these games."),
    "flag",
    values.parse_flag,
)
START_RATING = Input(
    "start_rating",
    Message("Start rating"),
    Message("A new player without a rating starts here."),
    "number",
    values.parse_rating,
    "1500",
)
PROVISIONAL = Input(
    "provisional",
    Message("Provisional games"),
    Message(
        "For this many games, a new player's rating is their performance. "
        "Established players gain and lose nothing against them."
    ),
    "integer",
    _whole(provisional.MOST_GAMES),
)
K_STEPS = (
    Input(
        "new_k",
        Message("K for new players"),
        Message("A higher K, such as 40, finds their level sooner."),
        "number",
        values.parse_k,
    ),
    Input(
        "new_games",
        Message("Games as a new player"),
        Message("How many games that K lasts, such as 30."),
        "integer",
        _whole(1_000),
    ),
    Input(
        "top_k",
        Message("K for top players"),
        Message("A lower K, such as 10, keeps their ratings steady."),
        "number",
        values.parse_k,
    ),
    Input(
        "top_from",
        Message("Rating of a top player"),
        Message("Whoever reaches this rating keeps that K for life."),
        "number",
        values.parse_rating,
    ),
)
STARTING = ("deviation", "volatility")  # as options, they are for those whom the list gives none


def options_of(system: System) -> list[Input]:
    """What a run can set for everyone under this system."""
    own = []
    for each in system.inputs:
        if each.name == "k":
            said = Message("How far one game moves a rating. This K is for everyone.")
            own.append(replace(each, help=said, default=Message("the list's")))
        elif each.name in STARTING:
            said = Message("A new player starts with this.")
            own.append(replace(each, help=said, default=Message("the system's")))
        elif not each.personal and each.name != DATE.name:
            own.append(each)
    own += [START_RATING] * bool(system.lists.newcomer)
    return own + [PROVISIONAL, *K_STEPS] * system.takes_house_rules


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
    steps: KSteps | None
    members_only: bool
    compare: bool
    chosen: Mapping[str, Any]  # the system's options that were given, and any unusual period

    @classmethod
    def of(cls, request: Mapping[str, object]) -> Self:
        """From the inputs above and the system's `OPTIONS`, as typed. Other fields are ignored."""
        system = find_system(request.get("system"))
        typed = {name: value for name, value in request.items() if value is not False}
        _check_belonging(system, typed)
        given = parse_inputs((GAMES_DATE, SINCE, INACTIVE, MEMBERS_ONLY, COMPARE), typed)
        settings = parse_inputs(OPTIONS[system.name], typed)
        period = _period(system, request.get("period"), settings)
        chosen = {name: float(v) if isinstance(v, Decimal) else v for name, v in settings.items()}
        chosen |= {"period": period} if period != system.lists.periods[0] else {}
        steps = _steps(settings)
        start, games = settings.pop("start_rating", None), settings.pop("provisional", None)
        newcomer = _newcomer(system, start, settings)
        if games and not newcomer:
            cause = Message("With only a stand-in rating, new players stay unrated.")
            raise InputError(cause, PROVISIONAL.name, advice=Message("Give a start rating too."))
        if games and newcomer:
            system = provisional.with_provisional(games, newcomer)
            newcomer = system.lists.newcomer
        return cls(
            system=with_steps(system, steps) if steps else system,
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
            steps=steps,
            members_only=given.get(MEMBERS_ONLY.name, False),
            compare=given.get(COMPARE.name, False),
            chosen=chosen,
        )


def _steps(settings: dict[str, Any]) -> KSteps | None:
    """Take the steps of K out of the settings. Each step needs both of its numbers."""
    given = {each.name: settings.pop(each.name) for each in K_STEPS if each.name in settings}
    for pair in (K_STEPS[:2], K_STEPS[2:]):
        for one, other in (pair, pair[::-1]):
            if one.name in given and other.name not in given:
                raise InputError(
                    Message("“{one}” needs “{other}” too.", one=one.label, other=other.label),
                    other.name,
                    advice=Message("Give both, or neither."),
                )
    return KSteps(**given) if given else None


def _check_belonging(system: System, typed: Mapping[str, object]) -> None:
    known = [each.name for each in OPTIONS[system.name]]
    for name in dict.fromkeys(each.name for own in OPTIONS.values() for each in own):
        if name not in known and not values.is_blank(typed.get(name)):
            owners = [key for key, own in OPTIONS.items() if any(o.name == name for o in own)]
            raise InputError(
                Message(
                    "{name} does not belong to {system}.", name=quote(name), system=system.label
                ),
                name,
                advice=Message(
                    "Leave it out, or choose a system that takes it: {systems}.",
                    systems=", ".join(owners),
                ),
            )


def _period(system: System, typed: object, settings: Mapping[str, Any]) -> str:
    allowed = system.lists.periods
    period = values.parse_choice(typed or allowed[0], "period", allowed)
    if settings.get("scale") and period == periods.GAME:
        raise InputError(
            Message(
                "This rule is for periods of {games} games or more, but here each game is rated "
                "by itself.",
                games=elo.SCALING_FROM,
            ),
            "scale",
            advice=Message("Leave it out, or choose a period such as a month."),
        )
    return period


def _newcomer(system: System, start: Number | None, settings: Mapping[str, Any]) -> Standing | None:
    """A stand-in rating is for unrated players, so with one alone, newcomers get no rating."""
    usual = system.lists.newcomer
    if usual and start is not None:
        return replace(usual, rating=start)
    return None if "stand_in" in settings else usual

"""Which list a time control is rated on (1.1). Minutes are each player's time for 60 moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from elocalc.model.change import Note
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import Number, fixed
from elocalc.systems.speeds import Speeds

STANDARD_FROM = 60
RAPID_ABOVE = 10
BLITZ_ABOVE = 3


@dataclass(frozen=True, slots=True)
class StandardControls:
    first_day: date
    bands: tuple[tuple[int, int], ...]  # from this rating, either player's, this many minutes
    approved_from: int | None = None  # minutes that suffice in an individually approved event


_BANDS_2022 = ((2400, 120), (1800, 90))
STANDARD_CONTROLS = (
    StandardControls(date.min, ((2200, 120), (1600, 90))),
    StandardControls(date(2022, 1, 1), _BANDS_2022),
    StandardControls(date(2026, 1, 1), _BANDS_2022, approved_from=75),
)


def pool_for(minutes: Number) -> str:
    """The nearest pool, also for a control of `BLITZ_ABOVE` or less, which FIDE does not rate."""
    if minutes >= STANDARD_FROM:
        return "standard"
    return "rapid" if minutes > RAPID_ABOVE else "blitz"


def speed_of(minutes: Number) -> str:
    """The pool, or `other` for a clock that is too short for any."""
    return pool_for(minutes) if minutes > BLITZ_ABOVE else "other"


SPEEDS = Speeds("standard", speed_of)


_IS_OF = {
    "standard": Message("That is standard chess."),
    "rapid": Message("That is rapid."),
    "blitz": Message("That is blitz."),
}
_CHOSEN = {
    "standard": Message("But the standard rating is chosen."),
    "rapid": Message("But the rapid rating is chosen."),
    "blitz": Message("But the blitz rating is chosen."),
}


def misfit_notes(
    minutes: Number, pool: str, ratings: Sequence[Number], day: date
) -> Iterator[Note]:
    """Why FIDE might not rate this control in `pool`. A warning only, as it grants exceptions."""
    gives = Message(
        "The time control gives {minutes} minutes for 60 moves.", minutes=fixed(minutes)
    )
    if pool != pool_for(minutes):
        yield Note(
            "pool_differs",
            Joined(" ", [gives, _IS_OF[pool_for(minutes)], _CHOSEN[pool]]),
            {"minutes": minutes, "pools": [pool_for(minutes)]},
        )
    elif pool == "standard":
        rules = next(each for each in reversed(STANDARD_CONTROLS) if each.first_day <= day)
        for rating, needed in reversed(rules.bands):
            count = sum(each >= rating for each in ratings)
            if count and minutes < needed:
                approved = rules.approved_from is not None and minutes >= rules.approved_from
                needs = (
                    Message(
                        "A game with a player rated {rating} or more needs {needed}, unless FIDE "
                        "has approved the event.",
                        rating=rating,
                        needed=needed,
                    )
                    if approved
                    else Message(
                        "A game with a player rated {rating} or more needs {needed}.",
                        rating=rating,
                        needed=needed,
                    )
                )
                anyway = Message(
                    "This affects {count} player, whose games are still calculated.",
                    "This affects {count} players, whose games are still calculated.",
                    count=count,
                )
                yield Note(
                    "time_control_too_fast",
                    Joined(" ", [gives, needs, anyway]),
                    {"minutes": minutes, "needed": needed, "rating": rating, "players": count},
                )
                return

"""The bonus threshold by date: all that has changed in the formulas since May 2013."""

from datetime import date
from typing import NamedTuple

from elocalc.model.errors import InputError
from elocalc.model.message import Message


class UsChessEdition(NamedTuple):
    first_day: date
    bonus_threshold: int


EDITIONS = (
    UsChessEdition(date(2013, 5, 8), 8),  # the day that today's effective games began
    UsChessEdition(date(2014, 3, 20), 10),
    UsChessEdition(date(2015, 6, 1), 12),
    UsChessEdition(date(2017, 6, 1), 14),
    UsChessEdition(date(2023, 2, 1), 12),
    UsChessEdition(date(2025, 1, 1), 10),
)


def edition_on(day: date) -> UsChessEdition:
    """The rules for a section that starts on `day`."""
    for edition in reversed(EDITIONS):
        if edition.first_day <= day:
            return edition
    raise InputError(
        Message("US Chess used other formulas on {day}.", day=day),
        "date",
        advice=Message("Give a date from {first} on.", first=EDITIONS[0].first_day),
    )

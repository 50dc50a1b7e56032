"""An event's own fields when a second version of it comes: its name, days, rating and settings."""

from collections.abc import Mapping
from datetime import date

from elocalc.model import values
from elocalc.model.periods import is_one_event, parse_list
from elocalc.service.player.plain import Fields, filled, picked, without
from elocalc.service.player.seeing import rows_of, seen_event, stated
from elocalc.service.season import fields
from elocalc.service.season.document import Data
from elocalc.service.season.fields import DATE_ASSUMED, END_ASSUMED, FILED, SOURCE

FIGURES = ("rating", "k")  # a file's replace those that were typed before any file came
SETTINGS = (*FIGURES, "date", "end", "list", *(each.name for each in fields.NORM_SETTING))
_DAYS = ("date", "end", DATE_ASSUMED, END_ASSUMED)


def with_backup(mine: Data, theirs: Data) -> Fields:
    """The held fields, with what only a backup says. A stated day beats an assumed one."""
    dated = theirs if mine.get(DATE_ASSUMED) and not theirs.get(DATE_ASSUMED) else mine
    days = picked(dated, _DAYS)
    start, end = stated(days, "date", values.parse_date), stated(theirs, "end", values.parse_date)
    if end and end >= (start or end):
        days.setdefault("end", theirs["end"])
    return without(filled(mine, theirs), _DAYS) | days


def next_version(mine: Data, theirs: Data, *, grown: bool) -> Fields:
    """An event's fields after its source's next version. What the user changed stays."""
    filed = mine.get(FILED) if isinstance(mine.get(FILED), Mapping) else None

    def is_corrected(name: str) -> bool:
        if filed is not None:
            return bool(mine.get(name) != filed.get(name))
        return name not in (*FIGURES, "date", "end") and not values.is_blank(mine.get(name))

    event = filled(mine, without(theirs, (*SETTINGS, *_DAYS)))
    for name in SETTINGS:
        if name in theirs and name not in _DAYS and not is_corrected(name):
            event |= filled({name: theirs[name]}, picked(mine, [name]))
    kept_days = [name for name in ("date", "end") if is_corrected(name)]
    event = without(event, _DAYS) | _days(mine, theirs, grown=grown) | picked(mine, kept_days)
    if "date" in kept_days:
        event.pop(DATE_ASSUMED, None)
    if _is_out_before_end(event, theirs):
        del event["list"]
    if theirs.get(SOURCE):
        fresh = [name for name in SETTINGS if not is_corrected(name)]
        event[FILED] = without(filed or {}, fresh) | picked(event, fresh)
        event[SOURCE] = theirs[SOURCE]
    return event


def _days(mine: Data, theirs: Data, *, grown: bool) -> Fields:
    """A stated day beats an assumed one, and a file may hold only some of the rounds."""
    start, new_start = (stated(each, "date", values.parse_date) for each in (mine, theirs))
    if start is None or (mine.get(DATE_ASSUMED) and new_start and not theirs.get(DATE_ASSUMED)):
        return picked(mine, ["end"]) | picked(theirs, _DAYS)
    days = picked(mine, _DAYS)
    if theirs.get(DATE_ASSUMED) or new_start is None:
        if grown and new_start and start < new_start and is_one_event(start, new_start):
            days[END_ASSUMED] = theirs["date"]  # the event was still going on
        return days
    days.pop(END_ASSUMED, None)
    is_typed = theirs.get(SOURCE) and not mine.get(SOURCE)
    if new_start < start or (is_typed and len(rows_of(theirs)) >= len(rows_of(mine))):
        days["date"] = theirs["date"]
    end, last = stated(mine, "end", values.parse_date), _last_day(theirs)
    if end and last and end < last:
        del days["end"]
    return picked(theirs, ["end"]) | days


def _last_day(event: Data) -> date | None:
    span = seen_event(event).span
    return span[1] if span else None


def _is_out_before_end(event: Data, theirs: Data) -> bool:
    """Whether the event has gone on past the list that an earlier version of it named."""
    listed, last = stated(event, "list", parse_list), _last_day(theirs)
    return bool(listed and last and listed <= last and "list" not in theirs)

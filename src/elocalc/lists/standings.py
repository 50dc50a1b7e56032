"""The starting list as standings: each row checked, under the system that is asked for."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from elocalc.lists import notes
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.result import RESULTS, ROUNDED
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import fixed
from elocalc.model.standing import K_COLUMNS, Standing
from elocalc.model.tournament import PlayerRow
from elocalc.readers.dates import read_days
from elocalc.readers.fields import title
from elocalc.systems.provisional import FIRST_GAMES
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

# A list's column, where events are rated whole: the day of the player's first game in each.
BEGUN = "events_begun"
_LONGEST_EVENT = timedelta(2 * 365)
# What a run writes afresh, so that the given list's cells are not carried over.
_REWRITTEN = {*RESULTS, "rank", "system", "last_played", "pooled", BEGUN, *K_COLUMNS}
_REWRITTEN |= {FIRST_GAMES.name, *(f"exact_{name}" for name in ROUNDED)}


def own_columns(system: System) -> list[str]:
    """The columns of a list that the system reads."""
    personal = (each.name for each in system.inputs if each.personal)
    return list(dict.fromkeys([*system.lists.columns, *system.lists.carried_columns, *personal]))


def other_columns(listed: StartingList, system: System) -> list[str]:
    """Those of no use to the system, such as a club, which go into the new list as they are."""
    known = _REWRITTEN | set(own_columns(system))
    given = dict.fromkeys(name for row in listed.rows for name in row.inputs)
    return [name for name in given if name not in known]


def read_standings(
    listed: StartingList, plan: RunOptions
) -> tuple[dict[int, Standing], list[Note]]:
    """By row. The first fault stops the run, as every game depends on the list."""
    system, as_of = plan.system, listed.as_of
    said = _check_system(listed, plan)
    columns, standings = own_columns(system), {}
    for number, row in enumerate(listed.rows):
        cells = {name: _exact(row, name) for name in ("rating", *columns)}
        try:
            if system.lists.whole_ratings and row.rating is not None:
                cells["rating"] = values.parse_whole_rating(row.rating)
            standing = Standing.from_data(cells, system.inputs)
        except InputError as error:
            raise placed(error, listed, number) from None
        standing = replace(standing, as_of=as_of, own={**plan.starting, **standing.own})
        standings[number] = system.lists.with_title(standing, title(row.inputs.get("title", "")))
    if listed.official:
        said += _newcomers_of_fide_list(standings.values(), system)
    if not plan.provisional:
        said += notes.provisional_ended(sum(FIRST_GAMES.name in r.inputs for r in listed.rows))
    return standings, said


def placed(error: InputError, listed: StartingList, number: int) -> InputError:
    line = listed.rows[number].line
    if line and listed.source:
        return error.at(listed.source, line)
    return error.within(f"players[{number}]").at(listed.source)


def _exact(row: PlayerRow, name: str) -> object:
    """A cell with all its digits, unless it has been changed since the list was written."""
    shown = row.rating if name == "rating" else row.inputs.get(name)
    if shown is not None and (full := row.inputs.get(f"exact_{name}")) and name in ROUNDED:
        try:
            rounded = fixed(Decimal(full := full.replace(",", ".")), ROUNDED[name])
            return full if Decimal(rounded) == Decimal(str(shown).replace(",", ".")) else shown
        except ArithmeticError:
            return shown
    return shown


def _check_system(listed: StartingList, plan: RunOptions) -> list[Note]:
    """A list of another system is a start only where that is asked for, and is possible."""
    asked = plan.system.name
    written = listed.system or next((s for r in listed.rows if (s := r.inputs.get("system"))), "")
    decimals = any(row.rating is not None and row.rating % 1 for row in listed.rows)
    if not written and listed.rows and "rated_games" in listed.rows[0].inputs:
        # The first release did not name the system, but its figures tell.
        written = "glicko2" if "volatility" in listed.rows[0].inputs else "elo" * decimals
    if written not in SYSTEMS or written == asked:
        return []
    text = Message(
        "This list was written for the system {written}, and the games are rated by {asked}.",
        written=written,
        asked=asked,
    )
    if not plan.system_chosen or (decimals and plan.system.lists.newcomer is None):
        raise InputError(
            text,
            "file",
            source=listed.source,
            advice=Message("Give --system {system}.", system=written),
            page_advice=Message("Choose the rating system that the list was made with."),
        )
    said = Joined(" ", [text, Message("Its ratings are used as they are.")])
    return [Note("other_system", said, {"written": written, "asked": asked})]


def _newcomers_of_fide_list(standings: Iterable[Standing], system: System) -> list[Note]:
    """FIDE's list has no count of games, so nobody knows when a newcomer's K ends."""
    carried = [system.lists.given(each) for each in standings]
    return notes.games_played_unknown(sum(bool(each.carried_k_games) for each in carried))


def begun_marks(listed: StartingList, person: int | None) -> list[str]:
    is_listed = person is not None and person < len(listed.rows)
    return listed.rows[person or 0].inputs.get(BEGUN, "").split() if is_listed else []


def begun_mark(day: date) -> str:
    """Written so that no spreadsheet takes it for a date."""
    return f"#{day:%Y%m%d}"


def begun_cell(marks: Iterable[str], as_of: date | None) -> str | None:
    """Without the events that cannot be going on any more."""
    oldest = begun_mark(as_of - _LONGEST_EVENT) if as_of else ""
    return " ".join(sorted({each for each in marks if each >= oldest})) or None


def last_played(listed: StartingList) -> Mapping[int, date]:
    typed = {
        at: text for at, row in enumerate(listed.rows) if (text := row.inputs.get("last_played"))
    }
    try:
        days, _ = read_days({typed[at]: listed.rows[at].line or 1 for at in typed}, "last_played")
    except InputError as error:
        raise error.at(listed.source) from None
    return {at: day for at, text in typed.items() if (day := days.get(text))}

"""Which of a file's games a system rates: the one rule for every command.

A federation leaves out variants, unequal clocks, friendlies and the speeds of its other lists.
A club's own system counts them all, with a note.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.languages.phrases import FAST
from elocalc.model.message import Message
from elocalc.model.score import Score
from elocalc.model.tournament import Tournament
from elocalc.systems.fide.time_controls import SPEEDS, pool_for
from elocalc.systems.speeds import left_out
from elocalc.systems.system import System

_PLAYED = (Score.WIN, Score.DRAW, Score.LOSS, Score.PENDING)


def pool_of(tournament: Tournament) -> str:
    """FIDE's nearest list; `other` for such as bullet; `FAST`; or nothing if it is not told."""
    return SPEEDS.of(tournament) if tournament.minutes is None else pool_for(tournament.minutes)


def likely_pool(tournaments: Sequence[Tournament]) -> str:
    """FIDE's list for these games, where the user names no system."""
    pools = {pool_of(each) for each in tournaments if not SPEEDS.never_rated(each)} - {"other"}
    if not pools or pools & {"", "standard"}:
        return "standard"
    if len(pools) == 1 and FAST not in pools:
        return pools.pop()
    raise InputError(
        Message("These games are rapid or blitz, which have separate ratings."),
        "system",
        advice=Message("Give --system fide-rapid or --system fide-blitz."),
        page_advice=Message("Choose FIDE Rapid or FIDE Blitz as the rating system."),
    )


def as_asked(system: System, request: Mapping[str, object]) -> System:
    """The system as the rule takes it, where an input chooses among its ratings."""
    speeds = system.speeds and system.speeds.asked(request)
    return system if speeds == system.speeds else replace(system, speeds=speeds)


def reasons(
    tournaments: Sequence[Tournament], system: System, around: Sequence[Tournament] = ()
) -> list[str]:
    """For each, the code of the note that says why it is left out, or nothing.

    Where no game, here or in the file `around` them, can be of the system's speed,
    the user's choice of system stands.
    """
    if system.speeds is None:
        return [""] * len(tournaments)
    return system.speeds.reasons([*tournaments, *around])[: len(tournaments)]


def count_games(tournament: Tournament) -> int:
    return sum(each.black is not None for each in tournament.pairings)


def eligibility_notes(
    tournaments: Sequence[Tournament],
    system: System,
    around: Sequence[Tournament] = (),
    count: Callable[[Tournament], int] = count_games,
) -> list[Note]:
    """What is left out, or is counted although a federation would leave it out."""
    if system.speeds is None:
        return _counted_anyway(tournaments, count)
    games = Counter[str]()
    for each, reason in zip(tournaments, reasons(tournaments, system, around), strict=True):
        games[reason] += count(each) if reason else 0
    return [left_out(reason, number) for reason, number in games.items() if number]


def _counted_anyway(
    tournaments: Sequence[Tournament], count: Callable[[Tournament], int]
) -> list[Note]:
    pools = Counter[str]()
    for each in tournaments:
        pools[pool_of(each)] += 0 if _is_odd(each) else count(each)
    usual = ("", max(pools, key=pools.__getitem__, default="") or "standard")
    games = sum(count(each) for each in tournaments if _is_odd(each) or pool_of(each) not in usual)
    text = Message(
        "{count:,} game is a friendly or of another speed or kind of chess. It counts too.",
        "{count:,} games are friendlies or of another speed or kind of chess. They count too.",
        count=games,
    )
    return [Note("counted_anyway", text, {"games": games})] if games else []


def _is_odd(tournament: Tournament) -> bool:
    return bool(tournament.variant or tournament.unequal_clocks or tournament.friendly)


def unrated(tournament: Tournament) -> Tournament:
    """With its games marked as not rated."""
    pairings = (
        replace(each, result=Score.NOT_RATED, black_result=None)
        if each.black is not None and each.result in _PLAYED
        else each
        for each in tournament.pairings
    )
    return replace(tournament, pairings=tuple(pairings))


def unrated_result(result: Score) -> Score:
    return Score.NOT_RATED if result in _PLAYED else result

"""Which of a file's games a system rates: the one rule for every command.

A federation leaves out a variant. FIDE also leaves out unequal clocks (rapid and blitz regulations
1.2) and the time controls of its other lists. A club's own system counts them all, with a note.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from elocalc.model.change import Note
from elocalc.model.errors import quote
from elocalc.model.languages import meaning, names_variant
from elocalc.model.numbers import plural
from elocalc.model.score import Score
from elocalc.model.tournament import Tournament
from elocalc.systems.fide.time_controls import pool_for
from elocalc.systems.system import System

_PLAYED = (Score.WIN, Score.DRAW, Score.LOSS, Score.PENDING)


def pool_of(tournament: Tournament) -> str:
    """`standard`, `rapid` or `blitz`; `other` for such as bullet; nothing if it is not told."""
    if tournament.minutes is not None:
        return pool_for(tournament.minutes)
    return tournament.speed or meaning("speeds", tournament.time_control)


def reasons(
    tournaments: Sequence[Tournament], system: System, around: Sequence[Tournament] = ()
) -> list[str]:
    """For each, why it is left out: `variant`, `unequal_clocks`, `other_pool`, or nothing.

    Where no game, here or in the file `around` them, can be of the system's pool,
    the user's choice of system stands.
    """
    if not system.fide_pool:
        return [""] * len(tournaments)
    ordinary = [each for each in (*tournaments, *around) if not _oddity(each)]
    fitting = ("", system.fide_pool)
    mixed = any(pool_of(each) in fitting for each in ordinary)
    return [
        _oddity(each) or ("other_pool" if mixed and pool_of(each) not in fitting else "")
        for each in tournaments
    ]


def count_games(tournament: Tournament) -> int:
    return sum(each.black is not None for each in tournament.pairings)


def eligibility_notes(
    tournaments: Sequence[Tournament],
    system: System,
    around: Sequence[Tournament] = (),
    count: Callable[[Tournament], int] = count_games,
) -> list[Note]:
    """What is left out, or is counted although FIDE would leave it out."""
    if system.fide_pool:
        found = reasons(tournaments, system, around)
    else:
        pools = Counter[str]()
        for each in tournaments:
            pools[pool_of(each)] += 0 if _oddity(each) else count(each)
        usual = ("", max(pools, key=lambda pool: pools[pool], default="") or "standard")
        found = [_oddity(t) or ("" if pool_of(t) in usual else "other_pool") for t in tournaments]
    notes = []
    for code in filter(None, dict.fromkeys(found)):
        theirs = [each for each, why in zip(tournaments, found, strict=True) if why == code]
        notes.append(_note(code, theirs, sum(map(count, theirs)), system))
    named = [t.name for t in tournaments if not _oddity(t) and _sounds_odd(t.name)]
    for name in dict.fromkeys(named):
        text = (
            f"The name {quote(name)} suggests a variant or unequal clocks, which federations do "
            "not rate. The games do not say so, and count as ordinary chess."
        )
        notes.append(Note("variant_in_name", text, {"event": name}))
    return notes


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


def _oddity(tournament: Tournament) -> str:
    return "variant" if tournament.variant else "unequal_clocks" * tournament.unequal_clocks


def _sounds_odd(name: str) -> bool:
    return names_variant(name) or "armageddon" in name.lower()


def _note(code: str, tournaments: Sequence[Tournament], games: int, system: System) -> Note:
    kinds = ", ".join(sorted({each.variant or pool_of(each) for each in tournaments}))
    causes = {
        "variant": f"the game is not ordinary chess ({kinds})",
        "unequal_clocks": "the players have different times on their clocks",
        "other_pool": f"the time control is not {system.fide_pool or 'that of the rest'}",
    }
    data = {"games": games, "reason": code}
    if system.fide_pool:
        return Note(code, f"{plural(games, 'game')} left out: {causes[code]}.", data)
    text = f"{plural(games, 'game')} counted, although {causes[code]}."
    return Note("counted_anyway", f"{text} FIDE would not rate them together.", data)

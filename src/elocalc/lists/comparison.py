"""Which system fits a club: how well each would have predicted its games, from earlier ones."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import fsum, sqrt
from typing import Any

from elocalc.lists import notes
from elocalc.lists.faults import Faults
from elocalc.lists.ledger import add_errors
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.reports import Prepared, prepare
from elocalc.lists.result import GameErrors, ListResult, Progress, Trial
from elocalc.lists.run import starting_field
from elocalc.model.message import Message
from elocalc.model.tournament import Reading
from elocalc.systems.elo import DEFAULT_K

FEWEST_GAMES = 100  # with fewer, even a gap that looks clear is often luck
READ_AS = "elo"  # the games are read as for this system, so friendlies and every speed count

_CHOICES: tuple[tuple[str, dict[str, Any]], ...] = (
    *(("elo", {"k": k}) for k in (10, 20, 32, 40)),
    ("elo", {"k": 20, "new_k": 40, "new_games": 30}),
    ("glicko", {}),
    ("glicko2", {}),
    ("glicko2", {"period": "game"}),
)
# The club's own rules that stay as they are in each trial, as far as its system takes them.
_KEPT = {"elo": ("start_rating", "provisional", "cap", "floor")}
_CLEAR = 2  # standard errors


def with_comparison(
    rated: ListResult,
    plan: RunOptions,
    reading: Reading,
    listed: StartingList,
    *,
    late: Collection[str] = (),
    progress: Progress | None = None,
) -> ListResult:
    """The result with its `comparison`. The games are read and checked once for all the trials."""
    shared = RunOptions.of({"system": READ_AS, "date": plan.on})
    prepared = prepare(reading, listed, shared, late, Faults(skip=True))
    choices = list(_choices(plan, has_own_k=_has_own_k(reading, listed)))
    tried: list[tuple[Trial, GameErrors]] = []
    for done, (system, options, is_current) in enumerate(choices):
        if progress:
            progress(Message("Comparing"), done, len(choices))
        own = RunOptions.of({"system": system, **options})
        errors = (is_current and rated.errors) or _errors(own, reading, listed, prepared)
        # One that leaves games out cannot be compared with the others.
        if errors.games and (not tried or errors.games == tried[0][1].games):
            error = fsum(errors.by_game.values()) / errors.games
            tried.append((Trial(system, options, error, is_current), errors))
    tried.sort(key=lambda each: each[0].error)
    games = tried[0][1].games if tried else 0
    trials = [
        trial._replace(is_worse=games >= FEWEST_GAMES and _is_clearly_worse(errors, tried[0][1]))
        for trial, errors in tried
    ]
    said = [] if any(each.is_worse for each in trials) else [notes.too_few_to_compare(games)]
    return replace(rated, comparison=trials, notes=(*rated.notes, *said))


def _has_own_k(reading: Reading, listed: StartingList) -> bool:
    players = (player for each in reading.tournaments for player in each.players)
    return any(row.inputs.get("k") for row in listed.rows) or any(each.k for each in players)


def _choices(plan: RunOptions, *, has_own_k: bool) -> Iterator[tuple[str, dict[str, Any], bool]]:
    """Each system with its options, and whether it is the run's own."""
    name, own = plan.system.name, dict(plan.chosen)
    if plan.system.takes("k") and not has_own_k:
        own.setdefault("k", DEFAULT_K)
    is_among = False
    for system, options in _CHOICES:
        kept = {each: own[each] for each in _KEPT.get(system, ("start_rating",)) if each in own}
        is_current = (system, options | kept) == (name, own)
        is_among |= is_current
        yield system, options | kept, is_current
    if not is_among and name in dict(_CHOICES):
        yield name, own, True


def _errors(
    plan: RunOptions, reading: Reading, listed: StartingList, prepared: Prepared
) -> GameErrors:
    """Rate the games under this plan, and keep only how well it predicted them."""
    field = starting_field(plan, reading, listed, prepared).field
    errors = GameErrors()
    for period in field.rate(prepared.reports):
        add_errors(errors, period)
    return errors


def _is_clearly_worse(errors: GameErrors, best: GameErrors) -> bool:
    """Whether the gap, taken game by game, is more than luck would give."""
    gaps = [error - best.by_game.get(key, 0) for key, error in errors.by_game.items()]
    mean = fsum(gaps) / len(gaps)
    return fsum(gaps) > _CLEAR * sqrt(fsum((gap - mean) ** 2 for gap in gaps))

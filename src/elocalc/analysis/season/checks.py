"""The monthly check: whether a published rating agrees, and if not, the likely cause."""

from dataclasses import dataclass

from elocalc.analysis.official import Cause, explain_official
from elocalc.engine.driver import ListFigure, RatedRecord
from elocalc.model.errors import InputError
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import Number, signed
from elocalc.model.periods import month_text

_MOST_EXPLAINED = 24  # of the latest lists that differ; each tries many causes


@dataclass(frozen=True, slots=True)
class ListCheck:
    list: str  # the month in which it is in force, as 2026-10
    rated_games: int
    computed: Number | None  # None where the player is unrated
    published: Number | None
    agrees: bool | None  # None until a figure is published
    summary: str = ""  # of a difference
    causes: tuple[Cause, ...] = ()


def list_checks(rated: RatedRecord) -> tuple[ListCheck, ...]:
    differing = [each.day for each in rated.figures if each.agrees is False][-_MOST_EXPLAINED:]
    checks, unchecked = [], False
    for each in rated.figures:
        summary, causes = "", tuple[Cause, ...]()
        if each.agrees is False:
            summary, causes = _explained(each, rated) if each.day in differing else ("", ())
            summary = summary or _in_general(each, rated)
            if unchecked:
                earlier = Message(
                    "The cause may also be in an earlier list that you have not added."
                )
                summary = Joined(" ", [summary, earlier])
        games = sum(row.rated for _, row in each.month.rows) if each.month else 0
        figures = each.computed, each.published, each.agrees
        checks.append(ListCheck(month_text(each.day), games, *figures, summary, causes))
        unchecked = each.given is None
    return tuple(checks)


def _explained(figure: ListFigure, rated: RatedRecord) -> tuple[str, tuple[Cause, ...]]:
    system, month = rated.career.system, figure.month
    if not (system.editions and month and figure.published is not None and len(month.periods) == 1):
        return "", ()
    (own,) = month.periods
    if own.change is None or own.change.new_rating != figure.computed:
        return "", ()
    period, official = own.period, figure.published - own.change.rating
    try:
        found = explain_official(
            period.rating, period.events, official, pool=system.speed, **period.keywords
        )
    except InputError:  # too far off to be a change at all
        return "", ()
    return found.summary, found.causes


def _in_general(figure: ListFigure, rated: RatedRecord) -> str:
    if figure.published is None:
        return Message(
            "These games give a rating, but none is published. An event may have been reported "
            "late."
        )
    if figure.computed is None:
        return Message(
            "These games give no rating, but one is published. Some games may be missing here."
        )
    gap = Message(
        "The published rating differs by {gap}.", gap=signed(figure.published - figure.computed)
    )
    if figure.month is None:
        why = Message("No game here goes on this list. Look for an event that is missing or late.")
    elif any(change.estimate for change in figure.month.changes):
        why = Message(
            "{system} can only be estimated from one player's games.",
            system=rated.career.system.label,
        )
    else:
        why = Message("Look for a game that is not here, a wrong result, or an event rated late.")
    notes = (
        (note for change in figure.month.changes for note in change.notes) if figure.month else ()
    )
    assumed = dict.fromkeys(note.text for note in notes if note.code == "opponents_assumed")
    return Joined(" ", [gap, why, *assumed])

"""What a history assumed: its own notes, and each of the system's once for all the months."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from elocalc.analysis.chances import percent
from elocalc.analysis.season.luck import EXACT_UP_TO, LEVEL, RunTest
from elocalc.analysis.season.months import HistoryMonth
from elocalc.engine.player import PlayerMonth
from elocalc.model import limits
from elocalc.model.change import Note
from elocalc.model.numbers import plural
from elocalc.model.periods import month_text
from elocalc.systems.exclusions import REASONS, exclusion_notes
from elocalc.systems.fide.adjustments import COMPRESSION_BELOW, COMPRESSION_LIST
from elocalc.systems.system import System

# These help with one period's figure, and would be noise across many.
_PASSING = {*REASONS, "k_alternative", "k_boundary", "cap_used", "compression", "provisional"}


def system_notes(months: Sequence[PlayerMonth]) -> Iterator[Note]:
    said: dict[str, list[tuple[str, Note]]] = defaultdict(list)
    for month in months:
        name = month_text(month.first_day)
        for note in (note for change in month.changes for note in change.notes):
            if note.code not in _PASSING:
                said[note.code].append((name, note))
    yield from (_merged(found, len(months)) for found in said.values())
    rows = (row for month in months for change in month.changes for row in change.games)
    yield from exclusion_notes(rows, unrated_opponent="an unrated opponent gives no expected score")


def _merged(found: Sequence[tuple[str, Note]], months: int) -> Note:
    """One note for all, with its games added up; else the first, saying when it holds."""
    (first, note), when = found[0], list(dict.fromkeys(month for month, _ in found))
    if note.template and all(
        {**each.data, "games": 0} == {**note.data, "games": 0} for _, each in found
    ):
        data = {**note.data, "games": sum(each.data["games"] for _, each in found)}
        return Note.counting(note.code, note.template, how_to_type=note.how_to_type, **data)
    assumption = note.code.endswith("_assumed")
    if all(each == note for _, each in found) and (assumption or len(when) == months):
        return note
    more = f" (likewise in {plural(len(when) - 1, 'later month')})" if when[1:] else ""
    return Note(note.code, f"{first}{more}: {note.text}", {**note.data, "months": when})


def period_notes(history: Sequence[HistoryMonth], system: System) -> Iterator[Note]:
    months = [each.rated for each in history]
    if months[1:] and not system.game_by_game:
        text = "Each calendar month is taken as one period, and an event counts when it ends."
        late = " One that was reported late, or before lists were monthly, moved a later list."
        yield Note("periods_assumed", text + (late if system.lists.whole_events else ""))
    if computed := sum(each.source == "computed" for each in history):
        yield Note(
            "ratings_computed",
            f"In {plural(computed, 'month')} the starting rating is computed from the games "
            "before. It drifts from the published one if a game is missing.",
        )
    spans = months[0].first_day < COMPRESSION_LIST <= months[-1].first_day
    if spans and system.fide_pool:
        before = [month for month in months if month.first_day < COMPRESSION_LIST][-1]
        if before.changes[-1].new_rating < COMPRESSION_BELOW:
            yield Note(
                "compression",
                f"FIDE raised every rating under {COMPRESSION_BELOW} on the list of "
                f"{month_text(COMPRESSION_LIST)}. The ratings show that; no computed change does.",
            )
    if overfull := sum(month.overfull for month in months):
        yield Note(
            "period_split",
            f"A period holds at most {limits.MAX_GAMES} games, so in {plural(overfull, 'month')} "
            "they are rated that many at a time.",
        )


def chance_note(tests: Sequence[RunTest], draw_rate: float, *, own: bool) -> Note:
    fitted = " (fitted to these games)" if own else ""
    exact = all(test.exact for test in tests)
    curve = "" if exact else f" Beyond {EXACT_UP_TO} games, the normal curve stands in."
    return Note(
        "chance_test",
        "The test of chance supposes that the player is as strong as their rating, games are "
        f"independent, and equals draw {percent(draw_rate)} of them{fitted}. A run is real if "
        f"its two-sided p is under {LEVEL}.{curve}",
    )

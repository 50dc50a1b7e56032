"""What a history assumed: its own notes, and each of the system's once for all the months."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from elocalc.analysis.chances import percent
from elocalc.analysis.history.calendar import month_text
from elocalc.analysis.history.luck import EXACT_UP_TO, LEVEL, RunTest
from elocalc.analysis.history.periods import Month
from elocalc.model import limits
from elocalc.model.change import Note
from elocalc.model.numbers import plural
from elocalc.systems.exclusions import REASONS, exclusion_notes
from elocalc.systems.fide.adjustments import COMPRESSION_BELOW, COMPRESSION_LIST
from elocalc.systems.system import System

# These help with one period's figure, and would be noise across many.
_PASSING = {*REASONS, "k_alternative", "k_boundary", "cap_used", "compression", "provisional"}
_COUNT = re.compile(r"in ([\d,]+) games?\b")


def system_notes(months: Sequence[Month]) -> Iterator[Note]:
    said: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for month in months:
        name = month_text(month.first_day)
        for note in (note for run in month.runs for note in run.change.notes):
            if note.code not in _PASSING:
                said[note.code].append((name, note.text))
    for code, found in said.items():
        yield Note(code, _merged(found, len(months), assumption=code.endswith("_assumed")))
    rows = (row for month in months for run in month.runs for row in run.change.games)
    yield from exclusion_notes(rows, unrated_opponent="an unrated opponent gives no expected score")


def _merged(found: Sequence[tuple[str, str]], months: int, *, assumption: bool) -> str:
    """One text for all, with its games added up; else the first, saying when it holds."""
    (first, text), count = found[0], len({month for month, _ in found})
    texts = {each for _, each in found}
    if len({_COUNT.sub("", each) for each in texts}) == 1:
        if _COUNT.search(text):
            games = sum(int(n.replace(",", "")) for _, each in found for n in _COUNT.findall(each))
            return _COUNT.sub(f"in {plural(games, 'game')}", text)
        if assumption or count == months:
            return text
    more = f" (likewise in {plural(count - 1, 'later month')})" if count > 1 else ""
    return f"{first}{more}: {text}"


def period_notes(months: Sequence[Month], system: System) -> Iterator[Note]:
    if months[1:] and not system.game_by_game:
        text = "Each calendar month is taken as one period, and an event counts when it ends."
        late = " One that was reported late, or before lists were monthly, moved a later list."
        yield Note("periods_assumed", text + (late if system.fide_pool else ""))
    if computed := sum(month.source == "computed" for month in months):
        yield Note(
            "ratings_computed",
            f"In {plural(computed, 'month')} the starting rating is computed from the games "
            "before. It drifts from the published one if a game is missing.",
        )
    spans = months[0].first_day < COMPRESSION_LIST <= months[-1].first_day
    if spans and system.fide_pool:
        before = [month for month in months if month.first_day < COMPRESSION_LIST][-1]
        if before.runs[-1].change.new_rating < COMPRESSION_BELOW:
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

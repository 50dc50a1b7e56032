"""What a history assumed."""

from collections.abc import Iterator, Sequence

from elocalc.analysis.chances import percent
from elocalc.analysis.season.luck import EXACT_UP_TO, LEVEL, RunTest
from elocalc.engine.player import PlayerMonth
from elocalc.model import limits
from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.model.numbers import plural
from elocalc.model.periods import month_text
from elocalc.systems.fide.adjustments import COMPRESSION_BELOW, COMPRESSION_LIST
from elocalc.systems.system import System


def period_notes(months: Sequence[PlayerMonth], system: System, computed: int) -> Iterator[Note]:
    """`computed` counts the months whose starting rating no source gives."""
    if months[1:] and not system.game_by_game:
        text = Message("Each month is taken as one period, and an event counts when it ends.")
        yield Note("periods_assumed", text)
    if computed:
        text = Message(
            "In {count} month the starting rating is worked out from the games before. "
            "If a game is missing, the published rating will differ.",
            "In {count} months the starting rating is worked out from the games before. "
            "If a game is missing, the published rating will differ.",
            count=computed,
        )
        yield Note("ratings_computed", text)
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

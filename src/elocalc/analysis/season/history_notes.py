"""What a history assumed."""

from collections.abc import Iterator, Sequence

from elocalc.analysis.chances import percent
from elocalc.analysis.season.luck import EXACT_UP_TO, LEVEL, RunTest
from elocalc.engine.player import PlayerMonth
from elocalc.model import limits
from elocalc.model.change import Note
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.periods import month_text
from elocalc.systems.fide.adjustments import COMPRESSION_BELOW, COMPRESSION_LIST
from elocalc.systems.system import System


def period_notes(months: Sequence[PlayerMonth], system: System, computed: int) -> Iterator[Note]:
    """`computed` counts the months whose starting rating no source gives."""
    if months[1:] and system.has_lists:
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
    days = [own.before.as_of for month in months for own in month.periods if own.before.as_of]
    yield from system.lists.rest_notes(min(days), max(days)) if days else ()
    raised = system.lists.raised_on
    if raised and months[0].first_day < raised <= months[-1].first_day:
        before = [month for month in months if month.first_day < raised][-1]
        if before.changes[-1].new_rating < COMPRESSION_BELOW:
            yield Note(
                "compression",
                Message(
                    "In {list}, FIDE raised every rating under {rating}. You can see that in the "
                    "ratings, but it is not part of any calculated change.",
                    rating=COMPRESSION_BELOW,
                    list=month_text(COMPRESSION_LIST),
                ),
            )
    if overfull := sum(month.overfull for month in months):
        yield Note(
            "period_split",
            Message(
                "{count} month has more than {most} games, so they are rated {most} at a time.",
                "{count} months have more than {most} games, so they are rated {most} at a time.",
                count=overfull,
                most=limits.MAX_GAMES,
            ),
        )


def chance_note(tests: Sequence[RunTest], draw_rate: float, *, own: bool) -> Note:
    said = [
        Message(
            "To tell form from luck, we suppose that you are as strong as your rating, that one "
            "game does not affect the next, and that equal players draw {draws} of their games.",
            draws=Numeral(percent(draw_rate)),
        )
    ]
    if own:
        said.append(Message("That share of draws is fitted to your own games."))
    said.append(
        Message(
            "We call a run real if luck gives one as good or as bad less than {level} of the time.",
            level=Numeral(percent(LEVEL)),
        )
    )
    if not all(test.exact for test in tests):
        said.append(
            Message(
                "For more than {games} games, the chance is an estimate from the normal curve.",
                games=EXACT_UP_TO,
            )
        )
    return Note("chance_test", Joined(" ", said))

"""`table`: gain and loss by rating difference."""

import datetime
from dataclasses import dataclass, replace
from typing import Any

from elocalc.analysis.scenarios import Gain, gains
from elocalc.model import values
from elocalc.model.change import Note, RatingChange
from elocalc.model.game import Event, Game, Typed
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.score import Score
from elocalc.service.command import Command
from elocalc.service.period import period_of
from elocalc.service.question import RATING, Question, Takes
from elocalc.systems.system import System

_REACH = 600  # past the cap, so that the table shows it
_USUAL_RATING, _USUAL_STEP = 2000, 50
_RATING = replace(RATING, default=str(_USUAL_RATING))
_STEP = Input(
    "step",
    Message("Step"),
    Message("How many rating points apart the rows are."),
    "integer",
    values.whole_between(1, _REACH),
    str(_USUAL_STEP),
)


@dataclass(frozen=True, slots=True)
class GainTable:
    system: System
    level: RatingChange  # a draw against an equal: it holds the rating, K and rules of every row
    rows: list[Gain]
    notes: tuple[Note, ...]

    __repr__ = short_repr("rows", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each rating difference, with the unrounded change from each result."""
        return [
            row_of(
                each,
                "difference",
                "opponent",
                "expected",
                **{result: after.raw_change for result, after in each.scenarios._asdict().items()},
            )
            for each in self.rows
        ]


def gain_table(
    rating: Typed | None = None,
    *,
    step: Typed | None = None,
    on: datetime.date | str | None = None,
    **options: Any,
) -> GainTable:
    """What each result is worth, by rating difference. `options` are `system` and its inputs.

    >>> row = gain_table(1500, step=600, k=20).rows[1]
    >>> row.opponent, row.expected, row.scenarios.win.change
    (1500, Decimal('0.50'), 10)
    """
    return TABLE.ask({"rating": rating, "step": step, "date": on, **options})


def _table(question: Question) -> GainTable:
    notes = list(question.notes)
    if _RATING.name not in question.request:
        question = question._replace(request={**question.request, _RATING.name: _USUAL_RATING})
        notes.append(
            Note(
                "rating_assumed", Message("A rating of {rating} is assumed.", rating=_USUAL_RATING)
            )
        )
    rating = int(question.required(_RATING))
    step = question.parsed([_STEP]).get(_STEP.name, _USUAL_STEP)
    reach = _REACH // step * step
    period = period_of(question, (Event([Game(rating, Score.DRAW)]),))
    rows = gains(period, rating, range(reach, -reach - 1, -step))
    level = period.rate()
    # A note about one result, such as a threshold crossed, is not true of the table.
    results = [change for row in rows for change in row.scenarios if change.rated_games]
    shared = [note for note in level.notes if all(note in change.notes for change in results)]
    return GainTable(question.system, level, rows, (*shared, *notes))


TABLE = Command(
    name="table",
    summary=Message("What you gain and lose at each rating difference."),
    takes=lambda system: Takes((_RATING, *system.inputs, _STEP)),
    run=_table,
    example={"rating": 1800, "k": 20, "step": 200, "date": "2026-01-10"},
)

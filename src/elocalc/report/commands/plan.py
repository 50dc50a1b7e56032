"""A plan: the score needed, the chance of each score, and what each does to the rating."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from elocalc.analysis.chances import chances, percent
from elocalc.analysis.plan import Plan, Target
from elocalc.model.numbers import fixed, plural, signed
from elocalc.report.change import k_used, rating_text
from elocalc.report.commands import Report
from elocalc.report.document import (
    Bar,
    BarChart,
    Block,
    Cell,
    Column,
    Document,
    Link,
    Stat,
    Table,
    Working,
    figure,
    gain,
    tone_of,
)
from elocalc.report.shape import NOTES, WORKING, Field, Shape
from elocalc.service.plan import PLAN, TARGET, WOMENS_TITLES, Planned
from elocalc.service.question import Question
from elocalc.systems.exclusions import REASONS

_TITLES_OFFERED = 3
_UNSEEN = 1e-4  # a column this low draws nothing, so a long plan's tails are cut off
_ALL_COLUMNS = 31

_OUTCOME = Shape(
    score=Field("number", "From the games to come."),
    raw_change=Field("number", "The whole period's, before rounding."),
    change=Field("number"),
    new_rating=Field("number"),
    below_floor=Field("boolean"),
    probability=Field("number", "Of exactly this score, from 0 to 1."),
)
_TARGET = Shape(
    rating=Field("number"),
    name=Field("string?", "The title or class that it earns.", lambda each: each.name or None),
    score=Field("number?", "The least from the games to come; null where no score can."),
    probability=Field("number", "Of that score or more."),
)
_PLAN = Shape(
    system=Field("string"),
    rating=Field("number"),
    played=Field("integer", "Rated games so far."),
    score=Field("number", "From those games."),
    remaining=Field("integer", "Rated games to come."),
    expected=Field("number", "From the games to come, at the playing strength."),
    draw_rate=Field("number", "Between equals, from 0 to 1."),
    estimate=Field("boolean", "The official figures may differ."),
    target=Field(_TARGET, "The present rating, unless another is given."),
    keep=Field(_TARGET, "What keeps the present rating."),
    milestones=Field(_TARGET, "The system's titles or classes above the rating.", many=True),
    outcomes=Field(_OUTCOME, "Every score, lowest first.", many=True),
    working=WORKING,
)
SHAPE = Shape(**_PLAN.under("plan"), notes=NOTES)


def document(answer: Planned) -> Document:
    plan = answer.plan if answer.womens_titles else _with_open_titles(answer.plan)
    outcomes = _outcomes_table(plan)
    blocks: list[Block] = [
        _chart(plan),
        outcomes,
        *_targets_table(plan, answer.question),
        _games_table(plan),
        Working(plan.working),
    ]
    title = f"Plan, {answer.question.system.label}"
    rows, lead = list(_beside(plan)), _verdict(plan)
    beside = k_used(plan.example)
    return Document(title, _headline(plan), blocks, answer.notes, rows, outcomes, lead, beside)


def _with_open_titles(plan: Plan) -> Plan:
    def renamed(target: Target) -> Target:
        names = [name for name in target.name.split(" and ") if name not in WOMENS_TITLES]
        return replace(target, name=" and ".join(names))

    milestones = tuple(each for each in map(renamed, plan.milestones) if each.name)
    return replace(plan, target=renamed(plan.target), milestones=milestones)


def _aim(plan: Plan, target: Target) -> str:
    return f"{'keep' if target.rating == plan.rating else 'reach'} {fixed(target.rating)}"


def _needed(plan: Plan, target: Target) -> str:
    return "none can" if target.score is None else f"{fixed(target.score)} / {plan.remaining}"


def _headline(plan: Plan) -> list[Stat]:
    target, best = plan.target, plan.outcomes[-1]
    expected = Stat("Expected", f"{fixed(plan.expected, 2)}", f"from {plan.remaining} to come")
    if target.score is None:
        return [
            Stat("Score needed", "None can", _aim(plan, target), "loss"),
            Stat("At best", rating_text(best.published), f"with {fixed(best.score)}"),
            expected,
        ]
    label = "Estimated need" if plan.estimate else "Score needed"
    return [
        Stat(label, _needed(plan, target), f"to {_aim(plan, target)}"),
        Stat("Chance", percent(target.probability), "of that or more"),
        expected,
    ]


def _verdict(plan: Plan) -> str:
    target, games = plan.target, f"the {plural(plan.remaining, 'game')} to come"
    aim = _aim(plan, target) + (target.name and f" ({target.name})")
    so_far = f"After {fixed(plan.score)} / {plan.played} so far, " if plan.played else ""
    worst, best = (rating_text(plan.outcomes[end].published) for end in (0, -1))
    if target.score is None:
        text = f"no score from {games} can {aim}: a full score gives {best}."
    elif not target.score:
        text = f"any score from {games} will {aim}: even 0 gives {worst}."
    else:
        short, enough = plan.outcomes[int(2 * target.score) - 1 :][:2]
        text = (
            f"{fixed(target.score)} from {games} is the least to {aim}: it gives "
            f"{rating_text(enough.published)}, and {fixed(short.score)} gives "
            f"{rating_text(short.published)}."
        )
    return so_far + text if so_far else text[0].upper() + text[1:]


def _chart(plan: Plan) -> BarChart:
    needed, shown = plan.target.score, list(plan.outcomes)
    if len(shown) > _ALL_COLUMNS:
        seen = [i for i, o in enumerate(shown) if o.probability >= _UNSEEN or o.score == needed]
        shown = shown[seen[0] : seen[-1] + 1]
    bars = [
        Bar(
            fixed(each.score),
            100 * each.probability,
            f"{percent(each.probability)}, to {rating_text(each.published)}",
            "" if needed is not None and each.score >= needed else "faint",
        )
        for each in shown
    ]
    marked = None
    if needed is not None:
        label = f"{fixed(needed)} to {_aim(plan, plan.target)}"
        marked = ([each.score for each in shown].index(needed), label)
    axis = "Score from the games to come"
    return BarChart("Chance of each score (%)", bars, upright=True, axis=axis, marked=marked)


def _chance(probability: float) -> Cell:
    return Cell(percent(probability), probability)


def _outcomes_table(plan: Plan) -> Table:
    tails = list(accumulate(each.probability for each in reversed(plan.outcomes)))[::-1]
    rows = [
        [
            figure(each.score),
            gain(each.raw_change, 2),
            Cell(
                rating_text(each.published),
                each.published,
                "gain" if each.reaches(plan.target.rating) else "",
            ),
            _chance(each.probability),
            _chance(min(tail, 1.0) if each.score else 1.0),
        ]
        for each, tail in zip(plan.outcomes, tails, strict=True)
    ]
    labels = ("Score", "Change", "New rating", "Chance", "Or more")
    return Table("Every score", [Column(label) for label in labels], rows)


def _targets_table(plan: Plan, question: Question) -> Iterator[Table]:
    request = {**question.request, "system": question.system.name}
    reachable = sum(each.score is not None for each in plan.milestones)
    offered = [plan.keep, *plan.milestones[: max(reachable, _TITLES_OFFERED)]]
    rows = [
        [
            Cell(
                each.name or "Keep the rating",
                link=Link(PLAN.name, {**request, TARGET.name: each.rating}),
            ),
            figure(each.rating),
            Cell(_needed(plan, each), each.score),
            _chance(each.probability),
        ]
        for each in offered
    ]
    if plan.milestones or plan.target.rating != plan.rating:
        columns = [Column("Target", numeric=False), *map(Column, ("Rating", "Needs", "Chance"))]
        yield Table("Targets", columns, rows)


def _games_table(plan: Plan) -> Table:
    rows = [
        [
            figure(plan.games[place].opponent),
            figure(expected, 3),
            *map(_chance, chances(expected, plan.draw_rate)),
        ]
        for place, expected in plan.expectations.items()
    ]
    labels = ("Opponent", "Expected", "Win", "Draw", "Loss")
    return Table("The games to come", [Column(label) for label in labels], rows)


def _beside(plan: Plan) -> Iterator[Cell]:
    """For each typed game. One on an earlier list has nothing beside it."""
    planned = {typed: place for place, typed in enumerate(plan.places)}
    for typed in range(max(plan.places, default=-1) + 1):
        if (place := planned.get(typed)) is None:
            yield Cell("")
        elif place in plan.expectations:
            yield Cell(f"to come · expected {fixed(plan.expectations[place], 2)}")
        elif (row := plan.games[place]).reason:
            yield Cell(REASONS[row.reason][0])
        else:
            yield Cell(
                "" if row.change is None else signed(row.change, 2), tone=tone_of(row.change or 0)
            )


REPORT = Report(PLAN, SHAPE, document)

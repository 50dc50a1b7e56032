"""A plan: the score needed, the chance of each score, and what each does to the rating."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from elocalc.analysis.chances import chances, percent
from elocalc.analysis.plan import Plan, Target
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import fixed, signed
from elocalc.report.change import k_used, rating_text, score_text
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
    title = Message("Plan, {system}", system=answer.question.system.label)
    rows, lead = list(_beside(plan)), _verdict(plan)
    beside = k_used(plan.example)
    return Document(title, _headline(plan), blocks, answer.notes, rows, outcomes, lead, beside)


def _with_open_titles(plan: Plan) -> Plan:
    def renamed(target: Target) -> Target:
        names = [name for name in target.name.split(" and ") if name not in WOMENS_TITLES]
        return replace(target, name=" and ".join(names))

    milestones = tuple(each for each in map(renamed, plan.milestones) if each.name)
    return replace(plan, target=renamed(plan.target), milestones=milestones)


def _aim(plan: Plan) -> str:
    rating = fixed(plan.target.rating)
    if plan.target.rating == plan.rating:
        return Message("to keep {rating}", rating=rating)
    return Message("to reach {rating}", rating=rating)


def _needed(plan: Plan, target: Target) -> str:
    if target.score is None:
        return Message("Too far")
    return score_text(target.score, plan.remaining)


def _headline(plan: Plan) -> list[Stat]:
    target, best = plan.target, plan.outcomes[-1]
    games = Message("in {count} game", "in {count} games", count=plan.remaining)
    expected = Stat(Message("Expected score"), fixed(plan.expected, 2), games)
    if target.score is None:
        full = Message("if you score {score}", score=fixed(best.score))
        return [
            Stat(Message("Score needed"), _needed(plan, target), _aim(plan), "loss"),
            Stat(Message("At best"), rating_text(best.published), full),
            expected,
        ]
    label = Message("Likely score needed") if plan.estimate else Message("Score needed")
    return [
        Stat(label, _needed(plan, target), _aim(plan)),
        Stat(Message("Your chance"), percent(target.probability), Message("of that or more")),
        expected,
    ]


def _verdict(plan: Plan) -> str:
    """What the games to come must bring, and the rating that this gives."""
    target = plan.target
    rating = fixed(target.rating)
    if target.name:
        rating = Message("{rating} ({title})", rating=rating, title=target.name)
    if target.score is None:
        best = rating_text(plan.outcomes[-1].published)
        return Message(
            "These games cannot get you to {rating}. The most you can have is {best}.",
            rating=rating,
            best=best,
        )
    ending = rating_text(plan.outcomes[int(2 * target.score)].published)
    if not target.score:
        return Message(
            "You will have at least {rating}, whatever you score. At worst you end on {worst}.",
            rating=rating,
            worst=ending,
        )
    if plan.remaining > 1:
        need = Message(
            "You need {score} from your next {count} game to have at least {rating}.",
            "You need {score} from your next {count} games to have at least {rating}.",
            score=fixed(target.score),
            count=plan.remaining,
            rating=rating,
        )
    elif target.score == 1:
        need = Message("You need to win your last game to have at least {rating}.", rating=rating)
    else:
        need = Message("A draw in your last game gives you at least {rating}.", rating=rating)
    return Joined(" ", [need, Message("You would end on {rating}.", rating=ending)])


def _chart(plan: Plan) -> BarChart:
    needed, shown = plan.target.score, list(plan.outcomes)
    if len(shown) > _ALL_COLUMNS:
        seen = [i for i, o in enumerate(shown) if o.probability >= _UNSEEN or o.score == needed]
        shown = shown[seen[0] : seen[-1] + 1]
    bars = [
        Bar(
            fixed(each.score),
            100 * each.probability,
            Message(
                "{chance}, to {rating}",
                chance=percent(each.probability),
                rating=rating_text(each.published),
            ),
            "" if needed is not None and each.score >= needed else "faint",
        )
        for each in shown
    ]
    marked = None
    if needed is not None:
        label = Message("You need {score}", score=fixed(needed))
        marked = ([each.score for each in shown].index(needed), label)
    axis = Message("Score from the games to come")
    return BarChart(
        Message("Chance of each score (%)"), bars, upright=True, axis=axis, marked=marked
    )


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
    labels = (
        Message("Score"),
        Message("Change"),
        Message("New rating"),
        Message("Chance"),
        Message("Or more"),
    )
    return Table(Message("What each score gives you"), [Column(label) for label in labels], rows)


def _targets_table(plan: Plan, question: Question) -> Iterator[Table]:
    request = {**question.request, "system": question.system.name}
    reachable = sum(each.score is not None for each in plan.milestones)
    offered = [plan.keep, *plan.milestones[: max(reachable, _TITLES_OFFERED)]]
    rows = [
        [
            Cell(
                each.name or Message("Keep your rating"),
                link=Link(PLAN.name, {**request, TARGET.name: each.rating}),
            ),
            figure(each.rating),
            Cell(_needed(plan, each), each.score),
            _chance(each.probability),
        ]
        for each in offered
    ]
    if plan.milestones or plan.target.rating != plan.rating:
        columns = [
            Column(Message("Target"), numeric=False),
            *map(Column, (Message("Rating"), Message("Needs"), Message("Chance"))),
        ]
        yield Table(Message("Targets"), columns, rows)


def _games_table(plan: Plan) -> Table:
    rows = [
        [
            figure(plan.games[place].opponent),
            figure(expected, 3),
            *map(_chance, chances(expected, plan.draw_rate)),
        ]
        for place, expected in plan.expectations.items()
    ]
    labels = (
        Message("Opponent"),
        Message("Expected"),
        Message("Win"),
        Message("Draw"),
        Message("Loss"),
    )
    return Table(Message("The games to come"), [Column(label) for label in labels], rows)


def _beside(plan: Plan) -> Iterator[Cell]:
    """For each typed game. One on an earlier list has nothing beside it."""
    planned = {typed: place for place, typed in enumerate(plan.places)}
    for typed in range(max(plan.places, default=-1) + 1):
        if (place := planned.get(typed)) is None:
            yield Cell("")
        elif place in plan.expectations:
            yield Cell(
                Message(
                    "still to play · expected score {score}",
                    score=fixed(plan.expectations[place], 2),
                )
            )
        elif (row := plan.games[place]).reason:
            yield Cell(REASONS[row.reason][0])
        else:
            yield Cell(
                "" if row.change is None else signed(row.change, 2), tone=tone_of(row.change or 0)
            )


REPORT = Report(PLAN, SHAPE, document)

"""A norm's working."""

from collections.abc import Iterator, Sequence

from elocalc.analysis.norms.answer import Omission
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.opponents import NormAttempt, Opponent
from elocalc.analysis.norms.rules import Norm
from elocalc.engine.results import Results, half_points_as_score
from elocalc.model.change import Step
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import fixed


def rounds_text(places: Sequence[int]) -> str:
    """The numbers of rounds, as `2`, `1, 4` or `10 to 13`, from places counted from 0."""
    if len(places) > 2 and places[-1] - places[0] < len(places):
        return Message("{first} to {last}", first=places[0] + 1, last=places[-1] + 1)
    return Joined(", ", [place + 1 for place in places])


def _about_rounds(text: str, places: Sequence[int], article: str, **data: int) -> Step:
    rounds = [place + 1 for place in places]
    which = Message(
        "round {rounds}", "rounds {rounds}", rounds=rounds_text(places), count=len(places)
    )
    return Step(Joined(": ", [text, which]), article, {"rounds": rounds, **data})


def choice_steps(
    candidate: NormCandidate, counted: Sequence[Opponent], omitted: Sequence[Omission]
) -> Iterator[Step]:
    if later := [each.game for each in omitted if each.reason == "after_norm"]:
        yield _about_rounds(Message("Ignored, because the norm was already made"), later, "1.4.1e")
    if wins := [each.game for each in omitted if each.reason == "win_ignored"]:
        yield _about_rounds(Message("Ignored, because a win may be left out"), wins, "1.4.1f")
    if counted and candidate.reasons[counted[-1].place]:
        yield Step(
            Message("The last round's forfeit is needed as a game, so it counts as a loss"),
            "1.4.2c",
        )
    if unrated := [game.place for game in counted if candidate.games[game.place].opponent is None]:
        rating = candidate.rules.unrated
        yield _about_rounds(
            Message("An unrated opponent counts as {rating}", rating=rating),
            unrated,
            "1.4.6",
            rating=rating,
        )


def arithmetic_steps(
    attempt: NormAttempt, counted: Sequence[Opponent], results: Results
) -> Iterator[Step]:
    if not counted:
        yield Step(Message("No game counts yet, so there is nothing to calculate"), "1.4.2")
        return
    if lifted := attempt.lifted(counted):
        lowest, floor = min(lifted).rating, attempt.norm.floor
        text = Message(
            "The lowest rating, {lowest}, is raised to {floor}", lowest=lowest, floor=floor
        )
        yield _about_rounds(text, [g.place for g in lifted], "1.4.6", rating=lowest, floor=floor)
    data = results.figures | {"performance": results.performance}
    text = Message(
        "Ra = {total} ÷ {games}, rounded: {ra}",
        total=results.ratings,
        games=results.games,
        ra=results.ra,
    )
    yield Step(text, "1.4.7", data)
    yield Step(results.dp_text, "1.4.9", data)
    yield Step(Message("Performance = Ra + dp: {sum}", sum=results.performance_text), "1.4.8", data)


def conclusion_steps(
    norm: Norm, results: Results, needed: int | None, credited: int | None
) -> Iterator[Step]:
    if needed is not None:
        score, games, ra = half_points_as_score(needed), results.games, results.ra
        text = Message(
            "Against an Ra of {ra}, the {title} norm takes {score} / {games}",
            ra=ra,
            title=norm.title,
            score=fixed(score),
            games=games,
        )
        yield Step(text, "1.4.8", {"ra": ra, "title": norm.title, "score": score, "games": games})
    if credited:
        text = Message("It counts as {games} games towards the title", games=credited)
        yield Step(text, "1.4.1, 1.7", {"games": credited})

"""A norm's working."""

from collections.abc import Iterator, Sequence

from elocalc.analysis.norms.answer import Omission
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.opponents import NormAttempt, Opponent
from elocalc.analysis.norms.rules import Norm
from elocalc.engine.results import Results, half_points_as_score
from elocalc.model.change import Step
from elocalc.model.numbers import fixed, plural


def rounds_text(places: Sequence[int]) -> str:
    """`round 2`, `rounds 1, 4` or `rounds 10 to 13`, from places counted from 0."""
    numbers = ", ".join([str(place + 1) for place in places])
    if len(places) > 2 and places[-1] - places[0] < len(places):
        numbers = f"{places[0] + 1} to {places[-1] + 1}"
    return f"round {numbers}" if len(places) == 1 else f"rounds {numbers}"


def _about_rounds(text: str, places: Sequence[int], article: str, **data: int) -> Step:
    rounds = [place + 1 for place in places]
    return Step(f"{text}: {rounds_text(places)}", article, {"rounds": rounds, **data})


def choice_steps(
    candidate: NormCandidate, counted: Sequence[Opponent], omitted: Sequence[Omission]
) -> Iterator[Step]:
    if later := [each.game for each in omitted if each.reason == "after_norm"]:
        yield _about_rounds("Ignored, as the norm was made before", later, "1.4.1e")
    if wins := [each.game for each in omitted if each.reason == "win_ignored"]:
        yield _about_rounds("Ignored, as a win may be", wins, "1.4.1f")
    if counted and candidate.reasons[counted[-1].place]:
        yield Step("The last round's forfeit is needed as a game, so it counts as a loss", "1.4.2c")
    if unrated := [game.place for game in counted if candidate.games[game.place].opponent is None]:
        rating = candidate.rules.unrated
        yield _about_rounds(
            f"An unrated opponent counts as {rating}", unrated, "1.4.6", rating=rating
        )


def arithmetic_steps(
    attempt: NormAttempt, counted: Sequence[Opponent], results: Results
) -> Iterator[Step]:
    if not counted:
        yield Step("No game counts yet, so there is nothing to calculate", "1.4.2")
        return
    if lifted := attempt.lifted(counted):
        lowest, floor = min(lifted).rating, attempt.norm.floor
        text = f"The lowest rating, {lowest}, is raised to {floor}"
        yield _about_rounds(text, [g.place for g in lifted], "1.4.6", rating=lowest, floor=floor)
    data = results.figures | {"performance": results.performance}
    yield Step(f"Ra = {results.ratings} ÷ {results.games}, rounded: {results.ra}", "1.4.7", data)
    yield Step(results.dp_text, "1.4.9", data)
    yield Step(f"Performance = Ra + dp: {results.performance_text}", "1.4.8", data)


def conclusion_steps(
    norm: Norm, results: Results, needed: int | None, credited: int | None
) -> Iterator[Step]:
    if needed is not None:
        score, games, ra = half_points_as_score(needed), results.games, results.ra
        text = f"Against an Ra of {ra}, the {norm.title} norm takes {fixed(score)} / {games}"
        yield Step(text, "1.4.8", {"ra": ra, "title": norm.title, "score": score, "games": games})
    if credited:
        text = f"It counts as {plural(credited, 'game')} towards the title"
        yield Step(text, "1.4.1, 1.7", {"games": credited})

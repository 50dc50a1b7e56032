"""The chance of a norm with games still to play, under the draw model of `analysis.chances`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from elocalc.analysis.chances import chances
from elocalc.analysis.norms import forecast
from elocalc.analysis.norms.answer import TitleNorm
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.checklist import TITLE_CHECKS
from elocalc.analysis.norms.omissions import Selection, best_selection
from elocalc.analysis.norms.opponents import NormAttempt, Opponent
from elocalc.model.game import Game
from elocalc.model.score import Score
from elocalc.systems import fide

# Past this many, courses with the same score are taken as alike, and the chance is an estimate.
_MOST_COURSES = 6000

# The ways that the event can have gone so far, each with one example and its probability. Two are
# alike if they have the same score and wins against the same kinds of opponent.
_Courses = dict[tuple[int, tuple[int, ...]], tuple[Selection, float]]


class PlayingModel(NamedTuple):
    """How well the player is expected to play."""

    strength: int
    draw_rate: float
    on: date | None = None

    def odds(self, opponent: int) -> dict[int, float]:
        """The probability of 2, 1 and 0 half points against this rating."""
        (row,) = fide.rate(self.strength, [Game(opponent, Score.LOSS)], k=10, on=self.on).games
        return dict(zip((2, 1, 0), chances(float(row.expected or 0), self.draw_rate), strict=True))


def with_chance(candidate: NormCandidate, found: TitleNorm, model: PlayingModel) -> TitleNorm:
    """Opponents not yet paired are like those so far, or as strong as the norm's need asks."""
    if not found.need:
        return replace(found, chance=float(found.status != "missed"))
    if any(check.code in TITLE_CHECKS and check.met is None for check in found.checks):
        candidate = replace(candidate, titles_supposed=True)
    ratings = [game.rating for game in candidate.opponents] or [model.strength]
    unpaired = max(round(sum(ratings) / len(ratings)), found.need.opponent_rating or 0)
    attempt = candidate.attempt(candidate.rules.norms[found.title])
    games = forecast.schedule(candidate, unpaired)
    chance, is_exact = _chance(attempt, games, _forfeit_as_loss(candidate), model)
    return replace(found, chance=min(chance, 1.0), chance_is_exact=is_exact)


def _forfeit_as_loss(candidate: NormCandidate) -> Selection:
    """The last round's forfeit, if it may count as a game once the others are played (1.4.2c)."""
    played = [
        replace(game, result=Score.LOSS) if game.result is Score.PENDING else game
        for game in candidate.games
    ]
    return tuple(replace(candidate, games=played).with_forfeit_lost[-1:])


def _chance(
    attempt: NormAttempt, games: Sequence[Opponent], forfeit: Selection, model: PlayingModel
) -> tuple[float, bool]:
    """Follows every course round by round, until it makes the norm or no longer can."""
    first_stop = len(games) if attempt.kind.meetings else min(attempt.least_games, len(games))
    stops = range(first_stop, len(games) + 1)
    least = {end: 0 if forfeit else _least_score(attempt, games[:end]) for end in stops}
    kinds = [game._replace(place=0) for game in games]
    may_ignore_wins = len(games) > attempt.least_games
    courses: _Courses = {(0, ()): ((), 1.0)}
    made, is_exact = 0.0, True
    for end, game in enumerate(games, 1):
        odds = model.odds(game.rating) if game.to_come else {game.half_points: 1.0}
        kind = (kinds.index(kinds[end - 1]),) if may_ignore_wins else ()
        courses = _after(courses, game, odds, kind)
        hopeless = min(least[stop] - 2 * (stop - end) for stop in stops if stop >= end)
        courses = {key: course for key, course in courses.items() if key[0] >= hopeless}
        if len(courses) > _MOST_COURSES:
            courses, is_exact = _by_score_alone(courses), False
        for key, (played, probability) in list(courses.items()):
            extra = forfeit if end == len(games) else ()
            if end in stops and key[0] >= least[end] and _makes_norm(attempt, played, extra):
                made += probability
                del courses[key]
    return made, is_exact


def _after(
    courses: _Courses, game: Opponent, odds: dict[int, float], kind: tuple[int, ...]
) -> _Courses:
    """The courses one game later."""
    later: _Courses = {}
    for half_points, likelihood in odds.items():
        result = game._replace(half_points=half_points, to_come=False)
        for (score, wins), (played, probability) in courses.items():
            key = score + half_points, tuple(sorted(wins + kind)) if half_points == 2 else wins
            example, so_far = later.get(key) or ((*played, result), 0.0)
            later[key] = example, so_far + probability * likelihood
    return later


def _by_score_alone(courses: _Courses) -> _Courses:
    """The likeliest course of each score stands for all of them."""
    merged: _Courses = {}
    keys: dict[int, tuple[int, tuple[int, ...]]] = {}
    for key, (played, probability) in sorted(courses.items(), key=lambda item: -item[1][1]):
        kept = keys.setdefault(key[0], key)
        example, so_far = merged.get(kept, (played, 0.0))
        merged[kept] = example, so_far + probability
    return merged


def _makes_norm(attempt: NormAttempt, played: Selection, forfeit: Selection) -> bool:
    if best_selection(attempt, played):
        return True
    in_full = attempt._replace(least_games=len(played) + 1)
    return bool(forfeit and best_selection(in_full, played + forfeit))


def _least_score(attempt: NormAttempt, games: Sequence[Opponent]) -> int:
    """In half points. No lower score makes a norm that ends here, whichever wins are ignored."""
    ratings = sorted((max(game.rating, attempt.norm.floor) for game in games), reverse=True)
    scores = [2 * len(games) + 1]
    for count in range(attempt.least_games, len(games) + 1):
        highest_average = -(-sum(ratings[:count]) // count)
        if (needed := attempt.norm.needed_half_points(count, highest_average)) is not None:
            scores.append(needed + 2 * (len(games) - count))
    return min(scores)

"""One norm for one player: the games that count, the verdict and its working."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from elocalc.analysis.norms import checklist, forecast, rules
from elocalc.analysis.norms.answer import Need, Omission, Status, TitleNorm
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.omissions import Selection, best_selection
from elocalc.analysis.norms.opponents import NormAttempt
from elocalc.analysis.norms.working import (
    arithmetic_steps,
    choice_steps,
    conclusion_steps,
    rounds_text,
)
from elocalc.engine.results import Results, half_points_as_score
from elocalc.model.change import Check
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import fixed


def judge(
    candidate: NormCandidate, norm: rules.Norm, strongest: int = forecast.STRONGEST
) -> TitleNorm:
    """`strongest` is the highest rating that an opponent not yet paired can have."""
    found = _judged(candidate, norm, strongest)
    if found.status == "missed" and not any(game.title for game in candidate.games):
        supposed = _judged(replace(candidate, titles_supposed=True), norm, strongest)
        return found if supposed.status == "missed" else supposed
    return found


def _judged(candidate: NormCandidate, norm: rules.Norm, strongest: int) -> TitleNorm:
    attempt = candidate.attempt(norm)
    conditions = list(checklist.eligibility(candidate, norm))
    eligible = all(check.met for check in conditions)
    kept = _selection(candidate, attempt) if eligible else None
    counted, field = kept or candidate.played, kept or candidate.opponents
    results = attempt.results(counted)
    checks = (*conditions, *checklist.checks(candidate, attempt, field, results))
    waiting = eligible and not kept and candidate.to_come
    needs = forecast.needs(candidate, attempt, strongest) if waiting else []
    ra = attempt.results(field).ra if field else 0
    need = _likeliest(candidate, needs, ra) if needs else None
    needed = None
    if need:
        needed = results.half_points + int(2 * need.score)
    elif kept or (field and not candidate.unpaired):
        needed = norm.needed_half_points(len(field), ra)
    omitted = tuple(_omissions(candidate, kept)) if kept else ()
    credited = _credited(candidate, results, needed or 0) if kept else None

    status: Status
    if kept:
        status = "achieved" if all(check.met for check in checks) else "unconfirmed"
        summary = _made(results, checks, omitted)
    elif need:
        status, summary = "open", Joined(" ", [need.text, *_provisos(checks)])
    elif waiting:
        best = forecast.best_case(candidate, strongest)
        at_best = checklist.checks(candidate, attempt, best, attempt.results(best))
        verdict = Message("Out of reach, even if every game is won.")
        status, summary = "missed", Joined(" ", [verdict, *_missed(at_best)])
    else:
        status, summary = "missed", Joined(" ", [Message("Not made."), *_missed(checks)])

    ratings = {game.place: game.rating for game in counted}
    ratings |= {game.place: norm.floor for game in attempt.lifted(counted)}
    working = [
        *choice_steps(candidate, counted, omitted),
        *arithmetic_steps(attempt, counted, results),
        *conclusion_steps(
            norm, results, None if candidate.to_come and not kept else needed, credited
        ),
    ]
    return TitleNorm(
        title=norm.title,
        status=status,
        summary=summary,
        games=results.games,
        score=results.score,
        average_opponent=results.ra if counted else None,
        performance=results.performance if counted else None,
        needed_score=None if needed is None else half_points_as_score(needed),
        still_needed=need.score if need else None,
        credited_games=credited,
        counted=ratings,
        omitted=omitted,
        needs=tuple(needs),
        need=need,
        checks=checks,
        working=tuple(working),
    )


def in_reach(candidate: NormCandidate, norm: rules.Norm, strongest: int) -> bool:
    """Whether the norm is made or, with one game to come, can be. Far cheaper than `judge`."""
    attempt = candidate.attempt(norm)
    if candidate.to_come == 1:
        return bool(best_selection(attempt, forecast.best_case(candidate, strongest)))
    return bool(_selection(candidate, attempt))


def _selection(candidate: NormCandidate, attempt: NormAttempt) -> Selection | None:
    kept = best_selection(attempt, candidate.settled)
    if kept or not candidate.with_forfeit_lost:
        return kept
    return best_selection(
        attempt._replace(least_games=candidate.usual_games), candidate.with_forfeit_lost
    )


def _likeliest(candidate: NormCandidate, needs: Sequence[Need], ra: int) -> Need:
    """The least score against opponents like those so far, or else the weakest that will do."""
    whole = [need for need in needs if need.games == candidate.to_come]
    like = [need for need in whole if (need.opponent_rating or 0) <= ra]
    return like[-1] if like else whole[0]


def _omissions(candidate: NormCandidate, kept: Selection) -> Iterator[Omission]:
    left = sorted(set(candidate.played).difference(kept), key=lambda game: game.place)
    stopped = any(game.half_points < 2 for game in left)
    for game in left:
        later = stopped and game.place > kept[-1].place
        yield Omission(game.place, "after_norm" if later else "win_ignored")


def _credited(candidate: NormCandidate, results: Results, needed: int) -> int:
    """With a game more for each full point to spare (1.4.1d)."""
    games = max(
        results.games, candidate.rules.games if candidate.one_short else candidate.kind.credited
    )
    return min(games + (results.half_points - needed) // 2, candidate.rules.most_credited)


def _missed(checks: Iterable[Check]) -> list[str]:
    return [checklist.SHORTFALLS[check.code] for check in checks if check.met is False]


def _made(results: Results, checks: Sequence[Check], omitted: Sequence[Omission]) -> str:
    said: list[str] = [
        Message(
            "Made with {score} / {games} and a performance of {performance}.",
            score=fixed(results.score),
            games=results.games,
            performance=results.performance,
        )
    ]
    if omitted:
        rounds = rounds_text([each.game for each in omitted])
        said.append(
            Message(
                "Round {rounds} is ignored.",
                "Rounds {rounds} are ignored.",
                rounds=rounds,
                count=len(omitted),
            )
        )
    return Joined(" ", [*said, *_provisos(checks)])


def _provisos(checks: Iterable[Check]) -> Iterator[str]:
    unknown = {check.code for check in checks if check.met is None}
    if unknown.difference(checklist.TITLE_CHECKS):
        yield Message("The federations must still be checked.")
    if unknown.intersection(checklist.TITLE_CHECKS):
        yield Message("The opponents' titles must still be checked.")

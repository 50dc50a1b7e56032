"""A period's working, line by line."""

from functools import lru_cache

from elocalc.model.change import Step, new_rating_step
from elocalc.model.numbers import hundredths, signed
from elocalc.model.score import Score
from elocalc.systems.exclusions import REASONS
from elocalc.systems.fide.editions import edition_text
from elocalc.systems.fide.games import FideGame, WeighedEvent
from elocalc.systems.fide.totals import Totals

_PD_TEXTS = [f"{pd // 100}.{pd % 100:02}" for pd in range(101)]
_RESULTS = {score: (score.label.capitalize(), score.value) for score in Score}


def period_working(totals: Totals) -> tuple[Step, ...]:
    steps: list[Step] = []
    several = len(totals.events) > 1
    for number, event in enumerate(totals.events, 1):
        articles = event.edition.articles
        k = totals.effective_k(event.k)
        if several or event.rating != totals.rating:
            steps.append(
                Step(
                    f"{event.name or f'Event {number}'}, from {event.day}: starting rating "
                    f"{event.rating}, rules {edition_text(event.edition.first_day)}",
                    data={"date": event.day, "rating": event.rating},
                )
            )
        reason = event.derived.reason if event.derived else "as given"
        steps.append(Step(f"K is {event.k}: {reason}", articles.k, {"k": event.k}))
        if k != event.k:
            limit = totals.last.edition.k_games_limit
            steps.append(
                Step(
                    f"{event.k} × {totals.count} games is over {limit}, so the effective K is "
                    f"{limit} ÷ {totals.count}, rounded down: {k}",
                    articles.k,
                    {"k": event.k, "games": totals.count, "limit": limit, "effective_k": k},
                )
            )
        steps += [_game_step(line, event, k) for line in event.lines]
        if several:
            steps.append(
                Step(
                    f"This event: {points(k * event.surplus)}",
                    articles.change,
                    {"change": hundredths(k * event.surplus)},
                )
            )

    edition = totals.last.edition
    raw, change = points(totals.raw), signed(totals.change)
    halves = "away from zero" if edition.halves_away_from_zero else "up"
    return (
        *steps,
        Step(
            f"Total {raw}, rounded once with halves {halves}: {change}",
            edition.articles.rounding,
            {"raw_change": hundredths(totals.raw), "change": totals.change},
        ),
        new_rating_step(totals.rating, totals.change),
    )


@lru_cache(maxsize=4096)
def points(count: int) -> str:
    """Hundredths of a rating point, with their sign."""
    return f"+{hundredths(count)}" if count > 0 else str(hundredths(count))


def _game_step(line: FideGame, event: WeighedEvent, k: int) -> Step:
    game, articles = line.game, event.edition.articles
    name, score = _RESULTS[game.result]
    opening = name if game.opponent is None else f"{name} against {game.opponent}"
    if line.real is None:
        return Step(
            f"{opening}: left out, as {REASONS[line.reason][1]}",
            articles.games,
            {"game": game, "reason": line.reason},
        )
    capped = line.used != line.real
    difference = f"{line.real:+} counts as {line.used:+}" if capped else signed(line.real)
    expected = _PD_TEXTS[line.expected]
    text = f"{opening}: difference {difference} → PD {expected}"
    if not line.reason:
        text = f"{text} → {k} × ({score} − {expected}) = {points(k * line.surplus)}"
    return Step(
        text,
        articles.difference if capped else articles.change,
        {"game": game, "difference": line.used, "expected": hundredths(line.expected), "k": k},
    )

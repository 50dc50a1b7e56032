"""A period's working, line by line."""

from functools import lru_cache

from elocalc.model.change import Step, new_rating_step
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import hundredths, signed
from elocalc.model.score import Score
from elocalc.systems.exclusions import REASONS
from elocalc.systems.fide.editions import edition_border
from elocalc.systems.fide.games import FideGame, WeighedEvent
from elocalc.systems.fide.totals import Totals

_PD_TEXTS = [f"{pd // 100}.{pd % 100:02}" for pd in range(101)]
_RESULTS = {
    Score.WIN: Message("Win"),
    Score.DRAW: Message("Draw"),
    Score.LOSS: Message("Loss"),
    Score.PENDING: Message("To play"),
    Score.FORFEIT_WIN: Message("Forfeit win"),
    Score.FORFEIT_LOSS: Message("Forfeit loss"),
    Score.BYE: Message("Bye"),
    Score.ABSENT: Message("Requested bye"),
    Score.NOT_RATED: Message("Not rated"),
}


def period_working(totals: Totals) -> tuple[Step, ...]:
    steps: list[Step] = []
    several = len(totals.events) > 1
    for number, event in enumerate(totals.events, 1):
        articles = event.edition.articles
        k = totals.effective_k(event.k)
        if several or event.rating != totals.rating:
            side, border = edition_border(event.edition.first_day)
            words = (
                Message("{event}, from {day}: starting rating {rating}, rules from {border}")
                if side == "from"
                else Message("{event}, from {day}: starting rating {rating}, rules before {border}")
            )
            name = event.name or Message("Event {number}", number=number)
            text = words.filled(event=name, day=event.day, rating=event.rating, border=border)
            steps.append(Step(text, data={"date": event.day, "rating": event.rating}))
        text = (
            Message("K is {k}. {reason}", k=event.k, reason=event.derived.reason)
            if event.derived
            else Message("K is {k}, as given", k=event.k)
        )
        steps.append(Step(text, articles.k, {"k": event.k}))
        if k != event.k:
            limit = totals.last.edition.k_games_limit
            steps.append(
                Step(
                    Message(
                        "{k} × {count} games is over {limit}, so K becomes {limit} ÷ {count}, "
                        "rounded down: {lowered}",
                        k=event.k,
                        count=totals.count,
                        limit=limit,
                        lowered=k,
                    ),
                    articles.k,
                    {"k": event.k, "games": totals.count, "limit": limit, "effective_k": k},
                )
            )
        steps += [_game_step(line, event, k) for line in event.lines]
        if several:
            steps.append(
                Step(
                    Message("This event: {change}", change=points(k * event.surplus)),
                    articles.change,
                    {"change": hundredths(k * event.surplus)},
                )
            )

    edition = totals.last.edition
    raw, change = points(totals.raw), signed(totals.change)
    total = (
        Message(
            "Total {raw}, rounded once with halves away from zero: {change}", raw=raw, change=change
        )
        if edition.halves_away_from_zero
        else Message("Total {raw}, rounded once with halves up: {change}", raw=raw, change=change)
    )
    return (
        *steps,
        Step(
            total,
            edition.articles.rounding,
            {"raw_change": hundredths(totals.raw), "change": totals.change},
        ),
        new_rating_step(totals.rating, totals.change),
    )


@lru_cache(maxsize=4096)
def points(count: int) -> str:
    """Hundredths of a rating point, with their sign."""
    return Numeral(f"+{hundredths(count)}" if count > 0 else hundredths(count))


def _game_step(line: FideGame, event: WeighedEvent, k: int) -> Step:
    game, articles = line.game, event.edition.articles
    name, score = _RESULTS[game.result], game.result.value
    opening = (
        name
        if game.opponent is None
        else Message("{result} against {opponent}", result=name, opponent=game.opponent)
    )
    if line.real is None:
        return Step(
            Message("{game}: left out. {reason}", game=opening, reason=REASONS[line.reason][1]),
            articles.games,
            {"game": game, "reason": line.reason},
        )
    capped = line.used != line.real
    expected = Numeral(_PD_TEXTS[line.expected])
    text: str
    if capped:
        text = Message(
            "{game}: difference {real:+} counts as {used:+} → PD {expected}",
            game=opening,
            real=line.real,
            used=line.used,
            expected=expected,
        )
    else:
        text = Message(
            "{game}: difference {real} → PD {expected}",
            game=opening,
            real=signed(line.real),
            expected=expected,
        )
    if not line.reason:
        text = Joined(
            " → ", [text, Numeral(f"{k} × ({score} − {expected}) = {points(k * line.surplus)}")]
        )
    return Step(
        text,
        articles.difference if capped else articles.change,
        {"game": game, "difference": line.used, "expected": hundredths(line.expected), "k": k},
    )

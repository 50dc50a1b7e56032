"""A first rating's requirements, working and notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from elocalc.engine.first_rating_rules import InitialRules
from elocalc.engine.pooling import EVENT_REASONS, PooledEvent, first_rating
from elocalc.engine.results import Results, quotient
from elocalc.model.change import Check, Note, Step
from elocalc.model.numbers import fixed, plural

# The articles on publishing a first rating, and on calculating it.
_ARTICLES = {"standard": ("7.1.4", "8.2"), "rapid": ("6.1.4", "7.2"), "blitz": ("6.1.4", "7.2")}


@dataclass(frozen=True, slots=True)
class PooledGames:
    """One player's events under one edition."""

    events: Sequence[PooledEvent]
    names: Sequence[str]
    reasons: Sequence[str]
    results: Results
    rules: InitialRules
    floor: int
    pool: str

    @property
    def only_zero(self) -> bool:
        return "zero_first_event" in self.reasons[-1:]

    def shortfalls(self) -> Iterator[Note]:
        results, rules = self.results, self.rules
        if self.only_zero:
            least = "a point" if rules.first_half_points > 1 else "at least a draw"
            yield Note(
                "zero_score",
                f"A first event counts only with {least} against rated opponents. Without that, "
                f"the count of {rules.games} games starts again with the next event.",
                {"score": quotient(rules.first_half_points, 2), "games": rules.games},
            )
        elif (short := rules.games - results.games) > 0:
            yield Note(
                "too_few_games",
                f"A first rating needs {plural(short, 'more game')} against rated opponents, "
                f"to make {rules.games} within {rules.months} months.",
                {"more": short, "games": rules.games, "months": rules.months},
            )
        if results.games and (rating := rules.rating(results)) < self.floor:
            opponent = max(results.ra, self.floor)
            wins = self._wins_needed(opponent)
            way = f" {plural(wins, 'more win')} against {opponent} would be enough." if wins else ""
            yield Note(
                "below_minimum",
                f"These games give {rating}, and a rating is published only from "
                f"{self.floor}. They stay in the pool with later games.{way}",
                {"rating": rating, "floor": self.floor, "wins": wins, "opponent": opponent},
            )

    def _wins_needed(self, opponent: int) -> int | None:
        for wins in range(max(1, self.rules.games - self.results.games), 10):
            more = self.results.plus(Results(wins, wins * opponent, 2 * wins))
            if self.rules.rating(more) >= self.floor:
                return wins
        return None

    def checks(self) -> Iterator[Check]:
        publishing, calculating = _ARTICLES[self.pool]
        results, rules = self.results, self.rules
        yield Check(
            "games",
            f"Games against rated opponents within {rules.months} months",
            results.games >= rules.games,
            str(rules.games),
            str(results.games),
            publishing,
        )
        yield Check(
            "score",
            "A score in the first event, or a later event",
            not self.only_zero if self.events else None,
            article=calculating,
        )
        figure = rules.rating(results) if results.games else None
        met, reached = (None, "") if figure is None else (figure >= self.floor, str(figure))
        yield Check("minimum", "The minimum rating", met, str(self.floor), reached, publishing)

    def working(self) -> Iterator[Step]:
        publishing, calculating = _ARTICLES[self.pool]
        for (_, own), name, reason in zip(self.events, self.names, self.reasons, strict=True):
            text = f"{fixed(own.score)} / {own.games} against an average of {fixed(own.average)}"
            if len(self.events) > 1:
                text = f"{name}: {text}"
            if reason:
                text += f": left out, for {EVENT_REASONS[reason]}"
            else:
                text += f", counted as {own.games} × {own.ra} = {own.games * own.ra}"
            data = {"event": name, "reason": reason, **own.figures}
            yield Step(text, publishing if reason == "event_too_old" else calculating, data)
        if self.results.games:
            yield from self._arithmetic(calculating)
        else:
            yield Step("No game counts yet, so there is nothing to calculate", publishing)

    def _arithmetic(self, article: str) -> Iterator[Step]:
        rules = self.rules
        padded, ru = rules.padded(self.results), rules.ru(self.results)
        figures = {**padded.figures, "ru": ru}
        if rules.added_draws:
            text = f"With {rules.added_draws} added draws against {rules.added_rating}"
            added = {"added_draws": rules.added_draws, "added_rating": rules.added_rating}
            yield Step(f"{text}: {fixed(padded.score)} / {padded.games}", article, figures | added)
        text = f"Ra = {padded.ratings} ÷ {padded.games} = {fixed(padded.average)}"
        yield Step(text, article, figures)
        if rules.uses_bonus(padded):
            above, bonus = padded.half_points - padded.games, quotient(rules.bonus_tenths, 10)
            text = f"Ru = Ra + {bonus} × {plural(above, 'half point')} above 50%, rounded: {ru}"
            yield Step(text, article, figures | {"bonus": bonus, "half_points_above": above})
        else:
            yield Step(padded.dp_text, article, figures)
            yield Step(f"Ru = Ra + dp, rounded: {padded.performance_text}", article, figures)
        if ru != rules.rating(self.results):
            yield Step(f"A first rating is at most {rules.maximum}", article, {"ru": rules.maximum})

    def notes(self) -> Iterator[Note]:
        rules = self.rules
        for code, reason in EVENT_REASONS.items():
            names = [
                name for name, why in zip(self.names, self.reasons, strict=True) if why == code
            ]
            if names and len(self.events) > 1:
                yield Note(code, f"Left out, for {reason}: {'; '.join(names)}.", {"events": names})
        if self.results.games and (ru := rules.ru(self.results)) != rules.rating(self.results):
            text = f"The games give {ru}, but a first rating is at most {rules.maximum}."
            yield Note("maximum_used", text, {"ru": ru, "maximum": rules.maximum})
        yield from self._rated_earlier()
        if rules.caveat:
            yield Note("rules_uncertain", rules.caveat)
        if self.pool != "standard":
            yield Note(
                "standard_seed",
                f"A player who has a standard rating starts {self.pool} from that rating instead.",
                {"pool": self.pool},
            )
        yield Note(
            "first_event_assumed",
            "These are taken as all of the player's games. Any others against rated opponents in "
            f"the last {rules.months} months are pooled with them.",
            {"months": rules.months},
        )

    def _rated_earlier(self) -> Iterator[Note]:
        """FIDE publishes as soon as it can, and rates later events from that figure (8.2.4)."""
        for count, name in enumerate(self.names[:-1], 1):
            if rating := first_rating(self.events[:count], self.pool):
                yield Note(
                    "rated_earlier",
                    f"The games up to {name} already give {rating}. If that is published before "
                    "the later events are rated, it is the first rating, and they change it as "
                    "they would any rating.",
                    {"event": name, "rating": rating},
                )
                return

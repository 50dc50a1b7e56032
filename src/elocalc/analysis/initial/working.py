"""A first rating's requirements, working and notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from elocalc.engine.first_rating_rules import InitialRules
from elocalc.engine.pooling import EVENT_REASONS, PooledEvent, first_rating
from elocalc.engine.results import Results, quotient
from elocalc.model.change import Check, Note, Step
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import fixed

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
            least = (
                Message(
                    "A first event counts only with at least one point against rated opponents."
                )
                if rules.first_half_points > 1
                else Message(
                    "A first event counts only with at least a draw against rated opponents."
                )
            )
            yield Note(
                "zero_score",
                Joined(
                    " ",
                    [
                        least,
                        Message(
                            "Without that, the count of {games} games starts again with the "
                            "next event.",
                            games=rules.games,
                        ),
                    ],
                ),
                {"score": quotient(rules.first_half_points, 2), "games": rules.games},
            )
        elif (short := rules.games - results.games) > 0:
            yield Note(
                "too_few_games",
                Message(
                    "A first rating needs {count} more game against rated opponents, to make "
                    "{games} within {months} months.",
                    "A first rating needs {count} more games against rated opponents, to make "
                    "{games} within {months} months.",
                    count=short,
                    games=rules.games,
                    months=rules.months,
                ),
                {"more": short, "games": rules.games, "months": rules.months},
            )
        if results.games and (rating := rules.rating(results)) < self.floor:
            opponent = max(results.ra, self.floor)
            wins = self._wins_needed(opponent)
            way = (
                Message(
                    "{count} more win against {opponent} would be enough.",
                    "{count} more wins against {opponent} would be enough.",
                    count=wins,
                    opponent=opponent,
                )
                if wins
                else ""
            )
            yield Note(
                "below_minimum",
                Joined(
                    " ",
                    [
                        Message(
                            "These games give {rating}, but a rating is only published from "
                            "{floor}. "
                            "They still count together with later games.",
                            rating=rating,
                            floor=self.floor,
                        ),
                        way,
                    ],
                ),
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
            Message("Games against rated opponents within {months} months", months=rules.months),
            results.games >= rules.games,
            str(rules.games),
            str(results.games),
            publishing,
        )
        yield Check(
            "score",
            Message("A score in the first event, or a later event"),
            not self.only_zero if self.events else None,
            article=calculating,
        )
        figure = rules.rating(results) if results.games else None
        met, reached = (None, "") if figure is None else (figure >= self.floor, str(figure))
        yield Check(
            "minimum", Message("The minimum rating"), met, str(self.floor), reached, publishing
        )

    def working(self) -> Iterator[Step]:
        publishing, calculating = _ARTICLES[self.pool]
        for (_, own), name, reason in zip(self.events, self.names, self.reasons, strict=True):
            score, average = fixed(own.score), fixed(own.average)
            text: str
            if reason:
                text = Message(
                    "{score} / {games} against an average of {average}: left out ({reason})",
                    score=score,
                    games=own.games,
                    average=average,
                    reason=EVENT_REASONS[reason],
                )
            else:
                text = Message(
                    "{score} / {games} against an average of {average}, counted as {games} × "
                    "{ra} = {total}",
                    score=score,
                    games=own.games,
                    average=average,
                    ra=own.ra,
                    total=own.games * own.ra,
                )
            if len(self.events) > 1:
                text = Joined(": ", [name, text])
            data = {"event": name, "reason": reason, **own.figures}
            yield Step(text, publishing if reason == "event_too_old" else calculating, data)
        if self.results.games:
            yield from self._arithmetic(calculating)
        else:
            yield Step(Message("No game counts yet, so there is nothing to calculate"), publishing)

    def _arithmetic(self, article: str) -> Iterator[Step]:
        rules = self.rules
        padded, ru = rules.padded(self.results), rules.ru(self.results)
        figures = {**padded.figures, "ru": ru}
        if rules.added_draws:
            text = Message(
                "With {draws} added draws against {rating}: {score} / {games}",
                draws=rules.added_draws,
                rating=rules.added_rating,
                score=fixed(padded.score),
                games=padded.games,
            )
            added = {"added_draws": rules.added_draws, "added_rating": rules.added_rating}
            yield Step(text, article, figures | added)
        text = Message(
            "Ra = {ratings} ÷ {games} = {average}",
            ratings=padded.ratings,
            games=padded.games,
            average=fixed(padded.average),
        )
        yield Step(text, article, figures)
        if rules.uses_bonus(padded):
            above, bonus = padded.half_points - padded.games, quotient(rules.bonus_tenths, 10)
            text = Message(
                "Ru = Ra + {bonus} × {count} half point above 50%, rounded: {ru}",
                "Ru = Ra + {bonus} × {count} half points above 50%, rounded: {ru}",
                bonus=bonus,
                count=above,
                ru=ru,
            )
            yield Step(text, article, figures | {"bonus": bonus, "half_points_above": above})
        else:
            yield Step(padded.dp_text, article, figures)
            yield Step(
                Message("Ru = Ra + dp, rounded: {sum}", sum=Numeral(padded.performance_text)),
                article,
                figures,
            )
        if ru != rules.rating(self.results):
            yield Step(
                Message("A first rating is at most {maximum}", maximum=rules.maximum),
                article,
                {"ru": rules.maximum},
            )

    def notes(self) -> Iterator[Note]:
        rules = self.rules
        for code, reason in EVENT_REASONS.items():
            names = [
                name for name, why in zip(self.names, self.reasons, strict=True) if why == code
            ]
            if names and len(self.events) > 1:
                yield Note(
                    code,
                    Message(
                        "Left out ({reason}): {events}.", reason=reason, events=Joined("; ", names)
                    ),
                    {"events": names},
                )
        if self.results.games and (ru := rules.ru(self.results)) != rules.rating(self.results):
            text = Message(
                "The games give {ru}, but a first rating is at most {maximum}.",
                ru=ru,
                maximum=rules.maximum,
            )
            yield Note("maximum_used", text, {"ru": ru, "maximum": rules.maximum})
        yield from self._rated_earlier()
        if rules.caveat:
            yield Note("rules_uncertain", rules.caveat)
        if self.pool != "standard":
            yield Note(
                "standard_seed",
                Message(
                    "A player who has a standard rating starts rapid and blitz from that "
                    "rating instead."
                ),
                {"pool": self.pool},
            )
        yield Note(
            "first_event_assumed",
            Message(
                "These are assumed to be all of the player's games. Any other games "
                "against rated opponents in the last {months} months count with them.",
                months=rules.months,
            ),
            {"months": rules.months},
        )

    def _rated_earlier(self) -> Iterator[Note]:
        """FIDE publishes as soon as it can, and rates later events from that figure (8.2.4)."""
        for count, name in enumerate(self.names[:-1], 1):
            if rating := first_rating(self.events[:count], self.pool):
                yield Note(
                    "rated_earlier",
                    Message(
                        "The games up to {event} already give {rating}. If that is published "
                        "before the later events are rated, it is the first rating. The later "
                        "events then change it like any other rating.",
                        event=name,
                        rating=rating,
                    ),
                    {"event": name, "rating": rating},
                )
                return

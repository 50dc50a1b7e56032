"""What each score from the games to come does to a rating, and how likely it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import fsum, isclose
from typing import Any, NamedTuple

from elocalc.analysis.by_list import by_list
from elocalc.analysis.chances import USUAL_DRAW_RATE, distribution, parse_draw_rate, percent
from elocalc.engine.period import Period
from elocalc.model import limits, values
from elocalc.model.change import (
    FIRST_RATING,
    GameChange,
    Note,
    RatingChange,
    Step,
    figure_of,
    published_rating,
)
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import takes_frames
from elocalc.model.game import Event, Game, Games, Typed, as_events, check_game_count
from elocalc.model.message import Joined, Message, listed
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.numbers import Number, exact, fixed, hundredths
from elocalc.model.score import Score
from elocalc.systems import elo
from elocalc.systems.registry import find_system
from elocalc.systems.system import AllLost, Scored, System

NO_PLAN = Message(
    "Each game starts from the rating after the last one, so the score alone "
    "is not enough. Calculate the rating change instead. It shows what each "
    "result of the next game is worth."
)


class Outcome(NamedTuple):
    score: Decimal  # from the games to come
    raw_change: Decimal  # the whole period's
    change: Number
    new_rating: Number
    below_floor: bool
    published: Number  # the new rating, without any decimals that its system keeps but hides
    probability: float

    def reaches(self, rating: Number) -> bool:
        return (self.published if rating == int(rating) else self.new_rating) >= rating


@dataclass(frozen=True, slots=True)
class Target:
    rating: Number
    score: Decimal | None  # the least that reaches it; None where no score can
    probability: float  # of that score or more
    name: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    system: str
    rating: Number
    played: int  # rated games so far
    score: Decimal  # from those
    remaining: int
    expected: Decimal  # from the games to come, at the playing strength
    expectations: dict[int, float]  # each of those games, by its place in `games`
    draw_rate: float
    estimate: bool
    outcomes: tuple[Outcome, ...]
    target: Target
    keep: Target
    milestones: tuple[Target, ...]  # the system's titles or classes above the rating
    games: tuple[GameChange, ...]  # as in the working
    places: tuple[int, ...]  # of those among the games given, which may begin on earlier lists
    example: RatingChange  # the period after the score that the working shows
    working: tuple[Step, ...]
    notes: tuple[Note, ...]

    __repr__ = short_repr("system", "rating", "played", "remaining", "outcomes", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each score from the games to come."""
        columns = "score", "raw_change", "change", "new_rating", "below_floor", "probability"
        return [row_of(each, *columns) for each in self.outcomes]


@takes_frames("fide")
def plan_period(
    rating: Typed,
    games: Games = (),
    *,
    target: Typed | None = None,
    remaining: Typed | None = None,
    average: Typed | None = None,
    strength: Typed | None = None,
    draw_rate: Typed | None = None,
    system: str = "fide",
    **keywords: Any,
) -> Plan:
    """Every score from the games without a result, and the least that reaches `target`.

    `target` is a rating or a title, by default the present rating. `remaining` and `average` add
    games against opponents who are not known yet. `strength` and `draw_rate` move only the
    probabilities. Other keywords go to the system's `rate`.

    >>> plan = plan_period(1800, [Game(1750, "win"), Game(1900), Game(2000)], target=1815, k=20)
    >>> plan.target.score, plan.outcomes[2].new_rating
    (Decimal('1.00'), 1817)
    """
    rules = find_system(system)
    if rules.game_by_game:
        raise InputError(
            Message("A plan does not work for {system}.", system=rules.label),
            "system",
            advice=NO_PLAN,
        )
    wanted = None if target is None else parse_target(target, rules)
    draws = USUAL_DRAW_RATE if draw_rate is None else parse_draw_rate(draw_rate)
    whole = Period(rules, rating, as_events(games), keywords)
    whole = by_list(whole) or whole
    period, places = whole.last()
    events, notes = _with_unknown_opponents(period.events, remaining, average)
    future = _GamesToCome(replace(period, events=events))
    worst, count = future.worst, len(future.places)

    expected = future.expectations(strength)
    odds = distribution(expected, draws)
    outcomes = tuple(
        Outcome(hundredths(50 * half_points), *scored[:4], _published(scored), odds[half_points])
        for half_points, scored in enumerate(future.by_score())
    )
    keep = _target(outcomes, worst.rating)
    names = dict(rules.milestones)
    goal = keep if wanted is None else _target(outcomes, wanted)
    goal = replace(goal, name=names.get(goal.rating, ""))  # type: ignore[arg-type]  # 2200.0 fits
    shown = 2 * count if goal.score is None else int(2 * goal.score)
    example = future.rate(shown)
    higher = future.rate(2 * count)  # which shows the notes that depend on the score
    played = [row for row in worst.games if row.rated and row.game.result.points is not None]
    return Plan(
        system=rules.name,
        rating=worst.rating,
        played=len(played) - count,
        score=worst.score,
        remaining=count,
        expected=exact(round(fsum(expected), 12)),
        expectations=dict(zip(future.places, expected, strict=True)),
        draw_rate=draws,
        estimate=worst.estimate or bool(notes),
        outcomes=outcomes,
        target=goal,
        keep=keep,
        milestones=tuple(
            _target(outcomes, level, name) for level, name in names.items() if level > worst.rating
        ),
        games=example.games,
        places=tuple(places),
        example=example,
        working=(_heading(outcomes[shown].score, count), *example.working),
        notes=(
            *notes,
            *_earlier_list_notes(whole, places, worst.rating),
            *_whatever_the_score(worst, higher),
            *_floor_notes(outcomes, worst),
            _model_note(draws, strength),
        ),
    )


class _GamesToCome:
    """A period with games to come, and what it would be after each score from them."""

    def __init__(self, period: Period) -> None:
        self.period, self._rated = period, dict[int, RatingChange]()
        games = period.games
        self.places = [place for place, game in enumerate(games) if game.result is Score.PENDING]
        self._lost = {place: replace(games[place], result=Score.LOSS) for place in self.places}
        self.worst = self.rate(0)
        if figure_of(self.worst, FIRST_RATING) is not None:
            raise InputError(
                Message("An unrated player has no rating to change."),
                "rating",
                advice=Message("Work out a first rating instead."),
            )
        self.places = [place for place in self.places if self.worst.games[place].rated]
        if not self.places:
            raise InputError(
                Message("There is no rated game still to play."),
                "remaining" if games else "games",
                advice=Message(
                    "Give an opponent's rating without a result, or the number of games left "
                    "and the opponents' average."
                ),
            )
        if not period.system.score_decides(games[place] for place in self.places):
            details = listed(each.label for each in period.system.row_inputs)
            raise InputError(
                Message(
                    "In {system}, it matters which of these games the points come from, "
                    "because the opponents differ in this: {details}.",
                    system=period.system.label,
                    details=details,
                ),
                "games",
                advice=Message("For an estimate, make it the same for them all."),
            )

    def rate(self, half_points: int) -> RatingChange:
        if half_points not in self._rated:
            self._rated[half_points] = self._scoring(half_points, self.places).rate()
        return self._rated[half_points]

    def _scoring(self, half_points: int, places: Sequence[int]) -> Period:
        """The period with wins in the first of `places`, a draw if one is needed, then losses."""
        wins, draws = divmod(half_points, 2)
        results = dict(zip(places, [Score.WIN] * wins + [Score.DRAW] * draws, strict=False))
        games, events, start = self.period.games, [], 0
        for place in places:
            lost = self._lost[place]
            games[place] = replace(lost, result=results[place]) if place in results else lost
        for event in self.period.events:
            end = start + len(event.games)
            events.append(replace(event, games=tuple(games[start:end])))
            start = end
        return replace(self.period, events=tuple(events))

    def by_score(self) -> Iterable[Scored]:
        """The result of each score, lowest first."""
        period, system = self.period, self.period.system
        event_of = [index for index, event in enumerate(period.events) for _ in event.games]
        ahead = sorted({event_of[place] for place in self.places})
        if len(ahead) > 1 and self.worst.events:
            self._check_alike(ahead)
        if len(self.places) > system.most_to_come:
            raise InputError(
                Message(
                    "{count} games still to play are too many. With {system}, a plan holds "
                    "{most} at most.",
                    count=len(self.places),
                    system=system.label,
                    most=system.most_to_come,
                ),
                "games",
                advice=Message("Plan a shorter period."),
            )
        if system.by_score:
            to_come = [self._lost[place] for place in self.places]
            events = self._scoring(0, self.places).events
            lost = AllLost(period.rating, period.keywords, self.worst, ahead[0], to_come, events)
            return system.by_score(lost)
        return (
            Scored(c.raw_change, c.change, c.new_rating, c.below_floor, published_rating(c))
            for c in map(self.rate, range(2 * len(self.places) + 1))
        )

    def _check_alike(self, ahead: Sequence[int]) -> None:
        """Half a point must be worth the same in every event that has a game to come."""
        early, late = self.rate(1), self._scoring(1, self.places[::-1]).rate()
        same_k = len({self.worst.events[index].effective_k for index in ahead}) == 1
        if not (same_k and isclose(early.raw_change, late.raw_change, abs_tol=1e-9)):
            raise InputError(
                Message(
                    "The games still to play are in events where a point is worth different "
                    "amounts, so the score alone is not enough."
                ),
                "events",
                advice=Message("Plan one event at a time."),
            )

    def expectations(self, strength: Typed | None) -> list[float]:
        """Each game's expected score by the system's own curve, at the player's true strength."""
        rows = self.worst.games
        if strength is None:
            return [float(rows[place].expected or 0) for place in self.places]
        level = values.parse_whole_rating(strength, "strength")
        period = self._scoring(0, self.places)
        # Alone, so that a system that rates events in turn does not move on from that strength.
        ahead = Event([rows[place].game for place in self.places], on=period.events[-1].on)
        return [
            # FIDE's rapid and blitz give no PD across a gap too wide to rate.
            elo.expected_score(level - float(row.opponent or 0))
            if row.expected is None
            else float(row.expected)
            for row in replace(period, rating=level, events=(ahead,)).rate().games
        ]


def _published(scored: Scored) -> Number:
    return scored.new_rating if scored.published is None else scored.published


def parse_target(value: object, system: System) -> Number:
    """A rating, or one of the system's titles by name."""
    if values.split_deviation(value)[1] is not None:
        raise InputError(
            Message("{value} looks like a score.", value=quote(value)),
            "target",
            advice=Message("Type the rating that you want to reach."),
        )
    if not (isinstance(value, str) and value.strip()[:1].isalpha() and system.milestones):
        return values.parse_rating(value, "target")
    levels = system.titles or {name: level for level, name in system.milestones}
    return levels[values.parse_choice(value, "target", levels)]


def _with_unknown_opponents(
    events: tuple[Event, ...], remaining: Typed | None, average: Typed | None
) -> tuple[tuple[Event, ...], list[Note]]:
    if remaining is None and average is None:
        return events, []
    if remaining is None or average is None:
        raise InputError(
            Message(
                "For opponents who are not known yet, give both how many there are and "
                "their average rating."
            ),
            "remaining" if remaining is None else "average",
        )
    count = values.parse_whole(remaining, "remaining", 1, limits.MAX_GAMES)
    level = int(fixed(values.parse_rating(average, "average"), 0))
    check_game_count(count + sum(len(event.games) for event in events))
    last = replace(events[-1], games=(*events[-1].games, *[Game(level)] * count))
    text = Joined(
        " ",
        [
            Message(
                "This is an estimate. It assumes that {count} opponent is rated exactly {rating}.",
                "This is an estimate. It assumes that {count} opponents are rated exactly "
                "{rating}.",
                count=count,
                rating=level,
            ),
            Message("Give each one's rating for an exact answer."),
        ],
    )
    return (*events[:-1], last), [
        Note("average_estimate", text, {"games": count, "average": level})
    ]


def _earlier_list_notes(whole: Period, places: Sequence[int], rating: Number) -> Iterator[Note]:
    planned = set(places)
    earlier = [game for place, game in enumerate(whole.games) if place not in planned]
    if earlier:
        text = Message(
            "{count} game goes on an earlier list. The plan is for the last one, from {rating}.",
            "{count} games go on earlier lists. The plan is for the last one, from {rating}.",
            count=len(earlier),
            rating=fixed(rating, None if isinstance(rating, int) else 1),
        )
        yield Note("month_by_month", text, {"games": len(earlier), "rating": rating})
    if count := sum(game.result is Score.PENDING for game in earlier):
        text = Message(
            "{count} game on an earlier list has no result, and is left out.",
            "{count} games on earlier lists have no result, and are left out.",
            count=count,
        )
        yield Note("pending", text, {"games": count})


def _target(outcomes: Sequence[Outcome], rating: Number, name: str = "") -> Target:
    enough = [outcome for outcome in outcomes if outcome.reaches(rating)]
    if len(enough) == len(outcomes):
        return Target(rating, enough[0].score, 1.0, name)
    probability = min(1.0, fsum([outcome.probability for outcome in enough]))
    return Target(rating, enough[0].score if enough else None, probability, name)


def _heading(score: Decimal, count: int) -> Step:
    return Step(
        Message(
            "With {score} from the {count} game still to play. Any results that add "
            "up to that score give the same total",
            "With {score} from the {count} games still to play. Any results that add "
            "up to that score give the same total",
            score=fixed(score),
            count=count,
        ),
        data={"score": score, "games": count},
    )


def _whatever_the_score(worst: RatingChange, best: RatingChange) -> list[Note]:
    """The system's notes that hold for every outcome, and each assumption that any one makes."""
    notes = dict.fromkeys((*worst.notes, *best.notes))
    return [
        note
        for note in notes
        if note.code.endswith("_assumed") or (note in worst.notes and note in best.notes)
    ]


def _floor_notes(outcomes: Sequence[Outcome], worst: RatingChange) -> Iterator[Note]:
    if low := [outcome for outcome in outcomes if outcome.below_floor]:
        held = any(note.code == "floor_applied" for note in worst.notes)
        if held and low[1:]:
            words = Message(
                "A score of {score} or less reaches the floor, so the rating stops there."
            )
        elif held:
            words = Message("A score of {score} reaches the floor, so the rating stops there.")
        elif low[1:]:
            words = Message(
                "A score of {score} or less ends under the lowest rating that is published."
            )
        else:
            words = Message("A score of {score} ends under the lowest rating that is published.")
        yield Note(
            "below_floor",
            words.filled(score=fixed(low[-1].score)),
            {"score": low[-1].score, "held": held},
        )


def _model_note(draw_rate: float, strength: Typed | None) -> Note:
    level = None if strength is None else values.parse_whole_rating(strength)
    playing = (
        Message(
            "The chances are an estimate. It assumes that the player plays as well as "
            "their rating says."
        )
        if level is None
        else Message(
            "The chances are an estimate. It assumes that the player plays like "
            "someone rated {level}.",
            level=level,
        )
    )
    draws = Message(
        "It also assumes that one game does not affect the next, and that equal "
        "players draw {share} of their games. Draws get rarer as the ratings get "
        "further apart, but each expected score stays the same.",
        share=percent(draw_rate),
    )
    return Note(
        "draw_model",
        Joined(" ", [playing, draws]),
        {"draw_rate": draw_rate, "strength": level},
    )

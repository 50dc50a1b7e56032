"""One player's event, against opponents at the ratings that they count for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from elocalc.model import limits, values
from elocalc.model.change import (
    FIRST_RATING,
    PERFORMANCE,
    EventChange,
    Figure,
    GameChange,
    Note,
    RatingChange,
    Step,
    new_rating_step,
)
from elocalc.model.game import Game
from elocalc.model.message import Message, Numeral
from elocalc.model.numbers import exact, fixed, signed
from elocalc.systems.dwz import curve
from elocalc.systems.dwz.coefficient import USUAL_AGE, USUAL_INDEX, Coefficient, coefficient
from elocalc.systems.dwz.curve import Result
from elocalc.systems.dwz.editions import OLD_RATINGS_SHOWN_UNTIL, REFORM, edition_on, nearest
from elocalc.systems.dwz.first import FirstDwz
from elocalc.systems.dwz.player import DwzPlayer
from elocalc.systems.dwz.stored import StoredGame, still_stored
from elocalc.systems.exclusions import exclusion, tally, unplayed

NAME = "dwz"
_ASSUMED = {  # by whether the age and the index are missing
    (True, True): Message(
        "K is for a player aged {age} or more, with an index of {index} or more. "
        "Give the birth year and the index if that is wrong."
    ),
    (True, False): Message(
        "K is for a player aged {age} or more. Give the birth year if that is wrong."
    ),
    (False, True): Message("K is for an index of {index} or more. Give the index if it is lower."),
}
_CONVERTED = Message(
    "The event that ended on {day} needs ratings from after the reform. Many tables of that "
    "summer still show the old ones, so check them."
)


def results_of(games: Sequence[Game]) -> list[Result]:
    """Of the games that count."""
    return [
        Result(_opponent(game), game.result.half_points or 0)
        for game in games
        if not exclusion(game)
    ]


def performance_of(games: Sequence[Game]) -> int | None:
    return curve.performance(results_of(games))


def with_stored(player: DwzPlayer, games: Sequence[Game], day: date) -> DwzPlayer:
    """A player who stays without a DWZ keeps these games for later."""
    new = [StoredGame(each.opponent, each.half_points, day) for each in results_of(games)]
    kept = [*still_stored(player.stored, day), *new]
    return replace(player, stored=tuple(kept[-limits.MAX_GAMES :]))


class Evaluation(NamedTuple):
    """The formula alone, for a player who has a DWZ."""

    expected: float
    coefficient: Coefficient
    gain: Fraction
    below_floor: bool
    rating: int
    after: DwzPlayer


def evaluate(player: DwzPlayer, results: Sequence[Result], day: date) -> Evaluation:
    assert player.rating is not None
    own, edition, age = player.rating, edition_on(day), player.age_on(day)
    score, expected = curve.half_points(results) / 2, curve.expected_total(own, results)
    found = coefficient(
        edition,
        own,
        player.index or USUAL_INDEX,
        USUAL_AGE if age is None else age,
        len(results),
        behind=score < expected,
    )
    gain = found.k * Fraction(score - expected)
    reached = min(own + nearest(gain), limits.MAX_RATING)
    below_floor = bool(results) and reached < edition.floor
    rating = edition.floor if below_floor else reached
    after = player.evaluated(rating) if results else player
    return Evaluation(expected, found, gain, below_floor, rating, after)


def rate_event(
    player: DwzPlayer, games: Sequence[Game], day: date, performance: int | None
) -> tuple[RatingChange, DwzPlayer]:
    """The change of a player who has a DWZ, and the player as the event leaves them."""
    assert player.rating is not None
    own, edition, results = player.rating, edition_on(day), results_of(games)
    expected, found, gain, below_floor, new_rating, after = evaluate(player, results, day)
    score = curve.half_points(results) / 2
    rows = [_row(own, game, float(found.k)) for game in games]
    k, raw_change = exact(float(found.k)), exact(float(gain))

    def working() -> Iterator[Step]:
        yield from (_game_step(own, row) for row in rows if row.rated)
        yield from (Step(text, data={"k": k}) for text in found.working)
        product = f"{fixed(k)} × ({fixed(score)} − {fixed(expected, 3)}) = {signed(raw_change, 2)}"
        yield Step(Numeral(product), data={"k": k, "score": score, "expected": expected})
        if results and after.index:
            yield Step(Message("The index goes up to {index}", index=after.index))
        yield new_rating_step(own, nearest(gain))
        if below_floor:
            text = Message("The rating is raised to the lowest there is, {floor}", floor=new_rating)
            yield Step(text, data={"floor": new_rating})

    notes = []
    if words := _ASSUMED.get((player.born is None, player.index is None)):
        notes.append(Note("k_assumed", words.filled(age=USUAL_AGE, index=USUAL_INDEX)))
    if results and REFORM.first_day <= day <= OLD_RATINGS_SHOWN_UNTIL:
        notes.append(Note("conversion_assumed", _CONVERTED.filled(day=day)))
    if below_floor:
        text = Message("The floor holds the rating at {floor}.", floor=new_rating)
        notes.append(Note("floor_applied", text, {"floor": new_rating}))
    figures = _figures(after, performance)
    if found.e is not None:
        figures.append(Figure("e", "E", found.e, 0))
    return RatingChange(
        system=NAME,
        rules=edition.first_day,
        rating=own,
        k=k,
        effective_k=k,
        raw_change=raw_change,
        change=new_rating - own,
        new_rating=new_rating,
        below_floor=below_floor,
        events=(EventChange(day, edition.first_day, own, k, k, raw_change),),
        figures=tuple(figures),
        working=working,
        notes=tuple(notes),
        **tally(rows),
    ), after


def first_event(
    player: DwzPlayer, first: FirstDwz, games: Sequence[Game], day: date, performance: int | None
) -> tuple[RatingChange, DwzPlayer]:
    """The same for the event that gives a first DWZ. It stands as the old rating too."""
    rules, after = edition_on(day).first_day, player.evaluated(first.rating)
    working = [
        Message(
            "{score} from {count} games, against an average of {average}",
            score=fixed(curve.half_points(first.results) / 2),
            count=len(first.results),
            average=curve.average(first.results),
        ),
        Message("A first guess, from the average and the score: {rating}", rating=first.start),
    ]
    if curve.all_won(first.results):
        working.append(Message("Every game was won, so one draw is added"))
    working.append(
        Message("The rating at which this score is expected: {rating}", rating=first.refined)
    )
    if first.rating != first.refined:
        working.append(Message("A low first DWZ is raised: {rating}", rating=first.rating))
    data = {"start": first.start, "refined": first.refined, "rating": first.rating}
    return RatingChange(
        system=NAME,
        rules=rules,
        rating=first.rating,
        raw_change=Decimal(0),
        change=0,
        new_rating=first.rating,
        estimate=True,
        events=(EventChange(day, rules, first.rating, None, None, Decimal(0)),),
        figures=(
            Figure(FIRST_RATING, Message("First rating"), first.rating, 0),
            *_figures(after, performance),
        ),
        working=tuple(Step(text, data=data) for text in working),
        notes=(Note("estimate", Message("A first DWZ may be 1 point off the official one.")),),
        **tally(_row(first.refined, game, None) for game in games),
    ), after


def _opponent(game: Game) -> int:
    return values.parse_whole_rating(game.opponent, "opponent")


def _row(own: int, game: Game, k: float | None) -> GameChange:
    if game.opponent is None or unplayed(game):
        return GameChange(game, reason=exclusion(game))
    difference, points = own - _opponent(game), game.result.points
    expected = curve.expected_score(difference)
    change = None if k is None or points is None else exact(k * (float(points) - expected))
    return GameChange(game, difference, exact(expected), change, exclusion(game))


def _game_step(own: int, row: GameChange) -> Step:
    text = Message(
        "{rating} against {opponent}: expected {expected}",
        rating=own,
        opponent=row.opponent,
        expected=fixed(row.expected or 0, 3),
    )
    return Step(text, data={"rating": own, "game": row})


def _figures(after: DwzPlayer, performance: int | None) -> list[Figure]:
    figures = []
    if after.index is not None:
        figures.append(Figure("new_index", Message("New index"), after.index, 0, "index"))
    if performance is not None:
        figures.append(Figure(PERFORMANCE, Message("Performance"), performance, 0))
    return figures

"""Continuous Elo: the logistic curve with decimals kept, and optional house rules.

Every game of an event is rated from the same starting rating.

>>> round(rate(1500, [Game(1700, "win")], k=20).new_rating, 1)
Decimal('1515.2')
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache, partial
from math import fsum

from elocalc.model import limits, values
from elocalc.model.change import (
    EventChange,
    GameChange,
    Note,
    RatingChange,
    Step,
    new_rating_step,
)
from elocalc.model.frames import takes_frames
from elocalc.model.game import Event, Game, Games, Typed, as_events
from elocalc.model.inputs import Input
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import Number, exact, fixed, signed
from elocalc.model.periods import DAY, GAME, MONTH, WEEK
from elocalc.model.standing import Standing
from elocalc.systems.exclusions import exclusion, exclusion_notes, unplayed
from elocalc.systems.lists import ListRules
from elocalc.systems.ratings import ANYBODYS
from elocalc.systems.system import AllLost, Scored, System

__all__ = ["rate"]

SCALE = 400
DEFAULT_K = 20
NEW_RATING = 1500
SCALING_FROM = 15  # games

_K_ASSUMED = Note(
    "k_assumed",
    Message("K {k} is assumed. Give your club's K if it is different.", k=DEFAULT_K),
    {"k": DEFAULT_K},
)
_NO_POINTS = Decimal(0)
_HOUSE_RULE = Message("house rule")
_parse_cap = values.number_between(1, limits.MAX_RATING)


def expected_score(difference: float) -> float:
    """The logistic curve, for own minus opponent's rating."""
    return float(1 / (1 + 10 ** (-difference / SCALE)))


@takes_frames("elo")
def rate(
    rating: Typed,
    games: Games,
    *,
    k: Typed | None = None,
    cap: Typed | None = None,
    floor: Typed | None = None,
    stand_in: Typed | None = None,
    scale: bool = False,
) -> RatingChange:
    """Rate one period. The house rules are off unless given:

    `cap` limits the rating difference, `floor` stops a fall, `stand_in` is the rating used for
    unrated opponents, and `scale` multiplies the change by n/15 from 15 games on.
    """
    return _rate_parsed(
        rating=values.parse_rating(rating),
        k=None if k is None else values.parse_k(k, "k"),
        cap=None if cap is None else _parse_cap(cap, "cap"),
        floor=None if floor is None else values.parse_rating(floor, "floor"),
        stand_in=None if stand_in is None else values.parse_rating(stand_in, "stand_in"),
        scale=bool(scale),
        events=as_events(games),
        by_event=True,
    )


def _rate_parsed(
    rating: Number,
    events: Sequence[Event],
    *,
    k: Number | None = None,
    cap: Number | None = None,
    floor: Number | None = None,
    stand_in: Number | None = None,
    scale: bool = False,
    by_event: bool = False,
) -> RatingChange:
    """A whole list starts here: its rules are checked already, and it shows no event's part."""
    rating = values.parse_rating(rating)  # a list's own results may have left the scale
    scaled_by = _games_to_scale_by(events, stand_in) if scale else 0

    rows: list[GameChange] = []
    parts: list[EventChange] = []
    weighed: list[tuple[Number, GameChange, Number]] = []
    changes: list[Number] = []
    expected: list[Number] = []
    score, k_assumed = _NO_POINTS, False
    for event in events:
        own = rating if event.rating is None else event.rating
        base_k = event.k or (DEFAULT_K if k is None else k)
        k_assumed = k_assumed or (k is None and not event.k)
        used_k = exact(float(base_k) * scaled_by / SCALING_FROM) if scaled_by else base_k
        first = len(changes)
        for game in event.games:
            rows.append(row := _rate_game(own, game, used_k, cap, stand_in))
            if not row.reason:
                weighed.append((own, row, used_k))
                changes.append(row.change or 0)
                expected.append(row.expected or 0)
                score += game.result.points or 0
        if by_event:
            parts.append(EventChange(event.on, None, own, base_k, used_k, _total(changes[first:])))

    raw_change, change, new_rating, below_floor, _ = _scored(rating, _total(changes), floor)
    held = None
    notes = [_K_ASSUMED] if k_assumed else []
    if len(weighed) < len(rows):
        notes += exclusion_notes(rows)
    notes += _house_rule_notes(cap, floor, stand_in, scale)
    if floor is not None and change != raw_change:
        held = lowest = min(floor, rating)
        notes.append(
            Note(
                "floor_applied",
                Message("The rating cannot fall under {floor}.", floor=fixed(lowest)),
                {"floor": lowest},
            )
        )

    return RatingChange(
        system="elo",
        rating=rating,
        k=base_k,
        effective_k=used_k,
        rated_games=len(weighed),
        score=score,
        expected=_total(expected),
        raw_change=raw_change,
        change=change,
        new_rating=new_rating,
        below_floor=below_floor,
        games=tuple(rows),
        events=tuple(parts),
        working=partial(_working, rating, weighed, raw_change, bool(scaled_by), held),
        notes=tuple(notes),
    )


def _scored(rating: Number, raw_change: Decimal, floor: Number | None) -> Scored:
    """A floor stops a fall; it does not lift a player who was already under it."""
    new_rating = exact(float(rating) + float(raw_change))
    if floor is None:
        return Scored(raw_change, raw_change, new_rating, False)
    below = rating + raw_change < floor
    if new_rating < (lowest := min(floor, rating)):
        return Scored(raw_change, Decimal(lowest - rating), Decimal(lowest), below)
    return Scored(raw_change, raw_change, new_rating, below)


def _by_score(lost: AllLost) -> Iterator[Scored]:
    """Game by game, with wins first, so that the last digit is that of `rate`."""
    worst, floor = lost.change, lost.keywords.get("floor")
    floor = None if floor is None else values.parse_rating(floor, "floor")
    k, to_come = float(worst.events[lost.event].effective_k or 0), set(map(id, lost.to_come))
    changes = [float(row.change or 0) for row in worst.games]
    yield _scored(worst.rating, worst.raw_change, floor)
    for place, row in enumerate(worst.games):
        for points in (0.5, 1) if id(row.game) in to_come else ():
            changes[place] = k * (points - float(row.expected or 0))
            yield _scored(worst.rating, exact(fsum(changes)), floor)


def _games_to_scale_by(events: Sequence[Event], stand_in: Number | None) -> int:
    """The rated games, or 0 where they are too few."""
    count = sum(not exclusion(_stood_in(g, stand_in)) for event in events for g in event.games)
    return count if count >= SCALING_FROM else 0


def _stood_in(game: Game, stand_in: Number | None) -> Game:
    return (
        game if game.opponent is not None or stand_in is None else replace(game, opponent=stand_in)
    )


def _rate_game(
    own: Number, game: Game, k: Number, cap: Number | None, stand_in: Number | None
) -> GameChange:
    counted = game if stand_in is None else _stood_in(game, stand_in)
    reason = exclusion(counted)
    if counted.opponent is None or (reason and unplayed(game)):
        return GameChange(game, reason=exclusion(game))
    difference = own - counted.opponent
    if cap is not None:
        difference = max(-cap, min(cap, difference))
    expected = expected_score(float(difference))
    halves = game.result.half_points
    change = None if halves is None else exact(float(k) * (halves / 2 - expected))
    return GameChange(game, difference, exact(expected), change, reason)


def _total(figures: Sequence[Number]) -> Decimal:
    if len(figures) == 1 and isinstance(figures[0], Decimal):
        return figures[0]
    return exact(fsum(figures))  # fsum, so that the order of the games cannot move the last digit


def _working(
    rating: Number,
    weighed: Sequence[tuple[Number, GameChange, Number]],
    change: Decimal,
    scaled: bool,
    floor: Number | None,
) -> Iterator[Step]:
    if scaled:
        count = len(weighed)
        yield Step(
            Message("With {games} games, K is multiplied by {games}/15", games=count),
            _HOUSE_RULE,
            {"games": count},
        )
    yield from (_step(*each) for each in weighed)
    yield new_rating_step(rating, change, places=2)
    if floor is not None:
        yield Step(
            Message("The rating cannot fall under {floor}", floor=fixed(floor)),
            _HOUSE_RULE,
            {"floor": floor},
        )


def _step(own: Number, row: GameChange, k: Number) -> Step:
    opponent = Message("unrated") if row.opponent is None else fixed(row.opponent)
    expected = fixed(row.expected or 0, 4)
    return Step(
        Message(
            "{own} against {opponent}: difference {difference} → expected {expected} → "
            "{k} × ({score} − {expected}) = {change}",
            own=fixed(own),
            opponent=opponent,
            difference=signed(row.difference or 0),
            expected=expected,
            k=fixed(k),
            score=Numeral(row.score),
            change=signed(row.change or 0, 2),
        ),
        data={"rating": own, "game": row, "k": k},
    )


@lru_cache(maxsize=16)  # a list asks with the same rules at every game
def _house_rule_notes(
    cap: Number | None, floor: Number | None, stand_in: Number | None, scale: bool
) -> tuple[Note, ...]:
    rules = []
    if cap is not None:
        rules.append(Message("A rating difference counts as {cap} at most.", cap=fixed(cap)))
    if floor is not None:
        rules.append(Message("No rating falls under {floor}.", floor=fixed(floor)))
    if stand_in is not None:
        rules.append(Message("Unrated opponents count as {rating}.", rating=fixed(stand_in)))
    if scale:
        rules.append(
            Message(
                "From {least} games on, the change is multiplied by the number of games ÷ {least}.",
                least=SCALING_FROM,
            )
        )
    text = Joined(" ", [Message("House rules are used. They are not FIDE's."), *rules])
    data = {"cap": cap, "floor": floor, "stand_in": stand_in, "scale": scale}
    return (Note("house_rules", text, data),) if rules else ()


_HOUSE = Message("House rules (not FIDE's)")
_K = Input(
    "k",
    Message("K"),
    Message("How far one game moves a rating."),
    "number",
    values.parse_k,
    "20",
    personal=True,
)

SYSTEM = System(
    name="elo",
    ratings=ANYBODYS,
    k_is_enough=True,
    takes_house_rules=True,
    bulk_loop="ladders",
    label=Message("Continuous Elo"),
    summary=Message("Plain Elo that keeps its decimals. It suits clubs and leagues."),
    rate=rate,
    rate_in_list=_rate_parsed,
    by_score=_by_score,
    lists=ListRules(
        periods=(GAME, DAY, WEEK, MONTH),
        columns=("k", "games_played"),
        newcomer=Standing(NEW_RATING, games_played=0),
        usual_values={"k": DEFAULT_K},
    ),
    inputs=(
        _K,
        Input(
            "cap",
            Message("Largest difference"),
            Message("A bigger rating difference counts as this much."),
            "number",
            _parse_cap,
            Message("none"),
            group=_HOUSE,
        ),
        Input(
            "floor",
            Message("Floor"),
            Message("No rating falls under this."),
            "number",
            values.parse_rating,
            Message("none"),
            group=_HOUSE,
        ),
        Input(
            "stand_in",
            Message("Rating for unrated opponents"),
            Message("An unrated opponent counts as this rating."),
            "number",
            values.parse_rating,
            Message("none"),
            group=_HOUSE,
        ),
        Input(
            "scale",
            Message("Scale long periods"),
            Message("From 15 games on, multiply the change by the number of games ÷ 15."),
            "flag",
            values.parse_flag,
            group=_HOUSE,
        ),
    ),
    event_inputs=(
        Input(
            "rating",
            Message("Rating at its start"),
            Message("Give it only if it was different."),
            "number",
            values.parse_rating,
        ),
        replace(_K, default=""),
    ),
)

"""Why FIDE's figure differs from the one calculated: the usual causes, tried one at a time.

Each trial changes one input or one field of an edition, and FIDE's own arithmetic does the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from math import fsum
from typing import Any, NamedTuple

from elocalc.model import limits, values
from elocalc.model.change import Note, RatingChange
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import takes_frames
from elocalc.model.game import Event, Game, Games, Typed, as_events
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.numbers import Number, exact, hundredths, signed
from elocalc.model.score import Score
from elocalc.systems import elo, fide
from elocalc.systems.fide.editions import EDITIONS, Edition, edition_on, parse_pool
from elocalc.systems.fide.games import WeighedEvent, weigh_games
from elocalc.systems.fide.totals import Totals

LIST_REACH = 50  # how far the player's rating on another list is looked for
_LARGEST_CHANGE = 999
_BUSIEST_PERIOD = 70  # games
_AS_PLAYED = {Score.FORFEIT_WIN: Score.WIN, Score.FORFEIT_LOSS: Score.LOSS}


@dataclass(frozen=True, slots=True)
class Cause:
    """Something that would give the official figure, and the change that it gives."""

    code: str
    text: str
    raw_change: Decimal
    change: int


@dataclass(frozen=True, slots=True)
class Explanation:
    official: Number
    agrees: bool
    summary: str
    causes: tuple[Cause, ...]  # possibilities, none of them proven
    notes: tuple[Note, ...] = ()  # from the reading of a frame

    __repr__ = short_repr("official", "agrees", "causes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each possible cause."""
        return [row_of(each, "code", "text", "raw_change", "change") for each in self.causes]


class _Figure(NamedTuple):
    raw_change: Decimal
    change: int

    def gives(self, official: Number) -> bool:
        """A whole figure is a published one. Any other is unrounded, to the places it shows."""
        if isinstance(official, int):
            return self.change == official
        places = min(-int(official.as_tuple().exponent), 6)
        return self.raw_change.quantize(Decimal(f"1e-{places}"), ROUND_HALF_UP) == official


_Trial = tuple[str, str, _Figure]  # code, text, and what comes of it


@takes_frames("fide")
def explain_official(
    rating: Typed, games: Games, official: Typed, *, pool: str = "standard", **keywords: Any
) -> Explanation:
    """The usual causes that would turn this period's change into `official`, or its new rating.

    The keywords are those of `fide.rate`.

    >>> games = [Game(1600, "draw"), Game(1700, "win")]
    >>> [cause.text for cause in explain_official(1500, games, 36, k=20).causes]
    ['K is 40.']
    """
    pool, events = parse_pool(pool), as_events(games)
    change = fide.rate(rating, events, pool=pool, **keywords)
    wanted = _parse_change(official, change.rating)
    ours = _Figure(change.raw_change, int(change.change))
    shown = Numeral(f"{wanted:+}" if wanted else "0")
    if ours.gives(wanted):
        return Explanation(
            wanted,
            True,
            Message("The official {change} agrees with this answer.", change=shown),
            (),
        )

    period = Totals.of(int(change.rating), _weighed(events, change, pool))
    trials = (
        *_other_k(period, pool),
        *_games_limit(period, wanted),
        *_other_rules(period, pool),
        *_forfeits(period),
        *_missing(period),
        *_rounding(period),
        *_logistic(period),
        *_other_list(period, wanted),
    )
    causes = tuple(
        dict.fromkeys(Cause(code, text, *got) for code, text, got in trials if got.gives(wanted))
    )
    here = Message(
        "The change here is {exact}, rounded to {change}.",
        exact=signed(ours.raw_change, 2),
        change=signed(ours.change),
    )
    if not causes:
        summary = Message(
            "None of the usual causes gives exactly {change} on its own. Look for a "
            "game that is not listed here, a wrong result, or an opponent's rating "
            "from another list.",
            change=shown,
        )
    elif len(causes) == 1:
        summary = Message(
            "One usual cause gives exactly {change}. It may be the reason, but that "
            "is not certain.",
            change=shown,
        )
    else:
        summary = Message(
            "Each of these gives exactly {change}. One may be the reason, but that is not certain.",
            change=shown,
        )
    return Explanation(wanted, False, Joined(" ", [here, summary]), causes)


def _parse_change(value: object, rating: Number) -> Number:
    """The change, given as such or as the new rating that it leads to from `rating`."""
    figure = values.parse_number(value, "official", -limits.MAX_RATING, limits.MAX_RATING)
    change = figure - rating if figure > _LARGEST_CHANGE else figure
    if not -_LARGEST_CHANGE <= change <= _LARGEST_CHANGE:
        raise InputError(
            Message(
                "{value} cannot come from a rating of {rating}.", value=quote(value), rating=rating
            ),
            "official",
            advice=Message("Type the change, such as +6 or -2.5, or the new rating."),
        )
    return change


def _weighed(events: Sequence[Event], change: RatingChange, pool: str) -> list[WeighedEvent]:
    """The events with the day, rating and K that `fide.rate` settled on."""
    weighed = []
    for number, (event, part) in enumerate(zip(events, change.events, strict=True), 1):
        assert part.date is not None
        edition, rating = edition_on(part.date, pool), int(part.rating)
        lines = weigh_games(rating, event.games, edition)
        name = event.name or Message("Event {number}", number=number)
        weighed.append(
            WeighedEvent(name, part.date, edition, rating, int(part.k or 0), None, lines)
        )
    return weighed


def _again(
    event: WeighedEvent, games: Sequence[Game] | None = None, **changes: Any
) -> WeighedEvent:
    event = replace(event, **changes)
    games = [line.game for line in event.lines] if games is None else games
    return replace(event, lines=weigh_games(event.rating, games, event.edition))


def _figure(period: Totals, events: Sequence[WeighedEvent]) -> _Figure:
    totals = Totals.of(period.rating, events)
    return _Figure(hundredths(totals.raw), totals.change)


def _swapped(period: Totals, old: WeighedEvent, *new: WeighedEvent) -> _Figure:
    return _figure(period, [each for e in period.events for each in (new if e is old else (e,))])


def _amended(period: Totals, **rules: Any) -> _Figure:
    return _figure(period, [_again(e, edition=replace(e.edition, **rules)) for e in period.events])


def _other_k(period: Totals, pool: str) -> Iterator[_Trial]:
    rules = (period.last.edition.k, EDITIONS[pool][-1].k)
    for k in sorted({k for each in rules for k in (each.top, each.ordinary, each.newcomer)}):
        yield (
            "other_k",
            Message("K is {k}.", k=k),
            _figure(period, [replace(e, k=k) for e in period.events]),
        )


def _games_limit(period: Totals, wanted: Number) -> Iterator[_Trial]:
    edition = period.last.edition
    if (limit := edition.k_games_limit) is None:
        return
    text = Message("The limit of {limit} on K × games is not applied.", limit=limit)
    yield "games_limit", text, _amended(period, k_games_limit=None)
    counts = range(_BUSIEST_PERIOD, period.count, -1)
    for k, count in {edition.effective_k(period.last.k, n): n for n in counts}.items():
        got = _figure(period, [replace(e, k=min(e.k, k)) for e in period.events])
        # Some lower K would fit almost any rounded figure, so only an exact fit counts.
        if got.raw_change == wanted:
            text = Message(
                "The period has {count} games in all, so the limit of {limit} makes K {k}.",
                count=count,
                limit=limit,
                k=k,
            )
            yield "games_limit", text, got


def _other_rules(period: Totals, pool: str) -> Iterator[_Trial]:
    def under(edition: Edition) -> _Figure:
        return _figure(period, [_again(event, edition=edition) for event in period.events])

    editions, seen = EDITIONS[pool], set()
    used = editions.index(period.last.edition)
    for index in sorted(range(len(editions)), key=lambda index: abs(index - used)):
        got = under(editions[index])
        # The nearest edition speaks for the rest; one that is only partly known proves nothing.
        if got not in seen and not editions[index].caveat:
            seen.add(got)
            if index == used:
                text = Message("The last event's rules apply to every event.")
            else:
                border = editions[index + (index < used)].first_day
                text = (
                    Message("The rules before {day} apply.", day=border)
                    if index < used
                    else Message("The rules from {day} apply.", day=border)
                )
            yield "other_edition", text, got
    other = "rapid" if pool == "standard" else "standard"
    if period.last.day >= EDITIONS[other][0].first_day:
        text = (
            Message("The games are rated by the rules of the rapid or blitz list.")
            if other == "rapid"
            else Message("The games are rated by the rules of the standard list.")
        )
        yield "other_list", text, under(edition_on(period.last.day, other))
    if (got := _amended(period, cap=limits.MAX_RATING)) not in seen:
        yield (
            "no_cap",
            Message("The {cap}-point rule is not applied.", cap=period.last.edition.cap),
            got,
        )


def _forfeits(period: Totals) -> Iterator[_Trial]:
    def counts(game: Game) -> bool:
        return game.result in _AS_PLAYED and game.opponent is not None

    def played(game: Game) -> Game:
        return replace(game, result=_AS_PLAYED[game.result]) if counts(game) else game

    forfeits = [each for each in _each_game(period) if counts(each.game)]
    for event, game, before, after in forfeits:
        text = Message(
            "The forfeit against {opponent} ({result}) is counted as a game.",
            opponent=game.opponent,
            result=game.result.label,
        )
        counted = _again(event, [*before, played(game), *after])
        yield "forfeit_counted", text, _swapped(period, event, counted)
    if len(forfeits) > 1:
        events = [_again(e, [played(line.game) for line in e.lines]) for e in period.events]
        yield (
            "forfeit_counted",
            Message("Every forfeit is counted as a game."),
            _figure(period, events),
        )


def _missing(period: Totals) -> Iterator[_Trial]:
    for event, game, before, after in _each_game(period):
        if game.result.points is not None:
            text = Message(
                "The game against {opponent} ({result}) is not counted.",
                opponent=game.opponent,
                result=game.result.label,
            )
            yield "game_missing", text, _swapped(period, event, _again(event, before + after))
    for event in period.events if len(period.events) > 1 else ():
        text = Message(
            "{event} ({count} game) is rated in another period.",
            "{event} ({count} games) is rated in another period.",
            event=event.name,
            count=len(event.lines),
        )
        yield "event_missing", text, _swapped(period, event)


class _Placed(NamedTuple):
    event: WeighedEvent
    game: Game
    before: list[Game]
    after: list[Game]


def _each_game(period: Totals) -> Iterator[_Placed]:
    for event in period.events:
        games = [line.game for line in event.lines]
        for index, game in enumerate(games):
            yield _Placed(event, game, games[:index], games[index + 1 :])


def _rounding(period: Totals) -> Iterator[_Trial]:
    rounded = period.last.edition.rounded
    changes = [[period.effective_k(e.k) * line.surplus for line in e.lines] for e in period.events]
    by_game = sum(rounded(change) for event in changes for change in event)
    text = Message("Each game is rounded, not the total.")
    yield "rounded_each_game", text, _Figure(Decimal(by_game), by_game)
    by_event = sum(rounded(sum(event)) for event in changes)
    text = Message("Each event is rounded, not the total.")
    yield "rounded_each_event", text, _Figure(Decimal(by_event), by_event)


def _logistic(period: Totals) -> Iterator[_Trial]:
    def on_curve(difference: str) -> _Figure:
        raw = fsum(
            period.effective_k(event.k)
            * (float(line.game.result.points or 0) - elo.expected_score(getattr(line, difference)))
            for event in period.events
            for line in event.lines
            if not line.reason
        )
        return _Figure(exact(raw), int(exact(raw).to_integral_value(ROUND_HALF_UP)))

    yield (
        "logistic",
        Message("The logistic curve is used in place of FIDE's table."),
        (capped := on_curve("used")),
    )
    if (uncapped := on_curve("real")) != capped:
        yield (
            "logistic",
            Message(
                "The logistic curve is used in place of FIDE's table, with no limit on "
                "the rating difference."
            ),
            uncapped,
        )


def _other_list(period: Totals, wanted: Number) -> Iterator[_Trial]:
    latest, events = period.rating, period.events
    text = Message("Every event starts from {rating}, the latest rating.", rating=latest)
    yield "other_list", text, _figure(period, [_again(e, rating=latest) for e in events])
    if gap := period.last.rating - latest:
        text = Message(
            "The change is added to {rating}, the last event's starting rating.",
            rating=period.last.rating,
        )
        yield "other_list", text, _Figure(hundredths(period.raw) + gap, period.change + gap)

    shifted = {
        shift: _figure(period, [_again(e, rating=e.rating + shift) for e in events])
        for shift in range(-LIST_REACH, LIST_REACH + 1)
    }
    if fitting := [shift for shift, got in shifted.items() if got.gives(wanted)]:
        nearest = min(fitting, key=abs)
        low = high = nearest
        while low - 1 in fitting:
            low -= 1
        while high + 1 in fitting:
            high += 1
        if len({event.rating for event in events}) == 1:
            text = Message(
                "The games start from a rating of {span}, as on another list.",
                span=_span(period.last.rating + low, period.last.rating + high),
            )
        elif low > 0:
            text = Message(
                "The games start from ratings {span} higher, as on another list.",
                span=_span(low, high),
            )
        else:
            text = Message(
                "The games start from ratings {span} lower, as on another list.",
                span=_span(abs(low), abs(high)),
            )
        yield "other_list", text, shifted[nearest]


def _span(one: int, other: int) -> str:
    return (
        str(one)
        if one == other
        else Message("{low} to {high}", low=min(one, other), high=max(one, other))
    )

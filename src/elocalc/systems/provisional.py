"""A house rule for Elo lists: a newcomer is rated by their performance in their first games.

Meanwhile they move no established player's rating, so a wrong start distorts nobody.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from elocalc.model import limits, values
from elocalc.model.change import RatingChange
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, Games, Typed, as_events
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.model.numbers import exact
from elocalc.model.score import Score
from elocalc.model.standing import Standing
from elocalc.systems import elo
from elocalc.systems.lists import ListRules
from elocalc.systems.system import System

MOST_GAMES = 50  # their opponents must fit in one cell of a list

_CELL = re.compile(r"(\d{1,3}) half points against((?: \d{1,4})*)")


class FirstGames(NamedTuple):
    """What a provisional rating rests on. The first opponent is an added draw with the start."""

    half_points: int
    opponents: tuple[int, ...]

    def __str__(self) -> str:
        words = f"{self.half_points} half points against"  # as is
        return " ".join([words, *map(str, self.opponents)])

    def after(self, change: RatingChange) -> "FirstGames":
        rows = [row for row in change.games if row.rated]
        met = (round(change.rating - (row.difference or 0)) for row in rows)
        half_points = sum(row.game.result.half_points or 0 for row in rows)
        return FirstGames(self.half_points + half_points, (*self.opponents, *met))

    @property
    def performance(self) -> float:
        """The rating at which the expected score is the real one."""
        low, high = float(limits.MIN_RATING), float(limits.MAX_RATING)
        while high - low > 0.001:
            middle = (low + high) / 2
            expected = sum(elo.expected_score(middle - each) for each in self.opponents)
            low, high = (middle, high) if 2 * expected < self.half_points else (low, middle)
        return round(low, 2)


def _parse(value: object, field: str) -> FirstGames:
    found = _CELL.fullmatch(str(value))
    opponents = tuple(map(int, found[2].split())) if found else ()
    if not found or not 0 < int(found[1]) < 2 * len(opponents):
        raise InputError(
            Message("{value} is not written the way a list writes it.", value=quote(value)),
            field,
            advice=Message("Put back what was in the cell, or empty it."),
        )
    return FirstGames(int(found[1]), opponents)


FIRST_GAMES = Input("first_games", Message("First games"), "", "text", _parse, personal=True)
_PARTIAL = Input("partial", Message("Provisional opponent"), "", "flag", values.parse_flag)


def _rate(
    rating: Typed, games: Games, *, first_games: FirstGames | None = None, **rules: Any
) -> RatingChange:
    events = as_events(games)
    if first_games is None:
        return elo.rate(rating, _without_provisional(events), **rules)
    rules.pop("cap", None)  # each row must tell the opponent's real rating
    change = elo.rate(rating, events, **rules)
    if not change.rated_games:
        return change
    new_rating = exact(max(first_games.after(change).performance, float(rules.get("floor", 0))))
    moved = new_rating - change.rating
    share = moved if change.rated_games == 1 else None  # a performance has no parts
    rows = tuple(replace(row, change=share) if row.rated else row for row in change.games)
    return replace(
        change, new_rating=new_rating, change=moved, raw_change=moved, games=rows, notes=()
    )


def _without_provisional(events: Sequence[Event]) -> Sequence[Event]:
    if not any(game.partial for event in events for game in event.games):
        return events
    return [
        replace(e, games=[replace(g, result=Score.NOT_RATED) if g.partial else g for g in e.games])  # type: ignore[arg-type]
        for e in events
    ]


@dataclass(frozen=True, kw_only=True, eq=False)
class _Lists(ListRules):
    games: int

    def advance(self, standing: Standing, change: RatingChange, as_of: date) -> Standing:
        if first := standing.own.get(FIRST_GAMES.name):
            first = first.after(change)
            done = len(first.opponents) > self.games
            standing = replace(standing, own={} if done else {FIRST_GAMES.name: first})
        return super().advance(standing, change, as_of)

    def listed(self, standing: Standing, settings: Any) -> Standing:
        if FIRST_GAMES.name not in standing.own:
            return standing
        return replace(standing, own={**standing.own, _PARTIAL.name: True})


def with_provisional(games: int, newcomer: Standing) -> System:
    """Elo, with each `newcomer` provisional for so many games."""
    usual = elo.SYSTEM.lists
    start = FirstGames(1, (round(newcomer.rating or 0),))
    return replace(
        elo.SYSTEM,
        rate=_rate,
        rate_in_list=_rate,
        inputs=(*elo.SYSTEM.inputs, FIRST_GAMES),
        row_inputs=(_PARTIAL,),
        lists=_Lists(
            periods=usual.periods,
            usual_values=usual.usual_values,
            columns=(*usual.columns, FIRST_GAMES.name),
            newcomer=replace(newcomer, own={FIRST_GAMES.name: start}),
            games=games,
        ),
    )

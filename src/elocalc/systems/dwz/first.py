"""First DWZs. The new players of an event get theirs together, since they may have met."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from elocalc.model import limits
from elocalc.model.message import Message
from elocalc.systems.dwz.curve import Result, all_won, half_points, refined, start_value
from elocalc.systems.dwz.editions import FEWEST_GAMES, Edition
from elocalc.systems.dwz.player import DwzPlayer
from elocalc.systems.dwz.stored import opponent_on, still_stored


class FirstDwz(NamedTuple):
    stage: int  # 2 where it takes games against those of stage 1 to reach five
    start: int
    refined: int
    rating: int
    results: Sequence[Result]  # all that it comes from


def stored_results(player: DwzPlayer, day: date) -> list[Result]:
    games = still_stored(player.stored, day)
    return [Result(opponent_on(each, day), each.half_points) for each in games]


def earns_first(results: Sequence[Result], edition: Edition) -> bool:
    enough = len(results) >= FEWEST_GAMES and half_points(results) > 0
    return enough and (edition.first_from_all_wins or not all_won(results))


def first_ratings(cards: Mapping[int, Sequence[Result]], edition: Edition) -> dict[int, FirstDwz]:
    """For those who earn one. In the `cards`, a game between two of them names its `who`."""
    starts: dict[int, int] = {}
    stages: dict[int, int] = {}
    for stage in (1, 2):
        known = {who: _against(card, starts) for who, card in cards.items() if who not in starts}
        for who, results in known.items():
            if earns_first(results, edition):
                starts[who], stages[who] = start_value(results), stage
    counted = {who: _against(cards[who], starts) for who in starts}
    return {
        who: FirstDwz(
            stages[who],
            starts[who],
            rating,
            min(edition.first_lift.of(rating), limits.MAX_RATING),
            counted[who],
        )
        for who, rating in refined(starts, counted).items()
    }


def _against(card: Sequence[Result], starts: Mapping[int, int]) -> list[Result]:
    """The games against rated players, and against new ones who have a start value."""
    return [
        each if each.who is None else each._replace(opponent=starts[each.who])
        for each in card
        if each.who is None or each.who in starts
    ]


def missing(results: Sequence[Result]) -> str:
    """Why these results give no first DWZ."""
    if (count := FEWEST_GAMES - len(results)) > 0:
        return Message(
            "A first DWZ needs {count} more game against a rated opponent.",
            "A first DWZ needs {count} more games against rated opponents.",
            count=count,
        )
    if all_won(results):
        return Message("Under the rules of that day, a first DWZ needs a game that is not won.")
    return Message("A first DWZ needs at least one draw.")

"""The result of each score in a plan, without the rows and their working."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from elocalc.model.numbers import exact
from elocalc.systems.dwz.event import Evaluation, evaluate, results_of
from elocalc.systems.dwz.period import in_turn
from elocalc.systems.dwz.player import DwzPlayer, parse_player
from elocalc.systems.exclusions import exclusion
from elocalc.systems.system import AllLost, Scored


def by_score(lost: AllLost) -> Iterator[Scored]:
    told = lost.keywords
    start = parse_player(lost.rating, told.get("index"), told.get("born"))
    turns = in_turn(lost.events, told.get("on"), convert=told.get("convert", False))
    cards = [results_of(each.games) for each in lost.events]

    @cache  # most events meet the same player and score again and again
    def rated(player: DwzPlayer, turn: int, _half_points: int) -> Evaluation:
        return evaluate(player, cards[turns[turn].place], turns[turn].day)

    def scored() -> Scored:
        player = start
        for number, turn in enumerate(turns):
            player = player.converted(turn.conversions)
            if (stated := lost.events[turn.place].rating) is not None:
                player = replace(player, rating=int(stated))
            if player.rating is not None:
                before, last = player.rating, rated(player, number, gained[turn.place])
                player = last.after
        raw_change = before - lost.change.rating + exact(float(last.gain))
        return Scored(raw_change, last.rating - lost.change.rating, last.rating, last.below_floor)

    gained, to_come = [0] * len(cards), set(map(id, lost.to_come))
    yield scored()
    for place, event in enumerate(lost.events):
        for at, game in enumerate(each for each in event.games if not exclusion(each)):
            for half_points in (1, 2) if id(game) in to_come else ():
                cards[place][at] = cards[place][at]._replace(half_points=half_points)
                gained[place] += 1
                yield scored()

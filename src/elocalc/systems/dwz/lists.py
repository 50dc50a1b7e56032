"""A DWZ from event to event: the index, the stored games and the conversion."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from elocalc.model.change import Note, RatingChange
from elocalc.model.game import Game
from elocalc.model.message import Message
from elocalc.model.standing import Standing
from elocalc.systems.dwz.editions import FEWEST_GAMES, REFORM, conversions
from elocalc.systems.dwz.first import missing, stored_results
from elocalc.systems.dwz.period import take_event
from elocalc.systems.dwz.player import DwzPlayer, parse_player
from elocalc.systems.dwz.stored import stored_text
from elocalc.systems.lists import ListRules, StoredProgress


@dataclass(frozen=True, kw_only=True, eq=False)
class DwzLists(ListRules):
    def given(self, standing: Standing) -> Standing:
        player = _player(standing)
        if standing.own.get("convert"):  # an earlier standing is converted when the day comes
            player = player.converted(conversions(date.min, standing.as_of or date.max))
        return _standing(standing, player)

    def advance(self, standing: Standing, change: RatingChange, as_of: date) -> Standing:
        after = super().advance(standing, change, as_of)
        return _standing(after, _player(after))  # a first DWZ uses the stored games up

    def rest(self, standing: Standing, as_of: date, periods: int) -> Standing:
        if passed := conversions(standing.as_of or as_of, as_of):
            standing = _standing(standing, _player(standing).converted(passed))
        return replace(standing, as_of=as_of)

    def rest_notes(self, since: date, until: date) -> list[Note]:
        text = Message(
            "On {day}, every lower DWZ was raised, and every index went up by one. "
            "The ratings from that day on include this.",
            day=REFORM.first_day,
        )
        return [Note("converted", text)] if conversions(since, until) else []

    def after_unrated(self, standing: Standing, games: Sequence[Game], day: date) -> Standing:
        return _standing(standing, take_event(_player(standing), games, day)[1])

    def progress(self, standing: Standing, day: date) -> StoredProgress:
        results = stored_results(_player(standing), day)
        return StoredProgress(len(results), max(0, FEWEST_GAMES - len(results)), missing(results))


def _player(standing: Standing) -> DwzPlayer:
    own = standing.own
    return parse_player(standing.rating, own.get("index"), standing.born, own.get("stored"))


def _standing(standing: Standing, player: DwzPlayer) -> Standing:
    own = {"index": player.index, "stored": stored_text(player.stored)}
    if player.rating is None:  # a file may still bring the rating that its other facts go with
        own = {**standing.own, "stored": own["stored"]}
    return replace(standing, rating=player.rating, own={k: v for k, v in own.items() if v})

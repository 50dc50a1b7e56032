"""Pairings turned into each player's own games."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from elocalc.engine.schedule import Batch
from elocalc.model.game import Game
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player
from elocalc.model.unchanging import unchanging

_whole_game = lru_cache(maxsize=8192)(Game)  # whole ratings and results make few different ones
SeatedGames = list[tuple[int | None, Game]]  # each game with the opponent's key


@unchanging
class Seat:
    """How their opponents' games show a player."""

    player: Player
    key: int | None  # None for a stranger
    rating: Number | None
    as_stated: bool  # a rating beside a game wins over `rating`
    shown: dict[str, Any]  # a system's own keywords of a Game, such as `deviation`
    bare: bool = False  # only the rating is wanted

    def met_in(self, pairing: Pairing, stated: Number | None, result: Score, colour: str) -> Game:
        """The game of this player's opponent, whose `result` and `colour` these are."""
        rating = stated if self.as_stated and stated is not None else self.rating
        if self.bare:
            return Game(rating, result) if type(rating) is Decimal else _whole_game(rating, result)
        return Game(
            rating,
            result,
            name=self.player.name,
            federation=self.player.federation,
            title=self.player.title,
            colour=colour if pairing.coloured else "",
            round=pairing.round,
            on=pairing.on,
            **self.shown,
        )


def cards_of(batch: Batch, seats: Mapping[int, Seat]) -> dict[int, SeatedGames]:
    cards: dict[int, SeatedGames] = defaultdict(list)
    for each in batch.pairings:
        white = seats[each.white]
        if each.black is None:
            if white.key is not None:
                bye = Game(None, each.result, round=each.round, on=each.on)
                cards[white.key].append((None, bye))
            continue
        black = seats[each.black]
        if white.key is not None:
            game = black.met_in(each, each.black_rating, each.result, "white")
            cards[white.key].append((black.key, game))
        if black.key is not None:
            result = each.black_result or each.result.opposite
            game = white.met_in(each, each.white_rating, result, "black")
            cards[black.key].append((white.key, game))
    for index in batch.idle:
        if (key := seats[index].key) is not None:
            cards[key] = []
    return cards

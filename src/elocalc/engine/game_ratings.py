"""The ratings on which FIDE rates one player's games, as the rest of their tournament shows."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from elocalc.engine.field import PlayerField
from elocalc.engine.schedule import TournamentReport, is_long
from elocalc.model.numbers import Number
from elocalc.model.periods import month_of
from elocalc.model.tournament import Tournament
from elocalc.systems.system import System


def one_rating_each(tournament: Tournament, index: int) -> Tournament:
    """Only that player's games, with one rating for everyone in an event or, if long, a month.

    The player's own may still differ from file to file.
    """
    by_month = not tournament.name.strip("?") or is_long(tournament)
    games = [each for each in tournament.pairings if index in (each.white, each.black)]

    def key(who: int, source: str, day: date | None) -> object:
        return who, who == index and source, by_month and day and month_of(day)

    stated: dict[object, list[Number]] = defaultdict(list)
    for each in tournament.pairings:
        for who, rating in ((each.white, each.white_rating), (each.black, each.black_rating)):
            if who is not None and rating is not None:
                stated[key(who, each.source, each.on)].append(rating)

    def settled(who: int | None, source: str, day: date | None) -> Number | None:
        if who is None or not (given := stated[key(who, source, day)]):
            return None
        usual = tournament.players[who].rating
        return usual if usual in given else given[0]

    pairings = (
        replace(
            each,
            white_rating=settled(each.white, each.source, each.on),
            black_rating=settled(each.black, each.source, each.on),
        )
        for each in games
    )
    return replace(tournament, pairings=tuple(pairings))


def opponents_by_month(tournament: Tournament, index: int, system: System) -> list[Number | None]:
    """For each of the player's pairings, the opponent's rating after the months before it."""
    report = TournamentReport(tournament, people=range(len(tournament.players)), one_event=True)
    met = {
        id(game.pairing): row.opponent
        for period in PlayerField(system, {}).rate([report])
        for game in period.games
        if (row := {game.white: game.white_row, game.black: game.black_row}.get(index))
    }
    return [met[id(each)] for each in tournament.pairings if id(each) in met]

"""A mistyped rating in a player's first game, where it would become their starting rating."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed
from elocalc.model.periods import month_of
from elocalc.model.tournament import Tournament

_ONE_GAME = 40  # the most that one game moves an established rating


def meant_rating(ratings: Sequence[Number]) -> Number | None:
    """Of a player's ratings in their first month, the one that the first is a slip for."""
    first, *later = ratings
    if len(later) < 2 or len(set(later)) > 1:
        return None
    return later[0] if max(first - later[0], later[0] - first) > _ONE_GAME else None


def without_slips(tournament: Tournament) -> Tournament:
    """1580, 1850, 1850 in one month is 1850 throughout, with a note."""
    if not any(note.code == "ratings_vary" for note in tournament.notes):
        return tournament
    months: dict[int, date | None] = {}
    stated: dict[int, list[tuple[int, Number]]] = defaultdict(list)
    for place, game in enumerate(tournament.pairings):
        month = game.on and month_of(game.on)
        for who, rating in ((game.white, game.white_rating), (game.black, game.black_rating)):
            if who is not None and rating and months.setdefault(who, month) == month:
                stated[who].append((place, rating))
    players, games, said = list(tournament.players), list(tournament.pairings), []
    for who, ((place, first), *later) in stated.items():
        if (meant := meant_rating([first, *(rating for _, rating in later)])) is not None:
            game, players[who] = games[place], replace(players[who], rating=meant)
            if game.white == who:
                games[place] = replace(game, white_rating=meant)
            else:
                games[place] = replace(game, black_rating=meant)
            said.append(
                Message(
                    "{name} {meant}, not {first}",
                    name=players[who].name,
                    meant=fixed(meant),
                    first=fixed(first),
                )
            )
    text = Message(
        "The rating in the first game looks mistyped, so the one in the month's "
        "other games is used: {items}."
    )
    notes = (*tournament.notes, *Note.listing("rating_slip", text, said))
    return replace(tournament, players=tuple(players), pairings=tuple(games), notes=notes)

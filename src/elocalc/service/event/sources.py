"""What corrections, options, the players table, the file and FIDE's list say of each player."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from elocalc.analysis.event.entries import EnteredPlayer, SourceFacts, settle
from elocalc.analysis.event.results import ListDifference
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import is_frame
from elocalc.model.message import Message
from elocalc.model.tournament import Player, Tournament
from elocalc.players.folder import stores
from elocalc.service.question import Request
from elocalc.systems.system import System

# Options that can only be true of one person. Any other holds for the whole field.
ONE_PLAYERS = ("born", "games_played", "peak", "career_score", "index", "stored")


class Entered(NamedTuple):
    entries: list[EnteredPlayer]  # in the order of the tournament's players
    differences: tuple[ListDifference, ...]
    notes: list[Note]
    uncorrected: tuple[Player, ...]  # as corrections find them


def enter(
    tournament: Tournament,
    system: System,
    request: Request,
    options: Mapping[str, Any],
    wanted: Player | None,
    start: date | None,
) -> Entered:
    """A correction wins; then an option, the table, the file, the list and the birth date."""
    start = start or date.today()
    players = list(tournament.players)
    claims: list[list[SourceFacts]] = [[] for _ in players]
    notes: list[Note] = []

    def take(matches: Mapping[int, tuple[Player, SourceFacts]], *, first: bool = False) -> None:
        for index, (player, claim) in matches.items():
            players[index] = player
            claims[index].insert(0 if first else len(claims[index]), claim)

    shared = {name: value for name, value in options.items() if name not in ONE_PLAYERS}
    if wanted is None and len(shared) < len(options):
        raise InputError(
            Message("This is a fact about one player."),
            next(name for name in options if name not in shared),
            advice=Message("Choose a player, or give it in a players table."),
        )
    for player, theirs in zip(players, claims, strict=True):
        theirs.append(SourceFacts("option", options if player is wanted else shared))
    if request.get("players", []) not in ([], ()):
        from elocalc.service.event.table import match_table

        table = match_table(request, tournament, system, start)
        take(table.players)
        notes += table.notes
    for player, theirs in zip(players, claims, strict=True):
        stated = {"k": player.k or None, **system.ratings.facts(player)}
        theirs.append(SourceFacts("file", stated, player.rating))
    uncorrected = tuple(players)
    untitled: Sequence[int] = ()
    if is_frame(corrections := request.get("corrections", [])) or corrections not in ([], ()):
        from elocalc.service.event.corrections import match_corrections

        known = replace(tournament, players=uncorrected)
        corrected = match_corrections(corrections, known, system)
        take(corrected.players, first=True)
        notes += corrected.notes
        untitled = corrected.untitled

    def entry(index: int) -> EnteredPlayer:
        return settle(players[index], claims[index], system)

    differences: tuple[ListDifference, ...] = ()
    if system.list_column and not tournament.site_ratings and stores():
        from elocalc.service.event.listed import consult_list

        ratings = [entry(index).rating for index in range(len(players))]
        found = consult_list(players, ratings, system.list_column, start)
        differences, notes = tuple(found.differences), notes + found.notes
        take(found.matches)
    for index in untitled:
        players[index] = replace(players[index], title="")
    for player, theirs in zip(players, claims, strict=True):
        if player.born and player.born <= start.year:
            theirs.append(SourceFacts("birth_date", {"born": player.born}))
    entries = [_checked(entry(index), system) for index in range(len(players))]
    return Entered(entries, differences, notes, uncorrected)


def _checked(entry: EnteredPlayer, system: System) -> EnteredPlayer:
    """A rating that the system cannot take is blamed on its owner, not on their opponents."""
    if system.lists.whole_ratings and entry.rating is not None:
        try:
            values.parse_whole_rating(entry.rating)
        except InputError as error:
            message = Message(
                "The rating of {player}: {fault}",
                player=quote(entry.player.name),
                fault=error.cause,
            )
            field = "corrections" if entry.rating_source == "correction" else entry.rating_source
            raise InputError(
                message, field, advice=error.advice, page_advice=error.page_advice
            ) from None
    return entry

"""Rows of a players table laid beside an event's players: a whole table, or a few corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from elocalc.analysis.event.entries import SourceFacts
from elocalc.analysis.event.notes import named
from elocalc.analysis.norms.rules import title_for_norms
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.identity import identify, name_key
from elocalc.model.inputs import parse_inputs
from elocalc.model.message import Message
from elocalc.model.periods import month_of
from elocalc.model.tournament import Player, PlayerRow, Tournament
from elocalc.readers import fields
from elocalc.readers.formats.fide_list import FideList, is_fide_list
from elocalc.readers.player_table import PlayerTable, read_player_table
from elocalc.readers.ratings import check_scale
from elocalc.readers.source import Source
from elocalc.service import files
from elocalc.service.event import data
from elocalc.service.question import Request
from elocalc.systems.fide.editions import STANDARD
from elocalc.systems.ratings import FIDE
from elocalc.systems.system import System

_ESTABLISHED = STANDARD[-1].k.newcomer_games
_OF_MATCHING = ("identity_in_doubt", "near_duplicate_names")


class Matches(NamedTuple):
    """By the index of each player who has a row: them with its details, and what it claims."""

    players: dict[int, tuple[Player, SourceFacts]]
    notes: list[Note]
    untitled: Sequence[int] = ()  # those who are said to have no title


def match_table(request: Request, tournament: Tournament, system: System, start: date) -> Matches:
    """The request's `players`, which is a file or rows of data."""
    given, players = request["players"], tournament.players
    source = None
    if data.is_files(given) or not isinstance(given, list | tuple):
        source, *others = files.parse_sources(given, "players")
        if others:
            raise InputError(Message("Give one players table, with everyone in it."), "players")
    encoding = parse_inputs(files.READING, request).get("encoding")
    try:
        if source:
            table = _table(source, encoding, players, system)
        else:
            table = PlayerTable(
                tuple(data.player_rows(data.parse_rows(given, "players"), "players", system.name))
            )
        found, notes = matched(tournament, table.rows)
        if not found:
            raise InputError(
                Message(
                    "None of its players is in the event, which has players such as {name}.",
                    name=quote(players[0].name),
                ),
                advice=Message("Use the same names or FIDE IDs in both."),
            )
        found = {i: _as_at(start, row, players[i]) for i, row in found.items()}
        read = {i: with_row(players[i], row, system, "players") for i, row in found.items()}
    except InputError as error:
        raise (_in_table(error, source) if source else data.placed(error, "players")) from None
    if system.lists.derives_k:
        read = {i: (player, _established(claim)) for i, (player, claim) in read.items()}
    return Matches(read, [*_notes(players, found, start), *notes, *table.notes])


def matched(
    tournament: Tournament, rows: Sequence[PlayerRow]
) -> tuple[dict[int, PlayerRow], list[Note]]:
    """Each player's row, by their index, and notes on the rows that may be meant for the rest."""
    # As a starting list, so that no two players merge and every index holds.
    who = identify([replace(tournament, starting_list=True)], rows)
    found = {
        index: rows[player.person]
        for index, player in enumerate(who.tournaments[0].players)
        if player.person is not None and player.person < len(rows)
    }
    doubtful = len(found) < min(len(rows), len(tournament.players))
    return found, [note for note in who.notes if doubtful and note.code in _OF_MATCHING]


def with_row(
    player: Player, row: PlayerRow, system: System, source: str
) -> tuple[Player, SourceFacts]:
    """An opponent's name and colour belong to the game, so they are never taken from a row."""
    of_games = [each for each in system.row_inputs if each.name not in ("name", "colour")]
    given = {name: text for name, text in row.inputs.items() if (name, text) != ("k", "0")}
    try:
        inputs = parse_inputs([*of_games, *(e for e in system.inputs if e.personal)], given)
    except InputError as error:
        raise error.at("", row.line) from None
    title, women_title = (fields.title(given.get(name, "")) for name in ("title", "women_title"))
    detailed = replace(
        player,
        name=row.name if player.name == player.id else player.name,
        id=player.id or row.id,
        title=title_for_norms(title or player.title, women_title),
        sex=fields.sex(given.get("sex", "")) or player.sex,
        federation=fields.federation(given.get("federation", "")) or player.federation,
    )
    return detailed, SourceFacts(source, inputs, row.rating, row.unrated)


def _as_at(start: date, row: PlayerRow, player: Player) -> PlayerRow:
    """A later month's rating may already hold this event, so the file's own comes first."""
    later = row.as_of and month_of(row.as_of) > month_of(start)
    if later and player.rating is not None:
        return replace(row, rating=None, as_of=None, unrated=False)
    return row


def _established(claim: SourceFacts) -> SourceFacts:
    """A table that gives what decides K, and no count of games, is of established players."""
    if "k" in claim.inputs or not claim.inputs:
        return claim
    return claim._replace(inputs={"games_played": _ESTABLISHED, **claim.inputs})


def _in_table(error: InputError, source: Source) -> InputError:
    cause = error.cause
    if error.field not in ("", "file"):
        cause = Message("In the column {column}: {fault}", column=error.field, fault=cause)
    return type(error)(
        cause,
        "players",
        source=source.name,
        line=error.line,
        advice=error.advice,
        page_advice=error.page_advice,
    )


def _table(
    source: Source, encoding: str | None, players: Sequence[Player], system: System
) -> PlayerTable:
    if not is_fide_list(source, encoding):
        return read_player_table(source, encoding=encoding, system=system.name)
    check_scale(FIDE.name, system, source.name)
    ids = {each.id for each in players}
    names = {name_key(each.name) for each in players if not each.id}
    pool, rows = system.list_column or "standard", []
    listing = FideList(source, encoding=encoding)
    for each in listing:
        if each.id in ids or (names and name_key(each.name) in names):
            rated = each.rating_in(pool)
            facts = {
                "k": rated and rated.k,
                "born": each.born,
                "title": each.title,
                "women_title": each.women_title,
                "federation": each.federation,
                "sex": each.sex,
            }
            given = {name: str(value) for name, value in facts.items() if value}
            rating = rated.rating if rated else None
            rows.append(PlayerRow(each.name, rating, each.id, listing.month, given))
    return PlayerTable(tuple(rows))


def _notes(players: Sequence[Player], found: dict[int, PlayerRow], start: date) -> Iterator[Note]:
    if missing := [p.name for i, p in enumerate(players) if i not in found and not p.unknown]:
        text = Message("The players table has no clear row for {players}.", players=named(missing))
        yield Note("not_in_players", text, {"players": missing})
    if changed := [
        players[index].name
        for index, row in found.items()
        if (row.rating is not None or row.unrated)
        and players[index].rating not in (None, row.rating)
    ]:
        text = Message(
            "The players table and the file give different ratings for {players}. The table's "
            "rating is used.",
            players=named(changed),
        )
        yield Note("rating_differs", text, {"players": changed})
    if late := [row.name for row in found.values() if row.as_of and row.as_of > start]:
        text = Message(
            "The players table has ratings from after the event's start for {players}. They may "
            "already include this event.",
            players=named(late),
        )
        yield Note("players_later", text, {"players": late})

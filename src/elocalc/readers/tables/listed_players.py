"""A file's standings or list of players, which give its games the ratings and names they lack."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.identity import name_key
from elocalc.model.languages import is_bye
from elocalc.model.message import Message
from elocalc.model.tournament import Player
from elocalc.readers.content import Content
from elocalc.readers.tables import details
from elocalc.readers.tables.sections import Section


def is_list_of_players(table: Section) -> bool:
    return table.has("player") and table.has("rating", "number", "id") and not table.doubt


def complete_players(content: Content, tables: Sequence[Section]) -> list[Section]:
    """Completes the content's players, and gives the tables that did so."""
    naming = next((table for table in tables if _name_numbers(content, table)), None)
    lending = _lend_ratings(content, tables)
    return lending if naming is None or naming in lending else [naming, *lending]


def _name_numbers(content: Content, table: Section) -> bool:
    """Games may give only the players' numbers. Whether this table has a name for them all."""
    numbers = {side.name for each in content.records for side in (each.white, each.black)}
    numbers = {number for number in numbers if not is_bye(number)}
    rows = [(table.get(row, "number", "id").rstrip("."), row) for row in table.rows]
    names = {number: table.get(row, "player") for number, row in rows if number.isdecimal()}
    unique = len(set(names.values())) == len(names)
    if not (numbers and unique and all(map(names.get, numbers))):
        return False
    for each in content.records:
        each.white = replace(each.white, name=names.get(each.white.name, each.white.name))
        each.black = replace(each.black, name=names.get(each.black.name, each.black.name))
    return True


def _lend_ratings(content: Content, tables: Sequence[Section]) -> list[Section]:
    listed: dict[str, dict[Player, Section]] = defaultdict(dict)
    for table in tables:
        for row in table.rows:
            try:
                player = details.player(table, row, table.get(row, "player"), "")
            except InputError:
                continue  # no row of a player; one who stays unrated is named in the answer
            if player.name and player.rating:
                listed[name_key(player.name)][player] = table
    used: dict[int, Section] = {}
    doubtful: dict[str, None] = {}

    def completed(player: Player) -> Player:
        rows = {} if player.rating else listed.get(name_key(player.name), {})
        fitting = [row for row in rows if not (player.id and row.id) or player.id == row.id]
        if len({row.rating for row in fitting}) > 1:
            doubtful[player.name] = None
            return player
        for row in fitting:
            player, used[id(rows[row])] = player.completed(row), rows[row]
        return player

    for record in content.records if listed else ():
        record.white, record.black = completed(record.white), completed(record.black)
    content.tournaments = [
        replace(each, players=tuple(map(completed, each.players))) for each in content.tournaments
    ]
    content.notes += _notes([*used.values()], [*doubtful])
    return [*used.values()]


def _notes(used: Sequence[Section], doubtful: Sequence[str]) -> list[Note]:
    return [
        *Note.listing(
            "ratings_from_list",
            Message(
                "Where the games give no rating, it comes from the file's table of "
                "players: {items}."
            ),
            [table.place(table.heading) for table in used],
        ),
        *Note.listing(
            "listed_twice",
            Message("The file lists several ratings under these names, so none is used: {items}."),
            doubtful,
        ),
        *(note for table in used for note in table.findings.notes()),
    ]

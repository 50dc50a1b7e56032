"""A file's standings or list of players, which give their ratings to games that have none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.identity import name_key
from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.content import Content
from elocalc.readers.tables import details
from elocalc.readers.tables.sections import Section


def is_list_of_players(table: Section) -> bool:
    return table.has("player") and table.has("rating") and not table.doubt


def lend_ratings(content: Content, tables: Sequence[Section]) -> list[Section]:
    """Completes the content's unrated players, and gives the tables that did so."""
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
        *fields.listing(
            "ratings_from_list",
            "Where the games give no rating, it is taken from the file's table of players: {}.",
            [table.place(table.heading) for table in used],
        ),
        *fields.listing(
            "listed_twice",
            "The file lists several ratings under these names, so none is taken: {}.",
            doubtful,
        ),
        *(note for table in used for note in table.findings.notes()),
    ]

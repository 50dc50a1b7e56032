"""An arbiter's corrections to single players, which win over every other source."""

from collections import defaultdict
from collections.abc import Sequence

from elocalc.analysis.event.notes import named
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.tournament import Player, PlayerRow, Tournament
from elocalc.service.event import data
from elocalc.service.event.table import Matches, matched, with_row
from elocalc.systems.system import System

SOURCE = "correction"
NO_TITLE = "none"  # as a title, it takes away the one that another source gives
NAMESAKE = "namesake"  # in a row: which of the players with that name, by `namesake_numbers`


def namesake_numbers(players: Sequence[Player]) -> list[int]:
    """1, 2 and so on, from the highest rated, for those whom no ID tells apart. 0 for the rest."""
    alike: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index in sorted(range(len(players)), key=lambda at: -(players[at].rating or 0)):
        alike[players[index].name, players[index].id].append(index)
    numbers = {at: n for each in alike.values() if each[1:] for n, at in enumerate(each, 1)}
    return [numbers.get(index, 0) for index in range(len(players))]


def _matched(
    tournament: Tournament, rows: Sequence[PlayerRow], numbers: Sequence[str]
) -> dict[int, PlayerRow]:
    """Each corrected player's row, by their index. `numbers` are the rows' `NAMESAKE`s."""
    found, _ = matched(tournament, [row for row, n in zip(rows, numbers, strict=True) if not n])
    players = tournament.players
    places = {(players[at].name, str(n)): at for at, n in enumerate(namesake_numbers(players))}
    for row, number in zip(rows, numbers, strict=True):
        if (row.name, number) in places:
            found[places[row.name, number]] = row
    return found


def match_corrections(given: object, tournament: Tournament, system: System) -> Matches:
    field = data.CORRECTIONS.name
    typed = data.parse_rows(given, field)
    numbers = [row.pop(NAMESAKE, "") for row in typed]
    without_title = {line for line, row in enumerate(typed, 1) if row.get("title") == NO_TITLE}
    try:
        rows = data.player_rows(typed, field, system.name)
        found = _matched(tournament, rows, numbers)
        read = {i: with_row(tournament.players[i], r, system, SOURCE) for i, r in found.items()}
    except InputError as error:
        raise data.placed(error, field) from None

    notes = []
    if names := [tournament.players[index].name for index in found]:
        notes.append(
            Note(
                "corrected",
                Message("You corrected {players}.", players=named(names)),
                {"players": names},
            )
        )
    used = {row.line for row in found.values()}
    if unused := [row.name for row in rows if row.line not in used]:
        text = Message(
            "The correction for {players} is not used. That name fits no player, or more than one.",
            "The corrections for {players} are not used. Each name fits no player, or more than "
            "one.",
            players=named(unused),
            count=len(unused),
        )
        notes.append(Note("correction_unused", text, {"players": unused}))
    untitled = [at for at, row in found.items() if row.line in without_title]
    return Matches(read, notes, untitled)

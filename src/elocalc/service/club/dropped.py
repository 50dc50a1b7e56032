"""A dropped file as a club's rows: its games in the order of rating, and its people."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from elocalc.lists import dates, reading
from elocalc.lists.faults import Faults, game_cells
from elocalc.model.change import Note
from elocalc.model.columns import BadRow, ColumnsError, TableLayout
from elocalc.model.errors import InputError
from elocalc.model.inputs import parse_inputs
from elocalc.model.numbers import plural
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Person, Player, Reading, Tournament
from elocalc.readers.content import NoGamesError
from elocalc.readers.player_table import PlayerTable, read_player_table
from elocalc.readers.source import Source
from elocalc.readers.tables.game_list import NO_COLOURS
from elocalc.service.club import games, rating
from elocalc.service.club.document import CORE, DETAILS, SIDES, Club, Record
from elocalc.service.rate_list import READING

_ASKED_INSTEAD = ("near_duplicate_names", "date_assumed", "ratings_vary", "columns_read")
_START_RATINGS = Note(
    "start_ratings",
    "A new member's rating on the sheet of members is taken as the one before their first game.",
)
_NO_DATE = "This game has no date, but others have. Give it one."


@dataclass
class Dropped:
    """Typed results are one too, with no name."""

    name: str = ""
    layout: str = ""  # its format and headings, by which it is known under another name
    games: list[Record] = field(default_factory=list)  # the date is empty if the file has none
    places: list[tuple[str, int | None]] = field(default_factory=list)  # each game's sheet and line
    people: dict[str, Record] = field(default_factory=dict)  # what it tells of each, by spelling
    listed: dict[str, Record] = field(default_factory=dict)  # the same, from a table of members
    notes: list[Note] = field(default_factory=list)
    tables: Sequence[TableLayout] = ()


def read_dropped(club: Club, source: Source, typed: Mapping[str, str]) -> Dropped:
    """`typed` may hold the options for a file that is misread."""
    options = parse_inputs(READING, typed) | {"system": rating.system_of(club).name}
    try:
        read = _read_games(club, source, options)
    except NoGamesError:
        if not (table := _members_table(source, options, alone=True)).rows:
            raise
        read = Reading(source.name, "table", notes=table.notes)
    else:
        sheets = {game.source for each in read.tournaments for game in each.pairings}
        table = _members_table(source, options) if source.name not in sheets else PlayerTable(())
        if any(f"{source.name}, sheet {each.sheet}" in sheets for each in table.tables):
            table = PlayerTable(())  # a crosstable, whose ratings come with its games
    layout = " ".join([read.format, *(read.tables[0].headings if read.tables else ())])
    dropped = Dropped(source.name, layout, tables=read.tables)
    spelt = _spellings(club, read.people)
    _add_games(dropped, club, read, spelt)
    listed = {at: Person(row.name, row.id) for at, row in enumerate(table.rows)}
    for name, row in zip(_spellings(club, listed).values(), table.rows, strict=True):
        cells = {**row.inputs, "rating": row.rating, "id": row.id, "as_of": row.as_of}
        dropped.listed[name] = _facts(cells)
    known = club.spellings()
    told = [*read.notes, *(note for each in read.tournaments for note in each.notes)]
    unused = (*_ASKED_INSTEAD, *("sheets_skipped", "ratings_from_list") * bool(table.rows))
    if dropped.games and any(e.get("rating") for n, e in dropped.listed.items() if n not in known):
        told.append(_START_RATINGS)
    dropped.notes = [n for n in dict.fromkeys(told + dropped.notes) if n.code not in unused]
    return dropped


def _read_games(club: Club, source: Source, options: Record) -> Reading:
    bad_rows: list[BadRow] = []
    # Each known spelling stays as it is, so that a split can take its games along.
    apart = {name: name for name in club.spellings()}
    read = reading.read_games([source], aliases=apart, bad_rows=bad_rows, **options)
    for error in (*(each.error for each in bad_rows), *read.faults):
        more = f" {plural(len(bad_rows) - 1, 'other row')} cannot be read either."
        message = error.message + more * (len(bad_rows) > 1)
        fault = ColumnsError(message, error.field, source=error.source, line=error.line)
        raise fault.about(next(iter(read.tables), None))
    return read


def _members_table(source: Source, options: Record, *, alone: bool = False) -> PlayerTable:
    try:
        return read_player_table(source, encoding=options.get("encoding"), system=options["system"])
    except InputError as error:
        if error.line and (alone or error.field != "file"):
            raise
        return PlayerTable(())


def _facts(cells: Mapping[str, object]) -> Record:
    return {name: str(cells[name]) for name in rating.FACTS if cells.get(name)}


def _spellings(club: Club, people: Mapping[int, Person]) -> dict[int, str]:
    """A name for each that is theirs alone. An ID sets a namesake apart, or finds a member."""
    known = club.spellings()
    ids = {each["name"]: each.get("id", "") for each in club.members}
    owners = {id: name for name, id in ids.items() if id}
    spelt: dict[int, str] = {}
    taken: set[str] = set()
    for number, person in people.items():
        name, owner = person.name, owners.get(person.id)
        member = known.get(name, name)
        if person.unknown:
            name = "NN"
        elif owner and (name in taken or (name in known and member != owner)):
            name = owner
        elif name in taken or (not owner and person.id and ids.get(member)):
            name = f"{name} ({person.id or number + 1})"
        spelt[number] = name
        taken.add(name)
    return spelt


def _add_games(dropped: Dropped, club: Club, read: Reading, spelt: Mapping[int, str]) -> None:
    try:
        dated = dates.with_dates(read.tournaments, None, None, Faults(skip=False))
    except InputError as error:
        raise InputError(_NO_DATE, "date", source=error.source, line=error.line) from None
    pairings = list(_in_order(dated.tournaments))
    played = [e for e in pairings if e[1].black is not None and e[1].result is not Score.PENDING]
    faults = games.day_faults(club, (g.on for _, g in played if g.on and dated.known))
    for tournament, game in played:
        if game.on and game.on in faults:
            raise InputError(faults[game.on], "date", source=game.source, line=game.line)
        cells = dict(game_cells(tournament, game))
        for side, index in zip(SIDES, (game.white, game.black or 0), strict=True):
            player = tournament.players[index]
            name = cells[side] = spelt[player.person or 0]
            if not player.unknown:
                start = cells.pop(f"{side}_rating", None)
                if start or name not in dropped.people:
                    dropped.people[name] = _told(player, start) | dropped.people.get(name, {})
        if tournament.starting_list:
            cells.setdefault("event", game.source.rpartition(".")[0] or game.source)
        cells |= {"result": games.NOT_RATED} if game.result is Score.NOT_RATED else {}
        cells |= {} if game.coloured else {"remark": NO_COLOURS}
        cells |= {} if dated.known else {"date": ""}
        dropped.games.append({name: cells[name] for name in (*CORE, *DETAILS) if name in cells})
        dropped.places.append((game.source, game.line))
    if unplayed := len(pairings) - len(played):
        text = f"Left out, as a bye or still to play: {plural(unplayed, 'row')}."
        dropped.notes.append(Note("unplayed_rows", text, {"rows": unplayed}))


def _told(player: Player, start: str | None) -> Record:
    cells = {"rating": start, "id": player.id, "born": player.born, "k": player.k}
    return _facts(cells | {"games_played": player.games})


def _in_order(tournaments: Sequence[Tournament]) -> Iterator[tuple[Tournament, Pairing]]:
    """As the file has them within each day; a tournament's report goes by its rounds."""
    every = [(each, game) for each in tournaments for game in each.pairings]
    sheets = {name: at for at, name in enumerate(dict.fromkeys(g.source for _, g in every))}

    def place(pair: tuple[Tournament, Pairing]) -> tuple[date, str, int, int]:
        tournament, game = pair
        within = game.round if tournament.starting_list else game.line
        return game.on or date.min, game.time, sheets[game.source], within or 0

    return iter(sorted(every, key=place))

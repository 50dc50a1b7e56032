"""A file as an arrival at a club: its games in the order of rating, and its people."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from elocalc.lists import dates, reading
from elocalc.lists.faults import Faults, game_cells, result_text
from elocalc.model.change import Note
from elocalc.model.columns import BadRow, ColumnsError
from elocalc.model.errors import InputError
from elocalc.model.identity import id_kind, without_id
from elocalc.model.inputs import parse_inputs
from elocalc.model.message import Message
from elocalc.model.score import Score
from elocalc.model.tournament import IN_SHEET, Pairing, Player, PlayerRow, Reading, Tournament
from elocalc.readers.content import OTHER, NoGamesError
from elocalc.readers.source import Source
from elocalc.readers.tables.game_list import NO_COLOURS
from elocalc.service.club import games, member_sheet, rating
from elocalc.service.club.arrival import Arrival, Entrant
from elocalc.service.club.document import CORE, DETAILS, ESTIMATED, SIDES, Club, Record, with_merged
from elocalc.service.rate_list import READING
from elocalc.systems.registry import SYSTEMS

START = "start"  # the answer and the setting that name the column of start ratings

_ASKED_INSTEAD = ("near_duplicate_names", "date_assumed", "ratings_vary", "columns_read")
_OF_MEMBER_SHEETS = ("sheets_skipped", "ratings_from_list", "listed_twice", "rating_chosen")

Row = tuple[str, int | None, int | None]  # a game's sheet, line and round


def read_file(club: Club, source: Source, typed: Mapping[str, Any]) -> Arrival:
    """`typed` may hold the options for a file that is misread, and the answer `START`."""
    system = rating.system_of(club).name
    options: Record = parse_inputs(READING, typed) | {"system": system}
    encoding, picks = options.get("encoding"), options.get("columns", {})
    tables, faults = member_sheet.find_tables(source, system, encoding, picks)
    try:
        read = _read_games(club, source, options)
    except NoGamesError:
        if faults:
            raise faults[0] from None
        sheets = member_sheet.read_json_list(source, system, encoding)
        if not (tables or sheets.rows):
            raise
        read = Reading(source.name, "table")
    else:
        # A crosstable's ratings come with its games.
        played_in = {game.source for each in read.tournaments for game in each.pairings}
        tables = [each for each in tables if _place(source, each.layout.sheet) not in played_in]
        sheets = member_sheet.MemberSheets()
        for fault in faults:
            if fault.field != "file" and not {source.name, fault.source} & played_in:
                raise fault
    if tables:
        answer = typed.get(START) or str(club.settings.get(START, ""))
        has_games = bool(read.tournaments)
        sheets = member_sheet.read_members(tables, system, picks, answer, has_games=has_games)
    layout = " ".join([read.format, *(read.tables[0].headings if read.tables else ())])
    of_members = {(each.sheet, each.line) for each in sheets.tables}
    of_games = [each for each in read.tables if (each.sheet, each.line) not in of_members]
    arrival = Arrival(source.name, layout, tables=[*of_games, *sheets.tables], sheets=sheets)
    keys = _add_people(arrival, read, sheets.rows)
    _add_games(arrival, club, read, keys, _marks(club, source, options, read))
    told = [*read.notes, *(note for each in read.tournaments for note in each.notes)]
    if any(note.code == "ratings_from_list" for note in told):
        # The reader lent its own choice of the members' ratings, where the review makes another.
        for entrant in arrival.entrants.values():
            if entrant.listed is not None:
                entrant.facts.pop("rating", None)
    unused = (*_ASKED_INSTEAD, *_OF_MEMBER_SHEETS * bool(sheets.rows))
    notes = dict.fromkeys([*told, *sheets.notes, *arrival.notes])
    arrival.notes = [note for note in notes if note.code not in unused]
    return arrival


def _place(source: Source, sheet: str) -> str:
    return source.name + IN_SHEET + sheet if sheet else source.name


def _read_games(club: Club, source: Source, options: Record) -> Reading:
    bad_rows: list[BadRow] = []
    # Each known spelling stays as it is, so that a split can take its games along.
    apart = {name: name for name in club.spellings()}
    shared = {e["called"] for each in club.members for e in with_merged(each) if "called" in e}
    apart |= {name + OTHER: name + OTHER for name in shared}
    read = reading.read_games(
        [source], aliases=apart, namesakes=shared, bad_rows=bad_rows, **options
    )
    for error in (*(each.error for each in bad_rows), *read.faults):
        cause, advice = error.cause, error.page_advice
        fault = ColumnsError(
            cause, error.field, source=error.source, line=error.line, advice=advice
        )
        raise fault.about(next(iter(read.tables), None))
    return read


def _marks(club: Club, source: Source, options: Record, read: Reading) -> dict[Row, Record]:
    """The cells that make a row a friendly or a fast game, since the club may change its system.

    A table's remarks and titles are read only as far as the system has a rule for them.
    """
    if read.format != "table" or not read.tournaments:
        return {}
    has_speeds = bool(rating.system_of(club).speeds)
    other = next(s for s in SYSTEMS.values() if bool(s.speeds) != has_speeds and not s.by_speed)
    # The same columns of ratings, whoever's they are.
    columns = {c.role: c.heading for t in read.tables for c in t.columns if "rating" in c.role}
    columns |= options.get("columns") or {}
    try:
        again = _read_games(club, source, options | {"system": other.name, "columns": columns})
    except InputError:
        return {}
    strict, lenient = (read, again) if has_speeds else (again, read)
    played = {_row(game): game for each in lenient.tournaments for game in each.pairings}
    marks = {}
    for tournament in strict.tournaments:
        told = dict(game_cells(tournament, tournament.pairings[0])) if tournament.pairings else {}
        of_event = {name: told[name] for name in ("time_control", "kind") if name in told}
        for game in tournament.pairings:
            counted = played.get(_row(game), game)
            is_friendly = game.result is Score.NOT_RATED and dates.is_played(counted)
            friendly = {"result": result_text(counted), "kind": "friendly"} if is_friendly else {}
            marks[_row(game)] = of_event | friendly
    return marks


def _row(game: Pairing) -> Row:
    return game.source, game.line, game.round


def _facts(cells: Mapping[str, object]) -> Record:
    return {name: str(cells[name]) for name in rating.FACTS if cells.get(name)}


def _add_people(arrival: Arrival, read: Reading, rows: Sequence[PlayerRow]) -> dict[int, str]:
    """One entrant for a member's rows and their games. Returns the key of each of the people."""
    by_name: dict[str, list[str]] = defaultdict(list)
    by_id: dict[str, str] = {}

    def fitting(name: str, id: str) -> list[str]:
        """The listed entrants who have this ID, or this name and no other ID of its kind."""
        if (owner := by_id.get(id or name)) and name in (id or name, arrival.entrants[owner].name):
            return [owner]
        ids = {key: arrival.entrants[key].id for key in by_name.get(name, ())}
        return [key for key, own in ids.items() if not (id and own and id_kind(id) == id_kind(own))]

    for row in rows:
        name = without_id(row.name, row.id)
        facts = _facts({**row.inputs, "rating": row.rating, "id": row.id, "as_of": row.as_of})
        if len(keys := fitting(name, row.id)) != 1:
            keys = [arrival.add(Entrant(name))]
            by_name[name] += keys
        entrant = arrival.entrants[keys[0]]
        entrant.listed = facts | (entrant.listed or {})
        by_id |= {row.id: keys[0]} if row.id else {}
    in_reports = {p.person for t in read.tournaments if t.starting_list for p in t.players}
    found: dict[int, str] = {}
    used: set[str] = set()
    for number, person in read.people.items():
        if person.unknown:
            found[number] = "NN"
            continue
        if person.name.endswith(OTHER):
            continue
        keys = fitting(person.name, person.id)
        is_listed = len(keys) == 1 and keys[0] not in used
        found[number] = keys[0] if is_listed else arrival.add(Entrant(person.name))
        used.add(found[number])
        entrant = arrival.entrants[found[number]]
        entrant.facts |= _facts({"id": person.id})
        entrant.is_one_person = bool(person.id or number in in_reports or person.name in by_id)
    # Where a name meets itself, both sides bear it, and the review asks which is which.
    by_bare_name = {
        read.people[at].name: key for at, key in found.items() if not read.people[at].id
    }
    for number in read.people.keys() - found.keys():
        found[number] = by_bare_name[read.people[number].name.removesuffix(OTHER)]
    return found


def _add_games(
    arrival: Arrival,
    club: Club,
    read: Reading,
    keys: Mapping[int, str],
    marks: Mapping[Row, Record],
) -> None:
    dated = dates.with_dates(read.tournaments, None, None, Faults(skip=False))
    stated = {game.on for each in read.tournaments for game in each.pairings}
    in_rounds = {game.round for each in read.tournaments for game in each.pairings}
    is_one_date = len(stated) == 1 and len(in_rounds) > 1  # which may stand for weeks of play
    undated = {
        (number, game.round)
        for number, each in enumerate(read.tournaments)
        for game in each.pairings
        if not game.on or is_one_date
    }
    pairings = list(_in_order(dated.tournaments))
    played = [e for e in pairings if e[1].black is not None and e[1].result is not Score.PENDING]
    faults = games.day_faults(club, (game.on for _, game in played if game.on and dated.known))
    seen: set[tuple[int, int]] = set()  # a tournament's players, who tell the same at each game
    for number, game in played:
        tournament = dated.tournaments[number]
        if game.on and game.on in faults:
            raise InputError(faults[game.on], "date", source=game.source, line=game.line)
        cells = dict(game_cells(tournament, game))
        for side, index in zip(SIDES, (game.white, game.black or 0), strict=True):
            player = tournament.players[index]
            cells[side] = keys[player.person or 0]
            if not player.unknown:
                entrant, start = arrival.entrants[cells[side]], cells.pop(f"{side}_rating", None)
                if "rating" not in entrant.facts and (start or (number, index) not in seen):
                    seen.add((number, index))
                    entrant.facts = _told(player, start) | entrant.facts
        if tournament.starting_list:
            cells.setdefault("event", game.source.rpartition(".")[0] or game.source)
        cells |= {"result": games.NOT_RATED} if game.result is Score.NOT_RATED else {}
        cells |= marks.get(_row(game), {})
        cells |= {} if game.coloured else {"remark": NO_COLOURS}
        row = {name: cells[name] for name in (*CORE, *DETAILS) if name in cells}
        if not dated.known:
            row["date"] = ""
        elif (number, game.round) in undated:
            row["dated"] = ESTIMATED
        arrival.games.append(row)
        arrival.places.append((game.source, game.line))
    if unplayed := len(pairings) - len(played):
        text = Message(
            "{count} row is left out, as it is a bye or is still to be played.",
            "{count} rows are left out, as they are byes or are still to be played.",
            count=unplayed,
        )
        arrival.notes.append(Note("unplayed_rows", text, {"rows": unplayed}))


def _told(player: Player, start: str | None) -> Record:
    cells = {"rating": start, "born": player.born, "k": player.k, "games_played": player.games}
    return _facts(cells | {"index": player.index})


def _in_order(tournaments: Sequence[Tournament]) -> Iterator[tuple[int, Pairing]]:
    """As the file has them within each day; a tournament's report goes by its rounds."""
    every = [(number, game) for number, each in enumerate(tournaments) for game in each.pairings]
    sheets = {name: at for at, name in enumerate(dict.fromkeys(g.source for _, g in every))}

    def place(pair: tuple[int, Pairing]) -> tuple[date, str, int, int]:
        number, game = pair
        within = game.round if tournaments[number].starting_list else game.line
        return game.on or date.min, game.time, sheets[game.source], within or 0

    return iter(sorted(every, key=place))

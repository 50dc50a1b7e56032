"""A list of games: a row has White and Black, or a winner and a loser, and the result."""

import sys
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from operator import itemgetter

from elocalc.model.columns import DETAILS, BadRow
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.score import Score
from elocalc.model.tournament import Player
from elocalc.readers import results
from elocalc.readers.content import Content
from elocalc.readers.games import GameRecord, Heading
from elocalc.readers.headings import SIDES
from elocalc.readers.results import SIGNS, Outcome, parse_game_result, tidy
from elocalc.readers.tables import details
from elocalc.readers.tables.game_rows import pass_over, whole_rows
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.roles.terms import LADDER
from elocalc.readers.tables.row_context import RowContext
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.whose_results import (
    OwnGame,
    WinnerColumn,
    named_winner,
    ratings_doubt_white,
    says_draw,
    side_by_other_cells,
    stated_side,
    whose_question,
)

NO_COLOURS = (
    "colours unknown"  # a remark, for a ladder's game in a list of White and Black  # as is
)

_DOUBLE_FORFEIT = (Score.FORFEIT_LOSS, Score.FORFEIT_LOSS)
_CHESS_COM_WORDS = ("resigned", "checkmated", "timeout", "abandoned")  # its data give White's
_FEWEST_IN_A_LOG = 3

_Game = tuple[Heading, Outcome, str, date | None, str, bool]  # as in `GameRecord`


def is_game_list(section: Section) -> bool:
    paired = all(section.has(side, f"{side}_id") for side in SIDES) and section.has("result")
    return paired or all(section.has(side, f"{side}_id") for side in LADDER)


def read_game_list(section: Section, event: Heading, bad_rows: list[BadRow] | None) -> Content:
    ladder = section.has("winner", "winner_id")
    sides = LADDER if ladder else SIDES
    games = _rows_of_games(section, sides, bad_rows)
    context = RowContext(section, event, games)
    winners = WinnerColumn(section, games)
    whites, blacks = (_side_reader(section, side) for side in sides)
    sheet, findings = section.sheet, section.findings

    def read_game(row: Row, white: Player, black: Player) -> _Game:
        outcome = _ladder(section, row) if ladder else _outcome(section, row, white, black, winners)
        result, heading, number, on, time = context.of(row, outcome[0])
        coloured = section.coloured and section.get(row, "remark") != NO_COLOURS
        return (
            heading,
            outcome if result is outcome[0] else (result, None),
            number,
            on,
            time,
            coloured,
        )

    # Many rows differ only in their players, so the rest of each is read once.
    known: dict[Hashable, _Game] = {}
    records, rows = [], []
    for row, key in zip(games, context.keys(games), strict=True):
        try:
            white, black = whites(row), blacks(row)
            if (game := known.get(key)) is None:
                noted, game = findings.count, read_game(row, white, black)
                # A result in words may be a player's name, and a note names its row.
                if (
                    not ladder
                    and section.get(row, "result")[:1].isdigit()
                    and findings.count == noted
                ):
                    known[key] = game
            heading, outcome, number, on, time, coloured = game
            if not (white.name and black.name):
                white, black = _present(white, outcome), _present(black, outcome)
        except InputError as error:
            pass_over(section, row, error, bad_rows)
            continue
        rows.append(row)
        records.append(
            GameRecord(row.line, heading, white, black, outcome, number, on, time, coloured, sheet)
        )
    if not (ladder or winners.is_headed or section.has("black_score")):
        _turn_own_scores(section, rows, records)
    return Content(records=records, notes=context.notes)


def _rows_of_games(
    section: Section, sides: Sequence[str], bad_rows: list[BadRow] | None
) -> list[Row]:
    """Each with a cell under every heading. The others go to `section.skipped`."""
    games: list[Row] = []
    first, second = (
        section.columns.get(side, section.columns.get(f"{side}_id", 0)) for side in sides
    )
    width = section.width
    for row in whole_rows(section, bad_rows):
        if len(row.cells) < width:
            row.cells += [""] * (width - len(row.cells))
        named = row.cells[first] or row.cells[second]
        (games if named and not section.is_remark(row) else section.skipped).append(row)
    return games


def _side_reader(section: Section, side: str) -> Callable[[Row], Player]:
    """A player's cells repeat from game to game, so each set of them is read once."""
    roles = [side, *(f"{side}_{detail}" for detail in DETAILS)]
    own_cells = itemgetter(*(section.columns[role] for role in roles if section.has(role)))
    known: dict[Hashable, Player] = {}

    def read(row: Row) -> Player:
        if (player := known.get(key := own_cells(row.cells))) is None:
            name = sys.intern(section.get(row, side, f"{side}_id"))
            if name and not (name.strip("-–— ") or section.get(row, f"{side}_rating").strip("0")):
                name = "bye"
            player = known[key] = details.player(section, row, name, f"{side}_")
        return player

    return read


def _outcome(
    section: Section, row: Row, white: Player, black: Player, winners: WinnerColumn
) -> Outcome:
    text, other = section.get(row, "result"), section.get(row, "black_score")
    if other and tidy(text) in SIGNS:  # each score has a column of its own
        text = f"{text}:{other}"
    elif other and (own := results.WORDS.get(meaning("results", text))):
        return own, None
    elif not text[:1].isdigit():
        named = text[1:] and text[0].isalpha() and not is_bye(text)
        if named and (score := named_winner(text, white.name, black.name)):
            return score, None
        met = not (is_bye(white.name) or is_bye(black.name))
        if (text or met) and (score := winners.whites_result(row)):
            return score, None
    outcome = parse_game_result(text)
    if outcome == _DOUBLE_FORFEIT and tidy(text)[::2] == "00":
        section.findings.add("double_forfeits", section.place(row))
    return outcome


def _ladder(section: Section, row: Row) -> Outcome:
    """The winner wins, unless another column says that the game was drawn or not played."""
    text, drawn = section.get(row, "result"), section.get(row, "draw")
    if drawn.strip("-–") and meaning("answers", drawn) != "no":
        return Score.DRAW, None
    if any(says_draw(section.get(row, role)) for role in ("result", "remark", "kind")):
        return Score.DRAW, None
    if says_draw(section.get(row, "winner")) and not section.get(row, "winner_rating"):
        advice = Message("Name both players, and mark the game in a column headed draw.")
        raise InputError(Message("This row names no winner."), "winner", advice=advice)
    for cell in (cell for at in section.other_columns for cell in row.cells[at : at + 1]):
        if any(map(says_draw, [cell, *fold(cell).split()[:40]])):
            cause = Message("{text} may mean that this game was drawn.", text=quote(cell))
            advice = Message("If so, write draw in a column headed result. If not, reword it.")
            raise InputError(cause, "result", advice=advice)
    if results.without_forfeit(text) == ("", True):
        return Score.FORFEIT_WIN, None
    if not text or meaning("results", text) in ("win", "loss"):
        return Score.WIN, None
    result, other = parse_game_result(text)
    reversed_ = result in (Score.LOSS, Score.FORFEIT_LOSS) and other is None  # Black won
    return result.opposite if reversed_ else result, other


def _present(player: Player, outcome: Outcome) -> Player:
    """An empty name is a bye only where the result says that no game was played."""
    if player.name or player.id:
        return player
    if outcome[0] in (Score.BYE, Score.FORFEIT_WIN, Score.FORFEIT_LOSS):
        return Player("bye")
    advice = Message("Fill it in, or write bye.")
    raise InputError(Message("A player's name is missing."), "file", advice=advice)


def _turn_own_scores(section: Section, rows: list[Row], records: list[GameRecord]) -> None:
    """A player who lists their own games may write 1 or `won` for their win with Black too."""
    owners = {records[0].white.name, records[0].black.name} if records else set()
    for record in records:
        if not (owners := owners & {record.white.name, record.black.name}):
            return
    side = stated_side(section)
    if len(owners) != 1 or side == "white" or is_bye(owner := owners.pop()):
        return
    games, turned = [], []
    for row, record in zip(rows, records, strict=True):
        text, points = section.get(row, "result"), record.outcome[0].points
        if points is None:
            continue
        with_black, written = record.black.name == owner, float(points)
        own, other = (record.black, record.white) if with_black else (record.white, record.black)
        whites = 1 - written if with_black else written
        either = side or tidy(text) in SIGNS or results.in_one_word(text)
        games.append(OwnGame(row, own.rating, other.rating, whites, written if either else whites))
        turned += [record] if games[-1].as_own != whites else []
    side = side or side_by_other_cells(section, games)
    if turned and not side:
        texts = {fold(section.get(game.row, "result")) for game in games}
        plain = texts.isdisjoint(_CHESS_COM_WORDS) and len(records) >= _FEWEST_IN_A_LOG
        if plain or ratings_doubt_white(games):
            raise whose_question(section, games)
    for record in turned if side == "own" else ():
        record.outcome = record.outcome[0].opposite, None

"""A list of games: a row has White and Black, or a winner and a loser, and the result."""

import sys
from collections.abc import Callable

from elocalc.model.columns import DETAILS, BadRow
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning, senses
from elocalc.model.names import fold
from elocalc.model.score import Score
from elocalc.model.tournament import Player
from elocalc.readers import results
from elocalc.readers.content import Content
from elocalc.readers.games import GameRecord, Heading
from elocalc.readers.headings import SIDES, label
from elocalc.readers.results import SIGNS, Outcome, parse_game_result, tidy
from elocalc.readers.tables import details
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.occasions import Occasions, pass_over, whole_rows
from elocalc.readers.tables.roles.terms import LADDER
from elocalc.readers.tables.sections import Section

NO_COLOURS = "colours unknown"  # a remark, for a ladder's game in a list of White and Black

_DOUBLE_FORFEIT = (Score.FORFEIT_LOSS, Score.FORFEIT_LOSS)


def is_game_list(section: Section) -> bool:
    paired = all(section.has(side, f"{side}_id") for side in SIDES) and section.has("result")
    return paired or all(section.has(side, f"{side}_id") for side in LADDER)


def read_game_list(section: Section, event: Heading, bad_rows: list[BadRow] | None) -> Content:
    ladder = section.has("winner", "winner_id")
    first, second = LADDER if ladder else SIDES
    games: list[Row] = []
    for row in whole_rows(section, bad_rows):
        named = section.get(row, first, f"{first}_id") or section.get(row, second, f"{second}_id")
        (games if named and not section.is_remark(row) else section.skipped).append(row)
    occasions = Occasions(section, event, games)
    read_white, read_black = _side_reader(section, first), _side_reader(section, second)
    sheet, remarked = section.sheet, section.has("remark")
    records = []
    for row in games:
        try:
            white, black = read_white(row), read_black(row)
            outcome = _ladder(section, row) if ladder else _outcome(section, row, white, black)
            if (result := occasions.as_remarked(row, outcome[0])) is not outcome[0]:
                outcome = result, None
            white, black = _present(white, outcome), _present(black, outcome)
            heading, number, on, time = occasions.of(row)
        except InputError as error:
            pass_over(section, row, error, bad_rows)
            continue
        coloured = section.coloured and not (remarked and section.get(row, "remark") == NO_COLOURS)
        records.append(
            GameRecord(row.line, heading, white, black, outcome, number, on, time, coloured, sheet)
        )
    if not ladder and _may_be_own_scores(section, games, records):
        section.findings.add("whites_score", quote(section.get(section.heading, "result")))
    results_heading = section.get(section.heading, "result")
    if label(results_heading).owner == "winner" and any(
        each.outcome[0] is Score.PENDING for each in records
    ):
        section.findings.add("no_winner", quote(results_heading))
    return Content(records=records, notes=occasions.notes)


def _side_reader(section: Section, side: str) -> Callable[[Row], Player]:
    """A player's cells repeat from game to game, so each set of them is read once."""
    roles = [side, *(f"{side}_{detail}" for detail in DETAILS)]
    places = [section.columns[role] for role in roles if section.has(role)]
    known: dict[tuple[str, ...], Player] = {}

    def read(row: Row) -> Player:
        cells, width = row.cells, len(row.cells)
        key = tuple([cells[at] if at < width else "" for at in places])
        if key not in known:
            name = sys.intern(section.get(row, side, f"{side}_id"))
            if name and not (name.strip("-–— ") or section.get(row, f"{side}_rating").strip("0")):
                name = "bye"
            known[key] = details.player(section, row, name, f"{side}_")
        return known[key]

    return read


def _outcome(section: Section, row: Row, white: Player, black: Player) -> Outcome:
    text, other = section.get(row, "result"), section.get(row, "black_score")
    if other and tidy(text) in SIGNS:  # each score has a column of its own
        text = f"{text}:{other}"
    elif other and (own := results.WORDS.get(meaning("results", text))):
        return own, None
    if text[:1].isalpha() and not is_bye(text) and (winner := _winner(text, white, black)):
        return winner, None
    outcome = parse_game_result(text)
    if outcome == _DOUBLE_FORFEIT and tidy(text)[::2] == "00":
        section.findings.add("double_forfeits", section.place(row))
    return outcome


def _winner(text: str, white: Player, black: Player) -> Score | None:
    """White's result, where the cell has the name of one player, or a part that is theirs alone."""
    words = set(fold(text).split())
    names = [set(fold(side.name).split()) for side in (white, black)]
    if text in (white.name, black.name):
        fits = [text == white.name, text == black.name]
    elif meaning("owners", text) or meaning("results", text):
        return None
    else:
        fits = [words == name for name in names]
        fits = fits if any(fits) else [words <= name for name in names]
    return None if fits[0] == fits[1] else Score.WIN if fits[0] else Score.LOSS


def _ladder(section: Section, row: Row) -> Outcome:
    """The winner wins, unless another column says that the game was drawn or not played."""
    text, drawn = section.get(row, "result"), section.get(row, "draw")
    if drawn.strip("-–") and meaning("answers", drawn) != "no":
        return Score.DRAW, None
    if any(_says_draw(section.get(row, role)) for role in ("result", "remark", "kind")):
        return Score.DRAW, None
    if _says_draw(section.get(row, "winner")) and not section.get(row, "winner_rating"):
        raise InputError("Name both players, and mark the game in a column headed draw.", "winner")
    if any(map(_says_draw, [*row.filled, *fold(row.text).split()[:40]])):
        section.findings.add("remarks_unused", f"{section.place(row)}, {quote(row.text)}")
    if results.without_forfeit(text) == ("", True):
        return Score.FORFEIT_WIN, None
    if not text or meaning("results", text) in ("win", "loss"):
        return Score.WIN, None
    result, other = parse_game_result(text)
    reversed_ = result in (Score.LOSS, Score.FORFEIT_LOSS) and other is None  # Black won
    return result.opposite if reversed_ else result, other


def _says_draw(text: str) -> bool:
    return tidy(text) in ("½", "=", "½-½") or (len(text) > 2 and "draw" in senses("results", text))


def _present(player: Player, outcome: Outcome) -> Player:
    """An empty name is a bye only where the result says that no game was played."""
    if player.name or player.id:
        return player
    if outcome[0] in (Score.BYE, Score.FORFEIT_WIN, Score.FORFEIT_LOSS):
        return Player("bye")
    raise InputError("A player's name is missing. Fill it in, or write bye.", "file")


def _may_be_own_scores(section: Section, games: list[Row], records: list[GameRecord]) -> bool:
    """A player who lists their own games may write 1 for their win with Black too."""
    if len(records) < 3 or section.has("black_score"):
        return False
    for name in {records[0].white.name, records[0].black.name}:
        if all(name in (each.white.name, each.black.name) for each in records):
            with_black = {each.line for each in records if each.black.name == name}
            texts = {tidy(section.get(row, "result")) for row in games if row.line in with_black}
            stated = "white" in section.get(section.heading, "result").lower()
            return bool(texts & {"0", "1"}) and not stated and not is_bye(name)
    return False

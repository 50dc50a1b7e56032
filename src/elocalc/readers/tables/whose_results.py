"""Whose a result is, where a table writes the winner, or does not say whose side comes first."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning, senses
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.readers import results
from elocalc.readers.headings import SIDES, label
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.words import settle

_CHANGE = re.compile(r"([+−-]?) ?[\d.,]*[1-9][\d.,]*")
_ELO_SCALE = 400


class WinnerColumn:
    """Results that name the winner's colour, in full or by its initial."""

    def __init__(self, section: Section, rows: Sequence[Row]) -> None:
        self._section = section
        self.is_headed = label(section.get(section.heading, "result")).owner == "winner"
        texts = set(section.column("result", rows))
        letters = settle("colours", [text for text in texts if len(text) < 3], section.languages)
        self._colours = {text: found[0] for text, found in letters.items() if len(found) == 1}
        # Under `Result`, W is a win unless the other letter is Black's, and no result.
        blacks = [text for text, side in self._colours.items() if side == "black"]
        if not self.is_headed and all(senses("results", text) for text in blacks):
            self._colours = {}
        self._writes_draws = any(map(self._is_draw, texts))

    def whites_result(self, row: Row) -> Score | None:
        """None where the cell is not of this kind. A draw is the same for both sides."""
        text = self._section.get(row, "result")
        if side := self._colours.get(text):
            return Score.WIN if side == "white" else Score.LOSS
        if (self.is_headed or self._colours) and self._is_draw(text):
            return Score.DRAW
        if self.is_headed and not text.strip("-–— "):
            return self._without_winner(row)
        return results.winning_colour(text) if text[:1].isalpha() else None

    def _is_draw(self, text: str) -> bool:
        return text not in self._colours and (says_draw(text) or "draw" in senses("results", text))

    def _without_winner(self, row: Row) -> Score:
        said = [text for at in self._section.other_columns for text in row.cells[at : at + 1]]
        if any(map(says_draw, said)):
            return Score.DRAW
        if self._writes_draws:
            return Score.PENDING
        raise InputError(
            Message("This game has no winner, so it may be a draw or still to play."),
            "result",
            advice=Message("Write draw, or * for a game to play."),
        )


def says_draw(text: str) -> bool:
    worded = len(text) > 2 and "draw" in senses("results", text)
    return worded or results.tidy(text) in ("½", "=", "½-½")


def may_name_the_winner(text: str) -> bool:
    """Whether a result may be a player's name, so that it cannot be read without its row."""
    if len(text) < 2 or not text[0].isalpha() or is_bye(text):
        return False
    return not (meaning("owners", text) or meaning("results", text) or results.winning_colour(text))


def named_winner(text: str, first: str, second: str) -> Score | None:
    """The first player's result, where the cell has one's name, or a part that is theirs alone."""
    words = set(fold(text).split())
    names = [set(fold(name).split()) for name in (first, second)]
    if text in (first, second):
        fits = [text == first, text == second]
    elif meaning("owners", text) or meaning("results", text):
        return None
    else:
        fits = [words == name for name in names]
        fits = fits if any(fits) else [words <= name for name in names]
    return None if fits[0] == fits[1] else Score.WIN if fits[0] else Score.LOSS


def stated_side(section: Section) -> str:
    """`own` or `white`, where the user or the heading says whose results they are."""
    for side in ("own", "white"):
        if f"{side}_result" in section.read_as:
            return side
    owner = label(section.get(section.heading, "result")).owner
    return owner if owner in ("own", SIDES[0]) else ""


class OwnGame(NamedTuple):
    """A game of the one player whom a table is about, with its score read in two ways."""

    row: Row
    rating: Number | None
    opponent: Number | None
    as_whites: float  # the player's score, if the result is White's
    as_own: float


def side_by_other_cells(section: Section, games: Sequence[OwnGame]) -> str:
    """`own` or `white`, where a column of rating changes, or of wins and losses, shows it."""
    telling = [game for game in games if game.as_own != game.as_whites]
    for at in section.other_columns if telling else ():
        derived = "derived" in label(section.heading.cells[at]).qualifiers
        cells = ["".join(game.row.cells[at : at + 1]) for game in games]
        signed = derived and any(text.startswith(("+", "-", "−")) for text in cells)
        won = [_is_win("".join(game.row.cells[at : at + 1]), signed=signed) for game in telling]
        if won == [game.as_own == 1 for game in telling]:
            return "own"
        if won == [game.as_whites == 1 for game in telling]:
            return "white"
    return ""


def _is_win(text: str, *, signed: bool) -> bool | None:
    if signed and (change := _CHANGE.fullmatch(text)):
        return change[1] in ("", "+")
    score = results.in_one_word(text)
    return None if score is None else score is Score.WIN


def ratings_doubt_white(games: Sequence[OwnGame]) -> bool:
    """Whether the player's rating moves as if the results were their own. `games` are in order."""
    rated = [game for game in games if game.rating and game.opponent]
    runs = [list(run) for _, run in groupby(rated, lambda game: game.rating)]
    own = whites = whites_after = 0
    for run, following in pairwise(runs):
        change = float(following[0].rating or 0) - float(run[0].rating or 0)
        by_own, by_white = (change * gain > 0 for gain in _gains(run))
        own += by_own and not by_white
        whites += by_white and not by_own
        # Sites give the rating after each game.
        by_own, by_white = (change * gain > 0 for gain in _gains(following[:1]))
        whites_after += by_white and not by_own
    return own > max(whites, whites_after)


def _gains(games: Sequence[OwnGame]) -> tuple[float, float]:
    """The points above expectation, if the results are the player's own and if they are White's."""
    gaps = (float(game.opponent or 0) - float(game.rating or 0) for game in games)
    expected = sum(1 / (1 + 10 ** (gap / _ELO_SCALE)) for gap in gaps)
    return sum(g.as_own for g in games) - expected, sum(g.as_whites for g in games) - expected


def whose_question(section: Section, games: Sequence[OwnGame]) -> InputError:
    row = next(game.row for game in games if game.as_own != game.as_whites)
    return InputError(
        Message(
            "The player had Black here, and {text} may be White's result or the player's own.",
            text=quote(section.get(row, "result")),
        ),
        "columns",
        line=row.line,
        advice=Message(
            "Give --columns white_result=#{place} or --columns own_result=#{place}.",
            place=section.columns["result"] + 1,
        ),
        page_advice=Message("Under Columns, say whose results they are."),
    )

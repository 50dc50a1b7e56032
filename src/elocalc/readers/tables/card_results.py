"""A card's colours and results, each column read as a whole."""

import re
from collections.abc import Sequence
from itertools import pairwise

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning
from elocalc.model.message import Message
from elocalc.model.score import PLAYED, Score, parse_score
from elocalc.readers import results
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.scores import halves
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.whose_results import WinnerColumn, named_winner, stated_side
from elocalc.readers.tables.words import settle

_COLOUR_FIRST = re.compile(r"([^\W\d½]) ?([01½=+?-].*)")
_FORFEIT = re.compile(r"(?:-|^)([01])(?:k|ff?|r)|\(([+-])\)")
_NO_GAME = re.compile(r"-([01½])")
_SENSES = {score: sense for sense, score in results.WORDS.items()}
_WINNERS = {"own": Score.WIN, "opponent": Score.LOSS}
_BY_HALVES = {score.half_points: score for score in PLAYED}


class CardResults:
    """`colour` is the player's own in every game that the file gives none for."""

    def __init__(self, section: Section, rows: Sequence[Row], colour: str | None) -> None:
        self._section, self._colour = section, colour or ""
        written = {section.get(row, "result") for row in rows}
        marked = {found[1] for text in written if (found := _COLOUR_FIRST.fullmatch(text))}
        letters = marked | {section.get(row, "colour") for row in rows}
        self._colours = settle("colours", letters, section.languages)
        self._colour_first = any(letter in self._colours for letter in marked)
        words = {results.without_forfeit(text)[0] for text in written}
        figures = (results.SIGNS.get(results.tidy(text)) for text in written)
        taken = [_SENSES[score] for score in figures if score in _SENSES]
        self._signs = _signs_as_results(section, rows)
        self._words = settle("results", words, section.languages, taken)
        self._own_first = stated_side(section) == "own"
        self._by_points = {} if stated_side(section) else self._from_points(rows)
        self._winners = WinnerColumn(section, rows)

    def read(self, row: Row, *, has_opponent: bool) -> tuple[Score, str]:
        """The result from the owner's side, and the owner's colour."""
        text, letter = self._cells(row)
        colours = self._colours_of(row, letter)
        colour = colours[0] if len(colours) == 1 else ""
        if id(row) in self._by_points:
            return self._by_points[id(row)], colour
        if not self._colour_first and (winner := self._by_winner(row, text, colour, letter)):
            return winner, colour
        if outcome := results.both_sides(text):
            white, black = outcome[0], outcome[1] or outcome[0].opposite
            if results.tidy(text)[::2] == "00":
                self._section.findings.add("double_forfeits", self._section.place(row))
            if self._own_first:
                return white, colour
            if white is not black and white.points is not None and not colour:
                raise _whose_win(text, letter)
            return black if colour == "black" else white, colour
        return self._own(text, has_opponent=has_opponent), colour

    def is_by_colour(self, row: Row) -> bool:
        """Whether the row's result is such as `1-0`, and was read by the player's colour alone."""
        return id(row) not in self._by_points and bool(results.both_sides(self._cells(row)[0]))

    def _by_winner(self, row: Row, text: str, colour: str, letter: str) -> Score | None:
        """The owner's result, where the cell names the winner: by colour, by name or as `me`."""
        opponent = self._section.get(row, "opponent")
        if is_bye(opponent):
            return None
        if white := self._winners.whites_result(row):
            if white is not white.opposite and not colour:
                raise _whose_win(text, letter)
            return white.opposite if colour == "black" else white
        if not self._winners.is_headed:
            return None
        named = named_winner(text, self._section.get(row, "player"), opponent)
        return named or _WINNERS.get(meaning("owners", text))

    def _cells(self, row: Row) -> tuple[str, str]:
        """The result and the colour, which may share a cell: `w 1`."""
        text = self._section.get(row, "result")
        if self._colour_first:
            if (found := _COLOUR_FIRST.fullmatch(text)) and found[1] in self._colours:
                return found[2], found[1]
            if meaning("colours", text):  # a lone `w` is White in a game to play, and no win
                return "", text
        return text, self._section.get(row, "colour").strip("-–—? ")

    def _colours_of(self, row: Row, letter: str) -> list[str]:
        if not letter:
            return [each for each in [row.colour or self._colour] if each]
        found = self._colours.get(letter) or settle("colours", [letter], ["en"]).get(letter, [])
        # The option also says what a letter of two meanings stands for, if it is the only one.
        settled = len(found) != 1 and self._colour and len(self._colours) <= 1
        return [self._colour] if settled else found

    def _own(self, text: str, *, has_opponent: bool) -> Score:
        plain = results.tidy(text)
        rest, forfeit = results.without_forfeit(text)
        if has_opponent and plain in self._signs:
            return self._signs[plain]
        if found := _FORFEIT.search(plain):
            return Score.FORFEIT_WIN if (found[1] or found[2]) in "+1" else Score.FORFEIT_LOSS
        if (is_bye(text) and not forfeit) or (_NO_GAME.fullmatch(plain) and not has_opponent):
            return Score.ABSENT if "½" in plain or "0" in plain else Score.BYE
        if results.looks_like_date(text):
            raise results.turned_into_date(text)
        senses = self._words.get(rest, [])
        if len(senses) > 1:
            cause = Message(
                "{text} means different results in different languages.", text=quote(text)
            )
            raise InputError(cause, "result", advice=Message("Write 1, 0.5 or 0."))
        if forfeit and not rest:
            cause = Message("{text} does not say whose forfeit it is.", text=quote(text))
            raise InputError(cause, "result", advice=Message("Write + for a win or - for a loss."))
        score = results.WORDS[senses[0]] if senses else results.SIGNS.get(results.tidy(rest))
        score = score or parse_score(text)
        return results.forfeited(score) if forfeit else score

    def _from_points(self, rows: Sequence[Row]) -> dict[int, Score]:
        """Where a points column shows that `1-0` is not what the colours make of it, or there
        are no colours to tell: the results that it gives, game by game or as a running score."""
        section = self._section
        points = [halves(section.get(row, "points")) for row in rows]
        outcomes = [results.both_sides(self._cells(row)[0]) for row in rows]
        played = [at for at, each in enumerate(outcomes) if each and each[0] in PLAYED]
        if not played or any(points[at] is None for at in played):
            return {}
        first = [outcome[0].half_points or 0 for at in played if (outcome := outcomes[at])]
        totals = [0]
        for each in points:
            totals.append(totals[-1] if each is None else each)
        steps = [later - earlier for earlier, later in pairwise(totals)]
        possible = {
            scores
            for column in (points, steps)
            for scores in [tuple(column[at] for at in played)]
            if all(own in (one, 2 - one) for own, one in zip(scores, first, strict=True))
        }
        colours = [self._colours_of(rows[at], self._cells(rows[at])[1]) for at in played]
        as_read = tuple(
            one if one == 1 or colour == ["white"] else 2 - one if colour == ["black"] else None
            for one, colour in zip(first, colours, strict=True)
        )
        # Vega gives the score before each game, which says nothing of the last.
        before = zip(played, as_read, strict=True)
        lags = not points[0] and all(steps[at + 1 : at + 2] in ([], [own]) for at, own in before)
        if as_read in possible or not possible or (lags and None not in as_read):
            return {}
        if len(possible) > 1:
            possible &= {tuple(first)} if None not in as_read else set()
        if not possible:
            return {}
        section.findings.add("results_from_points", quote(section.get(section.heading, "points")))
        pairs = zip(played, possible.pop(), strict=True)
        return {id(rows[at]): _BY_HALVES[own] for at, own in pairs}


def _signs_as_results(section: Section, rows: Sequence[Row]) -> dict[str, Score]:
    """`+ = -` are a card's wins, draws and losses, if it would otherwise be one of forfeits."""
    met = [row for row in rows if section.get(row, "opponent_rating")]
    written = [results.tidy(section.get(row, "result")) for row in met]
    signs = [each for each in written if each in ("+", "-")]
    if "+" not in signs or len(signs) < 2 or not set(written) <= {"+", "-", "=", "½", "", "?"}:
        return {}
    section.findings.add("signs_as_results", quote(section.get(section.heading, "result")))
    return {"+": Score.WIN, "-": Score.LOSS}


def _whose_win(text: str, letter: str) -> InputError:
    result, colour = quote(text), quote(letter)
    if len(letter) > 3:
        cause = Message(
            "{colour} is not a colour, so {result} does not say whose win it is.",
            colour=colour,
            result=result,
        )
        return InputError(cause, "colour", advice=Message("Write white or black."))
    cause = Message("{result} does not say whose win it is.", result=result)
    if letter:
        cause = Message(
            "{result} does not say whose win it is, and {colour} could be either colour.",
            colour=colour,
            result=result,
        )
    return InputError(
        cause,
        "colour",
        advice=Message(
            "Give the player's colour (--colour), write white or black in a colour column, "
            "or write the results as 1, 0.5 and 0."
        ),
        page_advice=Message(
            "Choose your colour, write white or black in a colour column, "
            "or write the results as 1, 0.5 and 0."
        ),
    )

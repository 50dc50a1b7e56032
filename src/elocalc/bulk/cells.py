"""Columns of text, read by the same parsers as single values, each distinct value once."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.periods import day_number
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.score import Score
from elocalc.readers import fields
from elocalc.readers.dates import read_days
from elocalc.readers.results import Outcome, parse_game_result
from elocalc.readers.tables.grid import cell

Errors = dict[int, InputError]  # by place in the column

NO_DAY = np.iinfo(np.int32).min
NOT_RATED = "not rated"
# A game that no system rates has a negative outcome: ~ its place among these reasons.
UNPLAYED = ("pending", "forfeit", "bye", "not_rated", "unrated_opponent")

_REASONS = {
    Score.PENDING: "pending",
    Score.FORFEIT_WIN: "forfeit",
    Score.FORFEIT_LOSS: "forfeit",
    Score.BYE: "bye",
    Score.ABSENT: "bye",
    Score.NOT_RATED: "not_rated",
}
_NEVER_ZERO = ("k", "born", "peak")  # lists write 0 for "not known"
_PLAIN_NUMBER = r"^(?:[1-9][0-9]{1,3}|0)(?:\.[0-9]+)?$"  # 1.500 could be thousands
_PLAIN_NAME = r"^[0-9A-Za-z][!-~]*(?: [!-~]+)*$"
_PLAIN_ID = r"^[1-9][0-9]*$"
_CLOCK = r"(\d\d?):(\d\d)(?::(\d\d))?"


def numbers(text: pl.Series, parse: Callable[[str], Any]) -> tuple[pl.Series, Errors]:
    """Floats, null where a cell is empty or `parse` gives None."""
    figures = text.cast(pl.Float64, strict=False)
    plain = (text.str.contains(_PLAIN_NUMBER) & (figures > 0)).fill_null(False)
    # A parser allows a range, perhaps of whole numbers only: three values speak for all.
    easy = figures.filter(plain)
    extremes = [easy.min(), easy.max(), *easy.filter(easy != easy.floor()).head(1)]
    if any(isinstance(_tried(parse, str(each)), InputError) for each in extremes):
        plain = pl.repeat(False, len(text), eager=True)
    rest = (~plain & text.is_not_null()).arg_true()
    found = {
        each: _tried(parse, cell(each)) if each.strip() else None for each in text[rest].unique()
    }
    errors = {each: error for each, error in found.items() if isinstance(error, InputError)}
    read = [None if each in errors or x is None else float(x) for each, x in found.items()]
    if found:
        figures = figures.scatter(
            rest, text[rest].replace_strict(list(found), read, return_dtype=pl.Float64)
        )
    return figures, {at: errors[text[at]] for at in text.is_in(list(errors)).arg_true()}


def _tried(parse: Callable[[Any], Any], text: object) -> Any:
    try:
        return parse(text)
    except InputError as error:
        return error


def fact(column: Input, text: str) -> Any:
    """A cell that describes a player; None where it says that the fact is not known."""
    unknown = "-–? 0" if column.name in _NEVER_ZERO else "-–? "
    if column.name == "born" and (year := fields.birth_year(text)):
        return year  # lists often hold the whole date
    return column.parse(text, column.name) if text.strip(unknown) else None


def names(text: pl.Series) -> pl.Series:
    """Null for an empty one. An apostrophe that keeps a name from being a formula comes off."""
    return _tidied(text, _PLAIN_NAME, cell)


def ids(text: pl.Series) -> pl.Series:
    return _tidied(names(text), _PLAIN_ID, fields.player_id)


def _tidied(text: pl.Series, plain: str, tidy: Callable[[str], str]) -> pl.Series:
    text = text.replace("", None) if (text == "").any() else text
    odd = (~text.str.contains(plain)).arg_true()
    if odd.is_empty():
        return text
    return text.clone().scatter(
        odd, pl.Series([tidy(each) or None for each in text[odd]], dtype=pl.String)
    )


def outcomes(text: pl.Series) -> tuple[NDArray[np.int8], Errors]:
    """3 × White's half points + Black's, or a negative number: see `UNPLAYED`."""
    found, errors = np.zeros(len(text), np.int8), {}
    for at, each in enumerate(text.fill_null("")):
        try:
            white, black = (
                (Score.NOT_RATED, None) if each == NOT_RATED else parse_game_result(cell(each))
            )
        except InputError as error:
            errors[at] = error
            continue
        black = black or white.opposite
        if white.half_points is None or black.half_points is None:
            found[at] = unplayed(_REASONS.get(white) or _REASONS[black])
        else:
            found[at] = 3 * white.half_points + black.half_points
    return found, errors


def unplayed(reason: str) -> int:
    return ~UNPLAYED.index(reason)


def spelt(outcome: Outcome) -> str:
    """A result as `outcomes` reads it."""
    sides = outcome[0], outcome[1] or outcome[0].opposite
    if all(side.points is not None for side in sides):
        return "-".join(side.value.replace("0.5", "1/2") for side in sides)
    reason = _REASONS.get(sides[0]) or _REASONS[sides[1]]
    forfeit = "/".join("+" if side is Score.FORFEIT_WIN else "-" for side in sides)
    return {"pending": "*", "forfeit": forfeit, "bye": "bye", "not_rated": NOT_RATED}[reason]


def days(
    text: pl.Series, first_lines: Callable[[], Iterable[int | None]]
) -> tuple[NDArray[np.int32], Errors, list[Note]]:
    """Day numbers, under one order of day, month and year. Dates in two orders stop the run."""
    cleaned = [cell(each) for each in text.fill_null("")]
    errors = {
        at: error
        for at, each in enumerate(cleaned)
        if isinstance(error := _tried(lambda one: read_days({one: 1}), each), InputError)
    }
    good = [each if at not in errors else "" for at, each in enumerate(cleaned)]
    found = _tried(read_days, dict.fromkeys(good, 1))
    if isinstance(found, InputError) or found[1]:  # only now are the lines worth finding
        found = read_days({each: line or 1 for each, line in zip(good, first_lines(), strict=True)})
    read, notes = found
    numbered = [day_number(read[each]) if each in read else NO_DAY for each in good]
    return np.array(numbered, np.int32), errors, notes


def seconds(text: pl.Series) -> NDArray[np.int32]:
    """Times of day, which only order one day's games. What is no time counts as midnight."""
    parts = text.str.extract_groups(_CLOCK).struct.unnest().cast(pl.Int32, strict=False)
    hours, minutes, rest = parts.fill_null(0)
    return (3600 * hours + 60 * minutes + rest).to_numpy()

"""A game's result as files write it, White's side first: `1-0`, `½-½`, `+/-`."""

import re
from functools import lru_cache

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, key, meaning, senses
from elocalc.model.languages.phrases import Said
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.score import Score
from elocalc.systems.ratings import FIDE
from elocalc.systems.system import System

# White's result, and Black's where it is not simply the opposite.
Outcome = tuple[Score, Score | None]

SIGNS = {
    "1": Score.WIN,
    "½": Score.DRAW,
    "=": Score.DRAW,
    "0": Score.LOSS,
    "+": Score.FORFEIT_WIN,
    "-": Score.FORFEIT_LOSS,
}
_BY_SIGN = {**SIGNS, "½½": Score.DRAW, "d": Score.DRAW}
# A lone dash is an empty `-` between scores.
_BY_SIGN |= dict.fromkeys(["", "-", "*", "?", "*-*", "?-?", ":"], Score.PENDING)
WORDS = {
    "win": Score.WIN,
    "draw": Score.DRAW,
    "loss": Score.LOSS,
    "pending": Score.PENDING,
    "friendly": Score.NOT_RATED,  # in place of a result
    "not_rated": Score.NOT_RATED,
}
_FORFEITS = {Score.WIN: Score.FORFEIT_WIN, Score.LOSS: Score.FORFEIT_LOSS}
_POSSIBLE = {"10", "01", "½½", "==", "+-", "-+", "--", "00", "½0", "0½"}
_LETTERS = re.compile(r"\(?[^\W\d_½](?:[^\W\d_½]|[./](?=[^\W\d_½]))*\.?\)?")
_PAPI = {"x-x": "½-½", "1-f": "+/-", "f-1": "-/+", "f-f": "-/-"}
_WALKOVER = ("wo", "walkover")
_PAIR = re.compile(r"([1½=0+-])[-:/x×]?([1½=0+-])")
_HALF = re.compile(r"1/2|0?[.,]50*")
_PLAIN = str.maketrans("−–—‑‐－＋＝／：．０１２５", "------+=/:.0125")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ t].*)?|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|[34]\d{4}"
    r"|\d\d?[-/. ]+[^\W\d]{3,9}\.?(?:[-/. ]+\d+)?|[^\W\d]{3,9}[-/. ]+\d\d(?:\d\d)?"
)


@lru_cache(maxsize=256)
def tidy(text: str) -> str:
    """A result in lower case without spaces, with one kind of dash and one way to write a half."""
    plain = "".join(text.lower().split()).translate(_PLAIN)
    return re.sub(r"(?<=\d)[.,]0+(?!\d)", "", _HALF.sub("½", plain))


def as_bye(result: Score) -> Score:
    """A round without an opponent: a full point is the pairing's bye, and less is an absence."""
    allocated = result in (Score.WIN, Score.FORFEIT_WIN, Score.BYE, Score.PENDING)
    return Score.BYE if allocated else Score.ABSENT


def looks_like_date(text: str) -> bool:
    """Whether this is what a spreadsheet makes of `1-0`, `1/2` or `1:0`."""
    return bool(_DATE.fullmatch(text.strip().lower()))


def turned_into_date(text: str) -> InputError:
    return InputError(
        Message(
            "{text} is a date or time: a spreadsheet has converted this result.", text=quote(text)
        ),
        "result",
        advice=Message("Format the column as text and type the results again."),
    )


def forfeited(result: Score) -> Score:
    """The same result, where no game was played."""
    return _FORFEITS.get(result, Score.NOT_RATED if result is Score.DRAW else result)


def as_said(result: Score, said: Said, system: System) -> Score:
    """A played game's result, unless it was a forfeit or is not one that the system rates."""
    if said.verdict == "forfeit":
        return forfeited(result)
    unrated = {"not_rated": True, "friendly": system.speeds}.get(said.verdict)
    left_out = unrated or is_not_fides(said, system)
    return Score.NOT_RATED if left_out and result.points is not None else result


def is_not_fides(said: Said, system: System) -> bool:
    """Whether the words say `not FIDE rated`, under a system whose ratings are FIDE's."""
    return said.verdict == "not_fide" and system.ratings.name == FIDE.name


@lru_cache(maxsize=256)
def without_forfeit(text: str) -> tuple[str, bool]:
    """A result without its word for a forfeit, and whether it had one: `1-0 (kampflos)`."""
    words = list(_LETTERS.finditer(text))[:8]
    for size in (4, 3, 2, 1):
        for first, last in zip(words, words[size - 1 :], strict=False):
            if "forfeit" in senses("results", text[first.start() : last.end()]):
                rest = text[: first.start()] + text[last.end() :]
                return without_forfeit(rest)[0].strip(), True
    return text, False


@lru_cache(maxsize=256)
def both_sides(text: str) -> Outcome | None:
    """The outcome, if the text gives both players' scores. `0-0` is a double forfeit."""
    if outcome := _defaulted(text):
        return outcome
    plain, marked = without_forfeit(_PAPI.get(tidy(text), text))
    plain, initial = re.subn(r"(?<=[01])\(?[rd]\)?", "", tidy(plain))  # reglementair, default
    pair = _PAIR.fullmatch(plain)
    if pair is None or (sides := pair[1] + pair[2]) not in _POSSIBLE or plain.isdigit():
        return None
    white, black = (SIGNS[side] for side in sides)
    if marked or initial or sides == "00":
        white, black = forfeited(white), forfeited(black)
    return white, None if black is white.opposite or white is Score.NOT_RATED else black


def _defaulted(text: str) -> Outcome | None:
    """Where a word stands for a side's score: `def-1`, `1-w/o`, `w/o-def`."""
    sides = tidy(text).replace(":", "-").split("-")
    if len(sides) != 2 or all(side in SIGNS for side in sides):
        return None
    worded = [len(side) > 1 and "forfeit" in senses("results", side) for side in sides]
    if not all(word or side in ("0", "1") for word, side in zip(worded, sides, strict=True)):
        return None
    # Who has a walkover wins, unless the other side has the point.
    won = [side == "1" or ("1" not in sides and key(side) in _WALKOVER) for side in sides]
    if won[0] == won[1]:
        return Score.FORFEIT_LOSS, Score.FORFEIT_LOSS
    return Score.FORFEIT_WIN if won[0] else Score.FORFEIT_LOSS, None


def winning_colour(text: str) -> Score | None:
    """White's result, where words name the winner's colour: `Noirs` or `ganan blancas`."""
    plain, marked = without_forfeit(text)
    words = [
        word
        for word in fold(re.sub(r"(?i)(white|black)(?=w)", r"\1 ", plain)).split()
        if not {"win", "wins"} & {*senses("results", word)} and not meaning("fillers", word)
    ]
    winner = {"white": Score.WIN, "black": Score.LOSS}.get(meaning("owners", " ".join(words)))
    if not (winner and marked):
        return winner
    # `White forfeits` names the loser, so only a word for winning tells who did.
    return forfeited(winner) if len(words) < len(fold(plain).split()) else None


def in_one_word(text: str) -> Score | None:
    """A win or a loss that does not say whose it is: `won`, `resigned`, `Niederlage`."""
    found = {*senses("results", text)} & {"win", "loss"} if len(key(text)) > 1 else set()
    return WORDS[found.pop()] if len(found) == 1 else None


def _in_words(text: str) -> Score | None:
    """White's result from `Remis`, `Noirs` or `resigned`."""
    if is_bye(text) and not without_forfeit(text)[1]:
        return Score.BYE
    said = senses("results", text) if len(key(text)) > 1 else []
    for sense in ("draw", "pending", "not_rated", "friendly"):
        if sense in said:
            return WORDS[sense]
    return winning_colour(text) or in_one_word(text)


@lru_cache(maxsize=1024)
def parse_game_result(text: str) -> Outcome:
    """Both scores, or White's alone. Nothing at all is a game still to play."""
    if (sign := tidy(text)) in _BY_SIGN:
        return _BY_SIGN[sign], None
    if outcome := both_sides(text):
        return outcome
    if score := _in_words(text):
        return score, None
    if looks_like_date(text):
        raise turned_into_date(text)
    raise InputError(
        Message("{text} is not a game's result.", text=quote(text)),
        "result",
        advice=Message(
            "Write 1-0, 1/2-1/2 or 0-1, +/- or -/+ for a forfeit, or * for a game to play."
        ),
    )

"""The cells of a Swiss crosstable, in the notations of the common pairing programs."""

import re
from collections.abc import Iterable
from functools import lru_cache

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye
from elocalc.model.message import Message
from elocalc.model.score import Score
from elocalc.readers import results
from elocalc.readers.rounds import Entry

_NUMBER = r"(?P<opponent>[1-9][0-9]{0,4})"
_LETTER = "[wbsnpzchvбч]"  # the colours' initials in many languages
_COLOUR = rf"[/(]?(?P<colour>{_LETTER})[/)]?"
_FIGURE = "[10][kfr]|[1½0]"
_NOTATIONS = [
    re.compile(notation)
    for notation in (
        # 12w1 (Swiss-Manager), 12/w/1
        rf"{_NUMBER}{_COLOUR}(?P<result>{_FIGURE}|[=+-]?)",
        # +W12 and -F12 (Vega)
        rf"(?P<sign>[+=½-]?)(?P<colour>f|{_LETTER}?){_NUMBER}",
        # W12, D12(b) (US Chess)
        rf"(?P<result>[wdlxf]){_NUMBER}\(?(?P<colour>[wb]?)\)?",
        # +12B, <12N (Papi)
        rf"(?P<sign>[+=½<>-]?){_NUMBER}{_COLOUR}",
        # 12:W (Swiss Perfect)
        rf"{_NUMBER}:(?P<colour>)(?P<result>[wdl1½=0+-]?)",
        # w12+ or 12=
        rf"(?P<colour>{_LETTER}?){_NUMBER}(?P<sign>[+=½-])",
        # 1w12
        rf"(?P<result>{_FIGURE}|[=+-]){_COLOUR}{_NUMBER}",
        # w 12 1
        rf"(?P<colour>{_LETTER}){_NUMBER}[/:]?(?P<result>{_FIGURE}|[=+-])",
    )
]
_FIGURES = {"1": Score.WIN, "½": Score.DRAW, "=": Score.DRAW, "0": Score.LOSS, "": Score.PENDING}
_LETTERS = {"w": Score.WIN, "d": Score.DRAW, "l": Score.LOSS}
_FORFEITS = dict.fromkeys(["+", "x", ">", "1k", "1f", "1r"], Score.FORFEIT_WIN)
_FORFEITS |= dict.fromkeys(["-", "f", "<", "0k", "0f", "0r"], Score.FORFEIT_LOSS)
_RESULTS = _FIGURES | _LETTERS | _FORFEITS
_SIGNS = {"+": Score.WIN, "-": Score.LOSS}  # in a notation without figures
_NO_GAME = re.compile(r"(?:0+[:-]|[-:.])*(?:[+=<>1½0]?(?:bye|exe)?|[bhuzxfwdl])[-:.0]*")
# Plain figures are no notation, and `-1` is a bye in one and a game in another.
_NO_VOTE = re.compile(r"[0-9]*½?|-[01½]|1:0|0:1")
_FEWEST_SIGNS = 6
_BYES = re.compile(r"[+>1bxw]|exe|^bye")


class Notation:
    """The one notation that fits most of a table's cells."""

    def __init__(self, cells: Iterable[str]) -> None:
        texts = [text for text in map(plain, cells) if not _NO_VOTE.fullmatch(text)]
        fitting = {each: [*filter(None, map(each.fullmatch, texts))] for each in _NOTATIONS}
        self._pattern = max(fitting, key=lambda each: (len(fitting[each]), _decided(fitting[each])))
        found = fitting[self._pattern]
        self.fits = len(found) > len(texts) / 4
        codes = [_code(each) for each in found]
        # `12w+` is a forfeit beside `12w1`, and a win in a table that has signs alone.
        signs = sum(code in _SIGNS for code in codes)
        self.signs_assumed = (
            self._pattern is _NOTATIONS[0]
            and {*codes} <= {*_SIGNS, "=", "½", ""}
            and signs >= (1 if "=" in codes else _FEWEST_SIGNS)
        )
        self._signs = self.signs_assumed or "sign" in self._pattern.groupindex
        letters = {each["colour"] for each in found}
        # Blancas, blancs, bianco and beyaz are White; beside a w, b is Black.
        self._white = next((letter for letter in "wбhvb" if letter in letters), "w")

    def entry(self, cell: str) -> Entry | None:
        text = plain(cell)
        if not text:
            return None
        found = self._pattern.fullmatch(text)
        if found and (_code(found) or found["colour"] or ":" in text):
            colour, code = found["colour"], _code(found)
            played = self._signs and colour != "f"
            result = _SIGNS[code] if played and code in _SIGNS else _RESULTS[code]
            own = "" if colour in ("", "f") else "w" if colour == self._white else "b"
            return int(found["opponent"]), own, result
        if _NO_GAME.fullmatch(text):
            full_point = _BYES.search(text.replace("bye", "") or text)
            return 0, "", Score.BYE if full_point else Score.ABSENT
        if is_bye(text.strip("+=½-")):
            return 0, "", Score.ABSENT if {*text} & {*"=½0"} or text[0] == "-" else Score.BYE
        raise unreadable(
            cell, Message("Write an opponent's number, a colour and a result, such as 12w1.")
        )


def _code(found: re.Match[str]) -> str:
    return found["sign" if "sign" in found.re.groupindex else "result"]


def _decided(cells: Iterable[re.Match[str]]) -> int:
    return sum(bool(_code(each)) for each in cells)


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    return "".join(map(results.tidy, cell[:30].split()))


def unreadable(cell: str, fix: Message) -> InputError:
    if results.looks_like_date(cell):
        return results.turned_into_date(cell)
    return InputError(Message("{value} cannot be read.", value=quote(cell)), "result", advice=fix)
